package object

import "slices"

// A Finalizer is told when an object has become unreachable, or when the run ends.
type Finalizer interface {
	// Finalize releases target. If the thread is Stopped it cannot run Python, and must
	// still release what it holds of the host's. An exception is reported and ignored.
	Finalize(t *Thread, target Value) error
}

type watch struct {
	target    *Header
	finalizer Finalizer
}

const (
	watchBytes = 3 * wordBytes
	// minWatchGrowth is how many objects may come under watch between two collections.
	minWatchGrowth = 4096
	// freeHintWork is how many objects collections on a hint may visit before they have
	// to be earned by steps.
	freeHintWork = 2_000_000
)

// finalizers is the registry of objects that need finalising. It is not a root.
type finalizers struct {
	watched    []watch
	watchLimit int
	hintWork   int64
	lastWork   int
	dels       int
	collectDue bool
	collecting bool
}

// OnCollect arranges for f to finalise target, once. Neither is kept alive by that.
func (t *Thread) OnCollect(target Value, f Finalizer) {
	if target.h.shared {
		return
	}
	t.account(watchBytes)
	t.watched = append(t.watched, watch{target.h, f})
	if len(t.watched) > t.watchLimit+minWatchGrowth {
		t.requestCollection()
	}
}

// Unwatch undoes OnCollect if that was among the latest calls, which spares collections the
// objects that live briefly. Otherwise it reports false, and f is still called.
func (t *Thread) Unwatch(target Value, f Finalizer) bool {
	const searched = 8
	for i := len(t.watched) - 1; i >= max(0, len(t.watched)-searched); i-- {
		if t.watched[i] == (watch{target.h, f}) {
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

// Unreachable tells a Finalizer whether v is going too. At the end of a run everything is.
func (t *Thread) Unreachable(v Value) bool { return !v.h.shared && t.isDead(v.h) }

func (t *Thread) hasGarbageToFinalize() bool {
	return slices.ContainsFunc(t.watched, func(w watch) bool { return t.isDead(w.target) }) ||
		slices.ContainsFunc(t.classes, func(c *Type) bool { return t.isDead(&c.Header) })
}

// HintGarbage is called where a script would expect reference counting to finalise
// something, such as after "del x". It collects if that is cheap enough to be unnoticed.
func (t *Thread) HintGarbage() error {
	if len(t.watched) == 0 || t.hintWork+int64(t.lastWork) > freeHintWork+t.Steps()/64 {
		return nil
	}
	_, err := t.Collect()
	t.hintWork += int64(t.lastWork)
	return err
}

// Collect takes a census and finalises the unreachable objects, whose number it returns.
func (t *Thread) Collect() (int, error) {
	if t.collecting {
		return 0, nil
	}
	t.collectDue = false
	t.notePeak()
	census, err := t.takeCensus()
	if err != nil {
		return 0, err
	}
	t.lastWork = census.objects
	t.setAccount(min(census.bytes+t.reserved, t.used()), t.threshold)
	t.forgetDeadClasses()
	var dead []watch
	t.watched = slices.DeleteFunc(t.watched, func(w watch) bool {
		if t.isDead(w.target) {
			dead = append(dead, w)
		}
		return t.isDead(w.target)
	})
	t.watchLimit = 2*len(t.watched) + census.objects/4
	t.finalize(dead)
	return len(dead), t.Poll()
}

// FinalizeAll finalises every watched object, at the end of a run.
func (t *Thread) FinalizeAll() {
	for len(t.watched) > 0 {
		all := t.watched
		t.watched, t.epoch = nil, t.epoch%255+1
		// Objects' own finalisers may still use files, so those go last.
		slices.SortStableFunc(all, func(a, b watch) int { return isResource(a) - isResource(b) })
		t.finalize(all)
	}
}

// A Resource is a Finalizer that releases something of the host's, such as a file.
type Resource interface {
	Finalizer
	HoldsResource()
}

func isResource(w watch) int {
	if _, ok := w.finalizer.(Resource); ok {
		return 1
	}
	return 0
}

func (t *Thread) finalize(dead []watch) {
	mark, handled := t.Mark(), t.Handled
	t.collecting = true
	if handled != nil {
		t.Push(handled.Value())
	}
	for _, w := range dead {
		t.Push(w.target.Value())
	}
	rooted := t.Mark()
	for _, w := range dead {
		t.Handled = nil
		if e := AsException(t.finalizeOne(w)); e != nil {
			t.Runtime.Unraisable(e, w.target.Value())
		}
		t.Release(rooted)
	}
	t.collecting, t.Handled = false, handled
	t.Release(mark)
}

func (t *Thread) finalizeOne(w watch) (err error) {
	defer t.Recover(&err) // The other objects still have to be released.
	return w.finalizer.Finalize(t, w.target.Value())
}

// delMethod finalises an instance by calling its __del__.
type delMethod struct{}

func (t *Thread) watchDel(v Value) {
	t.dels++
	t.OnCollect(v, delMethod{})
}

// AwaitsDel reports whether some object's __del__ has yet to be called.
func (t *Thread) AwaitsDel() bool { return t.dels > 0 }

func (delMethod) Finalize(t *Thread, target Value) error {
	t.dels--
	del := t.Special(target.h.typ, SlotDel)
	if del.Absent() || t.stop != nil {
		return nil
	}
	_, err := t.CallSpecial(del, target)
	if e := AsException(err); e != nil {
		t.Runtime.Unraisable(e, del)
	}
	return nil
}

func (t *Thread) forgetDeadClasses() {
	dead := func(c *Type) bool { return t.isDead(&c.Header) }
	t.classes = slices.DeleteFunc(t.classes, dead)
	for _, c := range t.classes {
		c.subclasses = slices.DeleteFunc(c.subclasses, dead)
	}
}
