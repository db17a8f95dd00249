package pyexpat

import (
	"math"

	"github.com/gopy/gopy/internal/xmlparse"
	"github.com/gopy/gopy/object"
)

const (
	defaultBufferSize = 8192
	feedBytes         = 1 << 20 // CPython hands Expat this much at a time, which shows in how text is cut.
	readBytes         = 2048    // And reads this much from a file.
	parserBytes       = 2048    // About what a new parser holds.

	invalidArgument xmlparse.Code = 41
)

var parserType = object.NewType("pyexpat.xmlparser", 0, object.ObjectType)

type parser struct {
	object.Native
	core     *xmlparse.Parser
	handlers [xmlparse.EventCount]object.Value
	intern   *object.Dict
	text     []byte // What buffer_text holds back.

	bufferSize                     int
	buffered, ordered, onlyWritten bool
	busy                           bool
	mutedText                      bool // Its handler was removed by a handler, so that text goes nowhere.
}

func parserClass() *object.Class {
	return &object.Class{
		Type: parserType,
		Doc:  "XML parser",
		Methods: object.Methods{
			{Name: "ExternalEntityParserCreate", Params: "context, encoding=?, /", Func: createChild},
			{Name: "GetBase", Func: getBase},
			{Name: "GetInputContext", Func: getInputContext},
			{Name: "GetReparseDeferralEnabled", Func: getDeferral},
			{Name: "Parse", Params: "data, isfinal=False, /", Func: parse},
			{Name: "ParseFile", Params: "file, /", Func: parseFile},
			{Name: "SetBase", Params: "base, /", Func: setBase},
			{Name: "SetBillionLaughsAttackProtectionActivationThreshold", Params: "threshold, /", Func: setThreshold},
			{Name: "SetBillionLaughsAttackProtectionMaximumAmplification", Params: "max_factor, /", Func: setAmplification},
			{Name: "SetParamEntityParsing", Params: "flag, /", Func: setParameterEntities},
			{Name: "SetReparseDeferralEnabled", Params: "flag, /", Func: setDeferral},
			{Name: "UseForeignDTD", Params: "flag=True, /", Func: useForeignDTD},
		},
		Getters: append(attributes(), handlerAttributes()...),
		Hidden:  true,
	}
}

// feed parses the bytes that data returns. It asks again for each piece, since a handler may change them.
func (p *parser) feed(t *object.Thread, data func() ([]byte, error), final bool) error {
	if p.busy {
		return t.Raise(object.RuntimeError, "cannot call Parse() from within a handler")
	}
	p.busy = true
	defer func() { p.busy = false }()
	s := &sink{p, t}
	for from := 0; ; from += feedBytes {
		all, err := data()
		if err != nil {
			return err
		}
		last := from+feedBytes >= len(all)
		piece := all[min(from, len(all)):min(from+feedBytes, len(all))]
		if err := p.core.Feed(s, s, object.StringOf(piece), final && last); err != nil || last {
			return p.raise(t, err)
		}
	}
}

func parse(t *object.Thread, self object.Value, args object.Args) (object.Value, error) {
	p, data := object.As[parser](self), func() ([]byte, error) { return t.Buffer(args[0]) }
	final, err := t.Truth(args[1])
	if err != nil {
		return object.Value{}, err
	}
	if args[0].Str() != nil {
		text, err := utf8Of(t, args[0])
		if err != nil {
			return object.Value{}, err
		}
		if data = func() ([]byte, error) { return object.BytesOf(text), nil }; !p.core.Parsing() {
			p.core.Encoding = "UTF-8"
		}
	}
	if err := p.feed(t, data, final); err != nil {
		return object.Value{}, err
	}
	return object.Int(1), p.flush(t)
}

func parseFile(t *object.Thread, self object.Value, args object.Args) (object.Value, error) {
	p := object.As[parser](self)
	read, err := t.OptionalAttr(args[0], "read")
	if err != nil {
		return object.Value{}, err
	}
	if read.Absent() {
		return object.Value{}, t.Raise(object.TypeError, "argument must have 'read' attribute")
	}
	t.Push(read)
	for mark := t.Mark(); ; t.Release(mark) {
		piece, err := t.Call(read, object.Int(readBytes))
		if err != nil {
			return object.Value{}, err
		}
		if piece.Bytes() == nil && piece.ByteArray() == nil {
			return object.Value{}, t.Raise(object.TypeError, "read() did not return a bytes object (type=%s)", piece.TypeName())
		}
		data, err := t.Buffer(piece)
		if len(data) > readBytes {
			err = t.Raise(object.ValueError, "read() returned too much data: %d bytes requested, %d returned", readBytes, len(data))
		}
		if err == nil {
			err = p.feed(t, func() ([]byte, error) { return data, nil }, len(data) == 0)
		}
		if err != nil {
			return object.Value{}, err
		}
		if len(data) == 0 {
			return object.Int(1), p.flush(t)
		}
	}
}

func createChild(t *object.Thread, self object.Value, args object.Args) (object.Value, error) {
	if _, err := optionalText(t, args[0], "ExternalEntityParserCreate() argument 1"); err != nil {
		return object.Value{}, err
	}
	encoding, err := optionalText(t, args[1], "ExternalEntityParserCreate() argument 2")
	if err != nil {
		return object.Value{}, err
	}
	p := object.As[parser](self)
	core, err := p.core.Child(t, args[0] != object.None)
	if err != nil {
		return object.Value{}, err
	}
	c := object.New[parser](t, parserType)
	c.core, core.Encoding, c.handlers, c.intern = core, encoding, p.handlers, p.intern
	c.bufferSize, c.buffered, c.ordered, c.onlyWritten = p.bufferSize, p.buffered, p.ordered, p.onlyWritten
	t.Account(parserBytes + len(encoding))
	return c.Value(), nil
}

func getBase(t *object.Thread, self object.Value, _ object.Args) (object.Value, error) {
	p := object.As[parser](self)
	return p.convert(t, p.core.Base)
}

func setBase(t *object.Thread, self object.Value, args object.Args) (object.Value, error) {
	if args[0].Str() == nil {
		return object.Value{}, t.WrongType("SetBase() argument", "str", args[0])
	}
	base, err := optionalText(t, args[0], "SetBase() argument")
	if err == nil {
		object.As[parser](self).core.Base = xmlparse.Arg{Kind: xmlparse.Text, Text: base}
	}
	return object.None, err
}

func getInputContext(t *object.Thread, self object.Value, _ object.Args) (object.Value, error) {
	p := object.As[parser](self)
	if !p.busy {
		return object.None, nil
	}
	data, err := p.core.Context(t)
	if err != nil {
		return object.Value{}, err
	}
	return t.CopyBytes(data)
}

func getDeferral(_ *object.Thread, self object.Value, _ object.Args) (object.Value, error) {
	return object.Bool(object.As[parser](self).core.Defer), nil
}

func setDeferral(t *object.Thread, self object.Value, args object.Args) (object.Value, error) {
	on, err := t.Truth(args[0])
	if err == nil {
		object.As[parser](self).core.Defer = on
	}
	return object.None, err
}

func setParameterEntities(t *object.Thread, self object.Value, args object.Args) (object.Value, error) {
	core := object.As[parser](self).core
	when, err := t.ToInt(args[0])
	if err != nil || core.Parsing() {
		return object.Int(0), err
	}
	core.ParameterEntities = when
	return object.Int(1), nil
}

func useForeignDTD(t *object.Thread, self object.Value, args object.Args) (object.Value, error) {
	p := object.As[parser](self)
	use, err := t.Truth(args[0])
	if err == nil {
		err = p.raise(t, p.core.UseForeignDTD(use))
	}
	return object.None, err
}

func (p *parser) limits(t *object.Thread) (*xmlparse.Limits, error) {
	if limits := p.core.Limits(); limits != nil {
		return limits, nil
	}
	return nil, p.expatError(t, invalidArgument, t.Str("parser must be a root parser"))
}

func setThreshold(t *object.Thread, self object.Value, args object.Args) (object.Value, error) {
	v, err := t.Index(args[0])
	if err != nil {
		return object.Value{}, err
	}
	n, err := t.ToClamped(v)
	if err != nil {
		return object.Value{}, err
	}
	if n < 0 {
		return object.Value{}, t.Raise(object.ValueError, "value must be positive")
	}
	if bits, err := t.CallMethod(v, "bit_length"); err != nil {
		return object.Value{}, err
	} else if size, err := t.ToInt(bits); err != nil || size > 64 {
		return object.Value{}, t.Raise(object.OverflowError, "int too big to convert")
	}
	limits, err := object.As[parser](self).limits(t)
	if err == nil {
		limits.Threshold = uint64(n)
	}
	return object.None, err
}

func setAmplification(t *object.Thread, self object.Value, args object.Args) (object.Value, error) {
	p := object.As[parser](self)
	factor, err := t.ToFloat(args[0])
	if err != nil {
		return object.Value{}, err
	}
	if math.IsNaN(factor) || factor < 1 {
		return object.Value{}, p.expatError(t, invalidArgument, t.Str("'max_factor' must be at least 1.0"))
	}
	limits, err := p.limits(t)
	if err == nil {
		limits.Amplification = factor
	}
	return object.None, err
}
