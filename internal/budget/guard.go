package budget

import (
	"fmt"
	"runtime/debug"
)

// A Panic is the cause of a StopInternal.
type Panic struct {
	Value any
	Stack []byte
}

func (p *Panic) Error() string { return fmt.Sprintf("internal error: %v", p.Value) }

// Contain calls work, and then crashed if that panicked or called runtime.Goexit. It is the one
// place where a fault of ours, or of the host's callbacks, is kept from the process.
func Contain(work func(), crashed func(*Panic)) {
	returned := false
	defer func() {
		if returned {
			return
		}
		value := recover()
		if value == nil {
			value = "runtime.Goexit was called"
		}
		crashed(&Panic{value, debug.Stack()})
	}()
	work()
	returned = true
}

// Guard calls work, and turns a crash into the stop of this run alone. That takes the place of
// any other stop but an earlier crash, whose wreckage may be what caused this one.
func (r *Run) Guard(work func() error) (err error) {
	Contain(func() { err = work() }, func(p *Panic) {
		if r.stop != nil && r.stop.Reason != StopInternal {
			r.stop = nil
		}
		err = r.Stop(StopInternal, p)
	})
	return err
}

// GuardEach calls each of parts under Guard, whatever becomes of those before it, even runtime.Goexit.
func (r *Run) GuardEach(parts ...func()) {
	next := 0
	defer func() {
		if next < len(parts) {
			r.GuardEach(parts[next:]...)
		}
	}()
	for _, part := range parts {
		next++
		_ = r.Guard(func() error { part(); return nil }) // The thread keeps the stop.
	}
}
