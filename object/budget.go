package object

// This file joins a thread to its budget, which knows no values.

import (
	"context"

	"github.com/gopy/gopy/internal/budget"
)

// A heap is a Thread as its budget sees it.
type heap struct{ t *Thread }

func (h heap) Count() (budget.Tally, error) {
	t := h.t
	return t.takeCensus(func(c *Census) {
		if t.hasGarbage() {
			t.requestCollection()
		}
		for _, class := range t.classes {
			c.Visit(class.Value())
		}
	})
}

func (h heap) AwaitDropped() bool   { return h.t.awaitDropped() }
func (h heap) WantsSafePoint() bool { return h.t.turnIsOver() }

func (h heap) OutOfMemory(message string) error {
	err := h.t.Raise(MemoryError, "%s", message)
	if e := AsException(err); e != nil {
		e.OverLimit = true
	}
	return err
}

// Begin starts a run, or one call into a session, with a fresh allowance of time, steps and output.
func (t *Thread) Begin(ctx context.Context) {
	t.Run.Begin(ctx)
	if t.turnEnd = turnSteps; len(t.watches.Dying()) > 0 {
		t.requestCollection()
	}
}

// End ends the call that Begin started, and drops what a stop or a panic left on the stacks.
func (t *Thread) End() {
	t.Drop(0)
	t.depth, t.stack, t.nativeDepth, t.Handled, t.reprs, t.pinned = 0, 0, 0, nil, nil, 0
	t.worked += t.Steps()
	t.Run.End()
}

// SafePoint polls the budget, runs the finalisers that are due, and may let other strands run.
func (t *Thread) SafePoint() error {
	if err := t.Settle(); err != nil {
		return err
	}
	if err := t.collectIfDue(); err != nil || !t.turnIsOver() {
		return err
	}
	return t.endTurn()
}

func (t *Thread) collectIfDue() (err error) {
	if t.collectDue || t.TrialCollects() {
		_, err = t.Collect()
	}
	return err
}
