package ast

// FunctionDef is a def statement. Decorators and defaults belong to the
// enclosing scope, and annotations to TypeScope if there is one.
//
// Until Force has succeeded, Body must not be read, and of Scope only Kind,
// Name, QualName, Coroutine and the Outer of each of its Captures.
type FunctionDef struct {
	Span
	Async         bool
	Name          string
	Args          *Arguments
	Body          []Stmt
	DecoratorList []Expr
	Returns       Expr // may be nil
	TypeParams    []TypeParam

	Binding   Binding
	Scope     *Scope    // captures from TypeScope if there is one
	TypeScope *Scope    // nil without type parameters
	Deferred  *Deferred // nil unless the body is parsed on demand
}

// Arguments is a parameter list. Its span is not set.
type Arguments struct {
	Span
	PosOnlyArgs, Args []*Arg
	VarArg            *Arg // may be nil
	KwOnlyArgs        []*Arg
	KwDefaults        []Expr // one for each of KwOnlyArgs, nil where there is none
	KwArg             *Arg   // may be nil
	Defaults          []Expr // of the last positional parameters
}

// Arg is a parameter.
type Arg struct {
	Span
	Arg        string
	Mangled    string
	Annotation Expr // may be nil
}

// ClassDef is a class statement. Decorators belong to the enclosing scope, and
// bases and keywords to TypeScope if there is one.
type ClassDef struct {
	Span
	Name          string
	Bases         []Expr
	Keywords      []*Keyword
	Body          []Stmt
	DecoratorList []Expr
	TypeParams    []TypeParam

	Binding   Binding
	Scope     *Scope // captures from TypeScope if there is one
	TypeScope *Scope // nil without type parameters
}

// Return is "return value".
type Return struct {
	Span
	Value Expr // may be nil
}

// Delete is "del targets".
type Delete struct {
	Span
	Targets []Expr
}

// Assign is "target = ... = value".
type Assign struct {
	Span
	Targets []Expr
	Value   Expr
}

// TypeAlias is "type name[params] = value".
type TypeAlias struct {
	Span
	Name       *Name
	TypeParams []TypeParam
	Value      Expr

	Scope     *Scope // of Value; captures from TypeScope if there is one
	TypeScope *Scope // nil without type parameters
}

// AugAssign is "target op= value".
type AugAssign struct {
	Span
	Target Expr
	Op     Operator
	Value  Expr
}

// AnnAssign is "target: annotation = value".
type AnnAssign struct {
	Span
	Target, Annotation Expr
	Value              Expr // may be nil
	Simple             bool // the target is a name without parentheses
}

// For is a for statement.
type For struct {
	Span
	Async        bool
	Target, Iter Expr
	Body, OrElse []Stmt
}

// While is a while statement.
type While struct {
	Span
	Test         Expr
	Body, OrElse []Stmt
}

// If is an if statement; an elif is an If alone in OrElse.
type If struct {
	Span
	Test         Expr
	Body, OrElse []Stmt
}

// With is a with statement.
type With struct {
	Span
	Async bool
	Items []*WithItem
	Body  []Stmt
}

// WithItem is "context as vars". Its span is not set.
type WithItem struct {
	Span
	ContextExpr  Expr
	OptionalVars Expr // may be nil
}

// Match is a match statement.
type Match struct {
	Span
	Subject Expr
	Cases   []*MatchCase
}

// MatchCase is one case of a match statement. Its span is not set.
type MatchCase struct {
	Span
	Pattern Pattern
	Guard   Expr // may be nil
	Body    []Stmt
}

// Raise is "raise exc from cause", in which either may be nil.
type Raise struct {
	Span
	Exc, Cause Expr
}

// Try is a try statement.
type Try struct {
	Span
	Star              bool // its handlers are "except*"
	Body              []Stmt
	Handlers          []*ExceptHandler
	OrElse, FinalBody []Stmt
}

// ExceptHandler is an except clause.
type ExceptHandler struct {
	Span
	Type    Expr   // may be nil
	Name    string // may be empty
	Body    []Stmt
	Binding Binding
}

// Assert is "assert test, msg".
type Assert struct {
	Span
	Test Expr
	Msg  Expr // may be nil
}

// Import is "import names".
type Import struct {
	Span
	Names []*Alias
}

// ImportFrom is "from module import names".
type ImportFrom struct {
	Span
	Module string // may be empty
	Names  []*Alias
	Level  int
}

// Alias is "name as asname" in an import.
type Alias struct {
	Span
	Name    string  // dotted, or "*"
	AsName  string  // may be empty
	Binding Binding // of AsName, or else of the first part of Name
}

// GlobalStmt is "global names".
type GlobalStmt struct {
	Span
	Names []string
}

// Nonlocal is "nonlocal names".
type Nonlocal struct {
	Span
	Names []string
}

// ExprStmt is an expression used as a statement.
type ExprStmt struct {
	Span
	Value Expr
}

// Pass is "pass".
type Pass struct {
	Span
}

// Break is "break".
type Break struct {
	Span
}

// Continue is "continue".
type Continue struct {
	Span
}

func (*FunctionDef) stmt() {}
func (*ClassDef) stmt()    {}
func (*Return) stmt()      {}
func (*Delete) stmt()      {}
func (*Assign) stmt()      {}
func (*TypeAlias) stmt()   {}
func (*AugAssign) stmt()   {}
func (*AnnAssign) stmt()   {}
func (*For) stmt()         {}
func (*While) stmt()       {}
func (*If) stmt()          {}
func (*With) stmt()        {}
func (*Match) stmt()       {}
func (*Raise) stmt()       {}
func (*Try) stmt()         {}
func (*Assert) stmt()      {}
func (*Import) stmt()      {}
func (*ImportFrom) stmt()  {}
func (*GlobalStmt) stmt()  {}
func (*Nonlocal) stmt()    {}
func (*ExprStmt) stmt()    {}
func (*Pass) stmt()        {}
func (*Break) stmt()       {}
func (*Continue) stmt()    {}
