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

// An Undo is a call that a stop leaves to be made.
type Undo struct {
	object.Native
	call   object.Value   // A tuple of the function and its arguments; absent once it is done.
	owner  *object.Strand `heap:"weak"`
	serial int
	tries  int // How often Restore has begun with it, and got no further.
}

// maxTries keeps an Undo that never ends, as one that calls a script's __setattr__ may not, from
// taking every later call of the session.
const maxTries = 3

func (u *Undo) done() bool { return u.call.Absent() }

// A journal lists the Undos that a stop would leave, oldest first.
type journal struct {
	open, due []*Undo
	serial    int
	trackers  int `heap:"own"`
}

func undoNew(t *object.Thread, _ object.Value, args object.Args) (object.Value, error) {
	call, err := t.NewTuple(object.TupleType, args)
	if err != nil {
		return call, err
	}
	return Note(t, t.Strand(), call).Value(), nil
}

// IsTracking reports whether the session may outlive a stop, so that an Undo can fall due.
func IsTracking(t *object.Thread) bool { return object.State[journal](t).trackers > 0 }

// Note returns an Undo for a change that owner makes. Call is a tuple of the function and its arguments.
func Note(t *object.Thread, owner *object.Strand, call object.Value) *Undo {
	u, j := object.New[Undo](t, undoType), object.State[journal](t)
	if u.call = call; j.trackers == 0 {
		return u
	}
	if len(j.open) == cap(j.open) {
		j.open = slices.DeleteFunc(j.open, (*Undo).done)
		j.open = slices.Grow(j.open, len(j.open))
	}
	t.Account(object.ValueBytes)
	j.serial++
	u.serial, u.owner, j.open = j.serial, owner, append(j.open, u)
	return u
}

// perform leaves the Undo to be done again if the budget cut it short.
func (u *Undo) perform(t *object.Thread) error {
	if u.done() {
		return nil
	}
	defer t.Release(t.Mark())
	t.Push(u.Value())
	call := u.call.Tuple().Items
	_, err := t.Call(call[0], call[1:]...)
	if !cutShort(t, err) {
		u.Cancel()
	}
	return err
}

func cutShort(t *object.Thread, err error) bool {
	return t.Stopped() != nil || object.IsRaised(err, object.MemoryError)
}

func undoCall(t *object.Thread, self object.Value, _ object.Args) (object.Value, error) {
	return object.None, object.As[Undo](self).perform(t)
}

func undoCancel(_ *object.Thread, self object.Value, _ object.Args) (object.Value, error) {
	object.As[Undo](self).Cancel()
	return object.None, nil
}

// Cancel says that the change needs no undoing any more.
func (u *Undo) Cancel() { u.call, u.owner = object.Value{}, nil }

func abandon(t *object.Thread, _ object.Value, args object.Args) (object.Value, error) {
	return object.None, eval.Abandon(t, args[0])
}

// Track starts a piece of work that the session may outlive. It returns the mark for Settle.
func Track(t *object.Thread) (mark int) {
	j := object.State[journal](t)
	j.trackers++
	return j.serial
}

// Settle ends the work that Track began. If the budget cut it short, what it left open falls due. If it
// was a whole call, the threads end with it, and so does what they have had open since earlier ones.
func Settle(t *object.Thread, mark int, err error) {
	j := object.State[journal](t)
	j.trackers--
	isWhole := j.trackers == 0 && !t.Pinned()
	if cutShort(t, err) {
		if isWhole {
			mark = 0
			t.EndStrands()
		}
		first, _ := slices.BinarySearchFunc(j.open, mark+1, func(u *Undo, serial int) int { return u.serial - serial })
		j.due = append(j.due, j.open[first:]...)
		j.open = slices.Delete(j.open, first, len(j.open))
	}
	if j.trackers == 0 {
		j.open = slices.DeleteFunc(j.open, func(u *Undo) bool {
			if u.done() || u.owner.IsMain() || u.owner.Ended() {
				u.owner = nil
			}
			return u.owner == nil
		})
		j.open = append([]*Undo(nil), j.open...)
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
