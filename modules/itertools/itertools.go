// Package itertools is Python's itertools module. It is not for importing from outside this module.
package itertools

import "github.com/gopy/gopy/object"

// Module describes itertools.
var Module = &object.ModuleDef{
	Name:      "itertools",
	Doc:       "Building blocks for iterators.",
	Functions: object.Methods{{Name: "tee", Params: "iterable, n=2, /", Func: newTees}},
	Classes: []*object.Class{
		iterator("accumulate", "iterable, func=None, *, initial=None", accumulateNew),
		iterator("batched", "iterable, n, *, strict=False", batchedNew),
		chainClass(),
		iterator("combinations", "iterable, r", combinationsNew(1)),
		iterator("combinations_with_replacement", "iterable, r", combinationsNew(0)),
		iterator("compress", "data, selectors", compressNew),
		iterator("count", "start=0, step=1", countNew, object.Method{Name: "__repr__", Func: countRepr}),
		iterator("cycle", "iterable, /", cycleNew),
		iterator("dropwhile", "predicate, iterable, /", selectorNew(dropWhile)),
		iterator("filterfalse", "function, iterable, /", selectorNew(filterFalse)),
		iterator("groupby", "iterable, key=None", groupByNew),
		iterator("islice", "iterable, start, stop=?, step=None, /", sliceNew),
		iterator("pairwise", "iterable, /", pairwiseNew),
		iterator("permutations", "iterable, r=None", permutationsNew),
		iterator("product", "*iterables, repeat=1", productNew),
		iterator("repeat", "object, times=?", repeatNew, object.Method{Name: "__length_hint__", Func: repeatLeft}, object.Method{Name: "__repr__", Func: repeatRepr}),
		iterator("starmap", "function, iterable, /", starMapNew),
		iterator("takewhile", "predicate, iterable, /", selectorNew(takeWhile)),
		iterator("zip_longest", "*iterables, fillvalue=None", zipLongestNew),
		{Type: groupType, Iterator: true},
		{Type: teeType, Iterator: true, New: object.Method{Params: "iterable, /", Func: teeNew}, Methods: object.Methods{{Name: "__copy__", Func: teeCopy}}},
	},
}

// iterator declares a type and its behaviour together, for one that only its constructor needs to know.
func iterator(name, params string, create object.Func, methods ...object.Method) *object.Class {
	return &object.Class{
		Type: object.NewType("itertools."+name, object.Subclassable, object.ObjectType), Iterator: true,
		New: object.Method{Params: params, Func: create}, Methods: methods,
	}
}
