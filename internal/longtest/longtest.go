// Package longtest gives the seeded checks their long mode. When GOPY_LONG holds a duration,
// such as 10m, each of them goes on with fresh seeds for that long.
package longtest

import (
	"iter"
	"os"
	"strconv"
	"testing"
	"time"
)

// On reports whether the long mode was asked for.
func On() bool { return os.Getenv("GOPY_LONG") != "" }

// Seeds yields the seeds below quick and, in the long mode, further ones until the time is up.
// It ends at the first seed that fails the test, and logs it. GOPY_SEED names the first seed.
func Seeds(t testing.TB, quick int) iter.Seq[int] {
	t.Helper()
	var duration time.Duration
	var first int
	var err error
	if On() {
		duration, err = time.ParseDuration(os.Getenv("GOPY_LONG"))
	}
	if text := os.Getenv("GOPY_SEED"); text != "" && err == nil {
		first, err = strconv.Atoi(text)
	}
	if err != nil {
		t.Fatalf("GOPY_LONG takes a duration and GOPY_SEED a number: %v", err)
	}
	return func(yield func(int) bool) {
		seed, end := first, time.Now().Add(duration)
		defer func() {
			if t.Failed() {
				t.Logf("to repeat this, set GOPY_SEED=%d", seed)
			} else if On() {
				t.Logf("%d seeds passed", seed-first)
			}
		}()
		for (seed < first+quick || time.Now().Before(end)) && yield(seed) && !t.Failed() {
			seed++
		}
	}
}
