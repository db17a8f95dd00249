package text

import (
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
	inWord := from > 0 && isLetter(s[from-1])
	for i := from; i < len(out); i++ {
		c := s[i]
		switch {
		case !isLetter(c):
		case how == swapped:
			c ^= caseBit
		case how == uppered || how == titled && !inWord || how == capitalized && i == 0:
			c &^= caseBit
		default:
			c |= caseBit
		}
		out[i], inWord = c, isLetter(c)
	}
}

func recaseWide(t *object.Thread, out []byte, s string, how casing) (_ []byte, err error) {
	inWord, pace := false, budget.Pace{Meter: t}
	for i, r := range wtf8.Runes(s) {
		switch out, err = grow(t, out, wtf8.Width(s[i])*ucd.MaxCaseGrowth); {
		case err != nil:
			return nil, err
		case !pace.Advance(4):
			return nil, pace.Err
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
		inWord = how == titled && ucd.IsCased(r)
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
