package eval

import (
	"cmp"
	"errors"
	"strings"
	"syscall"

	"github.com/gopy/gopy/internal/grant"
	"github.com/gopy/gopy/object"
)

// A Found is a module that has not been run.
type Found struct {
	Name       string            // Set by FindMain.
	Definition *object.ModuleDef // For a module written in Go.
	Program    *Program          // For one written in Python.
	IsPackage  bool
	Folders    []string // Its __path__.
	Loader     Value    // The zipimporter of one from an archive.
}

// IsScripts reports whether f, which may be nil, is source that is not ours.
func (f *Found) IsScripts() bool { return f != nil && f.Program != nil && !f.Program.Library }

// Find looks for a module, in path if that is its package's __path__ and not absent. A
// script's own files come before our Python modules, as they come before CPython's.
func (m *Machine) Find(name string, path Value, trusted bool) (*Found, error) {
	ours := &Found{Definition: m.loader.Definition(name), IsPackage: m.loader.IsPackage(name)}
	if ours.Definition != nil {
		return ours, nil
	}
	var found *Found
	var err error
	if !trusted {
		if found, err = m.findFile(name, path); err != nil || found != nil && found.Program != nil {
			return found, err
		}
	}
	if ours.Program, err = m.loader.Library(name); ours.Program != nil || err != nil {
		return ours, err
	}
	if trusted {
		return m.findFile(name, path)
	}
	return found, nil
}

func (m *Machine) searchPath(path Value) ([]string, error) {
	if path.Absent() {
		var imported bool
		if path, imported = m.SysAttr("path"); !imported {
			return m.t.Host.Path, nil
		}
	}
	items, err := m.t.Items(path.Or(object.EmptyTuple))
	var folders []string
	for _, item := range items {
		if item.Str() != nil {
			folders = append(folders, item.Str().String())
		}
	}
	return folders, err
}

// maxPath is the longest path that a file system takes.
const maxPath = 4096

func (m *Machine) findFile(name string, path Value) (*Found, error) {
	t := m.t
	_, last := splitName(name)
	folders, err := m.searchPath(path)
	if err != nil || strings.ContainsAny(last, "/\\:\x00") || last == "" {
		return nil, err
	}
	var namespace *Found
	ctx, endSearch := grant.BeginSearch(t.Context())
	defer endSearch()
	for _, folder := range folders {
		if err := t.Spend(100 + len(folder) + len(last)); err != nil {
			return nil, err
		}
		base := strings.TrimSuffix(folder, "/") + "/" + last
		if len(base) > maxPath {
			continue
		} else if strings.Contains(folder, "\x00") {
			return nil, t.Raise(object.ValueError, "stat: embedded null character in path")
		} else if folder == "" {
			base = last
		}
		for _, filename := range [...]string{base + "/__init__.py", base + ".py"} {
			data, exists, err := m.loader.ReadFile(ctx, t, filename)
			if err != nil {
				return nil, err
			} else if !exists {
				continue
			}
			found := &Found{IsPackage: filename != base+".py", Folders: []string{base}}
			found.Program, err = parseModule(t, filename, data)
			return found, err
		}
		if t.Host.Files.Stat == nil {
			continue
		}
		info, err := t.Host.Files.Stat(ctx, base)
		isFolder := err == nil && info.IsDir()
		if err != nil && t.Host.Profile.Modules == nil && mayBeArchive(folder, err) {
			endSearch() // Python is about to run.
			found, err := m.findArchived(folder, last, base)
			if err != nil || found != nil && found.Program != nil {
				return found, err
			}
			isFolder = found != nil
		}
		if isFolder {
			namespace = cmp.Or(namespace, &Found{IsPackage: true})
			namespace.Folders = append(namespace.Folders, base)
		}
	}
	return namespace, nil
}

// mayBeArchive reports whether a folder of a search path, below which Stat failed with err, may be in
// a ZIP file. Not every file system says that the path leads through a file, so the name counts too.
func mayBeArchive(folder string, err error) bool {
	return errors.Is(err, syscall.ENOTDIR) || strings.Contains(folder+"/", ".zip/") || strings.Contains(folder+"/", ".whl/")
}

// findArchived asks zipimport for the module that base would name. A bare folder has no Program.
func (m *Machine) findArchived(folder, name, base string) (*Found, error) {
	t := m.t
	find, err := t.ImportFrom("zipimport", "_find")
	if err != nil {
		return nil, err
	}
	answer, err := t.Call(find, t.Str(folder), t.Str(name), object.Int(t.Host.Limits.MaxSource))
	if err != nil || answer.Tuple() == nil {
		return nil, err
	}
	t.Push(answer)
	items := answer.Tuple().Items
	if len(items) != 3 || items[1].Str() == nil || items[2].Bytes() == nil {
		return nil, t.Raise(object.TypeError, "zipimport must find an importer, a str and bytes")
	}
	ending := items[1].Str().String()
	found := &Found{IsPackage: ending != ".py", Folders: []string{base}, Loader: items[0]}
	if ending != "/" {
		found.Program, err = parseModule(t, base+ending, strings.Clone(items[2].Bytes().String()))
	}
	return found, err
}

// askFinders lets the finders that a script put on sys.meta_path or sys.path_hooks import the module.
func (m *Machine) askFinders(name string, path Value) (Value, error) {
	t := m.t
	filled := func(attr string) bool {
		list, _ := m.SysAttr(attr)
		return list.Present() && list.List() != nil && len(list.List().Items) > 0
	}
	if !filled("meta_path") && !filled("path_hooks") || strings.HasPrefix(name, "importlib") {
		return Value{}, nil
	}
	load, err := t.ImportFrom("importlib", "_load_from_meta_path")
	if err != nil {
		return Value{}, err
	}
	module, err := t.Call(load, t.Str(name), path.Or(object.None))
	if !module.Given() {
		return Value{}, err
	}
	return module, err
}

func (m *Machine) findAndRun(name string, path Value, trusted bool) (Value, error) {
	t := m.t
	if name == "builtins" {
		return t.Builtins().Value(), m.modules.SetStr(t, name, t.Builtins().Value())
	}
	defer m.beginImport(name)()
	if !trusted {
		if module, err := m.askFinders(name, path); module.Present() || err != nil {
			return module, err
		}
	}
	found, err := m.Find(name, path, trusted)
	if err != nil {
		return Value{}, err
	}
	if found == nil {
		return Value{}, m.notFound(name, m.loader.Missing(name))
	}
	return m.runFound(name, found)
}

func (m *Machine) runFound(name string, found *Found) (Value, error) {
	t := m.t
	if module := m.modules.GetStr(t, name); module.Given() { // Searching an archive has imported it.
		return module, nil
	}
	module := t.NewModule(name)
	if err := m.Describe(module, name, found); err != nil {
		return Value{}, err
	}
	if err := m.modules.SetStr(t, name, module.Value()); err != nil {
		return Value{}, err
	}
	module.Initializing, module.FromFile = true, found.IsScripts()
	defer func() { module.Initializing = false }()
	if err := m.RunModule(module, found); err != nil {
		m.modules.DeleteStr(t, name)
		if found.IsPackage && found.Program != nil && found.Program.Library {
			m.forgetSubmodules(name)
		}
		return Value{}, err
	}
	if name == "sys" {
		m.sys = module
	}
	return m.modules.GetStr(t, name).Or(module.Value()), nil
}

// forgetSubmodules drops what is left of a package whose import the budget has cut short. The next
// import would not bind those modules in the new package, and they may refer to half-made ones.
func (m *Machine) forgetSubmodules(pkg string) {
	prefix := pkg + "."
	for i := m.modules.Next(0); i >= 0; i = m.modules.Next(i + 1) {
		if name := m.modules.Entry(i).Key.Str(); name != nil && strings.HasPrefix(name.String(), prefix) {
			m.modules.DeleteAt(i)
		}
	}
	_ = m.t.Spend(m.modules.Len() / 8) // The import has failed already.
}

// Describe sets the attributes that say where a module came from.
func (m *Machine) Describe(module *object.Module, name string, found *Found) error {
	t := m.t
	pkg, _ := splitName(name)
	if found.IsPackage {
		pkg = name
		folders, _ := t.List(t.Strs(found.Folders...).Tuple().Items...) // A failure recurs at the next step.
		module.Add(t, "__path__", folders)
	}
	module.Add(t, "__package__", t.Str(pkg))
	if found.Program != nil {
		module.Add(t, "__file__", t.Str(found.Program.Filename))
		builtins := t.Builtins().Value() // As in __main__: the dict is built only if it is needed.
		if !found.Program.Library {
			builtins = builtinsValue(t, nil)
		}
		module.Add(t, "__builtins__", builtins)
	} else if found.IsPackage && found.Definition == nil { // It is only folders.
		module.Add(t, "__file__", object.None)
	}
	isOurs := found.Definition != nil || found.Program != nil && found.Program.Library
	if isOurs || m.loader.Refusal("importlib") != "" {
		return nil
	}
	return m.addSpec(module, name, found.Loader.Or(object.None))
}

// addSpec sets __spec__ and __loader__ from a module's other attributes. A loader of None is the usual one.
func (m *Machine) addSpec(module *object.Module, name string, loader Value) error {
	t, attrs := m.t, module.Dict(m.t)
	describe, err := t.ImportFrom("_frozen_importlib_external", "_spec_of")
	if err != nil {
		return err
	}
	spec, err := t.Call(describe, t.Str(name), attrs.GetStr(t, "__file__").Or(object.None), attrs.GetStr(t, "__path__").Or(object.None), loader)
	if err != nil {
		return err
	}
	if loader, err = t.GetAttr(spec, "loader"); err != nil {
		return err
	}
	module.Add(t, "__loader__", loader)
	module.Add(t, "__spec__", spec)
	return nil
}

// RunModule gives a module the contents that were found for it.
func (m *Machine) RunModule(module *object.Module, found *Found) error {
	if found.Definition != nil {
		return module.Fill(m.t, found.Definition)
	}
	if found.Program == nil {
		return nil
	}
	code, err := m.Load(found.Program)
	if err == nil {
		err = module.Dict(m.t).Reserve(m.t, len(found.Program.Tree.Body)*5/4)
	}
	if err == nil {
		_, err = m.Exec(code, module.Dict(m.t), Value{})
	}
	return err
}

// FindMain returns the module that "python -m" runs for a name, after importing its package.
func (m *Machine) FindMain(name string) (*Found, error) {
	var path Value
	if parent, _ := splitName(name); parent != "" {
		module, err := m.importModule(parent, false)
		if err == nil {
			path, err = m.t.GetAttr(module, "__path__")
		}
		if err != nil {
			return nil, err
		}
	}
	found, err := m.Find(name, path, false)
	if reason := m.loader.Refusal(name); err == nil && reason != "" && !found.IsScripts() {
		return nil, m.notFound(name, reason)
	}
	if err == nil && found != nil && (found.Definition != nil || found.Program != nil && found.Program.Library) {
		command, ok := m.loader.Command(name)
		if !ok {
			return nil, importError(m.t, object.ImportError, name, "the command line of %s is not available in gopy", name)
		} else if command != name {
			name, found = command, &Found{}
			found.Program, err = m.loader.Library(command)
		}
	}
	switch {
	case err != nil:
		return nil, err
	case found == nil && name == "__main__":
		return nil, importError(m.t, object.ImportError, name, "can't find '__main__' module: the archive is absent, is not a ZIP file or has no __main__.py")
	case found == nil:
		return nil, m.notFound(name, m.loader.Missing(name))
	case found.IsPackage && !strings.HasSuffix(name, ".__main__"):
		return m.FindMain(name + ".__main__")
	case found.Program == nil:
		return nil, importError(m.t, object.ImportError, name, "No code object available for %s", name)
	default:
		found.Name = name
		return found, nil
	}
}
