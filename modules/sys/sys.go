// Package sys is the module sys. It is not for importing from outside this module.
package sys

import (
	"math"

	"github.com/gopy/gopy/eval"
	"github.com/gopy/gopy/eval/report"
	"github.com/gopy/gopy/internal/pyflags"
	"github.com/gopy/gopy/modules/python"
	"github.com/gopy/gopy/modules/streams"
	"github.com/gopy/gopy/object"
	"github.com/gopy/gopy/object/classes"
)

// Module is sys.
func Module() *object.ModuleDef {
	return &object.ModuleDef{
		Name:    "sys",
		Classes: recordClasses(),
		Init:    addAttributes,
		Functions: object.Methods{
			{Name: "_getframe", Params: "depth=0, /", Func: getFrame},
			{Name: "_getframemodulename", Params: "depth=0", Func: getFrameModuleName},
			{Name: "_getsource", Params: "filename, /", Func: getSource},
			{Name: "addaudithook", Params: "hook", Func: addAuditHook},
			{Name: "audit", Params: "event, /, *args", Func: audit},
			{Name: "breakpointhook", Params: "*args, **kws", Func: lacking("gopy has no debugger")},
			{Name: "displayhook", Params: "object, /", Func: displayHook},
			{Name: "exc_info", Func: excInfo},
			{Name: "excepthook", Params: "exctype, value, traceback, /", Func: exceptHook},
			{Name: "exception", Func: exception},
			{Name: "exit", Params: "status=?, /", Func: exit},
			{Name: "get_asyncgen_hooks", Func: getAsyncGenHooks},
			{Name: "get_coroutine_origin_tracking_depth", Func: returning(object.Int(0))},
			{Name: "get_int_max_str_digits", Func: getIntMaxStrDigits},
			{Name: "getdefaultencoding", Func: returning(object.SharedStr("utf-8"))},
			{Name: "getfilesystemencodeerrors", Func: returning(object.SharedStr("surrogateescape"))},
			{Name: "getfilesystemencoding", Func: returning(object.SharedStr("utf-8"))},
			{Name: "getprofile", Func: returning(object.None)},
			{Name: "getrecursionlimit", Func: getRecursionLimit},
			{Name: "getsizeof", Params: "object, default=?", Func: getSizeOf},
			{Name: "getswitchinterval", Func: getSwitchInterval},
			{Name: "gettrace", Func: returning(object.None)},
			{Name: "intern", Params: "string, /", Func: intern},
			{Name: "is_finalizing", Func: returning(object.False)},
			{Name: "set_asyncgen_hooks", Params: "firstiter=?, finalizer=?", Func: setAsyncGenHooks},
			{Name: "set_int_max_str_digits", Params: "maxdigits", Func: setIntMaxStrDigits},
			{Name: "setprofile", Params: "function, /", Func: refuseTracing},
			{Name: "setrecursionlimit", Params: "limit, /", Func: setRecursionLimit},
			{Name: "setswitchinterval", Params: "interval, /", Func: setSwitchInterval},
			{Name: "settrace", Params: "function, /", Func: refuseTracing},
			{Name: "unraisablehook", Params: "unraisable, /", Func: unraisableHook},
		},
	}
}

// Builtins are the built-in functions that rest on sys.
func Builtins() object.Methods {
	return object.Methods{
		{Name: "breakpoint", Params: "*args, **kws", Func: breakpoint},
		{Name: "exit", Params: "code=None", Func: exit},
		{Name: "help", Params: "*args, **kwds", Func: help},
		{Name: "quit", Params: "code=None", Func: exit},
	}
}

func lacking(message string) object.Func {
	return func(t *object.Thread, _ object.Value, _ object.Args) (object.Value, error) {
		return object.Value{}, t.Raise(object.NotImplementedError, "%s", message)
	}
}

func help(t *object.Thread, _ object.Value, args object.Args) (object.Value, error) {
	helper, err := eval.ImportForScript(t, object.Value{}, object.Args{t.Str("pydoc")})
	if err == nil {
		helper, err = t.GetAttr(helper, "help")
	}
	if err != nil {
		return object.Value{}, err
	}
	return t.CallDict(helper, args[1:], args[0])
}

func breakpoint(t *object.Thread, _ object.Value, args object.Args) (object.Value, error) {
	hook, err := t.ImportFrom("sys", "breakpointhook")
	if object.IsRaised(err, object.AttributeError) {
		err = t.Raise(object.RuntimeError, "lost sys.breakpointhook")
	}
	if err != nil {
		return object.Value{}, err
	}
	return t.CallDict(hook, args[1:], args[0])
}

// State is what sys knows of a run.
type State struct {
	// MainFile and MainSource are the script's, for linecache.
	MainFile, MainSource string `heap:"shared"`

	interned       *object.Dict
	auditHooks     *object.List
	switchInterval object.Value // It is only remembered: turns are counted in steps.
}

func returning(v object.Value) object.Func {
	return func(*object.Thread, object.Value, object.Args) (object.Value, error) { return v, nil }
}

func refuseTracing(t *object.Thread, _ object.Value, args object.Args) (object.Value, error) {
	if args[0].IsNone() {
		return object.None, nil
	}
	return object.Value{}, t.Raise(object.NotImplementedError, "gopy has no tracing or profiling hooks")
}

func getFrame(t *object.Thread, _ object.Value, args object.Args) (object.Value, error) {
	depth, err := t.ToInt(args[0])
	if err != nil {
		return object.Value{}, err
	}
	if frame := eval.Of(t).Frame(depth); frame.Present() {
		return frame, t.Spend(max(depth, 0))
	}
	return object.Value{}, t.Raise(object.ValueError, "call stack is not deep enough")
}

func getFrameModuleName(t *object.Thread, self object.Value, args object.Args) (object.Value, error) {
	frame, err := getFrame(t, self, args)
	if object.IsRaised(err, object.ValueError) {
		return object.None, nil
	}
	if err == nil {
		frame, err = t.GetAttr(frame, "f_globals")
	}
	if err != nil {
		return object.Value{}, err
	}
	return frame.Dict().GetStr(t, "__name__").Or(object.None), nil
}

// getSource returns the text of the script or of a library module, which no file holds, or None.
func getSource(t *object.Thread, _ object.Value, args object.Args) (object.Value, error) {
	filename, err := t.ToText(args[0], "filename")
	source := python.Source(filename)
	if state := object.State[State](t); filename == state.MainFile {
		source = state.MainSource
	}
	if source == "" {
		return object.None, err
	}
	return t.Str(source), err
}

func displayHook(t *object.Thread, _ object.Value, args object.Args) (object.Value, error) {
	if args[0].IsNone() {
		return object.None, nil
	}
	shown, err := t.ReprValue(args[0])
	if err == nil {
		_, err = t.Call(t.FrozenBuiltin("print"), shown)
	}
	if err != nil {
		return object.Value{}, err
	}
	return object.None, t.Builtins().Dict(t).SetStr(t, "_", args[0])
}

func excInfo(t *object.Thread, _ object.Value, _ object.Args) (object.Value, error) {
	if e := t.Handled; e != nil {
		return t.Tuple(e.Type().Value(), e.Value(), e.Traceback.Or(object.None)), nil
	}
	return t.Tuple(object.None, object.None, object.None), nil
}

func exception(t *object.Thread, _ object.Value, _ object.Args) (object.Value, error) {
	if t.Handled == nil {
		return object.None, nil
	}
	return t.Handled.Value(), nil
}

func exit(t *object.Thread, _ object.Value, args object.Args) (object.Value, error) {
	switch status := args[0]; {
	case !status.Given():
		return object.Value{}, t.RaiseWith(object.SystemExit)
	case status.Tuple() != nil:
		return object.Value{}, t.RaiseWith(object.SystemExit, status.Tuple().Items...)
	default:
		return object.Value{}, t.RaiseWith(object.SystemExit, status)
	}
}

// WriteError writes to sys.stderr, or to the host's stream if that fails.
func WriteError(t *object.Thread, text string) error {
	if stream, _ := eval.Of(t).SysAttr("stderr"); stream.Present() && t.Stopped() == nil {
		if stream.IsNone() {
			return nil
		}
		if _, err := t.CallMethod(stream, "write", t.Str(text)); object.AsException(err) == nil {
			return err
		}
	}
	return streams.WriteStderr(t, text)
}

func exceptHook(t *object.Thread, _ object.Value, args object.Args) (object.Value, error) {
	e := args[1].Exception()
	if e == nil {
		return object.None, WriteError(t, "TypeError: print_exception(): Exception expected for value, "+args[1].TypeName()+" found\n")
	}
	text, err := report.Exception(t, e)
	if err != nil {
		return object.Value{}, err
	}
	return object.None, WriteError(t, text)
}

// ReportUnraisable passes an exception that nobody can catch to sys.unraisablehook.
func ReportUnraisable(t *object.Thread, e *object.Exception, source object.Value) {
	callUnraisableHook(t, e, object.None, source.Or(object.None))
}

// ReportIgnored is ReportUnraisable with a message that says where, and ends in the repr of source.
func ReportIgnored(t *object.Thread, e *object.Exception, where string, source object.Value) {
	defer t.Release(t.Mark())
	t.Push(e.Value())
	callUnraisableHook(t, e, t.Sprintf("Exception ignored %s %s", where, reprOfSource(t, source)), object.None)
}

func reprOfSource(t *object.Thread, source object.Value) string {
	text, err := t.Repr(source)
	if err != nil {
		return "<object repr() failed>"
	}
	return text
}

func callUnraisableHook(t *object.Thread, e *object.Exception, message, source object.Value) {
	defer t.Release(t.Mark())
	hook, _ := eval.Of(t).SysAttr("unraisablehook")
	args := unraisableArgs.New(t, e.Type().Value(), e.Value(), e.Traceback.Or(object.None), message, source)
	if t.Push(args); hook.Given() {
		if _, err := t.Call(hook, args); err == nil {
			return
		}
	}
	_, _ = unraisableHook(t, object.Value{}, object.Args{args}) // There is nobody left to tell.
}

func unraisableHook(t *object.Thread, _ object.Value, args object.Args) (object.Value, error) {
	if args[0].Type() != unraisableArgs.Type || args[0].Tuple().Items[1].Exception() == nil {
		return object.Value{}, t.Raise(object.TypeError, "sys.unraisablehook argument type must be UnraisableHookArgs")
	}
	fields := args[0].Tuple().Items
	var heading string
	if message := fields[3].Str(); message != nil && fields[4].IsNone() {
		heading = message.String() + ":"
	} else {
		heading = "Exception ignored in: " + reprOfSource(t, fields[4])
	}
	text, err := report.Single(t, fields[1].Exception())
	if err != nil {
		return object.Value{}, err
	}
	return object.None, WriteError(t, heading+"\n"+text)
}

func getAsyncGenHooks(t *object.Thread, _ object.Value, _ object.Args) (object.Value, error) {
	m := eval.Of(t)
	return asyncGenHooks.New(t, m.FirstIterHook.Or(object.None), m.FinalizerHook.Or(object.None)), nil
}

func setAsyncGenHooks(t *object.Thread, _ object.Value, args object.Args) (object.Value, error) {
	for i, name := range [...]string{"firstiter", "finalizer"} {
		if args[i].Given() && !t.Callable(args[i]) {
			return object.Value{}, t.Raise(object.TypeError, "callable %s expected, got %s", name, args[i].TypeName())
		}
	}
	m := eval.Of(t)
	m.FirstIterHook, m.FinalizerHook = args[0].Or(m.FirstIterHook), args[1].Or(m.FinalizerHook)
	return object.None, nil
}

func getIntMaxStrDigits(t *object.Thread, _ object.Value, _ object.Args) (object.Value, error) {
	return object.Int(t.MaxStrDigits), nil
}

const minStrDigits = pyflags.MinStrDigits

func setIntMaxStrDigits(t *object.Thread, _ object.Value, args object.Args) (object.Value, error) {
	n, err := t.ToInt(args[0])
	switch {
	case err != nil:
		return object.Value{}, err
	case n != 0 && n < minStrDigits:
		return object.Value{}, t.Raise(object.ValueError, "maxdigits must be 0 or larger than %d", minStrDigits)
	}
	t.MaxStrDigits = n
	return object.None, nil
}

func getRecursionLimit(t *object.Thread, _ object.Value, _ object.Args) (object.Value, error) {
	return object.Int(t.RecursionLimit()), nil
}

func setRecursionLimit(t *object.Thread, _ object.Value, args object.Args) (object.Value, error) {
	n, err := t.ToInt(args[0])
	switch {
	case err != nil:
		return object.Value{}, err
	case n > math.MaxInt32:
		return object.Value{}, t.Raise(object.OverflowError, "Python int too large to convert to C int")
	case n < 1:
		return object.Value{}, t.Raise(object.ValueError, "recursion limit must be greater or equal than 1")
	case n <= t.Depth():
		return object.Value{}, t.Raise(object.RecursionError,
			"cannot set the recursion limit to %d at the recursion depth %d: the limit is too low", n, t.Depth())
	}
	t.SetRecursionLimit(n)
	return object.None, nil
}

func getSwitchInterval(t *object.Thread, _ object.Value, _ object.Args) (object.Value, error) {
	return object.State[State](t).switchInterval.Or(object.Float(0.005)), nil
}

func setSwitchInterval(t *object.Thread, _ object.Value, args object.Args) (object.Value, error) {
	seconds, err := t.ToFloat(args[0])
	if err == nil && seconds <= 0 {
		err = t.Raise(object.ValueError, "switch interval must be strictly positive")
	}
	if err == nil {
		object.State[State](t).switchInterval = object.Float(1e-6 * math.Trunc(1e6*seconds))
	}
	return object.None, err
}

func getSizeOf(t *object.Thread, _ object.Value, args object.Args) (object.Value, error) {
	size, err := ownSize(t, args[0])
	switch {
	case args[1].Present() && object.IsRaised(err, object.TypeError):
		return args[1], nil
	case err != nil:
		return object.Value{}, err
	}
	return t.Binary(object.Add, object.Int(size), object.Int(classes.PrefixSize(args[0])))
}

// ownSize calls __sizeof__, and checks its result.
func ownSize(t *object.Thread, v object.Value) (int, error) {
	result, err := t.CallOptional(v, "__sizeof__")
	if err != nil {
		return 0, err
	}
	if result.Absent() || !result.IsInt() {
		return 0, t.Raise(object.TypeError, "an integer is required")
	}
	size, err := t.ToInt(result)
	if err == nil && size < 0 {
		err = t.Raise(object.ValueError, "__sizeof__() should return >= 0")
	}
	return size, err
}

// maxInterned bounds the table of sys.intern, which keeps its strs alive.
const maxInterned = 1 << 20

func intern(t *object.Thread, _ object.Value, args object.Args) (object.Value, error) {
	s := args[0]
	if s.Str() == nil {
		return object.Value{}, t.WrongType("intern() argument", "str", s)
	} else if s.Type() != object.StrType {
		return object.Value{}, t.Raise(object.TypeError, "can't intern subclass of string")
	}
	state := object.State[State](t)
	if state.interned == nil || state.interned.Len() > maxInterned {
		state.interned = t.NewDict()
	}
	if known, err := state.interned.Get(t, s); known.Present() || err != nil {
		return known, err
	}
	s = eval.Of(t).Interned(s)
	return s, state.interned.Set(t, s, s)
}
