package main

// This file makes a server's tool an async function.

import (
	"cmp"
	"context"
	"encoding/json"
	"errors"
	"fmt"
	"math"
	"math/big"
	"reflect"
	"time"

	"github.com/gopy/gopy"
	"github.com/gopy/gopy/ast"
	"github.com/gopy/gopy/cmd/gopy-mcp/internal/upstream"
	"github.com/gopy/gopy/internal/budget"
	"github.com/gopy/gopy/internal/host/tools"
)

const (
	// toolError names the exception of a call that has failed.
	toolError = "ToolError"
	maxDoc    = 8 << 10
	// maxSchema bounds the time that reading one takes, which grows faster than its size.
	maxSchema = 128 << 10
)

var anyKeywords = json.RawMessage(`{"additionalProperties": true}`)

// A function is a tool of a module.
type function struct {
	module, name string
	server       *upstream.Server
	listed       upstream.Tool
	tool         gopy.Tool
	schema       json.RawMessage // That of tool, with the defaults that a stub shows.
}

func newFunction(m *module, name string, listed upstream.Tool) *function {
	f := &function{module: m.name, name: name, server: m.server, listed: listed}
	f.tool = gopy.Tool{Doc: shorten(cmp.Or(listed.Description, listed.Title), maxDoc), Async: true, Func: f.call}
	if why := f.readSchema(); why != "" {
		f.tool.Schema, f.schema = anyKeywords, anyKeywords
		f.tool.Doc += fmt.Sprintf("\n\nIts keywords are not checked (%s). Their schema is:\n%s", shorten(why, 200), shorten(string(listed.InputSchema), maxDoc))
	}
	return f
}

// readSchema sets the tool's schema, or returns why it cannot.
func (f *function) readSchema() (why string) {
	text := f.listed.InputSchema
	if len(text) > maxSchema {
		return "the schema exceeds the limit of " + budget.FormatBytes(maxSchema)
	}
	keys := schema{}
	if text != nil && string(text) != "null" && json.Unmarshal(text, &keys) != nil {
		return "the schema is not an object"
	}
	if keys["properties"] == nil && keys["additionalProperties"] == nil { // It says nothing against any keyword.
		keys["additionalProperties"] = json.RawMessage("true")
		text, _ = json.Marshal(keys) // It has just been read.
	}
	f.schema = rewrite(text, schema.spellNull, 0)
	f.tool.Schema = rewrite(f.schema, schema.dropDefault, 0)
	return tools.Serve(f.spec(), nil, func(reflect.Type) bool { return false }).Invalid
}

func (f *function) standsFor(listed upstream.Tool) bool { return reflect.DeepEqual(f.listed, listed) }

func (f *function) path() string { return f.module + "." + f.name }

func (f *function) spec() tools.Spec {
	return tools.Spec{Doc: f.tool.Doc, Schema: f.schema, Async: true, Func: f.tool.Func}
}

// stubs describes functions, which are in order of module, as Python source.
func stubs(functions []*function) string {
	members := make([]tools.Member, len(functions))
	for i, f := range functions {
		spec := tools.SpecWithResult{Spec: f.spec()}
		if len(f.listed.OutputSchema) <= maxSchema {
			spec.Result = rewrite(f.listed.OutputSchema, schema.spellNull, 0)
		}
		members[i] = tools.Member{Module: f.module, Name: f.name, Value: spec}
	}
	return tools.Stubs(members)
}

func (f *function) call(ctx context.Context, keywords map[string]any) (any, error) {
	plain, err := forJSON(keywords)
	var arguments json.RawMessage
	if err == nil {
		arguments, err = json.Marshal(plain)
	}
	if err != nil {
		return nil, &gopy.Exception{Type: "TypeError", Message: fmt.Sprintf("%s() takes only what JSON can hold: %v", f.name, err)}
	}
	value, err := f.server.Call(ctx, f.listed.Name, arguments)
	if err != nil {
		return nil, cmp.Or[error](ctx.Err(), &gopy.Exception{Type: toolError, Message: err.Error()})
	}
	return value, nil
}

// forJSON returns a value that has crossed as one that encoding/json writes faithfully.
func forJSON(value any) (_ any, err error) {
	switch value := value.(type) {
	case nil, bool, int64, *big.Int, json.Number, string, []byte, time.Time:
		return value, nil
	case float64:
		if math.IsNaN(value) || math.IsInf(value, 0) {
			return nil, fmt.Errorf("it was given %s", ast.Repr(value))
		}
		return json.Number(ast.Repr(value)), nil // Go would write 1.0 as 1.
	case time.Duration:
		return value.Seconds(), nil
	case []any:
		items := make([]any, len(value))
		for i := 0; i < len(value) && err == nil; i++ {
			items[i], err = forJSON(value[i])
		}
		return items, err
	case map[string]any:
		return objectForJSON(value)
	case map[any]any:
		return objectForJSON(value)
	case *gopy.Function:
		return nil, errors.New("it was given a function")
	}
	return nil, fmt.Errorf("it was given %v", value)
}

// objectForJSON spells the keys as json.dumps does.
func objectForJSON[K comparable](dict map[K]any) (_ any, err error) {
	object := make(map[string]any, len(dict))
	for key, item := range dict {
		var name string
		switch key := any(key).(type) {
		case string:
			name = key
		case nil:
			name = "null"
		case bool, int64, *big.Int:
			name = fmt.Sprint(key)
		case float64:
			name = ast.Repr(key)
		default:
			return nil, fmt.Errorf("it was given the key %v", key)
		}
		if object[name], err = forJSON(item); err != nil {
			return nil, err
		}
	}
	return object, nil
}
