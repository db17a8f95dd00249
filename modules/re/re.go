// Package re is Python's re module. It is not for importing by hosts.
package re

import (
	"strings"

	"github.com/gopy/gopy/internal/regex"
	"github.com/gopy/gopy/object"
)

// Module describes re.
func Module() *object.ModuleDef {
	return &object.ModuleDef{
		Name: "re",
		Doc:  "Regular expressions.",
		Functions: object.Methods{
			{Name: "__dir__", Func: reDir},
			{Name: "__getattr__", Params: "name, /", Func: reGetAttr},
			{Name: "_compile", Params: "pattern, flags", Func: reCompile},
			{Name: "_widths", Params: "pattern, /", Func: reWidths},
			{Name: "compile", Params: "pattern, flags=0", Func: reCompile},
			{Name: "escape", Params: "pattern", Func: reEscape},
			{Name: "findall", Params: "pattern, string, flags=0", Func: flagsLast(patternFindAll)},
			{Name: "finditer", Params: "pattern, string, flags=0", Func: flagsLast(patternFindIter)},
			{Name: "fullmatch", Params: "pattern, string, flags=0", Func: flagsLast(finder(regex.FullMatch))},
			{Name: "match", Params: "pattern, string, flags=0", Func: flagsLast(finder(regex.Match))},
			{Name: "purge", Func: rePurge},
			{Name: "search", Params: "pattern, string, flags=0", Func: flagsLast(finder(regex.Search))},
			{Name: "split", Params: "pattern, string, *args, maxsplit=?, flags=?", Func: byKeyword("split", "maxsplit", 2, patternSplit)},
			{Name: "sub", Params: "pattern, repl, string, *args, count=?, flags=?", Func: byKeyword("sub", "count", 3, patternSub)},
			{Name: "subn", Params: "pattern, repl, string, *args, count=?, flags=?", Func: byKeyword("subn", "count", 3, patternSubN)},
		},
		Classes: []*object.Class{patternClass(), matchClass(), cursorClass(), iteratorClass(), lexiconClass(), errorClass()},
		Init:    initModule,
	}
}

func initModule(t *object.Thread, m *object.Module) error {
	m.Add(t, "error", errorType.Value())
	public := []object.Value{}
	for name := range strings.FieldsSeq("match fullmatch search sub subn split findall finditer compile purge escape error Pattern Match PatternError " + flagNames) {
		if name != "DEBUG" {
			public = append(public, t.Str(name))
		}
	}
	m.Add(t, "__all__", t.AdoptList(public).Value())
	return nil
}

// maxCached is how many patterns a run keeps compiled.
const maxCached = 512

type cacheKey struct {
	source string
	typ    *object.Type
	flags  regex.Flags
}

type cache struct{ patterns map[cacheKey]*pattern }

// compile returns the pattern for a str, a bytes or a pattern.
func compile(t *object.Thread, source, flagsValue object.Value) (*pattern, error) {
	flags, err := t.ToInt(flagsValue)
	if err != nil {
		return nil, err
	}
	key := cacheKey{typ: source.Type(), flags: regex.Flags(flags)}
	switch p := object.As[pattern](source); {
	case source.Str() != nil:
		key.source = source.Str().String()
	case source.Bytes() != nil:
		key.source = source.Bytes().String()
	case p == nil:
		return nil, t.Raise(object.TypeError, "first argument must be string or compiled pattern")
	case flags != 0:
		return nil, t.Raise(object.ValueError, "cannot process flags argument with a compiled pattern")
	default:
		return p, nil
	}
	c := object.State[cache](t)
	if p := c.patterns[key]; p != nil {
		t.Push(p.Value())
		return p, t.SpendBytes(len(key.source))
	}
	var program *regex.Regexp
	err = t.OnSpareStack(func() (err error) {
		program, err = regex.Compile(t, key.source, source.Str() != nil, key.flags)
		return err
	})
	if err != nil {
		return nil, raise(t, err, source)
	}
	for _, warning := range program.Warnings {
		if err := t.Warn(object.FutureWarning, "%s", warning); err != nil {
			return nil, err
		}
	}
	p := object.New[pattern](t, patternType)
	p.source, p.program = source, program
	if c.patterns == nil || len(c.patterns) >= maxCached {
		c.patterns = map[cacheKey]*pattern{}
	}
	c.patterns[key] = p
	return p, nil
}

func reWidths(t *object.Thread, _ object.Value, args object.Args) (object.Value, error) {
	p, err := compile(t, args[0], object.Int(0))
	if err != nil {
		return object.Value{}, err
	}
	return t.Tuple(object.Int(p.program.MinWidth), object.Int(p.program.MaxWidth)), nil
}

func reCompile(t *object.Thread, _ object.Value, args object.Args) (object.Value, error) {
	p, err := compile(t, args[0], args[1])
	if err != nil {
		return object.Value{}, err
	}
	return p.Value(), nil
}

func rePurge(t *object.Thread, _ object.Value, _ object.Args) (object.Value, error) {
	object.State[cache](t).patterns = nil
	return object.None, nil
}

// flagsLast turns a method of patterns into a function that takes the pattern
// before its arguments and the flags after them.
func flagsLast(method object.Func) object.Func {
	return func(t *object.Thread, _ object.Value, args object.Args) (object.Value, error) {
		p, err := compile(t, args[0], args[len(args)-1])
		if err != nil {
			return object.Value{}, err
		}
		return method(t, p.Value(), args[1:len(args)-1])
	}
}

// byKeyword is flagsLast for a function whose required arguments are followed by a limit and
// the flags, which it is deprecated to pass by position.
func byKeyword(function, limit string, required int, method object.Func) object.Func {
	call := flagsLast(method)
	return func(t *object.Thread, self object.Value, args object.Args) (object.Value, error) {
		named, extra := args[:required+2], args[required+2:]
		if len(extra) > 2 {
			return object.Value{}, t.Raise(object.TypeError, "%s() takes from %d to %d positional arguments but %d were given",
				function, required, len(named), required+len(extra))
		}
		for i, name := range [...]string{limit, "flags"} {
			switch slot := &named[required+i]; {
			case i >= len(extra):
				*slot = slot.Or(object.Int(0))
			case slot.Present():
				return object.Value{}, t.Raise(object.TypeError, "%s() got multiple values for argument '%s'", function, name)
			default:
				*slot = extra[i]
			}
		}
		if len(extra) > 0 {
			if err := t.Warn(object.DeprecationWarning, "'%s' is passed as positional argument", limit); err != nil {
				return object.Value{}, err
			}
		}
		return call(t, self, named)
	}
}

func reEscape(t *object.Thread, _ object.Value, args object.Args) (object.Value, error) {
	s, err := newSubject(t, args[0])
	if err != nil {
		return object.Value{}, err
	}
	out := t.NewBuilder()
	for i := 0; i < len(s.text) && out.Err() == nil; i++ {
		if strings.IndexByte("\t\n\v\f\r #$&()*+-.?[\\]^{|}~", s.text[i]) >= 0 {
			out.AddByte('\\')
		}
		out.AddByte(s.text[i])
	}
	return s.finish(&out)
}
