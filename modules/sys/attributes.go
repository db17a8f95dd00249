package sys

import (
	"math"
	"runtime"
	"slices"
	"strings"
	"sync"

	"github.com/gopy/gopy/eval"
	"github.com/gopy/gopy/internal/wtf8"
	"github.com/gopy/gopy/modules/python"
	"github.com/gopy/gopy/modules/streams"
	"github.com/gopy/gopy/object"
	"github.com/gopy/gopy/object/classes"
)

// Version is sys.version.
const Version = "3.13.0 (gopy)"

func record(name, fields string) *classes.Record {
	names := strings.Fields(fields)
	return classes.NewRecord(name, len(names), names...)
}

var (
	asyncGenHooks  = record("asyncgen_hooks", "firstiter finalizer")
	floatInfo      = record("sys.float_info", "max max_exp max_10_exp min min_exp min_10_exp dig mant_dig epsilon radix rounds")
	hashInfo       = record("sys.hash_info", "width modulus inf nan imag algorithm hash_bits seed_bits cutoff")
	intInfo        = record("sys.int_info", "bits_per_digit sizeof_digit default_max_str_digits str_digits_check_threshold")
	unraisableArgs = record("UnraisableHookArgs", "exc_type exc_value exc_traceback err_msg object")
	versionInfo    = record("sys.version_info", "major minor micro releaselevel serial")
	flagsInfo      = record("sys.flags", "debug inspect interactive optimize dont_write_bytecode no_user_site no_site ignore_environment "+
		"verbose bytes_warning quiet hash_randomization isolated dev_mode utf8_mode warn_default_encoding safe_path int_max_str_digits")
)

func recordClasses() (all []*object.Class) {
	for _, r := range [...]*classes.Record{asyncGenHooks, flagsInfo, floatInfo, hashInfo, intInfo, unraisableArgs, versionInfo} {
		class := r.Class()
		class.Hidden = true
		all = append(all, class)
	}
	return all
}

func flagsOf(t *object.Thread) object.Value {
	f, n, on, off := &t.Host.Flags, object.Int[int], object.Int(1), object.Int(0)
	digits := object.DefaultMaxStrDigits
	if f.MaxStrDigits != nil {
		digits = *f.MaxStrDigits
	}
	return flagsInfo.New(t, n(f.Debug), n(f.Inspect), n(f.Inspect), n(f.Optimize), on, on, on, on, off, n(f.BytesWarning), n(f.Quiet), on,
		object.Int(object.Bool(f.Isolated).Small()), object.Bool(f.DevMode), on, off, object.Bool(f.SafePath), n(digits))
}

// extensionOptions returns sys._xoptions.
func extensionOptions(t *object.Thread) (object.Value, error) {
	options := t.NewDict()
	for _, option := range t.Host.Flags.X {
		name, text, hasValue := strings.Cut(wtf8.Repair(option), "=")
		value := object.True
		if hasValue {
			value = t.Str(text)
		}
		if err := options.SetStr(t, name, value); err != nil {
			return object.Value{}, err
		}
	}
	return options.Value(), nil
}

func addAttributes(t *object.Thread, m *object.Module) error {
	n, zero := object.Int[int], object.Int(0)
	list := func(texts []string) object.Value { return listOf(t, texts) }
	object.State[State](t) // It tends the lists in a fork.
	version, hexVersion := versionInfo.New(t, n(3), n(13), zero, t.Str("final"), zero), n(0x030D00F0)
	implementation, err := t.CallNamed(classes.SimpleNamespaceType.Value(),
		[]object.Value{t.Str("gopy"), object.None, version, hexVersion}, []string{"name", "cache_tag", "version", "hexversion"})
	if err != nil {
		return err
	}
	names := moduleNames(t.Library)
	standard := t.NewSet(object.FrozenSetType)
	if err := standard.Reserve(t, len(names.all)); err != nil {
		return err
	}
	for _, name := range names.all {
		if err := standard.Add(t, name); err != nil {
			return err
		}
	}
	flags, cachePrefix := &t.Host.Flags, object.None
	if flags.PycachePrefix != "" {
		cachePrefix = t.Str(wtf8.Repair(flags.PycachePrefix))
	}
	extensions, err := extensionOptions(t)
	if err != nil {
		return err
	}
	stdin, stdout, stderr := streams.Standard(t)
	own := func(name string) object.Value { return m.Dict(t).GetStr(t, name) }
	for _, attr := range [...]struct {
		name  string
		value object.Value
	}{
		{"__breakpointhook__", own("breakpointhook")}, {"orig_argv", list(origArgvOf(&t.Host))},
		{"__displayhook__", own("displayhook")}, {"__excepthook__", own("excepthook")}, {"__unraisablehook__", own("unraisablehook")},
		{"__stderr__", stderr}, {"__stdin__", stdin}, {"__stdout__", stdout}, {"stderr", stderr}, {"stdin", stdin}, {"stdout", stdout},
		{"argv", list(argvOf(&t.Host))}, {"path", list(t.Host.Path)}, {"meta_path", list(nil)}, {"warnoptions", list(flags.WarnOptions())},
		{"path_hooks", list(nil)}, {"path_importer_cache", t.NewDict().Value()},
		{"modules", eval.Of(t).Modules().Value()}, {"builtin_module_names", t.Tuple(names.native...)}, {"stdlib_module_names", standard.Value()},
		{"base_exec_prefix", object.EmptyStr}, {"base_prefix", object.EmptyStr}, {"exec_prefix", object.EmptyStr},
		{"executable", object.EmptyStr}, {"prefix", object.EmptyStr},
		{"byteorder", t.Str("little")}, {"platform", t.Str(strings.Replace(runtime.GOOS, "windows", "win32", 1))},
		{"dont_write_bytecode", object.True}, {"pycache_prefix", cachePrefix}, {"float_repr_style", t.Str("short")},
		{"hexversion", hexVersion}, {"implementation", implementation}, {"version", t.Str(Version)}, {"version_info", version},
		{"maxsize", n(math.MaxInt)}, {"maxunicode", n(0x10FFFF)}, {"_xoptions", extensions}, {"flags", flagsOf(t)},
		{"float_info", floatInfo.New(t, object.Float(math.MaxFloat64), n(1024), n(308), object.Float(0x1p-1022), n(-1021), n(-307),
			n(15), n(53), object.Float(0x1p-52), n(2), n(1))},
		{"hash_info", hashInfo.New(t, n(64), object.Int(int64(object.HashModulus)), n(object.HashInf), zero, n(object.HashImag),
			t.Str("gopy"), n(32), n(64), zero)},
		{"int_info", intInfo.New(t, n(30), n(4), n(object.DefaultMaxStrDigits), n(minStrDigits))},
	} {
		m.Add(t, attr.name, attr.value)
	}
	return eval.Of(t).Modules().SetStr(t, "builtins", t.Builtins().Value())
}

// listedNames are strs that every run shares.
type listedNames struct{ all, native []object.Value }

var listed struct {
	once sync.Once
	listedNames
}

func moduleNames(library *object.Library) listedNames {
	listed.once.Do(func() {
		inPython := python.Names()
		for _, name := range slices.Concat(inPython, library.ModuleNames(), []string{"builtins"}) {
			listed.all = append(listed.all, object.SharedStr(name))
		}
		listed.native = listed.all[len(inPython):]
	})
	return listed.listedNames
}
