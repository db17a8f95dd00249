// Package object is the kernel of the interpreter: values, the thread, types, protocols,
// exceptions, argument binding and the storage of containers. It is not for importing
// from outside this module.
//
// # Writing a type or a module
//
// A type is a variable from [NewType] and a function that returns a [Class], which lists its
// methods; a table in a variable would be built whenever a process starts. Its struct embeds
// [Native], is made by [New] and is recovered by [As]. Operators and protocols are methods
// under their Python names. Package modules lists every [ModuleDef], and the Classes of each
// package under object.
//
//	var counterType = object.NewType("tally.Counter", object.Subclassable, object.ObjectType)
//
//	type counter struct {
//		object.Native
//		step object.Value
//	}
//
//	func counterClass() *object.Class {
//		return &object.Class{
//			Type:    counterType,
//			New:     object.Method{Params: "step=1", Func: counterNew},
//			Methods: object.Methods{{Name: "advance", Params: "times, /", Func: counterAdvance}},
//		}
//	}
//
//	func counterNew(t *object.Thread, class object.Value, args object.Args) (object.Value, error) {
//		c := object.New[counter](t, class.Class())
//		c.step = args[0]
//		return c.Value(), nil
//	}
//
// Call self.Str, self.List and the like without a check: the kernel has made sure that self
// is an instance of the type. It may be one whose __init__ never ran. A sequence's __add__
// and __mul__ raise their own TypeError, and are tried after the other operand's method.
// A module keeps what belongs to one run in [State].
//
// # Staying inside the budget
//
// A Thread embeds a budget.Run. Most of that is for the kernel and the evaluator. A module needs only these:
//
//	Spend, SpendBytes    count work
//	Charge, Grow         ask before allocating
//	Push, Mark, Release  keep values alive
//	Enter, Leave         count recursion
//	Context, Poll        wait for the host
//	OnCollect            release something when its owner is gone
//
// Steps. [Thread.Each], [Thread.Next], calls and the containers' methods spend steps. Any
// other loop over what a script controls calls Thread.Spend, at least every millisecond. Package
// budget has helpers that do so for long texts, sorts and copies.
//
// Memory. Constructors of small objects cannot fail: they record their size, and the next
// step raises MemoryError if need be. Where the script chooses a size, use a [Builder] or a
// container's methods, or else call Thread.Charge (for a Go buffer) or Thread.Grow (for
// a field of an object) before allocating. A Thread is also the budget.Meter of the
// algorithms under internal.
//
// Roots. The census counts what it can reach, and finalises what it cannot. It looks into
// native structs by itself, but not into closures. Arguments, the results of [Thread.Call]
// and [Thread.Iter], and what [New], [Thread.NewList], [Thread.NewDict] and [Thread.NewSet]
// return are rooted until the built-in returns, so a loop that makes them either runs
// inside Each or calls [Thread.Release]. Keep other values that must outlive a call into
// Python in a rooted container, or [Thread.Push] them. A Go variable that holds a container's
// storage across such a call keeps it uncounted if the container lets go: index the container
// afresh, or use [Thread.KeepArray]. A string field must not be a small part of a larger text.
//
// Depth. Calls, comparisons, hashes, reprs and iterators count their own depth. Any other
// recursion is bracketed by [Thread.Enter] and [Thread.Leave] or, if it has a bound of its own, as a
// parser does, runs in [Thread.OnSpareStack].
//
// # Forks
//
// A fork copies what the census counts, by the same fields. The tag "heap" on a field says otherwise:
//
//	tag     the census     a fork
//	fixed   counts it      shares it, if it leads to nothing mutable; it must never change
//	own     counts it      has it as zero
//	weak    passes it by   copies it
//	shared  passes it by   shares it; it must never change, or hold an object
//	cache   passes it by   has it as zero
//	host    passes it by   is refused, unless it is zero
//
// A function, a channel or a struct of another package needs one of the last three. A struct that has more
// to say is a [Binding], a [Freezer] or a [Forker].
//
// # Calls
//
// Any call that takes the Thread may run Python, which may change any mutable object: read
// a list's length again afterwards.
package object
