package text

import (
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

// chunk is how many bytes are examined between polls of the budget.
const chunk = 1 << 14

// pace spends for a loop over characters that has reached an offset.
func pace(t *object.Thread, offset int, paid *int) error {
	if offset-*paid < chunk {
		return nil
	}
	*paid = offset
	return t.Spend(chunk / 8)
}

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
			out = append(out, x.s...)
			recaseASCII(out, how)
		}
		return x.like(t, out), err
	}
}

func recaseASCII(b []byte, how casing) {
	const caseBit = 0x20
	inWord := false
	for i, c := range b {
		isLetter := c|caseBit-'a' < 26
		switch {
		case !isLetter:
		case how == swapped:
			b[i] = c ^ caseBit
		case how == uppered || how == titled && !inWord || how == capitalized && i == 0:
			b[i] = c &^ caseBit
		default:
			b[i] = c | caseBit
		}
		inWord = isLetter
	}
}

func recaseWide(t *object.Thread, out []byte, s string, how casing) (_ []byte, err error) {
	inWord, paid := false, 0
	for i, r := range wtf8.Runes(s) {
		if out, err = grow(t, out, wtf8.Width(s[i])*ucd.MaxCaseGrowth); err == nil {
			err = pace(t, i, &paid)
		}
		switch {
		case err != nil:
			return nil, err
		case how == folded:
			out = ucd.AppendFold(out, r)
		case how == uppered || how == swapped && ucd.IsLower(r):
			out = ucd.AppendUpper(out, r)
		case how == swapped && !ucd.IsUpper(r):
			out = wtf8.Append(out, r)
		case how == titled && !inWord || how == capitalized && i == 0:
			out = ucd.AppendTitle(out, r)
		default:
			out = ucd.AppendLower(out, r, s, i)
		}
		inWord = how == titled && ucd.IsCased(r)
	}
	return out, nil
}

// every reports whether test holds for each character. In bytes, what is not ASCII
// is given as NUL, which has none of the properties.
func (x text) every(t *object.Thread, test func(rune) bool) (bool, error) {
	i, paid := 0, 0
	for i < len(x.s) {
		r, n := x.first(x.s[i:])
		if r >= 0x80 && n == 1 {
			r = 0
		}
		if err := pace(t, i, &paid); err != nil {
			return false, err
		}
		if !test(r) {
			break
		}
		i += n
	}
	return i == len(x.s), t.Spend((i - paid) / 8)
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
	return object.Bool(x.s != "" && x.skip(x.s, true, false) == ""), t.SpendBytes(len(x.s))
}

func isASCIIString(s string) bool {
	var bits byte
	for i := range len(s) {
		bits |= s[i]
	}
	return bits < 0x80
}

func isASCII(t *object.Thread, self object.Value, _ object.Args) (object.Value, error) {
	x := textOf(self)
	if x.isStr() {
		return object.Bool(!x.isWide()), nil
	}
	return object.Bool(isASCIIString(x.s)), t.SpendBytes(len(x.s))
}

func isPrintable(t *object.Thread, self object.Value, _ object.Args) (object.Value, error) {
	ok, err := textOf(self).every(t, ucd.IsPrintable)
	return object.Bool(ok), err
}

func isIdentifier(t *object.Thread, self object.Value, _ object.Args) (object.Value, error) {
	x := textOf(self)
	ok, err := x.every(t, ucd.IsIdentifierPart)
	return object.Bool(ok && ucd.IsIdentifier(x.s[:x.offset(t, min(1, x.length))])), err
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
