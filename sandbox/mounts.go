package sandbox

import (
	"cmp"
	"context"
	"errors"
	"io"
	"io/fs"
	"maps"
	"os"
	"path"
	"slices"
	"strings"
	"syscall"
	"time"

	"github.com/gopy/gopy/internal/memfs"
)

// Mounts puts several Files in one tree, each at an absolute path such as "/data". A script's
// relative paths start at "/", and the longest mount that holds a path gets it.
//
// A mount is handed paths relative to its own root, which is ".". They have no "..": each is
// resolved first, by the names alone. So a folder of the host's is mounted as
// AllowedPaths{Read: []string{dir}, Dir: dir}.Files(), where dir is absolute.
//
// The folders that lead to a mount are read-only, unless another mount has them. Neither they
// nor a mount can be removed or renamed, and a rename from one mount to another fails with EXDEV.
type Mounts map[string]Files

// Files returns the callbacks for the mounts as they are now.
func (m Mounts) Files() Files {
	t := &mountTable{ways: map[string][]string{"/": nil}, frame: memfs.View{Tree: memfs.New(Unlimited)}}
	for _, name := range slices.Sorted(maps.Keys(m)) {
		point := path.Clean("/" + name)
		t.mounts = append(t.mounts, mount{strings.TrimSuffix(point, "/") + "/", m[name].guarded()})
		for ; point != "/"; point = path.Dir(point) {
			if above, name := path.Dir(point), path.Base(point); !slices.Contains(t.ways[above], name) {
				t.ways[above] = append(t.ways[above], name)
			}
		}
	}
	slices.SortStableFunc(t.mounts, func(a, b mount) int { return len(b.prefix) - len(a.prefix) })
	return Files{
		Open: t.open, Stat: t.stat, List: t.list, Lstat: t.lstat, ReadLink: t.readLink,
		Mkdir: t.mkdir, Remove: t.remove, Rename: t.rename, SetTimes: t.setTimes,
	}
}

type mount struct {
	prefix string // Its path, with a final slash.
	Files
}

type mountTable struct {
	mounts []mount // The longest is first.
	// ways has the folders that lead to a mount, each with its entries that do.
	ways map[string][]string
	// frame is an empty folder, which stands for each of those that no mount has.
	frame memfs.View
}

// unmounted has the paths that are in no mount.
var unmounted = &mount{prefix: "/"}

// A location is where a script's path leads.
type location struct {
	*mount
	full, rest string // The clean path, and the one for the mount.
	// isPoint says that it is a mount's root, and isWay that it leads to a mount without being one.
	isPoint, isWay bool
}

func (t *mountTable) locate(name string) location {
	if name == "" {
		return location{mount: unmounted}
	}
	at := location{mount: unmounted, full: path.Clean("/" + name)}
	folder := strings.TrimSuffix(at.full, "/") + "/"
	if i := slices.IndexFunc(t.mounts, func(m mount) bool { return strings.HasPrefix(folder, m.prefix) }); i >= 0 {
		at.mount, at.isPoint = &t.mounts[i], folder == t.mounts[i].prefix
	}
	_, leads := t.ways[at.full]
	at.rest, at.isWay = strings.TrimSuffix(folder[len(at.prefix):], "/"), leads && !at.isPoint
	switch last := path.Base(name); { // These endings ask for a folder.
	case at.rest == "":
		at.rest = "."
	case last == "." || last == "..":
		at.rest += "/."
	case strings.HasSuffix(name, "/"):
		at.rest += "/"
	}
	return at
}

// isFrame reports whether a location is a folder only because a mount lies below it.
func (at location) isFrame(ctx context.Context) bool {
	if !at.isWay || at.mount == unmounted {
		return at.isWay
	}
	info, err := at.Stat(ctx, at.rest)
	return err != nil || !info.IsDir()
}

// reach returns why a location is not its mount's to answer for, or nil.
func (t *mountTable) reach(ctx context.Context, at location, changes bool) error {
	if changes && at.full != "" && !at.isPoint && (at.isFrame(ctx) || !at.isWay && t.locate(path.Dir(at.full)).isFrame(ctx)) {
		return fs.ErrPermission
	} else if at.mount == unmounted {
		return fs.ErrNotExist
	}
	return nil
}

func (t *mountTable) open(ctx context.Context, name string, flag int) (io.ReadWriteCloser, error) {
	at := t.locate(name)
	if !changesFile(flag) && at.isFrame(ctx) {
		return t.frame.Open(ctx, ".", os.O_RDONLY)
	} else if err := t.reach(ctx, at, changesFile(flag)); err != nil {
		return nil, err
	}
	return at.Open(ctx, at.rest, flag)
}

// A renamed is a folder under the name that it has among the mounts.
type renamed struct {
	fs.FileInfo
	name string
}

func (r renamed) Name() string { return r.name }

func (t *mountTable) describeFrame(ctx context.Context, name string) fs.FileInfo {
	info, _ := t.frame.Stat(ctx, ".") // A root is always there.
	return renamed{info, name}
}

func (t *mountTable) describe(ctx context.Context, name string, follow bool) (fs.FileInfo, error) {
	switch at := t.locate(name); {
	case at.isFrame(ctx):
		return t.describeFrame(ctx, path.Base(at.full)), nil
	case at.mount == unmounted:
		return nil, fs.ErrNotExist
	case follow || at.isPoint || at.isWay:
		return at.Stat(ctx, at.rest)
	default:
		return at.Lstat(ctx, at.rest)
	}
}

func (t *mountTable) stat(ctx context.Context, name string) (fs.FileInfo, error) {
	return t.describe(ctx, name, true)
}

func (t *mountTable) lstat(ctx context.Context, name string) (fs.FileInfo, error) {
	return t.describe(ctx, name, false)
}

func (t *mountTable) readLink(ctx context.Context, name string) (string, error) {
	at := t.locate(name)
	if at.isWay || at.isPoint {
		return "", syscall.EINVAL
	} else if err := t.reach(ctx, at, false); err != nil {
		return "", err
	}
	return at.ReadLink(ctx, at.rest)
}

func (t *mountTable) list(ctx context.Context, name string) (entries []fs.DirEntry, err error) {
	at := t.locate(name)
	if !at.isFrame(ctx) {
		if err = t.reach(ctx, at, false); err == nil {
			entries, err = at.List(ctx, at.rest)
		}
	}
	ways := t.ways[at.full]
	if err != nil && (len(ways) == 0 || !errors.Is(err, fs.ErrPermission)) {
		return nil, err
	}
	entries = slices.DeleteFunc(slices.Clone(entries), func(e fs.DirEntry) bool { return slices.Contains(ways, e.Name()) })
	for _, way := range ways {
		info, err := t.stat(ctx, path.Join(at.full, way))
		if err != nil {
			info = t.describeFrame(ctx, way)
		}
		entries = append(entries, fs.FileInfoToDirEntry(renamed{info, way}))
	}
	memfs.Sort(entries)
	return entries, nil
}

func (t *mountTable) mkdir(ctx context.Context, name string) error {
	at := t.locate(name)
	if at.isWay || at.isPoint {
		return fs.ErrExist
	} else if err := t.reach(ctx, at, true); err != nil {
		return err
	}
	return at.Mkdir(ctx, at.rest)
}

// movable returns why a location cannot lose its name, or nil.
func (t *mountTable) movable(ctx context.Context, at location) error {
	if at.isWay || at.isPoint {
		return syscall.EBUSY
	}
	return t.reach(ctx, at, true)
}

func (t *mountTable) remove(ctx context.Context, name string) error {
	at := t.locate(name)
	if err := t.movable(ctx, at); err != nil {
		return err
	}
	return at.Remove(ctx, at.rest)
}

func (t *mountTable) rename(ctx context.Context, oldName, newName string) error {
	from, to := t.locate(oldName), t.locate(newName)
	if err := cmp.Or(t.movable(ctx, from), t.movable(ctx, to)); err != nil {
		return err
	} else if from.mount != to.mount {
		return syscall.EXDEV
	}
	return from.Rename(ctx, from.rest, to.rest)
}

func (t *mountTable) setTimes(ctx context.Context, name string, accessed, modified time.Time) error {
	at := t.locate(name)
	if err := t.reach(ctx, at, true); err != nil {
		return err
	}
	return at.SetTimes(ctx, at.rest, accessed, modified)
}
