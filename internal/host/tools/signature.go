package tools

import (
	"context"
	"errors"
	"fmt"
	"reflect"
	"slices"
	"strings"

	"github.com/gopy/gopy/internal/host/crossing"
)

type paramKind uint8

// The kinds are in the order of a Python parameter list.
const (
	byPlace paramKind = iota
	byEither
	restByPlace
	byName
	restByName
)

// A param is a parameter as Python sees it.
type param struct {
	name string
	key  string // What Go or the schema calls it.
	kind paramKind
	// optional says that a call may leave it out, and then gives fallback if defaultText is set.
	optional    bool
	fallback    any
	defaultText string
	annotation  string
	// Each of these may be nil.
	typ    reflect.Type
	schema *schema
}

func (p *param) isRest() bool { return p.kind == restByPlace || p.kind == restByName }

// A delivery is how the arguments reach the Go function.
type delivery uint8

const (
	oneEach    delivery = iota // Each in its own parameter.
	asKeys                     // As the keys of its one struct or map.
	asArgsList                 // As the args and kwargs of a gopy.Func.
)

// A signature joins a Go function to a Python parameter list.
type signature struct {
	fn       reflect.Value
	params   []param
	delivery delivery
	// contextAt is the place of the context among Go's parameters, or -1.
	contextAt int
	// ins are the types of the others. A method's receiver is the first of them, and is not among params.
	ins      []reflect.Type
	receiver reflect.Type // That of the class, which may be narrower.
	isMethod bool
	// results leaves out a final error.
	results     []reflect.Type
	fails       bool
	async       bool
	doc         string
	schema      *schema
	foldsFields bool // The params are a struct's fields, which match whatever their case.
	ordered     bool // The function is an Ordered.
	// far, unless it is nil, takes the place of fn, and farText of the params.
	far     Far
	farText string
}

var rawType = reflect.TypeFor[func(context.Context, []any, map[string]any) (any, error)]()

// IsRaw reports whether a function has the type of a gopy.Func.
func IsRaw(typ reflect.Type) bool { return typ.Kind() == reflect.Func && typ.ConvertibleTo(rawType) }

// compile returns the signature of a tool or, if receiver is not nil, of a method of that type. IsHandle
// says which types are not taken apart.
func compile(spec Spec, receiver reflect.Type, isHandle func(reflect.Type) bool) (*signature, error) {
	if far, ok := spec.Func.(Far); ok {
		return compileFar(far, receiver)
	}
	s := &signature{fn: reflect.ValueOf(spec.Func), contextAt: -1, receiver: receiver, isMethod: receiver != nil, async: spec.Async, doc: spec.Doc}
	if s.fn.Kind() != reflect.Func || s.fn.IsNil() {
		return nil, fmt.Errorf("a tool's Func must be a function, not %T", spec.Func)
	}
	typ := s.fn.Type()
	_, s.ordered = spec.Func.(Ordered)
	s.ins, s.results = slices.Collect(typ.Ins()), slices.Collect(typ.Outs())
	if at := slices.Index(s.ins, reflect.TypeFor[context.Context]()); at == 0 || at == 1 && s.isMethod {
		s.contextAt, s.ins = at, slices.Delete(s.ins, at, at+1)
	}
	if last := len(s.results) - 1; last >= 0 && s.results[last] == reflect.TypeFor[error]() {
		s.fails, s.results = true, s.results[:last]
	}
	if s.isMethod && (len(s.ins) == 0 || !receiver.AssignableTo(s.ins[0])) {
		return nil, fmt.Errorf("a method's first parameter must take a Go %s", receiver)
	}
	for _, in := range s.own() {
		if kind := in.Kind(); (kind == reflect.Chan || kind == reflect.Func || kind == reflect.UnsafePointer) && !isHandle(in) {
			return nil, fmt.Errorf("no Python value can be a Go %s", in)
		}
	}
	return s, s.findParams(spec, isHandle)
}

// own returns the Go types that the params fill.
func (s *signature) own() []reflect.Type {
	if s.isMethod {
		return s.ins[1:]
	}
	return s.ins
}

func (s *signature) findParams(spec Spec, isHandle func(reflect.Type) bool) (err error) {
	switch {
	case spec.Params != "" && spec.Schema != nil:
		return errors.New("a tool has Params or a Schema, and not both")
	case spec.Params != "":
		s.params, err = parseParams(spec.Params)
	case spec.Schema != nil:
		if s.schema, err = parseSchema(spec.Schema); err == nil {
			s.params = s.schema.params()
		}
	}
	if err != nil {
		return err
	}
	own, declared := s.own(), spec.Params != "" || spec.Schema != nil
	fields, isStruct := loneStruct(own, isHandle)
	switch {
	case (IsRaw(s.fn.Type()) || s.ordered) && !s.isMethod:
		if s.delivery = asArgsList; !declared {
			s.params = []param{{name: "args", kind: restByPlace}, {name: "kwargs", kind: restByName}}
		}
		return nil
	case isStruct && !declared:
		s.delivery, s.params, s.foldsFields = asKeys, paramsOfFields(fields), true
		return nil
	case !declared:
		s.params = numberedParams(len(own), s.fn.Type().IsVariadic())
	case spec.Schema != nil && len(own) == 1 && !s.fn.Type().IsVariadic():
		s.delivery = asKeys
		return nil
	case spec.Schema != nil && len(own)+len(s.params) > 0:
		return errors.New("a tool with a Schema must take one struct or map, or be a gopy.Func")
	case isStruct && (len(s.params) != 1 || fieldFor(fields, s.params[0].key) != nil):
		s.delivery = asKeys
		return s.matchFields(fields)
	}
	return s.matchTypes(isHandle)
}

// loneStruct returns the fields of the only type, if that is a struct or a pointer to one, and crosses as a dict.
func loneStruct(types []reflect.Type, isHandle func(reflect.Type) bool) ([]crossing.Field, bool) {
	if len(types) != 1 || isHandle(types[0]) {
		return nil, false
	}
	typ := types[0]
	if typ.Kind() == reflect.Pointer {
		typ = typ.Elem()
	}
	if typ.Kind() != reflect.Struct || crossing.DecodesItself(typ) || crossing.IsFunction(types[0]) {
		return nil, false
	}
	fields, err := crossing.Fields(typ)
	return fields, err == nil
}

func paramsOfFields(fields []crossing.Field) (params []param) {
	for _, field := range fields {
		params = append(params, param{key: field.Key, kind: byName, optional: true, typ: field.Type})
	}
	nameParams(params)
	return params
}

func numberedParams(count int, variadic bool) []param {
	params := make([]param, count)
	for i := range params {
		params[i] = param{name: fmt.Sprint("arg", i+1), kind: byPlace}
	}
	if variadic && count > 0 {
		params[count-1] = param{name: "args", kind: restByPlace}
	}
	return params
}

func (s *signature) matchFields(fields []crossing.Field) error {
	for i := range s.params {
		p := &s.params[i]
		field := fieldFor(fields, p.key)
		if field == nil || p.isRest() {
			return fmt.Errorf("Params has %s, which is no field of the Go %s", p.name, s.own()[0]) //nolint:staticcheck // It is a field's name.
		}
		p.key, p.typ = field.Key, field.Type
	}
	return nil
}

// matchTypes gives each param the type in its place.
func (s *signature) matchTypes(isHandle func(reflect.Type) bool) error {
	own := s.own()
	if len(s.params) != len(own) {
		return fmt.Errorf("Params has %d parameters, and Func %d", len(s.params), len(own)) //nolint:staticcheck // It is a field's name.
	}
	for i, typ := range own {
		p := &s.params[i]
		p.typ = typ
		if p.kind == restByPlace && typ.Kind() != reflect.Slice || p.kind == restByName && typ.Kind() != reflect.Map {
			return fmt.Errorf("a Go %s cannot hold the rest of the arguments", typ)
		} else if p.defaultText == "" || p.fallback == nil {
			continue
		}
		if err := unmetered(isHandle).Decode(p.fallback, reflect.New(typ).Elem()); err != nil {
			return fmt.Errorf("the default of %s%s", p.name, complaint(err))
		}
	}
	return nil
}

// text returns the parameter list. Spell gives one parameter without its stars.
func (s *signature) text(spell func(p *param) string) string {
	var parts []string
	if s.isMethod {
		parts = append(parts, s.receiverName())
	}
	for i := range s.params {
		p := &s.params[i]
		if p.kind == byName && (i == 0 || s.params[i-1].kind < restByPlace) {
			parts = append(parts, "*")
		}
		parts = append(parts, [restByName + 1]string{restByPlace: "*", restByName: "**"}[p.kind]+spell(p))
		if p.kind == byPlace && (i+1 == len(s.params) || s.params[i+1].kind != byPlace) {
			parts = append(parts, "/")
		}
	}
	return "(" + strings.Join(parts, ", ") + ")"
}

// plainText returns the parameter list without annotations.
func (s *signature) plainText() string {
	if s.farText != "" {
		return s.farText
	}
	return s.text(plainParam)
}

func (s *signature) receiverName() string {
	return unusedName("self", func(name string) bool {
		return slices.ContainsFunc(s.params, func(p param) bool { return p.name == name })
	})
}
