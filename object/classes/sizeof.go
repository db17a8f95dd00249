package classes

import (
	"github.com/gopy/gopy/internal/wtf8"
	"github.com/gopy/gopy/object"
)

// This file gives the sizes that a 64-bit CPython reports. The memory account does not use them.

const (
	pointerBytes = 8
	objectBytes  = 16 // The reference count and the type.
	// prefixBytes is the size of each prefix that an object may have: the collector's, and that for __dict__ and weak references.
	prefixBytes = 16
)

func objectSizeOf(t *object.Thread, self object.Value, _ object.Args) (object.Value, error) {
	if s := self.Str(); s != nil {
		size, err := strSize(t, s)
		return object.Int(size), err
	}
	if d := self.Dict(); d != nil {
		size, err := dictSize(t, d)
		return object.Int(size), err
	}
	if size := modelledSize(self); size > 0 {
		return object.Int(size), nil
	}
	size := t.SizeOf(self)
	return object.Int(size), t.SpendBytes(size)
}

// modelledSize returns 0 for the values whose size in CPython it does not know.
func modelledSize(v object.Value) int64 {
	switch {
	case v.IsInt():
		const digitBits = 30
		return 24 + 4*int64(max(1, (v.Big().BitLen()+digitBits-1)/digitBits))
	case v.IsA(object.FloatType):
		return 24
	case v.Complex() != nil:
		return 32
	case v.Bytes() != nil:
		return 33 + int64(len(v.Bytes().String()))
	case v.ByteArray() != nil:
		n := int64(len(v.ByteArray().Data))
		return 56 + n + min(n, 1)
	case v.Tuple() != nil:
		return 24 + pointerBytes*int64(len(v.Tuple().Items))
	case v.List() != nil:
		return 40 + pointerBytes*listRoom(v.List().Items)
	case v.Set() != nil:
		return 200 + setTableBytes(int64(v.Set().Len()))
	case v.Type() == object.RangeType:
		return 48
	case v.IsNone() || v == object.Ellipsis || v == object.NotImplemented:
		return objectBytes
	case v.Type().BuiltinBase() == object.ObjectType:
		return objectBytes + pointerBytes*int64(v.Type().FieldCount())
	}
	return 0
}

// listRoom takes a list with room to spare to have been appended to, and any other to have been made whole.
func listRoom(items []object.Value) int64 {
	n := int64(len(items))
	switch {
	case len(items)+1 < cap(items):
	case n < 3:
		return n
	default:
		return n + n%2
	}
	var room int64
	for room < n {
		room = (room + 1 + (room+1)/8 + 6) &^ 3
	}
	return room
}

// setTableBytes is the size of the table of a set whose n members were added one by one.
func setTableBytes(n int64) int64 {
	const inlineSlots, slotBytes, large = 8, 16, 50000
	slots := int64(inlineSlots)
	for {
		full := ((slots-1)*3 + 4) / 5
		if n < full {
			break
		}
		wanted := 4 * full
		if full > large {
			wanted = 2 * full
		}
		for slots <= wanted {
			slots *= 2
		}
	}
	if slots == inlineSlots {
		return 0
	}
	return slots * slotBytes
}

// dictSize is the size of a dict whose items were added one by one.
func dictSize(t *object.Thread, d *object.Dict) (int64, error) {
	const emptyBytes, keysHeaderBytes = 48, 32
	if d.Len() == 0 {
		return emptyBytes, nil
	}
	entryBytes := int64(16) // Exact strs keep their own hashes.
	for key := range d.All() {
		if key.Type() != object.StrType {
			entryBytes = 24
			break
		}
		if err := t.Spend(1); err != nil {
			return 0, err
		}
	}
	slots, indexBytes := int64(8), int64(1)
	for slots*2/3 < int64(d.Len()) {
		slots *= 2
	}
	for slots > 1<<(8*indexBytes-1) {
		indexBytes *= 2
	}
	return emptyBytes + keysHeaderBytes + slots*indexBytes + slots*2/3*entryBytes, nil
}

func strSize(t *object.Thread, s *object.Str) (int64, error) {
	units := int64(s.Len()) + 1
	if s.ASCII() {
		return 40 + units, nil
	}
	width := int64(1)
	for rest, i := s.String(), 0; rest != "" && width < 4; i++ {
		r, n := wtf8.Decode(rest)
		if rest = rest[n:]; r > 0xFFFF {
			width = 4
		} else if r > 0xFF {
			width = 2
		}
		if i%1024 == 0 {
			if err := t.Spend(16); err != nil {
				return 0, err
			}
		}
	}
	return 56 + units*width, nil
}

// PrefixSize returns what sys.getsizeof adds to the __sizeof__ of v.
func PrefixSize(v object.Value) int {
	switch typ := v.Type(); {
	case !typ.Builtin() && typ.Has(object.InstanceDict|object.WeakReferable):
		return 2 * prefixBytes
	case !typ.Builtin() || v.Kind() == object.KindNative && typ != object.RangeType || v.Tuple() != nil || v.List() != nil || v.Set() != nil || v.Dict() != nil:
		return prefixBytes
	}
	return 0
}
