package prefault

import (
	"syscall"
	"unsafe"
)

const (
	populateWrite = 23 // MADV_POPULATE_WRITE, which changes no contents.
	// startHeap is about what the command allocates before a script runs.
	startHeap = 1 << 20
	// largeObject is a size that Go takes straight from the heap's unused pages.
	largeObject = 40 << 10
)

var frontier *[largeObject]byte

func init() {
	frontier = new([largeObject]byte)
	// On an older kernel, or at the end of a mapping, this fails and the pages fault as usual.
	_, _, _ = syscall.RawSyscall(syscall.SYS_MADVISE, uintptr(unsafe.Pointer(frontier)), startHeap, populateWrite)
}
