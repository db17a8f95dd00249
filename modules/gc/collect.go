package gc

import (
	"github.com/gopy/gopy/modules/sys"
	"github.com/gopy/gopy/object"
)

const generations = 3

// history is what the calls of collect have done.
type history struct {
	callbacks              *object.List
	busy                   bool
	collections, collected [generations]int
	// counts holds, for each generation but the first, how often the one below was collected since it last was.
	counts [generations]int
}

func collect(t *object.Thread, _ object.Value, args object.Args) (object.Value, error) {
	generation, err := t.ToInt(args[0])
	if err != nil {
		return object.Value{}, err
	}
	if generation < 0 || generation >= generations {
		return object.Value{}, t.Raise(object.ValueError, "invalid generation")
	}
	h := object.State[history](t)
	if h.busy {
		return object.Int(0), nil
	}
	h.busy = true
	defer func() { h.busy = false }()
	if err := h.announce(t, "start", generation, 0); err != nil {
		return object.Value{}, err
	}
	n, err := t.Collect()
	if err != nil {
		return object.Value{}, err
	}
	h.collections[generation]++
	h.collected[generation] += n
	if clear(h.counts[:generation+1]); generation+1 < generations {
		h.counts[generation+1]++
	}
	return object.Int(n), h.announce(t, "stop", generation, n)
}

// announce calls the callbacks, whose exceptions nobody can catch.
func (h *history) announce(t *object.Thread, phase string, generation, collected int) error {
	if len(h.callbacks.Items) == 0 {
		return nil
	}
	defer t.Release(t.Mark())
	info, err := report(t, "generation", generation, collected)
	if err != nil {
		return err
	}
	return t.Each(h.callbacks.Value(), func(callback object.Value) error {
		_, err := t.Call(callback, t.Str(phase), info)
		if e := object.AsException(err); e != nil {
			sys.ReportUnraisable(t, e, callback)
			return nil
		}
		return err
	})
}

func report(t *object.Thread, name string, value, collected int) (object.Value, error) {
	return t.CallNamed(object.DictType.Value(), []object.Value{object.Int(value), object.Int(collected), object.Int(0)},
		[]string{name, "collected", "uncollectable"})
}

func getCount(t *object.Thread, _ object.Value, _ object.Args) (object.Value, error) {
	counts := object.State[history](t).counts
	return t.Tuple(object.Int(counts[0]), object.Int(counts[1]), object.Int(counts[2])), nil
}

func getStats(t *object.Thread, _ object.Value, _ object.Args) (object.Value, error) {
	h, all := object.State[history](t), t.NewList()
	for i := range generations {
		stats, err := report(t, "collections", h.collections[i], h.collected[i])
		if err == nil {
			err = all.Append(t, stats)
		}
		if err != nil {
			return object.Value{}, err
		}
	}
	return all.Value(), nil
}
