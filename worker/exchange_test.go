package worker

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
	"math"
	"os"
	"os/exec"
	"reflect"
	"runtime"
	"slices"
	"strings"
	"sync/atomic"
	"testing"
	"time"

	"github.com/stretchr/testify/assert"
	"github.com/stretchr/testify/require"

	"github.com/gopy/gopy"
	"github.com/gopy/gopy/internal/host/tools"
	"github.com/gopy/gopy/internal/journal"
	"github.com/gopy/gopy/sandbox"
)

func bytesOf(f frame) []byte {
	var sent bytes.Buffer
	_ = newLink(nil, &sent).send(f) // A buffer takes it.
	return sent.Bytes()
}

func said(kind byte, message string) []byte {
	return bytesOf(frame{kind: kind, message: []byte(message)})
}

func callFrame(c fileCall) []byte { return bytesOf(frame{kind: frameFile, message: jsonOf(c)}) }

func openFrame(flag int) []byte { return callFrame(fileCall{Op: opOpen, Path: "a.txt", Flag: flag}) }

func writeFrame(file int64, size int) []byte {
	return bytesOf(frame{kind: frameFile, message: jsonOf(fileCall{Op: opWrite, File: file}), data: make([]byte, size)})
}

func toolFrame(number uint64, question, values string) []byte {
	return bytesOf(frame{frameTool, number, []byte(question), []byte(values)})
}

const (
	noArguments = "\x06Nl\x00l\x00"
	callPlain   = `{"Op": "call", "Of": 2}`
	callAsync   = `{"Op": "call", "Of": 3}`
)

type shelf struct{ name string }

type order struct {
	Item  string
	Count uint8
	At    *time.Time
	Tags  map[string][]float32
}

// offered returns members, and counts the calls of them. Their tools are numbered from 1 in order, and then the other two.
func offered(calls *atomic.Int64) map[string]any {
	return map[string]any{
		"a": gopy.HandleClass{Type: reflect.TypeFor[*shelf](), Methods: map[string]gopy.Tool{"name": {Func: func(s *shelf) string { calls.Add(1); return s.name }}}},
		"b": tools.Ordered(func(_ context.Context, args []any, kwargs journal.Dict) (any, error) {
			calls.Add(1)
			return []any{args, kwargs}, nil
		}),
		"c": gopy.Tool{Async: true, Func: func(ctx context.Context) { calls.Add(1); <-ctx.Done() }},
		"d": func(o order) (*shelf, iter.Seq[int]) { calls.Add(1); return &shelf{o.Item}, slices.Values([]int{1, 2}) },
		"e": &shelf{"first"},
		"f": func(ctx context.Context, f *gopy.Function) (any, error) {
			if calls.Add(1); f == nil {
				return nil, nil
			}
			return f.Call(ctx, 1)
		},
		"g": gopy.Tool{Params: "s, n=1, *more", Func: func(s *shelf, n int, more ...[]byte) error { calls.Add(1); return gopy.Stop(nil) }},
		"h": slices.All([]string{"x", "y"}),
	}
}

type misdeed struct {
	complaint string
	sent      []byte
}

// misdeeds returns what only a worker that had been taken over would send, by the parent's complaint.
func misdeeds() []misdeed {
	return []misdeed{
		{"exceeds the limit", bytesOf(frame{kind: frameStdout, data: make([]byte, chunkSize+1)})},
		{"exceeds the limit", said(frameFile, strings.Repeat(" ", maxFileCall+1))},
		{"exceeds the limit", said(frameAnswer, "{}")},
		{"protocol", said(frameInput, "{}")},
		{"protocol", said(frameOutcome, `{"Faults": 1}`)},
		{"too many parts", said(frameOutcome, `{"Faults": [`+strings.Repeat("{},", 150_000)+`{}]}`)},
		{"too many parts", said(frameOutcome, `{"Faults": [{"Other": "\"", "Limit": {"Frames": [`+strings.Repeat("0,", 300_000)+`0]}}]}`)},
		{"protocol", said(frameFile, `{"Op": 1}`)},
		{"protocol", said(frameClock, "")},
		{"protocol", said(frameEntry, "")},
		{"protocol", said(frameReady, "")},
		{"input that it does not have", said(frameInput, `{"Lent": true, "Size": 1}`)},
		{"limit on output", bytes.Repeat(bytesOf(frame{kind: frameStderr, data: make([]byte, chunkSize)}), 257)},
		{"another form", bytesOf(frame{kind: frameOutcome, message: []byte("{}"), data: []byte("\x02T")})},
		{"not the JSON", bytesOf(frame{kind: frameOutcome, message: []byte("{}"), data: []byte("\x02j\x02{")})},
		{"protocol", said(frameTool, "[]")},
		{"a tool that its session was not given", toolFrame(1, `{"Op": "call", "Of": 99}`, noArguments)},
		{"a tool that its session was not given", toolFrame(1, `{"Op": "next", "Of": 2}`, noArguments)},
		{"a tool that its session was not given", toolFrame(1, `{"Op": "drop", "Of": 2}`, noArguments)},
		{"a tool that its session was not given", toolFrame(1, `{"Op": "call", "Of": 7}`, noArguments)},
		{"malformed", toolFrame(1, callPlain, "")},
		{"malformed", toolFrame(1, `{"Op": "call", "Of": 2, "Positional": 1}`, noArguments)},
		{"malformed", toolFrame(1, `{"Op": "call", "Of": 2, "Partial": true}`, noArguments)},
		{"malformed", toolFrame(1, `{"Op": "call", "Of": 1}`, noArguments)},
		{"something that its session was not given", toolFrame(1, `{"Op": "call", "Of": 1}`, "\x06rh\x04\x00l\x00l\x00")},
		{"something that its session was not given", toolFrame(1, `{"Op": "call", "Of": 1}`, "\x06r?\x00\x00l\x00l\x00")},
		{"cut short", toolFrame(1, callPlain, "\x06Nl\xfe\xff\xff\xff\x0f")},
		{"nested too deeply", toolFrame(1, callPlain, "\x06N"+strings.Repeat("l\x02", 20_000))},
		{"limit on tool calls", bytes.Repeat(toolFrame(1, callPlain, noArguments), 6)},
		{"limit on tools in flight", slices.Concat(toolFrame(1, callAsync, noArguments), toolFrame(2, callAsync, noArguments), toolFrame(3, callAsync, noArguments))},
		{"lost count", bytes.Repeat(toolFrame(1, callAsync, noArguments), 2)},
		{"do not have", callFrame(fileCall{Op: opRemove, Path: "a.txt"})},
		{"do not have", callFrame(fileCall{Op: opRead})},
		{"a NUL", callFrame(fileCall{Op: opStat, Path: "a.txt\x00"})},
		{"unknown flag", openFrame(^knownFlags)},
		{"limit on open files", bytes.Repeat(openFrame(0), 3+spareFiles)},
		{"limit on writing", slices.Concat(openFrame(os.O_WRONLY), writeFrame(1, 60), writeFrame(1, 60))},
		{"limit on writing", slices.Concat(openFrame(os.O_WRONLY), callFrame(fileCall{Op: opTruncate, File: 1, Size: 200}))},
		{"limit on writing", slices.Concat(openFrame(os.O_WRONLY), callFrame(fileCall{Op: opSeek, File: 1, Size: 200}), writeFrame(1, 1))},
		{"limit on writing", slices.Concat(openFrame(os.O_WRONLY), callFrame(fileCall{Op: opSeek, File: 1, Size: math.MaxInt64}), writeFrame(1, 1))},
		{"limit on writing", slices.Concat(openFrame(os.O_WRONLY), bytes.Repeat(slices.Concat(callFrame(fileCall{Op: opSeek, File: 1, Size: 60, Flag: io.SeekEnd}), writeFrame(1, 1)), 2))},
		{"limit on writing", slices.Concat(openFrame(os.O_WRONLY), callFrame(fileCall{Op: opTruncate, File: 1, Size: 60}), writeFrame(1, 60))},
		{"limit on writing", slices.Concat(
			openFrame(os.O_RDWR|os.O_APPEND), callFrame(fileCall{Op: opSeek, File: 1, Size: 200}), writeFrame(1, 1),
			openFrame(os.O_WRONLY|os.O_APPEND), writeFrame(2, 1),
			callFrame(fileCall{Op: opRead, File: 1, Size: 1}), callFrame(fileCall{Op: opTruncate, File: 1, Size: 200}),
		)},
		{"not opened for", writeFrame(1, 1)},
		{"not opened for", slices.Concat(openFrame(os.O_CREATE), callFrame(fileCall{Op: opMakePrivate, File: 1}))},
		{"not opened for", slices.Concat(openFrame(0), callFrame(fileCall{Op: opSeek, File: 1, Flag: 3}))},
		{"not opened for", slices.Concat(openFrame(0), writeFrame(1, 1))},
		{"not opened for", slices.Concat(openFrame(0), callFrame(fileCall{Op: opTruncate, File: 1}))},
		{"not opened for", slices.Concat(openFrame(0), callFrame(fileCall{Op: opMakePrivate, File: 1}))},
		{"not opened for", slices.Concat(openFrame(0), callFrame(fileCall{Op: opRemove, File: 1, Path: "a.txt"}))},
		{"not opened for", slices.Concat(openFrame(0), callFrame(fileCall{Op: opRead, File: 1, Size: -1}))},
		{"not opened for", slices.Concat(openFrame(0), callFrame(fileCall{Op: opRead, File: 1, Size: maxTransfer + 1}))},
		{"not opened for", slices.Concat(openFrame(os.O_WRONLY), callFrame(fileCall{Op: opRead, File: 1, Size: 1}))},
		{"not opened for", slices.Concat(openFrame(0), bytes.Repeat(callFrame(fileCall{Op: opClose, File: 1}), 2))},
	}
}

var heardLimits = sandbox.Limits{MaxOutput: 100, MaxOpenFiles: 2, MaxFileWrite: 100, MaxToolCalls: 5, MaxToolsInFlight: 2}

// poolThatHears has one worker, which sends just that.
func poolThatHears(t testing.TB, sent []byte) *Pool {
	p := &Pool{setup: setup{MaxMemory: 1 << 20}, slots: make(chan struct{}, 1), closed: t.Context()}
	w := &process{link: newLink(bytes.NewReader(sent), io.Discard), cmd: &exec.Cmd{Process: &os.Process{}}, exited: make(chan struct{}), life: t.Context()}
	close(w.exited)
	p.idle = []*process{w}
	return p
}

// hear runs a job there.
func hear(t testing.TB, sent []byte, config gopy.Config) (Result, error) {
	config.Limits = heardLimits
	return poolThatHears(t, sent).Run(t.Context(), "a.py", "", config)
}

func TestTheParentRefusesWhatNoInterpreterSends(t *testing.T) {
	for i, misdeed := range misdeeds() {
		files := memoryWith(t, "kept").Files()
		files.Remove = nil
		_, err := hear(t, misdeed.sent, gopy.Config{Files: files, Globals: offered(new(atomic.Int64))})
		assert.ErrorIs(t, err, ErrLost, i)
		assert.ErrorIs(t, err, errProtocol, i)
		assert.ErrorContains(t, err, misdeed.complaint, i)
	}
}

func TestTheHostsTimeExcusesALateWorkerOnlySoOften(t *testing.T) {
	ctx, cancel := context.WithCancel(t.Context())
	cancel()
	c, excused := &call{ctx: ctx}, 0
	for range 2 * maxLate {
		c.waitFor(func() { excused += int(c.hosted.Load()) })
	}
	assert.Equal(t, maxLate, excused)
}

func TestNoToolBeginsAfterAStop(t *testing.T) {
	var calls atomic.Int64
	stop := toolFrame(1, `{"Op": "call", "Of": 6, "Positional": 1}`, "\x06Nl\x00l\x02rh\x0e\x00")
	_, err := hear(t, slices.Concat(stop, toolFrame(2, callPlain, noArguments), said(frameOutcome, "{}")), gopy.Config{Globals: offered(&calls)})
	assert.EqualError(t, err, "gopy: a tool stopped the run")
	assert.Equal(t, int64(1), calls.Load())
}

func TestAWorkerCannotHaveTheHostCollectAtWill(t *testing.T) {
	var before, after runtime.MemStats
	var kept *gopy.Function
	give := toolFrame(1, `{"Op": "call", "Of": 1, "Positional": 1}`, "\x06Nl\x00l\x02rf\x02\x00")
	sent := slices.Concat(give, bytes.Repeat(toolFrame(2, `{"Op": "collect"}`, ""), 100), said(frameOutcome, "{}"))
	runtime.ReadMemStats(&before)
	_, err := hear(t, sent, gopy.Config{Globals: map[string]any{"keep": func(f *gopy.Function) { kept = f }}})
	runtime.ReadMemStats(&after)
	require.NoError(t, err)
	assert.NotNil(t, kept)
	assert.Equal(t, uint32(1), after.NumForcedGC-before.NumForcedGC)
}

func TestAWorkerCannotResumeMoreThanTheJournalHolds(t *testing.T) {
	p := poolThatHears(t, bytes.Repeat(said(frameOutcome, `{"Entered": true}`), 100))
	_, err := p.NewSession(gopy.Config{Journal: gopy.NewJournal()}).Resume(t.Context())
	assert.NoError(t, err)
}

func TestAWorkerCannotPassOverInputThatWasNotReplayed(t *testing.T) {
	config := gopy.Config{Stdin: strings.NewReader("input"), Journal: gopy.NewJournal()}
	_, err := hear(t, said(frameInput, `{"Size": 1000000, "Sum": "AA=="}`), config)
	assert.ErrorContains(t, err, "input that it does not have")
}

func TestAWorkerCannotWriteTheHostsStdin(t *testing.T) {
	stdin := sandbox.NewInput(strings.NewReader("abcdef"))
	_, err := hear(t, slices.Concat(said(frameInput, `{"Size": 2}`), said(frameOutcome, `{"Unread": 99, "UnreadLent": 99}`)), gopy.Config{Stdin: stdin})
	require.NoError(t, err)
	left, _ := io.ReadAll(stdin)
	assert.Equal(t, "abcdef", string(left))
}

// overheard returns all that a real worker sends for a script.
func overheard(t testing.TB, source string, config gopy.Config) []byte {
	var sent bytes.Buffer
	p := newPool(t, Options{Size: 1})
	p.idle[0].in = bufio.NewReader(io.TeeReader(p.idle[0].pipes[0], &sent))
	config.Limits, config.Snippet = heardLimits, true
	_, _ = p.Run(t.Context(), "a.py", source, config) // Some are meant to fail.
	return sent.Bytes()
}

// FuzzExchange checks that nothing a worker sends makes the parent panic, leave a file open, or pass the job's profile or limits.
func FuzzExchange(f *testing.F) {
	configOf := func(disk *sandbox.Memory, calls *atomic.Int64, changes, records bool) gopy.Config {
		profile := sandbox.Default()
		profile.ChangeFiles = changes
		config := gopy.Config{Files: disk.Files(), Profile: profile, Stdin: strings.NewReader("input"), Globals: offered(calls), Now: time.Now}
		if records {
			config.Journal = &gopy.Journal{MaxSize: 1 << 20}
		}
		return config
	}
	for _, misdeed := range misdeeds() {
		if len(misdeed.sent) < chunkSize {
			f.Add(misdeed.sent, true, false)
			f.Add(misdeed.sent, false, false)
		}
	}
	f.Add(said(frameOutcome, `{"Faults": [{"Limit": {"Limit": "time"}}, {"Exception": {}, "Other": {"Number": 1}}, {"Internal": {}}, {}]}`), true, false)
	for _, source := range []string{
		"import os\nwith open('a.txt', 'w+') as f: f.seek(9, 0); f.write(input())\nos.rename('a.txt', 'b'); os.listdir()",
		"import datetime as t, decimal, collections\n" +
			"b(2 ** 70, 1.5j, b'x', {1: None}, t.datetime.now(), t.timedelta(1), decimal.Decimal(1), collections.namedtuple('P', 'x')(1), k=e)",
		"s, items = d(Item='x', Count=1, Tags={'a': [1]}); print(s.name(), next(items), list(h)); d(Count=-1)",
		"import asyncio\nawait asyncio.wait_for(asyncio.gather(c(), c()), 0.001)",
		"f(lambda n: f(lambda n: 1 / 0))",
		"g(e, 2, b'x')",
	} {
		for _, records := range []bool{false, true} {
			f.Add(overheard(f, source, configOf(memoryWith(f, "kept"), new(atomic.Int64), true, records)), true, records)
		}
	}
	f.Fuzz(func(t *testing.T, sent []byte, changes, records bool) {
		var calls, open atomic.Int64
		disk := memoryWith(t, "kept")
		config := configOf(disk, &calls, changes, records)
		config.Files.Open = func(ctx context.Context, path string, flag int) (io.ReadWriteCloser, error) {
			file, err := disk.Files().Open(ctx, path, flag)
			if err != nil {
				return nil, err
			}
			open.Add(1)
			return countedFile{file.(wholeFile), &open}, nil
		}
		_, err := hear(t, sent, config)
		assert.NotContains(t, fmt.Sprint(err), "PANIC=")
		if crash, ok := errors.AsType[*gopy.InternalError](err); ok {
			assert.NotContains(t, crash.Stack, "budget.Contain", crash)
		}
		assert.Zero(t, open.Load())
		assert.LessOrEqual(t, calls.Load(), heardLimits.MaxToolCalls)
		if records {
			stored, _ := json.Marshal(config.Journal) // It cannot fail.
			assert.NoError(t, json.Unmarshal(stored, gopy.NewJournal()))
			config.Journal.Pending()
		}
		if !changes {
			entries, _ := fs.ReadDir(disk, ".")
			require.Len(t, entries, 1)
			data, _ := fs.ReadFile(disk, "a.txt")
			assert.Equal(t, "kept", string(data))
		}
	})
}

type wholeFile interface {
	io.ReadWriteSeeker
	io.Closer
	describer
	journal.Truncater
}

type countedFile struct {
	wholeFile
	open *atomic.Int64
}

func (f countedFile) Close() error {
	f.open.Add(-1)
	return f.wholeFile.Close()
}
