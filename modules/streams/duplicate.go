package streams

import (
	"cmp"
	"io"
	"syscall"

	"github.com/gopy/gopy/object"
)

// maxDescriptor bounds the table of descriptors when the limit on open files does not.
const maxDescriptor = 1 << 16

// A streamHost stands for one of the host's streams in a duplicate of its descriptor.
type streamHost struct {
	t  *object.Thread
	fd int
}

func (s streamHost) Read(p []byte) (int, error) {
	n, err := consoleOf(s.t).readHost(s.t, p)
	if n == 0 {
		return 0, cmp.Or(err, io.EOF)
	}
	return n, err
}

func (s streamHost) Write(p []byte) (int, error) {
	c := consoleOf(s.t)
	if err := c.writeHost(s.t, s.fd, object.StringOf(p)); err != nil {
		return 0, err
	}
	return len(p), c.flush(s.t)
}

func (streamHost) Close() error { return nil }

func (d *descriptor) writeAll(t *object.Thread, data string) error {
	f := d.view()
	err := f.admit(t, len(data))
	if err == nil {
		_, err = f.send(t, object.BytesOf(data))
	}
	return err
}

// openingOf returns what a duplicate of a number would share.
func (o *openFiles) openingOf(t *object.Thread, number int) (*opening, error) {
	if isStandard(number) && consoleOf(t).redirected[number] == nil {
		return &opening{access: accessOf(number), host: streamHost{t, number}}, nil
	}
	d, err := o.find(t, number)
	if err != nil {
		return nil, err
	}
	return d.opening, nil
}

func duplicate(t *object.Thread, _ object.Value, args object.Args) (object.Value, error) {
	o := object.State[openFiles](t)
	number, err := t.ToInt(args[0])
	if err == nil {
		err = o.makeRoom(t, object.None) // It may run finalisers, which may close the original.
	}
	if err != nil {
		return object.Value{}, err
	}
	shared, err := o.openingOf(t, number)
	if err != nil {
		return object.Value{}, err
	}
	d := o.place(o.freeSlot(), shared)
	d.keep(t)
	return object.Int(d.number), nil
}

func duplicateOnto(t *object.Thread, _ object.Value, args object.Args) (object.Value, error) {
	o, c := object.State[openFiles](t), consoleOf(t)
	from, to, err := twoInts(t, args)
	if err == nil {
		err = cmp.Or(o.flush(t), t.Spend(max(0, min(to, maxDescriptor))/16))
	}
	if err != nil {
		return object.Value{}, err
	}
	shared, err := o.openingOf(t, from)
	slot := to - firstFileFD
	switch {
	case err != nil || from == to:
		return object.Int(to), err
	case to < 0 || int64(slot) >= min(t.Host.Limits.MaxOpenFiles, maxDescriptor):
		return object.Value{}, Error(t, syscall.EBADF)
	case isStandard(to):
		c.redirect(to, shared)
	case slot < len(o.descriptors) && o.descriptors[slot] != nil:
		o.descriptors[slot].join(shared)
	default:
		o.place(slot, shared).keep(t)
	}
	return object.Int(to), nil
}

// join moves d, and so every FileIO that has its number, to another opening.
func (d *descriptor) join(shared *opening) {
	shared.users++
	old := descriptor{opening: d.opening}
	d.opening = shared
	_ = old.leave() // As on Linux, dup2 does not report a failure to close.
}

func (c *console) redirect(fd int, shared *opening) {
	if c.redirected[fd] == nil {
		c.redirected[fd] = &descriptor{opening: &opening{host: closedHost{}}, number: fd}
	}
	c.redirected[fd].join(shared)
	if s, ok := shared.host.(streamHost); ok && s.fd == fd { // The host's own stream is back.
		c.redirected[fd] = nil
	}
}
