// Package ast declares the syntax tree of Python 3.13, which mirrors Python's
// ast module, and the annotations that name resolution adds to it. A resolved
// tree is immutable and may be shared between goroutines.
//
// The package is part of gopy's implementation and is not for importing.
package ast

// A Span locates a node. Lines count from 1, columns count UTF-8 bytes from 0,
// and the end is exclusive.
type Span struct{ Line, Col, EndLine, EndCol int32 }

// Pos returns the span, and makes a Node of whatever embeds it.
func (s *Span) Pos() Span { return *s }

// A Node is a pointer to any of the tree's structs.
type Node interface{ Pos() Span }

// An Expr is an expression.
type Expr interface {
	Node
	expr()
}

// A Stmt is a statement.
type Stmt interface {
	Node
	stmt()
}

// A Pattern is a pattern of a match statement.
type Pattern interface {
	Node
	pattern()
}

// A Mode is the start rule of the grammar, as given to Python's compile.
type Mode uint8

// The modes.
const (
	Exec Mode = iota
	Eval
	Single
)

// A Module is the root of a tree in any mode. In Eval mode Body is one ExprStmt.
type Module struct {
	Span
	Mode     Mode
	Body     []Stmt
	Source   string    // the text that the spans refer to, with "\n" ending its lines
	Warnings []Warning // from parsing, then from resolving

	// ExtraBytes is the size of the names and constants in the tree that are not parts of Source.
	ExtraBytes int

	Scope  *Scope
	Future Future // inherited and imported features
}

// Future is a set of __future__ features, with the values of CPython's flags.
type Future uint32

// The features that still change anything.
const (
	FutureBarryAsFLUFL Future = 0x400000
	FutureAnnotations  Future = 0x1000000 // annotations are not resolved: use Unparse
)

// Docstring returns the docstring of a module's or a class's body.
func Docstring(body []Stmt) (string, bool) {
	if len(body) > 0 {
		if s, ok := body[0].(*ExprStmt); ok {
			if c, ok := s.Value.(*Constant); ok {
				doc, ok := c.Value.(string)
				return doc, ok
			}
		}
	}
	return "", false
}
