package eval

import (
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

	first source // The first argument, if none is starred.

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

func (c *compiler) arguments(positional []ast.Expr, keywords []*ast.Keyword, at site) arguments {
	c.count() // A call is larger than other nodes.
	c.count()
	n := arguments{elements: c.elements(positional, at)}
	for _, k := range keywords {
		n.keywords, n.names, n.spread = append(n.keywords, operandOf(c.expr(k.Value))), append(n.names, k.Arg), n.spread || k.Arg == ""
		n.keys = append(n.keys, c.name(k.Arg))
	}
	if n.simple, n.arity = n.starred == nil && len(keywords) == 0, notSimple; n.simple {
		n.arity = len(positional)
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
	if len(positional) > 0 && n.starred == nil && !c.plain {
		_, n.pours = n.nodes[0].node.(*generatorExp)
		n.first = c.source(n.nodes[0].node)
	}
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
	if err := n.push(f, callee); err != nil {
		return nil, err
	}
	if !n.spread {
		return nil, f.pushAll(n.keywords)
	}
	t, height := f.t, f.t.Height()
	var all *object.Dict
	for i := range n.keywords {
		v, err := n.keywords[i].node.eval(f)
		if err != nil {
			return nil, err
		}
		if len(n.keywords) == 1 && v.Type() == object.DictType {
			all = v.Dict()
			break
		}
		if t.Push(v); all == nil {
			all = t.NewDict()
		}
		if err := addKeywords(t, all, n.names[i], v, callee); err != nil {
			return nil, f.fail(n.at, err)
		}
	}
	t.Drop(height)
	if all.Len() == 0 {
		return nil, nil
	}
	return all, nil
}

// addKeywords adds one keyword argument or, if the name is empty, those of a mapping.
func addKeywords(t *object.Thread, all *object.Dict, name string, v, callee Value) error {
	add := func(key, v Value) error {
		before := all.Len()
		if err := all.Set(t, key, v); err != nil || all.Len() > before {
			return err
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
	ok, err := t.EachItem(v, add)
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
