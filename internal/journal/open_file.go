package journal

import (
	"cmp"
	"context"
	"errors"
	"io"
	"io/fs"
	"os"
	"path"
	"strings"
	"syscall"
	"time"

	"github.com/gopy/gopy/internal/filetime"
)

// A file is one that the script has open. While it is replayed it is only a position. The host's file is opened
// again when the journal has no more for it, so neither a seek nor a close needs an entry.
type file struct {
	c    *Cursor
	n    int // The entry that opened it.
	name Text
	path string // Where it is now, or "" once it has been removed.
	flag int
	can  Abilities
	now  func() time.Time // The clock that stamps it.

	host       io.ReadWriteCloser // Nil until it is needed.
	at, hostAt Int
	// appended says that a write has gone to the end, wherever that is, and that at is not known.
	appended bool
	// chunk is the latest read that was replayed, which another release may take in pieces.
	chunk *Entry
}

// modeOf spells the flags of os.OpenFile, whose numbers differ between systems.
func modeOf(flag int) string {
	mode := "read"
	for _, f := range [...]struct {
		bits int
		word string
	}{{os.O_WRONLY, "write"}, {os.O_RDWR, " write"}, {os.O_APPEND, " append"}, {os.O_CREATE, " create"}, {os.O_EXCL, " new"}, {os.O_TRUNC, " truncate"}, {os.O_SYNC, " sync"}} {
		if flag&f.bits == f.bits && f.bits == os.O_WRONLY {
			mode = f.word
		} else if flag&f.bits == f.bits {
			mode += f.word
		}
	}
	return mode
}

func (c *Cursor) openFile(ctx context.Context, name string, flag int) (_ io.ReadWriteCloser, err error) {
	f := &file{c: c, name: Text(name), path: path.Clean(name), flag: flag, now: filetime.Clock(ctx)}
	open := func(flag int) (err error) {
		if c.host.Open == nil {
			return fs.ErrPermission
		} else if f.host, err = c.host.Open(ctx, name, flag); err != nil {
			f.host = nil
		}
		return err
	}
	defer func() {
		if f.n == 0 && f.host != nil {
			_ = f.host.Close() // Nothing was written.
		}
	}()
	if flag&os.O_EXCL != 0 && flag&os.O_CREATE != 0 {
		if err := c.change("open", func() error { return open(flag) }, name, "x"); err != nil {
			return nil, err
		}
	}
	want, record := &Entry{Op: "open", Name: f.name, Mode: modeOf(flag)}, do[Abilities]
	if c.unsought(ctx, want) {
		return nil, fs.ErrNotExist
	}
	if flag&(os.O_WRONLY|os.O_RDWR) == 0 {
		record = ask[Abilities]
	}
	var e *Entry
	f.can, e, err = record(c, want, func() (can Abilities, _ error) {
		if f.host == nil {
			if err := open(flag &^ os.O_EXCL); err != nil {
				return can, err
			}
		}
		if seeker, ok := f.host.(io.Seeker); ok {
			at, err := seeker.Seek(0, io.SeekCurrent)
			can.Seek = err == nil
			f.hostAt = Int(at)
		}
		_, can.Truncate = f.host.(Truncater)
		return can, nil
	})
	if err != nil {
		return nil, err
	}
	f.n, c.open[f] = e.N, struct{}{}
	return f.can.Only(f), nil
}

// moved notes where the open files are after a rename or, if to is empty, a removal.
func (c *Cursor) moved(from, to string) {
	below := func(name, folder string) (string, bool) {
		rest, ok := strings.CutPrefix(c.absolute(name), c.absolute(folder))
		return rest, ok && name != "" && (rest == "" || rest[0] == '/')
	}
	for f := range c.open {
		if rest, ok := below(f.path, from); ok && to != "" {
			f.path = path.Clean(to) + rest
		} else if _, replaced := below(f.path, cmp.Or(to, from)); replaced {
			f.path = ""
		}
	}
}

// absolute gives the spellings of a path one form, as far as that takes no look at the host's files.
func (d *disk) absolute(name string) string {
	if path.IsAbs(name) {
		return path.Clean(name)
	}
	return path.Join("/", d.dir, name)
}

func (f *file) appends() bool { return f.flag&os.O_APPEND != 0 }

// reach opens the host's file again if it is not open.
func (f *file) reach() error {
	if f.host != nil {
		return nil
	}
	c, err := f.c, fs.ErrPermission
	var host io.ReadWriteCloser
	switch {
	case f.path == "":
		err = errors.New("it has been removed")
	case !f.can.Seek && !f.appends() && f.flag&(os.O_WRONLY|os.O_RDWR) != 0:
		err = errors.New("it cannot seek")
	case c.host.Open != nil:
		name := f.path
		if name == path.Clean(string(f.name)) {
			name = string(f.name)
		}
		host, err = c.host.Open(filetime.With(c.run.Context(), f.now), name, f.flag&^(os.O_CREATE|os.O_EXCL|os.O_TRUNC))
	}
	if err == nil {
		f.host = host
		if _, seeks := host.(io.Seeker); f.can.Seek && !seeks {
			err = errors.New("it can no longer seek")
		} else if !f.can.Seek && !f.appends() {
			_, err = io.CopyN(io.Discard, host, int64(f.at))
		}
	}
	if stop := c.cutShort(err); stop != nil || err == nil {
		return stop
	}
	return c.Fail(errorAt(f.n, "the file that it opened, %s, cannot be opened again: %v", abridge(string(f.name)), err))
}

// reachAt is reach, and then moves the host's file to a position.
func (f *file) reachAt(at Int) error {
	if err := f.reach(); err != nil || !f.can.Seek || at == f.hostAt {
		return err
	}
	_, err := f.host.(io.Seeker).Seek(int64(at), io.SeekStart)
	if err == nil {
		f.hostAt = at
	}
	return err
}

func (f *file) entry(op string) *Entry { return &Entry{Op: op, Name: f.name, File: f.n} }

// Read implements io.Reader.
func (f *file) Read(p []byte) (int, error) {
	if err := f.locate(); err != nil {
		return 0, err
	}
	c, want := f.c, &Entry{Kind: kindRead, Name: f.name, File: f.n, At: f.at}
	if f.findChunk(want) {
		rest := f.chunk.Data[f.at-f.chunk.At:]
		n := copy(p, rest)
		if f.at += Int(n); n < len(rest) {
			return n, nil
		}
		err := readError(f.chunk)
		if err != nil {
			f.chunk = nil
		}
		return n, err
	} else if err := c.mayLook(want); err != nil {
		return 0, err
	}
	n, err := 0, f.reachAt(f.at)
	if stop := c.refusal(); stop != nil {
		return 0, stop
	} else if err == nil {
		n, err = f.host.Read(p)
		f.hostAt += Int(n)
	}
	f.at, f.chunk = f.at+Int(n), nil
	return c.noteRead(want, p[:n], err)
}

// findChunk makes chunk the recorded read that has what comes next, and reports whether there is one.
func (f *file) findChunk(want *Entry) bool {
	covers := func(e *Entry) bool { return e != nil && e.At < f.at && f.at-e.At < Int(len(e.Data)) }
	for c := f.c; ; {
		var e *Entry
		if n := c.seek(want, 0); n != 0 {
			e = c.past.entry(n)
		}
		isNext := e != nil && e.At == f.at
		if !isNext && covers(f.chunk) && (e != nil || c.Replaying() || c.showing || !f.can.Seek) {
			return true
		} else if e == nil {
			return false
		}
		if c.drop(want); isNext || covers(e) {
			f.chunk = e
			return true
		}
	}
}

// Write implements io.Writer.
func (f *file) Write(p []byte) (n int, err error) {
	want := Entry{Name: f.name, File: f.n, At: f.at}
	if f.appends() {
		want.At, want.Mode, f.appended = 0, "append", f.can.Seek
	}
	n, err = f.c.write(want, p, f.writeHost)
	f.at, f.chunk = f.at+Int(n), nil
	return n, err
}

func (f *file) writeHost(p []byte, at Int) (int, error) {
	if f.appends() {
		at = f.hostAt
	}
	if err := f.reachAt(at); err != nil {
		return 0, err
	}
	n, err := f.host.Write(p)
	if f.hostAt += Int(n); f.appends() {
		f.hostAt = -1
	}
	return n, err
}

// locate finds the position after a write that was appended.
func (f *file) locate() (err error) {
	if f.appended {
		f.at, err = f.size()
		f.appended = err != nil
	}
	return err
}

func (f *file) size() (Int, error) {
	size, e, err := ask(f.c, f.entry("size"), func() (Int, error) {
		if err := f.reach(); err != nil {
			return 0, err
		}
		size, err := f.host.(io.Seeker).Seek(0, io.SeekEnd)
		f.hostAt = -1
		return Int(size), err
	})
	if size < 0 {
		return 0, f.c.Fail(errorAt(e.N, "it has a negative number"))
	}
	return size, err
}

func (f *file) Seek(offset int64, whence int) (_ int64, err error) {
	var from Int
	switch whence {
	case io.SeekEnd:
		from, err = f.size()
	case io.SeekCurrent:
		err = f.locate()
		from = f.at
	}
	if err != nil {
		return 0, err
	} else if from+Int(offset) < 0 {
		return 0, syscall.EINVAL
	}
	f.at, f.appended = from+Int(offset), false
	return int64(f.at), nil
}

// alter makes a change to the host's file through one of its optional methods.
func alter[T any](f *file, want *Entry, method func(T) error) error {
	f.chunk = nil
	_, _, err := do(f.c, want, func() (nothing, error) {
		if err := f.reach(); err != nil {
			return nothing{}, err
		} else if host, ok := f.host.(T); ok {
			return nothing{}, method(host)
		} else if want.Op == "truncate" {
			return nothing{}, errors.ErrUnsupported
		}
		return nothing{}, nil
	})
	return err
}

func (f *file) Truncate(size int64) error {
	want := f.entry("truncate")
	want.Args = marshal([]Int{Int(size)})
	return alter(f, want, func(host Truncater) error { return host.Truncate(size) })
}

// Sync does nothing if the host's file has no such method.
func (f *file) Sync() error {
	return alter(f, f.entry("sync"), func(host interface{ Sync() error }) error { return host.Sync() })
}

// Chmod does nothing if the host's file has no such method.
func (f *file) Chmod(mode fs.FileMode) error {
	want := f.entry("chmod")
	want.Args = marshal([]Int{Int(mode)})
	return alter(f, want, func(host interface{ Chmod(fs.FileMode) error }) error { return host.Chmod(mode) })
}

// Stat goes by the file's path if the host's file has no such method.
func (f *file) Stat() (fs.FileInfo, error) {
	return f.c.describe(f.entry("stat"), func() (fs.FileInfo, error) {
		if err := f.reach(); err != nil {
			return nil, err
		} else if host, ok := f.host.(interface{ Stat() (fs.FileInfo, error) }); ok {
			return host.Stat()
		}
		return granted(f.c.run.Context(), f.c.host.Stat, string(f.name))
	})
}

// Close implements io.Closer. It closes the host's file even if the cursor is over.
func (f *file) Close() error {
	c, want := f.c, &Entry{Kind: kindClose, Name: f.name, File: f.n}
	if len(c.backlog) > 0 && c.Over() == nil {
		c.backlog = append(c.backlog, func() error { _ = f.Close(); return nil }) // The script is past hearing of it.
		return nil
	}
	delete(c.open, f)
	var err error
	if f.host != nil {
		err = f.host.Close()
	}
	if recorded := c.past.lanes[want.lane()]; len(recorded) > 0 {
		return c.past.entry(recorded[0]).Error.Err()
	} else if want.Error = FileFailure(err); err != nil && c.Over() == nil && len(c.cells) > 0 {
		return cmp.Or(c.append(want), want.Error.Err())
	}
	return err
}
