package ast

// Bytes is the value of a bytes literal.
type Bytes string

// Ellipsis is the type of the value of the literal "...".
type Ellipsis struct{}

// BoolOp is a chain of "and" or of "or".
type BoolOp struct {
	Span
	Op     BoolOperator
	Values []Expr
}

// NamedExpr is "target := value".
type NamedExpr struct {
	Span
	Target *Name
	Value  Expr
}

// BinOp is "left op right".
type BinOp struct {
	Span
	Left  Expr
	Op    Operator
	Right Expr
}

// UnaryOp is "op operand".
type UnaryOp struct {
	Span
	Op      UnaryOperator
	Operand Expr
}

// Lambda is "lambda args: body".
type Lambda struct {
	Span
	Args  *Arguments
	Body  Expr
	Scope *Scope
}

// IfExp is "body if test else orelse".
type IfExp struct {
	Span
	Test, Body, OrElse Expr
}

// Dict is a dict display. A nil key stands for "**".
type Dict struct {
	Span
	Keys, Values []Expr
}

// Set is a set display.
type Set struct {
	Span
	Elts []Expr
}

// ListComp is a list comprehension, which runs in the enclosing frame.
type ListComp struct {
	Span
	Elt        Expr
	Generators []*Comprehension
	Slots      []int32 // its Hidden slots
}

// SetComp is a set comprehension, which runs in the enclosing frame.
type SetComp struct {
	Span
	Elt        Expr
	Generators []*Comprehension
	Slots      []int32 // its Hidden slots
}

// DictComp is a dict comprehension, which runs in the enclosing frame.
type DictComp struct {
	Span
	Key, Value Expr
	Generators []*Comprehension
	Slots      []int32 // its Hidden slots
}

// GeneratorExp is a generator expression. Generators[0].Iter belongs to the
// enclosing scope.
type GeneratorExp struct {
	Span
	Elt        Expr
	Generators []*Comprehension
	Scope      *Scope
}

// Comprehension is one "for" clause with its conditions.
type Comprehension struct {
	Span
	Target, Iter Expr
	Ifs          []Expr
	Async        bool
}

// Await is "await value".
type Await struct {
	Span
	Value Expr
}

// Yield is "yield value".
type Yield struct {
	Span
	Value Expr // may be nil
}

// YieldFrom is "yield from value".
type YieldFrom struct {
	Span
	Value Expr
}

// Compare is a chain of comparisons.
type Compare struct {
	Span
	Left        Expr
	Ops         []CmpOp
	Comparators []Expr
}

// Call is "func(args, keywords)".
type Call struct {
	Span
	Func     Expr
	Args     []Expr
	Keywords []*Keyword
}

// Keyword is "arg=value", or "**value" if Arg is empty. Arg is never mangled.
type Keyword struct {
	Span
	Arg   string
	Value Expr
}

// FormattedValue is a replacement field of an f-string.
type FormattedValue struct {
	Span
	Value      Expr
	Conversion int32 // -1, 's', 'r' or 'a'
	FormatSpec Expr  // nil or a JoinedStr
}

// JoinedStr is an f-string, made of Constant and FormattedValue nodes. One that a script has
// built may hold any expressions, whose values must be strs.
type JoinedStr struct {
	Span
	Values []Expr
}

// Constant is a literal.
type Constant struct {
	Span
	// Value is nil, a bool, an int64, a *big.Int beyond int64, a float64, a
	// complex128, a string in WTF-8, Bytes, Ellipsis or, for a tuple, an []any.
	Value any
	Kind  string // "u" for a string with that prefix
}

// Attribute is "value.attr".
type Attribute struct {
	Span
	Value   Expr
	Attr    string
	Mangled string // the name to look up
	Ctx     Context
}

// Subscript is "value[slice]".
type Subscript struct {
	Span
	Value, Slice Expr
	Ctx          Context
}

// Starred is "*value".
type Starred struct {
	Span
	Value Expr
	Ctx   Context
}

// Name is a variable. A load of __debug__ is resolved as any other name.
type Name struct {
	Span
	ID      string
	Binding Binding
	Ctx     Context
}

// List is a list display or target.
type List struct {
	Span
	Elts []Expr
	Ctx  Context
}

// Tuple is a tuple display or target.
type Tuple struct {
	Span
	Elts []Expr
	Ctx  Context
}

// Slice is "lower:upper:step", in which any part may be nil.
type Slice struct {
	Span
	Lower, Upper, Step Expr
}

func (*BoolOp) expr()         {}
func (*NamedExpr) expr()      {}
func (*BinOp) expr()          {}
func (*UnaryOp) expr()        {}
func (*Lambda) expr()         {}
func (*IfExp) expr()          {}
func (*Dict) expr()           {}
func (*Set) expr()            {}
func (*ListComp) expr()       {}
func (*SetComp) expr()        {}
func (*DictComp) expr()       {}
func (*GeneratorExp) expr()   {}
func (*Await) expr()          {}
func (*Yield) expr()          {}
func (*YieldFrom) expr()      {}
func (*Compare) expr()        {}
func (*Call) expr()           {}
func (*FormattedValue) expr() {}
func (*JoinedStr) expr()      {}
func (*Constant) expr()       {}
func (*Attribute) expr()      {}
func (*Subscript) expr()      {}
func (*Starred) expr()        {}
func (*Name) expr()           {}
func (*List) expr()           {}
func (*Tuple) expr()          {}
func (*Slice) expr()          {}
