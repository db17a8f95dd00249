package threads

import (
	"github.com/gopy/gopy/modules/clock"
	"github.com/gopy/gopy/object"
)

var waitersType = object.NewType("_thread._Waiters", 0, object.ObjectType)

// waiters is what the library's conditions, queues and futures rest on. Its Python is not interrupted
// by other threads, so it needs no lock between looking at its state and waiting.
type waiters struct {
	object.Native
	line object.WaitLine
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
				return object.Int(object.As[waiters](self).line.Len()), nil
			}},
			{Name: "wait", Params: "timeout=None, /", Func: waitersWait, Doc: "Return whether another thread ended the wait."},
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
	woken, err := clock.Wait(t, &object.As[waiters](self).line, timeout)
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
	line := &object.As[waiters](self).line
	count := line.Len()
	if args[0].Present() {
		if count, err = t.ToClamped(args[0]); err != nil {
			return object.Value{}, err
		}
	}
	for ; count > 0 && t.Wake(line) != nil && err == nil; count-- {
		err = t.Spend(1 + line.Len()/16)
	}
	return object.None, err
}
