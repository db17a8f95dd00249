// Package atexit is Python's atexit module. It is not for importing from outside this module.
package atexit

import (
	"slices"

	"github.com/gopy/gopy/object"
)

// Module describes atexit.
func Module() *object.ModuleDef {
	return &object.ModuleDef{
		Name: "atexit",
		Doc:  "Functions to call when the script ends.",
		Functions: object.Methods{
			{Name: "_clear", Func: forget},
			{Name: "_ncallbacks", Func: func(t *object.Thread, _ object.Value, _ object.Args) (object.Value, error) {
				return object.Int(len(object.State[registry](t).calls)), nil
			}},
			{Name: "_run_exitfuncs", Func: func(t *object.Thread, _ object.Value, _ object.Args) (object.Value, error) {
				return object.None, Run(t)
			}},
			{Name: "register", Params: "*args, **kwargs", Func: register},
			{Name: "unregister", Params: "func, /", Func: unregister},
		},
	}
}

type call struct{ function, args, keywords object.Value }

type registry struct{ calls []call }

// Run calls the registered functions, the latest first, and forgets them. Their exceptions
// are reported, so it fails only if the run is stopped.
func Run(t *object.Thread) error {
	r := object.State[registry](t)
	mark := t.Mark()
	for i := len(r.calls) - 1; i >= 0; i = min(i, len(r.calls)) - 1 {
		c := r.calls[i]
		_, err := t.CallDict(c.function, c.args.Tuple().Items, c.keywords)
		if e := object.AsException(err); e != nil {
			t.Runtime.Unraisable(e, c.function)
		} else if err != nil {
			return err
		}
		t.Release(mark)
	}
	r.calls = nil
	return nil
}

func forget(t *object.Thread, _ object.Value, _ object.Args) (object.Value, error) {
	object.State[registry](t).calls = nil
	return object.None, nil
}

func register(t *object.Thread, _ object.Value, args object.Args) (object.Value, error) {
	if len(args) < 2 {
		return object.Value{}, t.Raise(object.TypeError, "register() takes at least 1 argument (0 given)")
	}
	if !t.Callable(args[1]) {
		return object.Value{}, t.Raise(object.TypeError, "the first argument must be callable")
	}
	if err := t.Grow(6 * object.ValueBytes); err != nil {
		return object.Value{}, err
	}
	r := object.State[registry](t)
	r.calls = append(r.calls, call{args[1], t.Tuple(args[2:]...), args[0]})
	return args[1], nil
}

func unregister(t *object.Thread, _ object.Value, args object.Args) (object.Value, error) {
	r := object.State[registry](t)
	for i := len(r.calls) - 1; i >= 0; i = min(i, len(r.calls)) - 1 {
		equal, err := t.Equal(r.calls[i].function, args[0])
		if err != nil {
			return object.Value{}, err
		}
		if equal && i < len(r.calls) {
			r.calls = slices.Delete(r.calls, i, i+1)
		}
		if err := t.Spend(1); err != nil {
			return object.Value{}, err
		}
	}
	return object.None, nil
}
