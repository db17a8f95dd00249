package gopy_test

import (
	"bytes"
	"context"
	"encoding/json"
	"errors"
	"fmt"
	"io/fs"
	"maps"
	"math/rand/v2"
	"slices"
	"strings"
	"sync"
	"testing"
	"time"

	"github.com/google/go-cmp/cmp"
	"github.com/stretchr/testify/assert"
	"github.com/stretchr/testify/require"

	"github.com/gopy/gopy"
	"github.com/gopy/gopy/internal/longtest"
	"github.com/gopy/gopy/sandbox"
)

// A world is all that a generated program can change. It outlives the runs.
type world struct {
	mu      sync.Mutex
	effects map[int]int // How often each call has had its effect.
	asked   map[int]bool
	pauses  bool // Each call pauses when it is first made.
	disk    *sandbox.Memory
	stdout  bytes.Buffer
	stderr  bytes.Buffer
}

func newWorld(t *testing.T, pauses bool) *world {
	w := &world{effects: map[int]int{}, asked: map[int]bool{}, pauses: pauses, disk: sandbox.NewMemory(1 << 24)}
	require.NoError(t, w.disk.WriteFile("in.txt", []byte(strings.Repeat("0123456789abcdefghijklmnopqrstuvwxyz\n", 2000))))
	return w
}

func answerFor(id int) (any, error) {
	if id%5 == 4 {
		return nil, &gopy.Exception{Type: "KeyError", Message: fmt.Sprint(id)}
	}
	return map[string]any{"id": id, "half": float64(id) / 2, "raw": []byte{byte(id), 0xff}}, nil
}

func (w *world) act(id int) (any, error) {
	w.mu.Lock()
	defer w.mu.Unlock()
	if w.pauses && !w.asked[id] {
		w.asked[id] = true
		return nil, gopy.ErrPause
	}
	w.effects[id]++
	return answerFor(id)
}

func (w *world) config(journal *gopy.Journal) gopy.Config {
	return gopy.Config{
		Journal: journal, Snippet: true, Stdout: &w.stdout, Stderr: &w.stderr, Files: w.disk.Files(),
		Stdin: strings.NewReader(strings.Repeat("a line of input\n", 1000)), Limits: sandbox.Limits{MaxToolsInFlight: 3, Timeout: 20 * time.Second},
		Globals: map[string]any{
			"act": w.act,
			"raw": gopy.Func(func(_ context.Context, args []any, _ map[string]any) (any, error) { return w.act(int(args[0].(int64))) }),
			"far": gopy.Tool{Async: true, Func: func(id int) (any, error) {
				time.Sleep(time.Duration(rand.IntN(300)) * time.Microsecond) // So that they land in any order.
				return w.act(id)
			}},
			"via": func(ctx context.Context, f *gopy.Function) (any, error) { return f.Call(ctx) },
		},
	}
}

// state returns what has happened to the world.
func (w *world) state(t *testing.T) map[string]string {
	state := map[string]string{"<effects>": fmt.Sprint(w.effects), "<stdout>": w.stdout.String(), "<stderr>": w.stderr.String()}
	require.NoError(t, fs.WalkDir(w.disk, ".", func(name string, entry fs.DirEntry, err error) error {
		if state[name] = "a folder"; err == nil && !entry.IsDir() {
			data, err := fs.ReadFile(w.disk, name)
			state[name] = string(data)
			return err
		}
		return err
	}))
	return state
}

const generatedPrelude = `import asyncio, os, queue, sys, threading, time
def safe(tool, id):
    try: return tool(id)
    except Exception as e: return repr(e)
async def far_safe(id):
    try: return await far(id)
    except KeyError as e: return repr(e)
def threads(*jobs):
    results = {}
    def work(i, job): results[i] = job()
    started = [threading.Thread(target=work, args=pair) for pair in enumerate(jobs)]
    for t in started: t.start()
    for t in started: t.join()
    return sorted(results.items())
out, log, source, both = open("out.txt", "w"), open("log.txt", "a"), open("in.txt"), open("both.bin", "w+b")
`

// generateProgram returns one whose effects do not depend on the order in which its threads and async calls end.
func generateProgram(r *rand.Rand) string {
	ids := 0
	id := func() int { ids++; return ids }
	var value func(depth int) string
	value = func(depth int) string {
		switch r.IntN(9 - 4*min(depth, 1)) {
		case 0:
			return fmt.Sprintf("safe(raw, %d)", id())
		case 1:
			return fmt.Sprintf("(time.sleep(%v), safe(act, %d))", oneOf(r, 0, 0.0002), id())
		case 2:
			return fmt.Sprintf("via(lambda: [safe(act, %d), safe(act, %d)])", id(), id())
		case 3:
			return fmt.Sprintf("asyncio.run(asyncio.wait_for(far_safe(%d), 100))", id())
		case 5:
			return fmt.Sprintf("threads(lambda: %s, lambda: %s, lambda: %s)", value(1), value(1), value(1))
		case 6:
			return fmt.Sprintf("await asyncio.gather(*map(far_safe, range(%d, %d)))", id(), max(id(), id(), id())+1)
		case 7:
			return fmt.Sprintf("source.read(%d)[-9:]", r.IntN(12000))
		case 8:
			return fmt.Sprintf("sys.stdin.read(%d)[-9:]", r.IntN(6000))
		}
		return fmt.Sprintf("safe(act, %d)", id())
	}
	var b strings.Builder
	b.WriteString(generatedPrelude)
	for n := range 4 + r.IntN(6) {
		v := value(0)
		if strings.Contains(v, "asyncio.run") && !strings.Contains(v, "threads") {
			v = fmt.Sprintf("threads(lambda: %s)", v) // The main thread has a loop already.
		}
		b.WriteString(oneOf(r,
			"print("+v+")",
			"print("+v+", file=sys.stderr)",
			"print("+v+", file=log)",
			fmt.Sprintf("out.write(str(%s) * %d)", v, oneOf(r, 1, 700)),
			fmt.Sprintf("both.seek(%d); both.write(ascii(%s).encode()); both.seek(%d); print(both.read(20), both.tell())", r.IntN(40), v, r.IntN(40)),
			fmt.Sprintf("os.mkdir('d%d'); f = open('d%[1]d/a', 'x'); f.write('before'); os.rename('d%[1]d', 'e%[1]d'); print(%s, file=f); f.close()", n, v),
			fmt.Sprintf("open('t%d', 'w').write(str(%s)); print(os.stat('t%[1]d').st_size); os.remove('t%[1]d')", n, v),
			fmt.Sprintf("both.truncate(%d); source.seek(%d); print(%s, sorted(os.listdir()))", r.IntN(30), r.IntN(50000), v),
		) + "\n")
	}
	b.WriteString("out.tell(), source.readline(), input()\n")
	return b.String()
}

// throughJSON returns a copy of the journal, as another process would get it.
func throughJSON(t testing.TB, journal *gopy.Journal) *gopy.Journal {
	saved, err := json.Marshal(journal)
	require.NoError(t, err)
	loaded := new(gopy.Journal)
	require.NoError(t, json.Unmarshal(saved, loaded))
	return loaded
}

// runUnbroken returns the value and the effects of a run that has no journal.
func runUnbroken(t *testing.T, source string) (any, map[string]string) {
	w := newWorld(t, false)
	result, err := gopy.Run(t.Context(), "plan.py", source, placed(w.config(nil)))
	require.NoError(t, err, source)
	return result.Value, w.state(t)
}

func TestPausingAtEveryCallChangesNoEffect(t *testing.T) {
	for seed := range longtest.Seeds(t, 20) {
		source := generateProgram(rand.New(rand.NewPCG(uint64(seed), 1)))
		value, want := runUnbroken(t, source)

		w, journal := newWorld(t, true), gopy.NewJournal()
		result, err := gopy.Run(t.Context(), "plan.py", source, placed(w.config(journal)))
		for errors.Is(err, gopy.ErrPause) {
			journal = throughJSON(t, journal)
			require.NotEmpty(t, journal.Pending())
			result, err = gopy.Run(t.Context(), "plan.py", source, placed(w.config(journal)))
		}
		require.NoError(t, err, source)
		assert.Equal(t, value, result.Value)
		assert.Empty(t, cmp.Diff(want, w.state(t)), source)
		assert.Len(t, w.asked, len(w.effects))
		assert.Empty(t, journal.Pending())

		untouched := newWorld(t, false)
		before, config := untouched.state(t), untouched.config(throughJSON(t, journal))
		config.Files, config.Stdin = sandbox.Files{}, nil
		again, err := gopy.Run(t.Context(), "plan.py", source, placed(config))
		require.NoError(t, err, source)
		assert.Equal(t, result.Value, again.Value)
		assert.Equal(t, result.Steps, again.Steps, "a stop in mid-computation would not be found again in:\n%s", source)
		assert.Empty(t, cmp.Diff(before, untouched.state(t)))
	}
}

var errCrash = errors.New("the process has died")

// decide settles the calls that were in flight, by looking at the world.
func (w *world) decide(t *testing.T, journal *gopy.Journal) {
	for _, call := range journal.Pending() {
		if !call.InFlight {
			continue
		}
		if id, isTool := call.Args[0].(int64); isTool && w.effects[int(id)] > 0 {
			result, err := answerFor(int(id))
			require.NoError(t, journal.Answer(call.Entry, result, err))
		} else {
			require.NoError(t, journal.Retry(call.Entry))
		}
	}
}

func TestCrashingAfterAnyEntryChangesNoEffect(t *testing.T) {
	for seed := range longtest.Seeds(t, 8) {
		r := rand.New(rand.NewPCG(uint64(seed), 2))
		source := generateProgram(r)
		value, want := runUnbroken(t, source)

		w := newWorld(t, false)
		var stored bytes.Buffer
		for {
			left := -1
			journal := &gopy.Journal{Store: func(entry []byte) error {
				if fmt.Fprintf(&stored, "%s\n", entry); left == 0 {
					return errCrash
				}
				left--
				return nil
			}}
			require.NoError(t, journal.Load(bytes.NewReader(stored.Bytes())))
			w.decide(t, journal)
			left = r.IntN(8)
			result, err := gopy.Run(t.Context(), "plan.py", source, placed(w.config(journal)))
			if !errors.Is(err, errCrash) {
				require.NoError(t, err, "%s\n%s", source, &stored)
				assert.Equal(t, value, result.Value)
				break
			}
		}
		assert.Empty(t, cmp.Diff(want, w.state(t)), source)
		assert.NotContains(t, slices.Collect(maps.Values(w.effects)), 2)
	}
}
