package sqlite3

import (
	"fmt"
	"strings"

	"github.com/gopy/gopy/object"
)

var statementType = object.NewType("_sqlite3.Statement", 0, object.ObjectType)

// How a column is fetched, if not as its own type.
const (
	textAsByteArray = 1 // For a text_factory, which must tell it from a blob.
	allAsBytes      = 2 // For a converter.
)

// A statement is a prepared statement. It is always one row ahead, so that it holds no lock after the last.
type statement struct {
	object.Native
	db             *database
	handle         int32
	running, ready bool
}

func statementClass() *object.Class {
	return &object.Class{
		Type: statementType,
		Methods: object.Methods{
			{Name: "close", Func: onStatement(statementClose)},
			{Name: "columns", Func: onStatement(statementColumns)},
			{Name: "parameters", Func: onStatement(statementParameters)},
			{Name: "readonly", Func: onStatement(statementReadOnly)},
			{Name: "reset", Func: onStatement(statementReset)},
			{Name: "row", Params: "modes, /", Func: onStatement(statementRow)},
			{Name: "rows", Params: "limit, /", Func: onStatement(statementRows)},
			{Name: "start", Params: "values, adapt, adapt_all, /", Func: onStatement(statementStart)},
		},
		Getters: object.Getters{{Name: "ready", Get: func(_ *object.Thread, self object.Value) (object.Value, error) {
			return object.Bool(object.As[statement](self).ready), nil
		}}},
	}
}

func onStatement(method func(t *object.Thread, s *statement, args object.Args) (object.Value, error)) object.Func {
	return func(t *object.Thread, self object.Value, args object.Args) (object.Value, error) {
		s := object.As[statement](self)
		return s.db.use(t, func() (object.Value, error) {
			switch {
			case s.running:
				return object.Value{}, misuse(t, "Recursive use of cursors not allowed.")
			case s.handle == 0:
				return object.Value{}, misuse(t, "Cannot operate on a closed cursor.")
			}
			s.running = true
			v, err := method(t, s, args)
			s.running = false
			return v, err
		})
	}
}

// prepare compiles the first statement of the C string at sql. The handle is 0 if there is none.
func (db *database) prepare(t *object.Thread, sql int32) (handle, rest int32, err error) {
	e := db.engine
	err = db.insist(t, func() int32 {
		return e.withResults(func(results int32) int32 {
			code := e.lib.Xsqlite3_prepare_v2(db.handle, sql, -1, results, results+4)
			if handle, rest = e.load(results), e.load(results+4); handle != 0 {
				db.children[handle] = false
			}
			return code
		})
	})
	if err != nil {
		_ = db.drop(&handle) // The first error is the one to tell.
	}
	return handle, rest, err
}

// withSQL calls use with a copy of sql in SQLite's memory.
func (db *database) withSQL(t *object.Thread, sql string, use func(address int32) error) error {
	const limitSQLLength = 1
	e, address, tooLong := db.engine, int32(0), false
	err := db.do(t, func() int32 {
		if tooLong = len(sql) > int(e.lib.Xsqlite3_limit(db.handle, limitSQLLength, -1)); tooLong {
			return codeOK
		}
		address = e.copyIn(sql)
		return codeNoMemory * flag(address == 0)
	})
	switch {
	case err != nil:
		return err
	case tooLong:
		return raiseFrom(t, "DataError", t.Str("query string is too large"))
	}
	err = use(address)
	if ended := e.call(db, func() { e.lib.Xsqlite3_free(address) }); err == nil {
		err = ended.failure
	}
	return err
}

// databasePrepare returns a statement, or None for an empty one, and the text that follows it.
func databasePrepare(t *object.Thread, db *database, args object.Args) (object.Value, error) {
	sql, err := toUTF8(t, args[0])
	if err != nil {
		return object.Value{}, err
	}
	if strings.Contains(sql, "\x00") {
		return object.Value{}, misuse(t, "the query contains a null character")
	}
	made := object.None
	err = db.withSQL(t, sql, func(address int32) error {
		handle, rest, err := db.prepare(t, address)
		if handle != 0 {
			s := object.New[statement](t, statementType)
			s.db, s.handle, made = db, handle, s.Value()
			t.OnCollect(made, statementCloser{})
		}
		sql = sql[min(uint(rest-address), uint(len(sql))):]
		return err
	})
	if err != nil {
		return object.Value{}, err
	}
	rest, err := fromText(t, object.BytesOf(sql))
	return t.Pair(made, rest.Or(object.None)), err
}

// databaseRun runs each statement of a script to its end.
func databaseRun(t *object.Thread, db *database, args object.Args) (object.Value, error) {
	sql, err := toName(t, args[0])
	if err != nil {
		return object.Value{}, err
	}
	return object.None, db.withSQL(t, sql, func(address int32) (err error) {
		for s := (statement{db: db}); err == nil; {
			if s.handle, address, err = db.prepare(t, address); s.handle == 0 {
				break
			}
			for err = db.insist(t, s.step); err == nil && s.ready; {
				err = db.perform(t, s.step)
			}
			if failure := db.do(t, s.finalize); err == nil {
				err = failure
			}
		}
		return err
	})
}

// step leaves a statement that a lock hinders as it is, for insist to go on with.
func (s *statement) step() int32 {
	e := s.db.engine
	code := e.lib.Xsqlite3_step(s.handle)
	s.ready = code == codeRow
	e.fail(e.t.Spend(1))
	return code
}

// reset ignores the result code, which repeats that of the last step.
func (s *statement) reset() int32 {
	s.ready = false
	s.db.engine.lib.Xsqlite3_reset(s.handle)
	return codeOK
}

func (s *statement) finalize() int32 {
	delete(s.db.children, s.handle)
	s.db.engine.lib.Xsqlite3_finalize(s.handle)
	return codeOK
}

// settle resets a statement that has no more rows to give.
func (s *statement) settle(t *object.Thread, err error) error {
	if err != nil || !s.ready {
		if failure := s.db.do(t, s.reset); err == nil {
			err = failure
		}
	}
	return err
}

type statementCloser struct{}

func (statementCloser) Finalize(t *object.Thread, target object.Value) error {
	_, err := statementClose(t, object.As[statement](target), nil)
	return err
}

func statementClose(_ *object.Thread, s *statement, _ object.Args) (object.Value, error) {
	s.ready = false
	return object.None, s.db.drop(&s.handle)
}

func statementReset(t *object.Thread, s *statement, _ object.Args) (object.Value, error) {
	return object.None, s.db.do(t, s.reset)
}

func statementReadOnly(_ *object.Thread, s *statement, _ object.Args) (object.Value, error) {
	e, readOnly := s.db.engine, false
	ended := e.call(s.db, func() { readOnly = e.lib.Xsqlite3_stmt_readonly(s.handle) != 0 })
	return object.Bool(readOnly), ended.failure
}

// names returns a list of as many C strings as count says.
func (s *statement) names(t *object.Thread, count func() int32, name func(i int32) int32) (object.Value, error) {
	e := s.db.engine
	var names []object.Value
	ended := e.call(s.db, func() {
		for i, n := int32(0), count(); i < n && e.failure == nil; i++ {
			v, err := e.fromName(name(i))
			names = append(names, v)
			e.fail(err)
		}
	})
	if ended.failure != nil {
		return object.Value{}, ended.failure
	}
	return t.NewTuple(object.TupleType, names)
}

func statementParameters(t *object.Thread, s *statement, _ object.Args) (object.Value, error) {
	lib := s.db.engine.lib
	return s.names(t, func() int32 { return lib.Xsqlite3_bind_parameter_count(s.handle) },
		func(i int32) int32 { return lib.Xsqlite3_bind_parameter_name(s.handle, i+1) })
}

// statementColumns returns the name and the declared type of each column, in one flat tuple.
func statementColumns(t *object.Thread, s *statement, _ object.Args) (object.Value, error) {
	lib := s.db.engine.lib
	return s.names(t, func() int32 { return 2 * lib.Xsqlite3_column_count(s.handle) }, func(i int32) int32 {
		if i%2 == 0 {
			return lib.Xsqlite3_column_name(s.handle, i/2)
		}
		return lib.Xsqlite3_column_decltype(s.handle, i/2)
	})
}

func isPlain(v object.Value) bool {
	switch v.Type() {
	case object.IntType, object.FloatType, object.StrType, object.ByteArrayType:
		return true
	}
	return false
}

// statementStart binds a tuple and takes the first step. It reports whether there is a row. Its second
// argument adapts the values: those of the plain types, bytes and None only if the third is True.
func statementStart(t *object.Thread, s *statement, args object.Args) (object.Value, error) {
	values, _ := object.ExactItems(args[0])
	if args[0].Tuple() == nil {
		return object.Value{}, t.WrongType("start() argument 1", "tuple", args[0])
	}
	var err error
	if s.ready {
		err = s.db.do(t, s.reset)
	}
	for i, mark := 0, t.Mark(); i < len(values) && err == nil; i++ {
		v := values[i]
		if args[2] == object.True || !isPlain(v) && !v.IsNone() && v.Type() != object.BytesType {
			v, err = t.Call(args[1], v)
		}
		if err == nil {
			if err = s.bind(t, int32(i+1), v); err == nil {
				t.Release(mark)
			}
		}
	}
	if err == nil {
		err = s.settle(t, s.db.insist(t, s.step))
	}
	return object.Bool(s.ready), err
}

func (s *statement) bind(t *object.Thread, index int32, v object.Value) error {
	c, err := toCell(t, v)
	switch {
	case err != nil:
		return err
	case c.kind == 0:
		return misuse(t, fmt.Sprintf("Error binding parameter %d: type '%s' is not supported", index, v.TypeName()))
	}
	return s.db.do(t, func() int32 { return s.db.engine.bind(s.handle, index, c) })
}

// fetch returns the row that is ready, and steps to the next. Modes says how to fetch each column, or is empty.
func (s *statement) fetch(t *object.Thread, modes string) (row object.Value, err error) {
	e := s.db.engine
	var undecoded object.Value
	err = s.db.perform(t, func() int32 {
		var few [8]object.Value
		items := few[:0]
		for i := range e.lib.Xsqlite3_data_count(s.handle) {
			mode, value := byte(0), e.lib.Xsqlite3_column_value(s.handle, i)
			if int(i) < len(modes) {
				mode = modes[i]
			}
			kind := e.lib.Xsqlite3_value_type(value)
			if mode == allAsBytes && kind != typeNull {
				kind = typeBlob
			}
			v, err := e.fromValue(value, kind)
			switch {
			case err != nil || kind != typeText:
			case mode == textAsByteArray:
				v, err = asByteArray(t, v)
			case v.Str() == nil:
				var name object.Value
				name, err = e.fromName(e.lib.Xsqlite3_column_name(s.handle, i))
				undecoded = t.Pair(name.Or(object.None), v)
			}
			if e.fail(err); err != nil || undecoded.Present() {
				return codeOK
			}
			items = append(items, v)
		}
		var err error
		if row, err = t.NewTuple(object.TupleType, items); err != nil {
			e.fail(err)
			return codeOK
		}
		t.Push(row)
		return s.step()
	})
	if err == nil && undecoded.Present() {
		return row, raiseFrom(t, "undecodable", undecoded)
	}
	return row, s.settle(t, err)
}

func asByteArray(t *object.Thread, v object.Value) (object.Value, error) {
	var s string
	if v.Str() != nil {
		s = v.Str().String()
	} else {
		s = v.Bytes().String()
	}
	if err := t.Charge(len(s)); err != nil {
		return object.Value{}, err
	}
	return t.NewByteArray(object.ByteArrayType, []byte(s)).Value(), nil
}

// statementRow returns the next row, or None.
func statementRow(t *object.Thread, s *statement, args object.Args) (object.Value, error) {
	switch {
	case args[0].Bytes() == nil:
		return object.Value{}, t.WrongType("row() argument", "bytes", args[0])
	case !s.ready:
		return object.None, nil
	}
	return s.fetch(t, args[0].Bytes().String())
}

// statementRows returns a list of up to limit rows, or of all if that is negative.
func statementRows(t *object.Thread, s *statement, args object.Args) (object.Value, error) {
	limit, err := t.ToClamped(args[0])
	rows := t.NewList()
	for n, mark := 0, t.Mark(); err == nil && s.ready && n != limit; n++ {
		var row object.Value
		if row, err = s.fetch(t, ""); err == nil {
			err = t.CheckItems(n + 1)
		}
		if err == nil {
			err = rows.Append(t, row)
			t.Release(mark)
		}
	}
	return rows.Value(), err
}
