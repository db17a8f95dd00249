package worker

import (
	"fmt"
	"time"

	"github.com/gopy/gopy/internal/budget"
)

const (
	// runtimeMemory is for the executable, Go's runtime and the stacks of threads.
	runtimeMemory = 192 << 20
	// fillRate is about how many bytes a worker's two processors can make resident in a millisecond.
	fillRate = 8 << 20
)

// residentCeiling allows for garbage, which takes a process to about two and a half times
// what it keeps alive.
func residentCeiling(maxMemory int64) int64 { return 3*maxMemory + runtimeMemory }

// boundMemory has the worker killed once more of it is resident than its budget explains.
//
// The kernel has no such limit outside cgroups. RLIMIT_DATA counts mappings, which Go never
// returns, and does not see those that Go makes over address space it has reserved.
func (w *process) boundMemory(maxMemory int64) error {
	if maxMemory >= maxBudget {
		return nil
	}
	g, err := openGauge(w.cmd.Process.Pid)
	if err != nil {
		return err
	}
	go w.watchMemory(g, residentCeiling(maxMemory))
	return nil
}

// watchMemory looks again by the time that the worker could have reached the ceiling. It goes on
// between jobs, since a worker that had been taken over would not wait for one.
func (w *process) watchMemory(g gauge, ceiling int64) {
	defer g.close()
	for {
		size, err := g.resident()
		if err != nil { // It has exited, or else it must not go on unwatched.
			w.kill()
			return
		} else if size > ceiling {
			w.killFor(fmt.Sprintf("it held more than %s of memory, and was killed", budget.FormatBytes(ceiling)))
			return
		}
		select {
		case <-w.exited:
			return
		case <-time.After(time.Duration(1+(ceiling-size)/fillRate) * time.Millisecond):
		}
	}
}
