package object

// A Quick is a shortcut for the usual calls of a built-in, which costs a fraction of a full one.
// Its operands are self, for a method, and then the positional arguments; the rest are absent.
// It runs no Python and roots nothing, and its operands are not rooted. It returns the zero Value
// and no error, having done nothing, to leave the call to the built-in's Func.
type Quick func(t *Thread, a, b, c Value) (Value, error)

// MaxQuickOperands is how many operands a Quick takes.
const MaxQuickOperands = 3

// QuickFor returns the shortcut for calling a shared callee with that many positional arguments,
// after a self that suits it if isMethod is set. It returns nil if there is none.
func QuickFor(callee Value, isMethod bool, count int) Quick {
	b, operands, want := callee.Builtin(), count, roleFunction
	if isMethod {
		operands, want = count+1, roleMethod
	} else if class := callee.Class(); class != nil {
		b, want = class.frozenAttrs().byName["__new__"].Or(None).Builtin(), roleNew
	}
	if b == nil || b.role != want || operands == 0 || operands > MaxQuickOperands ||
		count < b.sig.required || count > b.sig.positional && !b.sig.varArgs {
		return nil
	}
	return b.quick
}
