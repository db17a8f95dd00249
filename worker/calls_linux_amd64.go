package worker

import "golang.org/x/sys/unix"

const machine = unix.AUDIT_ARCH_X86_64

// machineCalls are the allowed calls that not every machine has.
var machineCalls = []uint32{unix.SYS_EPOLL_WAIT}
