package check

import (
	"fmt"
	"strings"

	"github.com/gopy/gopy/ast"
	"github.com/gopy/gopy/eval"
	"github.com/gopy/gopy/modules"
	"github.com/gopy/gopy/modules/streams"
	"github.com/gopy/gopy/object"
)

func (c *checker) checkImport(n ast.Node, at place) {
	for _, module := range importedBy(n) {
		if at.guard&(ofImports|ofAnything) != 0 {
			return
		}
		if reason := c.WhyNot(module); reason != "" && c.proceed(c.t.Spend(1000)) {
			c.found, c.refused[n.Pos().Line] = append(c.found, Finding{Module: module, Message: reason, Line: int(n.Pos().Line)}), true
		}
	}
}

// loaded returns a module that is in sys.modules and is not the script's, or no value.
func (c *checker) loaded(name string) object.Value {
	if v := eval.Of(c.t).Modules().GetStr(c.t, name); v.Present() && v.Type() == object.ModuleType && !v.Module().FromFile {
		return v
	}
	return object.Value{}
}

// module returns one of ours or the host's, as the script would import it, or no value.
func (c *checker) module(name string) object.Value {
	v, known := c.modules[name]
	if known {
		return v
	}
	t, m := c.t, eval.Of(c.t)
	top, _, _ := strings.Cut(name, ".")
	switch {
	case !c.proceed(t.Charge(variableBytes+len(name))) || strings.HasSuffix(name, "__main__"):
	case m.Modules().GetStr(t, name).Present():
		v = c.loaded(name)
	case !modules.Has(name) || c.WhyNot(name) != "" || m.Modules().GetStr(t, top).Present() && c.loaded(top).Absent():
	default:
		found, err := m.Find(top, object.Value{}, false)
		if err == nil && !found.IsScripts() {
			_, err = t.Import(name)
			v = c.loaded(name)
		}
		c.proceed(err)
		c.proceed(streams.Flush(t))
	}
	c.modules[name] = v
	return v
}

// checkImported looks for what an import takes from a module that exists.
func (c *checker) checkImported(n ast.Node, at place) {
	if at.guard&ofImports != 0 || c.refused[n.Pos().Line] {
		return
	}
	for _, name := range importedBy(n) {
		dot := strings.LastIndexByte(name, '.')
		if dot < 0 || modules.Has(name) || eval.Of(c.t).Modules().GetStr(c.t, name).Present() {
			continue
		}
		if parent := c.module(name[:dot]); parent.Present() && !c.anyAttribute && !c.excuses(at.guard, parent) {
			c.report(n.Pos(), "ModuleNotFoundError", fmt.Sprintf("No module named '%s'", name), c.closest(name[dot+1:], c.attributeNames(parent)))
		}
	}
	from, ok := n.(*ast.ImportFrom)
	if !ok || from.Level > 0 {
		return
	}
	owner := c.module(from.Module)
	for _, alias := range from.Names {
		if _, missing := c.attribute(owner, alias.Name); missing && alias.Name != "*" && !c.excuses(at.guard, owner) {
			message := fmt.Sprintf("cannot import name '%s' from '%s'", alias.Name, from.Module)
			c.report(alias.Span, "ImportError", message, c.closest(alias.Name, c.attributeNames(owner)))
		}
	}
}

// importedBy returns the absolute names that a statement imports.
func importedBy(n ast.Node) (names []string) {
	switch n := n.(type) {
	case *ast.Import:
		for _, alias := range n.Names {
			names = append(names, alias.Name)
		}
	case *ast.ImportFrom:
		if n.Level == 0 {
			if names = append(names, n.Module); len(n.Module) > maxImportBytes {
				break
			}
			for _, alias := range n.Names { // As in "from http import client".
				if below := n.Module + "." + alias.Name; modules.Powerless(below) != modules.Powerless(n.Module) {
					names = append(names, below)
				}
			}
		}
	}
	return names
}
