package functools

import (
	"cmp"
	"slices"

	"github.com/gopy/gopy/object"
)

var partialType = object.NewType("functools.partial", object.Subclassable|object.InstanceDict|object.WeakReferable, object.ObjectType)

type partial struct {
	object.Native
	function, args object.Value
	keywords       *object.Dict
}

func partialClass() *object.Class {
	return &object.Class{
		Type: partialType, Generic: true,
		Doc: "A function with some of its arguments filled in.",
		New: object.Method{Params: "*args, **keywords", Func: partialNew},
		Methods: object.Methods{
			object.CallerMethod(),
			{Name: "__get__", Params: "instance, owner=None, /", Func: partialGet},
			{Name: "__reduce__", Func: partialReduce},
			{Name: "__repr__", Func: partialRepr},
			{Name: "__setstate__", Params: "state, /", Func: partialSetState},
		},
		Getters: object.Getters{
			{Name: "args", Get: func(_ *object.Thread, self object.Value) (object.Value, error) {
				return object.As[partial](self).args, nil
			}},
			{Name: "func", Get: func(_ *object.Thread, self object.Value) (object.Value, error) {
				return object.As[partial](self).function, nil
			}},
			{Name: "keywords", Get: func(_ *object.Thread, self object.Value) (object.Value, error) {
				return object.As[partial](self).keywords.Value(), nil
			}},
		},
	}
}

func partialNew(t *object.Thread, class object.Value, args object.Args) (object.Value, error) {
	if len(args) < 2 {
		return object.Value{}, t.Raise(object.TypeError, "type 'partial' takes at least one argument")
	}
	if !t.Callable(args[1]) {
		return object.Value{}, t.Raise(object.TypeError, "the first argument must be callable")
	}
	p, fixed := object.New[partial](t, class.Class()), args[2:]
	p.function, p.args, p.keywords = args[1], object.EmptyTuple, t.NewDict()
	if inner := object.As[partial](args[1]); inner != nil && inner.Type().Inherited(t, object.SlotCall, partialType) && t.InstanceDict(args[1]).Len() == 0 {
		p.function, fixed = inner.function, slices.Concat(inner.args.Tuple().Items, fixed)
		if err := p.keywords.Merge(t, inner.keywords); err != nil {
			return object.Value{}, err
		}
	}
	if args[0].Present() {
		if err := p.keywords.Merge(t, args[0].Dict()); err != nil {
			return object.Value{}, err
		}
	}
	tuple, err := t.NewTuple(object.TupleType, fixed)
	if err != nil {
		return object.Value{}, err
	}
	p.args = tuple
	return p.Value(), nil
}

// Call implements object.Caller.
func (p *partial) Call(t *object.Thread, first object.Value, args, names []object.Value) (object.Value, error) {
	if err := t.Enter(" while calling a Python object"); err != nil {
		return object.Value{}, err
	}
	defer t.Leave()
	defer t.Release(t.Mark())
	function, keywords, positional := p.function, p.keywords, len(args)-len(names)
	t.Push(function)
	if keywords.Len() > 0 && len(names) > 0 {
		var err error
		if keywords, err = keywords.Copy(t); err != nil {
			return object.Value{}, err
		}
		for i, name := range names {
			if err := keywords.Set(t, name, args[positional+i]); err != nil {
				return object.Value{}, err
			}
		}
		args = args[:positional]
	}
	base := t.Height()
	if err := t.PushAll(p.args.Tuple().Items); err != nil {
		return object.Value{}, err
	}
	if first.Present() {
		t.Push(first)
	}
	if err := t.PushAll(args); err != nil {
		return object.Value{}, err
	}
	if args = t.Above(base); keywords.Len() > 0 {
		var err error
		if args, names, err = t.PushKeywords(base, keywords); err != nil {
			return object.Value{}, err
		}
	}
	return t.Apply(function, object.Value{}, args, names)
}

func partialReduce(t *object.Thread, self object.Value, _ object.Args) (object.Value, error) {
	p, attrs := object.As[partial](self), object.None
	if d := t.InstanceDict(self); d.Len() > 0 {
		attrs = d.Value()
	}
	return t.Tuple(self.Type().Value(), t.Tuple(p.function), t.Tuple(p.function, p.args, p.keywords.Value(), attrs)), nil
}

func partialSetState(t *object.Thread, self object.Value, args object.Args) (object.Value, error) {
	state := args[0].Tuple()
	if state == nil || len(state.Items) != 4 {
		return object.Value{}, t.Raise(object.TypeError, "invalid partial state")
	}
	function, fixed, keywords, attrs := state.Items[0], state.Items[1], state.Items[2], state.Items[3]
	if !t.Callable(function) || fixed.Tuple() == nil || keywords.Given() && keywords.Dict() == nil || attrs.Given() && attrs.Dict() == nil {
		return object.Value{}, t.Raise(object.TypeError, "invalid partial state")
	}
	fixed, err := t.Call(object.TupleType.Value(), fixed)
	if err != nil {
		return object.Value{}, err
	}
	p := object.As[partial](self)
	p.function, p.args, p.keywords = function, fixed, t.NewDict()
	t.SetInstanceDict(self, cmp.Or(attrs.Dict(), t.NewDict()))
	if keywords.Type() == object.DictType {
		p.keywords = keywords.Dict()
	}
	if keywords.IsNone() {
		return object.None, nil
	}
	return object.None, p.keywords.Merge(t, keywords.Dict())
}

func partialRepr(t *object.Thread, self object.Value, _ object.Args) (object.Value, error) {
	if !t.EnterRepr(self) {
		return t.Str("..."), nil
	}
	defer t.LeaveRepr()
	p, b := object.As[partial](self), t.NewBuilder()
	b.Add(self.Type().QualifiedName(t) + "(")
	if err := b.AddRepr(p.function); err != nil {
		return object.Value{}, err
	}
	for _, arg := range p.args.Tuple().Items {
		b.Add(", ")
		if err := b.AddRepr(arg); err != nil {
			return object.Value{}, err
		}
	}
	for key, v := range p.keywords.All() {
		name, err := t.String(key)
		if err != nil {
			return object.Value{}, err
		}
		b.Add(", " + name + "=")
		if err := b.AddRepr(v); err != nil {
			return object.Value{}, err
		}
	}
	b.Add(")")
	return b.Str()
}

func partialGet(t *object.Thread, self object.Value, args object.Args) (object.Value, error) {
	if args[0].IsNone() {
		return self, nil
	}
	return self, t.Warn(object.FutureWarning, "functools.partial will be a method descriptor in future Python versions; "+
		"wrap it in staticmethod() if you want to preserve the old behavior")
}
