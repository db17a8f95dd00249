package text

import (
	"cmp"
	"errors"
	"strings"
	"unicode/utf8"

	"github.com/gopy/gopy/internal/budget"
	"github.com/gopy/gopy/internal/codec"
	"github.com/gopy/gopy/internal/wtf8"
	"github.com/gopy/gopy/object"
)

// ErrorHandlers holds, as the run's state, what codecs.register_error registered.
type ErrorHandlers struct{ ByName map[string]object.Value }

// A transcoding is one conversion of a str or a bytes-like object.
type transcoding struct {
	input    text
	errors   string
	standard codec.Handler
	// multibyte is set for the codecs that judge a handler's answer by their own rules.
	multibyte bool
	// first is the first fault for which CPython makes an exception. It reuses that, and does not renew its args.
	first *codec.Fault
}

// exception returns the UnicodeError for a fault.
func (c *transcoding) exception(t *object.Thread, f *codec.Fault) (object.Value, error) {
	typ := object.UnicodeEncodeError
	if !c.input.isStr() {
		if typ = object.UnicodeDecodeError; c.input.Header == &object.EmptyBytes.Bytes().Header {
			c.input = textOf(t.Bytes(c.input.s))
		}
	}
	first := cmp.Or(c.first, f)
	e, err := t.Call(typ.Value(), t.Str(f.Encoding), c.input.Value(), object.Int(first.Start), object.Int(first.End), t.Str(first.Reason))
	if err == nil && first != f {
		err = cmp.Or(t.SetAttr(e, "start", object.Int(f.Start)), t.SetAttr(e, "end", object.Int(f.End)), t.SetAttr(e, "reason", t.Str(f.Reason)))
	}
	return e, err
}

func (c *transcoding) raise(t *object.Thread, err error) error {
	if errors.Is(err, codec.ErrInternal) {
		return t.Raise(object.RuntimeError, "%s", err.Error())
	}
	if f, ok := errors.AsType[*codec.ReplacementFault](err); ok {
		return (&transcoding{input: textOf(t.Str(f.Text))}).raise(t, &f.Fault)
	}
	f, ok := errors.AsType[*codec.Fault](err)
	if !ok {
		return err
	}
	e, err := c.exception(t, f)
	if err != nil {
		return err
	}
	return t.Throw(e.Exception())
}

// handler looks the name up only at a fault, as CPython does.
func (c *transcoding) handler(t *object.Thread) codec.Handler {
	if c.errors == "strict" {
		return nil
	}
	return func(f *codec.Fault) (codec.Repair, error) {
		custom, registered := object.State[ErrorHandlers](t).ByName[c.errors]
		if c.first == nil && (registered || c.multibyte) {
			c.first = f
		}
		switch {
		case registered:
			return c.ask(t, custom, f)
		case c.standard != nil:
			return c.standard(f)
		case codec.EncodeHandler(t, c.errors) != nil:
			return codec.Repair{}, t.Raise(object.TypeError, "don't know how to handle UnicodeDecodeError in error callback")
		}
		return codec.Repair{}, t.Raise(object.LookupError, "unknown error handler name '%s'", c.errors)
	}
}

// ask calls a handler that is written in Python.
func (c *transcoding) ask(t *object.Thread, handler object.Value, f *codec.Fault) (r codec.Repair, err error) {
	defer t.Drop(t.Height())
	answer, err := c.exception(t, f)
	if err == nil {
		answer, err = t.Call(handler, answer)
	}
	if err != nil {
		return r, err
	}
	pair := answer.Tuple()
	if pair == nil || len(pair.Items) != 2 || pair.Items[0].Str() == nil && (pair.Items[0].Bytes() == nil || !c.input.isStr()) ||
		c.multibyte && !pair.Items[1].IsInt() {
		switch {
		case !c.input.isStr():
			return r, t.Raise(object.TypeError, "decoding error handler must return (str, int) tuple")
		case c.multibyte:
			return r, t.Raise(object.TypeError, "encoding error handler must return (str, int) tuple")
		}
		return r, t.Raise(object.TypeError, "encoding error handler must return (str/bytes, int) tuple")
	}
	if c.multibyte && !pair.Items[1].Big().IsInt64() {
		return r, t.Raise(object.IndexError, "position -1 from error handler out of bounds")
	}
	replacement := textOf(pair.Items[0])
	r = codec.Repair{Text: replacement.s, IsBytes: !replacement.isStr()}
	if r.Resume, err = t.ToInt(pair.Items[1]); r.Resume < 0 {
		r.Resume += c.input.length
	}
	if err == nil && (r.Resume < 0 || r.Resume > c.input.length) {
		err = t.Raise(object.IndexError, "position %d from error handler out of bounds", r.Resume)
	}
	return r, err
}

// Encode encodes a str, which is a piece of a stream unless state is nil, with the
// error handler of that name.
func Encode(t *object.Thread, c *codec.Codec, str object.Value, errors string, state *codec.State) (string, error) {
	if state != nil && state.Held != 0 {
		var err error
		if str, err = t.Binary(object.Add, t.Str(string(state.Held)), t.Str(str.Str().String())); err != nil {
			return "", err
		}
	}
	x := textOf(str)
	if c.KeepsASCII && !x.isWide() {
		return x.s, nil
	}
	job := transcoding{x, errors, codec.EncodeHandler(t, errors), c.Multibyte(), nil}
	data, err := c.Encode(t, x.s, state, job.handler(t))
	return data, job.raise(t, err)
}

// EncodeBytes is Encode with a bytes for its result.
func EncodeBytes(t *object.Thread, c *codec.Codec, str object.Value, errors string, state *codec.State) (object.Value, error) {
	data, err := Encode(t, c, str, errors, state)
	if data == str.Str().String() { // It may be the str's own memory, which may be a part of more.
		return t.Bytes(data), err
	}
	return t.AdoptBytes(object.BytesOf(data)), err
}

// Decode is the reverse of Encode, and also returns how many bytes it used. The
// result is either data itself or in memory of its own.
func Decode(t *object.Thread, c *codec.Codec, data, errors string, final bool, state *codec.State) (string, int, error) {
	input := text{&object.EmptyBytes.Bytes().Header, data, len(data)} // It gets a bytes of its own at a fault.
	job := transcoding{input, errors, codec.DecodeHandler(t, errors), c.Multibyte(), nil}
	s, used, err := c.Decode(t, data, final, state, job.handler(t))
	return s, used, job.raise(t, err)
}

// codecArguments returns the optional encoding and errors of a function.
func codecArguments(t *object.Thread, function string, args object.Args) (encoding, errors string, err error) {
	values := [2]string{"utf-8", "strict"}
	for i, name := range [...]string{"encoding", "errors"} {
		switch {
		case args[i].Absent():
		case args[i].Str() == nil:
			return "", "", t.Raise(object.TypeError, "%s() argument '%s' must be str, not %s", function, name, argumentType(args[i]))
		case strings.Contains(args[i].Str().String(), "\x00"):
			return "", "", t.Raise(object.ValueError, "embedded null character")
		default:
			values[i] = args[i].Str().String()
		}
	}
	return values[0], values[1], t.SpendBytes(len(values[0]) + len(values[1]))
}

// transcode encodes a str or decodes a bytes-like object. A name that is not built
// in goes to the registry of the codecs module.
func transcode(t *object.Thread, function string, v object.Value, args object.Args) (object.Value, error) {
	encoding, errors, err := codecArguments(t, function, args)
	if err != nil {
		return object.Value{}, err
	}
	c := codec.Lookup(encoding)
	if c == nil {
		registered, err := t.ImportFrom("codecs", "_transcode")
		if err != nil {
			return object.Value{}, err
		}
		return t.Call(registered, v, t.Str(encoding), t.Str(errors))
	}
	result, err := transcodeWith(t, c, v, errors)
	if err != nil && c.Multibyte() {
		t.AddNote(err, "%sing with '%s' codec failed", strings.TrimSuffix(function, "e"), encoding)
	}
	return result, err
}

func transcodeWith(t *object.Thread, c *codec.Codec, v object.Value, errors string) (object.Value, error) {
	if v.Str() != nil {
		return EncodeBytes(t, c, v, errors, nil)
	}
	data, err := frozenBytes(t, v)
	if err != nil {
		return object.Value{}, err
	}
	s, _, err := Decode(t, c, data, errors, true, nil)
	return t.AdoptStr(object.BytesOf(s)), err
}

// frozenBytes returns the contents of a bytes-like object in memory that cannot change.
func frozenBytes(t *object.Thread, v object.Value) (string, error) {
	if b := v.Bytes(); b != nil {
		return b.String(), nil
	}
	data, err := t.Buffer(v)
	if err == nil {
		err = t.Charge(len(data))
	}
	if err != nil {
		return "", err
	}
	return budget.Text(t, data)
}

// plainCodec reports whether the arguments of encode or decode are strs that name a codec in which ASCII is
// itself, and whether that is UTF-8. Such text cannot fail, so the handler of errors is never looked up.
func plainCodec(args object.Args) (keepsASCII, isUTF8 bool) {
	encoding, errors := args[0].Str(), args[1].Str()
	if encoding == nil || errors == nil || errors.String() != "strict" && (errors.Len() > shortBytes || strings.Contains(errors.String(), "\x00")) {
		return false, false
	}
	switch encoding.String() {
	case "utf-8", "utf8", "UTF-8", "utf_8":
		return true, true
	case "ascii", "latin-1", "latin1", "iso-8859-1":
		return true, false
	}
	return false, false
}

// shortBytes is the most text that is copied without asking the budget first.
const shortBytes = 1024

func encode(t *object.Thread, self object.Value, args object.Args) (object.Value, error) {
	if x := textOf(self); len(x.s) <= shortBytes {
		if keepsASCII, isUTF8 := plainCodec(args); keepsASCII && !x.isWide() || isUTF8 && wtf8.IndexSurrogate(x.s) < 0 {
			return t.Bytes(x.s), nil
		}
	}
	return transcode(t, "encode", self, args)
}

func decode(t *object.Thread, self object.Value, args object.Args) (object.Value, error) {
	if x := textOf(self); len(x.s) <= shortBytes {
		switch keepsASCII, isUTF8 := plainCodec(args); {
		case keepsASCII && wtf8.ASCIIPrefix(x.s) == len(x.s):
			return t.CopyASCII(object.BytesOf(x.s)), nil
		case isUTF8 && utf8.ValidString(x.s):
			return t.Str(x.s), nil
		}
	}
	return transcode(t, "decode", self, args)
}
