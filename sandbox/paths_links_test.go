//go:build unix

package sandbox

import (
	"io/fs"
	"os"
	"path/filepath"
	"strings"
	"sync"
	"testing"

	"github.com/stretchr/testify/assert"
	"github.com/stretchr/testify/require"
)

// plant makes a tree in a temporary folder. An entry is "folder/", "link>target", or a file,
// which holds its own name. A target that starts with "/" starts at the top of the tree.
func plant(t *testing.T, entries string) string {
	t.Helper()
	top, err := filepath.EvalSymlinks(t.TempDir())
	require.NoError(t, err)
	for entry := range strings.FieldsSeq(entries) {
		name, target, isLink := strings.Cut(entry, ">")
		require.NoError(t, os.MkdirAll(filepath.Dir(top+"/"+name), 0o700))
		if filepath.IsAbs(target) {
			target = top + target
		}
		if isLink {
			require.NoError(t, os.Symlink(target, top+"/"+name))
		} else if !strings.HasSuffix(name, "/") {
			require.NoError(t, os.WriteFile(top+"/"+name, []byte(name), 0o600))
		}
	}
	return top
}

func TestTheHostsLinksAreFollowed(t *testing.T) {
	const entries = `real/data/a real/deep/b real/w/c real/w/sub/d data/a single
		link>real/deep home>/real chain>home/data file>single real/w/out>../data void>missing loop>loop`
	for _, test := range []struct{ dir, read, write, path, want string }{
		{read: "home/data", path: "home/data/a", want: "real/data/a"},
		{read: "home/data", path: "real/data/a", want: "real/data/a"},
		{read: "chain", path: "chain/a", want: "real/data/a"},
		{read: "file", path: "file", want: "single"},
		{read: ". home", path: "home/data/a", want: "real/data/a"},
		{read: "link/../data", path: "link/../data/a", want: "real/data/a"},
		{read: "link/../data", path: "data/a"},
		{read: "real/data", path: "home/data/a"}, // Only the host's own paths make a link known.
		{read: "missing/../data", path: "data/a", want: "data/a"},
		{read: "loop void data", path: "data/a", want: "data/a"},
		{read: "loop", path: "loop"},
		{write: "void", path: "void"},
		{dir: "link", read: ".", path: "b", want: "real/deep/b"},
		{dir: "link", write: "../data", path: "../data/a", want: "real/data/a"},
		{dir: "link", write: "../data", path: "/data/a"},
		{dir: "link", write: "../data", read: "/data/a", path: "/data/a", want: "data/a"},
		{dir: "link", read: "..", path: "../data/a", want: "real/data/a"},
		{dir: "real/w/sub", write: "..", read: "../../data", path: "../../data/a", want: "real/data/a"},
		{write: "real/w", read: "home/w/sub", path: "home/w/sub/d", want: "real/w/sub/d"},
		// A link in a writable folder grants nothing, but may lead to what is granted otherwise.
		{write: "real/w", read: "real/w/out", path: "real/w/out/a"},
		{write: "real/w", read: "real/w/out real/data", path: "real/w/out/a", want: "real/data/a"},
		{write: "real/w real/w/out", path: "real/w/c", want: "real/w/c"},
	} {
		top := plant(t, entries)
		paths := func(list string) (paths []string) {
			for path := range strings.FieldsSeq(list) {
				if filepath.IsAbs(path) {
					path = top + path
				}
				paths = append(paths, path)
			}
			return paths
		}
		files := AllowedPaths{Read: paths(test.read), Write: paths(test.write), Dir: filepath.Join(top, test.dir)}.Files()
		got, err := read(t, files, paths(test.path)[0])
		assert.Equal(t, test.want, got, "%+v", test)
		if test.want == "" {
			assert.ErrorIs(t, err, fs.ErrPermission, "%+v", test)
		}
	}
}

func TestALinkedWorkingDirectoryMeansWhatTheKernelMeans(t *testing.T) {
	top := plant(t, "real/data/a real/deep/b data/a link>real/deep")
	t.Chdir(top + "/link")
	files := AllowedPaths{Write: []string{".."}}.Files()
	for path, want := range map[string]string{
		"../data/a": "real/data/a", top + "/link/b": "real/deep/b", top + "/real/deep/b": "real/deep/b", top + "/data/a": "",
	} {
		got, _ := read(t, files, path)
		assert.Equal(t, want, got, path)
	}
}

func TestTheHostMayMoveItsLinks(t *testing.T) {
	top := plant(t, "one/a two/a current>one next>two")
	files := AllowedPaths{Read: []string{"current"}, Dir: top}.Files()
	require.NoError(t, os.Rename(top+"/next", top+"/current"))
	got, err := read(t, files, "current/a")
	require.NoError(t, err)
	assert.Equal(t, "two/a", got)
}

// The moves are made behind the grants' back, as a script that had won a race would make them.
func TestNoMoveRedirectsAGrant(t *testing.T) {
	for name, test := range map[string]struct{ entries, read, write, moves, path string }{
		"a link":             {"w/in/ w/l>../out", "w/in", "w", "w/in w/old w/l w/in", "w/in/secret"},
		"an absent grant":    {"w/l>/out", "w/in", "w", "w/l w/in", "w/in/secret"},
		"a folder of links":  {"w/d/in>/out", "w/a/in", "w", "w/d w/a", "w/a/in/secret"},
		"on the way":         {"w/l>..", "w/a/out", "w", "w/l w/a", "w/a/out/secret"},
		"an alias":           {"alias>w w/l>/out", "alias/in", "w", "w/l w/in", "alias/in/secret"},
		"an aliased writer":  {"alias>w w/l>/out", "w/in", "alias", "w/l w/in", "w/in/secret"},
		"a link that enters": {"in>w/in w/in/ w/l>/out", "in", "w", "w/in w/old w/l w/in", "in/secret"},
		"a single file":      {"w/f w/l>/out/secret", "w/f", "w", "w/l w/f", "w/f"},
		"nested writers":     {"w/l>/out", "", "w/in w", "w/l w/in", "w/in/secret"},
		"another depth":      {"w/out/ w/sub/l>../out", "w/in", "w", "w/sub/l w/in", "w/in/secret"},
		"its own folder":     {"out/deep/ w/sub/ w/l>/out/deep", "", "w/sub/..", "w/sub w/old w/l w/sub", "w/sub/../secret"},
		"a link made absent": {"w/a/b/ w/l>a/b", "w/l/../../out", "w", "", "out/secret"},
		"a writer behind it": {"w/a/b/ w/l>a/b", "", "w w/l/../../out", "", "out/secret"},
	} {
		t.Run(name, func(t *testing.T) {
			top := plant(t, "out/secret "+test.entries)
			paths := AllowedPaths{Read: strings.Fields(test.read), Write: strings.Fields(test.write), Dir: top}
			earlier := paths.Files()
			for moves := strings.Fields(test.moves); len(moves) > 0; moves = moves[2:] {
				require.NoError(t, os.Rename(top+"/"+moves[0], top+"/"+moves[1]))
			}
			_ = earlier.Remove(t.Context(), "w/l") // Where one is left, it may or may not be let.
			for _, files := range []Files{earlier, paths.Files()} {
				for _, path := range []string{test.path, "out/secret"} {
					got, err := read(t, files, path)
					require.Error(t, err, "%s gave %q", path, got)
				}
			}
		})
	}
}

func TestOnlyFilesAreMovedOntoTheWay(t *testing.T) {
	top := plant(t, "alias>w w/file w/folder/in>../../out w/link>../out w/here>. w/void>a")
	files := AllowedPaths{Write: []string{"w"}, Read: []string{"alias/a/in"}, Dir: top}.Files()
	for _, move := range [][2]string{{"w/link", "w/a"}, {"w/folder", "w/here/a"}, {"w/folder", "alias/a/"}, {"w/folder", "w/void/"}} {
		assert.ErrorIs(t, files.Rename(t.Context(), move[0], move[1]), fs.ErrPermission, move)
	}
	assert.NoError(t, files.Rename(t.Context(), "w/link", "w/folder/a"))
	assert.NoError(t, files.Rename(t.Context(), "w/file", "w/a"))
}

// Once a script had replaced such a link, no later run could tell.
func TestAGrantCannotRestOnALinkThatItWouldMakeWritable(t *testing.T) {
	top := plant(t, "w/self>. w/sub/up>.. a/b>../b b/a>../a")
	for _, write := range [][]string{{"w/self"}, {"w/sub/up"}, {"a/b", "b/a"}} {
		files := AllowedPaths{Write: write, Dir: top}.Files()
		for _, path := range write {
			assert.ErrorIs(t, files.Mkdir(t.Context(), path+"/new"), fs.ErrPermission, path)
		}
	}
}

func TestNoRaceRedirectsAGrant(t *testing.T) {
	top := plant(t, "out/secret w/folder/secret w/link>../out")
	files := AllowedPaths{Write: []string{"w/in", "w"}, Dir: top}.Files()
	done := make(chan struct{})
	var swapping sync.WaitGroup
	defer swapping.Wait()
	defer close(done)
	swapping.Go(func() {
		for i := 0; ; i++ {
			select {
			case <-done:
				return
			default:
				name := top + [...]string{"/w/folder", "/w/link"}[i%2]
				assert.NoError(t, os.Rename(name, top+"/w/in"))
				assert.NoError(t, os.Rename(top+"/w/in", name))
			}
		}
	})
	for range 2000 {
		got, _ := read(t, files, "w/in/secret")
		require.NotEqual(t, "out/secret", got)
	}
}
