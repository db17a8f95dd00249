package worker

import "golang.org/x/sys/unix"

const machine = unix.AUDIT_ARCH_AARCH64

// The calls of the filter that not every machine has.
var (
	machineCalls = []uint32{unix.SYS_MMAP, unix.SYS_NEWFSTATAT}
	fcntlCalls   = []uint32{unix.SYS_FCNTL}
)
