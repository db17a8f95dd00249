package ast

// A Context says what an expression does with the place that it names.
type Context uint8

// The contexts.
const (
	Load Context = iota
	Store
	Del
)

// An Operator is a binary operator.
type Operator uint8

// The binary operators.
const (
	Add Operator = iota
	Sub
	Mult
	MatMult
	Div
	Mod
	Pow
	LShift
	RShift
	BitOr
	BitXor
	BitAnd
	FloorDiv
)

// String returns the operator as it is written.
func (o Operator) String() string {
	return [...]string{"+", "-", "*", "@", "/", "%", "**", "<<", ">>", "|", "^", "&", "//"}[o]
}

// A UnaryOperator is a prefix operator.
type UnaryOperator uint8

// The prefix operators.
const (
	Invert UnaryOperator = iota
	Not
	UAdd
	USub
)

// String returns the operator as it is written.
func (o UnaryOperator) String() string { return [...]string{"~", "not", "+", "-"}[o] }

// A BoolOperator is a short-circuit operator.
type BoolOperator uint8

// The short-circuit operators.
const (
	And BoolOperator = iota
	Or
)

// String returns the operator as it is written.
func (o BoolOperator) String() string { return [...]string{"and", "or"}[o] }

// A CmpOp is a comparison operator.
type CmpOp uint8

// The comparison operators.
const (
	Eq CmpOp = iota
	NotEq
	Lt
	LtE
	Gt
	GtE
	Is
	IsNot
	In
	NotIn
)

// String returns the operator as it is written.
func (o CmpOp) String() string {
	return [...]string{"==", "!=", "<", "<=", ">", ">=", "is", "is not", "in", "not in"}[o]
}
