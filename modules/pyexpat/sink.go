package pyexpat

import (
	"unicode/utf8"

	"github.com/gopy/gopy/internal/budget"
	"github.com/gopy/gopy/internal/xmlparse"
	"github.com/gopy/gopy/object"
)

// A sink calls a parser's handlers, and is its meter.
type sink struct {
	p *parser
	t *object.Thread
}

func (s *sink) Spend(steps int) error { return s.t.Spend(steps) }

// Charge counts what the parser holds, where the census finds it.
func (s *sink) Charge(bytes int) error { return s.t.Grow(bytes) }

func (s *sink) Wants(e xmlparse.Event) bool {
	return !s.p.handlers[e].Absent() || e == xmlparse.Characters && s.p.mutedText
}

func (s *sink) Handle(e xmlparse.Event, args []xmlparse.Arg) error {
	p, t := s.p, s.t
	if e == xmlparse.Characters && p.buffered {
		return p.buffer(t, args[0].Text)
	}
	if err := p.flush(t); err != nil {
		return err
	}
	return p.call(t, e, args...)
}

func (s *sink) Encoding(name string) (*[256]rune, error) {
	t := s.t
	defer t.Release(t.Mark())
	var all [256]byte
	for i := range all {
		all[i] = byte(i)
	}
	label, err := s.p.convert(t, xmlparse.Arg{Kind: xmlparse.Text, Text: name})
	if err != nil {
		return nil, err
	}
	text, err := t.CallMethod(t.Bytes(string(all[:])), "decode", label, t.Str("replace"))
	if err != nil {
		return nil, err
	}
	decoded, table := text.Str().String(), new([256]rune)
	if len(decoded) > len(table)*utf8.UTFMax || utf8.RuneCountInString(decoded) != len(table) {
		return nil, t.Raise(object.ValueError, "multi-byte encodings are not supported")
	}
	for i, r := range []rune(decoded) {
		if table[i] = r; r == utf8.RuneError {
			table[i] = -1
		}
	}
	return table, nil
}

func (p *parser) buffer(t *object.Thread, text string) error {
	if len(p.text)+len(text) > p.bufferSize {
		if err := p.flush(t); err != nil {
			return err
		}
	}
	if len(text) > p.bufferSize || !p.buffered {
		return p.call(t, xmlparse.Characters, xmlparse.Arg{Kind: xmlparse.Text, Text: text})
	}
	if needed := len(p.text) + len(text); needed > cap(p.text) {
		if err := t.Grow(2 * needed); err != nil {
			return err
		}
		grown, err := budget.Append(t, make([]byte, 0, 2*needed), p.text)
		if err != nil {
			return err
		}
		p.text = grown
	}
	return budget.Each(t, text, func(piece string) { p.text = append(p.text, piece...) })
}

// flush hands over the text that was held back.
func (p *parser) flush(t *object.Thread) error {
	text := p.text
	if len(text) == 0 {
		return nil
	}
	defer t.Release(t.Mark())
	t.KeepArray(text)
	p.text = nil // The handler may feed the parser.
	err := p.call(t, xmlparse.Characters, xmlparse.Arg{Kind: xmlparse.Text, Text: object.StringOf(text)})
	if p.text == nil {
		p.text = text[:0]
	}
	return err
}

func (p *parser) call(t *object.Thread, e xmlparse.Event, args ...xmlparse.Arg) error {
	handler := p.handlers[e]
	if handler.Absent() {
		return nil
	}
	defer t.Release(t.Mark())
	t.Push(handler)
	var values [7]object.Value
	for i, arg := range args {
		v, err := p.convert(t, arg)
		if err != nil {
			return err
		}
		values[i] = v
	}
	result, err := t.Call(handler, values[:len(args)]...)
	if err != nil || e != xmlparse.NotStandalone && e != xmlparse.ExternalEntity {
		return err
	}
	verdict, err := t.ToInt(result)
	if err == nil && verdict == 0 {
		return xmlparse.ErrRefused
	}
	return err
}

// convert returns an argument as a rooted value.
func (p *parser) convert(t *object.Thread, arg xmlparse.Arg) (object.Value, error) {
	switch arg.Kind {
	case xmlparse.Text:
		return newText(t, arg.Text)
	case xmlparse.Name:
		return p.name(t, arg.Text)
	case xmlparse.Number:
		return object.Int(arg.Number), nil
	case xmlparse.Attributes:
		if p.onlyWritten {
			return p.attributes(t, p.core.Attributes[:arg.Number])
		}
		return p.attributes(t, p.core.Attributes)
	case xmlparse.Model:
		return contentModel(t, p.core.Model)
	default:
		return object.None, nil
	}
}

func newText(t *object.Thread, s string) (v object.Value, err error) {
	if len(s) <= budget.PieceBytes {
		v = t.Str(s)
	} else {
		b := t.NewBuilder()
		b.Add(s)
		if v, err = b.Str(); err != nil {
			return v, err
		}
	}
	t.Push(v)
	return v, t.SpendBytes(len(s))
}

func (p *parser) name(t *object.Thread, s string) (object.Value, error) {
	if p.intern != nil && len(s) <= budget.PieceBytes {
		if v := p.intern.GetStr(t, s); !v.Absent() {
			t.Push(v)
			return v, t.SpendBytes(len(s))
		}
	}
	v, err := newText(t, s)
	if err == nil && p.intern != nil {
		err = p.intern.Set(t, v, v)
	}
	return v, err
}

func (p *parser) attributes(t *object.Thread, all []xmlparse.Attribute) (object.Value, error) {
	var whole object.Value
	if p.ordered {
		whole = t.NewList().Value()
	} else {
		whole = t.NewDict().Value()
	}
	mark := t.Mark()
	for _, a := range all {
		name, err := p.name(t, a.Name)
		if err != nil {
			return whole, err
		}
		value, err := newText(t, a.Value)
		if err != nil {
			return whole, err
		}
		if list := whole.List(); list != nil {
			err = list.AppendAll(t, []object.Value{name, value})
		} else {
			err = whole.Dict().Set(t, name, value)
		}
		if err == nil {
			err = t.Spend(1)
		}
		if t.Release(mark); err != nil {
			return whole, err
		}
	}
	return whole, nil
}

// contentModel nests particles as tuples of type, quantifier, name and children.
func contentModel(t *object.Thread, particles []xmlparse.Particle) (object.Value, error) {
	stack := t.NewList()
	mark := t.Mark()
	for _, part := range particles {
		name, from := object.None, len(stack.Items)-part.Children
		children, err := t.NewTuple(object.TupleType, stack.Items[from:])
		if err != nil {
			return object.Value{}, err
		}
		if t.Push(children); part.Name != "" {
			name, err = newText(t, part.Name)
		}
		if err == nil {
			node := t.Tuple(object.Int(part.Type), object.Int(part.Quantifier), name, children)
			err = stack.Replace(t, from, len(stack.Items), []object.Value{node})
		}
		if err == nil {
			err = t.Spend(1)
		}
		if t.Release(mark); err != nil {
			return object.Value{}, err
		}
	}
	return stack.Items[0], nil
}
