package csv

import (
	"strings"

	"github.com/gopy/gopy/internal/wtf8"
	"github.com/gopy/gopy/object"
)

// The values of a dialect's quoting.
const (
	quoteMinimal = iota
	quoteAll
	quoteNonNumeric
	quoteNone
	quoteStrings
	quoteNotNull
)

// unset is a character that a dialect does not have.
const unset = -1

var dialectType = object.NewType("_csv.Dialect", object.Subclassable, object.ObjectType)

// A dialect is a checked set of formatting parameters.
type dialect struct {
	object.Native
	delimiter, escape, quote       rune
	doubleQuote, skipSpace, strict bool
	terminator                     string
	quoting                        int
}

var parameters = [...]string{"delimiter", "escapechar", "quotechar", "doublequote", "skipinitialspace", "strict", "lineterminator", "quoting"}

func dialectClass() *object.Class {
	return &object.Class{
		Type: dialectType,
		New: object.Method{
			Params: "dialect=?, *, delimiter=?, escapechar=?, quotechar=?, doublequote=?, skipinitialspace=?, strict=?, lineterminator=?, quoting=?",
			Func:   dialectNew,
		},
		Methods: object.Methods{
			{Name: "__reduce__", Params: "*args", Func: dialectReduce},
			{Name: "__reduce_ex__", Params: "*args", Func: dialectReduce},
		},
		Getters: parameterGetters(),
	}
}

func parameterGetters() (getters object.Getters) {
	for i, name := range parameters {
		getters = append(getters, object.Getter{Name: name, Get: func(t *object.Thread, self object.Value) (object.Value, error) {
			d := object.As[dialect](self)
			char := func(r rune) object.Value {
				if r == unset {
					return object.None
				}
				return t.Char(r)
			}
			return [...]object.Value{
				char(d.delimiter), char(d.escape), char(d.quote), object.Bool(d.doubleQuote), object.Bool(d.skipSpace),
				object.Bool(d.strict), t.Str(d.terminator), object.Int(d.quoting),
			}[i], nil
		}})
	}
	return getters
}

func dialectReduce(t *object.Thread, self object.Value, _ object.Args) (object.Value, error) {
	return object.Value{}, t.Raise(object.TypeError, "cannot pickle '%s' instances", self.Type().Name)
}

// dialectOf returns model, which may be absent, with the changes in keywords.
func dialectOf(t *object.Thread, model, keywords object.Value) (*dialect, error) {
	var args []object.Value
	if model.Present() {
		args = append(args, model)
	}
	if keywords.Absent() && model.Absent() {
		return newDialect(t, dialectType), nil
	} else if keywords.Absent() && model.Str() != nil {
		named, err := getDialect(t, object.Value{}, args)
		if err != nil {
			return nil, err
		}
		return object.As[dialect](named), nil // No script can change it.
	}
	d, err := t.CallDict(dialectType.Value(), args, keywords)
	if err != nil {
		return nil, err
	}
	return object.As[dialect](d), nil
}

// newDialect returns one with the defaults.
func newDialect(t *object.Thread, class *object.Type) *dialect {
	d := object.New[dialect](t, class)
	d.delimiter, d.escape, d.quote, d.doubleQuote, d.terminator = ',', unset, '"', true, "\r\n"
	return d
}

func dialectNew(t *object.Thread, class object.Value, args object.Args) (_ object.Value, err error) {
	model := args[0]
	if model.Present() && model.Str() != nil {
		if model, err = getDialect(t, class, args); err != nil {
			return model, err
		}
	}
	var values [len(parameters)]object.Value
	for i, name := range parameters {
		if values[i] = args[1+i]; values[i].Absent() && model.Present() {
			if values[i], err = t.OptionalAttr(model, name); err != nil {
				return object.Value{}, err
			}
		}
	}
	d := newDialect(t, class.Class())
	if err := d.set(t, values); err != nil {
		return object.Value{}, err
	}
	return d.Value(), d.check(t)
}

func (d *dialect) set(t *object.Thread, values [len(parameters)]object.Value) (err error) {
	for i, char := range [...]*rune{&d.delimiter, &d.escape, &d.quote} {
		name, v, alternative := parameters[i], values[i], " or None"
		if char == &d.delimiter {
			alternative = ""
		}
		switch {
		case v.Absent():
		case v.IsNone() && alternative != "":
			*char = unset
		case v.Str() == nil:
			return t.Raise(object.TypeError, `"%s" must be string%s, not %s`, name, alternative, v.TypeName())
		case v.Str().Len() != 1:
			return t.Raise(object.TypeError, `"%s" must be a 1-character string`, name)
		default:
			*char, _ = wtf8.Decode(v.Str().String())
		}
	}
	for i, flag := range [...]*bool{&d.doubleQuote, &d.skipSpace, &d.strict} {
		if v := values[3+i]; v.Present() {
			if *flag, err = t.Truth(v); err != nil {
				return err
			}
		}
	}
	if terminator := values[6]; terminator.Present() {
		if terminator.Str() == nil {
			return t.Raise(object.TypeError, `"lineterminator" must be a string`)
		}
		d.terminator = terminator.Str().String()
	}
	switch quoting := values[7]; {
	case quoting.Absent() && d.quote == unset:
		d.quoting = quoteNone
	case quoting.Absent():
	case quoting.Type() != object.IntType:
		return t.Raise(object.TypeError, `"quoting" must be an integer`)
	default:
		d.quoting, err = t.ToInt(quoting)
	}
	return err
}

func (d *dialect) check(t *object.Thread) error {
	switch {
	case d.quoting < quoteMinimal || d.quoting > quoteNotNull:
		return t.Raise(object.TypeError, `bad "quoting" value`)
	case d.quote == unset && d.quoting != quoteNone:
		return t.Raise(object.TypeError, "quotechar must be set if quoting enabled")
	}
	chars := [...]rune{d.delimiter, d.escape, d.quote}
	for i, c := range chars {
		switch {
		case c == unset:
			continue
		case c == '\r' || c == '\n' || c == ' ' && d.skipSpace && i > 0:
			return t.Raise(object.ValueError, "bad %s value", parameters[i])
		case strings.ContainsRune(d.terminator, c):
			return t.Raise(object.ValueError, "bad %s or lineterminator value", parameters[i])
		}
		for j := range i {
			if chars[j] == c {
				return t.Raise(object.ValueError, "bad %s or %s value", parameters[j], parameters[i])
			}
		}
	}
	return nil
}
