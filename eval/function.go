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
	code := fn.code
	if err := code.prepare(); err != nil {
		return Value{}, err
	}
	f := code.m.acquire(code, fn.globals, fn.builtins)
	f.function = fn
	given := 0
	if first.Present() {
		given = 1
	}
	if code.simple && len(names) == 0 && given+len(args) == code.params.positional {
		if given == 1 {
			f.locals[0] = first
		}
		for i, v := range args {
			f.locals[given+i] = v
		}
	} else if err := fn.bind(t, f, first, args, names); err != nil {
		code.m.release(f)
		return Value{}, err
	}
	return code.m.start(f, fn.closure)
}

func (fn *Function) bind(t *object.Thread, f *frame, first Value, args []Value, names []string) (err error) {
	p, locals := &f.code.params, f.locals
	positional, keywords := args[:len(args)-len(names)], args[len(args)-len(names):]
	given, filled := len(positional), 0
	if first.Present() {
		if given++; p.positional > 0 {
			locals[0], filled = first, 1
		} else {
			positional = append([]Value{first}, positional...)
		}
	}
	extra := positional[copy(locals[filled:p.positional], positional):]
	next := len(p.names)
	if p.varArgs {
		if locals[next], err = t.NewTuple(object.TupleType, extra); err != nil {
			return err
		}
		next++
	}
	var rest *object.Dict
	if p.varKw {
		height := t.Height()
		rest = t.NewDict()
		locals[next] = rest.Value()
		t.Drop(height)
	}
	for i, name := range names {
		switch at := slices.Index(p.names[p.posOnly:], name) + p.posOnly; {
		case at >= p.posOnly && locals[at].Present():
			return t.Raise(object.TypeError, "%s() got multiple values for argument '%s'", fn.QualName(), name)
		case at >= p.posOnly:
			locals[at] = keywords[i]
		case rest == nil:
			return fn.unexpectedKeyword(t, name, names)
		default:
			err = rest.SetStr(t, name, keywords[i])
		}
		if err == nil {
			err = t.Spend(len(p.names) / 16)
		}
		if err != nil {
			return err
		}
	}
	if len(extra) > 0 && !p.varArgs {
		return fn.tooManyArguments(t, f, given)
	}
	return fn.fillDefaults(t, f, min(given, p.positional))
}

func (fn *Function) defaultValues() []Value {
	if fn.defaults == nil {
		return nil
	}
	return fn.defaults.Items
}

func (fn *Function) fillDefaults(t *object.Thread, f *frame, given int) error {
	p, defaults := &f.code.params, fn.defaultValues()
	var missing []string
	for i := given; i < len(p.names); i++ {
		if i == p.positional && missing != nil {
			break
		}
		if f.locals[i].Present() {
			continue
		}
		if at := len(defaults) - p.positional + i; i < p.positional && at >= 0 {
			f.locals[i] = defaults[at]
		} else if i >= p.positional && fn.kwDefaults != nil {
			f.locals[i] = fn.kwDefaults.GetStr(t, p.names[i])
		}
		if f.locals[i].Absent() {
			missing = append(missing, "'"+p.names[i]+"'")
		}
	}
	if missing == nil {
		return nil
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

func (fn *Function) unexpectedKeyword(t *object.Thread, name string, names []string) error {
	p := &fn.code.params
	misplaced := slices.DeleteFunc(slices.Clone(p.names[:p.posOnly]), func(param string) bool { return !slices.Contains(names, param) })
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
