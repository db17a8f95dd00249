package check

import (
	"fmt"
	"slices"
	"strings"

	"github.com/gopy/gopy/ast"
	"github.com/gopy/gopy/internal/host/tools"
	"github.com/gopy/gopy/modules"
	"github.com/gopy/gopy/object"
)

// implicit are the names that Python itself defines in some places, or on some systems.
var implicit = strings.Fields(`__annotations__ __cached__ __class__ __debug__ __file__ __firstlineno__ __module__ __path__
	__qualname__ __type_params__ WindowsError`)

func isGlobal(b ast.Binding) bool {
	return b.Kind == ast.Global || b.Kind == ast.Namespace || b.Kind == ast.ClassGlobal
}

// mayBeInClass reports whether a load may find its name in a class's namespace.
func (c *checker) mayBeInClass(b ast.Binding, inClass bool) bool {
	return (c.inClasses[b.Name] || c.prepares) && (b.Kind == ast.ClassGlobal || b.Kind == ast.ClassCell || b.Kind == ast.Namespace && inClass)
}

func (c *checker) checkName(n *ast.Name, at place) {
	t, name, earlier := c.t, n.Binding.Name, object.State[history](c.t)
	_, isUpdated := at.parent.(*ast.AugAssign)
	switch {
	case n.Ctx != ast.Load && !isUpdated || !isGlobal(n.Binding) || at.guard&ofNames != 0 || c.reported[name]:
		return
	case c.anyName || earlier.anyName || earlier.names[name] || slices.Contains(implicit, name):
		return
	case c.variable(n.Binding).isDefined() || c.mayBeInClass(n.Binding, at.inClass()):
		return
	case c.Globals.GetStr(t, name).Present() || t.Builtins().Dict(t).GetStr(t, name).Present():
		return
	}
	var locals []string
	if at.scope != nil {
		for _, slot := range at.scope.Slots {
			locals = append(locals, slot.Name)
		}
	}
	message := fmt.Sprintf("name '%s' is not defined", name)
	suggestion := c.closest(name, slices.Concat(locals, c.defined(), c.keys(c.Globals)), c.keys(t.Builtins().Dict(t)))
	isModule := name[0] != '_' && (modules.Has(name) || c.loaded(name).Present())
	if at.guard&ofAnything != 0 && !isModule && c.Globals.GetStr(t, suggestion).Absent() {
		return // It may be a probe, unless it is nearly one of the host's names.
	} else if isModule {
		message, suggestion = fmt.Sprintf("%s. Did you forget to import '%s'?", message, name), ""
	}
	c.reported[name] = true
	c.report(n.Span, "NameError", message, suggestion)
}

// resolve returns what an expression is sure to give, if that is a variable, an import or an attribute of
// one. Otherwise it returns no value.
func (c *checker) resolve(e ast.Expr) object.Value {
	if !c.proceed(c.t.Spend(1)) {
		return object.Value{}
	}
	switch e := e.(type) {
	case *ast.Name:
		return c.resolveName(e.Binding)
	case *ast.Attribute:
		v, _ := c.attribute(c.resolve(e.Value), e.Mangled)
		return v
	}
	return object.Value{}
}

func (c *checker) resolveName(b ast.Binding) (v object.Value) {
	var present object.Value
	variable, earlier := c.variable(b), object.State[history](c.t)
	if isGlobal(b) {
		present = c.Globals.GetStr(c.t, b.Name)
	}
	switch {
	case c.inClasses[b.Name] && c.mayBeInClass(b, true) || isGlobal(b) && (c.anyName || earlier.names[b.Name]):
		return v
	case variable.bindings == 0:
		return present
	case variable.module == "":
		return v
	}
	if v = c.module(variable.module); variable.attribute != "" {
		v, _ = c.attribute(v, variable.attribute)
	}
	if present.Present() && present != v {
		return object.Value{}
	}
	return v
}

// occasional are the attributes that sys has only at times.
var occasional = strings.Fields("ps1 ps2 last_exc last_type last_value last_traceback tracebacklimit")

// attribute looks in a module of ours or the host's, or in a handle. Owner may be absent.
func (c *checker) attribute(owner object.Value, name string) (v object.Value, missing bool) {
	t := c.t
	switch {
	case owner.Absent() || c.touched[name]:
		return v, false
	case tools.HandleValue(owner) != nil:
		v = owner.Type().Lookup(t, name)
		return v, v.Absent() && !c.anyAttribute && owner.Type().Lookup(t, "__getattr__").Absent()
	case owner.Type() != object.ModuleType || owner.Module().FromFile:
		return v, false
	}
	module := owner.Module()
	if v = module.Dict(t).GetStr(t, name); v.Present() {
		return v, false
	} else if below := module.Name(t) + "." + name; modules.Has(below) {
		return c.module(below), false
	} else if hook := module.Dict(t).GetStr(t, "__getattr__"); hook.Present() && hook.Builtin() == nil && !t.Runtime.IsLibraryMethod(hook) {
		return v, false
	}
	if strings.HasPrefix(name, "_") && modules.Has(module.Name(t)) { // CPython may have it, so it is no misspelling.
		return v, false
	}
	v, err := t.OptionalAttr(owner, name)
	c.proceed(err)
	t.Push(v)
	return v, v.Absent() && err == nil && !c.anyAttribute && !slices.Contains(occasional, name) && module.Name(t) != "__main__"
}

// attributeNames returns the candidates for a misspelt attribute.
func (c *checker) attributeNames(owner object.Value) []string {
	if owner.Module() != nil {
		return c.keys(owner.Module().Dict(c.t))
	}
	methods, err := owner.Type().Dict(c.t)
	if c.proceed(err); err != nil {
		return nil
	}
	return c.keys(methods)
}

// excuses reports whether a guard covers the lack of an attribute. One of the host's is no matter of chance.
func (c *checker) excuses(g guard, owner object.Value) bool {
	return g&ofAnything != 0 && owner.Module() != nil && modules.Has(owner.Module().Name(c.t))
}

func (c *checker) checkAttribute(n *ast.Attribute, at place) {
	if n.Ctx != ast.Load || at.guard&ofAttributes != 0 {
		return
	}
	owner := c.resolve(n.Value)
	if _, missing := c.attribute(owner, n.Mangled); !missing || c.excuses(at.guard, owner) {
		return
	}
	what := fmt.Sprintf("'%s' object", owner.TypeName())
	if owner.Module() != nil {
		what = fmt.Sprintf("module '%s'", owner.Module().Name(c.t))
	}
	c.report(n.Span, "AttributeError", fmt.Sprintf("%s has no attribute '%s'", what, n.Mangled), c.closest(n.Mangled, c.attributeNames(owner)))
}
