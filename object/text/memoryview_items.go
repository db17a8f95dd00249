package text

import (
	"bytes"
	"cmp"
	"slices"

	"github.com/gopy/gopy/internal/budget"
	"github.com/gopy/gopy/object"
)

var viewIteratorType = object.NewType("memory_iterator", 0, object.ObjectType)

type viewIterator struct {
	object.Native
	view  *view
	index int
}

func viewIter(t *object.Thread, v *view, _ object.Args) (object.Value, error) {
	if len(v.shape) == 0 {
		return object.Value{}, t.Raise(object.TypeError, "invalid indexing of 0-dim memory")
	}
	it := object.New[viewIterator](t, viewIteratorType)
	it.view = v
	return it.Value(), nil
}

// Next returns the next item.
func (it *viewIterator) Next(t *object.Thread) (object.Value, error) {
	if it.index >= it.view.shape[0] {
		return object.Value{}, nil
	}
	it.index++
	return viewGetItem(t, it.view, object.Args{object.Int(it.index - 1)})
}

func viewLen(t *object.Thread, v *view, _ object.Args) (object.Value, error) {
	if len(v.shape) == 0 {
		return object.Value{}, t.Raise(object.TypeError, "0-dim memory has no length")
	}
	return object.Int(v.shape[0]), nil
}

func (v *view) load(t *object.Thread, offset int) object.Value {
	return Unpack(t, &v.item, v.data[offset:][:v.item.Size])
}

func (v *view) list(t *object.Thread, offset int, shape, strides []int) (object.Value, error) {
	if len(shape) == 0 {
		return v.load(t, offset), t.Spend(1)
	}
	out := t.NewList()
	for i := range shape[0] {
		item, err := v.list(t, offset+i*strides[0], shape[1:], strides[1:])
		if err == nil {
			err = out.Append(t, item)
		}
		if err != nil {
			return object.Value{}, err
		}
	}
	return out.Value(), nil
}

func viewEqual(t *object.Thread, self object.Value, args object.Args) (object.Value, error) {
	v, other := object.As[view](self), object.As[view](args[0])
	if v.released || other != nil && other.released {
		return object.Bool(v == other), nil
	}
	if !t.IsBuffer(args[0]) {
		return object.NotImplemented, nil
	}
	w, err := describe(t, args[0])
	if err != nil || !slices.Equal(v.shape, w.shape) {
		return object.False, err
	}
	if size := v.size(0); v.item == w.item && v.ofBytes() && v.contiguous() && w.contiguous() && size > 0 {
		return object.Bool(bytes.Equal(v.data[v.start:][:size], w.data[w.start:][:size])), t.SpendBytes(size)
	}
	var sides [2]object.Value
	for i, side := range [...]*view{v, w} {
		if sides[i], err = side.list(t, side.start, side.shape, side.strides()); err != nil {
			return object.Value{}, err
		}
	}
	return t.Compare(object.Eq, sides[0], sides[1])
}

// locate returns the offset of the item at an index or a tuple of them.
func (v *view) locate(t *object.Thread, key object.Value) (int, error) {
	indices := []object.Value{key}
	if tuple := key.Tuple(); tuple != nil {
		indices = tuple.Items
	}
	switch {
	case len(v.shape) == 0 && len(indices) > 0:
		return 0, t.Raise(object.TypeError, "invalid indexing of 0-dim memory")
	case len(indices) > 0 && !slices.ContainsFunc(indices, func(i object.Value) bool { return i.Slice() == nil }):
		return 0, t.Raise(object.NotImplementedError, "multi-dimensional slicing is not implemented")
	case slices.ContainsFunc(indices, func(i object.Value) bool { return !t.IsIndex(i) }):
		return 0, t.Raise(object.TypeError, "memoryview: invalid slice key")
	case len(indices) < len(v.shape):
		return 0, t.Raise(object.NotImplementedError, "multi-dimensional sub-views are not implemented")
	case len(indices) > len(v.shape):
		return 0, t.Raise(object.TypeError, "cannot index %d-dimension view with %d-element tuple", len(v.shape), len(indices))
	}
	offset := v.start
	for dimension, stride := range v.strides() {
		index, err := t.ToSize(indices[dimension], object.IndexError)
		if err != nil {
			return 0, err
		}
		i, ok := object.Position(int64(index), v.shape[dimension])
		if !ok {
			return 0, t.Raise(object.IndexError, "index out of bounds on dimension %d", dimension+1)
		}
		offset += i * stride
	}
	return offset, v.check(t)
}

// narrow restricts the first dimension of v, a view of its own, to a slice.
func (v *view) narrow(t *object.Thread, slice *object.Slice) error {
	span, err := slice.Unpack(t)
	if err == nil {
		span = span.Clip(v.shape[0])
		v.start, v.stride, v.shape[0] = v.start+span.Start*v.stride, v.stride*span.Step, span.Count
	}
	return err
}

func viewGetItem(t *object.Thread, v *view, args object.Args) (object.Value, error) {
	if slice := args[0].Slice(); slice != nil && len(v.shape) > 0 {
		w := v.derive(t)
		return w.Value(), w.narrow(t, slice)
	}
	offset, err := v.locate(t, args[0])
	if err != nil {
		return object.Value{}, err
	}
	return v.load(t, offset), nil
}

func viewDelItem(t *object.Thread, v *view, _ object.Args) (object.Value, error) {
	if v.readOnly {
		return object.Value{}, t.Raise(object.TypeError, "cannot modify read-only memory")
	}
	return object.Value{}, t.Raise(object.TypeError, "cannot delete memory")
}

func viewSetItem(t *object.Thread, v *view, args object.Args) (object.Value, error) {
	if v.readOnly {
		return viewDelItem(t, v, args)
	}
	if slice := args[0].Slice(); slice != nil && len(v.shape) == 1 {
		return object.None, v.assign(t, slice, args[1])
	}
	offset, err := v.locate(t, args[0])
	if err != nil {
		return object.Value{}, err
	}
	item := make([]byte, v.item.Size)
	// StopIteration stands for a refusal, whose kind follows from the value's type.
	switch err = Pack(t, object.StopIteration, &v.item, item, args[1]); {
	case !object.IsRaised(err, object.StopIteration):
	case v.item.Code == 'c' && args[1].Bytes() != nil || v.item.Code != 'c' && t.IsIndex(args[1]):
		err = t.Raise(object.ValueError, "memoryview: invalid value for format '%s'", v.format)
	default:
		err = t.Raise(object.TypeError, "memoryview: invalid type for format '%s'", v.format)
	}
	if err = cmp.Or(err, v.check(t)); err == nil {
		copy(v.data[offset:], item)
	}
	return object.None, err
}

func (v *view) assign(t *object.Thread, slice *object.Slice, value object.Value) error {
	data, err := contents(t, value)
	if err == nil {
		err = t.Charge(len(data))
	}
	if err != nil {
		return err
	}
	data = slices.Clone(data) // it may overlap the target
	source, err := describe(t, value)
	target := view{start: v.start, stride: v.stride, shape: slices.Clone(v.shape)}
	if err = cmp.Or(err, target.narrow(t, slice), v.check(t)); err != nil {
		return err
	}
	if source.item != v.item || !slices.Equal(source.shape, target.shape) || len(data) != target.shape[0]*v.item.Size {
		return t.Raise(object.ValueError, "memoryview assignment: lvalue and rvalue have different structures")
	}
	return budget.Ranges(t, target.shape[0], func(from, to int) {
		for i := from; i < to; i++ {
			copy(v.data[target.start+i*target.stride:], data[i*v.item.Size:][:v.item.Size])
		}
	})
}
