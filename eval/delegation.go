package eval

import "github.com/gopy/gopy/object"

// A delegation is "yield from" or "await".
type delegation struct {
	operand       source
	nested, await bool
	at            site
}

func (n *delegation) eval(f *frame) (Value, error) {
	if f.resuming && (!n.nested || f.phase() == 1) {
		return f.receive(n.at)
	}
	v, err := n.operand.eval(f, theDelegate)
	if err != nil {
		return Value{}, f.savePhase(err, 0)
	}
	f.site = n.at
	height := f.t.Height()
	switch g := object.As[Generator](v); {
	case g != nil && g.state == stateCreated && n.await && g.frame.code.kind == coroutine:
	case n.await:
		v, err = awaitable(f.t, v, "")
	case g != nil && g.frame.code.kind == coroutine:
		if f.code.extraFlags&flagIterableCoroutine == 0 {
			err = f.t.Raise(object.TypeError, "cannot 'yield from' a coroutine object in a non-coroutine generator")
		}
	case g == nil || g.frame.code.kind != plainGenerator:
		v, err = f.t.Iter(v)
	}
	f.t.Drop(height)
	if err != nil {
		f.loseSight(theDelegate)
		return Value{}, f.fail(n.at, err)
	}
	return f.delegateTo(v, n.nested, n.at)
}

// delegateTo starts an iterator, and returns its result unless it yields. From then on the
// generator forwards to it, and resumes this frame only once it has finished.
func (f *frame) delegateTo(it Value, nested bool, at site) (Value, error) {
	f.delegate = it
	v, done, err := send(f.t, it, object.None)
	if done || err != nil {
		return f.finish(at, v, f.endDelegation(v, err))
	}
	return Value{}, f.suspend(v, nested, at)
}

func (f *frame) endDelegation(v Value, err error) error {
	f.delegate = Value{}
	return f.drop(theDelegate, v, err)
}

// await is "await v" for a statement; on resuming, it calls receive instead.
func (f *frame) await(v Value, source string, at site) (Value, error) {
	it, err := awaitable(f.t, v, source)
	if err != nil {
		if source == "__anext__" {
			err = object.WithCause(f.t.Raise(object.TypeError, "'async for' received an invalid object from __anext__: %s", v.TypeName()), err)
		}
		return Value{}, f.fail(at, err)
	}
	return f.delegateTo(it, false, at)
}

// awaitable returns the iterator behind "await v". Source names the method that returned v, if any.
func awaitable(t *object.Thread, v Value, source string) (Value, error) {
	if g := object.As[Generator](v); g != nil && g.isCoroutine() {
		if g.frame.delegate.Present() && g.frame.code.kind == coroutine {
			return Value{}, t.Raise(object.RuntimeError, "coroutine is being awaited already")
		}
		return v, nil
	}
	method := t.Special(v.Type(), object.SlotAwait)
	switch {
	case method.Present():
	case source != "" && source != "__anext__":
		return Value{}, t.Raise(object.TypeError, "'async with' received an object from %s that does not implement __await__: %s", source, v.TypeName())
	default:
		return Value{}, t.Raise(object.TypeError, "object %s can't be used in 'await' expression", v.TypeName())
	}
	it, err := t.CallSpecial(method, v)
	if err != nil {
		return Value{}, err
	}
	if g := object.As[Generator](it); g != nil && g.isCoroutine() {
		return Value{}, t.Raise(object.TypeError, "__await__() returned a coroutine")
	}
	if t.Special(it.Type(), object.SlotNext).Absent() {
		return Value{}, t.Raise(object.TypeError, "__await__() returned non-iterator of type '%s'", it.TypeName())
	}
	return it, nil
}

// innerGenerator returns the delegate if it is a suspended generator, and nothing has to be
// done for this frame on the way to it.
func (f *frame) innerGenerator() *Generator {
	if f.delegate.Absent() || f.handled != nil || f.t.NoShortcuts {
		return nil
	}
	if g := object.As[Generator](f.delegate); g != nil && g.state == stateSuspended {
		return g
	}
	return nil
}

// resumeInnermost is resume for a chain of delegations. Those on the way only count as
// running, and are resumed when their delegate finishes.
func (g *Generator) resumeInnermost(sent Value) (v Value, done bool, err error) {
	t, m, levels := g.frame.t, g.frame.m, 0
	for inner := g.frame.innerGenerator(); inner != nil; inner = g.frame.innerGenerator() {
		g.state, g.frame.back, m.current = stateRunning, m.current, g.frame
		g, levels = inner, levels+1
	}
	t.AddFrames(levels)
	v, done, err = g.resume(sent, nil)
	for ; levels > 0; levels-- {
		f := m.current
		t.LeaveFrame(0)
		f.generator.state, m.current, f.back = stateSuspended, f.back, nil
		if done || err != nil {
			v, done, err = f.generator.resume(v, f.endDelegation(v, err))
		}
	}
	return v, done, err
}

// forward passes what was sent or thrown to the delegate, if there is one, and runs the body
// once that has finished.
func (g *Generator) forward() (err error) {
	f := g.frame
	if f.delegate.Present() {
		t, outer, done := f.t, f.t.Handled, false
		if f.handled != nil {
			t.Handled = f.handled
		}
		if f.thrown != nil {
			f.result, done, err = throwInto(t, f.delegate, f.thrown, f.code.kind != asyncGenerator || g.more().closed)
		} else {
			f.result, done, err = send(t, f.delegate, f.result)
		}
		t.Handled, f.thrown = outer, err
		if !done && err == nil {
			return errSuspend
		}
		f.thrown = f.endDelegation(f.result, err)
	}
	_, err = f.run(f.code.body)
	return err
}

// A resumer is an iterator of ours that can be sent and thrown into directly.
type resumer interface {
	resume(sent Value, thrown error) (v Value, done bool, err error)
}

// send advances the iterator of a "yield from" or an "await".
func send(t *object.Thread, it, sent Value) (v Value, done bool, err error) {
	if g := object.As[Generator](it); g != nil {
		return g.resume(sent, nil)
	}
	if r, ok := it.Native().(resumer); ok {
		return r.resume(sent, nil)
	}
	if direct := object.DirectIterator(it); direct != nil && sent.IsNone() {
		if err := t.Enter(""); err != nil {
			return Value{}, true, err
		}
		v, err = direct.Next(t)
		t.Leave()
		if v.Absent() && err == nil {
			return object.None, true, nil
		}
	} else if next := t.Special(it.Type(), object.SlotNext); sent.IsNone() && next.Present() {
		v, err = t.CallSpecial(next, it)
	} else {
		v, err = t.CallMethod(it, "send", sent)
	}
	return stopResult(v, err)
}

// stopResult turns a StopIteration into the result that it carries.
func stopResult(v Value, err error) (Value, bool, error) {
	if object.IsRaised(err, object.StopIteration) {
		return object.AsException(err).Field(0).Or(object.None), true, nil
	}
	return v, err != nil, err
}

// throwInto passes an exception to a delegate, or closes it for GeneratorExit.
func throwInto(t *object.Thread, it Value, thrown error, closeOnExit bool) (Value, bool, error) {
	e := object.AsException(thrown)
	if e == nil {
		return Value{}, true, thrown
	}
	name, args := "throw", []Value{e.Value()}
	if closeOnExit && e.Value().IsA(object.GeneratorExit) {
		name, args = "close", nil
	} else if r, ok := it.Native().(resumer); ok {
		return r.resume(object.None, thrown)
	}
	method, err := t.OptionalAttr(it, name)
	if failure := object.AsException(err); failure != nil && name == "close" {
		t.Runtime.Unraisable(failure, it)
		err = nil
	}
	if method.Present() {
		var v Value
		if v, err = t.Call(method, args...); name == "throw" {
			return stopResult(v, err)
		}
	}
	if err == nil {
		err = thrown
	}
	return Value{}, true, err
}
