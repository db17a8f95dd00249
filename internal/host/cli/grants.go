package cli

// This file lends the grants and limits to a command that takes no script.

import (
	"context"
	"fmt"
	"slices"
	"strings"

	"github.com/gopy/gopy"
)

// An Option is a long option of that command's own, with a value.
type Option struct {
	Name, Placeholder, Help string
	Set                     func(value string) error
}

// lent names the flags that say what any script may do.
var lent = strings.Fields(`allow-read allow-write lib scratch env allow-env allow-import profile
	timeout max-memory max-steps max-depth max-output max-stdin max-write seed isolate`)

// ParseGrants reads a command line that has only grants, limits and the command's own options.
func (c *Command) ParseGrants(ctx context.Context, args []string, own []Option) (o *Options, err error) {
	o = &Options{Config: c.Base}
	for len(args) > 0 && err == nil {
		arg := args[0]
		name, value, attached := strings.Cut(strings.TrimPrefix(arg, "--"), "=")
		at := slices.IndexFunc(own, func(option Option) bool { return option.Name == name })
		switch args = args[1:]; {
		case arg == "-h" || arg == "--help":
			o.Help = true
		case arg == "-V" || arg == "--version":
			o.Version = true
		case !strings.HasPrefix(arg, "--"):
			err = fmt.Errorf("unexpected argument %q", arg)
		case slices.Contains(lent, name):
			args, err = o.parseLong(arg, args, true)
		case at < 0:
			err = fmt.Errorf("unknown option --%s", name)
		case !attached && len(args) == 0:
			err = fmt.Errorf("--%s needs a value", name)
		default:
			if !attached {
				value, args = args[0], args[1:]
			}
			if err = own[at].Set(value); err != nil {
				err = fmt.Errorf("invalid value %q for --%s: %w", value, name, err)
			}
		}
	}
	if err != nil {
		return nil, err
	}
	c.complete(ctx, o)
	return o, nil
}

// GrantsUsage lists the options of ParseGrants.
func GrantsUsage(own []Option) string {
	var b strings.Builder
	line := func(name, placeholder, help string) {
		fmt.Fprintf(&b, "  %-20s %s\n", strings.Replace("--"+name+" "+placeholder, " [", "[", 1), help)
	}
	for _, option := range own {
		line(option.Name, option.Placeholder, option.Help)
	}
	for _, f := range flags {
		if slices.Contains(lent, f.name) {
			line(f.name, f.placeholder, f.help)
		}
	}
	return b.String()
}

// ParseSize reads a size as the limits spell it.
func ParseSize(value string) (int64, error) { return parseSize(value) }

// SessionConfig returns the Config for a session in this process, with its own scratch folder.
func (o *Options) SessionConfig() gopy.Config { return o.freshConfig() }

// Hint returns the advice that gets a script past its error, or "" if no option would.
func (c *Command) Hint(o *Options, err error) string { return c.hint(o, err) }
