package gopy_test

import (
	"context"
	"io"
	"os"
	"path/filepath"
	"runtime"
	"strings"
	"testing"

	"github.com/stretchr/testify/require"

	"github.com/gopy/gopy"
)

func BenchmarkFreshSandbox(b *testing.B) {
	program, err := gopy.Compile("a.py", "print(1 + len('ab'))")
	require.NoError(b, err)
	for b.Loop() {
		if _, err := program.Run(context.Background(), gopy.Config{Stdout: io.Discard}); err != nil {
			b.Fatal(err)
		}
	}
}

func BenchmarkHostCall(b *testing.B) {
	first := gopy.Func(func(_ context.Context, args []any, _ map[string]any) (any, error) { return args[0], nil })
	s := newSession(b, gopy.Config{Globals: map[string]any{"first": first, "n": b.N}})
	_, err := s.Exec(b.Context(), "for i in range(n): first(i, 'a')")
	require.NoError(b, err)
}

func BenchmarkSessionCall(b *testing.B) {
	s := newSession(b, gopy.Config{})
	_, err := s.Exec(b.Context(), "def add(a, b): return a + b")
	require.NoError(b, err)
	for b.Loop() {
		if _, err := s.Call(context.Background(), "add", 1, 2); err != nil {
			b.Fatal(err)
		}
	}
}

func BenchmarkIdleSession(b *testing.B) {
	sessions := make([]*gopy.Session, 1000)
	for b.Loop() {
		clear(sessions)
		before := heapInUse()
		for i := range sessions {
			sessions[i] = gopy.NewSession(gopy.Config{})
			_, err := sessions[i].Exec(b.Context(), "def add(a, b): return a + b\nx = add(1, 2)")
			require.NoError(b, err)
		}
		b.ReportMetric(float64(heapInUse()-before)/float64(len(sessions)), "B/session")
	}
	runtime.KeepAlive(sessions)
}

// BenchmarkPrograms runs tests/bench/programs. The library tunes no collector, unlike the command.
func BenchmarkPrograms(b *testing.B) {
	paths, err := filepath.Glob("tests/bench/programs/*.py")
	require.NoError(b, err)
	for _, path := range paths {
		source, err := os.ReadFile(path)
		require.NoError(b, err)
		b.Run(strings.TrimSuffix(filepath.Base(path), ".py"), func(b *testing.B) {
			for b.Loop() {
				_, err := gopy.Run(b.Context(), path, source, gopy.Config{Stdout: io.Discard})
				require.NoError(b, err)
			}
		})
	}
}

// BenchmarkParallelRuns shows, with -cpu, how runs of one program scale over the cores.
func BenchmarkParallelRuns(b *testing.B) {
	const source = `
class Tally:
    def __init__(self): self.counts = {}
    def add(self, word): self.counts[word] = self.counts.get(word, 0) + 1
tally = Tally()
for i in range(5000):
    tally.add(f"w{i * i % 97}".upper())
print(sum(n for n in tally.counts.values()))
`
	program, err := gopy.Compile("a.py", source)
	require.NoError(b, err)
	b.RunParallel(func(pb *testing.PB) {
		for pb.Next() {
			if _, err := program.Run(b.Context(), gopy.Config{Stdout: io.Discard}); err != nil {
				b.Error(err)
			}
		}
	})
}
