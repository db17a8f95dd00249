package eval

import (
	"slices"

	"github.com/gopy/gopy/ast"
	"github.com/gopy/gopy/object"
)

// arguments are the arguments of a call or of a class statement.
type arguments struct {
	elements
	*keywords       // Nil if there are none.
	arity     int32 // The number of arguments if all are positional and none is starred, and otherwise notSimple.
	pours     bool  // The first is a generator expression.
	lone      bool  // The positional ones are one starred operand, which is unpacked after the keywords.
	sources   bool  // One of them may hold a claimed generator.
}

type keywords struct {
	values   []operand
	names    []Value  // Absent for **.
	spread   bool     // Some name is absent.
	progress progress // If some are spread.

	// What slotsFor last found, for that code and that many positional arguments.
	code   *Code
	given  int
	slots  []int32
	misses int
}

func (n *keywords) Forget() { n.code, n.misses = nil, 0 }

// notSimple is more than the positional parameters of any code.
const notSimple = 1 << 30

func (n *arguments) spreads() bool { return n.keywords != nil && n.spread }

// countable reports whether the source tells how many arguments there are.
func (n *arguments) countable() bool { return n.starred == nil && !n.spreads() }

// callArguments is arguments for a call, which unlike a class statement has no others.
func (c *compiler) callArguments(e *ast.Call, at site) arguments {
	if len(e.Args) == 1 {
		n := c.arguments(c.elements(e.Args, at), e.Keywords)
		n.lone = n.starred != nil
		return n
	}
	return c.arguments(c.sequence(e.Args, at), e.Keywords)
}

func (c *compiler) arguments(positional elements, named []*ast.Keyword) arguments {
	c.count() // A call is larger than other nodes.
	n := arguments{elements: positional, arity: notSimple}
	if len(named) > 0 {
		n.keywords = c.keywords(named)
	} else if n.starred == nil {
		n.arity = int32(len(n.nodes))
	}
	if len(n.nodes) > 0 && n.starred == nil && !c.t.NoShortcuts {
		_, n.pours = n.nodes[0].node.(*generatorExp)
	}
	n.sources = n.countable() && slices.ContainsFunc(n.nodes, func(arg operand) bool { return handsOverAt(arg.node) != noHandover })
	return n
}

func (c *compiler) keywords(named []*ast.Keyword) *keywords {
	c.count()
	n := &keywords{values: make([]operand, len(named)), names: make([]Value, len(named))}
	for i, k := range named {
		if n.values[i] = operandOf(c.expr(k.Value)); k.Arg == "" {
			n.spread = true
		} else {
			n.names[i] = c.name(k.Arg)
		}
	}
	if n.spread {
		n.progress = c.progress()
	} else {
		c.cache(n)
	}
	return n
}

// pushNamed pushes the arguments, and returns all that is above height as Apply takes it.
func (n *arguments) pushNamed(f *frame, callee Value, height int) (args, names []Value, err error) {
	var spread *object.Dict
	if n.lone {
		spread, err = n.pushLone(f, callee)
	} else if err = n.push(f); err == nil && n.keywords != nil {
		spread, err = n.pushKeywords(f, callee)
	}
	switch {
	case err != nil:
		return nil, nil, err
	case spread != nil:
		args, names, err = f.t.PushKeywords(height, spread)
		return args, names, f.check(n.at, err)
	case n.keywords != nil && !n.spread:
		names = n.names
	}
	return f.t.Above(height), names, nil
}

// pushLone pushes the items of the one starred operand, and goes on as pushKeywords.
func (n *arguments) pushLone(f *frame, callee Value) (*object.Dict, error) {
	t, height := f.t, f.t.Height()
	items, err := n.nodes[0].node.eval(f)
	if err != nil {
		return nil, err
	}
	if items.Type() == object.TupleType { // Nothing can tell when it is unpacked.
		if err := t.PushAll(items.Tuple().Items); err != nil {
			return nil, f.fail(n.at, err)
		}
		return n.pushKeywords(f, callee)
	}
	t.Push(items)
	spread, err := n.pushKeywords(f, callee)
	if err != nil {
		return nil, err
	}
	named := t.Height() - height - 1
	if spread != nil {
		t.Push(spread.Value())
	}
	before := t.Height() - height
	if err := pushItems(t, items, callee); err != nil {
		return nil, f.fail(n.at, err)
	}
	pushed := t.Above(height)
	keywords := slices.Clone(pushed[1 : 1+named])
	count := copy(pushed, pushed[before:])
	t.Drop(height + count + copy(pushed[count:], keywords))
	return spread, nil
}

// pushKeywords pushes the keyword arguments. If some are spread, it returns them all instead, in a dict
// that is not rooted; that is nil if there are none.
func (n *arguments) pushKeywords(f *frame, callee Value) (*object.Dict, error) {
	if n.keywords == nil {
		return nil, nil
	}
	if !n.spread {
		return nil, f.pushAll(n.values)
	}
	t, height := f.t, f.t.Height()
	all, next := n.progress.resume(f)
	for next < len(n.values) {
		base, end := t.Height(), next+1 // A run of named ones is evaluated before any is checked.
		for end < len(n.names) && n.names[next].Present() && n.names[end].Present() {
			end++
		}
		if err := f.pushAll(n.values[next:end]); err != nil {
			return nil, n.progress.keep(f, err, all, next)
		}
		if v := t.Above(base)[0]; len(n.values) == 1 && v.Type() == object.DictType {
			all = v
			break
		}
		if all.Absent() {
			all = t.SmallDict(len(n.values) + 2).Value()
			t.Push(all)
		}
		for first := next; next < end; next++ {
			if err := addKeywords(t, all.Dict(), n.names[next], t.Above(base)[next-first], callee); err != nil {
				return nil, f.fail(n.at, err)
			}
		}
	}
	t.Drop(height)
	if all.Dict().Len() == 0 {
		return nil, nil
	}
	return all.Dict(), nil
}

// addKeywords adds one keyword argument or, if the name is absent, those of a mapping.
func addKeywords(t *object.Thread, all *object.Dict, name, v, callee Value) error {
	add := func(key, value Value) error {
		before := all.Len()
		if err := all.Set(t, key, value.Or(object.None)); err != nil || all.Len() > before && value.Present() {
			return err
		}
		if all.Len() > before { // Only now is the mapping asked for it.
			value, err := t.GetItem(v, key)
			if err != nil {
				return err
			}
			return all.Set(t, key, value)
		}
		shown, err := t.String(key)
		if err != nil {
			return err
		}
		return t.Raise(object.TypeError, "%s got multiple values for keyword argument '%s'", describeCallee(t, callee), shown)
	}
	if name.Present() {
		return add(name, v)
	}
	ok, err := t.EachKey(v, add)
	if !ok && err == nil {
		return t.Raise(object.TypeError, "%s argument after ** must be a mapping, not %s", describeCallee(t, callee), v.TypeName())
	}
	return err
}

// describeCallee names a function for a message about its arguments, as best it can.
func describeCallee(t *object.Thread, callee Value) string {
	name, _ := t.OptionalAttr(callee, "__qualname__")
	if name.Absent() || name.Str() == nil {
		text, _ := t.String(callee)
		return text
	}
	if module, _ := t.OptionalAttr(callee, "__module__"); module.Present() && module.Str() != nil && module.Str().String() != "builtins" {
		return module.Str().String() + "." + name.Str().String() + "()"
	}
	return name.Str().String() + "()"
}
