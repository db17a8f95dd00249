package threads

import (
	"cmp"
	"slices"

	"github.com/gopy/gopy/modules/clock"
	"github.com/gopy/gopy/modules/undo"
	"github.com/gopy/gopy/object"
)

var (
	lockType      = object.NewType("_thread.lock", object.WeakReferable, object.ObjectType)
	reentrantType = object.NewType("_thread.RLock", object.WeakReferable|object.Subclassable, object.ObjectType)
)

// A lock is of either type. Releasing it hands it to the first in line, so that nobody starves.
type lock struct {
	object.Native
	owner, depth int // Both are 0 while it is free.
	line         object.WaitLine
	undos        []*undo.Undo // For the latest acquisitions, in a session.
}

func sharedMethods() object.Methods {
	const acquiring = "blocking=True, timeout=-1"
	return object.Methods{
		{Name: "__enter__", Params: acquiring, Func: lockEnter},
		{Name: "__exit__", Params: "*args", Func: lockRelease},
		{Name: "__repr__", Func: lockRepr},
		{Name: "_at_fork_reinit", Func: func(t *object.Thread, self object.Value, _ object.Args) (object.Value, error) {
			return lockRewind(t, self, object.Args{object.Int(0)})
		}},
		{Name: "_rewind", Params: "depth, /", Func: lockRewind},
		{Name: "acquire", Params: acquiring, Func: lockAcquire},
		{Name: "release", Func: lockRelease},
	}
}

func lockClass() *object.Class {
	locked := func(_ *object.Thread, self object.Value, _ object.Args) (object.Value, error) {
		return object.Bool(object.As[lock](self).depth > 0), nil
	}
	return &object.Class{
		Type: lockType, Doc: "A lock that cannot be taken twice.", New: object.Method{Func: lockNew},
		Methods: append(sharedMethods(), object.Method{Name: "locked", Func: locked}),
	}
}

func reentrantClass() *object.Class {
	count := func(t *object.Thread, self object.Value) int {
		if l := object.As[lock](self); l.owner == t.Strand().ID {
			return l.depth
		}
		return 0
	}
	return &object.Class{
		Type: reentrantType, Doc: "A lock that its owner releases as often as it has taken it.",
		New: object.Method{Params: object.AnyArgs, Func: lockNew},
		Methods: append(sharedMethods(), object.Methods{
			{Name: "_is_owned", Func: func(t *object.Thread, self object.Value, _ object.Args) (object.Value, error) {
				return object.Bool(count(t, self) > 0), nil
			}},
			{Name: "_recursion_count", Func: func(t *object.Thread, self object.Value, _ object.Args) (object.Value, error) {
				return object.Int(count(t, self)), nil
			}},
		}...),
	}
}

func lockNew(t *object.Thread, class object.Value, _ object.Args) (object.Value, error) {
	return object.New[lock](t, class.Class()).Value(), nil
}

func (l *lock) isReentrant() bool { return l.Value().Type() != lockType }

// lockEnter gives the lock back if a KeyboardInterrupt came with it, since no __exit__ will follow.
func lockEnter(t *object.Thread, self object.Value, args object.Args) (object.Value, error) {
	taken, err := lockAcquire(t, self, args)
	if l := object.As[lock](self); taken == object.True && object.IsRaised(err, object.KeyboardInterrupt) {
		err = cmp.Or(l.rewind(t, 0), err)
	}
	return taken, err
}

func lockAcquire(t *object.Thread, self object.Value, args object.Args) (object.Value, error) {
	blocking, err := t.Truth(args[0])
	if err != nil {
		return object.Value{}, err
	}
	seconds, err := clock.Seconds(t, args[1])
	timeout := object.Forever
	switch {
	case err != nil || seconds == -1:
	case !blocking:
		err = t.Raise(object.ValueError, "can't specify a timeout for a non-blocking call")
	case seconds < 0:
		err = t.Raise(object.ValueError, "timeout value must be a non-negative number")
	default:
		timeout, err = duration(t, seconds)
	}
	if err != nil {
		return object.Value{}, err
	}
	l, me := object.As[lock](self), t.Strand()
	if l.depth == 0 || l.isReentrant() && l.owner == me.ID {
		return object.True, l.take(t, me)
	}
	if !blocking {
		return object.False, nil
	}
	handed, err := clock.Wait(t, &l.line, timeout)
	return object.Bool(handed), err
}

func (l *lock) take(t *object.Thread, owner *object.Strand) error {
	l.owner, l.depth = owner.ID, l.depth+1
	if !undo.IsTracking(t) {
		return nil
	}
	rewind := t.Bind(l.builtinType().Lookup(t, "_rewind"), l.Value())
	t.Account(2 * object.ValueBytes)
	l.undos = append(l.undos, undo.Note(t, owner, t.Tuple(rewind, object.Int(l.depth-1))))
	return t.Spend(1)
}

func (l *lock) builtinType() *object.Type {
	if l.isReentrant() {
		return reentrantType
	}
	return lockType
}

func lockRelease(t *object.Thread, self object.Value, _ object.Args) (object.Value, error) {
	l := object.As[lock](self)
	switch {
	case l.isReentrant() && l.owner != t.Strand().ID:
		return object.Value{}, t.Raise(object.RuntimeError, "cannot release un-acquired lock")
	case l.depth == 0:
		return object.Value{}, t.Raise(object.RuntimeError, "release unlocked lock")
	}
	return object.None, l.rewind(t, l.depth-1)
}

func lockRewind(t *object.Thread, self object.Value, args object.Args) (object.Value, error) {
	depth, err := t.ToInt(args[0])
	if l := object.As[lock](self); err == nil && depth >= 0 && depth < l.depth {
		err = l.rewind(t, depth)
	}
	return object.None, err
}

// rewind releases the lock until it is held depth times.
func (l *lock) rewind(t *object.Thread, depth int) error {
	kept := max(len(l.undos)-(l.depth-depth), 0)
	for _, u := range l.undos[kept:] {
		u.Cancel()
	}
	if l.undos, l.depth = slices.Delete(l.undos, kept, len(l.undos)), depth; depth > 0 {
		return nil
	}
	l.owner = 0
	if next := l.line.Wake(t); next != nil {
		return l.take(t, next)
	}
	return nil
}

func lockRepr(t *object.Thread, self object.Value, _ object.Args) (object.Value, error) {
	l, state := object.As[lock](self), "unlocked"
	if l.depth > 0 {
		state = "locked"
	}
	if l.isReentrant() {
		return t.Sprintf("<%s %s object owner=%d count=%d at %#x>", state, self.Type().FullName, l.owner, l.depth, t.Address(self)), nil
	}
	return t.Sprintf("<%s _thread.lock object at %#x>", state, t.Address(self)), nil
}
