package gopy_test

import (
	"cmp"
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

func BenchmarkFreshSandbox(b *testing.B) { benchmarkRuns(b, "print(1 + len('ab'))") }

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

// rule is a script as a service would run it for each request.
const rule = `
import json, re, datetime, dataclasses, typing

@dataclasses.dataclass
class Order:
    id: str
    total: float
    placed: datetime.date
    tags: typing.List[str] = dataclasses.field(default_factory=list)

ID = re.compile(r"[A-Z]{2}-\d+")

def rule(text: str) -> bool:
    data = json.loads(text)
    order = Order(data["id"], data["total"], datetime.date.fromisoformat(data["placed"]))
    return bool(ID.fullmatch(order.id)) and order.total > 100 and order.placed.year > 2020
`

const order = `{"id": "AB-1", "total": 120, "placed": "2024-01-02"}`

func BenchmarkRuleInFork(b *testing.B) {
	template := templateOf(b, gopy.Config{}, rule)
	b.ReportAllocs()
	for b.Loop() {
		fork := template.NewSession(gopy.Config{})
		result, err := fork.Call(context.Background(), "rule", order)
		if err := cmp.Or(err, fork.Close(context.Background())); err != nil || result.Value != true {
			b.Fatal(result.Value, err)
		}
	}
}

func benchmarkRuns(b *testing.B, source string) {
	program, err := gopy.Compile("a.py", source)
	require.NoError(b, err)
	b.ReportAllocs()
	for b.Loop() {
		if _, err := program.Run(context.Background(), gopy.Config{Stdout: io.Discard}); err != nil {
			b.Fatal(err)
		}
	}
}

func BenchmarkRuleInFreshSandbox(b *testing.B) { benchmarkRuns(b, rule+"assert rule('"+order+"')") }

func BenchmarkImport(b *testing.B) {
	for _, module := range []string{"enum", "asyncio"} {
		b.Run(module, func(b *testing.B) { benchmarkRuns(b, "import "+module) })
	}
}

func BenchmarkTemplate(b *testing.B) {
	s := newSession(b, gopy.Config{})
	execute(b, s, rule)
	for b.Loop() {
		if _, err := s.Template(context.Background()); err != nil {
			b.Fatal(err)
		}
	}
}
