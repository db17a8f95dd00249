// Command gopy runs Python 3.13 scripts in a sandbox. See docs/command.md, or gopy -h.
package main

import (
	"context"
	"os"
	"os/signal"
	"sync"
	"syscall"
	"time"

	"github.com/gopy/gopy"
	"github.com/gopy/gopy/internal/host/cli"
	"github.com/gopy/gopy/internal/tuning"
	"github.com/gopy/gopy/optional"
	"github.com/gopy/gopy/worker"
)

func main() {
	worker.Main()
	growStack(0)
	ctx, cancel := context.WithCancel(context.Background())
	ignoreClosedPipes()
	listen := onInterrupt(cancel)
	// Unlike os.Getwd, this names no link. Without a directory, relative paths fail as they are used.
	dir, _ := syscall.Getwd()
	command := &cli.Command{
		Name: "gopy", Privileged: true, Markdown: pythonBlock,
		Base: gopy.Config{
			Stdin: os.Stdin, Stdout: newStream(os.Stdout, listen), Stderr: newStream(os.Stderr, listen), Dir: dir, Extensions: optional.All(),
		},
	}
	command.Prepare = func(ctx context.Context, o *cli.Options) (int, bool) { return prepare(ctx, command, o) }
	os.Exit(command.Run(ctx, os.Args[1:]))
}

// growStack makes room for a few imports while the stack is shallow. Go otherwise doubles it
// several times on the way down, and adjusts every frame each time.
//
//go:noinline
func growStack(i int) byte {
	var room [48 << 10]byte
	return room[i]
}

// listenDelay is how long Ctrl-C may still end the process at once, as it does while any program loads.
const listenDelay = 5 * time.Millisecond

// onInterrupt arranges for Ctrl-C to call cancel. Listening starts three threads, which the
// shortest scripts are spared: it begins after listenDelay, or when listen is called.
func onInterrupt(cancel func()) (listen func()) {
	listen = sync.OnceFunc(func() {
		interrupts := make(chan os.Signal, 1)
		signal.Notify(interrupts, os.Interrupt)
		go func() {
			<-interrupts
			cancel()
		}()
	})
	time.AfterFunc(listenDelay, listen)
	return listen
}

// prepare fits the options to this process and its terminal.
func prepare(ctx context.Context, command *cli.Command, o *cli.Options) (status int, done bool) {
	o.Holding = tuneCollector(min(o.Footprint(), 1<<50) * int64(o.Parallelism()))
	tuning.SingleRun.Store(!o.Batch)
	o.Config.Unbuffered = o.Config.Unbuffered || isTerminal(os.Stdout)
	if o.Batch && isTerminal(os.Stderr) && !isTerminal(os.Stdout) { // Answers on the terminal are their own progress.
		o.Progress = os.Stderr
	}
	if isTerminal(os.Stderr) && os.Getenv("NO_COLOR") == "" {
		o.Config.Stderr = &painter{o.Config.Stderr}
	}
	hasWork := o.Code != nil || o.Module != "" || o.Script != "" || o.JSON || o.Check || o.Markdown || o.Call != "" || o.Batch ||
		o.Replay != "" || !isTerminal(os.Stdin)
	switch {
	case !hasWork && o.Record != "":
		return command.Fail(o, &cli.Failure{Type: "UsageError", Message: "--record needs a script", Status: cli.ExitUsage}), true
	case !hasWork || o.Flags.Inspect > 0 && isTerminal(os.Stdin):
		o.Terminal = newTerminal
	}
	if o.Isolate != "" {
		if err := isolate(ctx, command, o); err != nil {
			return command.Fail(o, err), true
		}
	}
	return 0, false
}
