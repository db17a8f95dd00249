package scope

import "github.com/gopy/gopy/ast"

// deferBody arranges for a function's body to be resolved when it is forced. Only
// classes enclose such a function, so the one cell that it can want is __class__.
// A method captures that in any case, in the slot that follows its parameters.
func (r *resolver) deferBody(n *ast.FunctionDef) {
	inClass, private := r.block.parent.is(ast.ClassScope), r.block.private
	source, future := r.source, r.future
	r.holdClass(inClass)
	n.Deferred.Resolve = func(n *ast.FunctionDef) error {
		r := &resolver{source: source, future: future}
		var scope *ast.Scope
		err := r.run(func() {
			if r.enter(ast.ModuleScope, "<module>"); inClass {
				r.enter(ast.ClassScope, "<class>")
			}
			scope = r.enter(ast.FunctionScope, n.Name)
			scope.QualName, scope.Coroutine, r.block.private = n.Scope.QualName, n.Async, private
			r.parameters(n.Args)
			r.holdClass(inClass)
			r.functionBody(n)
		})
		if err == nil {
			// Other goroutines may be reading the remaining fields.
			n.Scope.Slots, n.Scope.Generator, n.Scope.Nesting = scope.Slots, scope.Generator, scope.Nesting
		}
		return err
	}
}

func (r *resolver) holdClass(inClass bool) {
	if inClass {
		r.symbol(r.block, classCellName)
		r.block.holdsClass = true
	}
}
