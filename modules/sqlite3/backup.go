package sqlite3

import "github.com/gopy/gopy/object"

// databaseBackup copies a schema to one of target. It calls report(status, remaining, total) after each step.
func databaseBackup(t *object.Thread, source *database, args object.Args) (object.Value, error) {
	target := object.As[database](args[1])
	if target == nil {
		return object.Value{}, t.WrongType("backup() argument 2", "Database", args[1])
	}
	var pages int32
	var to string
	from, err := toName(t, args[0])
	if err == nil {
		to, err = toName(t, args[2])
	}
	if err == nil {
		err = toInts(t, args[3:], &pages)
	}
	if err != nil {
		return object.Value{}, err
	}
	return target.use(t, func() (object.Value, error) {
		e, handle := target.engine, int32(0)
		if source.engine != e {
			return object.Value{}, e.lost()
		}
		err := source.claim.hold(t, func() error {
			if err := source.checkUnsealed(t); err != nil {
				return err
			}
			return target.insist(t, func() int32 {
				return e.with(from+"\x00"+to, func(names int32) int32 {
					if handle = e.lib.Xsqlite3_backup_init(target.handle, names+int32(len(from))+1, source.handle, names); handle != 0 {
						return codeOK
					}
					return e.lib.Xsqlite3_extended_errcode(target.handle)
				})
			})
		})
		if handle == 0 {
			return object.None, err
		}
		if err == nil {
			err = target.sealed(func(t *object.Thread) error { return copyPages(t, source, target, handle, pages, args[4]) })(t)
		}
		if failure := target.do(t, func() int32 { return e.lib.Xsqlite3_backup_finish(handle) }); err == nil {
			err = failure
		}
		return object.None, err
	})
}

// copyPages leaves an error of SQLite's for sqlite3_backup_finish to give. Other threads may use source between its steps.
func copyPages(t *object.Thread, source, target *database, handle, pages int32, report object.Value) error {
	e := target.engine
	for mark := t.Mark(); ; t.Release(mark) {
		var status, remaining, total int32
		err := source.claim.hold(t, func() error {
			return e.call(target, func() {
				status = e.lib.Xsqlite3_backup_step(handle, pages)
				remaining, total = e.lib.Xsqlite3_backup_remaining(handle), e.lib.Xsqlite3_backup_pagecount(handle)
			}).failure
		})
		hindered := status == codeBusy || status == codeLocked
		if err == nil && hindered {
			_, err = t.Collect() // As in insist.
		}
		if err == nil {
			_, err = t.Call(report, object.Int(status), object.Int(remaining), object.Int(total))
		}
		if err != nil || status != codeOK && !hindered {
			return err
		}
	}
}
