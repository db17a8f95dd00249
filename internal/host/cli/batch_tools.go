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
)

// A toolSpec declares a tool or, if it has a Base, an exception class. A dotted name puts it in a module.
type toolSpec struct {
	Name, Doc, Base string
	Params          *string
	Schema          *json.RawMessage
	Async           bool
}

// A caller has the host call one of its tools.
type caller func(ctx context.Context, tool string, args []any, kwargs map[string]any) (any, error)

// define adds a line's globals and tools to a Config.
func define(config *gopy.Config, globals map[string]json.RawMessage, tools []toolSpec, call caller) error {
	if len(globals)+len(tools) == 0 {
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
	for _, spec := range tools {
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
	tool.Func = gopy.Func(func(ctx context.Context, args []any, kwargs map[string]any) (any, error) {
		return call(ctx, spec.Name, args, kwargs)
	})
	return tool
}

func stubsOf(config gopy.Config) (gopy.Result, error) {
	text, err := json.Marshal(gopy.Stubs(config))
	return gopy.Result{Value: json.RawMessage(text)}, err
}
