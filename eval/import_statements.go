package eval

import (
	"cmp"
	"strings"

	"github.com/gopy/gopy/ast"
	"github.com/gopy/gopy/object"
)

// An importExpr is the call of __import__ that an import statement makes.
type importExpr struct {
	name     string
	fromList Value
	level    int
	at       site
}

func (n *importExpr) eval(f *frame) (v Value, err error) {
	t := f.t
	defer t.Release(t.Mark())
	f.site = n.at
	switch hook, failure := f.builtin("__import__"); {
	case failure != nil:
		err = failure
	case hook == t.FrozenBuiltin("__import__"):
		v, err = f.m.importFor(n.name, f.globals, n.fromList, n.level)
	case hook.Absent():
		err = t.Raise(object.ImportError, "__import__ not found")
	default:
		locals := f.namespace.Or(object.None)
		if f.code.scope.Kind == ast.ModuleScope {
			locals = f.namespace.Or(f.globals.Value())
		}
		v, err = t.Call(hook, t.Str(n.name), f.globals.Value(), locals, n.fromList, object.Int(n.level))
	}
	return f.finish(n.at, v, err)
}

func (c *compiler) importStmt(s *ast.Import, at site) stmt {
	var b block
	for _, alias := range s.Names {
		var module expr = &importExpr{name: alias.Name, fromList: object.None, at: at}
		if _, below, dotted := strings.Cut(alias.Name, "."); dotted && alias.AsName != "" {
			parent := &local{slot: c.temp()}
			for part := range strings.SplitSeq(below, ".") {
				c.count()
				b, module = append(b, step{c.assignment(parent, module), at}), &importName{parent, part, at}
			}
		}
		b = append(b, step{c.assignment(c.store(alias.Binding, at), module), at})
	}
	return b
}

func (c *compiler) importFrom(s *ast.ImportFrom, at site) stmt {
	names := make([]string, len(s.Names))
	for i, alias := range s.Names {
		names[i] = alias.Name
	}
	load := &importExpr{s.Module, c.names(names), s.Level, at}
	if names[0] == "*" {
		return &importAll{load}
	}
	if s.Module == "__future__" && c.code.unit.Library {
		return nil
	}
	module := &local{slot: c.temp()}
	b := block{{c.assignment(module, load), at}}
	for _, alias := range s.Names {
		b = append(b, step{c.assignment(c.store(alias.Binding, at), &importName{module, alias.Name, at}), at})
	}
	return b
}

// An importName takes one name from a module.
type importName struct {
	module expr
	name   string
	at     site
}

func (n *importName) eval(f *frame) (Value, error) {
	t := f.t
	module, err := n.module.eval(f)
	if err != nil {
		return Value{}, err
	}
	if v, err := t.OptionalAttr(module, n.name); v.Present() || err != nil {
		return f.finish(n.at, v, err)
	}
	owner, file := textAttrOf(t, module, "__name__"), textAttrOf(t, module, "__file__")
	if v := f.m.modules.GetStr(t, owner+"."+n.name); v.Given() {
		return v, nil
	}
	format := "cannot import name '%s' from '%s' (%s)"
	if m := module.Module(); m != nil && m.Initializing {
		format = "cannot import name '%s' from partially initialized module '%s' (most likely due to a circular import) (%s)"
	}
	err = importError(t, object.ImportError, owner, format, n.name, cmp.Or(owner, "<unknown module name>"), cmp.Or(file, "unknown location"))
	if e := object.AsException(err); e != nil {
		if *e.Field(3) = t.Str(n.name); file != "" {
			*e.Field(2) = t.Str(file)
		}
	}
	return Value{}, f.fail(n.at, err)
}

// textAttrOf returns an attribute if it is a str, and otherwise "".
func textAttrOf(t *object.Thread, v Value, name string) string {
	if attr, _ := t.OptionalAttr(v, name); attr.Present() && attr.Str() != nil {
		return attr.Str().String()
	}
	return ""
}

func importError(t *object.Thread, class *object.Type, module, format string, args ...any) error {
	err := t.Raise(class, format, args...)
	if e := object.AsException(err); e != nil {
		*e.Field(1) = t.Str(module)
	}
	return err
}

type importAll struct{ load *importExpr }

func (n *importAll) exec(f *frame) (flow, error) {
	t := f.t
	module, err := n.load.eval(f)
	if err != nil {
		return flowNext, err
	}
	defer t.Release(t.Mark())
	t.Push(module)
	listed := "Item in %s.__all__"
	names, err := t.OptionalAttr(module, "__all__")
	skipPrivate := names.Absent()
	if skipPrivate && err == nil {
		listed = "Key in %s.__dict__"
		if names, err = t.OptionalAttr(module, "__dict__"); names.Absent() && err == nil {
			err = t.Raise(object.ImportError, "from-import-* object has no __dict__ and no __all__")
		}
	}
	var items []Value
	if err == nil {
		items, err = t.Items(names)
	}
	for i := 0; i < len(items) && err == nil; i++ {
		var v Value
		if name := items[i].Str(); name == nil {
			err = t.Raise(object.TypeError, listed+" must be str, not %s", textAttrOf(t, module, "__name__"), items[i].TypeName())
		} else if !skipPrivate || !strings.HasPrefix(name.String(), "_") {
			if v, err = t.GetAttr(module, name.String()); err == nil {
				err = t.SetItem(f.namespace.Or(f.globals.Value()), items[i], v)
			}
		}
	}
	return flowNext, f.check(n.load.at, err)
}

func builtinImport(t *object.Thread, _ Value, args object.Args) (Value, error) {
	if args[0].Str() == nil {
		return Value{}, t.Raise(object.TypeError, "module name must be a string")
	}
	level, err := t.ToInt(args[4])
	switch {
	case err != nil:
		return Value{}, err
	case level < 0:
		return Value{}, t.Raise(object.ValueError, "level must be >= 0")
	case level > 0 && args[1].Dict() == nil:
		return Value{}, t.Raise(object.TypeError, "globals must be a dict")
	}
	return Of(t).importFor(args[0].Str().String(), args[1].Dict(), args[3], level)
}
