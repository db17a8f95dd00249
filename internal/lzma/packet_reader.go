package lzma

import "encoding/binary"

const (
	rangeStartBytes = 5
	maxPacketBytes  = 21
)

// A rangeReader decodes bits. Past the end of its input it reads zeros, and counts them.
type rangeReader struct {
	width, code uint32 // The width is 0 until start.
	in          []byte
	used        int
	trial       bool // It learns nothing. No packet uses a prob twice, so a trial reads what the real thing will.
}

func (r *rangeReader) start(in []byte) bool {
	r.width, r.code = 1<<32-1, binary.BigEndian.Uint32(in[1:])
	return in[0] == 0
}

func (r *rangeReader) refill() {
	if r.width < minRange {
		r.width, r.code = r.width<<8, r.code<<8
		if r.used < len(r.in) {
			r.code |= uint32(r.in[r.used])
		}
		r.used++
	}
}

func (r *rangeReader) bit(p *prob) (bit uint32) {
	learnt := *p
	if bound := learnt.bound(r.width); r.code < bound {
		r.width = bound
		learnt.sawZero()
	} else {
		r.width, r.code, bit = r.width-bound, r.code-bound, 1
		learnt.sawOne()
	}
	if !r.trial {
		*p = learnt
	}
	r.refill()
	return bit
}

// tree reads a number below len(probs), highest bit first.
func (r *rangeReader) tree(probs []prob) uint32 {
	node := uint32(1)
	for int(node) < len(probs) {
		node = node<<1 | r.bit(&probs[node])
	}
	return node - uint32(len(probs))
}

func (r *rangeReader) reverseTree(probs []prob, width uint32) (value uint32) {
	node := uint32(1)
	for i := range width {
		bit := r.bit(&probs[node])
		node, value = node<<1|bit, value|bit<<i
	}
	return value
}

func (r *rangeReader) direct(width uint32) (value uint32) {
	for range width {
		if r.width, value = r.width>>1, value<<1; r.code >= r.width {
			r.code, value = r.code-r.width, value|1
		}
		r.refill()
	}
	return value
}

func (r *rangeReader) length(o *lengthModel, position uint32) int {
	switch {
	case r.bit(&o.pastLow) == 0:
		return minMatch + int(r.tree(o.low[position][:]))
	case r.bit(&o.pastMiddle) == 0:
		return minMatch + 8 + int(r.tree(o.middle[position][:]))
	}
	return minMatch + 16 + int(r.tree(o.high[:]))
}

func (r *rangeReader) distance(o *model, length int) uint32 {
	slot := r.tree(o.slotTree(length))
	if slot < firstSplitSlot {
		return slot
	}
	base, width := slotRange(slot)
	if slot < firstDirectSlot {
		return base + r.reverseTree(o.middleBits[base-slot:], width)
	}
	base += r.direct(width-alignBits) << alignBits
	return base + r.reverseTree(o.align[:], alignBits)
}

// packet reads what follows the window. It changes neither that nor the model's state.
func (r *rangeReader) packet(o *model, w *window) (p packet, literal byte) {
	position := uint32(w.total) & o.positionMask
	switch {
	case r.bit(&o.isMatch[o.state][position]) == 0:
		return p, r.literal(o, w)
	case r.bit(&o.isRep[o.state]) == 0:
		length := r.length(&o.matchLength, position)
		return packet{length, newDistance, r.distance(o, length)}, 0
	}
	for p.rep < len(o.pastRep) && r.bit(&o.pastRep[p.rep][o.state]) == 1 {
		p.rep++
	}
	if p.length, p.distance = 1, o.reps[p.rep]; p.rep > 0 || r.bit(&o.isLongRep[o.state][position]) == 1 {
		p.length = r.length(&o.repLength, position)
	}
	return p, 0
}

func (r *rangeReader) literal(o *model, w *window) byte {
	probs, node := o.literalTree(uint32(w.total), w.back(0)), uint32(1)
	if o.state >= afterMatch { // The byte that would have continued the match guides the bits until one differs.
		for guide, agrees := uint32(w.back(o.reps[0])), true; agrees && node < 0x100; guide <<= 1 {
			expected := guide >> 7 & 1
			bit := r.bit(&probs[(1+expected)<<8+node])
			node, agrees = node<<1|bit, bit == expected
		}
	}
	for node < 0x100 {
		node = node<<1 | r.bit(&probs[node])
	}
	return byte(node)
}
