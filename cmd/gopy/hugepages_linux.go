package main

import "syscall"

// adviseHugePages allocates a region without touching it, marks it, and leaves it as garbage.
func adviseHugePages(size int) bool {
	return syscall.Madvise(make([]byte, size), syscall.MADV_HUGEPAGE) == nil
}
