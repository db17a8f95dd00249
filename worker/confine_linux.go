package worker

import (
	"fmt"
	"os"
	"strconv"
	"syscall"

	"github.com/landlock-lsm/go-landlock/landlock"
	ll "github.com/landlock-lsm/go-landlock/landlock/syscall"
	"golang.org/x/sys/unix"

	"github.com/gopy/gopy/internal/grant"
	"github.com/gopy/gopy/sandbox"
)

// executable is the running program, even once an upgrade has replaced its file.
func executable() (string, error) { return "/proc/self/exe", nil }

// attributes keeps a terminal's Ctrl-C from the worker, since its parent decides what that means.
func attributes() *syscall.SysProcAttr {
	return &syscall.SysProcAttr{Pdeathsig: syscall.SIGKILL, Setpgid: true}
}

// fromParent returns stdin in Go's poller. A read that blocked in the kernel would hold up the
// job that it had just received, until the runtime noticed.
func fromParent() *os.File {
	_ = unix.SetNonblock(0, true) // Blocking is only slower.
	return os.NewFile(0, "stdin")
}

// confine raises every wall that it can, around all the threads of this process.
func confine(paths sandbox.AllowedPaths) (g greeting) {
	if err := closeInherited(); err != nil {
		g.Missing = append(g.Missing, "closing inherited files: "+err.Error())
	}
	// The filter comes last, since it forbids the calls that raise the others.
	resources := forbidDumps()
	files := restrictFiles(paths)
	for i, err := range []error{files, filterCalls(), resources} {
		if name := [...]string{"landlock", "seccomp", resourceWall}[i]; err != nil {
			g.Missing = append(g.Missing, name+": "+err.Error())
		} else {
			g.Walls = append(g.Walls, name)
		}
	}
	return g
}

// closeInherited closes what the parent itself inherited, and so passed on without knowing.
// All that Go has opened in this process is marked close-on-exec, and none of those can be.
func closeInherited() error {
	entries, err := os.ReadDir("/proc/self/fd")
	for _, entry := range entries {
		if fd, _ := strconv.Atoi(entry.Name()); fd > 2 {
			if flags, err := unix.FcntlInt(uintptr(fd), unix.F_GETFD, 0); err == nil && flags&unix.FD_CLOEXEC == 0 {
				_ = unix.Close(fd) // Linux releases it whatever the error.
			}
		}
	}
	return err
}

// forbidDumps is the worker's half of the wall "rlimit". The parent bounds its memory.
func forbidDumps() error { return unix.Setrlimit(unix.RLIMIT_CORE, &unix.Rlimit{}) }

func restrictFiles(paths sandbox.AllowedPaths) error {
	anchored, err := grant.Paths(paths).Anchor()
	if err != nil {
		return err
	}
	version, err := ll.LandlockGetABIVersion()
	if err != nil {
		return fmt.Errorf("the kernel lacks it, or has it turned off: %w", err)
	}
	var readFile, writeFile, writeFolder landlock.AccessFSSet = ll.AccessFSReadFile, ll.AccessFSWriteFile,
		ll.AccessFSMakeReg | ll.AccessFSMakeDir | ll.AccessFSRemoveFile | ll.AccessFSRemoveDir
	// Each version is asked for by number, since the library's best effort may be to do nothing.
	config := landlock.V1
	if version >= 2 {
		config, writeFolder = landlock.V2, writeFolder|ll.AccessFSRefer
	}
	if version >= 3 {
		config, writeFile = landlock.V3, writeFile|ll.AccessFSTruncate
	}
	var rules []landlock.Rule
	allow := func(access landlock.AccessFSSet, path string) {
		rules = append(rules, landlock.PathAccess(access, path).IgnoreIfMissing())
	}
	// No script can redirect these paths, in this run or an earlier one.
	for _, g := range anchored.Survey().Grants {
		file, folder := readFile, readFile|ll.AccessFSReadDir
		if g.Writable {
			file, folder = file|writeFile, folder|writeFile|writeFolder
		}
		switch root, exists := g.Root(); {
		case !exists:
		case g.Info() == nil && g.Writable:
			allow(folder, root) // A rule can only be about what exists.
		case g.Info() == nil:
		case g.Info().IsDir():
			allow(folder, root)
		case g.Info().Mode().IsRegular():
			allow(file, g.Path())
			allow(ll.AccessFSReadDir, root) // A single file is opened through its folder.
		}
	}
	return config.RestrictPaths(rules...)
}
