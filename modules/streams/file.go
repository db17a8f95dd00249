package streams

import (
	"io"
	"os"
	"slices"
	"syscall"

	"github.com/gopy/gopy/object"
)

// A file is a FileIO: one of the host's files, or one of the console's streams.
type file struct {
	base
	access
	name       object.Value
	mode       string
	fd         int
	console    *console
	descriptor *descriptor // Nil for the console, and once the file is closed.
	closeFD    bool
	// owner holds writes that are still to come, even if the script has dropped it.
	owner *buffered
}

func fileClass() *object.Class {
	return &object.Class{
		Type: fileType,
		Doc:  "An unbuffered file.",
		New:  blank[file](),
		Methods: object.Methods{
			{Name: "__getstate__", Func: refusePickling},
			{Name: "__init__", Params: "file, mode='r', closefd=True, opener=None", Func: fileInit},
			{Name: "__repr__", Func: fileRepr},
			{Name: "close", Func: fileClose},
			{Name: "fileno", Func: onFile(fileNumber)},
			{Name: "flush", Func: onFile(fileFlush)},
			{Name: "read", Params: "size=-1, /", Func: onFile(fileRead)},
			{Name: "readable", Func: onFile(fileReadable)},
			{Name: "readinto", Params: "buffer, /", Func: onFile(fileReadInto)},
			{Name: "seek", Params: "pos, whence=0, /", Func: onFile(fileSeek)},
			{Name: "seekable", Func: onFile(fileSeekable)},
			{Name: "truncate", Params: "size=None, /", Func: onFile(fileTruncate)},
			{Name: "writable", Func: onFile(fileWritable)},
			{Name: "write", Params: "b, /", Func: onFile(fileWrite)},
		},
		Getters: object.Getters{
			{Name: "closefd", Get: func(_ *object.Thread, self object.Value) (object.Value, error) {
				return object.Bool(object.As[file](self).closeFD), nil
			}},
			{Name: "mode", Get: func(t *object.Thread, self object.Value) (object.Value, error) {
				return t.Str(object.As[file](self).mode), nil
			}},
			field("name", func(f *file) *object.Value { return &f.name }),
		},
	}
}

// field is an attribute that a script may assign, and that is missing until it is set.
func field[T any](name string, place func(*T) *object.Value) object.Getter {
	return object.Getter{
		Name: name,
		Get: func(t *object.Thread, self object.Value) (object.Value, error) {
			if v := *place(object.As[T](self)); v.Present() {
				return v, nil
			}
			return object.Value{}, t.NoAttribute(self, name)
		},
		Set: func(_ *object.Thread, self, v object.Value) error {
			*place(object.As[T](self)) = v
			return nil
		},
	}
}

func (f *file) attach(t *object.Thread, fd int, a access) {
	f.console, f.fd, f.access, f.mode = consoleOf(t), fd, a, "wb"
	if a.read {
		f.mode = "rb"
	}
}

// open opens a path, itself or through an opener, or takes up a descriptor.
func (f *file) open(t *object.Thread, name object.Value, m mode, closeFD, opener object.Value) error {
	closes, err := t.Truth(closeFD)
	if err != nil {
		return err
	}
	if name.IsInt() {
		return f.adopt(t, name, name, m, closes)
	}
	if !closes {
		return t.Raise(object.ValueError, "Cannot use closefd=False with file name")
	}
	path, err := ToPath(t, name)
	if err != nil {
		return err
	}
	if opener.Given() {
		number, err := callOpener(t, opener, path.Given, m)
		if err != nil {
			return err
		}
		return f.adopt(t, number, path.Given, m, true)
	}
	if fd, ok := standardStream(path.Name); ok {
		return f.adopt(t, object.Int(fd), path.Given, m, true)
	}
	d, err := object.State[openFiles](t).open(t, path, m)
	if err != nil {
		return err
	}
	return f.hold(t, d, path.Given, m, true)
}

// adopt makes f a FileIO of what is already open under a number.
func (f *file) adopt(t *object.Thread, number, name object.Value, m mode, closes bool) error {
	fd, err := t.ToClamped(number)
	switch {
	case err != nil:
		return err
	case fd < 0:
		return t.Raise(object.ValueError, "negative file descriptor")
	case fd < firstFileFD && (m.read && fd != stdinFD || m.write && fd == stdinFD):
		return Error(t, syscall.EBADF)
	case fd < firstFileFD:
		f.detach(t)
		f.attach(t, fd, m.access)
		f.name, f.closeFD = name, closes
		return nil
	}
	registry := object.State[openFiles](t)
	if err := registry.makeRoom(t, number); err != nil {
		return err
	}
	if err := registry.flush(t); err != nil {
		return err
	}
	d, err := registry.find(t, fd)
	if err != nil {
		return err
	}
	if isFolder(d.host) {
		return Error(t, syscall.EISDIR, name)
	}
	return f.hold(t, d, name, m, closes)
}

func (f *file) hold(t *object.Thread, d *descriptor, name object.Value, m mode, closes bool) (err error) {
	f.detach(t)
	f.descriptor, f.fd, f.access, f.mode, f.name, f.closeFD = d, d.number, m.access, m.raw(), name, closes
	registry := object.State[openFiles](t)
	registry.files = append(registry.files, f)
	t.OnCollect(f.Value(), closer{})
	if m.flag&os.O_APPEND != 0 && f.seekable() {
		_, err = f.seek(t, 0, io.SeekEnd)
	}
	return err
}

// detach lets go of whatever f has open. It comes last in opening, since an opener may have initialised f too.
func (f *file) detach(t *object.Thread) {
	if f.descriptor != nil {
		_ = f.close(t) // Nobody is left to hear of it.
	}
	f.closed, f.console = false, nil
}

type closer struct{}

func (closer) HoldsResource() {}

// Finalize comes later than a reference count would, so it does not mind a descriptor that was closed meanwhile.
func (closer) Finalize(t *object.Thread, target object.Value) error {
	f := object.As[file](target)
	f.closeFD = f.closeFD && f.descriptor != nil && !f.descriptor.isClosed()
	return f.close(t)
}

func (f *file) close(t *object.Thread) (err error) {
	if f.descriptor != nil && f.owner != nil {
		err = f.owner.drain(t)
	}
	d := f.descriptor
	f.closed, f.descriptor, f.owner = true, nil, nil
	if d == nil {
		return nil
	}
	registry := object.State[openFiles](t)
	if registry.files = slices.DeleteFunc(registry.files, func(other *file) bool { return other == f }); !f.closeFD {
		return err
	}
	if failure := registry.release(t, d); failure != nil && err == nil {
		return Error(t, failure)
	}
	return err
}

func (f *file) check(t *object.Thread) error {
	if f.closed || f.descriptor == nil && f.console == nil {
		return t.Raise(object.ValueError, "I/O operation on closed file")
	}
	return nil
}

// host returns the host's file, or nil.
func (f *file) host() io.ReadWriteCloser {
	if f.descriptor == nil {
		return nil
	}
	return f.descriptor.host
}

// isStream reports whether f leads to the console, under its own number or a duplicate.
func (f *file) isStream() bool {
	_, duplicate := f.host().(streamHost)
	return f.console != nil || duplicate
}

// hasRead reports whether n bytes have come from the host's file.
func (f *file) hasRead(n int) bool { return f.descriptor != nil && f.descriptor.taken >= int64(n) }

// canGrow reports whether anything that shares f's position may write.
func (f *file) canGrow() bool { return f.descriptor != nil && f.descriptor.write }

func (f *file) readInto(t *object.Thread, p []byte) (int, error) {
	switch err := f.check(t); {
	case err != nil:
		return 0, err
	case !f.read:
		return 0, unsupported(t, "File not open for reading")
	case f.console != nil:
		return f.console.read(t, p)
	case !f.descriptor.read:
		return 0, Error(t, syscall.EBADF)
	}
	d, limit := f.descriptor, t.Host.Limits.MaxFileRead
	n, err := readWithin(t, limit-d.taken, p, d.readHost)
	if d.taken += int64(n); d.taken > limit {
		return 0, exceeded(t, "file read", limit)
	}
	return n, err
}

// admit counts bytes that are about to be written, or to be buffered for writing.
func (f *file) admit(t *object.Thread, n int) error {
	switch err := f.check(t); {
	case err != nil:
		return err
	case !f.write:
		return unsupported(t, "File not open for writing")
	case f.console == nil && !f.descriptor.write:
		return Error(t, syscall.EBADF)
	case f.isStream():
		return nil
	}
	return object.State[openFiles](t).spendWrite(t, int64(n))
}

// send writes data that was admitted, and returns how much of it was written.
func (f *file) send(t *object.Thread, data []byte) (int, error) {
	if err := f.check(t); err != nil {
		return 0, err
	}
	if f.console != nil {
		return len(data), f.console.write(t, f.fd, object.StringOf(data))
	}
	done := 0
	for piece := range slices.Chunk(data, maxTransfer) {
		n, err := f.descriptor.host.Write(piece)
		if done += n; err != nil {
			return done, Error(t, err)
		}
		if err := t.Poll(); err != nil {
			return done, err
		}
	}
	return done, nil
}

func (f *file) seekable() bool {
	_, ok := f.host().(io.Seeker)
	return ok
}

func (f *file) seek(t *object.Thread, offset int64, whence int) (int64, error) {
	seeker, ok := f.host().(io.Seeker)
	if !ok {
		return 0, Error(t, syscall.ESPIPE)
	}
	position, err := seeker.Seek(offset, whence)
	if err != nil {
		return 0, Error(t, err)
	}
	return position, nil
}

func (f *file) size(t *object.Thread) (int64, error) {
	here, err := f.seek(t, 0, io.SeekCurrent)
	if err != nil {
		return 0, err
	}
	end, err := f.seek(t, 0, io.SeekEnd)
	if err == nil {
		_, err = f.seek(t, here, io.SeekStart)
	}
	return end, err
}

// spendGap counts the zeros that fill a file up to size, which a host may have to store.
func (f *file) spendGap(t *object.Thread, size int64) error {
	end, err := f.size(t)
	if err != nil || size <= end {
		return err
	}
	return object.State[openFiles](t).spendWrite(t, size-end)
}

type fileFunc func(t *object.Thread, f *file, args object.Args) (object.Value, error)

func onFile(method fileFunc) object.Func {
	return func(t *object.Thread, self object.Value, args object.Args) (object.Value, error) {
		f := object.As[file](self)
		if err := f.check(t); err != nil {
			return object.Value{}, err
		}
		return method(t, f, args)
	}
}

func fileInit(t *object.Thread, self object.Value, args object.Args) (object.Value, error) {
	f := object.As[file](self)
	m, err := parseMode(t, args[1], "FileIO")
	if err == nil {
		err = f.close(t)
	}
	if err != nil {
		return object.Value{}, err
	}
	return object.None, f.open(t, args[0], m, args[2], args[3])
}

func fileRepr(t *object.Thread, self object.Value, args object.Args) (object.Value, error) {
	if object.As[file](self).closed {
		return t.Sprintf("<%s [closed]>", self.TypeName()), nil
	}
	return describe("name", "mode", "closefd")(t, self, args)
}

func fileClose(t *object.Thread, self object.Value, _ object.Args) (object.Value, error) {
	f := object.As[file](self)
	var flushed error
	if f.check(t) == nil {
		_, flushed = t.CallMethod(self, "flush")
	}
	if err := f.close(t); err != nil {
		return object.None, err
	}
	return object.None, flushed
}

func fileNumber(_ *object.Thread, f *file, _ object.Args) (object.Value, error) {
	return object.Int(f.fd), nil
}

func fileFlush(t *object.Thread, f *file, _ object.Args) (object.Value, error) {
	if f.console != nil && f.write {
		return object.None, f.console.flush(t)
	}
	return object.None, nil
}

func fileReadable(_ *object.Thread, f *file, _ object.Args) (object.Value, error) {
	return object.Bool(f.read), nil
}

func fileWritable(_ *object.Thread, f *file, _ object.Args) (object.Value, error) {
	return object.Bool(f.write), nil
}

func fileSeekable(_ *object.Thread, f *file, _ object.Args) (object.Value, error) {
	return object.Bool(f.seekable()), nil
}

func fileRead(t *object.Thread, f *file, args object.Args) (object.Value, error) {
	size, err := toSize(t, args[0])
	if err != nil {
		return object.Value{}, err
	}
	data, room := t.NewBuilder(), make([]byte, min(uint(size), maxChunk))
	for data.Err() == nil {
		n, err := f.readInto(t, room[:min(uint(len(room)), uint(size)-uint(data.Len()))])
		if err != nil {
			return object.Value{}, err
		}
		if data.AddBytes(room[:n]); n == 0 || size >= 0 && n < len(room) {
			break
		}
	}
	return data.Bytes()
}

func fileReadInto(t *object.Thread, f *file, args object.Args) (object.Value, error) {
	room, err := t.WritableBuffer(args[0], "readinto() argument")
	if err != nil {
		return object.Value{}, err
	}
	n, err := f.readInto(t, room)
	return object.Int(n), err
}

func fileWrite(t *object.Thread, f *file, args object.Args) (object.Value, error) {
	data, err := t.Buffer(args[0])
	if err == nil {
		err = f.admit(t, len(data))
	}
	if err != nil {
		return object.Value{}, err
	}
	n, err := f.send(t, data)
	return object.Int(n), err
}

func twoInts(t *object.Thread, args object.Args) (first, second int, err error) {
	if first, err = t.ToInt(args[0]); err == nil {
		second, err = t.ToInt(args[1])
	}
	return first, second, err
}

func fileSeek(t *object.Thread, f *file, args object.Args) (object.Value, error) {
	offset, whence, err := twoInts(t, args)
	if err != nil {
		return object.Value{}, err
	}
	if whence < io.SeekStart || whence > io.SeekEnd {
		return object.Value{}, Error(t, syscall.EINVAL)
	}
	position, err := f.seek(t, int64(offset), whence)
	if err == nil && f.canGrow() && (offset > 0 || whence == io.SeekCurrent && offset != 0) {
		if err = f.spendGap(t, position); err != nil {
			_, _ = f.seek(t, 0, io.SeekEnd) // So that no later write makes the gap.
		}
	}
	return object.Int(position), err
}

func fileTruncate(t *object.Thread, f *file, args object.Args) (object.Value, error) {
	host, ok := f.host().(interface{ Truncate(size int64) error })
	switch {
	case !f.write:
		return object.Value{}, unsupported(t, "File not open for writing")
	case !ok:
		return object.Value{}, unsupported(t, "truncate")
	case !f.canGrow():
		return object.Value{}, Error(t, syscall.EINVAL)
	}
	size, err := f.seek(t, 0, io.SeekCurrent)
	if err == nil && args[0].Given() {
		var given int
		given, err = t.ToInt(args[0])
		size = int64(given)
	}
	if err == nil {
		err = f.spendGap(t, size)
	}
	if err != nil {
		return object.Value{}, err
	}
	if err := host.Truncate(size); err != nil {
		return object.Value{}, Error(t, err)
	}
	return object.Int(size), nil
}
