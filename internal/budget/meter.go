// Package budget holds the parts of a run's budget that know no Python value.
package budget

// A Meter is the budget as an algorithm sees it. An error from either method
// ends the algorithm, which returns that error unchanged.
type Meter interface {
	// Spend counts steps of work, and fails when the run must stop. A step is
	// one turn of a loop, or about BytesPerStep bytes scanned or copied.
	Spend(steps int) error
	// Charge accounts for memory that is about to be allocated, and fails if it
	// does not fit.
	Charge(bytes int) error
}

// BytesPerStep is how many bytes may be scanned or copied for one step.
const BytesPerStep = 64

// Unlimited is a Meter that never fails.
type Unlimited struct{}

// Spend does nothing.
func (Unlimited) Spend(int) error { return nil }

// Charge does nothing.
func (Unlimited) Charge(int) error { return nil }
