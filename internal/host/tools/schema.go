package tools

// This file reads the part of JSON Schema that says what type a value has.

import (
	"bytes"
	"cmp"
	"encoding/json"
	"errors"
	"fmt"
	"maps"
	"math/big"
	"slices"
	"strings"
	"time"

	"github.com/gopy/gopy/ast"
	"github.com/gopy/gopy/internal/budget"
	"github.com/gopy/gopy/internal/host/crossing"
	"github.com/gopy/gopy/internal/journal"
	"github.com/gopy/gopy/internal/wtf8"
)

// A schema that is nil takes any value.
type schema struct {
	Type                        typeNames
	Title, Description          string
	Enum                        []json.RawMessage
	Const, Default              json.RawMessage
	Properties                  properties
	Required                    []string
	AdditionalProperties, Items *schema
	// These take values away from AdditionalProperties and Items, which are then not checked.
	PatternProperties, PrefixItems json.RawMessage
	AllOf, AnyOf, OneOf            []*schema
	Ref                            string             `json:"$ref"`
	Defs                           map[string]*schema `json:"$defs"`
	Definitions                    map[string]*schema

	never   bool // It is the schema false.
	target  *schema
	choices []any // Of Enum or Const.
}

// UnmarshalJSON also takes the schemas true and false, and the old form of PrefixItems.
func (s *schema) UnmarshalJSON(data []byte) error {
	type fields schema
	if s.never = data[0] == 'f'; data[0] == 't' || data[0] == 'f' || data[0] == '[' {
		return nil
	}
	return json.Unmarshal(data, (*fields)(s))
}

type typeNames []string

func (t *typeNames) UnmarshalJSON(data []byte) error {
	if data[0] == '"' {
		data = slices.Concat([]byte("["), data, []byte("]"))
	}
	return json.Unmarshal(data, (*[]string)(t))
}

type property struct {
	key    string
	schema *schema
}

// properties are in the order in which they were written.
type properties []property

func (p *properties) UnmarshalJSON(data []byte) error {
	decoder := json.NewDecoder(bytes.NewReader(data))
	if open, _ := decoder.Token(); open != json.Delim('{') && open != nil {
		return errors.New("properties must be an object")
	}
	for seen := map[json.Token]bool{}; decoder.More(); {
		key, _ := decoder.Token() // Unmarshal has found the text valid.
		each := property{key: key.(string), schema: new(schema)}
		if err := decoder.Decode(each.schema); err != nil {
			return err
		} else if seen[key] {
			return fmt.Errorf("it has the property %s twice", ast.Repr(each.key))
		}
		*p, seen[key] = append(*p, each), true
	}
	return nil
}

func parseSchema(text []byte) (*schema, error) {
	root := new(schema)
	if err := json.Unmarshal(text, root); err != nil {
		return nil, fmt.Errorf("cannot read Schema: %w", err)
	}
	root.link(root)
	if root = root.resolved(); root == nil || root.Type != nil && !slices.Contains(root.Type, "object") {
		return nil, errors.New("cannot read Schema: it must describe an object")
	}
	return root, nil
}

// link follows the references to the root and its definitions. Any other takes any value.
func (s *schema) link(root *schema) {
	if s == nil {
		return
	}
	if name, ok := strings.CutPrefix(s.Ref, "#/$defs/"); ok {
		s.target = root.Defs[name]
	} else if name, ok := strings.CutPrefix(s.Ref, "#/definitions/"); ok {
		s.target = root.Definitions[name]
	} else if s.Ref == "#" {
		s.target = root
	}
	if s.target != nil && s.target != root && s.target.Title == "" {
		s.target.Title = s.Ref[strings.LastIndexByte(s.Ref, '/')+1:]
	}
	if s.Const != nil {
		s.Enum = []json.RawMessage{s.Const}
	}
	for _, choice := range s.Enum {
		s.choices = append(s.choices, fromJSON(choice))
	}
	if s.PatternProperties != nil {
		s.AdditionalProperties = new(schema)
	}
	if s.PrefixItems != nil {
		s.Items = nil
	}
	parts := slices.Concat([]*schema{s.AdditionalProperties, s.Items}, s.AllOf, s.AnyOf, s.OneOf,
		slices.Collect(maps.Values(s.Defs)), slices.Collect(maps.Values(s.Definitions)))
	for _, p := range s.Properties {
		parts = append(parts, p.schema)
	}
	for _, part := range parts {
		part.link(root)
	}
}

// maxHops bounds the references and combinations between a value and the schema of its type.
const maxHops = 16

func (s *schema) resolved() *schema {
	for hops := 0; s != nil && s.target != nil && s.Type == nil && hops < maxHops; hops++ {
		s = s.target
	}
	return s
}

// fromJSON returns valid JSON as its Python value would cross to Go.
func fromJSON(text json.RawMessage) any {
	var value any
	var integer int64
	if json.Unmarshal(text, &value) != nil || value == nil {
		return nil
	} else if json.Unmarshal(text, &integer) == nil {
		return integer
	}
	switch value := value.(type) {
	case []any:
		var items []json.RawMessage
		_ = json.Unmarshal(text, &items) // It has just been read.
		for i, item := range items {
			value[i] = fromJSON(item)
		}
	case map[string]any:
		var entries map[string]json.RawMessage
		_ = json.Unmarshal(text, &entries) // It has just been read.
		for key, item := range entries {
			value[key] = fromJSON(item)
		}
	}
	return value
}

// pythonText returns the literal for a value from fromJSON.
func pythonText(value any) string {
	var parts []string
	switch value := value.(type) {
	case string:
		return ast.Repr(wtf8.Repair(value))
	case []any:
		for _, item := range value {
			parts = append(parts, pythonText(item))
		}
		return "[" + strings.Join(parts, ", ") + "]"
	case map[string]any:
		for _, key := range slices.Sorted(maps.Keys(value)) {
			parts = append(parts, pythonText(key)+": "+pythonText(value[key]))
		}
		return "{" + strings.Join(parts, ", ") + "}"
	}
	return ast.Repr(value)
}

// params returns the properties, those that are required first. Other keywords are taken only if the
// schema says so, or has no properties, since they are most often mistakes.
func (s *schema) params() []param {
	var required, optional []param
	for _, each := range s.Properties {
		p := param{key: each.key, kind: byEither, schema: each.schema}
		if p.optional = !slices.Contains(s.Required, p.key); !p.optional {
			required = append(required, p)
			continue
		} else if each.schema.Default != nil {
			p.fallback = fromJSON(each.schema.Default)
			p.defaultText = pythonText(p.fallback)
		}
		optional = append(optional, p)
	}
	for _, key := range s.Required {
		if !slices.ContainsFunc(required, func(p param) bool { return p.key == key }) {
			required = append(required, param{key: key, kind: byEither})
		}
	}
	params := slices.Concat(required, optional)
	nameParams(params)
	if more := s.AdditionalProperties; more != nil && !more.never || more == nil && s.Properties == nil && len(s.AllOf)+len(s.AnyOf)+len(s.OneOf) > 0 {
		name := unusedName("kwargs", func(name string) bool {
			return slices.ContainsFunc(params, func(p param) bool { return p.name == name })
		})
		params = append(params, param{name: name, kind: restByName, schema: &schema{AdditionalProperties: more}})
	}
	return params
}

var pythonTypes = map[string]string{
	"null": "None", "boolean": "bool", "integer": "int", "number": "float", "string": "str", "array": "list", "object": "dict",
}

func hasType(value any, name string) bool {
	switch value := value.(type) {
	case nil:
		return name == "null"
	case bool:
		return name == "boolean"
	case int64, *big.Int:
		return name == "integer" || name == "number"
	case float64:
		return name == "number" || name == "integer" && value == float64(int64(value))
	case json.Number, time.Duration:
		return name == "number"
	case string, []byte, time.Time:
		return name == "string"
	case []any:
		return name == "array"
	case map[string]any, map[any]any, journal.Dict:
		return name == "object"
	}
	return false
}

// validate checks types, choices and keys. Bounds, patterns and formats are left to the tool.
func (s *schema) validate(meter budget.Meter, value any, hops int) error {
	if err := meter.Spend(1); s == nil || err != nil || hops > maxHops || value == (crossing.Unknown{}) {
		return err
	}
	switch {
	case s.never:
		return crossing.Refuse("is not expected")
	case s.Type != nil && !slices.ContainsFunc(s.Type, func(name string) bool { return hasType(value, name) }):
		names := make([]string, len(s.Type))
		for i, name := range s.Type {
			names[i] = cmp.Or(pythonTypes[name], name)
		}
		return crossing.Mismatch(strings.Join(names, " or "), value)
	case s.choices != nil && !slices.ContainsFunc(s.choices, func(choice any) bool { return mayEqual(choice, value) }):
		return crossing.Refuse("must be one of %s", pythonText(s.choices))
	}
	for _, part := range append(slices.Clip(s.AllOf), s.target) {
		if err := part.validate(meter, value, hops+1); err != nil {
			return err
		}
	}
	return cmp.Or(validateAny(meter, s.AnyOf, value, hops), validateAny(meter, s.OneOf, value, hops), s.validateParts(meter, value))
}

// mayEqual compares scalars. Containers pass if both are of one kind.
func mayEqual(choice, value any) bool {
	switch choice := choice.(type) {
	case []any:
		return hasType(value, "array")
	case map[string]any:
		return hasType(value, "object")
	case int64:
		return value == choice || value == float64(choice)
	case float64:
		return value == choice || float64(int64(choice)) == choice && value == int64(choice)
	}
	return choice == value
}

func validateAny(meter budget.Meter, options []*schema, value any, hops int) (first error) {
	for _, option := range options {
		err := option.validate(meter, value, hops+1)
		if _, refused := errors.AsType[*crossing.Error](err); !refused {
			return err
		}
		first = cmp.Or(first, err)
	}
	return first
}

func (s *schema) validateParts(meter budget.Meter, value any) error {
	if items, ok := value.([]any); ok {
		for i := 0; i < len(items) && s.Items != nil; i++ {
			if err := s.Items.validate(meter, items[i], 0); err != nil {
				return crossing.Within(err, "[%d]", i)
			}
		}
		return nil
	} else if s.Properties == nil && s.Required == nil && s.AdditionalProperties == nil {
		return nil
	}
	missing := slices.Clone(s.Required)
	isDict, err := crossing.EachEntry(meter, value, func(key, item any) error {
		missing = slices.DeleteFunc(missing, func(name string) bool { return key == name })
		if at := slices.IndexFunc(s.Properties, func(p property) bool { return key == p.key }); at >= 0 {
			return s.Properties[at].schema.validate(meter, item, 0)
		}
		return s.AdditionalProperties.validate(meter, item, 0)
	})
	if isDict && err == nil && len(missing) > 0 {
		return crossing.Refuse("must have the key %s", pythonText(missing[0]))
	}
	return err
}
