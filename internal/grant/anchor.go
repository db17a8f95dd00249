package grant

import (
	"os"
	"path/filepath"
	"slices"
	"strings"
	"syscall"
)

// Paths has the fields of sandbox.AllowedPaths.
type Paths struct {
	Read  []string
	Write []string
	Dir   string
}

// Anchor makes the paths absolute, and drops the empty ones. If Dir is relative and the
// process has no working directory, it also drops those that need one, and Dir becomes empty.
func (p Paths) Anchor() (Paths, error) {
	// The grants start from where the process is. Dir keeps the name that $PWD has for that
	// place, so that a script may use either.
	var real, named string
	var err error
	if !filepath.IsAbs(p.Dir) {
		if real, err = syscall.Getwd(); err == nil {
			named, err = os.Getwd()
		}
	}
	anchor := func(paths []string) (anchored []string) {
		for _, path := range paths {
			if full := Below(real, Join(p.Dir, path)); path != "" && filepath.IsAbs(full) {
				anchored = append(anchored, full)
			}
		}
		return anchored
	}
	anchored := Paths{Read: anchor(p.Read), Write: anchor(p.Write)}
	if err == nil {
		anchored.Dir = Join(named, p.Dir)
	}
	return anchored, err
}

// Join puts dir before a relative path. Unlike filepath.Join it keeps each "..", whose
// meaning depends on the links before it.
func Join(dir, path string) string {
	switch {
	case dir == "" || filepath.IsAbs(path):
		return path
	case path == "" || os.IsPathSeparator(dir[len(dir)-1]):
		return dir + path
	}
	return dir + separator + path
}

// Below is Join for a dir that has no link in it, which lets it clean the result unless a
// ".." follows one of path's own names.
func Below(dir, path string) string {
	names := slices.DeleteFunc(split(path), func(name string) bool { return name == "." })
	for len(names) > 0 && names[0] == ".." {
		names = names[1:]
	}
	if slices.Contains(names, "..") {
		return Join(dir, path)
	}
	return filepath.Clean(Join(dir, path))
}

const separator = string(filepath.Separator)

// split returns the names in path, after its volume.
func split(path string) []string {
	return strings.FieldsFunc(path[len(filepath.VolumeName(path)):], func(r rune) bool { return r == '/' || r == filepath.Separator })
}

// climb returns the names after the ".." that first leads above where they start, if one does.
func climb(names []string) (rest []string, ok bool) {
	depth := 0
	for i, name := range names {
		switch {
		case name == ".." && depth == 0:
			return names[i+1:], true
		case name == "..":
			depth--
		case name != ".":
			depth++
		}
	}
	return nil, false
}
