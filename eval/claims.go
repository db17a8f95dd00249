package eval

// CPython closes a generator as soon as nothing refers to it. Here references are counted only
// while they are all in sight: from the call that makes the generator, through built-ins that
// wrap or consume it, loops, and locals that are used in no other way. Each is a claim in a frame.
// A reference that goes anywhere else is a count that is never given back, which leaves the
// generator to the census.

import (
	"slices"

	"github.com/gopy/gopy/object"
)

// A claim is a counted reference. The holder may have the generator inside a built-in iterator.
type claim struct {
	g      *Generator
	holder holder
}

// A holder is the site of a node that is running, or one of those below.
type holder int32

const theDelegate holder = 0

func localHolder(slot int) holder { return holder(^slot) }

// maxClaims bounds the work of going through a frame's claims.
const maxClaims = 32

// A handover is the claims on what the node at a site is returning, for its parent to adopt.
type handover struct {
	frame      *frame
	at         site
	generators []*Generator
}

func (m *Machine) handOver(f *frame, at site, g *Generator) {
	made := &m.made
	if made.frame, made.at = f, at; cap(made.generators) == 0 {
		made.generators = make([]*Generator, 1, 2)
	}
	made.generators = made.generators[:1]
	made.generators[0] = g
}

// A source is an operand whose parent can claim the generators in its value.
type source struct {
	node expr
	made site // Where the node hands over, or noHandover.
	slot int  // If it is a local, and otherwise -1.
}

const noHandover = noSite - 1

// handsOverAt returns the site of a node that can make a generator, or noHandover.
func handsOverAt(node expr) site {
	switch node := node.(type) {
	case *call:
		return node.at
	case *methodCall:
		return node.at
	case *superCall:
		return node.at
	case *generatorExp:
		return node.at
	}
	return noHandover
}

func (c *compiler) source(node expr) source {
	return source{node, handsOverAt(node), c.inSight(node)}
}

// eval leaves the claims to a holder, which must let go of them.
func (s *source) eval(f *frame, by holder) (Value, error) {
	f.m.made.at = noSite
	v, err := s.node.eval(f)
	switch {
	case err != nil:
	case f.m.made.at == s.made && f.m.made.frame == f:
		f.adopt(by)
	case s.slot >= 0 && len(f.claims) > 0:
		f.share(localHolder(s.slot), by)
	}
	return v, err
}

func (f *frame) adopt(by holder) {
	for _, g := range f.m.made.generators {
		f.claim(g, by)
	}
}

// claim records a reference that has been counted.
func (f *frame) claim(g *Generator, by holder) {
	if len(f.claims) == maxClaims {
		return
	}
	if len(f.claims) == cap(f.claims) {
		f.t.Account(2 * (1 + len(f.claims)) * object.ValueBytes)
	}
	g.claims++
	f.claims = append(f.claims, claim{g, by})
}

func (f *frame) share(from, to holder) {
	for _, c := range f.claims {
		if c.holder == from {
			c.g.references++
			f.claim(c.g, to)
		}
	}
}

// unclaim removes the latest claim of a holder and returns its generator, or nil if there is none.
func (f *frame) unclaim(by holder) *Generator {
	last := len(f.claims) - 1
	for i := last; i >= 0; i-- {
		if c := f.claims[i]; c.holder == by {
			for ; i < last; i++ {
				f.claims[i] = f.claims[i+1]
			}
			f.claims[last].g, f.claims = nil, f.claims[:last]
			c.g.claims--
			return c.g
		}
	}
	return nil
}

// loseSight is called when a script gets at what a holder has.
func (f *frame) loseSight(by holder) {
	for g := f.unclaim(by); g != nil; g = f.unclaim(by) {
		if f.answersFor(g) {
			f.suspect, f.unusual = g, true
		}
	}
}

// answersFor reports whether the frame should ask for a census on account of g.
func (f *frame) answersFor(g *Generator) bool {
	return g.inDoubt() && g.Type() != CoroutineType && !f.code.unit.Library
}

// loseSightOfAll is loseSight for every holder.
func (f *frame) loseSightOfAll() {
	for len(f.claims) > 0 {
		f.loseSight(f.claims[0].holder)
	}
}

// passOn makes a holder's claims the handover of the node at a site.
func (f *frame) passOn(by holder, at site) {
	made := &f.m.made
	made.frame, made.at, made.generators = f, at, made.generators[:0]
	for g := f.unclaim(by); g != nil; g = f.unclaim(by) {
		made.generators = append(made.generators, g)
	}
	slices.Reverse(made.generators)
}

// letGo ends the claims of a node that is about to return a value or an error, which stay alive
// meanwhile. It returns that error, or the stop that closing a generator has met.
func (f *frame) letGo(by holder, v Value, err error) error {
	if len(f.claims) == 0 && f.suspect == nil {
		return err
	}
	return f.suspect.hint(v, f.drop(by, v, err))
}

// orStop returns err, unless the run has been stopped.
func orStop(t *object.Thread, err error) error {
	if stop := t.Stopped(); stop != nil {
		return stop
	}
	return err
}

// drop is letGo with no hint.
func (f *frame) drop(by holder, v Value, err error) error {
	for g := f.unclaim(by); g != nil; g = f.unclaim(by) {
		if g.state == stateFinished { // No Python can run.
			g.dropReference()
			continue
		}
		height := f.t.Height()
		pushOutcome(f.t, v, err)
		g.dropReference()
		f.t.Drop(height)
		err = orStop(f.t, err)
	}
	return err
}

func pushOutcome(t *object.Thread, v Value, err error) {
	if t.Push(v); err != nil {
		if e := object.AsException(err); e != nil {
			t.Push(e.Value())
		}
	}
}

// end lets go of the variables of a frame that has returned or failed, after release has cleared them.
func (f *frame) end(v Value, err error, release func()) error {
	t, m, height := f.t, f.m, f.t.Height()
	pushOutcome(t, v, err)
	// An exception's traceback keeps the variables. Those of the exceptions that were caught on the way
	// are taken to be gone: if a script has kept one, CPython would close the generator later.
	if err != nil && !object.IsRaised(err, object.GeneratorExit) {
		f.loseSightOfAll()
	}
	if len(f.claims) > 1 { // From the top: the running nodes, the innermost first, and then the variables in order.
		slices.SortStableFunc(f.claims, func(a, b claim) int { return int(min(a.holder, 0) - min(b.holder, 0)) })
	}
	base, suspect := t.Height(), f.suspect
	for _, c := range f.claims {
		t.Push(c.g.Value())
		if f.answersFor(c.g) {
			suspect = c.g
		}
	}
	f.forgetClaims()
	release()
	for top := t.Height() - 1; top >= base; top-- {
		g := object.As[Generator](t.Above(top)[0])
		t.Drop(top)
		g.dropReference()
	}
	t.Drop(height)
	if err = suspect.hint(v, orStop(t, err)); suspect.inDoubt() {
		m.doubt = suspect // The call's arguments, or an exception, may be all that holds it.
	}
	return err
}

func (f *frame) forgetClaims() {
	for _, c := range f.claims {
		c.g.claims--
	}
	clear(f.claims)
	f.claims, f.suspect = f.claims[:0], nil
}

// watch has the census close a generator that has just suspended, should nothing else.
func (g *Generator) watch() {
	f, caller := g.frame, g.frame.m.current
	g.watched = true
	f.t.OnCollect(g.Value(), generatorFinalizer{})
	if caller == nil || f.code.kind == coroutine || caller.code.unit.Library {
		return
	}
	if caller.unusual = true; g.owned() {
		if !caller.suspect.awaitsCleanup() {
			caller.suspect = g
		}
		return
	}
	caller.suspect, f.m.doubt = g, g
	const searchedFrames, searchedLocals = 4, 64
	for lender, depth := caller.back, 0; lender != nil && depth < searchedFrames; lender, depth = lender.back, depth+1 {
		if lender.answersFor(g) && slices.Contains(lender.locals[:min(len(lender.locals), searchedLocals)], g.Value()) {
			lender.suspect, lender.unusual = g, true
		}
	}
}

// awaitsCleanup reports whether the census would have to close g, which may be nil.
func (g *Generator) awaitsCleanup() bool {
	return g != nil && g.watched && !g.finalized && g.state == stateSuspended
}

// owned reports whether each reference is a claim.
func (g *Generator) owned() bool { return g.claims == g.references }

// inDoubt reports whether only a census can tell that g, which may be nil, has to be closed.
func (g *Generator) inDoubt() bool { return g.awaitsCleanup() && !g.owned() }

// settleDoubt is hint for the machine's doubt, once. It waits while an exception, which may hold
// the generator, is being handled.
func (f *frame) settleDoubt(v Value) error {
	g := f.m.doubt
	if f.t.Handled != nil || f.code.unit.Library {
		return nil
	}
	f.m.doubt = nil
	return g.hint(v, nil)
}

// hint asks for a census if g, which may be nil, is in doubt. It treats the value and the error as letGo does.
func (g *Generator) hint(v Value, err error) error {
	if !g.inDoubt() {
		return err
	}
	t := g.frame.t
	defer t.Drop(t.Height())
	pushOutcome(t, v, err)
	if t.Stopped() == nil {
		_ = t.HintGarbage() // The thread keeps a stop, and a shortage of memory is met again.
	}
	return orStop(t, err)
}

// dropReference closes the generator if that was the last.
func (g *Generator) dropReference() {
	if g.references--; g.references > 0 {
		return
	}
	f := g.frame
	switch {
	case g.state == stateFinished:
	case f.code.hasCleanup || f.code.kind != plainGenerator || f.delegate.Present():
		f.t.FinalizeNow(g.Value(), generatorFinalizer{})
	case f.t.Enter("") != nil: // It is left to the census.
	default: // None of its code could tell a GeneratorExit from this.
		_ = g.complete(Value{}, nil) // The thread keeps a stop.
		f.t.Leave()
	}
}
