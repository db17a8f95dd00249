package array

import (
	"math"
	"slices"

	"github.com/gopy/gopy/internal/packing"
	"github.com/gopy/gopy/internal/wtf8"
	"github.com/gopy/gopy/object"
)

const typeCodes = "bBuwhHiIlLqQfd"

// An array keeps its items as bytes, laid out as the struct module's native formats are.
type array struct {
	object.Native
	data    []byte
	field   packing.Field
	exports int
}

// Buffer implements object.Buffer.
func (a *array) Buffer(*object.Thread) (data []byte, writable bool, err error) {
	return a.data, true, nil
}

// Export implements text.Exporter. A view shows characters as their code points.
func (a *array) Export() (code byte, exports *int) {
	if a.isText() {
		return 'I', &a.exports
	}
	return a.field.Code, &a.exports
}

func newArray(t *object.Thread, class *object.Type, code byte) *array {
	a := object.New[array](t, class)
	if a.field = (packing.Field{Code: code, Size: packing.SizeOf(code, true), Native: true}); a.isText() {
		a.field.Size = 4
	}
	return a
}

func (a *array) isText() bool { return a.field.Code == 'u' || a.field.Code == 'w' }

func (a *array) len() int { return len(a.data) / a.field.Size }

func (a *array) slot(i int) []byte { return a.data[i*a.field.Size:][:a.field.Size] }

func (a *array) get(t *object.Thread, i int) (object.Value, error) {
	n := a.field.Load(a.slot(i))
	switch code := a.field.Code; {
	case code == 'd':
		return object.Float(math.Float64frombits(n)), nil
	case code == 'f':
		return object.Float(float64(math.Float32frombits(uint32(n)))), nil
	case a.isText() && uint32(n) > 0x10FFFF:
		return object.Value{}, t.Raise(object.ValueError, "character U+%x is not in range [U+0000; U+10ffff]", uint32(n))
	case a.isText():
		return t.Char(rune(n)), nil
	case code >= 'a':
		unused := 64 - 8*a.field.Size
		return object.Int(int64(n) << unused >> unused), nil
	}
	return t.Uint64(n), nil
}

// encode returns the bits of an item. It can run Python, so positions are checked afterwards.
func (a *array) encode(t *object.Thread, v object.Value) (uint64, error) {
	switch code := a.field.Code; {
	case code == 'd' || code == 'f':
		f, err := t.ToFloat(v)
		if code == 'f' {
			return uint64(math.Float32bits(float32(f))), err
		}
		return math.Float64bits(f), err
	case a.isText():
		if v.Str() == nil || v.Str().Len() != 1 {
			return 0, t.Raise(object.TypeError, "array item must be unicode character")
		}
		r, _ := wtf8.Decode(v.Str().String())
		return uint64(r), nil
	}
	v, err := t.Index(v)
	if err != nil {
		return 0, err
	}
	n, signed, width := v.Small(), a.field.Code >= 'a', 8*a.field.Size
	switch {
	case v.IsSmall() && (signed && n>>(width-1) == n>>63 || !signed && n >= 0 && n>>width == 0):
		return uint64(n), nil
	case !signed && width == 64 && v.Big().IsUint64():
		return v.Big().Uint64(), nil
	}
	return 0, outOfRange(t, a.field.Code, v)
}

func outOfRange(t *object.Thread, code byte, v object.Value) error {
	noun := map[byte]string{'b': "signed char", 'B': "unsigned byte integer", 'h': "signed short integer", 'H': "unsigned short", 'i': "signed integer", 'I': "unsigned int"}[code]
	switch {
	case v.Sign() < 0 && (code == 'I' || code == 'L'):
		return t.Raise(object.OverflowError, "can't convert negative value to unsigned int")
	case v.Sign() < 0 && code == 'Q':
		return t.Raise(object.OverflowError, "can't convert negative int to unsigned")
	case code == 'q' || code == 'Q':
		return t.Raise(object.OverflowError, "int too big to convert")
	case code == 'L':
		return t.Raise(object.OverflowError, "Python int too large to convert to C unsigned long")
	case !v.IsSmall():
		return t.Raise(object.OverflowError, "Python int too large to convert to C long")
	case v.Sign() < 0:
		return t.Raise(object.OverflowError, "%s is less than minimum", noun)
	}
	return t.Raise(object.OverflowError, "%s is greater than maximum", noun)
}

// splice puts data, which is not the array's own, in place of the items from start up to end.
func (a *array) splice(t *object.Thread, start, end int, data []byte) (err error) {
	start, end = start*a.field.Size, end*a.field.Size
	old, change := len(a.data), len(data)-(end-start)
	if change != 0 {
		if err := t.CheckResizable(&a.exports, "cannot resize an array that is exporting buffers"); err != nil {
			return err
		}
		if len(a.data) != old {
			return t.Raise(object.RuntimeError, "array changed size during collection")
		}
		if a.data, err = object.Resize(t, a.data, max(old, old+change)); err != nil {
			return err
		}
		copy(a.data[end+change:], a.data[end:old])
		if a.data, err = object.Resize(t, a.data, old+change); err != nil {
			return err
		}
		if err := t.SpendBytes(old - end); err != nil {
			return err
		}
	}
	copy(a.data[start:], data)
	return t.SpendBytes(len(data))
}

// insert adds v before the item at index, which counts as in a slice.
func (a *array) insert(t *object.Thread, index int, v object.Value) error {
	n, err := a.encode(t, v)
	if err != nil {
		return err
	}
	if index < 0 {
		index = max(index+a.len(), 0)
	}
	var item [8]byte
	a.field.Store(item[:], n)
	index = min(index, a.len())
	return a.splice(t, index, index, item[:a.field.Size])
}

// detach returns a copy of data, which may be about to move.
func detach(t *object.Thread, data []byte) ([]byte, error) {
	if err := t.Charge(len(data)); err != nil {
		return nil, err
	}
	return slices.Clone(data), nil
}

func (a *array) appendBytes(t *object.Thread, data []byte) error {
	if len(data)%a.field.Size != 0 {
		return t.Raise(object.ValueError, "bytes length not a multiple of item size")
	}
	return a.splice(t, a.len(), a.len(), data) // What is appended is not overwritten, even if it is the array's own.
}

// appendIndexed appends the first n items of a list or a tuple, through the __getitem__ of a subclass.
func (a *array) appendIndexed(t *object.Thread, sequence object.Value, n int) error {
	if sequence.Type().Builtin() {
		return a.appendEach(t, sequence)
	}
	for i, mark := 0, t.Mark(); i < n; i++ {
		item, err := t.GetItem(sequence, object.Int(i))
		if err != nil {
			return err
		}
		t.Push(item)
		if err := a.insert(t, math.MaxInt, item); err != nil {
			return err
		}
		t.Release(mark)
		if err := t.Spend(1); err != nil {
			return err
		}
	}
	return nil
}

func (a *array) appendEach(t *object.Thread, iterable object.Value) error {
	start := a.len()
	return t.Each(iterable, func(item object.Value) error {
		if err := t.CheckItems(a.len() - start + 1); err != nil {
			return err
		}
		return a.insert(t, math.MaxInt, item)
	})
}
