package eval

import (
	"github.com/gopy/gopy/object"
)

type generatorKind uint8

const (
	notGenerator generatorKind = iota
	plainGenerator
	coroutine
	asyncGenerator
)

func (k generatorKind) String() string {
	return [...]string{"", "generator", "coroutine", "async generator"}[k]
}

type generatorState uint8

const (
	stateCreated generatorState = iota
	stateSuspended
	stateRunning
	stateFinished
)

// A Generator is a generator, a coroutine or an asynchronous generator.
type Generator struct {
	object.Native
	frame              *frame // Once it has finished, an empty frame of the same code.
	function           *Function
	details            *generatorDetails
	references, claims int32 // See claims.go.
	state              generatorState
	yielded            bool // It last suspended at a yield, and not at an await.
	private            bool // A generator expression that only the running built-in can reach.
	watched, finalized bool
}

// generatorDetails holds what few generators need.
type generatorDetails struct {
	name, qualName Value
	finalizer      Value
	hooked         bool
	closed, busy   bool // For an asynchronous generator.
}

const generatorBytes = 64

// newGenerator takes over the latest frame of the pool, whose variables are in place.
func (m *Machine) newGenerator(f *frame) *Generator {
	m.top--
	m.pool[m.top] = m.spareFrame()
	g := &Generator{frame: f, function: f.function, references: 1}
	if m.current != nil {
		m.handOver(m.current, m.current.site, g)
	}
	if f.suspension == nil {
		m.t.Account(suspensionBytes)
		f.suspension = &suspension{}
		f.saved = f.suspension.room[:0]
	}
	f.generator, f.back, f.site = g, nil, 0
	typ := GeneratorType
	if kind := f.code.kind; kind == coroutine {
		typ = CoroutineType
	} else if kind == asyncGenerator {
		typ = AsyncGeneratorType
	}
	g.Init(m.t, typ, g, generatorBytes)
	return g
}

// Trace implements object.Tracer.
func (g *Generator) Trace(c *object.Census) {
	g.frame.visit(c)
	if g.function != nil {
		c.Visit(g.function.Value())
	}
	if g.details != nil {
		c.VisitStruct(g.details)
	}
}

func (g *Generator) more() *generatorDetails {
	if g.details == nil {
		g.details = &generatorDetails{}
	}
	return g.details
}

func (g *Generator) isCoroutine() bool {
	return g.frame.code.kind == coroutine || g.frame.code.extraFlags&flagIterableCoroutine != 0
}

// resume runs the generator until it yields or, if done, returns. It is sent a value, or is
// thrown an error if that is not nil.
func (g *Generator) resume(sent Value, thrown error) (v Value, done bool, err error) {
	f := g.frame
	t, m, c := f.t, f.m, f.code
	if g.state != stateSuspended && (g.state != stateCreated || thrown != nil || !sent.IsNone()) {
		return g.refuse(thrown)
	}
	if f.resuming, f.result, f.loop = g.state == stateSuspended, sent, nil; thrown != nil {
		f.thrown = thrown
	} else if f.innerGenerator() != nil {
		return g.resumeInnermost(sent)
	}
	g.state, g.yielded = stateRunning, false
	f.back, m.current = m.current, f
	height, handled := t.Height(), t.Handled
	switch {
	case !t.EnterFrame(c.stackBytes) || t.Tick():
		err = g.runCarefully()
	case f.delegate.Present():
		err = g.forward()
	case len(c.body) == 1:
		f.site = c.body[0].site
		_, err = c.body[0].exec(f)
	case f.resuming:
		_, err = f.resumeBlock(c.body)
	default:
		_, err = f.run(c.body)
	}
	t.LeaveFrame(c.stackBytes)
	t.Drop(height)
	t.Handled, m.current, f.back = handled, f.back, nil
	if f.handled == handled {
		f.handled = nil
	}
	if suspended(err) {
		g.state = stateSuspended
		if !g.watched && (c.hasCleanup || f.suspect != nil && c.kind != coroutine) {
			g.watch()
		}
		return f.result, false, nil
	}
	v = f.result.Or(object.None)
	if err = g.complete(v, err); err != nil {
		return Value{}, true, g.explain(err)
	}
	return v, true, nil
}

// complete is finish for a generator that ends with a value or an error. It returns as letGo does.
func (g *Generator) complete(v Value, err error) error {
	if f := g.frame; len(f.claims) > 0 || f.suspect != nil {
		return f.end(v, err, g.finish)
	}
	g.finish()
	return err
}

func (g *Generator) runCarefully() error {
	f, t := g.frame, g.frame.t
	if err := t.SafePoint(); err != nil {
		if f.resuming && f.delegate.Absent() && f.thrown == nil {
			f.thrown = err // Its handlers get the MemoryError.
		} else {
			if t.Stopped() != nil {
				_ = Abandon(t, f.delegate.Or(object.None)) // It can only fail with the same stop.
			}
			return err
		}
	}
	if t.FrameFits() {
		return g.forward()
	}
	return t.RunDeepFrame(g.forward)
}

// finish gives the frame back to the machine.
func (g *Generator) finish() {
	if g.state == stateFinished {
		return
	}
	f, c := g.frame, g.frame.code
	if g.watched && f.t.Unwatch(g.Value(), generatorFinalizer{}) {
		g.watched = false
	}
	if c.emptyFrame == nil {
		c.emptyFrame = &frame{t: f.t, m: f.m, variables: variables{code: c}, suspension: &suspension{}}
	}
	g.state, g.frame = stateFinished, c.emptyFrame
	f.saved, f.delegate, f.thrown, f.handled, f.loop = f.saved[:0], Value{}, nil, nil, nil
	f.generator, f.resuming = nil, false
	if len(f.claims) > 0 || f.suspect != nil {
		f.loseSightOfAll()
		f.suspect = nil
	}
	if f.empty(); len(f.m.spare) < spareFrames {
		f.m.spare = append(f.m.spare, f)
	}
}

// refuse handles a resumption that does not run the body.
func (g *Generator) refuse(thrown error) (Value, bool, error) {
	t, kind := g.frame.t, g.frame.code.kind
	switch {
	case g.state == stateRunning:
		return Value{}, false, t.Raise(object.ValueError, "%s already executing", kind)
	case g.state == stateFinished && kind == coroutine:
		return Value{}, true, t.Raise(object.RuntimeError, "cannot reuse already awaited coroutine")
	case g.state == stateFinished:
		return object.None, true, thrown
	case thrown == nil:
		return Value{}, false, t.Raise(object.TypeError, "can't send non-None value to a just-started %s", kind)
	}
	thrown = g.frame.fail(0, thrown)
	g.finish()
	return Value{}, true, g.explain(thrown)
}

// explain turns an exception that would silently end an iteration into a RuntimeError.
func (g *Generator) explain(err error) error {
	kind := g.frame.code.kind
	for _, class := range [...]*object.Type{object.StopIteration, object.StopAsyncIteration} {
		if object.IsRaised(err, class) && (class == object.StopIteration || kind == asyncGenerator) {
			return object.WithCause(g.frame.t.Raise(object.RuntimeError, "%s raised %s", kind, class.Name), err)
		}
	}
	return err
}

// close returns what the generator returned while closing, or None.
func (g *Generator) close() (Value, error) {
	t := g.frame.t
	if g.state == stateCreated || g.state == stateFinished {
		return object.None, g.complete(Value{}, nil)
	}
	v, done, err := g.resume(object.None, t.Throw(t.NewError(object.GeneratorExit)))
	switch {
	case object.IsRaised(err, object.GeneratorExit):
		return object.None, nil
	case !done && err == nil:
		return Value{}, t.Raise(object.RuntimeError, "%s ignored GeneratorExit", g.frame.code.kind)
	}
	return v, err
}

// Abandon ends a generator or a coroutine that is not running, and those that it waits for, as a
// stop would have: without running any more of them. It does nothing to other values.
func Abandon(t *object.Thread, v Value) error {
	links := 0 // No more than the recursion limit allowed.
	for g := generatorBehind(v); g != nil && g.state != stateRunning; links++ {
		inner := generatorBehind(g.frame.delegate.Or(object.None))
		if g.finish(); g.Type() == AsyncGeneratorType {
			g.more().busy = false
		}
		g = inner
	}
	return t.Spend(links)
}

// generatorBehind returns the generator or coroutine that awaiting v advances, or nil.
func generatorBehind(v Value) *Generator {
	if step := object.As[asyncStep](v); step != nil {
		return step.g
	}
	if wrapper := object.As[coroutineWrapper](v); wrapper != nil {
		return wrapper.coroutine
	}
	return object.As[Generator](v)
}

type generatorFinalizer struct{}

func (generatorFinalizer) Finalize(t *object.Thread, target Value) (err error) {
	g := object.As[Generator](target)
	if g.finalized {
		return nil
	}
	switch g.finalized = true; {
	case g.state == stateCreated && target.Type() == CoroutineType:
		g.finish()
		err = t.Warn(object.RuntimeWarning, "coroutine '%s' was never awaited", g.qualName())
	case g.state == stateCreated:
		err = g.complete(Value{}, nil)
	case g.state != stateSuspended:
	case g.details != nil && g.details.finalizer.Given() && !g.details.closed:
		_, err = t.Call(g.details.finalizer, target)
	default:
		_, err = g.close()
	}
	return err
}
