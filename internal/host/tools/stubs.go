package tools

// This file describes a host's members as Python source, for a model to read.

import (
	"cmp"
	"fmt"
	"maps"
	"reflect"
	"slices"
	"strings"

	"github.com/gopy/gopy/ast"
	"github.com/gopy/gopy/internal/wtf8"
)

// A stubs collects the text, and what it refers to.
type stubs struct {
	handles []Member
	imports map[string]map[string]bool // The names, by module.
	taken   map[string]bool
	// annotations has those of the structs and schemas that have been met.
	annotations map[any]string
	records     []string
}

// A SpecWithResult is a member for Stubs alone: a tool, and the JSON Schema of the object that it returns.
type SpecWithResult struct {
	Spec
	// Result is passed over if it cannot be read.
	Result []byte
}

// Stubs returns the source that describes members, which are in order of module.
func Stubs(members []Member) string {
	s := &stubs{imports: map[string]map[string]bool{}, taken: map[string]bool{}, annotations: map[any]string{}}
	for _, m := range members {
		if spec, ok := m.Value.(HandleSpec); ok && spec.Type != nil {
			s.handles = append(s.handles, m)
		}
		s.taken[m.Name] = true
	}
	var blocks []string
	for len(members) > 0 {
		module, count := members[0].Module, 1
		for count < len(members) && members[count].Module == module {
			count++
		}
		if module != "" {
			blocks = append(blocks, fmt.Sprintf("# The following are in a module: import %s\n", comment(module)))
		}
		for _, m := range basesFirst(members[:count]) {
			blocks = append(blocks, s.member(m))
		}
		members = members[count:]
	}
	if len(blocks) == 0 {
		return ""
	}
	header := "from __future__ import annotations\n"
	for _, module := range slices.Sorted(maps.Keys(s.imports)) {
		header += fmt.Sprintf("from %s import %s\n", module, strings.Join(slices.Sorted(maps.Keys(s.imports[module])), ", "))
	}
	return strings.Join(slices.Concat([]string{header}, s.records, blocks), "\n")
}

// comment returns text as it can stand on one line.
func comment(text string) string {
	quoted := ast.Repr(wtf8.Repair(text))
	return quoted[1 : len(quoted)-1]
}

func (s *stubs) use(module, name string) string {
	if s.imports[module] == nil {
		s.imports[module] = map[string]bool{}
	}
	s.imports[module][name] = true
	return name
}

func (s *stubs) isHandle(typ reflect.Type) bool {
	return slices.ContainsFunc(s.handles, func(m Member) bool { return m.Value.(HandleSpec).Type == typ })
}

func (s *stubs) member(m Member) string {
	if !isName(m.Name) {
		return fmt.Sprintf("# %s is not a Python name.\n", pythonText(m.Name))
	}
	switch spec := m.Value.(type) {
	case Spec:
		return s.function(m.Name, SpecWithResult{Spec: spec}, nil, "")
	case SpecWithResult:
		return s.function(m.Name, spec, nil, "")
	case ExceptionSpec:
		base := cmp.Or(spec.Base[strings.LastIndexByte(spec.Base, '.')+1:], "Exception")
		return fmt.Sprintf("class %s(%s):%s", m.Name, asName(base), body(spec.Doc, ""))
	case HandleSpec:
		var methods string
		for _, name := range slices.Sorted(maps.Keys(spec.Methods)) {
			if isName(name) && spec.Type != nil {
				methods += s.function(name, SpecWithResult{Spec: spec.Methods[name]}, spec.Type, "    ")
			}
		}
		if spec.Doc == "" && methods != "" {
			return fmt.Sprintf("class %s:\n%s", m.Name, methods)
		}
		return fmt.Sprintf("class %s:%s%s", m.Name, body(spec.Doc, ""), methods)
	case nil:
		return m.Name + ": None\n"
	}
	return fmt.Sprintf("%s: %s\n", m.Name, s.ofType(reflect.TypeOf(m.Value), m.Name))
}

func (s *stubs) function(name string, spec SpecWithResult, receiver reflect.Type, indent string) string {
	sig, err := compile(spec.Spec, receiver, s.isHandle)
	if err != nil {
		return fmt.Sprintf("%s%s = ...  # It cannot be called: %s\n", indent, name, comment(err.Error()))
	}
	params := sig.text(func(p *param) string {
		text := p.name
		if annotation := s.ofParam(p, name+"_"+p.name); annotation != "" {
			text += ": " + annotation
		}
		if p.optional && text == p.name {
			return plainParam(p)
		} else if p.optional {
			text += " = " + p.shownDefault()
		}
		return text
	})
	keyword := "def"
	if sig.async {
		keyword = "async def"
	}
	var result string
	if described, err := parseSchema(spec.Result); err == nil {
		result = s.ofSchema(described, name+"_result")
	} else {
		result = s.ofTypes(sig.results, name+"_result")
	}
	return fmt.Sprintf("%s%s %s%s -> %s:%s", indent, keyword, name, params, result, body(sig.docstring(), indent))
}

func (p *param) shownDefault() string { return cmp.Or(p.defaultText, "...") }

// docstring returns the tool's own words, and those of its schema.
func (s *signature) docstring() string {
	doc, heading := strings.TrimSpace(s.doc), "\n\nArgs:"
	if s.schema != nil {
		doc = cmp.Or(doc, s.schema.Description)
	}
	for _, p := range s.params {
		if p.schema != nil && p.schema.Description != "" {
			doc += heading + "\n    " + p.name + ": " + strings.ReplaceAll(p.schema.Description, "\n", "\n        ")
			heading = ""
		}
	}
	return strings.TrimSpace(doc)
}

// body returns what follows the colon of a definition: a docstring that nothing in doc can leave, or an ellipsis.
func body(doc, indent string) string {
	if doc = strings.TrimSpace(strings.ReplaceAll(doc, "\r\n", "\n")); doc == "" {
		return " ...\n"
	}
	indent += "    "
	lines := strings.Split(doc, "\n")
	for i, line := range lines {
		parts := strings.Split(line, "'") // So that no quotation mark is escaped.
		for j, part := range parts {
			parts[j] = comment(part)
		}
		if lines[i] = strings.Join(parts, "'"); i > 0 && line != "" {
			lines[i] = indent + lines[i]
		}
	}
	text := strings.ReplaceAll(strings.Join(lines, "\n"), `"""`, `\"\"\"`)
	if len(lines) > 1 {
		text += "\n" + indent
	} else if strings.HasSuffix(text, `"`) {
		text += " "
	}
	return "\n" + indent + `"""` + text + `"""` + "\n"
}
