package worker

import "golang.org/x/sys/unix"

const machine = unix.AUDIT_ARCH_AARCH64

// machineCalls are the allowed calls that not every machine has.
var machineCalls = []uint32{}
