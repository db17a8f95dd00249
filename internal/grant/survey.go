// Package grant finds the files and folders that a host's paths name, in such a way that no
// script can have had a say.
//
// A script can put anything at any name below a folder that it may write, at any moment and in
// any earlier run. It can put a link nowhere else, since it makes none and moves them only within
// one such folder. So a grant counts only if it follows no link below one of those folders, and
// does not lie below one itself. What does lie there is reached through the os.Root of the
// folder, which grants it anyway. The path of a grant that counts can then be opened by name,
// and no race can change where it leads.
package grant

import (
	"io/fs"
	"slices"
)

// A Grant is a path that has no link in it, and whose folders no script can replace.
type Grant struct {
	Writable bool
	place    *place
}

// Path is where the grant is.
func (g Grant) Path() string { return g.place.path }

// Info describes what is there. It is nil if nothing is.
func (g Grant) Info() fs.FileInfo { return g.place.info }

// Root returns the folder through which the grant is used: itself, or else the one that holds
// it. It reports whether that folder exists.
func (g Grant) Root() (string, bool) { return g.root().path, g.root().isFolder() }

// SharesRoot reports whether the two are used through one folder.
func (g Grant) SharesRoot(other Grant) bool { return g.root().is(other.root()) }

func (g Grant) root() *place {
	if g.place.isFolder() {
		return g.place
	}
	return g.place.up()
}

// A Map is what the paths named at one moment.
type Map struct {
	// Grants has those that count, the writable ones first.
	Grants []Grant
	dir    string
	known  places
}

// usualPlaces is room for the folders on the way to a few grants.
const usualPlaces = 16

// Survey looks at the paths, which Anchor has returned. It opens nothing.
func (p Paths) Survey() *Map {
	m := &Map{dir: p.Dir, known: make(places, usualPlaces)}
	if p.Dir != "" {
		m.known.routes(p.Dir) // For Find to know its links.
	}
	var writing, reading []route
	for _, path := range p.Write {
		routes, complete := m.known.routes(path)
		if !complete {
			return m // There is no telling what a script can have changed.
		}
		writing = append(writing, routes...)
	}
	for _, path := range p.Read {
		routes, _ := m.known.routes(path)
		reading = append(reading, routes...)
	}
	all, changeable := slices.Concat(writing, reading), changeableBy(possible(writing))
	var granted []route // The writable ones.
	for i, r := range all {
		if isDangling := r.endsInLink && r.end.info == nil; r.isHosts(changeable) && !changeable(r.end) && !isDangling {
			if m.Grants = append(m.Grants, Grant{Writable: i < len(writing), place: r.end}); i < len(writing) {
				granted = append(granted, r)
			}
		}
	}
	if now := changeableBy(granted); slices.ContainsFunc(all, func(r route) bool { return r.awaitsScript(changeable, now) }) {
		m.Grants = nil
	}
	return m
}

// isHosts reports whether r is the system's reading, and follows only links that no script can change.
func (r route) isHosts(changeable func(*place) bool) bool {
	return len(r.ignored) == 0 && !slices.ContainsFunc(r.followed, changeable)
}

// awaitsScript reports whether a script could make r the system's reading, and so gain a grant,
// by putting folders in the place of links. One test says what a script may ever have changed, and
// the other what it can change now.
func (r route) awaitsScript(ever, now func(*place) bool) bool {
	isHosts := func(link *place) bool { return !ever(link) }
	return slices.ContainsFunc(r.ignored, now) && !slices.ContainsFunc(r.ignored, isHosts) && !slices.ContainsFunc(r.followed, ever) &&
		!now(&place{parent: r.end}) // What it may write already is no gain.
}

// changeableBy returns the test of whether a place is below the end of one of the routes.
func changeableBy(writing []route) func(*place) bool {
	answers := map[*place]bool{}
	isWritable := func(folder *place) bool {
		answer, ok := answers[folder]
		if !ok {
			answer = folder.isFolder() && slices.ContainsFunc(writing, func(r route) bool { return r.end.is(folder) })
			answers[folder] = answer
		}
		return answer
	}
	return func(p *place) bool { return p.below(isWritable) }
}

// possible returns the routes to every folder that a script may ever have been let write. It
// starts from all of them, since those that vouch for each other's links cannot be told from a
// script's work, and strikes out only what is certain.
func possible(writing []route) []route {
	for {
		changeable, certain := changeableBy(writing), map[*place]bool{}
		for _, r := range writing {
			certain[r.end] = certain[r.end] || r.isHosts(changeable)
		}
		isScripts := func(link *place) bool { return link.below(func(folder *place) bool { return certain[folder] }) }
		isHosts := func(link *place) bool { return !changeable(link) }
		left := slices.DeleteFunc(slices.Clone(writing), func(r route) bool {
			// A script's link never led to a grant, and a host's link never was a folder.
			return slices.ContainsFunc(r.followed, isScripts) || slices.ContainsFunc(r.ignored, isHosts)
		})
		if len(left) == len(writing) {
			return left
		}
		writing = left
	}
}
