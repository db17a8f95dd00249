package text

// This file holds the shortcuts for short strs; see object.Quick.

import (
	"strings"

	"github.com/gopy/gopy/object"
)

// maxQuickBytes is the longest text that a shortcut scans without asking the budget first.
const maxQuickBytes = 256

// short returns the text of v if it is exactly a str, and short.
func short(v object.Value) (string, bool) {
	if v.Absent() || v.Type() != object.StrType {
		return "", false
	}
	s := v.Str().String()
	return s, len(s) <= maxQuickBytes
}

func isASCIISpace(c byte) bool { return c <= ' ' && (c >= 0x1c || c-'\t' <= '\r'-'\t') }

func quickStr(t *object.Thread, v, encoding, _ object.Value) (object.Value, error) {
	if encoding.Absent() && (v.IsSmall() || v.IsPlainFloat() || v.Type() == object.StrType) {
		return t.StrValue(v)
	}
	return object.Value{}, nil
}

func quickStartsWith(_ *object.Thread, self, prefix, start object.Value) (object.Value, error) {
	if affix, ok := short(prefix); ok && start.Absent() && self.Str() != nil {
		return object.Bool(strings.HasPrefix(self.Str().String(), affix)), nil
	}
	return object.Value{}, nil
}

func quickEndsWith(_ *object.Thread, self, suffix, start object.Value) (object.Value, error) {
	if affix, ok := short(suffix); ok && start.Absent() && self.Str() != nil {
		return object.Bool(strings.HasSuffix(self.Str().String(), affix)), nil
	}
	return object.Value{}, nil
}

func quickStrip(t *object.Thread, self, chars, _ object.Value) (object.Value, error) {
	return stripSpaces(t, self, chars, true, true), nil
}

func quickLeftStrip(t *object.Thread, self, chars, _ object.Value) (object.Value, error) {
	return stripSpaces(t, self, chars, true, false), nil
}

func quickRightStrip(t *object.Thread, self, chars, _ object.Value) (object.Value, error) {
	return stripSpaces(t, self, chars, false, true), nil
}

// stripSpaces declines where what is left starts or ends with what may be a space beyond ASCII.
func stripSpaces(t *object.Thread, self, chars object.Value, left, right bool) object.Value {
	s, ok := short(self)
	if !ok || chars.Present() {
		return object.Value{}
	}
	from, to := 0, len(s)
	for left && from < to && isASCIISpace(s[from]) {
		from++
	}
	for right && from < to && isASCIISpace(s[to-1]) {
		to--
	}
	if from < to && s[from]|s[to-1] >= 0x80 {
		return object.Value{}
	}
	return t.Substr(self.Str(), s[from:to])
}

func quickSplit(t *object.Thread, self, separator, most object.Value) (object.Value, error) {
	s, ok := short(self)
	sep, hasSep := short(separator)
	height := t.Height()
	switch {
	case !ok || most.Present():
		return object.Value{}, nil
	case hasSep && len(sep) == 1:
		for i := strings.IndexByte(s, sep[0]); i >= 0; i = strings.IndexByte(s, sep[0]) {
			t.Push(t.Substr(self.Str(), s[:i]))
			s = s[i+1:]
		}
		t.Push(t.Substr(self.Str(), s))
	case separator.Absent() && self.Str().ASCII():
		for word, rest := cutASCIIWord(s); word != ""; word, rest = cutASCIIWord(rest) {
			t.Push(t.Substr(self.Str(), word))
		}
	default:
		return object.Value{}, nil
	}
	list, err := t.List(t.Above(height)...)
	t.Drop(height)
	return list, err
}

// cutASCIIWord returns the first word of s, or "", and what follows it.
func cutASCIIWord(s string) (word, rest string) {
	from := 0
	for from < len(s) && isASCIISpace(s[from]) {
		from++
	}
	to := from
	for to < len(s) && !isASCIISpace(s[to]) {
		to++
	}
	return s[from:to], s[to:]
}

func quickLower(t *object.Thread, self, _, _ object.Value) (object.Value, error) {
	return flipLetters(t, self, 'A'), nil
}

func quickUpper(t *object.Thread, self, _, _ object.Value) (object.Value, error) {
	return flipLetters(t, self, 'a'), nil
}

// flipLetters changes the case of the letters of the alphabet that starts at first.
func flipLetters(t *object.Thread, self object.Value, first byte) object.Value {
	s, ok := short(self)
	if !ok || !self.Str().ASCII() || len(s) > object.ScratchBytes {
		return object.Value{}
	}
	out := t.TakeScratch()[:len(s)]
	for i, c := range object.BytesOf(s) {
		if c-first < 26 {
			c ^= 'a' - 'A'
		}
		out[i] = c
	}
	v := t.CopyASCII(out)
	t.KeepScratch(out)
	return v
}

func quickJoin(t *object.Thread, self, iterable, _ object.Value) (v object.Value, err error) {
	sep, ok := short(self)
	items, exact := object.ExactItems(iterable)
	if !ok || !exact || len(items) < 2 || len(items) > object.ScratchBytes {
		return object.Value{}, nil
	}
	out := t.TakeScratch()
	defer t.KeepScratch(out)
	for i, item := range items {
		s, ok := short(item)
		if !ok || len(out)+len(sep)+len(s) > cap(out) {
			return object.Value{}, nil
		}
		if i > 0 {
			out = append(out, sep...)
		}
		out = append(out, s...)
	}
	return t.CopyStr(out), nil
}

// QuickPercent returns template % operand if the template is a short str whose only fields are
// %s and %d, for short strs and unboxed numbers. Otherwise it returns the zero Value.
func QuickPercent(t *object.Thread, template, operand object.Value) object.Value {
	s, ok := short(template)
	values := []object.Value{operand}
	if operand.Type() == object.TupleType {
		values = operand.Tuple().Items
	}
	scratch := t.TakeScratch()
	defer t.KeepScratch(scratch)
	out := scratch
	for _, v := range values {
		at := strings.IndexByte(s, '%')
		if !ok || at < 0 || at+1 == len(s) || s[at+1] != 's' && (s[at+1] != 'd' || !v.IsSmall()) || len(out) > maxQuickBytes {
			return object.Value{}
		}
		out, s = append(out, s[:at]...), s[at+2:]
		if out, ok = object.AppendNumber(out, v); !ok {
			var text string
			text, ok = short(v)
			out = append(out, text[:min(len(text), maxQuickBytes)]...)
		}
	}
	if !ok || len(values) == 0 || strings.IndexByte(s, '%') >= 0 {
		return object.Value{}
	}
	return t.CopyStr(append(out, s...))
}
