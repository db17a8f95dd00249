package pickle

import (
	"math"
	"strings"

	"github.com/gopy/gopy/eval"
	"github.com/gopy/gopy/internal/wtf8"
	"github.com/gopy/gopy/object"
)

// maxName bounds the name of a module or of a global, which is searched and copied without steps.
const maxName = 1 << 16

func checkNames(t *object.Thread, names ...object.Value) error {
	for _, name := range names {
		if name.Str() == nil {
			return t.WrongType("the name of a module or a global", "str", name)
		} else if len(name.Str().String()) > maxName {
			return t.Raise(object.ValueError, "the name of a module or a global exceeds the limit of %d bytes", maxName)
		} else if err := t.SpendBytes(len(name.Str().String())); err != nil {
			return err
		}
	}
	return nil
}

// isCodecFunction reports whether name is one of those that CPython defines in _codecs, and we in codecs.
func isCodecFunction(name string) bool { return name == "encode" || name == "decode" }

// hasPublicTwin reports whether CPython defines in that module what users import from the one without the underscore.
func hasPublicTwin(module string) bool {
	switch module {
	case "_bisect", "_collections", "_csv", "_functools", "_heapq", "_io", "_operator", "_pickle", "_queue", "_struct":
		return true
	}
	return false
}

// importHome returns, rooted, the module in which to look for name. One that is not loaded is imported
// as the script would import it, so a pickle reaches nothing that the host refuses.
func importHome(t *object.Thread, module object.Value, name string) (home object.Value, err error) {
	text := module.Str().String()
	switch {
	case text == "builtins":
		home = t.Builtins().Value()
	case text == "_codecs" && isCodecFunction(name):
		home, err = t.Import("codecs")
	default:
		home = eval.Of(t).Modules().GetStr(t, text)
		if !home.Given() || home.Module() != nil && home.Module().Initializing {
			home, err = eval.ImportForScript(t, object.Value{}, object.Args{module})
		}
	}
	if object.IsRaised(err, object.ModuleNotFoundError) && hasPublicTwin(text) {
		return importHome(t, t.Str(text[1:]), name)
	}
	t.Push(home)
	return home, err
}

// follow returns what a dotted name leads to, rooted, or the zero Value.
func follow(t *object.Thread, v object.Value, path string) (_ object.Value, err error) {
	for name := range strings.SplitSeq(path, ".") {
		if v, err = attribute(t, v, name); v.Absent() {
			break
		}
	}
	return v, err
}

// getAttribute returns what a dotted name leads to, and its owner.
func getAttribute(t *object.Thread, _ object.Value, args object.Args) (_ object.Value, err error) {
	if err := checkNames(t, args[1]); err != nil {
		return object.Value{}, err
	}
	var owner object.Value
	v := args[0]
	for name := range strings.SplitSeq(args[1].Str().String(), ".") {
		t.Push(v)
		owner = v
		if v, err = t.GetAttr(owner, name); err != nil {
			return object.Value{}, err
		}
	}
	return t.Pair(v, owner), nil
}

func isLocal(path string) bool { return strings.Contains("."+path+".", ".<locals>.") }

// renamed translates names from or to those of Python 2, by the function modern or old.
func renamed(t *object.Thread, direction string, module, name object.Value) (_, _ object.Value, err error) {
	pair, err := callFrom(t, "pickle._old_names", direction, module, name)
	if err != nil {
		return module, name, err
	}
	names, err := t.Unpack(pair, 2)
	if err != nil {
		return module, name, err
	}
	return names[0], names[1], checkNames(t, names...)
}

// findGlobal is Unpickler.find_class.
func (u *unpickler) findGlobal(t *object.Thread, module, name object.Value) (found object.Value, err error) {
	if err = checkNames(t, module, name); err == nil && u.protocol < 3 && u.fixImports {
		module, name, err = renamed(t, "modern", module, name)
	}
	if err != nil {
		return object.Value{}, err
	}
	path, kind := name.Str().String(), "attribute"
	home, err := importHome(t, module, path)
	switch {
	case err != nil:
	case u.protocol < 4:
		found, err = attribute(t, home, path)
	case isLocal(path):
		kind = "local attribute"
	default:
		found, err = follow(t, home, path)
	}
	if found.Present() || err != nil {
		return found, err
	}
	shown, err := t.Repr(home)
	if err != nil {
		return object.Value{}, err
	}
	return object.Value{}, t.Raise(object.AttributeError, "Can't get %s %s on %s", kind, t.Quote(path), shown)
}

// moduleOf returns, rooted, the name of the module that should have v at path.
func moduleOf(t *object.Thread, v object.Value, path string) (object.Value, error) {
	if name, err := attribute(t, v, "__module__"); name.Given() || err != nil {
		return name, err
	}
	modules, err := eval.Of(t).Modules().Copy(t)
	if err != nil {
		return object.Value{}, err
	}
	for name, module := range modules.All() {
		if name.Str() == nil || name.Str().String() == "__main__" || module.IsNone() {
			continue
		}
		height := t.Height()
		if found, err := follow(t, module, path); found == v || err != nil {
			return name, err
		}
		t.Drop(height)
		if err := t.Spend(1); err != nil {
			return object.Value{}, err
		}
	}
	return mainModule, nil
}

var (
	mainModule     = object.SharedStr("__main__")
	builtinsModule = object.SharedStr("builtins")
	codecsModule   = object.SharedStr("_codecs")
)

// locate returns the name of the module in which an unpickler will find v by its name.
func locate(t *object.Thread, v, name object.Value) (module object.Value, err error) {
	if err := checkNames(t, name); err != nil {
		return object.Value{}, err
	}
	path := name.Str().String()
	if isLocal(path) {
		return object.Value{}, t.Raise(object.AttributeError, "Can't get local object %s", t.Quote(path))
	}
	if module, err = moduleOf(t, v, path); err != nil {
		return object.Value{}, err
	}
	var home object.Value
	if err = checkNames(t, module); err == nil {
		if module.Str().String() == "codecs" && isCodecFunction(path) {
			module = codecsModule // Unpicklers that allow few names know it by this one.
		}
		home, err = importHome(t, module, path)
	}
	if object.IsRaised(err, object.ExceptionType) && !object.IsRaised(err, object.MemoryError) {
		shown, err := t.Repr(module)
		if err != nil {
			return object.Value{}, err
		}
		return object.Value{}, cannotPickle(t, v, "import of module "+shown+" failed")
	} else if err != nil {
		return object.Value{}, err
	}
	switch found, err := follow(t, home, path); {
	case err != nil:
		return object.Value{}, err
	case found.Absent():
		return object.Value{}, cannotPickle(t, v, "attribute lookup "+path+" on "+module.Str().String()+" failed")
	case found != v:
		return object.Value{}, cannotPickle(t, v, "it's not the same object as "+module.Str().String()+"."+path)
	}
	return module, nil
}

func cannotPickle(t *object.Thread, v object.Value, reason string) error {
	shown, err := t.Repr(v)
	if err != nil {
		return err
	}
	return t.Raise(picklingError, "Can't pickle %s: %s", shown, reason)
}

// saveGlobal writes v by its name, which is a str.
func (w *writer) saveGlobal(v, name object.Value) error {
	t := w.t
	module, err := locate(t, v, name)
	if err != nil {
		return err
	}
	if w.protocol >= 2 {
		if code, err := registered(t, "_extension_registry", t.Pair(module, name)); err != nil {
			return err
		} else if code.Present() {
			return w.saveExtension(code)
		}
	}
	if w.protocol < 4 {
		err = w.saveOldGlobal(module, name)
	} else if err = w.saveModuleName(v, module); err == nil {
		err = w.save(name)
		w.out.AddByte(opStackGlobal)
	}
	if err != nil {
		return err
	}
	return w.remember(v)
}

// saveModuleName shares strs as CPython does, where the functions of builtins have one and its classes another.
func (w *writer) saveModuleName(v, module object.Value) error {
	if v.Type() == object.BuiltinFunctionType && module.Str().Equals(builtinsModule.Str()) {
		return w.save(builtinsModule)
	} else if first := w.moduleNames.GetStr(w.t, module.Str().String()); first.Present() {
		return w.save(first)
	} else if err := w.moduleNames.Set(w.t, module, module); err != nil {
		return err
	}
	return w.save(module)
}

func (w *writer) saveExtension(code object.Value) error {
	switch n, err := w.t.ToInt64(code); {
	case err != nil:
		return err
	case n <= 0 || n > math.MaxInt32:
		return w.t.Raise(object.RuntimeError, "extension code %d is out of range", n)
	case n <= math.MaxUint8:
		w.op(opExt1, uint64(n))
	case n <= math.MaxUint16:
		w.op(opExt2, uint64(n))
	default:
		w.op(opExt4, uint64(n))
	}
	return nil
}

// saveOldGlobal is for the protocols in which a name has no dots, so that each takes a call of getattr.
func (w *writer) saveOldGlobal(module, name object.Value) error {
	t, parts := w.t, strings.Split(name.Str().String(), ".")
	for range parts[1:] {
		if err := w.save(t.FrozenBuiltin("getattr")); err != nil {
			return err
		} else if w.protocol < 2 {
			w.out.AddByte(opMark)
		}
	}
	if err := w.saveName(module, t.Str(parts[0])); err != nil {
		return err
	}
	pair := byte(opTuple2)
	if w.protocol < 2 {
		pair = opTuple
	}
	for _, part := range parts[1:] {
		if err := w.save(t.Str(part)); err != nil {
			return err
		}
		w.out.AddBytes([]byte{pair, opReduce})
	}
	return nil
}

func (w *writer) saveName(module, name object.Value) (err error) {
	if w.oldNames {
		if module, name, err = renamed(w.t, "old", module, name); err != nil {
			return err
		}
	}
	w.out.AddByte(opGlobal)
	for i, s := range [...]*object.Str{module.Str(), name.Str()} {
		if !s.ASCII() && (w.protocol < 3 || wtf8.IndexSurrogate(s.String()) >= 0) {
			role := [...]string{"module", "global"}[i]
			return w.t.Raise(picklingError, "can't pickle %s identifier '%s' using pickle protocol %d", role, s.String(), w.protocol)
		}
		w.out.Add(s.String())
		w.out.AddByte('\n')
	}
	return nil
}
