package gopy_test

import (
	"bytes"
	"encoding"
	"encoding/json"
	"fmt"
	"io"
	"math/rand/v2"
	"net/netip"
	"reflect"
	"testing"
	"time"

	"github.com/google/go-cmp/cmp"
	"github.com/stretchr/testify/require"

	"github.com/gopy/gopy"
	"github.com/gopy/gopy/internal/longtest"
)

// The generator leaves out what crosses differently on purpose, which the table tests hold: the
// types with a Python form of their own, nil slices and maps, and NaN.
var (
	// embeddable structs have no methods, since reflect.StructOf cannot promote them all.
	embeddable = typesOf(base{}, sibling{}, renaming{}, viaLeft{}, viaRight{}, chain{}, conflicting{}, tagWins{},
		shadowing{}, diamond{}, namedEmbedding{})
	keyTypes  = typesOf("", 0, uint8(0), level(0), jsonInt(0), textString(""), password(""), pointerText(0), netip.Addr{})
	leafTypes = append(typesOf(false, 0, uint16(0), 0.0, "", json.Number(""), json.RawMessage{}, netip.Addr{},
		password(""), pointerJSON{}, pointerText(0), level(0), jsonInt(0), textString(""), textByte(0), hexBytes{},
		countedList{}, countedMap{}, twoFaced{}, oddIsZero(0), pointerZero{}, struct{ time.Time }{},
		struct{ pointerJSON }{}, struct {
			password
			N int
		}{}, struct {
			twoFaced
			pointerJSON
		}{}),
		reflect.TypeFor[any](), reflect.TypeFor[json.Marshaler](), reflect.TypeFor[encoding.TextMarshaler](),
		reflect.TypeFor[interface{ IsZero() bool }]())
)

func typesOf(values ...any) (types []reflect.Type) {
	for _, v := range values {
		types = append(types, reflect.TypeOf(v))
	}
	return types
}

func oneOf[T any](r *rand.Rand, choices ...T) T { return choices[r.IntN(len(choices))] }

func randomType(r *rand.Rand, depth int) reflect.Type {
	if depth == 0 {
		return oneOf(r, leafTypes...)
	}
	switch r.IntN(12) {
	case 0, 1:
		return reflect.PointerTo(randomType(r, depth-1))
	case 2:
		return reflect.SliceOf(randomType(r, depth-1))
	case 3:
		return reflect.ArrayOf(r.IntN(3), randomType(r, depth-1))
	case 4:
		return reflect.MapOf(oneOf(r, keyTypes...), randomType(r, depth-1))
	case 5:
		return randomStruct(r, depth-1)
	case 6:
		return oneOf(r, embeddable...)
	}
	return oneOf(r, leafTypes...)
}

// randomStruct draws on few names, so that they often clash.
func randomStruct(r *rand.Rand, depth int) reflect.Type {
	var fields []reflect.StructField
	var embedded reflect.Type
	names := []string{"A", "B", "C", "N", "Inner", "É", "hidden"}
	for _, i := range r.Perm(len(names))[:r.IntN(len(names))] {
		field, tag := reflect.StructField{Name: names[i], Type: randomType(r, depth)}, ""
		if r.IntN(3) == 0 {
			tag = oneOf(r, "A", "B", "a", "Inner", "-", "a b", "<é>", "it's", `a\b`, "€", "omitempty")
		}
		for range r.IntN(3) {
			tag += oneOf(r, ",", ",omitempty", ",omitzero", ",string", ", string", ",unknown")
		}
		field.Tag = reflect.StructTag(fmt.Sprintf("json:%q", tag))
		if field.Name == "hidden" {
			field.PkgPath = "gopy_test"
		} else if field.Anonymous = depth > 0 && r.IntN(3) == 0; field.Anonymous {
			if embedded == nil || r.IntN(4) > 0 {
				embedded = oneOf(r, oneOf(r, embeddable...), randomStruct(r, depth-1), randomStruct(r, depth-1))
			}
			field.Type = oneOf(r, embedded, embedded, reflect.PointerTo(embedded), reflect.TypeFor[counter]())
		}
		fields = append(fields, field)
	}
	return reflect.StructOf(append(fields, reflect.StructField{Name: "Last", Type: reflect.TypeFor[bool]()}))
}

// fill gives v a random value, which is often empty.
func fill(r *rand.Rand, v reflect.Value) {
	random := func(typ reflect.Type) reflect.Value {
		item := reflect.New(typ).Elem()
		fill(r, item)
		return item
	}
	switch typ := v.Type(); {
	case typ == reflect.TypeFor[netip.Addr]() && v.CanSet():
		v.Set(reflect.ValueOf(netip.AddrFrom4([4]byte{192, 0, 2, byte(r.IntN(20))})))
	case typ.Kind() == reflect.Struct:
		for _, field := range v.Fields() {
			fill(r, field)
		}
	case !v.CanSet():
	case typ == reflect.TypeFor[json.Number]():
		v.SetString(oneOf(r, "", "-7", "2.5"))
	case typ == reflect.TypeFor[json.RawMessage]():
		v.SetBytes(oneOf(r, nil, []byte(`{"b": 1, "a": []}`)))
	case typ.Kind() == reflect.Bool:
		v.SetBool(r.IntN(2) == 0)
	case v.CanInt():
		v.SetInt(oneOf(r, 0, 1, r.Int64N(10)))
	case v.CanUint():
		v.SetUint(r.Uint64N(3))
	case v.CanFloat():
		v.SetFloat(oneOf(r, 0, 1e-9, 1e30, r.NormFloat64()))
	case typ.Kind() == reflect.String:
		v.SetString(oneOf(r, "", "secret", `"<é>\`))
	case typ.Kind() == reflect.Pointer && r.IntN(4) > 0:
		v.Set(random(typ.Elem()).Addr())
	case typ.Kind() == reflect.Interface:
		held := random(oneOf(r, leafTypes...))
		if held = oneOf(r, held, held.Addr()); held.Type().Implements(typ) {
			v.Set(held)
		}
	case typ.Kind() == reflect.Map:
		v.Set(reflect.MakeMap(typ))
		for range r.IntN(4) {
			v.SetMapIndex(random(typ.Key()), random(typ.Elem()))
		}
	case typ.Kind() == reflect.Slice:
		n := r.IntN(3)
		v.Set(reflect.MakeSlice(typ, n, n))
		fallthrough
	case typ.Kind() == reflect.Array:
		for _, item := range v.Seq2() {
			fill(r, item)
		}
	}
}

// tokens keeps the order of keys, and drops the spelling of numbers and strings.
func tokens(t *testing.T, text []byte) (all []json.Token) {
	for decoder := json.NewDecoder(bytes.NewReader(text)); ; {
		token, err := decoder.Token()
		if err == io.EOF {
			return all
		}
		require.NoError(t, err)
		all = append(all, token)
	}
}

func TestScriptsSeeWhatJSONWouldSend(t *testing.T) {
	// Go never frees a type, so later seeds put new values in the same types.
	const distinctTypes = 5000
	s := newSession(t, gopy.Config{})
	_, err := s.Exec(t.Context(), "from json import dumps")
	require.NoError(t, err)
	for seed := range longtest.Seeds(t, 1000) {
		v := reflect.New(randomStruct(rand.New(rand.NewPCG(uint64(seed%distinctTypes), 0)), 3))
		fill(rand.New(rand.NewPCG(uint64(seed), 1)), v.Elem())
		for _, value := range []any{v.Interface(), v.Elem().Interface()} { // Addressable, and not.
			want, err := json.Marshal(value)
			require.NoError(t, err)
			got, err := s.Call(t.Context(), "dumps", value)
			require.NoError(t, err, "%T", value)
			require.Empty(t, cmp.Diff(tokens(t, want), tokens(t, []byte(got.Value.(string)))), "%T", value)
		}
	}
}
