package gopy

import (
	"context"
	"errors"
	"strings"
	"unicode/utf8"

	"github.com/gopy/gopy/ast"
	"github.com/gopy/gopy/eval"
	"github.com/gopy/gopy/internal/budget"
	"github.com/gopy/gopy/internal/host/check"
	"github.com/gopy/gopy/internal/wtf8"
	"github.com/gopy/gopy/modules/sys"
	"github.com/gopy/gopy/object"
	"github.com/gopy/gopy/parser"
	"github.com/gopy/gopy/sandbox"
)

// Source is a script, which may have a BOM or CRLF line ends. A []byte is the contents of a file, and
// is decoded as its coding line says. A string is text already, unless it is not UTF-8.
type Source interface{ string | []byte }

// A script is a Source of either kind.
type script struct {
	text   string
	isText bool
}

func scriptOf[S Source](source S) script {
	text, isString := any(source).(string)
	return script{text: string(source), isText: isString && utf8.ValidString(text)}
}

// Run runs a script in a fresh sandbox. The name is for tracebacks and __file__.
//
// An error is a *SyntaxError, an *Exception, an *ExitError, a *LimitError or an
// *InternalError, the context's own if that was cancelled, or what a tool gave to [Stop].
func Run[S Source](ctx context.Context, name string, source S, config Config) (Result, error) {
	return runOnce(ctx, name, &config, &request{op: opRun, name: name, source: scriptOf(source)})
}

// RunModule runs a module as the main program, as "python -m" does.
func RunModule(ctx context.Context, module string, config Config) (Result, error) {
	return runOnce(ctx, module, &config, &request{op: opModule, name: module})
}

func runOnce(ctx context.Context, name string, config *Config, r *request) (Result, error) {
	if len(config.Args) == 0 {
		config.Args = []string{name}
	}
	r.last = true
	return newSession(config).do(ctx, r)
}

// A Program is a compiled script. It is immutable, and any number of goroutines may run it at once.
type Program struct{ program *eval.Program }

// Compile parses a script, of up to the default profile's MaxSource bytes. An error is a
// *SyntaxError, a *LimitError or an *InternalError.
func Compile[S Source](name string, source S) (*Program, error) {
	return compile(name, scriptOf(source), false)
}

// CompileSnippet is Compile for a script that may await at its top level.
func CompileSnippet[S Source](name string, source S) (*Program, error) {
	return compile(name, scriptOf(source), true)
}

func compile(name string, source script, mayAwait bool) (*Program, error) {
	if err := checkSourceSize(len(source.text), sandbox.Default().Limits.MaxSource); err != nil {
		return nil, err
	}
	var p *eval.Program
	var err error
	budget.Contain(func() { p, err = parseForHost(name, source, parser.Options{}, mayAwait, budget.Unlimited{}) },
		func(crash *budget.Panic) { err = internalError(crash) })
	if err != nil {
		return nil, err
	}
	return &Program{p}, nil
}

// parseForHost returns a fault in the source as a *SyntaxError.
func parseForHost(name string, source script, options parser.Options, mayAwait bool, meter budget.Meter) (p *eval.Program, err error) {
	name = wtf8.Repair(name)
	if source.isText {
		p, err = eval.Parse(name, strings.TrimPrefix(source.text, "\ufeff"), options, mayAwait, meter)
	} else {
		p, err = eval.ParseBytes(name, source.text, options, mayAwait, meter)
	}
	if fault := (*ast.Error)(nil); errors.As(err, &fault) {
		return nil, newSyntaxError(name, fault)
	}
	return p, err
}

// Run runs the program in a fresh sandbox, as the function Run does.
func (p *Program) Run(ctx context.Context, config Config) (Result, error) {
	return runOnce(ctx, p.program.Filename, &config, &request{op: opRun, program: p.program})
}

// parse returns the program in source. A fault in the source is kept for the host as well.
func (s *Session) parse(name string, source script, mode ast.Mode) (*eval.Program, error) {
	t := s.t
	if err := eval.CheckSource(t, len(source.text)); err != nil {
		return nil, err
	}
	defer t.Release(t.Mark())
	return parseForHost(name, source, eval.ParserOptions(t, mode), s.config.Snippet, t)
}

func (s *Session) runSource(name string, source script) (object.Value, error) {
	p, err := s.parse(name, source, ast.Exec)
	if err != nil {
		return object.Value{}, err
	}
	p.NoSource = name == "<stdin>"
	return s.runMain(p, s.config.Snippet)
}

func (s *Session) runMain(p *eval.Program, asSnippet bool) (object.Value, error) {
	if err := eval.CheckSource(s.t, len(p.Tree.Source)); err != nil {
		return object.Value{}, err
	}
	if asSnippet {
		p = new(*p) // Other runs may share it.
		p.Snippet = true
	}
	if !p.NoSource {
		state := object.State[sys.State](s.t)
		state.MainFile, state.MainSource = p.Filename, p.Tree.Source
	}
	if !strings.HasPrefix(p.Filename, "<") {
		s.main.Add(s.t, "__file__", s.t.Str(p.Filename))
	}
	if args := s.t.Host.Args; len(args) > 0 && strings.HasSuffix(p.Filename, "/__main__.py") && !strings.HasSuffix(args[0], "__main__.py") {
		s.main.Add(s.t, "__package__", object.EmptyStr) // The command line named its folder.
	}
	return s.run(p)
}

func (s *Session) run(p *eval.Program) (object.Value, error) {
	code, err := s.m.Load(p)
	if err != nil {
		return object.Value{}, err
	}
	if s.config.Snippet && !s.ending {
		check.Remember(s.t, p.Tree)
	}
	v, err := s.m.Exec(code, s.main.Dict(s.t), object.Value{})
	if err != nil || !p.Tree.Scope.Coroutine {
		return v, err
	}
	return s.await(v)
}

func (s *Session) runModule(name string) error {
	t := s.t
	found, err := s.m.FindMain(wtf8.Repair(name))
	if err != nil {
		return err
	}
	if found.Name != "__main__" || found.Loader.Absent() { // An archive that is run stays the first argument.
		t.Host.Args = append([]string{found.Program.Filename}, t.Host.Args[min(1, len(t.Host.Args)):]...)
		if argv, _ := s.m.SysAttr("argv"); argv.Present() && argv.List() != nil && len(argv.List().Items) > 0 {
			argv.List().Items[0] = t.Str(found.Program.Filename)
		}
	}
	if err := s.m.Describe(s.main, found.Name, found); err != nil {
		return err
	}
	_, err = s.runMain(found.Program, false)
	return err
}
