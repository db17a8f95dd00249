package text

import (
	"strings"

	"github.com/gopy/gopy/internal/budget"
	"github.com/gopy/gopy/internal/numfmt"
	"github.com/gopy/gopy/internal/substr"
	"github.com/gopy/gopy/internal/wtf8"
	"github.com/gopy/gopy/object"
	"github.com/gopy/gopy/object/numbers"
)

// AppendFormat appends format(v, spec), without making a str for the common types.
func AppendFormat(t *object.Thread, b []byte, v object.Value, spec string) ([]byte, error) {
	b, err := growForField(t, b)
	switch {
	case err != nil:
		return nil, err
	case v.Type() == object.StrType:
		return appendStr(t, b, v, spec)
	case spec == "" && (v.IsSmall() || v.IsPlainFloat()):
		b, _ = object.AppendNumber(b, v)
		return b, nil
	case v.IsSmall() || v.IsPlainFloat():
		return numbers.AppendFormat(t, b, v, spec)
	}
	height := t.Height()
	if v, err = t.Format(v, t.Str(spec)); err != nil {
		return nil, err
	}
	t.Drop(height)
	return write(t, b, v.Str().String())
}

// AppendParsed is AppendFormat for an unboxed number or exactly a str, and a spec that is parsed already.
func AppendParsed(t *object.Thread, b []byte, v object.Value, spec *numfmt.Spec) ([]byte, error) {
	b, err := growForField(t, b)
	if err != nil {
		return nil, err
	}
	if s := v.Str(); s != nil {
		b, err = spec.AppendString(t, b, s.String(), s.Len(), "str")
		return b, numbers.Raise(t, err)
	}
	return numbers.AppendParsed(t, b, v, spec)
}

// growForField leaves room for what package numfmt appends without charging, once
// b is long enough for that to add up.
func growForField(t *object.Thread, b []byte) ([]byte, error) {
	if len(b) < numfmt.FreeBytes {
		return b, nil
	}
	return grow(t, b, 2*numfmt.FreeBytes)
}

func appendStr(t *object.Thread, b []byte, v object.Value, spec string) ([]byte, error) {
	if spec == "" {
		return write(t, b, v.Str().String())
	}
	var parsed numfmt.Spec
	err := parsed.Parse(spec, v.TypeName())
	if err == nil {
		b, err = parsed.AppendString(t, b, v.Str().String(), v.Str().Len(), v.TypeName())
	}
	return b, numbers.Raise(t, err)
}

func strFormatSelf(t *object.Thread, self object.Value, args object.Args) (object.Value, error) {
	return numbers.FormatMethod(appendStr)(t, self, args)
}

// A Field is a stretch of a format string: literal text, then perhaps a replacement field.
type Field struct {
	Literal, Name, Spec string
	Conversion          string // one character, or none
	Replaced            bool
}

// CutField returns the first stretch of s, which is not empty, and the rest.
func CutField(t *object.Thread, s string) (f Field, rest string, err error) {
	i, pace := 0, budget.Pace{Meter: t}
	for i < len(s) && s[i] != '{' && s[i] != '}' {
		if i++; i%budget.PieceBytes == 0 && !pace.Advance(budget.PieceBytes) {
			return f, "", pace.Err
		}
	}
	switch {
	case i == len(s):
		return Field{Literal: s}, "", nil
	case i+1 < len(s) && s[i+1] == s[i]:
		return Field{Literal: s[:i+1]}, s[i+2:], nil
	case s[i] == '}' || i+1 == len(s):
		return f, "", numfmt.Error("Single '" + s[i:i+1] + "' encountered in format string")
	}
	f = Field{Literal: s[:i], Replaced: true}
	if f.Name, s, err = cutName(&pace, s[i+1:]); err != nil {
		return f, "", err
	}
	if s[0] == '!' {
		if len(s) == 1 {
			return f, "", numfmt.Error("end of string while looking for conversion specifier")
		}
		end := 1 + wtf8.Width(s[1])
		if f.Conversion, s = s[1:end], s[end:]; s != "" && s[0] != ':' && s[0] != '}' {
			return f, "", numfmt.Error("expected ':' after conversion specifier")
		}
	}
	s = strings.TrimPrefix(s, ":")
	for i, depth := 0, 1; i < len(s); i++ {
		if !pace.Advance(1) {
			return f, "", pace.Err
		}
		switch s[i] {
		case '{':
			depth++
		case '}':
			if depth--; depth == 0 {
				f.Spec = s[:i]
				return f, s[i+1:], nil
			}
		}
	}
	return f, "", numfmt.Error("unmatched '{' in format spec")
}

// cutName returns a field's name, and a rest that starts with one of ! : and }.
func cutName(pace *budget.Pace, s string) (name, rest string, err error) {
	inBrackets := false
	for i := range len(s) {
		switch c := s[i]; {
		case !pace.Advance(1):
			return "", "", pace.Err
		case inBrackets || c == '[':
			inBrackets = c != ']'
		case c == '{':
			return "", "", numfmt.Error("unexpected '{' in field name")
		case c == '}' || c == ':' || c == '!':
			return s[:i], s[i:], nil
		}
	}
	return "", "", numfmt.Error("expected '}' before end of string")
}

// fieldKey returns a part of a field's name as an int if it is digits, and otherwise as a str.
func fieldKey(t *object.Thread, s string) (object.Value, error) {
	n, rest, err := numfmt.CutNumber(s)
	if err != nil || rest == "" && s != "" {
		return object.Int(n), numbers.Raise(t, err)
	}
	return t.Str(s), nil
}

// CutArgument splits a field's name into the argument that it starts with and
// the attributes and items that follow.
func CutArgument(t *object.Thread, name string) (key object.Value, path string, err error) {
	end := 0
	for pace := (budget.Pace{Meter: t}); end < len(name) && name[end] != '.' && name[end] != '['; end++ {
		if !pace.Advance(1) {
			return key, "", pace.Err
		}
	}
	key, err = fieldKey(t, name[:end])
	return key, name[end:], err
}

// Follow returns what the attributes and items of a path lead to from v.
func Follow(t *object.Thread, v object.Value, path string) (_ object.Value, err error) {
	for path != "" && err == nil {
		t.Push(v)
		step, isItem := path[1:], path[0] == '['
		var end int
		switch end, err = substr.Before(t, step, ".["); {
		case err != nil:
			return object.Value{}, err
		case isItem:
			var closed bool
			if step, path, closed = strings.Cut(step, "]"); !closed {
				return object.Value{}, t.Raise(object.ValueError, "Missing ']' in format string")
			}
		case path[0] != '.':
			return object.Value{}, t.Raise(object.ValueError, "Only '.' or '[' may follow ']' in format field specifier")
		default:
			step, path = step[:end], step[end:]
		}
		var key object.Value
		if step == "" {
			err = t.Raise(object.ValueError, "Empty attribute in format string")
		} else if !isItem {
			v, err = t.GetAttr(v, step)
		} else if key, err = fieldKey(t, step); err == nil {
			v, err = t.GetItem(v, key)
		}
		if err == nil {
			err = t.Spend(1)
		}
	}
	t.Push(v)
	return v, err
}

// Convert applies the conversion s, r or a.
func Convert(t *object.Thread, v object.Value, conversion string) (object.Value, error) {
	switch conversion {
	case "s":
		return t.StrValue(v)
	case "r":
		return t.ReprValue(v)
	case "a":
		return t.ASCII(v)
	}
	if r, _ := wtf8.Decode(conversion); r <= ' ' || r > '~' {
		return object.Value{}, t.Raise(object.ValueError, `Unknown conversion specifier \x%x`, r)
	}
	return object.Value{}, t.Raise(object.ValueError, "Unknown conversion specifier %s", conversion)
}

// A Numbering hands out the positions of fields that have no name.
type Numbering struct {
	next   int
	manual bool
}

// Resolve returns the next position in place of an empty key, and any other key as it is.
func (n *Numbering) Resolve(t *object.Thread, key object.Value) (object.Value, error) {
	switch automatic := !key.IsSmall() && key.Str().Len() == 0; {
	case automatic && n.manual:
		return object.Value{}, t.Raise(object.ValueError, "cannot switch from manual field specification to automatic field numbering")
	case automatic:
		n.next++
		return object.Int(n.next - 1), nil
	case key.IsSmall() && n.next > 0:
		return object.Value{}, t.Raise(object.ValueError, "cannot switch from automatic field numbering to manual field specification")
	}
	n.manual = n.manual || key.IsSmall()
	return key, nil
}

// A formatting is one call of str.format or str.format_map.
type formatting struct {
	Numbering
	positional []object.Value
	named      object.Value // absent if there are no keywords
	onlyNamed  bool
}

func strFormat(t *object.Thread, self object.Value, args object.Args) (object.Value, error) {
	f := formatting{positional: args[1:], named: args[0]}
	return f.run(t, self)
}

func strFormatMap(t *object.Thread, self object.Value, args object.Args) (object.Value, error) {
	f := formatting{named: args[0], onlyNamed: true}
	return f.run(t, self)
}

func (f *formatting) run(t *object.Thread, template object.Value) (object.Value, error) {
	const levels = 2 // a field's spec may hold fields, but theirs may not
	x := textOf(template)
	out, err := x.buffer(t, len(x.s)+32)
	if err == nil {
		out, err = f.expand(t, out, x.s, levels)
	}
	if err != nil {
		return object.Value{}, numbers.Raise(t, err)
	}
	return x.like(t, out), nil
}

func (f *formatting) expand(t *object.Thread, out []byte, s string, levels int) (_ []byte, err error) {
	if levels == 0 {
		return nil, numfmt.Error("Max string recursion exceeded")
	}
	for height := t.Height(); s != "" && err == nil; t.Drop(height) {
		var field Field
		if field, s, err = CutField(t, s); err == nil {
			err = t.Spend(1)
		}
		if err == nil {
			out, err = write(t, out, field.Literal)
		}
		if err == nil && field.Replaced {
			out, err = f.replace(t, out, &field, levels)
		}
	}
	return out, err
}

func (f *formatting) replace(t *object.Thread, out []byte, field *Field, levels int) ([]byte, error) {
	v, err := f.value(t, field.Name)
	if err == nil && field.Conversion != "" {
		v, err = Convert(t, v, field.Conversion)
		t.Push(v)
	}
	if err == nil && strings.Contains(field.Spec, "{") {
		var spec []byte
		spec, err = f.expand(t, nil, field.Spec, levels-1)
		field.Spec = object.StringOf(spec)
	}
	if err != nil {
		return nil, err
	}
	return AppendFormat(t, out, v, field.Spec)
}

func (f *formatting) value(t *object.Thread, name string) (object.Value, error) {
	if f.named.Present() && isPlainName(name) {
		v, err := itemNamed(t, f.named, name)
		t.Push(v)
		return v, err
	}
	key, path, err := CutArgument(t, name)
	if err == nil {
		key, err = f.Resolve(t, key)
	}
	var v object.Value
	switch {
	case err != nil:
	case !key.IsSmall() && f.named.Absent():
		err = t.RaiseWith(object.KeyError, key)
	case !key.IsSmall():
		v, err = t.GetItem(f.named, key)
	case f.onlyNamed:
		err = numfmt.Error("Format string contains positional fields")
	case key.Small() >= int64(len(f.positional)):
		err = t.Raise(object.IndexError, "Replacement index %d out of range for positional args tuple", key.Small())
	default:
		v = f.positional[key.Small()]
	}
	if err != nil {
		return object.Value{}, err
	}
	return Follow(t, v, path)
}

// isPlainName reports whether a field's name is short, is not a number, and has no attribute or item.
func isPlainName(name string) bool {
	for i := range min(len(name), shortBytes) {
		if name[i] == '.' || name[i] == '[' {
			return false
		}
	}
	return name != "" && len(name) <= shortBytes && isLetter(name[0])
}

// itemNamed returns mapping[name], without making or hashing a str if a small plain dict has that key.
func itemNamed(t *object.Thread, mapping object.Value, name string) (object.Value, error) {
	const fewKeys = 16
	if d := mapping.Dict(); mapping.Type() == object.DictType && len(name) <= shortBytes {
		for i := 0; i < min(d.Len(), fewKeys); i++ {
			if e := d.Entry(i); e.Key.Present() && e.Key.Type() == object.StrType && e.Key.Str().String() == name {
				return e.Value, nil
			}
		}
	}
	return t.GetItem(mapping, t.Str(name))
}
