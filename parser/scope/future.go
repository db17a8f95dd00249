package scope

import "github.com/gopy/gopy/ast"

func isFutureImport(n *ast.ImportFrom) bool { return n.Module == "__future__" && n.Level == 0 }

// futureImports reads the __future__ imports that open a module.
func (r *resolver) futureImports(body []ast.Stmt) {
	if _, ok := ast.Docstring(body); ok {
		body = body[1:]
	}
	for _, stmt := range body {
		n, ok := stmt.(*ast.ImportFrom)
		if !ok || !isFutureImport(n) {
			return
		}
		for _, alias := range n.Names {
			r.feature(alias)
		}
		r.futureEnd = n.Span
	}
}

func (r *resolver) feature(alias *ast.Alias) {
	switch alias.Name {
	case "annotations":
		r.future |= ast.FutureAnnotations
	case "barry_as_FLUFL":
		r.future |= ast.FutureBarryAsFLUFL
	case "nested_scopes", "generators", "division", "absolute_import", "with_statement",
		"print_function", "unicode_literals", "generator_stop":
	case "braces":
		r.fail(alias.Span, "not a chance")
	default:
		r.fail(alias.Span, "future feature %.100s is not defined", alias.Name)
	}
}

func (r *resolver) checkFuturePlace(n *ast.ImportFrom) {
	if end := r.futureEnd; isFutureImport(n) && (n.Line > end.Line || n.Line == end.Line && n.Col > end.Col) {
		r.failLate(n.Span, "from __future__ imports must occur at the beginning of the file")
	}
}
