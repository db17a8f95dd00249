// Package threads is Python's _thread module, on the kernel's strands. It is not for importing from
// outside this module.
package threads

import (
	"math"
	"time"

	"github.com/gopy/gopy/modules/clock"
	"github.com/gopy/gopy/modules/sys"
	"github.com/gopy/gopy/object"
)

const (
	// timeoutMax is the longest timeout, in seconds.
	timeoutMax = math.MaxInt64 / 1_000_000_000
	// minStackSize is the least that stack_size takes.
	minStackSize = 32 << 10
)

var handleType = object.NewType("_thread._ThreadHandle", 0, object.ObjectType)

// Module describes _thread.
func Module() *object.ModuleDef {
	return &object.ModuleDef{
		Name: "_thread",
		Doc:  "Threads that take turns, and their locks.",
		Functions: object.Methods{
			{Name: "_count", Func: func(t *object.Thread, _ object.Value, _ object.Args) (object.Value, error) {
				return object.Int(t.Strands()), nil
			}},
			{Name: "_wait_clock", Doc: "The seconds by which timeouts are measured.", Func: func(t *object.Thread, _ object.Value, _ object.Args) (object.Value, error) {
				return object.Float(t.WaitClock().Seconds()), nil
			}},
			{Name: "allocate_lock", Func: func(t *object.Thread, _ object.Value, _ object.Args) (object.Value, error) {
				return lockNew(t, lockType.Value(), nil)
			}},
			{Name: "exit", Func: func(t *object.Thread, _ object.Value, _ object.Args) (object.Value, error) {
				return object.Value{}, t.RaiseWith(object.SystemExit)
			}},
			{Name: "get_ident", Func: getIdent},
			{Name: "get_native_id", Func: getIdent},
			{Name: "interrupt_main", Func: func(t *object.Thread, _ object.Value, _ object.Args) (object.Value, error) {
				return object.None, t.InterruptMain()
			}},
			{Name: "stack_size", Params: "size=0, /", Func: stackSize},
			{Name: "start_new_thread", Params: "function, args, kwargs=?, /", Func: startNewThread},
		},
		Classes: []*object.Class{handleClass(), lockClass(), reentrantClass(), localClass(), waitersClass(), queueClass()},
		Init: func(t *object.Thread, m *object.Module) error {
			m.Add(t, "LockType", lockType.Value())
			m.Add(t, "TIMEOUT_MAX", object.Float(timeoutMax))
			m.Add(t, "error", object.RuntimeError.Value())
			return nil
		},
	}
}

// settings has the size that stack_size was given, which is only remembered.
type settings struct{ stackSize int }

func stackSize(t *object.Thread, _ object.Value, args object.Args) (object.Value, error) {
	size, err := t.ToInt(args[0])
	switch {
	case err != nil:
		return object.Value{}, err
	case size < 0:
		return object.Value{}, t.Raise(object.ValueError, "size must be 0 or a positive value")
	case size > 0 && size < minStackSize:
		return object.Value{}, t.Raise(object.ValueError, "size not valid: %d bytes", size)
	}
	s := object.State[settings](t)
	size, s.stackSize = s.stackSize, size
	return object.Int(size), nil
}

func getIdent(t *object.Thread, _ object.Value, _ object.Args) (object.Value, error) {
	return object.Int(t.Strand().ID), nil
}

// A handle stands for a thread, from before its start.
type handle struct {
	object.Native
	strand *object.Strand `heap:"weak"`
}

func handleClass() *object.Class {
	return &object.Class{
		Type: handleType,
		New: object.Method{Func: func(t *object.Thread, _ object.Value, _ object.Args) (object.Value, error) {
			return object.New[handle](t, handleType).Value(), nil
		}},
		Methods: object.Methods{
			{Name: "adopt", Params: "main, /", Func: handleAdopt, Doc: "Stand for the main thread, or else the calling one."},
			{Name: "is_done", Func: handleIsDone},
			{Name: "join", Params: "timeout=None, /", Func: handleJoin},
			{Name: "start", Params: "function, /", Func: handleStart},
		},
		Getters: object.Getters{{Name: "ident", Get: func(_ *object.Thread, self object.Value) (object.Value, error) {
			if s := object.As[handle](self).strand; s != nil {
				return object.Int(s.ID), nil
			}
			return object.None, nil
		}}},
	}
}

func handleAdopt(t *object.Thread, self object.Value, args object.Args) (object.Value, error) {
	h := object.As[handle](self)
	if h.strand = t.Strand(); args[0] == object.True {
		h.strand = t.MainStrand()
	}
	return object.None, nil
}

func handleIsDone(_ *object.Thread, self object.Value, _ object.Args) (object.Value, error) {
	s := object.As[handle](self).strand
	return object.Bool(s != nil && s.Ended()), nil
}

func handleJoin(t *object.Thread, self object.Value, args object.Args) (object.Value, error) {
	timeout, err := optionalTimeout(t, args[0])
	switch s := object.As[handle](self).strand; {
	case err != nil:
	case s == nil:
		err = t.Raise(object.RuntimeError, "cannot join thread before it is started")
	case s == t.Strand():
		err = t.Raise(object.RuntimeError, "cannot join current thread")
	case !s.Ended():
		_, err = clock.Wait(t, &s.Joiners, timeout)
	}
	return object.None, err
}

// handleStart lets the new thread run first, as on CPython it nearly always does.
func handleStart(t *object.Thread, self object.Value, args object.Args) (_ object.Value, err error) {
	h := object.As[handle](self)
	if h.strand != nil {
		return object.Value{}, t.Raise(object.RuntimeError, "threads can only be started once")
	}
	if h.strand, err = start(t, args[0], object.EmptyTuple, object.None); err != nil {
		return object.Value{}, err
	}
	return object.None, t.Yield()
}

func startNewThread(t *object.Thread, _ object.Value, args object.Args) (object.Value, error) {
	switch {
	case !t.Callable(args[0]):
		return object.Value{}, t.Raise(object.TypeError, "first arg must be callable")
	case args[1].Tuple() == nil:
		return object.Value{}, t.Raise(object.TypeError, "2nd arg must be a tuple")
	case args[2].Present() && args[2].Dict() == nil:
		return object.Value{}, t.Raise(object.TypeError, "optional 3rd arg must be a dictionary")
	}
	s, err := start(t, args[0], args[1], args[2].Or(object.None))
	if err != nil {
		return object.Value{}, err
	}
	return object.Int(s.ID), nil
}

func start(t *object.Thread, function, args, kwargs object.Value) (*object.Strand, error) {
	if object.State[shutdown](t).over {
		return nil, t.Raise(object.PythonFinalizationError, "can't create new thread at interpreter shutdown")
	}
	t.Account(handleBytes)
	return t.StartStrand(t.Tuple(function, args, kwargs), run)
}

// handleBytes is the size of a strand that has ended, which a handle keeps.
const handleBytes = 384

// ForeignBytes implements object.Sizer.
func (*handle) ForeignBytes() int { return handleBytes }

func run(t *object.Thread, job object.Value) {
	defer forgetLocals(t)
	call, kwargs := job.Tuple().Items, object.Value{}
	if call[2].Given() {
		kwargs = call[2]
	}
	_, err := t.CallDict(call[0], call[1].Tuple().Items, kwargs)
	if e := object.AsException(err); e != nil && !object.IsRaised(err, object.SystemExit) {
		sys.ReportIgnored(t, e, "in thread started by", call[0])
	}
}

type shutdown struct{ over bool }

// End stops the threads that are left at the end of a run, and lets no more start.
func End(t *object.Thread) {
	object.State[shutdown](t).over = true
	t.EndStrands()
}

// optionalTimeout converts seconds, or None for no timeout.
func optionalTimeout(t *object.Thread, v object.Value) (time.Duration, error) {
	if !v.Given() {
		return object.Forever, nil
	}
	seconds, err := clock.Seconds(t, v)
	if err != nil {
		return 0, err
	}
	return duration(t, seconds)
}

func duration(t *object.Thread, seconds float64) (time.Duration, error) {
	if seconds > timeoutMax {
		return 0, t.Raise(object.OverflowError, "timestamp out of range for platform time_t")
	}
	return time.Duration(math.Ceil(max(seconds, 0) * 1e9)), nil
}
