package pickle

import "github.com/gopy/gopy/object"

var (
	picklerMemoType   = object.NewType("_pickle.PicklerMemoProxy", 0, object.ObjectType)
	unpicklerMemoType = object.NewType("_pickle.UnpicklerMemoProxy", 0, object.ObjectType)
)

// A memo is a written or a stored.
type memo interface {
	dict(t *object.Thread) (object.Value, error)
	fill(t *object.Thread, d *object.Dict) error
}

// A memoProxy is the attribute memo of a Pickler or an Unpickler.
type memoProxy struct {
	object.Native
	owner object.Value
}

func memoOf(owner object.Value) memo {
	if p := object.As[pickler](owner); p != nil {
		return &p.memo
	}
	return &object.As[unpickler](owner).memo
}

func memoProxyClass(typ *object.Type) *object.Class {
	return &object.Class{
		Type: typ, Hidden: true, Unhashable: true,
		Methods: object.Methods{
			{Name: "__reduce__", Func: memoReduce},
			{Name: "clear", Func: memoClear},
			{Name: "copy", Func: memoCopy},
		},
	}
}

func memoClear(t *object.Thread, self object.Value, _ object.Args) (object.Value, error) {
	return object.None, memoOf(object.As[memoProxy](self).owner).fill(t, t.NewDict())
}

func memoCopy(t *object.Thread, self object.Value, _ object.Args) (object.Value, error) {
	return memoOf(object.As[memoProxy](self).owner).dict(t)
}

func memoReduce(t *object.Thread, self object.Value, _ object.Args) (object.Value, error) {
	contents, err := memoCopy(t, self, nil)
	if err != nil {
		return object.Value{}, err
	}
	return t.Pair(object.DictType.Value(), t.Tuple(contents)), nil
}

// memoAttribute declares the attribute whose values are of the type proxyType.
func memoAttribute(proxyType *object.Type) object.Getter {
	return object.Getter{
		Name: "memo",
		Get: func(t *object.Thread, self object.Value) (object.Value, error) {
			proxy := object.New[memoProxy](t, proxyType)
			proxy.owner = self
			return proxy.Value(), nil
		},
		Set: func(t *object.Thread, self, v object.Value) (err error) {
			if v.Type() == proxyType {
				if v, err = memoCopy(t, v, nil); err != nil {
					return err
				}
			} else if v.Dict() == nil {
				article := "a"
				if proxyType == unpicklerMemoType {
					article = "an"
				}
				return t.Raise(object.TypeError, "'memo' attribute must be %s %s object or dict, not %s", article, proxyType.Name, v.TypeName())
			}
			return memoOf(self).fill(t, v.Dict())
		},
	}
}
