// Package check finds mistakes in a script without running it. It reports only what is certain to fail if it is
// reached, and is silent wherever a script could know better.
package check

import (
	"cmp"
	"slices"

	"github.com/gopy/gopy/ast"
	"github.com/gopy/gopy/object"
)

// A World is what a script would run in.
type World struct {
	Globals *object.Dict
	// WhyNot returns why a module cannot be imported or used, or "".
	WhyNot func(module string) string
	// Snippet asks for more than the imports.
	Snippet bool
	// Lasting says that later snippets may use this one's variables.
	Lasting bool
}

// A Finding is a mistake. If Module is set, it is an import that fails, and Message is why.
type Finding struct {
	Type, Message, Suggestion, Module string
	Line, Column                      int
}

// maxMistakes bounds the findings besides those of imports. Nobody reads more.
const maxMistakes = 100

type checker struct {
	World
	survey
	t        *object.Thread
	tree     *ast.Module
	found    []Finding
	mistakes int
	reported map[string]bool // The undefined names.
	refused  map[int32]bool  // The lines of imports that fail.
	modules  map[string]object.Value
	err      error
}

// Run returns the findings, in order of line, or an error of the budget.
func Run(t *object.Thread, tree *ast.Module, world World) ([]Finding, error) {
	c := &checker{World: world, t: t, tree: tree, reported: map[string]bool{}, refused: map[int32]bool{}, modules: map[string]object.Value{}}
	if c.Snippet {
		c.takeSurvey()
	}
	if c.walk(tree, place{}, c.checkImport); !c.Snippet {
		return c.found, c.err
	}
	stdout, stderr := t.Host.Stdout, t.Host.Stderr
	t.Host.Stdout, t.Host.Stderr = nil, nil // A module may warn as it is imported.
	defer func() { t.Host.Stdout, t.Host.Stderr = stdout, stderr }()
	c.expandStars()
	c.walk(tree, place{}, c.checkUse)
	slices.SortStableFunc(c.found, func(a, b Finding) int { return cmp.Or(a.Line-b.Line, a.Column-b.Column) })
	return c.found, c.err
}

// proceed keeps the first error of the budget, and reports whether there is none. It drops any other exception.
func (c *checker) proceed(err error) bool {
	if c.err == nil && (object.AsException(err) == nil || object.IsRaised(err, object.MemoryError)) {
		c.err = err
	}
	return c.err == nil
}

func (c *checker) report(at ast.Span, class, message, suggestion string) {
	if c.mistakes++; c.mistakes <= maxMistakes && c.proceed(c.t.SpendBytes(len(c.tree.Source))) && c.proceed(c.t.Charge(len(message))) {
		column := ast.CharOffset(ast.SourceLine(c.tree.Source, int(at.Line)), int(at.Col)) + 1
		c.found = append(c.found, Finding{Type: class, Message: message, Suggestion: suggestion, Line: int(at.Line), Column: column})
	}
}

// closest returns the candidate that name most likely stands for, from the first list that has one.
func (c *checker) closest(name string, lists ...[]string) string {
	const piece = 500 // ClosestName gives up on a long list.
	for _, list := range lists {
		var best []string
		for part := range slices.Chunk(list, piece) {
			if match := object.ClosestName(name, part); c.proceed(c.t.Spend(20*len(part))) && match != "" {
				best = append(best, match)
			}
		}
		if match := object.ClosestName(name, best); match != "" {
			return match
		}
	}
	return ""
}

func (c *checker) checkUse(n ast.Node, at place) {
	if c.mistakes >= maxMistakes {
		return
	}
	defer c.t.Drop(c.t.Height())
	switch n := n.(type) {
	case *ast.Name:
		c.checkName(n, at)
	case *ast.Attribute:
		c.checkAttribute(n, at)
	case *ast.Import, *ast.ImportFrom:
		c.checkImported(n, at)
	case *ast.Call:
		c.checkCall(n, at)
	}
}
