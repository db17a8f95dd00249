package main

import (
	"context"
	"errors"
	"fmt"
	"os"
	"os/signal"
	"strings"
	"unicode"

	"github.com/peterh/liner"

	"github.com/gopy/gopy"
	"github.com/gopy/gopy/internal/cli"
)

// A prompt is the interactive interpreter.
type prompt struct {
	session *gopy.Session
	editor  *liner.State
	cooked  liner.ModeApplier // The terminal as scripts expect it.
	raw     liner.ModeApplier
}

func repl(config gopy.Config) int {
	p := &prompt{session: gopy.NewSession(config)}
	p.cooked, _ = liner.TerminalMode()
	p.editor = liner.NewLiner()
	p.raw, _ = liner.TerminalMode()
	p.editor.SetCtrlCAborts(true)
	p.editor.SetMultiLineMode(true)
	p.editor.SetTabCompletionStyle(liner.TabPrints)
	p.editor.SetWordCompleter(p.complete)
	fmt.Println("Python 3.13.0 (gopy). Ctrl-D or exit() leaves.")
	status := p.loop()
	if err := errors.Join(p.editor.Close(), p.session.Close(context.Background())); err != nil {
		fmt.Fprintln(os.Stderr, "gopy:", err)
	}
	return status
}

func (p *prompt) loop() int {
	for pending := ""; ; {
		marker := ">>> "
		if pending != "" {
			marker = "... "
		}
		line, err := p.editor.Prompt(marker)
		if errors.Is(err, liner.ErrPromptAborted) {
			fmt.Println("KeyboardInterrupt")
			pending = ""
			continue
		} else if err != nil {
			fmt.Println()
			return 0
		}
		if strings.TrimSpace(line) != "" {
			p.editor.AppendHistory(line)
		}
		// In pasted code, a block may be followed by the next statement with no blank line.
		statements := []string{pending + line + "\n"}
		if isBlock(pending) && startsStatement(line) && !incomplete(pending) {
			statements = []string{pending, line + "\n"}
		}
		pending = ""
		for i, source := range statements {
			if i == len(statements)-1 && (incomplete(source) || isBlock(source) && strings.TrimSpace(line) != "") {
				pending = source
			} else if status, exit := p.run(source); exit {
				return status
			}
		}
	}
}

func firstWord(source string) string {
	return source[:len(source)-len(strings.TrimLeftFunc(source, isNameRune))]
}

func isNameRune(r rune) bool { return r == '_' || unicode.IsLetter(r) || unicode.IsDigit(r) }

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

func startsStatement(line string) bool {
	switch firstWord(line) {
	case "else", "elif", "except", "finally":
		return false
	case "":
		return strings.HasPrefix(line, "@")
	}
	return true
}

func incomplete(source string) bool {
	_, err := gopy.Compile("<stdin>", source)
	fault, ok := errors.AsType[*gopy.SyntaxError](err)
	return ok && fault.Incomplete && (!strings.HasSuffix(source, "\n\n") || fault.Type != "IndentationError")
}

func (p *prompt) run(source string) (status int, exit bool) {
	if p.cooked != nil && p.raw != nil && p.cooked.ApplyMode() == nil {
		defer p.raw.ApplyMode() //nolint:errcheck // The next prompt fails if the terminal is gone.
	}
	ctx, stop := signal.NotifyContext(context.Background(), os.Interrupt)
	defer stop()
	_, err := p.session.Interact(ctx, source)
	if err == nil {
		return 0, false
	}
	f := cli.Classify(err)
	if f.Status == cli.ExitInterrupt && !f.Shown {
		fmt.Fprintln(os.Stderr, "\nKeyboardInterrupt")
	} else if !f.Shown {
		fmt.Fprintf(os.Stderr, "%sgopy: %s\n", f.Traceback, f.Message)
	}
	return f.Status, f.Type == "SystemExit" || f.Type == "InternalError"
}

// complete offers the names that can finish the dotted name before the cursor, or an indent.
func (p *prompt) complete(line string, at int) (head string, completions []string, tail string) {
	before, tail := string([]rune(line)[:at]), string([]rune(line)[at:])
	dotted := before[len(strings.TrimRightFunc(before, func(r rune) bool { return r == '.' || isNameRune(r) })):]
	if dotted == "" {
		return before, []string{"    "}, tail
	}
	owner, prefix, listing := "", dotted, "dir() + dir(__builtins__)"
	if dot := strings.LastIndexByte(dotted, '.'); dot >= 0 {
		owner, prefix = dotted[:dot], dotted[dot+1:]
		listing = "dir(" + owner + ")"
	}
	names, _ := p.session.Eval(context.Background(), listing) // What does not exist has no completions.
	list, _ := names.Value.([]any)
	for _, item := range list {
		if name, _ := item.(string); strings.HasPrefix(name, prefix) && (prefix != "" || !strings.HasPrefix(name, "_")) {
			completions = append(completions, name)
		}
	}
	return strings.TrimSuffix(before, prefix), completions, tail
}
