//go:build unix

package osys

import (
	"io/fs"
	"syscall"
)

// identity returns what tells a file from others, if the host's FileInfo has it.
func identity(info fs.FileInfo) (inode, device, links uint64) {
	if s, ok := info.Sys().(*syscall.Stat_t); ok {
		return s.Ino, uint64(s.Dev), uint64(s.Nlink) //nolint:unconvert // The types differ between systems.
	}
	return 0, 0, 1
}
