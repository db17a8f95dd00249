package object

// A Module is a module.
type Module struct {
	Header
	dict *Dict
	// unfilled says that it is the builtins module, and that no script has yet looked inside it.
	unfilled bool
	err      error // The first error of Add.
	// Initializing is set while the module's code runs for an import.
	Initializing bool
	// FromFile says that it was imported from a file of the script's, and so is not one of ours.
	FromFile bool
}

// NewModuleOf returns an instance of module or of a subclass with an empty namespace,
// rooted until the running built-in returns.
func (t *Thread) NewModuleOf(class *Type) *Module {
	m := allocate[Module](t, class, KindModule)
	m.dict = t.newDict()
	t.Push(m.Value())
	return m
}

// NewModule returns a module with the usual attributes, rooted as by NewModuleOf.
func (t *Thread) NewModule(name string) *Module {
	m := t.NewModuleOf(ModuleType)
	m.describe(t, name, 16)
	return m
}

func (m *Module) describe(t *Thread, name string, room int) {
	m.dict.reserveFew(room)
	t.Account(room * dictEntryBytes)
	m.Add(t, "__name__", t.Str(name))
	for _, attr := range [...]string{"__doc__", "__package__", "__loader__", "__spec__"} {
		m.Add(t, attr, None)
	}
}

// Add sets an attribute from a ModuleDef's Init. An error is kept, and fails the import.
func (m *Module) Add(t *Thread, name string, v Value) {
	if err := m.Dict(t).SetStr(t, name, v); m.err == nil {
		m.err = err
	}
}

// AddFunctions adds the functions and classes of def, which the Library lists, to m.
func (m *Module) AddFunctions(t *Thread, def *ModuleDef) {
	for _, b := range def.builtinFunctions() {
		m.Add(t, b.Name, b.Value())
	}
	for _, class := range def.Classes {
		if !class.Hidden {
			m.Add(t, class.Type.Name, class.Type.Value())
		}
	}
}

// Fill gives a new module the contents that def describes.
func (m *Module) Fill(t *Thread, def *ModuleDef) error {
	if err := m.dict.Reserve(t, len(def.Functions)+len(def.Classes)); err != nil {
		return err
	}
	if def.Doc != "" {
		m.Add(t, "__doc__", t.Str(def.Doc))
	}
	m.AddFunctions(t, def)
	if def.Init != nil {
		if err := def.Init(t, m); err != nil {
			return err
		}
	}
	return m.err
}

// Dict returns the module's namespace.
func (m *Module) Dict(t *Thread) *Dict {
	if m.unfilled {
		m.unfilled = false
		m.describe(t, "builtins", 200)
		m.Add(t, "__debug__", Bool(t.Host.Flags.Optimize == 0))
		for _, table := range t.builtinTables() {
			for _, name := range table.names {
				key := t.Str(name)
				m.dict.appendNew(t, key, key.Str().Hash(t), table.byName[name])
			}
		}
	}
	return m.dict
}

func (t *Thread) builtinTables() []*frozenAttrs {
	tables := []*frozenAttrs{t.Library.builtins(), t.Library.dynamic()}
	if !t.Host.Profile.DynamicCode {
		return tables[:1]
	}
	return tables
}

// Builtins returns the run's builtins module. Its namespace is built only if it is asked for.
func (t *Thread) Builtins() *Module {
	if t.builtins == nil {
		t.builtins = allocate[Module](t, ModuleType, KindModule)
		t.builtins.dict, t.builtins.unfilled = t.newDict(), true
	}
	return t.builtins
}

// IsBuiltins reports whether v is the run's builtins module, or its namespace.
func (t *Thread) IsBuiltins(v Value) bool {
	return v == t.builtins.Value() || v == t.builtins.dict.Value()
}

// BuiltinsVersion changes whenever what FindBuiltin has returned may no longer hold.
func (t *Thread) BuiltinsVersion() uint32 { return t.builtins.dict.version }

// FindBuiltin returns where the value of a built-in name can be read, or nil.
func (t *Thread) FindBuiltin(name *Str) *Value {
	if d := t.builtins.dict; !t.builtins.unfilled {
		if i := d.IndexKey(t, name); i >= 0 {
			return &d.entries[i].Value
		}
		return nil
	}
	if v := t.FrozenBuiltin(name.s); v.Present() {
		return new(v)
	}
	return nil
}

// FrozenBuiltin returns the value that a built-in name starts with, or the zero Value.
func (t *Thread) FrozenBuiltin(name string) Value {
	v := t.Library.builtins().byName[name]
	if v.Absent() && t.Host.Profile.DynamicCode {
		return t.Library.dynamic().byName[name]
	}
	return v
}

// Name returns the module's __name__ if it is a str, and otherwise "".
func (m *Module) Name(t *Thread) string {
	if name := m.Dict(t).GetStr(t, "__name__"); name.Present() && name.Str() != nil {
		return name.Str().s
	}
	return ""
}

// Attr is module.__getattribute__, but returns the zero Value if there is no such attribute.
func (m *Module) Attr(t *Thread, name string) (Value, error) {
	v, err := t.GenericAttr(m.Value(), name)
	return t.orModuleHook(v, err, m, name)
}

// orModuleHook calls the module's own __getattr__ if a load has found no attribute.
func (t *Thread) orModuleHook(v Value, err error, m *Module, name string) (Value, error) {
	if v.Present() && err == nil || err != nil && !IsRaised(err, AttributeError) {
		return v, err
	}
	if hook := m.Dict(t).GetStr(t, "__getattr__"); hook.Present() {
		defer t.Release(t.Mark())
		return t.Call(hook, t.Str(name))
	}
	return Value{}, nil
}

func (t *Thread) noModuleAttribute(m *Module, name string) error {
	switch module := m.Name(t); {
	case module == "":
		return t.raiseAttribute(m.Value(), name, "module has no attribute '%s'", name)
	case m.Initializing:
		return t.raiseAttribute(m.Value(), name,
			"partially initialized module '%s' has no attribute '%s' (most likely due to a circular import)", module, name)
	default:
		return t.raiseAttribute(m.Value(), name, "module '%s' has no attribute '%s'", module, name)
	}
}
