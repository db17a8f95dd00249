package eval

import (
	"github.com/gopy/gopy/ast"
	"github.com/gopy/gopy/object"
)

// A block is a sequence of statements.
type block []step

type step struct {
	stmt
	site site
}

func (b block) exec(f *frame) (flow, error) { return f.run(b) }

// run executes a block. It does the work of the commonest statements itself, which saves a call for each.
func (f *frame) run(b block) (flow, error) {
	if f.resuming {
		return f.resumeBlock(b)
	}
	for i := range b {
		f.site = b[i].site
		node := b[i].stmt
		if s, ok := node.(*assignLocal); ok { // These tests are quicker than a switch.
			f.m.made.at = noSite
			v, err := s.value.eval(f)
			if err != nil {
				return flowNext, f.leaveBlock(len(b), len(b)-i, err)
			}
			if f.locals[s.slot] = v; s.mayChangeClaims(f) {
				if err := s.reclaim(f); err != nil {
					return flowNext, err
				}
			}
			continue
		}
		if s, ok := node.(*straightIf); ok {
			ok, err := s.test.test(f)
			if err != nil {
				return flowNext, err
			}
			branch := s.choose(ok)
			if len(branch) == 0 {
				continue
			}
			if len(branch) > 1 {
				if how, err := f.run(branch); how != flowNext || err != nil {
					return how, err
				}
				continue
			}
			f.site, node = branch[0].site, branch[0].stmt // It cannot suspend.
		}
		if s, ok := node.(*returnStmt); ok {
			v := s.value.peek(f)
			if v.Absent() {
				var err error
				if v, err = s.value.node.eval(f); err != nil {
					return flowReturn, f.leaveBlock(len(b), len(b)-i, err)
				}
			}
			f.result = v
			return flowReturn, nil
		}
		if how, err := node.exec(f); err != nil {
			return how, f.leaveBlock(len(b), len(b)-i, err)
		} else if how != flowNext {
			return how, nil
		}
	}
	return flowNext, nil
}

// leaveBlock saves, for a suspension, how many statements are left, unless the block has only one.
func (f *frame) leaveBlock(length, left int, err error) error {
	if length > 1 {
		return f.savePhase(err, left)
	}
	return err
}

func (f *frame) resumeBlock(b block) (flow, error) {
	i := 0
	if len(b) > 1 {
		i = len(b) - f.phase()
	}
	for ; i < len(b); i++ {
		f.site = b[i].site
		if how, err := b[i].exec(f); how != flowNext || err != nil {
			return how, f.leaveBlock(len(b), len(b)-i, err)
		}
	}
	return flowNext, nil
}

func (c *compiler) block(body []ast.Stmt) block {
	b := make(block, 0, len(body))
	for _, s := range body {
		c.count()
		at := c.site(s)
		c.replay = false
		if node := c.stmt(s, at); node != nil {
			b = append(b, step{node, at})
		}
		c.replay = false
	}
	return b
}

// stmt returns nil for a statement that does nothing.
func (c *compiler) stmt(s ast.Stmt, at site) stmt {
	switch s := s.(type) {
	case *ast.ExprStmt:
		node := c.root(s.Value)
		if c.interactive() {
			return &displayStmt{node, at}
		} else if c.givesResult(s) {
			return &returnStmt{operandOf(node)}
		}
		if y, ok := node.(*yieldExpr); ok && !y.nested && !c.t.NoShortcuts {
			return (*yieldStmt)(y)
		}
		if _, ok := node.(*constant); !ok {
			return &exprStmt{node}
		}
	case *ast.Assign:
		return c.assign(s.Targets, s.Value)
	case *ast.AugAssign:
		return c.augmentedAssign(s)
	case *ast.AnnAssign:
		return c.annotatedAssign(s)
	case *ast.Return:
		if s.Value == nil {
			return &returnStmt{operandOf(&constant{object.None})}
		}
		return &returnStmt{operandOf(c.root(s.Value))}
	case *ast.If:
		return c.branch(func() ifStmt {
			return ifStmt{test: c.rootCond(s.Test), body: c.block(s.Body), orElse: c.block(s.OrElse)}
		})
	case *ast.While:
		before := c.suspensions
		n := &whileStmt{c.rootCond(s.Test), c.block(s.Body), c.block(s.OrElse), at}
		if c.suspensions == before && !c.t.NoShortcuts {
			return (*straightWhile)(n)
		}
		return n
	case *ast.For:
		iterable := c.root(s.Iter)
		to, body := c.bindThen(s.Target, func() block { return c.block(s.Body) })
		return c.loop(s.Async, to, iterable, body, c.block(s.OrElse), c.site(s.Iter))
	case *ast.Break:
		return jump(flowBreak)
	case *ast.Continue:
		return jump(flowContinue)
	case *ast.Delete:
		return c.deletions(s.Targets)
	case *ast.Try:
		return c.try(s)
	case *ast.With:
		return c.with(s, s.Items)
	case *ast.Match:
		return c.match(s)
	case *ast.Import:
		return c.importStmt(s, at)
	case *ast.ImportFrom:
		return c.importFrom(s, at)
	default:
		c.replay = c.suspending[s]
		return c.replayedStmt(s, at)
	}
	return nil
}

// replayedStmt compiles the statements that are evaluated again on resuming, like an expression.
func (c *compiler) replayedStmt(s ast.Stmt, at site) stmt {
	switch s := s.(type) {
	case *ast.Raise:
		return &raiseStmt{c.expr(s.Exc), c.expr(s.Cause), at}
	case *ast.Assert:
		if c.optimize() == 0 {
			return &assertStmt{c.cond(s.Test), c.expr(s.Msg), c.site(s.Test)}
		}
	case *ast.FunctionDef:
		return c.assignment(c.store(s.Binding, at), c.decorate(s.DecoratorList, func() expr { return c.functionDef(s) }))
	case *ast.ClassDef:
		return c.assignment(c.store(s.Binding, at), c.decorate(s.DecoratorList, func() expr { return c.classDef(s) }))
	case *ast.TypeAlias:
		return c.assignment(c.store(s.Name.Binding, at), c.typeAlias(s))
	}
	return nil
}

// bindThen compiles the target of a "for" or a "with", and the body that follows. A target
// that can suspend is assigned by the body, from a temporary.
func (c *compiler) bindThen(e ast.Expr, body func() block) (target, block) {
	if !c.suspending[e] {
		return c.target(e), body()
	}
	temp := &local{slot: c.temp()}
	c.replay = true
	first := step{&assignStmt{c.target(e), temp}, c.site(e)}
	c.replay = false
	return temp, append(block{first}, body()...)
}

type exprStmt struct{ value expr }

// exec does what reference counting would have done by the time that a script prints: it
// finalises dropped objects first, and complains of a coroutine that it drops itself.
func (n *exprStmt) exec(f *frame) (flow, error) {
	if f.t.AwaitsDel() && !f.resuming && !f.code.unit.Library {
		if err := f.t.HintGarbage(); err != nil {
			return flowNext, f.fail(f.site, err)
		}
	}
	if f.m.doubt != nil && !f.resuming {
		if err := f.settleDoubt(Value{}); err != nil {
			return flowNext, f.fail(f.site, err)
		}
	}
	v, err := n.value.eval(f)
	if err != nil || v.IsNone() {
		return flowNext, err
	}
	switch v.Type() {
	case CoroutineType:
		f.t.OnCollect(v, generatorFinalizer{})
	case asendType, athrowType:
		f.t.OnCollect(v, unawaitedStep{})
	default:
		return flowNext, nil
	}
	return flowNext, f.check(f.site, f.t.HintGarbage())
}

// A displayStmt is an expression at the interactive prompt.
type displayStmt struct {
	value expr
	at    site
}

func (n *displayStmt) exec(f *frame) (flow, error) {
	v, err := n.value.eval(f)
	if err != nil {
		return flowNext, err
	}
	defer f.t.Drop(f.t.Height())
	f.t.Push(v)
	hook, err := f.t.ImportFrom("sys", "displayhook")
	if err == nil {
		_, err = f.t.Call(hook, v)
	}
	return flowNext, f.check(n.at, err)
}

type returnStmt struct{ value operand }

func (n *returnStmt) exec(f *frame) (flow, error) {
	if v := n.value.peek(f); v.Present() {
		f.result = v
		return flowReturn, nil
	}
	v, err := n.value.node.eval(f)
	if err == nil {
		f.result = v
	}
	return flowReturn, err
}

type jump flow

func (n jump) exec(*frame) (flow, error) { return flow(n), nil }
