package memfs

import (
	"context"
	"io"
	"io/fs"
	"os"
	"syscall"
	"time"

	"github.com/gopy/gopy/internal/filetime"
)

// A View is a tree over a base, or alone if that is nil. Its methods are the callbacks of sandbox.Files.
type View struct {
	*Tree
	Base *Base
}

// Open opens a file or a folder. One of the tree's own is also an fs.ReadDirFile.
func (v View) Open(ctx context.Context, path string, flag int) (opened io.ReadWriteCloser, err error) {
	run, changes := v.look, writes(flag) || flag&(os.O_CREATE|os.O_TRUNC) != 0
	if changes {
		run = v.change
	}
	var s *step
	err = run(ctx, func(c *call) error {
		r, err := c.walk(path, true)
		if err == nil && changes {
			err = c.prepare(r, flag)
		} else if err == nil {
			err = r.missing()
		}
		if err != nil {
			return err
		}
		if s = r.last(); s.node != nil {
			if s.node.users == 0 { // It was removed while the base was being asked.
				return fs.ErrNotExist
			}
			s.node.users++
			opened = &file{tree: v.Tree, node: s.node, name: s.name, flag: flag, now: filetime.Clock(ctx)}
		}
		return nil
	})
	if err == nil && opened == nil {
		return v.Base.Open(ctx, s.below, os.O_RDONLY)
	}
	return opened, err
}

// prepare creates, copies or empties a file, as the flags ask.
func (c *call) prepare(r route, flag int) error {
	s, creates, empties := r.last(), flag&os.O_CREATE != 0, flag&os.O_TRUNC != 0
	switch {
	case creates && r.slash && r.isNamed():
		return syscall.EISDIR
	case creates && s.absent != nil && r.isNamed():
		return c.create(r, &node{})
	case r.missing() != nil:
		return r.missing()
	case creates && flag&os.O_EXCL != 0:
		return fs.ErrExist
	case s.isFolder():
		return syscall.EISDIR
	case !empties && !writes(flag):
		return nil
	}
	n, err := c.copyUp(r, !empties)
	if err != nil || !empties {
		return err
	}
	n.modified = c.now
	return c.resize(n, 0)
}

// Stat describes a file.
func (v View) Stat(ctx context.Context, path string) (fs.FileInfo, error) {
	return v.stat(ctx, path, true)
}

// Lstat differs from Stat only for a link of the base's.
func (v View) Lstat(ctx context.Context, path string) (fs.FileInfo, error) {
	return v.stat(ctx, path, false)
}

func (v View) stat(ctx context.Context, path string, follow bool) (described fs.FileInfo, err error) {
	err = v.look(ctx, func(c *call) error {
		r, err := c.find(path, follow)
		if err != nil {
			return err
		}
		s := r.last()
		if described = s.info; s.node != nil {
			described = s.node.describe(s.name)
		}
		return nil
	})
	return described, err
}

// ReadLink returns what a link of the base's holds.
func (v View) ReadLink(ctx context.Context, path string) (string, error) {
	var r route
	err := v.look(ctx, func(c *call) (err error) {
		r, err = c.find(path, false)
		return err
	})
	if err != nil {
		return "", err
	} else if s := r.last(); s.node != nil || s.info.Mode()&fs.ModeSymlink == 0 {
		return "", syscall.EINVAL
	}
	return v.Base.ReadLink(ctx, r.last().below)
}

// List returns a folder's entries, in the order of their names.
func (v View) List(ctx context.Context, path string) (entries []fs.DirEntry, err error) {
	err = v.look(ctx, func(c *call) error {
		r, err := c.find(path, true)
		if err != nil {
			return err
		}
		s := r.last()
		if !s.isFolder() {
			return syscall.ENOTDIR
		}
		if entries, err = c.inherited(s); err == nil && s.node != nil {
			entries = append(entries, s.node.list()...)
		}
		return err
	})
	Sort(entries)
	return entries, err
}

// SetTimes keeps only the time of the last change, which a zero time leaves as it is.
func (v View) SetTimes(ctx context.Context, path string, _, modified time.Time) error {
	return v.change(ctx, func(c *call) error {
		r, err := c.find(path, true)
		if err != nil || modified.IsZero() {
			return err
		}
		n, err := c.copyUp(r, true)
		if err == nil {
			n.modified = modified
		}
		return err
	})
}

// WriteFile sets a file's contents and makes the folders above it. If it fails, the file is as it was.
func (t *Tree) WriteFile(path string, data []byte) error {
	return View{Tree: t}.change(context.Background(), func(c *call) error {
		c.makesFolders = true
		r, err := c.walk(path, true)
		if err == nil {
			err = c.prepare(r, os.O_CREATE)
		}
		if err != nil {
			return err
		}
		s := r.last()
		if err := t.resize(s.node, int64(len(data))); err != nil {
			if s.absent != nil {
				_ = c.unlink(r, false) // It only gives memory back.
			}
			return err
		}
		s.node.writeAt(data, 0)
		s.node.modified = c.now
		return nil
	})
}
