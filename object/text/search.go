package text

import (
	"math"
	"strings"

	"github.com/gopy/gopy/internal/substr"
	"github.com/gopy/gopy/object"
)

// window returns the part of x between optional bounds, and the index at which it
// starts, or -1 if the bounds are crossed.
func (x text) window(t *object.Thread, bounds object.Args) (string, int, error) {
	if bounds[0].IsNone() && bounds[1].IsNone() {
		return x.s, 0, nil
	}
	edges := [2]int{0, x.length}
	for i, bound := range bounds[:2] {
		if bound.IsNone() {
			continue
		}
		n, err := t.SliceIndex(bound, 0)
		if err != nil {
			return "", 0, err
		}
		if edges[i] = n; n < 0 {
			edges[i] = max(n+x.length, 0)
		}
	}
	start, end := edges[0], min(edges[1], x.length)
	if start > end {
		return "", -1, nil
	}
	return x.s[x.offset(t, start):x.offset(t, end)], start, nil
}

// needle returns what a method searches for, which in bytes may be an int.
func (x text) needle(t *object.Thread, method string, v object.Value) (string, error) {
	switch {
	case x.isStr() && v.Str() != nil:
		return v.Str().String(), nil
	case x.isStr() || t.IsBuffer(v):
		return x.operand(t, v, method+"() argument 1")
	case !t.IsIndex(v):
		return "", t.Raise(object.TypeError, "argument should be integer or bytes-like object, not '%s'", v.TypeName())
	}
	c, err := byteValue(t, v, "byte")
	return string([]byte{c}), err
}

func byteValue(t *object.Thread, v object.Value, what string) (byte, error) {
	n, err := t.ToClamped(v)
	if err == nil && n != n&0xFF {
		err = t.Raise(object.ValueError, "%s must be in range(0, 256)", what)
	}
	return byte(n), err
}

func index(t *object.Thread, s, sub string, backwards bool) (int, error) {
	if backwards {
		return substr.LastIndex(t, s, sub)
	}
	return substr.Index(t, s, sub)
}

type finder struct {
	name              string
	backwards, raises bool
}

func (f finder) call(t *object.Thread, self object.Value, args object.Args) (object.Value, error) {
	x := textOf(self)
	sub, err := x.needle(t, f.name, args[0])
	if err != nil {
		return object.Value{}, err
	}
	s, start, err := x.window(t, args[1:])
	i := -1
	if err == nil && start >= 0 {
		i, err = index(t, s, sub, f.backwards)
	}
	switch {
	case i >= 0:
		return object.Int(start + x.count(s[:i])), err
	case err != nil || !f.raises:
		return object.Int(-1), err
	case x.isStr():
		return object.Value{}, t.Raise(object.ValueError, "substring not found")
	}
	return object.Value{}, t.Raise(object.ValueError, "subsection not found")
}

// occurrences counts sub in s, a part of x, up to a limit.
func (x text) occurrences(t *object.Thread, s, sub string, most int) (int, error) {
	if sub == "" {
		return min(x.count(s)+1, most), t.SpendBytes(len(s))
	}
	return substr.Count(t, s, sub, most)
}

func count(t *object.Thread, self object.Value, args object.Args) (object.Value, error) {
	x := textOf(self)
	sub, err := x.needle(t, "count", args[0])
	if err != nil {
		return object.Value{}, err
	}
	s, start, err := x.window(t, args[1:])
	n := 0
	if err == nil && start >= 0 {
		n, err = x.occurrences(t, s, sub, math.MaxInt)
	}
	return object.Int(n), err
}

func hasAffix(method string, has func(s, affix string) bool) object.Func {
	return func(t *object.Thread, self object.Value, args object.Args) (object.Value, error) {
		x := textOf(self)
		s, start, err := x.window(t, args[1:])
		if err != nil {
			return object.Value{}, err
		}
		options, tuple := []object.Value(args[:1]), args[0].Tuple()
		if tuple != nil {
			options = tuple.Items
		}
		for _, option := range options {
			affix, err := x.operand(t, option, "")
			if err != nil {
				return object.Value{}, x.wrongAffix(t, err, method, option, tuple != nil)
			}
			found := start >= 0 && has(s, affix)
			if err := t.SpendBytes(len(affix) + object.ValueBytes*4); err != nil || found {
				return object.True, err
			}
		}
		return object.False, nil
	}
}

func (x text) wrongAffix(t *object.Thread, err error, method string, v object.Value, inTuple bool) error {
	switch {
	case x.isStr() && inTuple:
		return t.Raise(object.TypeError, "tuple for %s must only contain str, not %s", method, v.TypeName())
	case x.isStr():
		return t.Raise(object.TypeError, "%s first arg must be str or a tuple of str, not %s", method, v.TypeName())
	case inTuple || t.IsBuffer(v):
		return err
	}
	return t.Raise(object.TypeError, "%s first arg must be bytes or a tuple of bytes, not %s", method, v.TypeName())
}

func removeAffix(complaint string, trim func(s, affix string) string) object.Func {
	return func(t *object.Thread, self object.Value, args object.Args) (object.Value, error) {
		x := textOf(self)
		affix, err := x.operand(t, args[0], complaint)
		if err != nil {
			return object.Value{}, err
		}
		return x.part(t, trim(x.s, affix)), t.SpendBytes(len(x.s))
	}
}

func replace(t *object.Thread, self object.Value, args object.Args) (object.Value, error) {
	x := textOf(self)
	old, err := x.operand(t, args[0], "replace() argument 1")
	if err != nil {
		return object.Value{}, err
	}
	with, err := x.operand(t, args[1], "replace() argument 2")
	if err != nil {
		return object.Value{}, err
	}
	n, err := limit(t, args[2])
	if err == nil {
		n, err = x.occurrences(t, x.s, old, n)
	}
	if err != nil || n == 0 {
		return x.part(t, x.s), err
	}
	out, err := x.buffer(t, sum(len(x.s)-n*len(old), object.Product(n, len(with))))
	rest := x.s
	for done := 0; done < n && err == nil; done++ {
		i := 0
		switch {
		case len(old) == 1:
			i, err = strings.IndexByte(rest, old[0]), t.Spend(1)
		case old != "":
			i, err = substr.Index(t, rest, old)
		case done > 0:
			_, i = x.first(rest)
			err = t.Spend(1)
		}
		if i >= 0 {
			out, rest = appendShort(append(out, rest[:i]...), with), rest[i+len(old):]
		}
	}
	if err != nil {
		return object.Value{}, err
	}
	return x.like(t, append(out, rest...)), nil
}
