package sandbox

import (
	"context"
	"io/fs"
	"os"
	"path/filepath"
	"syscall"
	"testing"
	"testing/fstest"
	"time"

	"github.com/stretchr/testify/assert"
	"github.com/stretchr/testify/require"
)

func TestMountsMakeOneTree(t *testing.T) {
	ctx, dir, inner := t.Context(), t.TempDir(), NewMemory(roomy)
	require.NoError(t, os.CopyFS(dir, fstest.MapFS{"data/f": {}, "data/in/shadowed": {}, "secret": {}}))
	require.NoError(t, inner.WriteFile("g", nil))
	data := filepath.Join(dir, "data")
	files := Mounts{
		"/srv/data": AllowedPaths{Write: []string{dir}, Dir: data}.Files(), "/srv/data/in/": inner.Files(),
		"/srv/data/way/ro": inner.Files().ReadOnly(),
	}.Files()
	assert.Equal(t, []string{
		"./srv/", "./srv/data/", "./srv/data/f 0 0", "./srv/data/in/", "./srv/data/in/g 0 0",
		"./srv/data/way/", "./srv/data/way/ro/", "./srv/data/way/ro/g 0 0",
	}, snapshot(t, files, "."))

	open := func(path string, flag int) error {
		f, err := files.Open(ctx, path, flag)
		if err == nil {
			err = f.Close()
		}
		return err
	}
	for i, test := range []struct{ got, want error }{
		{open("/srv", os.O_RDONLY), nil},
		{open("/../srv/data/in/../f", os.O_RDWR), nil},
		{open("/srv/data/f/", os.O_RDONLY), syscall.ENOTDIR},
		{open("/srv/data/../secret", os.O_RDONLY), fs.ErrNotExist},
		{open("/srv/database", os.O_RDONLY), fs.ErrNotExist},
		{open("", os.O_CREATE), fs.ErrNotExist},
		{open("/srv/new", os.O_CREATE), fs.ErrPermission},
		{open("/srv/data/way/new", os.O_CREATE), fs.ErrPermission},
		{open("/srv/data/way/ro/g", os.O_WRONLY), fs.ErrPermission},
		{files.Mkdir(ctx, "/srv"), fs.ErrExist},
		{files.Mkdir(ctx, "/new"), fs.ErrPermission},
		{files.Mkdir(ctx, "/new/new"), fs.ErrNotExist},
		{files.SetTimes(ctx, "/srv", time.Now(), time.Now()), fs.ErrPermission},
		{files.Remove(ctx, "/srv/data/way/ro/g"), fs.ErrPermission},
		{files.Remove(ctx, "/srv/data/in"), syscall.EBUSY},
		{files.Rename(ctx, "/srv/data/way", "/srv/data/x"), syscall.EBUSY},
		{files.Rename(ctx, "/srv/data/f", "/srv/data/in"), syscall.EBUSY},
		{files.Rename(ctx, "/srv/data/f", "/srv/data/in/f"), syscall.EXDEV},
		{files.Rename(ctx, "/srv/data/f", "srv/data/moved"), nil},
	} {
		assert.ErrorIs(t, test.got, test.want, "case %d", i)
	}
	assert.FileExists(t, filepath.Join(data, "moved"))
}

func TestAMountSeesOnlyPathsBelowItsRoot(t *testing.T) {
	var seen []string
	files := Mounts{"/m": {Stat: func(_ context.Context, path string) (fs.FileInfo, error) {
		seen = append(seen, path)
		return nil, fs.ErrNotExist
	}}}.Files()
	for _, path := range []string{"/m", "m/", "/m/a/..", "/m/..", "/m/../../m//a", "/m/a/../../x", "/m/a/b/..", "/m/a/"} {
		_, _ = files.Lstat(t.Context(), path)
	}
	assert.Equal(t, []string{".", ".", ".", "a", "a/.", "a/"}, seen)
	_, err := files.List(t.Context(), "/m")
	assert.ErrorIs(t, err, fs.ErrPermission)
	assert.ErrorIs(t, files.Mkdir(t.Context(), "/m/a"), fs.ErrPermission)
}
