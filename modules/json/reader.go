package json

import (
	"strconv"
	"strings"
	"unicode/utf16"
	"unicode/utf8"

	"github.com/gopy/gopy/internal/budget"
	"github.com/gopy/gopy/internal/numfmt"
	"github.com/gopy/gopy/object"
)

// A reader decodes one document. The members of the containers that it is in wait on
// the thread's stack of roots, so that each container is made at its final size.
type reader struct {
	t      *object.Thread
	doc    object.Value
	text   string
	at     int
	strict bool
	hooks  []object.Value
	keys   *recentKeys
	// pace counts spaces and digits. Once it has stopped, the document seems to end there.
	pace budget.Pace
}

// recentKeys lets the objects of a run's documents share their keys, and the hashes of those.
type recentKeys [256]object.Value

const maxRecentKey = 64

func newReader(t *object.Thread, doc object.Value) reader {
	return reader{t: t, doc: doc, text: doc.Str().String(), strict: true, pace: budget.Pace{Meter: t}}
}

func (r *reader) fail(message string, at int) error {
	if r.pace.Err != nil {
		return r.pace.Err
	}
	return r.t.RaiseWith(errorType, r.t.Str(message), r.doc, object.Int(r.doc.Str().IndexOf(r.t, max(at, 0))))
}

// skipSpace returns the byte that it stops at, or zero at the end.
func (r *reader) skipSpace() byte {
	for ; r.at < len(r.text); r.at++ {
		if c := r.text[r.at]; c > ' ' || c != ' ' && c != '\n' && c != '\t' && c != '\r' {
			return c
		}
		if !r.pace.Advance(1) {
			break
		}
	}
	return 0
}

func (r *reader) finish() error {
	if r.skipSpace(); r.at < len(r.text) {
		return r.fail("Extra data", r.at)
	}
	return r.t.SpendBytes(len(r.text))
}

// value returns the value at the position, perhaps not rooted.
func (r *reader) value() (object.Value, error) {
	switch c := r.peek(r.at); {
	case c == '"':
		r.at++
		return r.str(false)
	case c == '{':
		return r.container("object", '}')
	case c == '[':
		return r.container("array", ']')
	case isDigit(c) || c == '-' && isDigit(r.peek(r.at+1)):
		return r.number()
	}
	return r.constant()
}

func (r *reader) peek(at int) byte {
	if at < len(r.text) {
		return r.text[at]
	}
	return 0
}

func isDigit(c byte) bool { return c-'0' < 10 }

func (r *reader) container(kind string, closer byte) (v object.Value, err error) {
	t, where := r.t, " while decoding a JSON array from a unicode string"
	if closer == '}' {
		where = " while decoding a JSON object from a unicode string"
	}
	if err := t.Enter(where); err != nil {
		return v, err
	}
	height := t.Height()
	if err = r.members(kind, closer); err == nil && closer == '}' {
		v, err = r.mapping(t.Above(height))
	} else if err == nil {
		v, err = t.List(t.Above(height)...)
	}
	t.Drop(height)
	t.Leave()
	return v, err
}

// members pushes the items of an array, or the keys and values of an object.
func (r *reader) members(kind string, closer byte) error {
	r.at++
	if r.skipSpace() == closer {
		r.at++
		return nil
	}
	for {
		start := r.at
		if closer == '}' {
			if err := r.key(); err != nil {
				return err
			}
		}
		height := r.t.Height()
		v, err := r.value()
		if err != nil {
			return err
		}
		r.t.Drop(height)
		r.t.Push(v)
		r.t.Account(object.ValueBytes)
		next := r.skipSpace()
		comma := r.at
		if err := r.t.Spend(1 + min(r.at-start, pollBytes)/256); err != nil {
			return err
		}
		switch r.at++; {
		case next == closer:
			return nil
		case next != ',':
			return r.fail("Expecting ',' delimiter", comma)
		case r.skipSpace() == closer:
			return r.fail("Illegal trailing comma before end of "+kind, comma)
		}
	}
}

// key pushes a key, and goes on to its value.
func (r *reader) key() error {
	if r.peek(r.at) != '"' {
		return r.fail("Expecting property name enclosed in double quotes", r.at)
	}
	r.at++
	key, err := r.str(true)
	if err != nil {
		return err
	}
	if r.t.Push(key); r.skipSpace() != ':' {
		return r.fail("Expecting ':' delimiter", r.at)
	}
	r.at++
	r.skipSpace()
	return nil
}

func (r *reader) mapping(members []object.Value) (_ object.Value, err error) {
	t := r.t
	if hook := r.hooks[hookPairs]; hook.Given() {
		pairs := t.NewList()
		for i := 0; i < len(members); i += 2 {
			if err := pairs.Append(t, t.Pair(members[i], members[i+1])); err != nil {
				return object.Value{}, err
			}
		}
		return t.Call(hook, pairs.Value())
	}
	d := t.NewDict()
	err = d.Reserve(t, len(members)/2)
	for i := 0; i < len(members) && err == nil; i += 2 {
		err = d.SetHashed(t, members[i], members[i].Str().Hash(t), members[i+1])
	}
	if hook := r.hooks[hookObject]; hook.Given() && err == nil {
		return t.Call(hook, d.Value())
	}
	return d.Value(), err
}

func (r *reader) digits(at int) int {
	for isDigit(r.peek(at)) {
		if at++; at%budget.PieceBytes == 0 && !r.pace.Advance(budget.PieceBytes) {
			break
		}
	}
	return at
}

func (r *reader) number() (object.Value, error) {
	start, end := r.at, r.at
	if r.text[end] == '-' {
		end++
	}
	if end++; r.text[end-1] != '0' {
		end = r.digits(end)
	}
	whole := end
	if r.peek(end) == '.' && isDigit(r.peek(end+1)) {
		end = r.digits(end + 1)
	}
	if r.peek(end)|0x20 == 'e' {
		exponent := end + 1
		if c := r.peek(exponent); c == '+' || c == '-' {
			exponent++
		}
		if isDigit(r.peek(exponent)) {
			end = r.digits(exponent)
		}
	}
	r.at = end
	text, hook, plain := r.text[start:end], r.hooks[hookFloat], object.FloatType.Value()
	if end == whole {
		hook, plain = r.hooks[hookInt], object.IntType.Value()
	}
	const maxQuickInt, maxQuickFloat = 18, 512
	switch {
	case r.pace.Err != nil:
		return object.Value{}, r.pace.Err
	case hook.Given() && hook != plain:
	case end == whole && len(text) <= maxQuickInt:
		n, err := strconv.ParseInt(text, 10, 64)
		return object.Int(n), err
	case end != whole && len(text) <= maxQuickFloat:
		scanner := numfmt.NewScanner(r.t)
		return object.Float(scanner.Decimal(text)), nil
	default:
		hook = plain
	}
	return r.t.Call(hook, r.t.Substr(r.doc.Str(), text))
}

// plain moves past the characters of a string that stand for themselves.
func (r *reader) plain() error {
	for {
		rest := r.text[r.at:min(r.at+pollBytes, len(r.text))]
		i := 0
		for i < len(rest) && rest[i] != '"' && rest[i] != '\\' && (rest[i] >= ' ' || !r.strict) {
			i++
		}
		if r.at += i; i < pollBytes {
			return nil
		}
		if err := r.t.SpendBytes(i); err != nil {
			return err
		}
	}
}

// str reads a string from after its opening quote.
func (r *reader) str(isKey bool) (object.Value, error) {
	start := r.at
	if err := r.plain(); err != nil {
		return object.Value{}, err
	}
	text := r.text[start:r.at]
	if r.peek(r.at) != '"' || len(text) > pollBytes {
		return r.escapedStr(start)
	}
	if r.at++; !isKey || len(text) > maxRecentKey {
		return r.t.CopyStr(object.BytesOf(text)), nil
	}
	if r.keys == nil {
		r.keys = object.State[recentKeys](r.t)
	}
	var slot uint8
	for i := range len(text) {
		slot = 31*slot + text[i]
	}
	key := &r.keys[slot]
	if key.Absent() || key.Str().String() != text {
		*key = r.t.CopyStr(object.BytesOf(text))
	}
	return *key, nil
}

func (r *reader) escapedStr(start int) (object.Value, error) {
	defer r.t.Release(r.t.Mark())
	b := r.t.NewBuilder()
	for from := start; b.Err() == nil; {
		b.Add(r.text[from:r.at])
		switch c := r.peek(r.at); {
		case c == '"':
			r.at++
			return b.Str()
		case r.at == len(r.text) || c == '\\' && r.at+1 == len(r.text):
			return object.Value{}, r.fail("Unterminated string starting at", start-1)
		case c != '\\':
			return object.Value{}, r.fail("Invalid control character at", r.at)
		}
		if err := r.escape(&b); err != nil {
			return object.Value{}, err
		}
		from = r.at
		if err := r.plain(); err != nil {
			return object.Value{}, err
		}
	}
	return object.Value{}, b.Err()
}

func (r *reader) escape(b *object.Builder) error {
	letter := r.text[r.at+1]
	if i := strings.IndexByte(escapes, letter); i >= 0 {
		b.AddByte(escaped[i])
		r.at += 2
		return r.t.Spend(1)
	}
	if letter != 'u' {
		return r.fail("Invalid \\escape", r.at)
	}
	const length = len(`\u0000`)
	c, ok := unit(r.text[r.at:])
	if !ok {
		return r.fail("Invalid \\uXXXX escape", r.at+1)
	}
	r.at += length
	if low, ok := unit(r.text[r.at:]); ok && utf16.DecodeRune(c, low) != utf8.RuneError {
		c, r.at = utf16.DecodeRune(c, low), r.at+length
	}
	b.AddRune(c)
	return r.t.Spend(1)
}

// unit returns the code unit that s starts with the escape of.
func unit(s string) (rune, bool) {
	if len(s) < len(`\u0000`) || s[:2] != `\u` {
		return 0, false
	}
	n, err := strconv.ParseUint(s[2:6], 16, 16)
	return rune(n), err == nil
}
