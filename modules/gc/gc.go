// Package gc is Python's gc module, over the census. It is not for importing from outside this module.
package gc

import "github.com/gopy/gopy/object"

// Module describes gc. Disabling the collector is remembered and has no other effect, since
// the census stands in for reference counts too.
var Module = &object.ModuleDef{
	Name: "gc",
	Doc:  "Control of the collector.",
	Functions: object.Methods{
		{Name: "collect", Params: "generation=2", Func: collect},
		{Name: "disable", Func: switcher(true)},
		{Name: "enable", Func: switcher(false)},
		{Name: "isenabled", Func: func(t *object.Thread, _ object.Value, _ object.Args) (object.Value, error) {
			return object.Bool(!object.State[settings](t).disabled), nil
		}},
	},
}

type settings struct{ disabled bool }

func switcher(disabled bool) object.Func {
	return func(t *object.Thread, _ object.Value, _ object.Args) (object.Value, error) {
		object.State[settings](t).disabled = disabled
		return object.None, nil
	}
}

func collect(t *object.Thread, _ object.Value, args object.Args) (object.Value, error) {
	generation, err := t.ToInt(args[0])
	if err != nil {
		return object.Value{}, err
	}
	if generation < 0 || generation > 2 {
		return object.Value{}, t.Raise(object.ValueError, "invalid generation")
	}
	n, err := t.Collect()
	return object.Int(n), err
}
