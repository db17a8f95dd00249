package gopy

// This file is the one way into a session. All that runs for a script, from setting it up to closing
// its files, runs under object.Thread.Guard, so that no panic of ours or of the host's gets out.

import (
	"context"
	"time"

	"github.com/gopy/gopy/internal/budget"
	"github.com/gopy/gopy/internal/host/crossing"
	"github.com/gopy/gopy/internal/journal"
	"github.com/gopy/gopy/internal/tuning"
	"github.com/gopy/gopy/modules"
	"github.com/gopy/gopy/modules/streams"
	"github.com/gopy/gopy/modules/undo"
	"github.com/gopy/gopy/object"
	"github.com/gopy/gopy/sandbox"
)

// insideKey marks the context of a host function with the call that is running it.
type insideKey struct{ session *Session }

// besideScript is the value for insideKey in the context of an async tool.
type besideScript struct{}

// perform runs work inside the budget, and closes the session after it if last is set.
// A journal leaves it out.
func (s *Session) perform(ctx context.Context, last bool, work func() (any, error)) (Result, error) {
	return s.serve(ctx, &request{last: last}, work)
}

// serve is perform for the work of a request.
func (s *Session) serve(ctx context.Context, r *request, work func() (any, error)) (result Result, err error) {
	switch call := ctx.Value(insideKey{s}).(type) {
	case besideScript:
		return result, errBeside
	case uint64:
		depth, err := s.turns.borrow(ctx, call)
		if err != nil {
			return result, err
		}
		if depth > 0 {
			defer s.turns.pop(depth)
			if r.last {
				s.turns.closeLater()
				return result, nil
			} else if s.remote != nil {
				return s.passOn(ctx, r, true)
			}
			return s.reenter(ctx, r, work)
		}
	}
	overrides, _ := ctx.Value(overridesKey{s}).(*Overrides)
	timeout := s.timeout
	if overrides != nil {
		timeout = overrides.Limits.Or(sandbox.Limits{Timeout: timeout}).Finite().Timeout
	}
	began, err := s.turns.enter(ctx, timeout, r.last)
	if err != nil {
		return result, err
	}
	defer s.leave()
	if s.remote != nil {
		return s.carryOut(ctx, r, work)
	} else if s.recorder != nil && !s.closed {
		if overrides, err = s.recorder.prepare(r, overrides); err != nil {
			return result, err
		}
		defer s.recorder.tidy()
	} else if r.resumes && !s.closed {
		return result, errNothingLeft
	}
	if overrides != nil && !s.closed {
		defer s.override(overrides)()
	}
	result, err = s.carryOut(ctx, r, work)
	result.Time = time.Since(began)
	return result, err
}

// leave lets the next call in. If Close has left that to it, it first closes the session as a
// cancelled Close would have.
func (s *Session) leave() {
	if s.turns.leave() {
		return
	}
	defer s.leave()
	ctx, cancel := context.WithCancel(context.Background())
	cancel()
	_, _ = s.carryOut(ctx, &request{last: true}, nothing) // Close has returned.
}

func nothing() (any, error) { return nil, nil }

func (s *Session) carryOut(ctx context.Context, r *request, work func() (any, error)) (result Result, err error) {
	if s.closed {
		return result, ErrClosed
	} else if s.remote != nil {
		return s.passOn(ctx, r, false)
	}
	t := s.t
	t.Begin(ctx)
	t.HostRan()
	s.ending, s.printing, s.form = r.last, s.config.PrintErrors, crossing.FormOf(ctx)
	s.t.NoShortcuts = ctx.Value(tuning.NoShortcuts{}) != nil
	defer s.conclude(&result, &err) // Even if the host's code calls runtime.Goexit.
	err = t.Guard(func() (err error) {
		if s.recorder != nil {
			if err := s.recorder.begin(ctx, r); err != nil {
				return err
			}
		}
		result.Value, err = s.attempt(work)
		return err
	})
	return result, err
}

func (s *Session) attempt(work func() (any, error)) (value any, err error) {
	if s.main == nil {
		err = s.setUp()
	}
	if err == nil {
		value, err = s.undoably(!s.ending, work)
	}
	raised := object.AsException(err)
	if raised != nil {
		err = s.describe(raised)
	}
	if err != nil && s.printing && s.t.Stopped() == nil {
		err = s.print(err, raised)
	}
	return value, err
}

// undoably restores what earlier stops have left undone in the library, and then runs work. If the
// session may outlive a stop of work, it keeps track of what the next call will have to restore.
func (s *Session) undoably(outlives bool, work func() (any, error)) (value any, err error) {
	if err := undo.Restore(s.t); err != nil {
		return nil, err
	}
	if outlives {
		mark := undo.Track(s.t)
		defer func() { undo.Settle(s.t, mark, err) }()
	}
	return work()
}

// conclude flushes the output and, at the end of the session, releases everything. Each part is
// guarded by itself, so that a crash in one does not keep the host's files open.
func (s *Session) conclude(result *Result, err *error) {
	t := s.t
	defer func() {
		result.Steps, result.PeakMemory = t.Steps(), t.PeakMemory()
		result.DroppedOutput = streams.TakeDropped(t)
		t.End()
		s.inside, s.apart, s.raised = nil, nil, nil
	}()
	var described *budget.Stop
	finish := func() {
		if s.m.Reset(); s.ending && s.main != nil {
			modules.Finish(t)
			t.FinalizeAll()
		} else if s.recorder != nil && t.Stopped() == nil && t.Context().Value(journal.EndKey{}) != nil {
			_, _ = t.Collect() // The thread keeps a stop.
		}
	}
	endThreads := func() {
		if s.ending || t.Stopped() != nil {
			t.EndStrands()
		}
	}
	land := func() {
		if s.kit != nil {
			s.kit.Land(t)
		}
		if s.recorder != nil {
			s.recorder.cursor.CatchUp()
		}
	}
	flush := func() {
		s.m.Reset()
		flush := streams.Flush
		if s.recorder != nil {
			flush = streams.FlushAll // So that all of a call's writes come before its end.
		}
		if e := object.AsException(flush(t)); e != nil && *err == nil {
			*err = s.describe(e)
		}
	}
	describe := func() {
		if t.Stopped() != described {
			described, result.Value = t.Stopped(), nil
			*err = stopError(described)
		}
	}
	release := func() {
		if !s.closed && (s.ending || described != nil && t.Stopped().Reason == budget.StopInternal) {
			s.closed = true
			t.GuardEach(t.CloseStates, func() { streams.Close(t) })
		}
	}
	if s.recorder == nil {
		shelve := func() {
			if t.Stopped() == nil {
				s.m.Shelve(s.closed)
			}
		}
		t.GuardEach(finish, land, flush, describe, endThreads, release, shelve, describe)
		return
	}
	seal := func() { s.ending = s.recorder.seal(result, err) || s.ending }
	t.GuardEach(finish, land, flush, describe, endThreads, release, seal, describe, endThreads, release, describe)
}

// reenter runs work for a host function, within the call that is already under way.
func (s *Session) reenter(ctx context.Context, r *request, work func() (any, error)) (result Result, err error) {
	t, inside, apart, printing, form, mark := s.t, s.inside, s.apart, s.printing, s.form, s.t.Mark()
	defer func() { s.inside, s.apart, s.printing, s.form = inside, apart, printing, form; t.Unpin() }()
	defer t.SetWaiting(t.SetWaiting(false))
	s.inside, s.apart, s.form = nil, nil, crossing.AsGo
	t.Pin() // Another thread would call the host while this call of it is under way.
	t.HostRan()
	var own *budget.Stop
	err = t.Guard(func() (err error) {
		if s.recorder != nil && (r.op != "" || r.resumes) {
			if err := s.recorder.enter(r); err != nil {
				return err
			}
		}
		own = t.Within(ctx, func() { result.Value, err = s.nested(work) })
		if r.entered {
			s.recorder.leave(err, own)
		}
		if t.Release(mark); own == nil {
			return err
		}
		_ = undo.Restore(t) // The thread keeps a stop.
		return stopError(own)
	})
	if stop := t.Stopped(); stop != nil {
		err = stopError(stop)
	}
	if own != nil || t.Stopped() != nil {
		result.Value = nil
	} else if s.recorder != nil {
		s.recorder.refuseLost(&result, &err)
	}
	return result, err
}

func (s *Session) nested(work func() (any, error)) (any, error) {
	t := s.t
	if err := t.Enter(" while calling a host function"); err != nil {
		return nil, err
	}
	defer t.Leave()
	value, err := s.undoably(true, work)
	raised := object.AsException(err)
	if raised == nil {
		return value, err
	}
	described, ok := s.describe(raised).(*Exception) //nolint:errorlint // It was made just now.
	if !ok {
		described = &Exception{Type: "SystemExit"}
	}
	described.original, described.session = t.Hold(raised.Value()), s
	return value, described
}
