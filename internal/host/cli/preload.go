package cli

import (
	"context"

	"github.com/gopy/gopy"
	"github.com/gopy/gopy/internal/host/preload"
)

// preload runs the script of --preload, so that each job of the batch starts from a fork of it. It has no
// stdin, and what it prints goes to stderr, since the other two streams are the batch's.
func (c *Command) preload(ctx context.Context, o *Options) error {
	own := *o
	own.Script, own.Config.Args = o.Preload, []string{o.Preload}
	own.Config.Stdin, own.Config.Stdout, own.Config.Snippet = nil, o.Config.Stderr, false
	name, source, err := c.source(ctx, &own)
	switch {
	case err != nil:
	case c.Preload != nil:
		err = c.Preload(ctx, &own, Job{Name: name, Source: source})
	default:
		var template *gopy.Template
		template, err = preload.Template(ctx, name, source, own.freshConfig())
		o.Config.Template = template
	}
	return err
}
