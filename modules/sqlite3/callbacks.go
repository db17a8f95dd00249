package sqlite3

import (
	wasm "github.com/ncruces/go-sqlite3-wasm/v6"

	"github.com/gopy/gopy/object"
)

// maxPeriod is the most instructions of SQLite between two looks at the budget. Each is a step.
const maxPeriod = 200

// hooks is what SQLite calls back for one database.
type hooks struct {
	// held has the functions, the collations and the aggregates under way, by the handle that SQLite has.
	held       map[int32]object.Value
	lastHandle int32

	authorizer, tracer, progress object.Value
	// The handler of progress is called each time that ticks reaches stride, and a tick is period instructions.
	period, stride, ticks int32
}

func (h *hooks) hold(t *object.Thread, v object.Value) int32 {
	if !v.Given() {
		return 0
	}
	const entryBytes = 48
	t.Account(entryBytes)
	for h.lastHandle++; h.lastHandle == 0 || h.held[h.lastHandle].Present(); {
		h.lastHandle++
	}
	h.held[h.lastHandle] = v
	return h.lastHandle
}

// Xgo_destroy lets go of a function or a collation.
func (e *engine) Xgo_destroy(handle int32) { delete(e.current.held, handle) }

// python runs a callback, unless the call has already failed. An exception is reported if the
// script has asked for that.
func (e *engine) python(source object.Value, work func(t *object.Thread) error) error {
	if e.failure != nil {
		return e.failure
	}
	return e.sharing(func(t *object.Thread) error {
		t.Push(source)
		err := work(t)
		if raised := object.AsException(err); raised != nil && e.run.tracebacks {
			t.Runtime.Unraisable(raised, source)
		}
		return err
	})
}

// evaluate calls target, or a method of it, with SQLite's arguments. The result of step and inverse is ignored.
func (e *engine) evaluate(context int32, target object.Value, method string, count, values int32) {
	t := e.t
	mark := t.Mark()
	args, undecoded := make([]object.Value, count), object.Value{}
	for i := range count {
		value := e.load(values + 4*i)
		kind := e.lib.Xsqlite3_value_type(value)
		v, err := e.fromValue(value, kind)
		if err != nil {
			e.fail(err)
			break
		}
		if args[i] = v; kind == typeText && v.Str() == nil {
			undecoded = v
		}
	}
	var result cell
	problem := "raised error"
	source := e.current.held[e.lib.Xsqlite3_user_data(context)].Or(target)
	err := e.python(source, func(t *object.Thread) (err error) {
		if undecoded.Present() {
			_, err = t.CallMethod(undecoded, "decode")
			return err
		}
		if method != "" {
			if target, err = t.GetAttr(target, method); err != nil {
				if method == "step" || method == "inverse" || object.IsRaised(err, object.AttributeError) {
					problem = "not defined"
				}
				return err
			}
		}
		v, err := t.Call(target, args...)
		if err != nil || method == "step" || method == "inverse" {
			return err
		}
		if result, err = toCell(t, v); err == nil && result.kind == 0 {
			err = misuse(t, "User-defined functions cannot return '"+v.TypeName()+"' values to SQLite")
		}
		if err != nil && method == "value" {
			problem = ""
		}
		return err
	})
	switch {
	case err == nil:
		e.setResult(context, result)
	case method == "":
		e.setError(context, err, "user-defined function raised exception")
	case problem == "":
		e.setError(context, err, "unable to set result from user-defined aggregate's 'value' method")
	default:
		e.setError(context, err, "user-defined aggregate's '"+method+"' method "+problem)
	}
	t.Release(mark)
}

func (e *engine) setError(context int32, err error, message string) {
	if object.IsRaised(err, object.OverflowError) {
		e.lib.Xsqlite3_result_error_toobig(context)
		return
	}
	set := func(address int32) int32 {
		e.lib.Xsqlite3_result_error(context, address, -1)
		return codeOK
	}
	if object.IsRaised(err, object.MemoryError) || e.with(message, set) != codeOK {
		e.lib.Xsqlite3_result_error_nomem(context)
	}
}

// Xgo_func calls a function.
func (e *engine) Xgo_func(context, handle, count, values int32) {
	e.evaluate(context, e.current.held[handle], "", count, values)
}

// aggregate returns the instance whose handle is at place. SQLite gives the class only if there is none yet.
func (e *engine) aggregate(context, place, class int32) (instance object.Value) {
	db := e.current
	switch {
	case place == 0:
		e.lib.Xsqlite3_result_error_nomem(context)
		return instance
	case class == 0:
		return db.held[e.load(place)]
	}
	var handle int32
	err := e.python(db.held[class], func(t *object.Thread) error {
		made, err := t.Call(db.held[class])
		if err == nil {
			handle = db.hold(t, made)
		}
		return err
	})
	if e.store(place, handle); handle == 0 {
		e.setError(context, err, "user-defined aggregate's '__init__' method raised error")
	}
	return db.held[handle]
}

// Xgo_step adds a row to an aggregate.
func (e *engine) Xgo_step(context, place, class, count, values int32) {
	if instance := e.aggregate(context, place, class); instance.Present() {
		e.evaluate(context, instance, "step", count, values)
	}
}

// Xgo_inverse takes a row out of a window.
func (e *engine) Xgo_inverse(context, handle, count, values int32) {
	if instance := e.current.held[handle]; instance.Present() {
		e.evaluate(context, instance, "inverse", count, values)
	}
}

// Xgo_value gives the result of a window or, finally, of an aggregate, which is NULL if that had no row.
func (e *engine) Xgo_value(context, place, class, final int32) {
	if final != 0 && class != 0 {
		return
	}
	switch instance := e.aggregate(context, place, class); {
	case !instance.Present():
	case final == 0:
		e.evaluate(context, instance, "value", 0, 0)
	default:
		e.evaluate(context, instance, "finalize", 0, 0)
		e.Xgo_destroy(e.load(place))
	}
}

// Xgo_compare calls a collation. As in CPython, its exception is that of the statement.
func (e *engine) Xgo_compare(handle, sizeA, a, sizeB, b int32) (order int32) {
	defer e.t.Release(e.t.Mark())
	collation := e.current.held[handle]
	var args [2]object.Value
	for i, data := range [...][]byte{e.bytes(a, sizeA), e.bytes(b, sizeB)} {
		var err error
		args[i], err = fromText(e.t, data)
		if e.fail(err); e.failure != nil {
			return 0
		}
	}
	e.fail(e.sharing(e.current.sealed(func(t *object.Thread) error {
		for _, text := range args {
			if text.Str() == nil {
				_, err := t.CallMethod(text, "decode")
				return err
			}
		}
		v, err := t.Call(collation, args[:]...)
		if err == nil && t.IsIndex(v) {
			if v, err = t.Index(v); err == nil {
				order = int32(v.Sign())
			}
		}
		return err
	})))
	return order
}

// Xgo_authorizer asks the script whether a statement may do something.
func (e *engine) Xgo_authorizer(_, action, first, second, schema, trigger int32) int32 {
	const deny = 1
	defer e.t.Release(e.t.Mark())
	args, verdict, authorizer := []object.Value{object.Int(action)}, int32(deny), e.current.authorizer
	for _, address := range [...]int32{first, second, schema, trigger} {
		name, err := e.fromName(address)
		args = append(args, name)
		e.fail(err)
	}
	err := e.python(authorizer, e.current.sealed(func(t *object.Thread) error {
		v, err := t.Call(authorizer, args...)
		if err != nil || !v.IsInt() {
			return err
		}
		return toInts(t, object.Args{v}, &verdict)
	}))
	if err != nil {
		return deny
	}
	return verdict
}

// Xgo_trace tells the script of a statement that begins.
func (e *engine) Xgo_trace(_, _, statement, _ int32) int32 {
	defer e.t.Release(e.t.Mark())
	tracer, expanded := e.current.tracer, e.lib.Xsqlite3_expanded_sql(statement)
	address := expanded
	if expanded == 0 {
		_ = e.python(tracer, func(t *object.Thread) error {
			return raiseFrom(t, "DataError", t.Str("Expanded SQL string exceeds the maximum string length"))
		})
		address = e.lib.Xsqlite3_sql(statement)
	}
	sql, err := e.fromName(address)
	e.lib.Xsqlite3_free(expanded)
	e.fail(err)
	_ = e.python(tracer, func(t *object.Thread) error {
		_, err := t.Call(tracer, sql)
		return err
	})
	return codeOK
}

// Xgo_progress_handler spends steps, and reports whether the statement must be interrupted.
func (e *engine) Xgo_progress_handler(int32) int32 {
	db := e.current
	e.fail(e.spend(int(db.period)))
	if db.ticks++; db.ticks < db.stride || !db.progress.Given() {
		return flag(e.failure != nil)
	}
	db.ticks = 0
	interrupt := false
	err := e.python(db.progress, db.sealed(func(t *object.Thread) error {
		v, err := t.Call(db.progress)
		if err == nil {
			interrupt, err = t.Truth(v)
		}
		return err
	}))
	return flag(interrupt || err != nil)
}

// setProgress asks for a call of handler, which may be None, after about every n instructions.
func (db *database) setProgress(handler object.Value, n int32) {
	if n < 1 || !handler.Given() {
		handler, n = object.None, maxPeriod
	}
	db.progress, db.stride, db.ticks = handler, (n-1)/maxPeriod+1, 0
	db.period = n / db.stride
	db.engine.lib.Xsqlite3_progress_handler_go(db.handle, db.period)
}

func databaseSetProgress(t *object.Thread, db *database, args object.Args) (object.Value, error) {
	var n int32
	if err := toInts(t, args[1:], &n); err != nil {
		return object.Value{}, err
	}
	return object.None, db.engine.call(db, func() { db.setProgress(args[0], n) }).failure
}

func databaseSetAuthorizer(_ *object.Thread, db *database, args object.Args) (object.Value, error) {
	return object.None, db.engine.call(db, func() {
		db.authorizer = args[0]
		db.engine.lib.Xsqlite3_set_authorizer_go(db.handle, flag(args[0].Given()))
	}).failure
}

func databaseSetTracer(t *object.Thread, db *database, args object.Args) (object.Value, error) {
	return object.None, db.do(t, func() int32 {
		db.tracer = args[0]
		return db.engine.lib.Xsqlite3_trace_go(db.handle, flag(args[0].Given())) // SQLITE_TRACE_STMT is 1.
	})
}

// defining returns a method that takes a name, a callable or None, a number of arguments and flags.
func defining(define func(lib *wasm.Module, db, name, count, flags, handle int32) int32) object.Func {
	return onDatabase(func(t *object.Thread, db *database, args object.Args) (object.Value, error) {
		var count, flags int32
		name, err := toName(t, args[0])
		if err == nil {
			err = toInts(t, args[2:], &count, &flags)
		}
		if err != nil {
			return object.Value{}, err
		}
		return object.None, db.insist(t, func() int32 {
			return db.engine.with(name, func(address int32) int32 {
				return define(db.engine.lib, db.handle, address, count, flags, db.hold(t, args[1]))
			})
		})
	})
}

func defineCollation(lib *wasm.Module, db, name, _, _, handle int32) int32 {
	return lib.Xsqlite3_create_collation_go(db, name, handle)
}
