package memfs

import (
	"context"
	"io/fs"
	"strings"
	"syscall"
)

// create puts a new node at the end of a route, where nothing is.
func (c *call) create(r route, n *node) error {
	s := r.last()
	parent, err := c.parent(r)
	if err == nil {
		err = c.charge(nodeCost + parent.costOfAdding(s.name))
	}
	if err != nil {
		return err
	}
	parent.put(s.name, n)
	s.node, n.users, n.modified, parent.modified = n, 1, c.now, c.now
	return nil
}

// Mkdir makes one folder.
func (v View) Mkdir(ctx context.Context, path string) error {
	return v.change(ctx, func(c *call) error {
		r, err := c.walk(path, false)
		if err != nil {
			return err
		} else if r.last().absent == nil || !r.isNamed() {
			return fs.ErrExist
		}
		return c.createFolder(r)
	})
}

func (c *call) createFolder(r route) error {
	// A folder that the host makes joins the base's of that name, unless a script has removed that.
	opaque := c.Base != nil && !r.last().isHidden()
	if parent := r.steps[len(r.steps)-2].node; parent != nil {
		_, removed := parent.entries[r.ending]
		opaque = opaque || removed
	}
	return c.create(r, &node{isFolder: true, isOpaque: opaque})
}

// needEmpty returns why a file or a folder cannot go, or nil.
func (c *call) needEmpty(s *step) error {
	if !s.isFolder() {
		return nil
	} else if s.node != nil && s.node.live > 0 {
		return syscall.ENOTEMPTY
	}
	entries, err := c.inherited(s)
	if len(entries) > 0 {
		return syscall.ENOTEMPTY
	}
	return err
}

// Remove removes a file or an empty folder.
func (v View) Remove(ctx context.Context, path string) error {
	return v.change(ctx, func(c *call) error {
		r, err := c.find(path, false)
		switch {
		case err != nil:
			return err
		case r.ending == "":
			return syscall.EBUSY
		case r.ending == ".":
			return syscall.EINVAL
		case r.ending == "..":
			return syscall.ENOTEMPTY
		}
		if err := c.needEmpty(r.last()); err != nil {
			return err
		}
		covers, err := c.covers(r.last())
		if err != nil {
			return err
		}
		return c.unlink(r, covers)
	})
}

// unlink takes a name from its folder. One that covers something of the base's stays, as a mark.
func (c *call) unlink(r route, covers bool) error {
	s := r.last()
	parent, err := c.parent(r)
	if err == nil {
		err = c.charge(parent.costOfAdding(s.name))
	}
	if err != nil {
		return err
	}
	if parent.modified = c.now; covers {
		parent.put(s.name, nil)
	} else {
		parent.drop(s.name)
		c.used -= nameCost(s.name)
	}
	if s.node != nil {
		c.release(s.node)
	}
	return nil
}

// Rename moves a file or a folder. Its checks are in Linux's order.
func (v View) Rename(ctx context.Context, oldPath, newPath string) error {
	return v.change(ctx, func(c *call) error {
		from, err := c.walk(oldPath, true)
		if err != nil {
			return err
		}
		to, err := c.walk(newPath, false)
		if err != nil {
			return err
		}
		switch source, target := from.last(), to.last(); {
		case !from.isNamed() || !to.isNamed():
			return syscall.EBUSY
		case source.absent != nil:
			return source.absent
		case to.leadsTo(from) && !from.leadsTo(to):
			return syscall.ENOTEMPTY
		case !source.isFolder() && (from.slash || to.slash):
			return syscall.ENOTDIR
		case from.leadsTo(to) && to.leadsTo(from):
			return nil
		case from.leadsTo(to):
			return syscall.EINVAL
		case target.absent == nil && source.isFolder() && !target.isFolder():
			return syscall.ENOTDIR
		case target.isFolder() && !source.isFolder():
			return syscall.EISDIR
		}
		if err := c.needEmpty(to.last()); err != nil {
			return err
		}
		return c.move(from, to)
	})
}

// move copies a file of the base's. Of a folder it records only where that was.
func (c *call) move(from, to route) error {
	source, target := from.last(), to.last()
	covers, err := c.covers(source)
	if err != nil {
		return err
	}
	n, err := c.copyUp(from, true)
	if err != nil {
		return err
	}
	for i := 1; i < len(to.steps)-1; i++ { // The routes may share folders that have just got their nodes.
		if s := &to.steps[i]; s.node == nil && to.steps[i-1].node != nil {
			s.node = to.steps[i-1].node.entries[s.name]
		}
	}
	parent, err := c.parent(to)
	if err != nil {
		return err
	}
	origin := n.origin
	if n.isFolder && c.Base != nil {
		origin = source.source()
	}
	// What the move gives back pays for it first, so that a full tree can still be tidied.
	cost, refund := parent.costOfAdding(target.name)+originCost(origin)-originCost(n.origin), int64(0)
	if !covers {
		refund = nameCost(source.name)
	}
	if err := c.charge(cost - refund); err != nil {
		return err
	}
	c.used += refund // It is unlink that takes it off.
	if n.isFolder && c.Base != nil {
		n.origin, n.isOpaque = strings.Clone(origin), origin == ""
	}
	if target.node != nil {
		c.release(target.node)
	}
	parent.put(target.name, n)
	n.users, parent.modified = n.users+1, c.now
	return c.unlink(from, covers)
}
