// Package memfs is a file system in memory, with a quota and Linux's errors, which may lie over another.
package memfs

import (
	"io/fs"
	"maps"
	"math"
	"strings"
	"sync"
	"syscall"
	"time"

	"github.com/gopy/gopy/internal/budget"
	"github.com/gopy/gopy/internal/errno"
)

const (
	// maxName and maxPath are Linux's. The second also bounds the depth that an operation reaches.
	maxName = 255
	maxPath = 4095

	// nodeCost covers a node, and a folder's smallest map.
	nodeCost = 448
	// slotCost covers a place in a map that has lost half of its entries, and the rounding of a name.
	slotCost = 192
)

// A Tree is the files, and the account of their memory.
type Tree struct {
	// changing has a token while names change. That may wait for a base, so others must be able to give up.
	changing chan struct{}
	// mu guards the account, the nodes and the open files. It is never held while the host's code runs.
	mu          sync.Mutex
	root        *node
	quota, used int64
}

// New returns an empty tree. A negative quota is none.
func New(quota int64) *Tree {
	if quota < 0 {
		quota = math.MaxInt64
	}
	return &Tree{changing: make(chan struct{}, 1), root: &node{isFolder: true, modified: time.Unix(0, 0), users: 1}, quota: quota}
}

// charge counts n bytes more, or fewer.
func (t *Tree) charge(n int64) error {
	if n > 0 && n > t.quota-t.used {
		return &errno.Detailed{Err: syscall.ENOSPC, Detail: "the quota is " + budget.FormatBytes(t.quota)}
	}
	t.used += n
	return nil
}

// A node is a file or a folder.
type node struct {
	contents
	modified time.Time
	users    int // Its name, if it has one, and its open files.

	// entries holds nil for a name of the base's that has been removed.
	entries map[string]*node
	live    int // How many entries are not nil.
	peak    int // The most entries that the map has held.
	// origin is where in the base a folder was before it was moved.
	origin   string
	isFolder bool
	isOpaque bool // No entry of the base's shows in it.
}

func nameCost(name string) int64 { return slotCost + int64(len(name)) }

// originCost allows for the rounding of an allocation.
func originCost(origin string) int64 { return 2 * int64(len(origin)) }

// costOfAdding returns what putting a name in a folder takes.
func (n *node) costOfAdding(name string) int64 {
	if _, ok := n.entries[name]; ok {
		return 0
	}
	return nameCost(name)
}

// put sets an entry, which has been charged for.
func (n *node) put(name string, child *node) {
	if n.entries == nil {
		n.entries = map[string]*node{}
	}
	if n.entries[name] != nil {
		n.live--
	}
	if child != nil {
		n.live++
	}
	n.entries[strings.Clone(name)] = child // The name is part of a longer path.
	n.peak = max(n.peak, len(n.entries))
}

// drop forgets a live entry. Go's maps never shrink, so one that is half empty is made again.
func (n *node) drop(name string) {
	delete(n.entries, name)
	if n.live--; 2*len(n.entries) < n.peak {
		smaller := make(map[string]*node, len(n.entries))
		maps.Copy(smaller, n.entries)
		n.entries, n.peak = smaller, len(smaller)
	}
}

// release ends one use of a file or an empty folder. The last gives its memory back.
func (t *Tree) release(n *node) {
	if n.users--; n.users > 0 {
		return
	}
	t.used -= nodeCost + sizeCost(n.size) + originCost(n.origin)
	for name := range n.entries {
		t.used -= nameCost(name)
	}
	n.contents, n.entries, n.origin = contents{}, nil, ""
}

// resize sets the length of a file.
func (t *Tree) resize(n *node, size int64) error {
	if size > maxSize && size <= t.quota {
		return syscall.EFBIG
	}
	cost := size // Beyond maxSize it is beyond the quota too, and must not overflow.
	if size <= maxSize {
		cost = sizeCost(size) - sizeCost(n.size)
	}
	if err := t.charge(cost); err != nil {
		return err
	}
	n.setSize(size)
	return nil
}

// write stores all of p, or none of it.
func (t *Tree) write(n *node, p []byte, offset int64) error {
	if end := offset + int64(len(p)); end < 0 {
		return syscall.EFBIG
	} else if end > n.size {
		if err := t.resize(n, end); err != nil {
			return err
		}
	}
	n.writeAt(p, offset)
	return nil
}

func (n *node) describe(name string) *info {
	if n.isFolder {
		return &info{node: n, name: name, mode: fs.ModeDir | 0o755, modified: n.modified}
	}
	return &info{node: n, name: name, size: n.size, mode: 0o644, modified: n.modified}
}
