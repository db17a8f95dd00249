package eval

// This file puts the arguments of a call in the parameters of a Python function.

import (
	"fmt"
	"slices"
	"strings"

	"github.com/gopy/gopy/object"
)

// Call implements object.Caller.
func (fn *Function) Call(_ *object.Thread, first Value, args, names []Value) (Value, error) {
	f, err := fn.frameFor(first, args, names)
	if err != nil {
		return Value{}, err
	}
	return f.startFromGo()
}

// frameFor returns a frame that is ready to start. It takes the arguments as bind does.
func (fn *Function) frameFor(first Value, args, names []Value) (*frame, error) {
	if !fn.code.ready {
		if err := fn.code.prepare(); err != nil {
			return nil, err
		}
	}
	f := fn.code.m.take(fn)
	if f == nil {
		f = fn.code.m.acquireFor(fn)
	}
	if err := f.bind(first, args, names); err != nil {
		f.m.release(f)
		return nil, err
	}
	return f, nil
}

// CallFunction implements object.Runtime.
func (m *Machine) CallFunction(function, first Value, args []Value) (Value, error) {
	fn, given := object.As[Function](function), len(args)
	if first.Present() {
		given++
	}
	if given > fn.code.room {
		return fn.Call(m.t, first, args, nil)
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
	if given == f.code.arity && f.code.kind == notGenerator {
		return f.start()
	}
	v, err := f.startWith(given)
	m.made.at = noSite // As in startFromGo.
	return v, err
}

// startWith is start for a frame that has so many positional arguments, and may need defaults.
func (f *frame) startWith(given int) (Value, error) {
	if given != f.code.arity {
		if err := f.complete(given); err != nil {
			f.m.release(f)
			return Value{}, err
		}
	}
	return f.start()
}

// bind fills a frame's parameters. The last len(names) of args are keyword arguments.
func (f *frame) bind(first Value, args, names []Value) (err error) {
	t, p, locals := f.t, &f.code.params, f.locals
	positional, keywords := args[:len(args)-len(names)], args[len(args)-len(names):]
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
	if p.varArgs && len(positional) > 0 {
		if locals[len(p.names)], err = t.NewTuple(object.TupleType, positional); err != nil {
			return err
		}
	}
	if len(names) > 0 {
		if err := f.bindKeywords(keywords, names); err != nil {
			return err
		}
	}
	if len(positional) > 0 && !p.varArgs {
		return f.function.tooManyArguments(t, f, given)
	}
	return f.complete(filled)
}

func (f *frame) bindKeywords(values, names []Value) (err error) {
	t, p, locals := f.t, &f.code.params, f.locals
	var rest *object.Dict
	for i, key := range names {
		name := key.Str().String()
		switch at := slices.Index(p.names[p.posOnly:], name) + p.posOnly; {
		case at >= p.posOnly && locals[at].Present():
			return t.Raise(object.TypeError, "%s() got multiple values for argument '%s'", f.function.QualName(), name)
		case at >= p.posOnly:
			locals[at] = values[i]
		case !p.varKw:
			return f.function.unexpectedKeyword(t, name, names)
		default:
			if rest == nil {
				rest = t.SmallDict(len(names) - i)
				locals[p.count()-1] = rest.Value()
			}
			err = rest.Set(t, t.NewStr(object.StrType, key.Str()), values[i])
		}
		if err == nil && len(p.names) >= 16 {
			err = t.Spend(len(p.names) / 16)
		}
		if err != nil {
			return err
		}
	}
	return nil
}

// count returns the number of parameters, which fill the first slots.
func (p *parameters) count() int {
	count := len(p.names)
	if p.varArgs {
		count++
	}
	if p.varKw {
		count++
	}
	return count
}

func (fn *Function) defaultValues() []Value {
	if fn.defaults == nil {
		return nil
	}
	return fn.defaults.Items
}

// complete fills the parameters that got no argument. The first few did.
func (f *frame) complete(given int) error {
	p, defaults := &f.code.params, f.function.defaultValues()
	open := f.locals[given:p.positional]
	for i, at := len(open)-1, len(defaults)-1; i >= 0; i, at = i-1, at-1 {
		if open[i].Present() {
			continue
		}
		if at < 0 {
			return f.function.missingArguments(f.t, f)
		}
		open[i] = defaults[at]
	}
	if f.code.arity >= 0 {
		return nil
	}
	return f.completeKeywords()
}

// completeKeywords is complete for the parameters that follow the positional ones.
func (f *frame) completeKeywords() error {
	p, locals, whole := &f.code.params, f.locals, true
	for i := p.positional; i < len(p.names); i++ {
		if locals[i].Absent() && f.function.kwDefaults != nil {
			locals[i] = f.keywordDefault(i - p.positional)
		}
		whole = whole && locals[i].Present()
	}
	if !whole {
		return f.function.missingArguments(f.t, f)
	}
	if p.varArgs && locals[len(p.names)].Absent() {
		locals[len(p.names)] = object.EmptyTuple
	}
	if p.varKw && locals[p.count()-1].Absent() {
		locals[p.count()-1] = f.t.SmallDict(0).Value()
	}
	return nil
}

// keywordDefault returns the default of a keyword-only parameter, or the zero Value.
func (f *frame) keywordDefault(i int) Value {
	d, key := f.function.kwDefaults, f.code.constants[i]
	if e := d.EntryAt(d.Len()-f.code.params.keyword+i, key); e != nil {
		return e.Value
	}
	if at := d.IndexKey(f.t, key.Str()); at >= 0 {
		return d.Entry(at).Value
	}
	return Value{}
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

func (fn *Function) unexpectedKeyword(t *object.Thread, name string, names []Value) error {
	p := &fn.code.params
	misplaced := slices.DeleteFunc(slices.Clone(p.names[:p.posOnly]), func(param string) bool {
		return !slices.ContainsFunc(names, func(given Value) bool { return given.Str().String() == param })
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
