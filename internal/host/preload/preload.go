// Package preload makes a template of one script, for a batch or a worker.
package preload

import (
	"context"
	"errors"
	"io"

	"github.com/gopy/gopy"
	"github.com/gopy/gopy/internal/journal"
)

// Template runs a script and freezes what it leaves. Its atexit functions and finalisers are left to the forks.
func Template[S gopy.Source](ctx context.Context, name string, source S, config gopy.Config) (*gopy.Template, error) {
	template, _, err := In(ctx, gopy.NewSession(config), name, source, &config)
	return template, err
}

// In is Template for a new session with that Config, which it closes.
func In[S gopy.Source](ctx context.Context, session *gopy.Session, name string, source S, config *gopy.Config) (_ *gopy.Template, result gopy.Result, _ error) {
	defer func() {
		ended, cancel := context.WithCancel(ctx)
		cancel()
		_ = session.Close(ended) // It says that it was cancelled.
	}()
	ctx = context.WithValue(ctx, journal.EndKey{}, true)
	compile := gopy.Compile[S]
	if config.Snippet {
		compile = gopy.CompileSnippet[S]
	}
	program, err := compile(name, source)
	if fault, ok := errors.AsType[*gopy.SyntaxError](err); ok && config.PrintErrors && config.Stderr != nil {
		_, _ = io.WriteString(config.Stderr, fault.Traceback) // The error itself is returned.
	}
	if err == nil {
		result, err = session.Run(ctx, program)
	}
	if exit, ok := errors.AsType[*gopy.ExitError](err); err != nil && (!ok || exit.Code != 0) {
		return nil, result, err
	}
	template, err := session.Template(ctx)
	return template, result, err
}
