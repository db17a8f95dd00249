package gopy

import (
	"context"
	"errors"
	"strings"

	"github.com/gopy/gopy/ast"
	"github.com/gopy/gopy/eval"
	"github.com/gopy/gopy/internal/budget"
	"github.com/gopy/gopy/internal/wtf8"
	"github.com/gopy/gopy/modules/sys"
	"github.com/gopy/gopy/object"
	"github.com/gopy/gopy/parser"
	"github.com/gopy/gopy/sandbox"
)

// Source is the contents of a Python file. It may have a BOM, CRLF line ends or a coding line.
type Source interface{ string | []byte }

// Run runs a script in a fresh sandbox. The name is for tracebacks and __file__.
//
// An error is a *SyntaxError, an *Exception, an *ExitError, a *LimitError or an
// *InternalError, or the context's own if that was cancelled.
func Run[S Source](ctx context.Context, name string, source S, config Config) (Result, error) {
	return runOnce(ctx, name, &config, func(s *Session) error { return s.runSource(name, []byte(source)) })
}

// RunModule runs a module as the main program, as "python -m" does.
func RunModule(ctx context.Context, module string, config Config) (Result, error) {
	return runOnce(ctx, module, &config, func(s *Session) error { return s.runModule(module) })
}

func runOnce(ctx context.Context, name string, config *Config, run func(*Session) error) (Result, error) {
	if len(config.Args) == 0 {
		config.Args = []string{name}
	}
	s := newSession(config)
	return s.perform(ctx, true, func() (any, error) { return nil, run(s) })
}

// A Program is a compiled script. It is immutable, and any number of goroutines may run it at once.
type Program struct{ program *eval.Program }

// Compile parses a script, of up to the default profile's MaxSource bytes. An error is a
// *SyntaxError, a *LimitError or an *InternalError.
func Compile[S Source](name string, source S) (*Program, error) {
	if err := checkSourceSize(len(source), sandbox.Default().Limits.MaxSource); err != nil {
		return nil, err
	}
	var p *eval.Program
	var err error
	object.Contain(func() { p, err = parseForHost(name, []byte(source), parser.Options{}, budget.Unlimited{}) },
		func(crash *object.Panic) { err = internalError(crash) })
	if err != nil {
		return nil, err
	}
	return &Program{p}, nil
}

// parseForHost returns a fault in the source as a *SyntaxError.
func parseForHost(name string, source []byte, options parser.Options, meter budget.Meter) (*eval.Program, error) {
	name = wtf8.Repair(name)
	p, err := eval.ParseBytes(name, source, options, meter)
	if fault := (*ast.Error)(nil); errors.As(err, &fault) {
		return nil, newSyntaxError(name, fault)
	}
	return p, err
}

// Run runs the program in a fresh sandbox, as the function Run does.
func (p *Program) Run(ctx context.Context, config Config) (Result, error) {
	return runOnce(ctx, p.program.Filename, &config, func(s *Session) error { return s.runMain(p.program) })
}

// parse returns the program in source. A fault in the source is kept for the host as well.
func (s *Session) parse(name string, source []byte, mode ast.Mode) (*eval.Program, error) {
	t := s.t
	if err := eval.CheckSource(t, len(source)); err != nil {
		return nil, err
	}
	defer t.Release(t.Mark())
	return parseForHost(name, source, eval.ParserOptions(t, mode), t)
}

func (s *Session) runSource(name string, source []byte) error {
	p, err := s.parse(name, source, ast.Exec)
	if err != nil {
		return err
	}
	p.NoSource = name == "<stdin>"
	return s.runMain(p)
}

func (s *Session) runMain(p *eval.Program) error {
	if err := eval.CheckSource(s.t, len(p.Tree.Source)); err != nil {
		return err
	}
	if !p.NoSource {
		state := object.State[sys.State](s.t)
		state.MainFile, state.MainSource = p.Filename, p.Tree.Source
	}
	if !strings.HasPrefix(p.Filename, "<") {
		s.main.Add(s.t, "__file__", s.t.Str(p.Filename))
	}
	_, err := s.run(p)
	return err
}

func (s *Session) run(p *eval.Program) (object.Value, error) {
	code, err := s.m.Load(p)
	if err != nil {
		return object.Value{}, err
	}
	return s.m.Exec(code, s.main.Dict(s.t), object.Value{})
}

func (s *Session) runModule(name string) error {
	t := s.t
	found, err := s.m.FindMain(wtf8.Repair(name))
	if err != nil {
		return err
	}
	t.Host.Args = append([]string{found.Program.Filename}, t.Host.Args[1:]...)
	if argv, _ := s.m.SysAttr("argv"); argv.Present() && argv.List() != nil && len(argv.List().Items) > 0 {
		argv.List().Items[0] = t.Str(found.Program.Filename)
	}
	s.m.Describe(s.main, found.Name, found)
	return s.runMain(found.Program)
}
