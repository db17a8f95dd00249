package object

import "slices"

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
	own       bool // The script's own code began it, and not a package's.
}

const (
	watchBytes = 4 * wordBytes
	// minWatchGrowth is how many objects may come under watch between two collections.
	minWatchGrowth = 4096
	// A collection on a hint is earned by this many steps for each object that it visits.
	stepsPerHintWork = 512
	// Besides, while the script has objects of its own under watch, its hints may visit freeHintWork
	// objects, of which freeIdleWork in collections that find none of them while none has a __del__
	// from outside the library. Other hints get only freePackageWork.
	freeHintWork    = 2_000_000
	freeIdleWork    = 150_000
	freePackageWork = 10_000
	// typicalBytes is the size of an object, for guessing their number before a census.
	typicalBytes = 256
	// maxCollecting is how deep finalisers may run within finalisers.
	maxCollecting = 16
)

// finalizers is the registry of objects that need finalising. It is not a root.
type finalizers struct {
	watched    []watch
	dying      []watch // What collections have found, and not yet finalised. Some entries are empty.
	watchLimit int
	hintWork   int64
	idleWork   int64
	lastWork   int
	dels       int
	ownWatches int
	ownDels    int
	collectDue bool
}

// countOwn records that w enters or leaves the watched.
func (r *finalizers) countOwn(w watch, change int) {
	if w.own {
		r.ownWatches += change
		if del, ok := w.finalizer.(delMethod); ok && !del.library {
			r.ownDels += change
		}
	}
}

// OnCollect arranges for f to finalise target, once. Neither is kept alive by that.
func (t *Thread) OnCollect(target Value, f Finalizer) {
	if target.h.shared {
		return
	}
	t.account(watchBytes)
	w := watch{target.h, f, !t.Runtime.InPackage()}
	t.watched = append(t.watched, w)
	t.countOwn(w, 1)
	if len(t.watched) > t.watchLimit+minWatchGrowth {
		t.requestCollection()
	}
}

// Unwatch undoes OnCollect if that was among the latest calls, which spares collections the
// objects that live briefly. Otherwise it reports false, and f is still called.
func (t *Thread) Unwatch(target Value, f Finalizer) bool {
	const searched = 8
	for i := len(t.watched) - 1; i >= max(0, len(t.watched)-searched); i-- {
		if w := t.watched[i]; w.target == target.h && w.finalizer == f {
			t.countOwn(w, -1)
			t.watched = slices.Delete(t.watched, i, i+1)
			return true
		}
	}
	return false
}

// requestCollection asks for a collection at the next safe point. A census in the
// middle of an allocation cannot decide what is dead: Go code may be holding it.
func (t *Thread) requestCollection() {
	t.collectDue = true
	t.demandPoll()
}

func (t *Thread) isDead(h *Header) bool { return h.mark != t.epoch }

func (t *Thread) hasGarbage() bool {
	return slices.ContainsFunc(t.watched, func(w watch) bool { return t.isDead(w.target) }) ||
		slices.ContainsFunc(t.classes, func(c *Type) bool { return t.isDead(&c.Header) })
}

// HintGarbage is called where a script would expect reference counting to finalise
// something, such as after "del x". It collects if that is cheap enough to be unnoticed.
func (t *Thread) HintGarbage() error {
	if len(t.watched) == 0 || t.collecting > 0 || !t.affordsHint() {
		return nil
	}
	own := t.ownWatches
	_, err := t.Collect()
	if t.hintWork += int64(t.lastWork); t.ownWatches >= own && t.ownDels == 0 {
		t.idleWork += int64(t.lastWork)
	}
	if t.trial != nil && t.trial.Hinted != nil {
		t.trial.Hinted(t.lastWork)
	}
	return err
}

func (t *Thread) affordsHint() bool {
	earned, next := t.Steps()/stepsPerHintWork, int64(t.lastWork)
	switch {
	case t.hintWork+max(next, int64(t.used()/typicalBytes)) <= freePackageWork+earned:
		return true
	case t.ownWatches == 0 || t.hintWork+next > freeHintWork+earned || t.ownDels == 0 && t.idleWork > freeIdleWork+earned:
		return false
	}
	return !t.Runtime.InPackage()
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
	if t.collecting >= maxCollecting {
		return 0, false, nil
	}
	t.collectDue = false
	t.notePeak()
	first, deadClasses := t.firstDying(), 0
	found, err := t.takeCensus(func(*Census) {
		count = t.condemn(func(w watch) bool { return t.isDead(w.target) })
		for _, class := range t.classes {
			if t.isDead(&class.Header) {
				deadClasses++
			}
		}
	})
	if err != nil {
		t.audited = false
		return 0, false, err
	}
	t.audit(found)
	t.lastWork, t.watchLimit = found.objects, 2*len(t.watched)+found.objects/4
	if t.opening > 0 {
		t.opening = max(1, t.opening+t.burden(found)-t.used())
	}
	live, threshold := t.burden(found), t.threshold
	if live < t.limit/6*5 { // The slack above the limit is for a run that is still near it.
		threshold = min(threshold, t.limit)
	}
	t.setAccount(live, threshold)
	t.account(0)
	lingering = deadClasses > 0 && t.forgetDeadClasses() < deadClasses
	t.finalize(first)
	return count, lingering, t.Poll()
}

// firstDying returns where the part of t.dying starts that a new collection has to finalise. The
// outermost one takes over what a stop has left.
func (t *Thread) firstDying() int {
	if t.collecting == 0 {
		return 0
	}
	return len(t.dying)
}

// condemn moves the dead from t.watched to t.dying, and returns their number.
func (t *Thread) condemn(isDead func(watch) bool) int {
	before := len(t.dying)
	t.watched = slices.DeleteFunc(t.watched, func(w watch) bool {
		if !isDead(w) {
			return false
		}
		if doomed, ok := w.finalizer.(Doomed); ok {
			doomed.Doom()
		}
		t.dying = append(t.dying, w)
		t.countOwn(w, -1)
		return true
	})
	return len(t.dying) - before
}

// finalize runs the finalisers of t.dying[first:]. If the run stops, the rest stay there.
func (t *Thread) finalize(first int) {
	mark, handled := t.Mark(), t.Handled
	if handled != nil {
		t.Push(handled.Value())
	}
	t.collecting++
	for i, rooted := first, t.Mark(); i < len(t.dying) && t.stop == nil && (i%1024 != 1023 || t.Poll() == nil); i++ {
		if w := t.dying[i]; w.target != nil {
			t.dying[i], t.Handled = watch{}, nil
			t.finalizeOne(w)
			t.Release(rooted)
		}
	}
	for len(t.dying) > first && t.dying[len(t.dying)-1].target == nil { // What is left may be another strand's.
		t.dying = t.dying[:len(t.dying)-1]
	}
	if len(t.dying) == 0 {
		t.dying = nil
	}
	t.collecting--
	t.Handled = handled
	t.Release(mark)
}

// FinalizeNow finalises what the caller knows to be unreachable, unless the run has been stopped or
// finalisers are nested too deeply. A collection may call f again.
func (t *Thread) FinalizeNow(target Value, f Finalizer) {
	mark := t.Mark()
	if t.stop == nil && t.Enter("") == nil {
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
	for t.stop == nil && len(t.watched)+len(t.dying) > 0 {
		if t.condemn(func(w watch) bool { return !isResource(w) }) == 0 {
			t.condemn(isResource)
		}
		t.finalize(0)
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
