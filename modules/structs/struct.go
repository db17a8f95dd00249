// Package structs is Python's struct module. It is not for importing by hosts.
package structs

import (
	"errors"

	"github.com/gopy/gopy/internal/packing"
	"github.com/gopy/gopy/object"
	"github.com/gopy/gopy/object/text"
)

var (
	errorType    = object.NewExceptionType("struct.error", object.ExceptionType)
	structType   = object.NewType("_struct.Struct", object.Subclassable|object.WeakReferable, object.ObjectType)
	iteratorType = object.NewType("_struct.unpack_iterator", 0, object.ObjectType)
)

// Module describes struct.
func Module() *object.ModuleDef {
	return &object.ModuleDef{
		Name: "struct",
		Doc:  "Conversions between Python values and C structs.",
		Functions: object.Methods{
			{Name: "_clearcache", Func: clearCache},
			{Name: "calcsize", Params: "format, /", Func: byFormat(func(_ *object.Thread, self object.Value, _ object.Args) (object.Value, error) { return size(nil, self) })},
			{Name: "iter_unpack", Params: "format, buffer, /", Func: byFormat(iterUnpack)},
			{Name: "pack", Params: "format, /, *values", Func: byFormat(pack)},
			{Name: "pack_into", Params: "format, buffer, offset, /, *values", Func: byFormat(packInto)},
			{Name: "unpack", Params: "format, buffer, /", Func: byFormat(unpack)},
			{Name: "unpack_from", Params: "format, /, buffer, offset=0", Func: byFormat(unpackFrom)},
		},
		Classes: []*object.Class{{Type: errorType}, structClass(), iteratorClass()},
	}
}

type compiled struct {
	object.Native
	format string
	layout packing.Layout
}

func structClass() *object.Class {
	return &object.Class{
		Type: structType,
		New: object.Method{Params: object.AnyArgs, Func: func(t *object.Thread, class object.Value, _ object.Args) (object.Value, error) {
			return object.New[compiled](t, class.Class()).Value(), nil
		}},
		Methods: object.Methods{
			{Name: "__init__", Params: "format", Func: structInit},
			{Name: "__repr__", Func: structRepr},
			{Name: "iter_unpack", Params: "buffer, /", Func: iterUnpack},
			{Name: "pack", Params: "*values", Func: pack},
			{Name: "pack_into", Params: "buffer, offset, /, *values", Func: packInto},
			{Name: "unpack", Params: "buffer, /", Func: unpack},
			{Name: "unpack_from", Params: "buffer, offset=0", Func: unpackFrom},
		},
		Getters: object.Getters{{Name: "format", Get: format}, {Name: "size", Get: size}},
	}
}

func layoutOf(self object.Value) packing.Layout { return object.As[compiled](self).layout }

func format(t *object.Thread, self object.Value) (object.Value, error) {
	return t.Str(object.As[compiled](self).format), nil
}
func size(_ *object.Thread, self object.Value) (object.Value, error) {
	return object.Int(layoutOf(self).Size), nil
}

func formatText(t *object.Thread, v object.Value) (string, error) {
	switch {
	case v.Str() != nil:
		return v.Str().String(), nil
	case v.Bytes() != nil:
		return v.Bytes().String(), nil
	}
	return "", t.Raise(object.TypeError, "Struct() argument 1 must be a str or bytes object, not %s", v.TypeName())
}

func structInit(t *object.Thread, self object.Value, args object.Args) (object.Value, error) {
	source, err := formatText(t, args[0])
	if s := args[0].Str(); s != nil && !s.ASCII() {
		_, err = t.CallMethod(args[0], "encode", t.Str("ascii"))
	}
	if err == nil {
		err = t.Grow(len(source) * packing.FieldBytes)
	}
	if err != nil {
		return object.Value{}, err
	}
	layout, err := packing.Parse(t, source)
	if message, ok := errors.AsType[packing.Error](err); ok {
		err = t.Raise(errorType, "%s", message)
	}
	if err != nil {
		return object.Value{}, err
	}
	c := object.As[compiled](self)
	c.format, c.layout = source, layout
	return object.None, nil
}

func structRepr(t *object.Thread, self object.Value, _ object.Args) (object.Value, error) {
	source, err := t.Repr(t.Str(object.As[compiled](self).format))
	return t.Sprintf("%s(%s)", self.Type().Name, source), err
}

// A run keeps so many formats parsed, of at most this length.
const maxCached, maxCachedBytes = 100, 1024

type cache struct{ byFormat map[string]object.Value }

func clearCache(t *object.Thread, _ object.Value, _ object.Args) (object.Value, error) {
	object.State[cache](t).byFormat = nil
	return object.None, nil
}

// byFormat turns a method of Struct into a function that takes the format first.
func byFormat(method object.Func) object.Func {
	return func(t *object.Thread, _ object.Value, args object.Args) (object.Value, error) {
		source, err := formatText(t, args[0])
		if err != nil {
			return object.Value{}, err
		}
		c := object.State[cache](t)
		s, ok := c.byFormat[source]
		if !ok {
			if s, err = t.Call(structType.Value(), args[0]); err != nil {
				return object.Value{}, err
			}
			if c.byFormat == nil || len(c.byFormat) >= maxCached {
				c.byFormat = map[string]object.Value{}
			}
			if len(source) <= maxCachedBytes {
				c.byFormat[source] = s
			}
		}
		return method(t, s, args[1:])
	}
}

func encode(t *object.Thread, function string, l packing.Layout, values []object.Value) ([]byte, error) {
	if len(values) != l.Values {
		return nil, t.Raise(errorType, "%s expected %d items for packing (got %d)", function, l.Values, len(values))
	}
	if err := t.Charge(l.Size); err != nil {
		return nil, err
	}
	out := make([]byte, l.Size)
	for _, f := range l.Fields {
		for i := range f.Count {
			if err := text.Pack(t, errorType, &f, out[f.Offset+i*f.Size:][:f.Size], values[i]); err != nil {
				return nil, err
			}
			if err := t.Spend(1); err != nil {
				return nil, err
			}
		}
		values = values[f.Count:]
	}
	return out, nil
}

func pack(t *object.Thread, self object.Value, args object.Args) (object.Value, error) {
	out, err := encode(t, "pack", layoutOf(self), args)
	return t.AdoptBytes(out), err
}

func packInto(t *object.Thread, self object.Value, args object.Args) (object.Value, error) {
	l := layoutOf(self)
	offset, err := t.ToSize(args[1], object.IndexError)
	if err != nil {
		return object.Value{}, err
	}
	packed, err := encode(t, "pack_into", l, args[2:])
	if err != nil {
		return object.Value{}, err
	}
	data, err := t.WritableBuffer(args[0], "argument")
	if err == nil {
		data, err = window(t, data, offset, l.Size, "pack_into", "no space to pack", "packing")
	}
	copy(data, packed)
	return object.None, err
}

// window returns size bytes of data from an offset, which counts from the end if it is negative.
func window(t *object.Thread, data []byte, offset, size int, function, shortage, doing string) ([]byte, error) {
	switch {
	case offset < 0 && offset+size > 0:
		return nil, t.Raise(errorType, "%s %d bytes at offset %d", shortage, size, offset)
	case offset < -len(data):
		return nil, t.Raise(errorType, "offset %d out of range for %d-byte buffer", offset, len(data))
	case offset < 0:
		offset += len(data)
	case size > len(data)-offset:
		return nil, t.Raise(errorType, "%s requires a buffer of at least %d bytes for %s %d bytes at offset %d (actual buffer size is %d)",
			function, uint(offset)+uint(size), doing, size, offset, len(data))
	}
	return data[offset:][:size], nil
}

func decode(t *object.Thread, l packing.Layout, data []byte) (object.Value, error) {
	if err := t.Charge(object.Product(l.Values, 3*object.ValueBytes)); err != nil {
		return object.Value{}, err
	}
	tuple := t.BlankTuple(l.Values)
	values := tuple.Items[:0]
	for _, f := range l.Fields {
		for i := range f.Count {
			values = append(values, text.Unpack(t, &f, data[f.Offset+i*f.Size:][:f.Size]))
			if err := t.Spend(1); err != nil {
				return object.Value{}, err
			}
		}
	}
	return tuple.Value(), t.SpendBytes(len(data))
}

func unpack(t *object.Thread, self object.Value, args object.Args) (object.Value, error) {
	data, err := t.Buffer(args[0])
	if size := layoutOf(self).Size; err == nil && len(data) != size {
		err = t.Raise(errorType, "unpack requires a buffer of %d bytes", size)
	}
	if err != nil {
		return object.Value{}, err
	}
	return decode(t, layoutOf(self), data)
}

func unpackFrom(t *object.Thread, self object.Value, args object.Args) (object.Value, error) {
	offset, err := t.ToInt(args[1])
	if err != nil {
		return object.Value{}, err
	}
	data, err := t.Buffer(args[0])
	if err == nil {
		data, err = window(t, data, offset, layoutOf(self).Size, "unpack_from", "not enough data to unpack", "unpacking")
	}
	if err != nil {
		return object.Value{}, err
	}
	return decode(t, layoutOf(self), data)
}

type iterator struct {
	object.Native
	export      text.Export
	layout      packing.Layout
	data, whole []byte
}

func iteratorClass() *object.Class {
	return &object.Class{Type: iteratorType, Hidden: true, Iterator: true, Methods: object.Methods{
		{Name: "__length_hint__", Func: func(_ *object.Thread, self object.Value, _ object.Args) (object.Value, error) {
			it := object.As[iterator](self)
			return object.Int(len(it.data) / it.layout.Size), nil
		}},
	}}
}

func iterUnpack(t *object.Thread, self object.Value, args object.Args) (object.Value, error) {
	l := layoutOf(self)
	if l.Size == 0 {
		return object.Value{}, t.Raise(errorType, "cannot iteratively unpack with a struct of length 0")
	}
	data, whole, err := t.KeptBuffer(args[0])
	if err == nil && len(data)%l.Size != 0 {
		err = t.Raise(errorType, "iterative unpacking requires a buffer of a multiple of %d bytes", l.Size)
	}
	it := object.New[iterator](t, iteratorType)
	it.layout, it.data, it.whole = l, data, whole
	if err == nil {
		it.export, err = text.NewExport(t, args[0])
	}
	return it.Value(), err
}

// Next unpacks the next record.
func (it *iterator) Next(t *object.Thread) (object.Value, error) {
	if err := it.export.Check(t); err != nil {
		return object.Value{}, err
	}
	if len(it.data) == 0 {
		it.export.Release(t)
		return object.Value{}, nil
	}
	defer t.Release(t.Mark())
	record := it.data[:it.layout.Size]
	it.data = it.data[len(record):]
	return decode(t, it.layout, record)
}
