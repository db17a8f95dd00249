//go:build !linux

package worker

import (
	"os"
	"runtime"
	"syscall"

	"github.com/gopy/gopy/sandbox"
)

func executable() (string, error) { return os.Executable() }

func attributes() *syscall.SysProcAttr { return nil }

func confine(sandbox.AllowedPaths) greeting {
	return greeting{Missing: []string{"landlock, seccomp and rlimit need Linux, and this is " + runtime.GOOS}}
}

func fromParent() *os.File { return os.Stdin }
