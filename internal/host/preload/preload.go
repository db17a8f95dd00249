// Package preload makes a template of one script, for a batch or a worker.
package preload

import (
	"context"
	"errors"
	"io"

	"github.com/gopy/gopy"
)

// Template runs a script and freezes what it leaves. Its atexit functions and finalisers are left to the forks.
func Template[S gopy.Source](ctx context.Context, name string, source S, config gopy.Config) (*gopy.Template, error) {
	program, err := gopy.Compile(name, source)
	if fault, ok := errors.AsType[*gopy.SyntaxError](err); ok && config.PrintErrors && config.Stderr != nil {
		_, _ = io.WriteString(config.Stderr, fault.Traceback) // The error itself is returned.
	}
	if err != nil {
		return nil, err
	}
	session := gopy.NewSession(config)
	defer func() {
		ended, cancel := context.WithCancel(ctx)
		cancel()
		_ = session.Close(ended) // It says that it was cancelled.
	}()
	if _, err := session.Run(ctx, program); err != nil {
		if exit, ok := errors.AsType[*gopy.ExitError](err); !ok || exit.Code != 0 {
			return nil, err
		}
	}
	return session.Template(ctx)
}
