package fuzz

import (
	"context"
	"regexp"
	"runtime"
	"strings"
	"sync"
	"time"

	"golang.org/x/sys/unix"
)

// A pollWatch is a context that times the stretches between a run's polls, each of which calls Err.
// Its clock is the processor time of one thread, to which the run's goroutine must be locked.
//
// A loop whose turns are slow polls seldom, but it hears the alarm at its next Spend. To tell it from one
// that is deaf, the watch cancels the run when a stretch has outlasted its patience, which ends that stretch.
type pollWatch struct {
	context.Context
	clock int32

	mu            sync.Mutex
	timer         *time.Timer // Nil once stopped.
	last, longest time.Duration
	place         string // Where the run was when it outlasted the patience.
}

// watchPolls starts a watch on the calling thread. It also cancels a run that takes longer than total.
func watchPolls(ctx context.Context, cancel func(), patience, total time.Duration) *pollWatch {
	const (
		threadClock = 6 // The low bits of the id that pthread_getcpuclockid returns.
		interval    = 2 * time.Millisecond
	)
	w := &pollWatch{Context: ctx, clock: int32(^unix.Gettid()<<3 | threadClock)}
	w.mu.Lock()
	defer w.mu.Unlock()
	start, began := w.now(), time.Now()
	w.timer = time.AfterFunc(interval, func() {
		w.mu.Lock()
		defer w.mu.Unlock()
		switch now := w.now(); {
		case w.timer == nil:
		case now-w.last > patience:
			cancel()
			w.place = lockedPlace()
		case now-start > total || time.Since(began) > 10*total: // The run may be waiting, or have gone on to another goroutine.
			cancel()
		default:
			w.timer.Reset(interval)
		}
	})
	w.last = w.now()
	return w
}

// lockedPlace returns the innermost lines of the goroutine that is locked to its thread.
func lockedPlace() (place string) {
	dump := make([]byte, 1<<20)
	_, stack, _ := strings.Cut(string(dump[:runtime.Stack(dump, true)]), "locked to thread]:")
	for _, line := range regexp.MustCompile(`\w+/\w+\.go:\d+`).FindAllString(stack, 8) {
		place += "\n\t" + line
	}
	return place
}

func (w *pollWatch) now() time.Duration {
	var now unix.Timespec
	if err := unix.ClockGettime(w.clock, &now); err != nil {
		panic(err)
	}
	return time.Duration(now.Nano())
}

func (w *pollWatch) Err() error {
	w.mu.Lock()
	defer w.mu.Unlock()
	now := w.now()
	w.last, w.longest = now, max(w.longest, now-w.last)
	return w.Context.Err()
}

// stop returns the longest stretch.
func (w *pollWatch) stop() time.Duration {
	w.mu.Lock()
	defer w.mu.Unlock()
	w.timer.Stop()
	w.timer = nil
	return max(w.longest, w.now()-w.last)
}
