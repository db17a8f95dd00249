// Package unicodedata is Python's unicodedata module. It is not for importing by hosts.
package unicodedata

import (
	"golang.org/x/text/unicode/norm"

	"github.com/gopy/gopy/internal/ucd"
	"github.com/gopy/gopy/internal/wtf8"
	"github.com/gopy/gopy/object"
)

// Module describes unicodedata.
func Module() *object.ModuleDef {
	return &object.ModuleDef{
		Name: "unicodedata",
		Doc:  "The Unicode character database.",
		Functions: object.Methods{
			{Name: "bidirectional", Params: "chr, /", Func: textual("bidirectional", ucd.Direction)},
			{Name: "category", Params: "chr, /", Func: textual("category", ucd.Category)},
			{Name: "combining", Params: "chr, /", Func: property("combining", "", combining)},
			{Name: "decimal", Params: "chr, default=?, /", Func: property("decimal", "not a decimal", whole(ucd.IsDecimal))},
			{Name: "decomposition", Params: "chr, /", Func: textual("decomposition", ucd.Decomposition)},
			{Name: "digit", Params: "chr, default=?, /", Func: property("digit", "not a digit", whole(ucd.IsDigit))},
			{Name: "east_asian_width", Params: "chr, /", Func: textual("east_asian_width", ucd.Width)},
			{Name: "is_normalized", Params: "form, unistr, /", Func: isNormalized},
			{Name: "lookup", Params: "name, /", Func: lookup},
			{Name: "mirrored", Params: "chr, /", Func: property("mirrored", "", mirrored)},
			{Name: "name", Params: "chr, default=?, /", Func: property("name", "no such name", name)},
			{Name: "normalize", Params: "form, unistr, /", Func: normalize},
			{Name: "numeric", Params: "chr, default=?, /", Func: property("numeric", "not a numeric character", numeric)},
		},
		Init: func(t *object.Thread, m *object.Module) error {
			m.Add(t, "unidata_version", t.Str(ucd.Version))
			return nil
		},
	}
}

// property makes a function of one character. Where get has no value, it returns
// its default or complains.
func property(function, complaint string, get func(*object.Thread, rune) object.Value) object.Func {
	return func(t *object.Thread, _ object.Value, args object.Args) (object.Value, error) {
		s := args[0].Str()
		if s == nil || s.Len() != 1 {
			position := ""
			if len(args) > 1 {
				position = " 1"
			}
			return object.Value{}, t.Raise(object.TypeError, "%s() argument%s must be a unicode character, not %s", function, position, args[0].TypeName())
		}
		r, _ := wtf8.Decode(s.String())
		if v := get(t, r); v.Present() {
			return v, nil
		}
		if args[1].Absent() {
			return object.Value{}, t.Raise(object.ValueError, "%s", complaint)
		}
		return args[1], nil
	}
}

func textual(function string, get func(rune) string) object.Func {
	return property(function, "", func(t *object.Thread, r rune) object.Value { return t.Str(get(r)) })
}

func combining(_ *object.Thread, r rune) object.Value {
	return object.Int(norm.NFD.PropertiesString(string(r)).CCC())
}
func mirrored(_ *object.Thread, r rune) object.Value {
	return object.Int(object.Bool(ucd.IsMirrored(r)).Small())
}

func whole(has func(rune) bool) func(*object.Thread, rune) object.Value {
	return func(_ *object.Thread, r rune) object.Value {
		if f, ok := ucd.Numeric(r); ok && has(r) {
			return object.Int(int(f))
		}
		return object.Value{}
	}
}

func numeric(_ *object.Thread, r rune) object.Value {
	if f, ok := ucd.Numeric(r); ok {
		return object.Float(f)
	}
	return object.Value{}
}

func name(t *object.Thread, r rune) object.Value {
	if s := ucd.Name(r); s != "" {
		return t.Str(s)
	}
	return object.Value{}
}

func lookup(t *object.Thread, _ object.Value, args object.Args) (object.Value, error) {
	s := args[0].Str()
	if s == nil {
		return object.Value{}, t.Raise(object.TypeError, "a bytes-like object is required, not '%s'", args[0].TypeName())
	}
	if r, ok := ucd.Lookup(s.String()); ok {
		return t.Str(string(r)), nil
	}
	return object.Value{}, t.Raise(object.KeyError, "undefined character name '%s'", s.String())
}

func normalize(t *object.Thread, _ object.Value, args object.Args) (object.Value, error) {
	for i, arg := range args {
		if arg.Str() == nil {
			return object.Value{}, t.Raise(object.TypeError, "normalize() argument %d must be str, not %s", i+1, arg.TypeName())
		}
	}
	form, ok := map[string]norm.Form{"NFC": norm.NFC, "NFD": norm.NFD, "NFKC": norm.NFKC, "NFKD": norm.NFKD}[args[0].Str().String()]
	if !ok {
		return object.Value{}, t.Raise(object.ValueError, "invalid normalization form")
	}
	s := args[1].Str()
	if s.Len() == len(s.String()) {
		return args[1], nil
	}
	var segments norm.Iter
	out := t.NewBuilder()
	for segments.InitString(form, s.String()); !segments.Done() && out.Err() == nil; {
		out.Add(object.StringOf(segments.Next()))
		if err := t.Spend(1); err != nil {
			return object.Value{}, err
		}
	}
	return out.Str()
}

func isNormalized(t *object.Thread, self object.Value, args object.Args) (object.Value, error) {
	normal, err := normalize(t, self, args)
	return object.Bool(err == nil && normal.Str().String() == args[1].Str().String()), err
}
