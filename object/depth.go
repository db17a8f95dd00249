package object

import "fmt"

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
)

// Enter counts one level of recursion in Go code, and raises RecursionError when it
// is too deep; where ends that message. On success the caller must call Leave.
func (t *Thread) Enter(where string) error {
	if t.nativeDepth >= maxNativeDepth {
		return t.tooDeep(where)
	}
	if err := t.Spend(1); err != nil {
		return err
	}
	t.nativeDepth++
	return nil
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
	return t.depth < t.maxDepth && t.stack+stackBytes+t.nativeDepth*nativeFrameBytes < segmentBytes
}

// AddFrames counts Python frames that need none of Go's stack, and the steps for passing
// through them. LeaveFrame undoes one.
func (t *Thread) AddFrames(n int) {
	t.depth += n
	t.fuel -= n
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
	mark, stack, nativeDepth := t.Mark(), t.stack, t.nativeDepth
	size := stack + nativeDepth*nativeFrameBytes
	if size > t.room {
		if err := t.makeRoom(size); err != nil {
			if IsRaised(err, MemoryError) {
				return t.tooDeep(fmt.Sprintf(": the memory limit of %s allows no more", FormatBytes(int64(t.limit))))
			}
			return err
		}
	}
	t.room -= size
	t.reserved += size
	threshold := t.threshold
	t.stack, t.nativeDepth = 0, 0
	done := make(chan struct{})
	go func() {
		defer close(done)
		err = t.Guard(run)
	}()
	if <-done; err == nil && t.stop != nil { // It may have ended in runtime.Goexit.
		err = t.stop
	}
	t.stack, t.nativeDepth = stack, nativeDepth
	t.Release(mark)
	if t.threshold == threshold {
		t.room += size // A call that comes and goes across the boundary leaves no garbage.
	}
	return err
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
	return t.depth <= t.maxDepth && t.stack+t.nativeDepth*nativeFrameBytes < segmentBytes
}
