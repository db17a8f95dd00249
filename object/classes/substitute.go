package classes

import (
	"slices"

	"github.com/gopy/gopy/object"
)

// This file fills the type variables of an alias or a union. They are Python objects, known
// by their __typing_subst__ and __typing_prepare_subst__.

// typeVariables returns the tuple of the variables in args, which it keeps in *cache.
func typeVariables(t *object.Thread, args object.Value, cache *object.Value) (object.Value, error) {
	if cache.Present() {
		return *cache, nil
	}
	found := t.NewList()
	for _, arg := range args.Tuple().Items {
		hook, inner, err := inspectArgument(t, arg)
		if err == nil {
			err = t.Spend(1)
		}
		if err != nil {
			return object.Value{}, err
		}
		if hook.Present() {
			inner = []object.Value{arg}
		}
		for _, variable := range inner {
			if err := t.Spend(1 + len(found.Items)/8); err != nil {
				return object.Value{}, err
			}
			if !slices.Contains(found.Items, variable) {
				if err := found.Append(t, variable); err != nil {
					return object.Value{}, err
				}
			}
		}
	}
	*cache = t.Tuple(found.Items...)
	return *cache, nil
}

// inspectArgument returns the __typing_subst__ of a variable, or the variables inside anything else.
func inspectArgument(t *object.Thread, arg object.Value) (hook object.Value, inner []object.Value, err error) {
	if arg.Class() != nil {
		return object.Value{}, nil, nil
	}
	if hook, err = t.OptionalAttr(arg, "__typing_subst__"); hook.Present() || err != nil {
		return hook, nil, err
	}
	parameters, err := t.OptionalAttr(arg, "__parameters__")
	if t.Push(parameters); parameters.Present() && parameters.Tuple() != nil {
		inner = parameters.Tuple().Items
	}
	return object.Value{}, inner, err
}

// spreadArguments returns what is between the brackets as a tuple, with *tuple[a, b] opened.
func spreadArguments(t *object.Thread, key object.Value) (object.Value, error) {
	items, spread := []object.Value{key}, t.NewList()
	if key.Tuple() != nil {
		items = key.Tuple().Items
	}
	for _, item := range items {
		parts := []object.Value{item}
		if item.Class() == nil {
			inner, err := t.OptionalAttr(item, "__typing_unpacked_tuple_args__")
			if err != nil {
				return object.Value{}, err
			}
			if tuple := inner.Or(object.None).Tuple(); tuple != nil && (len(tuple.Items) == 0 || tuple.Items[len(tuple.Items)-1] != object.Ellipsis) {
				parts = tuple.Items
			}
		}
		if err := spread.AppendAll(t, parts); err != nil {
			return object.Value{}, err
		}
	}
	return t.NewTuple(object.TupleType, spread.Items)
}

// matchArguments returns one value for each of variables.
func matchArguments(t *object.Thread, self object.Value, variables []object.Value, key object.Value) ([]object.Value, error) {
	if len(variables) == 0 {
		return nil, t.RaiseRepr(object.TypeError, "%s is not a generic class", self)
	}
	given, err := spreadArguments(t, key)
	if err != nil {
		return nil, err
	}
	for _, variable := range variables {
		t.Push(given)
		prepare, err := t.OptionalAttr(variable, "__typing_prepare_subst__")
		if err != nil {
			return nil, err
		}
		if !prepare.Given() {
			continue
		}
		if given, err = t.Call(prepare, self, given); err != nil {
			return nil, err
		}
		if given.Tuple() == nil {
			given = t.Tuple(given)
		}
	}
	t.Push(given)
	values := given.Tuple().Items
	if len(values) == len(variables) {
		return values, nil
	}
	amount := "few"
	if len(values) > len(variables) {
		amount = "many"
	}
	shown, err := t.Repr(self)
	if err != nil {
		return nil, err
	}
	return nil, t.Raise(object.TypeError, "Too %s arguments for %s; actual %d, expected %d", amount, shown, len(values), len(variables))
}

// substitute returns args with the values in key in place of parameters.
func substitute(t *object.Thread, self, args, parameters, key object.Value) (object.Value, error) {
	variables := parameters.Tuple().Items
	values, err := matchArguments(t, self, variables, key)
	if err != nil {
		return object.Value{}, err
	}
	result := t.NewList()
	for _, arg := range args.Tuple().Items {
		unpacked := object.Value{}
		if arg.Class() == nil {
			if unpacked, err = t.OptionalAttr(arg, "__typing_is_unpacked_typevartuple__"); err != nil {
				return object.Value{}, err
			}
		}
		filled, err := fillArgument(t, arg, variables, values)
		if err != nil {
			return object.Value{}, err
		}
		parts := []object.Value{filled}
		if unpacked == object.True && filled.Tuple() != nil {
			parts = filled.Tuple().Items
		}
		if err := result.AppendAll(t, parts); err != nil {
			return object.Value{}, err
		}
	}
	return t.NewTuple(object.TupleType, result.Items)
}

func fillArgument(t *object.Thread, arg object.Value, variables, values []object.Value) (object.Value, error) {
	hook, inner, err := inspectArgument(t, arg)
	if err != nil {
		return object.Value{}, err
	}
	if err := t.Spend((len(inner) + 1) * len(variables) / 8); err != nil {
		return object.Value{}, err
	}
	if at := slices.Index(variables, arg); hook.Present() && at >= 0 {
		return t.Call(hook, values[at])
	}
	if len(inner) == 0 {
		return arg, nil
	}
	key := t.NewList()
	for _, variable := range inner {
		parts := []object.Value{variable}
		if at := slices.Index(variables, variable); at >= 0 {
			parts[0] = values[at]
			if t.Iterable(variable) && values[at].Tuple() != nil {
				parts = values[at].Tuple().Items // A TypeVarTuple.
			}
		}
		if err := key.AppendAll(t, parts); err != nil {
			return object.Value{}, err
		}
	}
	return t.GetItem(arg, t.Tuple(key.Items...))
}
