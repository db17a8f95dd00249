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
	wasm.Xenv `heap:"host"`

	t      *object.Thread `heap:"weak"`
	run    *state         `heap:"weak"`
	lib    *wasm.Module   `heap:"host"`
	fuse   *fuse          `heap:"cache"`
	memory []byte
	files  []*file // By handle; nil where one is free.
	// images holds the files of the VFS memdb that are open.
	images map[string]*node

	databases int
	released  int   // How many handles finalisers have closed.
	logWrites int64 // How many writes there have been to write-ahead logs.
	worked    int   // The instructions since other threads could run.
	dead      bool

	activation
}

// An activation is the state of the innermost call into SQLite.
type activation struct {
	current  *database
	outside  bool          // SQLite has called out, so a panic is not its own.
	mayShare bool          // Other threads may run during a callback.
	patient  time.Duration // The busy timeout, if SQLite would have waited for a lock.
	// failure takes the place of the call's result. Excuse explains it, if it is an error.
	failure, excuse error `heap:"cache"`
}

// engineOf returns the run's engine, which is started by the first call into it.
func engineOf(t *object.Thread) *engine {
	s := object.State[state](t)
	if s.engine == nil {
		s.engine = &engine{t: t, run: s, images: map[string]*node{}}
		s.engine.fuse = &fuse{memory: &s.engine.memory}
		s.engines++
	}
	return s.engine
}

// start reports whether it could. If not, the call has failed or memory is short.
func (e *engine) start() bool {
	if e.lib != nil {
		return true
	}
	const firstPages = 3
	if e.Grow(firstPages, firstPages) < 0 {
		return false
	}
	lib := wasm.New(e)
	if !isKnownBuild(lib) {
		e.fail(e.t.Raise(object.RuntimeError, "the host links another release of go-sqlite3-wasm than gopy's go.mod names"))
		return false
	}
	e.lib = lib
	e.patch()
	lib.X_initialize()
	return true
}

// call enters SQLite, and keeps the turn throughout.
func (e *engine) call(db *database, work func()) activation { return e.enter(db, false, work) }

// enter is the only way into SQLite. Work may call back into Python, which may come here again.
func (e *engine) enter(db *database, mayShare bool, work func()) (ended activation) {
	if e.dead {
		return activation{failure: e.lost()}
	}
	outer := e.activation
	if outer.current != nil && e.lib != nil && *e.lib.X__stack_pointer() < minStack {
		return activation{failure: e.t.Raise(object.RecursionError, "maximum recursion depth exceeded in the callbacks of SQLite")}
	}
	if !e.t.Pinned() { // A spare stack is pinned already, and sharing undoes one pin.
		e.t.Pin()
		defer e.t.Unpin()
	}
	e.activation = activation{current: db, mayShare: mayShare}
	db.calls++
	e.run.calls++
	defer func() {
		ended, e.activation = e.activation, outer
		db.calls--
		e.run.calls--
	}()
	e.contain(work)
	return ended
}

// contain runs work. After a fault, such as the overflow of SQLite's stack, nothing in its memory can be trusted: the
// engine is discarded with every database that is open in it.
func (e *engine) contain(work func()) {
	finished := false
	defer func() {
		if e.fuse.snuff(); finished {
			return
		}
		if !e.outside {
			_ = recover()
		}
		e.closeFiles()
		if e.discard(); !e.outside {
			e.failure = e.lost()
		}
	}()
	e.fuse.light(e.t.Context())
	work()
	finished = true
}

// callOut runs work that may enter Python or the host. It must not touch SQLite's memory, except through
// slices that it was given. Callers pass on any error that a script must hear of with fail.
func (e *engine) callOut(work func(t *object.Thread) error) error {
	mark := e.t.Mark()
	e.fuse.snuff()
	e.outside = true
	err := work(e.t)
	e.outside = false
	if e.t.Release(mark); e.dead {
		panic(errAbandoned)
	}
	if e.fuse.light(e.t.Context()); err != nil && object.AsException(err) == nil {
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
	e.dead, e.lib, e.memory, e.files, e.images = true, nil, nil, nil, nil
	if e.run.engine == e {
		e.run.engine = nil
	}
}

// BoundTo implements object.Binding.
func (s *state) BoundTo() string {
	if s.engine == nil {
		return ""
	}
	return "an open SQLite database"
}
