// Package exceptions gives the built-in exceptions their methods. It is not for importing
// from outside this module.
package exceptions

import (
	"slices"

	"github.com/gopy/gopy/object"
)

// Classes returns the behaviour of every built-in exception.
func Classes() []*object.Class {
	all := append(unicodeClasses(),
		baseClass(), groupClass(), osErrorClass(), syntaxErrorClass(), importErrorClass(), attributeErrorClass(),
		&object.Class{Type: object.ExceptionGroup},
		&object.Class{Type: object.KeyError, Methods: object.Methods{initializer(nil), {Name: "__str__", Func: keyErrorStr}}},
		withMethods(object.NameError, initWithKeywords("NameError", 0, "name"), object.Method{Name: "__str__", Func: baseStr}),
		withMethods(object.StopIteration, initializer(stopIterationInit)),
		withMethods(object.SystemExit, initializer(systemExitInit)),
	)
	described := all
	for _, typ := range [...]*object.Type{
		object.ArithmeticError, object.AssertionError, object.BlockingIOError, object.BrokenPipeError, object.BufferError,
		object.BytesWarning, object.ChildProcessError, object.ConnectionAbortedError, object.ConnectionError,
		object.ConnectionRefusedError, object.ConnectionResetError, object.DeprecationWarning, object.EOFError,
		object.EncodingWarning, object.ExceptionType, object.FileExistsError,
		object.FileNotFoundError, object.FloatingPointError, object.FutureWarning, object.GeneratorExit,
		object.ImportWarning, object.IndentationError, object.IndexError, object.InterruptedError,
		object.IsADirectoryError, object.KeyboardInterrupt, object.LookupError, object.MemoryError,
		object.ModuleNotFoundError, object.NotADirectoryError, object.NotImplementedError, object.OverflowError,
		object.PendingDeprecationWarning, object.PermissionError, object.ProcessLookupError,
		object.PythonFinalizationError, object.RecursionError, object.ReferenceError, object.ResourceWarning,
		object.RuntimeError, object.RuntimeWarning, object.StopAsyncIteration, object.SyntaxWarning, object.SystemError,
		object.TabError, object.TimeoutError, object.TypeError, object.UnboundLocalError, object.UnicodeError,
		object.UnicodeWarning, object.UserWarning, object.ValueError, object.Warning, object.ZeroDivisionError,
	} {
		all = append(all, &object.Class{Type: typ, Methods: inheritedInit(typ, described)})
	}
	return all
}

// inheritedInit returns a table with the __init__ of the nearest described ancestor. Each exception
// has one of its own, which comes before that of a later base of a script's class.
func inheritedInit(typ *object.Type, described []*object.Class) object.Methods {
	var nearest *object.Class
	for _, class := range described {
		if typ.Inherits(class.Type) && (nearest == nil || class.Type.Inherits(nearest.Type)) {
			nearest = class
		}
	}
	i := slices.IndexFunc(nearest.Methods, func(m object.Method) bool { return m.Name == "__init__" })
	return nearest.Methods[i : i+1]
}

func withMethods(typ *object.Type, methods ...object.Method) *object.Class {
	return &object.Class{Type: typ, Methods: methods}
}
