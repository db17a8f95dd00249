package json

import (
	"math"
	"slices"
	"strings"

	"github.com/gopy/gopy/object"
)

var decoderType = object.NewType("json.decoder.JSONDecoder", classFlags, object.ObjectType)

// The options of a decoder, in the order of decoderParams.
const (
	hookObject = iota
	hookFloat
	hookInt
	hookConstant
	hookPairs
	hookCount
)

var decoderNames = []string{"object_hook", "parse_float", "parse_int", "parse_constant", "object_pairs_hook", "strict"}

// settledOptions is the attribute that holds a decoder's options as __init__ left them. As on CPython, assigning
// to one of them later has no effect.
const settledOptions = "_JSONDecoder__options"

func decoderClass() *object.Class {
	return &object.Class{
		Type: decoderType,
		Doc:  "A decoder of JSON as Python values.",
		New:  object.Method{Params: object.AnyArgs, Func: newInstance},
		Methods: object.Methods{
			{Name: "__init__", Params: "*, " + decoderParams + ", strict=True", Func: decoderInit},
			{Name: "decode", Params: "s", Func: decoderDecode},
			{Name: "raw_decode", Params: "s, idx=0", Func: decoderRaw},
		},
	}
}

func decoderInit(t *object.Thread, self object.Value, args object.Args) (object.Value, error) {
	for i, name := range decoderNames {
		v := args[i]
		if v.IsNone() && i == hookFloat {
			v = object.FloatType.Value()
		} else if v.IsNone() && i == hookInt {
			v = object.IntType.Value()
		}
		if err := t.SetAttr(self, name, v); err != nil {
			return object.Value{}, err
		}
	}
	options, err := attributes(t, self, decoderNames)
	if err != nil {
		return object.Value{}, err
	}
	return object.None, t.SetAttr(self, settledOptions, t.Tuple(options...))
}

// readerAt returns a reader of doc from a position in characters.
func readerAt(t *object.Thread, doc, position object.Value) (*reader, error) {
	if doc.Str() == nil {
		return nil, t.Raise(object.TypeError, "first argument must be a string, not %s", doc.TypeName())
	}
	index, err := t.ToInt(position)
	if err == nil && index < 0 {
		err = t.Raise(object.ValueError, "idx cannot be negative")
	}
	if err != nil {
		return nil, err
	}
	r := newReader(t, doc)
	r.at = doc.Str().Offset(t, min(index, doc.Str().Len()))
	return &r, nil
}

func (r *reader) position() object.Value { return object.Int(r.doc.Str().IndexOf(r.t, r.at)) }

func decoderRaw(t *object.Thread, self object.Value, args object.Args) (object.Value, error) {
	r, err := readerAt(t, args[0], args[1])
	if err != nil {
		return object.Value{}, err
	}
	options, err := attributes(t, self, []string{settledOptions})
	if err != nil {
		return object.Value{}, err
	}
	if options[0].Tuple() == nil || len(options[0].Tuple().Items) != len(decoderNames) {
		return object.Value{}, t.Raise(object.TypeError, "the decoder's %s are not those of its __init__", settledOptions)
	}
	r.hooks = options[0].Tuple().Items
	if r.strict, err = t.Truth(r.hooks[hookCount]); err != nil {
		return object.Value{}, err
	}
	v, err := r.value()
	if err != nil {
		return v, err
	}
	return t.Pair(v, r.position()), nil
}

func decoderDecode(t *object.Thread, self object.Value, args object.Args) (object.Value, error) {
	r, err := readerAt(t, args[0], object.Int(0))
	if err != nil {
		return object.Value{}, err
	}
	r.skipSpace()
	raw, err := t.GetAttr(self, "raw_decode")
	if err != nil {
		return raw, err
	}
	result, err := t.CallNamed(raw, []object.Value{args[0], r.position()}, []string{"idx"})
	if err != nil {
		return result, err
	}
	pair, err := t.Unpack(result, 2)
	if err != nil {
		return object.Value{}, err
	}
	v := pair[0]
	if r, err = readerAt(t, args[0], pair[1]); err != nil {
		return object.Value{}, err
	}
	return v, r.finish()
}

func scanString(t *object.Thread, _ object.Value, args object.Args) (object.Value, error) {
	r, err := readerAt(t, args[0], args[1])
	if err == nil {
		r.strict, err = t.Truth(args[2])
	}
	if err != nil {
		return object.Value{}, err
	}
	v, err := r.str(false)
	if err != nil {
		return v, err
	}
	return t.Pair(v, r.position()), nil
}

func load(t *object.Thread, self object.Value, args object.Args) (object.Value, error) {
	doc, err := t.CallMethod(args[0], "read")
	if err != nil {
		return doc, err
	}
	return loads(t, self, slices.Concat(object.Args{doc}, args[1:]))
}

func loads(t *object.Thread, _ object.Value, args object.Args) (_ object.Value, err error) {
	doc, hooks, class, more := args[0], args[1:1+hookCount], args[1+hookCount], args[2+hookCount]
	switch {
	case doc.Bytes() != nil || doc.ByteArray() != nil:
		data, _ := t.Buffer(doc)
		if doc, err = t.CallMethod(doc, "decode", t.Str(encodingOf(object.StringOf(data))), t.Str("surrogatepass")); err != nil {
			return doc, err
		}
	case doc.Str() != nil && strings.HasPrefix(doc.Str().String(), "\ufeff"):
		return object.Value{}, t.RaiseWith(errorType, t.Str("Unexpected UTF-8 BOM (decode using utf-8-sig)"), doc, object.Int(0))
	}
	if doc.Str() == nil {
		return object.Value{}, t.Raise(object.TypeError, "the JSON object must be str, bytes or bytearray, not %s", doc.Type().Name)
	}
	if class.Given() || more.Present() {
		return customDecode(t, doc, hooks, class, more)
	}
	r := newReader(t, doc)
	r.hooks = hooks
	r.skipSpace()
	v, err := r.value()
	if err != nil {
		return v, err
	}
	return v, r.finish()
}

func customDecode(t *object.Thread, doc object.Value, hooks []object.Value, class, more object.Value) (object.Value, error) {
	var given [hookCount]object.Value
	for i, hook := range hooks {
		if hook.Given() {
			given[i] = hook
		}
	}
	if class.IsNone() {
		class = decoderType.Value()
	}
	decoder, err := construct(t, class, decoderNames[:hookCount], given[:], more)
	if err != nil {
		return decoder, err
	}
	return t.CallMethod(decoder, "decode", doc)
}

func detectEncoding(t *object.Thread, _ object.Value, args object.Args) (object.Value, error) {
	data, err := t.Buffer(args[0])
	return t.Str(encodingOf(object.StringOf(data))), err
}

// encodingOf goes by a byte order mark, or else by the zeros in the first character, which is ASCII.
func encodingOf(data string) string {
	for _, known := range [...][2]string{
		{"\x00\x00\xfe\xff", "utf-32"}, {"\xff\xfe\x00\x00", "utf-32"}, {"\xfe\xff", "utf-16"}, {"\xff\xfe", "utf-16"}, {"\xef\xbb\xbf", "utf-8-sig"},
	} {
		if strings.HasPrefix(data, known[0]) {
			return known[1]
		}
	}
	switch {
	case len(data) != 2 && len(data) < 4:
	case len(data) >= 4 && data[:2] == "\x00\x00":
		return "utf-32-be"
	case data[0] == 0:
		return "utf-16-be"
	case strings.HasPrefix(data[1:], "\x00\x00\x00"):
		return "utf-32-le"
	case data[1] == 0:
		return "utf-16-le"
	}
	return "utf-8"
}

// constant reads one of the words that stand for a value.
func (r *reader) constant() (object.Value, error) {
	for _, c := range [...]struct {
		word  string
		value object.Value
	}{
		{"null", object.None}, {"true", object.True}, {"false", object.False},
		{"NaN", object.Float(math.NaN())}, {"Infinity", object.Float(math.Inf(1))}, {"-Infinity", object.Float(math.Inf(-1))},
	} {
		if !strings.HasPrefix(r.text[r.at:], c.word) {
			continue
		}
		if r.at += len(c.word); c.value.Type() == object.FloatType && r.hooks[hookConstant].Given() {
			return r.t.Call(r.hooks[hookConstant], r.t.Str(c.word))
		}
		return c.value, nil
	}
	return object.Value{}, r.fail("Expecting value", r.at)
}
