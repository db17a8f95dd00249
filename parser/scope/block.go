package scope

import "github.com/gopy/gopy/ast"

// A block is a region in which each name has one meaning. Every block has a
// frame of its own, except an inlined comprehension.
type block struct {
	parent *block
	frame  *block // the block whose frame it runs in
	scope  *ast.Scope

	first, last *symbol
	count       int
	index       map[string]*symbol // nil while a search of the list is quicker
	captured    map[*symbol]int32  // the slot for each cell of an enclosing frame

	private    string          // the enclosing class, without leading underscores
	mangleOnly map[string]bool // among the type parameters of a class, their names

	// comprehension and annotation name the block in messages, and are empty
	// unless it is of that sort.
	comprehension, annotation string
	hidden                    *[]int32       // where an inlined comprehension lists its slots
	seenClass                 *block         // the class whose namespace an annotation scope sees
	classCell, classDict      *symbol        // of a class, once they are wanted
	attributes                []string       // of a class, assigned through self
	deferredCaptures          []*ast.Capture // of a class: its deferred methods' captures of __class__
	surroundings              *surroundings  // of the deferred functions in it

	baseDepth   int32
	inIterable  int  // how many iterables of comprehensions enclose the walk
	inTarget    bool // the walk is in a target of this comprehension
	awaits      bool
	valueReturn *ast.Return // the first that has a value
	flow
}

// linearSymbols is how many symbols a block holds before it indexes them.
const linearSymbols = 24

type flags uint16

const (
	isUsed flags = 1 << iota
	isAssigned
	isImported
	isParameter
	isAnnotated
	isGlobal
	isNonlocal
	isTypeParameter
	isIterationVariable
	isVolatile

	isBound = isAssigned | isImported | isParameter
)

// A symbol is a name within one block.
type symbol struct {
	name      string
	next      *symbol
	block     *block
	owner     *symbol   // the variable that it stands for, if that is in a slot
	directive *ast.Span // of its first global or nonlocal statement
	slot      int32     // in the frame of block
	flags     flags
	kind      ast.BindingKind // of a load; Local stands for Cell too
	cell      bool            // another frame captures it
}

// A use is a binding that waits for its symbol to be resolved.
type use struct {
	binding *ast.Binding
	symbol  *symbol
	load    bool
}

func (b *block) inlined() bool { return b.frame != b }

func (b *block) is(kind ast.ScopeKind) bool { return !b.inlined() && b.scope.Kind == kind }

func (b *block) isFunction() bool { return b.is(ast.FunctionScope) || b.is(ast.LambdaScope) }

func (b *block) find(name string) *symbol {
	if b.index != nil {
		return b.index[name]
	}
	for s := b.first; s != nil; s = s.next {
		if len(s.name) == len(name) && s.name[0] == name[0] && s.name == name {
			return s
		}
	}
	return nil
}

func (b *block) flagsOf(name string) flags {
	if s := b.find(name); s != nil {
		return s.flags
	}
	return 0
}

// symbol returns the symbol of b for a mangled name, adding it if need be.
func (r *resolver) symbol(b *block, name string) *symbol {
	if s := b.find(name); s != nil {
		return s
	}
	s := r.symbolSlab.One()
	s.name, s.block = name, b
	if b.last == nil {
		b.first = s
	} else {
		b.last.next = s
	}
	b.last = s
	if b.count++; b.index != nil {
		b.index[name] = s
	} else if b.count > linearSymbols {
		b.index = make(map[string]*symbol, 2*linearSymbols)
		for s := b.first; s != nil; s = s.next {
			b.index[s.name] = s
		}
	}
	return s
}

// note records what the current block does with a name.
func (r *resolver) note(name string, what flags, binding *ast.Binding) *symbol {
	s := r.symbol(r.block, r.mangle(name))
	s.flags |= what
	r.uses = append(r.uses, use{binding, s, what == isUsed})
	return s
}

// define records a binding of a name by the node at the given place.
func (r *resolver) define(name string, what flags, binding *ast.Binding, at ast.Span) *symbol {
	r.checkAssignable(name, at)
	return r.note(name, what, binding)
}

func (r *resolver) checkAssignable(name string, at ast.Span) {
	if name == "__debug__" {
		r.failLate(at, "cannot assign to __debug__")
	}
}

func (r *resolver) push() *block {
	r.charge(blockCost)
	b := r.blockSlab.One()
	b.parent, b.baseDepth = r.block, r.depth
	if outer := r.block; outer != nil {
		b.frame, b.scope = outer.frame, outer.scope
		b.private, b.mangleOnly, b.inIterable = outer.private, outer.mangleOnly, outer.inIterable
	}
	r.block, r.blocks = b, append(r.blocks, b)
	return b
}

// newScope returns the scope of something defined in the current block.
func (r *resolver) newScope(kind ast.ScopeKind, name string) *ast.Scope {
	return &ast.Scope{Kind: kind, Name: name, QualName: r.qualify(name), ClassCell: -1, ClassDict: -1}
}

// enter starts a block that has a frame of its own.
func (r *resolver) enter(kind ast.ScopeKind, name string) *ast.Scope {
	if r.vetting {
		return r.enterScratch(kind)
	}
	return r.enterScope(r.newScope(kind, name))
}

// enterScratch is enter for a scope that the tree does not keep.
func (r *resolver) enterScratch(kind ast.ScopeKind) *ast.Scope {
	scope := r.scopeSlab.One()
	scope.Kind, scope.ClassCell, scope.ClassDict = kind, -1, -1
	return r.enterScope(scope)
}

func (r *resolver) enterScope(scope *ast.Scope) *ast.Scope {
	b := r.push()
	b.frame, b.scope = b, scope
	return scope
}

func (r *resolver) leave() { r.block = r.block.parent }

// qualify returns the __qualname__ of something defined in the current block.
func (r *resolver) qualify(name string) string {
	if r.block == nil {
		return name
	}
	outer := r.block.frame
	if outer.scope.Kind >= ast.TypeParamsScope {
		outer = outer.parent.frame
	}
	if outer.is(ast.ModuleScope) || outer.flagsOf(r.mangle(name))&isGlobal != 0 {
		return name
	}
	r.charge(len(outer.scope.QualName) + len(name))
	if outer.is(ast.ClassScope) || outer.is(ast.GeneratorExpScope) {
		return outer.scope.QualName + "." + name
	}
	return outer.scope.QualName + ".<locals>." + name
}
