// Package budget bounds a run. It knows no Python value.
//
// A [Run] counts steps, time, output and memory, and ends in a [Stop]. A [Watchlist] holds what awaits
// finalising, and decides when a collection is worth its cost. The census that both ask for is the
// kernel's, which alone knows what each object holds.
//
// Algorithms see a Run as a [Meter], and the functions here help them to work in pieces.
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
