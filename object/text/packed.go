package text

import (
	"math"

	"github.com/gopy/gopy/internal/fmath"
	"github.com/gopy/gopy/internal/packing"
	"github.com/gopy/gopy/object"
)

// Unpack returns the value that b holds as one item of a struct or a memoryview.
func Unpack(t *object.Thread, f *packing.Field, b []byte) object.Value {
	switch f.Code {
	case 'p':
		if len(b) > 0 {
			b = b[1:min(len(b), 1+int(b[0]))]
		}
		fallthrough
	case 'c', 's':
		return t.Bytes(object.StringOf(b))
	case '?':
		return object.Bool(b[0] != 0)
	case 'e':
		return t.NewFloat(object.FloatType, fmath.FromHalf(uint16(f.Load(b))))
	case 'f':
		return t.NewFloat(object.FloatType, float64(math.Float32frombits(uint32(f.Load(b)))))
	case 'd':
		return t.NewFloat(object.FloatType, math.Float64frombits(f.Load(b)))
	}
	if spare := 64 - 8*f.Size; f.Signed() {
		return object.Int(int64(f.Load(b)<<spare) >> spare)
	}
	return t.Uint64(f.Load(b))
}

// Pack writes v into b, which is zeroed, as one item. A value that does not suit
// the field raises refusal.
func Pack(t *object.Thread, refusal *object.Type, f *packing.Field, b []byte, v object.Value) (err error) {
	var bits uint64
	switch f.Code {
	case 'c':
		if v.Bytes() == nil || textOf(v).length != 1 {
			return t.Raise(refusal, "char format requires a bytes object of length 1")
		}
		fallthrough
	case 's', 'p':
		if v.Bytes() == nil && v.ByteArray() == nil {
			return t.Raise(refusal, "argument for '%c' must be a bytes object", f.Code)
		}
		if f.Code != 'p' {
			copy(b, textOf(v).s)
		} else if len(b) > 0 {
			b[0] = byte(min(copy(b[1:], textOf(v).s), math.MaxUint8))
		}
		return nil
	case '?':
		var truth bool
		truth, err = t.Truth(v)
		bits = uint64(object.Bool(truth).Small())
	case 'e', 'f', 'd':
		bits, err = floatBits(t, refusal, f, v)
	default:
		bits, err = integerBits(t, refusal, f, v)
	}
	f.Store(b, bits)
	return err
}

func floatBits(t *object.Thread, refusal *object.Type, f *packing.Field, v object.Value) (uint64, error) {
	x, err := t.ToFloat(v)
	if object.IsRaised(err, object.ExceptionType) {
		err = t.Raise(refusal, "required argument is not a float")
	}
	bits, fits := math.Float64bits(x), true
	switch f.Code {
	case 'd':
		if math.IsNaN(x) && bits<<13 == 1<<13 {
			bits-- // Go's NaN carries a payload that C's does not
		}
	case 'e':
		var half uint16
		half, fits = fmath.ToHalf(x)
		bits = uint64(half)
	case 'f':
		bits, fits = uint64(math.Float32bits(float32(x))), !fmath.IsFinite(x) || fmath.IsFinite(float64(float32(x)))
	}
	if err == nil && !fits {
		err = t.Raise(object.OverflowError, "float too large to pack with %c format", f.Code)
	}
	return bits, err
}

func integerBits(t *object.Thread, refusal *object.Type, f *packing.Field, v object.Value) (uint64, error) {
	if !t.IsIndex(v) {
		return 0, t.Raise(refusal, "required argument is not an integer")
	}
	v, err := t.Index(v)
	if err != nil {
		return 0, err
	}
	low, high := int64(0), uint64(math.MaxUint64)>>(64-8*f.Size)
	if f.Signed() || f.Code == 'P' {
		low = -1 << (8*f.Size - 1)
	}
	if f.Signed() {
		high /= 2
	}
	if n := v.Small(); v.IsSmall() && n >= low && (n < 0 || uint64(n) <= high) {
		return uint64(n), nil
	}
	if n := v.Big(); n.IsUint64() && n.Uint64() <= high {
		return n.Uint64(), nil
	}
	return 0, t.Raise(refusal, "'%c' format requires %d <= number <= %d", f.Code, low, high)
}
