package eval

import (
	"github.com/gopy/gopy/object"
	"github.com/gopy/gopy/object/exceptions"
)

// handleGroup runs the except* clauses for e. Its state is a list: what is still unhandled,
// what the current clause caught, and then what the clauses have raised.
func (n *tryExcept) handleGroup(f *frame, e *object.Exception) error {
	t, phase := f.t, f.phase()
	state := t.AdoptList([]Value{e.Value(), object.None})
	if f.resuming {
		state = f.restore().List()
	}
	t.Push(state.Value())
	for ; phase/2 < len(n.handlers); phase = phase&^1 + 2 {
		h := &n.handlers[phase/2]
		if phase%2 == 0 {
			class, err := h.class.eval(f)
			if err != nil {
				return f.savePhase(f.save(err, state.Value()), phase)
			}
			if state.Items[1], state.Items[0], err = splitFor(f, state.Items[0], class); err != nil {
				return f.fail(h.at, err)
			}
		}
		caught := state.Items[1]
		if caught.IsNone() {
			continue
		}
		_, err := f.handling(caught.Exception(), func() (flow, error) { return h.run(f, caught) })
		if raised := object.AsException(err); raised != nil {
			err = f.check(h.at, state.Append(t, t.Pair(raised.Value(), object.Bool(raised.Value() == caught && sameOrigin(raised, e)))))
		}
		if err != nil {
			return f.savePhase(f.save(err, state.Value()), phase|1)
		}
	}
	return regroup(t, e, state.Items[0], state.Items[2:])
}

func sameOrigin(a, b *object.Exception) bool {
	return a.Traceback == b.Traceback && a.Cause == b.Cause && a.Context == b.Context
}

// splitFor divides an exception, or None, into what an except* clause catches and the rest.
func splitFor(f *frame, v, classes Value) (caught, rest Value, err error) {
	t := f.t
	if _, err := catches(t, classes, object.BaseException); err != nil {
		return v, v, err
	}
	list := []Value{classes}
	if classes.Tuple() != nil {
		list = classes.Tuple().Items
	}
	for _, class := range list {
		if class.Class().Inherits(object.BaseExceptionGroup) {
			return v, v, t.Raise(object.TypeError, "catching ExceptionGroups with except* is not allowed. Use except instead.")
		}
		if err := t.Spend(1); err != nil {
			return v, v, err
		}
	}
	whole, err := catches(t, classes, v.Type())
	switch isGroup := v.IsA(object.BaseExceptionGroup); {
	case whole && isGroup || err != nil:
		return v, object.None, err
	case whole:
		caught, err = t.Call(object.BaseExceptionGroup.Value(), object.EmptyStr, t.Tuple(v))
		if err == nil {
			caught.Exception().Traceback = newTraceback(f.t, f.escape(), f.site, Value{})
		}
		return caught, object.None, err
	case !isGroup:
		return object.None, v, nil
	}
	pair, err := t.CallMethod(v, "split", classes)
	if err != nil {
		return v, v, err
	}
	isSide := func(v Value) bool { return v.IsNone() || v.Exception() != nil }
	if sides := pair.Tuple(); sides != nil && len(sides.Items) >= 2 && isSide(sides.Items[0]) && isSide(sides.Items[1]) {
		return sides.Items[0], sides.Items[1], nil
	}
	return v, v, t.Raise(object.TypeError, "%s.split must return a 2-tuple of exceptions or None", v.TypeName())
}

// regroup returns what a try statement raises after its except* clauses. Each of raised is a
// pair: an exception, and whether a bare raise raised it again.
func regroup(t *object.Thread, original *object.Exception, unhandled Value, raised []Value) error {
	fresh, kept := t.NewList(), []Value{unhandled}
	for _, pair := range raised {
		if items := pair.Tuple().Items; items[1] == object.True {
			kept = append(kept, items[0])
		} else if err := fresh.Append(t, items[0]); err != nil {
			return err
		}
	}
	rest := unhandled
	if len(kept) > 1 {
		leaves := map[Value]bool{}
		for ; len(kept) > 0; kept = kept[1:] {
			if v := kept[0]; v.IsA(object.BaseExceptionGroup) && !leaves[v] {
				kept = append(kept, v.Field(1).Tuple().Items...)
			}
			leaves[kept[0]] = true
			if err := t.Spend(1); err != nil {
				return err
			}
		}
		var err error
		rest, _, err = exceptions.SplitFunc(t, original.Value(), func(e *object.Exception) bool {
			return leaves[e.Value()] && !e.Value().IsA(object.BaseExceptionGroup)
		})
		if err != nil {
			return err
		}
	}
	if !rest.IsNone() {
		if err := fresh.Append(t, rest); err != nil {
			return err
		}
	}
	switch len(fresh.Items) {
	case 0:
		return nil
	case 1:
		return fresh.Items[0].Exception()
	}
	group, err := t.Call(object.BaseExceptionGroup.Value(), object.EmptyStr, fresh.Value())
	if err != nil {
		return err
	}
	return group.Exception()
}
