package sandbox

import (
	"context"
	"io"
	"io/fs"
	"path"
	"strings"
)

// FromFS grants reading all of fsys, which the script sees as both "/" and its working
// directory. Use AllowedPaths rather than os.DirFS, which follows links out of its folder.
func FromFS(fsys fs.FS) Files {
	return Files{
		Open: func(_ context.Context, name string, flag int) (io.ReadWriteCloser, error) {
			if changesFile(flag) {
				return nil, fs.ErrPermission
			}
			f, err := inFS(fsys, name, fs.FS.Open)
			if err != nil {
				return nil, err
			}
			if seeker, ok := f.(io.Seeker); ok {
				return seekableFile{readOnlyFile{f}, seeker}, nil
			}
			return readOnlyFile{f}, nil
		},
		Stat:  func(_ context.Context, name string) (fs.FileInfo, error) { return inFS(fsys, name, fs.Stat) },
		Lstat: func(_ context.Context, name string) (fs.FileInfo, error) { return inFS(fsys, name, fs.Lstat) },
		List:  func(_ context.Context, name string) ([]fs.DirEntry, error) { return inFS(fsys, name, fs.ReadDir) },
	}
}

func inFS[T any](fsys fs.FS, name string, operation func(fs.FS, string) (T, error)) (none T, _ error) {
	if name == "" {
		return none, fs.ErrNotExist
	}
	if name = path.Clean(strings.TrimLeft(name, "/")); !fs.ValidPath(name) {
		return none, fs.ErrPermission
	}
	return operation(fsys, name)
}

type readOnlyFile struct{ fs.File }

func (readOnlyFile) Write([]byte) (int, error) { return 0, fs.ErrPermission }

type seekableFile struct {
	readOnlyFile
	io.Seeker
}
