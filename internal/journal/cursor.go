package journal

import (
	"context"
	"encoding/json"
	"errors"
	"maps"
	"reflect"
	"slices"

	"github.com/gopy/gopy/internal/budget"
)

// A Cursor is one session's place in a Log. Only the goroutine whose turn it is may use it.
//
// Its methods fail with a stop of the run. After a pause or a fault of the journal's it is over: it lets
// nothing more through to the host, since a later replay would do that again.
type Cursor struct {
	log   *Log
	sink  Sink
	run   *budget.Run
	flush func()
	// release names the way in which this run counts steps and bytes.
	release string
	// past is the log as it was found. Its spine and its lanes lose their entries as those are replayed.
	past   index
	next   *Entry // The first of the spine, once it has been parsed.
	passed int    // The latest entry of the spine that was replayed or made.
	length int    // How many entries the log should have.

	over      error
	broken    bool // An entry could not be appended, so no other may be.
	unwritten int  // The entries that were left out, which have negative numbers.
	muted     bool
	// showing is set for a replay that shows its output, and never asks the host for anything.
	showing bool

	cells []cell
	// cutCallBack says that a nested cell was left without an end.
	cutCallBack bool
	calls       []int          // The calls that the host is in, the outermost first.
	fresh       map[int]*Entry // The outcomes that have been recorded or parsed, until they are forgotten.
	limits      map[string]Int // Those of the latest cell.
	polls       Int            // How often nothing had landed, since passed.

	clocks  [len(clockNames)]clock
	entropy map[string]Text // What is left of the latest entry for each purpose.
	outputs
	disk
}

// NewCursor returns a Cursor at the beginning of the log, and makes the run exact. Flush empties the script's buffers.
func NewCursor(log *Log, sink Sink, run *budget.Run, flush func()) *Cursor {
	log.mu.Lock()
	defer log.mu.Unlock()
	c := &Cursor{log: log, sink: sink, run: run, flush: flush, past: log.index, length: len(log.entries), fresh: map[int]*Entry{}, entropy: map[string]Text{}}
	c.past.lanes, c.past.ends, c.past.inFlight = maps.Clone(log.lanes), maps.Clone(log.ends), maps.Clone(log.inFlight)
	c.release = release()
	run.MakeExact()
	return c
}

// ReplayPatience is how many times its time limits a call has when the journal holds its end. It may have
// used all of them, on a faster machine.
const ReplayPatience = 4

// ShowKey is the key of a context under which a session shows its journal: see Cursor.Show.
type ShowKey struct{}

// EndKey is the key of a context whose session becomes a template and is then closed. No journal holds
// the making of a template, so each call finalises its garbage while that can still be recorded.
type EndKey struct{}

// FarKey is the key of a context whose session has its host's globals and modules from another process: see Cursor.CountAsFar.
type FarKey struct{}

// CountAsFar makes the run one of another release. The host's process does part of the work of crossing, so its
// counts are not those of a run in that process, and would find a stop in mid-computation in another place.
func (c *Cursor) CountAsFar() { c.release = release() + " in a worker" }

// Show makes the replay one for a person to watch. What the script prints is printed again, nothing
// is appended, and where the entries end, so does the run.
func (c *Cursor) Show() { c.showing = true }

// Showing reports whether Show was called.
func (c *Cursor) Showing() bool { return c.showing }

// Start records the settings, or checks those of them that the host must give again.
func (c *Cursor) Start(settings *Settings) error {
	if c.length == 0 {
		return c.append(&Entry{Kind: kindHeader, Version: Version, Settings: settings})
	} else if difference := settings.differsFrom(c.past.entry(1).Settings); difference != "" {
		return c.Fail(errorAt(1, "%s", difference))
	}
	for _, n := range slices.Sorted(maps.Keys(c.past.inFlight)) {
		if c.past.inFlight[n] && !c.showing {
			return c.Fail(errorAt(n, "%s was in flight, and may or may not have had its effect: decide with Journal.Retry or Journal.Answer",
				c.past.entry(n).describe()))
		}
	}
	return nil
}

// Fail ends the use of the journal, and stops the run with err, unless either has happened already.
func (c *Cursor) Fail(err error) error {
	if c.Over() == nil {
		c.over = err
	}
	return c.run.Stop(budget.StopHost, c.over)
}

// Over returns the pause or the fault that has ended the use of the journal, or nil.
func (c *Cursor) Over() error {
	if stop := c.run.Stopped(); c.over == nil && stop != nil {
		if errors.Is(stop.Cause, ErrPause) {
			c.over = stop.Cause
		} else if cause := context.Cause(c.run.Context()); stop.Reason == budget.StopCanceled && errors.Is(cause, ErrPause) {
			c.over = cause
		}
	}
	return c.over
}

// Paused reports whether the run has been paused.
func (c *Cursor) Paused() bool { return errors.Is(c.Over(), ErrPause) }

// refusal returns the stop for anything that a cursor which is over is asked to do, or nil.
func (c *Cursor) refusal() error {
	if c.Over() != nil {
		return c.Fail(nil)
	}
	return nil
}

// Mute lets the calls into the session that follow reach the host without being recorded, until it is undone.
func (c *Cursor) Mute(muted bool) { c.muted = muted }

// Replaying reports whether the journal holds more that the script must do.
func (c *Cursor) Replaying() bool { return len(c.past.spine) > 0 || c.owed() != 0 }

func (c *Cursor) append(e *Entry) error {
	if c.broken {
		return c.Fail(nil)
	} else if c.muted || c.showing {
		c.unwritten++
		e.N = -c.unwritten
		return nil
	}
	if e.Kind != kindClock {
		if err := c.storeReadings(); err != nil {
			return err
		}
	}
	if err := c.log.append(e, c.length, c.sink); err != nil {
		c.broken = true
		return c.Fail(err)
	}
	c.length++
	return nil
}

// reserve comes before something that is recorded only once it has been done. It fails if an entry of that size would.
func (c *Cursor) reserve(size int) error {
	if c.muted || c.showing {
		return nil
	} else if err := c.log.Admits(size, c.length, c.sink); err != nil {
		c.broken = true
		return c.Fail(err)
	}
	return nil
}

// peek returns the next entry of the spine, or nil.
func (c *Cursor) peek() *Entry {
	if c.next == nil && len(c.past.spine) > 0 {
		c.next = c.past.entry(c.past.spine[0])
	}
	return c.next
}

func (c *Cursor) advance() *Entry {
	e := c.peek()
	c.past.spine, c.next, c.passed, c.polls = c.past.spine[1:], nil, e.N, 0
	return e
}

// follow returns the next entry of the spine, which must be like want. If there is none it returns nil, and the
// caller is to ask the host and then call extend.
func (c *Cursor) follow(want *Entry) (*Entry, error) {
	if err := c.refusal(); err != nil {
		return nil, err
	}
	switch e := c.peek(); {
	case e == nil:
		return nil, c.goLive(want)
	case e.isLike(want):
		return c.advance(), nil
	}
	return nil, c.depart(want)
}

func (e *Entry) isLike(other *Entry) bool {
	return e.Kind == other.Kind && e.Op == other.Op && e.File == other.File && (e.Name == other.Name || e.File != 0) &&
		e.Mode == other.Mode && e.Call == other.Call && e.Of == other.Of && e.Last == other.Last && e.Entry == other.Entry &&
		SameSource(e.Source, other.Source) && sameJSON(e.Args, other.Args) && sameJSON(e.Kwargs, other.Kwargs)
}

// sameJSON looks past the spelling of strings and numbers, and the order of keys, which a store may change.
func sameJSON(a, b json.RawMessage) bool {
	var x, y any
	return string(a) == string(b) || json.Unmarshal(a, &x) == nil && json.Unmarshal(b, &y) == nil && reflect.DeepEqual(x, y)
}

func (c *Cursor) extend(e *Entry) error {
	if err := c.append(e); err != nil {
		return err
	}
	c.passed, c.polls = max(c.passed, e.N), 0
	return nil
}

// isBehind is Replaying, once the script's buffers have been emptied if that may help. The release that recorded may
// have had smaller ones.
func (c *Cursor) isBehind() bool {
	if len(c.past.spine) == 0 && c.owed() != 0 {
		c.flush()
	}
	return c.Replaying()
}

// goLive makes sure that the script has done all that the journal holds, before it does something new.
func (c *Cursor) goLive(want *Entry) error {
	if want.Kind != kindWrite {
		c.isBehind()
	}
	switch n := c.owed(); {
	case c.Over() != nil:
		return c.refusal()
	case len(c.past.spine) > 0:
		return c.depart(want)
	case n != 0:
		return c.Fail(errorAt(n, "it holds %s, and the script went on to %s", c.past.entry(n).describe(), want.describe()))
	case c.showing:
		return c.Fail(errorAt(c.length, "the recording ends here, before %s", want.describe()))
	}
	if err := c.reserve(0); err != nil {
		return err
	}
	return c.writeBacklog()
}

// depart deals with something that the journal does not hold in this place. If the cell was stopped next, that is
// what was cut short.
func (c *Cursor) depart(want *Entry) error {
	e := c.peek()
	if stop := c.run.Stopped(); stop != nil {
		return stop
	} else if e.Kind == kindEnd && e.Stop != nil && e.Stop.Release == "" {
		return c.halt(e.Stop, len(c.cells) > 1 && e.Cell == c.cells[len(c.cells)-1].n)
	}
	return c.Fail(errorAt(e.N, "it holds %s, and the replay came to %s", e.describe(), want.describe()))
}

// halt makes a recorded stop again, here.
func (c *Cursor) halt(stop *Stop, nested bool) error {
	trap := stop.again(nested)
	if trap.Steps = 0; !nested {
		c.run.SetTrap(trap) // So that no call back takes it for its own.
	}
	return c.run.Stop(trap.Reason, trap.Cause)
}

// seek returns the number of the next entry of want's lane that was made since the entry after, and before the next
// of the spine, or 0. It drops those that are older.
func (c *Cursor) seek(want *Entry, after int) int {
	rest := c.past.lanes[want.lane()]
	for ; len(rest) > 0 && rest[0] <= after; rest = rest[1:] {
		c.drop(want)
	}
	if len(rest) == 0 || len(c.past.spine) > 0 && rest[0] > c.past.spine[0] {
		return 0
	}
	return rest[0]
}

func (c *Cursor) drop(want *Entry) { c.past.lanes[want.lane()] = c.past.lanes[want.lane()][1:] }

// take returns the entry that seek finds, or nil, and drops it too.
func (c *Cursor) take(want *Entry, after int) *Entry {
	n := c.seek(want, after)
	if n == 0 {
		return nil
	}
	c.drop(want)
	return c.past.entry(n)
}

// mayLook is goLive for something that changes nothing, and that its lane does not hold.
func (c *Cursor) mayLook(want *Entry) error {
	if err := c.refusal(); err != nil {
		return err
	} else if len(c.past.spine) > 0 || c.showing || len(c.backlog) > 0 {
		return c.goLive(want)
	}
	return nil
}

// cutShort returns the stop of the run if that may be why the host failed with err. Such a failure is not recorded.
func (c *Cursor) cutShort(err error) error {
	if err != nil && c.run.Context().Err() != nil {
		return c.run.Heed()
	}
	return nil
}

// decode fills target from the value of an entry.
func (c *Cursor) decode(e *Entry, target any) error {
	if e.Error != nil {
		return e.Error.Err()
	} else if e.Value == nil {
		return nil
	} else if err := unmarshal(e.Value, target); err != nil {
		return c.Fail(errorAt(e.N, "its value is malformed: %s", abridge(err.Error())))
	}
	return nil
}
