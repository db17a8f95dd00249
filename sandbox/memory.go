package sandbox

import (
	"context"
	"io/fs"
	"os"

	"github.com/gopy/gopy/internal/memfs"
)

// A Memory is a writable file system that lives in the host's memory. The host fills it with
// WriteFile and reads it as an fs.FS. Any number of runs and goroutines may use it at once.
// Make one with [NewMemory].
type Memory struct{ tree *memfs.Tree }

// NewMemory returns an empty Memory that takes at most quota bytes, which may be [Unlimited].
// The quota counts contents, with their holes and spare room, names, and 640 bytes for each
// file or folder. A removed file counts until it is closed. What would pass it fails with ENOSPC.
func NewMemory(quota int64) *Memory { return &Memory{memfs.New(quota)} }

// Files grants reading and writing all of m, which the script sees as both "/" and its working directory.
func (m *Memory) Files() Files { return m.files(nil) }

// Over is Files with base showing through wherever m has nothing. Every change is kept in m, and
// base is only read. As in [Mounts], it is handed relative paths, and "." for its root.
//
// A file is copied into m when it is opened for writing, moved or given a time. For a name that is
// removed, or a folder that is moved, m keeps only a note, which Open does not show. So a Memory
// should lie over one base only.
func (m *Memory) Over(base Files) Files {
	base = base.guarded()
	return m.files(&memfs.Base{Open: base.Open, Stat: base.Stat, Lstat: base.Lstat, List: base.List, ReadLink: base.ReadLink})
}

func (m *Memory) files(base *memfs.Base) Files {
	v := memfs.View{Tree: m.tree, Base: base}
	return Files{
		Open: v.Open, Stat: v.Stat, List: v.List, Lstat: v.Lstat, ReadLink: v.ReadLink,
		Mkdir: v.Mkdir, Remove: v.Remove, Rename: v.Rename, SetTimes: v.SetTimes,
	}
}

// Open opens a file or a folder for reading, as fs.FS asks.
func (m *Memory) Open(name string) (fs.File, error) {
	if !fs.ValidPath(name) {
		return nil, &fs.PathError{Op: "open", Path: name, Err: fs.ErrInvalid}
	}
	f, err := memfs.View{Tree: m.tree}.Open(context.Background(), name, os.O_RDONLY)
	if err != nil {
		return nil, &fs.PathError{Op: "open", Path: name, Err: err}
	}
	return f.(fs.File), nil
}

// WriteFile sets a file to a copy of data, and makes the folders above it. The name may start
// with "/". If it fails, the file is as it was.
func (m *Memory) WriteFile(name string, data []byte) error {
	if err := m.tree.WriteFile(name, data); err != nil {
		return &fs.PathError{Op: "write", Path: name, Err: err}
	}
	return nil
}
