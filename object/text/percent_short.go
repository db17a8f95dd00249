package text

import (
	"strings"

	"github.com/gopy/gopy/object"
)

// maxQuickBytes is the longest text that QuickPercent scans without asking the budget first.
const maxQuickBytes = 256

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

// short returns the text of v if it is exactly a str, and short.
func short(v object.Value) (string, bool) {
	if v.Absent() || v.Type() != object.StrType {
		return "", false
	}
	s := v.Str().String()
	return s, len(s) <= maxQuickBytes
}
