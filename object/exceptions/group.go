package exceptions

import (
	"github.com/gopy/gopy/object"
)

func groupClass() *object.Class {
	return &object.Class{
		Type: object.BaseExceptionGroup, Generic: true,
		New: object.Method{Params: anyArguments, Func: groupNew},
		Methods: object.Methods{
			initializer(nil),
			{Name: "__repr__", Func: groupRepr},
			{Name: "__str__", Func: groupStr},
			{Name: "derive", Params: "excs, /", Func: func(t *object.Thread, self object.Value, args object.Args) (object.Value, error) {
				return t.Call(object.BaseExceptionGroup.Value(), groupMessage(self), args[0])
			}},
			{Name: "split", Params: "matcher_value, /", Func: groupSplit},
			{Name: "subgroup", Params: "matcher_value, /", Func: groupSubgroup},
		},
		Getters: object.Getters{
			{Name: "exceptions", Get: func(_ *object.Thread, self object.Value) (object.Value, error) { return groupMembers(self), nil }},
			{Name: "message", Get: func(_ *object.Thread, self object.Value) (object.Value, error) { return groupMessage(self), nil }},
		},
	}
}

func groupMessage(group object.Value) object.Value { return group.Field(0).Or(object.EmptyStr) }

func groupMembers(group object.Value) object.Value { return group.Field(1).Or(object.EmptyTuple) }

func groupNew(t *object.Thread, class object.Value, args object.Args) (object.Value, error) {
	args = args[1:]
	if len(args) != 2 {
		return object.Value{}, t.Raise(object.TypeError, "BaseExceptionGroup.__new__() takes exactly 2 arguments (%d given)", len(args))
	}
	if _, err := t.ToText(args[0], "BaseExceptionGroup.__new__() argument 1"); err != nil {
		return object.Value{}, err
	}
	if !t.IsSequence(args[1]) {
		return object.Value{}, t.Raise(object.TypeError, "second argument (exceptions) must be a sequence")
	}
	members, err := t.Call(object.TupleType.Value(), args[1])
	if err != nil {
		return object.Value{}, err
	}
	if len(members.Tuple().Items) == 0 {
		return object.Value{}, t.Raise(object.ValueError, "second argument (exceptions) must be a non-empty sequence")
	}
	ordinary := true
	for i, member := range members.Tuple().Items {
		if member.Exception() == nil {
			return object.Value{}, t.Raise(object.ValueError, "Item %d of second argument (exceptions) is not an exception", i)
		}
		ordinary = ordinary && member.IsA(object.ExceptionType)
	}
	typ := class.Class()
	switch {
	case ordinary && typ == object.BaseExceptionGroup:
		typ = object.ExceptionGroup
	case !ordinary && typ == object.ExceptionGroup:
		return object.Value{}, t.Raise(object.TypeError, "Cannot nest BaseExceptions in an ExceptionGroup")
	case !ordinary && typ.Inherits(object.ExceptionType):
		return object.Value{}, t.Raise(object.TypeError, "Cannot nest BaseExceptions in '%s'", typ.FullName)
	}
	e := t.NewError(typ, args...)
	*e.Field(0), *e.Field(1) = args[0], members
	return e.Value(), nil
}

// groupRepr shows the members that the group was made with, in the kind of sequence that it was given.
func groupRepr(t *object.Thread, self object.Value, _ object.Args) (_ object.Value, err error) {
	members := groupMembers(self)
	switch given := self.Exception().Args.Items; {
	case len(given) != 2 || given[1].Tuple() != nil:
	case given[1].List() == nil:
		members = given[1]
	default:
		if members, err = t.Call(object.ListType.Value(), members); err != nil {
			return object.Value{}, err
		}
	}
	t.Push(members)
	b := t.NewBuilder()
	b.Add(self.Type().Name + "(")
	if err := b.AddRepr(groupMessage(self)); err != nil {
		return object.Value{}, err
	}
	b.Add(", ")
	if err := b.AddRepr(members); err != nil {
		return object.Value{}, err
	}
	b.Add(")")
	return b.Str()
}

func groupStr(t *object.Thread, self object.Value, _ object.Args) (object.Value, error) {
	message, err := t.String(groupMessage(self))
	n := len(groupMembers(self).Tuple().Items)
	return t.Sprintf("%s (%d sub-exception%s)", message, n, object.Plural(n)), err
}

func groupSplit(t *object.Thread, self object.Value, args object.Args) (object.Value, error) {
	match, rest, err := Split(t, self, args[0])
	if err != nil {
		return object.Value{}, err
	}
	return t.Tuple(match, rest), nil
}

func groupSubgroup(t *object.Thread, self object.Value, args object.Args) (object.Value, error) {
	matches, err := matcher(t, args[0])
	if err != nil {
		return object.Value{}, err
	}
	sides, err := partition(t, self, matches, 1)
	return sides[0], err
}

// Split is BaseExceptionGroup.split. A side that is empty is None. The results are rooted
// until the running built-in returns.
func Split(t *object.Thread, group, condition object.Value) (match, rest object.Value, err error) {
	matches, err := matcher(t, condition)
	if err != nil {
		return object.Value{}, object.Value{}, err
	}
	sides, err := partition(t, group, matches, 2)
	return sides[0], sides[1], err
}

// SplitFunc is Split with a condition that is written in Go.
func SplitFunc(t *object.Thread, group object.Value, matches func(*object.Exception) bool) (match, rest object.Value, err error) {
	sides, err := partition(t, group, func(e object.Value) (bool, error) { return matches(e.Exception()), nil }, 2)
	return sides[0], sides[1], err
}

func matcher(t *object.Thread, condition object.Value) (func(object.Value) (bool, error), error) {
	if condition.Class() == nil && t.Callable(condition) {
		return func(e object.Value) (bool, error) {
			verdict, err := t.Call(condition, e)
			if err != nil {
				return false, err
			}
			return t.Truth(verdict)
		}, nil
	}
	types := []object.Value{condition}
	if condition.Type() == object.TupleType {
		types = condition.Tuple().Items
	}
	for _, typ := range types {
		if typ.Class() == nil || !typ.Class().Inherits(object.BaseException) {
			return nil, t.Raise(object.TypeError, "expected an exception type, a tuple of exception types, or a callable (other than a class)")
		}
		if err := t.Spend(1); err != nil {
			return nil, err
		}
	}
	return func(e object.Value) (bool, error) {
		for _, typ := range types {
			if err := t.Spend(1); err != nil || e.IsA(typ.Class()) {
				return err == nil, err
			}
		}
		return false, nil
	}, nil
}

// partition returns what matches and, if count is 2, the rest.
func partition(t *object.Thread, e object.Value, matches func(object.Value) (bool, error), count int) ([2]object.Value, error) {
	sides := [2]object.Value{object.None, object.None}
	if whole, err := matches(e); whole || err != nil {
		return [2]object.Value{e, object.None}, err
	}
	if !e.IsA(object.BaseExceptionGroup) {
		return [2]object.Value{object.None, e}, nil
	}
	if err := t.Enter(" in exceptiongroup_split_recursive"); err != nil {
		return sides, err
	}
	defer t.Leave()
	lists := [2]*object.List{t.NewList(), t.NewList()}
	err := t.Each(groupMembers(e), func(member object.Value) error {
		parts, err := partition(t, member, matches, count)
		for i := 0; i < count && err == nil; i++ {
			if parts[i].Given() {
				err = lists[i].Append(t, parts[i])
			}
		}
		return err
	})
	for i := 0; i < count && err == nil; i++ {
		if len(lists[i].Items) > 0 {
			sides[i], err = derive(t, e, lists[i].Value())
		}
	}
	return sides, err
}

// derive returns a group of members with the traceback, links and notes of original.
func derive(t *object.Thread, original, members object.Value) (object.Value, error) {
	v, err := t.CallMethod(original, "derive", members)
	if err != nil {
		return object.Value{}, err
	}
	if !v.IsA(object.BaseExceptionGroup) {
		return object.Value{}, t.Raise(object.TypeError, "derive must return an instance of BaseExceptionGroup")
	}
	from, to := original.Exception(), v.Exception()
	to.Traceback, to.Context, to.Cause, to.SuppressContext = from.Traceback.Or(to.Traceback), from.Context, from.Cause, true
	notes, err := t.OptionalAttr(original, "__notes__")
	if notes.Absent() || !t.IsSequence(notes) {
		return v, err
	}
	if notes, err = t.Call(object.ListType.Value(), notes); err != nil {
		return object.Value{}, err
	}
	return v, t.SetAttr(v, "__notes__", notes)
}
