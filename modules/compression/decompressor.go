package compression

import (
	"errors"
	"math"

	"github.com/gopy/gopy/internal/budget"
	"github.com/gopy/gopy/internal/bzip2"
	"github.com/gopy/gopy/internal/lzma"
	"github.com/gopy/gopy/object"
)

// A decoder is a bzip2.Decoder or an lzma.Decoder.
type decoder interface {
	Step(m budget.Meter, in []byte) (out []byte, used int, err error)
	Done() bool
}

// A queue holds bytes until they are taken from its front.
type queue struct {
	data  []byte
	taken int
}

func (q *queue) rest() []byte { return q.data[q.taken:] }

func (q *queue) add(t *object.Thread, more []byte) (err error) {
	if q.taken > len(q.data)/2 && len(more) > 0 {
		if q.data, err = budget.Append(t, q.data[:0], q.rest()); err != nil {
			return err
		}
		q.taken = 0
	}
	q.data, err = budget.Extend(holding{t}, q.data, more)
	return err
}

type decompressor struct {
	object.Native
	decoder         decoder // Nil after the end or a failure.
	input, output   queue   // The decoder works a step ahead of max_length.
	fault           error   // One in the data, which is raised once the output before it is taken.
	check           lzma.Check
	eof, needsInput bool
	busy            bool // A call has begun, and has not succeeded.
	unused          object.Value
}

func newDecompressor(t *object.Thread, class *object.Type, codec decoder) *decompressor {
	d := object.New[decompressor](t, class)
	d.decoder, d.needsInput, d.unused = codec, true, object.EmptyBytes
	d.noteCheck()
	return d
}

func (d *decompressor) noteCheck() {
	if codec, ok := d.decoder.(*lzma.Decoder); ok {
		d.check = codec.Check()
	}
}

func decompressorGetters() object.Getters {
	return object.Getters{
		attribute("eof", func(d *decompressor) object.Value { return object.Bool(d.eof) }),
		attribute("needs_input", func(d *decompressor) object.Value { return object.Bool(d.needsInput) }),
		attribute("unused_data", func(d *decompressor) object.Value { return d.unused }),
	}
}

func attribute(name string, get func(*decompressor) object.Value) object.Getter {
	return object.Getter{Name: name, Get: func(_ *object.Thread, self object.Value) (object.Value, error) {
		return get(object.As[decompressor](self)), nil
	}}
}

// decompressMethod takes the message for a call after the end, and the error for one after a failure.
func decompressMethod(ended string, failureType *object.Type, failed string) object.Method {
	decompress := func(t *object.Thread, self object.Value, args object.Args) (v object.Value, err error) {
		d := object.As[decompressor](self)
		limit, err := t.ToInt(args[1])
		if err != nil {
			return v, err
		}
		data, err := t.Buffer(args[0])
		switch {
		case err != nil:
			return v, err
		case d.eof:
			return v, t.Raise(object.EOFError, "%s", ended)
		case d.busy:
			return v, t.Raise(failureType, "%s", failed)
		case limit < 0:
			limit = math.MaxInt
		}
		d.busy = true
		v, err = d.run(t, data, limit)
		d.noteCheck()
		if d.busy = err != nil; d.busy || d.eof {
			d.decoder, d.input, d.output, d.needsInput = nil, queue{}, queue{}, false
		}
		return v, raised(t, err)
	}
	return object.Method{Name: "decompress", Params: "data, max_length=-1", Func: decompress}
}

func (d *decompressor) run(t *object.Thread, data []byte, limit int) (v object.Value, err error) {
	queued := len(d.input.rest()) > 0
	if queued {
		if err := d.input.add(t, data); err != nil {
			return v, err
		}
		data = d.input.rest()
	}
	out := t.NewBuilder()
	used, err := d.advance(t, data, &out, limit)
	switch waiting := len(d.output.rest()) > 0; {
	case err != nil:
	case d.decoder.Done() && !waiting:
		var unused object.Value
		if unused, err = t.CopyBytes(data[used:]); err == nil {
			d.eof, d.unused = true, unused
		}
	case queued:
		d.input.taken, d.needsInput = d.input.taken+used, !waiting
	default:
		err, d.needsInput = d.input.add(t, data[used:]), !waiting
	}
	if err != nil {
		return v, err
	}
	return out.Bytes()
}

// advance decodes until there is more output than limit, or no more input.
func (d *decompressor) advance(t *object.Thread, in []byte, out *object.Builder, limit int) (used int, err error) {
	for {
		ready := d.output.rest()
		n := min(len(ready), limit-out.Len())
		d.output.taken += n
		if out.AddBytes(ready[:n]); out.Err() != nil || n < len(ready) {
			return used, out.Err()
		}
		if d.fault != nil {
			return used, d.fault
		}
		plain, n, err := d.decoder.Step(holding{t}, in[used:])
		if faultType(err) != nil {
			d.fault = err
		} else if err != nil || n == 0 && len(plain) == 0 {
			return used, err
		}
		used += n
		if err := d.output.add(t, plain); err != nil {
			return used, err
		}
		if err := t.Spend(64 + n + len(plain)/16); err != nil {
			return used, err
		}
	}
}

// faultType returns the exception for a codec's own error, and nil for any other.
func faultType(err error) *object.Type {
	if _, ok := errors.AsType[lzma.Error](err); ok {
		return lzmaError
	}
	if _, ok := errors.AsType[bzip2.Error](err); ok {
		return object.OSError
	}
	return nil
}

func raised(t *object.Thread, err error) error {
	if class := faultType(err); class != nil {
		return t.Raise(class, "%s", err)
	}
	return err
}
