package streams

import (
	"io"
	"io/fs"
	"os"
	"path"
	"strings"

	"github.com/gopy/gopy/internal/fileid"
	"github.com/gopy/gopy/object"
)

// A RandomAccess is one of the host's files that another module reads and writes at offsets, within the
// run's limits. The end of the run closes it.
type RandomAccess struct{ view *file }

// OpenRandomAccess opens a file with the flags of os.OpenFile. The name is as the host gets it.
func OpenRandomAccess(t *object.Thread, name string, flag int) (*RandomAccess, error) {
	named := Path{Given: t.Sprintf("%s", strings.ToValidUTF8(name, "\uFFFD")), Name: name}
	registry := object.State[openFiles](t)
	if err := registry.flush(t); err != nil {
		return nil, err
	}
	d, err := registry.open(t, named, mode{access: access{read: true, write: flag&os.O_RDWR != 0}, flag: flag})
	if err != nil {
		return nil, err
	}
	return &RandomAccess{d.view()}, nil
}

// ReadAt fills p, unless the file ends first.
func (r *RandomAccess) ReadAt(t *object.Thread, p []byte, offset int64) (done int, err error) {
	_, err = r.view.seek(t, offset, io.SeekStart)
	for n := 1; err == nil && n > 0 && done < len(p); done += n {
		n, err = r.view.readInto(t, p[done:])
	}
	return done, err
}

// WriteAt writes all of p. A gap before it counts as written.
func (r *RandomAccess) WriteAt(t *object.Thread, p []byte, offset int64) error {
	err := r.view.spendGap(t, offset)
	if err == nil {
		err = r.view.admit(t, len(p))
	}
	if err == nil {
		_, err = r.view.seek(t, offset, io.SeekStart)
	}
	if err == nil {
		_, err = r.view.send(t, p)
	}
	return err
}

// Size returns the length of the file.
func (r *RandomAccess) Size(t *object.Thread) (int64, error) { return r.view.seek(t, 0, io.SeekEnd) }

// Truncate sets the length of the file.
func (r *RandomAccess) Truncate(t *object.Thread, size int64) error {
	_, err := fileTruncate(t, r.view, object.Args{object.Int(size)})
	return err
}

// Sync asks the host to store the file durably, if it can.
func (r *RandomAccess) Sync(t *object.Thread) error {
	if host, ok := r.view.host().(interface{ Sync() error }); ok {
		if err := host.Sync(); err != nil {
			return Error(t, err)
		}
	}
	return t.Poll()
}

// SameFile reports whether both are one file. It goes by their names unless they are the operating system's, or in memory.
func (r *RandomAccess) SameFile(other *RandomAccess) bool {
	if info := r.info(); fileid.Same(info, info) {
		return fileid.Same(info, other.info())
	}
	return path.Clean(r.view.descriptor.path) == path.Clean(other.view.descriptor.path)
}

func (r *RandomAccess) info() (info fs.FileInfo) {
	if host, ok := r.view.host().(describer); ok {
		info, _ = host.Stat()
	}
	return info
}

// Close runs no Python, and works after a stop.
func (r *RandomAccess) Close(t *object.Thread) {
	if d := r.view.descriptor; !d.isClosed() {
		_ = object.State[openFiles](t).release(t, d) // Nothing is buffered.
	}
}
