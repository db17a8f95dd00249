package journal

// This file records what a script writes. A journal holds only digests, and compares streams of bytes, however
// they are cut into writes.

import (
	"cmp"
	"context"
	"crypto/sha256"
	"encoding/hex"
	"fmt"
	"hash"
	"io"
	"slices"
)

// The names of the standard streams.
const (
	Stdout Text = "<stdout>"
	Stderr Text = "<stderr>"
	stdin  Text = "<stdin>"
)

// maxBacklog is many times any buffer's size.
const maxBacklog = 4 << 20

// writeEntryBytes is more than the entry of a write that has worked takes, but for its name.
const writeEntryBytes = 192

type outputs struct {
	// repeating has the entry that each stream is in the middle of.
	repeating map[lane]*repeat
	repeated  map[int]bool // Those of past.effects that were finished out of their turn.
	// backlog is what the script has written that the recording had yet to flush. It waits for the replay's end.
	backlog      []func() error
	backlogBytes int
}

// A repeat is a recorded write, as far as the replay has made it.
type repeat struct {
	*Entry
	done int
	sum  hash.Hash
}

const digestBytes = 12

// Digest returns a short text that stands for data.
func Digest(data []byte) string {
	sum := sha256.Sum256(data)
	return hex.EncodeToString(sum[:digestBytes])
}

// owed returns the first write of the outermost cell that the replay has yet to make, or 0.
func (c *Cursor) owed() int {
	for len(c.past.effects) > 0 && c.repeated[c.past.effects[0]] {
		delete(c.repeated, c.past.effects[0])
		c.past.effects = c.past.effects[1:]
	}
	if len(c.past.effects) > 0 && c.past.effects[0] < c.bound() {
		return c.past.effects[0]
	}
	return 0
}

// repeatOf returns the recorded write that comes next in want's lane, or nil.
func (c *Cursor) repeatOf(want *Entry) *repeat {
	key := want.lane()
	if r := c.repeating[key]; r != nil && (want.Name != Stderr || r.N > c.passed) {
		return r
	}
	var e *Entry
	if rest := c.past.lanes[key]; want.Name == Stderr {
		e = c.take(want, c.passed)
	} else if len(rest) > 0 && rest[0] < c.bound() {
		e, c.past.lanes[key] = c.past.entry(rest[0]), rest[1:]
	}
	if e == nil {
		return nil
	} else if c.repeating == nil {
		c.repeating, c.repeated = map[lane]*repeat{}, map[int]bool{}
	}
	c.repeating[key] = &repeat{Entry: e, sum: sha256.New()}
	return c.repeating[key]
}

// write passes over as much of p as the journal holds, and hands the rest to send. Want says where it goes.
//
// Stderr is not compared, since the wording of warnings and tracebacks differs between releases.
func (c *Cursor) write(want Entry, p []byte, send func(p []byte, at Int) (int, error)) (done int, err error) {
	want.Kind = kindWrite
	if err := c.refusal(); err != nil {
		return 0, err
	}
	for done < len(p) {
		r := c.repeatOf(&want)
		if r == nil {
			n, err := c.writeNew(want, p[done:], send)
			return done + n, err
		}
		n, inPlace := min(len(p)-done, r.Size-r.done), want.File == 0 || want.Mode != "" || want.At == r.At+Int(r.done)
		r.sum.Write(p[done : done+n])
		done, r.done = done+n, r.done+n
		if want.File != 0 && want.Mode == "" {
			want.At += Int(n)
		}
		if want.Name != Stderr && (!inPlace || r.done == r.Size && hex.EncodeToString(r.sum.Sum(nil)[:digestBytes]) != r.Digest) {
			return done, c.Fail(errorAt(r.N, "it holds %s, and the replay wrote something else", r.describe()))
		} else if r.done < r.Size {
			break
		}
		if delete(c.repeating, want.lane()); want.Name != Stderr {
			c.repeated[r.N] = true
		}
		if r.Error != nil {
			return done, r.Error.Err()
		}
	}
	return done, nil
}

func (c *Cursor) writeNew(want Entry, p []byte, send func(p []byte, at Int) (int, error)) (int, error) {
	switch {
	case c.showing && !c.Finished() && c.Replaying(), want.Name == Stderr && len(c.past.spine) > 0:
		return len(p), nil
	case c.showing, c.Finished(), c.Replaying() && c.backlogBytes+len(p) > maxBacklog:
		return 0, c.goLive(&want)
	case c.Replaying():
		p = slices.Clone(p)
		c.backlogBytes += len(p)
		c.backlog = append(c.backlog, func() error {
			if _, err := c.send(want, p, send); err != nil {
				return c.Fail(fmt.Errorf("writing to %s: %w", abridge(string(want.Name)), err)) // The script was told that it had worked.
			}
			return nil
		})
		return len(p), nil
	}
	if err := c.writeBacklog(); err != nil {
		return 0, err
	}
	return c.send(want, p, send)
}

func (c *Cursor) writeBacklog() error {
	backlog := c.backlog
	c.backlog, c.backlogBytes = nil, 0
	for _, write := range backlog {
		if err := write(); err != nil {
			return err
		}
	}
	return nil
}

func (c *Cursor) send(e Entry, p []byte, send func(p []byte, at Int) (int, error)) (int, error) {
	if err := cmp.Or(c.storeReadings(), c.reserve(writeEntryBytes+len(`\u0000`)*len(e.Name))); err != nil {
		return 0, err
	}
	n, err := send(p, e.At)
	if n = min(max(n, 0), len(p)); c.Over() != nil {
		return n, c.refusal()
	} else if err == nil {
		n = len(p)
	}
	if e.Size = n; e.Name != Stderr {
		e.Digest = Digest(p[:n])
	}
	interrupted := err != nil && c.run.Context().Err() != nil
	if !interrupted {
		e.Error = FileFailure(err)
	}
	if (n > 0 || e.Error != nil) && c.append(&e) != nil {
		return n, c.refusal()
	} else if interrupted {
		return n, c.run.Heed()
	}
	return n, err
}

// An Output is stdout or stderr under a journal.
type Output struct {
	c    *Cursor
	name Text
	host io.Writer
}

// Output returns the stream of that name. Host may be nil.
func (c *Cursor) Output(name Text, host io.Writer) *Output { return &Output{c, name, host} }

// Write implements io.Writer.
func (o *Output) Write(p []byte) (int, error) {
	if o.c.showing && o.c.Over() == nil {
		if n, err := o.toHost(p, 0); err != nil {
			return n, o.c.Fail(err)
		}
	}
	return o.c.write(Entry{Name: o.name}, p, o.toHost)
}

func (o *Output) toHost(p []byte, _ Int) (int, error) {
	switch host := o.host.(type) {
	case nil:
		return len(p), nil
	case interface {
		WriteContext(ctx context.Context, p []byte) (int, error)
	}:
		return host.WriteContext(o.c.run.Context(), p)
	}
	return o.host.Write(p)
}
