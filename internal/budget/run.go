package budget

import (
	"context"
	"sync/atomic"
	"time"
)

// A Run is the budget of one run or session: its steps, time, output and memory. It is a Meter. One
// goroutine uses it at a time.
type Run struct {
	fuel  int          // Steps until the budget is next polled.
	floor atomic.Int64 // Tick polls when fuel is below it; raised to demand a poll.
	room  int          // Bytes until the next census.
	share Share

	// Pulse may be read by any goroutine.
	Pulse Pulse

	aborted atomic.Pointer[Stop]
	bell    chan struct{} // Nil until Bell is called.

	limits Limits
	heap   Heap
	exact  bool // See MakeExact.
	clock
	account
	strain
}

// Limits are finite. All but Memory are for each call.
type Limits struct {
	Timeout               time.Duration
	Steps, Output, Memory int64
	// RunTime and ToolCalls may be 0, for no limit.
	RunTime   time.Duration
	ToolCalls int64
}

// A Heap is what a Run needs of the kernel, which knows the values.
type Heap interface {
	// Count takes a census where Go code may be holding what seems dead, so it finalises nothing.
	Count() (Tally, error)
	// AwaitDropped finds what the host has let go of, and reports whether there may be any.
	AwaitDropped() bool
	// OutOfMemory returns the error that a script can catch.
	OutOfMemory(message string) error
	// WantsSafePoint is asked at each poll.
	WantsSafePoint() bool
}

// Init prepares a Run for its first call.
func Init(r *Run, limits Limits, heap Heap) {
	r.heap = heap
	r.Limit(limits)
}

// Limit sets the limits of the calls that follow.
func (r *Run) Limit(limits Limits) {
	if limit := int(min(limits.Memory, maxMemory)); limit != r.limit {
		r.limit = limit
		r.setAccount(r.used(), limit)
	}
	r.limits = limits
}

// Begin starts a run, or one call into a session, with a fresh allowance of time, steps and output.
func (r *Run) Begin(ctx context.Context) {
	now := time.Now()
	r.clock = clock{parent: ctx, deadline: now.Add(r.limits.Timeout), runDeadline: now.Add(r.limits.RunTime), maxSteps: r.limits.Steps}
	r.fuel, r.opening = 0, 0
	r.aborted.Store(nil)
	r.floor.And(floorForTick) // The alarm may have ended the call before.
	if r.begun {
		r.discountGarbage()
		r.opening = max(r.used(), 1)
	}
	r.begun, r.peak = true, 0
	r.beginTrial(ctx)
	if ctx.Err() == nil && r.used() < eagerAlarmBytes && r.room >= 0 {
		r.grant(firstFuel)
	}
}

// End releases the timers and the charges of the call that Begin started.
func (r *Run) End() {
	if r.ctx != nil {
		r.disarm()
		r.cancel()
	}
	r.notePeak()
	r.share, r.clock = Share{}, clock{}
}

// A Share is the part of a Run that each of a script's threads has to itself.
type Share struct {
	reserved   int // Bytes of Go buffers that running built-ins have charged.
	lastCharge int // What is left of the latest Charge, for Adopt.
	collecting int // How many collections are running finalisers.
}

// Bytes returns what the thread has charged and not released.
func (s Share) Bytes() int { return s.reserved }

// ExchangeShare puts next in place of the running thread's Share, which it returns.
func (r *Run) ExchangeShare(next Share) Share {
	next, r.share = r.share, next
	return next
}

// CollectKey is the key of a context's func() that has a host in another process let go of the values that it has dropped.
type CollectKey struct{}
