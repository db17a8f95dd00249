package cli

// This file is the sessions of a batch. The queue lets only one line of each run at a time.

import (
	"context"
	"encoding/json"
	"errors"
	"fmt"
	"maps"
	"slices"
	"sync"

	"github.com/gopy/gopy"
	"github.com/gopy/gopy/internal/host/crossing"
)

// defaultSessions bounds the memory of the open sessions, and under --isolate their processes.
const defaultSessions = 64

// A session is one that the host of a batch has opened.
type session struct {
	*gopy.Session
	surroundings
	// options are those from which each of its lines starts.
	options Options
	letGo   func()
}

// sessions are those that are open, by name.
type sessions struct {
	limit int64
	mu    sync.Mutex
	open  map[string]*session
}

func (ss *sessions) find(name string) *session {
	ss.mu.Lock()
	defer ss.mu.Unlock()
	return ss.open[name]
}

func (ss *sessions) add(name string, s *session) error {
	ss.mu.Lock()
	defer ss.mu.Unlock()
	if int64(len(ss.open)) >= finite(ss.limit) {
		return &Failure{Type: "Busy", Status: ExitFailure, Message: fmt.Sprintf("the open sessions have reached the limit of %d (--sessions)", ss.limit)}
	} else if ss.open == nil {
		ss.open = map[string]*session{}
	}
	ss.open[name] = s
	return nil
}

func (ss *sessions) remove(name string) {
	ss.mu.Lock()
	defer ss.mu.Unlock()
	s := ss.open[name]
	delete(ss.open, name)
	if s.release(); s.letGo != nil {
		s.letGo()
	}
}

// closeAll is for the end of the batch, when nothing else runs.
func (ss *sessions) closeAll(ctx context.Context) {
	for _, s := range ss.open {
		_ = s.Close(ctx) // No line has asked for it, so none can be told.
	}
}

// open starts a session, unless what the line gives is wrong.
func (s *server) open(r *request) *answer {
	opened, o, name := &session{surroundings: surroundings{questions: s.questions}}, &r.options, r.task.session
	if err := s.sessions.add(name, opened); err != nil {
		return failed(err)
	}
	defer func() {
		if opened.Session == nil {
			s.sessions.remove(name)
		}
	}()
	return opened.carryOut(r, func() (gopy.Result, error) {
		err := opened.arrange(r)
		if err == nil { // A session would find a faulty tool only at its first call.
			err = gopy.Check(r.task.ctx, r.job.Name, "", gopy.Config{Globals: o.Config.Globals, Modules: o.Config.Modules, Limits: o.Limits()})
		}
		if err != nil {
			return gopy.Result{}, err
		}
		opened.options = *o
		config := &opened.options.Config
		config.Stdin, config.Stdout, config.Stderr = nil, nil, nil
		opened.Session, opened.letGo = s.command.newSession(&opened.options), o.holding(o.Footprint())
		return gopy.Result{}, nil
	})
}

// runIn answers a line for a session that is open.
func (s *server) runIn(in *session, r *request) *answer {
	if r.op == opClose {
		defer s.sessions.remove(r.task.session)
	}
	return in.carryOut(r, func() (gopy.Result, error) {
		if err := in.put(r); err != nil {
			return gopy.Result{}, err
		}
		config := &r.options.Config
		ctx := in.With(r.task.ctx, gopy.Overrides{Stdin: config.Stdin, Stdout: config.Stdout, Stderr: config.Stderr, Limits: config.Limits})
		return s.command.described(in.perform(crossing.WithForm(ctx, crossing.AsJSON), r))
	})
}

func (s *session) perform(ctx context.Context, r *request) (result gopy.Result, err error) {
	switch code := string(r.job.Source); {
	case r.op == opCheck:
		return result, s.Check(ctx, code)
	case r.op == opClose:
		return result, s.Close(ctx)
	case r.op == opEval:
		return s.Eval(ctx, code)
	case r.op == opResume && s.ledger == nil:
		return result, misuse(r.task.line, errors.New(`the session has no "journal"`))
	case r.op == opResume:
		return s.Resume(ctx)
	case r.op == opSet:
		for _, name := range slices.Sorted(maps.Keys(r.globals)) {
			if err := s.Set(ctx, name, r.globals[name]); err != nil {
				return result, err
			}
		}
		return result, nil
	case r.op == opStubs:
		return stubsOf(s.options.Config)
	case r.job.Call != "":
		return s.Call(ctx, r.job.Call, argumentsOf(r.job.Input)...)
	default:
		return s.Exec(ctx, code)
	}
}

// argumentsOf returns those of Session.Call for an array, an object or nil.
func argumentsOf(input json.RawMessage) (args []any) {
	var items []json.RawMessage
	var named fields
	if json.Unmarshal(input, &items) != nil && json.Unmarshal(input, &named) == nil {
		keywords := gopy.Keywords{}
		for name, value := range named {
			keywords[name] = value
		}
		return []any{keywords}
	}
	for _, item := range items {
		args = append(args, item)
	}
	return args
}
