package sandbox

import (
	"context"
	"errors"
	"io"
	"io/fs"
	"os"
	"path/filepath"
	"strings"
	"syscall"
	"time"

	"github.com/gopy/gopy/internal/grant"
)

// AllowedPaths grants folders, with all that is in them, and single files. Neither ".."
// nor a symbolic link leads out of a grant, and only regular files can be opened.
// Anything else is refused with fs.ErrPermission, whether or not it exists.
//
// A grant's own path may go through links, except those in a folder that is granted for
// writing: a script may have put them there, so they grant nothing.
type AllowedPaths struct {
	// Read lists what a script may read.
	Read []string
	// Write lists what it may also create, change and remove.
	Write []string
	// Dir is the folder for relative paths, both the grants' and the script's. If it is
	// empty they are relative to the working directory at the time of the call to Files.
	Dir string
}

// Files returns the callbacks for the grants. They hold no descriptor between calls, and
// may be shared by many runs.
func (a AllowedPaths) Files() Files {
	if len(a.Read)+len(a.Write) == 0 {
		return Files{}
	}
	paths, _ := grant.Paths(a).Anchor() // Without a working directory, only absolute paths can match.
	g := &grants{paths}
	return Files{
		Open: g.open, Stat: g.stat, List: g.list, Lstat: g.lstat, ReadLink: g.readLink,
		Mkdir: g.mkdir, Remove: g.remove, Rename: g.rename, SetTimes: g.setTimes,
	}
}

// grants surveys its paths afresh for each call, or each search for a module, since they may appear, and the host may move its links.
type grants struct{ grant.Paths }

// enter opens the root from which a grant is used. For a single file that is its
// folder, and name becomes the file's own.
func enter(g grant.Grant, name string) (*os.Root, string, error) {
	folder, exists := g.Root()
	switch info := g.Info(); {
	case info != nil && info.IsDir():
	case info != nil && name != ".":
		return nil, "", syscall.ENOTDIR
	case name != "." || !exists:
		return nil, "", fs.ErrNotExist
	default:
		name = filepath.Base(g.Path())
	}
	root, err := os.OpenRoot(folder)
	return root, name, err
}

// inGrant runs operation in the first grant that the path does not lead out of.
func inGrant(m *grant.Map, path string, write bool, operation func(grant.Grant, *os.Root, string) error) error {
	if path == "" {
		return fs.ErrNotExist
	}
	for g, name := range m.Find(path) {
		if write && !g.Writable {
			continue
		}
		root, name, err := enter(g, name)
		if err != nil {
			return err
		}
		err = operation(g, root, name)
		_ = root.Close() // Nothing is written through a folder's descriptor.
		if !isEscape(err) {
			return err
		}
	}
	return fs.ErrPermission
}

// within is inGrant for an operation on one path.
func within[T any](ctx context.Context, g *grants, path string, write bool, operation func(*os.Root, string) (T, error)) (result T, err error) {
	var m *grant.Map
	if write || ctx == nil {
		m = g.Survey()
	} else {
		m = g.SurveyFor(ctx)
	}
	err = inGrant(m, path, write, func(_ grant.Grant, root *os.Root, name string) (err error) {
		result, err = operation(root, name)
		return err
	})
	return result, err
}

// isEscape reports whether err is os.Root's own refusal, which has no exported value,
// rather than an answer of the system's.
func isEscape(err error) bool {
	_, system := errors.AsType[syscall.Errno](err)
	return err != nil && !system && !errors.Is(err, fs.ErrNotExist) && !errors.Is(err, fs.ErrExist)
}

// openPlain opens a regular file or a folder. The first look avoids opening a device,
// and the second catches one that has taken the file's place since.
func openPlain(root *os.Root, name string, flag int) (*os.File, error) {
	isSpecial := func(info fs.FileInfo) bool { return !info.Mode().IsRegular() && !info.IsDir() }
	if info, err := root.Stat(name); err == nil && isSpecial(info) {
		return nil, fs.ErrPermission
	} else if errors.Is(err, fs.ErrNotExist) && !changesFile(flag) {
		return nil, &fs.PathError{Op: "openat", Path: name, Err: errors.Unwrap(err)}
	}
	f, err := root.OpenFile(name, flag|nonBlocking, 0o666)
	if err != nil {
		return nil, err
	}
	if info, err := f.Stat(); err != nil || isSpecial(info) {
		_ = f.Close()
		return nil, fs.ErrPermission
	}
	return f, nil
}

func changesFile(flag int) bool {
	return flag&(os.O_WRONLY|os.O_RDWR|os.O_APPEND|os.O_CREATE|os.O_TRUNC) != 0
}

func (g *grants) open(ctx context.Context, path string, flag int) (io.ReadWriteCloser, error) {
	f, err := within(ctx, g, path, changesFile(flag), func(root *os.Root, name string) (*os.File, error) {
		return openPlain(root, name, flag)
	})
	if err != nil {
		return nil, err
	}
	return f, nil
}

func (g *grants) stat(ctx context.Context, path string) (fs.FileInfo, error) {
	return within(ctx, g, path, false, (*os.Root).Stat)
}

func (g *grants) lstat(ctx context.Context, path string) (fs.FileInfo, error) {
	return within(ctx, g, path, false, (*os.Root).Lstat)
}

func (g *grants) readLink(ctx context.Context, path string) (string, error) {
	return within(ctx, g, path, false, (*os.Root).Readlink)
}

func (g *grants) list(ctx context.Context, path string) ([]fs.DirEntry, error) {
	return within(ctx, g, path, false, func(root *os.Root, name string) ([]fs.DirEntry, error) {
		f, err := openPlain(root, name, os.O_RDONLY)
		if err != nil {
			return nil, err
		}
		defer f.Close() //nolint:errcheck // It was only read.
		return f.ReadDir(-1)
	})
}

func (g *grants) change(ctx context.Context, path string, operation func(*os.Root, string) error) error {
	_, err := within(ctx, g, path, true, func(root *os.Root, name string) (struct{}, error) {
		return struct{}{}, operation(root, name)
	})
	return err
}

func (g *grants) mkdir(ctx context.Context, path string) error {
	return g.change(ctx, path, func(root *os.Root, name string) error { return root.Mkdir(name, 0o777) })
}

func (g *grants) remove(ctx context.Context, path string) error {
	return g.change(ctx, path, (*os.Root).Remove)
}

func (g *grants) setTimes(ctx context.Context, path string, accessed, modified time.Time) error {
	return g.change(ctx, path, func(root *os.Root, name string) error { return root.Chtimes(name, accessed, modified) })
}

// rename moves within one root. Two grants are like two devices, between which
// shutil.move copies.
func (g *grants) rename(_ context.Context, from, to string) error {
	m := g.Survey()
	return inGrant(m, from, true, func(source grant.Grant, root *os.Root, oldName string) error {
		return inGrant(m, to, true, func(target grant.Grant, _ *os.Root, newName string) error {
			if !source.SharesRoot(target) {
				return syscall.EXDEV
			} else if obstructs(m, root, oldName, newName) {
				return fs.ErrPermission
			}
			return move(root, oldName, newName)
		})
	})
}

// move follows POSIX where os.Root refuses every new name that is a folder's.
func move(root *os.Root, oldName, newName string) error {
	err := root.Rename(oldName, newName)
	if !errors.Is(err, fs.ErrExist) {
		return err
	}
	if info, failure := root.Lstat(newName); failure != nil || !info.IsDir() {
		return err
	}
	return replaceFolder(root, oldName, newName)
}

// obstructs reports whether a move would put a link or a folder on the way to a grant or to
// the working directory, where the host would meet it. The grants do not rely on this
// check, which a second run could race.
func obstructs(m *grant.Map, root *os.Root, oldName, newName string) bool {
	if info, err := root.Lstat(oldName); err != nil || info.Mode().IsRegular() {
		return false
	}
	entry := strings.TrimRight(newName, string(filepath.Separator))
	if info, err := root.Lstat(entry); err == nil && entry != newName && info.Mode()&fs.ModeSymlink != 0 {
		return true // For the sake of the slash, os.Root would move it to wherever that link leads.
	}
	folder, name := filepath.Split(entry)
	info, err := root.Stat(folder + ".")
	return err == nil && m.IsOnTheWay(info, name)
}
