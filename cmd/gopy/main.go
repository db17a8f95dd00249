// Command gopy runs Python 3.13 scripts in a sandbox. See docs/command.md, or gopy -h.
package main

import (
	"context"
	"os"
	"os/signal"
	"syscall"

	"github.com/gopy/gopy"
	_ "github.com/gopy/gopy/cmd/gopy/internal/prefault"
	"github.com/gopy/gopy/internal/cli"
	"github.com/gopy/gopy/worker"
)

func main() {
	worker.Main()
	ctx, cancel := context.WithCancel(context.Background())
	interrupts := make(chan os.Signal, 1)
	signal.Ignore(syscall.SIGPIPE) // A closed pipe then comes back as an error, and files are closed.
	go func() {
		signal.Notify(interrupts, os.Interrupt) // It starts a thread, which need not delay the script.
		<-interrupts
		cancel()
	}()
	dir, _ := os.Getwd() // Without one, relative paths fail as they are used.
	command := &cli.Command{
		Name: "gopy", Privileged: true, Markdown: pythonBlock,
		Base: gopy.Config{Stdin: os.Stdin, Stdout: newStream(os.Stdout), Stderr: newStream(os.Stderr), Dir: dir},
	}
	command.Prepare = func(ctx context.Context, o *cli.Options) (int, bool) { return prepare(ctx, command, o) }
	os.Exit(command.Run(ctx, os.Args[1:]))
}

// prepare fits the options to this process and its terminal, and runs the prompt if there is no script.
func prepare(ctx context.Context, command *cli.Command, o *cli.Options) (status int, done bool) {
	tuneCollector(min(o.Limits().MaxMemory, 1<<50) * int64(o.Parallelism()))
	o.Config.Unbuffered = o.Config.Unbuffered || isTerminal(os.Stdout)
	if o.Batch && isTerminal(os.Stderr) && !isTerminal(os.Stdout) { // Answers on the terminal are their own progress.
		o.Progress = os.Stderr
	}
	if isTerminal(os.Stderr) && os.Getenv("NO_COLOR") == "" {
		o.Config.Stderr = &painter{o.Config.Stderr}
	}
	hasWork := o.Code != nil || o.Module != "" || o.Script != "" || o.JSON || o.Check || o.Markdown || o.Call != "" || o.Batch || !isTerminal(os.Stdin)
	switch {
	case !hasWork && o.Isolate != "":
		return command.Fail(o, &cli.Failure{Type: "UsageError", Message: "--isolate needs a script: the prompt cannot run in a worker", Status: cli.ExitUsage}), true
	case !hasWork:
		return repl(o.Config), true
	case o.Isolate != "":
		if err := isolate(ctx, command, o); err != nil {
			return command.Fail(o, err), true
		}
	}
	return 0, false
}
