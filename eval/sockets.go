package eval

// This file finds what belongs to a run in the nodes of a code object, and how to make it again.

import (
	"math/big"
	"reflect"
	"strings"

	"github.com/gopy/gopy/ast"
	"github.com/gopy/gopy/object"
)

// A recipe makes a constant for the code that c is preparing. It holds no object of any run.
type recipe func(c *compiler) Value

// recipeFor returns the recipe for v, which is the constant at index or a part of it. Places has the earlier ones.
func recipeFor(v Value, index int, places map[Value]int) recipe {
	if at, again := places[v]; again {
		return func(c *compiler) Value { return c.code.constants[at] }
	}
	if isUniversal(v) {
		return func(*compiler) Value { return v }
	}
	var literal any
	switch v.Kind() {
	case object.KindStr:
		literal = v.Str().String()
	case object.KindBytes:
		literal = ast.Bytes(v.Bytes().String())
	case object.KindBigInt:
		literal = new(big.Int).Set(v.Big())
	case object.KindComplex:
		literal = v.Complex().C
	case object.KindTuple:
		items := recipesFor(v.Tuple().Items, index, places)
		return func(c *compiler) Value {
			tuple := c.t.BlankTuple(len(items))
			for i, item := range items {
				tuple.Items[i] = item(c)
			}
			return tuple.Value()
		}
	case object.KindSlice:
		parts := recipesFor([]Value{v.Slice().Start, v.Slice().Stop, v.Slice().Step}, index, places)
		return func(c *compiler) Value { return c.t.NewSlice(parts[0](c), parts[1](c), parts[2](c)) }
	case object.KindSet: // Its order depends on the run's hashes.
		return func(c *compiler) Value { return c.frozenSet(c.code.constants[index-1]) }
	case object.KindNative:
		o := object.As[Code](v).outline
		return func(c *compiler) Value { return c.code.m.newCode(c.code.unit, o).Value() }
	default:
		panic("eval: no recipe for a constant " + v.TypeName())
	}
	return func(c *compiler) Value { return c.literal(literal) }
}

func recipesFor(values []Value, index int, places map[Value]int) []recipe {
	recipes := make([]recipe, len(values))
	for i, v := range values {
		recipes[i] = recipeFor(v, index, places)
	}
	return recipes
}

// sockets are the places in nodes that hold constants.
type sockets struct {
	values []socket[Value]
	codes  []socket[*Code]
}

type socket[T any] struct {
	place    *T
	constant int
}

func (s *sockets) fill(constants []Value) {
	for _, to := range s.values {
		*to.place = constants[to.constant]
	}
	for _, to := range s.codes {
		*to.place = object.As[Code](constants[to.constant])
	}
}

func (s *sockets) empty() {
	for _, to := range s.values {
		*to.place = Value{}
	}
	for _, to := range s.codes {
		*to.place = nil
	}
}

// A socketSearch looks through nodes by reflection, so that no kind of node can hide an object from it.
type socketSearch struct {
	sockets
	places  map[Value]int
	pending []reflect.Value
	seen    map[seenNode]bool
}

type seenNode struct {
	address uintptr
	typ     reflect.Type
}

// socketsOf returns nil if the nodes, whose caches are empty, may hold an object in any other way.
func socketsOf(body block, places map[Value]int) *sockets {
	s := &socketSearch{places: places, pending: []reflect.Value{reflect.ValueOf(body)}, seen: map[seenNode]bool{}}
	for len(s.pending) > 0 {
		last := len(s.pending) - 1
		next := s.pending[last]
		if s.pending = s.pending[:last]; !s.search(next) {
			return nil
		}
	}
	return &sockets{s.values, s.codes}
}

func (s *socketSearch) search(v reflect.Value) (ok bool) {
	switch v.Kind() {
	case reflect.Struct:
		if v.Type() == reflect.TypeFor[Value]() {
			return v.CanAddr() && s.addValue((*Value)(v.Addr().UnsafePointer()))
		}
		for i := range v.NumField() {
			if !s.search(v.Field(i)) {
				return false
			}
		}
	case reflect.Array, reflect.Slice:
		for i := range v.Len() {
			s.pending = append(s.pending, v.Index(i))
		}
	case reflect.Interface:
		return v.IsNil() || s.search(v.Elem())
	case reflect.Pointer:
		return v.IsNil() || s.follow(v)
	case reflect.Func, reflect.Map, reflect.Chan, reflect.UnsafePointer:
		return v.IsNil()
	default:
	}
	return true
}

func (s *socketSearch) addValue(place *Value) bool {
	at, isConstant := s.places[*place]
	if isConstant {
		s.values = append(s.values, socket[Value]{place, at})
	}
	return isConstant || place.Absent() || isUniversal(*place)
}

func (s *socketSearch) follow(pointer reflect.Value) bool {
	target := pointer.Type().Elem()
	switch {
	case target == reflect.TypeFor[Code]():
		at, isConstant := s.places[(*Code)(pointer.UnsafePointer()).Value()]
		if isConstant && pointer.CanAddr() {
			s.codes = append(s.codes, socket[*Code]{(**Code)(pointer.Addr().UnsafePointer()), at})
		}
		return isConstant && pointer.CanAddr()
	case target == reflect.TypeFor[object.Type]():
		return (*object.Type)(pointer.UnsafePointer()).Builtin()
	case strings.HasSuffix(target.PkgPath(), "/object") || pointer.Type().Implements(reflect.TypeFor[object.NativeStruct]()):
		return false
	}
	if key := (seenNode{pointer.Pointer(), target}); !s.seen[key] {
		s.seen[key], s.pending = true, append(s.pending, pointer.Elem())
	}
	return true
}
