package main

import (
	"os"
	"runtime/debug"
	"time"

	"github.com/gopy/gopy/cmd/gopy/internal/prefault"
)

const (
	// Each setting stops the world, and warmUp collects, so short scripts are spared both.
	warmUpDelay = 12 * time.Millisecond
	// warmHeap is the most heap that warmUp prepares.
	warmHeap     = 256 << 20
	ballastBytes = 12 << 20
)

// ballast is never touched, and so takes no memory. It makes collections of a small heap rarer.
var ballast []byte //nolint:unused // The collector reads it.

// tuneCollector trades memory for speed, within about three times the script's budget,
// unless the environment has settings of its own or the process has little memory to trade.
func tuneCollector(budget int64) {
	if os.Getenv("GOGC") != "" || os.Getenv("GOMEMLIMIT") != "" {
		return
	}
	go func() {
		limit := 2*budget + 32<<20
		if isCramped() {
			debug.SetMemoryLimit(limit)
			return
		}
		prefault.Widen()
		debug.SetGCPercent(800) // No collection for the first 32 MiB.
		time.Sleep(warmUpDelay)
		debug.SetMemoryLimit(limit + ballastBytes)
		ballast = make([]byte, ballastBytes)
		warmUp(int(min(budget, warmHeap)))
		debug.SetGCPercent(300)
	}()
}
