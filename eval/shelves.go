package eval

// Nodes hold a run's constants and caches, so two runs cannot use them at once. But a run that has ended
// empties them and leaves them on their program's shelf, and a later run fills them with its own
// constants. That costs the same steps and memory as building them, and no object passes between the runs.

import (
	"runtime"
	"strings"
	"sync"
	"sync/atomic"

	"github.com/gopy/gopy/ast"
)

// A wiring is the nodes of one scope.
type wiring struct {
	*layout
	body   block
	caches []cache
	cost   reading
	// private keeps them off the shelf: they have changed, or their cost is unknown.
	private bool
	listed  bool // Its code is in Machine.lent.

	// These are nil until it first goes on a shelf.
	recipes []recipe
	sockets *sockets
}

// bytes returns what it keeps on a shelf. Its recipes have the texts and digits of the constants.
func (w *wiring) bytes() int { return max(w.nodes*nodeBytes, w.cost.bytes) }

func (w *wiring) forget() {
	for _, cache := range w.caches {
		cache.Forget()
	}
}

// A reading is of a run's counters, or is the difference between two.
type reading struct {
	// These leave out what differs between runs: the hashing of sets, and interning. The bytes mean nothing across a census.
	steps    int64
	bytes    int
	censuses int
}

func (m *Machine) reading() reading {
	return reading{m.t.Steps() - m.hashingSteps, -m.t.Room() - m.names.bytes, m.censuses}
}

func (r reading) since(earlier reading) reading {
	return reading{r.steps - earlier.steps, r.bytes - earlier.bytes, r.censuses - earlier.censuses}
}

// A shelf holds the wirings of a program that no run is using.
type shelf struct {
	loads atomic.Int64
	// grew, unless it is nil, is told of memory that the program has taken on, or given up.
	grew func(bytes int)

	mutex sync.Mutex
	spare map[shelfKey][]*wiring
	unfit map[*ast.Scope]bool // Those whose sockets cannot be found.
}

type shelfKey struct {
	scope   *ast.Scope
	variant variant
}

// maxShelvedNodes bounds the work of finding one wiring's sockets, which cannot be stopped.
const maxShelvedNodes = 20_000

func (s *shelf) take(key shelfKey) (w *wiring) {
	s.mutex.Lock()
	if spare := s.spare[key]; len(spare) > 0 {
		last := len(spare) - 1
		w, spare[last], s.spare[key] = spare[last], nil, spare[:last]
	}
	s.mutex.Unlock()
	if w != nil {
		s.note(-w.bytes())
	}
	return w
}

// put keeps as many of a kind as runs can be under way at once.
func (s *shelf) put(key shelfKey, w *wiring, most int) {
	bytes := w.bytes() // Another run may take it at once.
	s.mutex.Lock()
	fits := len(s.spare[key]) < most
	if fits {
		if s.spare == nil {
			s.spare = map[shelfKey][]*wiring{}
		}
		s.spare[key] = append(s.spare[key], w)
	}
	s.mutex.Unlock()
	if fits {
		s.note(bytes)
	}
}

func (s *shelf) note(bytes int) {
	if s.grew != nil {
		s.grew(bytes)
	}
}

func (s *shelf) isUnfit(scope *ast.Scope) bool {
	s.mutex.Lock()
	defer s.mutex.Unlock()
	return s.unfit[scope]
}

func (s *shelf) setUnfit(scope *ast.Scope) {
	s.mutex.Lock()
	defer s.mutex.Unlock()
	if s.unfit == nil {
		s.unfit = map[*ast.Scope]bool{}
	}
	s.unfit[scope] = true
}

// takesTurns reports whether the code's nodes may come from its shelf, and go there. Under a journal they may
// not, since a replay must spend each step just where the recording did.
func (c *Code) takesTurns() bool { return c.unit.reused && !c.edited && c.m.t.Host.Journal == nil }

func (c *Code) takeWiring(wanted variant) *wiring {
	if !c.takesTurns() {
		return nil
	}
	return c.unit.shelf.take(shelfKey{c.scope, wanted})
}

// reconnect fills the wiring that the code has taken from its shelf.
func (c *compiler) reconnect() {
	code, w, began := c.code, c.code.wiring, c.code.m.reading()
	code.layout, code.constants = w.layout, make([]Value, 0, len(w.recipes))
	for _, remake := range w.recipes {
		c.list(remake(c))
	}
	w.sockets.fill(code.constants)
	spent := code.m.reading().since(began)
	if spent.censuses == 0 {
		c.t.Account(w.cost.bytes - spent.bytes)
	}
	c.must(c.t.Spend(int(w.cost.steps - spent.steps)))
}

// lentCodes are those whose wirings may go on a shelf. They are no roots: a census empties the lists, and
// those that it finds alive join again.
type lentCodes struct {
	once   []*Code // The bodies of modules, and of classes outside functions.
	others []*Code
}

func (l *lentCodes) add(c *Code) {
	if c.wiring.listed {
		return
	}
	list := &l.others
	if c.kind == notGenerator && (c.scope.Kind == ast.ModuleScope || c.scope.Kind == ast.ClassScope && !strings.Contains(c.scope.QualName, "<locals>")) {
		list = &l.once
	}
	c.wiring.listed, *list = true, append(*list, c)
}

func (l *lentCodes) empty() {
	unlist(&l.once)
	unlist(&l.others)
}

func unlist(list *[]*Code) (codes []*Code) {
	for _, c := range *list {
		c.wiring.listed = false
	}
	codes, *list = *list, nil
	return codes
}

// Shelve is for the end of a call into the session. It leaves to other runs the nodes that will not run again,
// which is all of them if the session has closed.
func (m *Machine) Shelve(closed bool) {
	if m.t.Strands() > 0 {
		return
	}
	if shelve(unlist(&m.lent.once)); closed {
		shelve(unlist(&m.lent.others))
	}
}

func shelve(codes []*Code) {
	if len(codes) == 0 {
		return
	}
	most := runtime.GOMAXPROCS(0)
	for _, c := range codes {
		w := c.wiring
		if w.private {
			continue
		}
		if w.forget(); w.sockets == nil && !c.findSockets() {
			continue
		}
		w.sockets.empty()
		c.ready, c.arity, c.room, c.body, c.sole, c.wiring = false, -1, -1, nil, nil, nil
		c.unit.shelf.put(shelfKey{c.scope, c.variant}, w, most)
	}
}

// findSockets prepares a wiring for its first time on a shelf, and reports whether it can go there.
func (c *Code) findSockets() bool {
	if c.nodes > maxShelvedNodes || c.m.t.Context().Err() != nil || c.unit.shelf.isUnfit(c.scope) {
		return false
	}
	w, places := c.wiring, make(map[Value]int, len(c.constants))
	w.recipes = make([]recipe, len(c.constants))
	for i, v := range c.constants {
		if w.recipes[i] = recipeFor(v, i, places); !isUniversal(v) {
			places[v] = i
		}
	}
	if w.sockets = socketsOf(w.body, places); w.sockets == nil {
		c.unit.shelf.setUnfit(c.scope)
	}
	return w.sockets != nil
}
