// Command gopy runs Python 3.13 scripts in a sandbox. See docs/command.md, or gopy -h.
package main

import (
	"context"
	"os"
	"os/signal"
	"syscall"

	"github.com/gopy/gopy"
	"github.com/gopy/gopy/internal/cli"
)

func main() {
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
		Prepare: func(_ context.Context, o *cli.Options) (int, bool) {
			tuneCollector(o.Limits().MaxMemory)
			o.Config.Unbuffered = o.Config.Unbuffered || isTerminal(os.Stdout)
			if isTerminal(os.Stderr) && os.Getenv("NO_COLOR") == "" {
				o.Config.Stderr = &painter{o.Config.Stderr}
			}
			if o.Code != nil || o.Module != "" || o.Script != "" || o.JSON || o.Check || o.Markdown || o.Call != "" || !isTerminal(os.Stdin) {
				return 0, false
			}
			return repl(o.Config), true
		},
	}
	os.Exit(command.Run(ctx, os.Args[1:]))
}
