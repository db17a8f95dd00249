package prefault

import (
	"syscall"
	"unsafe"
)

const (
	hugePage = 2 << 20
	// heapChunk is the unit in which Go maps its heap, aligned to its size.
	heapChunk = 4 << 20
	// largeObject is a size that Go takes from the heap's next unused pages, without touching them.
	largeObject = 40 << 10

	populateWrite = 23 // MADV_POPULATE_WRITE, which changes no contents.
	// startHeap is about what the command allocates before a script runs.
	startHeap = 384 << 10
	// shortestScript is about how long, in nanoseconds, one takes that imports nothing.
	shortestScript = 300_000
)

var frontier *[largeObject]byte

// advance allocates an object, and returns the address of its last byte.
func advance() uintptr {
	frontier = new([largeObject]byte)
	return uintptr(unsafe.Pointer(&frontier[largeObject-1]))
}

// Where a call of madvise fails, the pages fault as usual.
func madvise(start, length, advice uintptr) {
	_, _, _ = syscall.Syscall(syscall.SYS_MADVISE, start, length, advice)
}

func init() { madvise(advance()+1-largeObject, startHeap, populateWrite) }

// Widen moves the heap on to a huge page, once the shortest scripts have had time to end: clearing
// that page would be a tenth of their time.
func Widen() {
	pause := syscall.NsecToTimespec(shortestScript)
	_ = syscall.Nanosleep(&pause, nil) // Go's timers round up to a millisecond. Waking early is harmless.
	// The heap starts at a random address, and a huge page can only go where nothing has been
	// touched. What is skipped to get there takes no memory, and the first collection frees it.
	start := (advance()+startHeap)&^(hugePage-1) + hugePage
	for i := 0; i < 2*hugePage/largeObject && advance() < start; i++ { //nolint:revive // The condition does the work.
	}
	madvise(start, heapChunk-start%heapChunk, syscall.MADV_HUGEPAGE)
	madvise(start, hugePage, populateWrite)
}
