package tools

// This file spells Go types and schemas as Python's annotations.

import (
	"encoding"
	"encoding/json"
	"fmt"
	"math/big"
	"reflect"
	"slices"
	"strings"

	"github.com/gopy/gopy/internal/host/crossing"
)

// maxAnnotation keeps definitions that are shared from making a stub exponentially long.
const maxAnnotation = 2000

// ofParam returns "" if nothing is known. Hint names a dict that has no name, here and below.
func (s *stubs) ofParam(p *param, hint string) string {
	switch {
	case p.annotation != "":
		return p.annotation
	case p.schema != nil && p.isRest():
		return s.ofSchema(p.schema.AdditionalProperties, hint)
	case p.schema != nil:
		return s.ofSchema(p.schema, hint)
	case p.typ == nil:
		return ""
	case p.isRest():
		return s.ofType(p.typ.Elem(), hint)
	case p.typ.Kind() == reflect.Pointer && p.defaultText == "None" && s.isHandle(p.typ):
		return s.ofType(p.typ, hint) + " | None"
	}
	return s.ofType(p.typ, hint)
}

func (s *stubs) ofTypes(types []reflect.Type, hint string) string {
	names := make([]string, len(types))
	for i, typ := range types {
		names[i] = s.ofType(typ, hint)
	}
	switch len(names) {
	case 0:
		return "None"
	case 1:
		return names[0]
	}
	return "tuple[" + strings.Join(names, ", ") + "]"
}

func marshalsAs[T any](typ reflect.Type) bool {
	return typ.Kind() != reflect.Pointer && reflect.PointerTo(typ).Implements(reflect.TypeFor[T]())
}

func (s *stubs) ofType(typ reflect.Type, hint string) string {
	if known, ok := s.annotations[typ]; ok {
		return known
	}
	kind := crossing.KindFor(typ)
	switch at := handleIndex(s.handles, func(m Member) reflect.Type { return m.Value.(HandleSpec).Type }, typ); {
	case at >= 0:
		return asName(s.handles[at].Name)
	case typ == reflect.TypeFor[*big.Int]():
		return "int"
	case kind == "datetime" && typ.Kind() == reflect.Struct || kind == "timedelta" && typ.Kind() == reflect.Int64:
		return s.use("datetime", kind)
	case crossing.IsFunction(typ):
		return s.use("collections.abc", "Callable")
	case marshalsAs[json.Marshaler](typ):
		return s.use("typing", "Any")
	case marshalsAs[encoding.TextMarshaler](typ):
		return "str"
	case typ.Kind() == reflect.Struct:
		return s.ofStruct(typ, hint)
	case kind == "bytes" || typ.Kind() == reflect.String || typ.Kind() <= reflect.Complex128:
		return kind
	}
	s.annotations[typ] = "Any" // For a type that contains itself.
	text := s.ofContainer(typ, hint)
	if s.annotations[typ] = text; strings.Contains(text, "Any") {
		s.use("typing", "Any")
	}
	return text
}

func (s *stubs) ofContainer(typ reflect.Type, hint string) string {
	switch kind := typ.Kind(); {
	case kind == reflect.Pointer:
		return strings.TrimSuffix(s.ofType(typ.Elem(), hint), " | None") + " | None"
	case kind == reflect.Slice || kind == reflect.Array:
		return "list[" + s.ofType(typ.Elem(), hint) + "]"
	case kind == reflect.Map:
		return "dict[" + s.ofType(typ.Key(), hint) + ", " + s.ofType(typ.Elem(), hint) + "]"
	case IsSequence(typ):
		types, _ := itemTypes(typ)
		return s.use("collections.abc", "Iterator") + "[" + s.ofTypes(types, hint) + "]"
	}
	return "Any"
}

// A key is one of a TypedDict.
type key struct {
	name, annotation, doc string
	optional              bool
}

// reserved are the names that the stubs themselves may use.
var reserved = strings.Fields(`Any Callable Iterator Literal NotRequired TypedDict datetime timedelta Exception`)

// newName returns a name for a class, in the style of one.
func (s *stubs) newName(hint string) string {
	var name string
	for word := range strings.SplitSeq(asName(hint), "_") {
		if word != "" && 'a' <= word[0] && word[0] <= 'z' {
			word = string(word[0]-'a'+'A') + word[1:]
		}
		name += word
	}
	name = unusedName(asName(name), func(name string) bool { return s.taken[name] || slices.Contains(reserved, name) || !isName(name) })
	s.taken[name] = true
	return name
}

func (s *stubs) ofStruct(typ reflect.Type, hint string) string {
	if own, _, _ := strings.Cut(typ.Name(), "["); own != "" {
		hint = own
	}
	name := s.newName(hint)
	s.annotations[typ] = name
	fields, _ := crossing.Fields(typ) // Such a struct cannot cross, and then says why.
	keys := make([]key, len(fields))
	for i, f := range fields {
		keys[i] = key{name: f.Key, annotation: s.ofType(f.Type, name+"_"+f.Key), optional: f.Optional}
	}
	s.addRecord(name, keys)
	return name
}

func (s *stubs) addRecord(name string, keys []key) {
	asClass := !slices.ContainsFunc(keys, func(k key) bool { return !isName(k.name) || strings.HasPrefix(k.name, "__") })
	var lines string
	for _, k := range keys {
		if k.optional {
			k.annotation = s.use("typing", "NotRequired") + "[" + k.annotation + "]"
		}
		if k.doc != "" {
			k.doc = "  # " + comment(k.doc)
		}
		if asClass {
			lines += fmt.Sprintf("    %s: %s%s\n", k.name, k.annotation, k.doc)
		} else {
			lines += fmt.Sprintf("    %s: %s,%s\n", pythonText(k.name), pythonText(k.annotation), k.doc)
		}
	}
	switch base := s.use("typing", "TypedDict"); {
	case len(keys) == 0:
		lines = fmt.Sprintf("class %s(%s): ...\n", name, base)
	case asClass:
		lines = fmt.Sprintf("class %s(%s):\n%s", name, base, lines)
	default:
		lines = fmt.Sprintf("%s = %s('%[1]s', {\n%[3]s})\n", name, base, lines)
	}
	s.records = append(s.records, lines)
}

func (s *stubs) ofSchema(c *schema, hint string) string {
	text, known := s.annotations[c]
	if c != nil && !known {
		s.annotations[c] = "" // For one that contains itself.
		text = strings.Join(s.options(c, hint), " | ")
		s.annotations[c] = text
	}
	if text == "" || len(text) > maxAnnotation {
		return s.use("typing", "Any")
	}
	return text
}

// options returns the members of a union, or none for any value.
func (s *stubs) options(c *schema, hint string) (options []string) {
	isContainer := func(choice any) bool { return hasType(choice, "array") || hasType(choice, "object") }
	switch {
	case len(c.choices) > 0 && !slices.ContainsFunc(c.choices, isContainer):
		return []string{s.use("typing", "Literal") + pythonText(c.choices)}
	case c.Type == nil && c.Properties != nil:
		return []string{s.ofObject(c, hint)}
	case c.Type == nil && c.target != nil:
		return []string{s.ofSchema(c.target, hint)}
	case c.Type == nil && len(c.AllOf) == 1:
		return []string{s.ofSchema(c.AllOf[0], hint)}
	case c.Type == nil:
		for _, option := range slices.Concat(c.AnyOf, c.OneOf) {
			options = append(options, s.ofSchema(option, hint))
		}
	}
	for _, name := range c.Type {
		switch name {
		case "array":
			options = append(options, "list["+s.ofSchema(c.Items, hint)+"]")
		case "object":
			options = append(options, s.ofObject(c, hint))
		default:
			if pythonTypes[name] == "" {
				return nil
			}
			options = append(options, pythonTypes[name])
		}
	}
	return slices.Compact(options)
}

func (s *stubs) ofObject(c *schema, hint string) string {
	if c.Properties == nil {
		return "dict[str, " + s.ofSchema(c.AdditionalProperties, hint) + "]"
	} else if c.Title != "" {
		hint = c.Title
	}
	name := s.newName(hint)
	s.annotations[c] = name
	keys := make([]key, len(c.Properties))
	for i, p := range c.Properties {
		keys[i] = key{p.key, s.ofSchema(p.schema, name+"_"+p.key), p.schema.Description, !slices.Contains(c.Required, p.key)}
	}
	s.addRecord(name, keys)
	return name
}
