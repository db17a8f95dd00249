package eval

import (
	"github.com/gopy/gopy/ast"
	"github.com/gopy/gopy/internal/numfmt"
	"github.com/gopy/gopy/object"
	"github.com/gopy/gopy/object/text"
)

func (c *compiler) fString(e *ast.JoinedStr) expr {
	parts := c.exprs(e.Values)
	for i, value := range e.Values {
		if !isParsedPart(value) {
			parts[i] = c.memoize(&requiredStr{parts[i], i, c.site(e)})
		}
	}
	switch {
	case len(parts) == 1 && !hasParsedSpec(parts[0]):
		return parts[0]
	case c.t.NoShortcuts || c.replay:
		return &joinedStr{operandsOf(parts...), c.site(e)}
	}
	n := &bufferedStr{at: c.site(e)}
	for _, part := range parts {
		if k, ok := part.(*constant); ok && len(k.v.Str().String()) < maxBuffered && n.tail == "" {
			n.tail = k.v.Str().String()
			continue
		}
		p := piece{literal: n.tail, value: operandOf(part)}
		if field, ok := part.(*formattedValue); ok && (field.conversion < 0 && field.parsed != nil || field.spec == nil && (field.conversion < 0 || field.conversion == 's')) {
			p.value, p.field = operandOf(field.value), field
		}
		n.pieces, n.tail = append(n.pieces, p), ""
	}
	return n
}

// isParsedPart reports whether the parser could have put e in an f-string, so that its value is a str.
func isParsedPart(e ast.Expr) (ok bool) {
	if k, isConstant := e.(*ast.Constant); isConstant {
		_, ok = k.Value.(string)
	} else {
		_, ok = e.(*ast.FormattedValue)
	}
	return ok
}

// A requiredStr is any other part of an f-string, from a tree that a script has built.
type requiredStr struct {
	value expr
	index int
	at    site
}

func (n *requiredStr) eval(f *frame) (Value, error) {
	v, err := n.value.eval(f)
	if err != nil || v.Str() != nil {
		return v, err
	}
	return f.finish(n.at, Value{}, f.t.Raise(object.TypeError, "sequence item %d: expected str instance, %s found", n.index, v.TypeName()))
}

// maxBuffered is the length from which a bufferedStr treats a piece as a joinedStr does.
const maxBuffered = 256

// A bufferedStr is a joinedStr that formats numbers and short strs straight into one buffer.
type bufferedStr struct {
	pieces []piece
	tail   string
	at     site
}

// A piece is literal text and then a value, which is a str unless it is that of a field.
type piece struct {
	literal string
	value   operand
	field   *formattedValue // It has a constant spec and no conversion, or no spec and at most !s.
}

func (n *bufferedStr) eval(f *frame) (v Value, err error) {
	t, mark, height := f.t, f.t.Mark(), f.t.Height()
	buffer := f.m.scratch[:0]
	f.m.scratch = nil // A piece may hold another f-string.
	for i := range n.pieces {
		if buffer, err = n.pieces[i].appendTo(f, buffer); err != nil {
			return Value{}, err
		}
		if len(buffer) > 2*maxBuffered {
			t.Push(t.CopyStr(buffer))
			buffer = nil
		}
	}
	buffer = append(buffer, n.tail...)
	if v, f.m.scratch = t.CopyStr(buffer), buffer; t.Height() > height {
		t.Push(v)
		v, err = t.ConcatAll(t.Above(height))
	}
	t.Release(mark)
	return f.finish(n.at, v, err)
}

// appendTo pushes the buffer and then the value, instead, if that is long.
func (p *piece) appendTo(f *frame, buffer []byte) (_ []byte, err error) {
	if p.literal != "" {
		buffer = append(buffer, p.literal...)
	}
	v := p.value.peek(f)
	if v.Absent() {
		if v, err = p.value.node.eval(f); err != nil {
			return nil, err
		}
	}
	switch field := p.field; {
	case field == nil:
	case !isBufferable(v):
		spec := object.EmptyStr
		if field.spec != nil {
			spec = field.spec.(*constant).v
		}
		if v, err = field.format(f, v, spec); err != nil {
			return nil, err
		}
	case field.parsed != nil:
		buffer, err = text.AppendParsed(f.t, buffer, v, field.parsed)
		return buffer, f.check(field.at, err)
	case v.Kind() != object.KindStr:
		buffer, _ = object.AppendNumber(buffer, v)
		return buffer, nil
	}
	if s := v.Str().String(); len(s) < maxBuffered {
		return append(buffer, s...), nil
	}
	f.t.Push(f.t.CopyStr(buffer))
	f.t.Push(v)
	return buffer[:0], nil
}

func isBufferable(v Value) bool {
	return v.IsSmall() || v.IsPlainFloat() || v.Type() == object.StrType && len(v.Str().String()) < maxBuffered
}

type joinedStr struct {
	parts []operand
	at    site
}

func (n *joinedStr) eval(f *frame) (Value, error) {
	height := f.t.Height()
	if err := f.pushAll(n.parts); err != nil {
		return Value{}, err
	}
	v, err := f.t.ConcatAll(f.t.Above(height))
	f.t.Drop(height)
	return f.finish(n.at, v, err)
}

type formattedValue struct {
	value, spec expr
	parsed      *numfmt.Spec // The spec, if it is a valid constant.
	conversion  int32
	at          site
}

func (c *compiler) formattedValue(e *ast.FormattedValue) expr {
	n := &formattedValue{value: c.expr(e.Value), spec: c.expr(e.FormatSpec), conversion: e.Conversion, at: c.site(e)}
	if n.conversion >= 0 && n.spec != nil { // The value is converted before the spec is evaluated.
		n.value, n.conversion = c.memoize(&converted{n.value, n.conversion, n.at}), -1
	}
	if k, ok := n.spec.(*constant); ok && k.v.Str() != nil && !c.t.NoShortcuts {
		if spec := new(numfmt.Spec); spec.Parse(k.v.Str().String(), "") == nil {
			n.parsed = spec
		}
	}
	return n
}

func hasParsedSpec(node expr) bool {
	field, ok := node.(*formattedValue)
	return ok && field.parsed != nil
}

func (n *formattedValue) eval(f *frame) (Value, error) {
	v, spec, err := n.operands(f)
	if err != nil {
		return Value{}, err
	}
	return n.format(f, v, spec)
}

func (n *formattedValue) operands(f *frame) (v, spec Value, err error) {
	if v, err = n.value.eval(f); n.spec == nil || err != nil {
		return v, object.EmptyStr, err
	}
	spec, err = f.evalHolding(n.spec, v)
	return v, spec, err
}

func (n *formattedValue) format(f *frame, v, spec Value) (Value, error) {
	v, err := convert(f.t, n.conversion, v)
	if err == nil {
		v, err = f.t.Format(v, spec)
	}
	return f.finish(n.at, v, err)
}

// A converted is the value of a field after its !s, !r or !a.
type converted struct {
	value      expr
	conversion int32
	at         site
}

func (n *converted) eval(f *frame) (Value, error) {
	v, err := n.value.eval(f)
	if err != nil {
		return Value{}, err
	}
	v, err = convert(f.t, n.conversion, v)
	return f.finish(n.at, v, err)
}

func convert(t *object.Thread, conversion int32, v Value) (Value, error) {
	switch conversion {
	case 's':
		return t.StrValue(v)
	case 'r':
		return t.ReprValue(v)
	case 'a':
		return t.ASCII(v)
	}
	return v, nil
}
