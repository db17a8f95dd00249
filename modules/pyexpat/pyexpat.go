// Package pyexpat is Python's interface to Expat, on the parser in internal/xmlparse. It is not for
// importing by hosts.
package pyexpat

import (
	"errors"
	"strings"

	"github.com/gopy/gopy/internal/xmlparse"
	"github.com/gopy/gopy/object"
)

var errorType = object.NewExceptionType("xml.parsers.expat.ExpatError", object.ExceptionType)

// Module describes pyexpat.
func Module() *object.ModuleDef {
	return &object.ModuleDef{
		Name: "pyexpat",
		Doc:  "An XML parser that behaves as Expat does.",
		Functions: object.Methods{
			{Name: "ErrorString", Params: "code, /", Func: errorString},
			{Name: "ParserCreate", Params: "encoding=None, namespace_separator=None, intern=?", Func: parserCreate},
		},
		Classes: []*object.Class{{Type: errorType}, parserClass()},
		Init:    initModule,
	}
}

func initModule(t *object.Thread, m *object.Module) error {
	m.Add(t, "error", errorType.Value())
	m.Add(t, "XMLParserType", parserType.Value())
	// The release whose behaviour is followed. Programs test it to learn whether parsing is deferred.
	m.Add(t, "EXPAT_VERSION", t.Str("expat_2.8.5"))
	m.Add(t, "version_info", t.Tuple(object.Int(2), object.Int(8), object.Int(5)))
	m.Add(t, "native_encoding", t.Str("UTF-8"))
	for i, name := range [...]string{"NEVER", "UNLESS_STANDALONE", "ALWAYS"} {
		m.Add(t, "XML_PARAM_ENTITY_PARSING_"+name, object.Int(i))
	}
	feature := func(name string, n int) object.Value { return t.Pair(t.Str(name), object.Int(n)) }
	features, err := t.List(
		feature("sizeof(XML_Char)", 1), feature("sizeof(XML_LChar)", 1), feature("XML_DTD", 0),
		feature("XML_CONTEXT_BYTES", xmlparse.ContextBytes), feature("XML_NS", 0),
		feature("XML_BLAP_MAX_AMP", xmlparse.MaxAmplification), feature("XML_BLAP_ACT_THRES", xmlparse.AmplificationThreshold),
		feature("XML_GE", 0))
	if err != nil {
		return err
	}
	m.Add(t, "features", features)

	model := t.NewModule("pyexpat.model")
	m.Add(t, "model", model.Value())
	for i, name := range [...]string{"EMPTY", "ANY", "MIXED", "NAME", "CHOICE", "SEQ"} {
		model.Add(t, "XML_CTYPE_"+name, object.Int(xmlparse.ModelEmpty+i))
	}
	for i, name := range [...]string{"NONE", "OPT", "REP", "PLUS"} {
		model.Add(t, "XML_CQUANT_"+name, object.Int(i))
	}

	faults, codes, messages := t.NewModule("pyexpat.errors"), t.NewDict(), t.NewDict()
	m.Add(t, "errors", faults.Value())
	faults.Add(t, "codes", codes.Value())
	faults.Add(t, "messages", messages.Value())
	for code, e := range xmlparse.Errors {
		if e.Name == "" {
			continue
		}
		faults.Add(t, e.Name, t.Str(e.Message))
		if err := codes.SetStr(t, e.Message, object.Int(code)); err != nil {
			return err
		}
		if err := messages.Set(t, object.Int(code), t.Str(e.Message)); err != nil {
			return err
		}
	}
	modules := t.Runtime.(interface{ Modules() *object.Dict }).Modules()
	if err := modules.SetStr(t, "pyexpat.errors", faults.Value()); err != nil {
		return err
	}
	return modules.SetStr(t, "pyexpat.model", model.Value())
}

func errorString(t *object.Thread, _ object.Value, args object.Args) (object.Value, error) {
	code, err := t.ToInt(args[0])
	if err != nil || code <= 0 || code >= len(xmlparse.Errors) {
		return object.None, err
	}
	return t.Str(xmlparse.Errors[code].Message), nil
}

// optionalText converts an argument that is a str or None.
func optionalText(t *object.Thread, v object.Value, what string) (string, error) {
	if v == object.None || v.Absent() {
		return "", nil
	}
	if v.Str() == nil {
		return "", t.WrongType(what, "str or None", v)
	}
	s, err := utf8Of(t, v)
	if err == nil && strings.Contains(s, "\x00") {
		err = t.Raise(object.ValueError, "embedded null character")
	}
	return s, err
}

// utf8Of returns a str in UTF-8, and fails for a surrogate.
func utf8Of(t *object.Thread, v object.Value) (string, error) {
	encode, err := t.GetAttr(object.StrType.Value(), "encode")
	if err == nil {
		v, err = t.Call(encode, v)
	}
	if err != nil {
		return "", err
	}
	data, err := t.Buffer(v)
	return object.StringOf(data), err
}

func parserCreate(t *object.Thread, _ object.Value, args object.Args) (object.Value, error) {
	encoding, err := optionalText(t, args[0], "ParserCreate() argument 'encoding'")
	if err != nil {
		return object.Value{}, err
	}
	separator, err := optionalText(t, args[1], "ParserCreate() argument 'namespace_separator'")
	if err != nil {
		return object.Value{}, err
	}
	if len(separator) > 1 {
		return object.Value{}, t.Raise(object.ValueError, "namespace_separator must be at most one character, omitted, or None")
	}
	p := object.New[parser](t, parserType)
	switch intern := args[2]; {
	case intern.Absent():
		p.intern = t.NewDict()
	case intern != object.None:
		if p.intern = intern.Dict(); p.intern == nil {
			return object.Value{}, t.Raise(object.TypeError, "intern must be a dictionary")
		}
	}
	p.core = xmlparse.New(xmlparse.Options{Namespaces: args[1] != object.None, Separator: separator, Defer: true})
	p.core.Encoding, p.bufferSize = encoding, defaultBufferSize
	t.Account(parserBytes + len(encoding))
	return p.Value(), nil
}

// raise turns an error of the parser into an exception.
func (p *parser) raise(t *object.Thread, err error) error {
	var code xmlparse.Code
	switch {
	case errors.Is(err, xmlparse.ErrUnsupported):
		return t.Raise(object.NotImplementedError, "%s", err.Error())
	case errors.As(err, &code):
		at := p.core.Position
		return p.expatError(t, code, t.Sprintf("%s: line %d, column %d", code.Error(), at.Line, at.Column))
	}
	return err
}

func (p *parser) expatError(t *object.Thread, code xmlparse.Code, message object.Value) error {
	e, at := t.NewError(errorType, message), p.core.Position
	t.Push(e.Value())
	for i, n := range [...]int{int(code), at.Column, at.Line} {
		if err := t.SetAttr(e.Value(), [...]string{"code", "offset", "lineno"}[i], object.Int(n)); err != nil {
			return err
		}
	}
	return t.Throw(e)
}
