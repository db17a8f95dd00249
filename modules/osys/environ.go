package osys

import (
	"maps"
	"slices"
	"strings"
	"syscall"

	"github.com/gopy/gopy/internal/wtf8"
	"github.com/gopy/gopy/modules/clock"
	"github.com/gopy/gopy/modules/streams"
	"github.com/gopy/gopy/object"
)

var environType = object.NewType("os._Environ", object.SameLayout, object.DictType)

// environClass is a dict of strs. It is the run's own copy of what the host passed.
func environClass() *object.Class {
	return &object.Class{
		Type: environType,
		Methods: object.Methods{
			{Name: "__repr__", Func: environRepr},
			{Name: "__setitem__", Params: "key, value, /", Func: environSet},
			{Name: "setdefault", Params: "key, value", Func: environSetDefault},
			{Name: "update", Params: "*args, **kwargs", Func: environUpdate},
		},
	}
}

type environment struct{ variables *object.Dict }

func environOf(t *object.Thread) (*object.Dict, error) {
	e := object.State[environment](t)
	if e.variables == nil {
		e.variables = t.NewDictOf(environType)
		for _, name := range slices.Sorted(maps.Keys(t.Host.Env)) {
			if err := e.variables.SetStr(t, wtf8.Repair(name), t.Str(wtf8.Repair(t.Host.Env[name]))); err != nil {
				return nil, err
			}
		}
	}
	return e.variables, nil
}

// Forked implements object.Forker. Only the variables in which the two hosts differ change.
func (e *environment) Forked(t *object.Thread) error {
	was, is := t.ForkedFrom.Env, t.Host.Env
	for name := range was {
		if _, stays := is[name]; !stays {
			e.variables.DeleteStr(t, wtf8.Repair(name))
		}
	}
	for _, name := range slices.Sorted(maps.Keys(is)) {
		if old, had := was[name]; !had || old != is[name] {
			if err := e.variables.SetStr(t, wtf8.Repair(name), t.Str(wtf8.Repair(is[name]))); err != nil {
				return err
			}
		}
	}
	return nil
}

func checkStr(t *object.Thread, v object.Value) error {
	if v.Str() == nil {
		return t.Raise(object.TypeError, "str expected, not %s", v.TypeName())
	}
	return nil
}

// variable returns the value of an environment variable, or the zero Value.
func variable(t *object.Thread, name string) (object.Value, error) {
	environ, err := environOf(t)
	if err != nil {
		return object.Value{}, err
	}
	return environ.GetStr(t, name), nil
}

func getEnv(t *object.Thread, _ object.Value, args object.Args) (object.Value, error) {
	if err := checkStr(t, args[0]); err != nil {
		return object.Value{}, err
	}
	os, err := t.Import("os")
	if err != nil {
		return os, err
	}
	environ, err := t.GetAttr(os, "environ") // A script may have replaced it.
	if err != nil {
		return environ, err
	}
	return t.CallMethod(environ, "get", args...)
}

func environRepr(t *object.Thread, self object.Value, _ object.Args) (object.Value, error) {
	plain, err := self.Dict().Copy(t)
	if err != nil {
		return object.Value{}, err
	}
	text, err := t.Repr(plain.Value())
	return t.Sprintf("environ(%s)", text), err
}

func environSet(t *object.Thread, self object.Value, args object.Args) (object.Value, error) {
	for _, v := range args {
		if err := checkStr(t, v); err != nil {
			return object.Value{}, err
		}
		if strings.Contains(v.Str().String(), "\x00") {
			return object.Value{}, t.Raise(object.ValueError, "embedded null byte")
		}
	}
	if strings.Contains(args[0].Str().String(), "=") {
		return object.Value{}, t.Raise(object.ValueError, "illegal environment variable name")
	}
	return object.None, self.Dict().Set(t, args[0], args[1])
}

func environSetDefault(t *object.Thread, self object.Value, args object.Args) (object.Value, error) {
	if v, err := self.Dict().Get(t, args[0]); v.Present() || err != nil {
		return v, err
	}
	_, err := environSet(t, self, args)
	return args[1], err
}

func environUpdate(t *object.Thread, self object.Value, args object.Args) (object.Value, error) {
	changes, err := t.CallDict(object.DictType.Value(), args[1:], args[0])
	if err != nil {
		return changes, err
	}
	_, err = t.EachItem(changes, func(key, v object.Value) error {
		_, err := environSet(t, self, object.Args{key, v})
		return err
	})
	return object.None, err
}

// putEnv is putenv and unsetenv. They change what child processes inherit and not os.environ,
// so once the arguments are checked only time.tzset can tell.
func putEnv(t *object.Thread, _ object.Value, args object.Args) (object.Value, error) {
	var texts [2]string
	for i, v := range args {
		p, err := spell(t, v)
		if err == nil && strings.Contains(p.text, "\x00") {
			err = t.Raise(object.ValueError, "embedded null byte")
		}
		if err != nil {
			return object.Value{}, err
		}
		texts[i] = p.text
	}
	switch malformed := strings.Contains(texts[0], "="); {
	case malformed && len(args) > 1:
		return object.Value{}, t.Raise(object.ValueError, "illegal environment variable name")
	case malformed || texts[0] == "":
		return object.Value{}, streams.Error(t, syscall.EINVAL)
	case texts[0] != "TZ":
		return object.None, nil
	}
	environ, err := environOf(t)
	if err != nil {
		return object.Value{}, err
	}
	zone := object.None
	if len(args) > 1 {
		zone = t.Str(wtf8.Repair(texts[1]))
	}
	clock.PutZone(t, zone, environ.GetStr(t, "TZ").Or(object.None))
	return object.None, nil
}
