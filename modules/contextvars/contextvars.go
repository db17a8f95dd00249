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
	current *context
	missing object.Value
}

type context struct {
	object.Native
	values  *object.Dict
	entered bool
}

func contextClass() *object.Class {
	return &object.Class{
		Type: contextType,
		New:  object.Method{Params: "*args, **kwargs", Func: contextNew},
		Methods: append(object.Comparisons(contextCompare), object.Methods{
			viaDict("__contains__", "key, /"),
			viaDict("__getitem__", "key, /"),
			viaDict("__iter__", ""),
			viaDict("__len__", ""),
			{Name: "copy", Func: contextCopy},
			viaDict("get", "key, default=None, /"),
			viaDict("items", ""),
			viaDict("keys", ""),
			{Name: "run", Params: "*args, **kwargs", Func: contextRun},
			viaDict("values", ""),
		}...),
	}
}

func newContext(t *object.Thread) *context {
	c := object.New[context](t, contextType)
	c.values = t.NewDict()
	return c
}

func current(t *object.Thread) *context {
	s := object.State[state](t)
	if s.current == nil {
		s.current = newContext(t)
	}
	return s.current
}

// viaDict returns a method that reads the context as dict's method of that name does.
func viaDict(name, params string) object.Method {
	return object.Method{Name: name, Params: params, Func: func(t *object.Thread, self object.Value, args object.Args) (object.Value, error) {
		values := object.As[context](self).values
		if len(args) > 0 && args[0].Type() != variableType {
			return object.Value{}, t.RaiseRepr(object.TypeError, "a ContextVar key was expected, got %s", args[0])
		}
		if len(args) == 0 { // Views and iterators see a snapshot.
			var err error
			if values, err = values.Copy(t); err != nil {
				return object.Value{}, err
			}
		}
		return t.CallMethod(values.Value(), name, args...)
	}}
}

func contextCompare(t *object.Thread, c object.Comparison, self, other object.Value) (object.Value, error) {
	if c != object.Eq && c != object.Ne || other.Type() != contextType {
		return object.NotImplemented, nil
	}
	return t.Compare(c, object.As[context](self).values.Value(), object.As[context](other).values.Value())
}

func contextCopy(t *object.Thread, self object.Value, _ object.Args) (object.Value, error) {
	clone := newContext(t)
	return clone.Value(), clone.values.Merge(t, object.As[context](self).values)
}

func contextRun(t *object.Thread, self object.Value, args object.Args) (object.Value, error) {
	if len(args) < 2 {
		return object.Value{}, t.Raise(object.TypeError, "run() missing 1 required positional argument")
	}
	c, s, outer := object.As[context](self), object.State[state](t), current(t)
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
