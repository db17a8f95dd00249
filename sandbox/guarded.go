package sandbox

import (
	"context"
	"io"
	"io/fs"
	"path/filepath"
	"strings"
	"time"
)

// isLocal reports whether a path stays below where it starts, to the host's system too: on
// Windows, one name of a script's can hold a drive or a separator.
func isLocal(path string) bool {
	return filepath.IsLocal(path) && (filepath.Separator == '/' || !strings.ContainsRune(path, filepath.Separator))
}

// guarded returns f for use inside another Files. No callback of the result is nil: each refuses
// where f has none, and refuses any path that is not local.
func (f Files) guarded() Files {
	if f.Lstat == nil {
		f.Lstat = f.Stat
	}
	return Files{
		Stat: guardQuery(f.Stat), List: guardQuery(f.List), Lstat: guardQuery(f.Lstat), ReadLink: guardQuery(f.ReadLink),
		Mkdir: guardChange(f.Mkdir), Remove: guardChange(f.Remove),
		Open: func(ctx context.Context, path string, flag int) (io.ReadWriteCloser, error) {
			if f.Open == nil || !isLocal(path) {
				return nil, fs.ErrPermission
			}
			return f.Open(ctx, path, flag)
		},
		Rename: func(ctx context.Context, from, to string) error {
			if f.Rename == nil || !isLocal(from) || !isLocal(to) {
				return fs.ErrPermission
			}
			return f.Rename(ctx, from, to)
		},
		SetTimes: func(ctx context.Context, path string, accessed, modified time.Time) error {
			if f.SetTimes == nil || !isLocal(path) {
				return fs.ErrPermission
			}
			return f.SetTimes(ctx, path, accessed, modified)
		},
	}
}

func guardQuery[T any](query func(context.Context, string) (T, error)) func(context.Context, string) (T, error) {
	return func(ctx context.Context, path string) (none T, _ error) {
		if query == nil || !isLocal(path) {
			return none, fs.ErrPermission
		}
		return query(ctx, path)
	}
}

func guardChange(change func(context.Context, string) error) func(context.Context, string) error {
	return func(ctx context.Context, path string) error {
		if change == nil || !isLocal(path) {
			return fs.ErrPermission
		}
		return change(ctx, path)
	}
}
