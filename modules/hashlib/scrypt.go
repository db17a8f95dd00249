package hashlib

import (
	"math"
	"math/bits"

	"github.com/gopy/gopy/internal/scrypt"
	"github.com/gopy/gopy/object"
)

// defaultMaxMemory is what a maxmem of 0 stands for.
const defaultMaxMemory = 32 << 20

// scryptCosts checks n, r, p and maxmem, which bounds the first three.
func scryptCosts(t *object.Thread, args object.Args) (n, r, p int, err error) {
	var costs [3]int
	for i, name := range [...]string{"n", "r", "p"} {
		switch v := args[i]; {
		case v.Given() && !v.IsInt():
			return 0, 0, 0, t.WrongType("scrypt() argument '"+name+"'", "int", v)
		case !v.Given() || v.Sign() < 0:
			return 0, 0, 0, t.Raise(object.TypeError, "%s is required and must be an unsigned int", name)
		}
		if costs[i], err = t.ToInt(args[i]); err != nil {
			return 0, 0, 0, err
		}
	}
	limit, err := t.ToInt(args[3])
	if limit == 0 {
		limit = defaultMaxMemory
	}
	switch n, r, p = costs[0], costs[1], costs[2]; {
	case err != nil:
	case n < 2 || n&(n-1) != 0:
		err = t.Raise(object.ValueError, "n must be a power of 2.")
	case limit < 0 || limit > math.MaxInt32:
		err = t.Raise(object.ValueError, "maxmem must be positive and smaller than %d", math.MaxInt32)
	case r == 0 || p == 0:
		err = t.Raise(object.ValueError, "Invalid parameter combination for n, r, p, maxmem.")
	case limit/scrypt.BlockBytes/r-2-n < p || bits.Len(uint(n)) > 16*r:
		err = t.Raise(object.ValueError, "[digital envelope routines] memory limit exceeded")
	}
	return n, r, p, err
}

func deriveByScrypt(t *object.Thread, self object.Value, args object.Args) (object.Value, error) {
	if !args[1].Given() {
		return object.Value{}, t.Raise(object.TypeError, "salt is required")
	}
	n, r, p, err := scryptCosts(t, args[2:])
	if err != nil {
		return object.Value{}, err
	}
	size, err := t.ToInt(args[6])
	if err == nil && (size < 1 || size > math.MaxInt32) {
		err = t.Raise(object.ValueError, "dklen must be greater than 0 and smaller than %d", math.MaxInt32)
	}
	if err != nil {
		return object.Value{}, err
	}
	stretch := func(salt object.Value, size int) (object.Value, error) {
		return pbkdf2(t, self, object.Args{t.Str("sha256"), args[0], salt, object.Int(1), object.Int(size)})
	}
	blocks, err := stretch(args[1], p*r*scrypt.BlockBytes)
	if err == nil {
		t.Push(blocks)
		err = t.Charge(p * r * scrypt.BlockBytes)
	}
	if err != nil {
		return object.Value{}, err
	}
	mixed := []byte(blocks.Bytes().String())
	if err := scrypt.Mix(t, mixed, n, r); err != nil {
		return object.Value{}, err
	}
	return stretch(t.AdoptBytes(mixed), size)
}
