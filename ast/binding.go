package ast

// A BindingKind says where a name lives.
type BindingKind uint8

// The kinds of binding. The last two occur only in loads; a store or deletion
// in such a scope has one of the other kinds.
const (
	Unresolved  BindingKind = iota
	Local                   // the frame's slot holds the value
	Cell                    // the frame's slot holds a cell
	Global                  // globals, then builtins
	Namespace               // the frame's locals mapping, then globals, then builtins
	ClassCell               // the class namespace, then the cell in the slot
	ClassGlobal             // the class namespace, then globals, then builtins
)

// A Binding is the resolution of one use of a name.
//
// For ClassCell and ClassGlobal, the class namespace is the frame's locals
// mapping in a class body, and in an annotation scope the content of the cell
// in slot Scope.ClassDict.
type Binding struct {
	Name string // mangled
	Slot int32
	Kind BindingKind
	Free bool // the cell was captured from an enclosing scope
}

// A ScopeKind says what code a scope belongs to.
type ScopeKind uint8

// The kinds of scope. The last three are the annotation scopes of PEP 695.
const (
	ModuleScope ScopeKind = iota
	ClassScope
	FunctionScope
	LambdaScope
	GeneratorExpScope
	TypeParamsScope   // the type parameters of a def, a class or an alias
	TypeVariableScope // a bound, constraints or a default, evaluated lazily
	TypeAliasScope    // the value of an alias, evaluated lazily
)

// A Scope describes the frame of one piece of code.
//
// Parameters take the first slots: positional, keyword-only, *args, **kwargs.
// Slot 0 of a generator expression is its outermost iterator. On entry, each
// slot that is Cell but neither Free nor Hidden needs a new cell, which for a
// parameter holds the argument.
type Scope struct {
	Kind      ScopeKind
	Generator bool // has a yield, or is a generator expression
	Coroutine bool // an async def, an asynchronous generator expression, or a module that awaits
	// HasAnnotations marks a module or class whose own code has an annotated assignment.
	HasAnnotations bool
	Name           string
	QualName       string
	Slots          []Slot
	Captures       []Capture // ordered by name, as co_freevars
	Nesting        int32     // deepest nesting of statements and expressions in its own code

	// ClassCell is the slot of the __class__ cell, or -1. A class body owns it, to
	// be filled with the new class; elsewhere it is captured, for super().
	ClassCell int32
	// ClassDict is the slot of the __classdict__ cell, or -1. A class body owns it
	// and fills it with its namespace; an annotation scope captures it.
	ClassDict int32
	// StaticAttributes are the sorted names that a class's functions assign through
	// self. The deferred bodies of trusted source do not contribute.
	StaticAttributes []string
}

// A Slot is one variable of a frame.
type Slot struct {
	Name     string
	Cell     bool // holds a cell; true of every Free slot
	Free     bool // filled from a Capture
	Hidden   bool // a variable of an inlined comprehension
	Volatile bool // the target of an assignment expression, so it can change in the middle of another
}

// A Capture passes the cell in slot Outer of the frame that makes a closure to
// slot Inner of the frames that run it.
type Capture struct{ Outer, Inner int32 }
