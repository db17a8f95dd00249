package main

import (
	"runtime"
	"runtime/metrics"
	"syscall"
	"time"
	"unsafe"
)

const (
	populateWrite = 23 // MADV_POPULATE_WRITE, which changes no contents.
	// stayAhead keeps lead bytes ready beyond the heap, which it looks at every leadInterval.
	lead         = 8 << 20
	leadInterval = 3 * time.Millisecond
	// leadPatience is how long the heap may keep its size before stayAhead gives up.
	leadPatience = time.Second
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

// stayAhead has the kernel clear the region's pages, on another core, just before the heap needs
// them. Go fills the lowest free addresses first, so the heap's size says how far it has got.
func stayAhead(start uintptr, size int) {
	sample := []metrics.Sample{{Name: "/memory/classes/heap/objects:bytes"}}
	heap := func() int {
		metrics.Read(sample)
		return int(sample[0].Value.Uint64())
	}
	before, ready := heap(), 0
	for grew := time.Now(); ready < size && time.Since(grew) < leadPatience; time.Sleep(leadInterval) {
		used := heap() - before
		if want := min(used+min(2*used, lead), size) &^ (1<<20 - 1); want > ready {
			if _, _, errno := syscall.Syscall(syscall.SYS_MADVISE, start+uintptr(ready), uintptr(want-ready), populateWrite); errno != 0 {
				return
			}
			ready, grew = want, time.Now()
		}
	}
}
