package codec

import (
	"errors"
	"slices"
	"strings"
	"unicode/utf8"
)

// ErrInternal is what CPython calls a single shift into a set that has no such characters.
var ErrInternal = errors.New("internal codec error")

// iso2022 is the scheme in which escape sequences put character sets in the registers G0 to G2. A register holds a
// mark: the last byte of the sequence, with the top bit set if the set's codes have two bytes.
type iso2022 struct {
	*charset
	korean bool   // Its one set goes in G1, to which the text shifts out.
	marks  []byte // For each plane, the mark of its set, or 0 if it is for single shifts.
	upper  []byte // The reverse: the marks of the planes for single shifts.
	hasG2  bool
}

// The bytes of a Shift.
const (
	g0, g1, g2 = 0, 1, 2
	shiftFlags = 4
)

// The bits of shiftFlags.
const (
	shiftedOut    = 1 << iota
	foreignEscape // An escape sequence that is not ISO 2022's is passing through.
)

const (
	shiftOut, shiftIn, escape = 0x0E, 0x0F, 0x1B
	asciiMark, wideMark       = 'B', 0x80
	maxEscape                 = 16
)

func newISO2022(set *charset, korean bool) *iso2022 {
	s := &iso2022{charset: set, korean: korean, marks: make([]byte, len(set.sets)), upper: make([]byte, len(set.sets))}
	for i, sequence := range set.sets {
		switch sequence[0] {
		case '$':
			s.marks[i] = sequence[1] | wideMark
		case '(':
			s.marks[i] = sequence[1]
		case '.':
			s.upper[i], s.hasG2 = sequence[1], true
		}
	}
	return s
}

func (*iso2022) start(decoding bool) Shift {
	if decoding {
		return Shift{asciiMark, asciiMark, asciiMark}
	}
	return Shift{asciiMark, asciiMark}
}

func (*iso2022) unshift(out []byte, s *Shift) []byte {
	if s[shiftFlags]&shiftedOut != 0 {
		out, s[shiftFlags] = append(out, shiftIn), s[shiftFlags]&^shiftedOut
	}
	if s[g0] != asciiMark {
		out, s[g0] = append(out, escape, '(', asciiMark), asciiMark
	}
	return out
}

func endsEscape(c byte) bool { return '@' <= c && c <= 'Z' }

func (s *iso2022) read(d *decoder) {
	switch c, flags := d.in[d.at], &d.state.Shift[shiftFlags]; {
	case *flags&foreignEscape != 0:
		if d.emit(rune(c), 1); endsEscape(c) {
			*flags &^= foreignEscape
		}
	case c == escape:
		s.readEscape(d)
	case c == shiftOut && s.korean:
		*flags, d.at = *flags|shiftedOut, d.at+1
	case c == shiftIn && s.korean:
		*flags, d.at = *flags&^shiftedOut, d.at+1
	case c < ' ':
		if d.emit(rune(c), 1); c == '\n' {
			*flags &^= shiftedOut
		}
	case c >= utf8.RuneSelf:
		d.fault(1, illegalSequence)
	case *flags&shiftedOut != 0:
		s.readCharacter(d, d.state.Shift[g1])
	default:
		s.readCharacter(d, d.state.Shift[g0])
	}
}

func (s *iso2022) readCharacter(d *decoder, mark byte) {
	if mark == asciiMark {
		d.emit(rune(d.in[d.at]), 1)
		return
	}
	switch set := int32(slices.Index(s.marks, mark)); {
	case set < 0 || mark == 0: // Only setstate can bring this about.
		d.err = ErrInternal
	case mark&wideMark == 0:
		d.emitCode(s.charset, set*plane+int32(d.in[d.at]), 1, 1)
	default:
		if code, ok := d.need(2); ok {
			d.emitCode(s.charset, set*plane+twoBytes(code), 2, 2)
		}
	}
}

func (s *iso2022) readEscape(d *decoder) {
	switch start, ok := d.need(2); {
	case !ok:
	case strings.IndexByte("()$.&", start[1]) >= 0:
		s.readDesignation(d)
	case start[1] == 'N' && s.hasG2:
		s.readSingleShift(d)
	default:
		d.state.Shift[shiftFlags] |= foreignEscape
		d.emit(escape, 1)
	}
}

func (s *iso2022) readSingleShift(d *decoder) {
	mark := d.state.Shift[g2]
	switch code, ok := d.need(3); {
	case !ok:
	case mark == 0 || !slices.Contains(s.upper, mark):
		d.err = ErrInternal
	default:
		d.emitCode(s.charset, int32(slices.Index(s.upper, mark))*plane+int32(code[2]), 3, 3)
	}
}

func (s *iso2022) readDesignation(d *decoder) {
	for n := 2; n <= maxEscape; n++ {
		sequence, ok := d.need(n)
		switch {
		case !ok:
			return
		case endsEscape(sequence[n-1]):
			if register, mark := s.designation(sequence[1:]); mark == asciiMark || mark != 0 && slices.Contains(s.marks, mark) {
				d.state.Shift[register], d.at = mark, d.at+n
			} else {
				d.fault(n, illegalSequence)
			}
			return
		case !s.korean && strings.HasPrefix(d.in[d.at+n-1:], "&@"): // JIS X 0208 of 1990 is announced so, before another escape.
			n += 2
		}
	}
	d.fault(1, illegalSequence)
}

// designation returns what the bytes after an escape put in which register. The mark is 0 if they mean nothing.
func (s *iso2022) designation(sequence string) (register int, mark byte) {
	switch kind, last := sequence[:len(sequence)-1], sequence[len(sequence)-1]; {
	case kind == "(":
		return g0, last
	case kind == ")":
		return g1, last
	case kind == "." && s.hasG2:
		return g2, last
	case kind == "$" || kind == "$(" || !s.korean && len(sequence) == 5 && sequence[2:] == "\x1b$B":
		return g0, last | wideMark
	case kind == "$)":
		return g1, last | wideMark
	}
	return g0, 0
}

func (s *iso2022) write(e *encoder, r rune) bool {
	if r < utf8.RuneSelf {
		shift := &e.state.Shift
		if shift[g0] != asciiMark { // Unlike at the end of a stream, this comes before the shift.
			e.out, shift[g0] = append(e.out, escape, '(', asciiMark), asciiMark
		}
		e.out = append(s.unshift(e.out, shift), byte(r))
		return true
	}
	code, ok := s.codes.get(r)
	if ok {
		s.writeCode(e, code)
	}
	return ok
}

func (s *iso2022) writeCode(e *encoder, code int32) {
	mark, shift := s.marks[code/plane], &e.state.Shift
	switch last := mark &^ wideMark; {
	case s.korean:
		if shift[g1] != mark {
			e.out, shift[g1] = append(e.out, escape, '$', ')', last), mark
		}
		if shift[shiftFlags]&shiftedOut == 0 {
			e.out, shift[shiftFlags] = append(e.out, shiftOut), shift[shiftFlags]|shiftedOut
		}
	case shift[g0] == mark:
	case mark == last:
		e.out, shift[g0] = append(e.out, escape, '(', last), mark
	case last == 'B':
		e.out, shift[g0] = append(e.out, escape, '$', last), mark
	default:
		e.out, shift[g0] = append(e.out, escape, '$', '(', last), mark
	}
	if mark&wideMark != 0 {
		e.out = append(e.out, byte(code>>8))
	}
	e.out = append(e.out, byte(code))
}
