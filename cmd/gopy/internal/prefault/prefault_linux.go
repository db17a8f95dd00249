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
	largeObject = 64 << 10

	populateWrite = 23 // MADV_POPULATE_WRITE, which changes no contents.
	// startHeap is about what the command allocates before a script runs.
	startHeap = 512 << 10
)

var frontier *[largeObject]byte

// advance allocates an object, and returns the address of its last byte.
func advance() uintptr {
	frontier = new([largeObject]byte)
	return uintptr(unsafe.Pointer(&frontier[largeObject-1]))
}

func init() {
	// The heap starts at a random address, and a huge page can only go where nothing has been
	// touched. What is skipped to get there takes no memory, and the first collection frees it.
	start := advance()&^(hugePage-1) + hugePage
	for i := 0; i < hugePage/largeObject && advance() < start; i++ { //nolint:revive // The condition does the work.
	}
	// Where these fail, the pages fault as usual. The second is for kernels without huge pages.
	_, _, _ = syscall.RawSyscall(syscall.SYS_MADVISE, start, heapChunk-start%heapChunk, syscall.MADV_HUGEPAGE)
	_, _, _ = syscall.RawSyscall(syscall.SYS_MADVISE, start, startHeap, populateWrite)
}
