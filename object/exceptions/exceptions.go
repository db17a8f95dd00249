// Package exceptions gives the built-in exceptions their methods. It is not for importing
// from outside this module.
package exceptions

import "github.com/gopy/gopy/object"

// Classes returns the behaviour of every built-in exception.
func Classes() []*object.Class {
	all := append(unicodeClasses(),
		baseClass(), groupClass(), osErrorClass(), syntaxErrorClass(), importErrorClass(), attributeErrorClass(),
		&object.Class{Type: object.KeyError, Make: makePlain, Methods: object.Methods{{Name: "__str__", Func: keyErrorStr}}},
		withMethods(object.NameError, initWithKeywords("NameError", 0, "name")),
		withMethods(object.StopIteration, initializer(stopIterationInit)),
		withMethods(object.SystemExit, initializer(systemExitInit)),
	)
	for _, typ := range [...]*object.Type{
		object.ArithmeticError, object.AssertionError, object.BlockingIOError, object.BrokenPipeError, object.BufferError,
		object.BytesWarning, object.ChildProcessError, object.ConnectionAbortedError, object.ConnectionError,
		object.ConnectionRefusedError, object.ConnectionResetError, object.DeprecationWarning, object.EOFError,
		object.EncodingWarning, object.ExceptionGroup, object.ExceptionType, object.FileExistsError,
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
		class := &object.Class{Type: typ}
		if !typ.HasFields() {
			class.Make = makePlain
		}
		all = append(all, class)
	}
	return all
}

func withMethods(typ *object.Type, methods ...object.Method) *object.Class {
	return &object.Class{Type: typ, Methods: methods}
}
