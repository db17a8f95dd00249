package re

import (
	"github.com/gopy/gopy/internal/regex"
	"github.com/gopy/gopy/internal/wtf8"
	"github.com/gopy/gopy/object"
)

// A subject is a str or a bytes-like object that is being matched.
type subject struct {
	value  object.Value
	text   string `heap:"weak"`
	whole  []byte // What text is a part of, unless it is a str's.
	length int    // in characters
	// A known byte offset and its index, from which others are counted.
	knownOffset, knownIndex int
}

func newSubject(t *object.Thread, v object.Value) (subject, error) {
	if s := v.Str(); s != nil {
		return subject{value: v, text: s.String(), length: s.Len()}, nil
	}
	if !t.IsBuffer(v) {
		return subject{}, t.Raise(object.TypeError, "expected string or bytes-like object, got '%s'", v.TypeName())
	}
	data, whole, err := t.KeptBuffer(v)
	return subject{value: v, text: object.StringOf(data), whole: whole, length: len(data)}, err
}

func (s *subject) isText() bool { return s.value.Kind() == object.KindStr }

// offset returns the byte offset of a character.
func (s *subject) offset(t *object.Thread, index int) int {
	if s.length == len(s.text) {
		return index
	}
	s.knownOffset, s.knownIndex = s.value.Str().Offset(t, index), index
	return s.knownOffset
}

// nearBytes is the distance up to which counting characters is quicker than looking in the str's table.
const nearBytes = 512

// index returns the character at a byte offset, or -1 for -1.
func (s *subject) index(t *object.Thread, offset int) int {
	switch {
	case s.length == len(s.text) || offset < 0:
		return offset
	case max(offset-s.knownOffset, s.knownOffset-offset) > nearBytes:
		s.knownIndex = s.value.Str().IndexOf(t, offset)
	case offset < s.knownOffset:
		s.knownIndex -= wtf8.Count(s.text[offset:s.knownOffset])
	default:
		s.knownIndex += wtf8.Count(s.text[s.knownOffset:offset])
	}
	s.knownOffset = offset
	return s.knownIndex
}

// wrap returns text as a str or a bytes, like the subject.
func (s *subject) wrap(t *object.Thread, text string) object.Value {
	if s.isText() {
		return t.Str(text)
	}
	return t.Bytes(text)
}

// slice returns a part by its byte offsets, or missing if they are negative.
func (s *subject) slice(t *object.Thread, start, end int, missing object.Value) (object.Value, error) {
	switch {
	case start < 0:
		return missing, nil
	case end-start == len(s.text) && (s.value.Type() == object.StrType || s.value.Type() == object.BytesType):
		return s.value, nil
	}
	if s.isText() {
		return t.Substr(s.value.Str(), s.text[start:end]), nil
	}
	if b := s.value.ByteArray(); b != nil { // It may have been resized since it matched.
		return t.CopyBytes(b.Data[min(start, len(b.Data)):min(end, len(b.Data))])
	}
	return t.CopyBytes(object.BytesOf(s.text[start:end]))
}

// A search walks through the matches of a pattern in a subject.
type search struct {
	subject
	pattern     *pattern
	pos, endPos int  // in characters
	at, end     int  // in bytes
	advance     bool // the last match was empty
}

// start takes the string and, if they are there, pos and endpos.
func (s *search) start(t *object.Thread, self object.Value, args object.Args) (err error) {
	s.pattern = object.As[pattern](self)
	if s.subject, err = newSubject(t, args[0]); err != nil {
		return err
	}
	t.KeepArray(s.whole)
	switch isText := s.pattern.source.Str() != nil; {
	case isText && !s.isText():
		return t.Raise(object.TypeError, "cannot use a string pattern on a bytes-like object")
	case !isText && s.isText():
		return t.Raise(object.TypeError, "cannot use a bytes pattern on a string-like object")
	}
	bounds := [2]int{0, s.length}
	for i, arg := range args[1:] {
		if arg.Present() {
			if bounds[i], err = t.ToInt(arg); err != nil {
				return err
			}
		}
	}
	s.pos, s.endPos = max(0, min(bounds[0], s.length)), max(0, min(bounds[1], s.length))
	s.end = s.offset(t, s.endPos)
	s.at = s.offset(t, s.pos)
	return nil
}

// next returns the spans of the next match, which are valid until the pattern is
// next used, or nil.
func (s *search) next(t *object.Thread, mode regex.Mode) ([]int, error) {
	if s.at > s.end {
		return nil, nil
	}
	if s.pattern.matcher == nil {
		s.pattern.matcher = s.pattern.program.NewMatcher(t)
		t.Account(s.pattern.matcher.Size())
	}
	m := s.pattern.matcher
	mark := t.Mark()
	found, err := m.Find(s.text[:s.end], s.at, mode, s.advance)
	t.Release(mark)
	if !found {
		s.at = s.end + 1
		return nil, err
	}
	spans := m.Spans()
	s.at, s.advance = spans[1], spans[0] == spans[1]
	return spans, nil
}

// nextMatch returns the next match as an object, or None.
func (s *search) nextMatch(t *object.Thread, mode regex.Mode) (object.Value, error) {
	spans, err := s.next(t, mode)
	if spans == nil {
		return object.None, err
	}
	return s.newMatch(t, spans).Value(), nil
}
