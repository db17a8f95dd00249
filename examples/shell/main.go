// Command shell is a small restricted shell whose only program is the python builtin. It runs
// the script on its stdin, and can read the current directory and nothing else.
//
//	echo 'python -c "print(6 * 7)" | python -c "print(input()[::-1])"' | go run ./examples/shell
package main

import (
	"context"
	"errors"
	"fmt"
	"os"
	"os/signal"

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
	restricted := shell.Restrict(shell.Options{Paths: sandbox.AllowedPaths{Read: []string{"."}}})
	runner, err := interp.New(interp.StdIO(nil, os.Stdout, os.Stderr), restricted)
	if err != nil {
		return err
	}
	return runner.Run(ctx, script)
}
