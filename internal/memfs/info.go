package memfs

import (
	"io/fs"
	"slices"
	"strings"
	"time"
	"weak"
)

// An info is a node as it was at one moment.
type info struct {
	node     *node // Only to be compared.
	name     string
	size     int64
	mode     fs.FileMode
	modified time.Time
}

func (i *info) Name() string       { return i.name }
func (i *info) Size() int64        { return i.size }
func (i *info) Mode() fs.FileMode  { return i.mode }
func (i *info) ModTime() time.Time { return i.modified }
func (i *info) IsDir() bool        { return i.mode.IsDir() }
func (i *info) Sys() any           { return nil }

// SameFile reports whether both describe one file of a tree.
func SameFile(a, b fs.FileInfo) bool {
	first, ok := a.(*info)
	second, also := b.(*info)
	return ok && also && first.node == second.node
}

// Node returns a comparable value that stands for the file which described tells of, and does not keep it alive.
// It is nil unless that is in a tree.
func Node(described fs.FileInfo) any {
	if i, ok := described.(*info); ok {
		return weak.Make(i.node)
	}
	return nil
}

// list returns a folder's own entries, in no order.
func (n *node) list() []fs.DirEntry {
	entries := make([]fs.DirEntry, 0, n.live)
	for name, child := range n.entries {
		if child != nil {
			entries = append(entries, fs.FileInfoToDirEntry(child.describe(name)))
		}
	}
	return entries
}

// Sort puts entries in the order of their names.
func Sort(entries []fs.DirEntry) {
	slices.SortFunc(entries, func(a, b fs.DirEntry) int { return strings.Compare(a.Name(), b.Name()) })
}
