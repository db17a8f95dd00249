package object

// This file decides whose turn it is among a run's strands. With a seed, nothing here depends on the
// real clock but how long the run takes. Under a journal the turn passes only at a wait, as that records.

import (
	"math"
	"slices"
	"time"

	"github.com/gopy/gopy/internal/budget"
	"github.com/gopy/gopy/internal/journal"
)

const (
	// Forever is the timeout of a Wait that has none.
	Forever = time.Duration(math.MaxInt64)

	// turnSteps is about what CPython does in its switch interval of 5 ms.
	turnSteps = 1 << 17
	// switchSteps is the cost of a wait.
	switchSteps = 32
	// patience is how many safe points in a row are asked to end a turn, before a pause.
	patience = 1024
	// stepTime is what a step counts for on the clock of a seeded run.
	stepTime = 10 * time.Nanosecond
)

// A WaitLine is the strands that wait for one thing, in the order in which they came.
type WaitLine struct {
	strands []*Strand `heap:"weak"`
	// Listens has the run's bell wake them too. A ring is not kept for one who comes later.
	Listens bool
}

// Len returns how many are waiting.
func (l *WaitLine) Len() int { return len(l.strands) }

// A wait is what a strand is waiting for.
type wait struct {
	line  *WaitLine     `heap:"weak"`
	due   time.Duration // On the schedule's clock.
	until time.Duration // On the real one, since the origin.
	woken bool
}

type schedule struct {
	ready    []*Strand
	sleepers []*Strand // In the order in which they are due.
	turnEnd  int64     // The step at which the current strand should let others run.
	refusals int

	origin time.Time
	// worked and skipped make up the clock of a seeded run.
	worked  int64 // The steps of earlier calls.
	skipped time.Duration
	idle    time.Duration
}

// now returns the real time, and that by which sleepers are woken.
func (t *Thread) now() (actual, scheduled time.Duration) {
	if t.origin.IsZero() {
		t.origin = time.Now()
	}
	if actual = time.Since(t.origin); t.Host.Seeded {
		return actual, time.Duration(t.worked+t.Steps())*stepTime + t.skipped
	}
	return actual, actual
}

// WaitClock returns a time against which a wait in several parts can measure its timeout.
func (t *Thread) WaitClock() time.Duration {
	_, scheduled := t.now()
	if j := t.Host.Journal; j != nil {
		return time.Duration(j.Read(journal.Timer, func() time.Time { return time.Unix(0, int64(scheduled)) }).UnixNano())
	}
	return scheduled
}

// TakeIdle returns how long no strand has had anything to do, since it was last called.
func (t *Thread) TakeIdle() (idle time.Duration) {
	idle, t.idle = t.idle, 0
	return idle
}

// Pin keeps the turn with the current strand until Unpin. It is for Go code that calls Python while it
// holds something that only nested calls can share, such as a host function that is under way.
func (t *Thread) Pin() { t.pinned++ }

// Unpin undoes Pin.
func (t *Thread) Unpin() { t.pinned-- }

// Pinned reports whether no other strand can have a turn.
func (t *Thread) Pinned() bool { return t.pinned > 0 }

// Wait lets the other strands run until one wakes the current one from line, which may be nil, or
// until the timeout. If all of them wait, so does the run, for as long as its time lasts. The caller
// must have rooted what it holds, as for a call of Python.
func (t *Thread) Wait(line *WaitLine, timeout time.Duration) (woken bool, err error) {
	timeout = max(timeout, 0)
	if len(t.others) > 0 && t.Pinned() && timeout == Forever {
		return false, t.Raise(RuntimeError, "cannot wait for another thread in a callback from the host, SQLite or mro()")
	}
	if len(t.others) == 0 || t.Pinned() {
		return t.waitAlone(timeout, line != nil && line.Listens)
	}
	if err := t.Spend(switchSteps + len(t.others)/16); err != nil {
		return false, err
	}
	self := t.current
	if self.wait = (wait{line: line, due: Forever}); line != nil {
		line.strands = append(line.strands, self)
	}
	if actual, scheduled := t.now(); timeout < Forever/2 {
		self.wait.until, self.wait.due = actual+timeout, scheduled+timeout
		i, _ := slices.BinarySearchFunc(t.sleepers, self.wait.due, func(s *Strand, due time.Duration) int {
			if s.wait.due <= due {
				return -1
			}
			return 1
		})
		t.sleepers = slices.Insert(t.sleepers, i, self)
	}
	err = t.giveWay()
	return self.wait.woken, err
}

// waitAlone is Wait when no other strand can run.
func (t *Thread) waitAlone(timeout time.Duration, listens bool) (rang bool, err error) {
	if t.Host.Journal == nil {
		return t.rest(timeout, timeout, listens)
	}
	err = t.Host.Journal.Wait(func(turn journal.Turn) bool {
		rang = turn.Rang
		return turn.Thread == 0 && (rang && listens || !rang && timeout != Forever) && t.repeat(turn)
	}, func() (_ journal.Turn, err error) {
		idle := t.idle
		rang, err = t.rest(timeout, timeout, listens)
		return journal.Turn{Rang: rang, Idle: journal.Int(t.idle - idle)}, err
	})
	return rang, err
}

// repeat wakes the strands that a recorded turn did, without sleeping, and reports whether they were waiting.
func (t *Thread) repeat(turn journal.Turn) bool {
	t.now()
	idle := time.Duration(turn.Idle)
	t.idle, t.skipped, t.origin = t.idle+idle, t.skipped+idle, t.origin.Add(-idle)
	for _, id := range turn.Due {
		i := indexOf(t.sleepers, id)
		if i < 0 {
			return false
		}
		t.ready = append(t.ready, t.sleepers[i])
		t.stopWaiting(t.sleepers[i])
	}
	if turn.Rang {
		t.wakeListeners()
	}
	return true
}

func indexOf(all []*Strand, id int) int {
	return slices.IndexFunc(all, func(s *Strand) bool { return s.ID == id })
}

// rest sleeps through a pause, which is a gap on the schedule's clock, unless it listens and the bell rings.
func (t *Thread) rest(pause, gap time.Duration, listens bool) (rang bool, err error) {
	began := time.Now()
	if rang, err = t.Sleep(pause, listens); rang {
		gap = min(gap, time.Since(began))
		t.wakeListeners()
	}
	if err == nil {
		t.idle, t.skipped = t.idle+gap, t.skipped+gap
	}
	return rang, err
}

func (t *Thread) wakeListeners() {
	if len(t.others) == 0 && (t.main == nil || t.main.wait.line == nil) {
		return
	}
	for _, s := range append([]*Strand{t.main}, t.others...) {
		if line := s.wait.line; line != nil && line.Listens {
			line.WakeAll(t)
		}
	}
}

// Yield lets the strands that are ready have a turn.
func (t *Thread) Yield() error {
	if len(t.others) == 0 || t.Pinned() {
		return nil
	}
	if t.Host.Journal == nil { // A journal must see who is woken.
		if err := t.wakeSleepers(); err != nil {
			return err
		}
	}
	t.ready, t.turnEnd = append(t.ready, t.current), t.Steps()+turnSteps
	return t.giveWay()
}

// GiveOthersTime is Yield for long work, at a moment that only its amount has chosen. Under a journal it does nothing.
func (t *Thread) GiveOthersTime() error {
	if t.Host.Journal != nil {
		return nil
	}
	return t.Yield()
}

func (t *Thread) giveWay() error {
	self, resumed := t.current, false
	defer func() {
		if !resumed { // By a stop or a panic.
			t.stopWaiting(self)
			t.ready = without(t.ready, self)
		}
	}()
	next, err := t.nextReady()
	if err != nil {
		return err
	}
	if t.switchTo(next); t.Stopped() != nil {
		return t.Stopped()
	}
	if resumed = true; self.interrupted {
		self.interrupted = false
		return t.RaiseWith(KeyboardInterrupt)
	}
	return nil
}

func (t *Thread) stopWaiting(s *Strand) {
	if line := s.wait.line; line != nil {
		if line.strands = without(line.strands, s); len(line.strands) == 0 {
			line.strands = nil // The census does not count it.
		}
	}
	if s.wait.due != Forever {
		t.sleepers = without(t.sleepers, s)
	}
	s.wait = wait{due: Forever}
}

// Wake makes the first strand in line ready, and returns it. It returns nil if there is none.
func (line *WaitLine) Wake(t *Thread) *Strand {
	if len(line.strands) == 0 {
		return nil
	}
	s := line.strands[0]
	t.stopWaiting(s)
	s.wait.woken, t.ready = true, append(t.ready, s)
	return s
}

// WakeAll makes every strand in line ready.
func (line *WaitLine) WakeAll(t *Thread) {
	for line.Len() > 0 {
		line.Wake(t)
	}
}

// wakeSleepers makes those ready whose time has come. None of them sleeps less than it asked to.
func (t *Thread) wakeSleepers() error {
	if t.Rang() {
		t.wakeListeners()
	}
	for len(t.sleepers) > 0 {
		s := t.sleepers[0]
		actual, scheduled := t.now()
		if s.wait.due > scheduled {
			break
		}
		if s.wait.until > actual {
			if _, err := t.Sleep(s.wait.until-actual, false); err != nil {
				return err
			}
		}
		t.stopWaiting(s)
		t.ready = append(t.ready, s)
	}
	return nil
}

// nextReady takes the strand whose turn is next, and sleeps until there is one. It fails only with a stop.
func (t *Thread) nextReady() (_ *Strand, err error) {
	i := 0
	if t.Host.Journal == nil || t.Stopped() != nil {
		err = t.awaitReady()
	} else {
		err = t.Host.Journal.Wait(func(turn journal.Turn) bool {
			woke := t.repeat(turn)
			i = indexOf(t.ready, turn.Thread)
			return woke && i >= 0
		}, t.awaitTurn)
	}
	if err != nil {
		return nil, err
	}
	next := t.ready[i]
	t.ready = slices.Delete(t.ready, i, i+1)
	return next, nil
}

// awaitTurn is awaitReady, and says what happened.
func (t *Thread) awaitTurn() (turn journal.Turn, err error) {
	idle, before := t.idle, len(t.ready)
	if err := t.awaitReady(); err != nil {
		return turn, err
	}
	for _, s := range t.ready[before:] {
		if turn.Rang = turn.Rang || s.wait.woken; !s.wait.woken {
			turn.Due = append(turn.Due, s.ID)
		}
	}
	turn.Thread, turn.Idle = t.ready[0].ID, journal.Int(t.idle-idle)
	return turn, nil
}

func (t *Thread) awaitReady() error {
	for t.Stopped() == nil && t.wakeSleepers() == nil {
		if len(t.ready) > 0 {
			return nil
		}
		pause, gap := Forever, time.Duration(0)
		if len(t.sleepers) > 0 {
			actual, scheduled := t.now()
			pause, gap = t.sleepers[0].wait.until-actual, max(t.sleepers[0].wait.due-scheduled, 0)
		}
		_, _ = t.rest(pause, gap, true) // The thread keeps a stop.
	}
	return t.Stopped()
}

func (t *Thread) turnIsOver() bool {
	return len(t.others) > 0 && t.Steps() >= t.turnEnd && t.Host.Journal == nil
}

// endTurn is called at a safe point. It passes over those in the library's Python, so that what
// CPython does in C, or under a lock, is not cut in two.
func (t *Thread) endTurn() error {
	if !t.Pinned() && !t.Runtime.InLibrary() {
		return t.Yield()
	}
	if t.refusals++; t.refusals%patience == 0 {
		t.turnEnd = t.Steps() + budget.PollSteps
	}
	return nil
}
