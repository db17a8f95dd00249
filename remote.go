package gopy

// This file lets a Session stand for one in another process. It keeps its turns here, and passes each request on.

import (
	"context"
	"errors"

	"github.com/gopy/gopy/internal/budget"
	"github.com/gopy/gopy/internal/host/remote"
	"github.com/gopy/gopy/internal/host/tools"
	"github.com/gopy/gopy/internal/journal"
	"github.com/gopy/gopy/object"
)

// A remoteDoer makes the requests of one session. The overrides may be nil.
type remoteDoer = func(context.Context, *remote.Request, *Overrides) (Result, error)

// A place is where the sessions of a Template run, if not in this process.
type place = interface {
	Open(*Session, *Config, *budget.Pulse) remoteDoer
}

var errRemote = errors.New("gopy: no template: the session is in a worker; use Pool.Template")

func newRemoteSession(config *Config) *Session {
	s := &Session{config: config, timeout: config.limits().Timeout}
	s.turns.door, s.turns.pulse = make(chan struct{}, 1), new(budget.Pulse)
	s.remote = config.Template.place.Open(s, config, s.turns.pulse)
	return s
}

// passOn has the other process carry out a request. The caller has the turn.
func (s *Session) passOn(ctx context.Context, r *request, nested bool) (Result, error) {
	sent := &remote.Request{
		Op: r.op, Name: r.name, Entry: r.entry, Source: r.source.text, IsText: r.source.isText, Input: r.input, Args: r.args,
		Last: r.last, Resumes: r.resumes, Nested: nested,
	}
	if r.program != nil {
		sent.Name, sent.Source, sent.IsText, sent.IsProgram = r.program.Filename, r.program.Tree.Source, true, true
	} else if r.function != nil {
		sent.Function = r.function
	}
	overrides, _ := ctx.Value(overridesKey{s}).(*Overrides)
	defer func() { s.closed = s.closed || sent.Closed }() // Even if the host's code calls runtime.Goexit.
	result, err := s.remote(ctx, sent, overrides)
	if r.entered = sent.Entered; sent.Exhausted && r.resumes {
		err = errNothingLeft
	}
	return result, err
}

// root is remote.Root. Package relay says what each method does.
type root struct{}

func init() { remote.Root = root{} }

func (root) NewTemplate(p place) *Template    { return &Template{place: p} }
func (root) PlaceOf(template *Template) any   { return template.place }
func (root) Members(c *Config) []tools.Member { return c.members() }
func (root) SpecOf(value any) any             { return specOf(value) }
func (root) StopCause(err error) error        { return sessionHost{}.StopCause(err) }
func (root) SetCause(e *Exception, err error) { e.cause = err }

func (root) Log(j *Journal) (*journal.Log, journal.Sink) { return &j.log, j.sink() }

func (root) JournalError(err error) error { return journalError(err, nil) }

func (root) NewFunction(s *Session, number int, release func()) *Function {
	return &Function{session: s, number: number, release: release}
}

func (root) NumberOf(f *Function, s *Session) int {
	if f.session != s || f.released.Load() {
		return 0
	}
	return f.number
}

func (root) Lend(ctx context.Context, s *Session, work func(context.Context)) {
	defer s.turns.pop(s.turns.lend())
	work(context.WithValue(ctx, insideKey{s}, s.turns.call))
}

func (root) Apart(ctx context.Context, s *Session) context.Context {
	return context.WithValue(ctx, insideKey{s}, besideScript{})
}

func (root) OnThread(ctx context.Context, s *Session, work func(*object.Thread) (any, error)) (any, error) {
	result, err := s.perform(ctx, false, func() (any, error) { return work(s.t) })
	return result.Value, err
}

func (root) Context(s *Session) context.Context {
	if s.inside != nil {
		return s.inside
	}
	return s.t.Context()
}

func (root) Do(ctx context.Context, s *Session, sent *remote.Request) (result Result, err error) {
	r := &request{
		op: sent.Op, name: sent.Name, entry: sent.Entry, source: script{sent.Source, sent.IsText}, input: sent.Input, args: sent.Args,
		last: sent.Last, resumes: sent.Resumes,
	}
	if sent.Nested {
		ctx = context.WithValue(ctx, insideKey{s}, s.turns.call)
	}
	if r.function, _ = sent.Function.(*Function); sent.IsProgram {
		p, err := compile(r.name, r.source, true)
		if err != nil {
			return result, err
		}
		r.program = p.program
	}
	if r.op == "" && !r.resumes {
		result, err = s.serve(ctx, r, nothing)
	} else {
		result, err = s.do(ctx, r)
	}
	sent.Effect = remote.Effect{Entered: r.entered, Exhausted: errors.Is(err, errNothingLeft), Closed: s.closed && !sent.Nested}
	return result, err
}
