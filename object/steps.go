package object

import (
	"context"
	"errors"
	"fmt"
	"time"

	"github.com/gopy/gopy/internal/budget"
)

const (
	// firstFuel is spent before the alarm is set, so that short runs do without one.
	firstFuel = 128
	// pollFuel is the steps between two polls of the clock and the context.
	pollFuel = 8192
	// eagerAlarmBytes is the live memory above which even firstFuel steps could be slow.
	eagerAlarmBytes = 1 << 20
	// floorForTick is more than any fuel. Spend shifts the floor by spendShift, and so does not see it.
	floorForTick = 1 << 20
	spendShift   = 32
)

// A Reason says why a run was stopped.
type Reason uint8

// The reasons.
const (
	StopTime Reason = iota + 1
	StopSteps
	StopOutput
	StopMemory   // The script went on hoarding after MemoryError.
	StopCanceled // The host's context is done.
	StopPipe     // Nobody reads the output any more.
	StopInternal // A fault of ours, or a panic in the host's code.
)

// A Stop is the error that ends a run for good. It is not a Python exception, so no
// script can catch it, and no Python code runs while it unwinds.
type Stop struct {
	Reason Reason
	Cause  error
	// Traceback is kept by the evaluator.
	Traceback Value
}

func (s *Stop) Error() string { return s.Cause.Error() }
func (s *Stop) Unwrap() error { return s.Cause }

// clock is the part of the budget that counts time, steps and output.
type clock struct {
	parent   context.Context
	ctx      context.Context // parent with the deadline, made on demand.
	cancel   context.CancelFunc
	disarm   func() bool
	deadline time.Time
	granted  int64 // Steps spent, plus fuel.
	maxSteps int64
	output   int64
	stop     *Stop
	nested   []context.Context // See Within.
}

// Begin starts a run, or one call into a session, with a fresh allowance of time,
// steps and output.
func (t *Thread) Begin(ctx context.Context) {
	t.clock = clock{parent: ctx, deadline: time.Now().Add(t.Host.Limits.Timeout)}
	t.fuel, t.opening, t.turnEnd = 0, 0, turnSteps
	t.floor.And(floorForTick) // The alarm may have ended the call before.
	if t.begun {
		t.opening = max(t.used(), 1)
	}
	if t.begun = true; len(t.dying) > 0 {
		t.requestCollection()
	}
	t.beginTrial(ctx)
	if ctx.Err() == nil && t.used() < eagerAlarmBytes {
		t.grant(firstFuel)
	}
}

// End releases the timers of the call that Begin started, and drops what a stop or a
// panic left on the stacks.
func (t *Thread) End() {
	if t.ctx != nil {
		t.disarm()
		t.cancel()
	}
	t.notePeak()
	t.Release(Mark{})
	t.depth, t.stack, t.nativeDepth, t.Handled, t.reprs = 0, 0, 0, nil, nil
	t.worked += t.Steps()
	t.collecting, t.pinned, t.clock = 0, 0, clock{}
}

// Context returns a context that is done when the run's time is up or its host cancels.
func (t *Thread) Context() context.Context {
	if t.ctx == nil {
		t.ctx, t.cancel = context.WithDeadline(t.parent, t.deadline)
		t.disarm = context.AfterFunc(t.ctx, t.soundAlarm)
	}
	return t.ctx
}

// Steps returns the steps spent since Begin.
func (t *Thread) Steps() int64 { return t.granted - int64(t.fuel) }

func (t *Thread) grant(steps int) {
	spent := t.Steps()
	t.fuel = int(min(int64(steps), t.maxSteps-spent))
	t.granted = spent + int64(t.fuel)
}

// demandPoll makes the next Tick ask for a safe point.
func (t *Thread) demandPoll() { t.floor.Or(floorForTick) }

// soundAlarm makes the next Tick or Spend poll. Any goroutine may call it. It sounds only when
// that poll will be a stop, so it cannot change the steps or the memory of a run that has none.
func (t *Thread) soundAlarm() { t.floor.Or(floorForTick << spendShift) }

// Spend counts steps of work, and fails when the run must stop or is out of memory.
// Every loop whose length a script controls calls it, or a helper that does. It hears the
// alarm however few steps are spent, so a run overshoots by at most the time between two calls.
func (t *Thread) Spend(steps int) error {
	t.fuel -= steps
	if int64(t.fuel) < t.floor.Load()>>spendShift { // mustRefuel, by hand, so that this is inlined.
		return t.refuel()
	}
	return nil
}

func (t *Thread) mustRefuel() bool { return int64(t.fuel) < t.floor.Load()>>spendShift }

// SpendBytes counts the work of scanning or copying n bytes.
func (t *Thread) SpendBytes(n int) error { return t.Spend(n / budget.BytesPerStep) }

// Tick counts one step at a call or a back edge of Python code, and reports whether
// the evaluator must call SafePoint.
func (t *Thread) Tick() bool {
	t.fuel--
	return int64(t.fuel) < t.floor.Load()
}

// SafePoint polls the budget, runs the finalisers that are due, and may let other strands run.
func (t *Thread) SafePoint() error {
	t.floor.Store(0)
	if err := t.refuel(); err != nil {
		return err
	}
	if err := t.collectIfDue(); err != nil || !t.turnIsOver() {
		return err
	}
	return t.endTurn()
}

func (t *Thread) collectIfDue() (err error) {
	if t.collectDue || t.trialCollects() {
		_, err = t.Collect()
	}
	return err
}

func (t *Thread) refuel() error {
	if err := t.Poll(); err != nil {
		return err
	}
	if t.Steps() > t.maxSteps {
		return t.Stop(StopSteps, fmt.Errorf("step limit of %d exceeded", t.maxSteps))
	}
	if t.fuel < 0 {
		t.grant(pollFuel)
	}
	if t.turnIsOver() {
		t.demandPoll()
	}
	if t.room < 0 {
		return t.makeRoom(0)
	}
	return nil
}

// Poll returns the error that ends the run, if it was stopped, cancelled or is out of
// time. Call it after anything that blocked on Context.
func (t *Thread) Poll() error {
	if t.stop != nil {
		return t.stop
	}
	t.Pulse.beats.Add(1)
	err := t.parent.Err()
	if err == nil && time.Until(t.deadline) <= 0 {
		return t.Stop(StopTime, timeoutError(t.Host.Limits.Timeout))
	}
	for i := 0; i < len(t.nested) && err == nil; i++ {
		err = t.nested[i].Err()
	}
	if err == nil {
		err = t.Context().Err()
	}
	if err == nil {
		return nil
	}
	stop := StopFor(err)
	return t.Stop(stop.Reason, stop.Cause)
}

// StopFor returns the stop that stands for a context's error.
func StopFor(err error) *Stop {
	if errors.Is(err, context.DeadlineExceeded) {
		return &Stop{Reason: StopTime, Cause: fmt.Errorf("time limit exceeded: %w", err)}
	}
	return &Stop{Reason: StopCanceled, Cause: err}
}

// Within runs work in the call under way, and stops it if ctx ends too. Such a stop, which
// it returns, ends only work: the thread goes on.
func (t *Thread) Within(ctx context.Context, work func()) *Stop {
	outer := t.Context()
	if ctx.Done() == nil || ctx.Done() == outer.Done() {
		work()
		return nil
	}
	inner, cancel := context.WithCancel(outer)
	defer cancel()
	defer context.AfterFunc(ctx, func() { t.soundAlarm(); cancel() })()
	t.ctx, t.nested = inner, append(t.nested, ctx)
	if t.Poll() == nil {
		work()
	}
	t.ctx, t.nested = outer, t.nested[:len(t.nested)-1]
	stop := t.stop
	if stop == nil || stop.Reason != StopTime && stop.Reason != StopCanceled {
		return nil
	}
	if t.stop = nil; t.Poll() != nil {
		t.stop.Traceback = stop.Traceback
		return nil
	}
	return stop
}

type timeoutError time.Duration

func (e timeoutError) Error() string {
	return fmt.Sprintf("time limit of %v exceeded", time.Duration(e))
}
func (e timeoutError) Unwrap() error { return context.DeadlineExceeded }

// Stop ends the run for good, and returns the error to unwind with.
func (t *Thread) Stop(reason Reason, cause error) error {
	if t.stop == nil {
		t.stop = &Stop{Reason: reason, Cause: cause}
		t.grant(0)
	}
	return t.stop
}

// Stopped returns what stopped the run, or nil.
func (t *Thread) Stopped() *Stop { return t.stop }

// SpendOutput counts n bytes for stdout or stderr. It returns how many of them may be
// written, and stops the run if that is not all.
func (t *Thread) SpendOutput(n int) (int, error) {
	left := t.Host.Limits.MaxOutput - t.output
	if int64(n) > left {
		t.output += left
		return int(left), t.Stop(StopOutput, fmt.Errorf("output limit of %s exceeded", FormatBytes(t.Host.Limits.MaxOutput)))
	}
	t.output += int64(n)
	return n, nil
}

// Sleep waits for d, or until the run must stop. No other strand runs meanwhile: see Wait.
func (t *Thread) Sleep(d time.Duration) error {
	timer := time.NewTimer(d)
	defer timer.Stop()
	t.Pulse.asleep.Store(true)
	defer t.Pulse.asleep.Store(false)
	select {
	case <-timer.C:
	case <-t.Context().Done():
	}
	return t.Poll()
}

// FormatBytes returns a limit in the largest unit that divides it.
func FormatBytes(n int64) string {
	for i, unit := range [...]string{"GiB", "MiB", "KiB"} {
		if size := int64(1) << (30 - 10*i); n >= size && n%size == 0 {
			return fmt.Sprintf("%d %s", n/size, unit)
		}
	}
	return fmt.Sprintf("%d bytes", n)
}
