package cli

// This file makes the tools that the host of a batch declares, and writes their arguments as JSON.

import (
	"context"
	"encoding/json"
	"errors"
	"fmt"
	"maps"
	"math"
	"math/big"
	"strconv"
	"strings"
	"time"

	"github.com/gopy/gopy"
	"github.com/gopy/gopy/internal/budget"
)

// A toolSpec declares a tool or, if it has a Base, an exception class. A dotted name puts it in a module.
type toolSpec struct {
	Name, Doc, Base string
	Params          *string
	Schema          *json.RawMessage
	Async           bool
}

// define adds a line's globals and tools to a Config.
func define(config *gopy.Config, globals map[string]json.RawMessage, tools []toolSpec, ask func(context.Context, question) (any, error)) error {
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
		members[module][name] = spec.member(ask)
	}
	config.Globals, config.Modules = members[""], members
	delete(members, "")
	return nil
}

func (spec toolSpec) member(ask func(context.Context, question) (any, error)) any {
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
		call, err := newToolCall(spec.Name, args, kwargs)
		if err != nil {
			return nil, err
		}
		return ask(ctx, question{toolCall: &call})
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

// newToolCall returns an exception for the script if JSON cannot hold the arguments.
func newToolCall(tool string, args []any, kwargs map[string]any) (call toolCall, err error) {
	call.Tool = tool
	if call.Args, err = marshalCrossed(args); err == nil {
		call.Kwargs, err = marshalCrossed(kwargs)
	}
	if err != nil {
		return call, &gopy.Exception{Type: "TypeError", Message: fmt.Sprintf("%s() takes only what JSON can hold, and not %v", tool, err)}
	} else if len(call.Args)+len(call.Kwargs) > maxLine {
		message := fmt.Sprintf("the arguments of %s() exceed the limit of %s", tool, budget.FormatBytes(maxLine))
		return toolCall{Tool: tool}, &gopy.Exception{Type: "ValueError", Message: message}
	}
	return call, nil
}

func marshalCrossed(value any) (json.RawMessage, error) {
	plain, err := forJSON(value)
	if err != nil {
		return nil, err
	}
	var text strings.Builder
	err = writeJSON(&text, plain)
	return json.RawMessage(text.String()), err
}

// maxIntBits gives about the 4,300 digits at which json.dumps refuses an int. Writing more cannot be stopped, and takes long.
const maxIntBits = 14284

// forJSON returns a value that has crossed from Python as one that package json writes as json.dumps would.
// Its error names what cannot be written.
func forJSON(value any) (_ any, err error) {
	switch v := value.(type) {
	case nil, bool, int64, string, json.Number, time.Time:
		return v, nil
	case *big.Int:
		if v.BitLen() > maxIntBits {
			return nil, errors.New("an int beyond the limit of 4300 digits")
		}
		return v, nil
	case time.Duration:
		return forJSON(v.Seconds())
	case float64:
		text := strconv.FormatFloat(v, 'g', -1, 64)
		if math.IsNaN(v) || math.IsInf(v, 0) {
			return nil, errors.New("a float that is not finite")
		} else if !strings.ContainsAny(text, ".e") {
			text += ".0"
		}
		return json.Number(text), nil
	case []any:
		items := make([]any, len(v))
		for i := 0; i < len(v) && err == nil; i++ {
			items[i], err = forJSON(v[i])
		}
		return items, err
	case map[string]any:
		return objectForJSON(v)
	case map[any]any:
		return objectForJSON(v)
	case []byte:
		return nil, errors.New("bytes")
	case complex128:
		return nil, errors.New("a complex number")
	}
	return nil, errors.New("a function")
}

func objectForJSON[K comparable](entries map[K]any) (any, error) {
	object := make(map[string]any, len(entries))
	for key, item := range entries {
		name, isText := any(key).(string)
		if !isText {
			text, err := marshalCrossed(key)
			if name = strings.Trim(string(text), "\"\n"); err != nil {
				return nil, err
			}
		}
		var err error
		if _, taken := object[name]; taken {
			return nil, errors.New("a dict in which two keys have the same text")
		} else if object[name], err = forJSON(item); err != nil {
			return nil, err
		}
	}
	return object, nil
}
