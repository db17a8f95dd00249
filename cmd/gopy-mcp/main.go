// Command gopy-mcp is an MCP server that runs Python 3.13 in a sandbox. See docs/mcp.md, or gopy-mcp -h.
package main

import (
	"context"
	"fmt"
	"log"
	"os"
	"os/signal"
	"runtime/debug"

	"github.com/modelcontextprotocol/go-sdk/mcp"

	"github.com/gopy/gopy/cmd/gopy-mcp/internal/lines"
	"github.com/gopy/gopy/internal/host/cli"
	"github.com/gopy/gopy/worker"
)

const commandName = "gopy-mcp"

func main() {
	worker.Main()
	log.SetFlags(0)
	log.SetPrefix(commandName + ": ")
	os.Exit(run(os.Args[1:]))
}

func run(args []string) (status int) {
	ctx, stop := signal.NotifyContext(context.Background(), endingSignals()...)
	defer stop()
	o, err := parseOptions(ctx, args)
	switch {
	case err != nil:
		log.Printf("%v\nTry '%s -h' for more information.", err, commandName)
		return cli.ExitUsage
	case o.Help:
		fmt.Print(usage())
		return 0
	case o.Version:
		fmt.Println(commandName, identity().Version)
		return 0
	}
	python, err := newInterpreter(ctx, o)
	if err != nil {
		log.Print(err)
		return cli.ExitInternal
	}
	if err := serve(ctx, o, python, lines.Transport(os.Stdin, os.Stdout, "the client")); err != nil && ctx.Err() == nil {
		log.Print(err)
		return cli.ExitFailure
	}
	return 0
}

// identity is what the command tells its client and its servers.
func identity() *mcp.Implementation {
	self := &mcp.Implementation{Name: commandName, Version: "(devel)"}
	if info, ok := debug.ReadBuildInfo(); ok && info.Main.Version != "" {
		self.Version = info.Main.Version
	}
	return self
}
