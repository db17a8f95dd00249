package fuzz

import (
	"bytes"
	"context"
	"errors"
	"os"
	"path/filepath"
	"reflect"
	"regexp"
	"slices"
	"testing"
	"time"

	"github.com/stretchr/testify/require"

	"github.com/gopy/gopy"
	"github.com/gopy/gopy/sandbox"
)

// FuzzJournal loads and resumes any bytes. Edit changes one field of one entry first, which few changes of bytes would survive.
func FuzzJournal(f *testing.F) {
	paths, err := filepath.Glob("../testdata/journals/*/*.jsonl")
	require.NoError(f, err)
	require.NotEmpty(f, paths)
	for _, path := range paths {
		stored, err := os.ReadFile(path)
		require.NoError(f, err)
		for edit := range uint16(12) {
			f.Add(stored, edit*37, "1")
		}
	}
	anything := gopy.Func(func(context.Context, []any, map[string]any) (any, error) { return nil, nil })
	config := gopy.Config{
		Limits: tight, Modules: map[string]map[string]any{"bank": {"currency": "EUR"}},
		Globals: map[string]any{"wait": gopy.Tool{Async: true, Func: anything}, "ask": gopy.Tool{Async: true, Func: anything}},
	}
	for _, name := range []string{"approve", "send", "values", "fail", "stop", "via", "rows", "ledger"} {
		config.Globals[name] = anything
	}
	config.Globals["Ledger"] = gopy.HandleClass{Type: reflect.TypeFor[*testing.F](), Methods: map[string]gopy.Tool{"name": {Func: (*testing.F).Name}}}
	field := regexp.MustCompile(`"(?:call|cell|file|of|thread|idle|polls|at|size|value|calls|due|nanos|op|kind|args|dropped|last)":("\w*"|\[[\d,]*\]|[\w-]+)`)
	f.Fuzz(func(t *testing.T, data []byte, edit uint16, value string) {
		if fields := field.FindAllSubmatchIndex(data, -1); edit > 0 && len(fields) > 0 {
			at := fields[int(edit)%len(fields)]
			data = slices.Concat(data[:at[2]], []byte(value), data[at[3]:])
		}
		config := config
		config.Journal, config.Files = &gopy.Journal{MaxSize: 1 << 20}, sandbox.NewMemory(1<<20).Files()
		if err := config.Journal.Load(bytes.NewReader(data)); err != nil {
			require.True(t, errors.As(err, new(*gopy.JournalError)) || errors.As(err, new(*gopy.LimitError)), err)
			return
		}
		for _, call := range config.Journal.Pending() {
			_ = config.Journal.Retry(call.Entry) // It may be full.
		}
		ctx, cancel := context.WithTimeout(t.Context(), 300*time.Millisecond) // The script may sleep.
		defer cancel()
		session := gopy.NewSession(config)
		_, err := session.Resume(ctx)
		for _, err := range []error{err, session.Close(ctx)} {
			if crash, ok := errors.AsType[*gopy.InternalError](err); ok {
				t.Fatalf("%v\n%.2500s", crash, crash.Stack)
			}
		}
	})
}
