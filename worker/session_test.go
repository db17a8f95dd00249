package worker

import (
	"context"
	"errors"
	"fmt"
	"io"
	"io/fs"
	"runtime"
	"strings"
	"testing"
	"time"
	_ "time/tzdata"

	"github.com/stretchr/testify/assert"
	"github.com/stretchr/testify/require"

	"github.com/gopy/gopy"
	"github.com/gopy/gopy/sandbox"
)

func execute(t testing.TB, s *gopy.Session, source string) any {
	t.Helper()
	result, err := s.Exec(t.Context(), source)
	require.NoError(t, err)
	return result.Value
}

func TestSessionsDoNotTakeTheRoomOfJobs(t *testing.T) {
	p := newPool(t, Options{Size: 1, Scratch: 1 << 20})
	job := func(ctx context.Context) (any, error) {
		result, err := p.Run(ctx, "a.py", "import os; os.listdir('/tmp')", gopy.Config{Snippet: true})
		return result.Value, err
	}
	var sessions []*gopy.Session
	for n := range 3 {
		s := p.NewSession(gopy.Config{Snippet: true, Globals: map[string]any{"n": n, "job": job}})
		execute(t, s, "with open('/tmp/n', 'x') as f: print(n, end='', file=f)")
		sessions = append(sessions, s)
	}
	for n, s := range sessions {
		assert.Equal(t, []any{fmt.Sprint(n), []any{}}, execute(t, s, "open('/tmp/n').read(), job()"))
		require.NoError(t, s.Close(t.Context()))
	}
	assert.Len(t, p.idle, 1)
}

func TestHowASessionEnds(t *testing.T) {
	for name, test := range map[string]struct {
		end  func(*Pool, *process)
		want error
	}{
		"its worker dies": {func(_ *Pool, w *process) { w.kill() }, ErrLost},
		"its pool closes": {func(p *Pool, _ *process) { p.Close() }, ErrClosed},
	} {
		for _, source := range []string{"pass", "end()", "back(end)"} {
			p := newPool(t, Options{Size: 1})
			w := p.idle[0]
			end := func() { test.end(p, w); <-w.exited }
			back := func(ctx context.Context, f *gopy.Function) {
				_, err := f.Call(ctx)
				assert.ErrorIs(t, err, test.want, name)
			}
			s := p.NewSession(gopy.Config{Globals: map[string]any{"end": end, "back": back}})
			if execute(t, s, "pass"); source == "pass" {
				end()
			}
			_, err := s.Exec(t.Context(), source)
			assert.ErrorIs(t, err, test.want, "%s in %s", name, source)
			_, err = s.Exec(t.Context(), "pass")
			assert.ErrorIs(t, err, gopy.ErrClosed, "%s in %s", name, source)
			assert.NoError(t, s.Close(t.Context()), "%s in %s", name, source)
		}
	}
}

func TestASessionThatIsDroppedEndsItsWorker(t *testing.T) {
	p := newPool(t, Options{Size: 1})
	w := p.idle[0]
	execute(t, p.NewSession(gopy.Config{Globals: map[string]any{"f": func(*gopy.Function) {}}}), "f(print)")
	assert.Eventually(t, func() bool { runtime.GC(); return w.life.Err() != nil }, 10*time.Second, time.Millisecond)
}

func TestASessionKeepsItsWorkerForItsTenant(t *testing.T) {
	p := newPool(t, Options{Size: 1})
	first, s := p.idle[0], p.NewSession(gopy.Config{})
	_, err := s.Exec(WithTenant(t.Context(), "ada"), "pass")
	require.NoError(t, errors.Join(err, s.Close(t.Context())))
	assert.Same(t, first, p.idle[0])
	_, err = p.Run(t.Context(), "a.py", "pass", gopy.Config{})
	require.NoError(t, err)
	assert.True(t, first.dead.Load())
}

func TestASessionOutlivesWhatOneCallIsRefused(t *testing.T) {
	s := newPool(t, Options{MaxMemory: 8 << 20}).NewSession(gopy.Config{Snippet: true})
	execute(t, s, "kept = 1")
	for want, overrides := range map[string]gopy.Overrides{
		"the pool's MaxMemory": {Limits: sandbox.Limits{MaxMemory: 9 << 20}},
		"closed pipe":          {Stdout: closedPipe{}},
		"step limit":           {Limits: sandbox.Limits{MaxSteps: 1000}},
	} {
		_, err := s.Exec(s.With(t.Context(), overrides), spin)
		assert.ErrorContains(t, err, want)
		assert.Equal(t, int64(1), execute(t, s, "kept"))
	}
}

func TestASessionOutlivesAnErrorThatIsTooLargeToSend(t *testing.T) {
	s := newPool(t, Options{Size: 1}).NewSession(gopy.Config{Snippet: true, Limits: sandbox.Limits{MaxMemory: 8 << 20}})
	_, err := s.Exec(t.Context(), "kept = 1; raise Exception('<' * 2_200_000)")
	assert.EqualError(t, err, "the script's error exceeds the memory limit of 8 MiB")
	assert.Equal(t, int64(1), execute(t, s, "kept"))
}

func TestAWriteKeepsTheLimitOfTheCallThatBufferedIt(t *testing.T) {
	disk := memoryWith(t, "")
	s := newPool(t, Options{Size: 1}).NewSession(gopy.Config{Files: disk.Files(), Limits: sandbox.Limits{MaxFileWrite: 10}})
	execute(t, s, "f = open('a.txt', 'wb')")
	_, err := s.Exec(s.With(t.Context(), gopy.Overrides{Limits: sandbox.Limits{MaxFileWrite: 100}}), "f.write(bytes(50))")
	require.NoError(t, errors.Join(err, s.Close(t.Context())))
	written, err := fs.ReadFile(disk, "a.txt")
	require.NoError(t, err)
	assert.Len(t, written, 50)
}

func TestAWorkerThatIgnoresItsDeadlineIsKilled(t *testing.T) {
	t.Parallel()
	p := newPool(t, Options{Size: 1})
	p.idle[0].out.Reset(io.Discard) // So it hears nothing, and says nothing.
	s := p.NewSession(gopy.Config{Limits: sandbox.Limits{Timeout: time.Millisecond}})
	_, err := s.Exec(t.Context(), "pass")
	assert.ErrorIs(t, err, context.DeadlineExceeded)
	assert.ErrorContains(t, err, "was killed")
	_, err = s.Exec(t.Context(), "pass")
	assert.ErrorIs(t, err, gopy.ErrClosed)
}

func TestASessionOutlivesAHostThatIsSlowPastTheDeadline(t *testing.T) {
	t.Parallel()
	p, slow := newPool(t, Options{Size: 1}), func() { time.Sleep(grace + grace/2) }
	files := sandbox.Files{Mkdir: func(context.Context, string) error { slow(); return nil }}
	for _, source := range []string{"print(flush=True)", "os.mkdir('a')"} {
		s := p.NewSession(gopy.Config{Snippet: true, Stdout: signal(slow), Files: files})
		execute(t, s, "import os; kept = 1")
		_, err := s.Exec(s.With(t.Context(), gopy.Overrides{Limits: sandbox.Limits{Timeout: grace / 10}}), source+"\nwhile True: pass")
		assert.ErrorIs(t, err, context.DeadlineExceeded)
		assert.Equal(t, int64(1), execute(t, s, "kept"))
	}
}

func TestAJournalOutlivesItsWorker(t *testing.T) {
	p, paid := newPool(t, Options{Size: 1}), 0
	w := p.idle[0]
	var out strings.Builder
	config := gopy.Config{Journal: gopy.NewJournal(), Globals: map[string]any{"pay": func() int { paid++; return paid }}, Stdout: &out}
	const source = "import sys\nfirst = pay()\nprint(file=sys.stderr, flush=True)\nprint(first, input())"
	config.Stderr, config.Stdin = signal(w.stop), strings.NewReader("more\n")
	_, err := p.Run(t.Context(), "a.py", source, config)
	require.ErrorIs(t, err, ErrLost)
	config.Stderr, config.Stdin = nil, strings.NewReader("more\n")
	_, err = p.Run(t.Context(), "a.py", source, config)
	require.NoError(t, err)
	assert.Equal(t, []any{1, "1 more\n"}, []any{paid, out.String()})
}

func TestAJobIsPausedBeforeItHasAWorker(t *testing.T) {
	ctx, cancel := context.WithCancelCause(t.Context())
	cancel(gopy.ErrPause)
	_, err := newPool(t, Options{Size: 1}).Run(ctx, "a.py", "pass", gopy.Config{Journal: gopy.NewJournal()})
	assert.ErrorIs(t, err, gopy.ErrPause)
}

func TestAStopInMidComputationIsNeverReplayedInAnotherPlace(t *testing.T) {
	places := []func(gopy.Config) *gopy.Session{gopy.NewSession, newPool(t, Options{Size: 1}).NewSession}
	for first, globals := range map[string]map[string]any{"len": nil, "count": {"count": func(items []int) int { return len(items) }}} {
		for from, record := range places {
			for to, resume := range places {
				config := gopy.Config{Globals: globals, Snippet: true, Journal: gopy.NewJournal(), Limits: sandbox.Limits{MaxSteps: 5000}}
				s := record(config)
				_, err := s.Exec(t.Context(), "n = "+first+"([1] * 100)\nwhile True: n += 1")
				require.ErrorContains(t, err, "step limit")
				want := execute(t, s, "n")
				require.NoError(t, s.Close(t.Context()))
				s = resume(config)
				if result, err := s.Resume(t.Context()); from != to && globals != nil {
					assert.ErrorAs(t, err, new(*gopy.JournalError))
					assert.ErrorContains(t, err, "in a worker")
				} else if assert.NoError(t, err) {
					assert.Equal(t, want, result.Value)
				}
				require.NoError(t, s.Close(t.Context()))
			}
		}
	}
}

func TestASharedStdinGetsBackWhatWasReadAhead(t *testing.T) {
	p, stdin := newPool(t, Options{Size: 1}), sandbox.NewInput(strings.NewReader("a\nb\nc\nd\n"))
	_, err := p.Run(t.Context(), "a.py", "input()", gopy.Config{Stdin: stdin})
	require.NoError(t, err)
	s := p.NewSession(gopy.Config{Snippet: true})
	for _, want := range []string{"b", "c"} {
		result, err := s.Exec(s.With(t.Context(), gopy.Overrides{Stdin: stdin}), "input()")
		require.NoError(t, err)
		assert.Equal(t, want, result.Value)
	}
	left, _ := io.ReadAll(stdin)
	assert.Equal(t, "d\n", string(left))
}

func TestALocationCrossesWhole(t *testing.T) {
	p, locations := newPool(t, Options{Size: 1}), []*time.Location{time.FixedZone("", 90), time.FixedZone("Own", -3600), time.Local}
	for _, name := range []string{"Europe/Dublin", "America/New_York", "Australia/Lord_Howe", "Africa/Casablanca", "Asia/Tokyo"} {
		location, err := time.LoadLocation(name)
		require.NoError(t, err)
		locations = append(locations, location)
	}
	for _, location := range locations {
		crossed, err := time.LoadLocationFromTZData("", zoneData(location))
		require.NoError(t, err)
		for _, year := range []int{1, 1883, 1916, 1971, 2024, 2037, 2040, 2500, 9996, 9999} {
			for at := time.Date(year, 1, 1, 0, 30, 0, 0, time.UTC); at.Year() == year; at = at.Add(7 * time.Hour) {
				want, got := at.In(location), at.In(crossed)
				if want.String() != got.String() || want.IsDST() != got.IsDST() {
					require.Fail(t, "the times differ", "%v, %v", want, got)
				}
			}
		}
		const source = "import time; repr([time.ctime(), time.tzname, time.localtime(0).tm_zone])"
		config := gopy.Config{Snippet: true, Location: location, Now: func() time.Time { return time.Unix(1.5e9, 0) }}
		for range 2 {
			s := p.NewSession(config)
			assert.Equal(t, execute(t, gopy.NewSession(config), source), execute(t, s, source))
			require.NoError(t, s.Close(t.Context()))
		}
	}
}
