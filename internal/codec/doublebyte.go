package codec

import (
	"slices"
	"strings"
)

// doubleByte is the scheme of the encodings that have no shift state. Codes of the first plane are spelt as they
// are. Those of the second follow the byte 0x8F in EUC-JP, and are the numbers of GB 18030's codes of four bytes.
type doubleByte struct {
	*charset
	eucJP, eucKR, gb18030 bool
}

const (
	singleShift3 = 0x8F
	// gbSupplementary is the number of the code of four bytes for U+10000. The later characters follow in order.
	gbSupplementary = 189000
)

func newDoubleByte(name string, set *charset) *doubleByte {
	return &doubleByte{set, strings.HasPrefix(name, "euc_j"), name == "euc_kr", name == "gb18030"}
}

func (*doubleByte) start(bool) Shift { return Shift{} }

func (*doubleByte) unshift(out []byte, _ *Shift) []byte { return out }

func (s *doubleByte) read(d *decoder) {
	switch lead := d.in[d.at]; {
	case !s.leads[lead]:
		d.emitCode(s.charset, int32(lead), 1, 1)
	case s.eucJP && lead == singleShift3:
		if code, ok := d.need(3); ok {
			d.emitCode(s.charset, plane+twoBytes(code[1:]), 3, 1)
		}
	default:
		switch code, ok := d.need(2); {
		case !ok:
		case s.gb18030 && '0' <= code[1] && code[1] <= '9':
			s.readFourBytes(d)
		case s.eucKR && code == hangulFiller:
			readSyllable(d)
		default:
			d.emitCode(s.charset, twoBytes(code), 2, 1)
		}
	}
}

func (s *doubleByte) readFourBytes(d *decoder) {
	code, ok := d.need(4)
	if !ok {
		return
	}
	first, second, third, fourth := code[0]-0x81, code[1]-'0', code[2]-0x81, code[3]-'0'
	switch n := ((int32(first)*10+int32(second))*126+int32(third))*10 + int32(fourth); {
	case first >= 126 || third >= 126 || fourth >= 10 || n >= gbSupplementary+16*plane:
		d.fault(1, illegalSequence)
	case n >= gbSupplementary:
		d.emit(plane+n-gbSupplementary, 4)
	default:
		d.emitCode(s.charset, plane+n, 4, 1)
	}
}

func (s *doubleByte) write(e *encoder, r rune) bool {
	switch code, ok := s.codes.get(r); {
	case ok:
		s.writeCode(e, code)
	case s.gb18030 && r >= plane:
		s.writeCode(e, gbSupplementary+r)
	case s.eucKR && firstSyllable <= r && r <= lastSyllable:
		e.out = appendSyllable(e.out, r)
	default:
		return false
	}
	return true
}

func (s *doubleByte) writeCode(e *encoder, code int32) {
	switch n := code - plane; {
	case code <= 0xFF:
		e.out = append(e.out, byte(code))
	case n < 0:
		e.out = append(e.out, byte(code>>8), byte(code))
	case s.gb18030:
		e.out = append(e.out, byte(0x81+n/12600), byte('0'+n/1260%10), byte(0x81+n/10%126), byte('0'+n%10))
	default:
		e.out = append(e.out, singleShift3, byte(code>>8), byte(code))
	}
}

// EUC-KR spells a syllable that has no code as the filler and three letters. Those are in row 0xA4, in Unicode's order.
const (
	hangulFiller                = "\xA4\xD4"
	jamoRow, jamoOffset         = 0xA4, 'ㄱ' - 0xA1
	firstSyllable, lastSyllable = '가', '힣'
)

// jamo lists the letters that can begin, continue and end a syllable, in the order of the syllables.
var jamo = [3][]rune{
	{'ㄱ', 'ㄲ', 'ㄴ', 'ㄷ', 'ㄸ', 'ㄹ', 'ㅁ', 'ㅂ', 'ㅃ', 'ㅅ', 'ㅆ', 'ㅇ', 'ㅈ', 'ㅉ', 'ㅊ', 'ㅋ', 'ㅌ', 'ㅍ', 'ㅎ'},
	{'ㅏ', 'ㅐ', 'ㅑ', 'ㅒ', 'ㅓ', 'ㅔ', 'ㅕ', 'ㅖ', 'ㅗ', 'ㅘ', 'ㅙ', 'ㅚ', 'ㅛ', 'ㅜ', 'ㅝ', 'ㅞ', 'ㅟ', 'ㅠ', 'ㅡ', 'ㅢ', 'ㅣ'},
	{
		'\u3164', 'ㄱ', 'ㄲ', 'ㄳ', 'ㄴ', 'ㄵ', 'ㄶ', 'ㄷ', 'ㄹ', 'ㄺ', 'ㄻ', 'ㄼ', 'ㄽ', 'ㄾ',
		'ㄿ', 'ㅀ', 'ㅁ', 'ㅂ', 'ㅄ', 'ㅅ', 'ㅆ', 'ㅇ', 'ㅈ', 'ㅊ', 'ㅋ', 'ㅌ', 'ㅍ', 'ㅎ',
	},
}

func readSyllable(d *decoder) {
	code, ok := d.need(8)
	if !ok {
		return
	}
	n := 0
	for i, letters := range jamo {
		index := slices.Index(letters, jamoOffset+rune(code[2*i+3]))
		if index < 0 || code[2*i+2] != jamoRow {
			d.fault(1, illegalSequence)
			return
		}
		n = n*len(letters) + index
	}
	d.emit(firstSyllable+rune(n), len(code))
}

func appendSyllable(out []byte, r rune) []byte {
	out = append(out, hangulFiller...)
	n, span := int(r-firstSyllable), int(lastSyllable-firstSyllable+1)
	for _, letters := range jamo {
		span /= len(letters)
		out = append(out, jamoRow, byte(letters[n/span%len(letters)]-jamoOffset))
	}
	return out
}
