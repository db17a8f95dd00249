package streams

import (
	"errors"
	"io"
	"io/fs"
	"os"
	"slices"
	"syscall"

	"github.com/gopy/gopy/object"
)

// A file is a FileIO: one of the host's files, or one of the console's streams.
type file struct {
	base
	access
	name    object.Value
	mode    string
	fd      int
	console *console
	host    io.ReadWriteCloser `census:"-"`
	taken   int64              // The bytes read so far.
	// owner holds writes that are still to come, even if the script has dropped it.
	owner *buffered `census:"-"`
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
				return object.Bool(object.As[file](self).console == nil), nil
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

// openFiles is the host's files that a run holds open. It does not keep them alive.
type openFiles struct {
	files   []*file `census:"-"`
	written int64
	made    int
}

// flush writes what is pending. A failure is left for the file's own flush to raise.
func (o *openFiles) flush(t *object.Thread) error {
	for _, f := range o.files {
		if f.owner != nil && len(f.owner.pending) > 0 {
			_ = f.owner.drain(t)
		}
	}
	return t.Spend(1 + len(o.files))
}

func (o *openFiles) makeRoom(t *object.Thread, path Path) error {
	limit := t.Host.Limits.MaxOpenFiles
	if int64(len(o.files)) >= limit {
		if _, err := t.Collect(); err != nil {
			return err
		}
	}
	if int64(len(o.files)) < limit {
		return nil
	}
	const emfile = 24
	return t.RaiseWith(object.OSError, object.Int(emfile), t.Sprintf("Too many open files (the limit is %d)", limit), path.Given)
}

func (o *openFiles) spendWrite(t *object.Thread, n int64) error {
	if limit := t.Host.Limits.MaxFileWrite; n > limit-o.written {
		return exceeded(t, "file write", limit)
	}
	o.written += n
	return nil
}

// After the first few, each file or folder that is made counts as a block of the disk
// towards the limit on writing, so that empty ones cannot fill the disk either.
const (
	freeEntries = 1024
	entryBytes  = 4096
)

// SpendEntry counts the making of a file or a folder.
func SpendEntry(t *object.Thread) error {
	o := object.State[openFiles](t)
	if o.made++; o.made <= freeEntries {
		return nil
	}
	return o.spendWrite(t, entryBytes)
}

func (f *file) attach(t *object.Thread, fd int, a access) {
	f.console, f.fd, f.access, f.mode = consoleOf(t), fd, a, "wb"
	if a.read {
		f.mode = "rb"
	}
}

func (f *file) open(t *object.Thread, name object.Value, m mode) error {
	if name.IsInt() {
		fd, _ := name.AsInt64()
		if name.Sign() < 0 {
			return t.Raise(object.ValueError, "negative file descriptor")
		}
		if !name.IsSmall() || fd > stderrFD || m.read && fd != stdinFD || m.write && fd == stdinFD {
			return Error(t, syscall.EBADF)
		}
		f.attach(t, int(fd), m.access)
		f.name = name
		return nil
	}
	path, err := ToPath(t, name)
	if err != nil {
		return err
	}
	registry := object.State[openFiles](t)
	if err := registry.makeRoom(t, path); err != nil {
		return err
	}
	if m.flag&os.O_CREATE != 0 {
		if err := SpendEntry(t); err != nil {
			return err
		}
	}
	if f.host, err = openHost(t, path, m); err != nil {
		return err
	}
	f.fd, f.access, f.mode, f.name = noFD, m.access, m.raw(), path.Given
	registry.files = append(registry.files, f)
	t.OnCollect(f.Value(), closer{})
	if m.flag&os.O_APPEND != 0 && f.seekable() {
		_, err = f.seek(t, 0, io.SeekEnd)
	}
	return err
}

func openHost(t *object.Thread, path Path, m mode) (io.ReadWriteCloser, error) {
	if path.Name == NullDevice {
		return nullDevice{}, nil
	}
	if t.Host.Files.Open == nil || m.write && !t.Host.Profile.ChangeFiles {
		return nil, AccessError(t, fs.ErrPermission, m.write, path)
	}
	host, err := t.Host.Files.Open(t.Context(), path.Name, m.flag)
	if err != nil {
		return nil, AccessError(t, err, m.write, path)
	}
	if described, ok := host.(interface{ Stat() (fs.FileInfo, error) }); ok {
		if info, err := described.Stat(); err == nil && info.IsDir() {
			return nil, Error(t, errors.Join(syscall.EISDIR, host.Close()), path.Given)
		}
	}
	return host, nil
}

type closer struct{}

func (closer) HoldsResource() {}

func (closer) Finalize(t *object.Thread, target object.Value) error {
	return object.As[file](target).close(t)
}

func (f *file) close(t *object.Thread) (err error) {
	if f.host != nil && f.owner != nil {
		err = f.owner.drain(t)
	}
	host := f.host
	f.closed, f.host, f.owner = true, nil, nil
	if host == nil {
		return nil
	}
	registry := object.State[openFiles](t)
	registry.files = slices.DeleteFunc(registry.files, func(other *file) bool { return other == f })
	if failure := host.Close(); failure != nil && err == nil {
		return Error(t, failure)
	}
	return err
}

func (f *file) check(t *object.Thread) error {
	if f.closed || f.host == nil && f.console == nil {
		return t.Raise(object.ValueError, "I/O operation on closed file")
	}
	return nil
}

func (f *file) readInto(t *object.Thread, p []byte) (int, error) {
	switch err := f.check(t); {
	case err != nil:
		return 0, err
	case !f.read:
		return 0, unsupported(t, "File not open for reading")
	case f.console != nil:
		return f.console.read(t, p)
	}
	limit := t.Host.Limits.MaxFileRead
	n, err := readWithin(t, limit-f.taken, p, f.host.Read)
	if f.taken += int64(n); f.taken > limit {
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
	case f.console != nil:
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
		n, err := f.host.Write(piece)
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
	_, ok := f.host.(io.Seeker)
	return ok
}

func (f *file) seek(t *object.Thread, offset int64, whence int) (int64, error) {
	seeker, ok := f.host.(io.Seeker)
	if !ok {
		return 0, Error(t, syscall.ESPIPE)
	}
	position, err := seeker.Seek(offset, whence)
	if err != nil {
		return 0, Error(t, err)
	}
	return position, nil
}

// spendGap counts the zeros that fill a file up to size, which a host may have to store.
func (f *file) spendGap(t *object.Thread, size int64) error {
	here, err := f.seek(t, 0, io.SeekCurrent)
	if err != nil {
		return err
	}
	end, err := f.seek(t, 0, io.SeekEnd)
	if err == nil {
		_, err = f.seek(t, here, io.SeekStart)
	}
	if err != nil || size <= end {
		return err
	}
	return object.State[openFiles](t).spendWrite(t, size-end)
}

func onFile(method func(t *object.Thread, f *file, args object.Args) (object.Value, error)) object.Func {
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
		err = checkOpener(t, args[0], args[2], args[3])
	}
	if err == nil {
		err = f.close(t)
	}
	if err != nil {
		return object.Value{}, err
	}
	f.closed, f.console, f.taken = false, nil, 0
	return object.None, f.open(t, args[0], m)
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

func fileNumber(t *object.Thread, f *file, _ object.Args) (object.Value, error) {
	if f.console == nil {
		return object.Value{}, unsupported(t, "fileno")
	}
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

func seekArguments(t *object.Thread, args object.Args) (offset, whence int, err error) {
	if offset, err = t.ToInt(args[0]); err == nil {
		whence, err = t.ToInt(args[1])
	}
	return offset, whence, err
}

func fileSeek(t *object.Thread, f *file, args object.Args) (object.Value, error) {
	offset, whence, err := seekArguments(t, args)
	if err != nil {
		return object.Value{}, err
	}
	if whence < io.SeekStart || whence > io.SeekEnd {
		return object.Value{}, Error(t, syscall.EINVAL)
	}
	position, err := f.seek(t, int64(offset), whence)
	if err == nil && f.write && (offset > 0 || whence == io.SeekCurrent && offset != 0) {
		if err = f.spendGap(t, position); err != nil {
			_, _ = f.seek(t, 0, io.SeekEnd) // So that no later write makes the gap.
		}
	}
	return object.Int(position), err
}

func fileTruncate(t *object.Thread, f *file, args object.Args) (object.Value, error) {
	host, ok := f.host.(interface{ Truncate(size int64) error })
	switch {
	case !f.write:
		return object.Value{}, unsupported(t, "File not open for writing")
	case !ok:
		return object.Value{}, unsupported(t, "truncate")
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
