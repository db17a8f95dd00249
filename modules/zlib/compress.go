package zlib

import (
	"bytes"
	"compress/flate"
	"io"
	"slices"

	"github.com/gopy/gopy/internal/deflate"
	"github.com/gopy/gopy/object"
)

var compressorType = object.NewType("zlib.Compress", 0, object.ObjectType)

type compressor struct {
	object.Native
	digest
	level, windowBits int
	writer            encoder `heap:"host"` // Nil once the stream is finished.
	out               bytes.Buffer
}

// An encoder is a flate.Writer, or a deflate.Writer if the window is less than the largest.
type encoder interface {
	io.WriteCloser
	Flush() error
}

// ForeignBytes implements object.Sizer.
func (c *compressor) ForeignBytes() int {
	switch w := c.writer.(type) {
	case nil:
		return 0
	case *deflate.Writer:
		return w.Bytes()
	default:
		return writerBytes
	}
}

// growing accounts for what work adds to the buffers, which is at most a few blocks.
func (c *compressor) growing(t *object.Thread, work func()) {
	writer, out := c.ForeignBytes(), c.out.Cap()
	work()
	t.Account(max(c.ForeignBytes()-writer, 0) + c.out.Cap() - out)
}

// write cannot fail, since writes to the buffer do not. Neither can flush.
func (c *compressor) write(t *object.Thread, data []byte) {
	c.growing(t, func() { _, _ = c.writer.Write(data) })
}

func (c *compressor) flush(t *object.Thread) {
	c.growing(t, func() { _ = c.writer.Flush() })
}

func compressorClass() *object.Class {
	return &object.Class{
		Type: compressorType,
		Methods: object.Methods{
			{Name: "__copy__", Func: compressorCopy},
			{Name: "__deepcopy__", Params: "memo, /", Func: compressorCopy},
			{Name: "compress", Params: "data, /", Func: compressorCompress},
			{Name: "copy", Func: compressorCopy},
			{Name: "flush", Params: "mode=4, /", Func: compressorFlush},
		},
		Hidden: true,
	}
}

// start returns nil if the level or wbits is out of range.
func start(t *object.Thread, levelArg, wbitsArg, zdict object.Value) (*compressor, error) {
	level, err := t.ToInt(levelArg)
	if err != nil {
		return nil, err
	}
	wbits, err := t.ToInt(wbitsArg)
	if err != nil {
		return nil, err
	}
	dictionary, err := presetOf(t, zdict)
	f, windowBits, ok := formatOf(wbits)
	if err != nil || !ok || f == eitherFormat || windowBits == 0 || level < flate.DefaultCompression || level > flate.BestCompression {
		return nil, err
	}
	if windowBits == minWindowBits { // The zlib library widens this one, and so takes it only where a header says so.
		if windowBits++; f != zlibFormat {
			return nil, nil
		}
	}
	c := object.New[compressor](t, compressorType)
	c.digest, c.level, c.windowBits = newDigest(f), level, windowBits
	c.growing(t, func() { c.writeHeader(dictionary.id) })
	return c, c.restart(t, dictionary.tail)
}

// restart begins blocks that refer to nothing before them but dictionary.
func (c *compressor) restart(t *object.Thread, dictionary []byte) error {
	if c.windowBits < maxWindowBits && c.level != flate.NoCompression {
		c.growing(t, func() { c.writer = deflate.NewWriter(&c.out, 1<<c.windowBits) })
	} else {
		writer, err := takeWriter(t, &c.out, c.level)
		if err != nil {
			return err
		}
		c.writer = writer
	}
	if len(dictionary) > 0 {
		// A writer from flate.NewWriterDict copies the dictionary into a first block that it
		// stores. So the dictionary is compressed as data, and what that makes is dropped.
		kept := c.out.Len()
		c.write(t, dictionary)
		c.flush(t)
		c.out.Truncate(kept)
	}
	return t.Spend(len(dictionary))
}

func (c *compressor) retire(t *object.Thread) {
	if writer, ok := c.writer.(*flate.Writer); ok {
		*object.State[spare](t) = spare{writer, c.level}
	}
	c.writer = nil
}

func (c *compressor) writeHeader(dictionaryID []byte) {
	switch c.format {
	case gzipFormat:
		const unix = 3
		c.out.WriteString(gzipMagic)
		c.out.Write([]byte{deflated, 0, 0, 0, 0, 0, [...]byte{0, 4, 4, 0, 0, 0, 0, 0, 0, 0, 2}[c.level+1], unix})
	case zlibFormat:
		header := (c.windowBits-minWindowBits)<<12 | deflated<<8 | [...]int{2, 0, 0, 1, 1, 1, 1, 2, 3, 3, 3}[c.level+1]<<6
		if dictionaryID != nil {
			header |= dictionaryFlag
		}
		header += 31 - header%31
		c.out.Write(append([]byte{byte(header >> 8), byte(header)}, dictionaryID...))
	default:
	}
}

// run compresses data, flushes as mode says, and returns the output so far.
func (c *compressor) run(t *object.Thread, data []byte, mode int) (object.Value, error) {
	all := t.NewBuilder()
	for part := range slices.Chunk(data, piece/8) {
		c.add(part)
		c.write(t, part)
		if all.AddBytes(c.out.Next(c.out.Len())); all.Err() != nil {
			return all.Bytes()
		}
		if err := t.Spend(len(part)); err != nil {
			return object.Value{}, err
		}
	}
	if mode == finish {
		c.growing(t, func() { _ = c.writer.Close() })
		c.retire(t)
		c.out.Write(c.trailer())
	} else if mode != noFlush {
		c.flush(t)
	}
	if all.AddBytes(c.out.Next(c.out.Len())); mode == fullFlush {
		c.retire(t)
		if err := c.restart(t, nil); err != nil {
			return object.Value{}, err
		}
	}
	return all.Bytes()
}

func compress(t *object.Thread, _ object.Value, args object.Args) (object.Value, error) {
	c, err := start(t, args[1], args[2], object.Value{})
	if c == nil && err == nil {
		err = t.Raise(errorType, "Bad compression level")
	}
	if err != nil {
		return object.Value{}, err
	}
	data, err := t.Buffer(args[0])
	if err != nil {
		return object.Value{}, err
	}
	return c.run(t, data, finish)
}

func newCompressor(t *object.Thread, _ object.Value, args object.Args) (object.Value, error) {
	memLevel, err := t.ToInt(args[3])
	if err != nil {
		return object.Value{}, err
	}
	strategy, err := t.ToInt(args[4])
	if err != nil {
		return object.Value{}, err
	}
	c, err := start(t, args[0], args[2], args[5])
	if err == nil && (c == nil || args[1] != object.Int(deflated) || memLevel < 1 || memLevel > 9 || strategy < 0 || strategy > 4) {
		err = t.Raise(object.ValueError, "Invalid initialization option")
	}
	if err != nil {
		return object.Value{}, err
	}
	return c.Value(), nil
}

func compressorCompress(t *object.Thread, self object.Value, args object.Args) (object.Value, error) {
	c := object.As[compressor](self)
	data, err := t.Buffer(args[0])
	if err == nil && c.writer == nil {
		err = t.Raise(errorType, "Error -2 while compressing data: inconsistent stream state")
	}
	if err != nil {
		return object.Value{}, err
	}
	return c.run(t, data, noFlush)
}

func compressorFlush(t *object.Thread, self object.Value, args object.Args) (object.Value, error) {
	c := object.As[compressor](self)
	mode, err := t.ToInt(args[0])
	switch {
	case err != nil || mode == noFlush:
		return object.EmptyBytes, err
	case c.writer == nil || mode < noFlush || mode > block:
		return object.Value{}, t.Raise(errorType, "Error -2 while flushing: inconsistent stream state")
	}
	return c.run(t, nil, mode)
}

// compressorCopy ends the block, since a flate.Writer cannot be copied. The copy goes on from there without looking back.
func compressorCopy(t *object.Thread, self object.Value, _ object.Args) (object.Value, error) {
	c := object.As[compressor](self)
	if c.writer == nil {
		return object.Value{}, t.Raise(object.ValueError, "Inconsistent stream state")
	}
	c.flush(t)
	if err := t.Grow(c.out.Len()); err != nil {
		return object.Value{}, err
	}
	clone := object.New[compressor](t, compressorType)
	clone.digest, clone.level, clone.windowBits = c.digest, c.level, c.windowBits
	clone.out.Write(c.out.Bytes())
	if err := clone.restart(t, nil); err != nil {
		return object.Value{}, err
	}
	return clone.Value(), t.SpendBytes(clone.ForeignBytes() + c.out.Len())
}
