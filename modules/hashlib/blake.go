package hashlib

import (
	"hash"
	"slices"
	"strconv"

	"github.com/gopy/gopy/internal/blake2"
	"github.com/gopy/gopy/object"
)

// blakeClass describes a BLAKE2 whose words have that many bytes.
func blakeClass(typ *object.Type, word int, start func(blake2.Options) hash.Cloner) *object.Class {
	constant := func(name string, n int) object.Getter {
		return object.Getter{Name: name, Constant: true, Get: func(_ *object.Thread, _ object.Value) (object.Value, error) { return object.Int(n), nil }}
	}
	create := func(t *object.Thread, _ object.Value, args object.Args) (object.Value, error) {
		size, err := t.ToInt(args[1])
		if err != nil {
			return object.Value{}, err
		}
		if size < 1 || size > 8*word {
			return object.Value{}, t.Raise(object.ValueError, "digest_size must be between 1 and %d bytes", 8*word)
		}
		var parts [3][]byte
		for i, name := range [...]string{"key", "salt", "person"} {
			data, err := t.Buffer(args[2+i])
			if err != nil {
				return object.Value{}, err
			}
			if limit := word * [...]int{8, 2, 2}[i]; len(data) > limit {
				return object.Value{}, t.Raise(object.ValueError, "maximum %s length is %d bytes", name, limit)
			}
			parts[i] = slices.Clone(data)
		}
		tree, err := blakeTree(t, word, args[5:])
		if err != nil {
			return object.Value{}, err
		}
		data, err := initialData(t, args[0], args[13])
		if err != nil {
			return object.Value{}, err
		}
		d := blankDigest(t, typ, typ.Name)
		d.fixed = start(blake2.Options{Size: size, Key: parts[0], Salt: parts[1], Person: parts[2], Tree: tree})
		return d.Value(), d.update(t, data)
	}
	return &object.Class{
		Type: typ,
		New: object.Method{Params: "data=?, *, digest_size=" + strconv.Itoa(8*word) + ", key=b'', salt=b'', person=b'', fanout=1, depth=1, " +
			"leaf_size=0, node_offset=0, node_depth=0, inner_size=0, last_node=False, usedforsecurity=True, string=?", Func: create},
		Getters: object.Getters{
			constant("MAX_DIGEST_SIZE", 8*word), constant("MAX_KEY_SIZE", 8*word), constant("PERSON_SIZE", 2*word), constant("SALT_SIZE", 2*word),
		},
	}
}

// blakeTree reads the arguments from fanout to last_node.
func blakeTree(t *object.Thread, word int, args object.Args) (tree *blake2.Tree, err error) {
	small := func(v object.Value, least, most int, fault string) byte {
		n := least
		if err == nil {
			n, err = t.ToInt(v)
		}
		if err == nil && (n < least || n > most) {
			err = t.Raise(object.ValueError, "%s %d", fault, most)
		}
		return byte(n)
	}
	wide := func(v object.Value, bits int, name string) uint64 {
		if err == nil {
			v, err = t.Index(v)
		}
		switch {
		case err != nil:
		case v.Sign() < 0:
			err = t.Raise(object.ValueError, "value must be positive")
		case v.Big().BitLen() > 64:
			err = t.Raise(object.OverflowError, "int too big to convert")
		case v.Big().BitLen() > bits:
			err = t.Raise(object.OverflowError, "%s is too large", name)
		default:
			return v.Big().Uint64()
		}
		return 0
	}
	tree = &blake2.Tree{
		Fanout:     small(args[0], 0, 255, "fanout must be between 0 and"),
		Depth:      small(args[1], 1, 255, "depth must be between 1 and"),
		LeafSize:   uint32(wide(args[2], 32, "leaf_size")),
		NodeOffset: wide(args[3], 32+4*word, "node_offset"),
		NodeDepth:  small(args[4], 0, 255, "node_depth must be between 0 and"),
		InnerSize:  small(args[5], 0, 8*word, "inner_size must be between 0 and is"),
	}
	if err == nil {
		tree.LastNode, err = t.Truth(args[6])
	}
	return tree, err
}
