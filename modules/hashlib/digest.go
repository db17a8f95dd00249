package hashlib

import (
	"crypto/sha3"
	"crypto/sha512"
	"encoding/hex"
	"hash"
	"io"
	"slices"

	"github.com/gopy/gopy/object"
)

var (
	hashType    = object.NewType("_hashlib.HASH", 0, object.ObjectType)
	shakeType   = object.NewType("_hashlib.HASHXOF", 0, hashType)
	blake2bType = object.NewType("_blake2.blake2b", 0, hashType)
	blake2sType = object.NewType("_blake2.blake2s", 0, hashType)
)

const (
	pieceBytes = 1 << 16 // Hashed between two polls of the budget.
	stateBytes = 512     // About the largest state of an algorithm.
)

// A digest has either a fixed hash or a SHAKE.
type digest struct {
	object.Native
	name  string
	fixed hash.Hash `heap:"weak"`
	shake *sha3.SHAKE
}

// ForeignBytes implements object.Sizer.
func (*digest) ForeignBytes() int { return stateBytes }

func hashClass() *object.Class {
	return &object.Class{
		Type: hashType, Hidden: true,
		Methods: object.Methods{
			{Name: "__repr__", Func: func(t *object.Thread, self object.Value, _ object.Args) (object.Value, error) {
				return t.Sprintf("<%s %s object @ %#x>", object.As[digest](self).name, self.TypeName(), t.Address(self)), nil
			}},
			{Name: "copy", Func: digestCopy},
			{Name: "digest", Func: digestSum},
			{Name: "hexdigest", Func: digestHex},
			{Name: "update", Params: "obj, /", Func: func(t *object.Thread, self object.Value, args object.Args) (object.Value, error) {
				return object.None, object.As[digest](self).update(t, args[0])
			}},
		},
		Getters: object.Getters{
			{Name: "block_size", Get: blockSize},
			{Name: "digest_size", Get: digestSize},
			{Name: "name", Get: func(t *object.Thread, self object.Value) (object.Value, error) {
				return t.Str(object.As[digest](self).name), nil
			}},
		},
	}
}

func shakeClass() *object.Class {
	return &object.Class{Type: shakeType, Hidden: true, Methods: object.Methods{
		{Name: "digest", Params: "length", Func: shakeSum},
		{Name: "hexdigest", Params: "length", Func: shakeHex},
	}}
}

func blankDigest(t *object.Thread, typ *object.Type, name string) *digest {
	d := object.New[digest](t, typ)
	t.Account(stateBytes)
	d.name = name
	return d
}

func newShake(name string) *sha3.SHAKE {
	if name == "shake_128" {
		return sha3.NewSHAKE128()
	}
	return sha3.NewSHAKE256()
}

func newDigest(t *object.Thread, a algorithm, data object.Value) (object.Value, error) {
	var d *digest
	if a.start == nil {
		d = blankDigest(t, shakeType, a.name)
		d.shake = newShake(a.name)
	} else {
		d = blankDigest(t, hashType, a.name)
		d.fixed = a.start()
	}
	return d.Value(), d.update(t, data)
}

func feed(t *object.Thread, w io.Writer, data []byte) error {
	for piece := range slices.Chunk(data, pieceBytes) {
		_, _ = w.Write(piece) // A hash never fails.
		if err := t.Spend(len(piece) / 8); err != nil {
			return err
		}
	}
	return nil
}

func (d *digest) update(t *object.Thread, v object.Value) error {
	if v.Str() != nil {
		return t.Raise(object.TypeError, "Strings must be encoded before hashing")
	}
	if !t.IsBuffer(v) {
		return t.Raise(object.TypeError, "object supporting the buffer API required")
	}
	data, err := t.Buffer(v)
	if err != nil {
		return err
	}
	if d.shake != nil {
		return feed(t, d.shake, data)
	}
	return feed(t, d.fixed, data)
}

func digestCopy(t *object.Thread, self object.Value, _ object.Args) (object.Value, error) {
	d := object.As[digest](self)
	clone := blankDigest(t, self.Type(), d.name)
	var err error
	if d.shake == nil {
		clone.fixed, err = d.fixed.(hash.Cloner).Clone()
	} else if state, failure := d.shake.MarshalBinary(); failure == nil {
		clone.shake = newShake(d.name)
		err = clone.shake.UnmarshalBinary(state)
	} else {
		err = failure
	}
	if err != nil {
		return object.Value{}, t.Raise(object.ValueError, "%v", err)
	}
	return clone.Value(), nil
}

func digestSum(t *object.Thread, self object.Value, _ object.Args) (object.Value, error) {
	d := object.As[digest](self)
	if d.fixed == nil {
		return object.Value{}, t.Raise(object.TypeError, "digest() missing required argument 'length' (pos 1)")
	}
	return t.CopyBytes(d.fixed.Sum(nil))
}

func digestHex(t *object.Thread, self object.Value, args object.Args) (object.Value, error) {
	d := object.As[digest](self)
	if d.fixed == nil {
		return digestSum(t, self, args)
	}
	var digits [2 * sha512.Size]byte
	sum := d.fixed.Sum(t.TakeScratch())
	text := t.CopyASCII(hex.AppendEncode(digits[:0], sum))
	t.KeepScratch(sum)
	return text, nil
}

func shakeSum(t *object.Thread, self object.Value, args object.Args) (object.Value, error) {
	size, err := t.ToInt(args[0])
	if err != nil {
		return object.Value{}, err
	}
	if size < 0 {
		return object.Value{}, t.Raise(object.ValueError, "negative digest length")
	}
	clone, err := digestCopy(t, self, nil)
	if err != nil {
		return object.Value{}, err
	}
	if err := t.Charge(size); err != nil {
		return object.Value{}, err
	}
	out := make([]byte, size)
	for piece := range slices.Chunk(out, pieceBytes) {
		_, _ = object.As[digest](clone).shake.Read(piece) // It never fails.
		if err := t.Spend(len(piece) / 8); err != nil {
			return object.Value{}, err
		}
	}
	return t.AdoptBytes(out), nil
}

func shakeHex(t *object.Thread, self object.Value, args object.Args) (object.Value, error) {
	v, err := shakeSum(t, self, args)
	if err != nil {
		return object.Value{}, err
	}
	return t.CallMethod(v, "hex")
}

func blockSize(_ *object.Thread, self object.Value) (object.Value, error) {
	d := object.As[digest](self)
	if d.shake != nil {
		return object.Int(d.shake.BlockSize()), nil
	}
	return object.Int(d.fixed.BlockSize()), nil
}

func digestSize(_ *object.Thread, self object.Value) (object.Value, error) {
	if d := object.As[digest](self); d.fixed != nil {
		return object.Int(d.fixed.Size()), nil
	}
	return object.Int(0), nil
}
