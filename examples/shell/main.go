// Command shell is a small restricted shell whose only program is the python builtin. It runs
// the script on its stdin, and can read the current directory and nothing else.
//
//	echo 'python -c "print(6 * 7)" | python -c "print(input()[::-1])"' | go run ./examples/shell
package main

import (
	"context"
	"errors"
	"fmt"
	"io"
	"io/fs"
	"os"
	"os/signal"
	"path/filepath"

	"mvdan.cc/sh/v3/interp"
	"mvdan.cc/sh/v3/syntax"

	"github.com/gopy/gopy/sandbox"
	"github.com/gopy/gopy/shell"
)

func main() {
	err := run()
	if status, ok := errors.AsType[interp.ExitStatus](err); ok {
		os.Exit(int(status))
	} else if err != nil {
		fmt.Fprintln(os.Stderr, err)
		os.Exit(1)
	}
}

func run() error {
	ctx, stop := signal.NotifyContext(context.Background(), os.Interrupt)
	defer stop()
	script, err := syntax.NewParser().Parse(os.Stdin, "stdin")
	if err != nil {
		return err
	}
	paths := sandbox.AllowedPaths{Read: []string{"."}}
	runner, err := interp.New(
		interp.StdIO(nil, os.Stdout, os.Stderr),
		interp.ExecHandlers(shell.Handler(shell.Options{Paths: paths}), refuseOthers),
		interp.OpenHandler(func(ctx context.Context, path string, flag int, _ fs.FileMode) (io.ReadWriteCloser, error) {
			if !filepath.IsAbs(path) {
				path = interp.HandlerCtx(ctx).Dir + "/" + path // filepath.Join would drop a link before "..".
			}
			return paths.Files().Open(ctx, path, flag)
		}),
	)
	if err != nil {
		return err
	}
	return runner.Run(ctx, script)
}

func refuseOthers(interp.ExecHandlerFunc) interp.ExecHandlerFunc {
	return func(ctx context.Context, args []string) error {
		_, _ = fmt.Fprintf(interp.HandlerCtx(ctx).Stderr, "%s: command not found\n", args[0])
		return interp.ExitStatus(127)
	}
}
