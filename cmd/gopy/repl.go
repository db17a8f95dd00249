package main

import (
	"context"
	"errors"
	"io"
	"os"
	"os/signal"
	"strings"

	"github.com/peterh/liner"

	"github.com/gopy/gopy"
	"github.com/gopy/gopy/internal/host/cli"
)

// A terminal is the prompt's console, with editing, history and completion.
type terminal struct {
	session *gopy.Session
	editor  *liner.State
	cooked  liner.ModeApplier // The terminal as scripts expect it.
	raw     liner.ModeApplier
}

func newTerminal(session *gopy.Session) cli.Console {
	t := &terminal{session: session}
	t.cooked, _ = liner.TerminalMode()
	t.editor = liner.NewLiner()
	t.raw, _ = liner.TerminalMode()
	t.editor.SetCtrlCAborts(true)
	t.editor.SetMultiLineMode(true)
	t.editor.SetTabCompletionStyle(liner.TabPrints)
	t.editor.SetWordCompleter(t.complete)
	return t
}

func (t *terminal) ReadLine(_ context.Context, marker string) (string, error) {
	line, err := t.editor.Prompt(marker)
	if errors.Is(err, liner.ErrPromptAborted) {
		return "", cli.ErrAborted
	} else if err != nil {
		return "", io.EOF
	}
	if strings.TrimSpace(line) != "" {
		t.editor.AppendHistory(line)
	}
	return line, nil
}

func (t *terminal) Lend(ctx context.Context, run func(context.Context)) {
	if t.cooked != nil && t.raw != nil && t.cooked.ApplyMode() == nil {
		defer t.raw.ApplyMode() //nolint:errcheck // The next prompt fails if the terminal is gone.
	}
	ctx, stop := signal.NotifyContext(ctx, os.Interrupt)
	defer stop()
	run(ctx)
}

func (t *terminal) Close() error { return t.editor.Close() }

// complete offers the names that can finish the dotted name before the cursor, or an indent.
func (t *terminal) complete(line string, at int) (head string, completions []string, tail string) {
	before, tail := string([]rune(line)[:at]), string([]rune(line)[at:])
	dotted := before[len(strings.TrimRightFunc(before, func(r rune) bool { return r == '.' || cli.IsNameRune(r) })):]
	if dotted == "" {
		return before, []string{"    "}, tail
	}
	owner, prefix, listing := "", dotted, "dir() + dir(__builtins__)"
	if dot := strings.LastIndexByte(dotted, '.'); dot >= 0 {
		owner, prefix = dotted[:dot], dotted[dot+1:]
		listing = "dir(" + owner + ")"
	}
	names, _ := t.session.Eval(context.Background(), listing) // What does not exist has no completions.
	list, _ := names.Value.([]any)
	for _, item := range list {
		if name, _ := item.(string); strings.HasPrefix(name, prefix) && (prefix != "" || !strings.HasPrefix(name, "_")) {
			completions = append(completions, name)
		}
	}
	return strings.TrimSuffix(before, prefix), completions, tail
}
