// Package zlib is Python's zlib module. What it compresses is valid for any zlib, but is
// not byte for byte what that library makes. It is not for importing by hosts.
package zlib

import (
	"encoding/binary"
	"hash/crc32"
	"math"
	"slices"

	"github.com/gopy/gopy/object"
)

var errorType = object.NewExceptionType("zlib.error", object.ExceptionType)

const (
	deflated  = 8
	noFlush   = 0
	fullFlush = 3
	finish    = 4
	block     = 5
	// piece is how much is checked or compressed between two looks at the budget.
	piece = 32 << 10
)

// Module describes zlib.
func Module() *object.ModuleDef {
	return &object.ModuleDef{
		Name: "zlib",
		Doc:  "Compression in the zlib, gzip and raw DEFLATE formats.",
		Functions: object.Methods{
			{Name: "adler32", Params: "data, value=1, /", Func: summing(zlibFormat)},
			{Name: "compress", Params: "data, /, level=-1, wbits=15", Func: compress},
			{Name: "compressobj", Params: "level=-1, method=8, wbits=15, memLevel=8, strategy=0, zdict=?", Func: newCompressor},
			{Name: "crc32", Params: "data, value=0, /", Func: summing(gzipFormat)},
			{Name: "decompress", Params: "data, /, wbits=15, bufsize=16384", Func: decompress},
			{Name: "decompressobj", Params: "wbits=15, zdict=?", Func: newDecompressor},
		},
		Classes: []*object.Class{{Type: errorType}, compressorClass(), decompressorClass()},
		Init: func(t *object.Thread, m *object.Module) error {
			for _, c := range [...]struct {
				name  string
				value int
			}{
				{"DEFLATED", deflated}, {"DEF_BUF_SIZE", 16 << 10}, {"DEF_MEM_LEVEL", 8}, {"MAX_WBITS", maxWindowBits},
				{"Z_DEFAULT_COMPRESSION", -1}, {"Z_NO_COMPRESSION", 0}, {"Z_BEST_SPEED", 1}, {"Z_BEST_COMPRESSION", 9},
				{"Z_DEFAULT_STRATEGY", 0}, {"Z_FILTERED", 1}, {"Z_HUFFMAN_ONLY", 2}, {"Z_RLE", 3}, {"Z_FIXED", 4},
				{"Z_NO_FLUSH", noFlush}, {"Z_PARTIAL_FLUSH", 1}, {"Z_SYNC_FLUSH", 2}, {"Z_FULL_FLUSH", fullFlush}, {"Z_FINISH", finish}, {"Z_BLOCK", block},
				{"Z_TREES", 6},
			} {
				m.Add(t, c.name, object.Int(c.value))
			}
			return nil
		},
	}
}

// A format is what surrounds the DEFLATE stream.
type format uint8

const (
	rawFormat format = iota
	zlibFormat
	gzipFormat
	eitherFormat // The header decides between zlib and gzip.
)

const (
	gzipMagic      = "\x1f\x8b"
	dictionaryFlag = 0x20
)

// The logarithms of the sizes of window.
const (
	minWindowBits = 8
	maxWindowBits = 15
)

// formatOf splits wbits into a format and the logarithm of the window's size, which is 0 if a header is to give it.
func formatOf(wbits int) (f format, windowBits int, ok bool) {
	if wbits < 0 {
		return rawFormat, -wbits, -maxWindowBits <= wbits && wbits <= -minWindowBits
	}
	return zlibFormat + format(wbits/16), wbits % 16, wbits < 48 && (wbits%16 == 0 || wbits%16 >= minWindowBits)
}

// A digest is the running checksum and size of the plain data.
type digest struct {
	format    format
	sum, size uint32
}

func newDigest(f format) digest {
	if f == zlibFormat {
		return digest{format: f, sum: 1}
	}
	return digest{format: f}
}

// add takes at most a few pieces, so that Adler's sums cannot overflow. Package
// hash/adler32 cannot go on from a given sum.
func (d *digest) add(data []byte) {
	switch d.size += uint32(len(data)); d.format {
	case gzipFormat:
		d.sum = crc32.Update(d.sum, crc32.IEEETable, data)
	case zlibFormat:
		const modulus = 65521
		low, high := uint64(d.sum&math.MaxUint16), uint64(d.sum>>16)
		for _, b := range data {
			low += uint64(b)
			high += low
		}
		d.sum = uint32(high%modulus<<16 | low%modulus)
	default:
	}
}

func (d *digest) addAll(t *object.Thread, data []byte) error {
	for part := range slices.Chunk(data, piece) {
		d.add(part)
		if err := t.SpendBytes(len(part)); err != nil {
			return err
		}
	}
	return nil
}

func (d *digest) trailer() []byte {
	switch d.format {
	case gzipFormat:
		return binary.LittleEndian.AppendUint32(binary.LittleEndian.AppendUint32(nil, d.sum), d.size)
	case zlibFormat:
		return binary.BigEndian.AppendUint32(nil, d.sum)
	default:
		return nil
	}
}

func summing(f format) object.Func {
	return func(t *object.Thread, _ object.Value, args object.Args) (object.Value, error) {
		start, err := t.Index(args[1])
		if err == nil {
			start, err = t.Binary(object.And, start, object.Int(int64(math.MaxUint32)))
		}
		if err != nil {
			return object.Value{}, err
		}
		data, err := t.Buffer(args[0])
		d := digest{format: f, sum: uint32(start.Small())}
		if err == nil {
			err = d.addAll(t, data)
		}
		return object.Int(d.sum), err
	}
}

// A preset is what a stream needs of a zdict argument.
type preset struct {
	tail []byte
	id   []byte // Nil if there is no dictionary.
}

func presetOf(t *object.Thread, v object.Value) (preset, error) {
	if v.Absent() {
		return preset{}, nil
	}
	data, err := t.Buffer(v)
	d := newDigest(zlibFormat)
	if err == nil {
		err = d.addAll(t, data)
	}
	tail := slices.Clone(data[max(len(data)-piece, 0):])
	t.Account(cap(tail))
	return preset{tail, d.trailer()}, err
}
