// Package fileid tells one file from another, whether it is the operating system's, in memory or in a journal.
package fileid

import (
	"io/fs"
	"os"

	"github.com/gopy/gopy/internal/memfs"
)

// An ID is what is known of a file's identity. A FileInfo may give one as its Sys.
type ID struct {
	Inode  uint64 `json:"inode,omitempty,string"`
	Device uint64 `json:"device,omitempty,string"`
	Links  uint64 `json:"links,omitempty"`
	// Node is the number that a journal has given to a file in memory, or 0.
	Node int `json:"node,omitempty"`
}

// Of returns the ID of a file. Without an inode, it has one link.
func Of(info fs.FileInfo) ID {
	if id, ok := info.Sys().(ID); ok {
		return id
	}
	return ofSystem(info)
}

// Same reports whether both are known to describe one file. Either may be nil.
func Same(a, b fs.FileInfo) bool {
	if a == nil || b == nil {
		return false
	}
	x, isID := a.Sys().(ID)
	if y, also := b.Sys().(ID); isID && also {
		return (x.Inode != 0 || x.Node != 0) && x.Inode == y.Inode && x.Device == y.Device && x.Node == y.Node
	}
	return os.SameFile(a, b) || memfs.SameFile(a, b)
}
