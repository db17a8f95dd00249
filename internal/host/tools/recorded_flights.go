package tools

// This file runs async tools under a journal. A call's outcome is recorded as soon as the thread finds it, and
// apart from that the moment at which the script learns of it.

import (
	"cmp"
	"context"
	"errors"
	"slices"

	"github.com/gopy/gopy/internal/journal"
	"github.com/gopy/gopy/modules/streams"
	"github.com/gopy/gopy/object"
)

// recordedTraffic takes the place of traffic's flying and queue.
type recordedTraffic struct {
	// awaited has the flights that the script waits for, by call. It is the same in a replay, unlike what follows.
	awaited map[int]*flight
	// A flight is held while the journal is replayed, and then waits, runs and is done.
	held, waiting, done []*flight            `heap:"cache"`
	running             map[*flight]struct{} `heap:"cache"`
	pause               error                `heap:"cache"` // What one of them has returned, or nil.
}

func (k *Kit) startRecorded(t *object.Thread, f *flight) error {
	j, r := t.Host.Journal, f.cargo.request
	if r == nil {
		return j.Failf(0, "%s was called before the session had a journal", f.tool.qualName)
	} else if err := k.announce(t, r, true); err != nil {
		return err
	}
	if k.awaited == nil {
		k.awaited, k.running = map[int]*flight{}, map[*flight]struct{}{}
	}
	if k.awaited[r.Call], k.held = f, append(k.held, f); j.Replaying() || j.Showing() {
		return nil
	}
	return k.dispatch(t)
}

// dispatch launches the flights that have no outcome, as far as there is room. The replay is over.
func (k *Kit) dispatch(t *object.Thread) error {
	j := t.Host.Journal
	replayed := len(k.done)
	for _, f := range k.held {
		if j.HasOutcome(f.cargo.call()) {
			k.done = append(k.done, f)
		} else {
			k.waiting = append(k.waiting, f)
		}
	}
	k.held = nil
	slices.SortFunc(k.done[replayed:], func(a, b *flight) int { return j.EndedAt(a.cargo.call()) - j.EndedAt(b.cargo.call()) })
	for len(k.waiting) > 0 && int64(len(k.running)) < t.Host.Limits.MaxToolsInFlight && k.pause == nil && t.Context().Err() == nil {
		f := k.waiting[0]
		if k.waiting[0], k.waiting = nil, k.waiting[1:]; f.future.Absent() {
			continue
		} else if err := f.cargo.request.launch(t, true); err != nil {
			return err
		}
		k.launch(t, f)
		k.running[f] = struct{}{}
	}
	return nil
}

// call returns the number of the call, or 0 once it has been delivered.
func (c *cargo) call() int {
	if c.request == nil {
		return 0
	}
	return c.request.Call
}

// collect records the outcomes of the flights whose goroutines have ended. Grounded says that they were cancelled, as the cell ended.
func (k *Kit) collect(t *object.Thread, grounded bool) (err error) {
	if k.tower == nil {
		return nil
	}
	j := t.Host.Journal
	for _, f := range k.tower.takeLanded() {
		c := f.cargo
		delete(k.running, f)
		switch cause := k.host.StopCause(c.err); {
		case f.future.Absent():
		case errors.Is(cause, journal.ErrPause):
			k.pause, err = cmp.Or(k.pause, cause), cmp.Or(err, j.Pause(c.call()))
		case c.err != nil && t.Context().Err() != nil && (t.Stopped() != nil || !grounded):
			// The stop may be why it failed, so nobody knows what it has done.
		default:
			if grounded && errors.Is(c.err, context.Canceled) {
				c.err = errGrounded
			}
			k.done, err = append(k.done, f), cmp.Or(err, k.host.Recorder().Note(c.request, c.results(), c.err))
			if c.in, c.outcome = nil, (outcome{}); len(c.request.Held) == 0 { // A sequence may use the context for as long as it is read.
				c.cancel()
			}
		}
	}
	return err
}

// landedRecorded is flightLanded under a journal.
func (k *Kit) landedRecorded(t *object.Thread) (object.Value, error) {
	j := t.Host.Journal
	if len(k.awaited) == 0 {
		return object.EmptyTuple, nil
	} else if err := streams.FlushAll(t); err != nil {
		return object.Value{}, err
	}
	calls, live, err := j.Landed()
	if live && err == nil {
		calls, err = k.land(t)
	} else if !live {
		select {
		case t.Bell() <- struct{}{}: // If the replay ends before the loop's next wait, that must come back here.
		default:
		}
	}
	if err != nil || len(calls) == 0 {
		return object.EmptyTuple, err
	}
	futures := t.NewList()
	t.HostRan()
	for _, call := range calls {
		f := k.awaited[call]
		if f == nil || !j.HasOutcome(call) {
			return object.Value{}, j.Failf(0, "it holds the end of call %d, which is not one that has ended and is awaited", call)
		} else if err := f.deliver(t, futures); err != nil {
			return object.Value{}, err
		}
	}
	return futures.Value(), nil
}

// land returns the calls that have ended since it last did, and records that.
func (k *Kit) land(t *object.Thread) (calls []int, err error) {
	if err := cmp.Or(k.collect(t, false), k.dispatch(t)); err != nil {
		return nil, err
	} else if k.pause != nil {
		return nil, t.Host.Journal.Fail(k.pause)
	}
	for _, f := range k.done {
		if f.future.Present() {
			calls = append(calls, f.cargo.call())
		}
	}
	k.done = nil
	return calls, t.Host.Journal.Land(calls)
}

// deliver is unload under a journal.
func (f *flight) deliver(t *object.Thread, due *object.List) error {
	defer t.Release(t.Mark())
	k, r, future := f.tool.kit, f.cargo.request, f.future
	t.Push(f.Value())
	t.Push(future)
	delete(k.awaited, r.Call)
	f.future, f.cargo, f.bytes = object.Value{}, &cargo{}, 0
	value, err := k.host.Recorder().Deliver(r)
	if f.value, f.failure = value, object.AsException(err); err != nil && f.failure == nil {
		return err
	}
	return due.Append(t, future)
}

func (k *Kit) cancelRecorded(t *object.Thread, f *flight) error {
	call := f.cargo.call()
	if k.awaited[call] != f {
		return nil
	}
	delete(k.awaited, call)
	return t.Host.Journal.Drop(call)
}

// landRecorded is Land under a journal. A pause first lets the calls under way end, for as long as the
// run's time lasts, since nobody could say what one that was cancelled has done.
func (k *Kit) landRecorded(t *object.Thread) {
	j := t.Host.Journal
	if t.Stopped() == nil && !j.Replaying() && !j.Showing() && len(k.held) > 0 {
		_ = k.dispatch(t) // The thread keeps a stop.
	}
	if k.tower != nil {
		if j.Paused() {
			k.tower.await(t)
		}
		for f := range k.running {
			f.cargo.cancel()
		}
		k.tower.await(t)
		if _ = k.collect(t, true); k.pause != nil && t.Stopped() == nil {
			_ = j.Fail(k.pause)
		}
	}
	if t.Stopped() == nil && !j.Replaying() && !j.Showing() {
		for _, f := range k.waiting {
			if f.future.Present() && k.host.Recorder().Note(f.cargo.request, nil, errGrounded) == nil {
				k.done = append(k.done, f)
			}
		}
	}
	k.waiting, k.pause = nil, nil
	if j.CatchUp(); t.Stopped() != nil {
		for call := range k.awaited {
			j.Forget(call)
		}
		k.recordedTraffic = recordedTraffic{}
	}
}
