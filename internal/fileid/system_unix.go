//go:build unix

package fileid

import (
	"io/fs"
	"syscall"
)

func ofSystem(info fs.FileInfo) ID {
	if s, ok := info.Sys().(*syscall.Stat_t); ok {
		return ID{Inode: s.Ino, Device: uint64(s.Dev), Links: uint64(s.Nlink)} //nolint:unconvert // The types differ between systems.
	}
	return ID{Links: 1}
}
