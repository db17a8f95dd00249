package contextvars

import (
	"fmt"

	"github.com/gopy/gopy/object"
)

type variable struct {
	object.Native
	name, fallback object.Value
	number         uint64 // It is unique in the run.
}

func variableClass() *object.Class {
	return &object.Class{
		Type: variableType, Generic: true,
		New: object.Method{Params: "name, /, *, default=?", Func: variableNew},
		Methods: object.Methods{
			{Name: "__repr__", Func: variableRepr},
			{Name: "get", Params: "default=?, /", Func: variableGet},
			{Name: "reset", Params: "token, /", Func: variableReset},
			{Name: "set", Params: "value, /", Func: variableSet},
		},
		Getters: object.Getters{
			{Name: "name", Get: func(_ *object.Thread, self object.Value) (object.Value, error) {
				return object.As[variable](self).name, nil
			}},
		},
	}
}

func variableNew(t *object.Thread, _ object.Value, args object.Args) (object.Value, error) {
	if args[0].Str() == nil {
		return object.Value{}, t.Raise(object.TypeError, "context variable name must be a str")
	}
	return newVariable(t, args[0], args[1]), nil
}

func newVariable(t *object.Thread, name, fallback object.Value) object.Value {
	v := object.New[variable](t, variableType)
	s := object.State[state](t)
	v.name, v.fallback, v.number = name, fallback, s.variables
	s.variables++
	return v.Value()
}

// NewVariable returns a ContextVar for another module.
func NewVariable(t *object.Thread, name string) object.Value {
	return newVariable(t, t.Str(name), object.Value{})
}

// Get returns the value of a ContextVar in the current context, or the zero Value.
func Get(t *object.Thread, key object.Value) object.Value {
	return current(t).values.get(object.As[variable](key))
}

// Set sets a ContextVar in the current context.
func Set(t *object.Thread, key, value object.Value) {
	current(t).values.set(t, object.As[variable](key), value)
}

func variableGet(t *object.Thread, self object.Value, args object.Args) (object.Value, error) {
	key := object.As[variable](self)
	v := current(t).values.get(key).Or(args[0]).Or(key.fallback)
	if v.Absent() {
		return object.Value{}, t.RaiseWith(object.LookupError, self)
	}
	return v, nil
}

func variableSet(t *object.Thread, self object.Value, args object.Args) (object.Value, error) {
	k := object.New[token](t, tokenType)
	k.variable, k.context = self, current(t)
	k.old = k.context.values.set(t, object.As[variable](self), args[0])
	return k.Value(), nil
}

func variableReset(t *object.Thread, self object.Value, args object.Args) (object.Value, error) {
	k := object.As[token](args[0])
	switch {
	case k == nil:
		return object.Value{}, t.RaiseRepr(object.TypeError, "expected an instance of Token, got %s", args[0])
	case k.used:
		return object.Value{}, t.RaiseRepr(object.RuntimeError, "%s has already been used once", args[0])
	case k.variable != self:
		return object.Value{}, t.RaiseRepr(object.ValueError, "%s was created by a different ContextVar", args[0])
	case k.context != current(t):
		return object.Value{}, t.RaiseRepr(object.ValueError, "%s was created in a different Context", args[0])
	}
	k.used = true
	k.context.values.set(t, object.As[variable](self), k.old)
	return object.None, nil
}

func variableRepr(t *object.Thread, self object.Value, _ object.Args) (object.Value, error) {
	v, b := object.As[variable](self), t.NewBuilder()
	b.Add("<ContextVar name=")
	if err := b.AddRepr(v.name); err != nil {
		return object.Value{}, err
	}
	if v.fallback.Present() {
		b.Add(" default=")
		if err := b.AddRepr(v.fallback); err != nil {
			return object.Value{}, err
		}
	}
	b.Add(fmt.Sprintf(" at %#x>", t.Address(self)))
	return b.Str()
}

// A token remembers what a variable held before it was set.
type token struct {
	object.Native
	variable, old object.Value
	context       *context
	used          bool
}

func tokenClass() *object.Class {
	return &object.Class{
		Type: tokenType, Generic: true, Unhashable: true,
		Methods: object.Methods{{Name: "__repr__", Func: tokenRepr}},
		Getters: object.Getters{
			{Name: "MISSING", Get: func(t *object.Thread, _ object.Value) (object.Value, error) { return missing(t), nil }, Constant: true},
			{Name: "old_value", Get: func(t *object.Thread, self object.Value) (object.Value, error) {
				return object.As[token](self).old.Or(missing(t)), nil
			}},
			{Name: "var", Get: func(_ *object.Thread, self object.Value) (object.Value, error) {
				return object.As[token](self).variable, nil
			}},
		},
	}
}

func tokenRepr(t *object.Thread, self object.Value, _ object.Args) (object.Value, error) {
	k, used := object.As[token](self), ""
	if k.used {
		used = " used"
	}
	shown, err := t.Repr(k.variable)
	return t.Sprintf("<Token%s var=%s at %#x>", used, shown, t.Address(self)), err
}

func missingClass() *object.Class {
	return &object.Class{Type: missingType, Hidden: true, Methods: object.Methods{
		{Name: "__repr__", Func: func(t *object.Thread, _ object.Value, _ object.Args) (object.Value, error) {
			return t.Str("<Token.MISSING>"), nil
		}},
	}}
}

func missing(t *object.Thread) object.Value {
	s := object.State[state](t)
	if s.missing.Absent() {
		s.missing = missingType.NewInstance(t)
	}
	return s.missing
}
