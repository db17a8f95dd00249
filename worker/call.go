package worker

// This file times one call into a session, and the calls back that its tools make.

import (
	"cmp"
	"context"
	"errors"
	"io"
	"math"
	"sync/atomic"
	"time"

	"github.com/gopy/gopy"
	"github.com/gopy/gopy/internal/host/crossing"
	"github.com/gopy/gopy/internal/host/remote"
	"github.com/gopy/gopy/internal/journal"
	"github.com/gopy/gopy/sandbox"
)

const (
	// grace is how long a worker has to stop by itself, and say where it was, before it is killed.
	grace = 500 * time.Millisecond
	// maxCallsBack is how deep they may nest, since each takes some of the host's stack.
	maxCallsBack = 10_000
	// maxLate is enough for a run that has stopped to flush its output, close its files and record its async tools.
	maxLate = 1024
)

// A call is what the exchanges of one call from outside share.
type call struct {
	*session
	limits         sandbox.Limits // They are finite.
	stdout, stderr io.Writer
	lent           input
	written        int64

	// ctx ends with the caller's, at the time limit, or by cancel once a writer has failed with unwritten.
	ctx       context.Context
	cancel    context.CancelFunc
	unwritten error
	// release ends the context of the host's callbacks, and not the worker's.
	release context.CancelFunc

	waiting []waiter // The questions whose tools are running and may call back, the outermost first.
	flights flights
	// hosted counts the host's callbacks that the worker is waiting for, and late those of waitFor since ctx ended.
	hosted atomic.Int32
	late   int
}

type waiter struct {
	question uint64
	serving  context.Context
}

func (s *session) newCall(o *gopy.Overrides) *call {
	c := &call{session: s, limits: o.Limits.Or(s.limits).Finite(), stdout: s.config.Stdout, stderr: s.config.Stderr, lent: input{reader: o.Stdin}}
	if o.Stdout != nil {
		c.stdout = o.Stdout
	}
	if o.Stderr != nil {
		c.stderr = o.Stderr
	}
	return c
}

// perform sends the request after those frames, and serves the worker until it ends.
func (c *call) perform(caller context.Context, r *remote.Request, sent *request, arguments []byte, frames []frame) (gopy.Result, error) {
	timeout := c.limits.Timeout
	if c.unreplayed > 0 {
		timeout = min(timeout, math.MaxInt64/2/journal.ReplayPatience) * journal.ReplayPatience
	}
	c.ctx, c.cancel = context.WithTimeout(caller, timeout)
	defer c.cancel()
	x := exchange{call: c, watched: c.ctx}
	x.serving, c.release = context.WithCancel(crossing.WithForm(c.ctx, crossing.AsGo)) // A tool may start a run of its own.
	defer context.AfterFunc(c.worker.life, c.release)()                                // No callback or stream waits on behalf of a worker that has gone.
	sent.Form, sent.Shows = crossing.FormOf(caller), caller.Value(journal.ShowKey{}) != nil
	sent.Within = timeLeft(caller)

	result, err := x.perform(r, sent, arguments, frames)
	if r.Entered {
		c.unreplayed, c.resumable = max(c.unreplayed-1, 0), c.resumable-1
	}
	if ruin := c.ruined.Load(); ruin != nil {
		result.Value, err = nil, *ruin
	} else if cause := c.server.StoppedBy(); c.unwritten != nil || cause != nil && err == nil {
		result.Value, err = nil, cmp.Or(c.unwritten, cause)
	} else if err == gopy.ErrPause && errors.Is(context.Cause(caller), err) { //nolint:errorlint // It stands for the cause.
		err = context.Cause(caller)
	} else if err == nil && c.makes != nil {
		c.makes.madeIn(c.worker, result.PeakMemory)
	}
	return result, err
}

func timeLeft(ctx context.Context) *time.Duration {
	if deadline, ok := ctx.Deadline(); ok {
		return new(time.Until(deadline))
	}
	return nil
}

// back makes a call for the tool that is running.
func (c *call) back(caller context.Context, r *remote.Request) (gopy.Result, error) {
	if len(c.waiting) > maxCallsBack {
		return gopy.Result{}, &gopy.Exception{Type: "RecursionError", Message: "calls back into a worker nest more than 10000 deep"}
	}
	arguments, err := c.server.Arguments(caller, r)
	if err != nil {
		return gopy.Result{}, c.ruinIfCrashed(err)
	}
	tool, sent := c.waiting[len(c.waiting)-1], &request{}
	x := exchange{call: c, within: tool.question, serving: tool.serving}
	if done := caller.Done(); done != nil && done != tool.serving.Done() {
		serving, release := context.WithCancel(tool.serving)
		defer release()
		defer context.AfterFunc(caller, release)()
		x.watched, x.serving = caller, serving
		own, _ := caller.Deadline()
		if outer, _ := c.ctx.Deadline(); own.Before(outer) {
			sent.Within = timeLeft(caller)
		}
	}
	c.hosted.Add(-1)
	defer c.hosted.Add(1)
	result, err := x.perform(r, sent, arguments, nil)
	if e, ok := err.(*gopy.Exception); ok { //nolint:errorlint // The worker counts the same ones.
		c.server.Threw(e)
	}
	return result, err
}

// watch tells the worker when ctx is cancelled, and kills it if it outlasts ctx by grace, apart from the time
// that it waits for the host. Once stop has returned, neither can meet a later request.
func (c *call) watch(ctx context.Context, serial uint64, sent <-chan struct{}) (stop func()) {
	w, ended, watched := c.worker, make(chan struct{}), make(chan struct{})
	unwatch := context.AfterFunc(ctx, func() {
		defer close(watched)
		told := make(chan struct{})
		defer func() { <-told }()
		go func() { // A worker that reads nothing keeps it waiting.
			defer close(told)
			if <-sent; cancellationOf(ctx) != nil {
				_ = w.send(frame{kind: frameCancel, number: serial, message: jsonOf(cancellationOf(ctx))}) // A broken link is seen by the exchange.
			}
		}()
		const looks = 10
		ticker := time.NewTicker(grace / looks)
		defer ticker.Stop()
		for left, ended, told := looks, ended, told; ended != nil || told != nil; {
			select {
			case <-ended:
				ended = nil
			case <-told:
				told = nil
			case <-ticker.C:
				if c.hosted.Load() == 0 || ended == nil {
					left--
				}
				if left == 0 {
					w.killFor("it did not stop in time, and was killed")
				}
			}
		}
	})
	return func() {
		if close(ended); !unwatch() {
			<-watched
		}
	}
}

// waitFor runs a callback of the host's streams, files or store, whose time does not count against the worker.
// One that goes on asking long after its time is up cannot keep itself alive by that.
func (c *call) waitFor(callback func()) {
	if c.ctx.Err() != nil {
		c.late++
	}
	if c.late <= maxLate {
		c.hosted.Add(1)
		defer c.hosted.Add(-1)
	}
	callback()
}

// broken ends the session for a link that has failed.
func (c *call) broken(cause error) error {
	switch err := c.lost(cause); {
	case c.unwritten != nil:
		return c.ruin(c.unwritten)
	case errors.Is(c.ctx.Err(), context.Canceled):
		return c.ruin(c.ctx.Err())
	case c.ctx.Err() != nil:
		return c.ruin(limitError(&LimitError{Limit: gopy.LimitTime, Message: "the worker passed its deadline, and was killed"}))
	default:
		return c.ruin(err)
	}
}
