package lzma

import (
	"bytes"
	"encoding/binary"

	"github.com/gopy/gopy/internal/budget"
)

// A part is what a Decoder reads next.
type part uint8

const (
	atStart part = iota
	atBlockHeader
	atData
	atBlockTrailer
	atEnding
	atEnd
)

// A Decoder decodes one stream.
type Decoder struct {
	format                Format
	memLimit              uint64
	check                 Check
	next                  part
	raw                   rawDecoder
	block                 tally
	packedSize, plainSize uint64 // As the block's header gives them.
	index                 index
	ending                []byte
	matched               int // Of ending.
}

// NewDecoder takes a chain for Raw, and for the others a limit on what liblzma would need for the stream.
func NewDecoder(m budget.Meter, format Format, chain []Filter, memLimit uint64) (*Decoder, error) {
	d := &Decoder{format: format, memLimit: memLimit}
	switch format {
	case Raw:
		d.next = atData
		return d, d.raw.start(m, chain, unknownSize)
	case Auto, XZ:
		d.check = CheckUnknown
	default:
	}
	return d, nil
}

// Check returns the stream's check, or CheckUnknown until its header is read.
func (d *Decoder) Check() Check { return d.check }

// Done reports whether the stream has ended.
func (d *Decoder) Done() bool { return d.next == atEnd }

// Step decodes a little more. The output lasts until the next call, and is good even with an error.
// It takes no byte past the end of the stream. If it neither takes nor gives any, it needs more input or is done.
func (d *Decoder) Step(m budget.Meter, in []byte) (out []byte, used int, err error) {
	switch {
	case d.next == atData:
		return d.data(m, in)
	case d.next == atEnd || len(in) == 0:
	case d.next == atBlockHeader && in[0] != 0:
		used, err = d.blockHeader(m, in)
	case d.next == atBlockTrailer:
		used, err = d.blockTrailer(m, in)
	case d.next != atStart:
		used, err = d.matchEnding(m, in)
	case d.format == XZ || d.format == Auto && in[0] == xzMagic[0]:
		used, err = d.xzHeader(in)
	default:
		used, err = d.aloneHeader(m, in)
	}
	return nil, used, err
}

func (d *Decoder) startData(m budget.Meter, chain []Filter, size uint64) error {
	const overhead = 64 << 10
	if uint64(chain[len(chain)-1].DictSize)+overhead > d.memLimit {
		return ErrMemLimit
	}
	d.next = atData
	return d.raw.start(m, chain, size)
}

// aloneHeader has no magic to go by, so under Auto it takes only the sizes that encoders write.
func (d *Decoder) aloneHeader(m budget.Meter, in []byte) (used int, err error) {
	const sizeAt, headerBytes, maxLikelySize = 5, 13, 1 << 38
	f := Filter{ID: LZMA1}
	if d.check = CheckNone; !f.setBits(in[0]) {
		return 0, ErrFormat
	}
	if len(in) < sizeAt {
		return 0, nil
	}
	f.DictSize = binary.LittleEndian.Uint32(in[1:])
	if lowest := f.DictSize & -f.DictSize; d.format == Auto && f.DictSize != lowest && f.DictSize != 3*lowest && ^f.DictSize != 0 {
		return 0, ErrFormat
	}
	if len(in) < headerBytes {
		return 0, nil
	}
	size := binary.LittleEndian.Uint64(in[sizeAt:])
	if d.format == Auto && size != unknownSize && size >= maxLikelySize {
		return 0, ErrFormat
	}
	d.format = Alone
	return headerBytes, d.startData(m, []Filter{f}, size)
}

func (d *Decoder) xzHeader(in []byte) (used int, err error) {
	switch {
	case len(in) < xzHeaderBytes:
		return 0, nil
	case string(in[:len(xzMagic)]) != xzMagic:
		return 0, ErrFormat
	case !isSealed(in[len(xzMagic):xzHeaderBytes]):
		return 0, ErrCorrupt
	case in[6] != 0 || Check(in[7]) > MaxCheck:
		return 0, ErrOptions
	}
	d.format, d.check, d.next = XZ, Check(in[7]), atBlockHeader
	return xzHeaderBytes, nil
}

func (d *Decoder) blockHeader(m budget.Meter, in []byte) (used int, err error) {
	if used = 4 * (int(in[0]) + 1); len(in) < used {
		return 0, nil
	}
	var chain []Filter
	if chain, d.packedSize, d.plainSize, err = parseBlockHeader(in[:used]); err != nil {
		return 0, err
	}
	d.block = newTally(d.check, used)
	return used, d.startData(m, chain, unknownSize)
}

func (d *Decoder) data(m budget.Meter, in []byte) (out []byte, used int, err error) {
	out, used, err = d.raw.step(m, in)
	if d.format != XZ {
		if d.raw.done {
			d.next = atEnd
		}
		return out, used, err
	}
	if d.block.add(out, used); d.raw.done {
		d.next = atBlockTrailer
	}
	fits := func(size, declared uint64) bool {
		return size == declared || declared == unknownSize || size < declared && !d.raw.done
	}
	if err == nil && (!fits(d.block.packed, d.packedSize) || !fits(d.block.plain, d.plainSize)) {
		err = ErrCorrupt
	}
	if err == nil && d.raw.done && len(d.block.trailer()) == 0 && d.check == CheckNone {
		_, err = d.blockTrailer(m, nil)
	}
	return out, used, err
}

func (d *Decoder) blockTrailer(m budget.Meter, in []byte) (used int, err error) {
	if used = int(-d.block.packed%4) + d.check.size(); len(in) < used {
		return 0, nil
	}
	if !bytes.HasPrefix(in, d.block.trailer()) {
		return 0, ErrCorrupt
	}
	d.next = atBlockHeader
	return used, d.index.add(m, &d.block)
}

func (d *Decoder) matchEnding(m budget.Meter, in []byte) (used int, err error) {
	if d.next != atEnding {
		if d.ending, err = d.index.ending(m, d.check); err != nil {
			return 0, err
		}
		d.next = atEnding
	}
	used = min(len(in), len(d.ending)-d.matched, budget.PieceBytes)
	if !bytes.HasPrefix(d.ending[d.matched:], in[:used]) {
		return 0, ErrCorrupt
	}
	if d.matched += used; d.matched == len(d.ending) {
		d.next = atEnd
	}
	return used, nil
}
