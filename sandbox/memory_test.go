package sandbox

import (
	"context"
	"errors"
	"fmt"
	"hash/crc32"
	"io"
	"io/fs"
	"math"
	"os"
	"path/filepath"
	"runtime"
	"sort"
	"strings"
	"sync"
	"syscall"
	"testing"
	"testing/fstest"

	"github.com/stretchr/testify/assert"
	"github.com/stretchr/testify/require"
)

const roomy = 16 << 20

func digest(data []byte) string { return fmt.Sprint(len(data), " ", crc32.ChecksumIEEE(data)) }

// snapshot describes everything below a folder.
func snapshot(t *testing.T, files Files, folder string) (lines []string) {
	entries, err := files.List(t.Context(), folder)
	require.NoError(t, err)
	for _, e := range entries {
		if path := folder + "/" + e.Name(); e.IsDir() {
			lines = append(append(lines, path+"/"), snapshot(t, files, path)...)
		} else {
			text, err := read(t, files, path)
			require.NoError(t, err)
			lines = append(lines, path+" "+digest([]byte(text)))
		}
	}
	sort.Strings(lines)
	return lines
}

func empty(t *testing.T, files Files, folder string) {
	entries, err := files.List(t.Context(), folder)
	require.NoError(t, err)
	for _, e := range entries {
		if e.IsDir() {
			empty(t, files, folder+"/"+e.Name())
		}
		require.NoError(t, files.Remove(t.Context(), folder+"/"+e.Name()))
	}
}

type truncater interface{ Truncate(int64) error }

// room fills what is left of a quota of at most roomy, and returns what that took.
func room(t *testing.T, m *Memory) (sizes []int) {
	for i := 0; ; i++ {
		f, err := m.Files().Open(t.Context(), fmt.Sprint("room", i), os.O_CREATE|os.O_WRONLY)
		if err != nil {
			require.ErrorIs(t, err, syscall.ENOSPC)
			return sizes
		}
		sizes = append(sizes, sort.Search(roomy, func(size int) bool { return f.(truncater).Truncate(int64(size)) != nil }))
		require.NoError(t, f.Close())
	}
}

func TestMemoryIsAnFS(t *testing.T) {
	m := NewMemory(Unlimited)
	for _, name := range []string{"a/b/c", "/a/d", "e"} {
		require.NoError(t, m.WriteFile(name, []byte(strings.Repeat(name, 20))))
	}
	require.NoError(t, fstest.TestFS(m, "a/b/c", "a/d", "e"))
	assert.ErrorIs(t, m.WriteFile("e/f", nil), syscall.ENOTDIR)
	assert.ErrorIs(t, m.WriteFile("a", nil), syscall.EISDIR)
	assert.ErrorIs(t, m.WriteFile(strings.Repeat("n", 256), nil), syscall.ENAMETOOLONG)
	assert.ErrorIs(t, m.WriteFile(strings.Repeat("n/", 2048)+"n", nil), syscall.ENAMETOOLONG)
}

func TestAFailedWriteFileChangesNothing(t *testing.T) {
	m := NewMemory(8 << 10)
	require.NoError(t, m.WriteFile("old", []byte("kept")))
	for _, name := range []string{"old", "new"} {
		assert.ErrorContains(t, m.WriteFile(name, make([]byte, 8<<10)), "the quota is 8 KiB")
	}
	assert.Equal(t, []string{"./old " + digest([]byte("kept"))}, snapshot(t, m.Files(), "."))
}

func TestHolesAndRemovedFilesCount(t *testing.T) {
	m := NewMemory(1 << 20)
	f, err := m.Files().Open(t.Context(), "f", os.O_CREATE|os.O_RDWR)
	require.NoError(t, err)
	for _, size := range []int64{1 << 20, 1 << 40, math.MaxInt64 - 1} {
		assert.ErrorIs(t, f.(truncater).Truncate(size), syscall.ENOSPC)
		_, err = f.(io.Seeker).Seek(size, io.SeekStart)
		require.NoError(t, err)
		_, err = f.Write([]byte{1})
		assert.ErrorIs(t, err, syscall.ENOSPC)
	}
	require.NoError(t, f.(truncater).Truncate(600<<10))
	require.NoError(t, m.Files().Remove(t.Context(), "f"))
	assert.ErrorIs(t, m.WriteFile("g", make([]byte, 600<<10)), syscall.ENOSPC)
	require.NoError(t, f.Close())
	assert.ErrorIs(t, f.Close(), fs.ErrClosed)
	assert.NoError(t, m.WriteFile("g", make([]byte, 600<<10)))

	f, err = NewMemory(Unlimited).Files().Open(t.Context(), "f", os.O_CREATE|os.O_RDWR)
	require.NoError(t, err)
	assert.ErrorIs(t, f.(truncater).Truncate(math.MaxInt64), syscall.EFBIG)
}

func liveHeap() int64 {
	var stats runtime.MemStats
	runtime.GC()
	runtime.ReadMemStats(&stats)
	return int64(stats.HeapAlloc)
}

func TestTheQuotaBoundsTheHeap(t *testing.T) {
	const quota = 4 << 20
	for name, add := range map[string]func(m *Memory, i int) error{
		"small files": func(m *Memory, i int) error { return m.WriteFile(fmt.Sprint(i), []byte{1}) },
		"long names":  func(m *Memory, i int) error { return m.WriteFile(fmt.Sprintf("%0225d", i), nil) },
		"long paths": func(m *Memory, i int) error {
			return m.Files().Mkdir(t.Context(), strings.Repeat("/", 4000)+fmt.Sprint(i))
		},
		"folders": func(m *Memory, i int) error { return m.WriteFile(fmt.Sprint(i, "/a/b/c/d"), nil) },
		"shrunk files": func(m *Memory, i int) error {
			return errors.Join(m.WriteFile(fmt.Sprint(i), make([]byte, 70_000)), m.WriteFile(fmt.Sprint(i), make([]byte, 1024)))
		},
		"emptied folders": func(m *Memory, i int) (err error) {
			for j := 0; j < 60 && err == nil; j++ {
				err = m.WriteFile(fmt.Sprint(i, "/", j), nil)
			}
			for j := 1; j < 60 && err == nil; j++ {
				err = m.Files().Remove(t.Context(), fmt.Sprint(i, "/", j))
			}
			return err
		},
	} {
		before, m := liveHeap(), NewMemory(quota)
		var err error
		for i := 0; err == nil && i < quota/256; i++ {
			err = add(m, i)
		}
		assert.ErrorIs(t, err, syscall.ENOSPC, name)
		assert.Less(t, liveHeap()-before, int64(quota), name)
		runtime.KeepAlive(m)
	}
}

func TestAppendingCopiesLittle(t *testing.T) {
	f, err := NewMemory(Unlimited).Files().Open(t.Context(), "f", os.O_CREATE|os.O_WRONLY|os.O_APPEND)
	require.NoError(t, err)
	one := []byte{1}
	assert.Less(t, testing.AllocsPerRun(1, func() {
		for range 100_000 {
			_, err = f.Write(one)
		}
	}), 50.0)
	assert.NoError(t, err)
}

func TestMemoryIsSharedSafely(t *testing.T) {
	m, base := NewMemory(roomy), fstest.MapFS{"d/f": {Data: []byte("base")}}
	var group sync.WaitGroup
	for i := range 4 {
		group.Go(func() {
			files, name := m.Over(FromFS(base)), fmt.Sprint("d/", i)
			for range 100 {
				f, err := files.Open(t.Context(), "d/f", os.O_WRONLY|os.O_APPEND)
				if !assert.NoError(t, err) {
					return
				}
				_, err = f.Write([]byte{'x'})
				assert.NoError(t, errors.Join(err, f.Close(), m.WriteFile(name, nil), files.Rename(t.Context(), name, name+"x")))
				_, err = fs.ReadDir(m, "d")
				assert.NoError(t, err)
			}
		})
	}
	group.Wait()
	data, err := fs.ReadFile(m, "d/f")
	require.NoError(t, err)
	assert.Equal(t, "base"+strings.Repeat("x", 400), string(data))
}

func TestABlockedBaseHoldsUpOnlyChanges(t *testing.T) {
	m, entered, leave := NewMemory(roomy), make(chan struct{}), make(chan struct{})
	require.NoError(t, m.WriteFile("own", nil))
	files := m.Over(Files{Stat: func(context.Context, string) (fs.FileInfo, error) {
		close(entered)
		<-leave
		return nil, fs.ErrNotExist
	}})
	done := make(chan error)
	go func() { done <- files.Mkdir(t.Context(), "new") }()
	<-entered
	_, err := fs.ReadFile(m, "own")
	assert.NoError(t, err)
	stopped, stop := context.WithCancel(t.Context())
	stop()
	assert.ErrorIs(t, files.Remove(stopped, "own"), context.Canceled)
	close(leave)
	assert.NoError(t, <-done)
}

func TestTheHostsFoldersJoinTheBases(t *testing.T) {
	m := NewMemory(roomy)
	files := m.Over(FromFS(fstest.MapFS{"d/a": {}, "d/c": {}, "gone/old": {}}))
	require.NoError(t, errors.Join(files.Remove(t.Context(), "gone/old"), files.Remove(t.Context(), "gone")))
	require.NoError(t, errors.Join(m.WriteFile("d/b", nil), m.WriteFile("gone/new", nil)))
	for folder, want := range map[string][]string{"d": {"a", "b", "c"}, "gone": {"new"}} {
		entries, err := files.List(t.Context(), folder)
		require.NoError(t, err)
		var names []string
		for _, e := range entries {
			names = append(names, e.Name())
		}
		assert.Equal(t, want, names)
	}
}

func TestAFailedCopyCostsNothing(t *testing.T) {
	m := NewMemory(1 << 20)
	files := m.Over(FromFS(fstest.MapFS{"d/big": {Data: make([]byte, 2<<20)}}))
	_, err := files.Open(t.Context(), "d/big", os.O_RDWR)
	assert.ErrorIs(t, err, syscall.ENOSPC)
	assert.ErrorIs(t, files.Rename(t.Context(), "d/big", "moved"), syscall.ENOSPC)
	assert.Equal(t, room(t, NewMemory(1<<20)), room(t, m))
}

func TestOverAGrantBelowItsDir(t *testing.T) {
	dir := t.TempDir()
	require.NoError(t, os.CopyFS(dir, fstest.MapFS{"a/b/f": {Data: []byte("f")}, "a/secret": {}}))
	files := NewMemory(roomy).Over(AllowedPaths{Write: []string{filepath.Join(dir, "a", "b")}, Dir: dir}.Files())
	require.NoError(t, files.Rename(t.Context(), "a/b/f", "a/b/g"))
	require.NoError(t, files.Rename(t.Context(), "a", "moved"))
	assert.Equal(t, []string{"./moved/", "./moved/b/", "./moved/b/g " + digest([]byte("f"))}, snapshot(t, files, "."))
	_, err := read(t, files, "moved/secret")
	assert.ErrorIs(t, err, fs.ErrPermission)
	assert.FileExists(t, filepath.Join(dir, "a", "b", "f"))
}
