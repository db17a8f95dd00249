package eval

// This file takes frames from the pool, runs them and gives them back. It is the cost of every
// call, so its short functions are written to be inlined.

import "github.com/gopy/gopy/object"

const (
	frameBytes = 240
	// The capacity of a frame's locals is a multiple of localsGroup, so that they are cleared in groups.
	localsGroup = 4
)

// take is acquire for a function, or returns nil if the pool has no frame that is big enough.
func (m *Machine) take(fn *Function) *frame {
	f := m.pool[m.top]
	if fn.code.size > cap(f.locals) {
		return nil
	}
	m.top++
	f.locals = f.locals[:fn.code.size]
	f.function, f.code, f.globals, f.builtins = fn, fn.code, fn.globals, fn.builtins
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
		size := (c.size + localsGroup - 1) / localsGroup * localsGroup
		m.t.Account(size * object.ValueBytes)
		f.locals = make([]Value, size)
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
	for i := 0; i < len(f.locals); i += localsGroup {
		*(*[localsGroup]Value)(f.locals[i : i+localsGroup]) = [localsGroup]Value{}
	}
}

// start runs an acquired frame whose arguments are in place, and releases it. For a
// generator it returns the generator instead.
func (f *frame) start() (v Value, err error) {
	if f.code.needsSetup {
		if f.makeCells(); f.code.kind != notGenerator {
			return f.m.newGenerator(f).Value(), nil
		}
	}
	f.back, f.m.current = f.m.current, f
	height := f.t.Height()
	if !f.t.EnterFrame(f.code.stackBytes) || f.t.Tick() {
		v, err = f.runCarefully()
	} else if len(f.code.body) > 0 || f.code.outcome.value == nil {
		v, err = f.runBody()
	} else {
		f.site = f.code.outcome.at
		v, err = f.code.outcome.value.eval(f)
	}
	f.t.LeaveFrame(f.code.stackBytes)
	f.t.Drop(height)
	f.m.current = f.back
	if f.escaped || f.namespace.Present() {
		f.m.release(f)
	} else {
		f.m.top--
		f.clearLocals()
	}
	if err != nil {
		return Value{}, err
	}
	return v, nil
}

func (f *frame) runBody() (Value, error) {
	if how, err := f.run(f.code.body); how != flowNext || err != nil {
		v := f.result
		f.result = Value{}
		return v, err
	}
	if f.code.outcome.value == nil {
		return object.None, nil
	}
	f.site = f.code.outcome.at
	if v := f.peek(f.code.outcome.value); v.Present() {
		return v, nil
	}
	return f.code.outcome.value.eval(f)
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
	value expr
	at    site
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
			if len(rest)+len(more) == 0 && yes.value != nil && no.value != nil {
				end = outcome{&choice{s.test, yes, no}, last.site}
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
	if v := f.peek(chosen.value); v.Present() {
		return v, nil
	}
	return chosen.value.eval(f)
}
