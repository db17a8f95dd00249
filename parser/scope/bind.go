package scope

import (
	"slices"
	"strings"

	"github.com/gopy/gopy/ast"
	"github.com/gopy/gopy/internal/budget"
)

const (
	classCellName = "__class__"
	classDictName = "__classdict__"
)

// bind lays out every frame and fills in every binding.
func (r *resolver) bind() {
	for _, b := range r.blocks {
		r.allocate(b)
	}
	for _, b := range r.blocks {
		if b.seenClass != nil {
			b.scope.ClassDict = r.slotIn(b, r.classVariable(b.seenClass, classDictName))
		}
		for s := b.first; s != nil; s = s.next {
			if s.owner == nil {
				r.resolve(s)
			}
		}
		for _, capture := range b.deferredCaptures {
			capture.Outer = r.classVariable(b, classCellName).slot
		}
	}
	for _, b := range r.blocks {
		if scope := b.scope; !b.inlined() && len(scope.Captures) > 1 {
			r.check(budget.Sort(r.Meter, scope.Captures, func(x, y ast.Capture) int {
				return strings.Compare(scope.Slots[x.Inner].Name, scope.Slots[y.Inner].Name)
			}))
		}
	}
	for _, u := range r.uses {
		u.fill()
	}
}

func (u use) fill() {
	s := u.symbol
	kind := s.kind
	if kind == ast.Local && s.owner.cell || kind == ast.ClassCell && !u.load {
		kind = ast.Cell
	}
	free := s.owner != nil && s.owner.block.frame != s.block.frame
	*u.binding = ast.Binding{Name: s.name, Slot: s.slot, Kind: kind, Free: free}
}

func addSlot(scope *ast.Scope, slot ast.Slot) int32 {
	scope.Slots = append(scope.Slots, slot)
	return int32(len(scope.Slots) - 1)
}

func (s *symbol) isLocal() bool { return s.flags&isBound != 0 && s.flags&(isGlobal|isNonlocal) == 0 }

// allocate gives a slot to each variable of a block. Parameters were noted first.
func (r *resolver) allocate(b *block) {
	if b.is(ast.ModuleScope) || b.is(ast.ClassScope) {
		return
	}
	locals := 0
	for s := b.first; s != nil; s = s.next {
		if s.isLocal() {
			locals++
		}
	}
	b.scope.Slots = slices.Grow(b.scope.Slots, locals)
	for s := b.first; s != nil; s = s.next {
		if s.isLocal() {
			s.owner, s.kind = s, ast.Local
			s.slot = addSlot(b.scope, ast.Slot{Name: s.name, Hidden: b.inlined(), Volatile: s.flags&isVolatile != 0})
			if b.inlined() {
				*b.hidden = append(*b.hidden, s.slot)
			}
		}
	}
}

// resolve decides what a symbol that has no slot of its own stands for.
func (r *resolver) resolve(s *symbol) {
	b := s.block
	var inClass flags
	if b.seenClass != nil {
		inClass = b.seenClass.flagsOf(s.name)
	}
	switch {
	case s.flags&isNonlocal != 0:
		r.link(s, r.nonlocalOwner(s))
	case (s.flags|inClass)&isGlobal != 0:
		s.kind = ast.Global
	case s.flags&isBound != 0:
		s.kind = ast.Namespace
	case inClass&isBound != 0 && inClass&isNonlocal == 0:
		s.kind = ast.ClassGlobal
	default:
		if owner := r.lookUp(b, s.name); owner != nil {
			r.link(s, owner)
		} else {
			s.kind = b.globalKind(s.name)
		}
	}
}

// globalKind says how b reads a name that no enclosing function binds.
func (b *block) globalKind(name string) ast.BindingKind {
	switch {
	case b.seenClass != nil:
		return ast.ClassGlobal
	case b.is(ast.ClassScope), b.frame.is(ast.ModuleScope) && b.frame.flagsOf(name)&isGlobal == 0:
		return ast.Namespace
	}
	return ast.Global
}

func (r *resolver) nonlocalOwner(s *symbol) *symbol {
	if s.flags&isGlobal != 0 {
		r.fail(*s.directive, "name '%s' is nonlocal and global", s.name)
	}
	if s.block.parent == nil {
		r.fail(*s.directive, "nonlocal declaration not allowed at module level")
	}
	owner := r.lookUp(s.block, s.name)
	if owner == nil {
		r.fail(*s.directive, "no binding for nonlocal '%s' found", s.name)
	}
	if owner.flags&isTypeParameter != 0 {
		r.fail(*s.directive, "nonlocal binding not allowed for type parameter '%s'", s.name)
	}
	return owner
}

// lookUp returns the variable of an enclosing block that a name in from means.
func (r *resolver) lookUp(from *block, name string) *symbol {
	for b := from.parent; b != nil && b.parent != nil; b = b.parent {
		r.step()
		if b.is(ast.ClassScope) {
			if (name == classCellName || name == classDictName) && b != from.frame {
				return r.classVariable(b, name)
			}
		} else if s := b.find(name); s != nil && s.isLocal() {
			return s
		} else if s != nil && s.flags&isGlobal != 0 {
			break
		}
	}
	return nil
}

// classVariable returns one of the two cells that a class makes on demand.
func (r *resolver) classVariable(class *block, name string) *symbol {
	variable, slot := &class.classCell, &class.scope.ClassCell
	if name == classDictName {
		variable, slot = &class.classDict, &class.scope.ClassDict
	}
	if *variable == nil {
		*slot = addSlot(class.scope, ast.Slot{Name: name, Cell: true})
		*variable = &symbol{name: name, block: class, slot: *slot, cell: true}
	}
	return *variable
}

func (r *resolver) link(s, owner *symbol) {
	b := s.block
	s.owner, s.kind, s.slot = owner, ast.Local, r.slotIn(b.frame, owner)
	if b.is(ast.ClassScope) || b.seenClass != nil {
		s.kind = ast.ClassCell
	}
}

// slotIn returns the slot through which a frame reaches a variable, capturing it
// in every frame on the way.
func (r *resolver) slotIn(frame *block, owner *symbol) int32 {
	if frame == owner.block.frame {
		return owner.slot
	}
	if slot, ok := frame.captured[owner]; ok {
		return slot
	}
	r.charge(3 * stepCost)
	owner.cell, owner.block.scope.Slots[owner.slot].Cell = true, true
	outer := r.slotIn(frame.parent.frame, owner)
	scope := frame.scope
	slot := addSlot(scope, ast.Slot{Name: owner.name, Cell: true, Free: true})
	scope.Captures = append(scope.Captures, ast.Capture{Outer: outer, Inner: slot})
	if frame.captured == nil {
		frame.captured = map[*symbol]int32{}
	}
	frame.captured[owner] = slot
	if owner.name == classCellName && scope.Kind != ast.ClassScope {
		scope.ClassCell = slot
	}
	return slot
}
