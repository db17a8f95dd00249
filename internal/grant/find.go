package grant

import (
	"io/fs"
	"iter"
	"os"
	"path/filepath"
	"strings"
)

// Find yields each grant that a script's path enters, with the rest of the path, or ".".
//
// Nothing outside the grants may be looked at for a script. So out there it follows only the
// links on the way to a grant or to Dir, and takes any other name for a folder.
func (m *Map) Find(path string) iter.Seq2[Grant, string] {
	return func(yield func(Grant, string) bool) {
		path := Join(m.dir, path)
		if !filepath.IsAbs(path) {
			return
		}
		ending := ""
		if os.IsPathSeparator(path[len(path)-1]) {
			ending = separator
		}
		top, _ := start(path, "")
		at, names := m.known[key(top)], split(path)
		for links := 0; at != nil && m.offer(at, names, ending, yield) && len(names) > 0; {
			name := names[0]
			if names = names[1:]; name == ".." {
				at = at.up()
				continue
			}
			switch next := m.known[key(at.child(name))]; {
			case next == nil:
				var returns bool
				if names, returns = climb(names); !returns {
					return
				}
			case !next.isLink:
				at = next
			case next.target == "" || links == maxLinks:
				return
			default:
				if top, rooted := start(next.target, next.path); rooted {
					at = m.known[key(top)]
				}
				links, names = links+1, append(split(next.target), names...)
			}
		}
	}
}

// offer yields the grants that are at a place, unless the names lead out of it.
func (m *Map) offer(at *place, names []string, ending string, yield func(Grant, string) bool) bool {
	for _, g := range m.Grants {
		if !g.place.is(at) {
			continue
		}
		if _, leaves := climb(names); leaves {
			break
		}
		rest := "."
		if len(names) > 0 {
			rest = strings.Join(names, separator) + ending
		}
		if !yield(g, rest) {
			return false
		}
	}
	return true
}

// IsOnTheWay reports whether a name in a folder is a grant or Dir, or leads to one.
func (m *Map) IsOnTheWay(folder fs.FileInfo, name string) bool {
	for _, p := range m.known {
		if p.parent != nil && p.parent.isFolder() && key(filepath.Base(p.path)) == key(name) && os.SameFile(p.parent.info, folder) {
			return true
		}
	}
	return false
}
