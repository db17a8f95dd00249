// Package scratch adds a private temporary folder, in memory, to what a script is granted of the host's files.
package scratch

import (
	"context"
	"io"
	"io/fs"
	"maps"
	"os"
	"path"
	"path/filepath"
	"slices"
	"strconv"
	"strings"
	"syscall"
	"time"

	"github.com/gopy/gopy/internal/grant"
	"github.com/gopy/gopy/sandbox"
)

// usualFolder is where the scratch folder is, unless a grant covers that.
const usualFolder = "/tmp"

// New returns the grants with an empty scratch folder of that quota, and a copy of env whose
// TMPDIR names the folder unless it was set.
func New(grants sandbox.AllowedPaths, quota int64, env map[string]string) (sandbox.Files, map[string]string) {
	paths, _ := grant.Paths(grants).Anchor() // Without a working directory, only absolute paths can match.
	s := &space{paths: paths, dir: filepath.ToSlash(filepath.Clean(paths.Dir)), folder: usualFolder, host: grants.Files()}
	if s.isGranted(context.Background(), usualFolder) {
		s.folder = unusedFolder("/scratch", paths)
	}
	s.memory = sandbox.Mounts{s.folder: sandbox.NewMemory(quota).Files()}.Files()
	if s.host.Open == nil {
		s.host = refusing()
	}
	withFolder := map[string]string{"TMPDIR": s.folder}
	maps.Copy(withFolder, env)
	return routed(s.route), withFolder
}

// Footprint returns what a job with that limit on memory and that quota may keep alive. If either
// is lifted, it is 1 PiB or more.
func Footprint(maxMemory, quota int64) int64 {
	const lifted = 1 << 50
	if quota < 0 {
		quota = lifted
	}
	return maxMemory + min(quota, lifted)
}

// refusing returns callbacks that grant nothing, and are not nil: an empty path is no grant.
func refusing() sandbox.Files { return sandbox.AllowedPaths{Read: []string{""}}.Files() }

// A space sends each path to the host's files or to the memory.
type space struct {
	paths        grant.Paths
	dir, folder  string
	host, memory sandbox.Files
}

func holds(folder, name string) bool { return name == folder || strings.HasPrefix(name, folder+"/") }

func (s *space) isGranted(ctx context.Context, name string) bool {
	if len(s.paths.Read)+len(s.paths.Write) > 0 {
		for range s.paths.SurveyFor(ctx).Find(name) {
			return true
		}
	}
	return false
}

// unusedFolder returns a folder that hides nothing of the host's, even if all is granted.
func unusedFolder(stem string, paths grant.Paths) string {
	granted := slices.Concat(paths.Read, paths.Write)
	for folder, n := stem, 2; ; folder, n = stem+strconv.Itoa(n), n+1 {
		_, err := os.Lstat(folder)
		if err != nil && !slices.ContainsFunc(granted, func(name string) bool { return holds(folder, path.Clean(name)) }) {
			return folder
		}
	}
}

// route returns the files that have a path, and their name for it. The grants come first. A working
// directory below the folder stays the host's too, so that what is not granted there is refused.
func (s *space) route(ctx context.Context, name string) (*sandbox.Files, string) {
	full := name
	if name == "" || filepath.VolumeName(name) != "" {
		return &s.host, name
	} else if !path.IsAbs(name) {
		full = s.dir + "/" + name
	}
	clean := path.Clean(full)
	if !holds(s.folder, clean) || holds(s.folder, path.Dir(s.dir)) && holds(s.dir, clean) || s.folder == usualFolder && s.isGranted(ctx, name) {
		return &s.host, name
	}
	return &s.memory, full
}

// routed returns files that hand each path to those that route chooses.
func routed(route func(ctx context.Context, name string) (*sandbox.Files, string)) sandbox.Files {
	return sandbox.Files{
		Open: func(ctx context.Context, name string, flag int) (io.ReadWriteCloser, error) {
			files, name := route(ctx, name)
			return files.Open(ctx, name, flag)
		},
		Stat: func(ctx context.Context, name string) (fs.FileInfo, error) {
			files, name := route(ctx, name)
			return files.Stat(ctx, name)
		},
		List: func(ctx context.Context, name string) ([]fs.DirEntry, error) {
			files, name := route(ctx, name)
			return files.List(ctx, name)
		},
		Lstat: func(ctx context.Context, name string) (fs.FileInfo, error) {
			files, name := route(ctx, name)
			return files.Lstat(ctx, name)
		},
		ReadLink: func(ctx context.Context, name string) (string, error) {
			files, name := route(ctx, name)
			return files.ReadLink(ctx, name)
		},
		Mkdir: func(ctx context.Context, name string) error {
			files, name := route(ctx, name)
			return files.Mkdir(ctx, name)
		},
		Remove: func(ctx context.Context, name string) error {
			files, name := route(ctx, name)
			return files.Remove(ctx, name)
		},
		Rename: func(ctx context.Context, from, to string) error {
			source, from := route(ctx, from)
			target, to := route(ctx, to)
			if source != target {
				return syscall.EXDEV
			}
			return source.Rename(ctx, from, to)
		},
		SetTimes: func(ctx context.Context, name string, accessed, modified time.Time) error {
			files, name := route(ctx, name)
			return files.SetTimes(ctx, name, accessed, modified)
		},
	}
}
