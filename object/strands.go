package object

// This file holds Python's threads, which are strands here, since a Thread is the whole run. Each has a
// goroutine, and only the one whose turn it is runs. The turn passes at a wait and, after a count of
// steps, at a safe point in the script's own code: see turns.go.

import (
	"errors"
	"slices"

	"github.com/gopy/gopy/internal/budget"
)

// A Strand is one of the run's threads of Python.
type Strand struct {
	// ID is 1 for the main strand, and never used twice.
	ID int
	// Joiners are woken when it ends.
	Joiners WaitLine

	turn        chan struct{} `heap:"own"`
	ended       bool
	interrupted bool
	wait        wait
	// These are set while it is not its turn.
	stacks stacks
	share  budget.Share
	frames Tracer
}

// stacks is the part of a Thread that each strand has to itself.
type stacks struct {
	roots []Value `heap:"own"` // Values that only Go code holds.

	depth       int `heap:"own"` // Python frames.
	stack       int `heap:"own"` // Estimated bytes on the current goroutine's stack.
	nativeDepth int `heap:"own"` // Nested Go operations on the current goroutine.
	// stackRoom and nativeRoom are the stack and the nativeDepth at which the goroutine needs attention.
	stackRoom, nativeRoom int `heap:"own"`
	stackPaid             int `heap:"own"` // What the account holds for a strand's goroutine.

	// Handled is the exception being handled, or nil.
	Handled *Exception `heap:"own"`

	reprs     []*Header `heap:"own"` // Containers whose repr is being built.
	ownStates []any
}

func (s *stacks) trace(c *Census) {
	if len(s.roots) < cap(s.roots)/8 && cap(s.roots) > spanLength {
		s.roots = append(make([]Value, 0, 2*len(s.roots)+16), s.roots...)
	}
	clear(s.roots[len(s.roots):cap(s.roots)]) // Go would keep what the census does not count.
	c.visitSlice(s.roots)
	c.bytes += s.stackPaid
	c.VisitException(s.Handled)
	for _, state := range s.ownStates {
		c.VisitStruct(state)
	}
}

// strands is the state of the scheduler.
type strands struct {
	main, current *Strand   // Nil until they are asked for.
	others        []*Strand // Those besides main that have not ended.
	started       int
	pinned        int
	schedule
}

func newStrand(id int) *Strand { return &Strand{ID: id, turn: make(chan struct{}, 1)} }

// Strand returns the strand whose turn it is.
func (t *Thread) Strand() *Strand {
	if t.current == nil {
		t.main = newStrand(1)
		t.current = t.main
	}
	return t.current
}

// MainStrand returns the one on which the host's calls run.
func (t *Thread) MainStrand() *Strand {
	t.Strand()
	return t.main
}

// IsMain reports whether s is the MainStrand.
func (s *Strand) IsMain() bool { return s.ID == 1 }

// Ended reports whether s has returned, or been stopped.
func (s *Strand) Ended() bool { return s.ended }

// Strands returns how many are alive besides the main one.
func (t *Thread) Strands() int { return len(t.others) }

// StrandState is State for a value that each strand has to itself.
func StrandState[T any](t *Thread) *T { return stateIn[T](&t.ownStates) }

// StartStrand makes a strand that will call work, with root as its first root. Its turn comes
// after those of the strands that are ready.
func (t *Thread) StartStrand(root Value, work func(t *Thread, root Value)) (*Strand, error) {
	if limit := t.Host.Limits.MaxThreads; int64(len(t.others)) >= limit {
		return nil, t.Raise(RuntimeError, "can't start new thread: the limit is %d", limit)
	}
	if err := t.Grow(stackFactor * firstStackRoom); err != nil {
		return nil, err
	}
	if t.Strand(); len(t.others) == 0 {
		t.turnEnd = t.Steps() + turnSteps
	}
	t.started++
	s := newStrand(1 + t.started)
	s.stacks.roots = append(make([]Value, 0, 16), root)
	s.stacks.setStackRoom(firstStackRoom)
	t.others, t.ready = append(t.others, s), append(t.ready, s)
	go t.runStrand(s, work)
	return s, nil
}

func (t *Thread) runStrand(s *Strand, work func(*Thread, Value)) {
	<-s.turn
	next := t.main // It is the one that deals with a stop.
	defer func() { // Even if the host's code calls runtime.Goexit.
		t.retire(s)
		t.passTurn(next, nil)
	}()
	_ = t.Guard(func() error { // The thread keeps the stop.
		if t.Stopped() == nil {
			work(t, t.roots[0])
		}
		if t.retire(s); t.Stopped() == nil {
			if ready, err := t.nextReady(); err == nil {
				next = ready
			}
		}
		return nil
	})
}

func (t *Thread) retire(s *Strand) {
	s.ended, t.others = true, without(t.others, s)
	s.Joiners.WakeAll(t)
}

func without(all []*Strand, s *Strand) []*Strand {
	if i := slices.Index(all, s); i >= 0 {
		return slices.Delete(all, i, i+1)
	}
	return all
}

// passTurn lets next run. The current strand's state is kept in from, unless that is nil.
func (t *Thread) passTurn(next, from *Strand) {
	frames := t.Runtime.ExchangeFrames(next.frames)
	share := t.ExchangeShare(next.share)
	if from != nil {
		from.stacks, from.share, from.frames = t.stacks, share, frames
	}
	t.stacks, next.stacks, next.frames = next.stacks, stacks{}, nil
	t.current, t.turnEnd = next, t.Steps()+turnSteps
	next.turn <- struct{}{}
}

// switchTo returns when it is the current strand's turn again.
func (t *Thread) switchTo(next *Strand) {
	if self := t.current; next != self {
		t.passTurn(next, self)
		<-self.turn
	}
}

var errStrandEnded = errors.New("the thread was ended")

// EndStrands stops every strand but the main one, which calls it. No more of their Python runs, and
// their goroutines end.
func (t *Thread) EndStrands() {
	if len(t.others) == 0 {
		return
	}
	earlier := t.Stopped()
	t.main.interrupted = false
	for t.ReplaceStop(nil); len(t.others) > 0; {
		_ = t.Stop(budget.StopCanceled, errStrandEnded) // Each strand finds it.
		next := t.others[len(t.others)-1]
		t.ready = without(t.ready, next)
		t.switchTo(next)
	}
	if t.Stopped().Reason != budget.StopInternal || earlier != nil && earlier.Reason == budget.StopInternal {
		t.ReplaceStop(earlier)
	}
}

// InterruptMain raises KeyboardInterrupt in the main strand, when that next runs.
func (t *Thread) InterruptMain() error {
	if t.Strand().IsMain() {
		return t.RaiseWith(KeyboardInterrupt)
	}
	t.main.interrupted = true
	return nil
}

// visitStrands visits the stacks of those whose turn it is not.
func (t *Thread) visitStrands(c *Census) {
	visit := func(s *Strand) {
		if s != t.current {
			c.bytes += s.share.Bytes()
			if s.stacks.trace(c); s.frames != nil {
				s.frames.Trace(c)
			}
		}
	}
	visit(t.main)
	for _, s := range t.others {
		visit(s)
	}
}
