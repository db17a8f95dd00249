package threads

import (
	"time"

	"github.com/gopy/gopy/modules/clock"
	"github.com/gopy/gopy/object"
)

var queueType = object.NewType("_queue.SimpleQueue", object.Subclassable|object.WeakReferable, object.ObjectType)

type simpleQueue struct {
	object.Native
	items *object.List
	line  object.WaitLine
}

func queueClass() *object.Class {
	return &object.Class{
		Type: queueType, Generic: true,
		Doc: "An unbounded queue, into which even a finaliser may put.",
		New: object.Method{Params: "*args, **kwargs", Func: func(t *object.Thread, class object.Value, _ object.Args) (object.Value, error) {
			q := object.New[simpleQueue](t, class.Class())
			q.items = t.ListFor(0)
			return q.Value(), nil
		}},
		Methods: object.Methods{
			{Name: "empty", Func: func(_ *object.Thread, self object.Value, _ object.Args) (object.Value, error) {
				return object.Bool(len(object.As[simpleQueue](self).items.Items) == 0), nil
			}},
			{Name: "get", Params: "block=True, timeout=None", Func: queueGet},
			{Name: "get_nowait", Func: func(t *object.Thread, self object.Value, _ object.Args) (object.Value, error) {
				return object.As[simpleQueue](self).take(t, 0)
			}},
			{Name: "put", Params: "item, block=True, timeout=None", Func: queuePut},
			{Name: "put_nowait", Params: "item", Func: queuePut},
			{Name: "qsize", Func: func(_ *object.Thread, self object.Value, _ object.Args) (object.Value, error) {
				return object.Int(len(object.As[simpleQueue](self).items.Items)), nil
			}},
		},
	}
}

func queuePut(t *object.Thread, self object.Value, args object.Args) (object.Value, error) {
	q := object.As[simpleQueue](self)
	if err := q.items.Append(t, args[0]); err != nil {
		return object.Value{}, err
	}
	q.line.Wake(t)
	return object.None, nil
}

func queueGet(t *object.Thread, self object.Value, args object.Args) (object.Value, error) {
	var timeout time.Duration
	block, err := t.Truth(args[0])
	if block && args[1].Given() {
		if seconds, err := t.ToFloat(args[1]); err != nil {
			return object.Value{}, err
		} else if seconds < 0 {
			return object.Value{}, t.Raise(object.ValueError, "'timeout' must be a non-negative number")
		}
	}
	if block {
		timeout, err = optionalTimeout(t, args[1])
	}
	if err != nil {
		return object.Value{}, err
	}
	return object.As[simpleQueue](self).take(t, timeout)
}

// take removes the first item, or raises Empty if none comes in time.
func (q *simpleQueue) take(t *object.Thread, timeout time.Duration) (object.Value, error) {
	for left := timeout; len(q.items.Items) == 0; {
		if left <= 0 {
			return object.Value{}, raiseEmpty(t)
		}
		began := t.WaitClock()
		switch woken, err := clock.Wait(t, &q.line, left); {
		case err != nil:
			return object.Value{}, err
		case !woken:
			left = 0
		case timeout != object.Forever:
			left -= t.WaitClock() - began
		}
	}
	item := q.items.Items[0]
	t.Push(item)
	return item, q.items.Replace(t, 0, 1, nil)
}

func raiseEmpty(t *object.Thread) error {
	class, err := t.ImportFrom("queue", "Empty")
	if err != nil {
		return err
	} else if class.Class() == nil {
		return t.WrongType("Empty", "a class", class)
	}
	return t.RaiseWith(class.Class())
}
