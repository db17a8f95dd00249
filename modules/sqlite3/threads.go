package sqlite3

// This file lets Python's threads share SQLite. All calls into it use one stack, so they must end in the reverse of
// the order in which they began. Only the outermost may therefore give up its turn, and those that
// other threads make meanwhile keep theirs to the end.

import "github.com/gopy/gopy/object"

// turnInstructions is how long SQLite works before it lets other threads run.
const turnInstructions = 1 << 16

// dive is call for work that compiles or runs SQL. That may take long, and megabytes of Go's stack, which a thread would keep.
func (e *engine) dive(db *database, work func()) (ended activation) {
	mayShare := !e.t.Pinned() && e.run.calls == 0
	if stop := e.t.OnSpareStack(func() error {
		ended = e.enter(db, mayShare, work)
		return nil
	}); stop != nil {
		ended.failure = stop
	}
	return ended
}

// sharing is callOut for the places where SQLite expects other connections to be used.
func (e *engine) sharing(work func(t *object.Thread) error) error {
	return e.callOut(func(t *object.Thread) error {
		if e.mayShare {
			t.Unpin()
			defer t.Pin()
		}
		return work(t)
	})
}

// spend counts SQLite's instructions as steps, and now and then lets other threads run.
func (e *engine) spend(instructions int) error {
	return e.sharing(func(t *object.Thread) error {
		err := t.Spend(instructions)
		if e.worked += instructions; err != nil || e.worked < turnInstructions {
			return err
		}
		e.worked = 0
		return t.GiveOthersTime()
	})
}

// A claim lets one thread at a time work on a connection, as SQLite's own mutex would.
type claim struct {
	holder *object.Strand `heap:"weak"`
	line   object.WaitLine
	// overtaken is set when a thread has been woken in vain.
	overtaken bool
}

// hold runs work with the claim. Letting go does not end the turn, so that what a method of
// the library does in several calls stays together.
func (c *claim) hold(t *object.Thread, work func() error) error {
	self := t.Strand()
	if c.holder == self {
		return work()
	}
	if c.holder == nil && c.overtaken {
		c.overtaken = false
		if err := t.Yield(); err != nil {
			return err
		}
	}
	for c.holder != nil {
		if _, err := t.Wait(&c.line, object.Forever); err != nil {
			return err
		}
		c.overtaken = c.holder != nil
	}
	c.holder = self
	defer func() {
		c.holder = nil
		c.line.WakeAll(t)
	}()
	return work()
}
