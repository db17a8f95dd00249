package text

import (
	"cmp"
	"strings"

	"github.com/gopy/gopy/internal/budget"
	"github.com/gopy/gopy/object"
)

const sourceParams = "source=?, encoding=?, errors=?"

// binaryMethods are those of both bytes and bytearray.
var binaryMethods = object.Methods{
	{Name: "__buffer__", Params: "flags, /", Func: ExportBuffer},
	{Name: "__repr__", Func: bytesRepr},
	{Name: "__str__", Func: bytesStr},
	{Name: "decode", Params: "encoding='utf-8', errors='strict'", Func: decode},
	{Name: "fromhex", Params: "string, /", Func: fromHex, ClassMethod: true},
	{Name: "hex", Params: "sep=?, bytes_per_sep=1", Func: toHex},
	{Name: "maketrans", Params: "frm, to, /", Func: bytesMakeTrans, Static: true},
	{Name: "replace", Params: "old, new, count=-1, /", Func: replace},
	{Name: "translate", Params: "table, /, delete=b''", Func: bytesTranslate},
}

func bytesClass() *object.Class {
	return &object.Class{
		Type: object.BytesType,
		Doc:  "An immutable array of bytes, made from a size, an iterable of ints, a buffer or an encoded str.",
		New:  object.Method{Params: sourceParams, Func: bytesNew},
		Methods: withShared(binaryMethods, object.Methods{
			{Name: "__bytes__", Func: exact},
			{Name: "__getnewargs__", Func: newArgs},
			{Name: "__hash__", Func: func(t *object.Thread, self object.Value, _ object.Args) (object.Value, error) {
				return object.Int(self.Bytes().Hash(t)), nil
			}},
		}),
	}
}

// callBytes returns what the __bytes__ of v gives, or the zero Value if it has none.
func callBytes(t *object.Thread, v object.Value) (object.Value, error) {
	result, err := t.CallOptional(v, "__bytes__")
	if result.Present() && result.Bytes() == nil {
		err = t.Raise(object.TypeError, "__bytes__ returned non-bytes (type %s)", result.TypeName())
	}
	return result, err
}

func bytesNew(t *object.Thread, class object.Value, args object.Args) (v object.Value, err error) {
	if args[0].Present() && args[1].Absent() && args[2].Absent() {
		if b := args[0].ByteArray(); args[0].Type() == object.ByteArrayType && len(b.Data) <= shortBytes {
			v = t.Bytes(object.StringOf(b.Data))
		} else {
			v, err = callBytes(t, args[0])
		}
	}
	if err == nil && v.Absent() {
		var data []byte
		data, err = construct(t, "bytes", args)
		v = t.AdoptBytes(data)
	}
	if err != nil || class.Class() == object.BytesType {
		return v, err
	}
	return t.NewBytes(class.Class(), v.Bytes()), nil
}

// construct returns new memory with what the arguments of bytes or bytearray describe.
func construct(t *object.Thread, name string, args object.Args) ([]byte, error) {
	source := args[0]
	var err error
	if args[1].Present() || args[2].Present() {
		_, _, err = codecArguments(t, name, args[1:])
	}
	switch isStr := source.Present() && source.Str() != nil; {
	case err != nil:
	case isStr && args[1].Absent():
		err = t.Raise(object.TypeError, "string argument without an encoding")
	case isStr:
		source, err = transcode(t, name, source, args[1:])
	case args[1].Present():
		err = t.Raise(object.TypeError, "encoding without a string argument")
	case args[2].Present():
		err = t.Raise(object.TypeError, "errors without a string argument")
	case source.Absent():
		return nil, nil
	case t.IsIndex(source):
		if data, err := zeros(t, source); !object.IsRaised(err, object.TypeError) {
			return data, err
		}
	}
	if err != nil {
		return nil, err
	}
	if !t.IsBuffer(source) && !t.Iterable(source) {
		return nil, t.Raise(object.TypeError, "cannot convert '%s' object to %s", source.TypeName(), name)
	}
	if name == "bytes" {
		return collect(t, source, "bytes")
	}
	return collect(t, source, "byte")
}

func zeros(t *object.Thread, count object.Value) ([]byte, error) {
	n, err := t.ToSize(count, object.OverflowError)
	if err == nil && n < 0 {
		err = t.Raise(object.ValueError, "negative count")
	}
	if err == nil {
		err = t.CheckRepeat(n)
	}
	if err != nil {
		return nil, err
	}
	data, err := buffer(t, n)
	return data[:cap(data)], err
}

// collect returns a copy of a bytes-like object, or the ints of an iterable.
func collect(t *object.Thread, source object.Value, what string) ([]byte, error) {
	if t.IsBuffer(source) {
		data, err := contents(t, source)
		if err != nil {
			return nil, err
		}
		out, err := buffer(t, len(data))
		if err != nil {
			return nil, err
		}
		return budget.Append(t, out, data)
	}
	if data, ok := shortList(source); ok {
		return data, t.CheckItems(len(data))
	}
	if _, err := t.LengthHint(source, 0); err != nil { // A script may notice the call.
		return nil, err
	}
	out := t.NewBuilder()
	err := t.Each(source, func(item object.Value) error {
		c, err := byteValue(t, item, what)
		if err == nil {
			err = t.CheckItems(out.Len() + 1)
		}
		out.AddByte(c)
		return cmp.Or(err, out.Err())
	})
	return out.View(), err
}

// shortList returns the bytes that are listed in a short list or tuple, if that is all that it holds.
func shortList(source object.Value) ([]byte, bool) {
	items, ok := object.ExactItems(source)
	if !ok || len(items) > shortBytes {
		return nil, false
	}
	data := make([]byte, len(items))
	for i, item := range items {
		if data[i] = byte(item.Small()); item != object.Int(data[i]) {
			return nil, false
		}
	}
	return data, true
}

func bytesStr(t *object.Thread, self object.Value, args object.Args) (object.Value, error) {
	if t.Host.Flags.BytesWarning > 0 {
		if err := t.Warn(object.BytesWarning, "str() on a %s instance", binaryName(self)); err != nil {
			return object.Value{}, err
		}
	}
	return bytesRepr(t, self, args)
}

// warnOfComparison gives the warning of -b, if self is bytes or a bytearray that other could be mistaken for.
func warnOfComparison(t *object.Thread, self, other object.Value) error {
	switch {
	case self.Str() == nil && other.Str() != nil:
		return t.Warn(object.BytesWarning, "Comparison between %s and string", binaryName(self))
	case self.Bytes() != nil && other.IsInt():
		return t.Warn(object.BytesWarning, "Comparison between bytes and int")
	}
	return nil
}

func binaryName(v object.Value) string {
	if v.Bytes() != nil {
		return "bytes"
	}
	return "bytearray"
}

func bytesRepr(t *object.Thread, self object.Value, _ object.Args) (object.Value, error) {
	x, out, quote := textOf(self), t.NewBuilder(), byte('\'')
	if strings.Contains(x.s, "'") && !strings.Contains(x.s, `"`) {
		quote = '"'
	}
	if x.isMutable() {
		out.Add(self.Type().Name + "(")
	}
	out.AddByte('b')
	out.AddByte(quote)
	for i := 0; i < len(x.s) && out.Err() == nil; i++ {
		switch c := x.s[i]; {
		case c == quote || c == '\\' || c == '\'' && x.isMutable():
			out.AddByte('\\')
			out.AddByte(c)
		case c == '\t' || c == '\n' || c == '\r':
			out.AddByte('\\')
			out.AddByte("tn  r"[c-'\t'])
		case c < ' ' || c > '~':
			out.AddEscape(rune(c))
		default:
			out.AddByte(c)
		}
	}
	if out.AddByte(quote); x.isMutable() {
		out.AddByte(')')
	}
	return out.Str()
}
