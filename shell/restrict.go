package shell

import (
	"cmp"
	"context"
	"errors"
	"io"
	"io/fs"
	"os"
	"path/filepath"
	"slices"

	"mvdan.cc/sh/v3/expand"
	"mvdan.cc/sh/v3/interp"

	"github.com/gopy/gopy/sandbox"
)

// Restrict returns an option for interp.New, to be given last, that installs [Handler] and holds
// the shell itself to the same files. The shell starts no program and has no process substitution.
// Unless it was given an environment, it has only the process's variables that options.Env names.
func Restrict(options Options) interp.RunnerOption {
	options.anchor()
	return func(r *interp.Runner) error {
		g := gate{options, options.Config.Files}
		if g.files.Open == nil {
			g.files = options.Paths.Files()
		} else {
			g.Config.Dir = cmp.Or(g.Config.Dir, g.Paths.Dir, r.Dir)
		}
		return errors.Join(
			interp.Env(options.environment(r.Env))(r),
			interp.ExecHandlers(Handler(g.Options), func(interp.ExecHandlerFunc) interp.ExecHandlerFunc { return notFound })(r),
			interp.OpenHandler(g.open)(r),
			interp.ReadDirHandler2(g.list)(r),
			interp.StatHandler(g.stat)(r),
			interp.AccessHandler(g.access)(r),
		)
	}
}

func (o Options) environment(given expand.Environ) expand.Environ {
	var pairs []string
	if given != nil {
		for name, variable := range given.Each {
			pairs = append(pairs, name+"="+variable.String())
		}
	} else {
		for _, name := range o.Env {
			if value, ok := os.LookupEnv(name); ok {
				pairs = append(pairs, name+"="+value)
			}
		}
	}
	// The shell opens any name in TMPDIR that looks like one of its pipes without asking its handler.
	nowhere, _ := filepath.Abs(os.DevNull) // It is absolute, or a device's name.
	return expand.ListEnviron(append(pairs, "TMPDIR="+nowhere)...)
}

// A gate is the shell's own way to the files.
type gate struct {
	Options
	files sandbox.Files
}

// ask calls one of the callbacks, which may be nil. A shell reports a *fs.PathError, and halts at any other error.
func ask[T any](ctx context.Context, g gate, op, path string, callback func(context.Context, string) (T, error)) (result T, err error) {
	name := path
	if name != "" && !filepath.IsAbs(name) {
		name = interp.HandlerCtx(ctx).Dir + "/" + name // filepath.Join would drop a link before "..".
	}
	if g.Config.Files.Open != nil {
		name = g.nameInFiles(name)
	}
	if err = fs.ErrPermission; callback != nil {
		result, err = callback(ctx, name)
	}
	if inner, ok := errors.AsType[*fs.PathError](err); ok {
		err = inner.Err
	}
	if err != nil {
		err = &fs.PathError{Op: op, Path: path, Err: err}
	}
	return result, err
}

func (g gate) open(ctx context.Context, path string, flag int, mode fs.FileMode) (io.ReadWriteCloser, error) {
	if path == "/dev/null" {
		return interp.DefaultOpenHandler()(ctx, path, flag, mode)
	}
	return ask(ctx, g, "open", path, func(ctx context.Context, name string) (io.ReadWriteCloser, error) {
		if g.files.Open == nil {
			return nil, fs.ErrPermission
		}
		return g.files.Open(ctx, name, flag)
	})
}

func (g gate) list(ctx context.Context, path string) ([]fs.DirEntry, error) {
	entries, err := ask(ctx, g, "open", path, g.files.List)
	return slices.SortedFunc(slices.Values(entries), func(a, b fs.DirEntry) int { return cmp.Compare(a.Name(), b.Name()) }), err
}

func (g gate) stat(ctx context.Context, path string, followLinks bool) (fs.FileInfo, error) {
	if followLinks || g.files.Lstat == nil {
		return ask(ctx, g, "stat", path, g.files.Stat)
	}
	return ask(ctx, g, "lstat", path, g.files.Lstat)
}

// access goes by whether anybody has the permissions. Any folder that can be seen can be entered.
func (g gate) access(ctx context.Context, path string, mode interp.AccessMode) error {
	info, err := g.stat(ctx, path, true)
	if err != nil {
		return err
	}
	bits := interp.AccessMode(info.Mode().Perm())
	if bits |= bits>>3 | bits>>6 | interp.AccessRead; info.IsDir() {
		bits |= interp.AccessExec
	}
	if bits&mode != mode {
		return fs.ErrPermission
	}
	return nil
}
