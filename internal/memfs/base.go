package memfs

import (
	"context"
	"errors"
	"io"
	"io/fs"
	"os"
	"slices"
	"syscall"
)

// A Base is a file system that is only read. It gets clean relative paths, and "." for its root.
type Base struct {
	Open        func(ctx context.Context, path string, flag int) (io.ReadWriteCloser, error)
	Stat, Lstat func(ctx context.Context, path string) (fs.FileInfo, error)
	List        func(ctx context.Context, path string) ([]fs.DirEntry, error)
	ReadLink    func(ctx context.Context, path string) (string, error)
}

func isAbsence(err error) bool {
	return errors.Is(err, fs.ErrNotExist) || errors.Is(err, syscall.ENOTDIR)
}

// unlocked runs the host's code, which may block, panic or read this very tree.
func (c *call) unlocked(work func() error) error {
	c.mu.Unlock()
	defer c.mu.Lock()
	if err := c.ctx.Err(); err != nil {
		return err
	}
	return work()
}

func (c *call) statBase(path string, follow bool) (info fs.FileInfo, err error) {
	stat := c.Base.Lstat
	if follow {
		stat = c.Base.Stat
	}
	err = c.unlocked(func() (err error) {
		info, err = stat(c.ctx, path)
		return err
	})
	return info, err
}

// covers reports whether the base has something that would show if the step's name were forgotten.
func (c *call) covers(s *step) (bool, error) {
	if s.node == nil || s.below == "" {
		return s.node == nil, nil
	}
	_, err := c.statBase(s.below, false)
	if isAbsence(err) || errors.Is(err, fs.ErrPermission) {
		return false, nil
	}
	return true, err
}

// inherited returns the base's entries that show in a folder.
func (c *call) inherited(folder *step) (entries []fs.DirEntry, _ error) {
	source := folder.source()
	if c.Base == nil || source == "" {
		return nil, nil
	}
	err := c.unlocked(func() (err error) {
		entries, err = c.Base.List(c.ctx, source)
		return err
	})
	switch {
	case folder.node != nil && (isAbsence(err) || errors.Is(err, fs.ErrPermission)):
		return nil, nil
	case err != nil:
		return nil, err
	case folder.node == nil:
		return slices.Clone(entries), nil
	}
	return slices.DeleteFunc(slices.Clone(entries), func(e fs.DirEntry) bool {
		_, known := folder.node.entries[e.Name()]
		return known
	}), nil
}

// own gives each step that has no node a folder, and returns the last.
func (c *call) own(steps []step) (*node, error) {
	for i := range steps {
		if s := &steps[i]; s.node == nil {
			n, parent := &node{isFolder: true, modified: c.now, users: 1}, steps[i-1].node
			if s.info != nil {
				n.modified = s.info.ModTime()
			}
			if err := c.charge(nodeCost + parent.costOfAdding(s.name)); err != nil {
				return nil, err
			}
			parent.put(s.name, n)
			s.node = n
		}
	}
	return steps[len(steps)-1].node, nil
}

// parent returns the node of the folder that holds the end of a route.
func (c *call) parent(r route) (*node, error) { return c.own(r.steps[:len(r.steps)-1]) }

// copyUp gives the end of a route a node if it is the base's. A file gets the base's contents only if keep is set.
func (c *call) copyUp(r route, keep bool) (*node, error) {
	s := r.last()
	if s.node != nil || s.isFolder() {
		return c.own(r.steps)
	}
	if err := c.charge(nodeCost); err != nil {
		return nil, err
	}
	n := &node{modified: s.info.ModTime(), users: 1}
	defer c.release(n)
	if keep {
		if err := c.unlocked(func() error { return c.fill(n, s) }); err != nil {
			return nil, err
		}
	}
	parent, err := c.parent(r)
	if err == nil {
		err = c.charge(parent.costOfAdding(s.name))
	}
	if err != nil {
		return nil, err
	}
	parent.put(s.name, n)
	n.users, s.node = n.users+1, n
	return n, nil
}

// fill copies a file of the base's, without the mutex.
func (c *call) fill(n *node, s *step) error {
	from, err := c.Base.Open(c.ctx, s.below, os.O_RDONLY)
	if err != nil {
		return err
	}
	defer from.Close() //nolint:errcheck // It was only read.
	to := &file{tree: c.Tree, node: n, flag: os.O_WRONLY, now: s.info.ModTime}
	buffer := make([]byte, blockSize)
	for c.ctx.Err() == nil {
		count, err := from.Read(buffer)
		if _, err := to.Write(buffer[:count]); err != nil {
			return err
		}
		if err == io.EOF { //nolint:errorlint // An error that wraps it is a failure.
			return nil
		} else if err != nil {
			return err
		}
	}
	return c.ctx.Err()
}
