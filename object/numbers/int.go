package numbers

import (
	"encoding/binary"
	"errors"
	"fmt"
	"math/big"
	"math/bits"
	"slices"
	"strconv"

	"github.com/gopy/gopy/internal/bigint"
	"github.com/gopy/gopy/internal/numfmt"
	"github.com/gopy/gopy/object"
)

func intClass() *object.Class {
	return &object.Class{
		Type: object.IntType,
		Doc:  "int([x]) -> integer\nint(x, base=10) -> integer\n\nConvert a number or a string to an integer.",
		New:  object.Method{Params: "x=?, /, base=?", Func: intNew},
		Methods: tables(object.Methods{
			{Name: "__abs__", Func: intUnary(object.SlotAbs)},
			{Name: "__bool__", Func: intBool},
			{Name: "__ceil__", Func: plainSelf},
			{Name: "__float__", Func: floatFloat},
			{Name: "__floor__", Func: plainSelf},
			{Name: "__format__", Params: "format_spec, /", Func: FormatMethod(AppendFormat)},
			{Name: "__getnewargs__", Func: newArgs},
			{Name: "__hash__", Func: realHash},
			{Name: "__index__", Func: plainSelf},
			{Name: "__int__", Func: plainSelf},
			{Name: "__invert__", Func: intUnary(object.SlotInvert)},
			{Name: "__neg__", Func: intUnary(object.SlotNeg)},
			{Name: "__pos__", Func: plainSelf},
			{Name: "__repr__", Func: intRepr},
			{Name: "__round__", Params: "ndigits=?, /", Func: intRound},
			{Name: "__trunc__", Func: plainSelf},
			{Name: "as_integer_ratio", Func: intRatio},
			{Name: "bit_count", Func: intBitCount},
			{Name: "bit_length", Func: intBitLength},
			{Name: "conjugate", Func: plainSelf},
			{Name: "from_bytes", Params: "bytes, byteorder='big', *, signed=False", Func: intFromBytes, ClassMethod: true},
			{Name: "is_integer", Func: func(*object.Thread, object.Value, object.Args) (object.Value, error) { return object.True, nil }},
			{Name: "to_bytes", Params: "length=1, byteorder='big', *, signed=False", Func: intToBytes},
		}, comparisons(object.Value.IsInt), arithmetic((*object.Thread).IntBinary).powers(intPowMod), object.Operators((*object.Thread).IntBinary,
			object.Add, object.Sub, object.Mul, object.TrueDiv, object.FloorDiv, object.Mod, object.DivMod,
			object.LShift, object.RShift, object.And, object.Or, object.Xor)),
		Getters: object.Getters{
			{Name: "denominator", Get: constant(object.Int(1))},
			{Name: "imag", Get: constant(object.Int(0))},
			{Name: "numerator", Get: realPart},
			{Name: "real", Get: realPart},
		},
	}
}

func boolClass() *object.Class {
	return &object.Class{
		Type: object.BoolType,
		Doc:  "Returns True when the argument is true, False otherwise.",
		New:  object.Method{Params: "object=False, /", Func: boolNew},
		Methods: tables(object.Methods{
			{Name: "__invert__", Func: boolInvert},
			{Name: "__repr__", Func: boolRepr},
		}, object.Operators(boolArithmetic, object.And, object.Or, object.Xor)),
	}
}

func boolNew(t *object.Thread, _ object.Value, args object.Args) (object.Value, error) {
	truth, err := t.Truth(args[0])
	return object.Bool(truth), err
}

func boolRepr(t *object.Thread, self object.Value, _ object.Args) (object.Value, error) {
	return t.Str([...]string{"False", "True"}[self.Small()]), nil
}

func boolInvert(t *object.Thread, self object.Value, _ object.Args) (object.Value, error) {
	return object.Int(^self.Small()), t.Warn(object.DeprecationWarning, "Bitwise inversion '~' on bool is deprecated and will be removed in Python 3.16. "+
		"This returns the bitwise inversion of the underlying int object and is usually not what you expect from negating a bool. "+
		"Use the 'not' operator for boolean negation or ~int(x) if you really want the bitwise inversion of the underlying int.")
}

func boolArithmetic(t *object.Thread, op object.Op, a, b object.Value) (object.Value, error) {
	v, err := t.IntBinary(op, a, b)
	if a.IsBool() && b.IsBool() {
		v = object.Bool(v.Small() != 0)
	}
	return v, err
}

func intPowMod(t *object.Thread, a, b, mod object.Value) (object.Value, error) {
	if !a.IsInt() || !b.IsInt() || !mod.IsInt() {
		return object.NotImplemented, nil
	}
	if a.IsSmall() && b.IsSmall() && mod.IsSmall() && a.Small() >= 0 && b.Small() >= 0 && mod.Small() > 0 {
		return object.Int(int64(smallPowMod(uint64(a.Small()), uint64(b.Small()), uint64(mod.Small())))), nil
	}
	if a.IsSmall() && b == object.Int(-1) && mod.IsSmall() && a.Small() >= 0 && mod.Small() > 0 {
		if z, exists := smallInverse(a.Small(), mod.Small()); exists {
			return object.Int(z), nil
		}
	}
	if mod.Sign() == 0 {
		return object.Value{}, t.Raise(object.ValueError, "pow() 3rd argument cannot be 0")
	}
	z, err := bigint.PowMod(t, a.Big(), b.Big(), mod.Big())
	if errors.Is(err, bigint.ErrNotInvertible) {
		err = t.Raise(object.ValueError, "%s", err)
	}
	if err != nil {
		return object.Value{}, err
	}
	return t.BigInt(z), nil
}

func smallPowMod(x, e, mod uint64) uint64 {
	times := func(a, b uint64) uint64 {
		high, low := bits.Mul64(a, b)
		_, r := bits.Div64(high, low, mod)
		return r
	}
	z := 1 % mod
	for x %= mod; e > 0; x, e = times(x, x), e>>1 {
		if e&1 == 1 {
			z = times(z, x)
		}
	}
	return z
}

func smallInverse(x, mod int64) (z int64, exists bool) {
	a, b, next := mod, x%mod, int64(1)
	for b != 0 {
		q := a / b
		a, b, z, next = b, a-q*b, next, z-q*next
	}
	return object.ModSmall(z, mod), a == 1
}

// shortDecimal returns the number that text spells, if it is a few ASCII digits and nothing else.
func shortDecimal(text string) (n int64, ok bool) {
	if text == "" || len(text) > 18 {
		return 0, false
	}
	for i := range len(text) {
		if text[i]-'0' > 9 {
			return 0, false
		}
		n = n*10 + int64(text[i]-'0')
	}
	return n, true
}

func intNew(t *object.Thread, class object.Value, args object.Args) (v object.Value, err error) {
	switch x := args[0]; {
	case args[1].Present():
		v, err = intWithBase(t, x, args[1])
	case x.Absent():
		v = object.Int(0)
	default:
		v, err = ToInt(t, x)
	}
	if err != nil || class.Class() == object.IntType {
		return v, err
	}
	return t.NewInt(class.Class(), v), nil
}

func intWithBase(t *object.Thread, x, baseValue object.Value) (object.Value, error) {
	if x.Absent() {
		return object.Value{}, t.Raise(object.TypeError, "int() missing string argument")
	}
	base, err := t.ToClamped(baseValue)
	switch {
	case err != nil:
		return object.Value{}, err
	case base < 0 || base == 1 || base > 36:
		return object.Value{}, t.Raise(object.ValueError, "int() base must be >= 2 and <= 36, or 0")
	case x.Str() == nil && x.Bytes() == nil && x.ByteArray() == nil:
		return object.Value{}, t.Raise(object.TypeError, "int() can't convert non-string with explicit base")
	}
	return parseInt(t, x, base)
}

// ToInt is int(v).
func ToInt(t *object.Thread, v object.Value) (object.Value, error) {
	switch {
	case v.Type() == object.IntType:
		return v, nil
	case v.IsPlainFloat():
		return t.FloatToInt(v.PlainFloat())
	case v.Type() == object.StrType:
		if n, ok := shortDecimal(v.Str().String()); ok {
			return object.Int(n), nil
		}
		return parseInt(t, v, 10)
	}
	if method := t.Special(v.Type(), object.SlotInt); method.Present() {
		return t.CallIntMethod(method, v, "__int__")
	}
	switch {
	case t.IsIndex(v):
		return t.Index(v)
	case v.Type().Lookup(t, "__trunc__").Present():
		return truncated(t, v)
	case v.Str() != nil || t.IsBuffer(v):
		return parseInt(t, v, 10)
	}
	return object.Value{}, t.Raise(object.TypeError, "int() argument must be a string, a bytes-like object or a real number, not '%s'", v.TypeName())
}

func truncated(t *object.Thread, v object.Value) (object.Value, error) {
	err := t.Warn(object.DeprecationWarning, "The delegation of int() to __trunc__ is deprecated.")
	if err == nil {
		v, err = t.CallOptional(v, "__trunc__")
	}
	switch {
	case err != nil:
		return object.Value{}, err
	case v.Absent() || !t.IsIndex(v):
		return object.Value{}, t.Raise(object.TypeError, "__trunc__ returned non-Integral (type %s)", v.Or(object.None).TypeName())
	}
	return t.Index(v)
}

// clipped returns the first 200 code points of a repr, which is as much as a message shows.
func clipped(shown string) string {
	if len(shown) <= 200 {
		return shown
	}
	return fmt.Sprintf("%.200s", shown)
}

func parseInt(t *object.Thread, v object.Value, base int) (object.Value, error) {
	scanner := numfmt.NewScanner(t)
	text, err := literal(t, &scanner, v)
	if err != nil {
		return object.Value{}, err
	}
	n, ok := scanner.Int(text, base)
	if scanner.Err != nil {
		return object.Value{}, scanner.Err
	}
	if !ok {
		if v.Str() == nil {
			v = t.Bytes(text)
		}
		shown, err := t.Repr(v)
		if err != nil {
			return object.Value{}, err
		}
		return object.Value{}, t.Throw(t.NewError(object.ValueError, t.Str("invalid literal for int() with base "+strconv.Itoa(base)+": "+clipped(shown))))
	}
	if limit := t.MaxStrDigits; limit > 0 && len(n.Digits) > limit && n.Base&(n.Base-1) != 0 {
		return object.Value{}, t.Raise(object.ValueError, "Exceeds the limit (%d digits) for integer string conversion: value has %d digits; "+
			"use sys.set_int_max_str_digits() to increase the limit", limit, len(n.Digits))
	}
	if len(n.Digits) <= 64 {
		if small, err := strconv.ParseInt(n.Digits, n.Base, 64); err == nil && n.Negative {
			return object.Int(-small), nil
		} else if err == nil {
			return object.Int(small), nil
		}
	}
	z, err := bigint.Parse(t, n.Digits, n.Base)
	if err != nil {
		return object.Value{}, err
	}
	if n.Negative {
		z.Neg(z)
	}
	return t.BigInt(z), nil
}

func intRepr(t *object.Thread, self object.Value, _ object.Args) (object.Value, error) {
	digits, err := t.IntText(self)
	return t.CopyASCII(object.BytesOf(digits)), err
}

func intUnary(slot object.Slot) object.Func {
	return func(t *object.Thread, self object.Value, _ object.Args) (object.Value, error) {
		return t.IntUnary(slot, self)
	}
}

func intBool(_ *object.Thread, self object.Value, _ object.Args) (object.Value, error) {
	return object.Bool(self.Sign() != 0), nil
}
func intRatio(t *object.Thread, self object.Value, _ object.Args) (object.Value, error) {
	return t.Tuple(plain(t, self), object.Int(1)), nil
}

func magnitude(n int64) uint64 { return uint64(max(n, -n)) }

func intBitLength(_ *object.Thread, self object.Value, _ object.Args) (object.Value, error) {
	if self.IsSmall() {
		return object.Int(bits.Len64(magnitude(self.Small()))), nil
	}
	return object.Int(self.Big().BitLen()), nil
}

func intBitCount(t *object.Thread, self object.Value, _ object.Args) (object.Value, error) {
	if self.IsSmall() {
		return object.Int(bits.OnesCount64(magnitude(self.Small()))), nil
	}
	n, words := 0, self.Big().Bits()
	for _, word := range words {
		n += bits.OnesCount(uint(word))
	}
	return object.Int(n), t.Spend(len(words) / 8)
}

// intRound rounds half to even.
func intRound(t *object.Thread, self object.Value, args object.Args) (object.Value, error) {
	if args[0].Absent() {
		return plain(t, self), nil
	}
	digits, err := t.ToClamped(args[0])
	if err != nil || digits >= 0 {
		return plain(t, self), err
	}
	if digits < -self.Big().BitLen()/3-1 {
		return object.Int(0), nil
	}
	apply := func(op object.Op, a, b object.Value) (v object.Value) {
		if err == nil {
			v, err = t.IntBinary(op, a, b)
			t.Push(v)
		}
		return v.Or(object.Int(0))
	}
	unit := apply(object.Pow, object.Int(10), object.Int(-digits))
	raised := apply(object.Add, self, apply(object.RShift, unit, object.Int(1)))
	count := apply(object.FloorDiv, raised, unit)
	if t.NumberOrder(apply(object.Mul, count, unit), raised) == 0 { // It was a tie.
		count = apply(object.And, count, object.Int(-2))
	}
	return apply(object.Mul, count, unit), err
}

// byteOptions reads byteorder and signed.
func byteOptions(t *object.Thread, function string, args object.Args) (little, signed bool, err error) {
	order := args[1].Str()
	switch {
	case order == nil:
		return false, false, t.Raise(object.TypeError, "%s() argument 'byteorder' must be str, not %s", function, args[1].TypeName())
	case order.String() != "little" && order.String() != "big":
		return false, false, t.Raise(object.ValueError, "byteorder must be either 'little' or 'big'")
	}
	signed, err = t.Truth(args[2])
	return order.String() == "little", signed, err
}

func intToBytes(t *object.Thread, self object.Value, args object.Args) (object.Value, error) {
	length, err := t.ToInt(args[0])
	if err != nil {
		return object.Value{}, err
	}
	little, signed, err := byteOptions(t, "to_bytes", args)
	if n := self.Small(); err == nil && self.IsSmall() && length > 0 && length <= 8 && (n >= 0 || signed) {
		if size := bits.Len64(uint64(n ^ n>>63)); size < 8*length || size == 8*length && !signed {
			var room [8]byte
			if binary.LittleEndian.PutUint64(room[:], uint64(n)); !little {
				slices.Reverse(room[:length])
			}
			return t.Bytes(object.StringOf(room[:length])), nil
		}
	}
	x := self.Big()
	negative := x.Sign() < 0
	if negative {
		x = new(big.Int).Not(x)
	}
	needed := x.BitLen()
	if signed && (needed > 0 || negative) {
		needed++
	}
	switch {
	case err != nil:
	case length < 0:
		err = t.Raise(object.ValueError, "length argument must be non-negative")
	case negative && !signed:
		err = t.Raise(object.OverflowError, "can't convert negative int to unsigned")
	case (needed+7)/8 > length:
		err = t.Raise(object.OverflowError, "int too big to convert")
	default:
		err = t.Charge(length)
	}
	if err != nil {
		return object.Value{}, err
	}
	out, err := bigint.Bytes(t, x, length, little, negative)
	return t.AdoptBytes(out), err
}

// bytesOfIndexable returns a view or an iterator in place of v, which calling bytes cannot mistake.
func bytesOfIndexable(t *object.Thread, v object.Value) (object.Value, error) {
	switch {
	case t.IsBuffer(v):
		return t.Call(t.FrozenBuiltin("memoryview"), v)
	case v.Str() == nil && (t.IsSequence(v) || t.Special(v.Type(), object.SlotIter).Present()):
		return t.Iter(v)
	}
	return object.Value{}, t.Raise(object.TypeError, "cannot convert '%s' object to bytes", v.TypeName())
}

func intFromBytes(t *object.Thread, class object.Value, args object.Args) (object.Value, error) {
	little, signed, err := byteOptions(t, "from_bytes", args)
	source := args[0]
	// Calling bytes would take a str for text to encode, and an index for a length.
	if err == nil && source.Type() != object.BytesType && (source.Str() != nil || t.IsIndex(source)) && source.Type().Lookup(t, "__bytes__").Absent() {
		source, err = bytesOfIndexable(t, source)
	}
	if err == nil && source.Type() != object.BytesType {
		source, err = t.Call(object.BytesType.Value(), source)
	}
	if err != nil {
		return object.Value{}, err
	}
	n, err := intOfBytes(t, source.Bytes().String(), little, signed)
	if err != nil || class.Class() == object.IntType {
		return n, err
	}
	return t.Call(class, n)
}

func intOfBytes(t *object.Thread, data string, little, signed bool) (object.Value, error) {
	if len(data) <= 8 {
		var room [8]byte
		if copy(room[:], data); !little {
			slices.Reverse(room[:len(data)])
		}
		n, spare := binary.LittleEndian.Uint64(room[:]), 64-8*len(data)
		if signed {
			return object.Int(int64(n<<spare) >> spare), nil
		}
		return t.Uint64(n), nil
	}
	if err := t.Charge(len(data)); err != nil {
		return object.Value{}, err
	}
	z, err := bigint.FromBytes(t, data, little, signed)
	if err != nil {
		return object.Value{}, err
	}
	return t.BigInt(z), nil
}
