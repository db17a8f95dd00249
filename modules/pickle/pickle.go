// Package pickle is the module pickle, which turns objects into bytes and back, in protocols 0 to 5.
// It is not for importing from outside this module.
package pickle

import (
	"strings"

	"github.com/gopy/gopy/object"
)

const (
	defaultProtocol = 4
	highestProtocol = 5
)

var (
	pickleError     = object.NewExceptionType("_pickle.PickleError", object.ExceptionType)
	picklingError   = object.NewExceptionType("_pickle.PicklingError", pickleError)
	unpicklingError = object.NewExceptionType("_pickle.UnpicklingError", pickleError)
)

// loadOptions are the parameters of whatever reads pickles, after its source.
const loadOptions = "*, fix_imports=True, encoding='ASCII', errors='strict', buffers=()"

// Module is pickle.
func Module() *object.ModuleDef {
	return &object.ModuleDef{
		Name: "pickle",
		Doc:  "Objects as bytes.",
		Functions: object.Methods{
			{Name: "_getattribute", Params: "obj, name", Func: getAttribute},
			{Name: "dump", Params: "obj, file, protocol=None, *, fix_imports=True, buffer_callback=None", Func: dump},
			{Name: "dumps", Params: "obj, protocol=None, *, fix_imports=True, buffer_callback=None", Func: dumps},
			{Name: "load", Params: "file, " + loadOptions, Func: load},
			{Name: "loads", Params: "data, /, " + loadOptions, Func: loads},
		},
		Classes: []*object.Class{
			{Type: pickleError}, {Type: picklingError}, {Type: unpicklingError}, picklerClass(), unpicklerClass(),
			memoProxyClass(picklerMemoType), memoProxyClass(unpicklerMemoType),
		},
		Init: addNames,
	}
}

func addNames(t *object.Thread, m *object.Module) error {
	copyreg, err := t.Import("copyreg")
	if err != nil {
		return err
	}
	s := object.State[imports](t) // An earlier import's functions use it too, so a failure must not clear it.
	s.copyreg = copyreg
	bufferType, err := t.ImportFrom("pickle._buffer", "PickleBuffer")
	if err != nil {
		return err
	}
	s.bufferType = bufferType
	table, err := t.GetAttr(copyreg, "dispatch_table")
	if err != nil {
		return err
	}
	m.Add(t, "dispatch_table", table)
	m.Add(t, "format_version", t.Str("4.0"))
	for _, name := range [...]string{"Pickler", "Unpickler", "dump", "dumps", "load", "loads"} {
		m.Add(t, "_"+name, m.Dict(t).GetStr(t, name)) // Packages use CPython's pure-Python pickler by these names.
	}
	public := strings.Fields("PickleError PicklingError UnpicklingError Pickler Unpickler dump dumps load loads")
	export := func(name string, v object.Value) {
		m.Add(t, name, v)
		public = append(public, name)
	}
	export("PickleBuffer", s.bufferType)
	export("DEFAULT_PROTOCOL", object.Int(defaultProtocol))
	export("HIGHEST_PROTOCOL", object.Int(highestProtocol))
	export("FALSE", t.Bytes("I00\n"))
	export("TRUE", t.Bytes("I01\n"))
	for code, name := range opcodeNames {
		if name != "" {
			export(name, t.AdoptBytes([]byte{byte(code)}))
		}
	}
	all, err := t.List(t.Strs(public...).Tuple().Items...)
	m.Add(t, "__all__", all)
	return err
}

// imports is what a run's pickles need of the modules that are written in Python.
type imports struct{ copyreg, bufferType object.Value }

// registered returns the entry for key in one of copyreg's tables, rooted, or the zero Value.
func registered(t *object.Thread, table string, key object.Value) (object.Value, error) {
	t.Push(key)
	entries, err := t.GetAttr(object.State[imports](t).copyreg, table)
	if err != nil {
		return object.Value{}, err
	}
	return entryIn(t, entries, key)
}

// entryIn returns mapping[key], rooted, or the zero Value.
func entryIn(t *object.Thread, mapping, key object.Value) (v object.Value, err error) {
	if t.Push(mapping); mapping.Type() == object.DictType {
		v, err = mapping.Dict().Get(t, key)
	} else {
		v, err = t.OptionalItem(mapping, key)
	}
	t.Push(v)
	return v, err
}

// attribute returns v.name, rooted, or the zero Value.
func attribute(t *object.Thread, v object.Value, name string) (object.Value, error) {
	found, err := t.OptionalAttr(v, name)
	t.Push(found)
	return found, err
}

// override is attribute, but returns the zero Value for the method that self has from its built-in type.
func override(t *object.Thread, self object.Value, name string) (object.Value, error) {
	method, err := attribute(t, self, name)
	if method.Present() && method.Bound() != nil && method.Bound().Func == self.Type().BuiltinBase().Lookup(t, name) {
		return object.Value{}, err
	}
	return method, err
}

// callFrom calls a function of one of our modules.
func callFrom(t *object.Thread, module, name string, args ...object.Value) (object.Value, error) {
	if err := t.PushAll(args); err != nil {
		return object.Value{}, err
	}
	function, err := t.ImportFrom(module, name)
	if err != nil {
		return object.Value{}, err
	}
	return t.Call(function, args...)
}

func dump(t *object.Thread, _ object.Value, args object.Args) (object.Value, error) {
	p := object.New[pickler](t, picklerType)
	if err := p.configure(t, args[1], args[2:]); err != nil {
		return object.Value{}, err
	}
	w := p.newWriter(t)
	return object.None, w.dump(args[0])
}

func dumps(t *object.Thread, _ object.Value, args object.Args) (object.Value, error) {
	p := object.New[pickler](t, picklerType)
	if err := p.configure(t, object.Value{}, args[1:]); err != nil {
		return object.Value{}, err
	}
	w := p.newWriter(t)
	if err := w.dump(args[0]); err != nil {
		return object.Value{}, err
	}
	return w.out.Bytes()
}

func load(t *object.Thread, _ object.Value, args object.Args) (object.Value, error) {
	u := object.New[unpickler](t, unpicklerType)
	if _, err := unpicklerInit(t, u.Value(), args); err != nil {
		return object.Value{}, err
	}
	return u.run(t, object.Value{}, object.Value{})
}

func loads(t *object.Thread, _ object.Value, args object.Args) (object.Value, error) {
	u := object.New[unpickler](t, unpicklerType)
	if err := u.in.accept(t, args[0]); err != nil {
		return object.Value{}, err
	}
	if err := u.configure(t, "loads", args[1:]); err != nil {
		return object.Value{}, err
	}
	return u.run(t, object.Value{}, object.Value{})
}
