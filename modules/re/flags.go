package re

import (
	"fmt"
	"math/bits"
	"strings"

	"github.com/gopy/gopy/internal/regex"
	"github.com/gopy/gopy/object"
)

// RegexFlag behaves as an enum.IntFlag without being one, so that a script
// which uses flags does not wait for enum to load.
var flagType = object.NewType("re.RegexFlag", object.SameLayout, object.IntType)

var flagNames = [...]struct {
	name, letter string
	bit          regex.Flags
}{
	{"ASCII", "A", regex.ASCII}, {"IGNORECASE", "I", regex.IgnoreCase}, {"LOCALE", "L", regex.Locale},
	{"UNICODE", "U", regex.Unicode}, {"MULTILINE", "M", regex.Multiline}, {"DOTALL", "S", regex.DotAll},
	{"VERBOSE", "X", regex.Verbose}, {"DEBUG", "", regex.Debug},
}

const (
	allFlags = regex.ASCII<<1 - 1
	noName   = ^(allFlags - 1)
)

func flagClass() *object.Class {
	return &object.Class{
		Type: flagType,
		New:  object.Method{Params: "value", Func: flagNew},
		Methods: object.Methods{
			{Name: "__and__", Params: "other, /", Func: flagOperator(object.And)},
			{Name: "__contains__", Params: "other, /", Func: flagContains},
			{Name: "__invert__", Func: flagInvert},
			{Name: "__iter__", Func: flagIter},
			{Name: "__len__", Func: flagLen},
			{Name: "__or__", Params: "other, /", Func: flagOperator(object.Or)},
			{Name: "__rand__", Params: "other, /", Func: flagOperator(object.And)},
			{Name: "__repr__", Func: flagRepr},
			{Name: "__ror__", Params: "other, /", Func: flagOperator(object.Or)},
			{Name: "__rxor__", Params: "other, /", Func: flagOperator(object.Xor)},
			{Name: "__xor__", Params: "other, /", Func: flagOperator(object.Xor)},
		},
		Getters: flagGetters(),
	}
}

func flagGetters() object.Getters {
	getters := object.Getters{{Name: "name", Get: flagName}, {Name: "value", Get: func(_ *object.Thread, self object.Value) (object.Value, error) {
		return object.Int(int(flagBits(self))), nil
	}}}
	add := func(name string, bit regex.Flags) {
		if name != "" {
			getters = append(getters, object.Getter{Name: name, Constant: true, Get: func(t *object.Thread, _ object.Value) (object.Value, error) { return newFlag(t, bit), nil }})
		}
	}
	add("NOFLAG", 0)
	for _, f := range flagNames {
		add(f.name, f.bit)
		add(f.letter, f.bit)
	}
	return getters
}

// flagCache gives equal flags one identity.
type flagCache struct{ byBits map[regex.Flags]object.Value }

func newFlag(t *object.Thread, bits regex.Flags) object.Value {
	c := object.State[flagCache](t)
	v, ok := c.byBits[bits]
	if !ok {
		if v = t.NewInt(flagType, object.Int(int(bits))); c.byBits == nil {
			c.byBits = map[regex.Flags]object.Value{}
		}
		c.byBits[bits] = v
	}
	return v
}

func flagBits(v object.Value) regex.Flags { return regex.Flags(v.Big().Int64()) }

// flagNew takes a negative number as the complement of flags, in as many bits as it needs.
func flagNew(t *object.Thread, _ object.Value, args object.Args) (object.Value, error) {
	n, err := t.ToInt(args[0])
	if n < -int(allFlags)-1 {
		n += 1 << bits.Len(uint(-n))
	} else if n < 0 {
		n &= int(allFlags)
	}
	return newFlag(t, regex.Flags(n)), err
}

func flagOperator(op object.Op) object.Func {
	return func(t *object.Thread, self object.Value, args object.Args) (object.Value, error) {
		if !args[0].IsInt() {
			return object.NotImplemented, nil
		}
		v, err := t.IntBinary(op, self, args[0])
		if err != nil {
			return object.Value{}, err
		}
		return flagNew(t, self, object.Args{v})
	}
}

func flagInvert(t *object.Thread, self object.Value, _ object.Args) (object.Value, error) {
	return flagNew(t, self, object.Args{object.Int(^int(flagBits(self)))})
}

func flagLen(_ *object.Thread, self object.Value, _ object.Args) (object.Value, error) {
	return object.Int(bits.OnesCount(uint(flagBits(self)))), nil
}

func flagContains(t *object.Thread, self object.Value, args object.Args) (object.Value, error) {
	if args[0].Type() != flagType {
		return object.Value{}, t.Raise(object.TypeError, "unsupported operand type(s) for 'in': '%s' and 'RegexFlag'", args[0].TypeName())
	}
	return object.Bool(flagBits(args[0])&^flagBits(self) == 0), nil
}

func flagIter(t *object.Thread, self object.Value, _ object.Args) (object.Value, error) {
	var members []object.Value
	for _, f := range flagNames {
		if flagBits(self)&f.bit != 0 {
			members = append(members, newFlag(t, f.bit))
		}
	}
	return t.Iter(t.Tuple(members...))
}

// spell joins the names of flags, and then their unknown bits.
func spell(bits regex.Flags, prefix string, order []int) string {
	var names []string
	for _, i := range order {
		if f := flagNames[i]; bits&f.bit != 0 {
			names = append(names, prefix+f.name)
		}
	}
	if bits&noName != 0 {
		names = append(names, fmt.Sprintf("%#x", int(bits&noName)))
	}
	return strings.Join(names, "|")
}

// The orders in which flags and patterns list flagNames.
var (
	byDefinition = []int{0, 1, 2, 3, 4, 5, 6, 7}
	byValue      = []int{1, 2, 4, 5, 3, 6, 7, 0}
)

func flagName(t *object.Thread, self object.Value) (object.Value, error) {
	switch bits := flagBits(self); {
	case bits == 0:
		return t.Str("NOFLAG"), nil
	case bits&^noName == 0:
		return object.None, nil
	default:
		return t.Str(spell(bits, "", byDefinition)), nil
	}
}

func flagRepr(t *object.Thread, self object.Value, _ object.Args) (object.Value, error) {
	switch bits := flagBits(self); {
	case bits == 0:
		return t.Str("re.NOFLAG"), nil
	case bits&^noName == 0:
		return t.Sprintf("re.RegexFlag(%d)", int(bits)), nil
	default:
		return t.Str(spell(bits, "re.", byDefinition)), nil
	}
}
