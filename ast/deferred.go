package ast

import "sync"

// Deferred stands for the body of a function in trusted source that has been
// skipped, to be parsed and resolved when it is first needed.
type Deferred struct {
	// Block is set by the parser.
	Block interface {
		Parse() ([]Stmt, error)
		Docstring() (string, bool)
	}
	// Resolve is set by the resolver.
	Resolve func(*FunctionDef) error

	once sync.Once
	err  error
}

// Force completes Body and Scope, which has no Slots until then. It is safe for concurrent use, and does
// nothing for a function that was not deferred.
func (f *FunctionDef) Force() error {
	d := f.Deferred
	if d == nil {
		return nil
	}
	d.once.Do(func() {
		if f.Body, d.err = d.Block.Parse(); d.err == nil && d.Resolve != nil {
			d.err = d.Resolve(f)
		}
	})
	return d.err
}

// Docstring returns the function's docstring as written, without forcing it.
func (f *FunctionDef) Docstring() (string, bool) {
	if f.Deferred != nil {
		return f.Deferred.Block.Docstring()
	}
	return Docstring(f.Body)
}

// All yields the parameters in the order of their slots.
func (a *Arguments) All(yield func(*Arg) bool) {
	for _, group := range [...][]*Arg{a.PosOnlyArgs, a.Args, a.KwOnlyArgs, {a.VarArg, a.KwArg}} {
		for _, arg := range group {
			if arg != nil && !yield(arg) {
				return
			}
		}
	}
}
