package text

import (
	"slices"
	"strings"

	"github.com/gopy/gopy/internal/budget"
	"github.com/gopy/gopy/internal/packing"
	"github.com/gopy/gopy/object"
)

// MemoryViewType is memoryview.
var MemoryViewType = object.NewType("memoryview", object.WeakReferable|object.MatchSequence, object.ObjectType)

// An Exporter is a native object that memoryviews can look into, such as an array.
type Exporter interface {
	object.Buffer
	// Export returns the struct code of the items, and the count of the views
	// that forbid resizing.
	Export() (code byte, exports *int)
}

// A view is a memoryview. Only its first dimension can have gaps.
type view struct {
	object.Native
	owner    object.Value
	data     []byte // all of the owner's
	exports  *int   `heap:"weak"`
	item     packing.Field
	format   string
	shape    []int
	start    int
	stride   int // of the first dimension
	readOnly bool
	released bool
	hash     int64
}

// maxDimensions is how many dimensions a view may have.
const maxDimensions = 64

func memoryViewClass() *object.Class {
	return &object.Class{
		Type: MemoryViewType,
		Doc:  "Create a new memoryview object which references the given object.",
		New:  object.Method{Params: "object", Func: viewNew},
		Methods: object.Methods{
			{Name: "__buffer__", Params: "flags, /", Func: ExportBuffer},
			{Name: "__delitem__", Params: "key, /", Func: live(viewDelItem)},
			{Name: "__enter__", Func: live(func(_ *object.Thread, v *view, _ object.Args) (object.Value, error) { return v.Value(), nil })},
			{Name: "__eq__", Params: "value, /", Func: viewEqual},
			{Name: "__exit__", Params: "*exc_info", Func: viewRelease},
			{Name: "__getitem__", Params: "key, /", Func: live(viewGetItem)},
			{Name: "__hash__", Func: viewHash},
			{Name: "__iter__", Func: live(viewIter)},
			{Name: "__len__", Func: live(viewLen)},
			{Name: "__reduce_ex__", Params: "protocol, /", Func: viewReduce},
			{Name: "__release_buffer__", Params: "buffer, /", Func: releaseBuffer},
			{Name: "__repr__", Func: viewRepr},
			{Name: "__setitem__", Params: "key, value, /", Func: live(viewSetItem)},
			{Name: "cast", Params: "format, shape=?", Func: live(viewCast)},
			{Name: "hex", Params: "sep=?, bytes_per_sep=1", Func: live(viewHex)},
			{Name: "release", Func: viewRelease},
			{Name: "tobytes", Params: "order='C'", Func: live(viewToBytes)},
			{Name: "tolist", Func: live(func(t *object.Thread, v *view, _ object.Args) (object.Value, error) {
				return v.list(t, v.start, v.shape, v.strides())
			})},
			{Name: "toreadonly", Func: live(viewToReadOnly)},
		},
		Getters: object.Getters{
			viewGetter("c_contiguous", func(_ *object.Thread, v *view) object.Value { return object.Bool(v.contiguous()) }),
			viewGetter("contiguous", func(_ *object.Thread, v *view) object.Value { return object.Bool(v.contiguous()) }),
			viewGetter("f_contiguous", func(_ *object.Thread, v *view) object.Value { return object.Bool(v.contiguous() && v.flat()) }),
			viewGetter("format", func(t *object.Thread, v *view) object.Value { return t.Str(v.format) }),
			viewGetter("itemsize", func(_ *object.Thread, v *view) object.Value { return object.Int(v.item.Size) }),
			viewGetter("nbytes", func(_ *object.Thread, v *view) object.Value { return object.Int(v.size(0)) }),
			viewGetter("ndim", func(_ *object.Thread, v *view) object.Value { return object.Int(len(v.shape)) }),
			viewGetter("obj", func(_ *object.Thread, v *view) object.Value { return v.owner }),
			viewGetter("readonly", func(_ *object.Thread, v *view) object.Value { return object.Bool(v.readOnly) }),
			viewGetter("shape", func(t *object.Thread, v *view) object.Value { return ints(t, v.shape) }),
			viewGetter("strides", func(t *object.Thread, v *view) object.Value { return ints(t, v.strides()) }),
			viewGetter("suboffsets", func(*object.Thread, *view) object.Value { return object.EmptyTuple }),
		},
	}
}

func ints(t *object.Thread, values []int) object.Value {
	tuple := t.BlankTuple(len(values))
	for i, n := range values {
		tuple.Items[i] = object.Int(n)
	}
	return tuple.Value()
}

func (v *view) check(t *object.Thread) error {
	if v.released {
		return t.Raise(object.ValueError, "operation forbidden on released memoryview object")
	}
	return nil
}

// live makes a method that refuses a released view.
func live(method func(*object.Thread, *view, object.Args) (object.Value, error)) object.Func {
	return func(t *object.Thread, self object.Value, args object.Args) (object.Value, error) {
		v := object.As[view](self)
		if err := v.check(t); err != nil {
			return object.Value{}, err
		}
		return method(t, v, args)
	}
}

func viewGetter(name string, get func(*object.Thread, *view) object.Value) object.Getter {
	return object.Getter{Name: name, Get: func(t *object.Thread, self object.Value) (object.Value, error) {
		v := object.As[view](self)
		return get(t, v), v.check(t)
	}}
}

// size returns the bytes in the dimensions from one on.
func (v *view) size(dimension int) int {
	n := v.item.Size
	for _, length := range v.shape[min(dimension, len(v.shape)):] {
		n = object.Product(n, length)
	}
	return n
}

func (v *view) strides() []int {
	strides := make([]int, len(v.shape))
	for i := range strides {
		if strides[i] = v.size(i + 1); i == 0 {
			strides[i] = v.stride
		}
	}
	return strides
}

func (v *view) contiguous() bool {
	return len(v.shape) == 0 || v.shape[0] == 1 || v.stride == v.size(1)
}

// flat reports whether at most one dimension has several items.
func (v *view) flat() bool {
	return len(v.shape) == 0 || v.size(0) == slices.Max(v.shape)*v.item.Size
}

// derive returns another view like v, which holds its own export.
func (v *view) derive(t *object.Thread) *view {
	w := object.New[view](t, MemoryViewType)
	native := w.Native
	*w = *v
	w.Native, w.shape, w.hash = native, slices.Clone(v.shape), 0
	if w.exports != nil {
		*w.exports++
		t.OnCollect(w.Value(), w)
	}
	return w
}

// Whole implements object.Window.
func (v *view) Whole() []byte { return v.data }

// Finalize gives up the export.
func (v *view) Finalize(*object.Thread, object.Value) error {
	v.release()
	return nil
}

func (v *view) release() {
	if !v.released && v.exports != nil {
		*v.exports--
	}
	v.released = true
}

// Buffer returns the contents if they have no gaps.
func (v *view) Buffer(t *object.Thread) (data []byte, writable bool, err error) {
	if err := v.check(t); err != nil || v.size(0) == 0 {
		return nil, !v.readOnly, err
	}
	if !v.contiguous() {
		return nil, false, t.Raise(object.BufferError, "memoryview: underlying buffer is not C-contiguous")
	}
	return v.data[v.start:][:v.size(0)], !v.readOnly, nil
}

// describe returns the layout of a bytes-like object, without exporting it.
func describe(t *object.Thread, source object.Value) (*view, error) {
	if v := object.As[view](source); v != nil {
		return v, v.check(t)
	}
	v, code := &view{owner: source}, byte('B')
	switch native, isNative := source.Native().(object.Buffer); {
	case source.Bytes() != nil:
		v.data, v.readOnly = source.Bytes().Whole(), true
	case source.ByteArray() != nil:
		b := source.ByteArray()
		v.data, v.start, v.exports = b.Whole(), len(b.Whole())-len(b.Data), &b.Exports
	case isNative:
		data, writable, err := native.Buffer(t)
		if v.data, v.readOnly = data, !writable; err != nil {
			return nil, err
		}
		if exporter, ok := native.(Exporter); ok {
			code, v.exports = exporter.Export()
		}
	default:
		return describeCustom(t, source)
	}
	v.item = packing.Field{Code: code, Size: packing.SizeOf(code, true), Native: true}
	v.format, v.shape, v.stride = string(code), []int{(len(v.data) - v.start) / v.item.Size}, v.item.Size
	return v, nil
}

func describeCustom(t *object.Thread, source object.Value) (*view, error) {
	const fullReadOnly = 284 // inspect.BufferFlags.FULL_RO
	switch result, err := t.CallOptional(source, "__buffer__", object.Int(fullReadOnly)); {
	case err != nil:
		return nil, err
	case result.Absent():
		return nil, t.Raise(object.TypeError, "memoryview: a bytes-like object is required, not '%s'", source.TypeName())
	case object.As[view](result) == nil:
		return nil, t.Raise(object.TypeError, "__buffer__ returned non-memoryview object")
	default:
		return describe(t, result)
	}
}

// NewView returns memoryview(source).
func NewView(t *object.Thread, source object.Value) (object.Value, error) {
	v, err := describe(t, source)
	if err != nil {
		return object.Value{}, err
	}
	return v.derive(t).Value(), nil
}

func viewNew(t *object.Thread, _ object.Value, args object.Args) (object.Value, error) {
	return NewView(t, args[0])
}

// ExportBuffer is the __buffer__ of the built-in types.
func ExportBuffer(t *object.Thread, self object.Value, args object.Args) (object.Value, error) {
	const writable = 1 // inspect.BufferFlags.WRITABLE
	flags, err := t.ToInt(args[0])
	if err != nil {
		return object.Value{}, err
	}
	v, err := describe(t, self)
	switch {
	case err != nil:
		return object.Value{}, err
	case flags&writable == 0 || !v.readOnly:
		return v.derive(t).Value(), nil
	case self.Bytes() != nil:
		return object.Value{}, t.Raise(object.BufferError, "Object is not writable.")
	}
	return object.Value{}, t.Raise(object.BufferError, "memoryview: underlying buffer is not writable")
}

func viewRelease(t *object.Thread, self object.Value, _ object.Args) (object.Value, error) {
	return object.None, object.As[view](self).Finalize(t, self)
}

func releaseBuffer(t *object.Thread, _ object.Value, args object.Args) (object.Value, error) {
	if object.As[view](args[0]) == nil {
		return object.Value{}, t.Raise(object.TypeError, "expected a memoryview object")
	}
	return viewRelease(t, args[0], nil)
}

// contents returns the bytes of any bytes-like object, gathering them if they have gaps.
func contents(t *object.Thread, source object.Value) ([]byte, error) {
	v := object.As[view](source)
	if v == nil || v.released || v.contiguous() {
		return t.Buffer(source)
	}
	out, err := buffer(t, v.size(0))
	if err != nil {
		return nil, err
	}
	size, pace := v.size(1), budget.Pace{Meter: t}
	for i := 0; i < v.shape[0] && pace.Advance(2+size/8); i++ {
		out = append(out, v.data[v.start+i*v.stride:][:size]...)
	}
	return out, pace.Err
}

func viewToBytes(t *object.Thread, v *view, args object.Args) (object.Value, error) {
	order, err := t.ToText(args[0], "tobytes() argument 'order'")
	switch {
	case args[0].IsNone() || order == "C" || order == "A" || order == "F" && v.flat():
	case err != nil:
		return object.Value{}, err
	case order == "F":
		return object.Value{}, t.Raise(object.NotImplementedError, "memoryview: Fortran order is not supported")
	default:
		return object.Value{}, t.Raise(object.ValueError, "order must be 'C', 'F' or 'A'")
	}
	data, err := contents(t, v.Value())
	if err != nil {
		return object.Value{}, err
	}
	return t.CopyBytes(data)
}

func viewHex(t *object.Thread, v *view, args object.Args) (object.Value, error) {
	data, err := contents(t, v.Value())
	if err == nil {
		data, err = Hex(t, data, args[0], args[1])
	}
	return t.AdoptStr(data), err
}

func viewToReadOnly(t *object.Thread, v *view, _ object.Args) (object.Value, error) {
	w := v.derive(t)
	w.readOnly = true
	return w.Value(), nil
}

func viewRepr(t *object.Thread, self object.Value, _ object.Args) (object.Value, error) {
	if object.As[view](self).released {
		return t.Sprintf("<released memory at %#x>", t.Address(self)), nil
	}
	return t.Sprintf("<memory at %#x>", t.Address(self)), nil
}

func viewReduce(t *object.Thread, _ object.Value, _ object.Args) (object.Value, error) {
	return object.Value{}, t.Raise(object.TypeError, "cannot pickle memoryview objects")
}

func (v *view) ofBytes() bool { return strings.IndexByte("Bbc", v.item.Code) >= 0 }

func viewHash(t *object.Thread, self object.Value, _ object.Args) (object.Value, error) {
	v := object.As[view](self)
	if v.hash != 0 {
		return object.Int(v.hash), nil
	}
	data, err := contents(t, self)
	switch {
	case err != nil:
	case !v.readOnly:
		err = t.Raise(object.ValueError, "cannot hash writable memoryview object")
	case !v.ofBytes():
		err = t.Raise(object.ValueError, "memoryview: hashing is restricted to formats 'B', 'b' or 'c'")
	default:
		if _, err = t.Hash(v.owner); err == nil {
			v.hash = t.HashText(object.StringOf(data))
		}
	}
	return object.Int(v.hash), err
}

func viewCast(t *object.Thread, v *view, args object.Args) (object.Value, error) {
	format, err := t.ToText(args[0], "cast() argument 'format'")
	if err != nil {
		return object.Value{}, err
	}
	w, code, problem := *v, strings.TrimPrefix(format, "@"), ""
	if len(code) != 1 || strings.Contains("xsp", code) || packing.SizeOf(code[0], true) == 0 {
		return object.Value{}, t.Raise(object.ValueError, "memoryview: destination format must be a native single character format prefixed with an optional '@'")
	}
	w.format, w.item = format, packing.Field{Code: code[0], Size: packing.SizeOf(code[0], true), Native: true}
	if w.shape = []int{v.size(0) / w.item.Size}; args[1].Present() {
		if w.shape, err = shapeOf(t, args[1]); err != nil {
			return object.Value{}, err
		}
	}
	switch w.stride = w.size(1); {
	case !v.contiguous():
		problem = "casts are restricted to C-contiguous views"
	case len(v.shape) != 1 && len(w.shape) != 1:
		problem = "cast must be 1D -> ND or ND -> 1D"
	case !v.ofBytes() && !w.ofBytes():
		problem = "cannot cast between two non-byte formats"
	case v.size(0)%w.item.Size != 0:
		problem = "length is not a multiple of itemsize"
	case v.size(0) != w.size(0):
		problem = "product(shape) * itemsize != buffer size"
	default:
		return w.derive(t).Value(), nil
	}
	return object.Value{}, t.Raise(object.TypeError, "memoryview: %s", problem)
}

func shapeOf(t *object.Thread, v object.Value) ([]int, error) {
	items, ok := object.ExactItems(v)
	if !ok {
		return nil, t.Raise(object.TypeError, "shape must be a list or a tuple")
	}
	if len(items) > maxDimensions {
		return nil, t.Raise(object.ValueError, "memoryview: number of dimensions must not exceed %d", maxDimensions)
	}
	shape := make([]int, len(items))
	for i, item := range items {
		if !item.IsInt() {
			return nil, t.Raise(object.TypeError, "memoryview.cast(): elements of shape must be integers")
		}
		if shape[i], _ = t.ToClamped(item); shape[i] <= 0 {
			return nil, t.Raise(object.ValueError, "memoryview.cast(): elements of shape must be integers > 0")
		}
	}
	return shape, nil
}
