package main

// This file fits a server's schemas to the reader of a tool's.

import (
	"bytes"
	"encoding/json"
	"slices"
)

// A schema has its keywords as they were written.
type schema map[string]json.RawMessage

// maxNesting bounds the time of rewrite. What lies deeper stays as it is.
const maxNesting = 16

// spellNull makes OpenAPI's nullable a type. It drops a default of null that the type refuses, as pydantic writes for x: str = None.
func (s schema) spellNull() {
	if s["type"] == nil || bytes.Contains(s["type"], []byte(`"null"`)) {
		return
	} else if string(s["nullable"]) == "true" {
		s["type"] = slices.Concat([]byte(`[`), bytes.Trim(s["type"], "[]"), []byte(`, "null"]`))
	} else if string(s["default"]) == "null" {
		delete(s, "default")
	}
}

// dropDefault keeps a call from filling it in. To a server, an argument that is absent may mean something else.
func (s schema) dropDefault() { delete(s, "default") }

// rewrite changes a schema and those within it, and keeps the order of properties.
func rewrite(text json.RawMessage, change func(schema), depth int) json.RawMessage {
	var s schema
	if depth > maxNesting || json.Unmarshal(text, &s) != nil || s == nil {
		return text
	}
	change(s)
	within := func(part json.RawMessage) json.RawMessage { return rewrite(part, change, depth+1) }
	for keyword, value := range s {
		switch keyword {
		case "items", "additionalProperties":
			s[keyword] = within(value)
		case "properties", "$defs", "definitions", "allOf", "anyOf", "oneOf":
			s[keyword] = replaceEach(value, within)
		}
	}
	if changed, err := json.Marshal(s); err == nil {
		return changed
	}
	return text
}

// replaceEach replaces the values in a valid object or array.
func replaceEach(text json.RawMessage, replace func(json.RawMessage) json.RawMessage) (replaced json.RawMessage) {
	decoder, copied := json.NewDecoder(bytes.NewReader(text)), 0
	for open, _ := decoder.Token(); decoder.More(); {
		if open == json.Delim('{') {
			_, _ = decoder.Token() // The key.
		}
		var value json.RawMessage
		if decoder.Decode(&value) != nil {
			return text
		}
		end := int(decoder.InputOffset())
		replaced = append(append(replaced, text[copied:end-len(value)]...), replace(value)...)
		copied = end
	}
	return append(replaced, text[copied:]...)
}
