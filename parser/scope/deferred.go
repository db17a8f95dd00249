package scope

import (
	"errors"
	"slices"
	"strings"

	"github.com/gopy/gopy/ast"
	"github.com/gopy/gopy/internal/budget"
)

// errEntangled ends the vetting of a body whose names must be resolved with the module's.
var errEntangled = errors.New("the body cannot be resolved alone")

// Vet is for parser.Options. It reports whether the body of an outermost function can be
// resolved later and by itself, without an error or a warning. If so, it records in n.Deferred
// what the enclosing class needs. It keeps no reference to the body. An error comes from the meter.
func Vet(n *ast.FunctionDef, class string, future ast.Future, meter budget.Meter) (bool, error) {
	r := newResolver(Options{Meter: meter}, "", future)
	defer r.release()
	r.vetting = true
	var b *block
	err := r.run(func() {
		b = r.enterAlone(n, class != "", strings.TrimLeft(class, "_"))
		r.mangleParameters(n.Args)
		r.parameters(n.Args)
		r.functionBody(n)
	})
	if _, isFault := errors.AsType[*ast.Error](err); isFault || errors.Is(err, errEntangled) {
		return false, nil
	} else if err != nil || len(r.warnings) > 0 || b.parent.classDict != nil {
		return false, err
	}
	n.Deferred.IgnoresClass, n.Deferred.Attributes = len(b.scope.Captures) == 0, slices.Clone(b.parent.attributes)
	return true, nil
}

// requireNames marks a construct whose meaning depends on how other names are used, which Vet does not record.
func (r *resolver) requireNames() {
	if r.vetting {
		panic(failure{errEntangled})
	}
}

// enterAlone starts the block of an outermost function, within stand-ins for those that enclose it.
func (r *resolver) enterAlone(n *ast.FunctionDef, inClass bool, private string) *block {
	if r.enterScratch(ast.ModuleScope); inClass {
		r.enterScratch(ast.ClassScope)
	}
	r.enterScratch(ast.FunctionScope)
	r.block.scope.Coroutine, r.block.private = n.Async, private
	return r.block
}

// deferBody arranges for a function's parameters and body to be resolved when it is forced. Only
// classes enclose such a function, so the one cell that it can want is __class__.
func (r *resolver) deferBody(n *ast.FunctionDef) {
	b, d := r.block, n.Deferred
	r.charge(blockCost)
	n.Scope = r.newScope(ast.FunctionScope, n.Name)
	n.Scope.Coroutine = n.Async
	if b.is(ast.ClassScope) && !d.IgnoresClass {
		n.Scope.Captures = make([]ast.Capture, 1)
		b.deferredCaptures = append(b.deferredCaptures, &n.Scope.Captures[0])
	}
	b.attributes, d.Attributes = append(b.attributes, d.Attributes...), nil
	if b.surroundings == nil {
		b.surroundings = &surroundings{r.source, b.private, r.future, b.is(ast.ClassScope)}
	}
	d.Resolver = b.surroundings
}

// The surroundings of a deferred function are what its body needs of the rest of the module.
type surroundings struct {
	source, private string
	future          ast.Future
	inClass         bool
}

// Resolve completes the scope of a function whose body has just been parsed.
func (s *surroundings) Resolve(n *ast.FunctionDef, meter budget.Meter) (extraBytes int, err error) {
	r := newResolver(Options{Meter: meter}, s.source, s.future)
	defer r.release()
	var b *block
	err = r.run(func() {
		b = r.enterAlone(n, s.inClass, s.private)
		b.scope.QualName = n.Scope.QualName
		r.parameters(n.Args)
		r.functionBody(n)
	})
	if err != nil {
		return 0, err
	}
	// Other goroutines may be reading the remaining fields.
	if len(n.Scope.Captures) > 0 {
		r.Meter = budget.Unlimited{}
		n.Scope.ClassCell = r.slotIn(b, r.classVariable(b.parent, classCellName))
		n.Scope.Captures[0].Inner = n.Scope.ClassCell
	}
	n.Scope.Slots, n.Scope.Generator, n.Scope.Nesting = b.scope.Slots, b.scope.Generator, b.scope.Nesting
	return r.charged, nil
}
