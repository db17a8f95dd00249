// Package binascii is Python's binascii module. It is not for importing by hosts.
package binascii

import (
	"cmp"
	"encoding/hex"
	"errors"
	"hash/crc32"
	"math"

	"github.com/gopy/gopy/internal/armor"
	"github.com/gopy/gopy/internal/budget"
	"github.com/gopy/gopy/object"
	"github.com/gopy/gopy/object/text"
)

var (
	errorType      = object.NewExceptionType("binascii.Error", object.ValueError)
	incompleteType = object.NewExceptionType("binascii.Incomplete", object.ExceptionType)
)

// Module describes binascii.
func Module() *object.ModuleDef {
	return &object.ModuleDef{
		Name: "binascii",
		Doc:  "Conversion between binary data and ASCII.",
		Functions: object.Methods{
			{Name: "a2b_base64", Params: "data, /, *, strict_mode=False", Func: decoder(decodeBase64)},
			{Name: "a2b_hex", Params: "hexstr, /", Func: decoder(decodeHex)},
			{Name: "a2b_qp", Params: "data, header=False", Func: decoder(decodeQuoted)},
			{Name: "a2b_uu", Params: "string, /", Func: decoder(decodeUU)},
			{Name: "b2a_base64", Params: "data, /, *, newline=True", Func: encoder(encodeBase64)},
			{Name: "b2a_hex", Params: "data, sep=?, bytes_per_sep=1", Func: encodeHex},
			{Name: "b2a_qp", Params: "data, quotetabs=False, istext=True, header=False", Func: encoder(encodeQuoted)},
			{Name: "b2a_uu", Params: "data, /, *, backtick=False", Func: encoder(encodeUU)},
			{Name: "crc32", Params: "data, crc=0, /", Func: checksum(checkIEEE)},
			{Name: "crc_hqx", Params: "data, crc, /", Func: checksum(checkHQX)},
			{Name: "hexlify", Params: "data, sep=?, bytes_per_sep=1", Func: encodeHex},
			{Name: "unhexlify", Params: "hexstr, /", Func: decoder(decodeHex)},
		},
		Classes: []*object.Class{{Type: errorType}, {Type: incompleteType}},
	}
}

// A conversion takes the data and the truth of the arguments after it.
type conversion func(m budget.Meter, data string, options [3]bool) ([]byte, error)

func (convert conversion) run(t *object.Thread, data string, growth int, args object.Args) (_ object.Value, err error) {
	var options [3]bool
	for i, arg := range args[1:] {
		if options[i], err = t.Truth(arg); err != nil {
			return object.Value{}, err
		}
	}
	if err := t.Charge(growth * len(data)); err != nil {
		return object.Value{}, err
	}
	out, err := convert(t, data, options)
	if message, ok := errors.AsType[armor.Error](err); ok {
		err = t.Raise(errorType, "%s", message)
	}
	if err != nil {
		return object.Value{}, err
	}
	return t.AdoptBytes(out), nil
}

func encoder(convert conversion) object.Func {
	return func(t *object.Thread, _ object.Value, args object.Args) (object.Value, error) {
		data, err := t.Buffer(args[0])
		if err != nil {
			return object.Value{}, err
		}
		return convert.run(t, object.StringOf(data), armor.MaxGrowth, args)
	}
}

func decoder(convert conversion) object.Func {
	return func(t *object.Thread, _ object.Value, args object.Args) (object.Value, error) {
		switch s := args[0].Str(); {
		case s != nil && s.Len() == len(s.String()):
			return convert.run(t, s.String(), 2, args)
		case s != nil:
			return object.Value{}, t.Raise(object.ValueError, "string argument should contain only ASCII characters")
		}
		data, err := t.Buffer(args[0])
		if err != nil {
			return object.Value{}, t.Raise(object.TypeError, "argument should be bytes, buffer or ASCII string, not '%s'", args[0].TypeName())
		}
		return convert.run(t, object.StringOf(data), 2, args)
	}
}

func decodeBase64(m budget.Meter, s string, o [3]bool) ([]byte, error) {
	return armor.DecodeBase64(m, s, o[0])
}

func decodeUU(m budget.Meter, s string, _ [3]bool) ([]byte, error) { return armor.DecodeUU(m, s) }
func encodeUU(_ budget.Meter, s string, o [3]bool) ([]byte, error) { return armor.EncodeUU(s, o[0]) }

func decodeQuoted(m budget.Meter, s string, o [3]bool) ([]byte, error) {
	return armor.Quoting{Header: o[0]}.Decode(m, s)
}

func encodeQuoted(m budget.Meter, s string, o [3]bool) ([]byte, error) {
	return armor.Quoting{Tabs: o[0], Text: o[1], Header: o[2]}.Encode(m, s)
}

func encodeBase64(m budget.Meter, s string, o [3]bool) ([]byte, error) {
	out, err := armor.EncodeBase64(m, object.BytesOf(s))
	if o[0] {
		out = append(out, '\n')
	}
	return out, err
}

func decodeHex(m budget.Meter, s string, _ [3]bool) ([]byte, error) {
	if len(s)%2 != 0 {
		return nil, armor.Error("Odd-length string")
	}
	out := make([]byte, len(s)/2)
	var problem error
	err := budget.Ranges(m, len(out), func(from, to int) {
		if _, err := hex.Decode(out[from:to], object.BytesOf(s[2*from:2*to])); err != nil {
			problem = armor.Error("Non-hexadecimal digit found")
		}
	})
	return out, cmp.Or(err, problem)
}

func encodeHex(t *object.Thread, _ object.Value, args object.Args) (object.Value, error) {
	data, err := t.Buffer(args[0])
	if err == nil {
		data, err = text.Hex(t, data, args[1], args[2])
	}
	return t.AdoptBytes(data), err
}

func checkIEEE(crc uint32, data []byte) uint32 { return crc32.Update(crc, crc32.IEEETable, data) }

func checkHQX(crc uint32, data []byte) uint32 {
	return uint32(armor.CRC16(uint16(crc), object.StringOf(data)))
}

func checksum(update func(uint32, []byte) uint32) object.Func {
	return func(t *object.Thread, _ object.Value, args object.Args) (object.Value, error) {
		start, err := t.Index(args[1])
		if err == nil {
			start, err = t.IntBinary(object.And, start, object.Int(int64(math.MaxUint32)))
		}
		if err != nil {
			return object.Value{}, err
		}
		data, err := t.Buffer(args[0])
		if err != nil {
			return object.Value{}, err
		}
		sum := uint32(start.Small())
		if err := budget.Ranges(t, len(data), func(from, to int) { sum = update(sum, data[from:to]) }); err != nil {
			return object.Value{}, err
		}
		return object.Int(sum), t.SpendBytes(len(data))
	}
}
