package regex

import (
	"math"
	"slices"

	"github.com/gopy/gopy/internal/budget"
)

type opcode uint8

const (
	opMatch     opcode = iota
	opFail             // backtrack
	opByte             // literal, of one byte
	opLiteral          // literal
	opSet              // one character of set
	opRun              // min to max characters of set, by greed
	opAssert           // assertion
	opSplit            // try the next instruction, then target; the other way round if lazy
	opJump             // go to target
	opOpen             // a group starts: keep the position in register
	opClose            // a group ends
	opEnter            // reset the count and the position in register and the next
	opLoop             // run the body that follows again, or leave for target
	opMark             // keep the stack's height and the position in register and the next
	opCut              // drop the choices made since the mark
	opRewind           // return to the mark's position
	opBack             // step back min characters
	opReference        // match the group that starts at register
	opCondition        // go to target unless the group that starts at register matched
)

type instruction struct {
	op        opcode
	greed     greed
	assertion assertion
	fold      bool
	unicode   bool
	// leading marks a run that every attempt starts with, and whose failure
	// therefore rules out the starts within it.
	leading  bool
	target   int32
	register int32
	min, max int
	literal  string
	set      *charSet
	// next, unless nil, holds the bytes that the following instruction can go on with.
	next *byteSet
}

// lookahead bounds the instructions examined to learn what can come next.
const lookahead = 200

type compiler struct {
	*Regexp
	meter      budget.Meter
	references bool // the program reads its groups
	err        error
}

// grow accounts for a part of the program and the work of filling it.
func (re *Regexp) grow(m budget.Meter, size int) error {
	re.Size += size
	if err := m.Charge(size); err != nil {
		return err
	}
	return m.Spend(size)
}

// compile writes the program. The first registers hold the start and end of
// each group, and the one after them the last group that closed.
func compile(m budget.Meter, re *Regexp, tree *node) error {
	c := compiler{Regexp: re, meter: m}
	re.registers = 2*len(re.Names) + 1
	c.node(tree)
	c.emit(instruction{op: opMatch})
	for pc := 0; pc < len(re.program) && c.err == nil; pc++ {
		if in := &re.program[pc]; in.op == opRun || in.op == opSplit {
			c.err = re.grow(m, len(byteSet{}))
			in.next = re.firstBytes(pc + 1)
			if in.op == opRun && (in.min == in.max || in.greed == greedy && in.next != nil && !overlap(in.set, in.next)) {
				in.greed = possessive // giving characters back could not help
			}
		}
	}
	c.planSearch()
	return c.err
}

func overlap(set *charSet, next *byteSet) bool {
	var own byteSet
	set.addTo(&own)
	for c := range own {
		if own[c] && next[c] {
			return true
		}
	}
	return false
}

// planSearch works out how to skip the positions where no match can start.
func (c *compiler) planSearch() {
	c.first = c.firstBytes(0)
	for pc := range c.program {
		switch in := &c.program[pc]; in.op {
		case opOpen:
			continue
		case opAssert:
			c.anchored = c.anchored || in.assertion == atStart
			continue
		case opByte, opLiteral:
			c.prefix = in.literal
		case opRun:
			in.leading = in.max == unbounded && in.greed != lazy && !c.references
		}
		return
	}
}

// firstBytes returns the bytes that the program can consume first from pc on,
// or nil if it may not need one.
func (re *Regexp) firstBytes(pc int) *byteSet {
	var first byteSet
	pending := []int{pc}
	for i := 0; i < len(pending); i++ {
		pc := pending[i]
		follow := func(to int) {
			if !slices.Contains(pending, to) {
				pending = append(pending, to)
			}
		}
		switch in := &re.program[pc]; in.op {
		case opByte, opLiteral:
			first[in.literal[0]] = true
		case opSet, opRun:
			if in.set.addTo(&first); in.op == opRun && in.min == 0 {
				follow(pc + 1)
			}
		case opOpen, opClose, opAssert, opEnter:
			follow(pc + 1)
		case opSplit, opLoop, opCondition:
			follow(pc + 1)
			follow(int(in.target))
		case opJump:
			follow(int(in.target))
		default:
			return nil
		}
		if len(pending) > lookahead {
			return nil
		}
	}
	return &first
}

func (c *compiler) emit(in instruction) int32 {
	c.program = append(c.program, in)
	return int32(len(c.program) - 1)
}

// land makes the instruction at pc lead to the next one emitted.
func (c *compiler) land(pc int32) { c.program[pc].target = int32(len(c.program)) }

func (c *compiler) registerPair() int32 {
	c.registers += 2
	return int32(c.registers - 2)
}

func (c *compiler) node(n *node) {
	switch n.kind {
	case kindChar:
		c.sequence([]*node{n})
	case kindSet:
		c.emit(instruction{op: opSet, set: n.set})
	case kindAssert:
		c.emit(instruction{op: opAssert, assertion: n.assertion, unicode: n.unicode})
	case kindSequence:
		c.sequence(n.children)
	case kindChoice:
		c.choice(n.children)
	case kindGroup:
		c.group(n)
	case kindRepeat:
		c.repeat(n)
	case kindAtomic:
		c.atomically(func() { c.node(n.children[0]) })
	case kindLook:
		c.look(n)
	case kindReference:
		c.references = true
		c.emit(instruction{op: opReference, register: int32(2 * n.number), fold: n.fold, unicode: n.unicode})
	case kindCondition:
		c.references = true
		test := c.emit(instruction{op: opCondition, register: int32(2 * n.number)})
		c.node(n.children[0])
		skip := c.emit(instruction{op: opJump})
		c.land(test)
		c.node(n.children[1])
		c.land(skip)
	}
}

func (c *compiler) sequence(items []*node) {
	for len(items) > 0 {
		var literal []byte
		for ; len(items) > 0 && items[0].kind == kindChar; items = items[1:] {
			literal = appendChar(literal, items[0].char, c.text)
		}
		switch len(literal) {
		case 0:
			c.node(items[0])
			items = items[1:]
		case 1:
			c.emit(instruction{op: opByte, literal: string(literal)})
		default:
			c.emit(instruction{op: opLiteral, literal: string(literal)})
		}
	}
}

func (c *compiler) choice(options []*node) {
	var exits []int32
	for _, option := range options[:len(options)-1] {
		split := c.emit(instruction{op: opSplit})
		c.node(option)
		exits = append(exits, c.emit(instruction{op: opJump}))
		c.land(split)
	}
	c.node(options[len(options)-1])
	for _, exit := range exits {
		c.land(exit)
	}
}

func (c *compiler) group(n *node) {
	if n.number == 0 {
		c.node(n.children[0])
		return
	}
	c.emit(instruction{op: opOpen, register: int32(2 * n.number)})
	c.node(n.children[0])
	c.emit(instruction{op: opClose, register: int32(2*n.number + 1)})
}

func (c *compiler) atomically(body func()) (mark int32) {
	mark = c.registerPair()
	c.emit(instruction{op: opMark, register: mark})
	body()
	c.emit(instruction{op: opCut, register: mark})
	return mark
}

func (c *compiler) look(n *node) {
	body := n.children[0]
	if n.behind && c.err == nil {
		if int64(body.width.min) > math.MaxUint32 {
			c.err = syntaxError(-1, "looks too much behind")
		} else if body.width.min != body.width.max {
			c.err = syntaxError(-1, "look-behind requires fixed-width pattern")
		}
	}
	var split int32
	mark := c.atomically(func() {
		if n.negated {
			split = c.emit(instruction{op: opSplit})
		}
		if n.behind {
			c.emit(instruction{op: opBack, min: body.width.min})
		}
		c.node(body)
	})
	if n.negated {
		c.emit(instruction{op: opFail})
		c.land(split)
	} else {
		c.emit(instruction{op: opRewind, register: mark})
	}
}

func (c *compiler) repeat(n *node) {
	body := n.children[0].bare()
	switch {
	case body.kind == kindChar:
		if c.err == nil {
			c.err = c.grow(c.meter, setBytes)
		}
		if c.err == nil {
			set := &charSet{spans: []span{{body.char, body.char}}}
			set.finish(c.text)
			c.emit(instruction{op: opRun, set: set, min: n.min, max: n.max, greed: n.greed})
		}
	case body.kind == kindSet:
		c.emit(instruction{op: opRun, set: body.set, min: n.min, max: n.max, greed: n.greed})
	case n.greed == possessive:
		c.atomically(func() { c.loop(oneOf(kindAtomic, body), n.min, n.max, greedy) })
	default:
		c.loop(body, n.min, n.max, n.greed)
	}
}

// loop needs a count only for awkward bounds, and a position only if the body
// can match nothing.
func (c *compiler) loop(body *node, low, high int, g greed) {
	plain := high == unbounded && body.width.min > 0
	switch {
	case low == 0 && (high == 1 || plain):
		split := c.emit(instruction{op: opSplit, greed: g})
		if c.node(body); plain {
			c.emit(instruction{op: opJump, target: split})
		}
		c.land(split)
	case low == 1 && plain:
		start := int32(len(c.program))
		c.node(body)
		c.emit(instruction{op: opSplit, greed: greedy + lazy - g, target: start})
	default:
		register := c.registerPair()
		c.emit(instruction{op: opEnter, register: register})
		loop := c.emit(instruction{op: opLoop, register: register, min: low, max: high, greed: g})
		c.node(body)
		c.emit(instruction{op: opJump, target: loop})
		c.land(loop)
	}
}
