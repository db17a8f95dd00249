package gopy

import (
	"context"
	"errors"
	"fmt"
	"sync"
	"time"

	"github.com/gopy/gopy/internal/budget"
)

// ErrBusy is the error of a call that gave up waiting for a session, because the call ahead of it
// is stuck in the host's code. That code may be the caller itself, if it did not pass on its context.
var ErrBusy = errors.New("gopy: session is stuck in the host's code; to call back into it, pass on the context that was given")

var errBeside = fmt.Errorf("gopy: an async tool cannot call into the session that it runs beside: %w", ErrBusy)

const (
	// overduePatience is how long others wait for a call that should have stopped.
	overduePatience = 500 * time.Millisecond
	// hostPatience is how long they wait for one of the host's callbacks, if the call has no timeout.
	hostPatience = time.Minute
	// forever is a timeout that stands for none.
	forever = 50 * 365 * 24 * time.Hour
)

// turns lets one goroutine at a time use a session's thread. Calls from outside queue at the door.
// Within one of them, host functions and their calls back into the session nest like a stack.
type turns struct {
	door  chan struct{} // It is full while a call is under way.
	pulse *budget.Pulse

	mu      sync.Mutex
	call    uint64          // Its serial number.
	ctx     context.Context // Its context, or nil between calls.
	began   time.Time
	timeout time.Duration
	depth   int           // Of the stack; odd while a host function is on top.
	moved   chan struct{} // Closed when depth next changes; nil unless somebody is waiting for that.
	closing bool          // Close has left its work to the call under way.
}

// enter waits until no other call is under way, and returns when this one began.
func (q *turns) enter(ctx context.Context, timeout time.Duration, closing bool) (began time.Time, err error) {
	entered := q.tryDoor()
	if !entered {
		err = q.wait(ctx)
		entered = err == nil
	}
	q.mu.Lock()
	defer q.mu.Unlock()
	if entered = entered || closing && q.tryDoor(); !entered {
		q.closing = q.closing || closing
		return began, err
	}
	q.call++
	q.ctx, q.began, q.timeout = ctx, time.Now(), timeout
	return q.began, nil
}

func (q *turns) tryDoor() bool {
	select {
	case q.door <- struct{}{}:
		return true
	default:
		return false
	}
}

func (q *turns) wait(ctx context.Context) error {
	patience, stop := q.patience(ctx)
	defer stop()
	select {
	case q.door <- struct{}{}:
		return nil
	case <-patience.Done():
		return whyGivenUp(ctx)
	}
}

// patience returns a context that ends with ctx, or when the call under way is stuck.
func (q *turns) patience(ctx context.Context) (context.Context, context.CancelFunc) {
	ctx, giveUp := context.WithCancel(ctx)
	go q.watch(ctx, giveUp) // Apart, since a waiter that woke up would lose its place in the queue.
	return ctx, giveUp
}

func whyGivenUp(ctx context.Context) error {
	if err := ctx.Err(); err != nil {
		return stopError(budget.StopFor(err))
	}
	return ErrBusy
}

// A sighting is a state of the call under way that must not last beyond patience. It is zero if all is well.
type sighting struct {
	call, beats uint64
	patience    time.Duration
}

// watch calls giveUp if the call under way is stuck.
func (q *turns) watch(ctx context.Context, giveUp context.CancelFunc) {
	ticker := time.NewTicker(overduePatience / 5)
	defer ticker.Stop()
	var last sighting
	for since := time.Now(); ; {
		select {
		case <-ctx.Done():
			return
		case now := <-ticker.C:
			if seen := q.look(); seen != last {
				last, since = seen, now
			} else if seen.patience > 0 && now.Sub(since) >= seen.patience {
				giveUp()
				return
			}
		}
	}
}

func (q *turns) look() sighting {
	q.mu.Lock()
	defer q.mu.Unlock()
	switch {
	case q.ctx == nil:
	case q.ctx.Err() != nil || time.Since(q.began) > q.timeout:
		return sighting{call: q.call, patience: overduePatience}
	case q.timeout > forever:
		if beats, asleep := q.pulse.Read(); !asleep {
			return sighting{q.call, beats, hostPatience}
		}
	}
	return sighting{}
}

// leave ends the call under way, unless it has to close the session first.
func (q *turns) leave() (left bool) {
	q.mu.Lock()
	defer q.mu.Unlock()
	if q.closing {
		q.closing = false
		return false
	}
	q.ctx = nil
	q.move(0)
	<-q.door
	return true
}

// closeLater has the call under way close the session when it ends.
func (q *turns) closeLater() {
	q.mu.Lock()
	defer q.mu.Unlock()
	q.closing = true
}

// move changes the depth. The lock is held.
func (q *turns) move(depth int) {
	q.depth = depth
	if q.moved != nil {
		close(q.moved)
		q.moved = nil
	}
}

// awaitMove waits for move, and reports false if done came first. The lock is held before and after.
func (q *turns) awaitMove(done <-chan struct{}) bool {
	if q.moved == nil {
		q.moved = make(chan struct{})
	}
	moved := q.moved
	q.mu.Unlock()
	defer q.mu.Lock()
	select {
	case <-moved:
		return true
	case <-done:
		return false
	}
}

// lend offers the thread to the calls that a host function makes. It returns the depth for pop.
func (q *turns) lend() int {
	q.mu.Lock()
	defer q.mu.Unlock()
	q.move(q.depth + 1)
	return q.depth
}

// borrow takes the thread from a host function of that call, and returns the depth for pop. That
// is 0 if the call is over. While the thread is not on offer, it waits as enter does.
func (q *turns) borrow(ctx context.Context, call uint64) (depth int, err error) {
	q.mu.Lock()
	defer q.mu.Unlock()
	for done := (<-chan struct{})(nil); q.call == call && q.ctx != nil; {
		if q.depth%2 == 1 {
			q.move(q.depth + 1)
			return q.depth, nil
		}
		if done == nil {
			patience, stop := q.patience(ctx)
			defer stop()
			done = patience.Done()
		}
		if !q.awaitMove(done) {
			return 0, whyGivenUp(ctx)
		}
	}
	return 0, nil
}

// pop undoes lend or borrow, once the calls that other goroutines have put above it are over.
func (q *turns) pop(depth int) {
	q.mu.Lock()
	defer q.mu.Unlock()
	for q.depth > depth {
		q.awaitMove(nil)
	}
	q.move(depth - 1)
}
