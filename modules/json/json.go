// Package json is Python's json package. It is not for importing by hosts.
package json

import (
	"strings"

	"github.com/gopy/gopy/internal/wtf8"
	"github.com/gopy/gopy/object"
)

const (
	encoderParams = "skipkeys=False, ensure_ascii=True, check_circular=True, allow_nan=True, sort_keys=False, indent=None, separators=None, default=None"
	decoderParams = "object_hook=None, parse_float=None, parse_int=None, parse_constant=None, object_pairs_hook=None"
)

var errorType = object.NewExceptionType("json.decoder.JSONDecodeError", object.ValueError)

// Module describes json.
func Module() *object.ModuleDef {
	return &object.ModuleDef{
		Name: "json",
		Doc:  "JSON, the data interchange format.",
		Functions: object.Methods{
			{Name: "detect_encoding", Params: "b", Func: detectEncoding},
			{Name: "dump", Params: "obj, fp, *, " + encoderParams + ", cls=None, **kw", Func: dump},
			{Name: "dumps", Params: "obj, *, " + encoderParams + ", cls=None, **kw", Func: dumps},
			{Name: "load", Params: "fp, *, " + decoderParams + ", cls=None, **kw", Func: load},
			{Name: "loads", Params: "s, *, " + decoderParams + ", cls=None, **kw", Func: loads},
		},
		Classes: []*object.Class{encoderClass(), chunksClass(), decoderClass(), {
			Type: errorType,
			Methods: object.Methods{
				{Name: "__init__", Params: "msg, doc, pos", Func: errorInit},
				{Name: "__reduce__", Func: errorReduce},
			},
		}},
		Init: func(t *object.Thread, m *object.Module) error {
			m.Add(t, "__path__", t.NewList().Value())
			m.Add(t, "__all__", t.AdoptList(t.Strs("dump", "dumps", "load", "loads", "JSONDecoder", "JSONDecodeError", "JSONEncoder").Tuple().Items).Value())
			// A script that names json.decoder has seldom imported it.
			modules := t.Runtime.(interface{ Modules() *object.Dict }).Modules()
			for _, def := range [...]*object.ModuleDef{DecoderModule(), EncoderModule()} {
				part := t.NewModule(def.Name)
				if err := part.Fill(t, def); err != nil {
					return err
				}
				m.Add(t, strings.TrimPrefix(def.Name, "json."), part.Value())
				if err := modules.SetStr(t, def.Name, part.Value()); err != nil {
					return err
				}
			}
			return nil
		},
	}
}

// DecoderModule describes json.decoder.
func DecoderModule() *object.ModuleDef {
	return &object.ModuleDef{
		Name: "json.decoder",
		Functions: object.Methods{
			{Name: "__getattr__", Params: "name, /", Func: decoderAttribute},
			{Name: "scanstring", Params: "s, end, strict=True", Func: scanString},
		},
		Init: func(t *object.Thread, m *object.Module) error {
			m.Add(t, "JSONDecoder", decoderType.Value())
			m.Add(t, "JSONDecodeError", errorType.Value())
			return nil
		},
	}
}

// decoderAttribute compiles WHITESPACE, with which scripts step between documents, when one asks for it.
func decoderAttribute(t *object.Thread, _ object.Value, args object.Args) (object.Value, error) {
	name, err := t.String(args[0])
	if err != nil {
		return object.Value{}, err
	}
	if name != "WHITESPACE" {
		return object.Value{}, t.Raise(object.AttributeError, "module 'json.decoder' has no attribute '%s'", name)
	}
	compile, err := t.ImportFrom("re", "compile")
	if err != nil {
		return object.Value{}, err
	}
	return t.Call(compile, t.Str(`[ \t\n\r]*`))
}

// EncoderModule describes json.encoder.
func EncoderModule() *object.ModuleDef {
	return &object.ModuleDef{
		Name: "json.encoder",
		Functions: object.Methods{
			{Name: "encode_basestring", Params: "s, /", Func: quoting(false)},
			{Name: "encode_basestring_ascii", Params: "s, /", Func: quoting(true)},
		},
		Init: func(t *object.Thread, m *object.Module) error {
			m.Add(t, "JSONEncoder", encoderType.Value())
			return nil
		},
	}
}

// construct calls a class with the options that are present, by name, and with more.
func construct(t *object.Thread, class object.Value, names []string, options []object.Value, more object.Value) (object.Value, error) {
	keywords := t.NewDict()
	for i, name := range names {
		if options[i].Present() {
			if err := keywords.SetStr(t, name, options[i]); err != nil {
				return object.Value{}, err
			}
		}
	}
	if more.Present() {
		if err := keywords.Merge(t, more.Dict()); err != nil {
			return object.Value{}, err
		}
	}
	return t.CallDict(class, nil, keywords.Value())
}

func errorInit(t *object.Thread, self object.Value, args object.Args) (object.Value, error) {
	message, err := t.String(args[0])
	if err != nil {
		return object.Value{}, err
	}
	doc := args[1].Str()
	if doc == nil {
		return object.Value{}, t.WrongType("doc", "str", args[1])
	}
	position, err := t.ToInt(args[2])
	if err != nil {
		return object.Value{}, err
	}
	before := doc.String()[:doc.Offset(t, min(max(position, 0), doc.Len()))]
	line := strings.Count(before, "\n") + 1
	column := position - wtf8.Count(before[:strings.LastIndexByte(before, '\n')+1]) + 1
	self.Exception().Args = t.Tuple(t.Sprintf("%s: line %d column %d (char %d)", message, line, column, position)).Tuple()
	values := [...]object.Value{args[0], args[1], args[2], object.Int(line), object.Int(column)}
	for i, name := range [...]string{"msg", "doc", "pos", "lineno", "colno"} {
		if err := t.SetAttr(self, name, values[i]); err != nil {
			return object.Value{}, err
		}
	}
	return object.None, t.SpendBytes(len(before))
}

func errorReduce(t *object.Thread, self object.Value, _ object.Args) (object.Value, error) {
	values, err := attributes(t, self, []string{"msg", "doc", "pos"})
	return t.Pair(self.Type().Value(), t.Tuple(values...)), err
}

// attributes returns some attributes of v, rooted.
func attributes(t *object.Thread, v object.Value, names []string) ([]object.Value, error) {
	values := make([]object.Value, len(names))
	for i, name := range names {
		var err error
		if values[i], err = t.GetAttr(v, name); err != nil {
			return nil, err
		}
		t.Push(values[i])
	}
	return values, nil
}

// newInstance is the __new__ of a class whose state is all in its attributes.
func newInstance(t *object.Thread, class object.Value, _ object.Args) (object.Value, error) {
	return class.Class().NewInstance(t), nil
}
