package streams

import (
	"io"
	"slices"

	"github.com/gopy/gopy/object"
)

// A stringIO is a StringIO.
type stringIO struct {
	base
	ready    bool
	newline  object.Value
	newlines newlines
	text     editable
}

func stringIOClass() *object.Class {
	return &object.Class{
		Type: stringIOType,
		Doc:  "A stream of text in memory.",
		New:  blank[stringIO](),
		Methods: object.Methods{
			{Name: "__getstate__", Func: onStringIO(stringGetState)},
			{Name: "__init__", Params: "initial_value='', newline=?", Func: stringInit},
			{Name: "__next__", Func: iterating},
			{Name: "__setstate__", Params: "state, /", Func: stringSetState},
			{Name: "close", Func: stringClose},
			{Name: "flush", Func: constant(object.None)},
			{Name: "getvalue", Func: onStringIO(stringValue)},
			{Name: "read", Params: "size=-1, /", Func: readingString(false)},
			{Name: "readable", Func: onStringIO(stringAble)},
			{Name: "readline", Params: "size=-1, /", Func: readingString(true)},
			{Name: "seek", Params: "pos, whence=0, /", Func: onStringIO(stringSeek)},
			{Name: "seekable", Func: onStringIO(stringAble)},
			{Name: "tell", Func: onStringIO(stringTell)},
			{Name: "truncate", Params: "pos=None, /", Func: onStringIO(stringTruncate)},
			{Name: "writable", Func: onStringIO(stringAble)},
			{Name: "write", Params: "s, /", Func: stringWrite},
		},
		Getters: object.Getters{
			view("line_buffering", func(*object.Thread, *stringIO) object.Value { return object.False }),
			view("newlines", func(t *object.Thread, s *stringIO) object.Value { return s.newlines.met(t) }),
		},
	}
}

func (s *stringIO) check(t *object.Thread) error {
	switch {
	case !s.ready:
		return t.Raise(object.ValueError, "I/O operation on uninitialized object")
	case s.closed:
		return t.Raise(object.ValueError, "I/O operation on closed file")
	}
	return nil
}

func onStringIO(method func(t *object.Thread, s *stringIO, args object.Args) (object.Value, error)) object.Func {
	return func(t *object.Thread, self object.Value, args object.Args) (object.Value, error) {
		s := object.As[stringIO](self)
		if err := s.check(t); err != nil {
			return object.Value{}, err
		}
		return method(t, s, args)
	}
}

func (s *stringIO) write(t *object.Thread, str *object.Str) (err error) {
	if err := s.check(t); err != nil {
		return err
	}
	text := str.String()
	s.newlines.note(text)
	if s.newlines.ending == "" {
		text, err = s.newlines.read(t, text)
	} else {
		text, err = expand(t, text, s.newlines.ending)
	}
	if err != nil || text == "" {
		return err
	}
	return s.text.overwrite(t, text, str.Len()+len(text)-len(str.String()))
}

func (s *stringIO) read(t *object.Thread, size int, line bool) (object.Value, error) {
	if err := s.check(t); err != nil {
		return object.Value{}, err
	}
	if left := max(s.text.length-s.text.position, 0); size < 0 || size > left {
		size = left
	}
	count := size
	if s.text.wide {
		defer t.Release(t.Mark())
		if line { // Its end is sought in ever longer stretches. One at the very end may be half of "\r\n".
			count = min(size, 128)
		}
	}
	for ; ; count = min(size, object.Product(count, 4)) {
		text, err := s.text.peek(t, count)
		if err != nil {
			return object.Value{}, err
		}
		done := count == size
		if line {
			if at, length := s.newlines.find(text, !s.newlines.translate); at >= 0 && (done || at+length < len(text)) {
				text, done = text[:at+length], true
			}
		}
		if done {
			return s.text.take(t, text, size)
		}
	}
}

// Next implements object.Iterator.
func (s *stringIO) Next(t *object.Thread) (object.Value, error) {
	line, err := s.read(t, -1, true)
	if err != nil || line.Str().Len() == 0 {
		return object.Value{}, err
	}
	return line, nil
}

func readingString(line bool) object.Func {
	return func(t *object.Thread, self object.Value, args object.Args) (object.Value, error) {
		size, err := toSize(t, args[0])
		if err != nil {
			return object.Value{}, err
		}
		return object.As[stringIO](self).read(t, size, line)
	}
}

func stringInit(t *object.Thread, self object.Value, args object.Args) (object.Value, error) {
	s, initial, newline := object.As[stringIO](self), args[0], args[1].Or(t.Str("\n"))
	n, err := parseNewlines(t, newline, "newline")
	if err != nil {
		return object.Value{}, err
	}
	if initial.Given() && initial.Str() == nil {
		return object.Value{}, t.WrongType("initial_value", "str or None", initial)
	}
	s.ready, s.closed, s.newline, s.newlines = true, false, newline, n
	s.text = editable{}
	if initial.Given() {
		err = s.write(t, initial.Str())
	}
	s.text.position, s.text.offset = 0, 0
	return object.None, err
}

func stringWrite(t *object.Thread, self object.Value, args object.Args) (object.Value, error) {
	str := args[0].Str()
	if str == nil {
		return object.Value{}, t.Raise(object.TypeError, "string argument expected, got '%s'", args[0].TypeName())
	}
	return object.Int(str.Len()), object.As[stringIO](self).write(t, str)
}

func stringClose(_ *object.Thread, self object.Value, _ object.Args) (object.Value, error) {
	s := object.As[stringIO](self)
	s.closed, s.text = true, editable{}
	return object.None, nil
}

func stringAble(*object.Thread, *stringIO, object.Args) (object.Value, error) {
	return object.True, nil
}

func stringValue(t *object.Thread, s *stringIO, _ object.Args) (object.Value, error) {
	return s.text.str(t)
}

func stringTell(_ *object.Thread, s *stringIO, _ object.Args) (object.Value, error) {
	return object.Int(s.text.position), nil
}

func stringSeek(t *object.Thread, s *stringIO, args object.Args) (object.Value, error) {
	position, whence, err := twoInts(t, args)
	switch {
	case err != nil:
		return object.Value{}, err
	case whence < io.SeekStart || whence > io.SeekEnd:
		return object.Value{}, t.Raise(object.ValueError, "Invalid whence (%d, should be 0, 1 or 2)", whence)
	case whence == io.SeekStart && position < 0:
		return object.Value{}, t.Raise(object.ValueError, "Negative seek position %d", position)
	case whence != io.SeekStart && position != 0:
		return object.Value{}, t.Raise(object.OSError, "Can't do nonzero cur-relative seeks")
	}
	position += [...]int{0, s.text.position, s.text.length}[whence]
	return object.Int(position), s.text.moveTo(t, position)
}

func stringTruncate(t *object.Thread, s *stringIO, args object.Args) (object.Value, error) {
	size, err := toSize(t, args[0].Or(object.None))
	if args[0].IsNone() {
		size = s.text.position
	}
	if err == nil && size < 0 {
		err = t.Raise(object.ValueError, "Negative size value %d", size)
	}
	if err != nil {
		return object.Value{}, err
	}
	return object.Int(size), s.text.truncate(t, size)
}

func stringGetState(t *object.Thread, s *stringIO, _ object.Args) (object.Value, error) {
	attributes, err := copyAttributes(t, s.Value())
	if err != nil {
		return object.Value{}, err
	}
	text, err := s.text.str(t)
	if err != nil {
		return object.Value{}, err
	}
	return t.Tuple(text, s.newline, object.Int(s.text.position), attributes), nil
}

func stringSetState(t *object.Thread, self object.Value, args object.Args) (object.Value, error) {
	s := object.As[stringIO](self)
	if s.closed {
		return object.Value{}, s.check(t)
	}
	state, err := stateItems(t, self, args[0], 4)
	if err != nil {
		return object.Value{}, err
	}
	if _, err := stringInit(t, self, state); err != nil {
		return object.Value{}, err
	}
	if state[0].Given() { // The text was translated before it was saved.
		text := state[0].Str()
		s.text = editable{data: slices.Clone(object.BytesOf(text.String())), length: text.Len()}
	}
	position, err := restore(t, self, state[2:])
	if err != nil {
		return object.Value{}, err
	}
	return object.None, s.text.moveTo(t, position)
}
