package object

import (
	"runtime"
	"slices"
	"sync/atomic"
	"weak"

	"github.com/gopy/gopy/internal/budget"
)

// A Handle is a value in the host's hands. It is a root for as long as Go's collector finds the
// Handle reachable, so the host need not say when it has dropped one.
type Handle struct {
	value    Value
	released atomic.Bool
}

// Value returns the value, or the zero Value after Release. Only the thread's goroutine may call it.
func (h *Handle) Value() Value {
	if h.released.Load() {
		h.value = Value{}
	}
	return h.value
}

// Release lets go of the value at once. Any goroutine may call it.
func (h *Handle) Release() { h.released.Store(true) }

// holdings is the registry of Handles.
type holdings struct {
	handles []weak.Pointer[Handle]
	hostRan bool // Since awaitDropped last waited.
}

// handleBytes covers a Handle, what the host wraps it in, and Go's record of the weak pointer.
const handleBytes = 128

// Hold returns a Handle for v.
func (t *Thread) Hold(v Value) *Handle {
	h := &Handle{value: v}
	t.Account(handleBytes)
	t.handles = append(t.handles, weak.Make(h))
	return h
}

// HostRan notes that the host's code has returned, and so has had a chance to drop Handles.
func (t *Thread) HostRan() {
	t.hostRan = true
	t.Pulse.Beat()
}

func (t *Thread) visitHeld(c *Census) {
	t.handles = slices.DeleteFunc(t.handles, func(pointer weak.Pointer[Handle]) bool {
		if !c.proceed() {
			return false
		}
		h := pointer.Value()
		if h == nil || h.Value().Absent() {
			return true
		}
		c.bytes += handleBytes
		c.Visit(h.value)
		return false
	})
}

// awaitDropped has Go find the Handles that the host has dropped, and reports whether there may be
// any. It is the last resort before MemoryError, since it collects the whole process.
func (t *Thread) awaitDropped() bool {
	if !t.hostRan {
		return false
	}
	t.hostRan = false
	if collect, ok := t.Context().Value(budget.CollectKey{}).(func()); ok {
		collect()
	}
	done := make(chan struct{})
	go func() {
		defer close(done)
		runtime.GC()
	}()
	select {
	case <-done:
	case <-t.Context().Done():
	}
	return true
}
