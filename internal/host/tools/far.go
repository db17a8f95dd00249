package tools

// This file divides a tool between two processes. The one with the script has a Far, which knows no Go type. The
// one with the function has a Served, which binds and decodes the arguments as a Tool does.

import (
	"context"
	"errors"
	"fmt"
	"reflect"
	"slices"
	"strconv"

	"github.com/gopy/gopy/internal/budget"
	"github.com/gopy/gopy/internal/host/crossing"
	"github.com/gopy/gopy/object"
)

// A Description is all that a script can see of a tool.
type Description struct {
	Signature, Doc string `json:",omitempty"`
	Async          bool   `json:",omitempty"`
	// Raw says that its function is a gopy.Func, and Bare that nothing else was said of it.
	Raw, Bare bool `json:",omitempty"`
	Ordered   bool `json:",omitempty"`
	// Invalid is why it is wrongly declared, or "".
	Invalid string `json:",omitempty"`
}

// Arguments are those of a Call, once they have crossed to Go.
type Arguments struct {
	Positional int  `json:",omitempty"`
	Partial    bool `json:",omitempty"`
	// Refused, unless it is nil, is why Values end early.
	Refused  *crossing.Error `json:",omitempty"`
	Receiver any             `json:"-"`
	Names    []string        `json:"-"`
	Values   []any           `json:"-"`
}

// Get implements Values.
func (a *Arguments) Get(i int) (any, error) {
	if i < len(a.Values) {
		return a.Values[i], nil
	}
	return nil, a.Refused
}

// A Far, as the Func of a Spec, stands for a function in another process. An error may be a *Misfit.
type Far interface {
	Description() *Description
	// Fit has the arguments decoded, and calls nothing.
	Fit(ctx context.Context, a *Arguments) error
	// Start has sent the call by the time that it returns. Any goroutine may then wait. Drop is for an
	// async call, just before ctx is cancelled: the other process then hears of that before anything later.
	Start(ctx context.Context, a *Arguments) (wait func() ([]any, error), drop func())
}

func compileFar(far Far, receiver reflect.Type) (*signature, error) {
	d := far.Description()
	if d.Invalid != "" {
		return nil, errors.New(d.Invalid)
	}
	s := &signature{far: far, farText: d.Signature, doc: d.Doc, async: d.Async, ordered: d.Ordered, receiver: receiver, isMethod: receiver != nil}
	if d.Raw {
		s.delivery = asArgsList
	}
	return s, nil
}

// gather is signature.arguments for a Far, whose function takes an *Arguments.
func gather(c *Call) ([]reflect.Value, error) {
	a := &Arguments{Positional: c.Positional, Partial: c.Partial, Names: slices.Clone(c.Names)}
	for i := 0; i < c.Positional+len(c.Names) && a.Refused == nil; i++ {
		value, err := c.Values.Get(i)
		if a.Refused, _ = errors.AsType[*crossing.Error](err); err == nil {
			a.Values = append(a.Values, value)
		} else if a.Refused == nil {
			return nil, err
		}
	}
	return []reflect.Value{reflect.ValueOf(a)}, nil
}

// gathered returns what gather made, with the receiver that may have been put before it.
func gathered(in []reflect.Value) *Arguments {
	a := in[len(in)-1].Interface().(*Arguments)
	if len(in) > 1 {
		a.Receiver = in[0].Interface()
	}
	return a
}

// fitFar returns a *Misfit, or else Python's error or a stop.
func (tool *Tool) fitFar(t *object.Thread, in []reflect.Value) error {
	err := tool.sig.far.Fit(t.Context(), gathered(in))
	if _, isMisfit := err.(*Misfit); err == nil || isMisfit { //nolint:errorlint // It is not wrapped.
		return err
	} else if stop := t.Poll(); stop != nil {
		return stop
	}
	return tool.kit.fail(t, err, true)
}

func farOutcome(values []any, err error) outcome {
	o := outcome{values: make([]reflect.Value, len(values)), err: err}
	for i := range values {
		o.values[i] = reflect.ValueOf(&values[i]).Elem()
	}
	return o
}

// A Served is a tool that another process calls.
type Served struct {
	Description
	sig *signature // Nil if it is Invalid.
}

// Serve returns a tool or, if receiver is not nil, a method of that type. IsHandle says which types have a HandleSpec.
func Serve(spec Spec, receiver reflect.Type, isHandle func(reflect.Type) bool) *Served {
	sig, err := compile(spec, receiver, isHandle)
	if err != nil {
		return &Served{Description: Description{Invalid: err.Error()}}
	}
	d := Description{Signature: sig.plainText(), Doc: sig.docstring(), Async: sig.async, Raw: sig.delivery == asArgsList, Ordered: sig.ordered}
	return &Served{d, sig}
}

// Bind decodes the arguments, and returns what calls the function with them. Its error is a *Misfit, or else the meter's.
func (s *Served) Bind(meter budget.Meter, isHandle func(reflect.Type) bool, a *Arguments) (func(context.Context) ([]any, error), error) {
	if a.Receiver != nil && (!s.sig.isMethod || !crossing.TypeOf(a.Receiver).AssignableTo(s.sig.receiver)) {
		return nil, errNoReceiver()
	}
	in, err := s.sig.arguments(crossing.Decoder{Meter: meter, Opaque: isHandle}, &Call{Positional: a.Positional, Names: a.Names, Values: a, Partial: a.Partial})
	if err != nil {
		return nil, err
	} else if a.Receiver != nil {
		in = slices.Insert(in, 0, reflect.ValueOf(a.Receiver))
	}
	return func(ctx context.Context) ([]any, error) {
		o := s.sig.call(&ctx, in)
		return o.results(), o.err
	}, nil
}

// IsMethod reports whether a call needs a Receiver.
func (s *Served) IsMethod() bool { return s.sig.isMethod }

// Shape returns the names and the types of the arguments, or "" unless each is None, a bool, a number or a str.
func (a *Arguments) Shape() string {
	if a.Receiver != nil || a.Refused != nil || a.Partial {
		return ""
	}
	shape := []byte{'('}
	for _, value := range a.Values {
		switch value.(type) {
		case nil, bool, int64, float64, string:
			shape = append(shape, byte(reflect.ValueOf(value).Kind()))
		default:
			return ""
		}
	}
	for _, name := range a.Names {
		shape = fmt.Appendf(shape, "%d:%s", len(name), name)
	}
	return string(shape)
}

// FitsByShape takes arguments that fit, and reports whether all of the same Shape do.
func (s *Served) FitsByShape(a *Arguments) bool {
	if s.sig.schema != nil || s.sig.delivery == asKeys || a.Shape() == "" {
		return false
	}
	call := &Call{Positional: a.Positional, Names: a.Names}
	for i, value := range a.Values {
		at, _ := s.sig.place(call, i) // It has one.
		_, isInt := value.(int64)
		switch s.sig.params[at].typ {
		case nil, reflect.TypeFor[any](), reflect.TypeOf(value):
		case reflect.TypeFor[int]():
			if !isInt || strconv.IntSize < 64 {
				return false
			}
		default:
			return false
		}
	}
	return true
}
