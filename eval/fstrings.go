package eval

import (
	"github.com/gopy/gopy/ast"
	"github.com/gopy/gopy/internal/numfmt"
	"github.com/gopy/gopy/object"
	"github.com/gopy/gopy/object/text"
)

func (c *compiler) fString(e *ast.JoinedStr) expr {
	n := &joinedStr{operandsOf(c.exprs(e.Values)...), c.site(e)}
	switch {
	case len(n.parts) == 1 && !hasParsedSpec(n.parts[0].node):
		return n.parts[0].node
	case c.plain || c.replay:
		return n
	}
	return (*bufferedStr)(n)
}

// maxBuffered is the length from which a bufferedStr treats a piece as a joinedStr does.
const maxBuffered = 256

// A bufferedStr is a joinedStr that formats numbers and short strs straight into one buffer.
type bufferedStr joinedStr

func (n *bufferedStr) eval(f *frame) (v Value, err error) {
	t, mark, height := f.t, f.t.Mark(), f.t.Height()
	buffer := f.m.scratch[:0]
	f.m.scratch = nil // A part may hold another f-string.
	for i := range n.parts {
		if k := n.parts[i].constant; k.Present() && len(buffer)+len(k.Str().String()) < maxBuffered {
			buffer = append(buffer, k.Str().String()...)
			continue
		}
		part := n.parts[i].node
		field, _ := part.(*formattedValue)
		spec := object.EmptyStr
		if field == nil {
			v, err = part.eval(f)
		} else if v, spec, err = field.operands(f); err == nil && (field.conversion >= 0 || !isBufferable(v)) {
			v, err = field.format(f, v, spec)
			spec, field = object.EmptyStr, nil
		}
		switch {
		case err != nil:
			return Value{}, err
		case field == nil && len(v.Str().String()) < maxBuffered:
			buffer = append(buffer, v.Str().String()...)
		case field == nil:
			t.Push(t.CopyStr(buffer))
			t.Push(v)
			buffer = buffer[:0]
		case spec == object.EmptyStr && v.Type() == object.StrType:
			buffer = append(buffer, v.Str().String()...)
		case spec == object.EmptyStr:
			buffer, _ = object.AppendNumber(buffer, v)
		case field.parsed != nil:
			if buffer, err = text.AppendParsed(t, buffer, v, field.parsed); err != nil {
				return Value{}, f.fail(field.at, err)
			}
		default:
			if buffer, err = text.AppendFormat(t, buffer, v, spec.Str().String()); err != nil {
				return Value{}, f.fail(field.at, err)
			}
		}
		if len(buffer) > 2*maxBuffered {
			t.Push(t.CopyStr(buffer))
			buffer = nil
		}
	}
	if v, f.m.scratch = t.CopyStr(buffer), buffer; t.Height() > height {
		t.Push(v)
		v, err = t.ConcatAll(t.Above(height))
	}
	t.Release(mark)
	return f.finish(n.at, v, err)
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
	if k, ok := n.spec.(*constant); ok && k.v.Str() != nil && !c.plain {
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

func (n *formattedValue) format(f *frame, v, spec Value) (_ Value, err error) {
	t := f.t
	switch n.conversion {
	case 's':
		v, err = t.StrValue(v)
	case 'r':
		v, err = t.ReprValue(v)
	case 'a':
		v, err = t.ASCII(v)
	}
	if err == nil {
		v, err = t.Format(v, spec)
	}
	return f.finish(n.at, v, err)
}
