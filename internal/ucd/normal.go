package ucd

import (
	"unicode/utf8"

	"github.com/gopy/gopy/internal/budget"
	"github.com/gopy/gopy/internal/wtf8"
)

// A Form is a normalisation form. The zero Form is NFD.
type Form struct {
	Compatible, Composed bool
	// Legacy decomposes as LegacyVersion does.
	Legacy bool
}

// A Hangul syllable is numbered by its lead, its vowel and its tail, if any.
const (
	hangulFirst, syllableCount = 0xAC00, leadCount * vowelCount * tailCount
	leadFirst, leadCount       = 0x1100, 19
	vowelFirst, vowelCount     = 0x1161, 21
	noTail, tailCount          = 0x11A7, 28
)

const (
	// runeCost is the work on one character, in the bytes of a budget.Pace.
	runeCost = 16
	// outputBytes is how much of the result is gathered before it is handed on.
	outputBytes = 1 << 10
)

func isSyllable(r rune) bool { return r >= hangulFirst && r < hangulFirst+syllableCount }

// Normalize hands emit the normal form of s, piece by piece. A piece is valid only during the call.
func Normalize(m budget.Meter, form Form, s string, emit func(piece []byte) error) error {
	n := normalizer{Form: form, pace: budget.Pace{Meter: m}, emit: emit, starter: -1}
	n.out, n.marks = n.outRoom[:0], n.markRoom[:0]
	for _, r := range wtf8.Runes(s) {
		if r < utf8.RuneSelf && n.starter < utf8.RuneSelf && n.starter >= 0 && len(n.marks) == 0 && len(n.out) < outputBytes-utf8.UTFMax {
			n.out, n.starter = append(n.out, byte(n.starter)), r // ASCII neither decomposes nor joins what is before it.
		} else {
			n.decompose(r)
		}
		if !n.advance() {
			return n.pace.Err
		}
	}
	n.settle()
	n.flush()
	if err := n.pace.Finish(); err != nil {
		return err
	}
	return emit(n.out)
}

// A normalizer holds back the last character of class 0 and the marks after it, which what follows may change.
type normalizer struct {
	Form
	pace    budget.Pace
	emit    func([]byte) error
	out     []byte
	starter rune // Or -1.
	marks   []mark
	// These spare a short text two allocations.
	outRoom  [64]byte
	markRoom [4]mark
}

// A mark is a character, below its combining class.
type mark uint32

func (m mark) class() uint8 { return uint8(m >> 24) }
func (m mark) char() rune   { return rune(m & (1<<24 - 1)) }

func (n *normalizer) advance() bool { return n.pace.Err == nil && n.pace.Advance(runeCost) }

func (n *normalizer) decompose(r rune) {
	if isSyllable(r) {
		i := r - hangulFirst
		n.add(leadFirst+i/tailCount/vowelCount, 0)
		n.add(vowelFirst+i/tailCount%vowelCount, composesBack)
		if i%tailCount != 0 {
			n.add(noTail+i%tailCount, composesBack)
		}
		return
	}
	p := properties(r)
	if p&decomposes != 0 {
		if parts, ok := n.parts(r); ok {
			for _, part := range parts {
				n.add(part, properties(part))
			}
			return
		}
	}
	n.add(r, p)
}

// parts returns the full decomposition of r.
func (n *normalizer) parts(r rune) (parts string, ok bool) {
	if n.Legacy {
		parts, ok = legacyDecomposed(r)
	}
	if !ok && n.Compatible {
		parts, ok = lookup(compatibleKeys[:], compatibleValues[:], r)
	}
	if !ok {
		parts, ok = lookup(canonicalKeys[:], canonicalValues[:], r)
	}
	return parts, ok
}

// add takes the next character of the decomposed text.
func (n *normalizer) add(r rune, p property) {
	if p&combining != 0 {
		if len(n.marks) == cap(n.marks) {
			if !n.charge(2*len(n.marks) + 4) {
				return
			}
			n.marks, n.pace.Err = budget.Append(n.pace.Meter, make([]mark, 0, 2*len(n.marks)+4), n.marks)
		}
		n.marks = append(n.marks, mark(Combining(r))<<24|mark(r))
		return
	}
	if len(n.marks) > 0 {
		n.settle()
	}
	if len(n.marks) > 0 || !n.Composed || p&composesBack == 0 || !n.compose(r) {
		n.flush()
		n.starter = r
	}
}

func (n *normalizer) charge(marks int) bool {
	if n.pace.Err == nil {
		n.pace.Err = n.pace.Meter.Charge(4 * marks)
	}
	return n.pace.Err == nil
}

// settle puts a whole run of marks in order, and moves into the starter those that compose with it.
func (n *normalizer) settle() {
	if n.sort(); !n.Composed {
		return
	}
	kept := n.marks[:0]
	for _, m := range n.marks {
		if !n.advance() {
			return
		}
		if blocked := len(kept) > 0 && kept[len(kept)-1].class() == m.class(); blocked || !n.compose(m.char()) {
			kept = append(kept, m)
		}
	}
	n.marks = kept
}

// sort is stable. A long run takes a counting sort, which is linear.
func (n *normalizer) sort() {
	const shortRun = 16
	marks := n.marks
	if len(marks) <= shortRun {
		for i := range marks {
			for j := i; j > 0 && marks[j-1].class() > marks[j].class(); j-- {
				marks[j-1], marks[j] = marks[j], marks[j-1]
			}
		}
		return
	}
	var next [1<<8 + 1]int
	for i := 0; i < len(marks) && n.advance(); i++ {
		next[int(marks[i].class())+1]++
	}
	for class := range 1 << 8 {
		next[class+1] += next[class]
	}
	if !n.charge(len(marks)) {
		return
	}
	n.marks = make([]mark, len(marks))
	for i := 0; i < len(marks) && n.advance(); i++ {
		n.marks[next[marks[i].class()]] = marks[i]
		next[marks[i].class()]++
	}
}

// compose replaces the starter by its composite with r, if there is one.
func (n *normalizer) compose(r rune) bool {
	switch s := n.starter; {
	case s >= leadFirst && s < leadFirst+leadCount && r >= vowelFirst && r < vowelFirst+vowelCount:
		n.starter = hangulFirst + ((s-leadFirst)*vowelCount+r-vowelFirst)*tailCount
	case isSyllable(s) && (s-hangulFirst)%tailCount == 0 && r > noTail && r < noTail+tailCount:
		n.starter += r - noTail
	default:
		composite, ok := lookup(pairKeys[:], pairValues[:], uint64(s)<<32|uint64(r))
		if !ok {
			return false
		}
		n.starter = composite
	}
	return true
}

// flush writes what is held back.
func (n *normalizer) flush() {
	if n.starter >= 0 {
		n.write(n.starter)
	}
	for i := 0; i < len(n.marks) && n.advance(); i++ {
		n.write(n.marks[i].char())
	}
	n.marks = n.marks[:0]
}

func (n *normalizer) write(r rune) {
	if n.pace.Err != nil {
		return
	}
	if n.out = wtf8.Append(n.out, r); len(n.out) > outputBytes-utf8.UTFMax {
		n.out, n.pace.Err = n.out[:0], n.emit(n.out)
	}
}
