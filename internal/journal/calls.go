package journal

// This file records the calls that must be made exactly once. Each has an entry before it is made, and one when it has ended.

import "github.com/gopy/gopy/internal/budget"

// The Op of a call that is not a tool's.
const (
	opChange = "change"
	// OpNext asks an iterator of the host's for an item.
	OpNext = "next"
)

// Announce finds a call in the journal, or records it, and returns its number. If there is no Outcome, the
// caller goes on to Launch it.
func (c *Cursor) Announce(want *Entry) (call int, err error) {
	want.Kind = kindCall
	e, err := c.follow(want)
	if e == nil && err == nil {
		e, err = want, c.extend(want)
	}
	if err != nil {
		return 0, err
	}
	return e.N, nil
}

// Outcome returns the return of a call, or nil. That of a call which was made in this session is given only until Forget.
func (c *Cursor) Outcome(call int) *Entry {
	if c.fresh[call] == nil && c.past.ends[call] != 0 {
		c.fresh[call] = c.endOf(call)
	}
	return c.fresh[call]
}

// HasOutcome reports whether Outcome has one.
func (c *Cursor) HasOutcome(call int) bool { return c.fresh[call] != nil || c.past.ends[call] != 0 }

// EndedAt returns the number of the return that the journal had for a call when the session began, or 0.
func (c *Cursor) EndedAt(call int) int { return c.past.ends[call] }

// Drop records that the script no longer waits for an async call, unless that has ended.
func (c *Cursor) Drop(call int) error {
	defer c.Forget(call)
	if c.HasOutcome(call) || c.Finished() || c.Over() != nil {
		return nil
	}
	return c.Return(call, &Entry{Dropped: true})
}

// HasOpenCallBack reports whether a pause has come inside a call back, and so left the calls around it unfinished.
func (c *Cursor) HasOpenCallBack() bool { return c.cutCallBack }

// Forget lets go of an outcome that will not be asked for again.
func (c *Cursor) Forget(call int) { delete(c.fresh, call) }

// Launch comes before the host is asked for a call that has no outcome, which is then in flight.
func (c *Cursor) Launch(call int, queued bool) error {
	want := &Entry{Kind: kindStart, Call: call}
	_, wasPending := c.past.inFlight[call]
	switch {
	case c.refusal() != nil:
		return c.refusal()
	case !queued && call > len(c.past.entries) || call < 0:
		return nil
	case c.showing:
		return c.Fail(errorAt(call, "the recording ends during %s", c.past.entry(call).describe()))
	case call <= len(c.past.entries) && !wasPending:
		return c.Fail(errorAt(call, "the call has no outcome, though its cell has ended"))
	}
	if e := c.peek(); e == nil || e.Kind != kindCell || e.Call != call { // Or else its calls back are to be replayed.
		if call <= len(c.past.entries) {
			want = c.past.entry(call)
		}
		if err := c.goLive(want); err != nil {
			return err
		}
	}
	return c.append(&Entry{Kind: kindStart, Call: call})
}

// Within runs the host's part of a call that the script waits for, or the replay of that. The cells that
// begin meanwhile are its calls back.
func (c *Cursor) Within(call int, outcome *Entry, work func()) error {
	if err := c.expect(outcome, false); err != nil {
		return err
	}
	c.calls = append(c.calls, call)
	defer func() { c.calls = c.calls[:len(c.calls)-1] }()
	if work(); c.run.Stopped() == nil && c.NextCell() != nil {
		return c.Fail(errorAt(c.peek().N, "it holds a call back, %s, which the tool did not make again", c.peek().describe()))
	}
	return nil
}

// Pause records that a call is to be made again.
func (c *Cursor) Pause(call int) error { return c.append(&Entry{Kind: kindPause, Call: call}) }

// Return records the outcome of a call.
func (c *Cursor) Return(call int, outcome *Entry) error {
	outcome.Kind, outcome.Call = kindReturn, call
	c.fresh[call] = outcome
	return c.append(outcome)
}

// Interrupted records that the stop of the run has cut a call short, for good.
func (c *Cursor) Interrupted(call int) {
	if stop := c.run.Stopped(); c.Over() == nil && !c.Replaying() && stop.Reason != budget.StopInternal {
		_ = c.Return(call, &Entry{Stop: stopOf(stop, c.release, "")}) // The cursor keeps a failure.
		c.Forget(call)
	}
}

// Halt makes the stop with which a call ended.
func (c *Cursor) Halt(stop *Stop) error { return c.halt(stop, false) }

// Landed returns the async calls of which the script is now to learn, from the journal. If that is at its end, it
// reports that the caller is to find them out and call Land.
func (c *Cursor) Landed() (calls []int, live bool, err error) {
	if err := c.refusal(); err != nil {
		return nil, false, err
	} else if e := c.peek(); e != nil && e.Kind == kindLand && c.polls >= e.Polls {
		return c.advance().Calls, false, nil
	} else if c.Replaying() {
		c.polls++
		return nil, false, nil
	}
	return nil, true, c.goLive(&Entry{Kind: kindLand})
}

// Land records what Landed could not tell.
func (c *Cursor) Land(calls []int) error {
	if len(calls) == 0 {
		c.polls++
		return nil
	}
	return c.extend(&Entry{Kind: kindLand, Calls: calls, Polls: c.polls})
}

// Failf is Fail with an Error about an entry, which is the latest if that is 0.
func (c *Cursor) Failf(entry int, format string, args ...any) error {
	if entry == 0 {
		entry = c.passed
	}
	return c.Fail(errorAt(entry, format, args...))
}

// Room returns the most that an entry may take.
func (c *Cursor) Room() int64 { return c.sink.Limit }
