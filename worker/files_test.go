package worker

import (
	"bytes"
	"context"
	"encoding/json"
	"errors"
	"fmt"
	"io"
	"io/fs"
	"os"
	"path/filepath"
	"strings"
	"testing"
	"testing/fstest"
	"time"

	"github.com/stretchr/testify/assert"
	"github.com/stretchr/testify/require"

	"github.com/gopy/gopy"
	"github.com/gopy/gopy/sandbox"
)

func memoryWith(t testing.TB, text string) *sandbox.Memory {
	disk := sandbox.NewMemory(8 << 20)
	require.NoError(t, disk.WriteFile("a.txt", []byte(text)))
	return disk
}

// A pipeFile has none of the optional methods.
type pipeFile struct {
	io.ReadWriter
	close func() error
}

func (f pipeFile) Close() error { return f.close() }

func TestFilesAreTheSameAsInProcess(t *testing.T) {
	const text = "one\ntwo\n"
	grants := map[string]func() sandbox.Files{
		"memory":    func() sandbox.Files { return memoryWith(t, text).Files() },
		"read-only": func() sandbox.Files { return sandbox.FromFS(fstest.MapFS{"a.txt": {Data: []byte(text)}}) },
		"disk": func() sandbox.Files {
			dir := t.TempDir()
			require.NoError(t, os.WriteFile(filepath.Join(dir, "a.txt"), []byte(text), 0o600))
			return sandbox.AllowedPaths{Write: []string{dir}, Dir: dir}.Files()
		},
		"plain files": func() sandbox.Files {
			files := memoryWith(t, text).Files()
			open := files.Open
			files.Open = func(ctx context.Context, path string, flag int) (io.ReadWriteCloser, error) {
				f, err := open(ctx, path, flag)
				return struct{ io.ReadWriteCloser }{f}, err
			}
			return files
		},
		"only Open": func() sandbox.Files {
			return sandbox.Files{Open: func(_ context.Context, path string, _ int) (io.ReadWriteCloser, error) {
				if path != "a.txt" {
					return nil, &fs.PathError{Op: "open", Path: "/secret/" + path, Err: errors.New("the bucket is down \xff")}
				}
				return pipeFile{bytes.NewBufferString(text), func() error { return fs.ErrInvalid }}, nil
			}}
		},
	}
	p := newPool(t, Options{Size: 1})
	for _, source := range []string{
		"f = open('a.txt'); print(f.read(), f.seekable()); print(f.seek(4), f.read()); f.close()",
		"f = open('a.txt', 'r+b'); f.write(b'1'); f.truncate(3); os.fsync(f); f.seek(0); print(f.read())",
		"print(os.fstat(open('a.txt').fileno()).st_size, os.lstat('a.txt').st_size)",
		"open('b', 'wb').write(bytes(range(256)) * 10000); f = open('b', 'rb', 0); print(len(f.read(2000000)), sum(f.read()))",
		"open('b', 'wb').write(bytes(9 << 20))",
		"open('a.txt', 'x')",
		"open('missing')",
		"open('/etc/nothing', 'a')",
		"os.mkdir('d'); os.rename('a.txt', 'd/é'); print([(e.name, e.is_dir()) for e in os.scandir()], os.listdir(b'd')); os.rmdir('d')",
		"os.utime('a.txt', ns=(1, 1234567890123456789)); print(os.stat('a.txt').st_mtime_ns); os.remove('a.txt'); print(os.listdir())",
		"open('b', 'w').close(); print(os.path.samefile('a.txt', './a.txt'), os.path.samefile('a.txt', 'b'))",
		"os.close(os.open('b', os.O_CREAT | os.O_EXCL | os.O_RDWR, 0o600)); print(oct(os.stat('b').st_mode))",
		"os.readlink('a.txt')",
		"open('m.py', 'w').write('x = 7'); import m; print(m.x)",
		"held = [open('a.txt') for _ in range(300)]",
		"open('.'); os.open('.', os.O_DIRECTORY)",
		"import sys; sys.path.insert(0, 'a\\0'); import absent",
	} {
		for name, files := range grants {
			for _, profile := range []*sandbox.Profile{nil, sandbox.Strict()} {
				var out [2]strings.Builder
				source := "import os\n" + source
				_, want := gopy.Run(t.Context(), "a.py", source, gopy.Config{Stdout: &out[0], Files: files(), Path: []string{"."}, Profile: profile})
				_, got := p.Run(t.Context(), "a.py", source, gopy.Config{Stdout: &out[1], Files: files(), Path: []string{"."}, Profile: profile})
				assert.Equal(t, want, got, "%s: %s", name, source)
				assert.Equal(t, out[0].String(), out[1].String(), "%s: %s", name, source)
			}
		}
	}
}

func TestTheParentLetsAScriptUseAllOfItsLimitOnWriting(t *testing.T) {
	p := newPool(t, Options{Size: 1})
	for source, quota := range map[string]int64{
		"f = open('b', 'wb'); f.write(bytes(5000))\nfor _ in range(9):\n try: f.flush()\n except OSError: pass":                                                     4000,
		"f = open('a.txt', 'r+b', 0); f.truncate(1500); f.seek(2500); f.write(bytes(100)); f.seek(0); f.write(bytes(1450)); f.seek(-1450, 1); f.write(bytes(1450))": 1 << 20,
		"f = open('a.txt', 'r+b', 0); f.read()\nfor _ in range(10): f.write(bytes(500)); f.truncate(0); f.seek(0)":                                                  1 << 20,
		"f = open('a.txt', 'ab', 0); f.tell()\nfor _ in range(10): f.write(bytes(500)); f.truncate(0)":                                                              1 << 20,
		"import os\nfor _ in range(10): os.pwrite(os.open('a.txt', os.O_WRONLY), bytes(500), 499); os.truncate('a.txt', 500)":                                       1 << 20,
	} {
		disk := sandbox.NewMemory(quota)
		require.NoError(t, disk.WriteFile("a.txt", make([]byte, 500)))
		_, err := p.Run(t.Context(), "a.py", source, gopy.Config{Files: disk.Files(), Limits: sandbox.Limits{MaxFileWrite: 5000}})
		assert.NoError(t, err, source)
	}
}

func TestOwnFilesTakeThePlaceOfThePools(t *testing.T) {
	dir := t.TempDir()
	p := newPool(t, Options{Size: 1, Paths: sandbox.AllowedPaths{Write: []string{dir}}, Scratch: 1 << 20})
	const source = "import os\ndef f(dir): return [os.path.exists(name) for name in (dir, 'a.txt')]"
	input, err := json.Marshal([]string{dir})
	require.NoError(t, err)
	for want, files := range map[string]sandbox.Files{"[false, true]": memoryWith(t, "").Files(), "[true, false]": {}} {
		result, err := p.CallJSON(t.Context(), "a.py", source, "f", input, gopy.Config{Files: files})
		require.NoError(t, err)
		assert.JSONEq(t, want, string(result.Value.(json.RawMessage)))
	}
}

func TestEveryWorkerPreloadsWithTheScriptsFiles(t *testing.T) {
	p := newPool(t, Options{Size: 1})
	require.NoError(t, p.Preload(t.Context(), "a.py", "first = open('a.txt').read()", gopy.Config{Files: memoryWith(t, "shared").Files()}))
	for _, tenant := range []string{"ada", "bob"} {
		var out strings.Builder
		config := gopy.Config{Stdout: &out, Files: memoryWith(t, tenant).Files()}
		_, err := p.Run(WithTenant(t.Context(), tenant), "b.py", "print(first, open('a.txt').read())", config)
		require.NoError(t, err)
		assert.Equal(t, "shared "+tenant+"\n", out.String())
	}
}

func TestAJobLeavesNoFileOpen(t *testing.T) {
	p := newPool(t, Options{Size: 1})
	for name, test := range map[string]struct {
		second func(ctx context.Context, w *process, cancel func()) error
		want   func(err error) bool
	}{
		"cancelled": {
			func(ctx context.Context, _ *process, cancel func()) error { cancel(); return ctx.Err() },
			func(err error) bool { return errors.Is(err, context.Canceled) },
		},
		"late": {
			func(ctx context.Context, _ *process, _ func()) error { <-ctx.Done(); return ctx.Err() },
			func(err error) bool { return errors.As(err, new(*gopy.LimitError)) },
		},
		"killed": {
			func(_ context.Context, w *process, _ func()) error { w.kill(); return fs.ErrNotExist },
			func(err error) bool { return errors.Is(err, ErrLost) },
		},
		"panicked": {
			func(context.Context, *process, func()) error { panic("boom") },
			func(err error) bool { return errors.As(err, new(*gopy.InternalError)) },
		},
	} {
		_, err := p.Run(t.Context(), "a.py", "", gopy.Config{})
		require.NoError(t, err)
		ctx, cancel := context.WithCancel(t.Context())
		w, closed := p.idle[0], 0
		var out strings.Builder
		files := sandbox.Files{Open: func(ctx context.Context, path string, _ int) (io.ReadWriteCloser, error) {
			if path == "second" {
				return nil, test.second(ctx, w, cancel)
			}
			return pipeFile{&bytes.Buffer{}, func() error { closed++; return nil }}, nil
		}}
		const source = "f = open('first')\ntry: open('second')\nexcept OSError: print('caught')"
		_, err = p.Run(ctx, "a.py", source, gopy.Config{Files: files, Stdout: &out, Limits: sandbox.Limits{Timeout: time.Second}})
		cancel()
		assert.True(t, test.want(err), "%s: %v", name, err)
		assert.Equal(t, 1, closed, name)
		assert.Equal(t, name == "killed" || name == "panicked", w.dead.Load(), name)
		assert.Empty(t, out.String(), name)
	}
}

// A patientWriter calls itself with the context of the write.
type patientWriter func(context.Context) error

func (patientWriter) Write([]byte) (int, error) { return 0, errors.ErrUnsupported }

func (w patientWriter) WriteContext(ctx context.Context, _ []byte) (int, error) { return 0, w(ctx) }

func TestACallbackEndsWithItsWorker(t *testing.T) {
	for _, source := range []string{"import os; os.mkdir('d')", "print(flush=True)\nwhile True: pass"} {
		for _, want := range []error{ErrClosed, ErrLost} {
			p := newPool(t, Options{Size: 1})
			end := map[error]func(){ErrClosed: p.Close, ErrLost: p.idle[0].kill}[want]
			wait := func(ctx context.Context) error {
				end()
				<-ctx.Done()
				return ctx.Err()
			}
			_, err := p.Run(t.Context(), "a.py", source, gopy.Config{
				Files:  sandbox.Files{Mkdir: func(ctx context.Context, _ string) error { return wait(ctx) }},
				Stdout: patientWriter(wait), Limits: sandbox.Limits{Timeout: 10 * time.Second},
			})
			require.ErrorIs(t, err, want, source)
		}
	}
}

func BenchmarkFileCall(b *testing.B) {
	p, config := newPool(b, Options{Size: 1}), gopy.Config{Files: memoryWith(b, "").Files()}
	b.ResetTimer()
	_, err := p.Run(b.Context(), "a.py", fmt.Sprintf("import os\nfor _ in range(%d): os.path.getsize('a.txt')", b.N), config)
	require.NoError(b, err)
}
