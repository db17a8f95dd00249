package cli

import (
	"bufio"
	"cmp"
	"context"
	"errors"
	"fmt"
	"io"
	"strings"

	"github.com/gopy/gopy"
	"github.com/gopy/gopy/internal/ucd"
	"github.com/gopy/gopy/sandbox"
)

// A Console is where the prompt gets its lines.
type Console interface {
	// ReadLine shows a marker, and returns a line without its ending. It returns io.EOF at the end
	// of the input, and ErrAborted to drop the statement so far.
	ReadLine(ctx context.Context, marker string) (string, error)
	// Lend runs Python, which may use the console itself and be interrupted from it.
	Lend(ctx context.Context, run func(context.Context))
	Close() error
}

// ErrAborted is Ctrl-C at the prompt.
var ErrAborted = errors.New("the statement was aborted")

// maxPrompted bounds a statement, and the script before the prompt.
const maxPrompted = 1 << 20

var errTooLong = errors.New("the source exceeds the prompt's limit of 1 MiB")

// A prompt is the interactive interpreter.
type prompt struct {
	command *Command
	options *Options
	session *gopy.Session
	console Console
}

// interact runs the script, if there is one, and then the prompt in its variables. If nobody is
// at a terminal, all of it has one time limit, and any limit ends it.
func (c *Command) interact(ctx context.Context, o *Options) (status int) {
	p, config := &prompt{command: c, options: o}, o.Config
	if o.Terminal != nil {
		p.session = c.newSession(o)
		p.console, ctx = o.Terminal(p.session), context.WithoutCancel(ctx)
	} else {
		var cancel context.CancelFunc
		ctx, cancel = context.WithTimeoutCause(ctx, o.Limits().Timeout, fmt.Errorf("time limit of %v exceeded", o.Limits().Timeout))
		defer cancel()
		input := sandbox.NewInput(lineByLine{bufio.NewReader(cmp.Or[io.Reader](config.Stdin, strings.NewReader("")))})
		o.Config.Stdin = input
		p.session, p.console = c.newSession(o), &pipedConsole{input: input, markers: config.Stderr}
	}
	defer func() {
		err := p.console.Close()
		if closing := p.session.Close(ctx); ctx.Err() == nil {
			status = cmp.Or(status, c.explain(o, errors.Join(err, closing)))
		}
	}()
	if o.HasScript() {
		if status, exit := p.run(ctx, p.runScript); exit {
			return status
		}
	} else if o.Flags.Quiet == 0 {
		c.say(config.Stderr, "Python 3.13.0 (gopy). Ctrl-D or exit() leaves.\n")
	}
	return p.loop(ctx)
}

func (p *prompt) runScript(ctx context.Context) (gopy.Result, error) {
	o := p.options
	if o.Module != "" {
		return p.session.RunModule(ctx, o.Module)
	}
	name, source, err := p.command.source(ctx, o)
	if err != nil {
		return gopy.Result{}, err
	} else if o.Code != nil {
		return p.session.Exec(ctx, *o.Code)
	} else if len(source) > maxPrompted {
		return gopy.Result{}, errTooLong
	}
	if err := parse(ctx, o, name, source); err != nil {
		if f := Classify(err); f.Shown { // As a run would have shown it.
			p.command.say(o.Config.Stderr, "%s", f.Traceback)
		}
		return gopy.Result{}, err
	}
	program, err := gopy.Compile(name, source) // It has no budget, but the source is known to fit one.
	if err != nil {
		return gopy.Result{}, err
	}
	return p.session.Run(ctx, program)
}

// parse returns what keeps source from compiling within the limits.
func parse[S gopy.Source](ctx context.Context, o *Options, name string, source S) error {
	err := gopy.Check(ctx, name, source, gopy.Config{Limits: o.Limits()})
	if _, ok := errors.AsType[*gopy.ImportError](err); ok { // That is for the session to judge.
		return nil
	}
	return err
}

func (p *prompt) loop(ctx context.Context) int {
	for pending := ""; ; {
		marker := ">>> "
		if pending != "" {
			marker = "... "
		}
		line, err := p.console.ReadLine(ctx, marker)
		switch err = cmp.Or(ctx.Err(), err); {
		case len(pending)+len(line) > maxPrompted:
			return p.explain(ctx, errTooLong)
		case errors.Is(err, ErrAborted):
			p.command.say(p.options.Config.Stderr, "KeyboardInterrupt\n")
			pending = ""
			continue
		case err == io.EOF: //nolint:errorlint // An error that wraps it is no end.
			p.command.say(p.options.Config.Stderr, "\n")
			if pending == "" {
				return 0
			}
		case err != nil:
			return p.explain(ctx, err)
		}
		// In pasted code, a block may be followed by the next statement with no blank line.
		statements := []string{pending + line + "\n"}
		if p.options.Terminal != nil && isBlock(pending) && startsStatement(line) && !p.incomplete(ctx, pending) {
			statements = []string{pending, line + "\n"}
		}
		pending = ""
		for i, source := range statements {
			if err == nil && i == len(statements)-1 && (isBlock(source) && p.continuesBlock(ctx, source, line) || p.incomplete(ctx, source)) {
				pending = source
			} else if status, exit := p.run(ctx, func(ctx context.Context) (gopy.Result, error) { return p.session.Interact(ctx, source) }); exit {
				return status
			}
		}
	}
}

// run reports what became of some Python, and whether that ends the prompt.
func (p *prompt) run(ctx context.Context, work func(context.Context) (gopy.Result, error)) (status int, exit bool) {
	var err error
	p.console.Lend(ctx, func(ctx context.Context) { _, err = p.command.described(work(ctx)) })
	attended := p.options.Terminal != nil
	if err == nil {
		return 0, false
	} else if attended && errors.Is(err, context.Canceled) {
		p.command.say(p.options.Config.Stderr, "\nKeyboardInterrupt\n")
		return 0, false
	}
	_, exit = errors.AsType[*gopy.ExitError](err)
	status = p.explain(ctx, err)
	return status, exit || status == ExitInternal || status == ExitClosedPipe || !attended && (status == ExitLimit || ctx.Err() != nil)
}

// explain names the time limit, if that is what ended ctx.
func (p *prompt) explain(ctx context.Context, err error) int {
	f := Classify(err)
	if ctx.Err() != nil && errors.Is(err, context.DeadlineExceeded) {
		f.Message, err = context.Cause(ctx).Error(), f
	}
	return p.command.explain(p.options, err)
}

func firstWord(source string) string {
	return source[:len(source)-len(strings.TrimLeftFunc(source, IsNameRune))]
}

// IsNameRune reports whether r can be part of a name.
func IsNameRune(r rune) bool { return r == '_' || ucd.IsAlpha(r) || ucd.IsDecimal(r) }

// isBlock reports whether source is a compound statement, which only a blank line ends.
func isBlock(source string) bool {
	switch firstWord(source) {
	case "if", "while", "for", "try", "with", "def", "class", "async":
		return true
	case "match":
		return strings.Contains(source, ":\n")
	}
	return strings.HasPrefix(source, "@")
}

// continuesBlock reports whether the last line of a compound statement leaves it open. It parses
// nothing for an indented line, so a long block is not parsed again for each.
func (p *prompt) continuesBlock(ctx context.Context, source, line string) bool {
	if line == "" || p.options.Terminal != nil && strings.TrimSpace(line) == "" { // On a pipe, as in CPython, spaces end nothing.
		return false
	}
	before := strings.TrimSuffix(source, line+"\n")
	return before == "" || !startsStatement(line) || p.incomplete(ctx, before)
}

func startsStatement(line string) bool {
	switch firstWord(line) {
	case "else", "elif", "except", "finally":
		return false
	case "":
		return strings.HasPrefix(line, "@")
	}
	return true
}

func (p *prompt) incomplete(ctx context.Context, source string) bool {
	fault, ok := errors.AsType[*gopy.SyntaxError](parse(ctx, p.options, "<stdin>", source))
	return ok && fault.Incomplete && (!strings.HasSuffix(source, "\n\n") || fault.Type != "IndentationError")
}
