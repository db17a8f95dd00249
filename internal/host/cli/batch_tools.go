package cli

// This file makes the tools that the host of a batch declares.

import (
	"context"
	"encoding/json"
	"errors"
	"fmt"
	"maps"
	"strings"

	"github.com/gopy/gopy"
	"github.com/gopy/gopy/internal/budget"
	"github.com/gopy/gopy/internal/host/tools"
	"github.com/gopy/gopy/internal/journal"
)

// A toolSpec declares a tool or, if it has a Base, an exception class. A dotted name puts it in a module.
type toolSpec struct {
	Name, Doc, Base string
	Params          *string
	Schema          *json.RawMessage
	Async           bool
}

// A caller has the host call one of its tools.
type caller func(ctx context.Context, tool string, args []any, kwargs journal.Dict) (any, error)

// define adds a line's globals and tools to a Config.
func define(config *gopy.Config, globals map[string]json.RawMessage, specs []toolSpec, call caller) error {
	if len(globals)+len(specs) == 0 {
		return nil
	}
	members := map[string]map[string]any{"": {}}
	maps.Copy(members[""], config.Globals)
	for module, attributes := range config.Modules {
		members[module] = maps.Clone(attributes)
	}
	for name, value := range globals {
		members[""][name] = value
	}
	for _, spec := range specs {
		dot := strings.LastIndexByte(spec.Name, '.')
		module, name := spec.Name[:max(dot, 0)], spec.Name[dot+1:]
		if name == "" {
			return errors.New(`each needs a "name"`)
		} else if members[module][name] != nil {
			return fmt.Errorf("%q is defined twice", spec.Name)
		} else if members[module] == nil {
			members[module] = map[string]any{}
		}
		members[module][name] = spec.member(call)
	}
	config.Globals, config.Modules = members[""], members
	delete(members, "")
	return nil
}

func (spec toolSpec) member(call caller) any {
	if spec.Base != "" {
		return gopy.ExceptionClass{Base: spec.Base, Doc: spec.Doc}
	}
	tool := gopy.Tool{Doc: spec.Doc, Async: spec.Async}
	if spec.Params != nil {
		tool.Params = *spec.Params + " " // So that an empty list is one too.
	}
	if spec.Schema != nil {
		tool.Schema = *spec.Schema
	}
	tool.Func = tools.Ordered(func(ctx context.Context, args []any, kwargs journal.Dict) (any, error) {
		return call(ctx, spec.Name, args, kwargs)
	})
	return tool
}

func stubsOf(config gopy.Config) (gopy.Result, error) {
	text, err := json.Marshal(gopy.Stubs(config))
	return gopy.Result{Value: json.RawMessage(text)}, err
}

// A toolCall is a call as the host reads it.
type toolCall struct {
	Tool   string          `json:"tool"`
	Args   json.RawMessage `json:"args"`
	Kwargs json.RawMessage `json:"kwargs"`
}

// newToolCall returns an exception for the script, and null arguments, if a line cannot hold them.
func newToolCall(tool string, args []any, kwargs any) (call toolCall, err error) {
	w := &tools.JSONWriter{Room: maxLine}
	if call.Args, err = w.Marshal(args); err == nil {
		call.Kwargs, err = w.Marshal(kwargs)
	}
	if call.Tool = tool; err != nil {
		return toolCall{Tool: tool}, Unwritable(tool, maxLine, err)
	}
	return call, nil
}

// Unwritable returns the exception for the error of a tools.JSONWriter that had that much room.
func Unwritable(tool string, room int64, err error) error {
	if errors.Is(err, tools.ErrTooLong) {
		return &gopy.Exception{Type: "ValueError", Message: fmt.Sprintf("the arguments of %s() exceed the limit of %s", tool, budget.FormatBytes(room))}
	}
	return &gopy.Exception{Type: "TypeError", Message: fmt.Sprintf("%s() takes only what JSON can hold, and not %v", tool, err)}
}
