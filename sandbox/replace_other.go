//go:build !linux

package sandbox

import (
	"io/fs"
	"os"
	"runtime"
	"syscall"
)

// replaceFolder takes two steps, since package syscall has renameat only on Linux.
func replaceFolder(root *os.Root, oldName, newName string) error {
	source, err := root.Lstat(oldName)
	if err != nil {
		return err
	}
	switch target, err := root.Lstat(newName); {
	case err != nil || os.SameFile(source, target):
		return err
	case runtime.GOOS == "windows": // Python replaces no folder there.
		return fs.ErrExist
	case !source.IsDir():
		return syscall.EISDIR
	default:
		if err := root.Remove(newName); err != nil {
			return err
		}
		if err = root.Rename(oldName, newName); err != nil {
			_ = root.Mkdir(newName, target.Mode().Perm()) // The first failure is the one to report.
		}
		return err
	}
}
