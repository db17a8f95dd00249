package eval

import (
	"github.com/gopy/gopy/object"
)

// An asyncStep is the awaitable that advances an asynchronous generator to its next yield.
type asyncStep struct {
	object.Native
	g                 *Generator
	sent              Value
	thrown            [3]Value // The arguments of athrow.
	closing           bool
	started, finished bool
}

func newAsyncStep(t *object.Thread, typ *object.Type, self Value) (*asyncStep, error) {
	s := object.New[asyncStep](t, typ)
	s.g, s.sent = object.As[Generator](self), object.None
	if d, m := s.g.more(), s.g.frame.m; !d.hooked {
		d.hooked, d.finalizer = true, m.FinalizerHook
		if m.FirstIterHook.Given() {
			if !isLibraryMethod(m.FirstIterHook) { // It may keep the generator.
				s.g.references++
			}
			if _, err := t.Call(m.FirstIterHook, self); err != nil {
				return nil, err
			}
		}
	}
	return s, nil
}

func isLibraryMethod(v Value) bool {
	fn := functionBehind(v)
	return fn != nil && fn.code.unit.Library
}

func asyncGeneratorSend(t *object.Thread, self Value, args object.Args) (Value, error) {
	s, err := newAsyncStep(t, asendType, self)
	if err != nil {
		return Value{}, err
	}
	if len(args) > 0 {
		s.sent = args[0]
	}
	return s.Value(), nil
}

// asyncGeneratorThrow is athrow or, with no arguments, aclose.
func asyncGeneratorThrow(t *object.Thread, self Value, args object.Args) (Value, error) {
	s, err := newAsyncStep(t, athrowType, self)
	if err != nil {
		return Value{}, err
	}
	if s.closing = len(args) == 0; s.closing {
		s.thrown[0] = object.GeneratorExit.Value()
		return s.Value(), nil
	}
	s.thrown = [3]Value(args)
	return s.Value(), warnOfLongThrow(t, "athrow", args)
}

// method returns the name of the method that made the step.
func (s *asyncStep) method() string {
	switch {
	case s.closing:
		return "aclose"
	case s.Type() == athrowType:
		return "athrow"
	}
	return "asend"
}

// unawaitedStep complains of an asyncStep that is dropped before it has started.
type unawaitedStep struct{}

func (unawaitedStep) Finalize(t *object.Thread, target Value) error {
	s := object.As[asyncStep](target)
	if s.started || s.finished {
		return nil
	}
	s.finished = true
	return t.Warn(object.RuntimeWarning, "coroutine method '%s' of '%s' was never awaited", s.method(), s.g.qualName())
}

func (s *asyncStep) resume(sent Value, thrown error) (Value, bool, error) {
	g := s.g
	t, d, throws := g.frame.t, g.more(), s.Type() == athrowType
	if s.finished {
		if throws {
			return Value{}, true, t.Raise(object.RuntimeError, "cannot reuse already awaited aclose()/athrow()")
		}
		return Value{}, true, t.Raise(object.RuntimeError, "cannot reuse already awaited __anext__()/asend()")
	}
	if !s.started {
		switch {
		case d.busy:
			s.finished = true
			return Value{}, true, t.Raise(object.RuntimeError, "%sasynchronous generator is already running", s.busyPrefix())
		case thrown != nil:
		case throws && g.state == stateFinished:
			s.finished = true
			return object.None, true, nil
		case throws && !sent.IsNone():
			return Value{}, true, t.Raise(object.RuntimeError, "can't send non-None value to a just-started coroutine")
		case throws:
			e, err := exceptionToThrow(t, s.thrown[:])
			if err != nil {
				s.finished = true
				return Value{}, true, err
			}
			thrown, d.closed = e, d.closed || s.closing
		case sent.IsNone():
			sent = s.sent
		}
		s.started = true
	}
	d.busy = true
	v, done, err := g.resume(sent, thrown)
	if !done && err == nil && !g.yielded {
		return v, false, nil
	}
	d.busy, s.finished = false, true
	switch {
	case s.closing && (done && err == nil || object.IsRaised(err, object.GeneratorExit)):
		return object.None, true, nil
	case s.closing && err == nil:
		return Value{}, true, t.Raise(object.RuntimeError, "async generator ignored GeneratorExit")
	case done && err == nil:
		return Value{}, true, t.RaiseWith(object.StopAsyncIteration)
	}
	return v, true, err
}

func (s *asyncStep) busyPrefix() string {
	if s.Type() == athrowType {
		return s.method() + "(): "
	}
	return "anext(): "
}

func (s *asyncStep) close() (Value, error) {
	if s.finished {
		return object.None, nil
	}
	t := s.g.frame.t
	_, done, err := s.resume(object.None, t.Throw(t.NewError(object.GeneratorExit)))
	switch {
	case object.IsRaised(err, object.GeneratorExit) || object.IsRaised(err, object.StopAsyncIteration):
		err = nil
	case !done:
		err = t.Raise(object.RuntimeError, "coroutine ignored GeneratorExit")
	}
	return object.None, err
}
