//go:build unix && !linux

package upstream

import "syscall"

// dieWithParent cannot be asked of this system. An orphan sees only that its stdin has ended.
func dieWithParent(*syscall.SysProcAttr) {}
