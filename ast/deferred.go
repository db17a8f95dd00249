package ast

import (
	"sync"
	"sync/atomic"

	"github.com/gopy/gopy/internal/budget"
)

// Deferred stands for the body of a function that is parsed and resolved when it is first
// needed. Either its source is trusted, or it has been vetted and dropped.
type Deferred struct {
	// Block is set by the parser.
	Block interface {
		Parse(budget.Meter) ([]Stmt, error)
		Docstring(budget.Meter) (string, bool, error)
	}
	// Resolver is set by the resolver.
	Resolver interface {
		Resolve(*FunctionDef, budget.Meter) (extraBytes int, err error)
	}
	// Attributes are the names that a vetted body assigns through self, until its class is resolved.
	Attributes []string
	// IgnoresClass marks a vetted body that does not capture __class__.
	IgnoresClass bool

	forced atomic.Bool
	mutex  sync.Mutex
}

// Pending reports whether the function's body has yet to be forced.
func (f *FunctionDef) Pending() bool { return f.Deferred != nil && !f.Deferred.forced.Load() }

// Force completes Body and Scope, unless that has been done, and returns what that adds to the
// module's ExtraBytes. It is safe for concurrent use, and may be tried again after the meter has failed.
func (f *FunctionDef) Force(meter budget.Meter) (extraBytes int, err error) {
	if !f.Pending() {
		return 0, nil
	}
	d := f.Deferred
	d.mutex.Lock()
	defer d.mutex.Unlock()
	if d.forced.Load() {
		return 0, nil
	}
	if f.Body, err = d.Block.Parse(meter); err == nil && d.Resolver != nil {
		extraBytes, err = d.Resolver.Resolve(f, meter)
	}
	if err != nil {
		f.Body = nil
	}
	d.forced.Store(err == nil)
	return extraBytes, err
}

// Docstring returns the function's docstring as written, without forcing it. An error is one that Force would return.
func (f *FunctionDef) Docstring(meter budget.Meter) (doc string, ok bool, err error) {
	if f.Pending() {
		return f.Deferred.Block.Docstring(meter)
	}
	doc, ok = Docstring(f.Body)
	return doc, ok, nil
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
