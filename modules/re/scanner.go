package re

import (
	"github.com/gopy/gopy/internal/regex"
	"github.com/gopy/gopy/object"
	"github.com/gopy/gopy/object/text"
)

var (
	cursorType   = object.NewType("_sre.SRE_Scanner", 0, object.ObjectType)
	iteratorType = object.NewType("callable_iterator", 0, object.ObjectType)
	lexiconType  = object.NewType("re.Scanner", object.Subclassable|object.InstanceDict|object.WeakReferable, object.ObjectType)
)

// A cursor is what Pattern.scanner and Pattern.finditer return.
type cursor struct {
	object.Native
	search
	export text.Export
}

func newCursor(t *object.Thread, typ *object.Type, self object.Value, args object.Args) (_ object.Value, err error) {
	c := object.New[cursor](t, typ)
	if err = c.start(t, self, args); err == nil {
		c.export, err = text.NewExport(t, args[0])
	}
	return c.Value(), err
}

func cursorClass() *object.Class {
	return &object.Class{
		Type:   cursorType,
		Hidden: true,
		Methods: object.Methods{
			{Name: "match", Func: cursorStep(regex.Match)},
			{Name: "search", Func: cursorStep(regex.Search)},
		},
		Getters: object.Getters{field("pattern", func(c *cursor) object.Value { return c.pattern.Value() })},
	}
}

func iteratorClass() *object.Class {
	return &object.Class{Type: iteratorType, Hidden: true, Iterator: true}
}

func patternScanner(t *object.Thread, self object.Value, args object.Args) (object.Value, error) {
	return newCursor(t, cursorType, self, args)
}

func patternFindIter(t *object.Thread, self object.Value, args object.Args) (object.Value, error) {
	return newCursor(t, iteratorType, self, args)
}

// Next returns the next match.
func (c *cursor) Next(t *object.Thread) (object.Value, error) {
	m, err := c.step(t, regex.Search)
	if m.IsNone() {
		c.export.Release(t)
		return object.Value{}, err
	}
	return m, err
}

func (c *cursor) step(t *object.Thread, mode regex.Mode) (object.Value, error) {
	if err := c.export.Check(t); err != nil {
		return object.Value{}, err
	}
	return c.nextMatch(t, mode)
}

func cursorStep(mode regex.Mode) object.Func {
	return func(t *object.Thread, self object.Value, _ object.Args) (object.Value, error) {
		return object.As[cursor](self).step(t, mode)
	}
}

// A lexicon is a re.Scanner: patterns that are tried in order, each with an action.
type lexicon struct {
	object.Native
	patterns        []*pattern
	actions         []object.Value
	flags, combined object.Value
}

func lexiconClass() *object.Class {
	return &object.Class{
		Type: lexiconType,
		New: object.Method{Params: object.AnyArgs, Func: func(t *object.Thread, class object.Value, _ object.Args) (object.Value, error) {
			return object.New[lexicon](t, class.Class()).Value(), nil
		}},
		Methods: object.Methods{
			{Name: "__init__", Params: "lexicon, flags=0", Func: lexiconInit},
			{Name: "scan", Params: "string", Func: lexiconScan},
		},
		Getters: object.Getters{{Name: "scanner", Get: lexiconCombined, Set: func(_ *object.Thread, self, v object.Value) error {
			object.As[lexicon](self).combined = v
			return nil
		}}},
	}
}

func lexiconInit(t *object.Thread, self object.Value, args object.Args) (object.Value, error) {
	l := object.As[lexicon](self)
	l.patterns, l.actions, l.flags, l.combined = nil, nil, args[1], object.Value{}
	err := t.Each(args[0], func(entry object.Value) error {
		pair, err := t.Unpack(entry, 2)
		if err != nil {
			return err
		}
		p, err := compile(t, pair[0], args[1])
		if err != nil {
			return err
		}
		l.patterns, l.actions = append(l.patterns, p), append(l.actions, pair[1])
		return t.Grow(3 * object.ValueBytes)
	})
	if err != nil {
		return object.Value{}, err
	}
	return object.None, t.SetAttr(self, "lexicon", args[0])
}

// lexiconCombined returns one pattern with a group for each of the lexicon's. Scanning does not use it.
func lexiconCombined(t *object.Thread, self object.Value) (object.Value, error) {
	l := object.As[lexicon](self)
	if l.combined.Present() {
		return l.combined, nil
	}
	if len(l.patterns) == 0 {
		return object.Value{}, t.NoAttribute(self, "scanner")
	}
	text, separator := t.NewBuilder(), "("
	var last subject
	for _, p := range l.patterns {
		var err error
		if last, err = newSubject(t, p.source); err != nil {
			return object.Value{}, err
		}
		text.Add(separator)
		if text.Add(last.text); p.program.Flags&regex.Verbose != 0 {
			text.AddByte('\n') // It ends a comment.
		}
		separator = ")|("
	}
	if text.AddByte(')'); text.Err() != nil {
		return object.Value{}, text.Err()
	}
	source := last.wrap(t, string(text.View()))
	t.Push(source)
	combined, err := reCompile(t, self, object.Args{source, l.flags})
	l.combined = combined
	return combined, err
}

// token returns the first pattern's match at an index, and its action, or nil.
func (l *lexicon) token(t *object.Thread, text object.Value, at int) (*match, object.Value, error) {
	for i, p := range l.patterns {
		m, err := finder(regex.Match)(t, p.Value(), object.Args{text, object.Int(at)})
		if err != nil {
			return nil, object.Value{}, err
		}
		if !m.IsNone() {
			return object.As[match](m), l.actions[i], nil
		}
	}
	return nil, object.Value{}, t.Spend(len(l.patterns))
}

// act returns what an action makes of a token.
func (l *lexicon) act(t *object.Thread, action object.Value, m *match) (object.Value, error) {
	if !t.Callable(action) {
		return action, nil
	}
	if err := t.SetAttr(l.Value(), "match", m.Value()); err != nil {
		return object.Value{}, err
	}
	text, err := m.group(t, 0, object.None)
	if err != nil {
		return object.Value{}, err
	}
	return t.Call(action, l.Value(), text)
}

func lexiconScan(t *object.Thread, self object.Value, args object.Args) (object.Value, error) {
	l, tokens := object.As[lexicon](self), t.NewList()
	s, err := newSubject(t, args[0])
	if err != nil {
		return object.Value{}, err
	}
	for at, mark := 0, t.Mark(); ; t.Release(mark) {
		m, action, err := l.token(t, args[0], at)
		if err != nil {
			return object.Value{}, err
		}
		if m == nil || m.spans[0] == m.spans[1] {
			rest, err := s.slice(t, s.offset(t, at), len(s.text), object.None)
			return t.Tuple(tokens.Value(), rest), err
		}
		v, err := l.act(t, action, m)
		if err == nil && !v.IsNone() {
			err = tokens.Append(t, v)
		}
		if at = m.index(t, m.spans[1]); err != nil {
			return object.Value{}, err
		}
	}
}
