package json

import (
	"math"
	"slices"
	"strings"
	"unicode/utf16"
	"unicode/utf8"

	"github.com/gopy/gopy/internal/numfmt"
	"github.com/gopy/gopy/internal/wtf8"
	"github.com/gopy/gopy/object"
)

// A writer encodes one value.
type writer struct {
	t   *object.Thread
	out object.Builder

	skipKeys, ascii, checkCircular, allowNaN, sortKeys, indented bool
	itemSeparator, keySeparator, indent                          string
	fallback                                                     object.Value

	file  object.Value // If present, it gets the text in pieces.
	cuts  []int        // If not nil, it gets the places where iterencode cuts the text.
	open  []object.Value
	level int
}

// spillBytes is how much text is gathered for one write to a file.
const spillBytes = 16 << 10

func (w *writer) cut() {
	if w.cuts != nil {
		w.t.Account(object.ValueBytes)
		w.cuts = append(w.cuts, w.out.Len())
	}
}

func (w *writer) value(v object.Value) error {
	if s := v.Str(); s != nil {
		return w.quote(s.String())
	}
	if done, err := w.scalar(v); done {
		return err
	}
	if w.checkCircular {
		if slices.Contains(w.open, v) {
			return w.t.Raise(object.ValueError, "Circular reference detected")
		}
		if w.open == nil {
			w.open = make([]object.Value, 0, 4)
		}
		w.open = append(w.open, v)
	}
	if err := w.t.Enter(" while encoding a JSON object"); err != nil {
		return err
	}
	height := w.t.Height()
	w.t.Push(v)
	err := w.compound(v)
	w.t.Drop(height)
	w.t.Leave()
	if w.checkCircular {
		w.open = w.open[:len(w.open)-1]
	}
	return err
}

// scalar writes v if it is None, a bool or a number.
func (w *writer) scalar(v object.Value) (done bool, err error) {
	var scratch [32]byte
	switch f, isFloat := v.AsFloat(); {
	case v.IsSmall():
		digits, _ := object.AppendNumber(scratch[:0], v)
		w.out.AddBytes(digits)
	case v == object.None:
		w.out.Add("null")
	case v == object.True:
		w.out.Add("true")
	case v == object.False:
		w.out.Add("false")
	case v.IsInt():
		digits, err := w.t.IntText(v)
		w.out.Add(digits)
		return true, err
	case !isFloat:
		return false, nil
	case !math.IsNaN(f) && !math.IsInf(f, 0):
		w.out.AddBytes(numfmt.AppendRepr(scratch[:0], f))
	case !w.allowNaN:
		return true, w.t.RaiseRepr(object.ValueError, "Out of range float values are not JSON compliant: %s", v)
	case f > 0:
		w.out.Add("Infinity")
	case f < 0:
		w.out.Add("-Infinity")
	default:
		w.out.Add("NaN")
	}
	return true, nil
}

func (w *writer) compound(v object.Value) error {
	switch {
	case v.Dict() != nil:
		return w.mapping(v)
	case v.Type() == object.ListType:
		return w.array(&v.List().Items)
	case v.List() != nil || v.Tuple() != nil:
		items, err := w.t.Items(v)
		if err != nil {
			return err
		}
		return w.array(&items)
	case !w.fallback.Given():
		return notSerializable(w.t, v)
	}
	replacement, err := w.t.Call(w.fallback, v)
	if err != nil {
		return err
	}
	return w.value(replacement)
}

func (w *writer) newLine() {
	if w.indented {
		w.out.AddByte('\n')
		w.out.Repeat(w.indent, w.level)
	}
}

// member starts an item of an array or an object.
func (w *writer) member(first bool) error {
	if !first {
		w.out.Add(w.itemSeparator)
	}
	w.newLine()
	if err := w.out.Err(); err != nil {
		return err
	}
	if w.file.Present() && w.out.Len() > spillBytes {
		return w.spill()
	}
	return w.t.Spend(1 + w.level/64)
}

func (w *writer) finish(bracket byte) error {
	w.level--
	w.newLine()
	w.cut()
	w.out.AddByte(bracket)
	return w.out.Err()
}

func (w *writer) array(items *[]object.Value) error {
	if len(*items) == 0 {
		w.out.Add("[]")
		return nil
	}
	w.cut()
	w.out.AddByte('[')
	w.level++
	for i := 0; i < len(*items); i++ {
		item := (*items)[i]
		if err := w.member(i == 0); err != nil {
			return err
		}
		if err := w.value(item); err != nil {
			return err
		}
		w.cut()
	}
	return w.finish(']')
}

func (w *writer) mapping(v object.Value) (err error) {
	d := v.Dict()
	if d.Len() == 0 {
		w.out.Add("{}")
		return nil
	}
	w.cut()
	w.out.AddByte('{')
	w.cut()
	w.level++
	first := true
	if v.Type() == object.DictType && !w.sortKeys {
		for i := d.Next(0); i >= 0 && err == nil; i = d.Next(i + 1) {
			entry := d.Entry(i)
			err = w.pair(entry.Key, entry.Value, &first)
		}
	} else {
		var entries []object.DictEntry
		entries, err = w.entries(v)
		for i := 0; i < len(entries) && err == nil; i++ {
			err = w.pair(entries[i].Key, entries[i].Value, &first)
		}
	}
	if err != nil {
		return err
	}
	if first { // Every key was skipped.
		w.level--
		w.out.AddByte('}')
		return nil
	}
	return w.finish('}')
}

// maxQuickSort is the most keys that are sorted without the budget's knowledge.
const maxQuickSort = 256

// entries returns the items of a dict, rooted, in the order to write them.
func (w *writer) entries(v object.Value) ([]object.DictEntry, error) {
	t, d := w.t, v.Dict()
	var entries []object.DictEntry
	if v.Type() == object.DictType && d.Len() <= maxQuickSort {
		entries = make([]object.DictEntry, 0, d.Len())
		for i := d.Next(0); i >= 0 && d.Entry(i).Key.Type() == object.StrType; i = d.Next(i + 1) {
			entries = append(entries, *d.Entry(i))
			t.Push(d.Entry(i).Value)
		}
		if len(entries) == d.Len() {
			slices.SortFunc(entries, func(a, b object.DictEntry) int { return strings.Compare(a.Key.Str().String(), b.Key.Str().String()) })
			return entries, nil
		}
	}
	view, err := t.CallMethod(v, "items")
	if err != nil {
		return nil, err
	}
	items := t.NewList()
	if err = items.Extend(t, view); err == nil && w.sortKeys {
		_, err = t.CallMethod(items.Value(), "sort")
	}
	if err != nil {
		return nil, err
	}
	entries = make([]object.DictEntry, len(items.Items))
	for i, item := range items.Items {
		if item.Tuple() == nil || len(item.Tuple().Items) != 2 {
			return nil, t.Raise(object.ValueError, "items must return 2-tuples")
		}
		entries[i] = object.DictEntry{Key: item.Tuple().Items[0], Value: item.Tuple().Items[1]}
	}
	return entries, nil
}

func (w *writer) pair(key, v object.Value, first *bool) error {
	name := key.Str()
	if name == nil && !key.IsNone() && !key.IsInt() && !key.IsA(object.FloatType) {
		if w.skipKeys {
			return w.t.Spend(1)
		}
		return w.t.Raise(object.TypeError, "keys must be str, int, float, bool or None, not %s", key.Type().Name)
	}
	err := w.member(*first)
	if *first = false; err != nil {
		return err
	}
	if w.cut(); name != nil {
		err = w.quote(name.String())
	} else {
		w.out.AddByte('"')
		_, err = w.scalar(key)
		w.out.AddByte('"')
	}
	if err != nil {
		return err
	}
	w.cut()
	w.out.Add(w.keySeparator)
	w.cut()
	err = w.value(v)
	w.cut()
	return err
}

// pollBytes is how much of a string is scanned between two looks at the budget.
const pollBytes = 1 << 16

func (w *writer) quote(s string) error {
	w.out.AddByte('"')
	limit := byte(0xff) // No text has this byte.
	if w.ascii {
		limit = 0x7f
	}
	for {
		i, piece := 0, s[:min(len(s), pollBytes)]
		for i < len(piece) && piece[i] >= ' ' && piece[i] < limit && piece[i] != '"' && piece[i] != '\\' {
			i++
		}
		if w.out.Add(s[:i]); i == len(s) && i < 64 {
			break
		}
		if err := w.t.Spend(1 + i/16); err != nil {
			return err
		}
		if s = s[i:]; i < len(piece) {
			s = s[w.escape(s):]
		}
	}
	w.out.AddByte('"')
	return w.out.Err()
}

// The characters that have short escapes, and the letters of those.
const (
	escaped = "\"\\\b\f\n\r\t/"
	escapes = `"\bfnrt/`
)

// escape writes the escape of the first character of s, and returns that one's width.
func (w *writer) escape(s string) int {
	if i := strings.IndexByte(escaped, s[0]); i >= 0 {
		w.out.AddBytes([]byte{'\\', escapes[i]})
		return 1
	}
	r, width := wtf8.Decode(s)
	if width == utf8.UTFMax {
		var high rune
		high, r = utf16.EncodeRune(r)
		w.unit(high)
	}
	w.unit(r)
	return width
}

func (w *writer) unit(r rune) {
	const hex = "0123456789abcdef"
	w.out.AddBytes([]byte{'\\', 'u', hex[r>>12], hex[r>>8&15], hex[r>>4&15], hex[r&15]})
}
