package gopy

// This file says what each call into a session does. A call is a value, so that a journal can hold it and make it again.

import (
	"context"
	"encoding/json"
	"errors"
	"slices"
	"strings"

	"github.com/gopy/gopy/ast"
	"github.com/gopy/gopy/eval"
	"github.com/gopy/gopy/internal/host/remote"
)

// The ops of a request. Journals hold them, so none may change.
const (
	opCall     = "call"
	opCheck    = "check"
	opEval     = "eval"
	opGet      = "get"
	opInteract = "interact"
	opJSON     = "json"
	opModule   = "module"
	opRun      = remote.OpRun
	opSet      = remote.OpSet
)

// A request is one call into a session. Without an op, it is one that a journal leaves out, such as Close.
type request struct {
	op   string
	last bool   // The session closes after it.
	name string // Of the script, the module or the variable.

	source   script
	program  *eval.Program // In place of source.
	function *Function     // In place of name.
	args     []any
	// entry and input are those of CallJSON.
	entry string
	input json.RawMessage

	// resumes asks for whichever the journal holds next, and entered says that the journal has it now.
	resumes, entered bool
}

// do makes a request.
func (s *Session) do(ctx context.Context, r *request) (Result, error) {
	return s.serve(ctx, r, func() (any, error) { return s.work(r) })
}

// doCall is do for a call with arguments, which stay off the heap unless they are recorded or sent.
func (s *Session) doCall(ctx context.Context, r *request, args []any) (Result, error) {
	if r.op = opCall; s.recorder != nil || s.remote != nil {
		r.args = slices.Clone(args)
		return s.do(ctx, r)
	}
	return s.serve(ctx, r, func() (any, error) { return s.callRequested(r, args) })
}

func (s *Session) work(r *request) (any, error) {
	switch r.op {
	case opCall:
		return s.callRequested(r, r.args)
	case opCheck:
		return nil, s.check(r.name, r.source)
	case opEval:
		return s.evaluate(r.source)
	case opGet:
		s.printing = false
		v, err := s.global(r.name)
		if err != nil {
			return nil, err
		}
		return s.formed(v, r.name)
	case opInteract:
		s.inspecting = false
		p, err := s.parse(r.name, r.source, ast.Single)
		if err == nil {
			_, err = s.run(p)
		}
		return nil, err
	case opJSON:
		return s.callJSON(r)
	case opModule:
		return nil, s.runModule(r.name)
	case opRun:
		if r.program != nil {
			return s.resultOf(s.runMain(r.program, s.config.Snippet))
		}
		return s.resultOf(s.runSource(r.name, r.source))
	case opSet:
		return nil, s.define(s.main, nil, membersOf("", map[string]any{r.name: r.args[0]}))
	}
	return nil, errors.New("gopy: a host function cannot resume the session that has called it")
}

func (s *Session) callRequested(r *request, args []any) (any, error) {
	if r.function == nil {
		fn, err := s.global(r.name)
		if err != nil {
			return nil, err
		}
		return s.call(fn, args)
	} else if fn := r.function.handle.Value(); fn.Present() {
		return s.call(fn, args)
	}
	return nil, ErrClosed
}

func (s *Session) evaluate(expression script) (any, error) {
	s.printing = false
	expression.text = strings.TrimLeft(expression.text, " \t")
	p, err := s.parse("<string>", expression, ast.Eval)
	if err != nil {
		return nil, err
	}
	v, err := s.run(p)
	if err != nil {
		return nil, err
	}
	return s.formed(v, "result")
}
