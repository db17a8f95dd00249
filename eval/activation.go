package eval

// This file takes frames from the pool, runs them and gives them back. It is the cost of every
// call, so its short functions are written to be inlined.

import "github.com/gopy/gopy/object"

const (
	frameBytes = 240
	// Every frame has room for localsGroup locals, which are cleared together.
	localsGroup = 4
)

// take is acquire for a function, or returns nil if the pool has no frame that is big enough.
func (m *Machine) take(fn *Function) *frame {
	f, code := m.pool[m.top], fn.code
	if uint(code.size) > uint(cap(f.locals)) {
		return nil
	}
	f.locals = f.locals[:code.size]
	m.top++
	f.function, f.code, f.globals, f.builtins = fn, code, fn.globals, fn.builtins
	return f
}

// acquire returns the next frame of the pool. The function may be nil.
func (m *Machine) acquire(fn *Function, c *Code, globals, builtins *object.Dict) *frame {
	if m.top == len(m.pool)-1 {
		m.pool[m.top] = m.spareFrame()
		m.pool = append(m.pool, &m.end)
	}
	f := m.pool[m.top]
	m.top++
	if c.size > cap(f.locals) {
		m.t.Account(c.size * object.ValueBytes)
		f.locals = make([]Value, c.size)
	}
	f.locals = f.locals[:c.size]
	f.function, f.code, f.globals, f.builtins = fn, c, globals, builtins
	return f
}

func (m *Machine) acquireFor(fn *Function) *frame {
	return m.acquire(fn, fn.code, fn.globals, fn.builtins)
}

// release returns the latest frame to the pool.
func (m *Machine) release(f *frame) {
	m.top--
	if !f.escaped {
		f.empty()
		return
	}
	m.pool[m.top] = m.spareFrame()
	if f.back != nil {
		f.back.escape()
	}
}

// spareFrame returns a frame that a generator has finished with, or a new one.
func (m *Machine) spareFrame() *frame {
	if last := len(m.spare) - 1; last >= 0 {
		f := m.spare[last]
		m.spare = m.spare[:last]
		return f
	}
	m.t.Account(frameBytes)
	f := &frame{t: m.t, m: m}
	f.locals = f.room[:]
	return f
}

func (f *frame) empty() {
	f.clearLocals()
	f.result, f.namespace = Value{}, Value{}
}

func (f *frame) clearLocals() {
	if *(*[localsGroup]Value)(f.locals[:localsGroup]) = ([localsGroup]Value{}); len(f.locals) > localsGroup {
		clear(f.locals[localsGroup:])
	}
}

// start runs an acquired frame whose arguments are in place, and releases it. For a
// generator it returns the generator instead.
func (f *frame) start() (v Value, err error) {
	if f.code.needsSetup {
		if f.code.hasCells {
			f.makeCells()
		}
		if f.code.kind != notGenerator {
			return f.m.newGenerator(f).Value(), nil
		}
	}
	t, m, c := f.t, f.m, f.code
	height := t.Height()
	f.back, m.current = m.current, f
	switch {
	case !t.EnterFrame(c.stackBytes) || t.Tick():
		v, err = f.runCarefully()
	case len(c.body) == 0:
		f.site = c.outcome.at
		v, err = c.outcome.value.node.eval(f)
	default: // runBody, by hand.
		var how flow
		if how, err = f.run(c.body); how != flowNext || err != nil {
			v, f.result = f.result, Value{}
		} else if end := &f.code.outcome; end.at == noSite {
			v = object.None
		} else if f.site, v = end.at, end.value.peek(f); v.Absent() {
			v, err = end.value.node.eval(f)
		}
	}
	if err != nil {
		v = Value{}
	}
	t, m = f.t, f.m
	t.LeaveFrame(f.code.stackBytes)
	t.Drop(height)
	if m.current = f.back; f.escaped || f.namespace.Present() {
		m.release(f)
		return v, err
	}
	m.top--
	f.clearLocals()
	return v, err
}

func (f *frame) runBody() (Value, error) {
	if how, err := f.run(f.code.body); how != flowNext || err != nil {
		v := f.result
		f.result = Value{}
		return v, err
	}
	if f.code.outcome.at != noSite {
		f.site = f.code.outcome.at
	}
	return f.code.outcome.value.node.eval(f)
}

// runCarefully runs the body of an entered frame when the budget or the stack needs attention.
func (f *frame) runCarefully() (v Value, err error) {
	f.site = 0
	if f.t.Depth() > f.t.RecursionLimit() {
		f.m.current = f.back
	}
	if err := f.t.SafePoint(); err != nil {
		return Value{}, err
	}
	if f.t.FrameFits() {
		return f.runBody()
	}
	err = f.t.RunDeepFrame(func() (err error) {
		v, err = f.runBody()
		return err
	})
	return v, err
}

// An outcome is the end of a function's body as an expression, which is quicker than a
// return statement.
type outcome struct {
	value operand
	at    site // noSite for the None of a body that just ends.
}

// maxChoices is how deep splitOutcome nests the tests that choose between returns.
const maxChoices = 3

// splitOutcome takes from the end of a body the statements that only choose what to return. If
// there are none, the outcome has no value.
func splitOutcome(body block, choices int) (block, outcome) {
	var end outcome
	for ; len(body) > 0; body, choices = body[:len(body)-1], choices-1 {
		switch last := body[len(body)-1]; s := last.stmt.(type) {
		case *returnStmt:
			end = outcome{s.value, last.site}
			continue
		case *plainIf:
			if choices < 0 {
				break
			}
			rest, yes := splitOutcome(s.body, choices-1)
			more, no := splitOutcome(s.orElse, choices-1)
			if len(s.orElse) == 0 {
				no = end
			}
			if len(rest)+len(more) == 0 && yes.value.node != nil && no.value.node != nil {
				end = outcome{operandOf(&choice{s.test, yes, no}), last.site}
				continue
			}
		}
		break
	}
	return body, end
}

// A choice is "if test: return yes", followed by "return no".
type choice struct {
	test    cond
	yes, no outcome
}

func (n *choice) eval(f *frame) (Value, error) {
	ok, err := n.test.test(f)
	if err != nil {
		return Value{}, err
	}
	chosen := &n.no
	if ok {
		chosen = &n.yes
	}
	f.site = chosen.at
	if v := chosen.value.peek(f); v.Present() {
		return v, nil
	}
	return chosen.value.node.eval(f)
}
