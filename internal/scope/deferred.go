package scope

import "github.com/gopy/gopy/ast"

// deferBody arranges for a function's parameters and body to be resolved when it is forced. Only
// classes enclose such a function, so the one cell that it can want is __class__.
// A method captures that in any case, in the slot that follows its parameters.
func (r *resolver) deferBody(n *ast.FunctionDef) {
	inClass, private := r.block.is(ast.ClassScope), r.block.private
	source, future := r.source, r.future
	n.Scope = r.newScope(ast.FunctionScope, n.Name)
	n.Scope.Coroutine = n.Async
	if inClass {
		r.captureClass(n)
	}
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
			if inClass {
				r.symbol(r.block, classCellName)
				r.block.holdsClass = true
			}
			r.functionBody(n)
		})
		if err == nil {
			// Other goroutines may be reading the remaining fields.
			n.Scope.Slots, n.Scope.Generator, n.Scope.Nesting = scope.Slots, scope.Generator, scope.Nesting
		}
		return err
	}
}

// captureClass makes a method capture __class__, unless a parameter hides it.
func (r *resolver) captureClass(n *ast.FunctionDef) {
	var slot int32
	for arg := range n.Args.All {
		if arg.Mangled == classCellName {
			return
		}
		slot++
	}
	n.Scope.ClassCell = slot
	n.Scope.Captures = []ast.Capture{{Outer: r.classVariable(r.block, classCellName).slot, Inner: slot}}
}
