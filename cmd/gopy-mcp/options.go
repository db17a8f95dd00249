package main

import (
	"cmp"
	"context"
	"errors"
	"path"
	"path/filepath"
	"slices"
	"strings"
	"syscall"

	"github.com/gopy/gopy"
	"github.com/gopy/gopy/cmd/gopy-mcp/internal/upstream"
	"github.com/gopy/gopy/internal/host/cli"
	"github.com/gopy/gopy/internal/scratch"
	"github.com/gopy/gopy/optional"
)

const (
	defaultScratch = 64 << 20
	// defaultResult is about 5,000 tokens. Some clients refuse a result of 10,000.
	defaultResult = 20_000
)

// options is the parsed command line.
type options struct {
	*cli.Options
	command   *cli.Command
	servers   []upstream.Entry
	patterns  []string // Nil offers every tool.
	maxResult int
	// scratchFolder is where a script finds it.
	scratchFolder string
}

func (o *options) own() []cli.Option {
	return []cli.Option{
		{Name: "servers", Placeholder: "FILE", Help: "offer scripts the tools of the servers in this mcpServers JSON", Set: o.addServers},
		{Name: "tools", Placeholder: "A,B", Help: "offer only these: SERVER or SERVER.TOOL, with * for any text", Set: o.addPatterns},
		{Name: "max-result", Placeholder: "SIZE", Help: "cut each result to about this (default 20KB)", Set: o.setMaxResult},
	}
}

func usage() string {
	return "usage: " + commandName + ` [options]

An MCP server on stdin and stdout, whose tool run_python runs Python 3.13 in a sandbox.
A script gets a scratch folder, and no other files or environment unless they are granted. A limit may be "none".
--scratch and --isolate=auto are always on.

` + cli.GrantsUsage(new(options).own())
}

func parseOptions(ctx context.Context, args []string) (_ *options, err error) {
	dir, _ := syscall.Getwd() // Unlike os.Getwd, this names no link. Without a directory, relative paths fail as they are used.
	o := &options{maxResult: defaultResult}
	o.command = &cli.Command{Name: commandName, Privileged: true, Base: gopy.Config{Dir: dir, Snippet: true, Extensions: optional.All()}}
	if o.Options, err = o.command.ParseGrants(ctx, args, o.own()); err != nil {
		return nil, err
	}
	o.Scratch = cmp.Or(o.Scratch, defaultScratch)
	_, env := scratch.New(o.Grants, o.Scratch, nil)
	if o.scratchFolder = env["TMPDIR"]; !o.needsDirectory() {
		o.Config.Dir, o.Grants.Dir = o.scratchFolder, o.scratchFolder
	}
	return o, nil
}

// needsDirectory reports whether the grants make the command's directory a place for scripts. Otherwise it is only
// wherever the client happened to be.
func (o *options) needsDirectory() bool {
	return slices.ContainsFunc(slices.Concat(o.Grants.Read, o.Grants.Write), func(granted string) bool {
		below, err := filepath.Rel(granted, o.Config.Dir)
		return !filepath.IsAbs(granted) || err == nil && filepath.IsLocal(below)
	})
}

func (o *options) addServers(file string) error {
	entries, err := upstream.Load(file)
	o.servers = append(o.servers, entries...)
	return err
}

func (o *options) addPatterns(list string) error {
	for pattern := range strings.SplitSeq(list, ",") {
		pattern = strings.TrimSpace(pattern)
		if _, err := path.Match(pattern, ""); err != nil || pattern == "" {
			return errors.New("want names such as github or github.list_*")
		}
		o.patterns = append(o.patterns, pattern)
	}
	return nil
}

func (o *options) setMaxResult(value string) error {
	size, err := cli.ParseSize(value)
	if err != nil || size < 1000 || size > 8<<20 {
		return errors.New("want a size from 1KB to 8MiB")
	}
	o.maxResult = int(size)
	return nil
}
