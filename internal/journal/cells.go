package journal

// This file records the calls into a session, which are its cells. Those that a tool makes are nested.

import (
	"maps"
	"math"
	"strings"

	"github.com/gopy/gopy/internal/budget"
)

// A cell is one that is under way.
type cell struct {
	n     int
	end   *Entry       // Nil unless the journal has it.
	outer *budget.Stop // The trap that was set before it began.
}

// SameSource looks past what an editor or a checkout may add or take away.
func SameSource(a, b Text) bool {
	plain := func(source Text) string {
		return strings.TrimSuffix(strings.ReplaceAll(strings.TrimPrefix(string(source), byteOrderMark), "\r\n", "\n"), "\n")
	}
	return a == b || plain(a) == plain(b)
}

// NextCell returns the cell that a replay must now make, or nil. It is nested in the call that the host is in, if any.
func (c *Cursor) NextCell() *Entry {
	if e := c.peek(); e != nil && e.Kind == kindCell && e.Call == c.caller() && c.over == nil {
		return e
	}
	return nil
}

func (c *Cursor) caller() int {
	if len(c.calls) == 0 {
		return 0
	}
	return c.calls[len(c.calls)-1]
}

// Foresee returns the limits under which NextCell ran, and how it ended, which is nil if it has not.
func (c *Cursor) Foresee(next *Entry) (limits map[string]Int, end *Entry) {
	if limits = next.Limits; limits == nil {
		limits = c.limits
	}
	return limits, c.endOf(next.N)
}

func (c *Cursor) endOf(n int) *Entry {
	if end := c.past.ends[n]; end != 0 {
		return c.past.entry(end)
	}
	return nil
}

// Enter begins a cell, and returns its entry: the journal's or, if that is at its end, want.
func (c *Cursor) Enter(want *Entry) (*Entry, error) {
	if want.Kind, want.Call = kindCell, c.caller(); len(c.cells) > 0 && want.Call == 0 {
		return nil, c.Fail(errorAt(c.length+1, "only a tool that is being called can call back into a session that has a journal"))
	}
	e, err := c.follow(want)
	if e == nil && err == nil {
		if e = want; maps.Equal(e.Limits, c.limits) {
			e.Limits = nil
		}
		err = c.extend(e)
	}
	if err != nil {
		return nil, err
	}
	if e.Limits != nil {
		c.limits = e.Limits
	}
	entered := cell{n: e.N, end: c.endOf(e.N), outer: c.run.Trap()}
	if end := entered.end; end != nil && end.Stop != nil && end.Stop.Release != "" && e.Form != want.Form {
		return nil, c.Fail(errorAt(end.N, "it is a stop in mid-computation, which is found again only if the source is given in the same form"))
	} else if err := c.expect(end, len(c.cells) > 0); err != nil {
		return nil, err
	}
	c.cells = append(c.cells, entered)
	return e, nil
}

// expect sets a trap for the stop that an entry, which may be nil, has in mid-computation.
func (c *Cursor) expect(e *Entry, nested bool) error {
	switch {
	case e == nil || e.Stop == nil:
	case e.Stop.Release != "" && e.Stop.Release != c.release:
		return c.Fail(errorAt(e.N, "it is a stop in mid-computation (%s), which only the release that made it can replay: that was %s, and this is %s",
			abridge(string(e.Stop.Message)), abridge(e.Stop.Release), c.release))
	case e.Stop.Steps > 0:
		c.run.SetTrap(e.Stop.again(nested))
	}
	return nil
}

// bound returns the number before which the entries of the outermost cell lie.
func (c *Cursor) bound() int {
	switch {
	case len(c.cells) == 0:
		return c.passed
	case c.cells[0].end == nil:
		return math.MaxInt
	}
	return c.cells[0].end.N
}

// Finished reports whether the journal holds the end of the outermost cell.
func (c *Cursor) Finished() bool { return len(c.cells) > 0 && c.cells[0].end != nil }

// CatchUp makes the stop that came from outside once the outermost cell had no more to compute, if there was one.
func (c *Cursor) CatchUp() {
	if e := c.peek(); e != nil && e.Kind == kindEnd && e.Stop != nil && e.Stop.Steps == 0 && !e.Stop.comesByItself() {
		_ = c.halt(e.Stop, false) // The run keeps the stop.
	}
}

// Leave ends the innermost cell. Raised names the exception that ended it. Stop may be nil, and where says where that came.
func (c *Cursor) Leave(raised string, stop *budget.Stop, where string) {
	left := c.cells[len(c.cells)-1]
	defer func() { c.cells = c.cells[:len(c.cells)-1] }()
	nested := len(c.cells) > 1
	if c.Over() != nil || nested && c.run.Stopped() != nil || stop != nil && stop.Reason == budget.StopInternal {
		c.cutCallBack = c.cutCallBack || nested && c.over != nil
		return // A nested cell then ends with the outermost.
	} else if nested {
		c.run.SetTrap(left.outer)
	}
	want := &Entry{Kind: kindEnd, Cell: left.n, Raised: Text(raised)}
	if stop != nil {
		want.Raised, want.Stop = "", stopOf(stop, c.release, where)
	}
	e := c.peek()
	switch isLike := e != nil && e.Kind == kindEnd && e.Cell == want.Cell && e.Raised == want.Raised && e.Stop.isLike(want.Stop); {
	case isLike && !nested && c.owed() != 0:
		_ = c.Fail(errorAt(c.owed(), "it holds %s, and the replay came to %s", c.past.entry(c.owed()).describe(), want.describe()))
	case isLike:
		c.advance()
	case stop != nil && !nested && (c.Replaying() || c.showing) && !e.explains(stop):
		c.over = stop // It is the replay's own, and no part of the journal.
	case e != nil && e.Stop != nil && want.Stop != nil:
		_ = c.Fail(errorAt(e.N, "it holds %s, and the replay stopped at another place", e.describe()))
	case e != nil:
		_ = c.Fail(errorAt(e.N, "it holds %s, and the replay came to %s", e.describe(), want.describe()))
	case c.goLive(want) == nil:
		_ = c.extend(want) // The cursor keeps a failure.
	}
}

// explains reports whether a stop of the replay is meant to be the one in e, which may be nil.
func (e *Entry) explains(stop *budget.Stop) bool {
	_, wasMadeAgain := stop.Cause.(*replayed) //nolint:errorlint // It is not wrapped.
	return wasMadeAgain || e != nil && e.Stop != nil && e.Stop.reason() == stop.Reason && e.Stop.comesByItself() && string(e.Stop.Message) == stop.Error()
}

func (s *Stop) isLike(other *Stop) bool {
	return s == other || s != nil && other != nil && s.Reason == other.Reason && s.Steps == other.Steps && s.Where == other.Where
}
