package shell

import (
	"cmp"
	"context"
	"io"
	"os"
	"path/filepath"
	"strings"
	"time"

	"mvdan.cc/sh/v3/interp"

	"github.com/gopy/gopy/sandbox"
)

// hasMoved reports whether the shell has changed directory. A handler is not told where the shell
// began, but cd sets OLDPWD, which is otherwise missing or the process's.
func hasMoved(shell interp.HandlerContext) bool {
	before := shell.Env.Get("OLDPWD")
	return before.IsSet() && (!before.Exported || before.String() != os.Getenv("OLDPWD"))
}

// nameInFiles returns the name that Config.Files has for one of the shell's absolute paths.
func (o Options) nameInFiles(path string) string {
	start, err := filepath.Abs(cmp.Or(o.Config.Dir, o.Paths.Dir))
	if err != nil {
		return path
	}
	if name, err := filepath.Rel(start, path); err == nil && filepath.IsLocal(name) {
		return filepath.ToSlash(name)
	}
	return path
}

// from returns files with their relative paths taken from dir. A nil callback stays nil.
func from(dir string, files sandbox.Files) sandbox.Files {
	if dir == "." {
		return files
	}
	at := func(path string) string {
		if path == "" || path[0] == '/' || filepath.IsAbs(path) {
			return path
		}
		return strings.TrimSuffix(dir, "/") + "/" + path // filepath.Join would drop a link before "..".
	}
	moved := sandbox.Files{
		Open: func(ctx context.Context, path string, flag int) (io.ReadWriteCloser, error) {
			return files.Open(ctx, at(path), flag)
		},
		Stat: query(at, files.Stat), List: query(at, files.List), Lstat: query(at, files.Lstat), ReadLink: query(at, files.ReadLink),
		Mkdir: change(at, files.Mkdir), Remove: change(at, files.Remove),
	}
	if files.Rename != nil {
		moved.Rename = func(ctx context.Context, from, to string) error { return files.Rename(ctx, at(from), at(to)) }
	}
	if files.SetTimes != nil {
		moved.SetTimes = func(ctx context.Context, path string, accessed, modified time.Time) error {
			return files.SetTimes(ctx, at(path), accessed, modified)
		}
	}
	return moved
}

func query[T any](at func(string) string, callback func(context.Context, string) (T, error)) func(context.Context, string) (T, error) {
	if callback == nil {
		return nil
	}
	return func(ctx context.Context, path string) (T, error) { return callback(ctx, at(path)) }
}

func change(at func(string) string, callback func(context.Context, string) error) func(context.Context, string) error {
	if callback == nil {
		return nil
	}
	return func(ctx context.Context, path string) error { return callback(ctx, at(path)) }
}
