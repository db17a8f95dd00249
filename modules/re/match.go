package re

import (
	"github.com/gopy/gopy/object"
)

var matchType = object.NewType("re.Match", 0, object.ObjectType)

type match struct {
	object.Native
	subject
	pattern     *pattern
	pos, endPos int
	lastGroup   int
	spans       []int // in bytes
}

const matchBytes = 168

func (s *search) newMatch(t *object.Thread, spans []int) *match {
	s.index(t, spans[0]) // so that the match counts characters from nearby
	var m *match
	switch {
	case len(spans) <= 2:
		w := new(struct {
			match
			room [2]int
		})
		m, w.spans = &w.match, w.room[:0]
	case len(spans) <= 8:
		w := new(struct {
			match
			room [8]int
		})
		m, w.spans = &w.match, w.room[:0]
	default:
		m = &match{spans: make([]int, 0, len(spans))}
	}
	m.subject, m.pattern, m.pos, m.endPos = s.subject, s.pattern, s.pos, s.endPos
	m.lastGroup, m.spans = s.pattern.matcher.LastGroup(), append(m.spans, spans...)
	m.Init(t, matchType, m, matchBytes+8*cap(m.spans))
	return m
}

func matchClass() *object.Class {
	return &object.Class{
		Type:    matchType,
		Doc:     "The result of re.match() and re.search().",
		Generic: true,
		Methods: object.Methods{
			{Name: "__copy__", Func: object.ReturnSelf},
			{Name: "__deepcopy__", Params: "memo, /", Func: object.ReturnSelf},
			{Name: "__getitem__", Params: "key, /", Func: matchGroup},
			{Name: "__repr__", Func: matchRepr},
			{Name: "end", Params: "group=0, /", Func: matchEdge(1)},
			{Name: "expand", Params: "template", Func: matchExpand},
			{Name: "group", Params: "*groups", Func: matchGroup},
			{Name: "groupdict", Params: "default=None", Func: matchGroupDict},
			{Name: "groups", Params: "default=None", Func: matchGroups},
			{Name: "span", Params: "group=0, /", Func: matchSpan},
			{Name: "start", Params: "group=0, /", Func: matchEdge(0)},
		},
		Getters: object.Getters{
			field("endpos", func(m *match) object.Value { return object.Int(m.endPos) }),
			{Name: "lastgroup", Get: matchLastGroup},
			field("lastindex", (*match).lastIndex),
			field("pos", func(m *match) object.Value { return object.Int(m.pos) }),
			field("re", func(m *match) object.Value { return m.pattern.Value() }),
			{Name: "regs", Get: matchRegs},
			field("string", func(m *match) object.Value { return m.value }),
		},
	}
}

// number returns the group that a number or a name stands for.
func (m *match) number(t *object.Thread, key object.Value) (int, error) {
	n := -1
	if name := key.Str(); name != nil {
		if found, ok := m.pattern.program.GroupNumber(name.String()); ok {
			n = found
		}
	} else if t.IsIndex(key) {
		var err error
		if n, err = t.ToClamped(key); err != nil {
			return 0, err
		}
	}
	if n < 0 || n >= len(m.spans)/2 {
		return 0, t.Raise(object.IndexError, "no such group")
	}
	return n, nil
}

func (m *match) group(t *object.Thread, n int, missing object.Value) (object.Value, error) {
	return m.slice(t, m.spans[2*n], m.spans[2*n+1], missing)
}

func (m *match) span(t *object.Thread, n int) object.Value {
	return t.Tuple(object.Int(m.index(t, m.spans[2*n])), object.Int(m.index(t, m.spans[2*n+1])))
}

func matchGroup(t *object.Thread, self object.Value, args object.Args) (object.Value, error) {
	m := object.As[match](self)
	if len(args) == 0 {
		return m.group(t, 0, object.None)
	}
	spans := make([]int, 0, 8)
	for _, key := range args {
		n, err := m.number(t, key)
		if err != nil {
			return object.Value{}, err
		}
		if len(args) == 1 {
			return m.group(t, n, object.None)
		}
		spans = append(spans, m.spans[2*n:2*n+2]...)
	}
	return m.groups(t, spans, object.None)
}

func matchGroups(t *object.Thread, self object.Value, args object.Args) (object.Value, error) {
	m := object.As[match](self)
	return m.groups(t, m.spans[2:], args[0])
}

func matchGroupDict(t *object.Thread, self object.Value, args object.Args) (object.Value, error) {
	m := object.As[match](self)
	return m.pattern.byName(t, func(n int) (object.Value, error) { return m.group(t, n, args[0]) })
}

func matchEdge(side int) object.Func {
	return func(t *object.Thread, self object.Value, args object.Args) (object.Value, error) {
		m := object.As[match](self)
		n, err := m.number(t, args[0])
		return object.Int(m.index(t, m.spans[2*n+side])), err
	}
}

func matchSpan(t *object.Thread, self object.Value, args object.Args) (object.Value, error) {
	m := object.As[match](self)
	n, err := m.number(t, args[0])
	return m.span(t, n), err
}

func matchRegs(t *object.Thread, self object.Value) (object.Value, error) {
	m, base := object.As[match](self), t.Height()
	for n := range len(m.spans) / 2 {
		t.Push(m.span(t, n))
	}
	return t.Tuple(t.Above(base)...), t.Spend(len(m.spans))
}

func (m *match) lastIndex() object.Value {
	if m.lastGroup < 0 {
		return object.None
	}
	return object.Int(m.lastGroup)
}

func matchLastGroup(t *object.Thread, self object.Value) (object.Value, error) {
	m := object.As[match](self)
	return m.pattern.groupNames(t)[max(m.lastGroup, 0)], nil
}

func matchExpand(t *object.Thread, self object.Value, args object.Args) (object.Value, error) {
	m, out := object.As[match](self), t.NewBuilder()
	pieces, err := m.pattern.parseTemplate(t, args[0])
	if err == nil {
		_, err = m.replacementText(t, args[0])
	}
	if err == nil {
		err = m.expand(t, &out, pieces, m.spans)
	}
	if err != nil {
		return object.Value{}, err
	}
	return m.finish(&out)
}

func matchRepr(t *object.Thread, self object.Value, _ object.Args) (object.Value, error) {
	m := object.As[match](self)
	whole, err := m.group(t, 0, object.None)
	if err != nil {
		return object.Value{}, err
	}
	text, err := shortRepr(t, whole, 50)
	return t.Sprintf("<re.Match object; span=(%d, %d), match=%s>", m.index(t, m.spans[0]), m.index(t, m.spans[1]), text), err
}
