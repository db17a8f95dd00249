package tools

import (
	"context"
	"errors"
	"reflect"
	"slices"
	"strings"

	"github.com/gopy/gopy/internal/budget"
	"github.com/gopy/gopy/internal/host/crossing"
	"github.com/gopy/gopy/internal/wtf8"
	"github.com/gopy/gopy/object"
)

var toolType = object.NewType("tool", 0, object.ObjectType)

// A Tool is a Go function that Python can call.
type Tool struct {
	object.Native
	name, qualName, module string
	kit                    *Kit       `heap:"weak"`
	sig                    *signature `heap:"shared"`
	bound                  bool       `heap:"own"` // Otherwise sig is that of a template's tool, and only describes it.
}

// toolBytes is about the size of a signature with a few parameters.
const toolBytes = 1024

// ForeignBytes implements object.Sizer.
func (*Tool) ForeignBytes() int { return toolBytes }

// NewTool returns a rooted tool, or why spec is wrong. Module may be "".
func (k *Kit) NewTool(t *object.Thread, module, name string, spec Spec) (object.Value, error) {
	return k.newTool(t, module, name, name, spec, nil)
}

func (k *Kit) newTool(t *object.Thread, module, name, qualName string, spec Spec, receiver reflect.Type) (object.Value, error) {
	sig, err := compile(spec, receiver, k.declares)
	if err != nil {
		return object.Value{}, err
	}
	tool := object.New[Tool](t, toolType)
	tool.name, tool.qualName, tool.module, tool.kit, tool.sig = wtf8.Repair(name), wtf8.Repair(qualName), wtf8.Repair(module), k, sig
	tool.bound = true
	t.Account(toolBytes)
	return tool.Value(), nil
}

// Name returns the tool's name in messages.
func (tool *Tool) Name() string { return tool.qualName }

// IsAsync reports whether a call gives a coroutine.
func (tool *Tool) IsAsync() bool { return tool.sig.async }

// IsMethod reports whether it takes a handle before the arguments that Fit knows of.
func (tool *Tool) IsMethod() bool { return tool.sig.isMethod }

// Fit returns the *Misfit of a call, without making it, or an error of the budget.
func (tool *Tool) Fit(t *object.Thread, c *Call) error {
	defer t.Release(t.Mark())
	in, err := tool.sig.arguments(tool.kit.decoder(t), c)
	if err == nil && tool.sig.far != nil {
		err = tool.fitFar(t, in)
	}
	return err
}

// Call implements object.Caller.
func (tool *Tool) Call(t *object.Thread, first object.Value, args, names []object.Value) (object.Value, error) {
	if !tool.bound {
		return object.Value{}, t.Unbound(tool.qualName)
	} else if err := t.Enter(" while calling a tool"); err != nil {
		return object.Value{}, err
	}
	defer t.Leave()
	defer t.Release(t.Mark())
	t.Push(tool.Value())
	if first.Present() {
		t.Push(first)
		args = slices.Concat([]object.Value{first}, args)
	}
	before := t.Reserved()
	inv := tool.kit.takeInvocation()
	defer tool.kit.keepInvocation(inv)
	inv.tool, inv.t = tool, t
	err := inv.decode(args, names)
	if err == nil && tool.sig.far != nil && (tool.sig.async || t.Host.Journal != nil || t.OutOfToolCalls()) { // Otherwise the call itself says so.
		err = tool.fitFar(t, inv.in)
	}
	if err != nil {
		return object.Value{}, tool.raise(t, err)
	}
	var call *Request
	if t.Host.Journal != nil {
		call = inv.request()
	}
	if tool.sig.async {
		return tool.coroutine(t, &cargo{in: slices.Clone(inv.in), request: call}, t.Reserved()-before)
	}
	if err := t.SpendToolCall(); err != nil {
		return object.Value{}, err
	} else if call != nil {
		return tool.kit.CallRecorded(t, call, inv.runRecorded)
	}
	if err := tool.kit.host.Lend(inv.runner); err != nil {
		return object.Value{}, err
	} else if m, ok := inv.err.(*Misfit); ok { //nolint:errorlint // Only a Far gives one, unwrapped.
		t.RefundToolCall()
		return object.Value{}, tool.raise(t, m)
	}
	return tool.result(t, inv.outcome)
}

// raise turns a *Misfit into a TypeError, and returns any other error as it is.
func (tool *Tool) raise(t *object.Thread, err error) error {
	if m, ok := errors.AsType[*Misfit](err); ok && m.Suggestion != "" {
		return t.Raise(object.TypeError, "%s%s. Did you mean '%s'?", tool.qualName, m.Message, m.Suggestion)
	} else if ok {
		return t.Raise(object.TypeError, "%s%s", tool.qualName, wtf8.Repair(m.Message))
	}
	return err
}

// An outcome is what a Go function returned.
type outcome struct {
	values []reflect.Value
	err    error
}

// start returns what makes a call on another goroutine, and what cancels it. A Far is told of each at once, so that no later call overtakes it.
func (s *signature) start(ctx context.Context, in []reflect.Value) (func() outcome, context.CancelFunc) {
	ctx, cancel := context.WithCancel(ctx)
	if s.far == nil {
		return func() outcome { return s.call(&ctx, in) }, cancel
	}
	wait, drop := s.far.Start(ctx, gathered(in))
	return func() outcome { return farOutcome(wait()) }, func() { drop(); cancel() }
}

// call calls the function, on any goroutine.
func (s *signature) call(ctx *context.Context, in []reflect.Value) (o outcome) {
	if s.far != nil {
		wait, _ := s.far.Start(*ctx, gathered(in))
		return farOutcome(wait())
	} else if s.contextAt >= 0 {
		in = slices.Insert(in, s.contextAt, reflect.ValueOf(ctx).Elem())
	}
	if s.fn.Type().IsVariadic() {
		o.values = s.fn.CallSlice(in)
	} else {
		o.values = s.fn.Call(in)
	}
	if last := len(s.results); s.fails {
		o.err, _ = reflect.TypeAssert[error](o.values[last])
		o.values = o.values[:last]
	}
	return o
}

// result returns an outcome as Python gets it: None, one value or a tuple, or else an exception or a stop.
func (tool *Tool) result(t *object.Thread, o outcome) (object.Value, error) {
	if o.err != nil {
		return object.Value{}, tool.kit.fail(t, o.err, tool.sig.delivery != asArgsList)
	}
	return tool.kit.toPython(t, o.values)
}

func (k *Kit) fail(t *object.Thread, err error, typed bool) error {
	if cause := k.host.StopCause(err); cause != nil {
		return t.Stop(budget.StopHost, cause)
	}
	return k.host.Raise(err, typed)
}

func (k *Kit) toPython(t *object.Thread, values []reflect.Value) (v object.Value, err error) {
	var few [2]object.Value
	items := few[:0]
	for _, value := range values {
		if v, err = crossing.ToPython(t, k.host, value.Interface(), "result"); err != nil {
			if e, refused := errors.AsType[*crossing.Error](err); refused {
				err = t.Raise(object.TypeError, "%s", wtf8.Repair(e.Error()))
			}
			return v, err
		}
		items = append(items, v)
	}
	if len(items) > 1 {
		return t.Tuple(slices.Clone(items)...), nil
	}
	return v.Or(object.None), nil
}

func toolClass() *object.Class {
	text := func(name string, get func(*Tool) string) object.Getter {
		return object.Getter{Name: name, Get: func(t *object.Thread, self object.Value) (object.Value, error) {
			if s := get(object.As[Tool](self)); s != "" {
				return t.Str(wtf8.Repair(s)), nil
			}
			return object.None, nil
		}}
	}
	return &object.Class{
		Type: toolType,
		Methods: object.Methods{
			object.CallerMethod(),
			{Name: "__get__", Params: "instance, owner=None, /", Func: toolGet},
			{Name: "__repr__", Func: func(t *object.Thread, self object.Value, _ object.Args) (object.Value, error) {
				return t.Sprintf("<tool %s>", object.As[Tool](self).qualName), nil
			}},
		},
		Getters: object.Getters{
			text("__doc__", func(tool *Tool) string { return tool.sig.docstring() }),
			text("__module__", func(tool *Tool) string { return tool.module }),
			text("__name__", func(tool *Tool) string { return tool.name }),
			text("__qualname__", func(tool *Tool) string { return tool.qualName }),
			text("__text_signature__", func(tool *Tool) string {
				return strings.ReplaceAll(tool.sig.plainText(), "$", `\x24`) // To inspect, a dollar marks self.
			}),
			{Name: "_is_coroutine_mark", Get: func(t *object.Thread, self object.Value) (object.Value, error) {
				if !object.As[Tool](self).sig.async {
					return object.None, nil
				}
				return t.ImportFrom("inspect._objects", "_COROUTINE_MARK")
			}},
		},
	}
}

func plainParam(p *param) string {
	if p.optional {
		return p.name + "=" + p.shownDefault()
	}
	return p.name
}

// toolGet binds a method. Any other tool is like a built-in function.
func toolGet(t *object.Thread, self object.Value, args object.Args) (object.Value, error) {
	if args[0].IsNone() || !object.As[Tool](self).sig.isMethod {
		return self, nil
	}
	return t.Bind(self, args[0]), nil
}
