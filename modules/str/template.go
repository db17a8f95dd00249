package str

import (
	"strings"

	"github.com/gopy/gopy/internal/wtf8"
	"github.com/gopy/gopy/object"
)

var templateType = object.NewType("string.Template", plainClass, object.ObjectType)

func templateClass() *object.Class {
	return &object.Class{
		Type: templateType,
		Doc:  "A string with $-substitutions.",
		New:  plainNew,
		Methods: object.Methods{
			{Name: "__init__", Params: "template", Func: templateInit},
			{Name: "__init_subclass__", Func: templateInitSubclass, ClassMethod: true},
			{Name: "get_identifiers", Func: getIdentifiers},
			{Name: "is_valid", Func: isValid},
			{Name: "safe_substitute", Params: "mapping=?, /, **kws", Func: substituter(true)},
			{Name: "substitute", Params: "mapping=?, /, **kws", Func: substituter(false)},
		},
		Getters: object.Getters{
			{Name: "braceidpattern", Constant: true, Get: func(*object.Thread, object.Value) (object.Value, error) { return object.None, nil }},
			{Name: "delimiter", Constant: true, Get: func(t *object.Thread, _ object.Value) (object.Value, error) { return t.Str("$"), nil }},
			{Name: "flags", Constant: true, Get: func(t *object.Thread, _ object.Value) (object.Value, error) { return t.ImportFrom("re", "IGNORECASE") }},
			{Name: "idpattern", Constant: true, Get: func(t *object.Thread, _ object.Value) (object.Value, error) {
				return t.Str("(?a:[_a-z][_a-z0-9]*)"), nil
			}},
			{Name: "pattern", Constant: true, Get: defaultPattern},
		},
	}
}

type compiled struct{ pattern object.Value }

func defaultPattern(t *object.Thread, _ object.Value) (object.Value, error) {
	kept := object.State[compiled](t)
	if kept.pattern.Absent() {
		pattern, err := placeholderPattern(t, templateType.Value(), object.Value{})
		if err != nil {
			return object.Value{}, err
		}
		kept.pattern = pattern
	}
	return kept.pattern, nil
}

// placeholderPattern compiles source, or if that is absent the pattern that the
// attributes of a class describe.
func placeholderPattern(t *object.Thread, class, source object.Value) (object.Value, error) {
	re, err := t.Import("re")
	c := calls{t, err}
	if source.Absent() {
		delimiter, name := c.text(c.method(re, "escape", c.attr(class, "delimiter"))), c.attr(class, "idpattern")
		braced := c.attr(class, "braceidpattern")
		if braced.IsNone() {
			braced = name
		}
		source = t.Sprintf(`%s(?:(?P<escaped>%[1]s)|(?P<named>%s)|\{(?P<braced>%s)\}|(?P<invalid>))`, delimiter, c.text(name), c.text(braced))
	}
	t.Push(source)
	flags := c.method(c.attr(re, "VERBOSE"), "__or__", c.attr(class, "flags"))
	return c.method(re, "compile", source, flags), c.err
}

func templateInit(t *object.Thread, self object.Value, args object.Args) (object.Value, error) {
	return object.None, t.SetAttr(self, "template", args[0])
}

func templateInitSubclass(t *object.Thread, class object.Value, _ object.Args) (object.Value, error) {
	pattern, err := placeholderPattern(t, class, class.Class().OwnAttr(t, "pattern"))
	if err != nil {
		return object.Value{}, err
	}
	return object.None, t.SetAttr(class, "pattern", pattern)
}

// A placeholder is a match of a template's pattern. Its name is None if it is an
// escape or invalid.
type placeholder struct {
	match, name object.Value
	invalid     bool
}

func (c *calls) placeholder(self, match object.Value) placeholder {
	group := func(name string) object.Value { return c.method(match, "group", c.t.Str(name)) }
	p := placeholder{match: match, name: group("named")}
	if p.name.IsNone() {
		p.name = group("braced")
	}
	if p.name.IsNone() && group("escaped").IsNone() {
		if p.invalid = true; group("invalid").IsNone() && c.err == nil {
			pattern := c.attr(self, "pattern")
			c.err = c.t.RaiseWith(object.ValueError, c.t.Str("Unrecognized named group in pattern"), pattern)
		}
	}
	return p
}

func eachPlaceholder(t *object.Thread, self object.Value, visit func(placeholder) error) error {
	c := calls{t: t}
	matches := c.method(c.attr(self, "pattern"), "finditer", c.attr(self, "template"))
	if c.err != nil {
		return c.err
	}
	return t.Each(matches, func(match object.Value) error {
		if p := c.placeholder(self, match); c.err == nil {
			return visit(p)
		}
		return c.err
	})
}

func isValid(t *object.Thread, self object.Value, _ object.Args) (object.Value, error) {
	valid := true
	err := eachPlaceholder(t, self, func(p placeholder) error {
		valid = valid && !p.invalid
		return nil
	})
	return object.Bool(valid), err
}

func getIdentifiers(t *object.Thread, self object.Value, _ object.Args) (object.Value, error) {
	names := t.NewDict()
	if err := eachPlaceholder(t, self, func(p placeholder) error {
		if p.name.IsNone() {
			return nil
		}
		return names.Set(t, p.name, object.None)
	}); err != nil {
		return object.Value{}, err
	}
	return t.Call(object.ListType.Value(), names.Value())
}

func substituter(safe bool) object.Func {
	return func(t *object.Thread, self object.Value, args object.Args) (object.Value, error) {
		replace := t.NewFunction(object.Method{Name: "convert", Params: "sources, match, /", Func: converter(safe)})
		c, sources := calls{t: t}, t.Tuple(self, args[0].Or(t.NewDict().Value()), args[1].Or(object.None))
		t.Push(sources)
		return c.method(c.attr(self, "pattern"), "sub", t.Bind(replace.Value(), sources), c.attr(self, "template")), c.err
	}
}

// converter returns the function that replaces one placeholder. It is bound to the template, its mapping
// and its keywords, since a script's own pattern may keep it, and the census cannot see into a closure.
func converter(safe bool) object.Func {
	return func(t *object.Thread, _ object.Value, args object.Args) (object.Value, error) {
		sources, match, c := args[0].Tuple(), args[1], calls{t: t}
		if sources == nil || len(sources.Items) != 3 {
			return object.Value{}, t.WrongType("sources", "a tuple of three", args[0])
		}
		self := sources.Items[0]
		switch p := c.placeholder(self, match); {
		case c.err != nil:
			return object.Value{}, c.err
		case p.invalid && !safe:
			return object.Value{}, c.invalid(p.match)
		case p.name.IsNone() && !p.invalid:
			return c.attr(self, "delimiter"), c.err
		case !p.invalid:
			if v, err := lookUp(t, p.name, sources.Items[1], sources.Items[2]); !safe || !object.IsRaised(err, object.KeyError) {
				return v, err
			}
		}
		return c.method(match, "group"), c.err
	}
}

// lookUp returns the text for a name. The keywords may be None.
func lookUp(t *object.Thread, name, mapping, keywords object.Value) (v object.Value, err error) {
	if keywords.Dict() != nil {
		v, err = keywords.Dict().Get(t, name)
	}
	if err == nil && v.Absent() {
		v, err = t.GetItem(mapping, name)
	}
	if err != nil {
		return object.Value{}, err
	}
	t.Push(v)
	return t.StrValue(v)
}

func (c *calls) invalid(match object.Value) error {
	source, at := c.attr(match, "string").Str(), c.method(match, "start", c.t.Str("invalid"))
	if c.err != nil {
		return c.err
	}
	line, column := 1, 1
	if source != nil && at.IsSmall() && at.Small() > 0 && at.Small() <= int64(source.Len()) {
		before := source.String()[:source.Offset(c.t, int(at.Small()))]
		start := strings.LastIndexByte(before[:len(before)-1], '\n') + 1
		line, column = strings.Count(before[:start], "\n")+1, wtf8.Count(before[start:])
	}
	return c.t.Raise(object.ValueError, "Invalid placeholder in string: line %d, col %d", line, column)
}
