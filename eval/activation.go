package eval

// This file takes frames from the pool, runs them and gives them back. It is the cost of every
// call, so its short functions are written to be inlined.

import "github.com/gopy/gopy/object"

const (
	frameBytes = 256
	// A frame has room for its locals in groups of this many, which are cleared together.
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
	f.empty()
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
	if f.object != nil {
		f.object.takeOver()
	}
	f.clearLocals()
	f.result, f.namespace, f.unusual = Value{}, Value{}, false
}

func (f *frame) clearLocals() {
	for rest, left := f.locals, len(f.locals); ; rest, left = rest[localsGroup:localsGroup], left-localsGroup {
		if *(*[localsGroup]Value)(rest[:localsGroup]) = ([localsGroup]Value{}); left <= localsGroup {
			return
		}
	}
}

// start runs an acquired frame whose arguments are in place, and releases it. For a
// generator it returns the generator instead.
func (f *frame) start() (v Value, err error) {
	if f.code.needsSetup {
		if len(f.code.cells) > 0 {
			f.makeCells()
		}
		if f.copyClosure(); f.code.kind != notGenerator {
			return f.m.newGenerator(f).Value(), nil
		}
	}
	t, m, c := f.t, f.m, f.code
	height := t.Height()
	f.back, m.current = m.current, f
	fits := t.EnterFrame(c.stackBytes) && !t.Tick()
	if fits && c.sole != nil {
		f.site = c.body[0].site
		v, err = c.sole.eval(f)
	} else {
		var how flow
		if fits {
			how, err = f.run(c.body)
		} else {
			how, err = f.runCarefully()
		}
		if v = object.None; how == flowReturn {
			v, f.result = f.result, Value{}
		}
	}
	if err != nil {
		v, f.result = Value{}, Value{}
	}
	t, m = f.t, f.m
	t.LeaveFrame(f.code.stackBytes)
	t.Drop(height)
	if m.current = f.back; f.unusual {
		if len(f.claims) == 0 && f.suspect == nil {
			m.release(f)
		} else if err = f.end(v, err, func() { m.release(f) }); err != nil {
			v = Value{}
		}
		return v, err
	}
	m.top--
	f.clearLocals()
	return v, err
}

// startFromGo is start for a caller that is not a node, and so may keep a generator that it gets.
func (f *frame) startFromGo() (Value, error) {
	m := f.m
	v, err := f.start()
	m.made.at = noSite
	return v, err
}

// runCarefully runs the body of an entered frame when the budget or the stack needs attention.
func (f *frame) runCarefully() (how flow, err error) {
	f.site = 0
	if f.t.Depth() > f.t.RecursionLimit() {
		f.m.current = f.back
	}
	if err := f.t.SafePoint(); err != nil {
		return flowNext, err
	}
	if f.t.FrameFits() {
		return f.run(f.code.body)
	}
	err = f.t.RunDeepFrame(func() (err error) {
		how, err = f.run(f.code.body)
		return err
	})
	return how, err
}
