package main

import (
	"runtime"
	"syscall"
	"time"
	"unsafe"
)

const (
	populateWrite = 23 // MADV_POPULATE_WRITE, which changes no contents.
	// stayAhead keeps lead bytes ready beyond the heap. It looks every leadInterval while the heap
	// grows by leadGrowth in that time, less and less often when it does not, and then gives up.
	lead         = 8 << 20
	leadGrowth   = 256 << 10
	leadInterval = 3 * time.Millisecond
	leadPatience = 400 * time.Millisecond
)

// warmUp asks for huge pages in the part of the address space that the heap will grow into.
// Page faults are otherwise a quarter of the time of a script that allocates much.
func warmUp(size int) {
	region := make([]byte, size) // It is never touched.
	start := uintptr(unsafe.Pointer(unsafe.SliceData(region)))
	if syscall.Madvise(region, syscall.MADV_HUGEPAGE) != nil {
		return
	}
	runtime.GC() // Hands the region back to the heap.
	if runtime.GOMAXPROCS(0) > 1 {
		go stayAhead(start, size)
	}
}

// probe is large enough for Go to give it pages of its own, at the lowest address that is free.
var probe *[33 << 10]byte

// stayAhead has the kernel clear the region's pages, on another core, just before the heap needs them.
func stayAhead(start uintptr, size int) {
	reached, ready := 0, 0
	for wait := leadInterval; ready < size && wait < leadPatience; wait += wait / 4 {
		time.Sleep(wait)
		probe = new([len(probe)]byte)
		used := int(uintptr(unsafe.Pointer(probe)) - start)
		if used < reached+leadGrowth {
			continue
		}
		reached, ready, wait = used, max(ready, used&^(1<<20-1)), leadInterval
		if want := min(used+lead, size) &^ (1<<20 - 1); want > ready {
			if _, _, errno := syscall.Syscall(syscall.SYS_MADVISE, start+uintptr(ready), uintptr(want-ready), populateWrite); errno != 0 {
				return
			}
			ready = want
		}
	}
}
