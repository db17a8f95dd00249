package object

// This file lets tests put the budget under strain. A host cannot reach it.

import (
	"context"
	"fmt"

	"github.com/gopy/gopy/internal/tuning"
)

type strain struct {
	trial   *tuning.Trial
	audited bool // The last census was taken at a safe point, and came to its end.
}

func (t *Thread) beginTrial(ctx context.Context) {
	t.maxSteps = t.Host.Limits.MaxSteps
	if t.trial, _ = ctx.Value(tuning.TrialKey{}).(*tuning.Trial); t.trial == nil {
		return
	}
	if t.trial.Steps > 0 {
		t.maxSteps = t.trial.Steps
	}
	if t.trial.Charge != nil {
		t.setAccount(t.used(), t.used())
	}
	t.demandPoll()
}

// tryCharge settles a charge in a trial, which leaves no room so that it sees the next one too.
func (t *Thread) tryCharge(request int) (settled bool, err error) {
	if t.trial == nil || t.trial.Charge == nil || t.used()+request > t.limit {
		return false, nil
	}
	t.setAccount(t.used(), t.used()+request)
	switch t.trial.Charge() {
	case tuning.Raise:
		err = t.outOfMemory()
	case tuning.Stop:
		err = t.stopForMemory()
	case tuning.Grant:
	}
	return true, err
}

func (t *Thread) trialCollects() bool {
	if t.trial == nil || t.trial.Collect == nil {
		return false
	}
	t.demandPoll()
	return t.trial.Collect()
}

// audit panics in a trial in which an object is back that the last collection took for dead. Go code
// was holding it without a root, so it went uncounted, and could have been finalised.
func (t *Thread) audit(found tally) {
	trustworthy := t.audited
	if t.audited = true; t.trial == nil {
		return
	}
	if trustworthy && found.lapsed != nil {
		panic(fmt.Sprintf("object: a live %s had no root at the last collection", found.lapsed.typ.FullName))
	}
	if t.trial.Counted != nil {
		t.trial.Counted(found.live + found.garbage + t.reserved)
	}
}
