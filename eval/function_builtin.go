package eval

import (
	"slices"

	"github.com/gopy/gopy/object"
)

// libraryBuiltinType is the type of the library's functions that are written in Python here and in C in
// CPython. They are Functions, and are called as fast, but without __get__ they do not bind self.
var libraryBuiltinType = object.NewType("builtin_function_or_method", object.InstanceDict|object.WeakReferable, object.ObjectType)

func libraryBuiltinClass(function *object.Class) *object.Class {
	return &object.Class{
		Type: libraryBuiltinType, Hidden: true, Getters: function.Getters,
		Methods: object.Methods{
			object.CallerMethod(),
			{Name: "__reduce__", Func: func(t *object.Thread, self Value, _ object.Args) (Value, error) {
				return t.Str(object.As[Function](self).Name()), nil
			}},
			{Name: "__repr__", Func: func(t *object.Thread, self Value, _ object.Args) (Value, error) {
				return t.Sprintf("<built-in function %s>", object.As[Function](self).Name()), nil
			}},
		},
	}
}

// AsBuiltin is a decorator. It returns a copy of a function that, like a built-in, is not bound when read from a class.
func AsBuiltin(t *object.Thread, _ Value, args object.Args) (Value, error) {
	fn := object.As[Function](args[0])
	if fn == nil {
		return Value{}, t.WrongType("builtin() argument", "a function", args[0])
	}
	made := object.New[Function](t, libraryBuiltinType)
	native := made.Native
	*made = *fn
	made.Native, made.details, made.closure = native, nil, slices.Clone(fn.closure) // It may be in the room of fn.
	return made.Value(), nil
}
