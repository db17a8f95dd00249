package gopy

import (
	"context"
	"encoding/json"

	"github.com/gopy/gopy/internal/host/crossing"
	"github.com/gopy/gopy/internal/wtf8"
	"github.com/gopy/gopy/object"
)

// CallJSON runs a script as the module "script", so that its main guard is false, and then
// calls one of its functions, all within one budget. An object as input gives keyword
// arguments, an array positional ones, and nil none. Result.Value is a json.RawMessage.
// A script that exits before the function has returned gives an *ExitError, even with status 0.
//
// With Config.Snippet, function may be empty: the script then runs as by Run, and its value is the JSON.
func CallJSON[S Source](ctx context.Context, name string, source S, function string, input json.RawMessage, config Config) (Result, error) {
	return runOnce(ctx, name, &config, &request{op: opJSON, name: name, source: scriptOf(source), entry: function, input: input})
}

func (s *Session) callJSON(r *request) (any, error) {
	if s.owing = r.entry != "" || !s.config.Snippet; !s.owing {
		v, err := s.runSource(r.name, r.source)
		if err != nil {
			return nil, err
		}
		return s.snippetToJSON(v)
	}
	t := s.t
	args, names, err := s.jsonArguments(r.input)
	if err == nil {
		s.main.Add(t, "__name__", t.Str("script"))
		err = s.m.Modules().SetStr(t, "script", s.main.Value())
	}
	if err == nil {
		_, err = s.runSource(r.name, r.source)
	}
	var v object.Value
	if err == nil {
		v, err = s.global(r.entry)
	}
	if err == nil {
		v, err = s.apply(v, args, names)
	}
	if err != nil {
		return nil, err
	}
	return s.toJSON(v)
}

func (s *Session) jsonArguments(input json.RawMessage) (args, names []object.Value, err error) {
	if input == nil {
		return nil, nil, nil
	}
	v, err := s.toPython(input, "input")
	switch {
	case err != nil:
		return nil, nil, err
	case v.List() != nil:
		return s.t.Flatten(v.List().Items, object.Value{})
	case v.Dict() != nil:
		return s.t.Flatten(nil, v)
	}
	return nil, nil, &ValueError{Path: "input", Reason: "it must be a JSON object or array"}
}

func (s *Session) toJSON(v object.Value) (any, error) {
	t := s.t
	t.Push(v)
	text, err := s.dumps(v)
	if object.IsRaised(err, object.TypeError) {
		if v, err = crossing.ForJSON(t, v, "result"); err == nil {
			text, err = s.dumps(v)
		}
	}
	if v, err = text, asValueError(err); object.IsRaised(err, object.TypeError) || object.IsRaised(err, object.ValueError) {
		return nil, &ValueError{Path: "result", Reason: "JSON cannot hold it: " + err.Error()}
	}
	if err != nil {
		return nil, err
	}
	// The script may have replaced dumps.
	if v.Str() == nil || wtf8.IndexSurrogate(v.Str().String()) >= 0 || !json.Valid(object.BytesOf(v.Str().String())) {
		return nil, &ValueError{Path: "result", Reason: "json.dumps did not give JSON"}
	}
	return json.RawMessage(v.Str().String()), nil
}

func (s *Session) dumps(v object.Value) (object.Value, error) {
	dumps, err := s.t.ImportFrom("json", "dumps")
	if err != nil {
		return dumps, err
	}
	return s.t.CallNamed(dumps, []object.Value{v, object.False}, []string{"allow_nan"})
}
