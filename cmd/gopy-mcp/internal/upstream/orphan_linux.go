package upstream

import "syscall"

// dieWithParent is for a parent that is killed, and so stops nothing itself.
func dieWithParent(attr *syscall.SysProcAttr) { attr.Pdeathsig = syscall.SIGKILL }
