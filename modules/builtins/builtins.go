// Package builtins holds the built-in functions that need neither frames nor files. It is not
// for importing from outside this module.
package builtins

import "github.com/gopy/gopy/object"

// Module describes the functions, and the iterators that look like functions.
func Module() *object.ModuleDef {
	return &object.ModuleDef{
		Name: "builtins",
		Functions: object.Methods{
			{Name: "abs", Params: "x, /", Func: abs, Doc: "Return the magnitude of a number."},
			{Name: "aiter", Params: "async_iterable, /", Func: aiter, Doc: "Return an asynchronous iterator."},
			{Name: "all", Params: "iterable, /", Func: seek(false), Iterates: object.Consumes, Doc: "Report whether every item is true."},
			{Name: "anext", Params: "aiterator, default=?, /", Func: anext, Doc: "Return an awaitable for the next item."},
			{Name: "any", Params: "iterable, /", Func: seek(true), Iterates: object.Consumes, Doc: "Report whether some item is true."},
			{Name: "ascii", Params: "obj, /", Func: ascii, Doc: "Return the repr of an object, with escapes for all but ASCII."},
			{Name: "bin", Params: "number, /", Func: inBase(2, "0b"), Doc: "Spell an int in binary."},
			{Name: "callable", Params: "obj, /", Func: callable, Doc: "Report whether an object can be called."},
			{Name: "chr", Params: "i, /", Func: chr, Doc: "Return the str of one code point."},
			{Name: "delattr", Params: "obj, name, /", Func: delattr, Doc: "Delete an attribute by its name."},
			{Name: "dir", Params: "object=?, /", Func: dir, Doc: "List the names of an object's attributes, or the local names."},
			{Name: "divmod", Params: "x, y, /", Func: divmod, Doc: "Return the quotient and the remainder."},
			{Name: "format", Params: "value, format_spec='', /", Func: format, Doc: "Format a value by a specification."},
			{Name: "getattr", Params: "object, name, default=?, /", Func: getattr, Doc: "Get an attribute by its name."},
			{Name: "hasattr", Params: "obj, name, /", Func: hasattr, Doc: "Report whether an object has an attribute."},
			{Name: "hash", Params: "obj, /", Func: hashOf, Doc: "Return the hash of an object."},
			{Name: "hex", Params: "number, /", Func: inBase(16, "0x"), Doc: "Spell an int in hexadecimal."},
			{Name: "id", Params: "obj, /", Func: id, Doc: "Return a number that no other living object has."},
			{Name: "isinstance", Params: "obj, class_or_tuple, /", Func: isinstance, Doc: "Report whether an object is an instance of a class."},
			{Name: "issubclass", Params: "cls, class_or_tuple, /", Func: issubclass, Doc: "Report whether a class inherits from another."},
			{Name: "iter", Params: "object, sentinel=?, /", Func: iter, Iterates: object.Wraps | object.IfAlone, Doc: "Return an iterator."},
			{Name: "len", Params: "obj, /", Func: length, Doc: "Return the number of items in a container."},
			{Name: "max", Params: "*args, key=None, default=?", Func: extreme("max", object.Gt), Iterates: object.Consumes | object.IfAlone, Doc: "Return the largest item or argument."},
			{Name: "min", Params: "*args, key=None, default=?", Func: extreme("min", object.Lt), Iterates: object.Consumes | object.IfAlone, Doc: "Return the smallest item or argument."},
			{Name: "next", Params: "iterator, default=?, /", Func: next, Iterates: object.Consumes, Doc: "Return the next item of an iterator."},
			{Name: "oct", Params: "number, /", Func: inBase(8, "0o"), Doc: "Spell an int in octal."},
			{Name: "ord", Params: "c, /", Func: ord, Doc: "Return the code point of one character."},
			{Name: "pow", Params: "base, exp, mod=None", Func: pow, Doc: "Return a power, reduced by any modulus."},
			{Name: "repr", Params: "obj, /", Func: repr, Doc: "Return the text that stands for an object."},
			{Name: "round", Params: "number, ndigits=None", Func: round, Doc: "Round a number to some decimal digits."},
			{Name: "setattr", Params: "obj, name, value, /", Func: setattr, Doc: "Set an attribute by its name."},
			{Name: "sorted", Params: "*iterable, key=None, reverse=False", Func: sorted, Iterates: object.Consumes, Doc: "Return a sorted list of the items."},
			{Name: "sum", Params: "iterable, /, start=0", Func: sum, Iterates: object.Consumes, Doc: "Add the items to a start."},
			{Name: "vars", Params: "object=?, /", Func: vars, Doc: "Return an object's __dict__, or the local names."},
		},
		Classes: []*object.Class{enumerateClass(), filterClass(), mapClass(), reversedClass(), zipClass(), callIteratorClass(), anextClass()},
	}
}
