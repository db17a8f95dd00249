// Package shell makes Python a builtin of a restricted shell. It starts no process.
//
// [Restrict] confines a shell built on mvdan.cc/sh and gives it python and python3. [Handler] only
// adds those, and [Main] does so for any other shell. The command line is Python's own,
// "python [-c CODE] [-h] [SCRIPT | -] [ARG...]": it has none of the options with which the gopy
// command grants things.
package shell

import (
	"cmp"
	"context"
	"fmt"
	"maps"
	"path/filepath"
	"reflect"
	"runtime"
	"strings"

	"mvdan.cc/sh/v3/interp"

	"github.com/gopy/gopy"
	"github.com/gopy/gopy/internal/grant"
	"github.com/gopy/gopy/internal/host/cli"
	"github.com/gopy/gopy/sandbox"
)

// Main runs python with the arguments after its name, and returns the exit status. Config
// gives the streams and the files, through which the script itself is read too. A nil
// Profile means sandbox.Strict.
func Main(ctx context.Context, args []string, config gopy.Config) int {
	config.Profile = cmp.Or(config.Profile, sandbox.Strict())
	config.Stdin, config.Stdout, config.Stderr = stoppableReader(config.Stdin), stoppableWriter(config.Stdout), stoppableWriter(config.Stderr)
	return (&cli.Command{Name: "python", Base: config}).Run(ctx, args)
}

// Options is what a shell's python is given besides the shell's streams and directory.
type Options struct {
	// Paths are the files that scripts may use. Relative grants are taken from the process's
	// directory, and a script's relative paths from the shell's.
	Paths sandbox.AllowedPaths
	// Env names the shell's variables that scripts may see.
	Env []string
	// Config has everything else, such as limits. A nil Profile means sandbox.Strict, which
	// cannot write files. Its Files, if it has an Open, takes the place of Paths, and its Dir is
	// then the shell's name for the folder where the relative paths of Files start.
	Config gopy.Config
}

// Handler returns a middleware for interp.ExecHandlers that runs python and python3. Other
// commands go to the middlewares after it. If there is none they are not found, where package
// interp would run the host's programs. It does not govern the shell's own use of files: see [Restrict].
func Handler(options Options) func(next interp.ExecHandlerFunc) interp.ExecHandlerFunc {
	options.anchor()
	return func(next interp.ExecHandlerFunc) interp.ExecHandlerFunc {
		if startsPrograms(next) {
			next = notFound
		}
		return func(ctx context.Context, args []string) error {
			if args[0] != "python" && args[0] != "python3" {
				return next(ctx, args)
			}
			status := Main(ctx, args[1:], options.configFor(interp.HandlerCtx(ctx)))
			if err := ctx.Err(); err != nil || status == 0 {
				return err
			}
			return interp.ExitStatus(status)
		}
	}
}

// startsPrograms reports whether handler is the one with which package interp ends every chain,
// and which is the only one that it defines. Inlining gives that closure more than one address,
// so it is known by the package in its name.
func startsPrograms(handler interp.ExecHandlerFunc) bool {
	v := reflect.ValueOf(handler)
	return strings.HasPrefix(runtime.FuncForPC(v.Pointer()).Name(), v.Type().PkgPath()+".")
}

func notFound(ctx context.Context, args []string) error {
	_, _ = fmt.Fprintf(interp.HandlerCtx(ctx).Stderr, "%s: command not found\n", args[0]) // The status says it too.
	return interp.ExitStatus(127)
}

// anchor keeps the grants from moving when the shell changes directory.
func (o *Options) anchor() {
	o.Paths.Read, o.Paths.Write = anchor(o.Paths.Dir, o.Paths.Read), anchor(o.Paths.Dir, o.Paths.Write)
}

// anchor keeps the name that $PWD has for the process's directory, which is the one that a shell
// uses, unless a path leads above it.
func anchor(dir string, paths []string) (anchored []string) {
	for _, path := range paths {
		absolute, err := grant.Paths{Read: []string{cmp.Or(path, ".")}, Dir: dir}.Anchor()
		if err == nil && filepath.IsLocal(grant.Join(dir, path)) {
			absolute.Read = []string{grant.Join(absolute.Dir, path)}
		}
		anchored = append(anchored, absolute.Read...)
	}
	return anchored
}

func (o Options) configFor(shell interp.HandlerContext) gopy.Config {
	config := o.Config
	config.Stdin, config.Stdout, config.Stderr, config.Dir = shell.Stdin, shell.Stdout, shell.Stderr, shell.Dir
	if config.Files.Open == nil {
		o.Paths.Dir = shell.Dir
		config.Files = o.Paths.Files()
		if real, err := filepath.EvalSymlinks(shell.Dir); err == nil {
			config.Dir = real // A shell remembers the links that it came by, and os.getcwd does not.
		}
	} else if o.Config.Dir != "" || hasMoved(shell) {
		config.Files = from(o.nameInFiles(shell.Dir), config.Files)
	}
	config.Env = map[string]string{}
	for _, name := range o.Env {
		if variable := shell.Env.Get(name); variable.IsSet() {
			config.Env[name] = variable.String()
		}
	}
	maps.Copy(config.Env, o.Config.Env)
	return config
}
