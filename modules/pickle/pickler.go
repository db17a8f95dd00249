package pickle

import "github.com/gopy/gopy/object"

var picklerType = object.NewType("_pickle.Pickler", object.Subclassable|object.InstanceDict|object.WeakReferable, object.ObjectType)

// A pickler is what lasts from one dump to the next.
type pickler struct {
	object.Native
	write, bufferCallback object.Value // Each may be absent.
	memo                  written
	protocol              int
	oldNames, fast        bool
}

func picklerClass() *object.Class {
	return &object.Class{
		Type: picklerType,
		Doc:  "Writes objects to a binary file.",
		New: object.Method{Params: "*args, **kwargs", Func: func(t *object.Thread, class object.Value, _ object.Args) (object.Value, error) {
			return object.New[pickler](t, class.Class()).Value(), nil
		}},
		Methods: object.Methods{
			{Name: "__init__", Params: "file, protocol=None, fix_imports=True, buffer_callback=None", Func: picklerInit},
			{Name: "clear_memo", Func: picklerClearMemo},
			{Name: "dump", Params: "obj, /", Func: picklerDump},
			{Name: "persistent_id", Params: "obj, /", Func: func(*object.Thread, object.Value, object.Args) (object.Value, error) {
				return object.None, nil
			}},
		},
		Getters: object.Getters{
			{Name: "bin", Get: func(_ *object.Thread, self object.Value) (object.Value, error) {
				return object.Int(min(object.As[pickler](self).protocol, 1)), nil
			}},
			{Name: "fast", Get: picklerFast, Set: func(t *object.Thread, self, v object.Value) (err error) {
				object.As[pickler](self).fast, err = t.Truth(v)
				return err
			}},
			memoAttribute(picklerMemoType),
		},
	}
}

// Trace implements object.Tracer.
func (p *pickler) Trace(c *object.Census) {
	c.VisitAll([]object.Value{p.write, p.bufferCallback, p.memo.objects})
	c.Add(len(p.memo.slots) * slotBytes)
}

// configure takes the file, which may be absent, and the protocol, fix_imports and buffer_callback.
func (p *pickler) configure(t *object.Thread, file object.Value, options object.Args) (err error) {
	protocol := defaultProtocol
	if options[0].Given() {
		if protocol, err = t.ToInt(options[0]); err != nil {
			return err
		}
	}
	if protocol > highestProtocol {
		return t.Raise(object.ValueError, "pickle protocol must be <= %d", highestProtocol)
	} else if protocol < 0 {
		protocol = highestProtocol
	}
	fixImports, err := t.Truth(options[1])
	if err != nil {
		return err
	}
	var write, callback object.Value
	if file.Present() {
		if write, err = attribute(t, file, "write"); err != nil {
			return err
		} else if write.Absent() {
			return t.Raise(object.TypeError, "file must have a 'write' attribute")
		}
	}
	if options[2].Given() {
		if callback = options[2]; protocol < 5 {
			return t.Raise(object.ValueError, "buffer_callback needs protocol >= 5")
		}
	}
	p.write, p.bufferCallback, p.memo = write, callback, written{}
	p.protocol, p.oldNames, p.fast = protocol, fixImports && protocol < 3, false
	return nil
}

func picklerInit(t *object.Thread, self object.Value, args object.Args) (object.Value, error) {
	return object.None, object.As[pickler](self).configure(t, args[0], args[1:])
}

func picklerClearMemo(_ *object.Thread, self object.Value, _ object.Args) (object.Value, error) {
	object.As[pickler](self).memo = written{}
	return object.None, nil
}

func picklerFast(_ *object.Thread, self object.Value) (object.Value, error) {
	if object.As[pickler](self).fast {
		return object.Int(1), nil
	}
	return object.Int(0), nil
}

func picklerDump(t *object.Thread, self object.Value, args object.Args) (_ object.Value, err error) {
	p := object.As[pickler](self)
	if p.write.Absent() {
		return object.Value{}, t.Raise(picklingError, "Pickler.__init__() was not called by %s.__init__()", self.TypeName())
	}
	w := p.newWriter(t)
	if w.persistentID, err = override(t, self, "persistent_id"); err != nil {
		return object.Value{}, err
	}
	if w.reducerOverride, err = attribute(t, self, "reducer_override"); err != nil {
		return object.Value{}, err
	}
	if w.dispatchTable, err = attribute(t, self, "dispatch_table"); err != nil {
		return object.Value{}, err
	}
	return object.None, w.dump(args[0])
}
