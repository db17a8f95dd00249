package threads

import (
	"slices"

	"github.com/gopy/gopy/modules/clock"
	"github.com/gopy/gopy/object"
)

var waitersType = object.NewType("_thread._Waiters", 0, object.ObjectType)

// waiters is what the library's conditions, queues and futures rest on. Its Python is not interrupted
// by other threads, so it needs no lock between looking at its state and waiting.
type waiters struct {
	object.Native
	line   object.WaitLine
	coming []*bool // Those that are still releasing a lock. Each is set if it is woken meanwhile.
}

func (w *waiters) count() int { return w.line.Len() + len(w.coming) }

// wake reports whether there was one to wake.
func (w *waiters) wake(t *object.Thread) bool {
	if w.line.Wake(t) != nil {
		return true
	}
	if len(w.coming) == 0 {
		return false
	}
	*w.coming[0], w.coming = true, w.coming[1:]
	return true
}

// callAsWaiter calls release, during which other threads may run and wake the current one.
func (w *waiters) callAsWaiter(t *object.Thread, release object.Value) (woken bool, err error) {
	w.coming = append(w.coming, &woken)
	_, err = t.Call(release)
	w.coming = slices.DeleteFunc(w.coming, func(other *bool) bool { return other == &woken })
	return woken, err
}

func waitersClass() *object.Class {
	return &object.Class{
		Type: waitersType,
		Doc:  "The threads that wait for one thing, in order.",
		New: object.Method{Func: func(t *object.Thread, _ object.Value, _ object.Args) (object.Value, error) {
			return object.New[waiters](t, waitersType).Value(), nil
		}},
		Methods: object.Methods{
			{Name: "__len__", Func: func(_ *object.Thread, self object.Value, _ object.Args) (object.Value, error) {
				return object.Int(object.As[waiters](self).count()), nil
			}},
			{Name: "listen", Doc: "Let the end of one of the host's async tools end a wait too.", Func: func(_ *object.Thread, self object.Value, _ object.Args) (object.Value, error) {
				object.As[waiters](self).line.Listens = true
				return object.None, nil
			}},
			{Name: "wait", Params: "timeout=None, release=?, /", Func: waitersWait,
				Doc: "Return whether another thread ended the wait, which begins by calling release if it is given."},
			{Name: "wait_for", Params: "predicate, timeout=None, wait=?, /", Func: waitersWaitFor,
				Doc: "Wait, by calling wait if it is given, until predicate() is true or the time is up. Return its last result."},
			{Name: "wake", Params: "count=?, /", Func: waitersWake, Doc: "End that many waits, or all."},
		},
	}
}

func waitersWait(t *object.Thread, self object.Value, args object.Args) (object.Value, error) {
	timeout, err := optionalTimeout(t, args[0])
	if err != nil {
		return object.Value{}, err
	}
	w := object.As[waiters](self)
	if args[1].Present() {
		if woken, err := w.callAsWaiter(t, args[1]); woken || err != nil {
			return object.Bool(woken), err
		}
	}
	woken, err := clock.Wait(t, &w.line, timeout)
	return object.Bool(woken), err
}

func waitersWaitFor(t *object.Thread, self object.Value, args object.Args) (object.Value, error) {
	timeout, err := optionalTimeout(t, args[1])
	if err != nil {
		return object.Value{}, err
	}
	began, left := t.WaitClock(), timeout
	for mark, last := t.Mark(), false; ; t.Release(mark) {
		result, err := t.Call(args[0])
		if err != nil {
			return result, err
		}
		if done, err := t.Truth(result); done || last || err != nil {
			return result, err
		}
		switch {
		case args[2].Absent():
			_, err = clock.Wait(t, &object.As[waiters](self).line, left)
		case timeout == object.Forever:
			_, err = t.Call(args[2], object.None)
		default:
			_, err = t.Call(args[2], object.Float(left.Seconds()))
		}
		if err != nil {
			return object.Value{}, err
		}
		if timeout != object.Forever {
			left = timeout - (t.WaitClock() - began)
			last = left <= 0
		}
	}
}

func waitersWake(t *object.Thread, self object.Value, args object.Args) (_ object.Value, err error) {
	w := object.As[waiters](self)
	count := w.count()
	if args[0].Present() {
		if count, err = t.ToClamped(args[0]); err != nil {
			return object.Value{}, err
		}
	}
	for ; count > 0 && err == nil && w.wake(t); count-- {
		err = t.Spend(1 + w.count()/16)
	}
	return object.None, err
}
