// Package gc is Python's gc module, over the census. It is not for importing from outside this module.
package gc

import "github.com/gopy/gopy/object"

// Module describes gc. The census stands in for reference counts too, and has no generations. So
// disabling it, its thresholds and freezing have no effect, and only collect counts as a collection.
func Module() *object.ModuleDef {
	return &object.ModuleDef{
		Name: "gc",
		Doc:  "Control of the collector.",
		Functions: object.Methods{
			{Name: "collect", Params: "generation=2", Func: collect},
			{Name: "disable", Func: switcher(true)},
			{Name: "enable", Func: switcher(false)},
			{Name: "freeze", Func: keepGenerations},
			{Name: "get_count", Func: getCount},
			{Name: "get_stats", Func: getStats},
			{Name: "get_threshold", Func: getThreshold},
			{Name: "isenabled", Func: func(t *object.Thread, _ object.Value, _ object.Args) (object.Value, error) {
				return object.Bool(!object.State[settings](t).disabled), nil
			}},
			{Name: "set_threshold", Params: "threshold0, threshold1=?, threshold2=?, /", Func: setThreshold},
			{Name: "unfreeze", Func: keepGenerations},
		},
		Init: func(t *object.Thread, m *object.Module) error {
			m.Add(t, "garbage", t.NewList().Value()) // Nothing is uncollectable.
			callbacks := t.NewList()
			object.State[history](t).callbacks = callbacks
			m.Add(t, "callbacks", callbacks.Value())
			return nil
		},
	}
}

type settings struct {
	disabled   bool
	thresholds [3]object.Value
}

func getThreshold(t *object.Thread, _ object.Value, _ object.Args) (object.Value, error) {
	set := object.State[settings](t).thresholds
	return t.Tuple(set[0].Or(object.Int(2000)), set[1].Or(object.Int(10)), set[2].Or(object.Int(10))), nil
}

func setThreshold(t *object.Thread, _ object.Value, args object.Args) (object.Value, error) {
	for i, arg := range args {
		if arg.Present() {
			n, err := t.ToInt(arg)
			if err != nil {
				return object.Value{}, err
			}
			object.State[settings](t).thresholds[i] = object.Int(n)
		}
	}
	return object.None, nil
}

func switcher(disabled bool) object.Func {
	return func(t *object.Thread, _ object.Value, _ object.Args) (object.Value, error) {
		object.State[settings](t).disabled = disabled
		return object.None, nil
	}
}

func keepGenerations(*object.Thread, object.Value, object.Args) (object.Value, error) {
	return object.None, nil
}
