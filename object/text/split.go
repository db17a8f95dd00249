package text

import (
	"slices"
	"strings"

	"github.com/gopy/gopy/internal/budget"
	"github.com/gopy/gopy/internal/substr"
	"github.com/gopy/gopy/internal/ucd"
	"github.com/gopy/gopy/internal/wtf8"
	"github.com/gopy/gopy/object"
)

func (x text) isSpace(r rune) bool {
	return r == ' ' || r >= '\t' && r <= '\r' || (r < '!' || r > '~') && x.isStr() && ucd.IsSpace(r)
}

// skip drops from one end of s the characters that are spaces, or else those that are not.
func (x text) skip(t *object.Thread, s string, spaces, backwards bool) (string, error) {
	if len(s) <= budget.PieceBytes {
		return x.skipShort(s, spaces, backwards), nil
	}
	pass := func(piece string) int { return len(piece) - len(x.skipShort(piece, spaces, backwards)) }
	if backwards {
		n, err := budget.SpanBack(t, s, pass)
		return s[:len(s)-n], err
	}
	n, err := budget.Span(t, s, pass)
	return s[n:], err
}

func (x text) skipShort(s string, spaces, backwards bool) string {
	// Spaces and visible ASCII are told apart without decoding.
	for !backwards && s != "" {
		isSpace, n := s[0] == ' ', 1
		if s[0]-' ' >= 0x80-' ' {
			var r rune
			r, n = x.first(s)
			isSpace = x.isSpace(r)
		}
		if isSpace != spaces {
			break
		}
		s = s[n:]
	}
	for backwards && s != "" {
		isSpace, n := s[len(s)-1] == ' ', 1
		if s[len(s)-1]-' ' >= 0x80-' ' {
			var r rune
			r, n = x.last(s)
			isSpace = x.isSpace(r)
		}
		if isSpace != spaces {
			break
		}
		s = s[:len(s)-n]
	}
	return s
}

func strip(name string, left, right bool) object.Func {
	return func(t *object.Thread, self object.Value, args object.Args) (_ object.Value, err error) {
		x := textOf(self)
		if !args[0].IsNone() {
			return x.stripListed(t, name, args[0], left, right)
		}
		s := x.s
		if left {
			for s != "" && len(x.s)-len(s) < shortBytes && isBlank(s[0]) {
				s = s[1:]
			}
			if s != "" && !isVisible(s[0]) {
				s, err = x.skip(t, s, true, false)
			}
		}
		if right && err == nil {
			for s != "" && len(x.s)-len(s) < shortBytes && isBlank(s[len(s)-1]) {
				s = s[:len(s)-1]
			}
			if s != "" && !isVisible(s[len(s)-1]) {
				s, err = x.skip(t, s, true, true)
			}
		}
		if err != nil {
			return object.Value{}, err
		}
		t.Owe(len(x.s) / budget.BytesPerStep)
		return x.part(t, s), nil
	}
}

func isBlank(c byte) bool   { return c == ' ' || c == '\n' }
func isVisible(c byte) bool { return c > ' ' && c <= '~' }

func (x text) stripListed(t *object.Thread, name string, given object.Value, left, right bool) (object.Value, error) {
	if x.isStr() && given.Str() == nil {
		return object.Value{}, t.Raise(object.TypeError, "%s arg must be None or str", name)
	}
	s := x.s
	chars, err := x.operand(t, given, "")
	isShort := len(s) <= shortBytes && len(chars) <= budget.BytesPerStep
	listed := func(char string) bool {
		if len(chars) == 1 && isShort {
			return char[0] == chars[0]
		} else if isShort {
			return strings.Contains(chars, char)
		}
		if err == nil {
			err = t.Spend(1)
		}
		at := -1
		if err == nil {
			at, err = substr.Index(t, chars, char)
		}
		return at >= 0 && err == nil
	}
	for left && s != "" {
		_, n := x.first(s)
		if !listed(s[:n]) {
			break
		}
		s = s[n:]
	}
	for right && s != "" {
		_, n := x.last(s)
		if !listed(s[len(s)-n:]) {
			break
		}
		s = s[:len(s)-n]
	}
	return x.part(t, s), err
}

// pieces collects parts of a text. The first few wait on the stack of roots, so
// that a short list is allocated once, at its size.
type pieces struct {
	text
	base int
	list *object.List
}

const fewPieces = 64

func (p *pieces) add(t *object.Thread, s string) error {
	if p.list == nil && t.Height()-p.base < fewPieces && len(s) <= shortBytes {
		t.Push(p.part(t, s))
		return nil // These are paid for at the end.
	}
	if p.list == nil {
		p.list = t.AdoptList(slices.Clone(t.Above(p.base)))
		t.Push(p.list.Value())
	}
	if err := p.list.Append(t, p.part(t, s)); err != nil {
		return err
	}
	return t.Spend(1 + len(s)/64)
}

func (p *pieces) finish(t *object.Thread, backwards bool, err error) (object.Value, error) {
	if err != nil {
		return object.Value{}, err
	}
	items := t.Above(p.base)
	if err := t.Spend(len(items) + len(p.s)/budget.BytesPerStep); err != nil {
		return object.Value{}, err
	}
	if p.list != nil {
		items = p.list.Items
	}
	if backwards {
		if err := budget.Reverse(t, items); err != nil {
			return object.Value{}, err
		}
	}
	if p.list != nil {
		return p.list.Value(), nil
	}
	return t.List(items...)
}

func (x text) separator(t *object.Thread, v object.Value, allowed string) (string, error) {
	if x.isStr() && v.Str() == nil {
		return "", t.Raise(object.TypeError, "must be %s, not %s", allowed, v.TypeName())
	}
	sep, err := x.operand(t, v, "")
	if err == nil && sep == "" {
		err = t.Raise(object.ValueError, "empty separator")
	}
	return sep, err
}

func split(backwards bool) object.Func {
	return func(t *object.Thread, self object.Value, args object.Args) (object.Value, error) {
		most, err := limit(t, args[1])
		if err != nil {
			return object.Value{}, err
		}
		p := pieces{text: textOf(self), base: t.Height()}
		if args[0].IsNone() {
			return p.finish(t, backwards, p.addWords(t, most, backwards))
		}
		sep, err := p.separator(t, args[0], "str or None")
		if err != nil {
			return object.Value{}, err
		}
		p.base = t.Height()
		return p.finish(t, backwards, p.addFields(t, sep, most, backwards))
	}
}

func (p *pieces) addWords(t *object.Thread, most int, backwards bool) (err error) {
	s := p.s
	for plain := p.isStr() && !p.isWide() && !backwards && most >= len(s); plain; {
		window := s[:min(len(s), budget.PieceBytes)]
		word, rest := cutASCIIWord(window)
		if word == "" || rest == "" && len(window) < len(s) {
			break // The text has ended, or a word or a gap is longer than the window.
		}
		if err := p.add(t, word); err != nil {
			return err
		}
		s = s[len(window)-len(rest):]
	}
	for ; ; most-- {
		if s, err = p.skip(t, s, true, backwards); s == "" || err != nil {
			return err
		}
		rest := ""
		if most > 0 {
			if rest, err = p.skip(t, s, false, backwards); err != nil {
				return err
			}
		}
		word := s[:len(s)-len(rest)]
		if backwards {
			word = s[len(rest):]
		}
		if s, err = rest, p.add(t, word); err != nil {
			return err
		}
	}
}

func (p *pieces) addFields(t *object.Thread, sep string, most int, backwards bool) (err error) {
	s := p.s
	for ; most > 0; most-- {
		var i int
		if len(sep) == 1 && !backwards {
			i = strings.IndexByte(s, sep[0])
		} else if i, err = index(t, s, sep, backwards); err != nil {
			return err
		}
		if i < 0 {
			break
		}
		field, rest := s[:i], s[i+len(sep):]
		if backwards {
			field, rest = rest, field
		}
		if s, err = rest, p.add(t, field); err != nil {
			return err
		}
	}
	return p.add(t, s)
}

func splitLines(t *object.Thread, self object.Value, args object.Args) (object.Value, error) {
	keep, err := t.Truth(args[0])
	p := pieces{text: textOf(self), base: t.Height()}
	for s := p.s; s != "" && err == nil; {
		var end, width int
		if end, width, err = p.lineEnd(t, s); err != nil {
			break
		}
		if keep {
			end, width = end+width, 0
		}
		s, err = s[end+width:], p.add(t, s[:end])
	}
	return p.finish(t, false, err)
}

// lineEnd returns the offset and the width of the first line break in s.
func (x text) lineEnd(t *object.Thread, s string) (at, width int, err error) {
	at, err = budget.Span(t, s, func(piece string) int {
		for i := 0; i < len(piece); i++ {
			for i+8 < len(piece) && hasNoControl(wtf8.Word(piece[i:])) {
				i += 8
			}
			if piece[i] >= ' ' && piece[i] < 0x80 {
				continue
			}
			r, n := x.first(piece[i:])
			if r == '\n' || r == '\r' || x.isStr() && ucd.IsLineBreak(r) {
				width = n
				return i
			}
			i += n - 1
		}
		return len(piece)
	})
	if strings.HasPrefix(s[at:], "\r\n") {
		width = 2
	}
	return at, width, err
}

// hasNoControl reports whether every byte of a word is ASCII, and none is below a space.
func hasNoControl(word uint64) bool { return (word|(word-0x2020202020202020))&0x8080808080808080 == 0 }

func partition(backwards bool) object.Func {
	return func(t *object.Thread, self object.Value, args object.Args) (object.Value, error) {
		x := textOf(self)
		sep, err := x.separator(t, args[0], "str")
		if err != nil {
			return object.Value{}, err
		}
		start, err := index(t, x.s, sep, backwards)
		end := start + len(sep)
		if start < 0 && backwards {
			start, end = 0, 0
		} else if start < 0 {
			start, end = len(x.s), len(x.s)
		}
		return t.Tuple(x.part(t, x.s[:start]), x.part(t, x.s[start:end]), x.part(t, x.s[end:])), err
	}
}

// joinedItems need not copy a list for a str, or a short one of bytes, since joining those runs no Python.
func joinedItems(t *object.Thread, self, iterable object.Value) ([]object.Value, error) {
	items, ok := object.ExactItems(iterable)
	if ok && (self.Str() != nil || len(items) <= shortBytes && !slices.ContainsFunc(items, func(v object.Value) bool { return v.Bytes() == nil })) {
		return items, nil
	}
	if !t.Iterable(iterable) {
		return nil, t.Raise(object.TypeError, "can only join an iterable")
	}
	if b := self.ByteArray(); b != nil {
		b.Exports++
		defer func() { b.Exports-- }()
	}
	return t.Items(iterable)
}

func join(t *object.Thread, self object.Value, args object.Args) (object.Value, error) {
	items, err := joinedItems(t, self, args[0])
	if err != nil {
		return object.Value{}, err
	}
	x := textOf(self)
	if len(items) == 1 && items[0].Type() == self.Type().BuiltinBase() && !x.isMutable() {
		return items[0], nil
	}
	if joined := x.joinShort(t, items); joined.Present() {
		return joined, t.Spend(len(items) / 8)
	}
	size := object.Product(max(len(items)-1, 0), len(x.s))
	pace := budget.Pace{Meter: t}
	for i, item := range items {
		if !pace.Advance(2) {
			return object.Value{}, pace.Err
		}
		s, err := x.operand(t, item, "")
		if err != nil && x.isStr() {
			return object.Value{}, t.Raise(object.TypeError, "sequence item %d: expected str instance, %s found", i, item.TypeName())
		} else if err != nil {
			return object.Value{}, t.Raise(object.TypeError, "sequence item %d: expected a bytes-like object, %s found", i, item.TypeName())
		}
		size = sum(size, len(s))
	}
	out, err := x.buffer(t, size)
	for i := 0; i < len(items) && err == nil; i++ {
		if i > 0 {
			out = append(out, x.s...)
		}
		var s string
		s, err = x.operand(t, items[i], "")
		if out = append(out, s...); !pace.Advance(2 + (len(x.s)+len(s))/8) {
			err = pace.Err
		}
	}
	if err != nil {
		return object.Value{}, err
	}
	return x.like(t, out), pace.Finish()
}

// joinShort joins in one pass, or returns the zero Value if an item is of another kind or the result outgrows the scratch space.
func (x text) joinShort(t *object.Thread, items []object.Value) object.Value {
	if len(items) > object.ScratchBytes || x.isMutable() {
		return object.Value{}
	}
	out := t.TakeScratch()
	for i, item := range items {
		if item.Kind() != x.Value().Kind() || len(out)+len(x.s)+len(textOf(item).s) > cap(out) {
			t.KeepScratch(out)
			return object.Value{}
		}
		if i > 0 {
			out = appendShort(out, x.s)
		}
		out = appendShort(out, textOf(item).s)
	}
	return x.like(t, out)
}

// appendShort is append, which spares a call for the commonest lengths.
func appendShort(b []byte, s string) []byte {
	switch len(s) {
	case 0:
		return b
	case 1:
		return append(b, s[0])
	}
	return append(b, s...)
}

func isASCIISpace(c byte) bool { return c <= ' ' && (c >= 0x1c || c-'\t' <= '\r'-'\t') }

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
