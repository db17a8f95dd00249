package eval

import "github.com/gopy/gopy/object"

type raiseStmt struct {
	exception, cause expr
	at               site
}

func (n *raiseStmt) exec(f *frame) (flow, error) {
	t := f.t
	if n.exception == nil {
		if t.Handled == nil {
			return flowNext, f.raise(n.at, object.RuntimeError, "No active exception to reraise")
		}
		return flowNext, t.Handled
	}
	v, err := n.exception.eval(f)
	var cause Value
	if t.Push(v); n.cause != nil && err == nil {
		cause, err = n.cause.eval(f)
	}
	if err != nil {
		return flowNext, err
	}
	e, err := asException(t, v, "exceptions")
	if cause.Present() && err == nil {
		var because *object.Exception
		if !cause.IsNone() {
			because, err = asException(t, cause, "exception causes")
		}
		e.Cause, e.SuppressContext = because, true
	}
	if err == nil {
		err = t.Throw(e)
	}
	return flowNext, f.fail(n.at, err)
}

// asException returns an exception, or an instance of an exception class.
func asException(t *object.Thread, v Value, what string) (*object.Exception, error) {
	if e := v.Exception(); e != nil {
		return e, nil
	}
	if !isExceptionClass(v) {
		return nil, t.Raise(object.TypeError, "%s must derive from BaseException", what)
	}
	made, err := t.Call(v)
	if err != nil {
		return nil, err
	}
	if made.Exception() == nil {
		return nil, t.Raise(object.TypeError, "calling <class '%s'> should have returned an instance of BaseException, not <class '%s'>",
			v.Class().QualifiedName(t), made.Type().QualifiedName(t))
	}
	return made.Exception(), nil
}

type assertStmt struct {
	test    cond
	message expr
	at      site
}

func (n *assertStmt) exec(f *frame) (flow, error) {
	if ok, err := n.test.test(f); ok || err != nil {
		return flowNext, err
	}
	var args []Value
	if n.message != nil {
		message, err := n.message.eval(f)
		if err != nil {
			return flowNext, err
		}
		args = append(args, message)
	}
	return flowNext, f.fail(n.at, f.t.RaiseWith(object.AssertionError, args...))
}
