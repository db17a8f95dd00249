package object

import (
	"slices"

	"github.com/gopy/gopy/internal/budget"
)

// A Finalizer is told when an object has become unreachable, or when the run ends.
type Finalizer interface {
	// Finalize releases target. An exception is reported and ignored. A run that is stopped
	// ends without it.
	Finalize(t *Thread, target Value) error
}

// A Doomed is a Finalizer that must know of its target's end before any finaliser runs.
type Doomed interface {
	Finalizer
	// Doom runs no Python.
	Doom()
}

type watch struct {
	target    *Header
	finalizer Finalizer
}

const watchBytes = 4 * wordBytes

// finalizers is the registry of objects that need finalising.
type finalizers struct {
	watches    budget.Watchlist[watch]
	dels       int
	collectDue bool
}

// OnCollect arranges for f to finalise target, once. Neither is kept alive by that.
func (t *Thread) OnCollect(target Value, f Finalizer) {
	if target.h.shared {
		return
	}
	t.Account(watchBytes)
	interest := budget.OfScript
	if del, isDel := f.(delMethod); t.Runtime.InPackage() {
		interest = budget.OfPackage
	} else if isDel && !del.library {
		interest = budget.OfScriptDel
	}
	if t.watches.Add(watch{target.h, f}, interest) {
		t.requestCollection()
	}
}

// Unwatch undoes OnCollect if that was among the latest calls, which spares collections the
// objects that live briefly. Otherwise it reports false, and f is still called.
func (t *Thread) Unwatch(target Value, f Finalizer) bool { return t.watches.Remove(watch{target.h, f}) }

// requestCollection asks for a collection at the next safe point. A census in the
// middle of an allocation cannot decide what is dead: Go code may be holding it.
func (t *Thread) requestCollection() {
	t.collectDue = true
	t.DemandSafePoint()
}

func (t *Thread) isDead(h *Header) bool { return h.mark != t.epoch }

func (t *Thread) hasGarbage() bool {
	for w := range t.watches.Watched {
		if t.isDead(w.target) {
			return true
		}
	}
	return slices.ContainsFunc(t.classes, func(c *Type) bool { return t.isDead(&c.Header) })
}

// HintGarbage is called where a script would expect reference counting to finalise
// something, such as after "del x". It collects if that is cheap enough to be unnoticed.
func (t *Thread) HintGarbage() error {
	if t.watches.Len() == 0 {
		return nil
	}
	return t.watches.Hint(&t.Run, t.Runtime.InPackage, func() error {
		_, err := t.Collect()
		return err
	})
}

// Collect takes a census and finalises the unreachable objects, whose number it returns.
func (t *Thread) Collect() (int, error) {
	count, lingering, err := t.collect()
	if lingering && err == nil {
		_, _, err = t.collect()
	}
	return count, err
}

// collect also reports whether dead classes were kept because a finaliser could have revived them.
func (t *Thread) collect() (count int, lingering bool, err error) {
	census := func() (budget.Tally, error) {
		t.collectDue = false
		deadClasses := 0
		found, err := t.takeCensus(func(*Census) {
			count = t.condemn(func(w watch) bool { return t.isDead(w.target) })
			for _, class := range t.classes {
				if t.isDead(&class.Header) {
					deadClasses++
				}
			}
		})
		lingering = err == nil && deadClasses > 0 && t.forgetDeadClasses() < deadClasses
		return found, err
	}
	err = t.watches.Collect(&t.Run, census, t.finalizeAside)
	return count, lingering, err
}

func (t *Thread) condemn(isDead func(watch) bool) int {
	return t.watches.Condemn(func(w watch) bool {
		if !isDead(w) {
			return false
		}
		if doomed, ok := w.finalizer.(Doomed); ok {
			doomed.Doom()
		}
		return true
	})
}

// finalizeAside is finalizeOne with no exception being handled.
func (t *Thread) finalizeAside(w watch) {
	mark, handled := t.Mark(), t.Handled
	if handled != nil {
		t.Push(handled.Value())
	}
	t.Handled = nil
	t.finalizeOne(w)
	t.Handled = handled
	t.Release(mark)
}

// FinalizeNow finalises what the caller knows to be unreachable, unless the run has been stopped or
// finalisers are nested too deeply. A collection may call f again.
func (t *Thread) FinalizeNow(target Value, f Finalizer) {
	mark := t.Mark()
	if t.Stopped() == nil && t.Enter("") == nil {
		t.finalizeOne(watch{target: target.h, finalizer: f})
		t.Leave()
	}
	t.Release(mark)
}

func (t *Thread) finalizeOne(w watch) {
	t.Push(w.target.Value())
	_ = t.Guard(func() error { // The thread keeps the stop.
		if e := AsException(w.finalizer.Finalize(t, w.target.Value())); e != nil {
			t.Runtime.Unraisable(e, w.target.Value())
		}
		return nil
	})
}

// FinalizeAll finalises every watched object, at the end of a run, unless that has been stopped.
// Whatever holds something of the host's goes last, since the others may still use it.
func (t *Thread) FinalizeAll() {
	for t.Stopped() == nil && t.watches.Len() > 0 {
		if t.condemn(func(w watch) bool { return !isResource(w) }) == 0 {
			t.condemn(isResource)
		}
		t.watches.Finalize(&t.Run, 0, t.finalizeAside)
	}
}

// A Resource is a Finalizer that releases something of the host's, such as a file.
type Resource interface {
	Finalizer
	HoldsResource()
}

func isResource(w watch) bool {
	_, ok := w.finalizer.(Resource)
	return ok
}

// delMethod finalises an instance by calling its __del__.
type delMethod struct{ library bool }

func (t *Thread) watchDel(v, del Value) {
	t.dels++
	t.OnCollect(v, delMethod{t.Runtime.IsLibraryMethod(del)})
}

// AwaitsDel reports whether some object's __del__ has yet to be called.
func (t *Thread) AwaitsDel() bool { return t.dels > 0 }

func (delMethod) Finalize(t *Thread, target Value) error {
	t.dels--
	del := t.Special(target.h.typ, SlotDel)
	if del.Absent() {
		return nil
	}
	_, err := t.CallSpecial(del, target)
	if e := AsException(err); e != nil {
		t.Runtime.Unraisable(e, del)
	}
	return nil
}

// forgetDeadClasses returns how many it forgot.
func (t *Thread) forgetDeadClasses() int {
	dead, before := func(c *Type) bool { return t.isDead(&c.Header) }, len(t.classes)
	t.classes = slices.DeleteFunc(t.classes, dead)
	for _, c := range t.classes {
		c.subclasses = slices.DeleteFunc(c.subclasses, dead)
	}
	return before - len(t.classes)
}
