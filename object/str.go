package object

import (
	"math"
	"strings"

	"github.com/gopy/gopy/internal/budget"
	"github.com/gopy/gopy/internal/wtf8"
)

// A Str is a str. Its text is in the encoding of package wtf8.
type Str struct {
	Header
	s      string
	length uint32 // In code points.
	hash   uint32 // 0 until it is computed.
}

// A longStr is the struct of every str of a run that has more than maxShortText bytes.
type longStr struct {
	Str
	aux *strAux `heap:"cache"`
}

type strAux struct {
	offsets []uint32 // The byte offset of every offsetStride-th code point.
	// The code point that was last looked up, since the next is usually just after it.
	lastIndex, lastOffset int
	buffer                []byte // Holds s, with room after it that only this Str may fill.
}

const (
	// MaxTextBytes is the size of the longest str. A few of them add up without overflow.
	MaxTextBytes = min(math.MaxInt32, math.MaxInt/4)
	offsetStride = 16
	// minAppendBytes is the length from which "s += x" leaves room for more.
	minAppendBytes = 128
	// maxShortText is the most text that shares one allocation with its Str.
	maxShortText = 88
)

// latin1 holds the strs of one code point below 256, and lastly the empty one.
var latin1 [257]Str

// fillLatin1 returns the empty str. It works in place: a copy of the table would outgrow the first stack.
func fillLatin1() Value {
	table := &latin1
	text := make([]byte, 0, 384)
	for r := range rune(256) {
		start := len(text)
		text = wtf8.Append(text, r)
		table[r] = Str{Header: Header{typ: StrType, kind: KindStr, shared: true}, s: StringOf(text[start:]), length: 1}
	}
	table[256].Header = table[0].Header
	return table[256].Value()
}

// EmptyStr is "".
var EmptyStr = fillLatin1()

// SharedStr returns a str that belongs to no run, for a frozen table.
func SharedStr(s string) Value {
	return (&Str{Header: Header{typ: StrType, kind: KindStr, shared: true}, s: s, length: uint32(wtf8.Count(s))}).Value()
}

// Str returns a copy of s, which must be well-formed (see wtf8.Repair), as a str. Without the
// copy, a part of a long Go string would keep all of it in memory, where no census can see.
// If a script chose its size, Charge for it before building it.
func (t *Thread) Str(s string) Value { return t.copyStr(s, wtf8.Count(s)) }

// AdoptStr is Str for a buffer that was made for the str, and that the caller gives up.
func (t *Thread) AdoptStr(text []byte) Value {
	if len(text) <= maxShortText {
		return t.CopyStr(text)
	}
	s := fitted(text)
	return t.ownStr(s, wtf8.Count(s))
}

// fitted returns the contents of a buffer, without a large part of spare room.
func fitted(buffer []byte) string {
	if len(buffer) < cap(buffer)-cap(buffer)/8 {
		return string(buffer)
	}
	return StringOf(buffer)
}

// ownStr returns a str of text that has an allocation to itself, and that many code points.
func (t *Thread) ownStr(s string, length int) Value {
	switch {
	case length == 0:
		return EmptyStr
	case len(s) == 1:
		return latin1[s[0]].Value()
	case len(s) > MaxTextBytes:
		panic("object: str too long") // Builder and Concat refuse sooner.
	}
	t.Account(strBytes + wordBytes)
	t.Adopt(len(s))
	return (&longStr{Str: Str{Header: Header{typ: StrType, mark: t.epoch, kind: KindStr}, s: s, length: uint32(length)}}).Value()
}

// CopyStr is Str for the contents of a buffer.
func (t *Thread) CopyStr(text []byte) Value { return t.Str(StringOf(text)) }

// CopyASCII is CopyStr for ASCII.
func (t *Thread) CopyASCII(text []byte) Value { return t.copyStr(StringOf(text), len(text)) }

// joinStr returns a copy of a + b.
func (t *Thread) joinStr(a, b string, length int) Value {
	switch {
	case a == "" || b == "":
		return t.copyStr(a+b, length)
	case len(a)+len(b) > maxShortText:
		return t.ownStr(a+b, length)
	}
	str, room := unscanned[Str, byte](len(a) + len(b))
	copy(room[copy(room, a):], b)
	return t.finishStr(str, room, length)
}

// finishStr makes a str of what unscanned returned.
func (t *Thread) finishStr(str *Str, text []byte, length int) Value {
	t.Account((strBytes + len(text) + 15) &^ 15)
	str.kind, str.length, str.typ, str.s = KindStr, uint32(length), StrType, StringOf(text)
	return Value{h: &str.Header}
}

// copyStr is ownStr for text that is copied. A short str and its text share one allocation.
func (t *Thread) copyStr(s string, length int) Value {
	if uint(len(s)-2) > maxShortText-2 {
		if len(s) > 1 {
			s = strings.Clone(s)
		}
		return t.ownStr(s, length)
	}
	str, room := unscanned[Str, byte](len(s))
	copy(room, s)
	return t.finishStr(str, room, length)
}

// ASCIIChar is Char for ASCII.
func ASCIIChar(c byte) Value { return latin1[c].Value() }

// recentChars remembers strs of one code point above Latin-1. A census empties it.
type recentChars [128]struct {
	code rune
	str  *Str
}

// Char returns the str of one code point.
func (t *Thread) Char(r rune) Value {
	if r < 256 {
		return latin1[r].Value()
	}
	if t.chars == nil {
		t.Account(len(t.chars) * smallBytes)
		t.chars = new(recentChars)
	}
	recent := &t.chars[int(r)%len(t.chars)]
	if recent.code != r {
		var buffer [4]byte
		recent.code, recent.str = r, t.copyStr(StringOf(wtf8.Append(buffer[:0], r)), 1).Str()
	}
	return recent.str.Value()
}

// NewStr returns the text of s as an instance of str or of a subclass.
func (t *Thread) NewStr(class *Type, s *Str) Value {
	switch {
	case class == StrType && s.typ == StrType:
		return s.Value()
	case class == StrType:
		return t.ownStr(s.s, s.Len())
	}
	str := allocate[longStr](t, class, KindStr)
	str.s, str.length = s.s, s.length
	t.Account(len(s.s))
	return str.Value()
}

// Substr returns part, which is a slice of parent's text, as a str.
func (t *Thread) Substr(parent *Str, part string) Value {
	length := len(part)
	if len(part) == len(parent.s) {
		return t.NewStr(StrType, parent)
	}
	if !parent.ASCII() {
		length = wtf8.Count(part)
	}
	t.Owe(len(part) / 64)
	return t.copyStr(part, length)
}

// String returns the text.
func (s *Str) String() string { return s.s }

// Len returns the number of code points.
func (s *Str) Len() int { return int(s.length) }

// Equals reports whether two strs have the same text.
func (s *Str) Equals(other *Str) bool {
	return s == other || len(s.s) == len(other.s) && (len(s.s) == 0 || s.s[0] == other.s[0]) && s.s == other.s
}

// ASCII reports whether byte offsets are code point indices.
func (s *Str) ASCII() bool { return len(s.s) == int(s.length) }

// Hash returns hash(s).
func (s *Str) Hash(t *Thread) int64 {
	if s.hash != 0 {
		return widenHash(s.hash)
	}
	return s.computeHash(t)
}

func (s *Str) computeHash(t *Thread) int64 {
	if len(s.s) == 1 { // These are shared, and so keep no hash.
		return widenHash(t.hashByte(s.s[0]))
	}
	h := t.hashText(s.s)
	if !s.shared {
		s.hash = h
	}
	return widenHash(h)
}

func (s *Str) size() int {
	if l := s.long(); l != nil && l.aux != nil {
		return strBytes + smallBytes + max(len(s.s), cap(l.aux.buffer)) + 4*cap(l.aux.offsets)
	}
	return (strBytes + len(s.s) + 15) &^ 15
}

// Offset returns the byte offset of the code point at index, from 0 to Len.
func (s *Str) Offset(t *Thread, index int) int {
	switch {
	case s.ASCII():
		return index
	case index == s.Len():
		return len(s.s)
	case index == s.Len()-1:
		_, width := wtf8.DecodeLast(s.s)
		return len(s.s) - width
	}
	l := s.long()
	if l == nil {
		return s.skip(0, index)
	}
	if l.aux == nil || uint(index-l.aux.lastIndex) >= offsetStride {
		if index < offsetStride {
			return s.skip(0, index)
		}
		at := l.offsets(t)[index/offsetStride]
		l.aux.lastIndex, l.aux.lastOffset = index/offsetStride*offsetStride, int(at)
	}
	l.aux.lastIndex, l.aux.lastOffset = index, s.skip(l.aux.lastOffset, index-l.aux.lastIndex)
	return l.aux.lastOffset
}

// skip returns the byte offset that is count code points after another.
func (s *Str) skip(at, count int) int {
	for range count {
		at += wtf8.Width(s.s[at])
	}
	return at
}

// IndexOf returns the index of the code point at a byte offset, from 0 to the text's length.
func (s *Str) IndexOf(t *Thread, offset int) int {
	if s.ASCII() {
		return offset
	}
	if offset < 16*offsetStride || s.shared {
		return wtf8.Count(s.s[:offset])
	}
	offsets := s.long().offsets(t)
	low, high := 0, len(offsets)
	for high-low > 1 {
		if mid := (low + high) / 2; int(offsets[mid]) <= offset {
			low = mid
		} else {
			high = mid
		}
	}
	return low*offsetStride + wtf8.Count(s.s[offsets[low]:offset])
}

// offsets returns the table, extending one that "+=" handed over from a shorter str.
func (s *longStr) offsets(t *Thread) []uint32 {
	if s.aux == nil {
		s.aux = &strAux{}
	}
	table, want := s.aux.offsets, (s.Len()+offsetStride-1)/offsetStride
	if len(table) == want {
		return table
	}
	t.Account(smallBytes + 4*(want-len(table)))
	t.Owe(want - len(table))
	if len(table) == 0 {
		table = make([]uint32, 1, want)
	}
	for at := int(table[len(table)-1]); len(table) < want; table = append(table, uint32(at)) {
		for range offsetStride {
			at += wtf8.Width(s.s[at])
		}
	}
	s.aux.offsets = table
	return table
}

// At returns the str of the code point at index, which is in range.
func (s *Str) At(t *Thread, index int) Value {
	if s.ASCII() {
		return latin1[s.s[index]].Value()
	}
	r, _ := wtf8.Decode(s.s[s.Offset(t, index):])
	return t.Char(r)
}

// growText checks that a str of size bytes can be built.
func (t *Thread) growText(size int) error {
	if err := t.CheckTextBytes(int64(size)); err != nil {
		return err
	}
	return t.Charge(size)
}

// Concat returns a + b.
func (t *Thread) Concat(a, b *Str) (Value, error) {
	size := len(a.s) + len(b.s)
	if size < minAppendBytes {
		return t.joinStr(a.s, b.s, a.Len()+b.Len()), nil
	}
	defer t.Release(t.Mark())
	t.Push(a.Value())
	t.Push(b.Value())
	if err := t.growText(size); err != nil {
		return Value{}, err
	}
	s, err := budget.Join(t, a.s, b.s)
	if err != nil {
		return Value{}, err
	}
	return t.ownStr(s, a.Len()+b.Len()), nil
}

// appendStr is Concat for "a += b". The result takes over a's buffer, and fills the room
// in it that a cannot see, so that building a string this way takes linear time.
func (t *Thread) appendStr(a, b *Str) (Value, error) {
	size := len(a.s) + len(b.s)
	if size < minAppendBytes || a.shared {
		return t.Concat(a, b)
	}
	var aux *strAux
	long := a.long()
	if long != nil {
		aux = long.aux
	}
	if aux == nil || cap(aux.buffer) < size {
		room := size
		if aux != nil && aux.buffer != nil { // Only the second append in a row predicts more.
			room = max(size, min(size+size/2, MaxTextBytes, size+t.MemoryLimit()/16))
		}
		mark := t.Mark()
		err := t.growText(room)
		t.Release(mark)
		if err != nil {
			return Value{}, err
		}
		if aux == nil {
			aux = &strAux{}
		}
		aux.buffer = append(make([]byte, 0, room), a.s...)
	} else if err := t.SpendBytes(len(b.s)); err != nil {
		return Value{}, err
	}
	if aux.buffer = append(aux.buffer, b.s...); long != nil {
		long.aux = nil
	}
	t.Account(strBytes + wordBytes)
	return (&longStr{Str{Header: Header{typ: StrType, kind: KindStr}, s: StringOf(aux.buffer), length: a.length + b.length}, aux}).Value(), nil
}

// ConcatAll returns the concatenation of strs, which the caller has rooted.
func (t *Thread) ConcatAll(parts []Value) (Value, error) {
	size, length := 0, 0
	for _, part := range parts {
		size, length = size+len(part.Str().s), length+part.Str().Len()
	}
	var small [maxShortText]byte
	if size <= len(small) {
		at := 0
		for _, part := range parts {
			at += copy(small[at:], part.Str().s)
		}
		return t.copyStr(StringOf(small[:size]), length), nil
	}
	defer t.Release(t.Mark())
	if err := t.growText(size); err != nil {
		return Value{}, err
	}
	text := make([]byte, 0, size)
	for _, part := range parts {
		var err error
		if text, err = budget.Append(t, text, BytesOf(part.Str().s)); err != nil {
			return Value{}, err
		}
	}
	return t.ownStr(StringOf(text), length), nil
}
