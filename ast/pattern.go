package ast

// MatchValue matches by equality.
type MatchValue struct {
	Span
	Value Expr
}

// MatchSingleton matches None, True or False by identity.
type MatchSingleton struct {
	Span
	Value any // nil or a bool
}

// MatchSequence matches a sequence.
type MatchSequence struct {
	Span
	Patterns []Pattern
}

// MatchMapping matches a mapping.
type MatchMapping struct {
	Span
	Keys     []Expr
	Patterns []Pattern
	Rest     string  // the name after "**", or empty
	Binding  Binding // of Rest
}

// MatchClass matches an instance.
type MatchClass struct {
	Span
	Cls         Expr
	Patterns    []Pattern
	KwdAttrs    []string
	KwdPatterns []Pattern
}

// MatchStar matches the rest of a sequence.
type MatchStar struct {
	Span
	Name    string // empty for "*_"
	Binding Binding
}

// MatchAs is "pattern as name", a capture or the wildcard.
type MatchAs struct {
	Span
	Pattern Pattern // may be nil
	Name    string  // empty for "_"
	Binding Binding
}

// MatchOr matches any of its alternatives.
type MatchOr struct {
	Span
	Patterns []Pattern
}

func (*MatchValue) pattern()     {}
func (*MatchSingleton) pattern() {}
func (*MatchSequence) pattern()  {}
func (*MatchMapping) pattern()   {}
func (*MatchClass) pattern()     {}
func (*MatchStar) pattern()      {}
func (*MatchAs) pattern()        {}
func (*MatchOr) pattern()        {}
