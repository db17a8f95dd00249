package gopy

import (
	"errors"

	"github.com/gopy/gopy/eval"
	"github.com/gopy/gopy/eval/report"
	"github.com/gopy/gopy/internal/host/crossing"
	"github.com/gopy/gopy/object"
)

// await runs the coroutine of a program that awaits at its top level. Its tracebacks begin with the program.
func (s *Session) await(coroutine object.Value) (object.Value, error) {
	t := s.t
	t.Push(coroutine)
	run, err := t.ImportFrom("asyncio._host", "run")
	if err != nil {
		return run, err
	}
	v, err := t.Call(run, coroutine, object.Bool(s.ending && !s.owing))
	if e := object.AsException(err); e != nil {
		e.Traceback = eval.BelowLibrary(e.Traceback)
	} else if stop := t.Stopped(); stop != nil {
		traceback, _ := stop.Traceback.(object.Value)
		stop.Traceback = eval.BelowLibrary(traceback)
	}
	return v, err
}

// resultOf returns what a program that gave v and err has for the host. That is nothing unless it is a snippet.
func (s *Session) resultOf(v object.Value, err error) (any, error) {
	if err != nil || !s.config.Snippet {
		return nil, err
	} else if s.form == crossing.AsJSON {
		return s.snippetToJSON(v)
	}
	s.t.Push(v)
	mark := s.t.Mark()
	s.transient = s.ending
	value, err := s.formed(v, "result")
	if s.transient = false; cannotCross(err) {
		s.t.Release(mark)
		return s.printableRepr(v)
	}
	return value, err
}

func (s *Session) printableRepr(v object.Value) (any, error) {
	s.t.Push(v)
	text, err := s.repr(v)
	if err != nil {
		return nil, err
	}
	return report.Printable(text.Str().String()), nil
}

// snippetToJSON is toJSON for the value of a snippet.
func (s *Session) snippetToJSON(v object.Value) (any, error) {
	value, err := s.toJSON(v)
	if !cannotCross(err) {
		return value, err
	}
	text, err := s.repr(v)
	if err != nil {
		return nil, err
	}
	return s.toJSON(text)
}

// repr falls back on the repr of object, so that it fails only with a stop.
func (s *Session) repr(v object.Value) (object.Value, error) {
	text, err := s.t.ReprValue(v)
	if object.AsException(err) != nil {
		return s.t.DefaultRepr(v), nil
	}
	return text, err
}

func cannotCross(err error) bool {
	_, refused := errors.AsType[*ValueError](err)
	return refused || object.AsException(err) != nil
}
