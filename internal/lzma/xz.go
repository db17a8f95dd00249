package lzma

import (
	"crypto/sha256"
	"encoding/binary"
	"hash"
	"hash/crc32"
	"hash/crc64"

	"github.com/gopy/gopy/internal/budget"
)

const (
	xzMagic       = "\xfd7zXZ\x00"
	xzHeaderBytes = 12
)

// A Check is the kind of sum that ends each block of an XZ stream.
type Check int

// The Checks. A stream with another is read without checking.
const (
	CheckNone    Check = 0
	CheckCRC32   Check = 1
	CheckCRC64   Check = 4
	CheckSHA256  Check = 10
	MaxCheck     Check = 15
	CheckUnknown Check = 16
)

// Supported reports whether the check can be computed.
func (c Check) Supported() bool {
	return c == CheckNone || c == CheckCRC32 || c == CheckCRC64 || c == CheckSHA256
}

func (c Check) size() int {
	if c == CheckNone {
		return 0
	}
	return 4 << ((c - 1) / 3)
}

// A tally is what is known of a block so far.
type tally struct {
	check                 Check
	header, packed, plain uint64 // Sizes.
	crc                   uint64
	sha                   hash.Hash
}

func newTally(check Check, headerSize int) tally {
	t := tally{check: check, header: uint64(headerSize)}
	if check == CheckSHA256 {
		t.sha = sha256.New()
	}
	return t
}

func (t *tally) add(plain []byte, packed int) {
	t.plain, t.packed = t.plain+uint64(len(plain)), t.packed+uint64(packed)
	switch t.check {
	case CheckCRC32:
		t.crc = uint64(crc32.Update(uint32(t.crc), crc32.IEEETable, plain))
	case CheckCRC64:
		t.crc = crc64.Update(t.crc, crc64.MakeTable(crc64.ECMA), plain)
	case CheckSHA256:
		t.sha.Write(plain)
	default:
	}
}

// trailer returns the block's padding, and its sum if that can be computed.
func (t *tally) trailer() []byte {
	padding := make([]byte, -t.packed%4)
	switch t.check {
	case CheckCRC32:
		return binary.LittleEndian.AppendUint32(padding, uint32(t.crc))
	case CheckCRC64:
		return binary.LittleEndian.AppendUint64(padding, t.crc)
	case CheckSHA256:
		return t.sha.Sum(padding)
	default:
		return padding
	}
}

// An index lists the blocks of a stream.
type index struct {
	count   uint64
	records []byte
}

func (x *index) add(m budget.Meter, t *tally) (err error) {
	record := binary.AppendUvarint(nil, t.header+t.packed+uint64(t.check.size()))
	x.count++
	x.records, err = budget.Extend(m, x.records, binary.AppendUvarint(record, t.plain))
	return err
}

// ending returns the index and the footer. The format allows only one spelling of them, so a decoder compares.
func (x *index) ending(m budget.Meter, check Check) ([]byte, error) {
	out, err := budget.Enlarge(m, binary.AppendUvarint([]byte{0}, x.count), len(x.records)+32)
	if err == nil {
		out, err = budget.Append(m, out, x.records)
	}
	out = seal(pad(out))
	fields := append(binary.LittleEndian.AppendUint32(nil, uint32(len(out)/4-1)), 0, byte(check))
	out = append(binary.LittleEndian.AppendUint32(out, crc32.ChecksumIEEE(fields)), fields...)
	return append(out, "YZ"...), err
}

func pad(data []byte) []byte { return append(data, make([]byte, -len(data)&3)...) }

func seal(data []byte) []byte {
	return binary.LittleEndian.AppendUint32(data, crc32.ChecksumIEEE(data))
}

func isSealed(data []byte) bool {
	end := len(data) - 4
	return crc32.ChecksumIEEE(data[:end]) == binary.LittleEndian.Uint32(data[end:])
}

func blockHeader(chain []Filter) []byte {
	header := []byte{0, byte(len(chain) - 1)}
	for _, f := range chain {
		properties, _ := f.Properties() // The chain was checked.
		header = append(append(header, byte(f.ID), byte(len(properties))), properties...)
	}
	header = pad(header)
	header[0] = byte(len(header) / 4)
	return seal(header)
}

// parseBlockHeader returns unknownSize for a size that the header leaves out.
func parseBlockHeader(header []byte) (chain []Filter, packed, plain uint64, err error) {
	const reserved, hasPacked, hasPlain = 0x3c, 0x40, 0x80
	if !isSealed(header) {
		return nil, 0, 0, ErrCorrupt
	}
	flags, rest := header[1], header[2:len(header)-4]
	if flags&reserved != 0 {
		return nil, 0, 0, ErrOptions
	}
	number := func(present bool) uint64 {
		if !present {
			return unknownSize
		}
		value, n := binary.Uvarint(rest)
		if n <= 0 || n > 9 || n > 1 && rest[n-1] == 0 {
			err = ErrCorrupt
			return 0
		}
		rest = rest[n:]
		return value
	}
	packed, plain = number(flags&hasPacked != 0), number(flags&hasPlain != 0)
	for range flags%4 + 1 {
		id, size := number(true), number(true)
		if err != nil || id >= 1<<62 || size > uint64(len(rest)) {
			return nil, 0, 0, ErrCorrupt
		}
		f, err := ParseProperties(id, rest[:size])
		if err != nil {
			return nil, 0, 0, err
		}
		chain, rest = append(chain, f), rest[size:]
	}
	for _, b := range rest {
		if b != 0 {
			return nil, 0, 0, ErrOptions
		}
	}
	return chain, packed, plain, nil
}
