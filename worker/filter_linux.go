//go:build amd64 || arm64 || 386 || arm

package worker

import (
	"fmt"
	"os"
	"runtime"
	"slices"
	"unsafe"

	"golang.org/x/sys/unix"
)

// allowedCalls lists what Go's runtime, C's threads and the grants of files need, whatever the
// arguments. Landlock judges the calls that take a path.
func allowedCalls() []uint32 {
	return append([]uint32{
		unix.SYS_READ, unix.SYS_WRITE, unix.SYS_FUTEX, unix.SYS_NANOSLEEP, unix.SYS_CLOCK_NANOSLEEP,
		unix.SYS_SCHED_YIELD, unix.SYS_SCHED_GETAFFINITY,
		unix.SYS_EPOLL_PWAIT, unix.SYS_EPOLL_CTL, unix.SYS_EPOLL_CREATE1, unix.SYS_EVENTFD2,
		unix.SYS_MUNMAP, unix.SYS_MADVISE, unix.SYS_MPROTECT, unix.SYS_BRK,
		unix.SYS_RT_SIGACTION, unix.SYS_RT_SIGPROCMASK, unix.SYS_RT_SIGRETURN, unix.SYS_SIGALTSTACK, unix.SYS_RESTART_SYSCALL,
		unix.SYS_GETPID, unix.SYS_GETTID, unix.SYS_EXIT, unix.SYS_EXIT_GROUP, unix.SYS_SET_ROBUST_LIST, unix.SYS_RSEQ,
		unix.SYS_CLOCK_GETTIME, unix.SYS_GETTIMEOFDAY, unix.SYS_GETRANDOM,
		unix.SYS_OPENAT, unix.SYS_CLOSE, unix.SYS_LSEEK, unix.SYS_PREAD64, unix.SYS_PWRITE64, unix.SYS_FTRUNCATE, unix.SYS_FSYNC,
		unix.SYS_FSTAT, unix.SYS_GETDENTS64, unix.SYS_READLINKAT,
		unix.SYS_MKDIRAT, unix.SYS_UNLINKAT, unix.SYS_RENAMEAT, unix.SYS_RENAMEAT2,
	}, machineCalls...)
}

// A filter is a program in classic BPF, which the kernel runs on each system call.
type filter = []unix.SockFilter

// The offsets of the 32-bit words in struct seccomp_data. Every machine here is little-endian.
const (
	callWord    = 0
	machineWord = 4
)

func lowWord(argument uint32) uint32  { return 16 + 8*argument }
func highWord(argument uint32) uint32 { return lowWord(argument) + 4 }

// x32Calls is where the numbers of amd64's x32 ABI start. No other machine has a call so high.
const x32Calls = 0x40000000

func load(word uint32) filter {
	return filter{{Code: unix.BPF_LD | unix.BPF_W | unix.BPF_ABS, K: word}}
}

func answer(action uint32) filter { return filter{{Code: unix.BPF_RET | unix.BPF_K, K: action}} }

// when runs then, a few instructions that end in an answer, if the loaded word passes the test.
func when(test uint16, operand uint32, then ...filter) filter {
	body := slices.Concat(then...)
	return append(filter{{Code: unix.BPF_JMP | test | unix.BPF_K, K: operand, Jf: uint8(len(body))}}, body...)
}

// unless is when with the test reversed.
func unless(test uint16, operand uint32, then ...filter) filter {
	f := when(test, operand, then...)
	f[0].Jt, f[0].Jf = f[0].Jf, f[0].Jt
	return f
}

// callFilter returns the filter for the process with that id.
func callFilter(pid uint32) filter {
	const equal, above, atLeast, hasBit = unix.BPF_JEQ, unix.BPF_JGT, unix.BPF_JGE, unix.BPF_JSET
	allow := answer(unix.SECCOMP_RET_ALLOW)
	refuse := answer(unix.SECCOMP_RET_ERRNO | uint32(unix.EPERM))
	absent := answer(unix.SECCOMP_RET_ERRNO | uint32(unix.ENOSYS))

	f := slices.Concat(load(machineWord), unless(equal, machine, refuse), load(callWord), when(atLeast, x32Calls, absent))
	for _, call := range allowedCalls() {
		f = append(f, when(equal, call, allow)...)
	}
	// F_SETOWN, which is above F_SETFL, and tgkill are the two ways of signalling other processes.
	for _, call := range fcntlCalls {
		f = append(f, when(equal, call,
			load(highWord(1)), unless(equal, 0, refuse), load(lowWord(1)), when(above, unix.F_SETFL, refuse), allow)...)
	}
	return slices.Concat(f,
		when(equal, unix.SYS_TGKILL, load(highWord(0)), unless(equal, 0, refuse), load(lowWord(0)), unless(equal, pid, refuse), allow),
		when(equal, unix.SYS_CLONE, load(lowWord(0)), unless(hasBit, unix.CLONE_THREAD, refuse), allow),
		// A filter cannot see clone3's flags. This answer makes C fall back to clone.
		when(equal, unix.SYS_CLONE3, absent),
		refuse,
	)
}

// filterCalls puts every thread of this process under callFilter.
func filterCalls() error {
	runtime.LockOSThread() // No-new-privileges is set on a thread, which must then load the filter.
	defer runtime.UnlockOSThread()
	if err := unix.Prctl(unix.PR_SET_NO_NEW_PRIVS, 1, 0, 0, 0); err != nil {
		return fmt.Errorf("setting no_new_privs: %w", err)
	}
	f := callFilter(uint32(os.Getpid()))
	program := &unix.SockFprog{Len: uint16(len(f)), Filter: &f[0]}
	thread, _, errno := unix.Syscall(unix.SYS_SECCOMP, unix.SECCOMP_SET_MODE_FILTER, unix.SECCOMP_FILTER_FLAG_TSYNC, uintptr(unsafe.Pointer(program)))
	switch {
	case errno != 0:
		return fmt.Errorf("loading the filter: %w", errno)
	case thread != 0:
		return fmt.Errorf("thread %d has another filter, and cannot take this one", thread)
	}
	return nil
}
