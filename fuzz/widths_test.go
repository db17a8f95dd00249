package fuzz

import (
	_ "embed"
	"encoding/json"
	"errors"
	"fmt"
	"math/bits"
	"os"
	"path/filepath"
	"regexp"
	"strings"
	"testing"
	"time"

	"github.com/stretchr/testify/require"

	"github.com/gopy/gopy"
	"github.com/gopy/gopy/sandbox"
)

//go:embed testdata/widths.py
var widthsScript string

type outcome struct{ Call, Result string }

// TestWidthsAgree records, on a 64-bit platform, what each function that is written in Go makes of numbers
// at the edges of 32 bits. On a 32-bit platform each call must then give the same, or fail.
func TestWidthsAgree(t *testing.T) {
	folder := os.Getenv("GOPY_WIDTHS")
	if folder == "" {
		t.Skip("GOPY_WIDTHS does not name a folder for the record")
	}
	for _, module := range goModules() {
		t.Run(module, func(t *testing.T) {
			t.Parallel()
			got, record := outcomes(t, module), filepath.Join(folder, module+".json")
			if bits.UintSize == 64 {
				data, err := json.Marshal(got)
				require.NoError(t, err)
				require.NoError(t, os.WriteFile(record, data, 0o600))
				return
			}
			data, err := os.ReadFile(record)
			require.NoError(t, err)
			var want []outcome
			require.NoError(t, json.Unmarshal(data, &want))
			require.Len(t, got, len(want))
			for i, o := range got {
				if o.Result != want[i].Result && !strings.HasPrefix(o.Result, "raises ") && want[i].Result != stopped && o.Result != stopped {
					t.Errorf("%s gives %s, and with 64 bits %s", o.Call, o.Result, want[i].Result)
				}
			}
		})
	}
}

const stopped = "stopped"

func outcomes(t *testing.T, module string) (all []outcome) {
	const attempts = 100
	address := regexp.MustCompile(`0x7f[0-9a-f]*`)
	limits := sandbox.Limits{MaxSteps: 50_000, MaxMemory: 8 << 20, Timeout: 20 * time.Second}
	s, names := startSweep(t, module, widthsScript, limits)
	for index, name := range names {
		for attempt := range attempts {
			result, err := s.Call(t.Context(), "attempt", index, attempt)
			if internal, ok := errors.AsType[*gopy.InternalError](err); ok {
				t.Errorf("%s, attempt %d: %v\n%.1500s", name, attempt, internal, internal.Stack)
				s, _ = startSweep(t, module, widthsScript, limits)
			} else if _, ok := errors.AsType[*gopy.LimitError](err); !ok {
				require.NoError(t, err, "%s, attempt %d", name, attempt)
			}
			o := outcome{name, stopped}
			if pair, ok := result.Value.([]any); ok {
				o = outcome{fmt.Sprint(pair[0]), address.ReplaceAllString(fmt.Sprint(pair[1]), "0x")}
			}
			all = append(all, o)
		}
	}
	return all
}
