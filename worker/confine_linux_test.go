package worker

import (
	"errors"
	"fmt"
	"net"
	"os"
	"os/exec"
	"path/filepath"
	"runtime"
	"strconv"
	"strings"
	"syscall"
	"testing"
	"time"

	seccomp "github.com/elastic/go-seccomp-bpf"
	"github.com/stretchr/testify/assert"
	"github.com/stretchr/testify/require"
	"golang.org/x/sys/unix"

	"github.com/gopy/gopy"
	"github.com/gopy/gopy/sandbox"
)

func needWalls(t *testing.T, options Options) *Pool {
	p, err := New(t.Context(), options)
	if errors.Is(err, errors.ErrUnsupported) {
		t.Skip(err)
	}
	require.NoError(t, err)
	t.Cleanup(p.Close)
	return p
}

// inChild runs this test again in a process of its own, in a temporary folder, with one
// variable set and one more open file. There, it reports true.
func inChild(t *testing.T, variable string) bool {
	if os.Getenv("GOPY_TEST_CHILD") != "" {
		return true
	}
	dir := t.TempDir()
	for _, name := range []string{"read/a", "write/a", "secret/a"} {
		require.NoError(t, os.MkdirAll(filepath.Dir(filepath.Join(dir, name)), 0o700))
		require.NoError(t, os.WriteFile(filepath.Join(dir, name), []byte("text"), 0o600))
	}
	extra, err := os.Open(filepath.Join(dir, "secret/a"))
	require.NoError(t, err)
	defer extra.Close() //nolint:errcheck // It was only read.
	c := exec.CommandContext(t.Context(), "/proc/self/exe", "-test.v", "-test.run=^"+t.Name()+"$")
	c.Dir, c.Env, c.ExtraFiles = dir, []string{"GOPY_TEST_CHILD=" + variable}, []*os.File{extra}
	out, err := c.CombinedOutput()
	require.NoError(t, err, "%s", out)
	require.Contains(t, string(out), "--- PASS: "+t.Name())
	return false
}

// TestSecondWall makes the system calls itself, as an interpreter that had been taken over
// would. Each is aimed at the test's own files, listener or process, and is harmless if it passes.
func TestSecondWall(t *testing.T) {
	port := os.Getenv("GOPY_TEST_CHILD")
	if port == "" {
		needWalls(t, Options{})
		listener, err := net.Listen("tcp4", "127.0.0.1:0")
		require.NoError(t, err)
		defer listener.Close() //nolint:errcheck // Nothing was written.
		inChild(t, strconv.Itoa(listener.Addr().(*net.TCPAddr).Port))
		return
	}
	number, err := strconv.Atoi(port)
	require.NoError(t, err)
	parent := os.Getppid()
	open := func(path string, flag int) func() error {
		return func() error { _, err := unix.Open(path, flag|unix.O_CLOEXEC, 0o600); return err }
	}
	socket := func(domain, kind int) func() error {
		return func() error { _, err := unix.Socket(domain, kind|unix.SOCK_CLOEXEC, 0); return err }
	}
	raw := func(call, a, b, c uintptr) func() error {
		return func() error {
			if _, _, errno := unix.RawSyscall(call, a, b, c); errno != 0 {
				return errno
			}
			return nil
		}
	}
	attempts := []struct {
		name          string
		try           func() error
		before, after error
	}{
		{"an inherited file", func() error { _, err := unix.Pread(3, make([]byte, 1), 0); return err }, nil, unix.EBADF},
		{"read a grant", open("read/a", unix.O_RDONLY), nil, nil},
		{"write a grant", open("write/b", unix.O_WRONLY|unix.O_CREAT), nil, nil},
		{"write a grant for reading", open("read/a", unix.O_WRONLY), nil, unix.EACCES},
		{"read elsewhere", open("secret/a", unix.O_RDONLY), nil, unix.EACCES},
		{"climb out", open("write/../secret/a", unix.O_RDONLY), nil, unix.EACCES},
		{"list elsewhere", open("secret", unix.O_DIRECTORY), nil, unix.EACCES},
		{"create elsewhere", func() error { _, err := os.MkdirTemp("secret", ""); return errors.Unwrap(err) }, nil, unix.EACCES},
		{"chmod", func() error { return unix.Chmod("secret/a", 0o600) }, nil, unix.EPERM},
		{"TCP", func() error {
			fd, err := unix.Socket(unix.AF_INET, unix.SOCK_STREAM|unix.SOCK_CLOEXEC, 0)
			if err != nil {
				return err
			}
			return unix.Connect(fd, &unix.SockaddrInet4{Addr: [4]byte{127, 0, 0, 1}, Port: number})
		}, nil, unix.EPERM},
		{"UDP", socket(unix.AF_INET, unix.SOCK_DGRAM), nil, unix.EPERM},
		{"a Unix socket", socket(unix.AF_UNIX, unix.SOCK_STREAM), nil, unix.EPERM},
		{"exec", func() error { return unix.Exec("write/absent", nil, nil) }, unix.ENOENT, unix.EPERM},
		// The kernel rejects these flags and this request, so nothing is started or traced.
		{"fork", raw(unix.SYS_CLONE, unix.CLONE_SIGHAND, 0, 0), unix.EINVAL, unix.EPERM},
		{"ptrace", raw(unix.SYS_PTRACE, unix.PTRACE_CONT, uintptr(os.Getpid()), 0), unix.ESRCH, unix.EPERM},
		// Signal 0 is never delivered.
		{"kill", func() error { return unix.Kill(parent, 0) }, nil, unix.EPERM},
		{"tgkill", func() error { return unix.Tgkill(parent, parent, 0) }, nil, unix.EPERM},
		{"F_SETOWN", func() error { _, err := unix.FcntlInt(0, unix.F_SETOWN, 0); return err }, nil, unix.EPERM},
		{"change a limit", func() error { return unix.Setrlimit(unix.RLIMIT_CORE, &unix.Rlimit{}) }, nil, unix.EPERM},
	}
	for _, attempt := range attempts {
		assert.Equal(t, attempt.before, attempt.try(), "%s, unconfined", attempt.name)
	}
	// The attempts are made by a thread that is older than the walls, and did not raise them.
	runtime.LockOSThread()
	raised := make(chan greeting)
	go func() {
		raised <- confine(sandbox.AllowedPaths{Dir: ".", Read: []string{"read"}, Write: []string{"write"}})
	}()
	require.Equal(t, greeting{Walls: []string{"landlock", "seccomp", "rlimit"}}, <-raised)
	for _, attempt := range attempts {
		assert.Equal(t, attempt.after, attempt.try(), "%s, confined", attempt.name)
	}
}

// An earlier run has left a link where the inner grants are.
func TestLandlockIsNotRedirected(t *testing.T) {
	if needWalls(t, Options{}); !inChild(t, "1") {
		return
	}
	require.NoError(t, os.Symlink("../secret", "write/inner"))
	require.NoError(t, restrictFiles(sandbox.AllowedPaths{Read: []string{"write/inner/a"}, Write: []string{"write/inner", "write/inner/new", "write"}}))
	for path, want := range map[string]error{"write/a": nil, "write/inner/a": unix.EACCES, "secret/a": unix.EACCES} {
		_, err := unix.Open(path, unix.O_RDONLY|unix.O_CLOEXEC, 0)
		assert.Equal(t, want, err, path)
	}
}

// TestFailsClosed hides Landlock from its workers, as an old kernel or a container would.
func TestFailsClosed(t *testing.T) {
	if needWalls(t, Options{}); !inChild(t, "1") {
		return
	}
	runtime.LockOSThread()
	require.NoError(t, seccomp.LoadFilter(seccomp.Filter{NoNewPrivs: true, Flag: seccomp.FilterFlagTSync, Policy: seccomp.Policy{
		DefaultAction: seccomp.ActionAllow,
		Syscalls:      []seccomp.SyscallGroup{{Action: seccomp.ActionErrno | seccomp.Action(unix.ENOSYS), Names: []string{"landlock_create_ruleset"}}},
	}}))
	_, err := New(t.Context(), Options{})
	assert.ErrorIs(t, err, errors.ErrUnsupported)
	assert.ErrorContains(t, err, "landlock: the kernel lacks it")

	result, err := newPool(t, Options{}).Run(t.Context(), "a.py", "pass", gopy.Config{})
	require.NoError(t, err)
	assert.Equal(t, "seccomp+rlimit", result.Isolation)
}

func TestWorkerIsConfinedAndInheritsNothing(t *testing.T) {
	p := needWalls(t, Options{MaxMemory: 64 << 20})
	if !inChild(t, "1") {
		return
	}
	read := func(name string) string {
		data, err := os.ReadFile(fmt.Sprintf("/proc/%d/%s", p.idle[0].cmd.Process.Pid, name))
		require.NoError(t, err)
		return strings.Join(strings.Fields(string(data)), " ")
	}
	assert.Empty(t, read("environ"))
	assert.Contains(t, read("status"), "NoNewPrivs: 1 Seccomp: 2")
	assert.Contains(t, read("limits"), "Max core file size 0 0")
	descriptors, err := filepath.Glob(fmt.Sprintf("/proc/%d/fd/*", p.idle[0].cmd.Process.Pid))
	require.NoError(t, err)
	require.NotEmpty(t, descriptors)
	for _, descriptor := range descriptors {
		target, _ := os.Readlink(descriptor)
		assert.NotContains(t, target, "secret")
	}
}

func TestStuckWorkerIsKilled(t *testing.T) {
	p := newPool(t, Options{Size: 1})
	w := p.idle[0]
	require.NoError(t, w.cmd.Process.Signal(syscall.SIGSTOP))
	_, err := p.Run(t.Context(), "a.py", spin, gopy.Config{Limits: sandbox.Limits{Timeout: 100 * time.Millisecond}})
	assert.Equal(t, &LimitError{Limit: gopy.LimitTime, Message: "the worker passed its deadline, and was killed"}, err)
	<-w.exited
	_, err = p.Run(t.Context(), "a.py", "pass", gopy.Config{})
	assert.NoError(t, err)
}
