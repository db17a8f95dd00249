package grant

import (
	"io/fs"
	"os"
	"path/filepath"
	"runtime"
	"slices"
	"strings"

	"github.com/gopy/gopy/internal/ucd"
)

const (
	// maxLinks is Linux's limit on the links in one path.
	maxLinks = 40
	// maxRoutes bounds the readings of one path, which can double at each link.
	maxRoutes = 1024
)

// A place is a name in a folder, as it was when it was looked at. No link is on the way to it.
type place struct {
	parent *place // Nil for the top of a volume.
	path   string
	info   fs.FileInfo // Nil if nothing is there.
	isLink bool
	target string // Empty if the link could not be read.
}

func (p *place) isFolder() bool { return p.info != nil && p.info.IsDir() }

// child returns the path of a name in p, which is not "..".
func (p *place) child(name string) string {
	if name == "." || runtime.GOOS == "windows" {
		return filepath.Join(p.path, name)
	}
	return Join(p.path, name) // It is clean already.
}

func (p *place) up() *place {
	if p.parent == nil {
		return p
	}
	return p.parent
}

// is reports whether p and other are one file, whatever their paths.
func (p *place) is(other *place) bool {
	return p == other || p.isFolder() && other.isFolder() && os.SameFile(p.info, other.info)
}

// below reports whether a folder that holds p, at any depth, passes the test.
func (p *place) below(test func(*place) bool) bool {
	return p.parent != nil && (test(p.parent) || p.parent.below(test))
}

// places holds all that has been looked at, by key, so that each name has one answer.
type places map[string]*place

func key(path string) string {
	if runtime.GOOS == "windows" {
		return ucd.ToLower(path)
	}
	return path
}

// look returns the place at path, which is directly in parent.
func (known places) look(parent *place, path string) *place {
	if p := known[key(path)]; p != nil {
		return p
	}
	p := &place{parent: parent, path: path}
	known[key(path)] = p
	if parent != nil && !parent.isFolder() {
		return p
	}
	info, err := os.Lstat(path)
	if err != nil {
		return p
	}
	if p.info = info; info.Mode()&(fs.ModeSymlink|fs.ModeIrregular) != 0 { // Windows' junctions are irregular.
		p.target, err = os.Readlink(path)
		p.isLink = err == nil || info.Mode()&fs.ModeSymlink != 0
	}
	// Some of Linux's links, such as /proc/1/root, do not lead where their text says.
	if p.isLink && strings.HasPrefix(path, "/proc/") {
		if info, err := os.Stat(path); err == nil && info.IsDir() {
			if said, err := os.Stat(Join(parent.path, p.target)); err != nil || !os.SameFile(info, said) {
				p.info, p.isLink = info, false
			}
		}
	}
	return p
}

// start returns the top of path's volume or, if path is relative, of from's. It reports whether
// path begins there.
func start(path, from string) (top string, rooted bool) {
	if volume := filepath.VolumeName(path); volume != "" {
		return volume + separator, true
	}
	return filepath.VolumeName(from) + separator, path != "" && os.IsPathSeparator(path[0])
}

// A route is one reading of a path.
type route struct {
	end      *place
	followed []*place // The links that it follows.
	ignored  []*place // The links that it takes for folders, and leaves again by "..".
	// endsInLink says that the path's last name is a link.
	endsInLink bool
}

// routes returns the system's reading of an absolute path, unless its links form a loop, and
// the readings that it had if some of those links were once folders. It reports whether
// that is all of them.
func (known places) routes(path string) (all []route, complete bool) {
	if runtime.GOOS == "windows" {
		path = filepath.Clean(path) // As Windows itself does.
	}
	left := maxRoutes
	var walk func(r route, names []string)
	walk = func(r route, names []string) {
		if left--; left < 0 {
			return
		}
		for i, name := range names {
			if name == ".." {
				r.end = r.end.up()
				continue
			}
			next := known.look(r.end, r.end.child(name))
			if !next.isLink {
				r.end = next
				continue
			}
			if rest, ok := climb(names[i+1:]); ok {
				other := r
				other.ignored = append(slices.Clip(r.ignored), next)
				walk(other, rest)
			}
			if next.target != "" && len(r.followed) < maxLinks {
				r.followed, r.endsInLink = append(slices.Clip(r.followed), next), r.endsInLink || i == len(names)-1
				if top, rooted := start(next.target, next.path); rooted {
					r.end = known.look(nil, top)
				}
				walk(r, append(split(next.target), names[i+1:]...))
			}
			return
		}
		all = append(all, r)
	}
	top, _ := start(path, "")
	walk(route{end: known.look(nil, top)}, split(path))
	return all, left >= 0
}
