// Package unicodedata is Python's unicodedata module. It is not for importing by hosts.
package unicodedata

import (
	"strings"

	"github.com/gopy/gopy/internal/ucd"
	"github.com/gopy/gopy/internal/wtf8"
	"github.com/gopy/gopy/object"
)

// Module describes unicodedata.
func Module() *object.ModuleDef {
	return &object.ModuleDef{
		Name: "unicodedata",
		Doc:  "The Unicode character database.",
		Functions: database{
			category: ucd.Category, width: ucd.Width, direction: ucd.Direction, mirrored: ucd.IsMirrored,
			decimal: ucd.Decimal, numeric: ucd.Numeric, has: func(rune) bool { return true },
		}.functions(),
		Classes: []*object.Class{legacyClass()},
		Init: func(t *object.Thread, m *object.Module) error {
			m.Add(t, "unidata_version", t.Str(ucd.Version))
			m.Add(t, "ucd_3_2_0", object.New[legacyDatabase](t, legacyType).Value())
			return nil
		},
	}
}

// A database is what differs between versions of Unicode.
type database struct {
	// has is false for a character that came later, of which only the category and the width are asked.
	has                        func(rune) bool
	category, width, direction func(rune) string
	mirrored                   func(rune) bool
	decimal                    func(rune) int
	numeric                    func(rune) (float64, bool)
	legacy                     bool
}

func (d database) functions() object.Methods {
	return object.Methods{
		{Name: "bidirectional", Params: "chr, /", Func: textual("bidirectional", d.orEmpty(d.direction))},
		{Name: "category", Params: "chr, /", Func: textual("category", d.category)},
		{Name: "combining", Params: "chr, /", Func: property("combining", "", d.combining)},
		{Name: "decimal", Params: "chr, default=?, /", Func: property("decimal", "not a decimal", d.decimalValue)},
		{Name: "decomposition", Params: "chr, /", Func: textual("decomposition", d.orEmpty(ucd.Decomposition))},
		{Name: "digit", Params: "chr, default=?, /", Func: property("digit", "not a digit", digit)},
		{Name: "east_asian_width", Params: "chr, /", Func: textual("east_asian_width", d.width)},
		{Name: "is_normalized", Params: "form, unistr, /", Func: d.isNormalized},
		{Name: "lookup", Params: "name, /", Func: d.lookup},
		{Name: "mirrored", Params: "chr, /", Func: property("mirrored", "", d.mirroredValue)},
		{Name: "name", Params: "chr, default=?, /", Func: property("name", "no such name", d.name)},
		{Name: "normalize", Params: "form, unistr, /", Func: d.normalize},
		{Name: "numeric", Params: "chr, default=?, /", Func: property("numeric", "not a numeric character", d.numericValue)},
	}
}

func (d database) orEmpty(get func(rune) string) func(rune) string {
	return func(r rune) string {
		if !d.has(r) {
			return ""
		}
		return get(r)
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

func (d database) combining(_ *object.Thread, r rune) object.Value {
	if !d.has(r) {
		return object.Int(0)
	}
	return object.Int(ucd.Combining(r))
}

func (d database) mirroredValue(_ *object.Thread, r rune) object.Value {
	return object.Int(object.Bool(d.has(r) && d.mirrored(r)).Small())
}

func (d database) decimalValue(_ *object.Thread, r rune) object.Value {
	if n := d.decimal(r); n >= 0 && d.has(r) {
		return object.Int(n)
	}
	return object.Value{}
}

func digit(_ *object.Thread, r rune) object.Value {
	if f, ok := ucd.Numeric(r); ok && ucd.IsDigit(r) {
		return object.Int(int(f))
	}
	return object.Value{}
}

func (d database) numericValue(_ *object.Thread, r rune) object.Value {
	if f, ok := d.numeric(r); ok && d.has(r) {
		return object.Float(f)
	}
	return object.Value{}
}

func (d database) name(t *object.Thread, r rune) object.Value {
	if s := ucd.Name(r); s != "" && d.has(r) {
		return t.Str(s)
	}
	return object.Value{}
}

func (d database) lookup(t *object.Thread, _ object.Value, args object.Args) (object.Value, error) {
	var name string
	switch v := args[0]; {
	case v.Str() != nil:
		name = v.Str().String()
	case v.Bytes() != nil:
		name = v.Bytes().String()
	default:
		return object.Value{}, t.Raise(object.TypeError, "a bytes-like object is required, not '%s'", v.TypeName())
	}
	if len(name) > ucd.MaxName {
		return object.Value{}, t.Raise(object.KeyError, "name too long")
	}
	if found, own := ucd.Find(name); own || found != nil && !d.legacy {
		return t.Str(string(found)), nil
	}
	return object.Value{}, t.Raise(object.KeyError, "undefined character name '%s'", strings.ToValidUTF8(name, "\uFFFD"))
}

func (d database) normalize(t *object.Thread, _ object.Value, args object.Args) (object.Value, error) {
	return d.normalized(t, "normalize", args)
}

func (d database) isNormalized(t *object.Thread, _ object.Value, args object.Args) (object.Value, error) {
	normal, err := d.normalized(t, "is_normalized", args)
	return object.Bool(err == nil && normal.Str().String() == args[1].Str().String()), err
}

func (d database) normalized(t *object.Thread, function string, args object.Args) (object.Value, error) {
	for i, arg := range args {
		if arg.Str() == nil {
			return object.Value{}, t.Raise(object.TypeError, "%s() argument %d must be str, not %s", function, i+1, arg.TypeName())
		}
	}
	name, s := args[0].Str().String(), args[1].Str()
	if s.Len() > 0 && name != "NFC" && name != "NFD" && name != "NFKC" && name != "NFKD" {
		return object.Value{}, t.Raise(object.ValueError, "invalid normalization form")
	}
	if s.Len() == len(s.String()) {
		return args[1], nil
	}
	out := t.NewBuilder()
	form := ucd.Form{Compatible: name[2] == 'K', Composed: name[len(name)-1] == 'C', Legacy: d.legacy}
	if err := ucd.Normalize(t, form, s.String(), func(piece []byte) error {
		out.AddBytes(piece)
		return out.Err()
	}); err != nil {
		return object.Value{}, err
	}
	return out.Str()
}
