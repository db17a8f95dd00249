package memfs

import (
	"io"
	"io/fs"
	"os"
	"syscall"
	"time"
)

// A file is an open file or folder. It keeps a node that has lost its name.
type file struct {
	tree   *Tree
	node   *node // Nil once it is closed.
	name   string
	flag   int
	offset int64
	now    func() time.Time

	unread []fs.DirEntry // What ReadDir has yet to return, or nil before its first call.
}

func writes(flag int) bool { return flag&(os.O_WRONLY|os.O_RDWR) != 0 }

// locked runs an operation, unless the file is closed.
func (f *file) locked(operation func() error) error {
	f.tree.mu.Lock()
	defer f.tree.mu.Unlock()
	if f.node == nil {
		return fs.ErrClosed
	}
	return operation()
}

func (f *file) Read(p []byte) (n int, err error) {
	err = f.locked(func() error {
		switch {
		case f.flag&os.O_WRONLY != 0:
			return syscall.EBADF
		case f.node.isFolder:
			return syscall.EISDIR
		case f.offset >= f.node.size && len(p) > 0:
			return io.EOF
		}
		n = f.node.readAt(p, f.offset)
		f.offset += int64(n)
		return nil
	})
	return n, err
}

func (f *file) Write(p []byte) (n int, err error) {
	now := f.now()
	err = f.locked(func() error {
		if !writes(f.flag) {
			return syscall.EBADF
		} else if len(p) == 0 {
			return nil
		}
		offset := f.offset
		if f.flag&os.O_APPEND != 0 {
			offset = f.node.size
		}
		if err := f.tree.write(f.node, p, offset); err != nil {
			return err
		}
		n, f.offset, f.node.modified = len(p), offset+int64(len(p)), now
		return nil
	})
	return n, err
}

func (f *file) Seek(offset int64, whence int) (position int64, err error) {
	err = f.locked(func() error {
		switch whence {
		case io.SeekStart:
		case io.SeekCurrent:
			offset += f.offset
		case io.SeekEnd:
			offset += f.node.size
		default:
			return syscall.EINVAL
		}
		if offset < 0 {
			return syscall.EINVAL
		}
		f.offset, position = offset, offset
		return nil
	})
	return position, err
}

func (f *file) Truncate(size int64) error {
	now := f.now()
	return f.locked(func() error {
		if size < 0 || !writes(f.flag) {
			return syscall.EINVAL
		} else if err := f.tree.resize(f.node, size); err != nil {
			return err
		}
		f.node.modified = now
		return nil
	})
}

func (f *file) Stat() (described fs.FileInfo, err error) {
	err = f.locked(func() error {
		described = f.node.describe(f.name)
		return nil
	})
	return described, err
}

// ReadDir is that of fs.ReadDirFile. It shows nothing of a base.
func (f *file) ReadDir(count int) (entries []fs.DirEntry, err error) {
	err = f.locked(func() error {
		if !f.node.isFolder {
			return syscall.ENOTDIR
		} else if f.unread == nil {
			f.unread = f.node.list()
			Sort(f.unread)
		}
		n := len(f.unread)
		if count > 0 {
			if n = min(n, count); n == 0 {
				return io.EOF
			}
		}
		entries, f.unread = f.unread[:n:n], f.unread[n:]
		return nil
	})
	return entries, err
}

func (f *file) Close() error {
	return f.locked(func() error {
		f.tree.release(f.node)
		f.node, f.unread = nil, nil
		return nil
	})
}
