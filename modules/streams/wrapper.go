package streams

import (
	"io"
	"strings"

	"github.com/gopy/gopy/internal/codec"
	"github.com/gopy/gopy/object"
	"github.com/gopy/gopy/object/text"
)

// A wrapper is a TextIOWrapper. It hands each write to its buffer at once.
type wrapper struct {
	base
	access   access
	buffer   object.Value
	direct   *buffered // The buffer, if it is not of a subclass.
	detached bool
	mode     object.Value

	codec            *codec.Codec `heap:"shared"`
	encoding, errors string
	encoder          codec.State
	newlines         newlines
	lineBuffering    bool
	writeThrough     bool

	window
	iterating bool // The script is in a for loop, during which it may not tell.
}

func wrapperClass() *object.Class {
	return &object.Class{
		Type: wrapperType,
		Doc:  "A stream of text over a buffered stream of bytes.",
		New:  blank[wrapper](),
		Methods: object.Methods{
			{Name: "__getstate__", Func: refusePickling},
			{Name: "__init__", Params: "buffer, encoding=None, errors=None, newline=None, line_buffering=False, write_through=False", Func: wrapperInit},
			{Name: "__next__", Func: iterating},
			{Name: "__repr__", Func: describe("name", "mode", "encoding")},
			{Name: "close", Func: onWrapper(wrapperClose)},
			{Name: "detach", Func: onWrapper(wrapperDetach)},
			{Name: "fileno", Func: askBuffer("fileno")},
			{Name: "flush", Func: onWrapper(wrapperFlush)},
			{Name: "isatty", Func: askBuffer("isatty")},
			{Name: "read", Params: "size=-1, /", Func: readingText(false)},
			{Name: "readable", Func: askBuffer("readable")},
			{Name: "readline", Params: "size=-1, /", Func: readingText(true)},
			{Name: "reconfigure", Params: "*, encoding=None, errors=None, newline=?, line_buffering=None, write_through=None", Func: onWrapper(wrapperReconfigure)},
			{Name: "seek", Params: "cookie, whence=0, /", Func: onWrapper(wrapperSeek)},
			{Name: "seekable", Func: askBuffer("seekable")},
			{Name: "tell", Func: onWrapper(wrapperTell)},
			{Name: "truncate", Params: "pos=None, /", Func: onWrapper(wrapperTruncate)},
			{Name: "writable", Func: askBuffer("writable")},
			{Name: "write", Params: "text, /", Func: wrapperWrite},
		},
		Getters: object.Getters{
			view("buffer", func(_ *object.Thread, w *wrapper) object.Value { return w.buffer.Or(object.None) }),
			bufferAttr("closed"),
			view("encoding", func(t *object.Thread, w *wrapper) object.Value { return t.Str(w.encoding) }),
			view("errors", func(t *object.Thread, w *wrapper) object.Value { return t.Str(w.errors) }),
			view("line_buffering", func(_ *object.Thread, w *wrapper) object.Value { return object.Bool(w.lineBuffering) }),
			field("mode", func(w *wrapper) *object.Value { return &w.mode }),
			bufferAttr("name"),
			view("newlines", func(t *object.Thread, w *wrapper) object.Value { return w.newlines.met(t) }),
			view("write_through", func(_ *object.Thread, w *wrapper) object.Value { return object.Bool(w.writeThrough) }),
		},
	}
}

// view is a read-only attribute.
func view[T any](name string, get func(*object.Thread, *T) object.Value) object.Getter {
	return object.Getter{Name: name, Get: func(t *object.Thread, self object.Value) (object.Value, error) {
		return get(t, object.As[T](self)), nil
	}}
}

func (w *wrapper) attach(buffer object.Value, a access) {
	w.buffer, w.access, w.direct, w.detached = buffer, a, nil, false
	w.codec, w.encoding, w.errors, w.window = codec.Lookup("utf-8"), "utf-8", "strict", window{}
	if buffer.Type().Builtin() {
		w.direct = object.As[buffered](buffer)
	}
}

// init takes the encoding, errors and newline arguments of function.
func (w *wrapper) init(t *object.Thread, buffer object.Value, function string, options []object.Value) (err error) {
	var a access
	if a.read, err = ask(t, buffer, "readable"); err == nil {
		a.write, err = ask(t, buffer, "writable")
	}
	if err != nil {
		return err
	}
	w.attach(buffer, a)
	return w.configure(t, function, options)
}

func (w *wrapper) configure(t *object.Thread, function string, options []object.Value) (err error) {
	for i, name := range [...]string{"encoding", "errors"} {
		if options[i].Given() && options[i].Str() == nil {
			return t.WrongType(function+"() argument '"+name+"'", "str or None", options[i])
		}
	}
	if options[2].Present() {
		n, err := parseNewlines(t, options[2], function+"() argument 'newline'")
		if err != nil {
			return err
		}
		w.newlines = n
	}
	if options[0].Given() {
		name := options[0].Str().String()
		if name == "locale" {
			name = "utf-8"
		}
		c := codec.Lookup(name)
		if c == nil {
			return t.Raise(object.LookupError, "unknown encoding: %s", name)
		}
		if c.Multibyte() || w.codec.Multibyte() { // One codec's shift state means nothing to another.
			w.decoder, w.shift = codec.State{}, codec.Shift{}
		}
		w.codec, w.encoding, w.errors = c, name, "strict"
		err = w.placeEncoder(t)
	}
	if options[1].Given() {
		w.errors = options[1].Str().String()
	}
	return err
}

// placeEncoder keeps a byte order mark from being written anywhere but at the start.
func (w *wrapper) placeEncoder(t *object.Thread) error {
	if w.encoder = (codec.State{}); !w.access.write || w.codec.KeepsASCII {
		return nil
	}
	if seekable, err := ask(t, w.buffer, "seekable"); err != nil || !seekable {
		return err
	}
	position, err := w.callBuffer(t, "tell")
	w.encoder.Started = position != object.Int(0)
	return err
}

// isTransparent reports whether writing to a standard stream only passes UTF-8 on.
func (w *wrapper) isTransparent() bool {
	return !w.patched && !w.lineBuffering && w.encoding == "utf-8" && w.newlines.written() == "\n" &&
		w.direct != nil && w.direct.file != nil && w.direct.file.fd == stdoutFD && !w.direct.file.closed
}

func (w *wrapper) checkAttached(t *object.Thread) error {
	switch {
	case w.detached:
		return t.Raise(object.ValueError, "underlying buffer has been detached")
	case w.buffer.Absent():
		return t.Raise(object.ValueError, "I/O operation on uninitialized object")
	}
	return nil
}

func (w *wrapper) check(t *object.Thread) error {
	if b := w.direct; b != nil && b.file != nil && !b.file.closed {
		return nil
	}
	if err := w.checkAttached(t); err != nil {
		return err
	}
	return checkOpen(t, w.buffer)
}

func (w *wrapper) callBuffer(t *object.Thread, method string, args ...object.Value) (object.Value, error) {
	if err := w.checkAttached(t); err != nil {
		return object.Value{}, err
	}
	return t.CallMethod(w.buffer, method, args...)
}

func (w *wrapper) write(t *object.Thread, str object.Value) error {
	if err := w.check(t); err != nil {
		return err
	}
	if !w.access.write {
		return unsupported(t, "not writable")
	}
	s := str.Str().String()
	if ending := w.newlines.written(); ending != "\n" {
		expanded, err := expand(t, s, ending)
		if err != nil {
			return err
		}
		str = t.Str(expanded)
	}
	data, err := text.Encode(t, w.codec, str, w.errors, &w.encoder)
	if err != nil {
		return err
	}
	if w.shift = (codec.Shift{}); w.decoded != "" {
		w.window = window{decoder: w.decoder}
	}
	if w.direct != nil {
		err = w.direct.put(t, object.BytesOf(data))
	} else {
		_, err = w.callBuffer(t, "write", t.Bytes(data))
	}
	if err == nil && w.lineBuffering && strings.ContainsAny(s, "\r\n") {
		_, err = w.callBuffer(t, "flush")
	}
	return err
}

func onWrapper(method func(t *object.Thread, w *wrapper, args object.Args) (object.Value, error)) object.Func {
	return func(t *object.Thread, self object.Value, args object.Args) (object.Value, error) {
		w := object.As[wrapper](self)
		if err := w.checkAttached(t); err != nil {
			return object.Value{}, err
		}
		return method(t, w, args)
	}
}

func askBuffer(method string) object.Func {
	return func(t *object.Thread, self object.Value, _ object.Args) (object.Value, error) {
		return object.As[wrapper](self).callBuffer(t, method)
	}
}

func bufferAttr(name string) object.Getter {
	return object.Getter{Name: name, Get: func(t *object.Thread, self object.Value) (object.Value, error) {
		w := object.As[wrapper](self)
		if err := w.checkAttached(t); err != nil {
			return object.Value{}, err
		}
		return t.GetAttr(w.buffer, name)
	}}
}

func wrapperInit(t *object.Thread, self object.Value, args object.Args) (object.Value, error) {
	w := object.As[wrapper](self)
	if err := w.init(t, args[0], "TextIOWrapper", args[1:4]); err != nil {
		w.buffer, w.direct = object.Value{}, nil
		return object.Value{}, err
	}
	watchLayer(t, self, args[0])
	return object.None, w.setBuffering(t, args[4:])
}

func (w *wrapper) setBuffering(t *object.Thread, args []object.Value) (err error) {
	for i, option := range [...]*bool{&w.lineBuffering, &w.writeThrough} {
		if args[i].Given() && err == nil {
			*option, err = t.Truth(args[i])
		}
	}
	return err
}

func wrapperReconfigure(t *object.Thread, w *wrapper, args object.Args) (object.Value, error) {
	if w.decoded != "" && (args[0].Given() || args[1].Given() || args[2].Present()) {
		return object.Value{}, unsupported(t, "It is not possible to set the encoding or newline of stream after the first read")
	}
	_, err := t.CallMethod(w.Value(), "flush")
	if err == nil {
		err = w.checkAttached(t)
	}
	if err == nil {
		err = w.configure(t, "reconfigure", args)
	}
	if err == nil {
		err = w.setBuffering(t, args[3:])
	}
	return object.None, err
}

func wrapperWrite(t *object.Thread, self object.Value, args object.Args) (object.Value, error) {
	s := args[0].Str()
	if s == nil {
		return object.Value{}, t.WrongType("write() argument", "str", args[0])
	}
	w := object.As[wrapper](self)
	if s.ASCII() && w.isTransparent() {
		return object.Int(s.Len()), w.direct.file.console.write(t, stdoutFD, s.String())
	}
	return object.Int(s.Len()), w.write(t, args[0])
}

func wrapperFlush(t *object.Thread, w *wrapper, _ object.Args) (object.Value, error) {
	if err := w.check(t); err != nil {
		return object.Value{}, err
	}
	w.iterating = false
	return w.callBuffer(t, "flush")
}

func wrapperClose(t *object.Thread, w *wrapper, _ object.Args) (object.Value, error) {
	return closeLayer(t, w.Value(), w.buffer)
}

func wrapperDetach(t *object.Thread, w *wrapper, _ object.Args) (object.Value, error) {
	buffer := w.buffer
	t.Push(buffer)
	if _, err := t.CallMethod(w.Value(), "flush"); err != nil {
		return object.Value{}, err
	}
	w.buffer, w.direct, w.detached = object.Value{}, nil, true
	return buffer, nil
}

func (w *wrapper) checkSeekable(t *object.Thread) error {
	if err := w.check(t); err != nil {
		return err
	}
	seekable, err := ask(t, w.buffer.Or(object.None), "seekable")
	if err == nil && !seekable {
		return unsupported(t, "underlying stream is not seekable")
	}
	return err
}

// wrapperTell returns an offset in bytes, with a cookie if seek needs more.
func wrapperTell(t *object.Thread, w *wrapper, _ object.Args) (object.Value, error) {
	if err := w.checkSeekable(t); err != nil {
		return object.Value{}, err
	}
	if w.iterating {
		return object.Value{}, t.Raise(object.OSError, "telling position disabled by next() call")
	}
	position, err := w.callBuffer(t, "tell")
	if err != nil {
		return object.Value{}, err
	}
	used, rest, err := w.usedBytes(t)
	if err != nil {
		return object.Value{}, err
	}
	if position, err = t.Binary(object.Sub, position, object.Int(len(w.source)-used)); err != nil {
		return object.Value{}, err
	}
	return w.packCookie(t, position, rest)
}

func wrapperSeek(t *object.Thread, w *wrapper, args object.Args) (object.Value, error) {
	start, rest := w.unpackCookie(t, args[0])
	offset, whence, err := twoInts(t, object.Args{start, args[1]})
	if err == nil {
		err = w.checkSeekable(t)
	}
	switch {
	case err != nil:
		return object.Value{}, err
	case whence == io.SeekCurrent && (offset != 0 || rest != cookie{}):
		return object.Value{}, unsupported(t, "can't do nonzero cur-relative seeks")
	case whence == io.SeekCurrent:
		here, err := t.CallMethod(w.Value(), "tell")
		if err != nil {
			return here, err
		}
		return wrapperSeek(t, w, object.Args{here, object.Int(io.SeekStart)})
	case whence == io.SeekEnd && (offset != 0 || rest != cookie{}):
		return object.Value{}, unsupported(t, "can't do nonzero end-relative seeks")
	case whence != io.SeekStart && whence != io.SeekEnd:
		return object.Value{}, t.Raise(object.ValueError, "invalid whence (%d, should be 0, 1 or 2)", whence)
	case offset < 0:
		return object.Value{}, t.Raise(object.ValueError, "negative seek position %d", offset)
	}
	if _, err := t.CallMethod(w.Value(), "flush"); err != nil {
		return object.Value{}, err
	}
	position, err := w.callBuffer(t, "seek", object.Int(offset), object.Int(whence))
	if err != nil {
		return position, err
	}
	started := position != object.Int(0)
	if w.codec.Multibyte() {
		if err := w.restore(t, !started, rest); err != nil {
			return object.Value{}, err
		}
		return w.packCookie(t, position, rest)
	}
	w.window = window{decoder: codec.State{Started: started, BigEndian: started && w.decoder.BigEndian}}
	w.encoder.Started = started
	return position, nil
}

func wrapperTruncate(t *object.Thread, w *wrapper, args object.Args) (object.Value, error) {
	if _, err := t.CallMethod(w.Value(), "flush"); err != nil {
		return object.Value{}, err
	}
	return w.callBuffer(t, "truncate", args[0])
}
