// Package itertools is Python's itertools module. It is not for importing from outside this module.
package itertools

import (
	"github.com/gopy/gopy/object"
)

// Module describes itertools.
func Module() *object.ModuleDef {
	return &object.ModuleDef{
		Name:      "itertools",
		Doc:       "Building blocks for iterators.",
		Functions: object.Methods{{Name: "tee", Params: "iterable, n=2, /", Func: newTees}},
		Classes: []*object.Class{
			wrapping(iterator[accumulate]("accumulate", "iterable, func=None, *, initial=None", accumulateNew)),
			wrapping(iterator[batched]("batched", "iterable, n, *, strict=False", batchedNew)),
			chainClass(),
			iterator[arrangement]("combinations", "iterable, r", combinationsNew(1)),
			iterator[arrangement]("combinations_with_replacement", "iterable, r", combinationsNew(0)),
			wrapping(iterator[compress]("compress", "data, selectors", compressNew)),
			iterator[count]("count", "start=0, step=1", countNew, object.Method{Name: "__repr__", Func: countRepr}),
			wrapping(iterator[cycle]("cycle", "iterable, /", cycleNew)),
			wrapping(iterator[selector]("dropwhile", "predicate, iterable, /", selectorNew(dropWhile))),
			wrapping(iterator[selector]("filterfalse", "function, iterable, /", selectorNew(filterFalse))),
			iterator[groupBy]("groupby", "iterable, key=None", groupByNew),
			wrapping(iterator[slice]("islice", "iterable, start, stop=?, step=None, /", sliceNew)),
			wrapping(iterator[pairwise]("pairwise", "iterable, /", pairwiseNew)),
			iterator[arrangement]("permutations", "iterable, r=None", permutationsNew),
			iterator[arrangement]("product", "*iterables, repeat=1", productNew),
			iterator[repeat]("repeat", "object, times=?", repeatNew, object.Method{Name: "__length_hint__", Func: repeatLeft}, object.Method{Name: "__repr__", Func: repeatRepr}),
			wrapping(iterator[starMap]("starmap", "function, iterable, /", starMapNew)),
			wrapping(iterator[selector]("takewhile", "predicate, iterable, /", selectorNew(takeWhile))),
			wrapping(iterator[zipLongest]("zip_longest", "*iterables, fillvalue=None", zipLongestNew)),
			groupClass(), teeClass(), teeBlockClass(),
		},
	}
}

// iterator declares a type whose struct is T together with its behaviour.
func iterator[T any](name, params string, create object.Func, methods ...object.Method) *object.Class {
	typ := object.NewType("itertools."+name, object.Subclassable, object.ObjectType)
	return &object.Class{Type: typ, Iterator: true, New: object.Method{Params: params, Func: create}, Methods: append(copyMethods[T](), methods...)}
}

// wrapping declares that a type's instances only draw on their arguments.
func wrapping(class *object.Class) *object.Class {
	class.New.Iterates = object.Wraps
	return class
}
