package eval

import (
	"context"
	"strings"

	"github.com/gopy/gopy/object"
)

// A Loader supplies the modules that can be imported, and decides which a script may ask for.
type Loader interface {
	// Has reports whether one of our modules has that dotted name.
	Has(name string) bool
	// Refusal returns why a script may not import the module of that dotted name, or "".
	Refusal(name string) string
	// Command returns the module that "python -m" runs for one of ours, unless gopy lacks its command line.
	Command(name string) (module string, ok bool)
	// Missing returns why there is no module of that name, or "" to say only that there is none.
	Missing(name string) string
	// Definition returns one of our modules that are written in Go, or nil.
	Definition(name string) *object.ModuleDef
	// Library returns one of our modules that are written in Python, or nil.
	Library(name string) (*Program, error)
	// IsPackage reports whether one of our modules has submodules.
	IsPackage(name string) bool
	// ReadFile reads a source file through the run's grants. One that cannot be opened is not found.
	// Its errors are Python's.
	ReadFile(ctx context.Context, t *object.Thread, path string) (data string, found bool, err error)
	// Trees returns the converter of syntax trees.
	Trees() Trees
}

// Import implements object.Runtime.
func (m *Machine) Import(name string) (Value, error) { return m.importModule(name, true) }

// ImportForScript is importlib.import_module: our code calls it, and it imports as the script would.
func ImportForScript(t *object.Thread, _ Value, args object.Args) (Value, error) {
	name, err := t.ToText(args[0], "module name")
	if err != nil {
		return Value{}, err
	} else if name == "" {
		return Value{}, t.Raise(object.ValueError, "Empty module name")
	}
	return Of(t).importModule(name, false)
}

// SysAttr returns an attribute of sys, and false if no script has imported that yet.
func (m *Machine) SysAttr(name string) (v Value, imported bool) {
	if m.sys == nil {
		return Value{}, false
	}
	return m.sys.Dict(m.t).GetStr(m.t, name), true
}

// importFor is __import__.
func (m *Machine) importFor(name string, globals *object.Dict, fromList Value, level int) (_ Value, err error) {
	t, absolute := m.t, name
	trusted := m.current != nil && m.current.code.unit.ImportsAnything
	if level > 0 {
		if absolute, err = m.resolveRelative(name, globals, level); err != nil {
			return Value{}, err
		}
	} else if name == "" {
		return Value{}, t.Raise(object.ValueError, "Empty module name")
	}
	module, err := m.importModule(absolute, trusted)
	if err != nil {
		return Value{}, err
	}
	t.Push(module)
	switch wanted, err := t.Truth(fromList); {
	case err != nil:
		return Value{}, err
	case wanted:
		return module, m.importSubmodules(module, fromList, trusted, true)
	}
	if dot := strings.IndexByte(name, '.'); dot >= 0 {
		return m.importModule(absolute[:len(absolute)-len(name)+dot], true)
	}
	return module, nil
}

func (m *Machine) resolveRelative(name string, globals *object.Dict, level int) (string, error) {
	t, pkg := m.t, ""
	if v := globals.GetStr(t, "__package__"); v.Given() {
		if v.Str() == nil {
			return "", t.Raise(object.TypeError, "package must be a string")
		}
		pkg = v.Str().String()
	} else if spec := globals.GetStr(t, "__spec__"); spec.Given() {
		parent, err := t.GetAttr(spec, "parent")
		if err != nil {
			return "", err
		} else if parent.Str() == nil {
			return "", t.Raise(object.TypeError, "__spec__.parent must be a string")
		}
		pkg = parent.Str().String()
	} else if err := t.Warn(object.ImportWarning, "can't resolve package from __spec__ or __package__, falling back on __name__ and __path__"); err != nil {
		return "", err
	} else if v := globals.GetStr(t, "__name__"); v.Present() && v.Str() != nil {
		if pkg = v.Str().String(); globals.GetStr(t, "__path__").Absent() {
			pkg, _ = splitName(pkg)
		}
	}
	if pkg == "" {
		return "", t.Raise(object.ImportError, "attempted relative import with no known parent package")
	}
	for range level - 1 {
		if pkg, _ = splitName(pkg); pkg == "" {
			return "", t.Raise(object.ImportError, "attempted relative import beyond top-level package")
		}
	}
	return strings.TrimSuffix(pkg+"."+name, "."), nil
}

func splitName(name string) (parent, last string) {
	dot := strings.LastIndexByte(name, '.')
	return name[:max(dot, 0)], name[dot+1:]
}

// importSubmodules imports those of names that a package does not have yet.
func (m *Machine) importSubmodules(module, names Value, trusted, expandStar bool) error {
	t := m.t
	if module.Type() == object.ModuleType && module.Module().Dict(t).GetStr(t, "__path__").Absent() {
		return nil
	}
	if path, err := t.OptionalAttr(module, "__path__"); path.Absent() {
		return err
	}
	return t.Each(names, func(item Value) error {
		if item.Str() == nil {
			return t.Raise(object.TypeError, "Item in ``from list'' must be str, not %s", item.TypeName())
		}
		name := item.Str().String()
		if name == "*" {
			all, err := t.OptionalAttr(module, "__all__")
			if all.Absent() || !expandStar {
				return err
			}
			return m.importSubmodules(module, all, trusted, false)
		}
		if v, err := t.OptionalAttr(module, name); v.Present() || err != nil {
			return err
		}
		full := textAttrOf(t, module, "__name__") + "." + name
		_, err := m.importModule(full, trusted)
		if object.IsRaised(err, object.ModuleNotFoundError) && textAttrOf(t, object.AsException(err).Value(), "name") == full &&
			m.modules.GetStr(t, full).Absent() {
			return nil
		}
		return err
	})
}

// maxModuleName is the longest path that a system takes.
const maxModuleName = 4096

func (m *Machine) importModule(name string, trusted bool) (Value, error) {
	t := m.t
	if len(name) > maxModuleName {
		return Value{}, t.Raise(object.ModuleNotFoundError, "the name of a module exceeds the limit of %d bytes", maxModuleName)
	}
	if !trusted {
		if reason := m.loader.Refusal(name); reason != "" {
			return m.importNamesake(name, reason)
		}
	}
	if module, err := m.imported(name); module.Present() || err != nil {
		return module, err
	}
	if err := t.Enter(" while importing"); err != nil {
		return Value{}, err
	}
	defer t.Leave()
	defer t.Release(t.Mark())
	parentName, last := splitName(name)
	if parentName == "" {
		return m.findAndRun(name, Value{}, trusted)
	}
	parent, err := m.importModule(parentName, trusted)
	if err != nil {
		return Value{}, err
	}
	if module, err := m.imported(name); module.Present() || err != nil {
		return module, err
	}
	t.Push(parent)
	path, err := t.OptionalAttr(parent, "__path__")
	if path.Absent() && err == nil {
		err = m.notFound(name, "'"+parentName+"' is not a package")
	}
	if err != nil {
		return Value{}, err
	}
	module, err := m.findAndRun(name, path, trusted)
	if err != nil {
		return Value{}, err
	}
	return module, t.SetAttr(parent, last, module)
}

// importNamesake imports a script's own file that has the name of a module which is refused for that reason.
func (m *Machine) importNamesake(name, reason string) (Value, error) {
	t, parent, path := m.t, Value{}, Value{}
	if err := t.Enter(" while importing"); err != nil {
		return Value{}, err
	}
	defer t.Leave()
	defer t.Release(t.Mark())
	parentName, last := splitName(name)
	if parentName != "" {
		var err error
		if parent, err = m.importNamesake(parentName, reason); object.IsRaised(err, object.ModuleNotFoundError) {
			return Value{}, m.notFound(name, reason)
		} else if err != nil {
			return Value{}, err
		}
		t.Push(parent)
		path = parent.Module().Dict(t).GetStr(t, "__path__").Or(object.EmptyTuple)
		t.Push(path)
	}
	if err := m.awaitImport(name); err != nil {
		return Value{}, err
	}
	if m.modules.GetStr(t, name).Absent() && m.loader.Definition(name) == nil {
		defer m.beginImport(name)()
		found, err := m.findFile(name, path)
		if err == nil && found != nil && found.Program != nil {
			_, err = m.runFound(name, found)
		}
		if err != nil {
			return Value{}, err
		}
	}
	module := m.modules.GetStr(t, name).Or(object.None)
	switch {
	case module.Module() == nil || !module.Module().FromFile:
		return Value{}, m.notFound(name, reason)
	case parent.Present():
		return module, t.SetAttr(parent, last, module)
	}
	return module, nil
}

func (m *Machine) imported(name string) (Value, error) {
	if err := m.awaitImport(name); err != nil {
		return Value{}, err
	}
	module := m.modules.GetStr(m.t, name)
	if module.IsNone() {
		return Value{}, importError(m.t, object.ModuleNotFoundError, name, "import of %s halted; None in sys.modules", name)
	}
	return module, nil
}

func (m *Machine) notFound(name, reason string) error {
	if reason != "" {
		reason = "; " + reason
	}
	return importError(m.t, object.ModuleNotFoundError, name, "No module named %s%s", m.t.Quote(name), reason)
}
