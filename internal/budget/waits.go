package budget

import "time"

// hasRunTime reports whether the limit on running time can come before the timeout.
func (r *Run) hasRunTime() bool { return r.limits.RunTime > 0 && r.limits.RunTime < r.limits.Timeout }

// SetWaiting says whether the time that follows is a wait, or the script's own. It returns what to set afterwards.
func (r *Run) SetWaiting(waiting bool) (was bool) {
	if !r.hasRunTime() {
		return false
	}
	if was = !r.waitBegan.IsZero(); was {
		r.runDeadline, r.waitBegan = r.runDeadline.Add(time.Since(r.waitBegan)), time.Time{}
	}
	if waiting {
		r.waitBegan = time.Now()
	}
	return was
}

// Bell returns a channel with room for one signal, by which other goroutines end a Sleep that listens.
func (r *Run) Bell() chan<- struct{} {
	if r.bell == nil {
		r.bell = make(chan struct{}, 1)
	}
	return r.bell
}

// Rang takes the bell's signal, and reports whether there was one.
func (r *Run) Rang() bool {
	select {
	case <-r.bell:
		return true
	default:
		return false
	}
}

// Sleep waits for d, or until the run must stop or, if it listens, the bell rings. None of the run's
// other threads runs meanwhile.
func (r *Run) Sleep(d time.Duration, listens bool) (rang bool, err error) {
	var bell <-chan struct{}
	if listens {
		bell = r.bell
	}
	var due <-chan time.Time
	if d <= time.Until(r.deadline) {
		timer := time.NewTimer(d)
		defer timer.Stop()
		due = timer.C
	}
	r.Pulse.asleep.Store(true)
	was := r.SetWaiting(true)
	select {
	case <-due:
	case <-bell:
		rang = true
	case <-r.Context().Done():
	}
	r.SetWaiting(was)
	r.Pulse.asleep.Store(false)
	return rang, r.Heed()
}
