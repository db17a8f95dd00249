// Package contextvars is Python's contextvars module. It is not for importing from outside this module.
package contextvars

import "github.com/gopy/gopy/object"

var (
	contextType  = object.NewType("_contextvars.Context", object.WeakReferable, object.ObjectType)
	variableType = object.NewType("_contextvars.ContextVar", 0, object.ObjectType)
	tokenType    = object.NewType("_contextvars.Token", 0, object.ObjectType)
	missingType  = object.NewType("Token.MISSING", 0, object.ObjectType)
)

// Module describes contextvars.
func Module() *object.ModuleDef {
	return &object.ModuleDef{
		Name: "contextvars",
		Doc:  "Variables whose values belong to the running task.",
		Functions: object.Methods{
			{Name: "copy_context", Func: func(t *object.Thread, _ object.Value, _ object.Args) (object.Value, error) {
				return contextCopy(t, current(t).Value(), nil)
			}},
		},
		Classes: []*object.Class{contextClass(), variableClass(), tokenClass(), missingClass()},
	}
}

type state struct {
	missing   object.Value
	variables uint64 // How many have been made.
}

// running has the context that a thread is in.
type running struct{ current *context }

type context struct {
	object.Native
	values  bindings
	entered bool
}

func contextClass() *object.Class {
	return &object.Class{
		Type: contextType,
		New:  object.Method{Params: "*args, **kwargs", Func: contextNew},
		Methods: append(object.Comparisons(contextCompare), object.Methods{
			{Name: "__contains__", Params: "key, /", Func: contextContains},
			{Name: "__getitem__", Params: "key, /", Func: contextItem},
			viaDict("__iter__"),
			{Name: "__len__", Func: contextLen},
			{Name: "copy", Func: contextCopy},
			{Name: "get", Params: "key, default=None, /", Func: contextGet},
			viaDict("items"),
			viaDict("keys"),
			{Name: "run", Params: "*args, **kwargs", Func: contextRun},
			viaDict("values"),
		}...),
	}
}

func newContext(t *object.Thread) *context { return object.New[context](t, contextType) }

func current(t *object.Thread) *context {
	s := object.StrandState[running](t)
	if s.current == nil {
		s.current = newContext(t)
	}
	return s.current
}

// viaDict returns a method that calls dict's method of that name on a snapshot.
func viaDict(name string) object.Method {
	return object.Method{Name: name, Func: func(t *object.Thread, self object.Value, _ object.Args) (object.Value, error) {
		values, err := object.As[context](self).values.dict(t)
		if err != nil {
			return object.Value{}, err
		}
		return t.CallMethod(values, name)
	}}
}

// lookUp returns the value of key in a context, which may be absent.
func lookUp(t *object.Thread, self, key object.Value) (object.Value, error) {
	if key.Type() != variableType {
		return object.Value{}, t.RaiseRepr(object.TypeError, "a ContextVar key was expected, got %s", key)
	}
	return object.As[context](self).values.get(object.As[variable](key)), nil
}

func contextContains(t *object.Thread, self object.Value, args object.Args) (object.Value, error) {
	v, err := lookUp(t, self, args[0])
	return object.Bool(v.Present()), err
}

func contextItem(t *object.Thread, self object.Value, args object.Args) (object.Value, error) {
	v, err := lookUp(t, self, args[0])
	if v.Absent() && err == nil {
		err = t.RaiseWith(object.KeyError, args[0])
	}
	return v, err
}

func contextGet(t *object.Thread, self object.Value, args object.Args) (object.Value, error) {
	v, err := lookUp(t, self, args[0])
	return v.Or(args[1]), err
}

func contextLen(_ *object.Thread, self object.Value, _ object.Args) (object.Value, error) {
	return object.Int(object.As[context](self).values.count), nil
}

func contextCompare(t *object.Thread, c object.Comparison, self, other object.Value) (object.Value, error) {
	if c != object.Eq && c != object.Ne || other.Type() != contextType {
		return object.NotImplemented, nil
	}
	mine, err := object.As[context](self).values.dict(t)
	if err != nil {
		return object.Value{}, err
	}
	theirs, err := object.As[context](other).values.dict(t)
	if err != nil {
		return object.Value{}, err
	}
	return t.Compare(c, mine, theirs)
}

func contextCopy(t *object.Thread, self object.Value, _ object.Args) (object.Value, error) {
	clone := newContext(t)
	clone.values = object.As[context](self).values
	return clone.Value(), nil
}

func contextRun(t *object.Thread, self object.Value, args object.Args) (object.Value, error) {
	if len(args) < 2 {
		return object.Value{}, t.Raise(object.TypeError, "run() missing 1 required positional argument")
	}
	c, s, outer := object.As[context](self), object.StrandState[running](t), current(t)
	if c.entered {
		return object.Value{}, t.RaiseRepr(object.RuntimeError, "cannot enter context: %s is already entered", self)
	}
	t.Push(outer.Value())
	s.current, c.entered = c, true
	defer func() { s.current, c.entered = outer, false }()
	return t.CallDict(args[1], args[2:], args[0])
}

func contextNew(t *object.Thread, _ object.Value, args object.Args) (object.Value, error) {
	if len(args) > 1 || args[0].Present() {
		return object.Value{}, t.Raise(object.TypeError, "Context() does not accept any arguments")
	}
	return newContext(t).Value(), nil
}
