package sqlite3

import (
	"errors"
	"time"

	wasm "github.com/ncruces/go-sqlite3-wasm/v6"

	"github.com/gopy/gopy/object"
)

// minStack is how much of SQLite's 64 KiB of stack must be left for a callback to enter it again.
const minStack = 24 << 10

// errAbandoned unwinds the frames of an engine that was discarded under them.
var errAbandoned = errors.New("sqlite3: the engine is gone")

// An engine is an instance of SQLite. The open databases of a run share one.
type engine struct {
	// Xenv is nil, so that an import which engine lacks, such as fopen or system, is a fault.
	wasm.Xenv `census:"-"`

	t      *object.Thread `census:"-"`
	lib    *wasm.Module   `census:"-"`
	fuse   *fuse          `census:"-"`
	memory []byte
	files  []*file // By handle; nil where one is free.
	// images holds the files of the VFS memdb that are open.
	images map[string]*node

	databases int
	released  int // How many handles finalisers have closed.
	dead      bool

	activation
}

// An activation is the state of the innermost call into SQLite.
type activation struct {
	current *database
	outside bool          // SQLite has called out, so a panic is not its own.
	patient time.Duration // The busy timeout, if SQLite would have waited for a lock.
	// failure takes the place of the call's result. Excuse explains it, if it is an error.
	failure, excuse error `census:"-"`
}

// engineOf returns the run's engine, which is started by the first call into it.
func engineOf(t *object.Thread) *engine {
	s := object.State[state](t)
	if s.engine == nil {
		s.engine = &engine{t: t, images: map[string]*node{}}
		s.engine.fuse = &fuse{memory: &s.engine.memory}
		s.engines++
	}
	return s.engine
}

// start reports whether there was the memory for it.
func (e *engine) start() bool {
	if e.lib != nil {
		return true
	}
	const firstPages = 5
	if e.Grow(firstPages, firstPages) < 0 {
		return false
	}
	e.lib = wasm.New(e)
	e.useRunZone()
	e.lib.X_initialize()
	return true
}

// call is the only way into SQLite. Work may call back into Python, which may come here again. All
// such calls must end in the reverse of the order in which they began, since they share SQLite's stack.
//
// After a fault, such as the overflow of that stack, nothing in SQLite's memory can be trusted: the engine
// is discarded with every database that is open in it.
func (e *engine) call(db *database, work func()) (ended activation) {
	if e.dead {
		return activation{failure: e.lost()}
	}
	outer := e.activation
	if outer.current == nil {
		e.fuse.light(e.t.Context())
	} else if e.lib != nil && *e.lib.X__stack_pointer() < minStack {
		return activation{failure: e.t.Raise(object.RecursionError, "maximum recursion depth exceeded in the callbacks of SQLite")}
	}
	e.activation = activation{current: db}
	db.calls++
	e.t.Pin()
	finished := false
	defer func() {
		e.t.Unpin()
		ended, e.activation = e.activation, outer
		if db.calls--; outer.current == nil {
			e.fuse.snuff()
		}
		if finished {
			return
		}
		if !ended.outside {
			_ = recover()
		}
		e.closeFiles()
		if e.discard(); !ended.outside {
			ended.failure = e.lost()
		}
	}()
	work()
	finished = true
	return ended
}

// callOut runs work that may enter Python or the host. It must not touch SQLite's memory, except through
// slices that it was given. Callers pass on any error that a script must hear of with fail.
func (e *engine) callOut(work func(t *object.Thread) error) error {
	mark := e.t.Mark()
	e.outside = true
	err := work(e.t)
	e.outside = false
	if e.t.Release(mark); e.dead {
		panic(errAbandoned)
	}
	if err != nil && object.AsException(err) == nil {
		e.failure = err // A stop.
	}
	return err
}

// fail makes err the result of the current call, unless it has one.
func (e *engine) fail(err error) {
	if e.failure == nil {
		e.failure = err
	}
}

func (e *engine) lost() error {
	if err := e.t.Poll(); err != nil {
		return err
	}
	return e.t.Raise(object.MemoryError, "SQLite overflowed its stack of 64 KiB or was cut short, and its open connections are lost")
}

func (e *engine) discard() {
	e.fuse.remove()
	e.dead, e.memory, e.files, e.images = true, nil, nil, nil
	if s := object.State[state](e.t); s.engine == e {
		s.engine = nil
	}
}
