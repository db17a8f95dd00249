package datetime

import (
	"slices"
	"strings"

	"github.com/gopy/gopy/modules/clock"
	"github.com/gopy/gopy/object"
)

// appendDigits appends n in exactly that many digits.
func appendDigits(b []byte, n, width int) []byte {
	b = append(b, "000000"[:width]...)
	for i := len(b) - 1; n > 0; i, n = i-1, n/10 {
		b[i] += byte(n % 10)
	}
	return b
}

func (c civil) appendDate(b []byte) []byte {
	b = append(appendDigits(b, int(c.year), 4), '-')
	b = append(appendDigits(b, int(c.month), 2), '-')
	return appendDigits(b, int(c.day), 2)
}

func appendOffset(b []byte, micros int64, separator string) []byte {
	sign := byte('+')
	if micros < 0 {
		sign, micros = '-', -micros
	}
	seconds := int(micros / microsPerSecond)
	b = append(appendDigits(append(b, sign), seconds/3600, 2), separator...)
	if b = appendDigits(b, seconds/60%60, 2); micros%(60*microsPerSecond) != 0 {
		b = appendDigits(append(b, separator...), seconds%60, 2)
	}
	if micros%microsPerSecond != 0 {
		b = appendDigits(append(b, '.'), int(micros%microsPerSecond), 6)
	}
	return b
}

// appendClock appends the time of day to the precision that spec names, and the offset.
func (m *moment) appendClock(t *object.Thread, b []byte, spec object.Value) ([]byte, error) {
	name, err := t.ToText(spec, "isoformat() argument 'timespec'")
	if err != nil {
		return nil, err
	}
	if name == "auto" && m.micro == 0 {
		name = "seconds"
	}
	precision := slices.Index([]string{"hours", "minutes", "seconds", "milliseconds", "microseconds", "auto"}, name)
	if precision < 0 {
		return nil, t.Raise(object.ValueError, "Unknown timespec value")
	}
	end := len(b) + min(3*precision+2+max(precision-2, 0), len("00:00:00.000000"))
	b = append(appendDigits(b, int(m.hour), 2), ':')
	b = append(appendDigits(b, int(m.minute), 2), ':')
	b = append(appendDigits(b, int(m.second), 2), '.')
	b = appendDigits(b, int(m.micro), 6)[:end]
	offset, aware, err := m.offset(t)
	if aware {
		b = appendOffset(b, offset, ":")
	}
	return b, err
}

// isoRoom is enough for the longest result of isoformat.
const isoRoom = 48

func (m *moment) isoDate(t *object.Thread, _ object.Args) (object.Value, error) {
	return t.CopyStr(m.appendDate(make([]byte, 0, isoRoom))), nil
}

func (m *moment) isoTime(t *object.Thread, args object.Args) (object.Value, error) {
	b, err := m.appendClock(t, make([]byte, 0, isoRoom), args[0])
	return t.CopyStr(b), err
}

func (m *moment) isoDatetime(t *object.Thread, args object.Args) (object.Value, error) {
	separator := args[0].Str()
	if separator == nil || separator.Len() != 1 {
		return object.Value{}, t.WrongType("isoformat() argument 1", "a unicode character", args[0])
	}
	b, err := m.appendClock(t, append(m.appendDate(make([]byte, 0, isoRoom)), separator.String()...), args[1])
	return t.CopyStr(b), err
}

func formatMoment(t *object.Thread, self object.Value, args object.Args) (object.Value, error) {
	switch spec, err := t.ToText(args[0], "__format__() argument 1"); {
	case err != nil:
		return object.Value{}, err
	case spec == "":
		return t.StrValue(self)
	}
	return t.CallMethod(self, "strftime", args[0])
}

func (m *moment) strftime(t *object.Thread, args object.Args) (object.Value, error) {
	format, err := t.ToText(args[0], "strftime() argument 1")
	if err != nil {
		return object.Value{}, err
	}
	f := m.fields()
	if strings.Contains(format, "%s") {
		_, f.Offset = m.resolve(clock.Location(t)).Zone()
	}
	return clock.Format(t, format, &f, func(b *object.Builder, from string) (int, error) { return m.directive(t, b, from) })
}

// directive deals with those of strftime that C lacks, or treats otherwise.
func (m *moment) directive(t *object.Thread, b *object.Builder, from string) (int, error) {
	var scratch [isoRoom]byte
	switch from[:min(len(from), 2)] {
	case "%f":
		b.AddBytes(appendDigits(scratch[:0], int(m.micro), 6))
	case "%Z":
		defer t.Drop(t.Height())
		name, err := m.ask(t, "tzname")
		if err != nil {
			return 0, err
		}
		if name.Given() {
			b.Add(name.Str().String())
		}
	case "%z", "%:":
		separator, _, found := strings.Cut(from[1:min(len(from), 3)], "z")
		if !found {
			return 0, nil
		}
		defer t.Drop(t.Height())
		offset, aware, err := m.offset(t)
		if aware {
			b.AddBytes(appendOffset(scratch[:0], offset, separator))
		}
		return 2 + len(separator), err
	default:
		return 0, nil
	}
	return 2, nil
}
