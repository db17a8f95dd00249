// Package tuning holds the switches that gopy's own tests and commands set, and hosts cannot.
package tuning

import "sync/atomic"

// SingleRun says that the process runs one script and ends, so that nothing is worth keeping for another.
var SingleRun atomic.Bool

// NoShortcuts, as the key of a context value that is not nil, turns the evaluator's
// specialised nodes and the kernel's shortcuts off for runs with that context.
type NoShortcuts struct{}

// TrialKey is the key of a context value that is a *Trial, for one run or one call into a session.
type TrialKey struct{}

// A Trial puts the budget under strain. Each field may be zero. In any trial, an object that one
// collection takes for dead and the next finds alive ends the run with an internal error.
type Trial struct {
	// Steps takes the place of Limits.MaxSteps.
	Steps int64
	// Charge decides each charge of memory.
	Charge func() Verdict
	// Collect says at each safe point whether to collect there.
	Collect func() bool
	// Counted is told what each collection has found, in bytes.
	Counted func(bytes int)
	// Hinted is told how many objects each collection on a hint has visited.
	Hinted func(objects int)
}

// A Verdict is what becomes of a charge.
type Verdict int

// The verdicts.
const (
	Grant Verdict = iota
	Raise         // MemoryError
	Stop
)
