package main

import (
	"os"
	"runtime/debug"
	"time"
)

const (
	// Each setting stops the world, and warmUp collects, so short scripts are spared both.
	tuningDelay = 12 * time.Millisecond
	// warmHeap is the most heap that warmUp prepares.
	warmHeap     = 256 << 20
	ballastBytes = 12 << 20
)

// ballast is never touched, and so takes no memory. It makes collections of a small heap rarer.
var ballast []byte //nolint:unused // The collector reads it.

// mayTune reports whether the environment leaves the collector's settings to us.
func mayTune() bool { return os.Getenv("GOGC") == "" && os.Getenv("GOMEMLIMIT") == "" }

// delayCollector puts the first collection off until the heap has 32 MiB. What package prefault
// skipped counts as heap, and would bring it on at once.
func delayCollector() {
	if mayTune() {
		debug.SetGCPercent(800)
	}
}

// tuneCollector trades memory for speed, within about three times the script's budget.
func tuneCollector(budget int64) {
	if !mayTune() {
		return
	}
	time.AfterFunc(tuningDelay, func() {
		debug.SetMemoryLimit(2*budget + 32<<20 + ballastBytes)
		ballast = make([]byte, ballastBytes)
		warmUp(int(min(budget, warmHeap)))
		debug.SetGCPercent(200)
	})
}
