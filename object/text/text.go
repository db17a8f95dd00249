// Package text holds the methods of str, bytes, bytearray and memoryview, their
// formatting and their encodings. It is not for importing by hosts.
package text

import (
	"math"
	"slices"
	"strings"

	"github.com/gopy/gopy/internal/budget"
	"github.com/gopy/gopy/internal/ucd"
	"github.com/gopy/gopy/internal/wtf8"
	"github.com/gopy/gopy/object"
)

// Classes returns the types of this package.
func Classes() []*object.Class {
	return []*object.Class{
		strClass(), bytesClass(), byteArrayClass(), memoryViewClass(), {Type: viewIteratorType, Hidden: true, Iterator: true},
		iteratorClass(asciiIteratorType), iteratorClass(strIteratorType), iteratorClass(bytesIteratorType), iteratorClass(byteArrayIteratorType),
	}
}

// A text is a str, a bytes or a bytearray, for the methods that they share. The
// string of a bytearray is its live storage, so no result may keep it. It has four
// words, which is the most that Go keeps in registers.
type text struct {
	*object.Header
	s      string
	length int // in characters
}

func textOf(v object.Value) text {
	if s := v.Str(); s != nil {
		return text{&s.Header, s.String(), s.Len()}
	}
	if b := v.Bytes(); b != nil {
		return text{&b.Header, b.String(), len(b.String())}
	}
	b := v.ByteArray()
	return text{&b.Header, object.StringOf(b.Data), len(b.Data)}
}

func (x text) isStr() bool     { return x.Value().Kind() == object.KindStr }
func (x text) isMutable() bool { return x.Value().Kind() == object.KindByteArray }

// isWide reports whether some character takes more than a byte.
func (x text) isWide() bool { return x.length != len(x.s) }

// first returns the first character of s, a part of x, and its width.
func (x text) first(s string) (rune, int) {
	if s[0] < 0x80 || !x.isWide() {
		return rune(s[0]), 1
	}
	return wtf8.Decode(s)
}

// last returns the last character of s, a part of x, and its width.
func (x text) last(s string) (rune, int) {
	if c := s[len(s)-1]; c < 0x80 || !x.isWide() {
		return rune(c), 1
	}
	return wtf8.DecodeLast(s)
}

// count returns the number of characters in s, a part of x.
func (x text) count(s string) int {
	if x.isWide() {
		return wtf8.Count(s)
	}
	return len(s)
}

// offset returns the byte offset of a character.
func (x text) offset(t *object.Thread, index int) int {
	if x.isWide() {
		return x.Value().Str().Offset(t, index)
	}
	return index
}

// like returns a value of the same built-in type as x, which takes over b.
func (x text) like(t *object.Thread, b []byte) object.Value {
	if cap(b) == object.ScratchBytes || len(b) < cap(b)/2 {
		v := x.copy(t, object.StringOf(b))
		t.KeepScratch(b)
		return v
	}
	switch {
	case x.isStr():
		return t.AdoptStr(b)
	case x.isMutable():
		return t.NewByteArray(object.ByteArrayType, b).Value()
	}
	return t.AdoptBytes(b)
}

// copy returns s as a value of the same built-in type as x.
func (x text) copy(t *object.Thread, s string) object.Value {
	switch {
	case x.isStr():
		return t.Str(s)
	case x.isMutable():
		return t.NewByteArray(object.ByteArrayType, []byte(s)).Value()
	}
	return t.Bytes(s)
}

// part is copy for a part of x.
func (x text) part(t *object.Thread, s string) object.Value {
	switch {
	case len(s) == len(x.s) && (x.Type() == object.StrType || x.Type() == object.BytesType):
		return x.Value()
	case x.isStr() && !x.isWide() && len(s) <= object.ScratchBytes:
		return t.CopyASCII(object.BytesOf(s))
	case x.isStr():
		return t.Substr(x.Value().Str(), s)
	}
	return x.copy(t, s)
}

// buffer returns an empty slice with room for a result of some size.
func buffer(t *object.Thread, size int) ([]byte, error) {
	if err := t.Charge(size); err != nil {
		return nil, err
	}
	return make([]byte, 0, size), nil
}

// buffer is the function of that name, for a result that goes to like. The room is not zeroed.
func (x text) buffer(t *object.Thread, size int) ([]byte, error) {
	if !x.isMutable() && uint(size) <= object.ScratchBytes {
		return t.TakeScratch(), nil
	}
	return buffer(t, size)
}

// grow makes room for n more bytes in b.
func grow(t *object.Thread, b []byte, n int) ([]byte, error) {
	if n <= cap(b)-len(b) {
		return b, nil
	}
	larger, err := buffer(t, max(sum(len(b), n), cap(b)*3/2, 32))
	if err != nil {
		return nil, err
	}
	return budget.Append(t, larger, b)
}

// write appends s to b.
func write(t *object.Thread, b []byte, s string) ([]byte, error) {
	if len(s) <= min(cap(b)-len(b), budget.PieceBytes) {
		return append(b, s...), nil
	}
	b, err := grow(t, b, len(s))
	if err != nil {
		return nil, err
	}
	return budget.Append(t, b, object.BytesOf(s))
}

// sum adds sizes, and gives the largest int, which fits no limit, on overflow.
func sum(a, b int) int { return min(a, math.MaxInt-b) + b }

// operand returns the text of an argument that must be of x's kind. The
// complaint starts the message for a str.
func (x text) operand(t *object.Thread, v object.Value, complaint string) (string, error) {
	if s := v.Str(); s != nil && x.isStr() {
		return s.String(), nil
	}
	if !x.isStr() {
		return bufferString(t, v)
	}
	return "", t.WrongType(complaint, "str", v)
}

// argumentType names the type of a wrong argument.
func argumentType(v object.Value) string {
	if v.IsNone() {
		return "None"
	}
	return v.TypeName()
}

// bufferString returns the live storage of a bytes-like object.
func bufferString(t *object.Thread, v object.Value) (string, error) {
	if b := v.Bytes(); b != nil {
		return b.String(), nil
	}
	data, err := t.Buffer(v)
	return object.StringOf(data), err
}

// limit converts a count of which a negative one means no limit.
func limit(t *object.Thread, v object.Value) (int, error) {
	n, err := t.ToInt(v)
	if n < 0 {
		n = math.MaxInt
	}
	return n, err
}

func withShared(tables ...object.Methods) object.Methods {
	return slices.Concat(append(tables, sequenceMethods(), sharedMethods())...)
}

func sharedMethods() object.Methods {
	return object.Methods{
		{Name: "capitalize", Func: recase(capitalized)},
		{Name: "center", Params: "width, fillchar=?, /", Func: justify('^')},
		{Name: "count", Params: "sub, start=None, end=None, /", Func: count},
		{Name: "endswith", Params: "suffix, start=None, end=None, /", Func: hasAffix("endswith", strings.HasSuffix)},
		{Name: "expandtabs", Params: "tabsize=8", Func: expandTabs},
		{Name: "find", Params: "sub, start=None, end=None, /", Func: finder{name: "find"}.call},
		{Name: "index", Params: "sub, start=None, end=None, /", Func: finder{name: "index", raises: true}.call},
		{Name: "isalnum", Func: all(ucd.IsAlnum)},
		{Name: "isalpha", Func: all(ucd.IsAlpha)},
		{Name: "isascii", Func: isASCII},
		{Name: "isdigit", Func: all(ucd.IsDigit)},
		{Name: "islower", Func: onlyCase(ucd.IsLower)},
		{Name: "isspace", Func: isSpace},
		{Name: "istitle", Func: isTitle},
		{Name: "isupper", Func: onlyCase(ucd.IsUpper)},
		{Name: "join", Params: "iterable, /", Func: join, Iterates: object.Consumes | object.IfAlone},
		{Name: "ljust", Params: "width, fillchar=?, /", Func: justify('<')},
		{Name: "lower", Func: recase(lowered)},
		{Name: "lstrip", Params: "chars=None, /", Func: strip("lstrip", true, false)},
		{Name: "partition", Params: "sep, /", Func: partition(false)},
		{Name: "removeprefix", Params: "prefix, /", Func: removeAffix("removeprefix() argument", strings.TrimPrefix)},
		{Name: "removesuffix", Params: "suffix, /", Func: removeAffix("removesuffix() argument", strings.TrimSuffix)},
		{Name: "rfind", Params: "sub, start=None, end=None, /", Func: finder{name: "rfind", backwards: true}.call},
		{Name: "rindex", Params: "sub, start=None, end=None, /", Func: finder{name: "rindex", backwards: true, raises: true}.call},
		{Name: "rjust", Params: "width, fillchar=?, /", Func: justify('>')},
		{Name: "rpartition", Params: "sep, /", Func: partition(true)},
		{Name: "rsplit", Params: "sep=None, maxsplit=-1", Func: split(true)},
		{Name: "rstrip", Params: "chars=None, /", Func: strip("rstrip", false, true)},
		{Name: "split", Params: "sep=None, maxsplit=-1", Func: split(false)},
		{Name: "splitlines", Params: "keepends=False", Func: splitLines},
		{Name: "startswith", Params: "prefix, start=None, end=None, /", Func: hasAffix("startswith", strings.HasPrefix)},
		{Name: "strip", Params: "chars=None, /", Func: strip("strip", true, true)},
		{Name: "swapcase", Func: recase(swapped)},
		{Name: "title", Func: recase(titled)},
		{Name: "upper", Func: recase(uppered)},
		{Name: "zfill", Params: "width, /", Func: zeroFill},
	}
}
