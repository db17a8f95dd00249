package budget

// This file lets a stop that came from outside, at no particular moment, be made again at the very
// same place. In an exact run such a stop is taken only where the count of steps has just grown, so
// that the count names the place.

// exactness is the state of one call into an exact run.
type exactness struct {
	// heard is one more than the step at which an interruption was first seen and put off, or 0.
	heard int64
	trap  *Stop
}

// MakeExact makes r an exact run. Each Poll then costs a step.
func (r *Run) MakeExact() { r.exact = true }

// SetTrap has the call under way stop as trap says once it has taken trap.Steps steps. It may be nil.
// A trap for a nested call is taken away as it is sprung.
func (r *Run) SetTrap(trap *Stop) {
	if r.trap = trap; trap != nil && r.granted >= trap.Steps {
		r.grant(r.fuel)
	}
}

// Trap returns the one that is set, or nil.
func (r *Run) Trap() *Stop { return r.trap }

// lastStep returns the most steps that may be taken without a poll.
func (r *Run) lastStep() int64 {
	if r.trap != nil {
		return min(r.maxSteps, r.trap.Steps-1)
	}
	return r.maxSteps
}

// pollExactly is Poll for an exact run. Unless the caller has just taken a step, a stop waits for the next.
func (r *Run) pollExactly(stepped bool) error {
	if r.stop != nil {
		return r.stop
	}
	if trap := r.trap; trap != nil && r.Steps() >= trap.Steps {
		if trap.Nested {
			r.trap = nil
		}
		return r.stopHere(trap)
	}
	switch stop := r.interruption(); {
	case stop == nil:
		r.heard = 0
	case stepped || r.heard > 0 && r.Steps() >= r.heard:
		r.heard = 0
		return r.stopHere(stop)
	case r.heard == 0:
		r.heard = r.Steps() + 1
		r.grant(0)
	}
	return nil
}

func (r *Run) stopHere(stop *Stop) error {
	err := r.Stop(stop.Reason, stop.Cause)
	r.stop.Steps = r.Steps()
	return err
}
