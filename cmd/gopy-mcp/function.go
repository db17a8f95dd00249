package main

// This file makes a server's tool an async function.

import (
	"cmp"
	"context"
	"encoding/json"
	"fmt"
	"reflect"

	"github.com/gopy/gopy"
	"github.com/gopy/gopy/cmd/gopy-mcp/internal/upstream"
	"github.com/gopy/gopy/internal/budget"
	"github.com/gopy/gopy/internal/host/cli"
	"github.com/gopy/gopy/internal/host/tools"
	"github.com/gopy/gopy/internal/journal"
)

const (
	// toolError names the exception of a call that has failed.
	toolError    = "ToolError"
	maxDoc       = 8 << 10
	maxArguments = 64 << 20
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
	f.tool = gopy.Tool{Doc: shorten(cmp.Or(listed.Description, listed.Title), maxDoc), Async: true, Func: tools.Ordered(f.call)}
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

func (f *function) call(ctx context.Context, _ []any, keywords journal.Dict) (any, error) {
	arguments, err := (&tools.JSONWriter{Room: maxArguments, Base64: true}).Marshal(keywords)
	if err != nil {
		return nil, cli.Unwritable(f.name, maxArguments, err)
	}
	value, err := f.server.Call(ctx, f.listed.Name, arguments)
	if err != nil {
		return nil, cmp.Or[error](ctx.Err(), &gopy.Exception{Type: toolError, Message: err.Error()})
	}
	return value, nil
}
