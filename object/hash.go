package object

import (
	"encoding/binary"
	"math"
	"math/bits"
)

// The constants of Python's numeric hash, as sys.hash_info documents them.
const (
	HashBits    = 61
	HashModulus = 1<<HashBits - 1
	HashInf     = 314159
	HashImag    = 1000003
)

const (
	hashKeyA = 0xa0761d6478bd642f
	hashKeyB = 0xe7037ed1a0b428db
	noneHash = 0xfca86420
)

// Hash returns hash(v).
func (t *Thread) Hash(v Value) (int64, error) {
	switch typ := v.h.typ; {
	case v.h == &intHeader && v.n < HashModulus:
		return int64(v.n), nil
	case typ == StrType:
		return v.Str().Hash(t), nil
	case typ == TupleType:
		return t.HashItems(v.Tuple().Items)
	case typ == IntType || typ == FloatType || typ == BoolType:
		return t.HashNumber(v), nil
	case v.h == &noneHeader:
		return noneHash, nil
	case typ.lacks(1<<SlotHash | coreBase):
		return t.HashIdentity(v), nil
	case v.h.kind == KindStr && typ.Keeps(SlotHash):
		return v.Str().Hash(t), nil
	}
	method := t.Special(v.h.typ, SlotHash)
	if !method.Given() {
		return 0, t.Raise(TypeError, "unhashable type: '%s'", v.TypeName())
	}
	result, err := t.CallSpecial(method, v)
	if err != nil {
		return 0, err
	}
	if !result.IsInt() {
		return 0, t.Raise(TypeError, "__hash__ method should return an integer")
	}
	if n, ok := result.AsInt64(); ok {
		return ValidHash(n), nil
	}
	return t.HashNumber(result), nil
}

// maxPlainItems is the longest tuple that is hashed or compared without spending steps.
const maxPlainItems = 8

// readyHash is plainHash where there is nothing to compute. It is inlined.
func readyHash(v Value) (int64, bool) {
	if v.h.typ == StrType {
		hash := v.knownStr().hash
		return widenHash(hash), hash != 0
	}
	return int64(v.n), v.h == &intHeader && v.n < HashModulus
}

// plainHash is Hash for the usual keys, which need no Python, and otherwise reports false.
func (t *Thread) plainHash(v Value) (int64, bool) {
	switch {
	case t.NoShortcuts:
	case v.h == &intHeader && v.n < HashModulus:
		return int64(v.n), true
	case v.h.typ == StrType:
		return v.Str().Hash(t), true
	case v.h.typ == TupleType:
		tuple := v.Tuple()
		if tuple.hash != 0 {
			return tuple.hash, true
		}
		hash, ok := t.plainItemsHash(tuple.Items)
		if !tuple.shared {
			tuple.hash = hash
		}
		return hash, ok
	case v.h == &intHeader:
		return ValidHash(int64(v.n) % HashModulus), true
	case v.h.typ.lacks(1<<SlotHash | coreBase):
		return t.HashIdentity(v), true
	}
	return 0, false
}

func (t *Thread) plainItemsHash(items []Value) (int64, bool) {
	if len(items) > maxPlainItems {
		return 0, false
	}
	acc := newTupleHash()
	for _, item := range items {
		hash, ok := int64(item.n), item.h == &intHeader && item.n < HashModulus
		if !ok && item.h.typ != TupleType && item.h.typ.shared { // A class may get another __hash__, and a tuple keeps its own.
			hash, ok = t.plainHash(item)
		}
		if !ok {
			return 0, false
		}
		acc = acc.add(hash)
	}
	return acc.finish(len(items)), true
}

// hashFor is Hash while the container stays rooted.
func (t *Thread) hashFor(container, key Value) (int64, error) {
	if hash, ok := t.plainHash(key); ok {
		return hash, nil
	}
	height := t.Height()
	t.Push(container)
	t.Push(key)
	hash, err := t.Hash(key)
	t.Drop(height)
	return hash, err
}

// ValidHash returns h, or -2 in place of -1, which Python's hashes never are.
func ValidHash(h int64) int64 {
	if h == -1 {
		return -2
	}
	return h
}

// HashIdentity is object.__hash__.
func (t *Thread) HashIdentity(v Value) int64 {
	if v.h == &noneHeader {
		return noneHash
	}
	return t.Address(v) >> 5
}

// HashNumber returns the hash of an int or a float, whatever its class.
func (t *Thread) HashNumber(v Value) int64 {
	if f, ok := v.AsFloat(); ok {
		if f != f {
			return t.HashIdentity(v)
		}
		return HashFloat(f)
	}
	if n, ok := v.AsInt64(); ok {
		return ValidHash(n % HashModulus)
	}
	n := v.Big()
	t.Owe(len(n.Bits()) / 8)
	var h uint64
	for i := len(n.Bits()) - 1; i >= 0; i-- {
		h = (rotateHash(h, bits.UintSize%HashBits) + uint64(n.Bits()[i])%HashModulus) % HashModulus
	}
	return ValidHash(int64(h) * int64(n.Sign()))
}

// rotateHash multiplies h by 2**n, modulo HashModulus.
func rotateHash(h uint64, n int) uint64 { return h<<n&HashModulus | h>>(HashBits-n) }

// HashFloat returns the hash of a float that is not a NaN.
func HashFloat(f float64) int64 {
	sign := int64(math.Copysign(1, f))
	if math.IsInf(f, 0) {
		return sign * HashInf
	}
	fraction, exponent := math.Frexp(math.Abs(f))
	shift := ((exponent-53)%HashBits + HashBits) % HashBits
	return ValidHash(sign * int64(rotateHash(uint64(fraction*(1<<53)), shift)))
}

// A tupleHash is xxHash over the hashes of a tuple's items, which puts sets of tuples of numbers
// in CPython's order.
type tupleHash uint64

const xxPrime1, xxPrime2, xxPrime5 = 11400714785074694791, 14029467366897019727, 2870177450012600261

func newTupleHash() tupleHash { return xxPrime5 }

func (acc tupleHash) add(hash int64) tupleHash {
	return tupleHash(bits.RotateLeft64(uint64(acc)+uint64(hash)*xxPrime2, 31) * xxPrime1)
}

func (acc tupleHash) finish(count int) int64 {
	if acc += tupleHash(count) ^ (xxPrime5 ^ 3527539); acc == math.MaxUint64 {
		return 1546275796
	}
	return int64(acc)
}

// HashItems returns the hash of a tuple of items.
func (t *Thread) HashItems(items []Value) (int64, error) {
	acc := newTupleHash()
	for _, item := range items {
		hash := int64(item.n)
		if item.h != &intHeader || item.n >= HashModulus {
			err := t.Enter(" while hashing")
			if err != nil {
				return 0, err
			}
			hash, err = t.Hash(item)
			if t.Leave(); err != nil {
				return 0, err
			}
		}
		acc = acc.add(hash)
	}
	return acc.finish(len(items)), t.Spend(len(items) / 4)
}

func mix(a, b uint64) uint64 {
	hi, lo := bits.Mul64(a, b)
	return hi ^ lo
}

// hashText returns a seeded hash of s, which is 0 only if s is empty. Go's own string
// hash cannot be given a seed that repeats from one process to the next.
func (t *Thread) hashText(s string) uint32 {
	p, seed := BytesOf(s), t.hashSeed
	n := len(p)
	var a, b uint64
	switch {
	case n == 0:
		return 0
	case n == 1:
		return t.hashByte(p[0])
	case n < 4:
		a = uint64(p[0])<<16 | uint64(p[n>>1])<<8 | uint64(p[n-1])
	case n <= 8:
		a, b = uint64(binary.LittleEndian.Uint32(p)), uint64(binary.LittleEndian.Uint32(p[n-4:]))
	default:
		t.Owe(n / 128)
		b = binary.LittleEndian.Uint64(p[n-8:])
		for ; len(p) > 16; p = p[16:] {
			seed = mix(binary.LittleEndian.Uint64(p)^t.hashSeed^hashKeyB, binary.LittleEndian.Uint64(p[8:])^seed)
		}
		if len(p) >= 8 {
			a = binary.LittleEndian.Uint64(p)
		}
	}
	return max(1, uint32(mix(mix(a^t.hashSeed^hashKeyB, b^seed), hashKeyA^uint64(n))))
}

func (t *Thread) hashByte(b byte) uint32 {
	return max(1, uint32(mix(uint64(b)^t.hashSeed^hashKeyB, hashKeyA)))
}

// widenHash spreads a text's hash over 64 bits.
func widenHash(h uint32) int64 { return int64(uint64(h) * 0x9e3779b97f4a7c15) }

// HashText returns the hash of a str or a bytes with those contents.
func (t *Thread) HashText(s string) int64 { return widenHash(t.hashText(s)) }

// A HashedText is a text with its hash, for a search that may end in making a str of it.
type HashedText struct {
	Text string
	hash uint32
}

// Hashed returns text with its hash.
func (t *Thread) Hashed(text string) HashedText { return HashedText{text, t.hashText(text)} }

// Hash returns that of a str with the text.
func (h HashedText) Hash() int64 { return widenHash(h.hash) }

// Str is Thread.Str.
func (h HashedText) Str(t *Thread) Value {
	v := t.Str(h.Text)
	if !v.h.shared {
		v.knownStr().hash = h.hash
	}
	return v
}
