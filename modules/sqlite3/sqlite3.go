// Package sqlite3 is _sqlite3, on which the package sqlite3 of the Python library rests. It is not for
// importing by hosts.
//
// SQLite comes compiled to WebAssembly and translated to Go. All that it can touch is one slice of bytes,
// with checked bounds, and the functions that it imports, which are the methods of engine whose names
// start with X. No code that reaches the operating system's files is linked.
package sqlite3

import (
	"strings"

	"github.com/gopy/gopy/object"
)

// SQLite's result codes.
const (
	codeOK        = 0
	codeError     = 1
	codeBusy      = 5
	codeLocked    = 6
	codeNoMemory  = 7
	codeIO        = 10
	codeNotFound  = 12
	codeCantOpen  = 14
	codeRow       = 100
	codeDone      = 101
	codeShortRead = 522
	codeNoEntry   = 5898
	primaryMask   = 0xff
)

// Module describes _sqlite3.
func Module() *object.ModuleDef {
	return &object.ModuleDef{
		Name:      "_sqlite3",
		Doc:       "The handles of SQLite, for the package sqlite3.",
		Functions: object.Methods{{Name: "enable_callback_tracebacks", Params: "enable, /", Func: enableTracebacks}},
		Classes:   []*object.Class{blobClass(), databaseClass(), statementClass()},
		Init: func(t *object.Thread, m *object.Module) error {
			m.Add(t, "sqlite_version", t.Str(version))
			return nil
		},
	}
}

// version is that of the SQLite that is linked, which only a running engine could say.
const version = "3.54.1"

// state is what a run has of SQLite.
type state struct {
	engine     *engine // Nil while no database is open.
	engines    uint64  // How many have been started.
	calls      int     // How many calls into SQLite are under way, even into engines that are gone.
	tracebacks bool
}

// Close implements object.Closer. Package streams closes the files, and a transaction
// that was cut short is rolled back from its journal by whoever opens the database next.
func (s *state) Close() {
	if s.engine != nil {
		s.engine.discard()
	}
}

func enableTracebacks(t *object.Thread, _ object.Value, args object.Args) (object.Value, error) {
	enable, err := t.ToInt(args[0])
	if err == nil {
		object.State[state](t).tracebacks = enable != 0
	}
	return object.None, err
}

// raise returns the exception for a result code.
func raise(t *object.Thread, code int32, message string) error {
	return raiseFrom(t, "failure", object.Int(code), t.Str(strings.ToValidUTF8(message, "\uFFFD")))
}

// misuse returns a ProgrammingError.
func misuse(t *object.Thread, message string) error {
	return raiseFrom(t, "ProgrammingError", t.Str(message))
}

func raiseFrom(t *object.Thread, maker string, args ...object.Value) error {
	made, err := t.ImportFrom("sqlite3._errors", maker)
	if err == nil {
		made, err = t.Call(made, args...)
	}
	if err != nil {
		return err
	}
	if made.Exception() == nil {
		return t.Raise(object.TypeError, "exceptions must derive from BaseException")
	}
	return t.Throw(made.Exception())
}

// toInts converts arguments to C's int.
func toInts(t *object.Thread, args object.Args, into ...*int32) error {
	for i, place := range into {
		n, err := t.ToInt64(args[i])
		if err != nil {
			return err
		}
		if *place = int32(n); int64(*place) != n {
			return t.Raise(object.OverflowError, "Python int too large to convert to C int")
		}
	}
	return nil
}
