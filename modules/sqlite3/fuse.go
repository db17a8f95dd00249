package sqlite3

import (
	"context"
	"sync"
	"sync/atomic"
	"time"
	"unsafe"
)

// grace is how long SQLite has to notice by itself that the run must stop, which keeps its databases usable.
const grace = 100 * time.Millisecond

// A fuse ends a call that does not come back to the progress handler, as within one instr, trim or LIKE on
// long texts, whose time is quadratic. It sets the length of SQLite's memory to zero, and the next check of
// bounds panics. The translated code reads that length again after each call that it makes.
type fuse struct {
	memory *[]byte
	ctx    context.Context //nolint:containedctx // Only to tell whether it is the one that is watched.
	detach func() bool
	// lit is set while SQLite's own code runs, and spent once the grace has passed.
	lit, spent atomic.Bool

	mutex sync.Mutex // Guards writes of *memory, and what follows.
	watch int        // Counts the contexts, so that a late timer of an earlier one does nothing.
	timer *time.Timer
}

// light begins work that must end soon after ctx does.
func (f *fuse) light(ctx context.Context) {
	if f.lit.Store(true); ctx != f.ctx || f.spent.Load() {
		watch := f.remove()
		f.ctx, f.detach = ctx, context.AfterFunc(ctx, func() { f.burn(watch, false) })
	}
}

func (f *fuse) snuff() { f.lit.Store(false) }

// burn starts the grace, or ends it.
func (f *fuse) burn(watch int, due bool) {
	f.mutex.Lock()
	defer f.mutex.Unlock()
	switch {
	case watch != f.watch:
	case !due:
		f.timer = time.AfterFunc(grace, func() { f.burn(watch, true) })
	default:
		if f.spent.Store(true); f.lit.Load() {
			empty(f.memory)
			f.timer.Reset(grace) // In case the memory was being replaced.
		}
	}
}

// empty races with SQLite on purpose. It writes one word, so a reader sees either the old length or zero,
// and both are safe with the same array.
//
//go:norace
func empty(slice *[]byte) { (*[3]uintptr)(unsafe.Pointer(slice))[1] = 0 } //nolint:gosec // As above.

func (f *fuse) replace(memory []byte) {
	f.mutex.Lock()
	defer f.mutex.Unlock()
	*f.memory = memory
}

// remove stops watching, and returns the number of the next watch.
func (f *fuse) remove() int {
	if f.detach != nil {
		f.detach()
	}
	f.mutex.Lock()
	defer f.mutex.Unlock()
	if f.timer != nil {
		f.timer.Stop()
	}
	f.ctx, f.detach, f.timer = nil, nil, nil
	f.spent.Store(false)
	f.watch++
	return f.watch
}
