// Package heapq is Python's heapq module. It is not for importing from outside this module.
package heapq

import (
	"github.com/gopy/gopy/object"
	"github.com/gopy/gopy/object/collections"
)

// Module describes heapq.
func Module() *object.ModuleDef {
	return &object.ModuleDef{
		Name: "heapq",
		Doc:  "Priority queues on lists.",
		Functions: object.Methods{
			onHeap("_heapify_max", "heap, /", true, heapify),
			onHeap("_heappop_max", "heap, /", true, pop),
			onHeap("_heapreplace_max", "heap, item, /", true, replace),
			onHeap("heapify", "heap, /", false, heapify),
			onHeap("heappop", "heap, /", false, pop),
			onHeap("heappush", "heap, item, /", false, push),
			onHeap("heappushpop", "heap, item, /", false, pushPop),
			onHeap("heapreplace", "heap, item, /", false, replace),
			{Name: "merge", Params: "*iterables, key=None, reverse=False", Func: newMerge},
			{Name: "nlargest", Params: "n, iterable, key=None", Func: best(true)},
			{Name: "nsmallest", Params: "n, iterable, key=None", Func: best(false)},
		},
		Classes: []*object.Class{{Type: mergeType, Hidden: true, Iterator: true}},
	}
}

// A heap is a list whose least item, or greatest, is first.
type heap struct {
	list     *object.List
	greatest bool
}

func onHeap(name, params string, greatest bool, fn func(t *object.Thread, h heap, args []object.Value) (object.Value, error)) object.Method {
	return object.Method{Name: name, Params: params, Func: func(t *object.Thread, _ object.Value, args object.Args) (object.Value, error) {
		if args[0].List() != nil {
			return fn(t, heap{args[0].List(), greatest}, args[1:])
		}
		if len(args) == 1 {
			return object.Value{}, t.WrongType(name+"() argument", "list", args[0])
		}
		return object.Value{}, t.WrongType(name+"() argument 1", "list", args[0])
	}}
}

// before reports whether the item at i belongs above the one at j.
func (h heap) before(t *object.Thread, i, j int) (bool, error) {
	size := len(h.list.Items)
	if h.greatest {
		i, j = j, i
	}
	less, err := collections.Less(t, h.list.Items[i], h.list.Items[j])
	if err == nil && size != len(h.list.Items) {
		return false, t.Raise(object.RuntimeError, "list changed size during iteration")
	}
	return less, err
}

func (h heap) swap(i, j int) { h.list.Items[i], h.list.Items[j] = h.list.Items[j], h.list.Items[i] }

// raise moves the item at i up, but not above top.
func (h heap) raise(t *object.Thread, top, i int) error {
	for ; i > top; i = (i - 1) / 2 {
		if rises, err := h.before(t, i, (i-1)/2); !rises || err != nil {
			return err
		}
		h.swap(i, (i-1)/2)
	}
	return nil
}

// lower moves the item at top down to a leaf, and then back up to its place. Scripts print
// heaps, and this is the order that they expect.
func (h heap) lower(t *object.Thread, top int) error {
	i := top
	for child := 2*i + 1; child < len(h.list.Items); i, child = child, 2*child+1 {
		if child+1 < len(h.list.Items) {
			left, err := h.before(t, child, child+1)
			if err != nil {
				return err
			}
			if !left {
				child++
			}
		}
		h.swap(i, child)
	}
	return h.raise(t, top, i)
}

func heapify(t *object.Thread, h heap, _ []object.Value) (object.Value, error) {
	for i := len(h.list.Items)/2 - 1; i >= 0; i-- {
		if err := h.lower(t, i); err != nil {
			return object.Value{}, err
		}
		if err := t.Spend(1); err != nil {
			return object.Value{}, err
		}
	}
	return object.None, nil
}

func push(t *object.Thread, h heap, args []object.Value) (object.Value, error) {
	if err := h.list.Append(t, args[0]); err != nil {
		return object.Value{}, err
	}
	return object.None, h.raise(t, 0, len(h.list.Items)-1)
}

func pop(t *object.Thread, h heap, _ []object.Value) (object.Value, error) {
	last := len(h.list.Items) - 1
	if last < 0 {
		return object.Value{}, t.Raise(object.IndexError, "index out of range")
	}
	item := h.list.Items[last]
	if err := h.list.Replace(t, last, last+1, nil); err != nil || last == 0 {
		return item, err
	}
	return replace(t, h, []object.Value{item})
}

func replace(t *object.Thread, h heap, args []object.Value) (object.Value, error) {
	if len(h.list.Items) == 0 {
		return object.Value{}, t.Raise(object.IndexError, "index out of range")
	}
	top := h.list.Items[0]
	t.Push(top)
	h.list.Items[0] = args[0]
	return top, h.lower(t, 0)
}

func pushPop(t *object.Thread, h heap, args []object.Value) (object.Value, error) {
	if len(h.list.Items) == 0 {
		return args[0], nil
	}
	if less, err := t.Less(h.list.Items[0], args[0]); !less || err != nil {
		return args[0], err
	}
	return replace(t, h, args)
}
