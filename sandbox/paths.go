package sandbox

import (
	"context"
	"errors"
	"io"
	"io/fs"
	"os"
	"path/filepath"
	"slices"
	"strings"
	"syscall"
	"time"
)

// AllowedPaths grants folders, with all that is in them, and single files. Neither ".."
// nor a symbolic link leads out of a grant, and only regular files can be opened.
// Anything else is refused with fs.ErrPermission, whether or not it exists.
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
	dir, err := filepath.Abs(a.Dir)
	if err != nil {
		dir = "" // Without a working directory, only absolute paths can match.
	}
	g := &grants{dir: dir}
	for i, path := range slices.Concat(a.Write, a.Read) {
		if path != "" {
			g.all = append(g.all, grant{filepath.Clean(g.absolute(path)), i < len(a.Write)})
		}
	}
	return Files{
		Open: g.open, Stat: g.stat, List: g.list, Lstat: g.lstat, ReadLink: g.readLink,
		Mkdir: g.mkdir, Remove: g.remove, Rename: g.rename, SetTimes: g.setTimes,
	}
}

type grant struct {
	path     string
	writable bool
}

type grants struct {
	dir string
	all []grant
}

// absolute keeps each "..", whose meaning depends on the links before it.
func (g *grants) absolute(path string) string {
	if filepath.IsAbs(path) || g.dir == "" {
		return path
	}
	return g.dir + string(filepath.Separator) + path
}

// inside returns the rest of path once it has entered the grant. Until then ".." only
// drops a name, since nothing out there may be looked at.
func (g grant) inside(path string) (string, bool) {
	path = filepath.FromSlash(path)
	separator := string(filepath.Separator)
	for end := 1; end <= len(path); end++ {
		if end < len(path) && path[end] != filepath.Separator && path[end-1] != filepath.Separator {
			continue
		}
		if rel, err := filepath.Rel(g.path, path[:end]); err != nil || rel != "." {
			continue
		}
		rest := strings.TrimLeft(path[end:], separator)
		if rest == "" {
			return ".", true
		}
		if filepath.IsLocal(rest) {
			return rest, true
		}
	}
	return "", false
}

// enter opens the root from which the grant is used. For a single file that is its
// folder, and name becomes the file's own.
func (g grant) enter(name string) (*os.Root, string, error) {
	if info, err := os.Stat(g.path); err == nil && info.IsDir() {
		root, err := os.OpenRoot(g.path)
		return root, name, err
	}
	target, err := filepath.EvalSymlinks(g.path)
	if err != nil {
		if _, err := os.Lstat(g.path); err == nil {
			return nil, "", fs.ErrPermission // A dangling link.
		}
		target = g.path
	}
	if name != "." {
		if err == nil {
			return nil, "", syscall.ENOTDIR
		}
		return nil, "", fs.ErrNotExist
	}
	root, err := os.OpenRoot(filepath.Dir(target))
	return root, filepath.Base(target), err
}

// within runs operation in the first grant that the path does not lead out of.
func within[T any](g *grants, path string, write bool, operation func(*os.Root, string) (T, error)) (result T, err error) {
	if path == "" {
		return result, fs.ErrNotExist
	}
	for _, grant := range g.all {
		name, ok := grant.inside(g.absolute(path))
		if !ok || write && !grant.writable {
			continue
		}
		root, name, err := grant.enter(name)
		if err != nil {
			return result, err
		}
		result, err = operation(root, name)
		_ = root.Close() // Nothing is written through a folder's descriptor.
		if !isEscape(err) {
			return result, err
		}
	}
	var none T
	return none, fs.ErrPermission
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
	}
	f, err := root.OpenFile(name, flag|syscall.O_NONBLOCK, 0o666)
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

func (g *grants) open(_ context.Context, path string, flag int) (io.ReadWriteCloser, error) {
	f, err := within(g, path, changesFile(flag), func(root *os.Root, name string) (*os.File, error) {
		return openPlain(root, name, flag)
	})
	if err != nil {
		return nil, err
	}
	return f, nil
}

func (g *grants) stat(_ context.Context, path string) (fs.FileInfo, error) {
	return within(g, path, false, (*os.Root).Stat)
}

func (g *grants) lstat(_ context.Context, path string) (fs.FileInfo, error) {
	return within(g, path, false, (*os.Root).Lstat)
}

func (g *grants) readLink(_ context.Context, path string) (string, error) {
	return within(g, path, false, (*os.Root).Readlink)
}

func (g *grants) list(_ context.Context, path string) ([]fs.DirEntry, error) {
	return within(g, path, false, func(root *os.Root, name string) ([]fs.DirEntry, error) {
		f, err := openPlain(root, name, os.O_RDONLY)
		if err != nil {
			return nil, err
		}
		defer f.Close() //nolint:errcheck // It was only read.
		return f.ReadDir(-1)
	})
}

func (g *grants) change(path string, operation func(*os.Root, string) error) error {
	_, err := within(g, path, true, func(root *os.Root, name string) (struct{}, error) {
		return struct{}{}, operation(root, name)
	})
	return err
}

func (g *grants) mkdir(_ context.Context, path string) error {
	return g.change(path, func(root *os.Root, name string) error { return root.Mkdir(name, 0o777) })
}

func (g *grants) remove(_ context.Context, path string) error {
	return g.change(path, (*os.Root).Remove)
}

func (g *grants) setTimes(_ context.Context, path string, accessed, modified time.Time) error {
	return g.change(path, func(root *os.Root, name string) error { return root.Chtimes(name, accessed, modified) })
}

// rename moves within one root. Two grants are like two devices, between which
// shutil.move copies.
func (g *grants) rename(_ context.Context, from, to string) error {
	return g.change(from, func(source *os.Root, oldName string) error {
		refusal := fs.ErrPermission
		for _, grant := range g.all {
			name, ok := grant.inside(g.absolute(to))
			if !ok || !grant.writable {
				continue
			}
			target, newName, err := grant.enter(name)
			if err != nil {
				return err
			}
			_ = target.Close()
			// A link or a folder must not take the place of a file that is granted by name.
			if info, err := source.Lstat(oldName); err == nil && !info.Mode().IsRegular() && g.isGranted(filepath.Join(target.Name(), newName)) {
				return fs.ErrPermission
			}
			if target.Name() == source.Name() {
				return source.Rename(oldName, newName)
			}
			refusal = syscall.EXDEV
		}
		return refusal
	})
}

// isGranted reports whether path is a grant, or a folder on the way to one.
func (g *grants) isGranted(path string) bool {
	return slices.ContainsFunc(g.all, func(other grant) bool {
		rel, err := filepath.Rel(path, other.path)
		return err == nil && filepath.IsLocal(rel)
	})
}
