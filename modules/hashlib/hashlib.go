// Package hashlib is Python's hashlib module. It is not for importing from outside this module.
package hashlib

import (
	"crypto/hmac"
	"crypto/md5"
	"crypto/sha1"
	"crypto/sha256"
	"crypto/sha3"
	"crypto/sha512"
	"crypto/subtle"
	"encoding/binary"
	"hash"
	"strings"

	"github.com/gopy/gopy/internal/blake2"
	"github.com/gopy/gopy/internal/ucd"
	"github.com/gopy/gopy/object"
)

// An algorithm has no start if it is a SHAKE.
type algorithm struct {
	name  string
	start func() hash.Hash
}

var algorithms = [...]algorithm{
	{"md5", md5.New},
	{"sha1", sha1.New},
	{"sha224", sha256.New224},
	{"sha256", sha256.New},
	{"sha384", sha512.New384},
	{"sha3_224", func() hash.Hash { return sha3.New224() }},
	{"sha3_256", func() hash.Hash { return sha3.New256() }},
	{"sha3_384", func() hash.Hash { return sha3.New384() }},
	{"sha3_512", func() hash.Hash { return sha3.New512() }},
	{"sha512", sha512.New},
	{"shake_128", nil},
	{"shake_256", nil},
	{"blake2b", func() hash.Hash { return blake2.NewB(blake2.Options{Size: 64}) }},
	{"blake2s", func() hash.Hash { return blake2.NewS(blake2.Options{Size: 32}) }},
}

// Module describes hashlib.
func Module() *object.ModuleDef {
	return &object.ModuleDef{
		Name: "hashlib",
		Doc:  "Message digests.",
		Functions: append(constructors(), object.Methods{
			{Name: "file_digest", Params: "fileobj, digest, /", Func: fileDigest},
			{Name: "new", Params: "name, " + plainParams + ", **kwargs", Func: newByName},
			{Name: "pbkdf2_hmac", Params: "hash_name, password, salt, iterations, dklen=None", Func: pbkdf2},
			{Name: "scrypt", Params: "password, *, salt=None, n=None, r=None, p=None, maxmem=0, dklen=64", Func: deriveByScrypt},
		}...),
		Classes: []*object.Class{hashClass(), shakeClass(), blakeClass(blake2bType, 8, blake2.NewB), blakeClass(blake2sType, 4, blake2.NewS)},
		Init:    addNames,
	}
}

// constructors returns a function for each algorithm but the last two, which have classes.
func constructors() (functions object.Methods) {
	for _, a := range algorithms[:len(algorithms)-2] {
		functions = append(functions, object.Method{Name: a.name, Params: plainParams, Func: func(t *object.Thread, _ object.Value, args object.Args) (object.Value, error) {
			data, err := initialData(t, args[0], args[2])
			if err != nil {
				return object.Value{}, err
			}
			return newDigest(t, a, data)
		}})
	}
	return functions
}

const plainParams = "data=?, *, usedforsecurity=True, string=?"

// initialData chooses between the two names of a constructor's first parameter.
func initialData(t *object.Thread, data, str object.Value) (object.Value, error) {
	if data.Present() && str.Present() {
		return object.Value{}, t.Raise(object.TypeError,
			"'data' and 'string' are mutually exclusive and support for 'string' keyword parameter is slated for removal in a future version.")
	}
	return data.Or(str).Or(object.EmptyBytes), nil
}

func addNames(t *object.Thread, m *object.Module) error {
	for _, attr := range [...]string{"algorithms_available", "algorithms_guaranteed"} {
		names := t.NewSet(object.SetType)
		for _, a := range algorithms {
			if err := names.Add(t, t.Str(a.name)); err != nil {
				return err
			}
		}
		m.Add(t, attr, names.Value())
	}
	return nil
}

func findAlgorithm(t *object.Thread, v object.Value) (algorithm, error) {
	if v.Str() == nil {
		return algorithm{}, t.Raise(object.TypeError, "name must be a string")
	}
	plain := func(name string) string { return strings.ReplaceAll(strings.ReplaceAll(name, "-", ""), "_", "") }
	if name := v.Str().String(); len(name) < 16 {
		for _, a := range algorithms {
			if a.name == name {
				return a, nil
			}
		}
		for _, a := range algorithms {
			if ucd.EqualFold(plain(a.name), plain(name)) {
				return a, nil
			}
		}
	}
	return algorithm{}, t.Raise(object.ValueError, "unsupported hash type %s", v.Str().String())
}

// newByName takes further keywords only for BLAKE2.
func newByName(t *object.Thread, _ object.Value, args object.Args) (object.Value, error) {
	data, err := initialData(t, args[1], args[3])
	if err != nil {
		return object.Value{}, err
	}
	return newNamed(t, args[0], data, args[4])
}

// newNamed starts a hash. The keywords may be the zero Value.
func newNamed(t *object.Thread, name, data, keywords object.Value) (object.Value, error) {
	a, err := findAlgorithm(t, name)
	if err != nil {
		return object.Value{}, err
	}
	for _, class := range [...]*object.Type{blake2bType, blake2sType} {
		if a.name == class.Name {
			return t.CallDict(class.Value(), []object.Value{data}, keywords)
		}
	}
	if keywords.Present() {
		for key := range keywords.Dict().All() {
			return object.Value{}, t.RaiseRepr(object.TypeError, "new() got an unexpected keyword argument %s", key)
		}
	}
	return newDigest(t, a, data)
}

func fileDigest(t *object.Thread, _ object.Value, args object.Args) (object.Value, error) {
	var digest object.Value
	var err error
	if args[1].Str() != nil {
		digest, err = newNamed(t, args[1], object.EmptyBytes, object.Value{})
	} else {
		digest, err = t.Call(args[1])
	}
	if err != nil {
		return object.Value{}, err
	}
	read, err := t.OptionalAttr(args[0], "read")
	if err != nil {
		return object.Value{}, err
	}
	t.Push(read.Or(object.None))
	for mark := t.Mark(); ; t.Release(mark) {
		data := object.None
		if read.Present() {
			data, err = t.Call(read, object.Int(pieceBytes))
		}
		if err != nil {
			return object.Value{}, err
		}
		if data.Bytes() == nil {
			return object.Value{}, t.RaiseRepr(object.ValueError, "'%s' is not a file-like object in binary reading mode.", args[0])
		}
		if data.Bytes().String() == "" {
			return digest, nil
		}
		if _, err = t.CallMethod(digest, "update", data); err != nil {
			return object.Value{}, err
		}
	}
}

// pbkdf2 is the PBKDF2 of RFC 8018. Go's own cannot be interrupted.
func pbkdf2(t *object.Thread, _ object.Value, args object.Args) (object.Value, error) {
	a, err := findAlgorithm(t, args[0])
	if err != nil {
		return object.Value{}, err
	}
	if a.start == nil {
		return object.Value{}, t.Raise(object.ValueError, "unsupported hash type %s", a.name)
	}
	rounds, err := t.ToInt(args[3])
	if err != nil {
		return object.Value{}, err
	}
	size := a.start().Size()
	if args[4].Given() {
		if size, err = t.ToInt(args[4]); err != nil {
			return object.Value{}, err
		}
	}
	if rounds < 1 {
		return object.Value{}, t.Raise(object.ValueError, "iteration value must be greater than 0.")
	}
	if size < 1 {
		return object.Value{}, t.Raise(object.ValueError, "key length must be greater than 0.")
	}
	password, err := t.Buffer(args[1])
	if err != nil {
		return object.Value{}, err
	}
	if h := a.start(); len(password) > h.BlockSize() {
		if err := feed(t, h, password); err != nil {
			return object.Value{}, err
		}
		password = h.Sum(nil)
	}
	mac, key := hmac.New(a.start, password), t.NewBuilder()
	salt, err := t.Buffer(args[2])
	if err != nil {
		return object.Value{}, err
	}
	for block := uint32(1); key.Len() < size && key.Reserve(size-key.Len()); block++ {
		mac.Reset()
		if err := feed(t, mac, salt); err != nil {
			return object.Value{}, err
		}
		link, sum := binary.BigEndian.AppendUint32(nil, block), make([]byte, mac.Size())
		for range rounds {
			mac.Write(link)
			link = mac.Sum(link[:0])
			mac.Reset()
			subtle.XORBytes(sum, sum, link)
			if err := t.Spend(16); err != nil {
				return object.Value{}, err
			}
		}
		key.AddBytes(sum[:min(len(sum), size-key.Len())])
	}
	return key.Bytes()
}
