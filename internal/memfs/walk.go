package memfs

import (
	"cmp"
	"context"
	"errors"
	"io/fs"
	"slices"
	"strings"
	"syscall"
	"time"

	"github.com/gopy/gopy/internal/filetime"
)

// A call is one operation on a view. It holds the tree's mutex, except while it asks the base.
type call struct {
	View
	ctx context.Context
	now time.Time // Set only for a change.
	// makesFolders has walk make those that are missing on its way.
	makesFolders bool
}

// look runs an operation that changes no name.
func (v View) look(ctx context.Context, operation func(*call) error) error {
	v.mu.Lock()
	defer v.mu.Unlock()
	return operation(&call{View: v, ctx: ctx})
}

// change runs an operation during which no other changes a name.
func (v View) change(ctx context.Context, operation func(*call) error) error {
	now := filetime.Clock(ctx)()
	select {
	case v.changing <- struct{}{}:
	default: // A run that has been stopped may still tidy up, if it need not wait.
		select {
		case v.changing <- struct{}{}:
		case <-ctx.Done():
			return ctx.Err()
		}
	}
	defer func() { <-v.changing }()
	return v.look(ctx, func(c *call) error {
		c.now = now
		return operation(c)
	})
}

// A step is a name in a folder, and what has it: a node, something of the base's, or nothing.
type step struct {
	name string
	node *node
	info fs.FileInfo // The base's, if there is no node.
	// absent says why nothing has the name.
	absent error
	// below is the base's path for the name, or "" if the base has no say in it.
	below string
}

func (s *step) isFolder() bool {
	return s.node != nil && s.node.isFolder || s.info != nil && s.info.IsDir()
}

// isHidden reports whether the base refuses to say. It may be a folder on the way to what the base grants.
func (s *step) isHidden() bool { return errors.Is(s.absent, fs.ErrPermission) }

// source returns the base's folder whose entries show in this one, or "".
func (s *step) source() string {
	switch {
	case s.node == nil:
		return s.below
	case s.node.isOpaque:
		return ""
	}
	return cmp.Or(s.node.origin, s.below)
}

// A route is the steps from the root to where a path leads.
type route struct {
	steps []step
	// ending is the last name as it was written, or "" if there is none.
	ending string
	slash  bool
}

func (r route) last() *step { return &r.steps[len(r.steps)-1] }

// isNamed reports whether the path ends with an entry of a folder.
func (r route) isNamed() bool { return r.ending != "" && r.ending != "." && r.ending != ".." }

// leadsTo reports whether other is r, or lies below it.
func (r route) leadsTo(other route) bool {
	return len(r.steps) <= len(other.steps) &&
		slices.EqualFunc(r.steps, other.steps[:len(r.steps)], func(a, b step) bool { return a.name == b.name })
}

// missing returns why nothing is there, or nil.
func (r route) missing() error {
	if s := r.last(); s.absent != nil || !r.slash || s.isFolder() {
		return s.absent
	}
	return syscall.ENOTDIR
}

// walk follows a path, whose last name need not exist. Unless follow is set, that may be a link of the base's.
func (c *call) walk(path string, follow bool) (route, error) {
	if path == "" {
		return route{}, fs.ErrNotExist
	} else if len(path) > maxPath {
		return route{}, syscall.ENAMETOOLONG
	}
	r := route{steps: append(make([]step, 0, 4), step{name: ".", node: c.root}), slash: strings.HasSuffix(path, "/")}
	if c.Base != nil {
		r.last().below = "."
	}
	for rest := strings.Trim(path, "/"); rest != ""; rest = strings.TrimLeft(rest, "/") {
		if c.makesFolders && r.last().absent != nil {
			if err := c.createFolder(r); err != nil {
				return r, err
			}
			r.last().absent = nil
		}
		r.ending, rest, _ = strings.Cut(rest, "/")
		switch folder := r.last(); {
		case folder.absent != nil && !folder.isHidden():
			return r, folder.absent
		case folder.absent == nil && !folder.isFolder():
			return r, syscall.ENOTDIR
		case len(r.ending) > maxName:
			return r, syscall.ENAMETOOLONG
		case strings.Contains(r.ending, "\x00"):
			return r, syscall.EINVAL
		case r.ending == "..":
			r.steps = r.steps[:max(1, len(r.steps)-1)]
		case r.ending != ".":
			next, err := c.enter(folder, r.ending, follow || r.slash || rest != "")
			if err != nil {
				return r, err
			}
			r.steps = append(r.steps, next)
		}
	}
	return r, nil
}

// find is walk for something that must exist.
func (c *call) find(path string, follow bool) (route, error) {
	r, err := c.walk(path, follow)
	if err == nil {
		err = r.missing()
	}
	return r, err
}

func (c *call) enter(folder *step, name string, follow bool) (s step, err error) {
	s.name = name
	if source := folder.source(); c.Base != nil && source != "" && len(source)+len(name) < maxPath {
		s.below = strings.TrimPrefix(source+"/"+name, "./")
	}
	known := false
	if folder.node != nil {
		s.node, known = folder.node.entries[name]
	}
	switch {
	case s.node != nil:
	case known || s.below == "":
		s.absent = fs.ErrNotExist
	default:
		if s.info, err = c.statBase(s.below, follow); isAbsence(err) {
			s.info, s.absent, err = nil, fs.ErrNotExist, nil
		} else if errors.Is(err, fs.ErrPermission) {
			s.info, s.absent, err = nil, err, nil
		}
	}
	return s, err
}
