package array

import (
	"strings"

	"github.com/gopy/gopy/object"
)

// reconstructorName is the function that pickles of arrays call, from protocol 3 on.
const reconstructorName = "_array_reconstructor"

// layouts has a type code for each even number by which a pickle says how its items are stored. The odd number
// after it is the same in big-endian order, except that 1 is a signed byte. The characters of "u" are UTF-16.
const layouts = "BHhIiQqfduw"

// layout returns the number for the way that this array stores its items.
func (a *array) layout() int {
	switch code := a.field.Code; {
	case code == 'b':
		return 1
	case a.isText():
		return 2 * strings.IndexByte(layouts, 'w')
	case code == 'l' || code == 'L':
		return 2 * strings.IndexByte(layouts, code-'l'+'q')
	default:
		return 2 * strings.IndexByte(layouts, code)
	}
}

func reduce(t *object.Thread, self object.Value, args object.Args) (object.Value, error) {
	if !args[0].IsInt() {
		return object.Value{}, t.Raise(object.TypeError, "__reduce_ex__ argument should be an integer")
	}
	protocol, err := t.ToClamped(args[0])
	if err != nil {
		return object.Value{}, err
	}
	attrs, err := t.OptionalAttr(self, "__dict__")
	if err != nil {
		return object.Value{}, err
	}
	class, state := self.Type().Value(), attrs.Or(object.None)
	code := object.ASCIIChar(of(self).field.Code)
	if protocol < 3 {
		items, err := toList(t, self, nil)
		if err != nil {
			return object.Value{}, err
		}
		return t.Tuple(class, t.Tuple(code, items), state), nil
	}
	reconstructor, err := t.ImportFrom("array", reconstructorName)
	if err != nil {
		return object.Value{}, err
	}
	data, err := toBytes(t, self, nil)
	if err != nil {
		return object.Value{}, err
	}
	return t.Tuple(reconstructor, t.Tuple(class, code, object.Int(of(self).layout()), data), state), nil
}

// reconstruct makes an array from the bytes of one on any machine.
func reconstruct(t *object.Thread, _ object.Value, args object.Args) (object.Value, error) {
	class, code, data := args[0].Class(), args[1].Str(), args[3]
	layout, err := t.ToInt(args[2])
	switch {
	case code == nil || code.Len() != 1:
		return object.Value{}, t.WrongType(reconstructorName+"() argument 2", "a unicode character", args[1])
	case err != nil:
		return object.Value{}, err
	case class == nil:
		return object.Value{}, t.Raise(object.TypeError, "first argument must be a type object, not %s", args[0].TypeName())
	case !class.Inherits(arrayType):
		return object.Value{}, t.Raise(object.TypeError, "%s is not a subtype of array.array", class.Name)
	case !strings.Contains(typeCodes, code.String()):
		return object.Value{}, t.Raise(object.ValueError, "second argument must be a valid type code")
	case layout < 0 || layout >= 2*len(layouts):
		return object.Value{}, t.Raise(object.ValueError, "third argument must be a valid machine format code.")
	case data.Bytes() == nil:
		return object.Value{}, t.Raise(object.TypeError, "fourth argument should be bytes, not %s", data.TypeName())
	}
	a := newArray(t, class, code.String()[0])
	if layout == a.layout() {
		_, err = fromBytes(t, a.Value(), args[3:])
		return a.Value(), err
	}
	items, err := storedItems(t, layout, data)
	if err != nil {
		return object.Value{}, err
	}
	// Integers keep the size that they had, whatever their code means here.
	if stored := of(items); stored != nil && stored.field.Code != 'f' && stored.field.Code != 'd' {
		a = newArray(t, class, stored.field.Code)
	}
	return a.Value(), a.appendEach(t, items)
}

// storedItems reads bytes in a layout, as a str or an array.
func storedItems(t *object.Thread, layout int, data object.Value) (object.Value, error) {
	code, bigEndian := layouts[layout/2], layout%2 == 1
	if code == 'u' || code == 'w' {
		encoding := [...]string{"utf-16-le", "utf-16-be", "utf-32-le", "utf-32-be"}[layout-2*strings.IndexByte(layouts, 'u')]
		return t.Call(object.StrType.Value(), data, t.Str(encoding), t.Str("surrogatepass"))
	}
	if layout == 1 {
		code = 'b'
	}
	a := newArray(t, arrayType, code)
	if len(data.Bytes().String())%a.field.Size != 0 {
		return object.Value{}, t.Raise(object.ValueError, "string length not a multiple of item size")
	}
	_, err := fromBytes(t, a.Value(), object.Args{data})
	if err == nil && bigEndian {
		_, err = byteSwap(t, a.Value(), nil)
	}
	return a.Value(), err
}
