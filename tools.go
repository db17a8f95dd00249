package gopy

import (
	"encoding/json"
	"errors"
	"maps"
	"reflect"
	"slices"

	"github.com/gopy/gopy/internal/host/tools"
)

// A Tool is a Go function that a script can call, for Config.Globals or Config.Modules. A bare function
// there is a Tool with only Func set. A Tool that is not valid is a *ValueError, and nothing runs.
type Tool struct {
	// Doc is its docstring.
	Doc string
	// Params is a Python parameter list for those of Func, such as "query, limit=10". Defaults are
	// literals. Without it arguments go by position, except that a lone struct takes its fields as keywords.
	Params string
	// Schema is a JSON Schema, in place of Params. Its properties reach Func as one struct or map, or as the
	// kwargs of a [Func]. Types, choices and required keys are checked, and defaults filled in.
	Schema json.RawMessage
	// Async makes a call return a coroutine, and runs Func on its own goroutine, beside the script and other
	// calls. Its context ends when its task is cancelled or the run ends, which then waits for it to return.
	Async bool
	// Func is any function, with an optional context first and an optional error last. Arguments are decoded as by
	// [Result.Decode], and a wrong one raises TypeError. Results cross as for a [Func], several as a tuple.
	//
	// Its error raises what a Func's would, or else the [ExceptionClass] that stands for it, or the OSError for
	// fs.ErrNotExist and its kin, or TimeoutError for a deadline. See also [Stop].
	Func any
}

// A HandleClass, in Config.Globals or Config.Modules, has values of a Go type cross by reference. A script sees
// only the methods that are listed, and can pass a handle back to a tool.
type HandleClass struct {
	// Type may be an interface, which then stands for every type that implements it.
	Type reflect.Type
	Doc  string
	// Methods take the Go value first, as a method expression such as (*DB).Query does.
	Methods map[string]Tool
}

// An ExceptionClass, in Config.Globals or Config.Modules, defines a Python exception. A host function
// raises it by returning an *Exception with its name as Type.
type ExceptionClass struct {
	// Base names a built-in exception or another ExceptionClass. It is Exception if it is empty.
	Base string
	Doc  string
	// Is, unless it is nil, makes a Tool raise the class for any error in which errors.Is finds it.
	Is error
}

// Stop returns an error with which a host function ends the run. No except or finally clause sees it,
// and the run returns err.
func Stop(err error) error {
	if err == nil {
		err = errors.New("gopy: a tool stopped the run")
	}
	return &stopRequest{err}
}

type stopRequest struct{ cause error }

func (e *stopRequest) Error() string { return e.cause.Error() }
func (e *stopRequest) Unwrap() error { return e.cause }

// Stubs describes the globals and modules of config for a model, as Python source: signatures, docstrings
// and a TypedDict for each struct. It has the types of variables, and never their values.
func Stubs(config Config) string { return tools.Stubs(config.members()) }

// members returns the globals, and then the attributes of each module, in order.
func (c *Config) members() []tools.Member {
	members := membersOf("", c.Globals)
	for _, module := range slices.Sorted(maps.Keys(c.Modules)) {
		members = append(members, membersOf(module, c.Modules[module])...)
	}
	return members
}

func membersOf(module string, values map[string]any) (members []tools.Member) {
	for _, name := range slices.Sorted(maps.Keys(values)) {
		members = append(members, tools.Member{Module: module, Name: name, Value: specOf(values[name])})
	}
	return members
}

func (t Tool) spec() tools.Spec {
	return tools.Spec{Doc: t.Doc, Params: t.Params, Schema: t.Schema, Async: t.Async, Func: t.Func}
}

// specOf returns a tool or a class as package tools takes it, and any other value as it is.
func specOf(value any) any {
	v := reflect.Indirect(reflect.ValueOf(value))
	if !v.IsValid() {
		return value
	}
	switch v.Type() {
	case reflect.TypeFor[Tool]():
		return v.Interface().(Tool).spec()
	case reflect.TypeFor[ExceptionClass]():
		return tools.ExceptionSpec(v.Interface().(ExceptionClass))
	case reflect.TypeFor[HandleClass]():
		class := v.Interface().(HandleClass)
		spec := tools.HandleSpec{Type: class.Type, Doc: class.Doc, Methods: map[string]tools.Spec{}}
		for name, method := range class.Methods {
			spec.Methods[name] = method.spec()
		}
		return spec
	}
	if v.Kind() == reflect.Func && !v.IsNil() && v.Type() == reflect.TypeOf(value) && !tools.IsSequence(v.Type()) && v.Type().NumMethod() == 0 {
		return tools.Spec{Func: value}
	}
	return value
}
