package budget

import (
	"cmp"
	"context"
	"fmt"
	"time"
)

const (
	// firstFuel is spent before the alarm is set, so that short runs do without one.
	firstFuel = 128
	// PollSteps is the steps between two polls of the clock and the context.
	PollSteps = 8192
	// eagerAlarmBytes is the live memory above which even firstFuel steps could be slow.
	eagerAlarmBytes = 1 << 20
	// floorForTick is more than any fuel. Spend shifts the floor by spendShift, and so does not see it.
	floorForTick = 1 << 20
	spendShift   = 32
)

// clock is the part of the budget that counts time, steps and output.
type clock struct {
	parent    context.Context
	ctx       context.Context // parent with the deadline, made on demand.
	cancel    context.CancelFunc
	disarm    func() bool
	deadline  time.Time
	granted   int64 // Steps spent, plus fuel.
	maxSteps  int64
	output    int64
	toolCalls int64
	// runDeadline is when the running time is up. A wait, which began at waitBegan unless that is zero, puts it off.
	runDeadline, waitBegan time.Time
	stop                   *Stop
	nested                 []context.Context // See Within.
	exactness
}

// Context returns a context that is done when the run's time is up or its host cancels.
func (r *Run) Context() context.Context {
	if r.ctx == nil {
		r.ctx, r.cancel = context.WithDeadline(r.parent, r.deadline)
		r.disarm = context.AfterFunc(r.ctx, r.soundAlarm)
	}
	return r.ctx
}

// Steps returns the steps spent since Begin.
func (r *Run) Steps() int64 { return r.granted - int64(r.fuel) }

func (r *Run) grant(steps int) {
	spent := r.Steps()
	r.fuel = int(min(int64(steps), r.lastStep()-spent))
	r.granted = spent + int64(r.fuel)
}

// DemandSafePoint makes the next Tick report true.
func (r *Run) DemandSafePoint() { r.floor.Or(floorForTick) }

// soundAlarm makes the next Tick or Spend poll. Any goroutine may call it. It sounds only when
// that poll will be a stop, so it cannot change the steps or the memory of a run that has none.
func (r *Run) soundAlarm() { r.floor.Or(floorForTick << spendShift) }

// Spend counts steps of work, and fails when the run must stop or is out of memory.
// Every loop whose length a script controls calls it, or a helper that does. It hears the
// alarm however few steps are spent, so a run overshoots by at most the time between two calls.
func (r *Run) Spend(steps int) error {
	r.fuel -= steps
	if int64(r.fuel) < r.floor.Load()>>spendShift {
		return r.refuel()
	}
	return nil
}

// Owe counts steps where nothing can fail. The next Spend or Tick settles them.
func (r *Run) Owe(steps int) { r.fuel -= steps }

// Overdrawn reports whether Spend(0) has more to do than return.
func (r *Run) Overdrawn() bool { return int64(r.fuel) < r.floor.Load()>>spendShift }

// SpendBytes counts the work of scanning or copying n bytes.
func (r *Run) SpendBytes(n int) error { return r.Spend(n / BytesPerStep) }

// Tick counts one step at a call or a back edge of Python code, and reports whether
// the evaluator must come to a safe point.
func (r *Run) Tick() bool {
	r.fuel--
	return int64(r.fuel) < r.floor.Load()
}

// Settle is the budget's part of a safe point.
func (r *Run) Settle() error {
	r.floor.Store(0)
	return r.refuel()
}

func (r *Run) refuel() error {
	if r.exact {
		if err := r.pollExactly(false); err != nil {
			return err
		}
	} else if err := r.Heed(); err != nil {
		return err
	}
	if r.Steps() > r.maxSteps {
		return r.Stop(StopSteps, fmt.Errorf("step limit of %d exceeded", r.maxSteps))
	}
	if r.fuel < 0 {
		r.grant(PollSteps)
	}
	if r.heap.WantsSafePoint() {
		r.DemandSafePoint()
	}
	if r.room < 0 {
		return r.makeRoom(0)
	}
	return nil
}

// Poll returns the error that ends the run, if it was stopped, cancelled or is out of
// time. Call it after anything that blocked on Context.
func (r *Run) Poll() error {
	if r.exact && r.stop == nil {
		r.fuel--
		return r.pollExactly(true)
	}
	return r.Heed()
}

// Heed is Poll for the end of a wait that a replay leaves out. It never costs a step.
func (r *Run) Heed() error {
	if r.stop != nil {
		return r.stop
	} else if stop := r.interruption(); stop != nil {
		return r.Stop(stop.Reason, stop.Cause)
	}
	return nil
}

// interruption returns the stop that the clock or the host asks for, or nil.
func (r *Run) interruption() *Stop {
	r.Pulse.Beat()
	err := r.parent.Err()
	if err == nil && time.Until(r.deadline) <= 0 {
		return &Stop{Reason: StopTime, Cause: timeoutError(r.limits.Timeout)}
	}
	if r.hasRunTime() && r.waitBegan.IsZero() && time.Until(r.runDeadline) <= 0 {
		return &Stop{Reason: StopRunTime, Cause: fmt.Errorf("running time limit of %v exceeded", r.limits.RunTime)}
	}
	for i := 0; i < len(r.nested) && err == nil; i++ {
		err = r.nested[i].Err()
	}
	if err == nil {
		err = r.Context().Err()
	}
	if err == nil {
		return nil
	}
	return cmp.Or(r.Aborted(), StopFor(err))
}

// Within runs work in the call under way, and stops it if ctx ends too. Such a stop, which
// it returns, ends only work: the thread goes on.
func (r *Run) Within(ctx context.Context, work func()) *Stop {
	outer := r.Context()
	if !r.exact && (ctx.Done() == nil || ctx.Done() == outer.Done()) {
		work()
		return nil
	}
	inner, cancel := context.WithCancel(outer)
	defer cancel()
	defer context.AfterFunc(ctx, func() { r.soundAlarm(); cancel() })()
	r.ctx, r.nested = inner, append(r.nested, ctx)
	if r.Poll() == nil {
		work()
	}
	r.ctx, r.nested, r.heard = outer, r.nested[:len(r.nested)-1], 0
	stop := r.stop
	if stop == nil || stop.Reason != StopTime && stop.Reason != StopCanceled {
		return nil
	}
	if r.trap != nil && r.Steps() >= r.trap.Steps {
		return nil // It is for the whole call.
	}
	if r.stop = nil; r.Heed() != nil {
		r.stop.Traceback, r.stop.Steps = stop.Traceback, stop.Steps
		return nil
	}
	return stop
}

type timeoutError time.Duration

func (e timeoutError) Error() string {
	return fmt.Sprintf("time limit of %v exceeded", time.Duration(e))
}
func (e timeoutError) Unwrap() error { return context.DeadlineExceeded }

// SpendOutput counts n bytes for stdout or stderr. It returns how many of them may be
// written, and stops the run if that is not all.
func (r *Run) SpendOutput(n int) (int, error) {
	left := r.limits.Output - r.output
	if int64(n) > left {
		r.output += left
		return int(left), r.Stop(StopOutput, fmt.Errorf("output limit of %s exceeded", FormatBytes(r.limits.Output)))
	}
	r.output += int64(n)
	return n, nil
}

// SpendToolCall counts a call of the host's code.
func (r *Run) SpendToolCall() error {
	if r.OutOfToolCalls() {
		return r.Stop(StopToolCalls, fmt.Errorf("tool call limit of %d exceeded", r.limits.ToolCalls))
	}
	r.toolCalls++
	return nil
}

// OutOfToolCalls reports whether SpendToolCall would stop the run.
func (r *Run) OutOfToolCalls() bool {
	return r.toolCalls >= r.limits.ToolCalls && r.limits.ToolCalls > 0
}

// RefundToolCall undoes SpendToolCall, for a call that turned out not to be made.
func (r *Run) RefundToolCall() { r.toolCalls-- }

// FormatBytes returns a limit in the largest unit that divides it.
func FormatBytes(n int64) string {
	for i, unit := range [...]string{"GiB", "MiB", "KiB"} {
		if size := int64(1) << (30 - 10*i); n >= size && n%size == 0 {
			return fmt.Sprintf("%d %s", n/size, unit)
		}
	}
	return fmt.Sprintf("%d bytes", n)
}
