package csv

import (
	"strings"
	"unicode/utf8"

	"github.com/gopy/gopy/internal/budget"
	"github.com/gopy/gopy/internal/wtf8"
	"github.com/gopy/gopy/modules/streams"
	"github.com/gopy/gopy/object"
)

var writerType = object.NewType("_csv.writer", object.Subclassable, object.ObjectType)

type writer struct {
	object.Native
	dialect *dialect
	file    object.Value
	special [utf8.RuneSelf]bool // The ASCII characters that a plain field cannot hold.
}

func writerClass() *object.Class {
	return &object.Class{
		Type: writerType,
		Methods: object.Methods{
			{Name: "writerow", Params: "row, /", Func: writeRow},
			{Name: "writerows", Params: "rows, /", Func: writeRows},
		},
		Getters: object.Getters{{Name: "dialect", Get: func(_ *object.Thread, self object.Value) (object.Value, error) {
			return object.As[writer](self).dialect.Value(), nil
		}}},
		Hidden: true,
	}
}

func newWriter(t *object.Thread, _ object.Value, args object.Args) (object.Value, error) {
	write, err := t.OptionalAttr(args[0], "write")
	if err != nil {
		return write, err
	}
	if write.Absent() || !t.Callable(write) {
		return object.Value{}, t.Raise(object.TypeError, `argument 1 must have a "write" method`)
	}
	w := object.New[writer](t, writerType)
	if w.dialect, err = dialectOf(t, args[1], args[2]); err != nil {
		return object.Value{}, err
	}
	for c := range w.special {
		w.special[c] = w.dialect.isSpecial(rune(c))
	}
	w.file = args[0]
	return w.Value(), t.SpendBytes(len(w.special) * len(w.dialect.terminator))
}

func (d *dialect) isSpecial(c rune) bool {
	return c == d.delimiter || c == d.escape || c == d.quote || isBreak(c) || strings.ContainsRune(d.terminator, c)
}

// nextSpecial returns the first special character in s, with its offset and width, or a width of 0.
// It may also give up, with a width of 0, before the end of s.
func (w *writer) nextSpecial(s string) (c rune, at, width int) {
	for end := min(len(s), 1+budget.PieceBytes/(1+len(w.dialect.terminator)/8)); at < end; at += width {
		if c, width = rune(s[at]), 1; c < utf8.RuneSelf {
			if w.special[c] {
				return c, at, width
			}
		} else if c, width = wtf8.Decode(s[at:]); w.dialect.isSpecial(c) {
			return c, at, width
		}
	}
	return 0, at, 0
}

// isEscaped reports whether a special character is written after an escape, not inside quotes.
func (d *dialect) isEscaped(c rune) bool {
	return d.quoting == quoteNone || c == d.escape || c == d.quote && !d.doubleQuote
}

func (d *dialect) alwaysQuotes(t *object.Thread, v object.Value) bool {
	switch d.quoting {
	case quoteAll:
		return true
	case quoteNonNumeric:
		return !t.IsReal(v) && v.Complex() == nil
	case quoteStrings:
		return v.Str() != nil
	}
	return d.quoting == quoteNotNull && !v.IsNone()
}

// quoteEmpty writes an empty field that would otherwise vanish.
func (d *dialect) quoteEmpty(t *object.Thread, b *object.Builder, isNone bool, refusal string) error {
	if d.quoting == quoteNone || isNone && (d.quoting == quoteStrings || d.quoting == quoteNotNull) {
		return t.Raise(errorType, "%s", refusal)
	}
	b.AddRune(d.quote)
	b.AddRune(d.quote)
	return b.Err()
}

func (w *writer) addField(t *object.Thread, b *object.Builder, v object.Value) (err error) {
	d, text := w.dialect, ""
	if s := v.Str(); s != nil {
		text = s.String()
	} else if !v.IsNone() {
		if text, err = t.String(v); err != nil {
			return err
		}
	}
	if text == "" && d.delimiter == ' ' && d.skipSpace {
		return d.quoteEmpty(t, b, v.IsNone(), "empty field must be quoted if delimiter is a space and skipinitialspace is true")
	}
	quoted := d.alwaysQuotes(t, v)
	for rest := text; !quoted && rest != ""; {
		c, at, width := w.nextSpecial(rest)
		quoted, rest = width > 0 && !d.isEscaped(c), rest[at+width:]
		if err := t.Spend(1 + at/16); err != nil {
			return err
		}
	}
	if quoted {
		b.AddRune(d.quote)
	}
	for text != "" {
		c, at, width := w.nextSpecial(text)
		switch b.Add(text[:at]); {
		case width == 0:
		case d.isEscaped(c) && d.escape == unset:
			return t.Raise(errorType, "need to escape, but no escapechar set")
		case d.isEscaped(c):
			b.AddRune(d.escape)
		case c == d.quote:
			b.AddRune(c)
		}
		b.Add(text[at : at+width])
		if err := t.Spend(1 + at/16); err != nil {
			return err
		}
		text = text[at+width:]
	}
	if quoted {
		b.AddRune(d.quote)
	}
	return b.Err()
}

func writeRow(t *object.Thread, self object.Value, args object.Args) (object.Value, error) {
	w, b := object.As[writer](self), t.NewBuilder()
	if !t.Iterable(args[0]) {
		return object.Value{}, t.Raise(errorType, "iterable expected, not %s", args[0].TypeName())
	}
	b.Reserve(96)
	var last object.Value
	err := t.Each(args[0], func(v object.Value) error {
		if last.Present() {
			b.AddRune(w.dialect.delimiter)
		}
		last = v
		return w.addField(t, &b, v)
	})
	if err == nil && last.Present() && b.Len() == 0 {
		err = w.dialect.quoteEmpty(t, &b, last.IsNone(), "single empty field record must be quoted")
	}
	if err != nil {
		return object.Value{}, err
	}
	b.Add(w.dialect.terminator)
	line, err := b.Str()
	if err != nil {
		return line, err
	}
	t.Push(line)
	return streams.Write(t, w.file, line)
}

func writeRows(t *object.Thread, self object.Value, args object.Args) (object.Value, error) {
	return object.None, t.Each(args[0], func(row object.Value) error {
		defer t.Release(t.Mark())
		_, err := writeRow(t, self, object.Args{row})
		return err
	})
}
