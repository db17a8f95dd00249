// Package scope resolves the names of a syntax tree to slots and cells, and makes
// the checks that CPython makes between parsing and running.
//
// One walk records what each block does with each name. Then every name is
// traced to its owner, and the bindings in the tree are filled in.
package scope

import (
	"fmt"
	"strings"
	"sync"

	"github.com/gopy/gopy/ast"
	"github.com/gopy/gopy/internal/budget"
	"github.com/gopy/gopy/internal/slab"
)

// Options adjusts Resolve. The zero value resolves an ordinary module.
type Options struct {
	// Meter bounds the work; nil means no bound.
	Meter budget.Meter
	// TopLevelAwait allows await, async for and async with in the module's own code.
	TopLevelAwait bool
}

const (
	// batchSize is how many steps pass between calls to the meter.
	batchSize = 1024
	// stepCost is the memory charged for each step: a use, a symbol or a slot.
	stepCost = 32
	// blockCost is the memory charged for a block and its ast.Scope.
	blockCost = 400
)

type resolver struct {
	Options
	source string
	future ast.Future
	// futureEnd is where the last legitimate __future__ import starts.
	futureEnd ast.Span

	block   *block
	depth   int32
	vetting bool // the tree is to be dropped: see Vet
	workspace

	steps, bytes int // not yet reported to the meter
	charged      int // all the bytes so far
	warnings     []ast.Warning
	// late is the first error of the kind that CPython finds only when it generates
	// code, and so reports only if the names are in order.
	late *ast.Error
}

// A workspace is the memory that one resolver leaves to the next.
type workspace struct {
	blocks     []*block // parents come before their children
	uses       []use
	blockSlab  slab.Slab[block]
	symbolSlab slab.Slab[symbol]
	scopeSlab  slab.Slab[ast.Scope] // those that the tree does not keep
}

// maxKeptUses bounds the lists of a workspace that waits in the pool.
const maxKeptUses = 2048

var resolvers = sync.Pool{New: func() any { return new(resolver) }}

func newResolver(options Options, source string, future ast.Future) *resolver {
	r := resolvers.Get().(*resolver)
	r.Options, r.source, r.future = options, source, future
	return r
}

func (r *resolver) release() {
	if cap(r.uses) > maxKeptUses || cap(r.blocks) > maxKeptUses {
		r.uses, r.blocks = nil, nil
	}
	r.forget(0, 0)
	r.blockSlab.Reset()
	r.symbolSlab.Reset()
	r.scopeSlab.Reset()
	*r = resolver{workspace: r.workspace}
	resolvers.Put(r)
}

// forget drops all but the first blocks and uses.
func (r *resolver) forget(blocks, uses int) {
	clear(r.blocks[blocks:])
	clear(r.uses[uses:])
	r.blocks, r.uses = r.blocks[:blocks], r.uses[:uses]
}

// A failure unwinds the resolver, as a panic that never leaves the package.
type failure struct{ err error }

// Resolve annotates m, which must not have been resolved before, and adds to its
// Future and Warnings. An error is an *ast.Error or comes from the meter.
func Resolve(m *ast.Module, options Options) error {
	r := newResolver(options, m.Source, m.Future)
	defer r.release()
	err := r.run(func() {
		r.futureImports(m.Body)
		m.Scope = r.enter(ast.ModuleScope, "<module>")
		r.statements(m.Body)
	})
	m.ExtraBytes += r.charged
	m.Future, m.Warnings = r.future, append(m.Warnings, r.warnings...)
	return err
}

// run calls walk and then binds the names that it met.
func (r *resolver) run(walk func()) (err error) {
	if r.Meter == nil {
		r.Meter = budget.Unlimited{}
	}
	defer func() {
		switch recovered := recover().(type) {
		case nil:
		case failure:
			err = recovered.err
		default:
			panic(recovered)
		}
	}()
	walk()
	r.bind()
	r.pay()
	if r.late != nil {
		return r.late
	}
	return nil
}

func (r *resolver) newError(at ast.Span, format string, args ...any) *ast.Error {
	return &ast.Error{
		Msg: fmt.Sprintf(format, args...), Text: ast.SourceLine(r.source, int(at.Line)), AfterParse: true,
		Line: int(at.Line), Offset: int(at.Col) + 1, EndLine: int(at.EndLine), EndOffset: int(at.EndCol) + 1,
	}
}

func (r *resolver) fail(at ast.Span, format string, args ...any) {
	panic(failure{r.newError(at, format, args...)})
}

// failLate records an error and lets the walk go on.
func (r *resolver) failLate(at ast.Span, format string, args ...any) {
	if r.late == nil {
		r.late = r.newError(at, format, args...)
	}
}

func (r *resolver) step() {
	if r.steps++; r.steps >= batchSize {
		r.pay()
	}
}

func (r *resolver) charge(bytes int) {
	r.charged += bytes
	if r.bytes += bytes; r.bytes >= batchSize*stepCost {
		r.pay()
	}
}

func (r *resolver) pay() {
	err := r.Meter.Spend(r.steps + r.bytes/budget.BytesPerStep)
	if err == nil {
		err = r.Meter.Charge(r.steps*stepCost + r.bytes)
	}
	r.check(err)
	r.steps, r.bytes = 0, 0
}

// check ends the walk if the meter has failed.
func (r *resolver) check(err error) {
	if err != nil {
		panic(failure{err})
	}
}

// descend enters a node. The caller decrements depth.
func (r *resolver) descend() {
	r.step()
	r.depth++
	if f := r.block.frame; r.depth-f.baseDepth > f.scope.Nesting {
		f.scope.Nesting = r.depth - f.baseDepth
	}
	if r.depth > ast.MaxDepth {
		panic(failure{ast.DepthError()})
	}
}

// mangle returns the name that a private name stands for in the current block.
func (r *resolver) mangle(name string) string {
	b := r.block
	if b.private == "" || !strings.HasPrefix(name, "__") || strings.HasSuffix(name, "__") {
		return name
	}
	if b.mangleOnly != nil && !b.mangleOnly[name] {
		return name
	}
	r.charge(len(b.private) + len(name))
	return "_" + b.private + name
}
