package gopy_test

import (
	"bufio"
	"bytes"
	"context"
	"encoding/json"
	"errors"
	"fmt"
	"io"
	"io/fs"
	"iter"
	"maps"
	"math"
	"math/big"
	"os"
	"os/exec"
	"path/filepath"
	"reflect"
	"regexp"
	"slices"
	"strings"
	"testing"
	"testing/iotest"
	"time"

	"github.com/google/go-cmp/cmp"
	"github.com/stretchr/testify/assert"
	"github.com/stretchr/testify/require"

	"github.com/gopy/gopy"
	"github.com/gopy/gopy/sandbox"
)

// A storedRun is what goes with a journal in testdata/journals: the files as they were at its pause, and what the
// release that recorded it went on to do.
type storedRun struct {
	Files         map[string]string
	Stdout, Value string
	Calls         []string
	FilesAfter    map[string]string
}

// closesBadly is a file that fails to close.
type closesBadly struct{ io.ReadWriteCloser }

func (closesBadly) Close() error { return errors.New("the upload failed") }

// storedConfig is the host of the stored journals. It may gain tools, and none may change.
func storedConfig(disk *sandbox.Memory, run *storedRun, given bool) gopy.Config {
	files, open := disk.Files(), disk.Files().Open
	files.Open = func(ctx context.Context, path string, flag int) (io.ReadWriteCloser, error) {
		f, err := open(ctx, path, flag)
		if path == "upload" {
			return closesBadly{f}, err
		}
		return f, err
	}
	note := func(name string, args ...any) { run.Calls = append(run.Calls, fmt.Sprint(name, args)) }
	approve := func(what any) (string, error) {
		if !given {
			return "", gopy.ErrPause
		}
		return "yes", nil
	}
	return gopy.Config{
		Snippet: true, Files: files, Path: []string{"lib"}, Env: map[string]string{"WHO": "ada"}, Args: []string{"plan.py", "\xff"},
		Modules: map[string]map[string]any{"bank": {"Overdrawn": gopy.ExceptionClass{Is: errOverdrawn}, "currency": "EUR"}},
		Globals: map[string]any{
			"approve": approve, "ask": gopy.Tool{Async: true, Func: approve},
			"send": gopy.Func(func(_ context.Context, args []any, kwargs map[string]any) (any, error) {
				note("send", args, kwargs)
				return len(args), nil
			}),
			"wait": gopy.Tool{Async: true, Func: func(ctx context.Context, milliseconds int) int {
				ctx, cancel := context.WithTimeout(ctx, time.Duration(milliseconds)*time.Millisecond)
				defer cancel()
				<-ctx.Done()
				return milliseconds
			}},
			"values": func() (any, any) {
				note("values")
				return []any{nil, true, -1, int64(1) << 60, new(big.Int).Lsh(big.NewInt(1), 99), 0.5, 2.0, math.NaN(), 1i, "é\xff", []byte{0, 1}},
					map[any]any{1: time.Date(2020, 1, 2, 3, 4, 5, 6000, time.FixedZone("", 3600)), "k": time.Minute}
			},
			"fail": func(n int) error {
				note("fail", n)
				return []error{errOverdrawn, &fs.PathError{Op: "open", Path: "a", Err: fs.ErrNotExist}, context.DeadlineExceeded, &gopy.Exception{Type: "KeyError", Message: "k"}, io.EOF}[n]
			},
			"stop":   func() error { return gopy.Stop(errors.New("enough")) },
			"via":    func(ctx context.Context, f *gopy.Function) (any, error) { return f.Call(ctx, 1, gopy.Keywords{"k": 2}) },
			"rows":   func() iter.Seq[int] { note("rows"); return slices.Values([]int{1, 2}) },
			"ledger": func() *ledger { note("ledger"); return &ledger{"main"} },
			"Ledger": gopy.HandleClass{Type: reflect.TypeFor[*ledger](), Methods: map[string]gopy.Tool{"name": {Func: func(l *ledger) string { return l.Name }}}},
		},
	}
}

func filesOf(t *testing.T, disk *sandbox.Memory) map[string]string {
	files := (&world{disk: disk}).state(t)
	maps.DeleteFunc(files, func(name, data string) bool { return name[0] == '<' || data == "a folder" })
	return files
}

// resumeStored returns what follows the pause in a journal.
func resumeStored(t *testing.T, stored []byte, files map[string]string) storedRun {
	run, disk := storedRun{Files: files}, sandbox.NewMemory(1<<20)
	for name, data := range files {
		require.NoError(t, disk.WriteFile(name, []byte(data)))
	}
	var out strings.Builder
	config := storedConfig(disk, &run, true)
	config.Journal, config.Stdout, config.Stderr = gopy.NewJournal(), &out, &out
	require.NoError(t, config.Journal.Load(bytes.NewReader(stored)))
	s := gopy.NewSession(placed(config))
	result, err := s.Resume(t.Context())
	require.NoError(t, err)
	require.NoError(t, s.Close(t.Context()))
	run.Stdout, run.Value, run.FilesAfter = out.String(), fmt.Sprint(result.Value), filesOf(t, disk)
	return run
}

// recordStored runs the cells of a script, which lines of "#---" part, up to the pause in the last.
func recordStored(t *testing.T, script string) (stored []byte, files map[string]string) {
	disk := sandbox.NewMemory(1 << 20)
	require.NoError(t, disk.WriteFile("lib/helper.py", []byte("def double(x): return 2 * x\n")))
	config := storedConfig(disk, &storedRun{}, false)
	config.Stdin = strings.NewReader("one\ntwo\nthree\n")
	config.Journal = &gopy.Journal{Store: func(entry []byte) error { stored = append(append(stored, entry...), '\n'); return nil }}
	var err error
	if cells := strings.Split(script, "#---\n"); len(cells) == 1 {
		_, err = gopy.Run(t.Context(), "plan.py", script, placed(config))
	} else {
		s := newSession(t, config)
		require.NoError(t, s.Set(t.Context(), "given", []int{1}))
		for _, cell := range cells {
			overrides := gopy.Overrides{Stdin: strings.NewReader("lent\n"), Limits: sandbox.Limits{Timeout: time.Second, MaxToolCalls: 9, MaxOutput: 200}}
			if _, err = s.Exec(s.With(t.Context(), overrides), cell); !errors.Is(err, gopy.ErrPause) {
				_, _ = s.Call(t.Context(), "note", fmt.Sprint(err))
			}
		}
	}
	require.ErrorIs(t, err, gopy.ErrPause)
	return stored, filesOf(t, disk)
}

// asAnyStoreMight returns a journal as an indented array with CRLF and a BOM, whose keys are sorted and whose numbers have been floats.
func asAnyStoreMight(t *testing.T, stored []byte) []byte {
	var entries []any
	for line := range bytes.Lines(stored) {
		entries = append(entries, nil)
		require.NoError(t, json.Unmarshal(line, &entries[len(entries)-1]))
	}
	indented, err := json.MarshalIndent(entries, "", "\t")
	require.NoError(t, err)
	return append([]byte("\ufeff"), bytes.ReplaceAll(indented, []byte("\n"), []byte("\r\n"))...)
}

// withFractions returns a journal whose integers are spelled as Python spells floats.
func withFractions(stored []byte) []byte {
	return regexp.MustCompile(`"(\\.|[^"\\])*"|[-+.\de]*\d`).ReplaceAllFunc(stored, func(token []byte) []byte {
		if bytes.ContainsAny(token, `".e`) {
			return token
		}
		return fmt.Appendf(nil, "%s.0", token)
	})
}

// TestStoredJournalsResume holds every release to the journals of those before it. With -update it records
// a journal for each script that has none. No journal may ever be changed or removed.
func TestStoredJournalsResume(t *testing.T) {
	scripts, err := filepath.Glob("testdata/journals/*/*.py")
	require.NoError(t, err)
	var all []byte
	for _, script := range scripts {
		base := strings.TrimSuffix(script, ".py")
		if _, err := os.Stat(base + ".jsonl"); err != nil && *update {
			stored, files := recordStored(t, readAll(t, script))
			run, err := json.MarshalIndent(resumeStored(t, stored, files), "", "  ")
			require.NoError(t, errors.Join(err, os.WriteFile(base+".jsonl", stored, 0o600), os.WriteFile(base+".json", append(run, '\n'), 0o600)))
		}
		var want storedRun
		require.NoError(t, json.Unmarshal([]byte(readAll(t, base+".json")), &want), script)
		stored := []byte(readAll(t, base+".jsonl"))
		assert.Empty(t, cmp.Diff(want, resumeStored(t, stored, want.Files)), script)
		assert.Empty(t, cmp.Diff(want, resumeStored(t, asAnyStoreMight(t, stored), want.Files)), script)
		assert.Empty(t, cmp.Diff(want, resumeStored(t, withFractions(stored), want.Files)), script)
		all = append(all, stored...)
	}
	kinds := regexp.MustCompile(`Kind = ("\w+")`).FindAllStringSubmatch(readAll(t, "internal/journal/entry.go"), -1)
	require.NotEmpty(t, kinds)
	for _, kind := range kinds {
		assert.True(t, bytes.Contains(all, []byte(`"kind":`+kind[1])), "no stored journal has an entry of the kind %s", kind[1])
		assert.Contains(t, readAll(t, "docs/journals.md"), "`"+strings.Trim(kind[1], `"`)+"`")
	}
}

func TestAJournalThatIsNotWholeIsRefused(t *testing.T) {
	whole := readAll(t, "testdata/journals/v1/tools.jsonl")
	lines := slices.Collect(strings.Lines(whole))
	header, cell := lines[0], lines[1]
	for text, want := range map[string]string{
		whole[:len(whole)-5]:                     fmt.Sprintf("entry %d: it is torn", len(lines)),
		"[" + header + "," + cell:                "entry 3: it is torn",
		"[" + header + "] 1":                     "more follows the end",
		header + "}":                             "entry 2: it is not JSON",
		header + "\x00\x00":                      "entry 2: it is not JSON",
		header + lines[2]:                        "entry 2: entry 3 stands in its place",
		header + cell + cell:                     "entry 3: entry 2 stands in its place",
		cell:                                     "not the beginning of a journal",
		`{"name": "package"}`:                    "not the beginning of a journal",
		`[1, 2]`:                                 "not the beginning of a journal",
		"print('a')":                             "entry 1: it is not JSON",
		`{"kind":"journal","version":2,"new":1}`: "its format is version 2, and this release reads version 1",
		`{"n":1,"kind":"journal","version":1}`:   "with its settings",
		header + `{"n":2,"kind":"dream"}`:        `its kind, "dream", is unknown`,
		header + `{"n":2,"kind":"cell","x":1}`:   `unknown field "x"`,
		header + `{"n":2,"kind":"wait"}`:         "outside any call",
		header + cell + `{"n":3,"kind":"return","call":2}`:                                                           "not a call that is yet to return",
		header + cell + `{"n":3,"kind":"call","args":[{"set":[]}]}`:                                                  "no known form",
		header + cell + `{"n":3,"kind":"write","size":-1}`:                                                           "negative",
		header + cell + `{"n":3,"kind":"call","args":` + strings.Repeat("[", 3000) + strings.Repeat("]", 3000) + "}": "nested deeper than the limit of 2000",
		header + strings.Repeat("[", 1<<20):                                                                          "exceeded max depth",
	} {
		journal := gopy.NewJournal()
		require.NoError(t, journal.Load(strings.NewReader(header)))
		err := journal.Load(strings.NewReader(text))
		assert.ErrorAs(t, err, new(*gopy.JournalError), want)
		assert.ErrorContains(t, err, want)
		kept, _ := journal.MarshalJSON()
		assert.JSONEq(t, "["+header+"]", string(kept))
	}
	assert.EqualError(t, (&gopy.Journal{MaxSize: 1 << 10}).Load(endless{}), "journal limit of 1 KiB exceeded")
	assert.ErrorIs(t, gopy.NewJournal().Load(iotest.ErrReader(fs.ErrClosed)), fs.ErrClosed)
	roomy := &gopy.Journal{MaxSize: math.MaxInt64}
	require.NoError(t, roomy.Load(strings.NewReader(whole)))
	assert.Len(t, roomy.Pending(), 2)
}

// endless is white space without end.
type endless struct{}

func (endless) Read(p []byte) (int, error) { return copy(p, " \n"), nil }

const killedSource = `import threading
log = open("log", "w")
def work(n): print("paid", pay(n), file=log)
for n in 1, 2, 3:
    thread = threading.Thread(target=work, args=(n,))
    thread.start(); thread.join()
    print("done", n)`

// runToBeKilled runs killedSource in dir, with a journal there. Pay appends to the file "paid", and then calls after.
func runToBeKilled(t *testing.T, dir string, stdout io.Writer, decide func(*gopy.Journal), after func(n int)) error {
	appendTo := func(name string, data []byte) error {
		f, err := os.OpenFile(filepath.Join(dir, name), os.O_WRONLY|os.O_APPEND|os.O_CREATE, 0o600)
		require.NoError(t, err)
		_, err = f.Write(append(data, '\n'))
		return errors.Join(err, f.Close())
	}
	journal := &gopy.Journal{Store: func(entry []byte) error { return appendTo("journal", entry) }}
	require.NoError(t, journal.Load(strings.NewReader(readAll(t, filepath.Join(dir, "journal")))))
	decide(journal)
	_, err := gopy.Run(t.Context(), "plan.py", killedSource, placed(gopy.Config{
		Journal: journal, Stdout: stdout, Files: sandbox.AllowedPaths{Dir: dir, Write: []string{dir}}.Files(),
		Globals: map[string]any{"pay": func(n int) (int, error) { defer after(n); return 10 * n, appendTo("paid", fmt.Append(nil, n)) }},
	}))

	return err
}

func TestARunOutlivesItsProcess(t *testing.T) {
	const variable = "GOPY_TEST_JOURNAL_DIR"
	if dir := os.Getenv(variable); dir != "" {
		t.Fatal(runToBeKilled(t, dir, os.Stdout, func(*gopy.Journal) {}, func(n int) {
			if n == 2 {
				fmt.Println("in flight")
				time.Sleep(time.Minute)
			}
		}))
	}
	dir := t.TempDir()
	first := exec.CommandContext(t.Context(), os.Args[0], "-test.run=^"+t.Name()+"$")
	first.Env = append(os.Environ(), variable+"="+dir)
	pipe, err := first.StdoutPipe()
	require.NoError(t, err)
	require.NoError(t, first.Start())
	var printed []string
	for lines := bufio.NewScanner(pipe); lines.Scan() && lines.Text() != "in flight"; {
		printed = append(printed, lines.Text())
	}
	require.NoError(t, first.Process.Kill())
	require.Error(t, first.Wait())
	assert.Equal(t, []string{"done 1"}, printed)

	var out strings.Builder
	var pending []gopy.PendingCall
	err = runToBeKilled(t, dir, &out, func(j *gopy.Journal) { pending = j.Pending() }, func(int) {})
	entry := requireJournalError(t, err, "a call of pay [2] was in flight")
	require.Equal(t, []gopy.PendingCall{{Entry: entry, Tool: "pay", Args: []any{int64(2)}, InFlight: true}}, pending)

	require.NoError(t, runToBeKilled(t, dir, &out, func(j *gopy.Journal) { require.NoError(t, j.Answer(entry, 20, nil)) }, func(int) {}))
	assert.Equal(t, "done 2\ndone 3\n", out.String())
	assert.Equal(t, "1\n2\n3\n", readAll(t, filepath.Join(dir, "paid")))
	assert.Equal(t, "paid 10\npaid 20\npaid 30\n", readAll(t, filepath.Join(dir, "log")))
}
