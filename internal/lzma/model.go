package lzma

import (
	"math"

	"github.com/gopy/gopy/internal/budget"
)

const (
	minMatch, maxMatch = 2, 273
	states             = 12
	afterMatch         = 7 // The states from this one on follow a match of some kind.
	maxPositions       = 16
	firstSplitSlot     = 4  // A distance in this slot or a later one has further bits,
	firstDirectSlot    = 14 // and from this one on only its last alignBits are modelled.
	alignBits          = 4
	endMarker          = math.MaxUint32 // As a distance.
	literalProbs       = 0x300

	probBits   = 11
	adaptShift = 5
	minRange   = 1 << 24
)

// A prob is the chance that a bit is 0, less one half, so that its zero value is the initial one.
type prob int16

func (p prob) bound(width uint32) uint32 { return width >> probBits * uint32(p+1<<(probBits-1)) }
func (p *prob) sawZero()                 { *p += (1<<(probBits-1) - *p) >> adaptShift }
func (p *prob) sawOne()                  { *p -= (1<<(probBits-1) + *p) >> adaptShift }

type lengthModel struct {
	pastLow, pastMiddle prob
	low, middle         [maxPositions][8]prob
	high                [256]prob
}

// A model is what the encoder and the decoder both learn from the packets so far.
type model struct {
	state                         uint32
	reps                          [4]uint32 // The last distances, each less one.
	isMatch, isLongRep            [states][maxPositions]prob
	isRep                         [states]prob
	pastRep                       [3][states]prob
	slots                         [4][64]prob
	middleBits                    [115]prob
	align                         [1 << alignBits]prob
	matchLength, repLength        lengthModel
	literals                      []prob
	lc, literalMask, positionMask uint32
}

func (o *model) reset(m budget.Meter, f Filter) (err error) {
	literals, n := o.literals[:0], literalProbs<<(f.LC+f.LP)
	if cap(literals) < n {
		if literals, err = budget.Enlarge(m, literals, n); err != nil {
			return err
		}
	}
	*o = model{literals: literals[:n], lc: f.LC, literalMask: 1<<f.LP - 1, positionMask: 1<<f.PB - 1}
	clear(o.literals)
	return nil
}

func (o *model) literalTree(position uint32, previous byte) []prob {
	return o.literals[literalProbs*(position&o.literalMask<<o.lc|uint32(previous)>>(8-o.lc)):][:literalProbs]
}

func (o *model) slotTree(length int) []prob { return o.slots[min(length-minMatch, 3)][:] }

// slotRange returns the first distance of a slot from firstSplitSlot on, and how many bits are added to it.
func slotRange(slot uint32) (base, width uint32) { return (2 | slot&1) << (slot/2 - 1), slot/2 - 1 }

// A packet is a literal, or a copy from a new distance or one of the last four.
type packet struct {
	length   int    // 0 for a literal.
	rep      int    // newDistance, or an index of reps.
	distance uint32 // Less one.
}

const newDistance = -1

// advance moves to the state after a packet.
func (o *model) advance(p packet) {
	var afterLiteral, afterOther uint32
	switch {
	case p.length == 0:
		o.state = uint32("\x00\x00\x00\x00\x01\x02\x03\x04\x05\x06\x04\x05"[o.state])
		return
	case p.rep == newDistance:
		afterLiteral, afterOther = 7, 10
		o.reps = [...]uint32{p.distance, o.reps[0], o.reps[1], o.reps[2]}
	case p.length == 1:
		afterLiteral, afterOther = 9, 11
	default:
		afterLiteral, afterOther = 8, 11
		for i := p.rep; i > 0; i-- {
			o.reps[i], o.reps[i-1] = o.reps[i-1], o.reps[i]
		}
	}
	if o.state < afterMatch {
		o.state = afterLiteral
	} else {
		o.state = afterOther
	}
}
