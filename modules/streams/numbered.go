package streams

import (
	"io"
	"io/fs"
	"math"
	"os"
	"syscall"
	"time"

	"github.com/gopy/gopy/internal/errno"
	"github.com/gopy/gopy/object"
)

// DescriptorFunctions returns the functions of os that open a file or take its number.
func DescriptorFunctions() object.Methods {
	return object.Methods{
		{Name: "close", Params: "fd", Func: onNumber(closeNumber)},
		{Name: "closerange", Params: "fd_low, fd_high, /", Func: closeRange},
		{Name: "dup", Params: "fd, /", Func: duplicate},
		{Name: "dup2", Params: "fd, fd2, inheritable=True", Func: duplicateOnto},
		{Name: "fdatasync", Params: "fd", Func: syncNumber},
		{Name: "fdopen", Params: "fd, mode='r', buffering=-1, encoding=None, errors=None, newline=None, closefd=True, opener=None", Func: fdOpen},
		{Name: "fsync", Params: "fd", Func: syncNumber},
		{Name: "ftruncate", Params: "fd, length, /", Func: onNumber(truncateNumber)},
		{Name: "lseek", Params: "fd, position, whence, /", Func: onNumber(seekNumber)},
		{Name: "open", Params: "path, flags, mode=511", Func: openNumber},
		{Name: "pread", Params: "fd, length, offset, /", Func: onNumber(atOffset(readNumber, false))},
		{Name: "pwrite", Params: "fd, data, offset, /", Func: onNumber(atOffset(writeNumber, true))},
		{Name: "read", Params: "fd, length, /", Func: onNumber(readNumber)},
		{Name: "readv", Params: "fd, buffers, /", Func: onNumber(eachBuffer(fileReadInto))},
		{Name: "truncate", Params: "path, length", Func: truncatePath},
		{Name: "write", Params: "fd, data, /", Func: onNumber(writeNumber)},
		{Name: "writev", Params: "fd, buffers, /", Func: onNumber(eachBuffer(fileWrite))},
	}
}

// view returns a file, which no script sees, that leaves all checks of access to the descriptor.
func (d *descriptor) view() *file {
	return &file{access: access{read: true, write: true}, fd: d.number, descriptor: d}
}

// numbered returns a view of a descriptor or of the console. Like ToPath, it flushes pending writes.
func numbered(t *object.Thread, v object.Value) (*file, error) {
	number, err := t.ToInt(v)
	if err != nil {
		return nil, err
	}
	registry := object.State[openFiles](t)
	if c := consoleOf(t); isStandard(number) && c.redirected[number] == nil {
		return &file{access: accessOf(number), fd: number, console: c}, nil
	}
	d, err := registry.find(t, number)
	if err != nil {
		return nil, err
	}
	return d.view(), registry.flush(t)
}

// onNumber passes on the arguments after the first.
func onNumber(function fileFunc) object.Func {
	return func(t *object.Thread, _ object.Value, args object.Args) (object.Value, error) {
		f, err := numbered(t, args[0])
		if err != nil {
			return object.Value{}, err
		}
		return function(t, f, args[1:])
	}
}

func openNumber(t *object.Thread, _ object.Value, args object.Args) (object.Value, error) {
	flags, err := t.ToInt(args[1])
	var permissions int
	if err == nil {
		permissions, err = t.ToInt(args[2])
	}
	if err != nil {
		return object.Value{}, err
	}
	path, err := ToPath(t, args[0])
	if err != nil {
		return object.Value{}, err
	}
	m, ok := modeOfFlags(flags)
	if !ok || flags&flagFolder != 0 && flags&(flagCreate|flagTruncate) != 0 {
		return object.Value{}, Error(t, syscall.EINVAL, path.Given)
	}
	if lstat := t.Host.Files.Lstat; flags&flagNoFollow != 0 && lstat != nil {
		if info, err := lstat(t.Context(), path.Name); err == nil && info.Mode()&fs.ModeSymlink != 0 {
			return object.Value{}, Error(t, syscall.ELOOP, path.Given)
		}
	}
	registry := object.State[openFiles](t)
	d, err := registry.open(t, path, m)
	if err != nil {
		return object.Value{}, err
	}
	if flags&flagFolder != 0 && !isFolder(d.host) {
		_ = registry.release(t, d) // Nothing was written.
		return object.Value{}, Error(t, syscall.ENOTDIR, path.Given)
	}
	if flags&flagCreate != 0 && flags&flagExclusive != 0 && permissions&othersBits == 0 {
		makePrivate(d.host)
	}
	d.keep(t)
	return object.Int(d.number), nil
}

// othersBits are the permissions of all but a file's owner.
const othersBits = 0o077

// makePrivate leaves a new file to its owner, if the host's file allows that. Otherwise, and in
// every other respect, the host chooses the permissions.
func makePrivate(host io.ReadWriteCloser) {
	f, ok := host.(interface {
		describer
		Chmod(fs.FileMode) error
	})
	if !ok {
		return
	}
	if info, err := f.Stat(); err == nil {
		_ = f.Chmod(info.Mode().Perm() &^ othersBits) // A confined worker may not.
	}
}

func fdOpen(t *object.Thread, self object.Value, args object.Args) (object.Value, error) {
	if !args[0].IsInt() {
		return object.Value{}, t.RaiseRepr(object.TypeError, "invalid fd type (%s, expected integer)", args[0].Type().Value())
	}
	return open(t, self, args)
}

func closeNumber(t *object.Thread, f *file, _ object.Args) (object.Value, error) {
	if isStandard(f.fd) {
		return object.Value{}, t.Raise(object.PermissionError, "the standard streams are the host's, and cannot be closed")
	}
	if err := object.State[openFiles](t).release(t, f.descriptor); err != nil {
		return object.Value{}, Error(t, err)
	}
	return object.None, nil
}

func closeRange(t *object.Thread, _ object.Value, args object.Args) (object.Value, error) {
	low, high, err := twoInts(t, args)
	if err != nil {
		return object.Value{}, err
	}
	registry := object.State[openFiles](t)
	for _, d := range registry.descriptors {
		if d != nil && low <= d.number && d.number < high {
			_ = registry.release(t, d) // The function is documented to ignore errors.
		}
	}
	return object.None, t.Spend(len(registry.descriptors))
}

// syncNumber has nothing to do for a file without a Sync method, whose writes have all been made.
func syncNumber(t *object.Thread, _ object.Value, args object.Args) (object.Value, error) {
	number, err := args[0], error(nil)
	if !number.IsInt() {
		if number, err = t.CallOptional(number, "fileno"); err == nil && number.Absent() {
			err = t.Raise(object.TypeError, "argument must be an int, or have a fileno() method.")
		}
	}
	if err != nil {
		return object.Value{}, err
	}
	f, err := numbered(t, number)
	if err != nil {
		return object.Value{}, err
	}
	if f.console != nil {
		return fileFlush(t, f, nil)
	}
	if host, ok := f.descriptor.host.(interface{ Sync() error }); ok {
		if err := host.Sync(); err != nil {
			return object.Value{}, Error(t, err)
		}
	}
	return object.None, t.Poll()
}

func readNumber(t *object.Thread, f *file, args object.Args) (object.Value, error) {
	size, err := t.ToInt(args[0])
	switch {
	case err != nil:
		return object.Value{}, err
	case size < 0:
		return object.Value{}, Error(t, syscall.EINVAL)
	case !f.read:
		return object.Value{}, Error(t, syscall.EBADF)
	case f.isStream():
		size = min(size, maxChunk) // So that it waits for input only once.
	}
	return fileRead(t, f, object.Args{object.Int(size)})
}

func writeNumber(t *object.Thread, f *file, args object.Args) (object.Value, error) {
	if !f.write {
		return object.Value{}, Error(t, syscall.EBADF)
	}
	n, err := fileWrite(t, f, args)
	if err == nil {
		_, err = fileFlush(t, f, nil)
	}
	return n, err
}

// eachBuffer adds up what transfer returns for each of a sequence of buffers.
func eachBuffer(transfer fileFunc) fileFunc {
	return func(t *object.Thread, f *file, args object.Args) (object.Value, error) {
		var total int64
		err := t.Each(args[0], func(buffer object.Value) error {
			n, err := transfer(t, f, object.Args{buffer})
			if err == nil {
				total += n.Small()
			}
			return err
		})
		return object.Int(total), err
	}
}

// atOffset runs transfer at the offset that is its last argument, and then goes back.
func atOffset(transfer fileFunc, writes bool) fileFunc {
	return func(t *object.Thread, f *file, args object.Args) (object.Value, error) {
		offset, err := t.ToInt(args[1])
		operand := args[0]
		// The operand is converted first: no Python may run while the position is past what was paid for.
		switch {
		case err != nil:
		case writes:
			var data []byte
			if data, err = t.Buffer(operand); err == nil {
				operand, err = t.CopyBytes(data)
			}
			if err == nil {
				t.Push(operand)
				err = f.spendGap(t, int64(offset))
			}
		default:
			operand, err = t.Index(operand)
		}
		if err != nil {
			return object.Value{}, err
		}
		here, err := f.seek(t, 0, io.SeekCurrent)
		if err == nil {
			_, err = f.seek(t, int64(offset), io.SeekStart)
		}
		if err != nil {
			return object.Value{}, err
		}
		result, err := transfer(t, f, object.Args{operand})
		if _, failure := f.seek(t, here, io.SeekStart); err == nil {
			err = failure
		}
		return result, err
	}
}

// seekNumber takes a file to have no hole but the one at its end, as Linux allows.
func seekNumber(t *object.Thread, f *file, args object.Args) (object.Value, error) {
	offset, whence, err := twoInts(t, args)
	if err == nil && (whence == seekData || whence == seekHole) {
		var size int64
		if size, err = f.size(t); err == nil && (offset < 0 || int64(offset) >= size) {
			const enxio = 6
			err = t.RaiseWith(object.OSError, object.Int(enxio), t.Str(errno.Text(enxio)))
		}
		if whence == seekHole {
			offset = int(min(size, math.MaxInt))
		}
		whence = io.SeekStart
	}
	if err != nil {
		return object.Value{}, err
	}
	return fileSeek(t, f, object.Args{object.Int(offset), object.Int(whence)})
}

func truncateNumber(t *object.Thread, f *file, args object.Args) (object.Value, error) {
	size, err := t.Index(args[0])
	if err == nil && f.isStream() {
		err = Error(t, syscall.EINVAL)
	}
	if err == nil {
		_, err = fileTruncate(t, f, object.Args{size})
	}
	return object.None, err
}

func truncatePath(t *object.Thread, self object.Value, args object.Args) (object.Value, error) {
	if args[0].IsInt() {
		return onNumber(truncateNumber)(t, self, args)
	}
	size, err := t.ToInt(args[1])
	if err != nil {
		return object.Value{}, err
	}
	path, err := ToPath(t, args[0])
	if err != nil {
		return object.Value{}, err
	}
	if size < 0 {
		return object.Value{}, Error(t, syscall.EINVAL, path.Given)
	}
	registry := object.State[openFiles](t)
	d, err := registry.open(t, path, mode{access: access{write: true}, flag: os.O_WRONLY})
	if err != nil {
		return object.Value{}, err
	}
	_, err = fileTruncate(t, d.view(), object.Args{object.Int(size)})
	if failure := registry.release(t, d); failure != nil && err == nil {
		err = Error(t, failure, path.Given)
	}
	return object.None, err
}

// DescribeNumber is os.fstat. The standard streams seem to be pipes, whatever the host's are.
func DescribeNumber(t *object.Thread, number object.Value) (info fs.FileInfo, err error) {
	f, err := numbered(t, number)
	if err != nil {
		return nil, err
	}
	if f.isStream() {
		return deviceInfo(fs.ModeNamedPipe | 0o600), nil
	}
	if host, ok := f.descriptor.host.(describer); ok {
		info, err = host.Stat()
	} else if err = fs.ErrPermission; t.Host.Files.Stat != nil {
		info, err = t.Host.Files.Stat(t.Context(), f.descriptor.path)
	}
	if err != nil {
		return nil, Error(t, err)
	}
	return info, t.Poll()
}

// deviceInfo describes a stream that is no file of the host's.
type deviceInfo fs.FileMode

func (deviceInfo) Name() string        { return "" }
func (deviceInfo) Size() int64         { return 0 }
func (d deviceInfo) Mode() fs.FileMode { return fs.FileMode(d) }
func (deviceInfo) ModTime() time.Time  { return time.Unix(0, 0) }
func (deviceInfo) IsDir() bool         { return false }
func (deviceInfo) Sys() any            { return nil }
