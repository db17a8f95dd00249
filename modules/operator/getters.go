package operator

import (
	"slices"
	"strings"

	"github.com/gopy/gopy/object"
)

var (
	attrGetterType   = object.NewType("operator.attrgetter", 0, object.ObjectType)
	itemGetterType   = object.NewType("operator.itemgetter", 0, object.ObjectType)
	methodCallerType = object.NewType("operator.methodcaller", 0, object.ObjectType)
)

// A getter is an attrgetter, an itemgetter or a methodcaller: the arguments that it was made with.
type getter struct {
	object.Native
	args     *object.Tuple
	keywords object.Value
}

func getterClass(typ *object.Type, params string, create, call object.Func) *object.Class {
	return &object.Class{
		Type: typ,
		New:  object.Method{Params: params, Func: create},
		Methods: object.Methods{
			{Name: "__call__", Params: "obj, /", Func: call},
			{Name: "__reduce__", Func: getterReduce},
			{Name: "__repr__", Func: getterRepr},
		},
		Getters: object.Getters{{Name: "__text_signature__", Get: func(t *object.Thread, _ object.Value) (object.Value, error) {
			return t.Str("(obj, /)"), nil
		}}},
	}
}

// fetch returns what get finds in subject for a lone argument, or a tuple for several.
func (g *getter) fetch(t *object.Thread, subject object.Value, get func(t *object.Thread, subject, key object.Value) (object.Value, error)) (object.Value, error) {
	if len(g.args.Items) == 1 {
		return get(t, subject, g.args.Items[0])
	}
	base := t.Height()
	for _, key := range g.args.Items {
		v, err := get(t, subject, key)
		if err != nil {
			return object.Value{}, err
		}
		t.Push(v)
	}
	return t.NewTuple(object.TupleType, t.Above(base))
}

func itemGetterCall(t *object.Thread, self object.Value, args object.Args) (object.Value, error) {
	return object.As[getter](self).fetch(t, args[0], (*object.Thread).GetItem)
}

func attrGetterCall(t *object.Thread, self object.Value, args object.Args) (object.Value, error) {
	return object.As[getter](self).fetch(t, args[0], followPath)
}

func followPath(t *object.Thread, subject, path object.Value) (_ object.Value, err error) {
	for name := range strings.SplitSeq(path.Str().String(), ".") {
		if err := t.Spend(1); err != nil {
			return object.Value{}, err
		}
		if subject, err = t.GetAttr(subject, name); err != nil {
			return object.Value{}, err
		}
	}
	return subject, nil
}

func methodCallerCall(t *object.Thread, self object.Value, args object.Args) (object.Value, error) {
	g := object.As[getter](self)
	method, err := t.GetAttr(args[0], g.args.Items[0].Str().String())
	if err != nil {
		return object.Value{}, err
	}
	return t.CallDict(method, g.args.Items[1:], g.keywords)
}

func getterReduce(t *object.Thread, self object.Value, _ object.Args) (object.Value, error) {
	g, maker := object.As[getter](self), self.Type().Value()
	if g.keywords.Present() {
		partial, err := t.ImportFrom("_functools", "partial")
		if err != nil {
			return object.Value{}, err
		}
		if maker, err = t.CallDict(partial, []object.Value{maker}, g.keywords); err != nil {
			return object.Value{}, err
		}
	}
	return t.Tuple(maker, g.args.Value()), nil
}

func getterRepr(t *object.Thread, self object.Value, _ object.Args) (object.Value, error) {
	if !t.EnterRepr(self) {
		return t.Str(self.TypeName() + "(...)"), nil
	}
	defer t.LeaveRepr()
	g, b := object.As[getter](self), t.NewBuilder()
	b.Add(self.TypeName() + "(")
	for i, arg := range g.args.Items {
		if i > 0 {
			b.Add(", ")
		}
		if err := b.AddRepr(arg); err != nil {
			return object.Value{}, err
		}
	}
	if g.keywords.Present() {
		for key, v := range g.keywords.Dict().All() {
			b.Add(", " + key.Str().String() + "=")
			if err := b.AddRepr(v); err != nil {
				return object.Value{}, err
			}
		}
	}
	b.Add(")")
	return b.Str()
}

func newGetter(t *object.Thread, typ *object.Type, args []object.Value, keywords object.Value) (object.Value, error) {
	tuple, err := t.NewTuple(object.TupleType, args)
	if err != nil {
		return object.Value{}, err
	}
	g := object.New[getter](t, typ)
	g.args, g.keywords = tuple.Tuple(), keywords
	return g.Value(), nil
}

func itemGetterNew(t *object.Thread, _ object.Value, args object.Args) (object.Value, error) {
	return newGetter(t, itemGetterType, args, object.Value{})
}

func attrGetterNew(t *object.Thread, _ object.Value, args object.Args) (object.Value, error) {
	if slices.ContainsFunc(args, func(v object.Value) bool { return v.Str() == nil }) {
		return object.Value{}, t.Raise(object.TypeError, "attribute name must be a string")
	}
	return newGetter(t, attrGetterType, args, object.Value{})
}

func methodCallerNew(t *object.Thread, _ object.Value, args object.Args) (object.Value, error) {
	if args[0].Str() == nil {
		return object.Value{}, t.Raise(object.TypeError, "method name must be a string")
	}
	return newGetter(t, methodCallerType, slices.Concat(args[:1], args[2:]), args[1])
}
