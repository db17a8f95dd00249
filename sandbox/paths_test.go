package sandbox

import (
	"io"
	"io/fs"
	"os"
	"path/filepath"
	"syscall"
	"testing"
	"testing/fstest"

	"github.com/stretchr/testify/assert"
	"github.com/stretchr/testify/require"
)

// tree makes files that hold their own names, and links that lead in and out of the grants.
func tree(t *testing.T) (dir string, files Files) {
	t.Helper()
	dir = t.TempDir()
	for _, name := range []string{"data/a", "data/sub/b", "data2/c", "out/d", "other/e", "single", "secret"} {
		require.NoError(t, os.MkdirAll(filepath.Join(dir, filepath.Dir(name)), 0o755))
		require.NoError(t, os.WriteFile(filepath.Join(dir, name), []byte(name), 0o600))
	}
	for link, target := range map[string]string{"data/in": "sub/b", "data/leak": "../secret", "data/void": "../missing", "out/up": ".."} {
		if err := os.Symlink(target, filepath.Join(dir, link)); err != nil {
			t.Skip("no symbolic links:", err)
		}
	}
	return dir, AllowedPaths{Read: []string{"data", "single"}, Write: []string{"out", "other", "new"}, Dir: dir}.Files()
}

func read(t *testing.T, files Files, path string) (string, error) {
	t.Helper()
	f, err := files.Open(t.Context(), path, os.O_RDONLY)
	if err != nil {
		return "", err
	}
	data, err := io.ReadAll(f)
	require.NoError(t, f.Close())
	return string(data), err
}

func TestGrantedPathsAreRead(t *testing.T) {
	dir, files := tree(t)
	for path, want := range map[string]string{
		"data/a": "data/a", "./data//sub/../a": "data/a", "data/in": "data/sub/b", "data/../out/d": "out/d",
		"data/../data/a": "data/a", "single": "single", filepath.Join(dir, "data", "a"): "data/a",
	} {
		got, err := read(t, files, path)
		require.NoError(t, err, path)
		assert.Equal(t, want, got, path)
	}
	_, err := read(t, files, "data/missing")
	require.ErrorIs(t, err, fs.ErrNotExist)
}

func TestRefusalsAreAllAlike(t *testing.T) {
	_, files := tree(t)
	for _, path := range []string{
		"secret", "missing", "data2/c", "data/../secret", "data/leak", "data/void", "out/up/secret", "out/up/missing",
		".", "..", "single/../secret", "data/sub/../../secret",
	} {
		_, opened := read(t, files, path)
		_, described := files.Stat(t.Context(), path)
		_, listed := files.List(t.Context(), path)
		assert.Equal(t, []error{fs.ErrPermission, fs.ErrPermission, fs.ErrPermission}, []error{opened, described, listed}, path)
	}
}

func TestChangesNeedAGrantForWriting(t *testing.T) {
	dir, files := tree(t)
	ctx := t.Context()
	for path, allowed := range map[string]bool{"out/x": true, "new": true, "data/a": false, "single": false, "out/up/x": false, "x": false} {
		f, err := files.Open(ctx, path, os.O_WRONLY|os.O_CREATE)
		if allowed {
			require.NoError(t, err, path)
			require.NoError(t, f.Close())
		} else {
			require.ErrorIs(t, err, fs.ErrPermission, path)
		}
	}
	require.NoError(t, files.Mkdir(ctx, "out/folder"))
	require.NoError(t, files.Rename(ctx, "out/x", "out/folder/y"))
	require.ErrorIs(t, files.Rename(ctx, "out/d", "data/d"), fs.ErrPermission)
	require.ErrorIs(t, files.Rename(ctx, "data/a", "out/a"), fs.ErrPermission)
	require.ErrorIs(t, files.Rename(ctx, "out/d", "other/d"), syscall.EXDEV)
	require.ErrorIs(t, files.Remove(ctx, "data/a"), fs.ErrPermission)
	require.NoError(t, files.Remove(ctx, "out/folder/y"))
	assert.NoFileExists(t, filepath.Join(dir, "out/folder/y"))
}

func TestALinkCannotReplaceAGrant(t *testing.T) {
	dir, _ := tree(t)
	files := AllowedPaths{Write: []string{"out"}, Read: []string{"out/later"}, Dir: dir}.Files()
	require.ErrorIs(t, files.Rename(t.Context(), "out/up", "out/later"), fs.ErrPermission)
}

func TestFromFS(t *testing.T) {
	files := FromFS(fstest.MapFS{"data/a": {Data: []byte("alpha")}})
	for _, path := range []string{"data/a", "/data/a", "./data/../data/a"} {
		got, err := read(t, files, path)
		require.NoError(t, err, path)
		assert.Equal(t, "alpha", got)
	}
	entries, err := files.List(t.Context(), "/")
	require.NoError(t, err)
	assert.Len(t, entries, 1)
	_, err = read(t, files, "../a")
	require.ErrorIs(t, err, fs.ErrPermission)
	_, err = files.Open(t.Context(), "data/a", os.O_RDWR)
	require.ErrorIs(t, err, fs.ErrPermission)
}
