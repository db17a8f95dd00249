package lzma

import "math/bits"

// A rangeWriter encodes bits.
type rangeWriter struct {
	low     uint64
	width   uint32
	first   byte // The first of the bytes that a carry may yet change. The others are 0xff.
	waiting int
	out     []byte
}

func (w *rangeWriter) reset() { *w = rangeWriter{width: 1<<32 - 1, waiting: 1, out: w.out[:0]} }

// size is what the output would be after flush.
func (w *rangeWriter) size() int { return len(w.out) + w.waiting + rangeStartBytes - 1 }

func (w *rangeWriter) shift() {
	if w.low>>24 != 0xff {
		for carry := byte(w.low >> 32); w.waiting > 0; w.waiting-- {
			w.out, w.first = append(w.out, w.first+carry), 0xff
		}
		w.first = byte(w.low >> 24)
	}
	w.waiting++
	w.low, w.width = w.low%minRange<<8, w.width<<8
}

func (w *rangeWriter) flush() {
	for range rangeStartBytes {
		w.shift()
	}
}

func (w *rangeWriter) bit(p *prob, bit uint32) {
	if bound := p.bound(w.width); bit == 0 {
		w.width = bound
		p.sawZero()
	} else {
		w.low, w.width = w.low+uint64(bound), w.width-bound
		p.sawOne()
	}
	if w.width < minRange {
		w.shift()
	}
}

// flag returns what it writes.
func (w *rangeWriter) flag(p *prob, set bool) bool {
	if set {
		w.bit(p, 1)
	} else {
		w.bit(p, 0)
	}
	return set
}

func (w *rangeWriter) tree(probs []prob, value uint32) {
	value += uint32(len(probs))
	for i := bits.Len32(value) - 1; i > 0; i-- {
		w.bit(&probs[value>>i], value>>(i-1)&1)
	}
}

func (w *rangeWriter) reverseTree(probs []prob, width, value uint32) {
	node := uint32(1)
	for range width {
		w.bit(&probs[node], value&1)
		node, value = node<<1|value&1, value>>1
	}
}

func (w *rangeWriter) length(o *lengthModel, position uint32, length int) {
	switch n := uint32(length - minMatch); {
	case !w.flag(&o.pastLow, n >= 8):
		w.tree(o.low[position][:], n)
	case !w.flag(&o.pastMiddle, n >= 16):
		w.tree(o.middle[position][:], n-8)
	default:
		w.tree(o.high[:], n-16)
	}
}

func (w *rangeWriter) distance(o *model, length int, distance uint32) {
	if distance < firstSplitSlot {
		w.tree(o.slotTree(length), distance)
		return
	}
	top := uint32(bits.Len32(distance) - 1)
	slot := 2*top + distance>>(top-1)&1
	w.tree(o.slotTree(length), slot)
	base, width := slotRange(slot)
	if slot < firstDirectSlot {
		w.reverseTree(o.middleBits[base-slot:], width, distance)
		return
	}
	for i := width - 1; i >= alignBits; i-- {
		w.width >>= 1
		if w.low += uint64(w.width * (distance >> i & 1)); w.width < minRange {
			w.shift()
		}
	}
	w.reverseTree(o.align[:], alignBits, distance)
}

// packet writes p, which stands for data[at:]. That is at a position in the stream.
func (w *rangeWriter) packet(o *model, p packet, data []byte, at int, position uint32) {
	switch low := position & o.positionMask; {
	case !w.flag(&o.isMatch[o.state][low], p.length > 0):
		w.literal(o, data, at, position)
	case !w.flag(&o.isRep[o.state], p.rep != newDistance):
		w.length(&o.matchLength, low, p.length)
		w.distance(o, p.length, p.distance)
	default:
		for i := range min(p.rep+1, len(o.pastRep)) {
			w.flag(&o.pastRep[i][o.state], p.rep > i)
		}
		if p.rep > 0 || w.flag(&o.isLongRep[o.state][low], p.length > 1) {
			w.length(&o.repLength, low, p.length)
		}
	}
	o.advance(p)
}

func (w *rangeWriter) literal(o *model, data []byte, at int, position uint32) {
	var previous, guide byte
	if at > 0 {
		previous = data[at-1]
	}
	agrees := o.state >= afterMatch
	if agrees {
		guide = data[at-int(o.reps[0])-1]
	}
	probs, value := o.literalTree(position, previous), 0x100|uint32(data[at])
	for i := 7; i >= 0; i-- {
		node, bit := value>>(i+1), value>>i&1
		if agrees {
			expected := uint32(guide) >> i & 1
			node, agrees = node+(1+expected)<<8, bit == expected
		}
		w.bit(&probs[node], bit)
	}
}
