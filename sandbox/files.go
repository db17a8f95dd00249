package sandbox

import (
	"context"
	"io"
	"io/fs"
	"time"
)

// Files is a script's whole view of the file system. Each callback gets the run's
// context, which it must honour if it can block, and a path as the script wrote
// it. A nil callback refuses, with PermissionError.
//
// Errors reach the script as the OSError that errors.Is finds in them, such as
// FileNotFoundError for fs.ErrNotExist; they need not be an fs.PathError.
type Files struct {
	// Open opens a file, with the flags of os.OpenFile. The result may also be an
	// io.Seeker, and have the Chmod, Stat, Sync and Truncate methods of os.File.
	Open func(ctx context.Context, path string, flag int) (io.ReadWriteCloser, error)
	// Stat describes a file, following symbolic links.
	Stat func(ctx context.Context, path string) (fs.FileInfo, error)
	// List returns the entries of a directory.
	List func(ctx context.Context, path string) ([]fs.DirEntry, error)

	// Lstat describes a file without following a final link. If nil, Stat is used.
	Lstat func(ctx context.Context, path string) (fs.FileInfo, error)
	// ReadLink returns what a symbolic link holds.
	ReadLink func(ctx context.Context, path string) (string, error)
	// Mkdir makes one directory.
	Mkdir func(ctx context.Context, path string) error
	// Remove removes a file or an empty directory.
	Remove func(ctx context.Context, path string) error
	// Rename moves a file or a directory. As in POSIX, a file replaces a file, and a directory an empty one.
	Rename func(ctx context.Context, from, to string) error
	// SetTimes sets when a file or a directory was last read and last changed.
	SetTimes func(ctx context.Context, path string, accessed, modified time.Time) error
}

// ReadOnly returns f without the means to change anything.
func (f Files) ReadOnly() Files {
	reading := Files{Stat: f.Stat, List: f.List, Lstat: f.Lstat, ReadLink: f.ReadLink}
	if f.Open != nil {
		reading.Open = func(ctx context.Context, path string, flag int) (io.ReadWriteCloser, error) {
			if changesFile(flag) {
				return nil, fs.ErrPermission
			}
			return f.Open(ctx, path, flag)
		}
	}
	return reading
}
