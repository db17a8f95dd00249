//go:build amd64 || arm64 || 386 || arm

package worker

import (
	"encoding/binary"
	"slices"
	"strconv"
	"strings"
	"testing"

	"github.com/elastic/go-seccomp-bpf/arch"
	"github.com/stretchr/testify/assert"
	"github.com/stretchr/testify/require"
	"golang.org/x/net/bpf"
	"golang.org/x/sys/unix"
)

// TestCallFilter runs the filter in an interpreter of BPF, with call numbers from another source.
func TestCallFilter(t *testing.T) {
	const (
		pid    = 4321
		allow  = unix.SECCOMP_RET_ALLOW
		refuse = unix.SECCOMP_RET_ERRNO | int(unix.EPERM)
		absent = unix.SECCOMP_RET_ERRNO | int(unix.ENOSYS)
	)
	var program []bpf.Instruction
	for _, i := range callFilter(pid) {
		program = append(program, bpf.RawInstruction{Op: i.Code, Jt: i.Jt, Jf: i.Jf, K: i.K}.Disassemble())
	}
	vm, err := bpf.NewVM(program)
	require.NoError(t, err)
	info, err := arch.GetInfo("")
	require.NoError(t, err)
	judge := func(machine uint32, call int, first, second uint64) int {
		var data []byte // The interpreter loads words in network order.
		for _, word := range []uint32{uint32(call), machine, 0, 0, uint32(first), uint32(first >> 32), uint32(second), uint32(second >> 32)} {
			data = binary.BigEndian.AppendUint32(data, word)
		}
		action, err := vm.Run(data)
		require.NoError(t, err)
		return action
	}

	allowed := strings.Fields(`read write futex futex_time64 nanosleep clock_nanosleep sched_yield sched_getaffinity
		epoll_pwait epoll_wait epoll_ctl epoll_create1 eventfd2 mmap mmap2 munmap madvise mprotect brk
		rt_sigaction rt_sigprocmask rt_sigreturn sigreturn sigaltstack restart_syscall
		getpid gettid exit exit_group set_robust_list rseq clock_gettime clock_gettime64 gettimeofday getrandom
		openat close lseek _llseek pread64 pwrite64 ftruncate ftruncate64 fsync fcntl fcntl64
		fstat fstat64 newfstatat fstatat fstatat64 getdents64 readlinkat mkdirat unlinkat renameat renameat2`)
	for call := range 1024 {
		name, want := info.SyscallNumbers[call], refuse
		if name == "clone3" {
			want = absent
		} else if slices.Contains(allowed, name) && (!strings.HasSuffix(name, "time64") || strconv.IntSize == 32) {
			want = allow
		}
		assert.Equal(t, want, judge(uint32(info.ID), call, 0, 0), "%d %s", call, name)
		assert.Equal(t, refuse, judge(uint32(arch.MIPS.ID), call, 0, 0), "%d of another machine", call)
		assert.Equal(t, absent, judge(uint32(info.ID), call|arch.X32.SeccompMask, 0, 0), "%d of x32", call)
	}
	for _, test := range []struct {
		call          string
		first, second uint64
		want          int
	}{
		{"fcntl", 0, unix.F_SETFL, allow},
		{"fcntl", 0, unix.F_SETFL + 1, refuse},
		{"fcntl", 0, unix.F_SETOWN, refuse},
		{"fcntl", 0, 1 << 32, refuse},
		{"tgkill", pid, 0, allow},
		{"tgkill", pid + 1, pid, refuse},
		{"tgkill", 1<<32 | pid, 0, refuse},
		{"clone", unix.CLONE_THREAD | unix.CLONE_VM, 0, allow},
		{"clone", ^uint64(unix.CLONE_THREAD), unix.CLONE_THREAD, refuse},
	} {
		assert.Equal(t, test.want, judge(uint32(info.ID), info.SyscallNames[test.call], test.first, test.second), "%+v", test)
	}
}
