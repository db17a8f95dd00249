package pyexpat

import (
	"math"

	"github.com/gopy/gopy/internal/xmlparse"
	"github.com/gopy/gopy/object"
)

func attributes() object.Getters {
	size := number("buffer_size", func(p *parser) int { return p.bufferSize })
	size.Set, size.Deletable = setBufferSize, true
	getters := object.Getters{
		number("ErrorCode", func(p *parser) int { return int(p.core.Code) }),
		size,
		flag("buffer_text", func(p *parser) *bool { return &p.buffered }),
		number("buffer_used", func(p *parser) int { return len(p.text) }),
		{Name: "intern", Get: func(_ *object.Thread, self object.Value) (object.Value, error) {
			if d := object.As[parser](self).intern; d != nil {
				return d.Value(), nil
			}
			return object.None, nil
		}},
		flag("namespace_prefixes", func(p *parser) *bool { return &p.core.Triplets }),
		flag("ordered_attributes", func(p *parser) *bool { return &p.ordered }),
		flag("specified_attributes", func(p *parser) *bool { return &p.onlyWritten }),
	}
	for _, which := range [...]string{"Current", "Error"} {
		getters = append(getters,
			number(which+"ByteIndex", func(p *parser) int { return p.core.Position.Byte }),
			number(which+"ColumnNumber", func(p *parser) int { return p.core.Position.Column }),
			number(which+"LineNumber", func(p *parser) int { return p.core.Position.Line }))
	}
	return getters
}

func errDeletion(t *object.Thread) error {
	return t.Raise(object.RuntimeError, "Cannot delete attribute")
}

func number(name string, get func(*parser) int) object.Getter {
	return object.Getter{Name: name, Get: func(_ *object.Thread, self object.Value) (object.Value, error) {
		return object.Int(get(object.As[parser](self))), nil
	}}
}

func flag(name string, field func(*parser) *bool) object.Getter {
	return object.Getter{
		Name: name, Deletable: true,
		Get: func(_ *object.Thread, self object.Value) (object.Value, error) {
			return object.Bool(*field(object.As[parser](self))), nil
		},
		Set: func(t *object.Thread, self, v object.Value) error {
			if v.Absent() {
				return errDeletion(t)
			}
			p := object.As[parser](self)
			on, err := t.Truth(v)
			if err == nil && !on && field(p) == &p.buffered {
				err = p.flush(t)
			}
			if err == nil {
				*field(p) = on
			}
			return err
		},
	}
}

func setBufferSize(t *object.Thread, self, v object.Value) error {
	if v.Absent() {
		return errDeletion(t)
	}
	if ok, err := t.PlainIsInstance(v, object.IntType.Value()); err != nil || !ok {
		return t.Raise(object.TypeError, "buffer_size must be an integer")
	}
	p := object.As[parser](self)
	size, err := t.ToInt64(v)
	switch {
	case err != nil || size == int64(p.bufferSize):
		return err
	case size <= 0:
		return t.Raise(object.ValueError, "buffer_size must be greater than zero")
	case size > math.MaxInt32:
		return t.Raise(object.ValueError, "buffer_size must not be greater than %d", math.MaxInt32)
	}
	p.bufferSize, p.buffered = int(size), true // As in CPython, a new size turns buffering on.
	return p.flush(t)
}

var handlerNames = [xmlparse.EventCount]string{
	xmlparse.StartElement: "StartElement", xmlparse.EndElement: "EndElement", xmlparse.Characters: "CharacterData",
	xmlparse.Instruction: "ProcessingInstruction", xmlparse.Comment: "Comment", xmlparse.Default: "Default",
	xmlparse.StartNamespace: "StartNamespaceDecl", xmlparse.EndNamespace: "EndNamespaceDecl",
	xmlparse.StartCDATA: "StartCdataSection", xmlparse.EndCDATA: "EndCdataSection",
	xmlparse.StartDoctype: "StartDoctypeDecl", xmlparse.EndDoctype: "EndDoctypeDecl", xmlparse.XMLDecl: "XmlDecl",
	xmlparse.EntityDecl: "EntityDecl", xmlparse.UnparsedEntityDecl: "UnparsedEntityDecl", xmlparse.NotationDecl: "NotationDecl",
	xmlparse.ElementDecl: "ElementDecl", xmlparse.AttlistDecl: "AttlistDecl", xmlparse.NotStandalone: "NotStandalone",
	xmlparse.ExternalEntity: "ExternalEntityRef", xmlparse.SkippedEntity: "SkippedEntity",
}

func handlerAttributes() object.Getters {
	getters := object.Getters{handler("DefaultHandlerExpand", xmlparse.Default, false)}
	for e, name := range handlerNames {
		getters = append(getters, handler(name+"Handler", xmlparse.Event(e), true))
	}
	return getters
}

// handler describes the attribute for an event. Default has two, which differ in keep.
func handler(name string, e xmlparse.Event, keep bool) object.Getter {
	return object.Getter{
		Name: name, Deletable: true,
		Get: func(_ *object.Thread, self object.Value) (object.Value, error) {
			p := object.As[parser](self)
			if p.handlers[e].Absent() || e == xmlparse.Default && keep != p.core.KeepReferences {
				return object.None, nil
			}
			return p.handlers[e], nil
		},
		Set: func(t *object.Thread, self, v object.Value) error {
			p := object.As[parser](self)
			if v.Absent() {
				return errDeletion(t)
			}
			if e == xmlparse.Characters {
				if err := p.flush(t); err != nil {
					return err
				}
				p.mutedText = p.busy
			}
			if e == xmlparse.Default {
				p.core.KeepReferences = keep
			}
			if p.handlers[e] = v; v == object.None {
				p.handlers[e] = object.Value{}
			}
			return nil
		},
	}
}
