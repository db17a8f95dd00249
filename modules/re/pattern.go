package re

import (
	"github.com/gopy/gopy/internal/regex"
	"github.com/gopy/gopy/object"
)

var patternType = object.NewType("re.Pattern", object.WeakReferable, object.ObjectType)

type pattern struct {
	object.Native
	source  object.Value
	program *regex.Regexp  `heap:"shared"`
	matcher *regex.Matcher `heap:"cache"` // Nil until it is needed.
	names   []object.Value // See groupNames.
	// The replacement that was last used, and its parts.
	template object.Value
	pieces   []regex.Piece
}

// ForeignBytes spares the census a walk through the program.
func (p *pattern) ForeignBytes() int {
	if p.matcher == nil {
		return p.program.Size
	}
	return p.program.Size + p.matcher.Size()
}

const searchParams = "string, pos=0, endpos=?"

func patternClass() *object.Class {
	return &object.Class{
		Type:    patternType,
		Doc:     "Compiled regular expression object.",
		Generic: true,
		Methods: object.Methods{
			{Name: "__copy__", Func: object.ReturnSelf},
			{Name: "__deepcopy__", Params: "memo, /", Func: object.ReturnSelf},
			{Name: "__eq__", Params: "other, /", Func: patternEqual},
			{Name: "__hash__", Func: patternHash},
			{Name: "__reduce__", Func: patternReduce},
			{Name: "__repr__", Func: patternRepr},
			{Name: "findall", Params: searchParams, Func: patternFindAll},
			{Name: "finditer", Params: searchParams, Func: patternFindIter},
			{Name: "fullmatch", Params: searchParams, Func: finder(regex.FullMatch)},
			{Name: "match", Params: searchParams, Func: finder(regex.Match)},
			{Name: "scanner", Params: searchParams, Func: patternScanner},
			{Name: "search", Params: searchParams, Func: finder(regex.Search)},
			{Name: "split", Params: "string, maxsplit=0", Func: patternSplit},
			{Name: "sub", Params: "repl, string, count=0", Func: patternSub},
			{Name: "subn", Params: "repl, string, count=0", Func: patternSubN},
		},
		Getters: object.Getters{
			field("flags", func(p *pattern) object.Value { return object.Int(int(p.program.Flags)) }),
			{Name: "groupindex", Get: patternGroupIndex},
			field("groups", func(p *pattern) object.Value { return object.Int(p.program.Groups()) }),
			field("pattern", func(p *pattern) object.Value { return p.source }),
		},
	}
}

// field declares an attribute that is read straight from a struct.
func field[T any](name string, get func(*T) object.Value) object.Getter {
	return object.Getter{Name: name, Get: func(_ *object.Thread, self object.Value) (object.Value, error) { return get(object.As[T](self)), nil }}
}

// groupNames returns the name of each group, or None.
func (p *pattern) groupNames(t *object.Thread) []object.Value {
	if p.names == nil {
		t.Account(len(p.program.Names) * object.ValueBytes)
		p.names = make([]object.Value, len(p.program.Names))
		for i, name := range p.program.Names {
			if p.names[i] = object.None; name != "" {
				p.names[i] = t.Str(name)
			}
		}
	}
	return p.names
}

// byName returns a dict with an entry for each named group.
func (p *pattern) byName(t *object.Thread, value func(group int) (object.Value, error)) (object.Value, error) {
	d := t.NewDict()
	for i, name := range p.groupNames(t) {
		if name.IsNone() {
			continue
		}
		v, err := value(i)
		if err == nil {
			err = d.Insert(t, name, name.Str().Hash(t), v)
		}
		if err != nil {
			return object.Value{}, err
		}
	}
	return d.Value(), t.Spend(len(p.program.Names))
}

func patternGroupIndex(t *object.Thread, self object.Value) (object.Value, error) {
	d, err := object.As[pattern](self).byName(t, func(group int) (object.Value, error) { return object.Int(group), nil })
	if err != nil {
		return object.Value{}, err
	}
	return t.Call(object.MappingProxyType.Value(), d)
}

// identity is what equal patterns have in common.
func (p *pattern) identity(t *object.Thread) object.Value {
	return t.Tuple(p.source, object.Int(int(p.program.Flags)))
}

func patternEqual(t *object.Thread, self object.Value, args object.Args) (object.Value, error) {
	other := object.As[pattern](args[0])
	if other == nil {
		return object.NotImplemented, nil
	}
	equal, err := t.Equal(object.As[pattern](self).identity(t), other.identity(t))
	return object.Bool(equal), err
}

func patternHash(t *object.Thread, self object.Value, _ object.Args) (object.Value, error) {
	return t.CallMethod(object.As[pattern](self).identity(t), "__hash__")
}

func patternReduce(t *object.Thread, self object.Value, _ object.Args) (object.Value, error) {
	rebuild, err := t.ImportFrom("re", "_compile")
	return t.Tuple(rebuild, object.As[pattern](self).identity(t)), err
}

// shortRepr returns up to limit characters of repr(v).
func shortRepr(t *object.Thread, v object.Value, limit int) (string, error) {
	text, err := t.Repr(v)
	for i := range text {
		if limit--; limit < 0 {
			return text[:i], err
		}
	}
	return text, err
}

func patternRepr(t *object.Thread, self object.Value, _ object.Args) (object.Value, error) {
	p := object.As[pattern](self)
	text, err := shortRepr(t, p.source, 200)
	if flags := p.program.Flags &^ regex.Unicode; flags != 0 {
		text += ", " + spell(flags)
	}
	return t.Sprintf("re.compile(%s)", text), err
}

func finder(mode regex.Mode) object.Func {
	return func(t *object.Thread, self object.Value, args object.Args) (object.Value, error) {
		var s search
		if err := s.start(t, self, args); err != nil {
			return object.Value{}, err
		}
		return s.nextMatch(t, mode)
	}
}

func patternFindAll(t *object.Thread, self object.Value, args object.Args) (object.Value, error) {
	var s search
	if err := s.start(t, self, args); err != nil {
		return object.Value{}, err
	}
	found, empty := t.NewList(), s.wrap(t, "")
	for mark := t.Mark(); ; t.Release(mark) {
		spans, err := s.next(t, regex.Search)
		if spans == nil {
			return found.Value(), err
		}
		var item object.Value
		if last := len(spans) - 2; last <= 2 {
			item, err = s.slice(t, spans[last], spans[last+1], empty)
		} else {
			item, err = s.groups(t, spans[2:], empty)
		}
		if err == nil {
			err = found.Append(t, item)
		}
		if err != nil {
			return object.Value{}, err
		}
	}
}

// groups returns a tuple of the parts with some spans.
func (s *subject) groups(t *object.Thread, spans []int, missing object.Value) (object.Value, error) {
	base := t.Height()
	for ; len(spans) > 0; spans = spans[2:] {
		part, err := s.slice(t, spans[0], spans[1], missing)
		if err != nil {
			return object.Value{}, err
		}
		t.Push(part)
	}
	return t.Tuple(t.Above(base)...), t.Spend(t.Height() - base)
}

func patternSplit(t *object.Thread, self object.Value, args object.Args) (object.Value, error) {
	var s search
	if err := s.start(t, self, args[:1]); err != nil {
		return object.Value{}, err
	}
	limit, err := t.ToInt(args[1])
	if err != nil {
		return object.Value{}, err
	}
	parts, done := t.NewList(), 0
	add := func(start, end int) {
		var part object.Value
		if err == nil {
			part, err = s.slice(t, start, end, object.None)
		}
		if err == nil {
			err = parts.Append(t, part)
		}
	}
	for n := 0; err == nil && (limit == 0 || n < limit); n++ {
		var spans []int
		if spans, err = s.next(t, regex.Search); spans == nil {
			break
		}
		add(done, spans[0])
		for i := 2; i < len(spans); i += 2 {
			add(spans[i], spans[i+1])
		}
		done = spans[1]
	}
	add(done, len(s.text))
	return parts.Value(), err
}
