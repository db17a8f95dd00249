package main

import (
	"runtime"
	"syscall"
)

// warmUp asks for huge pages in the part of the address space that the heap will grow into.
// Page faults are otherwise a quarter of the time of a script that allocates much.
func warmUp(size int) {
	region := make([]byte, size) // It is never touched.
	if syscall.Madvise(region, syscall.MADV_HUGEPAGE) == nil {
		runtime.GC() // Hands the region back to the heap.
	}
}
