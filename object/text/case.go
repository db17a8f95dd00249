package text

import (
	"encoding/binary"

	"github.com/gopy/gopy/internal/budget"
	"github.com/gopy/gopy/internal/ucd"
	"github.com/gopy/gopy/internal/wtf8"
	"github.com/gopy/gopy/object"
)

// A casing is a way to change the case of a text.
type casing uint8

const (
	lowered casing = iota
	uppered
	folded
	titled
	capitalized
	swapped
)

func recase(how casing) object.Func {
	return func(t *object.Thread, self object.Value, _ object.Args) (object.Value, error) {
		x := textOf(self)
		out, err := x.buffer(t, len(x.s))
		if err != nil {
			return object.Value{}, err
		}
		if x.isWide() {
			out, err = recaseWide(t, out, x.s, how)
		} else {
			out = out[:len(x.s)]
			err = budget.Ranges(t, len(out), func(from, to int) { recaseASCII(out[:to], x.s, from, how) })
		}
		if err != nil {
			return object.Value{}, err
		}
		return x.like(t, out), nil
	}
}

const caseBit = 0x20

func isLetter(c byte) bool { return c|caseBit-'a' < 26 }

// recaseASCII fills out from an offset on, with what is there in s.
func recaseASCII(out []byte, s string, from int, how casing) {
	if how <= folded {
		first := byte('A')
		if how == uppered {
			first = 'a'
		}
		for ; from+8 <= len(out); from += 8 {
			binary.LittleEndian.PutUint64(out[from:], flipLetters(wtf8.Word(s[from:]), first))
		}
	}
	inWord := from > 0 && isLetter(s[from-1])
	for i := from; i < len(out); i++ {
		out[i], inWord = how.ofByte(s[i], i == 0, inWord), isLetter(s[i])
	}
}

// flipLetters changes the case of those of eight bytes that are in the alphabet that starts with first.
func flipLetters(word uint64, first byte) uint64 {
	const ones = 0x0101010101010101
	low := word & (0x7F * ones)
	from, past := low+uint64(0x80-first)*ones, low+uint64(0x80-first-26)*ones
	return word ^ from&^past&^word&(0x80*ones)>>2
}

func (how casing) ofByte(c byte, isFirst, inWord bool) byte {
	switch {
	case !isLetter(c):
		return c
	case how == swapped:
		return c ^ caseBit
	case how == uppered || how == titled && !inWord || how == capitalized && isFirst:
		return c &^ caseBit
	}
	return c | caseBit
}

func recaseWide(t *object.Thread, out []byte, s string, how casing) (_ []byte, err error) {
	inWord, pace := false, budget.Pace{Meter: t}
	for i, n := 0, 0; i < len(s) && pace.Advance(4); i += n {
		n = wtf8.Width(s[i])
		if cap(out)-len(out) < n*ucd.MaxCaseGrowth {
			if out, err = grow(t, out, n*ucd.MaxCaseGrowth); err != nil {
				return nil, err
			}
		}
		if n == 1 {
			out, inWord = append(out, how.ofByte(s[i], i == 0, inWord)), isLetter(s[i])
			continue
		}
		r, _ := wtf8.Decode(s[i:])
		isCased := ucd.IsCased(r)
		switch {
		case !isCased || how == lowered && ucd.IsLower(r) || how == uppered && ucd.IsUpper(r):
			out = append(out, s[i:i+n]...)
		case how == folded:
			out = ucd.AppendFold(out, r)
		case how == uppered || how == swapped && ucd.IsLower(r):
			out = ucd.AppendUpper(out, r)
		case how == swapped && !ucd.IsUpper(r):
			out = wtf8.Append(out, r)
		case how == titled && !inWord || how == capitalized && i == 0:
			out = ucd.AppendTitle(out, r)
		case r == 'Σ' && ucd.IsFinal(&pace, s[:i], s[i+len("Σ"):]):
			out = wtf8.Append(out, 'ς')
		default:
			out = ucd.AppendLower(out, r)
		}
		inWord = isCased
	}
	return out, pace.Err
}

// every reports whether test holds for each character. In bytes, what is not ASCII
// is given as NUL, which has none of the properties.
func (x text) every(t *object.Thread, test func(rune) bool) (bool, error) {
	i, pace := 0, budget.Pace{Meter: t}
	for i < len(x.s) {
		r, n := x.first(x.s[i:])
		if r >= 0x80 && n == 1 {
			r = 0
		}
		if !pace.Advance(n) || !test(r) {
			break
		}
		i += n
	}
	return i == len(x.s), pace.Finish()
}

func all(test func(rune) bool) object.Func {
	return func(t *object.Thread, self object.Value, _ object.Args) (object.Value, error) {
		x := textOf(self)
		ok, err := x.every(t, test)
		return object.Bool(ok && x.s != ""), err
	}
}

func isSpace(t *object.Thread, self object.Value, _ object.Args) (object.Value, error) {
	x := textOf(self)
	rest, err := x.skip(t, x.s, true, false)
	return object.Bool(x.s != "" && rest == ""), err
}

func isASCII(t *object.Thread, self object.Value, _ object.Args) (object.Value, error) {
	x := textOf(self)
	if x.isStr() {
		return object.Bool(!x.isWide()), nil
	}
	n, err := budget.Span(t, x.s, wtf8.ASCIIPrefix)
	return object.Bool(n == len(x.s)), err
}

func isPrintable(t *object.Thread, self object.Value, _ object.Args) (object.Value, error) {
	ok, err := textOf(self).every(t, ucd.IsPrintable)
	return object.Bool(ok), err
}

func isIdentifier(t *object.Thread, self object.Value, _ object.Args) (object.Value, error) {
	ok, err := ucd.IsIdentifier(t, textOf(self).s)
	return object.Bool(ok), err
}

// onlyCase tests that there are cased characters, and that each is in one case.
func onlyCase(inCase func(rune) bool) object.Func {
	return func(t *object.Thread, self object.Value, _ object.Args) (object.Value, error) {
		found := false
		ok, err := textOf(self).every(t, func(r rune) bool {
			if inCase(r) {
				found = true
				return true
			}
			return !ucd.IsCased(r)
		})
		return object.Bool(ok && found), err
	}
}

func isTitle(t *object.Thread, self object.Value, _ object.Args) (object.Value, error) {
	found, inWord := false, false
	ok, err := textOf(self).every(t, func(r rune) bool {
		cased := ucd.IsCased(r)
		fits := !cased || ucd.IsLower(r) == inWord
		found, inWord = found || cased, cased
		return fits
	})
	return object.Bool(ok && found), err
}
