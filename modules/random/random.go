// Package random is Python's _random: the generator under the random module. It is not for
// importing from outside this module.
package random

import (
	"encoding/binary"
	"math/big"

	"github.com/gopy/gopy/internal/twister"
	"github.com/gopy/gopy/object"
)

var randomType = object.NewType("_random.Random", object.Subclassable, object.ObjectType)

type generator struct {
	object.Native
	bits *twister.Generator
	// unseeded says that its state comes from the host, and not from a seed or a state that the script gave.
	unseeded bool
	// saved starts the last such state that the script was given, which it may put back.
	saved [2]uint32
}

// Module describes _random.
func Module() *object.ModuleDef {
	return &object.ModuleDef{Name: "_random", Classes: []*object.Class{{
		Type: randomType,
		New:  object.Method{Params: object.AnyArgs, Func: randomNew},
		Methods: object.Methods{
			{Name: "__init__", Params: "x=None, /", Func: seed},
			{Name: "getrandbits", Params: "k, /", Func: getRandBits},
			{Name: "getstate", Func: getState},
			{Name: "random", Func: func(_ *object.Thread, self object.Value, _ object.Args) (object.Value, error) {
				return object.Float(object.As[generator](self).bits.Float64()), nil
			}},
			{Name: "seed", Params: "n=None, /", Func: seed},
			{Name: "setstate", Params: "state, /", Func: setState},
		},
	}}}
}

func randomNew(t *object.Thread, class object.Value, _ object.Args) (object.Value, error) {
	g := object.New[generator](t, class.Class())
	t.Account(4 * twister.Words)
	g.bits = &twister.Generator{}
	return g.Value(), nil
}

// seedings counts the generators that took their seed from the host's, so that each differs.
type seedings struct {
	count uint32 `heap:"own"`
}

func freshKey(t *object.Thread) []uint32 {
	if t.Host.Seeded {
		key, s := []uint32{uint32(t.Host.Seed), uint32(t.Host.Seed >> 32), 0}, object.State[seedings](t)
		key[2] = s.count
		s.count++
		return key
	}
	entropy := make([]byte, 32)
	t.Host.Journal.Entropy("random", entropy)
	return words(entropy)
}

// Forked implements object.Forker.
func (g *generator) Forked(t *object.Thread) error {
	if !g.unseeded {
		return nil
	}
	if d := t.InstanceDict(g.Value()); d != nil && d.GetStr(t, "gauss_next").Present() { // It is the next number of random.gauss.
		if err := d.SetStr(t, "gauss_next", object.None); err != nil {
			return err
		}
	}
	_, err := seed(t, g.Value(), object.Args{object.None})
	return err
}

// words splits a big-endian number whose length is a multiple of four, lowest word first.
func words(data []byte) []uint32 {
	key := make([]uint32, len(data)/4)
	for i := range key {
		key[i] = binary.BigEndian.Uint32(data[len(data)-4*i-4:])
	}
	return key
}

func seed(t *object.Thread, self object.Value, args object.Args) (object.Value, error) {
	g, n := object.As[generator](self), args[0]
	bits := g.bits
	if g.unseeded = n.IsNone(); g.unseeded {
		bits.Seed(freshKey(t))
		return object.None, t.Spend(twister.Words / 4)
	}
	if !n.IsInt() {
		hash, err := t.Hash(n)
		if err != nil {
			return object.Value{}, err
		}
		n = t.Uint64(uint64(hash))
	}
	size := 4 * max((n.Big().BitLen()+31)/32, 1)
	if err := t.Charge(2 * size); err != nil {
		return object.Value{}, err
	}
	bits.Seed(words(n.Big().FillBytes(make([]byte, size))))
	return object.None, t.Spend(twister.Words / 4)
}

func getRandBits(t *object.Thread, self object.Value, args object.Args) (object.Value, error) {
	bits := object.As[generator](self).bits
	k, err := t.ToInt(args[0])
	if err != nil {
		return object.Value{}, err
	}
	switch {
	case k < 0:
		return object.Value{}, t.Raise(object.ValueError, "number of bits must be non-negative")
	case k == 0:
		return object.Int(0), nil
	case k <= 32:
		return object.Int(bits.Uint32() >> (32 - k)), nil
	case k <= 64:
		low := uint64(bits.Uint32())
		return t.Uint64(uint64(bits.Uint32()>>(64-k))<<32 | low), nil
	}
	if err := t.CheckIntBits(float64(k)); err != nil {
		return object.Value{}, err
	}
	if err := t.Charge(k/4 + 8); err != nil {
		return object.Value{}, err
	}
	data := make([]byte, (k+31)/32*4)
	for end := len(data); end > 0; end, k = end-4, k-32 {
		binary.BigEndian.PutUint32(data[end-4:], bits.Uint32()>>max(32-k, 0))
		if err := t.Spend(1); err != nil {
			return object.Value{}, err
		}
	}
	return t.BigInt(new(big.Int).SetBytes(data)), nil
}

func getState(t *object.Thread, self object.Value, _ object.Args) (object.Value, error) {
	g, state := object.As[generator](self), t.BlankTuple(twister.Words+1)
	bits := g.bits
	if g.unseeded {
		g.saved = [2]uint32(bits.State[1:])
	}
	for i, word := range bits.State {
		state.Items[i] = object.Int(word)
	}
	state.Items[twister.Words] = object.Int(bits.Index)
	return state.Value(), nil
}

func setState(t *object.Thread, self object.Value, args object.Args) (object.Value, error) {
	state := args[0].Tuple()
	if state == nil {
		return object.Value{}, t.Raise(object.TypeError, "state vector must be a tuple")
	}
	if len(state.Items) != twister.Words+1 {
		return object.Value{}, t.Raise(object.ValueError, "state vector is the wrong size")
	}
	var restored twister.Generator
	for i, item := range state.Items[:twister.Words] {
		if !item.IsInt() {
			return object.Value{}, t.Raise(object.TypeError, "an integer is required")
		}
		if !item.Big().IsUint64() {
			return object.Value{}, t.Raise(object.OverflowError, "state word is out of range")
		}
		restored.State[i] = uint32(item.Big().Uint64())
	}
	var err error
	if restored.Index, err = t.ToInt(state.Items[twister.Words]); err != nil {
		return object.Value{}, err
	}
	if restored.Index < 0 || restored.Index > twister.Words {
		return object.Value{}, t.Raise(object.ValueError, "invalid state")
	}
	g := object.As[generator](self)
	*g.bits, g.unseeded = restored, g.saved == [2]uint32(restored.State[1:]) && g.saved != [2]uint32{}
	return object.None, nil
}
