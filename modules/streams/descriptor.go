package streams

import (
	"context"
	"io"
	"io/fs"
	"os"
	"slices"
	"syscall"

	"github.com/gopy/gopy/object"
)

// A descriptor is a number for one of the host's open files. It is the run's own, and means
// nothing to the operating system.
type descriptor struct {
	*opening
	number int
	// keeper closes, at the end of the run, a descriptor that os.open or os.dup made.
	keeper *file
}

// An opening is what the duplicates of a descriptor share.
type opening struct {
	access
	users int
	path  string
	host  io.ReadWriteCloser `heap:"shared"`
	taken int64              // The bytes read so far.
	// failure came with the last data that was read, and is the result of the next read.
	failure error `heap:"shared"`
}

// leave closes the host's file if d was the last to use it.
func (d *descriptor) leave() error {
	o := d.opening
	d.opening = &opening{access: o.access, host: closedHost{}}
	if o.users--; o.users > 0 {
		return nil
	}
	return o.host.Close()
}

// keep holds d open until the script closes it or the run ends.
func (d *descriptor) keep(t *object.Thread) {
	d.keeper = object.New[file](t, fileType)
	d.keeper.descriptor, d.keeper.closeFD = d, true
	t.OnCollect(d.keeper.Value(), closer{})
}

// readHost returns data or an error, never both.
func (d *opening) readHost(p []byte) (n int, err error) {
	if err, d.failure = d.failure, nil; err != nil {
		return 0, err
	}
	if n, err = d.host.Read(p); n == 0 {
		return 0, err
	}
	if err != io.EOF { //nolint:errorlint // The end is not kept, since a seek or a write may move it.
		d.failure = err
	}
	return n, nil
}

// closedHost takes the place of the host's file once its descriptor is closed.
type closedHost struct{}

func (closedHost) Read([]byte) (int, error)       { return 0, syscall.EBADF }
func (closedHost) Write([]byte) (int, error)      { return 0, syscall.EBADF }
func (closedHost) Seek(int64, int) (int64, error) { return 0, syscall.EBADF }
func (closedHost) Close() error                   { return syscall.EBADF }

func (d *descriptor) isClosed() bool {
	_, closed := d.host.(closedHost)
	return closed
}

type describer interface{ Stat() (fs.FileInfo, error) }

func isFolder(host io.ReadWriteCloser) bool {
	described, ok := host.(describer)
	if !ok {
		return false
	}
	info, err := described.Stat()
	return err == nil && info.IsDir()
}

// openFiles is what a run holds open of the host's.
type openFiles struct {
	descriptors []*descriptor // By number, from firstFileFD; nil where one is free.
	files       []*file       `heap:"weak"` // The script's FileIOs, which this does not keep alive.
	written     int64         `heap:"own"`
	made        int           `heap:"own"`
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

// freeSlot returns the index of the lowest number that is not in use.
func (o *openFiles) freeSlot() int {
	if i := slices.Index(o.descriptors, nil); i >= 0 {
		return i
	}
	return len(o.descriptors)
}

// makeRoom holds the descriptors to the limit, and the FileIOs too, since many can share one.
func (o *openFiles) makeRoom(t *object.Thread, name object.Value) error {
	limit, needsDescriptor := t.Host.Limits.MaxOpenFiles, !name.IsInt()
	full := func() bool { return int64(len(o.files)) >= limit || needsDescriptor && int64(o.freeSlot()) >= limit }
	if full() {
		if _, err := t.Collect(); err != nil {
			return err
		}
	}
	if !full() {
		return t.Spend(len(o.descriptors) / 16)
	}
	const emfile = 24
	return t.RaiseWith(object.OSError, object.Int(emfile), t.Sprintf("Too many open files (the limit is %d)", limit), name)
}

// open asks the host for a file, and gives it a number. It refuses a folder unless the mode admits one.
func (o *openFiles) open(t *object.Thread, path Path, m mode) (*descriptor, error) {
	if err := o.makeRoom(t, path.Given); err != nil {
		return nil, err
	}
	if m.flag&os.O_CREATE != 0 {
		if err := SpendEntry(t); err != nil {
			return nil, err
		}
	}
	host, err := openHost(ChangeContext(t), t, path, m)
	if err != nil {
		return nil, err
	}
	d := o.place(o.freeSlot(), &opening{access: m.access, path: path.Name, host: host})
	if !m.folders && isFolder(host) {
		_ = o.release(t, d) // Nothing was written.
		return nil, Error(t, syscall.EISDIR, path.Given)
	}
	return d, nil
}

// place gives an opening the number of a free slot.
func (o *openFiles) place(slot int, shared *opening) *descriptor {
	o.descriptors = append(o.descriptors, make([]*descriptor, max(0, slot+1-len(o.descriptors)))...)
	shared.users++
	o.descriptors[slot] = &descriptor{opening: shared, number: firstFileFD + slot}
	return o.descriptors[slot]
}

func (o *openFiles) find(t *object.Thread, number int) (*descriptor, error) {
	if c := consoleOf(t); isStandard(number) && c.redirected[number] != nil {
		return c.redirected[number], nil
	}
	if slot := number - firstFileFD; number >= firstFileFD && slot < len(o.descriptors) && o.descriptors[slot] != nil {
		return o.descriptors[slot], nil
	}
	return nil, Error(t, syscall.EBADF)
}

// release closes a descriptor, after what its FileIOs still hold, and returns the host's error.
func (o *openFiles) release(t *object.Thread, d *descriptor) error {
	if d.isClosed() {
		return syscall.EBADF
	}
	for _, f := range o.files {
		if f.descriptor == d && f.owner != nil {
			_ = f.owner.drain(t) // As in flush.
		}
	}
	o.descriptors[d.number-firstFileFD], d.keeper = nil, nil
	return d.leave()
}

// closeAll guards each of its calls to the host, so that a panic in one leaves no file open.
// Nobody is left to hear of other failures.
func (o *openFiles) closeAll(t *object.Thread) {
	var parts []func()
	for _, f := range o.files {
		if f.owner != nil && f.descriptor != nil && !f.descriptor.isClosed() {
			parts = append(parts, func() { _ = f.owner.drain(t) })
		}
	}
	c := consoleOf(t)
	for _, d := range slices.Concat(o.descriptors, c.redirected[:]) {
		if d != nil {
			parts = append(parts, func() { _ = d.leave() })
		}
	}
	t.GuardEach(parts...)
	o.files, o.descriptors, c.redirected = nil, nil, [firstFileFD]*descriptor{}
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

func openHost(ctx context.Context, t *object.Thread, path Path, m mode) (io.ReadWriteCloser, error) {
	if path.Name == NullDevice {
		return nullDevice{}, nil
	}
	changes := m.flag&(os.O_WRONLY|os.O_RDWR) != 0
	if t.Host.Files.Open == nil || changes && !t.Host.Profile.ChangeFiles {
		return nil, AccessError(t, fs.ErrPermission, changes, path)
	}
	host, err := t.Host.Files.Open(ctx, path.Name, m.flag)
	if err != nil {
		return nil, AccessError(t, err, changes, path)
	}
	return host, nil
}

// BoundTo implements object.Binding.
func (o *opening) BoundTo() string {
	switch o.host.(type) {
	case closedHost:
		return ""
	case streamHost:
		return "a duplicate of a standard stream"
	}
	return "the open file '" + o.path + "'"
}
