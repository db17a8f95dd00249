package eval

import (
	"slices"

	"github.com/gopy/gopy/ast"
	"github.com/gopy/gopy/object"
)

// arguments are the arguments of a call or of a class statement.
type arguments struct {
	elements
	keywords []operand
	names    []string // Of keywords; "" stands for **.
	keys     []Value  // The names as strs.
	arity    int      // The number of arguments if they are simple, and otherwise notSimple.
	spread   bool     // Some name is "".
	simple   bool     // Positional ones only, none starred.
	pours    bool     // The first is a generator expression.
	lone     bool     // The positional ones are one starred operand, which is unpacked after the keywords.
	progress progress // Of the keywords, if some are spread.

	// Whether a plain positional argument may hold a claimed generator, and if so the shared
	// callee that was last called here, with what it does to such arguments.
	sources  bool
	use      object.IteratorUse
	consumer Value
	quick    object.Quick

	// The code that was last called here with keywords, and the slot for each, or nil if
	// they need binding in full.
	keywordCode  *Code
	keywordFirst int
	keywordSlots []int

	// The class that was last called here, as of a version, and its __init__.
	class   *object.Type
	version uint64
	init    *Function

	// The built-in that was last called here, and its shortcut if it has one.
	builtin  Value
	shortcut *shortcut
	asMethod bool
	lessons  uint8
}

// notSimple is the arity of no code, even with one added for self.
const notSimple = -3

// callArguments is arguments for a call, which unlike a class statement has no others.
func (c *compiler) callArguments(e *ast.Call, at site) arguments {
	if len(e.Args) == 1 {
		n := c.arguments(c.elements(e.Args, at), e.Keywords)
		n.lone = n.starred != nil
		return n
	}
	return c.arguments(c.sequence(e.Args, at), e.Keywords)
}

func (c *compiler) arguments(positional elements, keywords []*ast.Keyword) arguments {
	c.count() // A call is larger than other nodes.
	c.count()
	n := arguments{elements: positional}
	for _, k := range keywords {
		n.keywords, n.names, n.spread = append(n.keywords, operandOf(c.expr(k.Value))), append(n.names, k.Arg), n.spread || k.Arg == ""
		n.keys = append(n.keys, c.name(k.Arg))
	}
	if n.simple, n.arity = n.starred == nil && len(keywords) == 0, notSimple; n.simple {
		n.arity = len(n.nodes)
	} else if n.spread {
		n.progress = c.progress()
	}
	for i, starred := range n.starred {
		if starred {
			c.noteUse(n.nodes[i].slot, -1)
		}
	}
	for i, name := range n.names {
		if name == "" {
			c.noteUse(n.keywords[i].slot, -1)
		}
	}
	if len(n.nodes) > 0 && n.starred == nil && !c.plain {
		_, n.pours = n.nodes[0].node.(*generatorExp)
	}
	n.sources = n.starred == nil && !n.spread && slices.ContainsFunc(n.nodes, func(arg operand) bool { return handsOverAt(arg.node) != noHandover })
	return n
}

func (n *arguments) Forget() { n.class, n.init, n.keywordCode = nil, nil, nil }

// pushNamed pushes the arguments as Apply takes them, and returns the keywords' names.
func (n *arguments) pushNamed(f *frame, callee Value) ([]string, error) {
	if n.simple {
		return nil, f.pushAll(n.nodes)
	}
	keywords, err := n.pushAll(f, callee)
	switch {
	case !n.spread:
		return n.names, err
	case keywords == nil:
		return nil, err
	}
	names, err := f.t.PushKeywords(keywords)
	return names, f.check(n.at, err)
}

// pushAll pushes the arguments. If some keywords are spread, it returns all the keyword
// arguments instead of pushing them, in a dict that is not rooted; that is nil if there are none.
func (n *arguments) pushAll(f *frame, callee Value) (*object.Dict, error) {
	if !n.lone {
		if err := n.push(f); err != nil {
			return nil, err
		}
		return n.pushKeywords(f, callee)
	}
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

// pushKeywords is the second half of pushAll.
func (n *arguments) pushKeywords(f *frame, callee Value) (*object.Dict, error) {
	if !n.spread {
		return nil, f.pushAll(n.keywords)
	}
	t, height := f.t, f.t.Height()
	all, next := n.progress.resume(f)
	for next < len(n.keywords) {
		base, end := t.Height(), next+1 // A run of named ones is evaluated before any is checked.
		for end < len(n.names) && n.names[next] != "" && n.names[end] != "" {
			end++
		}
		if err := f.pushAll(n.keywords[next:end]); err != nil {
			return nil, n.progress.keep(f, err, all, next)
		}
		if v := t.Above(base)[0]; len(n.keywords) == 1 && v.Type() == object.DictType {
			all = v
			break
		}
		if all.Absent() {
			all = t.NewDict().Value()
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

// addKeywords adds one keyword argument or, if the name is empty, those of a mapping.
func addKeywords(t *object.Thread, all *object.Dict, name string, v, callee Value) error {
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
	if name != "" {
		return add(t.Str(name), v)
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
