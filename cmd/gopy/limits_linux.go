package main

import "syscall"

// ample is a limit on mappings that has room for Go's own reservations and many times warmHeap.
const ample = 4 << 30

// isCramped reports whether ulimit -d or -v leaves little room. Passing either is fatal in Go,
// and they count what is mapped, touched or not.
func isCramped() bool {
	for _, resource := range []int{syscall.RLIMIT_DATA, syscall.RLIMIT_AS} {
		var limit syscall.Rlimit
		if syscall.Getrlimit(resource, &limit) == nil && limit.Cur < ample {
			return true
		}
	}
	return false
}
