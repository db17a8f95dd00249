package budget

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

func (r *Run) beginTrial(ctx context.Context) {
	if r.trial, _ = ctx.Value(tuning.TrialKey{}).(*tuning.Trial); r.trial == nil {
		return
	}
	if r.trial.Steps > 0 {
		r.maxSteps = r.trial.Steps
	}
	if r.trial.Charge != nil {
		r.setAccount(r.used(), r.used())
	}
	r.DemandSafePoint()
}

// tryCharge settles a charge in a trial, which leaves no room so that it sees the next one too.
func (r *Run) tryCharge(request int) (settled bool, err error) {
	if r.trial == nil || r.trial.Charge == nil || r.used()+request > r.limit {
		return false, nil
	}
	r.setAccount(r.used(), r.used()+request)
	switch r.trial.Charge() {
	case tuning.Raise:
		err = r.OutOfMemory()
	case tuning.Stop:
		err = r.stopForMemory()
	case tuning.Grant:
	}
	return true, err
}

// TrialCollects reports whether a test wants a collection at this safe point.
func (r *Run) TrialCollects() bool {
	if r.trial == nil || r.trial.Collect == nil {
		return false
	}
	r.DemandSafePoint()
	return r.trial.Collect()
}

// audit panics in a trial in which an object is back that the last collection took for dead. Go code
// was holding it without a root, so it went uncounted, and could have been finalised.
func (r *Run) audit(found Tally) {
	trustworthy := r.audited
	if r.audited = true; r.trial == nil {
		return
	}
	if trustworthy && found.Lapsed != "" {
		panic(fmt.Sprintf("object: a live %s had no root at the last collection", found.Lapsed))
	}
	if r.trial.Counted != nil {
		r.trial.Counted(found.Live + found.Garbage + r.share.reserved)
	}
}
