package object

import (
	"cmp"
	"fmt"

	"github.com/gopy/gopy/internal/budget"
)

const (
	defaultRecursionLimit = 1000
	// maxNativeDepth bounds recursion that runs no Python, such as the repr of nested
	// lists, to a few megabytes of one goroutine's stack.
	maxNativeDepth = 8000
	// nativeFrameBytes is the estimated stack for one level of such recursion.
	nativeFrameBytes = 768
	// segmentBytes is the estimated stack after which Python calls continue on a new
	// goroutine, so that no stack nears Go's fatal maximum.
	segmentBytes = 1 << 20
	// firstStackRoom is the estimated stack that a strand pays for at its start. It pays stackFactor times
	// the most that it has ever needed, since Go doubles a stack, and shrinks it only when it collects.
	firstStackRoom = 16 << 10
	stackFactor    = 2
)

// Enter counts one level of recursion in Go code, and raises RecursionError when it
// is too deep; where ends that message. On success the caller must call Leave.
func (t *Thread) Enter(where string) error {
	if t.Owe(1); t.mustLook() {
		if err := t.look(where); err != nil {
			return err
		}
	}
	t.nativeDepth++
	return nil
}

// mustLook reports whether the stack or the budget needs attention before Go code goes a level deeper.
func (t *Thread) mustLook() bool { return t.nativeDepth >= t.nativeRoom || t.Overdrawn() }

func (t *Thread) look(where string) error {
	if t.nativeDepth >= t.nativeRoom {
		if t.nativeRoom == maxNativeDepth {
			return t.tooDeep(where)
		}
		t.widenStack()
	}
	return t.Spend(0)
}

func (s *stacks) setStackRoom(bytes int) {
	s.stackPaid, s.stackRoom, s.nativeRoom = stackFactor*bytes, min(bytes, segmentBytes), min(bytes/nativeFrameBytes, maxNativeDepth)
}

// widenStack doubles the stack that a strand has paid for.
func (t *Thread) widenStack() {
	t.Account(t.stackPaid)
	t.setStackRoom(2 * t.stackPaid / stackFactor)
}

// Leave undoes Enter.
func (t *Thread) Leave() { t.nativeDepth-- }

func (t *Thread) tooDeep(where string) error {
	return t.Raise(RecursionError, "maximum recursion depth exceeded%s", where)
}

// EnterFrame counts a Python frame that needs about stackBytes of Go's stack. If it
// returns false, the frame must run through RunDeepFrame. LeaveFrame follows either way.
func (t *Thread) EnterFrame(stackBytes int) bool {
	t.depth++
	t.stack += stackBytes
	return t.FrameFits()
}

// FrameWouldFit reports what EnterFrame would.
func (t *Thread) FrameWouldFit(stackBytes int) bool {
	return t.depth < t.maxDepth && t.stack+stackBytes+t.nativeDepth*nativeFrameBytes < t.stackRoom
}

// AddFrames counts Python frames that need none of Go's stack, and the steps for passing
// through them. LeaveFrame undoes one.
func (t *Thread) AddFrames(n int) {
	t.depth += n
	t.Owe(n)
}

// LeaveFrame undoes EnterFrame.
func (t *Thread) LeaveFrame(stackBytes int) {
	t.depth--
	t.stack -= stackBytes
}

// RunDeepFrame raises RecursionError if the recursion limit is passed. Otherwise it
// charges the stack so far as memory, and calls run on a fresh one.
func (t *Thread) RunDeepFrame(run func() error) (err error) {
	if t.depth > t.maxDepth {
		return t.tooDeep("")
	}
	for t.stackRoom < segmentBytes {
		if t.widenStack(); t.FrameFits() {
			return run()
		}
	}
	height, stack, nativeDepth := t.Height(), t.stack, t.nativeDepth
	refusal := t.Borrow(stack+nativeDepth*nativeFrameBytes, func() {
		t.stack, t.nativeDepth = 0, 0
		err = t.onNewGoroutine(run)
		t.stack, t.nativeDepth = stack, nativeDepth
		t.Drop(height)
	})
	if IsRaised(refusal, MemoryError) {
		return t.tooDeep(fmt.Sprintf(": the memory limit of %s allows no more", budget.FormatBytes(int64(t.MemoryLimit()))))
	}
	return cmp.Or(refusal, err)
}

func (t *Thread) onNewGoroutine(run func() error) (err error) {
	done := make(chan struct{})
	go func() {
		defer close(done)
		err = t.Guard(run)
	}()
	if <-done; err == nil && t.Stopped() != nil { // It may have ended in runtime.Goexit.
		err = t.Stopped()
	}
	return err
}

// OnSpareStack is for recursion that does not call Enter and has a bound of its own, such as the
// parser's. Each of many strands would keep the stack that it grew, uncounted, so they borrow one.
func (t *Thread) OnSpareStack(run func() error) error {
	if t.stackPaid == 0 {
		return run()
	}
	t.Pin()
	defer t.Unpin()
	return t.onNewGoroutine(run)
}

// Depth returns the number of running Python frames.
func (t *Thread) Depth() int { return t.depth }

// RecursionLimit returns the value of sys.getrecursionlimit.
func (t *Thread) RecursionLimit() int { return t.maxDepth }

// SetRecursionLimit sets the recursion limit, to no more than the host's ceiling.
func (t *Thread) SetRecursionLimit(limit int) {
	t.maxDepth = int(min(int64(limit), t.Host.Limits.MaxDepth))
}

// FrameFits reports whether the frame that was just entered can run on this goroutine.
func (t *Thread) FrameFits() bool {
	return t.depth <= t.maxDepth && t.stack+t.nativeDepth*nativeFrameBytes < t.stackRoom
}
