package eval

import (
	"cmp"
	"slices"

	"github.com/gopy/gopy/ast"
	"github.com/gopy/gopy/object"
)

// A pattern matches a subject. It leaves what it captures in temporaries, since names are
// bound only once the whole pattern has matched. It may leave roots behind.
type pattern func(f *frame, subject Value) (bool, error)

type matchCase struct {
	pattern  pattern
	captures []capture
	guard    cond // May be nil.
	body     block
}

type capture struct {
	name   string
	slot   int
	target target
}

type matchStmt struct {
	subject expr
	slot    int
	cases   []matchCase
}

func (c *compiler) match(s *ast.Match) stmt {
	n := &matchStmt{subject: c.root(s.Subject), slot: c.temp()}
	for _, clause := range s.Cases {
		var m matchCase
		if m.pattern = c.pattern(clause.Pattern, &m); clause.Guard != nil {
			m.guard = c.rootCond(clause.Guard)
		}
		m.body = c.block(clause.Body)
		n.cases = append(n.cases, m)
	}
	return n
}

// exec saves 0 if it suspends in the subject, 2i+1 in the guard of case i, and 2i+2 in its body.
func (n *matchStmt) exec(f *frame) (flow, error) {
	phase := f.phase()
	if phase == 0 {
		subject, err := n.subject.eval(f)
		if err != nil {
			return flowNext, f.savePhase(err, 0)
		}
		f.locals[n.slot], phase = subject, 1
	}
	for ; (phase-1)/2 < len(n.cases); phase += 2 {
		m := &n.cases[(phase-1)/2]
		if phase%2 == 1 {
			if ok, err := m.accepts(f, f.locals[n.slot]); err != nil {
				return flowNext, f.savePhase(err, phase)
			} else if !ok {
				continue
			}
			phase++
		}
		f.locals[n.slot] = Value{}
		how, err := f.run(m.body)
		return how, f.savePhase(err, phase)
	}
	f.locals[n.slot] = Value{}
	return flowNext, nil
}

func (m *matchCase) accepts(f *frame, subject Value) (bool, error) {
	if !f.resuming {
		height := f.t.Height()
		ok, err := m.pattern(f, subject)
		if f.t.Drop(height); !ok || err != nil {
			return false, err
		}
		for _, c := range m.captures {
			if err := c.target.assign(f, f.locals[c.slot]); err != nil {
				return false, err
			}
			f.locals[c.slot] = Value{}
		}
	}
	if m.guard == nil {
		return true, nil
	}
	return m.guard.test(f)
}

// capturing returns the pattern that binds a name, or matches anything if there is none.
func (c *compiler) capturing(name string, b ast.Binding, at site, m *matchCase) pattern {
	if name == "" {
		return func(*frame, Value) (bool, error) { return true, nil }
	}
	i := slices.IndexFunc(m.captures, func(c capture) bool { return c.name == name })
	if i < 0 {
		i, m.captures = len(m.captures), append(m.captures, capture{name, c.temp(), c.store(b, at)})
	}
	slot := m.captures[i].slot
	return func(f *frame, subject Value) (bool, error) {
		f.locals[slot] = subject
		return true, nil
	}
}

func (c *compiler) patterns(list []ast.Pattern, m *matchCase) []pattern {
	nodes := make([]pattern, len(list))
	for i, p := range list {
		nodes[i] = c.pattern(p, m)
	}
	return nodes
}

func matchEach(f *frame, patterns []pattern, subjects []Value) (bool, error) {
	for i, p := range patterns {
		if ok, err := p(f, subjects[i]); !ok || err != nil {
			return false, err
		}
	}
	return true, nil
}

func (c *compiler) pattern(p ast.Pattern, m *matchCase) pattern {
	c.count()
	at := c.site(p)
	switch p := p.(type) {
	case *ast.MatchValue:
		value := c.root(p.Value)
		return func(f *frame, subject Value) (bool, error) {
			v, err := value.eval(f)
			if err != nil {
				return false, err
			}
			ok, err := f.t.Test(object.Eq, subject, v)
			return ok, f.check(at, err)
		}
	case *ast.MatchSingleton:
		v := c.literal(p.Value)
		return func(_ *frame, subject Value) (bool, error) { return subject == v, nil }
	case *ast.MatchStar:
		return c.capturing(p.Name, p.Binding, at, m)
	case *ast.MatchAs:
		if p.Pattern == nil {
			return c.capturing(p.Name, p.Binding, at, m)
		}
		both := []pattern{c.pattern(p.Pattern, m), c.capturing(p.Name, p.Binding, at, m)}
		return func(f *frame, subject Value) (bool, error) { return matchEach(f, both, []Value{subject, subject}) }
	case *ast.MatchOr:
		alternatives := c.patterns(p.Patterns, m)
		return func(f *frame, subject Value) (bool, error) {
			for _, alternative := range alternatives {
				if ok, err := alternative(f, subject); ok || err != nil {
					return ok, err
				}
			}
			return false, nil
		}
	case *ast.MatchSequence:
		return c.sequencePattern(p, at, m)
	case *ast.MatchMapping:
		return c.mappingPattern(p, at, m)
	default:
		return c.classPattern(p.(*ast.MatchClass), at, m)
	}
}

func (c *compiler) sequencePattern(p *ast.MatchSequence, at site, m *matchCase) pattern {
	parts := c.patterns(p.Patterns, m)
	shape := &unpacking{targets: make([]target, len(parts))}
	shape.star = slices.IndexFunc(p.Patterns, func(p ast.Pattern) bool { _, ok := p.(*ast.MatchStar); return ok })
	skipsRest := shape.star >= 0 && p.Patterns[shape.star].(*ast.MatchStar).Name == ""
	onlyWildcards := !slices.ContainsFunc(p.Patterns, func(p ast.Pattern) bool {
		as, ok := p.(*ast.MatchAs)
		return !ok || as.Name != "" || as.Pattern != nil
	})
	return func(f *frame, subject Value) (bool, error) {
		t := f.t
		if !subject.Type().Has(object.MatchSequence) || skipsRest && len(parts) == 1 {
			return subject.Type().Has(object.MatchSequence), nil
		}
		length, err := t.Len(subject)
		var items []Value
		switch {
		case err != nil:
		case length < len(parts)-1 || shape.star < 0 && length != len(parts):
			return false, nil
		case onlyWildcards:
			return true, nil
		case shape.star < 0:
			items, err = t.Unpack(subject, len(parts))
		case !skipsRest:
			items, err = shape.unpackStarred(t, subject)
		default:
			items = make([]Value, len(parts))
			for i := 0; i < len(parts) && err == nil; i++ {
				if i < shape.star {
					items[i], err = t.GetItem(subject, object.Int(i))
				} else if i > shape.star {
					items[i], err = t.GetItem(subject, object.Int(length-len(parts)+i))
				}
				t.Push(items[i])
			}
		}
		if err != nil {
			return false, f.fail(at, err)
		}
		return matchEach(f, parts, items)
	}
}

func (c *compiler) mappingPattern(p *ast.MatchMapping, at site, m *matchCase) pattern {
	keyNodes, parts := operandsOf(c.exprs(p.Keys)...), c.patterns(p.Patterns, m)
	if p.Rest != "" {
		parts = append(parts, c.capturing(p.Rest, p.Binding, at, m))
	}
	return func(f *frame, subject Value) (bool, error) {
		t, height := f.t, f.t.Height()
		if !subject.Type().Has(object.MatchMapping) || len(parts) == 0 {
			return subject.Type().Has(object.MatchMapping), nil
		}
		if length, err := t.Len(subject); length < len(keyNodes) || err != nil {
			return false, f.check(at, err)
		}
		if err := f.pushAll(keyNodes); err != nil {
			return false, err
		}
		values, err := mappingValues(t, subject, t.Above(height), p.Rest != "")
		if values == nil || err != nil {
			return false, f.check(at, err)
		}
		return matchEach(f, parts, values)
	}
}

// mappingValues returns the values for keys, and then the rest if that is wanted, or nil if a key is missing.
func mappingValues(t *object.Thread, mapping Value, keys []Value, wantRest bool) (values []Value, err error) {
	values = make([]Value, 0, len(keys)+1)
	for i, key := range keys {
		for _, earlier := range keys[:i] {
			if same, err := t.Equal(earlier, key); same || err != nil {
				return nil, cmp.Or(err, t.RaiseRepr(object.ValueError, "mapping pattern checks duplicate key (%s)", key))
			}
		}
		var v Value
		if mapping.Type() == object.DictType {
			v, err = mapping.Dict().Get(t, key)
		} else {
			missing := object.ObjectType.NewInstance(t)
			if v, err = t.CallMethod(mapping, "get", key, missing); v == missing {
				v = Value{}
			}
		}
		if err = cmp.Or(err, t.Spend(i)); v.Absent() || err != nil {
			return nil, err
		}
		t.Push(v)
		values = append(values, v)
	}
	if wantRest {
		rest := t.NewDict()
		err = mergeMapping(t, rest, mapping, 0)
		for i := 0; i < len(keys) && err == nil; i++ {
			_, err = rest.Delete(t, keys[i])
		}
		values = append(values, rest.Value())
	}
	return values, err
}

func (c *compiler) classPattern(p *ast.MatchClass, at site, m *matchCase) pattern {
	classNode := c.root(p.Cls)
	parts := append(c.patterns(p.Patterns, m), c.patterns(p.KwdPatterns, m)...)
	return func(f *frame, subject Value) (bool, error) {
		t := f.t
		class, err := classNode.eval(f)
		if err != nil {
			return false, err
		}
		if class.Class() == nil {
			return false, f.raise(at, object.TypeError, "called match pattern must be a class")
		}
		if ok, err := t.IsInstance(subject, class); !ok || err != nil || len(parts) == 0 {
			return ok, f.check(at, err)
		}
		var room [8]string
		names, err := positionalNames(t, class.Class(), len(p.Patterns), room[:0])
		if err != nil {
			return false, f.fail(at, err)
		}
		names = append(names, p.KwdAttrs...)
		height := t.Height()
		for i, name := range names {
			v := subject
			if slices.Contains(names[:i], name) {
				return false, f.raise(at, object.TypeError, "%s() got multiple sub-patterns for attribute '%s'", class.Class().FullName, name)
			} else if name != "" {
				v, err = t.OptionalAttr(subject, name)
			}
			if v.Absent() || err != nil {
				return false, f.check(at, err)
			}
			t.Push(v)
		}
		return matchEach(f, parts, t.Above(height))
	}
}

// positionalNames appends the attributes that count positional patterns stand for; "" is the subject itself.
func positionalNames(t *object.Thread, class *object.Type, count int, names []string) ([]string, error) {
	if count == 0 {
		return names, nil
	}
	declared, err := t.OptionalAttr(class.Value(), "__match_args__")
	var items []Value
	switch {
	case err != nil:
		return nil, err
	case declared.Present() && declared.Type() != object.TupleType:
		return nil, t.Raise(object.TypeError, "%s.__match_args__ must be a tuple (got %s)", class.FullName, declared.TypeName())
	case declared.Present():
		items = declared.Tuple().Items
	case class.Has(object.MatchSelf):
		items = []Value{object.EmptyStr}
	}
	if count > len(items) {
		return nil, t.Raise(object.TypeError, "%s() accepts %d positional sub-pattern%s (%d given)", class.FullName, len(items), object.Plural(len(items)), count)
	}
	for _, item := range items[:count] {
		if item.Type() != object.StrType {
			return nil, t.Raise(object.TypeError, "__match_args__ elements must be strings (got %s)", item.TypeName())
		}
		names = append(names, item.Str().String())
	}
	return names, nil
}
