package gopy

import (
	"context"
	"time"

	"github.com/gopy/gopy/eval"
	"github.com/gopy/gopy/internal/host/crossing"
	"github.com/gopy/gopy/internal/host/tools"
	"github.com/gopy/gopy/modules"
	"github.com/gopy/gopy/modules/sys"
	"github.com/gopy/gopy/object"
)

// A Session is a sandbox that keeps its variables between calls. Time, steps and output
// count for each call, and memory for the whole session. It stays usable after an exception
// or a stop. Calls from several goroutines take turns, and each waits no longer than its context lasts.
//
// Its methods return the same errors as Run, or [ErrBusy]. A host function that calls back into
// its own session must pass on the context that it was given, or one derived from it.
type Session struct {
	turns  turns
	config *Config
	loader modules.Loader
	t      *object.Thread
	m      *eval.Machine
	main   *object.Module

	timeout       time.Duration
	misconfigured error
	// inspecting is -i before the prompt, where SystemExit is an exception like any other.
	inspecting bool

	closed   bool
	ending   bool // The call under way is the last.
	printing bool // It prints its error.
	owing    bool // It is the last, and must give a result.
	// inside is the context of host functions in the call under way, once one has needed it.
	inside context.Context
	// apart is that of its async tools.
	apart context.Context
	// raised are its latest exceptions that stand for errors of the host's.
	raised []standIn
	// transient says that what crosses will outlive the session, so that a callable cannot.
	transient bool
	form      crossing.Form // That of the value of the call under way.

	kit *tools.Kit
	// hostModules has the names of the modules that its host, or its template's, has given it.
	hostModules map[string]bool
	recorder    *recorder // Nil without a journal.
	// remote, unless it is nil, takes the place of all but turns, config, timeout and closed.
	remote remoteDoer
}

// NewSession returns an empty session. Close it to release its files and threads.
func NewSession(config Config) *Session { return newSession(&config) }

func newSession(config *Config) *Session {
	if config.Template != nil && config.Template.place != nil {
		return newRemoteSession(config)
	}
	host, err := config.host()
	if template := config.Template; template != nil && err == nil {
		if err = template.admit(config, host); err == nil {
			return template.fork(config, host)
		}
	}
	t := object.NewThread(modules.Library(), host)
	if digits := host.Flags.MaxStrDigits; digits != nil {
		t.MaxStrDigits = *digits
	}
	return startSession(config, t, err)
}

// startSession returns a session on t, which is new or a fork. Each call into it fails with misconfigured, unless that is nil.
func startSession(config *Config, t *object.Thread, misconfigured error) *Session {
	s := &Session{config: config, misconfigured: misconfigured, t: t, loader: config.loader(t.Host.Profile), inspecting: t.Host.Flags.Inspect > 0}
	s.turns.door, s.turns.pulse, s.timeout = make(chan struct{}, 1), &t.Pulse, t.Host.Limits.Timeout
	s.m = eval.NewMachine(s.t, &s.loader)
	s.m.Report = func(e *object.Exception, source object.Value) { sys.ReportUnraisable(s.t, e, source) }
	if config.Journal != nil {
		s.attachJournal()
	}
	return s
}

// Exec runs statements. With Config.Snippet, Result.Value is the value of the last.
func (s *Session) Exec(ctx context.Context, source string) (Result, error) {
	return s.do(ctx, &request{op: opRun, name: "<string>", source: scriptOf(source)})
}

// Run runs a compiled program in the session's variables.
func (s *Session) Run(ctx context.Context, p *Program) (Result, error) {
	return s.do(ctx, &request{op: opRun, program: p.program})
}

// RunModule runs a module in the session's variables, as "python -m" does.
func (s *Session) RunModule(ctx context.Context, module string) (Result, error) {
	return s.do(ctx, &request{op: opModule, name: module})
}

// Eval returns the value of an expression in Result.Value. It never prints its error.
func (s *Session) Eval(ctx context.Context, expression string) (Result, error) {
	return s.do(ctx, &request{op: opEval, source: scriptOf(expression)})
}

// Interact runs one statement as Python's prompt does, printing the value of an expression.
func (s *Session) Interact(ctx context.Context, source string) (Result, error) {
	return s.do(ctx, &request{op: opInteract, name: "<stdin>", source: scriptOf(source)})
}

// Call calls the global function of that name, and returns its result in Result.Value. If the
// last argument is a Keywords, it gives keyword arguments. An async function is run to its end.
func (s *Session) Call(ctx context.Context, name string, args ...any) (Result, error) {
	return s.doCall(ctx, &request{name: name}, args)
}

// Get returns a global variable in Result.Value. If there is none, the error is a NameError, which it never prints.
func (s *Session) Get(ctx context.Context, name string) (Result, error) {
	return s.do(ctx, &request{op: opGet, name: name})
}

// Set sets a global variable, to anything that Config.Globals can hold.
func (s *Session) Set(ctx context.Context, name string, value any) error {
	_, err := s.do(ctx, &request{op: opSet, name: name, args: []any{value}})
	return err
}

// Close waits for the script's threads, runs its atexit functions and finalisers, and closes its files. If it
// gives up waiting for another call, or a host function calls it, the call under way closes the files when it
// ends, and no more of the script runs.
func (s *Session) Close(ctx context.Context) error {
	_, err := s.perform(ctx, true, nothing)
	if err == ErrClosed { //nolint:errorlint // It is not wrapped.
		return nil
	}
	return err
}

func (s *Session) setUp() error {
	if s.misconfigured != nil {
		return s.misconfigured
	}
	t := s.t
	main, err := s.mainModule()
	if err != nil {
		return err
	}
	s.kit.Restart()
	made, err := s.addModules()
	if err == nil && len(made)+len(s.config.Globals) > 0 {
		err = s.define(main, made, s.config.members())
	}
	if err == nil && len(t.Host.Flags.WarnOptions()) > 0 {
		_, err = t.ImportFrom("warnings", "filters") // It reports the options that are wrong.
	}
	if err == nil {
		s.main = main
	}
	return err
}

// mainModule makes __main__, or finishes a fork, which has one.
func (s *Session) mainModule() (*object.Module, error) {
	t := s.t
	if t.ForkedFrom != nil {
		return s.m.Main.Module(), t.FinishFork()
	}
	main := t.NewModule("__main__")
	main.Add(t, "__builtins__", t.Builtins().Value())
	s.m.Main = main.Value()
	return main, s.m.Modules().SetStr(t, "__main__", main.Value())
}
