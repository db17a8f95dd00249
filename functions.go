package gopy

import (
	"cmp"
	"context"
	"maps"
	"slices"
	"sync/atomic"

	"github.com/gopy/gopy/eval"
	"github.com/gopy/gopy/internal/budget"
	"github.com/gopy/gopy/internal/wtf8"
	"github.com/gopy/gopy/object"
)

// A Func is a host function, for Config.Globals or Config.Modules. It gets the run's
// context, which it must honour if it can block. Kwargs is nil if there are none.
//
// An *Exception that it returns raises the exception of that Type; any other error but a [Stop]
// raises RuntimeError. A panic ends the run with an *InternalError.
//
// Values are copied as they cross, and a script sees no Go method or field:
//
//	Go to Python                                  Python to Go
//	nil, nil pointers           None              nil
//	bool                        bool              bool
//	integers, *big.Int          int               int64, or *big.Int if it does not fit
//	floats                      float             float64
//	complex numbers             complex           complex128
//	string                      str               string
//	[]byte                      bytes             []byte, from bytearray too
//	slices, arrays              list              []any, from tuples and sets too
//	maps, structs by json tags  dict              map[string]any, or map[any]any for other keys
//	time.Time                   datetime          time.Time
//	time.Duration               timedelta         time.Duration
//	json.RawMessage             what it encodes
//	other marshalers            what they write
//	Func, Tool                  a function        *Function, from any callable
//	iter.Seq, iter.Seq2         an iterator
//	a HandleClass's Type        its instance      the same value
//	                            a dataclass       map[string]any
//	                            an Enum           what its value gives
//	                            Decimal           json.Number, or float64 if it is not finite
//	                            UUID, a path      string
//	                            date, time        string, in ISO 8601
//	                            deque, range      []any, from the views of a dict too
//
// Anything else, or a cycle, is a *ValueError.
type Func func(ctx context.Context, args []any, kwargs map[string]any) (any, error)

// Keywords, as the last argument of a call into Python, gives keyword arguments.
type Keywords map[string]any

// A Function is a Python callable that has crossed to the host. It keeps the callable alive, and
// counted in the session's memory, until Release is called or Go collects the Function.
type Function struct {
	session *Session
	handle  *object.Handle
	// A journal knows it by its number, and keeps the callable even once it is released.
	number   int
	released atomic.Bool
	// release takes the place of handle for a session in another process, which knows it by its number too.
	release func()
}

func (s *Session) newFunction(v object.Value) *Function {
	f := &Function{session: s, handle: s.t.Hold(v)}
	if rec := s.recorder; rec != nil {
		rec.functions = append(rec.functions, f)
		f.number = len(rec.functions)
	}
	return f
}

// Call calls the function as Session.Call does. Inside a host function, pass the context that was
// given to it, or one derived from it. If that one ends first, it stops this call and not the script.
func (f *Function) Call(ctx context.Context, args ...any) (any, error) {
	result, err := f.session.doCall(ctx, &request{function: f}, args)
	return result.Value, err
}

// Release lets the callable be collected, and never waits. Calling the Function afterwards gives ErrClosed.
func (f *Function) Release(ctx context.Context) {
	if f.released.Store(true); f.number == 0 {
		f.handle.Release()
	} else if f.release != nil {
		f.release()
	}
}

func (s *Session) call(fn object.Value, args []any) (any, error) {
	t := s.t
	var names []string
	if len(args) > 0 {
		if keywords, ok := args[len(args)-1].(Keywords); ok {
			names, args = slices.Sorted(maps.Keys(keywords)), slices.Clone(args[:len(args)-1])
			for i, name := range names {
				args, names[i] = append(args, keywords[name]), wtf8.Repair(name)
			}
		}
	}
	t.Push(fn)
	height := t.Height()
	for i, arg := range args {
		v, err := s.toPython(arg, "argument")
		if err != nil {
			return nil, inArgument(err, i)
		}
		t.Drop(height + i)
		t.Push(v)
	}
	for _, name := range names {
		t.Push(t.Str(name))
	}
	v, err := s.apply(fn, t.Above(height)[:len(args)], t.Above(height+len(args)))
	if err != nil {
		return nil, err
	}
	return s.formed(v, "result")
}

// apply calls fn with rooted arguments, and runs the coroutine that an async function returns.
func (s *Session) apply(fn object.Value, args, names []object.Value) (object.Value, error) {
	s.t.Push(fn)
	v, err := s.t.Apply(fn, object.Value{}, args, names)
	if s.t.Push(v); err != nil || v.Type() != eval.CoroutineType {
		return v, err
	}
	run, err := s.t.ImportFrom("asyncio", "run")
	if err != nil {
		return run, err
	}
	return s.t.Call(run, v)
}

func (s *Session) global(name string) (object.Value, error) {
	if v := s.main.Dict(s.t).GetStr(s.t, name); v.Present() {
		return v, nil
	}
	return object.Value{}, s.t.Raise(object.NameError, "name '%s' is not defined", wtf8.Repair(name))
}

func (s *Session) wrap(name string, fn Func) object.Value {
	call := func(t *object.Thread, _ object.Value, args object.Args) (object.Value, error) {
		v, err := s.callHost(name, fn, args[1:], args[0])
		if t.Stopped() != nil || s.recorder == nil && t.Context().Err() != nil {
			return object.Value{}, t.Poll()
		} else if cause := (sessionHost{s}).StopCause(err); cause != nil {
			return object.Value{}, t.Stop(budget.StopHost, cause)
		} else if err != nil {
			return object.Value{}, sessionHost{s}.Raise(err, false)
		}
		return v, nil
	}
	return s.t.NewHostFunction(wtf8.Repair(name), call).Value()
}

func (s *Session) callHost(name string, fn Func, positional []object.Value, keywords object.Value) (v object.Value, err error) {
	args := make([]any, len(positional))
	for i, arg := range positional {
		if args[i], err = s.toGo(arg, "argument"); err != nil {
			return v, inArgument(err, i)
		}
	}
	var kwargs map[string]any
	if keywords.Present() {
		converted, err := s.toGo(keywords, "keyword argument")
		if err != nil {
			return v, err
		}
		kwargs = converted.(map[string]any)
	}
	var result any
	if stop := s.t.SpendToolCall(); stop != nil {
		return v, stop
	} else if s.recorder != nil {
		return s.callRecorded(name, fn, args, kwargs)
	} else if stop := (sessionHost{s}).Lend(func(ctx context.Context) { result, err = fn(ctx, args, kwargs) }); stop != nil || err != nil {
		return v, cmp.Or(stop, err)
	}
	return s.toPython(result, "result")
}
