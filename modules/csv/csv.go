// Package csv is _csv, the reader and the writer under Python's csv module. It is not for
// importing by hosts.
package csv

import (
	"github.com/gopy/gopy/object"
)

var errorType = object.NewExceptionType("_csv.Error", object.ExceptionType)

// Module describes _csv.
func Module() *object.ModuleDef {
	return &object.ModuleDef{
		Name: "_csv",
		Doc:  "Reading and writing of comma-separated values.",
		Functions: object.Methods{
			{Name: "_record", Params: "names, cells, restkey, restval, /", Func: makeRecord},
			{Name: "field_size_limit", Params: "new_limit=?", Func: fieldSizeLimit},
			{Name: "get_dialect", Params: "name", Func: getDialect},
			{Name: "list_dialects", Func: listDialects},
			{Name: "reader", Params: "iterable, dialect=?, /, **fmtparams", Func: newReader},
			{Name: "register_dialect", Params: "name, dialect=?, /, **fmtparams", Func: registerDialect},
			{Name: "unregister_dialect", Params: "name", Func: unregisterDialect},
			{Name: "writer", Params: "fileobj, dialect=?, /, **fmtparams", Func: newWriter},
		},
		Classes: []*object.Class{{Type: errorType}, dialectClass(), readerClass(), writerClass()},
		Init: func(t *object.Thread, m *object.Module) error {
			for i, name := range [...]string{"MINIMAL", "ALL", "NONNUMERIC", "NONE", "STRINGS", "NOTNULL"} {
				m.Add(t, "QUOTE_"+name, object.Int(i))
			}
			m.Add(t, "Reader", readerType.Value())
			m.Add(t, "Writer", writerType.Value())
			return nil
		},
	}
}

// settings is what a script has changed for all of its readers and writers.
type settings struct {
	dialects   *object.Dict
	fieldLimit int
}

func settingsOf(t *object.Thread) *settings {
	s := object.State[settings](t)
	if s.dialects == nil {
		s.dialects, s.fieldLimit = t.NewDict(), 128<<10
	}
	return s
}

// makeRecord returns a row as DictReader yields it.
func makeRecord(t *object.Thread, _ object.Value, args object.Args) (object.Value, error) {
	names, err := t.Items(args[0])
	if err != nil {
		return object.Value{}, err
	}
	cells, err := t.Items(args[1])
	if err != nil {
		return object.Value{}, err
	}
	d := t.NewDict()
	err = d.Reserve(t, len(names))
	for i := 0; i < len(names) && err == nil; i++ {
		cell := args[3]
		if i < len(cells) {
			cell = cells[i]
		}
		if err = d.Set(t, names[i], cell); err == nil {
			err = t.Spend(1)
		}
	}
	if len(cells) > len(names) && err == nil {
		rest := t.NewList()
		if err = rest.AppendAll(t, cells[len(names):]); err == nil {
			err = d.Set(t, args[2], rest.Value())
		}
	}
	return d.Value(), err
}

func fieldSizeLimit(t *object.Thread, _ object.Value, args object.Args) (object.Value, error) {
	s := settingsOf(t)
	old := object.Int(s.fieldLimit)
	if args[0].Absent() {
		return old, nil
	}
	if args[0].Type() != object.IntType {
		return object.Value{}, t.Raise(object.TypeError, "limit must be an integer")
	}
	limit, err := t.ToInt(args[0])
	if err == nil {
		s.fieldLimit = limit
	}
	return old, err
}

func getDialect(t *object.Thread, _ object.Value, args object.Args) (object.Value, error) {
	d, err := settingsOf(t).dialects.Get(t, args[0])
	if d.Absent() && err == nil {
		err = t.Raise(errorType, "unknown dialect")
	}
	return d, err
}

func listDialects(t *object.Thread, _ object.Value, _ object.Args) (object.Value, error) {
	return t.Call(object.ListType.Value(), settingsOf(t).dialects.Value())
}

func registerDialect(t *object.Thread, _ object.Value, args object.Args) (object.Value, error) {
	if args[0].Str() == nil {
		return object.Value{}, t.Raise(object.TypeError, "dialect name must be a string")
	}
	d, err := dialectOf(t, args[1], args[2])
	if err != nil {
		return object.Value{}, err
	}
	return object.None, settingsOf(t).dialects.Set(t, args[0], d.Value())
}

func unregisterDialect(t *object.Thread, _ object.Value, args object.Args) (object.Value, error) {
	d, err := settingsOf(t).dialects.Delete(t, args[0])
	if d.Absent() && err == nil {
		err = t.Raise(errorType, "unknown dialect")
	}
	return object.None, err
}
