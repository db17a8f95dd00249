// Package codecs is _codecs, the part of Python's codecs module that is written in
// Go. It is not for importing by hosts.
package codecs

import (
	"errors"

	"github.com/gopy/gopy/internal/budget"
	"github.com/gopy/gopy/internal/codec"
	"github.com/gopy/gopy/object"
	"github.com/gopy/gopy/object/text"
)

// Module describes _codecs.
func Module() *object.ModuleDef {
	return &object.ModuleDef{
		Name: "_codecs",
		Functions: object.Methods{
			{Name: "canonical_name", Params: "encoding, /", Func: canonicalName},
			{Name: "decode_piece", Params: "encoding, data, errors, final, state, /", Func: decodePiece},
			{Name: "decode_shifted", Params: "encoding, data, errors, final, shift, /", Func: decodeShifted},
			{Name: "decode_whole", Params: "encoding, data, errors, /", Func: decodeWhole},
			{Name: "encode_piece", Params: "encoding, text, errors, started, /", Func: encodePiece},
			{Name: "encode_shifted", Params: "encoding, text, errors, final, shift, /", Func: encodeShifted},
			{Name: "error_handlers", Func: errorHandlers},
			{Name: "register_error", Params: "errors, handler, /", Func: registerError},
			{Name: "repair", Params: "errors, encoding, piece, start, /", Func: repair},
			{Name: "reset_shift", Params: "encoding, shift, decoding, /", Func: resetShift},
		},
	}
}

func strArgument(t *object.Thread, v object.Value) (string, error) {
	if v.Str() == nil {
		return "", t.Raise(object.TypeError, "argument must be str, not %s", v.TypeName())
	}
	return v.Str().String(), t.SpendBytes(len(v.Str().String()))
}

// canonicalName returns the name of a built-in codec, or None.
func canonicalName(t *object.Thread, _ object.Value, args object.Args) (object.Value, error) {
	name, err := strArgument(t, args[0])
	if c := codec.Lookup(name); c != nil {
		return t.Str(c.Name), err
	}
	return object.None, err
}

func codecAndErrors(t *object.Thread, args object.Args) (c *codec.Codec, errors string, err error) {
	name, err := strArgument(t, args[0])
	if c = codec.Lookup(name); err == nil && c == nil {
		err = t.Raise(object.LookupError, "unknown encoding: %s", name)
	}
	if errors = "strict"; err == nil && !args[2].IsNone() {
		errors, err = strArgument(t, args[2])
	}
	return c, errors, err
}

// The bits of a decoder's state.
const (
	started = 1 << iota
	bigEndian
)

// decodeBuffer takes the encoding, the data and the errors from args, and also returns the number of bytes used.
func decodeBuffer(t *object.Thread, args object.Args, final bool, state *codec.State) (object.Value, int, error) {
	c, errors, err := codecAndErrors(t, args)
	if err != nil {
		return object.Value{}, 0, err
	}
	buffer, err := t.Buffer(args[1])
	if err == nil {
		err = t.Charge(len(buffer))
	}
	if err != nil {
		return object.Value{}, 0, err
	}
	data, err := budget.Text(t, buffer)
	if err != nil {
		return object.Value{}, 0, err
	}
	s, used, err := text.Decode(t, c, data, errors, final, state)
	return t.AdoptStr(object.BytesOf(s)), used, err
}

// decodePiece returns the text, the number of bytes used and the new state.
func decodePiece(t *object.Thread, _ object.Value, args object.Args) (object.Value, error) {
	bits, err := t.ToInt(args[4])
	if err != nil {
		return object.Value{}, err
	}
	state := codec.State{Started: bits&started != 0, BigEndian: bits&bigEndian != 0}
	s, used, err := decodeBuffer(t, args, args[3] == object.True, &state)
	if err != nil {
		return object.Value{}, err
	}
	if state.Started {
		bits |= started
	}
	if state.BigEndian {
		bits |= bigEndian
	}
	return t.Tuple(s, object.Int(used), object.Int(bits)), nil
}

func encodePiece(t *object.Thread, _ object.Value, args object.Args) (object.Value, error) {
	c, errors, err := codecAndErrors(t, args)
	if err == nil {
		_, err = strArgument(t, args[1])
	}
	if err != nil {
		return object.Value{}, err
	}
	return text.EncodeBytes(t, c, args[1], errors, &codec.State{Started: args[3] == object.True})
}

// errorHandlers returns a dict of the handlers that the script registered.
func errorHandlers(t *object.Thread, _ object.Value, _ object.Args) (object.Value, error) {
	d := t.NewDict()
	for name, handler := range object.State[text.ErrorHandlers](t).ByName {
		if err := d.SetStr(t, name, handler); err != nil {
			return object.Value{}, err
		}
	}
	return d.Value(), nil
}

func registerError(t *object.Thread, _ object.Value, args object.Args) (object.Value, error) {
	name, err := strArgument(t, args[0])
	if err != nil {
		return object.Value{}, err
	}
	if !t.Callable(args[1]) {
		return object.Value{}, t.Raise(object.TypeError, "handler must be callable")
	}
	handlers := object.State[text.ErrorHandlers](t)
	if handlers.ByName == nil {
		handlers.ByName = map[string]object.Value{}
	}
	handlers.ByName[name] = args[1]
	return object.None, t.Grow(4 * object.ValueBytes)
}

// repair applies a standard handler to the faulty piece of a str or a bytes. It
// returns the replacement and where to resume, or None if the handler gives up.
func repair(t *object.Thread, _ object.Value, args object.Args) (object.Value, error) {
	var names [2]string
	start, err := t.ToInt(args[3])
	for i := 0; i < len(names) && err == nil; i++ {
		names[i], err = strArgument(t, args[i])
	}
	if err != nil {
		return object.Value{}, err
	}
	f := codec.Fault{Encoding: names[1], Start: start}
	var handler codec.Handler
	if s := args[2].Str(); s != nil {
		f.Input, f.End, handler = s.String(), start+s.Len(), codec.EncodeHandler(t, names[0])
	} else if b := args[2].Bytes(); b != nil {
		f.Input, f.End, handler = b.String(), start+len(b.String()), codec.DecodeHandler(t, names[0])
	}
	if handler == nil {
		return object.Value{}, t.Raise(object.TypeError, "don't know how to handle UnicodeDecodeError in error callback")
	}
	switch r, err := handler(&f); {
	case errors.As(err, new(*codec.Fault)):
		return object.None, nil
	case r.IsBytes:
		return t.Tuple(t.Bytes(r.Text), object.Int(r.Resume)), err
	default:
		return t.Tuple(t.Str(r.Text), object.Int(r.Resume)), err
	}
}
