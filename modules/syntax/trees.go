// Package syntax converts between our syntax trees and the objects of Python's ast module.
// It is not for importing from outside this module.
package syntax

import (
	"github.com/gopy/gopy/ast"
	"github.com/gopy/gopy/object"
)

// Trees is the eval.Trees of every run.
type Trees struct{}

// ToPython implements eval.Trees.
func (Trees) ToPython(t *object.Thread, _ *ast.Module) (object.Value, error) {
	return object.Value{}, t.Raise(object.NotImplementedError, "syntax trees are not available")
}

// FromPython implements eval.Trees.
func (Trees) FromPython(*object.Thread, object.Value, ast.Mode) (*ast.Module, error) { return nil, nil }
