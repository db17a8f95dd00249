package fuzz

import (
	"context"
	_ "embed"
	"errors"
	"fmt"
	"os"
	"regexp"
	"runtime"
	"runtime/debug"
	"runtime/metrics"
	"testing"

	"github.com/stretchr/testify/assert"
	"github.com/stretchr/testify/require"

	"github.com/gopy/gopy"
	"github.com/gopy/gopy/internal/longtest"
	"github.com/gopy/gopy/internal/tuning"
	"github.com/gopy/gopy/sandbox"
)

//go:embed testdata/pins.py
var pinsScript string

const (
	// payloadBytes is about the size of each large argument.
	payloadBytes = 256 << 10
	// slackBytes is what may go uncounted beyond a sixteenth of the account, which is for Go's size classes.
	slackBytes = payloadBytes * 3 / 4
)

// TestAccountCoversTheHeap calls every Go function and each form of syntax with large payloads and earlier
// results, keeps some results and drops the rest. Afterwards, and whenever the call runs Python, Go's live
// heap must have grown no more than the account. GOPY_TARGETS, a regular expression, chooses targets by name.
func TestAccountCoversTheHeap(t *testing.T) {
	defer debug.SetGCPercent(debug.SetGCPercent(1000))
	f := pinFinder{t: t}
	stride := 16 // The quick mode takes a sample of the targets.
	if longtest.On() || os.Getenv("GOPY_TARGETS") != "" {
		stride = 1
	}
	names, chosen := f.start(), regexp.MustCompile(os.Getenv("GOPY_TARGETS"))
	for seed := range longtest.Seeds(t, 1) {
		for index, name := range names {
			// What the process builds once, such as a table of Unicode, does not show in a second try.
			if (index+seed)%stride == 0 && chosen.MatchString(name) && f.try(index, seed) != "" {
				f.start()
				assert.Empty(t, f.try(index, seed), name)
				f.start()
			}
		}
	}
	t.Logf("%d of %d cases took their arguments; %d comparisons with the heap", f.accepted, f.tried, f.weighed)
	assert.Greater(t, f.accepted, f.tried*2/5, "few calls got past the checks of their arguments") // Of all the targets, half do.
}

type pinFinder struct {
	t       *testing.T
	session *gopy.Session

	account               int // As of the last collection.
	baseAccount, baseHeap int
	finding               string

	tried, accepted, weighed int
}

// start makes a fresh session, and returns the names of its targets.
func (f *pinFinder) start() (names []string) {
	limits := sandbox.Limits{MaxSteps: 500_000, MaxMemory: 128 * payloadBytes}
	f.session, _ = startSweep(f.t, "builtins", pinsScript, limits)
	for name, value := range map[string]any{"SIZE": payloadBytes, "weigh": gopy.Func(f.weigh)} {
		require.NoError(f.t, f.session.Set(f.t.Context(), name, value))
	}
	result, err := f.session.Call(f.t.Context(), "add_modules", goModules())
	require.NoError(f.t, err)
	for _, name := range result.Value.([]any) {
		names = append(names, name.(string))
	}
	f.baseHeap = 0
	return names
}

func liveHeap() int {
	runtime.GC()
	sample := []metrics.Sample{{Name: "/gc/heap/live:bytes"}}
	metrics.Read(sample)
	return int(sample[0].Value.Uint64())
}

// weigh is called right after a collection, with a description of the moment. The first call sets the scale.
func (f *pinFinder) weigh(_ context.Context, args []any, _ map[string]any) (any, error) {
	excess := func() int { return liveHeap() - f.baseHeap - max(f.account-f.baseAccount, 0)*17/16 }
	switch f.weighed++; {
	case f.baseHeap == 0:
		runtime.GC()
		f.baseAccount, f.baseHeap = f.account, liveHeap()
	case f.finding == "" && excess() > slackBytes:
		if excess := excess(); excess > slackBytes { // Pools and finalisers let go only in a second cycle.
			f.finding = fmt.Sprintf("%d KiB are not counted, and %d KiB are, %s", excess>>10, (f.account-f.baseAccount)>>10, args[0])
		}
	}
	return nil, nil
}

// try runs one case, and describes what is wrong with it.
func (f *pinFinder) try(index, seed int) string {
	trial := &tuning.Trial{Counted: func(bytes int) { f.account = bytes }}
	ctx := context.WithValue(f.t.Context(), tuning.TrialKey{}, trial)
	if f.finding = ""; f.baseHeap == 0 || f.tried%32 == 0 { // What caches gain and lose would blur the scale.
		f.baseHeap = 0
		_, err := f.session.Call(ctx, "check", "")
		require.NoError(f.t, err)
	}
	result, err := f.session.Call(ctx, "attempt", index, seed)
	if f.tried++; result.Value == true {
		f.accepted++
	}
	if _, stopped := errors.AsType[*gopy.LimitError](err); stopped {
		_, err = f.session.Call(ctx, "conclude")
	}
	if internal, ok := errors.AsType[*gopy.InternalError](err); ok {
		return fmt.Sprintf("%v\n%.2500s", internal, internal.Stack)
	} else if err != nil {
		return err.Error()
	}
	return f.finding
}
