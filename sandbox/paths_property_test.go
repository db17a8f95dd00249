//go:build unix

package sandbox

import (
	"fmt"
	"io"
	"io/fs"
	"math/rand/v2"
	"os"
	"path/filepath"
	"slices"
	"strings"
	"testing"
	"time"

	"github.com/google/go-cmp/cmp"
	"github.com/stretchr/testify/require"

	"github.com/gopy/gopy/internal/longtest"
)

// TestNothingOutsideIsReached runs random operations under random grants, in random trees. What
// is granted is what the paths led to before the first run.
func TestNothingOutsideIsReached(t *testing.T) {
	fence, allowed, tried := plant(t, ""), 0, 0
	for seed := range longtest.Seeds(t, 50) {
		w := newWorld(t, fence, seed)
		for range 3 {
			files := w.paths.Files()
			for range 25 {
				if tried++; w.operate(files) == nil {
					allowed++
				}
			}
			require.Empty(t, cmp.Diff(w.before, w.unwritable()), "something outside has changed\n%s", w)
		}
		require.NoError(t, os.RemoveAll(fence+"/1"))
	}
	require.Greater(t, allowed, tried/20, "too few operations were allowed for the test to mean much")
}

// marker is the name of a file in each folder that is not granted.
const marker = "outside"

type world struct {
	*rand.Rand
	t                  *testing.T
	fence, top         string // No operation is tried on a path that leads above fence.
	paths              AllowedPaths
	entries, links     []string // What has ever been in the tree, from top.
	readable, writable []string
	hidden             []fs.FileInfo
	before             map[string]string
	log                []string
}

func (w *world) String() string {
	return strings.ReplaceAll(fmt.Sprintf("%+v\n%s", w.paths, strings.Join(w.log, "\n")), w.top, "")
}

func newWorld(t *testing.T, fence string, seed int) *world {
	w := &world{Rand: rand.New(rand.NewPCG(uint64(seed), 0)), t: t, fence: fence, top: fence + "/1/2/3"}
	require.NoError(t, os.MkdirAll(w.top, 0o700))
	folders := w.grow()
	w.paths.Dir = w.top
	if w.IntN(3) == 0 {
		w.paths.Dir += "/" + w.pick(slices.Concat(folders, w.links))
	}
	w.grant(true, w.pick(folders[1:]))
	for range 1 + w.IntN(3) {
		w.grant(w.IntN(2) == 0, w.somewhere())
	}
	w.walk(func(path string, info fs.FileInfo) {
		if !holds(w.readable, path) {
			w.hidden = append(w.hidden, info)
			if info.IsDir() {
				require.NoError(t, os.WriteFile(path+"/"+marker, nil, 0o600))
			}
		}
	})
	w.before = w.unwritable()
	return w
}

func (w *world) pick(from []string) string { return from[w.IntN(len(from))] }

func (w *world) name() string { return w.pick([]string{"a", "b", "c", "d"}) }

// grow makes the tree, and returns its folders.
func (w *world) grow() []string {
	folders := []string{"."}
	for len(w.entries) < 14 {
		path := filepath.Join(w.pick(folders), w.name())
		full, what := w.top+"/"+path, "file"
		switch kind := w.IntN(5); {
		case slices.Contains(w.entries, path):
			continue
		case len(folders) < 6:
			require.NoError(w.t, os.Mkdir(full, 0o700))
			folders, what = append(folders, path), "folder"
		case kind == 1 && len(w.links) > 0:
			require.NoError(w.t, os.WriteFile(full, []byte(path), 0o600))
		default:
			target := w.top + "/" + w.pick(w.entries)
			if kind > 1 {
				relative, err := filepath.Rel(filepath.Dir(full), target)
				require.NoError(w.t, err)
				target = w.pick([]string{relative, relative, "..", "../" + w.name()})
			}
			require.NoError(w.t, os.Symlink(target, full))
			w.links, what = append(w.links, path), "link to "+target
		}
		w.entries, w.log = append(w.entries, path), append(w.log, path+": "+what)
	}
	return folders
}

// somewhere returns a path from top, which is most often at or near a grant.
func (w *world) somewhere() string {
	path := w.pick(w.entries)
	if w.IntN(3) > 0 {
		path = strings.TrimPrefix(w.absolute(w.pick(slices.Concat(w.paths.Write, w.paths.Read))), w.top+"/")
	}
	for w.IntN(2) == 0 {
		path += "/" + w.pick([]string{w.name(), w.name(), w.name(), w.name(), "..", "."})
	}
	return path
}

// spell returns a path from top as an absolute one, or as one from Dir.
func (w *world) spell(path string) string {
	if up, err := filepath.Rel(resolve(w.paths.Dir), w.top); err == nil && w.IntN(2) == 0 {
		return up + "/" + path
	}
	return w.top + "/" + path
}

func (w *world) absolute(path string) string {
	if filepath.IsAbs(path) {
		return path
	}
	return w.paths.Dir + "/" + path
}

func (w *world) grant(write bool, path string) {
	path = w.spell(path)
	target := resolve(w.absolute(path))
	if w.readable = append(w.readable, target); write {
		w.paths.Write, w.writable = append(w.paths.Write, path), append(w.writable, target)
	} else {
		w.paths.Read = append(w.paths.Read, path)
	}
}

// resolve is realpath, with what is absent taken for a folder.
func resolve(path string) string {
	at, names := "/", strings.Split(path, "/")
	for links := 0; len(names) > 0; {
		next := filepath.Join(at, names[0])
		target, err := os.Readlink(next)
		if names = names[1:]; err != nil || links == 40 {
			at = next
			continue
		}
		if links, names = links+1, append(strings.Split(target, "/"), names...); filepath.IsAbs(target) {
			at = "/"
		}
	}
	return at
}

func holds(folders []string, path string) bool {
	return slices.ContainsFunc(folders, func(folder string) bool { return strings.HasPrefix(path+"/", strings.TrimSuffix(folder, "/")+"/") })
}

func (w *world) walk(visit func(path string, info fs.FileInfo)) {
	require.NoError(w.t, filepath.Walk(w.fence+"/1", func(path string, info fs.FileInfo, err error) error {
		if err == nil {
			visit(path, info)
		}
		return err
	}))
}

// longAgo is the time that operations set.
var longAgo = time.Unix(1e9, 0)

// unwritable describes all that no script may change.
func (w *world) unwritable() map[string]string {
	state := map[string]string{}
	w.walk(func(path string, info fs.FileInfo) {
		if !holds(w.writable, path) {
			target, _ := os.Readlink(path)
			if state[path] = fmt.Sprint(info.Mode(), target, info.ModTime().Equal(longAgo)); !info.IsDir() {
				state[path] += fmt.Sprint(info.Size())
			}
		}
	})
	return state
}

// saw fails the test if a script has been told of a file that is not granted.
func (w *world) saw(info fs.FileInfo, err error) error {
	if err == nil && slices.ContainsFunc(w.hidden, func(hidden fs.FileInfo) bool { return os.SameFile(hidden, info) }) {
		w.t.Fatalf("something outside was read\n%s", w)
	}
	return err
}

func (w *world) operate(files Files) error {
	ctx, path, from := w.t.Context(), w.spell(w.somewhere()), w.spell(w.pick(slices.Concat(w.links, w.links, w.entries)))
	for _, each := range []string{w.absolute(path), w.absolute(from)} {
		if !holds([]string{w.fence + "/1/2"}, resolve(each)) || !holds([]string{w.fence + "/1/2"}, resolve(filepath.Clean(each))) {
			return fs.ErrInvalid
		}
	}
	operation := w.pick([]string{"read", "write", "stat", "lstat", "list", "mkdir", "remove", "touch", "move", "move", "move", "aside", "race"})
	w.log = append(w.log, fmt.Sprintf("%s %s (from %s)", operation, path, from))
	switch operation {
	case "read", "write":
		f, err := files.Open(ctx, path, map[string]int{"read": os.O_RDONLY, "write": os.O_WRONLY | os.O_CREATE | os.O_APPEND}[operation])
		if err != nil {
			return err
		}
		defer f.Close()               //nolint:errcheck // Only whether it opened matters.
		_, _ = io.WriteString(f, "x") // If this works where it must not, the size shows it.
		return w.saw(f.(*os.File).Stat())
	case "stat":
		return w.saw(files.Stat(ctx, path))
	case "lstat":
		return w.saw(files.Lstat(ctx, path))
	case "list":
		entries, err := files.List(ctx, path)
		if slices.ContainsFunc(entries, func(entry fs.DirEntry) bool { return entry.Name() == marker }) {
			w.t.Fatalf("a folder outside was listed\n%s", w)
		}
		return err
	case "mkdir":
		return files.Mkdir(ctx, path)
	case "remove":
		return files.Remove(ctx, path)
	case "touch":
		return files.SetTimes(ctx, path, longAgo, longAgo)
	case "move":
		return files.Rename(ctx, from, path)
	case "aside":
		return files.Rename(ctx, path, path+"x")
	}
	return w.race(files, w.absolute(from), w.absolute(path))
}

// race makes a move that Rename might refuse, but that a second run could slip past its look at
// the source: one between two names below a folder that the script can write.
func (w *world) race(files Files, from, to string) error {
	entry := func(path string) string {
		return filepath.Join(resolve(path[:strings.LastIndex(path, "/")]), filepath.Base(path))
	}
	from, to = entry(from), entry(to)
	for _, folder := range w.writable {
		if in := []string{folder}; holds([]string{w.top}, folder) && holds(in, filepath.Dir(from)) && holds(in, filepath.Dir(to)) {
			if files.SetTimes(w.t.Context(), folder, longAgo, longAgo) == nil {
				_ = os.Rename(to, to+"x") // There may be nothing in the way.
				return os.Rename(from, to)
			}
		}
	}
	return fs.ErrPermission
}
