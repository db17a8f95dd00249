package sys

import "github.com/gopy/gopy/object"

// audit is the only source of events but addAuditHook: the interpreter raises none of its own.
func audit(t *object.Thread, _ object.Value, args object.Args) (object.Value, error) {
	if args[0].Str() == nil {
		return object.Value{}, t.Raise(object.TypeError, "expected str for argument 'event', not %s", args[0].TypeName())
	}
	hooks := object.State[State](t).auditHooks
	if hooks == nil {
		return object.None, nil
	}
	details, err := t.NewTuple(object.TupleType, args[1:])
	if err != nil {
		return object.Value{}, err
	}
	t.Push(details)
	return object.None, t.Each(hooks.Value(), func(hook object.Value) error {
		_, err := t.Call(hook, args[0], details)
		return err
	})
}

// addAuditHook lets the earlier hooks veto the new one, silently, by raising an Exception.
func addAuditHook(t *object.Thread, self object.Value, args object.Args) (object.Value, error) {
	switch _, err := audit(t, self, object.Args{t.Str("sys.addaudithook")}); {
	case object.IsRaised(err, object.ExceptionType):
		return object.None, nil
	case err != nil:
		return object.Value{}, err
	}
	state := object.State[State](t)
	if state.auditHooks == nil {
		state.auditHooks = t.NewList()
	}
	return object.None, state.auditHooks.Append(t, args[0])
}
