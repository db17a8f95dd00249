package pickle

import "github.com/gopy/gopy/object"

var unpicklerType = object.NewType("_pickle.Unpickler", object.Subclassable|object.InstanceDict|object.WeakReferable, object.ObjectType)

// An unpickler is what lasts from one load to the next.
type unpickler struct {
	object.Native
	in               input
	memo             stored
	encoding, errors object.Value // For the strings of Python 2.
	buffers          object.Value // An iterator, or absent.
	protocol         int
	fixImports       bool
}

func unpicklerClass() *object.Class {
	return &object.Class{
		Type: unpicklerType,
		Doc:  "Reads objects from a binary file.",
		New:  object.Method{Params: "*args, **kwargs", Func: unpicklerNew},
		Methods: object.Methods{
			{Name: "__init__", Params: "file, " + loadOptions, Func: unpicklerInit},
			{Name: "find_class", Params: "module_name, global_name, /", Func: unpicklerFindClass},
			{Name: "load", Func: unpicklerLoad},
			{Name: "persistent_load", Params: "pid, /", Func: func(t *object.Thread, _ object.Value, _ object.Args) (object.Value, error) {
				return object.Value{}, noPersistentLoad(t)
			}},
		},
		Getters: object.Getters{memoAttribute(unpicklerMemoType)},
	}
}

// Trace implements object.Tracer.
func (u *unpickler) Trace(c *object.Census) {
	c.VisitAll([]object.Value{u.in.read, u.in.readline, u.in.peek, u.in.chunk, u.encoding, u.errors, u.buffers})
	if c.VisitDict(u.memo.others); u.memo.inOrder != nil {
		c.Visit(u.memo.inOrder.Value())
	}
}

func unpicklerNew(t *object.Thread, class object.Value, _ object.Args) (object.Value, error) {
	u := object.New[unpickler](t, class.Class())
	u.memo = newStored(t)
	return u.Value(), nil
}

func unpicklerInit(t *object.Thread, self object.Value, args object.Args) (object.Value, error) {
	u := object.As[unpickler](self)
	if err := u.configure(t, "Unpickler", args[1:]); err != nil {
		return object.Value{}, err
	}
	return object.None, u.in.open(t, args[0])
}

// configure takes the loadOptions of the function with that name.
func (u *unpickler) configure(t *object.Thread, function string, options object.Args) (err error) {
	if u.fixImports, err = t.Truth(options[0]); err != nil {
		return err
	}
	for i, name := range [...]string{"encoding", "errors"} {
		if options[1+i].Str() == nil {
			return t.WrongType(function+"() argument '"+name+"'", "str", options[1+i])
		}
	}
	u.encoding, u.errors, u.buffers, u.memo = options[1], options[2], object.Value{}, newStored(t)
	if options[3].Given() && options[3] != object.EmptyTuple {
		u.buffers, err = t.Iter(options[3])
	}
	return err
}

func unpicklerFindClass(t *object.Thread, self object.Value, args object.Args) (object.Value, error) {
	return object.As[unpickler](self).findGlobal(t, args[0], args[1])
}

func unpicklerLoad(t *object.Thread, self object.Value, _ object.Args) (object.Value, error) {
	u := object.As[unpickler](self)
	if u.in.read.Absent() {
		return object.Value{}, t.Raise(unpicklingError, "Unpickler.__init__() was not called by %s.__init__()", self.TypeName())
	}
	findClass, err := override(t, self, "find_class")
	if err != nil {
		return object.Value{}, err
	}
	persistentLoad, err := override(t, self, "persistent_load")
	if err != nil {
		return object.Value{}, err
	}
	return u.run(t, findClass, persistentLoad)
}

func noPersistentLoad(t *object.Thread) error {
	return t.Raise(unpicklingError, "A load persistent id instruction was encountered, but no persistent_load function was specified.")
}
