package ast

import (
	"fmt"
	"math"
	"strconv"
	"strings"

	"github.com/gopy/gopy/internal/numfmt"
	"github.com/gopy/gopy/internal/ucd"
	"github.com/gopy/gopy/internal/wtf8"
)

// Repr returns Python's repr of the value of a Constant.
func Repr(value any) string {
	switch v := value.(type) {
	case nil:
		return "None"
	case bool:
		if v {
			return "True"
		}
		return "False"
	case Ellipsis:
		return "Ellipsis"
	case float64:
		return string(numfmt.AppendRepr(nil, v))
	case complex128:
		return string(numfmt.AppendComplexRepr(nil, v))
	case string:
		return quote(v, false)
	case Bytes:
		return "b" + quote(string(v), true)
	case []any:
		items := make([]string, len(v))
		for i, item := range v {
			items[i] = Repr(item)
		}
		if len(v) == 1 {
			return "(" + items[0] + ",)"
		}
		return "(" + strings.Join(items, ", ") + ")"
	}
	return fmt.Sprint(value)
}

func quote(s string, isBytes bool) string {
	mark := '\''
	if strings.Contains(s, "'") && !strings.Contains(s, `"`) {
		mark = '"'
	}
	out := []byte{byte(mark)}
	for s != "" {
		r, size := rune(s[0]), 1
		if !isBytes {
			r, size = wtf8.Decode(s)
		}
		switch {
		case r == mark || r == '\\':
			out = append(out, '\\', byte(r))
		case r == '\t' || r == '\n' || r == '\r':
			out = append(out, strconv.QuoteRune(r)[1:3]...)
		case ucd.IsPrintable(r) && (!isBytes || r < 0x80):
			out = append(out, s[:size]...)
		case r <= math.MaxUint8:
			out = fmt.Appendf(out, `\x%02x`, r)
		case r <= math.MaxUint16:
			out = fmt.Appendf(out, `\u%04x`, r)
		default:
			out = fmt.Appendf(out, `\U%08x`, r)
		}
		s = s[size:]
	}
	return string(append(out, byte(mark)))
}
