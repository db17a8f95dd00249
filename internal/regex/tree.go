package regex

import "math"

// unbounded is the most repetitions of * and +, and the greatest width.
const unbounded = math.MaxInt

type kind uint8

const (
	kindChar kind = iota
	kindSet
	kindAssert
	kindSequence
	kindChoice
	kindGroup // captures unless number is 0
	kindRepeat
	kindAtomic
	kindLook
	kindReference
	kindCondition // two children: if the group matched, and if not
)

type greed uint8

const (
	greedy greed = iota
	lazy
	possessive
)

type assertion uint8

const (
	atStart assertion = iota
	atLineStart
	atEnd // or before a final newline
	atLineEnd
	atVeryEnd
	atBoundary
	atNoBoundary
)

// A node is a part of a parsed pattern.
type node struct {
	kind      kind
	greed     greed
	assertion assertion
	behind    bool
	negated   bool
	fold      bool
	unicode   bool
	char      rune
	number    int // of a group
	min, max  int // repetitions
	width     width
	set       *charSet
	children  []*node
}

// width is the least and the most characters that a node can match.
type width struct{ min, max int }

func saturatingSum(a, b int) int { return min(a, unbounded-b) + b }

func saturatingProduct(a, b int) int {
	if b != 0 && a > unbounded/b {
		return unbounded
	}
	return a * b
}

func sequence(items []*node) *node {
	if len(items) == 1 {
		return items[0]
	}
	n := &node{kind: kindSequence, children: items}
	for _, item := range items {
		n.width = width{saturatingSum(n.width.min, item.width.min), saturatingSum(n.width.max, item.width.max)}
	}
	return n
}

// oneOf returns a node that matches one of its children.
func oneOf(k kind, children ...*node) *node {
	n := &node{kind: k, children: children, width: children[0].width}
	for _, child := range children {
		n.width = width{min(n.width.min, child.width.min), max(n.width.max, child.width.max)}
	}
	return n
}

// bare returns n without the non-capturing groups around it.
func (n *node) bare() *node {
	for n.kind == kindGroup && n.number == 0 {
		n = n.children[0]
	}
	return n
}
