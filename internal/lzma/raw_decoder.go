package lzma

import (
	"encoding/binary"
	"math"
	"slices"

	"github.com/gopy/gopy/internal/budget"
)

// unknownSize is too much to count down.
const unknownSize = math.MaxUint64

// The first byte of a chunk of LZMA2. Each reset implies those before it.
const (
	chunkEnd        = 0
	chunkStoredNew  = 1 // It resets the dictionary.
	chunkStored     = 2
	chunkPacked     = 0x80
	chunkResetState = 0xa0
	chunkResetBits  = 0xc0
	chunkResetDict  = 0xe0
)

// A rawDecoder undoes a chain of filters.
type rawDecoder struct {
	filter     Filter
	converters []converter
	window     window
	model      model
	reader     rangeReader
	copying    int    // What is left of the last match.
	left       uint64 // The output that the stream or chunk has yet to give.
	done       bool

	// Of LZMA2.
	inChunk, stored  bool
	packedLeft       int
	hasDict, hasBits bool
}

// start keeps the memory of an earlier chain.
func (d *rawDecoder) start(m budget.Meter, chain []Filter, size uint64) error {
	last, converters, err := splitChain(chain)
	if err != nil {
		return err
	}
	slices.Reverse(converters)
	*d = rawDecoder{
		filter: last, converters: converters, left: size, model: model{literals: d.model.literals},
		window: window{data: d.window.data, size: (uint64(max(last.DictSize, minDictSize)) + 15) &^ 15},
	}
	switch {
	case last.ID == LZMA2:
		return nil
	case !last.hasValidBits():
		return ErrMisuse
	}
	return d.model.reset(m, last)
}

// step is like Decoder.Step.
func (d *rawDecoder) step(m budget.Meter, in []byte) (out []byte, used int, err error) {
	for again := true; again; {
		var n int
		if d.filter.ID == LZMA2 {
			out, n, err = d.chunks(m, in[used:])
		} else {
			out, n, d.done, err = d.packets(m, in[used:])
		}
		used, again = used+n, len(out) > 0
		for i := range d.converters {
			var refused error
			if out, refused = d.converters[i].run(m, out, d.done); refused != nil {
				return nil, used, refused
			}
		}
		again = again && len(out) == 0 && err == nil && !d.done // A converter held all of it back.
	}
	return out, used, err
}

// packets decodes LZMA, up to the last packet that is whole in the input.
func (d *rawDecoder) packets(m budget.Meter, in []byte) (out []byte, used int, ended bool, err error) {
	r, w := &d.reader, &d.window
	if r.width == 0 {
		if len(in) > 0 && in[0] != 0 || len(in) >= rangeStartBytes && !r.start(in) {
			return nil, 0, false, ErrCorrupt
		}
		if len(in) < rangeStartBytes {
			return nil, 0, false, nil
		}
		used = rangeStartBytes
	}
	room, err := w.room(m)
	if err != nil {
		return nil, used, false, err
	}
	start := w.next
	r.in, r.used = in, used
	ended, err = d.fill(start + room)
	r.in = nil
	return w.data[start:w.next], r.used, ended, err
}

func (d *rawDecoder) fill(end int) (ended bool, err error) {
	r, w := &d.reader, &d.window
	for {
		if d.copying > 0 {
			n := min(d.copying, end-w.next)
			w.repeat(d.model.reps[0], n)
			if d.copying -= n; d.copying > 0 {
				return false, nil
			}
		}
		if d.left == 0 && r.code == 0 || w.next == end {
			return d.left == 0 && r.code == 0, nil
		}
		if len(r.in)-r.used < maxPacketBytes {
			trial := *r
			trial.trial = true
			if trial.packet(&d.model, w); trial.used > len(r.in) {
				return false, nil
			}
		}
		p, literal := r.packet(&d.model, w)
		switch {
		case p.distance == endMarker && d.filter.ID == LZMA1 && r.code == 0 && (d.left == 0 || d.left > unknownSize/2):
			return true, nil
		case uint64(max(p.length, 1)) > d.left || p.length > 0 && !w.has(p.distance):
			return false, ErrCorrupt
		case p.length == 0:
			w.data[w.next] = literal
			w.advance(1)
		}
		d.model.advance(p)
		d.copying, d.left = p.length, d.left-uint64(max(p.length, 1))
	}
}

// chunks decodes LZMA2.
func (d *rawDecoder) chunks(m budget.Meter, in []byte) (out []byte, used int, err error) {
	if !d.inChunk {
		used, err = d.chunkHeader(m, in)
		return nil, used, err
	}
	if d.stored {
		room, err := d.window.room(m)
		out = d.window.data[d.window.next:][:min(room, len(in), int(d.left))]
		d.window.advance(copy(out, in))
		d.left -= uint64(len(out))
		d.inChunk = d.left > 0
		return out, len(out), err
	}
	whole := len(in) >= d.packedLeft
	out, used, ended, err := d.packets(m, in[:min(len(in), d.packedLeft)])
	d.packedLeft, d.inChunk = d.packedLeft-used, !ended
	if err == nil && (ended && d.packedLeft > 0 || whole && !ended && used == 0 && len(out) == 0) {
		err = ErrCorrupt
	}
	return out, used, err
}

func (d *rawDecoder) chunkHeader(m budget.Meter, in []byte) (used int, err error) {
	if len(in) == 0 {
		return 0, nil
	}
	kind := in[0]
	resetsDict := kind == chunkStoredNew || kind >= chunkResetDict
	switch used = 3; {
	case kind == chunkEnd:
		d.done = true
		return 1, nil
	case !resetsDict && !d.hasDict:
		return 0, ErrCorrupt
	case kind >= chunkResetBits:
		used = 6
	case kind >= chunkPacked && d.hasBits:
		used = 5
	case kind > chunkStored:
		return 0, ErrCorrupt
	}
	if len(in) < used {
		return 0, nil
	}
	if resetsDict {
		d.hasDict, d.hasBits = true, false
		d.window.reset()
	}
	if d.inChunk, d.stored, d.left = true, kind < chunkPacked, uint64(binary.BigEndian.Uint16(in[1:]))+1; d.stored {
		return used, nil
	}
	d.left += uint64(kind%32) << 16
	d.packedLeft, d.reader.width = int(binary.BigEndian.Uint16(in[3:]))+1, 0
	if kind >= chunkResetBits {
		if d.hasBits = d.filter.setBits(in[5]); !d.hasBits {
			return used, ErrCorrupt
		}
	}
	if kind >= chunkResetState {
		err = d.model.reset(m, d.filter)
	}
	return used, err
}
