package eval

import (
	"fmt"
	"slices"
	"strings"

	"github.com/gopy/gopy/object"
)

// A Function is a function written in Python.
type Function struct {
	object.Native
	code              *Code
	globals, builtins *object.Dict
	defaults          *object.Tuple
	kwDefaults        *object.Dict
	closure           []Value
	module            Value
	details           *functionDetails
}

// functionDetails holds the attributes that are absent until a script sets or reads them.
type functionDetails struct {
	name, qualName, doc, annotations, typeParams Value
}

func (fn *Function) more() *functionDetails {
	if fn.details == nil {
		fn.code.m.t.Account(5 * object.ValueBytes)
		fn.details = &functionDetails{}
	}
	return fn.details
}

// newFunction returns a function that is rooted as by object.New.
func newFunction(t *object.Thread, code *Code, globals, builtins *object.Dict, closure []Value) *Function {
	fn := object.New[Function](t, object.FunctionType)
	fn.code, fn.globals, fn.builtins, fn.closure = code, globals, builtins, closure
	fn.module = globals.GetStr(t, "__name__")
	return fn
}

// Trace implements object.Tracer.
func (fn *Function) Trace(c *object.Census) {
	c.Add(len(fn.closure) * object.ValueBytes)
	c.VisitAll(fn.closure)
	c.Visit(fn.code.Value())
	c.Visit(fn.module)
	c.VisitDict(fn.globals)
	c.VisitDict(fn.builtins)
	c.VisitDict(fn.kwDefaults)
	if fn.defaults != nil {
		c.Visit(fn.defaults.Value())
	}
	if fn.details != nil {
		c.VisitStruct(fn.details)
	}
}

// functionBehind returns the function that calling v enters at once, or nil.
func functionBehind(v Value) *Function {
	if bound := v.Bound(); bound != nil {
		v = bound.Func
	}
	return object.As[Function](v)
}

// makesGenerator reports whether calling v, which may be absent, returns a new generator of any kind.
func makesGenerator(v Value) bool {
	fn := functionBehind(v.Or(object.None))
	return fn != nil && fn.code.kind != notGenerator
}

// Name returns __name__.
func (fn *Function) Name() string {
	if fn.details != nil && fn.details.name.Present() {
		return fn.details.name.Str().String()
	}
	return fn.code.name
}

// QualName returns __qualname__.
func (fn *Function) QualName() string {
	if fn.details != nil && fn.details.qualName.Present() {
		return fn.details.qualName.Str().String()
	}
	return fn.code.qualName
}

// Call implements object.Caller.
func (fn *Function) Call(t *object.Thread, first Value, args []Value, names []string) (Value, error) {
	if len(names) == 0 {
		return fn.code.m.CallFunction(fn.Value(), first, args)
	}
	if err := t.Grow(len(names) * object.ValueBytes); err != nil {
		return Value{}, err
	}
	keys := make([]Value, 0, maxForwarded)
	for _, name := range names {
		keys = append(keys, t.Str(name))
	}
	return fn.bindAndStart(first, args, keys)
}

// CallFunction implements object.Runtime.
func (m *Machine) CallFunction(function, first Value, args []Value) (Value, error) {
	fn, given := object.As[Function](function), len(args)
	if first.Present() {
		given++
	}
	if given != fn.code.arity {
		return fn.bindAndStart(first, args, nil)
	}
	f := m.take(fn)
	if f == nil {
		f = m.acquireFor(fn)
	}
	locals := f.locals
	if first.Present() {
		locals[0], locals = first, locals[1:]
	}
	for i, v := range args { //nolint:staticcheck // copy is a call, which is slower for a few values.
		locals[i] = v
	}
	if f.code.kind != notGenerator {
		return f.startFromGo()
	}
	return f.start()
}

func (fn *Function) bindAndStart(first Value, args, keys []Value) (Value, error) {
	if err := fn.code.prepare(); err != nil {
		return Value{}, err
	}
	f := fn.code.m.acquireFor(fn)
	if err := fn.bind(f, first, args, keys); err != nil {
		f.m.release(f)
		return Value{}, err
	}
	return f.startFromGo()
}

// bind puts arguments in a frame's parameters. The last len(keys) of args are keyword arguments.
func (fn *Function) bind(f *frame, first Value, args, keys []Value) (err error) {
	t, p, locals := f.t, &f.code.params, f.locals
	positional, keywords := args[:len(args)-len(keys)], args[len(args)-len(keys):]
	given, filled := len(positional), 0
	if first.Present() {
		if given++; p.positional > 0 {
			locals[0], filled = first, 1
		} else {
			positional = append([]Value{first}, positional...)
		}
	}
	for ; filled < p.positional && len(positional) > 0; filled++ {
		locals[filled], positional = positional[0], positional[1:]
	}
	next := len(p.names)
	f.unusual = f.code.forwarded != nil
	if p.varArgs {
		if locals[next], err = f.packArgs(positional); err != nil {
			return err
		}
		next++
	}
	var rest *object.Dict
	if p.varKw {
		rest = f.packKeywords(len(keys))
		locals[next] = rest.Value()
	}
	for i, key := range keys {
		switch at := p.index(key); {
		case at >= 0 && locals[at].Present():
			return t.Raise(object.TypeError, "%s() got multiple values for argument '%s'", fn.QualName(), p.names[at])
		case at >= 0:
			locals[at] = keywords[i]
		case rest == nil:
			return fn.unexpectedKeyword(t, key.Str().String(), keys)
		default:
			err = rest.Set(t, t.NewStr(object.StrType, key.Str()), keywords[i])
		}
		if err == nil && len(p.names) >= 16 {
			err = t.Spend(len(p.names) / 16)
		}
		if err != nil {
			return err
		}
	}
	if len(positional) > 0 && !p.varArgs {
		return fn.tooManyArguments(t, f, given)
	}
	if filled == len(p.names) {
		return nil
	}
	return fn.fillDefaults(f, filled)
}

// index returns the parameter that a keyword names, or -1.
func (p *parameters) index(key Value) int {
	for i, name := p.posOnly, key.Str().String(); i < len(p.names); i++ {
		if p.names[i] == name {
			return i
		}
	}
	return -1
}

func (fn *Function) defaultValues() []Value {
	if fn.defaults == nil {
		return nil
	}
	return fn.defaults.Items
}

// fillDefaults completes the parameters, of which the first few are given.
func (fn *Function) fillDefaults(f *frame, given int) error {
	p, defaults, complete := &f.code.params, fn.defaultValues(), true
	for i := given; i < len(p.names); i++ {
		if f.locals[i].Present() {
			continue
		}
		if at := len(defaults) - p.positional + i; i < p.positional && at >= 0 {
			f.locals[i] = defaults[at]
		} else if i >= p.positional && fn.kwDefaults != nil {
			if at := fn.kwDefaults.IndexKey(f.t, f.code.keywordKeys[i-p.positional].Str()); at >= 0 {
				f.locals[i] = fn.kwDefaults.Entry(at).Value
			}
		}
		complete = complete && f.locals[i].Present()
	}
	if complete {
		return nil
	}
	return fn.missingArguments(f.t, f)
}

func (fn *Function) missingArguments(t *object.Thread, f *frame) error {
	p := &f.code.params
	var missing []string
	for i, name := range p.names {
		if i == p.positional && missing != nil {
			break
		}
		if f.locals[i].Absent() {
			missing = append(missing, "'"+name+"'")
		}
	}
	kind, list := "keyword-only", strings.Join(missing, " and ")
	if slices.ContainsFunc(f.locals[:p.positional], Value.Absent) {
		kind = "positional"
	}
	if last := len(missing) - 1; last > 1 {
		list = strings.Join(missing[:last], ", ") + ", and " + missing[last]
	}
	return t.Raise(object.TypeError, "%s() missing %d required %s argument%s: %s", fn.QualName(), len(missing), kind, object.Plural(len(missing)), list)
}

func (fn *Function) unexpectedKeyword(t *object.Thread, name string, keys []Value) error {
	p := &fn.code.params
	misplaced := slices.DeleteFunc(slices.Clone(p.names[:p.posOnly]), func(param string) bool {
		return !slices.ContainsFunc(keys, func(key Value) bool { return key.Str().String() == param })
	})
	if len(misplaced) > 0 {
		return t.Raise(object.TypeError, "%s() got some positional-only arguments passed as keyword arguments: '%s'", fn.QualName(), strings.Join(misplaced, ", "))
	}
	return t.UnexpectedKeyword(fn.QualName(), name, p.names[p.posOnly:])
}

func (fn *Function) tooManyArguments(t *object.Thread, f *frame, given int) error {
	p := &f.code.params
	takes := fmt.Sprintf("%d positional argument%s", p.positional, object.Plural(p.positional))
	if optional := len(fn.defaultValues()); optional > 0 {
		takes = fmt.Sprintf("from %d to %d positional arguments", p.positional-optional, p.positional)
	}
	got, keywords := fmt.Sprintf("%d were", given), 0
	for _, v := range f.locals[p.positional:len(p.names)] {
		if v.Present() {
			keywords++
		}
	}
	if keywords > 0 {
		got = fmt.Sprintf("%d positional argument%s (and %d keyword-only argument%s) were", given, object.Plural(given), keywords, object.Plural(keywords))
	} else if given == 1 {
		got = "1 was"
	}
	return t.Raise(object.TypeError, "%s() takes %s but %s given", fn.QualName(), takes, got)
}
