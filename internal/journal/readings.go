package journal

// This file records what a script reads of the clocks, of entropy and of its threads' fortunes.

import (
	"crypto/rand"
	"math"
	"time"
)

// A Clock is one of those that a run reads.
type Clock int

// The clocks.
const (
	Wall  Clock = iota // The script's own.
	Timer              // That by which the timeouts of threads are measured.
)

var clockNames = [...]string{Wall: "wall", Timer: "timer"}

// maxReadings is how many share an entry. They are stored before any other entry, so a crash loses none that had an effect.
const maxReadings = 512

// A clock has the readings of one entry, each as the nanoseconds since the one before.
type clock struct {
	last     time.Time
	known    bool
	replayed []Int  // Those that are left.
	segment  int    // The entry of the spine that they follow.
	unstored *Entry // It may be nil.
}

// Read returns a reading of a clock, which is read unless the journal has one.
//
// Another release's library may look at the clock more often or less. So readings that are left at the next entry of the
// spine are dropped, and if they run out before it, the clock stands still.
func (c *Cursor) Read(which Clock, read func() time.Time) time.Time {
	k, want := &c.clocks[which], &Entry{Kind: kindClock, Op: clockNames[which]}
	if len(k.replayed) == 0 || k.segment != c.passed {
		k.replayed, k.segment = nil, c.passed
		if e := c.take(want, c.passed); e != nil {
			k.last, k.known, k.replayed = time.Unix(int64(e.At), 0), true, e.Nanos
		} else if later := c.past.lanes[want.lane()]; !k.known && len(later) > 0 {
			e = c.past.entry(later[0])
			k.last, k.known = time.Unix(int64(e.At), int64(e.Nanos[0])), true
		}
	}
	if len(k.replayed) > 0 {
		k.last, k.replayed = k.last.Add(time.Duration(k.replayed[0])), k.replayed[1:]
		return k.last
	} else if k.known && c.isBehind() || c.mayLook(want) != nil {
		return k.last
	}
	now := read()
	now = time.Unix(now.Unix(), int64(now.Nanosecond()))
	if gap := now.Sub(k.last); k.unstored != nil && (len(k.unstored.Nanos) == maxReadings || gap.Abs() == math.MaxInt64) {
		_ = c.storeReadings() // The run keeps the stop.
	}
	if k.unstored == nil && !c.muted {
		k.last, k.unstored = time.Unix(now.Unix(), 0), &Entry{Kind: kindClock, Op: want.Op, At: Int(now.Unix())}
	}
	if k.unstored != nil {
		k.unstored.Nanos = append(k.unstored.Nanos, Int(now.Sub(k.last)))
	}
	k.last, k.known = now, true
	return now
}

func (c *Cursor) storeReadings() error {
	for i := range c.clocks {
		if e := c.clocks[i].unstored; e != nil {
			if c.clocks[i].unstored = nil; c.append(e) != nil {
				return c.Fail(nil)
			}
		}
	}
	return nil
}

// Entropy fills p from the journal or else, as when c is nil, from the operating system. It is the one source of what
// no seed fixes. Each purpose has its own stream of bytes, which a replay may lengthen: another release may seed a
// generator that this one does not.
func (c *Cursor) Entropy(purpose string, p []byte) {
	if c == nil {
		_, _ = rand.Read(p) // It never fails.
		return
	}
	want := &Entry{Kind: kindEntropy, Op: purpose}
	for len(p) > 0 {
		left := c.entropy[purpose]
		if rest := c.past.lanes[want.lane()]; left == "" && len(rest) > 0 {
			left, c.past.lanes[want.lane()] = c.past.entry(rest[0]).Data, rest[1:]
		} else if left == "" {
			if _, _ = rand.Read(p); c.isBehind() || c.mayLook(want) == nil {
				want.Data = Text(p)
				_ = c.append(want) // The run keeps the stop.
			}
			return
		}
		n := copy(p, left)
		p, c.entropy[purpose] = p[n:], left[n:]
	}
}

// A Turn is how a wait ended.
type Turn struct {
	// Thread is the one that runs next, or 0 if no other could.
	Thread int `json:"thread,omitempty"`
	// Due has the threads whose timeouts have passed, and Rang says that an async call has ended.
	Due  []int `json:"due,omitempty"`
	Rang bool  `json:"rang,omitempty"`
	// Idle is the nanoseconds for which no thread had anything to do.
	Idle Int `json:"idle,omitempty"`
}

// Wait replays a wait through repeat, which reports whether the turn is possible. If the journal is at
// its end, it records what wait returns.
func (c *Cursor) Wait(repeat func(Turn) bool, wait func() (Turn, error)) error {
	want := &Entry{Kind: kindWait}
	e, err := c.follow(want)
	switch {
	case err != nil:
		return err
	case e != nil && !repeat(e.Turn):
		return c.Fail(errorAt(e.N, "it holds a turn of threads that are not waiting as they were"))
	case e != nil:
		return nil
	}
	if err := c.storeReadings(); err != nil {
		return err
	} else if want.Turn, err = wait(); err != nil {
		return err
	}
	return c.extend(want)
}
