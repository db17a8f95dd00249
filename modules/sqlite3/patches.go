package sqlite3

// This file changes what SQLite offers no way to change, so it holds for one build only.

import (
	"reflect"
	"runtime"
	"strings"
	"sync"

	wasm "github.com/ncruces/go-sqlite3-wasm/v6"

	"github.com/gopy/gopy/internal/fmath"
)

// Where the build has bLocaltimeFault and xAltLocaltime of its global configuration. Without them
// it reads the zone of the process. TestClockAndZone holds them right.
const (
	useOtherLocalTime = 161672
	otherLocalTime    = 161676
)

// What tells the build from others, to which a host's go.mod may have moved.
const (
	builtVersion   = 3054001
	builtFunctions = 416
	builtErrorText = 80478 // The address of the message of SQLITE_MISUSE.
)

// places has the index of each function in the table through which SQLite calls pointers, by its name in C.
var places struct {
	sync.Once
	of map[string]int
}

func placesIn(table []any) map[string]int {
	places.Do(func() {
		places.of = map[string]int{}
		for i, function := range table[1:] {
			name := runtime.FuncForPC(reflect.ValueOf(function).Pointer()).Name()
			places.of[strings.TrimSuffix(name[strings.LastIndex(name, "._")+len("._"):], "-fm")] = i + 1
		}
	})
	return places.of
}

func isKnownBuild(lib *wasm.Module) bool {
	const codeMisuse = 21
	return lib.Xsqlite3_libversion_number() == builtVersion && len(*lib.X__indirect_function_table()) == builtFunctions &&
		lib.Xsqlite3_errstr(codeMisuse) == builtErrorText
}

// An sqlFunction takes a sqlite3_context and an array of sqlite3_value.
type sqlFunction = func(context, count, values int32)

func (e *engine) patch() {
	table := e.lib.X__indirect_function_table()
	place := placesIn(*table)
	// Package math, which the translation calls, is often a digit away from the C library.
	for name, function := range map[string]any{
		"acos": fmath.Acos, "acosh": fmath.Acosh, "asin": fmath.Asin, "asinh": fmath.Asinh, "atan": fmath.Atan, "atan2": fmath.Atan2,
		"atanh": fmath.Atanh, "cos": fmath.Cos, "cosh": fmath.Cosh, "exp": fmath.Exp, "pow": fmath.Pow, "sin": fmath.Sin,
		"sinh": fmath.Sinh, "tan": fmath.Tan, "tanh": fmath.Tanh, "logFunc": e.logarithm,
	} {
		(*table)[place[name]] = function
	}
	(*table)[place["attachFunc"]] = e.attaching((*table)[place["attachFunc"]].(sqlFunction))

	e.store(useOtherLocalTime, 1)
	e.store(otherLocalTime, int32(len(*table)))
	*table = append(*table, e.localTime)
}

// logarithm is ln, log10 and log2, which the function's data tells apart, and log with a base.
func (e *engine) logarithm(context, count, values int32) {
	first := e.load(values)
	if kind := e.lib.Xsqlite3_value_numeric_type(first); kind != typeInteger && kind != typeFloat {
		return
	}
	switch x := e.lib.Xsqlite3_value_double(first); {
	case x <= 0:
	case count == 1:
		log := [...]func(float64) float64{fmath.Log, fmath.Log10, fmath.Log2}[e.lib.Xsqlite3_user_data(context)]
		e.lib.Xsqlite3_result_double(context, log(x))
	case x > 1:
		if y := e.lib.Xsqlite3_value_double(e.load(values + 4)); y > 0 {
			e.lib.Xsqlite3_result_double(context, fmath.Log(y)/fmath.Log(x))
		}
	}
}

// attaching returns the function behind ATTACH, which first passes a copy of its name through sharedName.
func (e *engine) attaching(attach sqlFunction) sqlFunction {
	return func(context, count, values int32) {
		given := e.load(values)
		name, shared := sharedName(string(e.text(e.lib.Xsqlite3_value_text(given))))
		if !shared {
			attach(context, count, values)
			return
		}
		changed := e.lib.Xsqlite3_value_dup(given)
		if changed == 0 {
			e.lib.Xsqlite3_result_error_nomem(context)
			return
		}
		copy(e.text(e.lib.Xsqlite3_value_text(changed)), name+"\x00") // It is shorter.
		e.store(values, changed)
		attach(context, count, values)
		e.store(values, given)
		e.lib.Xsqlite3_value_free(changed)
	}
}
