package text

import (
	"unicode"

	"github.com/gopy/gopy/internal/budget"
	"github.com/gopy/gopy/internal/wtf8"
	"github.com/gopy/gopy/object"
)

func char(r rune) string { return string(wtf8.Append(make([]byte, 0, 4), r)) }

// translation returns what a table makes of a character.
func translation(t *object.Thread, table object.Value, r rune) (string, error) {
	defer t.Release(t.Mark())
	var v object.Value
	var err error
	if table.Type() == object.DictType {
		v, err = table.Dict().Get(t, object.Int(r))
	} else if v, err = t.GetItem(table, object.Int(r)); object.IsRaised(err, object.LookupError) {
		v, err = object.Value{}, nil
	}
	switch {
	case err != nil || v.IsNone():
		return "", err
	case v.Absent():
		return char(r), nil
	case v.Str() != nil:
		return v.Str().String(), nil
	case !v.IsInt():
		return "", t.Raise(object.TypeError, "character mapping must return integer, None or str")
	}
	n, err := t.ToClamped(v)
	if err == nil && (n < 0 || n > unicode.MaxRune) {
		err = t.Raise(object.ValueError, "character mapping must be in range(0x110000)")
	}
	return char(rune(n)), err
}

// pacedRun is how many known characters strTranslate copies for one step.
const pacedRun = 64

func strTranslate(t *object.Thread, self object.Value, args object.Args) (object.Value, error) {
	x := textOf(self)
	out, err := buffer(t, len(x.s))
	var known [0x80]byte // one more than what an ASCII character became, if it was another
	for i := 0; i < len(x.s) && err == nil; {
		r, n := x.first(x.s[i:])
		if i += n; n == 1 && known[r] != 0 && len(out) < cap(out) && i%pacedRun != 0 {
			out = append(out, known[r]-1)
			continue
		}
		var s string
		if s, err = translation(t, args[0], r); err == nil {
			out, err = write(t, out, s)
		}
		if err == nil {
			err = t.Spend(1)
		}
		if n == 1 && len(s) == 1 {
			known[r] = s[0] + 1
		}
	}
	return x.like(t, out), err
}

func strMakeTrans(t *object.Thread, _ object.Value, args object.Args) (object.Value, error) {
	if args[1].Absent() {
		return tableFromDict(t, args[0])
	}
	for i, arg := range args[1:] {
		if arg.Present() && arg.Str() == nil {
			return object.Value{}, t.Raise(object.TypeError, "maketrans() argument %d must be str, not %s", i+2, argumentType(arg))
		}
	}
	from, to, table := args[0].Str(), args[1].Str(), t.NewDict()
	if from == nil {
		return object.Value{}, t.Raise(object.TypeError, "first maketrans argument must be a string if there is a second argument")
	}
	if from.Len() != to.Len() {
		return object.Value{}, t.Raise(object.ValueError, "the first two maketrans arguments must have equal length")
	}
	rest := to.String()
	for _, r := range wtf8.Runes(from.String()) {
		image, n := wtf8.Decode(rest)
		if err := table.Set(t, object.Int(r), object.Int(image)); err != nil {
			return object.Value{}, err
		}
		if err := t.Spend(1); err != nil {
			return object.Value{}, err
		}
		rest = rest[n:]
	}
	if args[2].Present() {
		for _, r := range wtf8.Runes(args[2].Str().String()) {
			if err := table.Set(t, object.Int(r), object.None); err != nil {
				return object.Value{}, err
			}
			if err := t.Spend(1); err != nil {
				return object.Value{}, err
			}
		}
	}
	return table.Value(), nil
}

func tableFromDict(t *object.Thread, v object.Value) (object.Value, error) {
	if v.Type() != object.DictType {
		return object.Value{}, t.Raise(object.TypeError, "if you give only one argument to maketrans it must be a dict")
	}
	table := t.NewDict()
	for key, image := range v.Dict().All() {
		switch s := key.Str(); {
		case s != nil && s.Len() == 1:
			r, _ := wtf8.Decode(s.String())
			key = object.Int(r)
		case s != nil:
			return object.Value{}, t.Raise(object.ValueError, "string keys in translate table must be of length 1")
		case !key.IsInt():
			return object.Value{}, t.Raise(object.TypeError, "keys in translate table must be strings or integers")
		}
		if err := table.Set(t, key, image); err != nil {
			return object.Value{}, err
		}
	}
	return table.Value(), nil
}

func identityTable() []byte {
	table := make([]byte, 256)
	for i := range table {
		table[i] = byte(i)
	}
	return table
}

func bytesTranslate(t *object.Thread, self object.Value, args object.Args) (object.Value, error) {
	table, err := identityTable(), error(nil)
	if !args[0].IsNone() {
		if table, err = t.Buffer(args[0]); err != nil {
			return object.Value{}, err
		}
	}
	if len(table) != 256 {
		return object.Value{}, t.Raise(object.ValueError, "translation table must be 256 characters long")
	}
	unwanted, err := t.Buffer(args[1])
	if err != nil {
		return object.Value{}, err
	}
	var dropped [256]bool
	err = budget.Ranges(t, len(unwanted), func(from, to int) {
		for _, c := range unwanted[from:to] {
			dropped[c] = true
		}
	})
	if err != nil {
		return object.Value{}, err
	}
	x := textOf(self)
	out, err := buffer(t, len(x.s))
	if err != nil {
		return object.Value{}, err
	}
	err = budget.Each(t, x.s, func(piece string) {
		for _, c := range object.BytesOf(piece) {
			if !dropped[c] {
				out = append(out, table[c])
			}
		}
	})
	return x.like(t, out), err
}

func bytesMakeTrans(t *object.Thread, _ object.Value, args object.Args) (object.Value, error) {
	from, err := t.Buffer(args[0])
	if err != nil {
		return object.Value{}, err
	}
	to, err := t.Buffer(args[1])
	if err != nil {
		return object.Value{}, err
	}
	if len(from) != len(to) {
		return object.Value{}, t.Raise(object.ValueError, "maketrans arguments must have same length")
	}
	table := identityTable()
	err = budget.Ranges(t, len(from), func(start, end int) {
		for i := start; i < end; i++ {
			table[from[i]] = to[i]
		}
	})
	return t.AdoptBytes(table), err
}
