package hashlib

import (
	"crypto/subtle"

	"github.com/gopy/gopy/internal/budget"
	"github.com/gopy/gopy/object"
)

// CompareModule is _hmac, the part of hmac that is in Go.
func CompareModule() *object.ModuleDef {
	return &object.ModuleDef{Name: "_hmac", Functions: object.Methods{
		{Name: "compare_digest", Params: "a, b, /", Func: compareDigests, Doc: "Compare without stopping at the first difference."},
	}}
}

// compareDigests is hmac.compare_digest. Its time depends only on the length of the second argument.
func compareDigests(t *object.Thread, _ object.Value, args object.Args) (_ object.Value, err error) {
	var a, b []byte
	switch left, right := args[0].Str(), args[1].Str(); {
	case left != nil && right != nil && left.ASCII() && right.ASCII():
		a, b = object.BytesOf(left.String()), object.BytesOf(right.String())
	case left != nil && right != nil:
		err = t.Raise(object.TypeError, "comparing strings with non-ASCII characters is not supported")
	case !t.IsBuffer(args[0]) && !t.IsBuffer(args[1]):
		err = t.Raise(object.TypeError, "unsupported operand types(s) or combination of types: '%s' and '%s'", args[0].TypeName(), args[1].TypeName())
	default:
		if a, err = t.Buffer(args[0]); err == nil {
			b, err = t.Buffer(args[1])
		}
	}
	if err != nil {
		return object.Value{}, err
	}
	same := 1
	if len(a) != len(b) {
		a, same = b, 0
	}
	err = budget.Ranges(t, len(b), func(from, to int) { same &= subtle.ConstantTimeCompare(a[from:to], b[from:to]) })
	return object.Bool(same == 1), err
}
