//go:build !unix

package upstream

import (
	"os"
	"syscall"
)

func attributes() *syscall.SysProcAttr { return nil }

// signalGroup kills the leader, since there are neither groups nor other signals.
func signalGroup(leader *os.Process, _ syscall.Signal) {
	_ = leader.Kill() // It may have gone.
}
