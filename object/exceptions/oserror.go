package exceptions

import "github.com/gopy/gopy/object"

// The fields of OSError.
const (
	osErrno = iota
	osMessage
	osFile
	osOtherFile
	osWritten
)

func osErrorClass() *object.Class {
	return &object.Class{
		Type: object.OSError,
		New:  object.Method{Params: anyArguments, Func: osErrorNew},
		Methods: object.Methods{
			{Name: "__init__", Params: "*args, **kwargs", Func: osErrorInit},
			{Name: "__reduce__", Func: osErrorReduce},
			{Name: "__str__", Func: osErrorStr},
		},
		Getters: object.Getters{{Name: "characters_written", Get: charactersWritten, Set: setCharactersWritten, Deletable: true}},
	}
}

// classForErrno goes by Linux's numbers, which scripts see on every host.
func classForErrno(errno int64) *object.Type {
	switch errno {
	case 1, 13:
		return object.PermissionError
	case 2:
		return object.FileNotFoundError
	case 3:
		return object.ProcessLookupError
	case 4:
		return object.InterruptedError
	case 10:
		return object.ChildProcessError
	case 11, 114, 115:
		return object.BlockingIOError
	case 17:
		return object.FileExistsError
	case 20:
		return object.NotADirectoryError
	case 21:
		return object.IsADirectoryError
	case 32, 108:
		return object.BrokenPipeError
	case 103:
		return object.ConnectionAbortedError
	case 104:
		return object.ConnectionResetError
	case 110:
		return object.TimeoutError
	case 111:
		return object.ConnectionRefusedError
	}
	return object.OSError
}

// fillsInInit reports whether a class overrides __init__ alone, whose arguments __new__ must not read.
func fillsInInit(t *object.Thread, class *object.Type) bool {
	return !class.Inherited(t, object.SlotInit, object.OSError) && class.Inherited(t, object.SlotNew, object.OSError)
}

func osErrorNew(t *object.Thread, class object.Value, args object.Args) (object.Value, error) {
	typ := class.Class()
	if typ == object.OSError && len(args) >= 3 && len(args) <= 6 {
		if errno, ok := args[1].AsInt64(); ok {
			typ = classForErrno(errno)
		}
	}
	self := t.NewError(typ).Value()
	if fillsInInit(t, typ) {
		return self, nil
	}
	t.Push(self)
	return self, fillOSError(t, self.Exception(), args)
}

func osErrorInit(t *object.Thread, self object.Value, args object.Args) (object.Value, error) {
	if !fillsInInit(t, self.Type()) {
		return object.None, nil
	}
	return object.None, fillOSError(t, self.Exception(), args)
}

func fillOSError(t *object.Thread, e *object.Exception, args object.Args) error {
	if args[0].Present() {
		return t.Raise(object.TypeError, "%s() takes no keyword arguments", e.Type().FullName)
	}
	args = args[1:]
	if len(args) < 2 || len(args) > 5 {
		return storeArgs(t, e, args)
	}
	*e.Field(osErrno), *e.Field(osMessage) = args[0], args[1]
	switch {
	case len(args) == 2 || args[2].IsNone():
	case e.Type() == object.BlockingIOError && t.IsReal(args[2]):
		if err := setCharactersWritten(t, e.Value(), args[2]); err != nil {
			return err
		}
	default:
		*e.Field(osFile) = args[2]
		if len(args) == 5 && args[4].Given() {
			*e.Field(osOtherFile) = args[4]
		}
		args = args[:2]
	}
	return storeArgs(t, e, args)
}

func osErrorStr(t *object.Thread, self object.Value, args object.Args) (object.Value, error) {
	if self.Field(osFile).Absent() && (self.Field(osErrno).Absent() || self.Field(osMessage).Absent()) {
		return baseStr(t, self, args)
	}
	b := t.NewBuilder()
	for field, before := range [...]string{"[Errno ", "] ", ": ", " -> "} {
		v, show := *self.Field(field), t.String
		if field >= osFile {
			if show = t.Repr; v.Absent() {
				break
			}
		}
		text, err := show(v.Or(object.None))
		if err != nil {
			return object.Value{}, err
		}
		b.Add(before)
		b.Add(text)
	}
	return b.Str()
}

func osErrorReduce(t *object.Thread, self object.Value, _ object.Args) (object.Value, error) {
	all := self.Exception().Args.Items
	if file := *self.Field(osFile); len(all) == 2 && file.Present() {
		all = []object.Value{all[0], all[1], file}
		if other := *self.Field(osOtherFile); other.Present() {
			all = append(all, object.None, other)
		}
	}
	return reduceWith(t, self, t.Tuple(all...))
}

func charactersWritten(t *object.Thread, self object.Value) (object.Value, error) {
	if self.Field(osWritten).Absent() {
		return object.Value{}, t.Raise(object.AttributeError, "characters_written")
	}
	return *self.Field(osWritten), nil
}

func setCharactersWritten(t *object.Thread, self, v object.Value) error {
	if v.Absent() {
		_, err := charactersWritten(t, self)
		*self.Field(osWritten) = v
		return err
	}
	n, err := t.ToSize(v, object.ValueError)
	if err != nil {
		return err
	}
	*self.Field(osWritten) = object.Int(n)
	return nil
}
