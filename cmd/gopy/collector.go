package main

import (
	"os"
	"runtime/debug"
	"sync"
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

// heapLimit is Go's soft limit on memory, which is the sum of what has been added to it.
type heapLimit struct {
	mu    sync.Mutex
	bytes int64
}

func (h *heapLimit) add(change int64) {
	h.mu.Lock()
	defer h.mu.Unlock()
	h.bytes += change
	debug.SetMemoryLimit(h.bytes)
}

// tuneCollector trades memory for speed, within about three times the script's budget,
// unless the environment has settings of its own or the process has little memory to trade.
// It returns a function that changes the budget, or nil.
func tuneCollector(budget int64) (adjust func(change int64)) {
	if os.Getenv("GOGC") != "" || os.Getenv("GOMEMLIMIT") != "" {
		return nil
	}
	limit := &heapLimit{bytes: 2*budget + 32<<20}
	go func() {
		if isCramped() {
			limit.add(0)
			return
		}
		prefault.Widen()
		debug.SetGCPercent(800) // No collection for the first 32 MiB.
		time.Sleep(warmUpDelay)
		limit.add(ballastBytes)
		ballast = make([]byte, ballastBytes)
		warmUp(int(min(budget, warmHeap)))
		debug.SetGCPercent(300)
	}()
	return func(change int64) { limit.add(2 * change) }
}
