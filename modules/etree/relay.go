package etree

import (
	"slices"
	"strings"

	"github.com/gopy/gopy/object"
)

var relayType = object.NewType("_etree.Relay", 0, object.ObjectType)

// An event is one of the things that a parser tells its target, and that iterparse can report.
type event int

const (
	startEvent event = iota
	endEvent
	commentEvent
	piEvent
	startNSEvent
	endNSEvent
	eventCount
)

var (
	eventNames  = [eventCount]string{"start", "end", "comment", "pi", "start-ns", "end-ns"}
	methodNames = [eventCount]string{"start", "end", "comment", "pi", "start_ns", "end_ns"}
)

// A relay has handlers for pyexpat, which call the methods of a target.
type relay struct {
	object.Native
	methods [eventCount]object.Value // The target's; each may be absent.
	wanted  [eventCount]object.Value // The name under which each is recorded, or absent.
	record  object.Value             // It is called with a name and a value, as a pair.
	names   *object.Dict             // Maps the parser's uri}local to {uri}local.
}

func relayClass() *object.Class {
	methods := object.Methods{{Name: "listen", Params: "record, events, /", Func: relayListen}}
	for e, params := range [eventCount]string{"tag, attrs", "tag", "text", "target, text", "prefix, uri", "prefix"} {
		methods = append(methods, object.Method{Name: methodNames[e], Params: params + ", /", Func: event(e).handle})
	}
	return &object.Class{Type: relayType, New: object.Method{Params: "target, /", Func: relayNew}, Methods: methods}
}

func relayNew(t *object.Thread, _ object.Value, args object.Args) (_ object.Value, err error) {
	r := object.New[relay](t, relayType)
	r.names = t.SmallDict(0)
	for e, name := range methodNames {
		if r.methods[e], err = t.OptionalAttr(args[0], name); err != nil {
			return object.Value{}, err
		}
	}
	return r.Value(), nil
}

func relayListen(t *object.Thread, self object.Value, args object.Args) (object.Value, error) {
	r := object.As[relay](self)
	r.record, r.wanted = args[0], [eventCount]object.Value{}
	return object.None, t.Each(args[1], func(name object.Value) error {
		if name.Str() != nil {
			if e := slices.Index(eventNames[:], name.Str().String()); e >= 0 {
				r.wanted[e] = name
				return nil
			}
		}
		return t.RaiseRepr(object.ValueError, "unknown event %s", name)
	})
}

func (e event) handle(t *object.Thread, self object.Value, given object.Args) (_ object.Value, err error) {
	var room [2]object.Value
	r, args := object.As[relay](self), room[:copy(room[:], given)]
	switch e {
	case startEvent, endEvent:
		if args[0], err = r.qualify(t, args[0]); err == nil && e == startEvent {
			args[1], err = r.qualifyKeys(t, args[1])
		}
	case startNSEvent, endNSEvent:
		for i, arg := range args {
			if arg.IsNone() {
				args[i] = object.EmptyStr
			}
		}
	default:
	}
	result := object.None
	switch {
	case err != nil:
	case r.methods[e].Given():
		result, err = t.Call(r.methods[e], args...)
	case e == startNSEvent:
		result = t.Tuple(args...)
	}
	if err == nil && r.wanted[e].Present() {
		_, err = t.Call(r.record, t.Pair(r.wanted[e], result))
	}
	return object.None, err
}

func isQualified(name object.Value) bool {
	return name.Str() != nil && strings.Contains(name.Str().String(), "}")
}

// qualify returns a name as elements have it, which r keeps alive.
func (r *relay) qualify(t *object.Thread, name object.Value) (object.Value, error) {
	if !isQualified(name) {
		return name, nil
	}
	full, err := r.names.Get(t, name)
	if full.Present() || err != nil {
		return full, err
	}
	if full, err = t.Concat(object.ASCIIChar('{').Str(), name.Str()); err != nil {
		return object.Value{}, err
	}
	t.Push(full)
	return full, r.names.Set(t, name, full)
}

func (r *relay) qualifyKeys(t *object.Thread, attrs object.Value) (object.Value, error) {
	if attrs.Dict() == nil {
		return object.Value{}, t.WrongType("attrs", "dict", attrs)
	}
	plain := true
	for key := range attrs.Dict().All() {
		if err := t.Spend(1); err != nil {
			return object.Value{}, err
		}
		plain = plain && !isQualified(key)
	}
	if plain {
		return attrs, nil
	}
	qualified := t.NewDict()
	_, err := t.EachItem(attrs, func(key, v object.Value) error {
		full, err := r.qualify(t, key)
		if err != nil {
			return err
		}
		return qualified.Set(t, full, v)
	})
	return qualified.Value(), err
}
