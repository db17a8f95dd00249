package budget

import "sync/atomic"

// A Pulse lets other goroutines tell a thread that is at work from one that is stuck in the host's code.
type Pulse struct {
	beats  atomic.Uint64
	asleep atomic.Bool
}

// Read returns a count that keeps growing unless the thread is stuck, or in a sleep that the script asked for.
func (p *Pulse) Read() (beats uint64, asleep bool) { return p.beats.Load(), p.asleep.Load() }

// SetAsleep says whether what follows is a wait in which nobody is stuck.
func (p *Pulse) SetAsleep(asleep bool) { p.asleep.Store(asleep) }

// Beat records a sign of life.
func (p *Pulse) Beat() { p.beats.Add(1) }
