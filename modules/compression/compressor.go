// Package compression is Python's _bz2 and _lzma modules, whose objects behave alike. What they compress is
// valid for any reader, but is not byte for byte what CPython makes. It is not for importing by hosts.
package compression

import (
	"slices"

	"github.com/gopy/gopy/internal/budget"
	"github.com/gopy/gopy/object"
)

// holding is the Meter of a codec, whose memory the census finds through the object that holds it.
type holding struct{ *object.Thread }

func (h holding) Charge(bytes int) error { return h.Grow(bytes) }

// An encoder is a bzip2.Encoder or an lzma.Encoder.
type encoder interface {
	Write(m budget.Meter, data []byte) ([]byte, error)
	Close(m budget.Meter) ([]byte, error)
}

type compressor struct {
	object.Native
	encoder encoder // Nil after flush or a failure.
	flushed bool
	busy    bool // A call has begun, and has not succeeded.
}

func compressorMethods() object.Methods {
	return object.Methods{
		{Name: "compress", Params: "data, /", Func: compressorCompress},
		{Name: "flush", Func: compressorFlush},
	}
}

// run ends the compressor if work fails, since output was lost.
func (c *compressor) run(t *object.Thread, work func(out *object.Builder) error) (v object.Value, err error) {
	if c.busy {
		return v, t.Raise(object.ValueError, "Compressor is unusable after a previous error")
	}
	c.busy = true
	out := t.NewBuilder()
	if err = work(&out); err == nil {
		v, err = out.Bytes()
	}
	if c.busy = err != nil; c.busy || c.flushed {
		c.encoder = nil
	}
	return v, err
}

func compressorCompress(t *object.Thread, self object.Value, args object.Args) (object.Value, error) {
	c := object.As[compressor](self)
	data, err := t.Buffer(args[0])
	if err == nil && c.flushed {
		err = t.Raise(object.ValueError, "Compressor has been flushed")
	}
	if err != nil {
		return object.Value{}, err
	}
	return c.run(t, func(out *object.Builder) error {
		for piece := range slices.Chunk(data, budget.PieceBytes) {
			packed, err := c.encoder.Write(holding{t}, piece)
			if err != nil {
				return err
			}
			if out.AddBytes(packed); out.Err() != nil {
				return out.Err()
			}
			if err := t.Spend(len(piece)); err != nil {
				return err
			}
		}
		return nil
	})
}

func compressorFlush(t *object.Thread, self object.Value, _ object.Args) (object.Value, error) {
	c := object.As[compressor](self)
	if c.flushed {
		return object.Value{}, t.Raise(object.ValueError, "Repeated call to flush()")
	}
	return c.run(t, func(out *object.Builder) error {
		c.flushed = true
		packed, err := c.encoder.Close(holding{t})
		out.AddBytes(packed)
		return err
	})
}
