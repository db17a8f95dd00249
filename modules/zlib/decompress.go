package zlib

import (
	"bytes"
	"cmp"
	"encoding/binary"
	"errors"
	"hash/crc32"
	"math"
	"slices"

	"github.com/gopy/gopy/internal/inflate"
	"github.com/gopy/gopy/object"
)

var decompressorType = object.NewType("zlib.Decompress", 0, object.ObjectType)

type decompressor struct {
	object.Native
	progress
	inflater inflate.Inflater
}

// progress is the state of a decompressor that a copy can share.
type progress struct {
	digest
	dictionary   preset
	windowBits   int // The most that a header may ask for.
	started, eof bool
	failure      error
	held         []byte // Input that was accepted, but is not yet enough to decode.
	unused, tail object.Value
}

func decompressorClass() *object.Class {
	return &object.Class{
		Type: decompressorType,
		Methods: object.Methods{
			{Name: "__copy__", Func: decompressorCopy},
			{Name: "__deepcopy__", Params: "memo, /", Func: decompressorCopy},
			{Name: "copy", Func: decompressorCopy},
			{Name: "decompress", Params: "data, /, max_length=0", Func: decompressorDecompress},
			{Name: "flush", Params: "length=16384, /", Func: decompressorFlush},
		},
		Getters: object.Getters{
			attribute("eof", func(d *decompressor) object.Value { return object.Bool(d.eof) }),
			attribute("unconsumed_tail", func(d *decompressor) object.Value { return d.tail }),
			attribute("unused_data", func(d *decompressor) object.Value { return d.unused }),
		},
		Hidden: true,
	}
}

func attribute(name string, get func(*decompressor) object.Value) object.Getter {
	return object.Getter{Name: name, Get: func(_ *object.Thread, self object.Value) (object.Value, error) {
		return get(object.As[decompressor](self)), nil
	}}
}

func newDecompressor(t *object.Thread, _ object.Value, args object.Args) (object.Value, error) {
	wbits, err := t.ToInt(args[0])
	if err != nil {
		return object.Value{}, err
	}
	f, windowBits, ok := formatOf(wbits)
	if !ok {
		return object.Value{}, t.Raise(object.ValueError, "Invalid initialization option")
	}
	d := object.New[decompressor](t, decompressorType)
	if d.dictionary, err = presetOf(t, args[1]); err != nil {
		return object.Value{}, err
	}
	d.digest, d.unused, d.tail = newDigest(f), object.EmptyBytes, object.EmptyBytes
	d.windowBits = cmp.Or(windowBits, maxWindowBits)
	d.inflater.SetDictionary(d.dictionary.tail)
	return d.Value(), t.Grow(d.inflater.Bytes())
}

func decompressorCopy(t *object.Thread, self object.Value, _ object.Args) (object.Value, error) {
	d, clone := object.As[decompressor](self), object.New[decompressor](t, decompressorType)
	clone.progress, clone.inflater = d.progress, d.inflater.Clone()
	return clone.Value(), t.Grow(clone.inflater.Bytes())
}

var (
	errNeedDictionary = errors.New("a dictionary is needed")
	errInterrupted    = errors.New("inconsistent stream state")
)

// incomplete is the length of a header that has not all arrived.
const incomplete = -1

func (d *decompressor) headerLength(in []byte) (int, error) {
	switch {
	case d.format == rawFormat:
		return 0, nil
	case len(in) < 2:
		return incomplete, nil
	case d.format != zlibFormat && string(in[:2]) == gzipMagic:
		d.digest = newDigest(gzipFormat)
		return gzipHeaderLength(in)
	case d.format == gzipFormat || binary.BigEndian.Uint16(in)%31 != 0:
		return 0, inflate.Error("incorrect header check")
	case in[0]%16 != deflated:
		return 0, inflate.Error("unknown compression method")
	case minWindowBits+int(in[0]/16) > d.windowBits:
		return 0, inflate.Error("invalid window size")
	}
	switch d.digest = newDigest(zlibFormat); {
	case in[1]&dictionaryFlag == 0:
		return 2, nil
	case len(in) < 6:
		return incomplete, nil
	case !bytes.Equal(in[2:6], d.dictionary.id):
		return 0, errNeedDictionary
	}
	return 6, nil
}

// gzipHeaderLength follows RFC 1952.
func gzipHeaderLength(in []byte) (int, error) {
	const hasCheck, hasExtra, hasName, hasComment, reserved = 2, 4, 8, 16, 0xe0
	n := 10
	switch {
	case len(in) < n+2:
		return incomplete, nil
	case in[2] != deflated:
		return 0, inflate.Error("unknown compression method")
	case in[3]&reserved != 0:
		return 0, inflate.Error("unknown header flags set")
	case in[3]&hasExtra != 0:
		n += 2 + int(binary.LittleEndian.Uint16(in[n:]))
	}
	for _, text := range [...]byte{hasName, hasComment} {
		if in[3]&text != 0 {
			end := bytes.IndexByte(in[min(n, len(in)):], 0)
			if n += end + 1; end < 0 {
				return incomplete, nil
			}
		}
	}
	switch end := n + int(in[3]&hasCheck); {
	case end > len(in):
		return incomplete, nil
	case end > n && binary.LittleEndian.Uint16(in[n:]) != uint16(crc32.ChecksumIEEE(in[:n])):
		return 0, inflate.Error("header crc mismatch")
	default:
		return end, nil
	}
}

// advance decodes until out has limit bytes or the input runs out, and returns the rest of that.
func (d *decompressor) advance(t *object.Thread, in []byte, out *object.Builder, limit int) ([]byte, error) {
	if !d.started {
		n, err := d.headerLength(in)
		if err != nil || n == incomplete {
			return in, err
		}
		in, d.started = in[n:], true
	}
	for !d.inflater.Done() {
		before := d.inflater.Bytes()
		plain, used, progress, err := d.inflater.Step(in, limit-out.Len())
		t.Account(max(d.inflater.Bytes()-before, 0))
		d.add(plain)
		if out.AddBytes(plain); err == nil {
			err = out.Err()
		}
		if err == nil {
			err = t.Spend(512 + len(plain)/16)
		}
		if in = in[used:]; err != nil || !progress {
			return in, err
		}
	}
	switch want := d.trailer(); {
	case d.eof || len(in) < len(want):
		return in, nil
	case bytes.HasPrefix(in, want):
		d.eof = true
		return in[len(want):], nil
	case bytes.HasPrefix(in, want[:4]):
		return in, inflate.Error("incorrect length check")
	}
	return in, inflate.Error("incorrect data check")
}

func (d *decompressor) run(t *object.Thread, data []byte, limit int) (object.Value, error) {
	if len(d.held) > 0 {
		if err := t.Charge(len(d.held) + len(data)); err != nil {
			return object.Value{}, err
		}
		data = slices.Concat(d.held, data)
	}
	out, err := t.NewBuilder(), d.failure
	if err == nil {
		data, err = d.advance(t, data, &out, limit)
	}
	if err == nil {
		err = d.keep(t, data, out.Len() == limit)
	}
	if err == nil {
		return out.Bytes()
	}
	// The stream cannot go on after any failure, since its output was lost.
	corrupt, isCorrupt := errors.AsType[inflate.Error](err)
	switch d.failure = err; {
	case isCorrupt:
		err = t.Raise(errorType, "Error -3 while decompressing data: %s", corrupt)
	case errors.Is(err, errNeedDictionary):
		err = t.Raise(errorType, "Error 2 while decompressing data")
	case errors.Is(err, errInterrupted):
		err = t.Raise(errorType, "Error -2 while decompressing data: %s", err)
	default: // The budget's, which belongs to this call alone.
		d.failure = errInterrupted
	}
	return object.Value{}, err
}

// keep puts the input that is left where the next call, or the script, will find it.
func (d *decompressor) keep(t *object.Thread, rest []byte, full bool) error {
	held := len(rest)
	if d.eof || full && !d.inflater.MidByte() {
		held = 0
	} else if full {
		held = 1
	}
	if err := t.Grow(held); err != nil {
		return err
	}
	others, err := t.CopyBytes(rest[held:])
	if err != nil {
		return err
	}
	if d.held, d.tail = slices.Clone(rest[:held]), others; !d.eof {
		return nil
	}
	unused, err := t.Binary(object.Add, d.unused, others)
	d.tail, d.unused = object.EmptyBytes, unused.Or(d.unused)
	return err
}

func decompressorDecompress(t *object.Thread, self object.Value, args object.Args) (object.Value, error) {
	limit, err := t.ToInt(args[1])
	switch {
	case err != nil:
		return object.Value{}, err
	case limit < 0:
		return object.Value{}, t.Raise(object.ValueError, "max_length must be non-negative")
	case limit == 0:
		limit = math.MaxInt
	}
	data, err := t.Buffer(args[0])
	if err != nil {
		return object.Value{}, err
	}
	return object.As[decompressor](self).run(t, data, limit)
}

func decompressorFlush(t *object.Thread, self object.Value, args object.Args) (object.Value, error) {
	length, err := t.ToInt(args[0])
	if err == nil && length <= 0 {
		err = t.Raise(object.ValueError, "length must be greater than zero")
	}
	if err != nil {
		return object.Value{}, err
	}
	return decompressorDecompress(t, self, object.Args{object.As[decompressor](self).tail, object.Int(0)})
}

func decompress(t *object.Thread, self object.Value, args object.Args) (object.Value, error) {
	d, err := newDecompressor(t, self, object.Args{args[1], {}})
	if object.IsRaised(err, object.ValueError) {
		err = t.Raise(errorType, "Error -2 while preparing to decompress data: inconsistent stream state")
	}
	if err != nil {
		return object.Value{}, err
	}
	plain, err := decompressorDecompress(t, d, object.Args{args[0], object.Int(0)})
	if err == nil && !object.As[decompressor](d).eof {
		err = t.Raise(errorType, "Error -5 while decompressing data: incomplete or truncated stream")
	}
	return plain, err
}
