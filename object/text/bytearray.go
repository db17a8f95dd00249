package text

import (
	"bytes"
	"cmp"
	"slices"

	"github.com/gopy/gopy/internal/budget"
	"github.com/gopy/gopy/object"
)

func byteArrayClass() *object.Class {
	return &object.Class{
		Type: object.ByteArrayType,
		Doc:  "A mutable array of bytes, made from a size, an iterable of ints, a buffer or an encoded str.",
		New: object.Method{Params: object.AnyArgs, Func: func(t *object.Thread, class object.Value, _ object.Args) (object.Value, error) {
			return t.NewByteArray(class.Class(), nil).Value(), nil
		}},
		Methods: slices.Concat(keepingArray(withShared(binaryMethods)), object.Methods{
			{Name: "__alloc__", Func: arrayAlloc},
			{Name: "__delitem__", Params: "key, /", Func: arrayDelItem},
			{Name: "__iadd__", Params: "value, /", Func: arrayConcatenate},
			{Name: "__imul__", Params: "value, /", Func: arrayRepeat},
			{Name: "__init__", Params: sourceParams, Func: arrayInit},
			{Name: "__reduce__", Func: arrayReduce},
			{Name: "__reduce_ex__", Params: "proto=0, /", Func: arrayReduce},
			{Name: "__release_buffer__", Params: "buffer, /", Func: releaseBuffer},
			{Name: "__setitem__", Params: "key, value, /", Func: arraySetItem},
			{Name: "append", Params: "item, /", Func: arrayAppend},
			{Name: "clear", Func: func(t *object.Thread, self object.Value, _ object.Args) (object.Value, error) {
				return object.None, self.ByteArray().Resize(t, 0)
			}},
			{Name: "copy", Func: exact},
			{Name: "extend", Params: "iterable_of_ints, /", Func: arrayExtend},
			{Name: "insert", Params: "index, item, /", Func: arrayInsert},
			{Name: "pop", Params: "index=-1, /", Func: arrayPop},
			{Name: "remove", Params: "value, /", Func: arrayRemove},
			{Name: "reverse", Func: arrayReverse},
		}),
	}
}

// keepingArray adapts methods that were written for immutable text. They hold on to the contents
// while they convert their arguments, which may make a bytearray let go of them.
func keepingArray(methods object.Methods) object.Methods {
	for i, m := range methods {
		if m.Params != "" && !m.ClassMethod && !m.Static {
			methods[i].Func = func(t *object.Thread, self object.Value, args object.Args) (object.Value, error) {
				t.KeepArray(self.ByteArray().Whole())
				return m.Func(t, self, args)
			}
		}
	}
	return methods
}

// splice puts data, which is not the array's own, in place of a stretch.
func splice(t *object.Thread, b *object.ByteArray, start, end int, data []byte) error {
	// This can run finalisers, which can change the array.
	if len(data) != end-start {
		if err := t.CheckResizable(&b.Exports, "Existing exports of data: object cannot be re-sized"); err != nil {
			return err
		}
	}
	old := len(b.Data)
	start, end = min(start, old), min(end, old)
	size := old + len(data) - (end - start)
	if size == old {
		return t.SpendBytes(copy(b.Data[start:end], data))
	} else if size < old && start < old-end { // There is less to move before the stretch than after it.
		copy(b.Data[old-size:], b.Data[:start])
		copy(b.Data[end-len(data):], data)
		return cmp.Or(b.DropFront(t, old-size), t.SpendBytes(start+len(data)))
	}
	if err := b.Resize(t, max(size, old)); err != nil {
		return err
	}
	copy(b.Data[start+len(data):], b.Data[end:old])
	copy(b.Data[start:], data)
	if err := b.Resize(t, size); err != nil {
		return err
	}
	return t.SpendBytes(size - start)
}

func extend(t *object.Thread, b *object.ByteArray, data []byte) error {
	if b.Exports == 0 && len(data) <= min(cap(b.Data)-len(b.Data), shortBytes) {
		b.Data = append(b.Data, data...)
		return nil
	}
	return splice(t, b, len(b.Data), len(b.Data), data)
}

func arrayInit(t *object.Thread, self object.Value, args object.Args) (object.Value, error) {
	b := self.ByteArray()
	data, err := construct(t, "bytearray", args)
	if err == nil {
		err = b.Resize(t, 0)
	}
	if err == nil && len(data) > 0 {
		if err = t.CheckResizable(&b.Exports, "Existing exports of data: object cannot be re-sized"); err == nil {
			b.Adopt(data)
		}
	}
	return object.None, err
}

func arrayAlloc(_ *object.Thread, self object.Value, _ object.Args) (object.Value, error) {
	n := cap(self.ByteArray().Data)
	return object.Int(n + min(n, 1)), nil
}

func arrayReduce(t *object.Thread, self object.Value, _ object.Args) (object.Value, error) {
	state, err := t.CallMethod(self, "__getstate__")
	if err != nil {
		return object.Value{}, err
	}
	data, err := t.CopyBytes(self.ByteArray().Data)
	return t.Tuple(self.Type().Value(), t.Tuple(data), state), err
}

func arrayAppend(t *object.Thread, self object.Value, args object.Args) (object.Value, error) {
	c, err := byteValue(t, args[0], "byte")
	if err != nil {
		return object.Value{}, err
	}
	return object.None, extend(t, self.ByteArray(), []byte{c})
}

func arrayConcatenate(t *object.Thread, self object.Value, args object.Args) (object.Value, error) {
	if !t.IsBuffer(args[0]) {
		return concatenate(t, self, args)
	}
	data, err := t.Buffer(args[0])
	if err != nil {
		return object.Value{}, err
	}
	return self, extend(t, self.ByteArray(), data)
}

func arrayExtend(t *object.Thread, self object.Value, args object.Args) (object.Value, error) {
	switch source := args[0]; {
	case source.Bytes() != nil:
		return object.None, extend(t, self.ByteArray(), object.BytesOf(source.Bytes().String()))
	case source.Str() != nil && source.Str().Len() > 0:
		return object.Value{}, t.Raise(object.TypeError, "expected iterable of integers; got: 'str'")
	case !t.IsBuffer(source) && !t.Iterable(source):
		return object.Value{}, t.Raise(object.TypeError, "can't extend bytearray with %s", source.TypeName())
	}
	data, err := collect(t, args[0], "byte")
	if err != nil {
		return object.Value{}, err
	}
	return object.None, extend(t, self.ByteArray(), data)
}

func arrayRepeat(t *object.Thread, self object.Value, args object.Args) (object.Value, error) {
	if args[0] == object.Int(1) {
		return self, nil
	}
	repeated, err := repeat(t, self, args)
	if err != nil {
		return object.Value{}, err
	}
	b := self.ByteArray()
	return self, splice(t, b, 0, len(b.Data), repeated.ByteArray().Data)
}

func arrayInsert(t *object.Thread, self object.Value, args object.Args) (object.Value, error) {
	i, err := t.ToInt(args[0])
	if err != nil {
		return object.Value{}, err
	}
	c, err := byteValue(t, args[1], "byte")
	if err != nil {
		return object.Value{}, err
	}
	b := self.ByteArray()
	if i < 0 {
		i = max(i+len(b.Data), 0)
	}
	return object.None, splice(t, b, i, i, []byte{c})
}

func arrayPop(t *object.Thread, self object.Value, args object.Args) (object.Value, error) {
	index, err := t.ToInt(args[0])
	b := self.ByteArray()
	switch i, ok := object.Position(int64(index), len(b.Data)); {
	case err != nil:
		return object.Value{}, err
	case len(b.Data) == 0:
		return object.Value{}, t.Raise(object.IndexError, "pop from empty bytearray")
	case !ok:
		return object.Value{}, t.Raise(object.IndexError, "pop index out of range")
	default:
		c := object.Int(b.Data[i])
		return c, splice(t, b, i, i+1, nil)
	}
}

func arrayRemove(t *object.Thread, self object.Value, args object.Args) (object.Value, error) {
	c, err := byteValue(t, args[0], "byte")
	if err != nil {
		return object.Value{}, err
	}
	b := self.ByteArray()
	if i := bytes.IndexByte(b.Data, c); i >= 0 {
		return object.None, splice(t, b, i, i+1, nil)
	}
	return object.Value{}, t.Raise(object.ValueError, "value not found in bytearray")
}

func arrayReverse(t *object.Thread, self object.Value, _ object.Args) (object.Value, error) {
	data := self.ByteArray().Data
	return object.None, cmp.Or(budget.Reverse(t, data), t.SpendBytes(len(data)))
}

func arraySetItem(t *object.Thread, self object.Value, args object.Args) (object.Value, error) {
	if slice := args[0].Slice(); slice != nil {
		if v := args[1]; v.Str() != nil || t.IsReal(v) {
			return object.Value{}, t.Raise(object.TypeError, "can assign only bytes, buffers, or iterables of ints in range(0, 256)")
		}
		data, err := construct(t, "bytearray", object.Args{args[1], object.Value{}, object.Value{}})
		if err != nil {
			return object.Value{}, err
		}
		return object.None, assignSlice(t, self.ByteArray(), slice, data)
	}
	if !t.IsIndex(args[0]) {
		_, err := position(t, self, args[0])
		return object.Value{}, err
	}
	c, err := byteValue(t, args[1], "byte")
	if err != nil {
		return object.Value{}, err
	}
	i, err := position(t, self, args[0])
	if err == nil {
		self.ByteArray().Data[i] = c
	}
	return object.None, err
}

func arrayDelItem(t *object.Thread, self object.Value, args object.Args) (object.Value, error) {
	if slice := args[0].Slice(); slice != nil {
		return object.None, assignSlice(t, self.ByteArray(), slice, nil)
	}
	i, err := position(t, self, args[0])
	if err != nil {
		return object.Value{}, err
	}
	return object.None, splice(t, self.ByteArray(), i, i+1, nil)
}

// assignSlice deletes the slice if there is no data, whatever its step.
func assignSlice(t *object.Thread, b *object.ByteArray, slice *object.Slice, data []byte) error {
	span, err := slice.Unpack(t)
	if err != nil {
		return err
	}
	switch span = span.Clip(len(b.Data)); {
	case span.Step == 1:
		return splice(t, b, span.Start, span.Start+span.Count, data)
	case len(data) == span.Count:
		return budget.Ranges(t, len(data), func(from, to int) {
			for i := from; i < to; i++ {
				b.Data[span.Start+i*span.Step] = data[i]
			}
		})
	case len(data) > 0:
		return t.Raise(object.ValueError, "attempt to assign bytes of size %d to extended slice of size %d", len(data), span.Count)
	}
	last := span.Start + (span.Count-1)*span.Step
	start, end, step := min(span.Start, last), max(span.Start, last), max(span.Step, -span.Step)
	kept, err := buffer(t, end-start)
	if err != nil {
		return err
	}
	for i, pace := start, (budget.Pace{Meter: t}); i < end; i += step {
		if !pace.Advance(4) {
			return pace.Err
		}
		kept = append(kept, b.Data[i+1:i+step]...)
	}
	return splice(t, b, start, end+1, kept)
}
