// Package lzma reads and writes LZMA, LZMA2 and their filters, raw or in the .lzma and .xz formats, a piece at a
// time and inside a budget. Dictionaries grow with the data. After any error, an Encoder or a Decoder must not
// be used again.
package lzma

import (
	"encoding/binary"
	"math"
)

// An Error is a fault in the data or the options, in the words that Python has for it.
type Error string

func (e Error) Error() string { return string(e) }

// The Errors.
const (
	ErrCheck    Error = "Unsupported integrity check"
	ErrCorrupt  Error = "Corrupt input data"
	ErrFormat   Error = "Input format not supported by decoder"
	ErrMemLimit Error = "Memory usage limit exceeded"
	ErrMisuse   Error = "Internal error"
	ErrOptions  Error = "Invalid or unsupported options"
)

// A Format is what surrounds the compressed data.
type Format int

// The Formats. Auto is XZ or Alone, as the first byte says.
const (
	Auto Format = iota
	XZ
	Alone
	Raw
)

// The IDs of filters.
const (
	Delta    = 3
	X86      = 4
	PowerPC  = 5
	IA64     = 6
	ARM      = 7
	ARMThumb = 8
	SPARC    = 9
	LZMA2    = 0x21
	LZMA1    = 0x4000000000000001
)

// The modes and match finders that a Filter may name. The encoder has one of each, whichever is named.
const (
	ModeFast, ModeNormal    = 1, 2
	HC3, HC4, BT2, BT3, BT4 = 3, 4, 18, 19, 20
)

const (
	// MaxFilters is the length of the longest chain.
	MaxFilters = 4
	// Extreme is a flag of a preset.
	Extreme = 1 << 31

	minDictSize = 4 << 10
	maxDictSize = 1536 << 20 // For writing.
)

// A Filter is one link of a chain, which ends in LZMA1 or LZMA2.
type Filter struct {
	ID                                uint64
	DictSize, LC, LP, PB              uint32
	Mode, NiceLen, MatchFinder, Depth uint32
	Dist                              uint32 // Of Delta.
	StartOffset                       uint32 // Of the filters for machine code.
}

// Preset returns the options of a level from 0 to 9, which may have the flag Extreme.
func Preset(id uint64, preset uint32) (f Filter, ok bool) {
	level := preset &^ Extreme
	if level > 9 {
		return f, false
	}
	f = Filter{ID: id, LC: 3, PB: 2, Mode: ModeNormal, MatchFinder: BT4, NiceLen: 128}
	f.DictSize = 1 << [...]int{18, 20, 21, 22, 22, 23, 23, 24, 25, 26}[level]
	if f.Depth = [...]uint32{4, 6, 8, 12, 16, 24, 32, 48, 64, 96}[level]; preset&Extreme != 0 {
		f.Depth, f.NiceLen = 2*f.Depth, maxMatch
	}
	return f, true
}

// Compresses reports whether the filter is LZMA1 or LZMA2.
func (f Filter) Compresses() bool { return f.ID == LZMA1 || f.ID == LZMA2 }

// Branches reports whether the filter is one for machine code.
func (f Filter) Branches() bool { return X86 <= f.ID && f.ID <= SPARC }

func (f Filter) hasValidBits() bool { return f.LC <= 4 && f.LP <= 4 && f.LC+f.LP <= 4 && f.PB <= 4 }

func (f Filter) bitsByte() byte { return byte((f.PB*5+f.LP)*9 + f.LC) }

func (f *Filter) setBits(b byte) bool {
	f.LC, f.LP, f.PB = uint32(b%9), uint32(b/9%5), uint32(b/45)
	return f.hasValidBits()
}

func (f Filter) canEncode() bool {
	switch f.MatchFinder {
	case HC3, HC4, BT2, BT3, BT4:
		return f.hasValidBits() && minDictSize <= f.DictSize && f.DictSize <= maxDictSize &&
			minMatch <= f.NiceLen && f.NiceLen <= maxMatch && (f.Mode == ModeFast || f.Mode == ModeNormal)
	}
	return false
}

const maxDictCode = 40

func dictSizeOf(code byte) uint32 {
	if code == maxDictCode {
		return math.MaxUint32
	}
	return uint32(2|code&1) << (code/2 + 11)
}

// dictCode rounds a size up to a power of two or one and a half times one.
func dictCode(size uint32) (code byte) {
	for dictSizeOf(code) < size {
		code++
	}
	return code
}

// Properties returns the options that a decoder needs, as headers hold them.
func (f Filter) Properties() ([]byte, error) {
	switch {
	case f.ID == LZMA1 && f.hasValidBits():
		return binary.LittleEndian.AppendUint32([]byte{f.bitsByte()}, f.DictSize), nil
	case f.ID == LZMA2:
		return []byte{dictCode(f.DictSize)}, nil
	case f.ID == Delta && f.Dist-1 < maxDeltaDist:
		return []byte{byte(f.Dist - 1)}, nil
	case f.Branches() && f.StartOffset == 0:
		return nil, nil
	case f.Branches():
		return binary.LittleEndian.AppendUint32(nil, f.StartOffset), nil
	}
	return nil, ErrMisuse
}

// ParseProperties is the reverse of Properties.
func ParseProperties(id uint64, data []byte) (Filter, error) {
	f := Filter{ID: id}
	switch {
	case id == LZMA1 && len(data) == 5 && f.setBits(data[0]):
		f.DictSize = binary.LittleEndian.Uint32(data[1:])
	case id == LZMA2 && len(data) == 1 && data[0] <= maxDictCode:
		f.DictSize = dictSizeOf(data[0])
	case id == Delta && len(data) == 1:
		f.Dist = uint32(data[0]) + 1
	case f.Branches() && len(data) == 4:
		f.StartOffset = binary.LittleEndian.Uint32(data)
	case !f.Branches() || len(data) != 0:
		return f, ErrOptions
	}
	return f, nil
}

// splitChain checks a chain, and returns its last filter and converters for the others.
func splitChain(chain []Filter) (last Filter, others []converter, err error) {
	if len(chain) == 0 {
		return last, nil, ErrMisuse
	}
	if last = chain[len(chain)-1]; !last.Compresses() {
		return last, nil, ErrOptions
	}
	for _, f := range chain[:len(chain)-1] {
		if valid := f.ID == Delta && f.Dist-1 < maxDeltaDist || f.Branches() && f.StartOffset%alignments[f.ID] == 0; !valid {
			return last, nil, ErrOptions
		}
		others = append(others, converter{id: f.ID, dist: byte(f.Dist), position: f.StartOffset})
	}
	return last, others, nil
}
