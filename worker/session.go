package worker

// This file is the parent's side of a session, from taking its worker to giving it back. A job is a session of one call.

import (
	"cmp"
	"context"
	"errors"
	"fmt"
	"runtime"
	"sync/atomic"

	"github.com/gopy/gopy"
	"github.com/gopy/gopy/internal/budget"
	"github.com/gopy/gopy/internal/host/relay"
	"github.com/gopy/gopy/internal/host/remote"
	"github.com/gopy/gopy/internal/journal"
	"github.com/gopy/gopy/sandbox"
)

// A place is what a gopy.Template of the pool's holds.
type place struct {
	pool    *Pool
	refusal error // Unless it is nil, each call fails with it.
	// Its sessions start from forks, and leave makes. With neither, they start from what the pool has preloaded.
	forks, makes *recipe
	// again, unless it is nil, is the worker in which makes is to be made once more.
	again *process
}

// Open implements relay.Place.
func (p *place) Open(host *gopy.Session, config *gopy.Config, pulse *budget.Pulse) relay.Doer {
	s := &session{place: *p, host: host, config: config, pulse: pulse, stdin: input{reader: config.Stdin}}
	if s.forks == nil && s.makes == nil {
		s.forks = s.pool.preloaded.Load()
	}
	if config.Journal != nil {
		log, _ := relay.Root.Log(config.Journal)
		s.past, s.entries, s.unreplayed = log.Snapshot()
		s.pastSize, s.resumable = int64(len(s.past)), s.unreplayed+1
	}
	profile := cmp.Or(config.Profile, sandbox.Default())
	s.limits = config.Limits.Or(profile.Limits).Or(sandbox.Default().Limits)
	if s.limits.Finite().MaxMemory > s.pool.setup.MaxMemory {
		s.limits.MaxMemory = s.pool.setup.MaxMemory
	}
	s.files = newFileServer(servedFiles(config.Files, config.Profile))
	s.refusal = cmp.Or(s.refusal, s.pool.admit(config.Limits))
	return s.do
}

// admit refuses limits that a worker could not keep.
func (p *Pool) admit(limits sandbox.Limits) error {
	if limits.Finite().MaxMemory > p.setup.MaxMemory {
		return fmt.Errorf("worker: Limits.MaxMemory exceeds the pool's MaxMemory of %d bytes", p.setup.MaxMemory)
	}
	return nil
}

// A session has one call at a time, as its host sees to.
type session struct {
	place
	host   *gopy.Session
	config *gopy.Config
	pulse  *budget.Pulse
	limits sandbox.Limits

	// These are set by the first call that reaches a worker.
	worker   *process
	giveBack func()
	server   *relay.Server

	files *fileServer
	stdin input
	// entries is the length of the journal, and unreplayed how many calls whose end it has are yet to be made again.
	entries, unreplayed int
	past                []byte // The entries that it began with, until they are sent.
	pastSize            int64  // Their bytes, which are more than the input that they hold.
	// resumable is the most calls that are left in them: those that have ended, and one that has not.
	resumable int

	call   *call // The one under way.
	ruined atomic.Pointer[error]
}

// ruin ends the session with that error, unless it has one. Any goroutine of the call under way may call it.
func (s *session) ruin(err error) error {
	if s.ruined.CompareAndSwap(nil, &err); s.worker != nil {
		s.worker.kill()
	}
	return *s.ruined.Load()
}

// crashed is for a panic of the host's code, which has left the worker in the middle of a call.
func (s *session) crashed(crash *budget.Panic) error {
	return s.ruin(&gopy.InternalError{Panic: crash.Value, Stack: string(crash.Stack)})
}

// ruinIfCrashed takes the error of converting the host's values, whose marshalers may have panicked.
func (s *session) ruinIfCrashed(err error) error {
	if _, ok := err.(*gopy.InternalError); ok { //nolint:errorlint // It is not wrapped.
		return s.ruin(err)
	}
	return err
}

// do implements relay.Doer.
func (s *session) do(ctx context.Context, r *remote.Request, overrides *gopy.Overrides) (result gopy.Result, err error) {
	crashed := func(crash *budget.Panic) { result.Value, err = nil, s.crashed(crash) }
	if r.Nested {
		budget.Contain(func() { result, err = s.call.back(ctx, r) }, crashed)
		return result, err
	}
	defer func() {
		if r.Closed || r.Last || s.ruined.Load() != nil {
			isClean := r.Closed
			r.Closed = true
			budget.Contain(func() { s.end(isClean) }, crashed)
		}
	}()
	if s.refusal != nil {
		return result, s.refusal
	} else if s.worker == nil && r.Last && r.Op == "" && s.forks == nil {
		return result, nil // Nothing is there to close.
	} else if r.Resumes && s.resumable <= 0 {
		r.Exhausted = true // Resume would go on for as long as a worker claimed to find more.
		return result, nil
	}
	budget.Contain(func() { result, err = s.begin(ctx, r, cmp.Or(overrides, &gopy.Overrides{})) }, crashed)
	return result, err
}

// begin makes a call from outside.
func (s *session) begin(ctx context.Context, r *remote.Request, o *gopy.Overrides) (_ gopy.Result, err error) {
	if err := s.pool.admit(o.Limits); err != nil {
		return gopy.Result{}, err
	}
	var members, arguments []byte
	c := s.newCall(o)
	if s.worker == nil {
		members, err = s.newServer(ctx, c.limits)
	}
	if s.server.Begin(c.limits); err == nil {
		arguments, err = s.server.Arguments(ctx, r)
	}
	var frames []frame
	if err = s.ruinIfCrashed(err); err == nil && s.worker == nil {
		frames, err = s.open(ctx, r.Last, members)
	}
	if err == context.DeadlineExceeded { //nolint:errorlint // The caller's own is meant.
		return gopy.Result{}, limitError(&LimitError{Limit: gopy.LimitTime, Message: err.Error()})
	} else if cause := context.Cause(ctx); errors.Is(err, context.Canceled) && s.config.Journal != nil && errors.Is(cause, gopy.ErrPause) {
		return gopy.Result{}, cause
	} else if err != nil {
		return gopy.Result{}, err
	}
	s.files.allow(c.limits) // What it writes may stay in a buffer until a later call.
	s.call = c
	defer func() { s.call = nil }()
	return c.perform(ctx, r, &request{Limits: o.Limits, Stdin: kindOf(o.Stdin)}, arguments, frames)
}

// newServer returns the session's globals and modules.
func (s *session) newServer(ctx context.Context, limits sandbox.Limits) ([]byte, error) {
	if s.again != nil && s.makes.recording != nil {
		s.server = s.makes.server.Sealed()
		return s.makes.members, nil
	}
	s.server = relay.NewServer(s.host, s.config)
	s.server.Begin(limits)
	members, err := s.server.Members(ctx)
	if s.makes != nil && s.config.Journal != nil {
		s.makes.recording = &recording{members: members, server: s.server.Sealed()}
	}
	return members, err
}

// open takes a worker, and returns the frames that open the session in it.
func (s *session) open(ctx context.Context, isJob bool, members []byte) (frames []frame, err error) {
	w, giveBack := s.again, func() {}
	if w == nil {
		if w, giveBack, err = s.pool.lease(ctx, isJob); err != nil {
			return nil, err
		}
	}
	defer func() {
		if s.worker == nil {
			giveBack()
		}
	}()
	o := openingOf(s.config, s.limits)
	if s.forks != nil {
		if err := s.forks.makeIn(ctx, w); err != nil {
			return nil, err
		}
		o.Forks = s.forks.id
	}
	if o.Keeps = w.trimTemplates(s.forks, s.pool.setup.MaxMemory); s.makes != nil {
		o.Makes = s.makes.id
	}
	if s.config.Journal != nil {
		frames, s.past = []frame{{kind: frameJournal, data: s.past}}, nil
	} else if s.again != nil && s.makes.recording != nil {
		frames, s.unreplayed = []frame{{kind: frameJournal, data: s.makes.entries}}, 1
		o.JournalSize, o.OwnFiles, o.FileOps = journal.MaxSize(0), s.makes.ownFiles, s.makes.fileOps
	}
	if o.Zoned && w.zone != s.config.Location {
		o.Zone, w.zone = zoneData(s.config.Location), s.config.Location
	}
	if s.worker, s.giveBack = w, giveBack; !isJob {
		abandoned := runtime.AddCleanup(s.host, func(w *process) { w.kill(); giveBack() }, w)
		s.giveBack = func() { abandoned.Stop(); giveBack() }
	}
	return append(frames, frame{kind: frameOpen, message: jsonOf(o), data: members}), nil
}

// end gives back the worker, alive only if it has closed the session, and closes what that has left open.
func (s *session) end(isClean bool) {
	if s.worker == nil {
		return
	} else if !isClean {
		s.worker.kill()
	}
	s.giveBack()
	s.worker = nil
	defer s.server.Close()
	s.files.close()
}

// lost explains why the link to the worker has failed.
func (s *session) lost(cause error) error {
	err := s.worker.lost(cause)
	if s.pool.closed.Err() != nil && !errors.Is(cause, errProtocol) {
		return ErrClosed
	}
	return err
}
