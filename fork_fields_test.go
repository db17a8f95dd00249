package gopy_test

import (
	"go/types"
	"maps"
	"reflect"
	"slices"
	"strings"
	"testing"

	"github.com/stretchr/testify/assert"
)

// copiable lists the fields whose types do not show that a fork can copy them, under the reason why it can.
var copiable = map[string][]string{
	"It holds a struct of ours, which this test reaches as well.": {
		"object.Native.self", "object.Thread.states", "object.stacks.ownStates",
	},
	"It holds a digest of package crypto, which is plain data.": {
		"internal/lzma.tally.sha", "modules/hashlib.digest.fixed", "modules/hashlib.digest.shake",
	},
}

// TestForkCanCopyEveryField finds each field that a run can keep, and that holds a function, a channel or
// what may be the host's. It needs a tag that says what a fork does with it.
func TestForkCanCopyEveryField(t *testing.T) {
	l := loadLibrary(t)
	search := &copySearch{library: l, met: map[types.Type]bool{}}
	for _, typ := range l.structs {
		if isRoot(typ) {
			search.canCopy(typ)
		}
	}
	for _, state := range l.states() {
		search.canCopy(state)
	}
	assert.ElementsMatch(t, slices.Concat(slices.Collect(maps.Values(copiable))...), slices.Compact(slices.Sorted(slices.Values(search.doubtful))))
}

// TestTablesByAddressAreMended finds the code that hashes Go's pointers by hand, since a fork's objects have other addresses.
func TestTablesByAddressAreMended(t *testing.T) {
	l := loadLibrary(t)
	for path, p := range l.packages {
		if slices.ContainsFunc(p.Imports(), func(imported *types.Package) bool { return imported.Path() == "hash/maphash" }) {
			mends := func(typ *types.Named) bool { return typ.Obj().Pkg() == p && hasMethod(typ, "Forked") }
			assert.True(t, slices.ContainsFunc(l.structs, mends), "%s has no object.Forker", path)
		}
	}
}

type copySearch struct {
	*library
	met      map[types.Type]bool
	doubtful []string
}

// canCopy reports false for a type that is doubtful itself. It notes the doubtful fields of the structs that typ leads to.
func (s *copySearch) canCopy(typ types.Type) bool {
	typ = types.Unalias(typ)
	switch inner := typ.Underlying().(type) {
	case *types.Struct:
		return s.canCopyStruct(typ, inner)
	case *types.Interface:
		for _, candidate := range s.implementers(inner) {
			if strings.HasPrefix(types.TypeString(typ, nil), module) {
				s.canCopy(candidate)
			}
		}
		_, isParameter := typ.(*types.TypeParam)
		return isParameter || strings.HasPrefix(types.TypeString(typ, nil), module) || types.TypeString(typ, nil) == "error"
	case *types.Map:
		return s.canCopy(inner.Key()) && s.canCopy(inner.Elem())
	case *types.Chan, *types.Signature:
		return false
	case interface{ Elem() types.Type }:
		return s.canCopy(inner.Elem())
	}
	return typ.Underlying() != types.Typ[types.UnsafePointer]
}

func (s *copySearch) canCopyStruct(typ types.Type, fields *types.Struct) bool {
	name := nameOf(typ)
	switch top, _, _ := strings.Cut(strings.Replace(name, ".", "/", 1), "/"); top {
	case "", "object", "eval", "modules", "internal":
	default:
		return !leadsOn(typ) || slices.Contains([]string{"math/big.Int", "bytes.Buffer", "strings.Builder", "container/list.List", "time.Time", "time.Location"}, name)
	}
	if s.met[typ] || name == "internal/budget.Run" { // It is a Meter, but only ever as part of the Thread.
		return true
	}
	s.met[typ] = true
	for i := range fields.NumFields() {
		switch rule := reflect.StructTag(fields.Tag(i)).Get("heap"); rule {
		case "own", "shared", "cache", "host":
		default:
			if !slices.Contains([]string{"", "fixed", "weak"}, rule) || !s.canCopy(fields.Field(i).Type()) {
				s.doubtful = append(s.doubtful, name+"."+fields.Field(i).Name())
			}
		}
	}
	return true
}
