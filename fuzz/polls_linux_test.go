package fuzz

import (
	"context"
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
		// The wall clock ends a run that waits, or has gone on to another goroutine.
		if now := w.now(); now-w.last > patience || now-start > total || time.Since(began) > 10*total {
			cancel()
		} else if w.timer != nil {
			w.timer.Reset(interval)
		}
	})
	w.last = w.now()
	return w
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
