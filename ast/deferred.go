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
	// What forcing has cost.
	bill       budget.Bill
	extraBytes int

	doc atomic.Pointer[docstring] // Once it has been read.
}

type docstring struct {
	text  string
	found bool
	bill  budget.Bill
}

// Pending reports whether the function's body has yet to be forced.
func (f *FunctionDef) Pending() bool { return f.Deferred != nil && !f.Deferred.forced.Load() }

// Force completes Body and Scope, and returns what that adds to the module's ExtraBytes. If that has been
// done, it costs the same again. It is safe for concurrent use, and may be tried again after the meter has failed.
func (f *FunctionDef) Force(meter budget.Meter) (extraBytes int, err error) {
	d := f.Deferred
	if d == nil {
		return 0, nil
	}
	if !d.forced.Load() {
		if done, err := d.complete(f, meter); done {
			return d.extraBytes, nil
		} else if err != nil {
			return 0, err
		}
	}
	return d.extraBytes, d.bill.Pay(meter)
}

// complete reports false, with no error, if another goroutine was first.
func (d *Deferred) complete(f *FunctionDef, meter budget.Meter) (done bool, err error) {
	d.mutex.Lock()
	defer d.mutex.Unlock()
	if d.forced.Load() {
		return false, nil
	}
	d.bill = budget.Bill{}
	meter = d.bill.Noting(meter)
	if f.Body, err = d.Block.Parse(meter); err == nil && d.Resolver != nil {
		d.extraBytes, err = d.Resolver.Resolve(f, meter)
	}
	if err != nil {
		f.Body = nil
	}
	d.forced.Store(err == nil)
	return err == nil, err
}

// Docstring returns the function's docstring as written, without forcing it. An error is one that Force would return.
func (f *FunctionDef) Docstring(meter budget.Meter) (doc string, ok bool, err error) {
	d := f.Deferred
	if d == nil {
		doc, ok = Docstring(f.Body)
		return doc, ok, nil
	}
	if known := d.doc.Load(); known != nil {
		if err := known.bill.Pay(meter); err != nil {
			return "", false, err
		}
		return known.text, known.found, nil
	}
	read := &docstring{}
	if read.text, read.found, err = d.Block.Docstring(read.bill.Noting(meter)); err == nil {
		d.doc.Store(read)
	}
	return read.text, read.found, err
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
