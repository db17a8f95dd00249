// Package undo is the module _undo, with which the library keeps its state right across a stop. It
// is not for importing from outside this module.
//
// No finally clause or __exit__ runs when a script is stopped. So library code makes an
// Undo(function, *args) before it changes anything that outlives the operation, and calls it, or
// leaves its with block, to change that back. If the script is stopped in between, the session's
// next call begins by making the call. The function must therefore be harmless before the change,
// and when it is called twice.
package undo

import (
	"slices"

	"github.com/gopy/gopy/eval"
	"github.com/gopy/gopy/object"
)

var undoType = object.NewType("_undo.Undo", 0, object.ObjectType)

// Module describes _undo.
func Module() *object.ModuleDef {
	return &object.ModuleDef{
		Name:      "_undo",
		Functions: object.Methods{{Name: "abandon", Params: "coroutine, /", Func: abandon}},
		Classes: []*object.Class{{
			Type: undoType,
			New:  object.Method{Params: "function, /, *args", Func: undoNew},
			Methods: object.Methods{
				{Name: "__call__", Func: undoCall},
				{Name: "__enter__", Func: object.ReturnSelf},
				{Name: "__exit__", Params: "*args", Func: undoCall},
				{Name: "cancel", Func: undoCancel},
			},
		}},
	}
}

type undo struct {
	object.Native
	call   object.Value // A tuple of the function and its arguments; absent once it is done.
	serial int
	tries  int // How often Restore has begun with it, and got no further.
}

// maxTries keeps an Undo that never ends, as one that calls a script's __setattr__ may not, from
// taking every later call of the session.
const maxTries = 3

func (u *undo) done() bool { return u.call.Absent() }

// A journal lists the Undos that a stop would leave, oldest first.
type journal struct {
	open, due []*undo
	serial    int
	trackers  int
}

func undoNew(t *object.Thread, _ object.Value, args object.Args) (_ object.Value, err error) {
	u, j := object.New[undo](t, undoType), object.State[journal](t)
	if u.call, err = t.NewTuple(object.TupleType, args); err != nil || j.trackers == 0 {
		return u.Value(), err
	}
	if len(j.open) == cap(j.open) {
		j.open = slices.DeleteFunc(j.open, (*undo).done)
		j.open = slices.Grow(j.open, len(j.open))
	}
	t.Account(object.ValueBytes)
	j.serial++
	u.serial, j.open = j.serial, append(j.open, u)
	return u.Value(), nil
}

// perform leaves the Undo to be done again if the budget cut it short.
func (u *undo) perform(t *object.Thread) error {
	if u.done() {
		return nil
	}
	defer t.Release(t.Mark())
	t.Push(u.Value())
	call := u.call.Tuple().Items
	_, err := t.Call(call[0], call[1:]...)
	if !cutShort(t, err) {
		u.call = object.Value{}
	}
	return err
}

func cutShort(t *object.Thread, err error) bool {
	return t.Stopped() != nil || object.IsRaised(err, object.MemoryError)
}

func undoCall(t *object.Thread, self object.Value, _ object.Args) (object.Value, error) {
	return object.None, object.As[undo](self).perform(t)
}

func undoCancel(_ *object.Thread, self object.Value, _ object.Args) (object.Value, error) {
	object.As[undo](self).call = object.Value{}
	return object.None, nil
}

func abandon(t *object.Thread, _ object.Value, args object.Args) (object.Value, error) {
	return object.None, eval.Abandon(t, args[0])
}

// Track starts a piece of work that the session may outlive. It returns the mark for Settle.
func Track(t *object.Thread) (mark int) {
	j := object.State[journal](t)
	j.trackers++
	return j.serial
}

// Settle ends the work that Track began. If the budget cut it short, what it left open falls due.
func Settle(t *object.Thread, mark int, err error) {
	j := object.State[journal](t)
	if cutShort(t, err) {
		first, _ := slices.BinarySearchFunc(j.open, mark+1, func(u *undo, serial int) int { return u.serial - serial })
		j.due = append(j.due, j.open[first:]...)
		j.open = slices.Delete(j.open, first, len(j.open))
	}
	if j.trackers--; j.trackers == 0 {
		j.open = nil
	}
}

// Restore does what has fallen due, newest first. It fails only if the run is stopped. For lack of
// memory it leaves the rest to the next time, so that the script can free some.
func Restore(t *object.Thread) error {
	j := object.State[journal](t)
	for first := true; len(j.due) > 0; first = false {
		if err := t.Poll(); err != nil {
			return err
		}
		last := len(j.due) - 1
		u := j.due[last]
		j.due = slices.Delete(j.due, last, last+1)
		if err := u.perform(t); cutShort(t, err) {
			if first {
				u.tries++
			}
			if u.tries < maxTries {
				j.due = append(j.due, u)
			}
			return t.Poll()
		}
	}
	return nil
}
