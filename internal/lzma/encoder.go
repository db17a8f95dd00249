package lzma

import (
	"cmp"
	"encoding/binary"

	"github.com/gopy/gopy/internal/budget"
)

const (
	maxChunkPacked = 64 << 10
	maxChunkPlain  = 2 << 20
)

// An Encoder writes one stream. What it writes does not depend on how the data is cut.
type Encoder struct {
	format     Format
	filter     Filter
	converters []converter
	matcher    matcher
	model      model
	writer     rangeWriter
	chunkPlain int
	chunkKind  byte   // That of the next packed chunk.
	header     []byte // That of the XZ block, until there is data for one.
	block      tally
	out        []byte
}

// NewEncoder takes a chain of only LZMA1 for Alone, and a check for XZ.
func NewEncoder(m budget.Meter, format Format, chain []Filter, check Check) (*Encoder, error) {
	last, converters, err := splitChain(chain)
	switch {
	case check < 0 || check > MaxCheck || format == XZ && last.ID == LZMA1:
		return nil, ErrMisuse
	case !check.Supported():
		return nil, ErrCheck
	case err != nil:
		return nil, err
	case !last.canEncode():
		return nil, ErrOptions
	}
	for i := range converters {
		converters[i].encoding = true
	}
	e := &Encoder{format: format, filter: last, converters: converters, chunkKind: chunkResetDict}
	e.matcher = matcher{reach: int(min(last.DictSize, maxReach)), depth: int(min(cmp.Or(last.Depth, 32), maxDepth)), nice: int(last.NiceLen)}
	switch e.writer.reset(); format {
	case XZ:
		e.out, e.header = append([]byte(xzMagic), seal([]byte{0, byte(check)})...), blockHeader(chain)
		e.block = newTally(check, len(e.header))
	case Alone:
		e.out = binary.LittleEndian.AppendUint32([]byte{last.bitsByte()}, dictSizeOf(dictCode(last.DictSize)))
		e.out = binary.LittleEndian.AppendUint64(e.out, unknownSize)
	default:
	}
	return e, e.model.reset(m, last)
}

// Write takes at most budget.PieceBytes, and returns the output that is ready.
func (e *Encoder) Write(m budget.Meter, data []byte) ([]byte, error) {
	if len(data) > 0 {
		e.out, e.header = append(e.out, e.header...), nil
	}
	err := e.encode(m, data, false)
	out := e.out
	e.out = nil
	return out, err
}

// Close returns the rest of the stream.
func (e *Encoder) Close(m budget.Meter) ([]byte, error) {
	var blocks index
	if e.header == nil {
		if err := e.encode(m, nil, true); err != nil || e.format != XZ {
			return e.out, err
		}
		if err := blocks.add(m, &e.block); err != nil {
			return nil, err
		}
		e.out = append(e.out, e.block.trailer()...)
	}
	ending, err := blocks.ending(m, e.block.check)
	return append(e.out, ending...), err
}

func (e *Encoder) encode(m budget.Meter, data []byte, final bool) (err error) {
	f, before, room := &e.matcher, len(e.out), cap(e.writer.out)
	e.block.add(data, 0)
	for i := range e.converters {
		if data, err = e.converters[i].run(m, data, final); err != nil {
			return err
		}
	}
	err = f.add(m, data)
	for err == nil && (f.at+lookahead <= len(f.data) || final && f.at < len(f.data)) {
		err = e.encodePacket(m)
	}
	if err != nil {
		return err
	}
	if e.filter.ID == LZMA1 {
		if final {
			e.writer.packet(&e.model, packet{minMatch, newDistance, endMarker}, nil, 0, f.base+uint32(f.at))
			e.writer.flush()
		}
		e.out, e.writer.out = append(e.out, e.writer.out...), e.writer.out[:0]
	} else if final {
		err = e.endChunk(m)
		e.out = append(e.out, chunkEnd)
	}
	e.block.add(nil, len(e.out)-before)
	if err != nil {
		return err
	}
	return m.Charge(cap(e.writer.out) - room) // It holds at most a chunk.
}

func (e *Encoder) encodePacket(m budget.Meter) error {
	f := &e.matcher
	if f.isCramped() {
		if err := f.grow(m); err != nil {
			return err
		}
	}
	p := f.choose(&e.model)
	e.writer.packet(&e.model, p, f.data, f.at, f.base+uint32(f.at))
	if f.at += max(p.length, 1); e.filter.ID == LZMA2 {
		e.chunkPlain += max(p.length, 1)
		if e.chunkPlain+maxMatch > maxChunkPlain || e.writer.size()+maxPacketBytes > maxChunkPacked {
			return e.endChunk(m)
		}
	}
	if f.probes++; f.probes < 1024 { // A packet counts as one, since noise has no candidates to probe.
		return nil
	}
	steps := f.probes
	f.probes = 0
	return m.Spend(steps)
}

// endChunk stores the chunk as it is if that is shorter. The decoder then has not learnt from it, so the model starts again.
func (e *Encoder) endChunk(m budget.Meter) error {
	plain := e.chunkPlain
	if e.chunkPlain = 0; plain == 0 {
		return nil
	}
	e.writer.flush()
	packed := e.writer.out
	e.writer.reset()
	if len(packed) < plain {
		e.out = binary.BigEndian.AppendUint16(append(e.out, e.chunkKind|byte((plain-1)>>16)), uint16(plain-1))
		if e.out = binary.BigEndian.AppendUint16(e.out, uint16(len(packed)-1)); e.chunkKind >= chunkResetBits {
			e.out = append(e.out, e.filter.bitsByte())
		}
		e.out, e.chunkKind = append(e.out, packed...), chunkPacked
		return nil
	}
	kind := byte(chunkStored)
	if e.chunkKind == chunkResetDict {
		kind, e.chunkKind = chunkStoredNew, chunkResetBits
	}
	e.out = binary.BigEndian.AppendUint16(append(e.out, kind), uint16(plain-1))
	e.out, e.chunkKind = append(e.out, e.matcher.data[e.matcher.at-plain:e.matcher.at]...), max(e.chunkKind, chunkResetState)
	return e.model.reset(m, e.filter)
}
