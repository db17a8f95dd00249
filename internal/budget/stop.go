package budget

import (
	"context"
	"errors"
	"fmt"
)

// A Reason says why a run was stopped.
type Reason uint8

// The reasons.
const (
	StopTime Reason = iota + 1
	StopSteps
	StopOutput
	StopRunTime
	StopToolCalls
	StopMemory   // The script went on hoarding after MemoryError.
	StopCanceled // The host's context is done.
	StopPipe     // Nobody reads the output any more.
	StopHost     // A tool has asked for it.
	StopInternal // A fault of ours, or a panic in the host's code.
)

// A Stop is the error that ends a run for good. It is not a Python exception, so no
// script can catch it, and no Python code runs while it unwinds.
type Stop struct {
	Reason Reason
	Cause  error
	// Traceback is kept by the evaluator.
	Traceback any
	// Steps is the place at which an exact run was interrupted as it computed, or else 0.
	Steps int64
	// Nested marks a trap that ends only the work of Within.
	Nested bool
}

func (s *Stop) Error() string { return s.Cause.Error() }
func (s *Stop) Unwrap() error { return s.Cause }

// StopFor returns the stop that stands for a context's error.
func StopFor(err error) *Stop {
	if errors.Is(err, context.DeadlineExceeded) {
		return &Stop{Reason: StopTime, Cause: fmt.Errorf("time limit exceeded: %w", err)}
	}
	return &Stop{Reason: StopCanceled, Cause: err}
}

// Stop ends the run for good, and returns the error to unwind with.
func (r *Run) Stop(reason Reason, cause error) error {
	if r.stop == nil {
		r.stop = &Stop{Reason: reason, Cause: cause}
		r.grant(0)
	}
	return r.stop
}

// Stopped returns what stopped the run, or nil.
func (r *Run) Stopped() *Stop { return r.stop }

// ReplaceStop takes back a stop that was meant for only a part of the run, or puts one back. Next may be nil.
func (r *Run) ReplaceStop(next *Stop) { r.stop = next }

// Abort stops the run from another goroutine, which must have been started after a call of Context, and
// must end before End.
func (r *Run) Abort(reason Reason, cause error) {
	r.aborted.CompareAndSwap(nil, &Stop{Reason: reason, Cause: cause})
	r.cancel()
}

// Aborted returns what Abort was first given in this call, or nil. The run's next poll stops with it.
func (r *Run) Aborted() *Stop { return r.aborted.Load() }
