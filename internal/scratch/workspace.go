package scratch

import (
	"context"
	"path"
	"path/filepath"

	"github.com/gopy/gopy/internal/grant"
	"github.com/gopy/gopy/sandbox"
)

// Workspace returns a working directory that hides none of the grants, and files that have own there and
// rest everywhere else. Rest may be empty.
func Workspace(grants sandbox.AllowedPaths, own, rest sandbox.Files) (dir string, files sandbox.Files) {
	paths, _ := grant.Paths(grants).Anchor() // Without a working directory, only absolute paths can match.
	dir = unusedFolder("/job", paths)
	mounted := sandbox.Mounts{dir: own}.Files()
	if rest.Open == nil {
		rest = refusing()
	}
	return dir, routed(func(_ context.Context, name string) (*sandbox.Files, string) {
		if name != "" && !path.IsAbs(name) && filepath.VolumeName(name) == "" {
			name = dir + "/" + name
		}
		switch clean := path.Clean(name); {
		case holds(dir, clean):
			return &mounted, name
		case holds(dir, name): // It leaves by "..", and the host has no such folder to leave.
			return &rest, clean
		}
		return &rest, name
	})
}
