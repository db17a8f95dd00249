package tools

// This file turns the arguments of a call into those of the Go function.

import (
	"cmp"
	"errors"
	"fmt"
	"reflect"
	"slices"
	"strings"

	"github.com/gopy/gopy/ast"
	"github.com/gopy/gopy/internal/budget"
	"github.com/gopy/gopy/internal/host/crossing"
	"github.com/gopy/gopy/internal/ucd"
	"github.com/gopy/gopy/object"
)

// A Call is the arguments of a call: the positional ones, then one for each of Names.
type Call struct {
	Positional int
	Names      []string
	Values     Values
	// Partial says that there may be more, which a check cannot see.
	Partial bool

	room [4]reflect.Value // For the arguments of the Go function.
}

// Values are those of a call's arguments.
type Values interface {
	// Get returns one as it crosses to Go.
	Get(i int) (any, error)
}

// A Misfit is why a call raises TypeError.
type Misfit struct {
	// Message follows the tool's name.
	Message string
	// Argument is the index of the one at fault, or -1.
	Argument   int
	Suggestion string
}

func (m *Misfit) Error() string { return m.Message }

func misfit(argument int, format string, args ...any) *Misfit {
	return &Misfit{Message: "() " + fmt.Sprintf(format, args...), Argument: argument}
}

func unmetered(isHandle func(reflect.Type) bool) crossing.Decoder {
	return crossing.Decoder{Meter: budget.Unlimited{}, Opaque: isHandle}
}

// complaint returns the words about a value that follow its name.
func complaint(err error) string {
	e, ok := errors.AsType[*crossing.Error](err)
	switch {
	case !ok:
		return ": " + err.Error()
	case strings.HasPrefix(e.Reason, "a ") || strings.HasPrefix(e.Reason, "the "): // A whole sentence.
		return e.Path + ": " + e.Reason
	}
	return e.Path + " " + e.Reason
}

// A bound is what a call gives for one parameter.
type bound struct {
	value any
	from  int // One more than the index of its argument, or of the first of them; 0 if it has none.
}

// blame turns an error about the value of a parameter into a Misfit.
func (s *signature) blame(err error, at, argument int) error {
	if _, ok := errors.AsType[*crossing.Error](err); !ok {
		return err
	} else if p := &s.params[at]; p.key != "" {
		return misfit(argument, "argument '%s'%s", p.name, complaint(err))
	} else if !p.isRest() {
		return misfit(argument, "argument %d%s", at+1, complaint(err))
	}
	return misfit(argument, "argument '%s'%s", s.params[at].name, complaint(err))
}

func (s *signature) rest(kind paramKind) int {
	return slices.IndexFunc(s.params, func(p param) bool { return p.kind == kind })
}

// named returns the index of the parameter that takes a keyword, or -1.
func (s *signature) named(name string) int {
	for i := range s.params {
		if p := &s.params[i]; (p.name == name || p.key == name) && (p.kind == byEither || p.kind == byName) {
			return i
		}
	}
	if s.foldsFields {
		return slices.IndexFunc(s.params, func(p param) bool { return ucd.EqualFold(p.key, name) })
	}
	return s.rest(restByName)
}

// place returns the index of the parameter that takes argument i.
func (s *signature) place(c *Call, i int) (int, error) {
	if i >= c.Positional {
		if at := s.named(c.Names[i-c.Positional]); at >= 0 {
			return at, nil
		}
		return 0, s.unexpected(c.Names[i-c.Positional], i)
	} else if i < len(s.params) && s.params[i].kind <= byEither {
		return i, nil
	} else if at := s.rest(restByPlace); at >= 0 {
		return at, nil
	}
	verb := "were"
	if c.Positional == 1 {
		verb = "was"
	}
	return 0, misfit(i, "takes at most %d positional argument%s but %d %s given", i, object.Plural(i), c.Positional, verb)
}

func (s *signature) unexpected(name string, argument int) error {
	var known []string
	for _, p := range s.params {
		if p.kind == byEither || p.kind == byName {
			known = append(known, p.name)
		}
	}
	m := misfit(argument, "got an unexpected keyword argument %s", ast.Repr(name))
	m.Suggestion = object.ClosestName(name, known)
	return m
}

// bind fills values, which has a place for each parameter.
func (s *signature) bind(c *Call, values []bound) error {
	for i := range c.Positional + len(c.Names) {
		at, err := s.place(c, i)
		if err != nil {
			return err
		}
		p, b := &s.params[at], &values[at]
		if b.from > 0 && !p.isRest() {
			return misfit(i, "got multiple values for argument '%s'", p.name)
		}
		value, err := c.Values.Get(i)
		if err != nil {
			return s.blame(err, at, i)
		}
		switch p.kind {
		case restByPlace:
			items, _ := b.value.([]any)
			b.value = append(items, value)
		case restByName:
			if b.from == 0 {
				b.value = map[string]any{}
			}
			b.value.(map[string]any)[c.Names[i-c.Positional]] = value
		default:
			b.value = value
		}
		b.from = cmp.Or(b.from, i+1)
	}
	for at := range s.params {
		if p := &s.params[at]; values[at].from == 0 && !p.isRest() && !p.optional && !c.Partial {
			return misfit(-1, "missing required argument '%s'", p.name)
		} else if values[at].from == 0 {
			values[at].value = clone(p.fallback)
		}
	}
	return nil
}

// arguments returns those of the Go function, without the context and the receiver. Its error is a
// *Misfit, or else the budget's or Python's.
func (s *signature) arguments(d crossing.Decoder, c *Call) ([]reflect.Value, error) {
	if s.farText != "" {
		return gather(c)
	} else if s.foldsFields && c.Positional == 1 && len(c.Names) == 0 {
		return s.wholeStruct(d, c)
	}
	var few [4]bound
	values := append(few[:0], make([]bound, len(s.params))...)
	if err := s.bind(c, values); err != nil {
		return nil, err
	}
	if s.delivery != oneEach {
		return s.gathered(d, c, values)
	}
	in := append(c.room[:0], make([]reflect.Value, len(values))...)
	for at, b := range values {
		if p := &s.params[at]; reflect.TypeOf(b.value) == p.typ {
			in[at] = reflect.ValueOf(b.value)
		} else if in[at] = reflect.New(p.typ).Elem(); b.value != nil || b.from > 0 && (!p.optional || p.fallback != nil) {
			if err := d.Decode(b.value, in[at]); err != nil {
				return nil, s.blame(err, at, b.from-1)
			}
		}
	}
	return in, nil
}

// wholeStruct takes a dict in place of the keywords for a lone struct.
func (s *signature) wholeStruct(d crossing.Decoder, c *Call) ([]reflect.Value, error) {
	in := reflect.New(s.own()[0]).Elem()
	value, err := c.Values.Get(0)
	if err == nil && value == nil {
		err = crossing.Mismatch("dict", nil)
	} else if err == nil {
		err = d.Decode(value, in)
	}
	if _, refused := errors.AsType[*crossing.Error](err); refused {
		err = misfit(0, "takes keyword arguments, or a dict of them: argument 1%s", complaint(err))
	}
	return []reflect.Value{in}, err
}

// gathered returns the arguments of a function that takes all the keywords in one.
func (s *signature) gathered(d crossing.Decoder, c *Call, values []bound) ([]reflect.Value, error) {
	args, keys := []any{}, map[string]any{}
	for at, b := range values {
		p := &s.params[at]
		if b.from > 0 && p.schema != nil {
			if err := p.schema.validate(d.Meter, b.value, 0); err != nil {
				return nil, s.blame(err, at, b.from-1)
			}
		}
		switch {
		case b.from == 0 && p.defaultText == "":
		case p.kind == restByPlace:
			args = b.value.([]any)
		case p.kind == restByName:
			for key, value := range b.value.(map[string]any) {
				if _, declared := keys[key]; declared { // One map cannot hold a positional-only parameter and a keyword of its name.
					return nil, misfit(b.from-1, "got multiple values for argument %s", ast.Repr(key))
				}
				keys[key] = value
			}
		default:
			keys[p.key] = b.value
		}
	}
	if s.ordered {
		return []reflect.Value{reflect.ValueOf(args), reflect.ValueOf(s.inOrder(keys, c.Names))}, nil
	} else if s.delivery == asArgsList {
		if len(keys) == 0 {
			keys = nil
		}
		return []reflect.Value{reflect.ValueOf(args), reflect.ValueOf(keys)}, nil
	}
	in := reflect.New(s.own()[0]).Elem()
	err := d.Decode(keys, in)
	e, refused := errors.AsType[*crossing.Error](err)
	if !refused {
		return []reflect.Value{in}, err
	}
	for at, p := range s.params {
		if below, ok := strings.CutPrefix(e.Path, fmt.Sprintf("[%#v]", p.key)); ok {
			e.Path = below
			return nil, s.blame(e, at, values[at].from-1)
		}
	}
	return nil, misfit(-1, "cannot take these arguments: their dict%s", complaint(e))
}
