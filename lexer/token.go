package lexer

import "github.com/gopy/gopy/ast"

// A Token is one word of the source.
type Token struct {
	ast.Span
	Start, End int32 // byte offsets in the source
	Kind       Kind
	Level      uint8 // how many brackets are open after it
	Foreign    bool  // a Name that is not all ASCII
}

// A Kind classifies a token.
type Kind uint8

// The kinds of token. Soft keywords are names.
const (
	EOF Kind = iota
	Newline
	Indent
	Dedent
	Error // see Lexer.Fault

	Name
	Number
	String
	FStringStart
	FStringMiddle
	FStringEnd
	Stray // an ASCII character that no rule accepts

	LParen
	RParen
	LBracket
	RBracket
	LBrace
	RBrace
	Colon
	Comma
	Semicolon
	Dot
	Ellipsis
	Arrow
	Assign
	Walrus
	Bang
	Tilde

	// The binary operators, in the order of ast.Operator.
	Plus
	Minus
	Star
	At
	Slash
	Percent
	DoubleStar
	LShift
	RShift
	Pipe
	Caret
	Amp
	DoubleSlash

	// AugAssign plus an ast.Operator is that operator's augmented assignment.
	AugAssign
)

// The comparisons, in the order of ast.CmpOp, and the keywords.
const (
	Eq Kind = AugAssign + Kind(ast.FloorDiv) + 1 + iota
	NotEq
	Lt
	LtE
	Gt
	GtE

	And
	As
	Assert
	Async
	Await
	Break
	Class
	Continue
	Def
	Del
	Elif
	Else
	Except
	False
	Finally
	For
	From
	Global
	If
	Import
	In
	Is
	Lambda
	None
	Nonlocal
	Not
	Or
	Pass
	Raise
	Return
	True
	Try
	While
	With
	Yield
)

// keyword returns the kind of a word: Name unless it is a hard keyword.
func keyword(word string) Kind {
	switch word {
	case "and":
		return And
	case "as":
		return As
	case "assert":
		return Assert
	case "async":
		return Async
	case "await":
		return Await
	case "break":
		return Break
	case "class":
		return Class
	case "continue":
		return Continue
	case "def":
		return Def
	case "del":
		return Del
	case "elif":
		return Elif
	case "else":
		return Else
	case "except":
		return Except
	case "False":
		return False
	case "finally":
		return Finally
	case "for":
		return For
	case "from":
		return From
	case "global":
		return Global
	case "if":
		return If
	case "import":
		return Import
	case "in":
		return In
	case "is":
		return Is
	case "lambda":
		return Lambda
	case "None":
		return None
	case "nonlocal":
		return Nonlocal
	case "not":
		return Not
	case "or":
		return Or
	case "pass":
		return Pass
	case "raise":
		return Raise
	case "return":
		return Return
	case "True":
		return True
	case "try":
		return Try
	case "while":
		return While
	case "with":
		return With
	case "yield":
		return Yield
	}
	return Name
}
