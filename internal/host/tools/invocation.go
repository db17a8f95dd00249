package tools

import (
	"context"
	"reflect"
	"slices"

	"github.com/gopy/gopy/eval/report"
	"github.com/gopy/gopy/internal/host/crossing"
	"github.com/gopy/gopy/object"
)

// An invocation holds all that one call needs on the heap.
type invocation struct {
	Call
	tool  *Tool
	t     *object.Thread
	args  []object.Value
	names [2]string
	in    []reflect.Value // The arguments of the Go function, without the context.
	ctx   context.Context
	// crossed has the arguments as they crossed, for a journal, after any receiver.
	crossed []any
	outcome
	runner func(context.Context) // It is run, bound once.
}

func (k *Kit) takeInvocation() (inv *invocation) {
	if inv, k.spare = k.spare, nil; inv == nil {
		inv = &invocation{}
		inv.runner = inv.run
	}
	return inv
}

func (k *Kit) keepInvocation(inv *invocation) {
	*inv, k.spare = invocation{runner: inv.runner}, inv
}

func (inv *invocation) Get(i int) (any, error) {
	toGo := crossing.ToGo
	if inv.tool.sig.ordered {
		toGo = crossing.ToOrdered
	}
	value, err := toGo(inv.t, inv.tool.kit.host, inv.args[i], "")
	if inv.t.Host.Journal != nil {
		inv.crossed = append(inv.crossed, value)
	}
	return value, err
}

func (inv *invocation) run(ctx context.Context) {
	inv.ctx = ctx
	inv.outcome = inv.tool.sig.call(&inv.ctx, inv.in)
}

func errNoReceiver() error { return misfit(0, "needs an instance of its class") }

func (inv *invocation) decode(args, names []object.Value) (err error) {
	sig := inv.tool.sig
	var receiver reflect.Value
	if sig.isMethod {
		if len(args) > len(names) {
			if h := object.As[handle](args[0]); h != nil && h.value == nil {
				return inv.t.Unbound(h.Type().Name + " object")
			}
			receiver = reflect.ValueOf(HandleValue(args[0]))
		}
		if !receiver.IsValid() || sig.far == nil && !crossing.TypeOf(receiver.Interface()).AssignableTo(sig.receiver) {
			return errNoReceiver()
		} else if inv.t.Host.Journal != nil {
			inv.crossed = append(inv.crossed, receiver.Interface())
		}
		args = args[1:]
	}
	inv.Call, inv.args = Call{Positional: len(args) - len(names), Names: inv.names[:0], Values: inv}, args
	for _, name := range names {
		text := name.Str().String()
		if !name.Str().ASCII() {
			text = report.Printable(text)
		}
		inv.Names = append(inv.Names, text)
	}
	if inv.in, err = sig.arguments(inv.tool.kit.decoder(inv.t), &inv.Call); err == nil && receiver.IsValid() {
		inv.in = slices.Insert(inv.in, 0, receiver)
	}
	return err
}
