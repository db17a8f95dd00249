package object

// An IteratorUse says what becomes of an iterator that is a positional argument of a built-in. With
// any but the zero value, the built-in never shows that iterator to a script.
type IteratorUse uint8

const (
	// Consumes means that it keeps no reference to its first argument.
	Consumes IteratorUse = iota + 1
	// Wraps means that only its result refers to any of them, and that iterating over that shows none.
	Wraps
	// IfAlone restricts one of those to calls with one positional argument.
	IfAlone IteratorUse = 4
)

// IteratorUseOf returns Consumes, Wraps or 0 for a shared callee and that many positional arguments.
func IteratorUseOf(callee Value, count int) IteratorUse {
	var use IteratorUse
	if class := callee.Class(); class != nil {
		use = class.frozenAttrs().iterates
	} else if b := callee.Builtin(); b != nil && b.role != roleNew {
		use = b.Iterates
	}
	if use&IfAlone != 0 && count != 1 {
		return 0
	}
	return use &^ IfAlone
}
