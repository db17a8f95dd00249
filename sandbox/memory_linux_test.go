package sandbox

import (
	"context"
	"fmt"
	"io"
	"io/fs"
	"math/rand/v2"
	"os"
	"slices"
	"strings"
	"syscall"
	"testing"
	"time"

	"github.com/stretchr/testify/require"

	"github.com/gopy/gopy/internal/errno"
)

// A player makes the same random operations as any other with its seed, and describes their results.
type player struct {
	*rand.Rand
	files Files
	open  []io.ReadWriteCloser
	// spelled adds ".", ".." and final slashes to paths.
	spelled bool
}

func (p *player) path() string {
	var names []string
	for range 1 + p.IntN(2)*p.IntN(3) {
		names = append(names, []string{"a", "b", "c"}[p.IntN(3)])
		if p.spelled && p.IntN(12) == 0 {
			names = append(names, []string{".", "..", ""}[p.IntN(3)])
		}
	}
	return strings.Join(names, "/")
}

func outcomeOf(err error, results ...any) string {
	if number, _ := errno.Of(err); err != nil {
		return errno.Table[number].Name
	}
	return fmt.Sprint(results...)
}

func (p *player) size() int { return p.IntN([]int{20, 3000, 100_000}[p.IntN(3)]) }

func (p *player) play(ctx context.Context) string {
	switch path, kind := p.path(), p.IntN(14); {
	case kind < 3:
		flag := p.IntN(3) | []int{0, os.O_CREATE, os.O_CREATE | os.O_EXCL, os.O_CREATE | os.O_TRUNC, os.O_CREATE | os.O_APPEND, os.O_TRUNC}[p.IntN(6)]
		f, err := p.files.Open(ctx, path, flag)
		if err == nil {
			if info, _ := p.files.Stat(ctx, path); info.IsDir() || flag&(os.O_WRONLY|os.O_RDWR) == 0 && !p.spelled {
				err = f.Close() // A reader of a base's file would not see later changes.
			} else {
				p.open = append(p.open, f)
			}
		}
		return fmt.Sprintf("open %s %#x: %s", path, flag, outcomeOf(err))
	case kind < 5:
		return "mkdir " + path + ": " + outcomeOf(p.files.Mkdir(ctx, path))
	case kind < 7:
		return "remove " + path + ": " + outcomeOf(p.files.Remove(ctx, path))
	case kind < 9:
		to := p.path()
		return "rename " + path + " " + to + ": " + outcomeOf(p.files.Rename(ctx, path, to))
	case kind < 10:
		if err := p.files.SetTimes(ctx, path, time.Unix(5, 0), time.Unix(7, 0)); err != nil {
			return "utime " + path + ": " + outcomeOf(err)
		}
		info, err := p.files.Stat(ctx, path)
		return "utime " + path + ": " + outcomeOf(err, info.ModTime().Unix())
	case len(p.open) == 0:
		_, err := p.files.List(ctx, path)
		return "list " + path + ": " + outcomeOf(err)
	}
	return p.useFile()
}

func (p *player) useFile() string {
	i := p.IntN(len(p.open))
	switch f := p.open[i]; p.IntN(6) {
	case 0:
		p.open = slices.Delete(p.open, i, i+1)
		return "close: " + outcomeOf(f.Close())
	case 1:
		at, err := f.(io.Seeker).Seek(int64(p.size()-10), p.IntN(3))
		return "seek: " + outcomeOf(err, at)
	case 2:
		return "truncate: " + outcomeOf(f.(interface{ Truncate(int64) error }).Truncate(int64(p.size()-1)))
	case 3:
		data, err := io.ReadAll(io.LimitReader(f, int64(1+p.size())))
		return "read: " + outcomeOf(err, digest(data))
	default:
		n, err := io.WriteString(f, strings.Repeat(fmt.Sprint(p.IntN(1000)), 1+p.size()/3))
		return "write: " + outcomeOf(err, n)
	}
}

func (p *player) finish(t *testing.T) {
	for _, f := range p.open {
		require.NoError(t, f.Close())
	}
}

// kernelFiles makes the system calls themselves, whose errors os.Root changes for some spellings of a path.
func kernelFiles(dir string) Files {
	dir += "/"
	return Files{
		Open: func(_ context.Context, path string, flag int) (io.ReadWriteCloser, error) {
			return os.OpenFile(dir+path, flag, 0o600)
		},
		Stat:   func(_ context.Context, path string) (fs.FileInfo, error) { return os.Stat(dir + path) },
		List:   func(_ context.Context, path string) ([]fs.DirEntry, error) { return os.ReadDir(dir + path) },
		Mkdir:  func(_ context.Context, path string) error { return os.Mkdir(dir+path, 0o700) },
		Remove: func(_ context.Context, path string) error { return os.Remove(dir + path) },
		Rename: func(_ context.Context, from, to string) error { return syscall.Rename(dir+from, dir+to) },
		SetTimes: func(_ context.Context, path string, accessed, modified time.Time) error {
			return os.Chtimes(dir+path, accessed, modified)
		},
	}
}

func playBoth(t *testing.T, seed uint64, real, memory Files, spelled bool) {
	want := &player{Rand: rand.New(rand.NewPCG(seed, 1)), files: real, spelled: spelled}
	got := &player{Rand: rand.New(rand.NewPCG(seed, 1)), files: memory, spelled: spelled}
	defer want.finish(t)
	defer got.finish(t)
	for step := range 120 {
		require.Equal(t, want.play(t.Context()), got.play(t.Context()), "seed %d, step %d", seed, step)
	}
	require.Equal(t, snapshot(t, real, "."), snapshot(t, memory, "."), "seed %d", seed)
}

func TestMemoryIsLikeAFolder(t *testing.T) {
	for seed := range uint64(120) {
		dir, memory := t.TempDir(), NewMemory(roomy)
		switch seed % 4 {
		case 0:
			playBoth(t, seed, AllowedPaths{Write: []string{dir}, Dir: dir}.Files(), memory.Files(), false)
		case 1:
			playBoth(t, seed, kernelFiles(dir), Mounts{"/": memory.Files()}.Files(), false)
		default:
			playBoth(t, seed, kernelFiles(dir), memory.Files(), true)
		}
		empty(t, memory.Files(), ".")
		require.Equal(t, room(t, NewMemory(roomy)), room(t, memory), "seed %d", seed)
	}
}

func TestAnOverlayIsLikeAFolder(t *testing.T) {
	for seed := range uint64(100) {
		real, base := kernelFiles(t.TempDir()), NewMemory(Unlimited).Files()
		playBoth(t, seed, real, base, false)
		before := snapshot(t, base, ".")
		over := NewMemory(Unlimited).Over(base)
		playBoth(t, seed+1000, real, over, false)
		require.Equal(t, before, snapshot(t, base, "."))
		empty(t, over, ".")
		require.Empty(t, snapshot(t, over, "."))
	}
}
