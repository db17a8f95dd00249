package regex

import "slices"

type frameKind uint8

const (
	resume    frameKind = iota // go on at instruction index and position a
	shorten                    // the run at index ended at a, and may end as early as b
	lengthen                   // the lazy run at index ended at a, and may take b more
	iterate                    // run the body of the lazy loop at index from a
	undoOne                    // register index held a
	undoPair                   // register index held a, and the next b
	undoClose                  // register index held a, and the last group was b
)

// A frame is a choice to come back to, or a change to undo on the way there.
type frame struct {
	kind  frameKind
	index int32
	a, b  int
}

const frameBytes = 24

func (m *Matcher) push(kind frameKind, index int32, a, b int) {
	if len(m.stack) == cap(m.stack) {
		m.grow()
	}
	m.stack = append(m.stack, frame{kind, index, a, b})
}

// grow doubles the stack. If the meter refuses, the next step ends the attempt.
func (m *Matcher) grow() {
	more := max(len(m.stack), 16)
	if m.err == nil {
		m.err = m.meter.Charge((len(m.stack) + more) * frameBytes)
	}
	if m.err != nil {
		m.stack, m.steps = m.stack[:0], pollSteps
		return
	}
	m.stack = slices.Grow(m.stack, more)
}

// setPair changes a register and the next. With no choice left to come back to,
// nothing needs to be undone.
func (m *Matcher) setPair(register int32, a, b int) {
	if len(m.stack) > 0 {
		m.push(undoPair, register, m.registers[register], m.registers[register+1])
	}
	m.registers[register], m.registers[register+1] = a, b
}

// attempt runs the program from one offset.
func (m *Matcher) attempt(start int) bool {
	s, program, registers := m.subject, m.re.program, m.registers
	lastGroup := 2 * len(m.re.Names)
	for i := 2; i <= lastGroup; i++ {
		registers[i] = -1
	}
	m.stack, m.steps = m.stack[:0], m.steps+lastGroup/16
	for pc, at := int32(0), start; ; {
		if m.steps++; m.steps > pollSteps && !m.poll() {
			return false
		}
		in := &program[pc]
		pc++
		switch in.op {
		case opByte:
			if at < len(s) && s[at] == in.literal[0] {
				at++
				continue
			}
		case opLiteral:
			m.steps += len(in.literal) >> 6
			if stop := at + len(in.literal); stop <= len(s) && s[at:stop] == in.literal {
				at = stop
				continue
			}
		case opSet:
			if at < len(s) && in.set.quick[s[at]] {
				at++
				continue
			}
			if n := m.wideMember(in.set, at); n > 0 {
				at += n
				continue
			}
		case opRun:
			if at = m.run(in, pc-1, at, at == start); at >= 0 {
				continue
			}
		case opAssert:
			if m.holds(in, at) {
				continue
			}
		case opSplit:
			switch {
			case in.next != nil && (at == len(s) || !in.next[s[at]]):
				pc = in.target
			case in.greed == lazy:
				m.push(resume, pc, at, 0)
				pc = in.target
			default:
				m.push(resume, in.target, at, 0)
			}
			continue
		case opJump:
			pc = in.target
			continue
		case opOpen:
			if len(m.stack) > 0 {
				m.push(undoOne, in.register, registers[in.register], 0)
			}
			registers[in.register] = at
			continue
		case opClose:
			if len(m.stack) > 0 {
				m.push(undoClose, in.register, registers[in.register], registers[lastGroup])
			}
			registers[in.register], registers[lastGroup] = at, int(in.register/2)
			continue
		case opEnter:
			m.setPair(in.register, 0, -1)
			continue
		case opLoop:
			pc = m.loop(in, pc-1, at)
			continue
		case opMark:
			m.setPair(in.register, 0, at)
			registers[in.register] = len(m.stack)
			continue
		case opCut:
			m.cut(registers[in.register])
			continue
		case opRewind:
			at = registers[in.register+1]
			continue
		case opBack:
			if at = m.stepBack(at, in.min); at >= 0 {
				continue
			}
		case opReference:
			if at = m.again(in, at); at >= 0 {
				continue
			}
		case opCondition:
			if !m.matched(in.register) {
				pc = in.target
			}
			continue
		case opMatch:
			if at != m.barred && (!m.full || at == len(s)) {
				registers[0], registers[1] = start, at
				return true
			}
		}
		if len(m.stack) == 0 {
			return false
		}
		if pc, at = m.backtrack(); at < 0 {
			return false
		}
	}
}

// run matches a repeated set, and returns its first end to try or -1.
func (m *Matcher) run(in *instruction, pc int32, at int, atStart bool) int {
	limit := in.max
	if in.greed == lazy {
		limit = in.min
	}
	stop, count := m.scan(in.set, at, limit)
	if in.leading && atStart {
		m.skipTo = stop
	}
	switch {
	case count < in.min:
		return -1
	case in.greed == lazy:
		m.push(lengthen, pc, stop, in.max-in.min)
	case in.greed == greedy && count > in.min:
		earliest := at + in.min
		if stop-at != count {
			earliest, _ = m.scan(in.set, at, in.min)
		}
		m.push(shorten, pc, stop, earliest)
	}
	return stop
}

// loop decides whether a counted loop runs its body again, and returns where to
// go. Beyond the minimum, an iteration that matched nothing is the last.
func (m *Matcher) loop(in *instruction, pc int32, at int) int32 {
	count, last := m.registers[in.register], m.registers[in.register+1]
	switch {
	case count < in.min:
		m.setPair(in.register, count+1, last)
	case count == in.max || at == last:
		return in.target
	case in.greed == lazy:
		m.push(iterate, pc, at, 0)
		return in.target
	default:
		m.push(resume, in.target, at, 0)
		m.setPair(in.register, count+1, at)
	}
	return pc + 1
}

// cut drops the choices above a height of the stack, and keeps what undoes changes.
func (m *Matcher) cut(height int) {
	kept := m.stack[:height]
	if height > 0 {
		for _, f := range m.stack[height:] {
			if f.kind >= undoOne {
				kept = append(kept, f)
			}
		}
		m.steps += (len(m.stack) - height) / 4
	}
	m.stack = kept
}

// backtrack returns to the latest choice, or returns position -1.
func (m *Matcher) backtrack() (pc int32, at int) {
	for len(m.stack) > 0 {
		f := &m.stack[len(m.stack)-1]
		switch f.kind {
		case shorten:
			if m.shorten(f) {
				return f.index + 1, f.a
			}
		case lengthen:
			if m.lengthen(f) {
				return f.index + 1, f.a
			}
		case resume:
			m.stack = m.stack[:len(m.stack)-1]
			return f.index, f.a
		case iterate:
			m.stack = m.stack[:len(m.stack)-1]
			pc, at = f.index, f.a
			register := m.re.program[pc].register
			m.setPair(register, m.registers[register]+1, at)
			return pc + 1, at
		case undoOne:
			m.registers[f.index] = f.a
		case undoPair:
			m.registers[f.index], m.registers[f.index+1] = f.a, f.b
		case undoClose:
			m.registers[f.index], m.registers[2*len(m.re.Names)] = f.a, f.b
		}
		m.stack = m.stack[:len(m.stack)-1]
	}
	return 0, -1
}

// shorten moves the end of a greedy run back to where matching can go on.
func (m *Matcher) shorten(f *frame) bool {
	if f.a == f.b {
		return false
	}
	next := m.re.program[f.index].next
	if next == nil {
		f.a = m.previous(f.a)
		return true
	}
	s, at := m.subject, f.a-1 // in text, next holds no continuation bytes
	for at >= f.b && !next[s[at]] {
		at--
	}
	m.steps, f.a = m.steps+(f.a-at)/16, at
	return at >= f.b
}

// lengthen moves the end of a lazy run on to where matching can go on.
func (m *Matcher) lengthen(f *frame) bool {
	in, s, at := &m.re.program[f.index], m.subject, f.a
	found := false
	for ; !found && f.b > 0 && at < len(s); f.b-- {
		n := 1
		if !in.set.quick[s[at]] {
			if n = m.wideMember(in.set, at); n == 0 {
				break
			}
		}
		at += n
		found = in.next == nil || at < len(s) && in.next[s[at]]
	}
	m.steps, f.a = m.steps+(at-f.a)/16, at
	return found
}
