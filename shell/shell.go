// Package shell makes Python a builtin of a restricted shell. It starts no process.
//
// [Handler] adds python and python3 to a shell built on mvdan.cc/sh, and [Main] does the same
// for any other. The command line is Python's own, "python [-c CODE] [-h] [SCRIPT | -] [ARG...]":
// it has none of the options with which the gopy command grants things.
package shell

import (
	"cmp"
	"context"
	"io"
	"maps"
	"os"
	"path/filepath"
	"time"

	"mvdan.cc/sh/v3/interp"

	"github.com/gopy/gopy"
	"github.com/gopy/gopy/internal/cli"
	"github.com/gopy/gopy/internal/grant"
	"github.com/gopy/gopy/sandbox"
)

// Main runs python with the arguments after its name, and returns the exit status. Config
// gives the streams and the files, through which the script itself is read too. A nil
// Profile means sandbox.Strict.
func Main(ctx context.Context, args []string, config gopy.Config) int {
	config.Profile = cmp.Or(config.Profile, sandbox.Strict())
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
	// cannot write files.
	Config gopy.Config
}

// Handler returns a middleware for interp.ExecHandlers that runs python and python3.
func Handler(options Options) func(next interp.ExecHandlerFunc) interp.ExecHandlerFunc {
	// The grants must not move when the shell changes directory.
	options.Paths.Read, options.Paths.Write = anchor(options.Paths.Dir, options.Paths.Read), anchor(options.Paths.Dir, options.Paths.Write)
	return func(next interp.ExecHandlerFunc) interp.ExecHandlerFunc {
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
	config.Stdin, config.Stdout, config.Stderr, config.Dir = shell.Stdin, interruptible(shell.Stdout), interruptible(shell.Stderr), shell.Dir
	if file, ok := shell.Stdin.(*os.File); ok && file == nil {
		config.Stdin = nil
	}
	if o.Paths.Dir = shell.Dir; config.Files.Open == nil {
		config.Files = o.Paths.Files()
		if real, err := filepath.EvalSymlinks(shell.Dir); err == nil {
			config.Dir = real // A shell remembers the links that it came by, and os.getcwd does not.
		}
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

func interruptible(w io.Writer) io.Writer {
	if file, ok := w.(*os.File); ok {
		return pipe{file}
	}
	return w
}

// A pipe is a file whose writes end with the run, if it takes deadlines, as a shell's pipes do.
type pipe struct{ *os.File }

// grace is how long the last writes of a stopped run may take.
const grace = 40 * time.Millisecond

func (p pipe) WriteContext(ctx context.Context, data []byte) (int, error) {
	set := make(chan struct{})
	stop := context.AfterFunc(ctx, func() {
		_ = p.SetWriteDeadline(time.Now().Add(grace)) // A file that takes none does not block.
		close(set)
	})
	n, err := p.Write(data)
	if !stop() {
		<-set
		_ = p.SetWriteDeadline(time.Time{})
	}
	return n, err
}
