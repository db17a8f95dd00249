package eval

// The phases of the statements that have a test, a body and an else clause.
const (
	inHead = iota
	inBody
	inElse
)

type ifStmt struct {
	test         cond
	body, orElse block
	suspensions  int // The places inside it to resume at.
}

// A straightIf is an ifStmt that a generator never has to resume inside.
type straightIf ifStmt

// branch returns the node for the statement that build compiles.
func (c *compiler) branch(build func() ifStmt) stmt {
	before := c.suspensions
	n := build()
	if n.suspensions = c.suspensions - before; n.suspensions == 0 && !c.t.NoShortcuts {
		return (*straightIf)(&n)
	}
	return &n
}

func (n *straightIf) choose(ok bool) block {
	if ok {
		return n.body
	}
	return n.orElse
}

func (n *straightIf) exec(f *frame) (flow, error) {
	ok, err := n.test.test(f)
	if err != nil {
		return flowNext, err
	}
	branch := n.choose(ok)
	switch len(branch) {
	case 0:
		return flowNext, nil
	case 1:
		f.site = branch[0].site
		return branch[0].exec(f)
	}
	return f.run(branch)
}

func (n *ifStmt) exec(f *frame) (how flow, err error) {
	phase, branch := f.phase(), n.body
	if phase == inHead {
		ok, err := n.test.test(f)
		if err != nil {
			return flowNext, f.savePhase(err, inHead)
		}
		if phase = inBody; !ok {
			phase = inElse
		}
	}
	if phase == inElse {
		branch = n.orElse
	}
	switch len(branch) {
	case 0:
		return flowNext, nil
	case 1:
		f.site = branch[0].site
		how, err = branch[0].exec(f)
	default:
		how, err = f.run(branch)
	}
	if err != nil {
		return how, f.savePhase(err, phase)
	}
	return how, nil
}

type whileStmt struct {
	test         cond
	body, orElse block
	at           site
}

func (n *whileStmt) exec(f *frame) (flow, error) {
	for phase := f.phase(); phase != inElse; phase = inHead {
		if phase == inHead {
			ok, err := n.test.test(f)
			if err != nil {
				return flowNext, f.savePhase(err, inHead)
			}
			if !ok {
				break
			}
		}
		switch how, err := f.run(n.body); {
		case err != nil || how == flowReturn:
			return how, f.savePhase(err, inBody)
		case how == flowBreak:
			return flowNext, nil
		}
		if f.t.Tick() {
			if err := f.backEdge(n.at); err != nil {
				return flowNext, err
			}
		}
	}
	how, err := f.run(n.orElse)
	return how, f.savePhase(err, inElse)
}

// A straightWhile is a whileStmt that a generator never has to resume inside.
type straightWhile whileStmt

func (n *straightWhile) exec(f *frame) (flow, error) {
	for {
		if ok, err := n.test.test(f); err != nil {
			return flowNext, err
		} else if !ok {
			return f.run(n.orElse)
		}
		if how, err := f.run(n.body); err != nil || how == flowReturn {
			return how, err
		} else if how == flowBreak {
			return flowNext, nil
		}
		if f.t.Tick() {
			if err := f.backEdge(n.at); err != nil {
				return flowNext, err
			}
		}
	}
}
