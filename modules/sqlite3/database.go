package sqlite3

import (
	"maps"
	"slices"
	"strings"
	"time"

	wasm "github.com/ncruces/go-sqlite3-wasm/v6"

	"github.com/gopy/gopy/object"
)

var databaseType = object.NewType("_sqlite3.Database", 0, object.ObjectType)

// A database is a connection of SQLite.
type database struct {
	object.Native
	hooks
	claim    claim
	snapshot snapshot
	engine   *engine
	handle   int32
	// children has the statements and the blobs that are open, and whether each is a blob.
	children map[int32]bool
	// orphans are children that were dropped during a call, and are closed after it.
	orphans []int32
	calls   int // The calls into SQLite that are under way.
	// users counts the methods that are under way. The last of them closes the handle if closed is set.
	users  int
	closed bool
	// seals counts the reasons why SQLite, by its documentation, must not be asked to work on this connection now.
	seals int
}

func databaseClass() *object.Class {
	const definition = "name, callable, count, flags, /"
	return &object.Class{
		Type: databaseType,
		New:  object.Method{Params: "name, timeout, /", Func: databaseNew},
		Methods: object.Methods{
			{Name: "backup", Params: "name, target, target_name, pages, report, /", Func: unclaimed(databaseBackup)},
			{Name: "changes", Func: unclaimed(counted((*wasm.Module).Xsqlite3_changes64))},
			{Name: "close", Func: databaseClose},
			{Name: "configure", Params: "option, value, /", Func: onDatabase(databaseConfigure)},
			{Name: "define_aggregate", Params: definition, Func: defining((*wasm.Module).Xsqlite3_create_aggregate_function_go)},
			{Name: "define_collation", Params: definition, Func: defining(defineCollation)},
			{Name: "define_function", Params: definition, Func: defining((*wasm.Module).Xsqlite3_create_function_go)},
			{Name: "define_window", Params: definition, Func: defining((*wasm.Module).Xsqlite3_create_window_function_go)},
			{Name: "in_transaction", Func: onDatabase(counted(inTransaction))},
			{Name: "interrupt", Func: unclaimed(counted(interrupt))},
			{Name: "last_row", Func: unclaimed(counted((*wasm.Module).Xsqlite3_last_insert_rowid))},
			{Name: "limit", Params: "category, value, /", Func: onDatabase(databaseLimit)},
			{Name: "open_blob", Params: "name, table, column, row, writable, /", Func: onDatabase(databaseOpenBlob)},
			{Name: "prepare", Params: "sql, /", Func: onDatabase(databasePrepare)},
			{Name: "read_image", Func: onDatabase(databaseReadImage)},
			{Name: "run", Params: "script, /", Func: onDatabase(databaseRun)},
			{Name: "set_authorizer", Params: "callable, /", Func: onDatabase(databaseSetAuthorizer)},
			{Name: "set_progress", Params: "callable, n, /", Func: onDatabase(databaseSetProgress)},
			{Name: "set_tracer", Params: "callable, /", Func: onDatabase(databaseSetTracer)},
			{Name: "total_changes", Func: unclaimed(counted((*wasm.Module).Xsqlite3_total_changes64))},
			{Name: "write_image", Params: "data, /", Func: onDatabase(databaseWriteImage)},
		},
	}
}

func databaseNew(t *object.Thread, _ object.Value, args object.Args) (object.Value, error) {
	var timeout int32
	if err := toInts(t, args[1:], &timeout); err != nil {
		return object.Value{}, err
	}
	if args[0].Bytes() == nil {
		return object.Value{}, t.WrongType("Database() argument 1", "bytes", args[0])
	}
	db, e := object.New[database](t, databaseType), engineOf(t)
	db.engine, db.held, db.children = e, map[int32]object.Value{}, map[int32]bool{}
	e.databases++
	t.OnCollect(db.Value(), databaseCloser{})
	return db.use(t, func() (object.Value, error) {
		err := db.do(t, func() int32 {
			if !e.start() {
				return codeNoMemory
			}
			name, _ := sharedName(args[0].Bytes().String())
			return db.open(name, timeout)
		})
		db.closed = err != nil
		return db.Value(), err
	})
}

// The options of sqlite3_db_config that take a flag are numbered without a gap.
const (
	optionForeignKeys   = 1002
	optionQuotesInDML   = 1013
	optionQuotesInDDL   = 1014
	optionTrustedSchema = 1017
)

// open undoes where this build departs from SQLite's defaults.
func (db *database) open(name string, timeout int32) int32 {
	e := db.engine
	code := e.with(name, func(name int32) int32 {
		return e.withResults(func(result int32) int32 {
			code := e.lib.Xsqlite3_open_v2(name, result, openReadWrite|openCreate|openURI|openExtended, 0)
			db.handle = e.load(result)
			return code
		})
	})
	if code != codeOK {
		return code
	}
	db.setProgress(object.None, 0)
	db.configure(optionForeignKeys, 0)
	for _, option := range [...]int32{optionQuotesInDML, optionQuotesInDDL, optionTrustedSchema} {
		db.configure(option, 1)
	}
	e.lib.Xsqlite3_busy_timeout(db.handle, timeout)
	return db.removeExtras()
}

// removeExtras takes away the extensions that this build has and CPython lacks. Some recurse or loop without a bound.
func (db *database) removeExtras() (code int32) {
	e := db.engine
	each := func(names string, remove func(name int32) int32) {
		for name := range strings.FieldsSeq(names) {
			code = max(code, e.with(name, remove))
		}
	}
	function := func(count int32) func(int32) int32 {
		return func(name int32) int32 { return e.lib.Xsqlite3_create_function_go(db.handle, name, count, 0, 0) }
	}
	each("decimal decimal_exp decimal_pow2 decimal_sum ieee754 ieee754_exponent ieee754_from_blob ieee754_from_int "+
		"ieee754_mantissa ieee754_to_blob ieee754_to_int", function(1))
	each("decimal decimal_add decimal_cmp decimal_exp decimal_mul decimal_sub ieee754 ieee754_inc regexp regexpi", function(2))
	each("decimal time uint", func(name int32) int32 { return e.lib.Xsqlite3_create_collation_go(db.handle, name, 0) })
	each("generate_series", func(name int32) int32 { return e.lib.Xsqlite3_create_module(db.handle, name, 0, 0) })
	return code
}

// configure sets an option, unless value is negative, and returns what it is then.
func (db *database) configure(option, value int32) int32 {
	e := db.engine
	return e.withResults(func(arguments int32) int32 {
		e.store(arguments, value)
		e.store(arguments+4, arguments+8)
		e.lib.Xsqlite3_db_config(db.handle, option, arguments)
		return e.load(arguments + 8)
	})
}

type databaseFunc func(t *object.Thread, db *database, args object.Args) (object.Value, error)

// unclaimed is onDatabase for a method that does not wait for other threads.
func unclaimed(method databaseFunc) object.Func {
	return func(t *object.Thread, self object.Value, args object.Args) (object.Value, error) {
		db := object.As[database](self)
		return db.keep(t, func() (object.Value, error) { return method(t, db, args) })
	}
}

func onDatabase(method databaseFunc) object.Func {
	return func(t *object.Thread, self object.Value, args object.Args) (object.Value, error) {
		db := object.As[database](self)
		return db.use(t, func() (object.Value, error) { return method(t, db, args) })
	}
}

// use is keep, once no other thread is working on db.
func (db *database) use(t *object.Thread, work func() (object.Value, error)) (v object.Value, err error) {
	err = db.claim.hold(t, func() error {
		v, err = db.keep(t, work)
		return err
	})
	return v, err
}

// keep keeps the handles of db and of its children valid during work, whatever Python does meanwhile.
func (db *database) keep(t *object.Thread, work func() (object.Value, error)) (object.Value, error) {
	if db.closed {
		return object.Value{}, misuse(t, "Cannot operate on a closed database.")
	}
	db.users++
	v, err := work()
	if db.users--; db.closed || len(db.orphans) > 0 {
		if failure := db.tidy(); err == nil {
			err = failure
		}
	}
	return v, err
}

// tidy closes whatever is waiting for that and is not in use.
func (db *database) tidy() error {
	e := db.engine
	closing := db.closed && db.users == 0 && db.children != nil
	if db.calls > 0 || !closing && len(db.orphans) == 0 {
		return nil
	}
	orphans, children := db.orphans, db.children
	if db.orphans = nil; closing {
		orphans, db.children = slices.Sorted(maps.Keys(children)), nil
	}
	if e.dead {
		return nil
	}
	var failure error
	if e.lib != nil {
		db.users++
		failure = e.dive(db, func() {
			for _, handle := range orphans {
				isBlob := children[handle]
				if delete(children, handle); isBlob {
					e.lib.Xsqlite3_blob_close(handle)
				} else {
					e.lib.Xsqlite3_finalize(handle)
				}
			}
			if closing {
				e.lib.Xsqlite3_close_v2(db.handle)
			}
		}).failure
		db.users--
	}
	if e.released++; closing {
		db.hooks = hooks{}
		if e.databases--; e.databases == 0 && e.current == nil {
			e.closeFiles()
			e.discard()
		}
	}
	if failure != nil {
		return failure
	}
	return db.tidy() // An aggregate's finalize may have closed or dropped more.
}

// drop closes a child as soon as that is safe.
func (db *database) drop(handle *int32) error {
	if *handle != 0 && db.children != nil {
		db.orphans = append(db.orphans, *handle)
	}
	*handle = 0
	return db.tidy()
}

// An outcome is how a call into SQLite ended.
type outcome struct {
	activation
	code    int32
	message string
}

func isError(code int32) bool { return code != codeOK && code != codeRow && code != codeDone }

// sealed returns work that refuses any use of db while it runs.
func (db *database) sealed(work func(t *object.Thread) error) func(t *object.Thread) error {
	return func(t *object.Thread) error {
		db.seals++
		err := work(t)
		db.seals--
		return err
	}
}

func (db *database) checkUnsealed(t *object.Thread) error {
	if db.seals > 0 {
		return misuse(t, "Cannot use a database inside its authorizer, collation or progress handler, or during a backup into it.")
	}
	return nil
}

// note keeps a result code, and the message if it is an error.
func (o *outcome) note(db *database, code int32) {
	if o.code = code; !isError(code) || code == codeNoMemory {
		return
	}
	e := db.engine
	message := e.lib.Xsqlite3_errstr(code)
	if db.handle != 0 && e.lib.Xsqlite3_errcode(db.handle)&primaryMask == code&primaryMask {
		message = e.lib.Xsqlite3_errmsg(db.handle)
	}
	o.message = string(e.text(message))
}

func (db *database) try(work func() int32) *outcome {
	o := &outcome{}
	if o.failure = db.checkUnsealed(db.engine.t); o.failure == nil {
		o.activation = db.engine.dive(db, func() { o.note(db, work()) })
	}
	return o
}

func (db *database) errorOf(t *object.Thread, o *outcome) error {
	switch {
	case o.failure != nil || !isError(o.code):
		return o.failure
	case o.code&primaryMask == codeNoMemory:
		return db.engine.noMemory(o.excuse)
	case o.code&primaryMask == codeCantOpen && o.excuse != nil && !object.IsRaised(o.excuse, object.FileNotFoundError):
		return object.WithCause(raise(t, o.code, o.message), o.excuse)
	}
	return raise(t, o.code, o.message)
}

// do calls SQLite, and turns the result code of work into an exception.
func (db *database) do(t *object.Thread, work func() int32) error {
	var o outcome
	if o.failure = db.checkUnsealed(t); o.failure == nil {
		o.activation = db.engine.call(db, func() { o.note(db, work()) })
	}
	return db.errorOf(t, &o)
}

// perform is do for work that runs SQL.
func (db *database) perform(t *object.Thread, work func() int32) error {
	return db.errorOf(t, db.try(work))
}

// insist is perform for work that a lock can hinder, and that can be tried again. The lock may be that of a cursor
// or a connection which the script has dropped, and which CPython would have closed by now. Otherwise insist waits
// for the busy timeout, outside SQLite, while other threads run.
func (db *database) insist(t *object.Thread, work func() int32) error {
	if err := db.catchUp(t); err != nil {
		return err
	}
	began := time.Duration(-1)
	for pause := time.Millisecond; ; pause = min(2*pause, 50*time.Millisecond) {
		o := db.try(work)
		if o.failure != nil || !o.isHindered() {
			return db.errorOf(t, o)
		}
		if began < 0 {
			began = t.WaitClock()
			released := db.engine.released
			if _, err := t.Collect(); err != nil {
				return err
			}
			if db.engine.released != released {
				continue
			}
		}
		left := o.patient - (t.WaitClock() - began)
		if left <= 0 {
			return db.errorOf(t, o)
		}
		if _, err := t.Wait(nil, min(pause, left)); err != nil {
			return err
		}
	}
}

func (o *outcome) isHindered() bool {
	code := o.code & primaryMask
	return code == codeBusy || code == codeLocked ||
		code == codeError && (strings.HasSuffix(o.message, "statements in progress") || strings.HasSuffix(o.message, " is locked"))
}

// databaseClose waits for a thread that is working on db, if it can. Otherwise that thread closes it.
func databaseClose(t *object.Thread, self object.Value, _ object.Args) (object.Value, error) {
	db := object.As[database](self)
	if t.Pinned() {
		return object.None, db.close()
	}
	return object.None, db.claim.hold(t, db.close)
}

func (db *database) close() error {
	db.closed = true
	return db.tidy()
}

type databaseCloser struct{}

func (databaseCloser) HoldsResource() {}

func (databaseCloser) Finalize(_ *object.Thread, target object.Value) error {
	return object.As[database](target).close()
}

// counted returns a method that gives the result of a function that cannot fail.
func counted(count func(lib *wasm.Module, db int32) int64) databaseFunc {
	return func(_ *object.Thread, db *database, _ object.Args) (object.Value, error) {
		var n int64
		ended := db.engine.call(db, func() { n = count(db.engine.lib, db.handle) })
		return object.Int(n), ended.failure
	}
}

func inTransaction(lib *wasm.Module, db int32) int64 {
	return int64(flag(lib.Xsqlite3_get_autocommit(db) == 0))
}

func interrupt(lib *wasm.Module, db int32) int64 {
	lib.Xsqlite3_interrupt(db)
	return 0
}

func databaseLimit(t *object.Thread, db *database, args object.Args) (object.Value, error) {
	var category, value int32
	if err := toInts(t, args, &category, &value); err != nil {
		return object.Value{}, err
	}
	ended := db.engine.call(db, func() { value = db.engine.lib.Xsqlite3_limit(db.handle, category, value) })
	return object.Int(value), ended.failure
}

func databaseConfigure(t *object.Thread, db *database, args object.Args) (object.Value, error) {
	var option, value int32
	if err := toInts(t, args, &option, &value); err != nil {
		return object.Value{}, err
	}
	if option < optionForeignKeys || option > optionTrustedSchema {
		return object.Value{}, t.Raise(object.ValueError, "unknown config 'op': %d", option)
	}
	ended := db.engine.call(db, func() { value = db.configure(option, value) })
	return object.Bool(value != 0), ended.failure
}
