package worker

import "golang.org/x/sys/unix"

const machine = unix.AUDIT_ARCH_ARM

// The calls of the filter that not every machine has.
var (
	machineCalls = []uint32{
		unix.SYS_EPOLL_WAIT, unix.SYS_MMAP2, unix.SYS_SIGRETURN,
		unix.SYS_FUTEX_TIME64, unix.SYS_CLOCK_GETTIME64, unix.SYS__LLSEEK, unix.SYS_FTRUNCATE64, unix.SYS_FSTAT64, unix.SYS_FSTATAT64,
	}
	fcntlCalls = []uint32{unix.SYS_FCNTL, unix.SYS_FCNTL64}
)
