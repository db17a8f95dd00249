package relay

// This file keeps what the host has handed to one session, and turns its values into messages and back.

import (
	"cmp"
	"context"
	"encoding/json"
	"errors"
	"fmt"
	"maps"
	"reflect"
	"slices"
	"strconv"
	"sync"
	"time"
	"unicode/utf8"
	"weak"

	"github.com/gopy/gopy"
	"github.com/gopy/gopy/internal/host/crossing"
	"github.com/gopy/gopy/internal/host/remote"
	"github.com/gopy/gopy/internal/host/tools"
	"github.com/gopy/gopy/internal/journal"
	"github.com/gopy/gopy/object"
	"github.com/gopy/gopy/sandbox"
)

// A Server is the host's side of one session. Its methods may run the host's code, such as a marshaler, and panic if that does.
type Server struct {
	session  *gopy.Session
	config   *gopy.Config
	released *releases // Of what is watched.
	watched  watchlist
	sealed   bool

	traffic

	// converting is held while scratch is used: a session in which no script runs, and the host's values cross as they would into any.
	converting sync.Mutex
	scratch    *gopy.Session

	mu       sync.Mutex    // It guards the rest, which async tools share, and is never held over the host's code.
	refs     map[int64]any // Each is a handle, a *tools.Served or a *sequence.
	lastRef  int64
	classes  classes
	failures recent[error]
	thrown   recent[weak.Pointer[gopy.Exception]]
}

// classes are those that the host has declared, each in the place of its number.
type classes struct {
	types      []reflect.Type
	paths      []string
	exceptions []known
}

func (c classes) declares(typ reflect.Type) bool { return slices.Contains(c.types, typ) }

// owns is that of a crossing.Host.
func (c classes) owns(typ reflect.Type) bool {
	return tools.IsRaw(typ) && (typ.Name() == "" || typ == reflect.TypeFor[gopy.Func]()) || typ == reflect.TypeFor[*gopy.Function]() ||
		typ == reflect.TypeFor[gopy.Tool]() || tools.IsSequence(typ) && typ.NumMethod() == 0 || tools.HandleIndex(c.types, typ) >= 0 ||
		typ == reflect.TypeFor[gopy.HandleClass]() || typ == reflect.TypeFor[gopy.ExceptionClass]()
}

type handle struct{ value any }

// NewServer returns the Server of a session with that Config.
func NewServer(session *gopy.Session, config *gopy.Config) *Server {
	return &Server{session: session, config: config, released: &releases{}}
}

// Sealed returns a Server for a replay of what s has been given so far. It fits arguments as s does, and calls nothing.
func (s *Server) Sealed() *Server {
	s.mu.Lock()
	defer s.mu.Unlock()
	return &Server{config: &gopy.Config{Location: s.config.Location}, released: &releases{}, sealed: true, refs: maps.Clone(s.refs), classes: s.classes}
}

func (s *Server) declared() classes {
	s.mu.Lock()
	defer s.mu.Unlock()
	return s.classes
}

func (s *Server) declare(c classes) {
	s.mu.Lock()
	defer s.mu.Unlock()
	s.classes = c
}

func className(number int64) string { return strconv.FormatInt(number, 10) }

func (s *Server) keep(value any) int64 {
	s.mu.Lock()
	defer s.mu.Unlock()
	if s.lastRef++; s.refs == nil {
		s.refs = map[int64]any{}
	}
	s.refs[s.lastRef] = value
	return s.lastRef
}

func (s *Server) kept(number int64) any {
	s.mu.Lock()
	defer s.mu.Unlock()
	return s.refs[number]
}

func (s *Server) release(number int64) {
	s.mu.Lock()
	defer s.mu.Unlock()
	delete(s.refs, number)
}

func (s *Server) encode(values ...any) []byte {
	return (&encoder{refTo: s.refTo}).payload(values, s.released)
}

// Members returns the payload for the Config's globals and modules: a dict of the former, and one of dicts.
func (s *Server) Members(ctx context.Context) ([]byte, error) {
	if len(s.config.Globals)+len(s.config.Modules) == 0 {
		return nil, nil
	}
	members := Root.Members(s.config)
	values, err := s.define(ctx, members)
	if err != nil {
		return nil, err
	}
	byModule := map[string]journal.Dict{}
	for i, m := range members {
		byModule[m.Module] = append(byModule[m.Module], m.Name, values[i])
	}
	var modules journal.Dict
	for name := range s.config.Modules {
		modules = append(modules, name, byModule[name])
	}
	return s.encode(byModule[""], modules), nil
}

// define returns what to send for each member. It declares the classes first, since other values may be their instances.
func (s *Server) define(ctx context.Context, members []tools.Member) (values []any, err error) {
	declared, numbers := s.declared(), make([]int64, len(members))
	for i, m := range members {
		switch spec := m.Value.(type) {
		case tools.HandleSpec:
			if err := spec.Check(declared.declares); err != nil {
				return nil, &gopy.ValueError{Path: m.Path(), Reason: err.Error()}
			}
			numbers[i] = int64(len(declared.types))
			declared.types, declared.paths = append(declared.types, spec.Type), append(declared.paths, m.Path())
		case tools.ExceptionSpec:
			numbers[i] = int64(len(declared.exceptions))
			declared.exceptions = append(declared.exceptions, known{className(numbers[i]), spec.Is})
		}
	}
	s.declare(declared)
	values = make([]any, len(members))
	for i := 0; i < len(members) && err == nil; i++ {
		switch spec := members[i].Value.(type) {
		case tools.HandleSpec:
			d := declaration{Doc: journal.Text(spec.Doc)}
			for name, each := range spec.Methods {
				served := tools.Serve(each, spec.Type, declared.declares)
				d.Methods = append(d.Methods, method{journal.Text(name), s.keep(served), served.Description})
			}
			values[i] = described(refClass, numbers[i], d)
		case tools.ExceptionSpec:
			values[i] = described(refException, numbers[i], declaration{Base: journal.Text(spec.Base), Doc: journal.Text(spec.Doc)})
		case tools.Spec:
			values[i] = s.refToTool(spec, spec.IsBare())
		default:
			values[i], err = s.record(ctx, spec)
		}
	}
	return values, err
}

func described(kind byte, number int64, description any) ref {
	text, _ := json.Marshal(description) // It has only strings, integers and bools.
	return ref{kind, number, string(text)}
}

func refusal(raised, path, reason string) ref {
	return described(refRefusal, 0, crossing.Refusal{Raised: raised, Path: path, Reason: reason})
}

// refToTool makes a gopy.Func of the tool if it has that type and may be one.
func (s *Server) refToTool(spec tools.Spec, mayBeFunc bool) ref {
	declared := s.declared()
	served := tools.Serve(spec, nil, declared.declares)
	served.Bare = mayBeFunc && served.Raw && declared.owns(reflect.TypeOf(spec.Func))
	return described(refTool, s.keep(served), served.Description)
}

// refTo takes a value of a type that the classes own.
func (s *Server) refTo(value any) ref {
	declared, typ := s.declared(), reflect.TypeOf(value)
	switch v := value.(type) {
	case *gopy.Function:
		if number := Root.NumberOf(v, s.session); number != 0 {
			return ref{kind: refFunction, number: int64(number)}
		}
		return refusal("", "", "the function was released, or belongs to another session")
	case gopy.HandleClass, gopy.ExceptionClass:
		return refusal("", "", "a class must be a global, or an attribute of a module")
	}
	if at := tools.HandleIndex(declared.types, typ); s.isCrowded() {
		return refusal("MemoryError", "", "the script holds too many of the host's objects")
	} else if tool, ok := value.(gopy.Tool); ok {
		return s.refToTool(Root.SpecOf(tool).(tools.Spec), false)
	} else if at >= 0 {
		return ref{refHandle, s.keep(handle{value}), className(int64(at))}
	} else if tools.IsRaw(typ) {
		return s.refToTool(tools.Spec{Func: value}, true)
	}
	puller := tools.NewPuller(value)
	if puller.YieldsPairs() {
		return ref{kind: refPairs, number: s.keep(&sequence{Puller: puller})}
	}
	return ref{kind: refItems, number: s.keep(&sequence{Puller: puller})}
}

// isCrowded reports whether there are more refs than a script could hold in its memory, and Go in its garbage.
func (s *Server) isCrowded() bool {
	s.mu.Lock()
	defer s.mu.Unlock()
	return int64(len(s.refs)) > s.room()/itemBytes
}

// record returns what to send for a value of the host's. One that cannot cross is sent as a refusal.
func (s *Server) record(ctx context.Context, value any) (any, error) {
	switch v := value.(type) {
	case nil, bool, int64, float64:
		return value, nil
	case int:
		return int64(v), nil
	case string:
		if int64(len(v)) < s.limits.MaxMemory && utf8.ValidString(v) {
			return value, nil
		}
	case json.RawMessage: // The script's side parses it.
		if v != nil && int64(len(v)) < s.limits.MaxMemory {
			return value, nil
		}
	}
	s.converting.Lock()
	defer s.converting.Unlock()
	if s.scratch == nil {
		s.scratch = gopy.NewSession(gopy.Config{})
	}
	ctx = s.scratch.With(ctx, gopy.Overrides{Limits: sandbox.Limits{MaxMemory: s.limits.MaxMemory, MaxSteps: s.limits.MaxSteps, Timeout: s.limits.Timeout}})
	record, err := Root.OnThread(ctx, s.scratch, func(t *object.Thread) (any, error) { return crossing.ToRecord(t, s.declared().owns, value, "") })
	if e, ok := errors.AsType[*crossing.Error](err); ok {
		return refusal("", e.Path, e.Reason), nil
	} else if e, ok := errors.AsType[*gopy.Exception](err); ok {
		return refusal(e.Type, "", e.Message), nil
	}
	return record, err
}

// Arguments returns the payload of a request: its function or None, its arguments, and its keywords or None.
func (s *Server) Arguments(ctx context.Context, r *remote.Request) (_ []byte, err error) {
	s.hostRan.Store(true)
	s.watched.sweep(s.released)
	args, keywords := slices.Clone(r.Args), any(nil)
	if f, ok := r.Function.(*gopy.Function); ok && Root.NumberOf(f, s.session) == 0 {
		return nil, gopy.ErrClosed
	} else if r.Op == remote.OpSet {
		if s.config.Journal != nil {
			defer s.declare(s.declared()) // The script's side refuses a class.
		}
		args, err = s.define(ctx, []tools.Member{{Name: r.Name, Value: Root.SpecOf(args[0])}})
		return s.encode(nil, args, nil), err
	}
	if last := len(args) - 1; last >= 0 {
		if given, ok := args[last].(gopy.Keywords); ok {
			var pairs journal.Dict
			for _, name := range slices.Sorted(maps.Keys(given)) {
				record, err := s.record(ctx, given[name])
				if pairs = append(pairs, name, record); err != nil {
					return nil, err
				}
			}
			args, keywords = args[:last], pairs
		}
	}
	for i := range args {
		if args[i], err = s.record(ctx, args[i]); err != nil {
			return nil, err
		}
	}
	return s.encode(r.Function, args, keywords), nil
}

func (s *Server) decoder(data []byte, m *meter, onlyFit bool) *decoder {
	deref := func(r ref) (any, error) { return s.deref(r, m, onlyFit) }
	return &decoder{in: data, zone: cmp.Or(s.config.Location, time.UTC), meter: m, deref: deref}
}

// functionBytes is what the interpreter counts for a function that has crossed.
const functionBytes = 128

// deref takes what stands for any value only among arguments that no tool will see.
func (s *Server) deref(r ref, m *meter, onlyFit bool) (any, error) {
	switch declared := s.declared(); {
	case r.kind == refHandle:
		if h, ok := s.kept(r.number).(handle); ok {
			return h.value, nil
		}
	case r.kind == refFunction && onlyFit:
		return Root.NewFunction(s.session, -1, nil), m.Charge(functionBytes)
	case r.kind == refFunction && r.number > 0 && int64(int(r.number)) == r.number:
		released := s.released
		f := Root.NewFunction(s.session, int(r.number), func() { released.add(r.number) })
		watch(&s.watched, weak.Make(f), r.number, released)
		return f, m.Charge(functionBytes)
	case r.kind == refUnknown && onlyFit:
		return crossing.Unknown{}, nil
	case r.kind == refLost && onlyFit && slices.Contains(declared.paths, r.text):
		return crossing.Lost{Class: r.text, Type: declared.types[slices.Index(declared.paths, r.text)]}, nil
	}
	return nil, fmt.Errorf("%w: it named something that its session was not given", ErrProtocol)
}

// Result returns the value of a request, which must be in the form that was asked for.
func (s *Server) Result(data []byte, form crossing.Form) (any, error) {
	m := s.newMeter(context.Background())
	defer m.release()
	d := s.decoder(data, m, false)
	d.whole = true
	values, err := d.payload(s.release)
	if errors.Is(err, errNoRoom) {
		return nil, fmt.Errorf("%w: its result is larger than its memory", ErrProtocol)
	} else if err != nil || len(values) == 0 || values[0] == nil {
		return nil, err
	}
	_, isJSON := values[0].(json.RawMessage)
	if _, isText := values[0].(string); form == crossing.AsJSON && !isJSON || form == crossing.AsRepr && !isText {
		return nil, fmt.Errorf("%w: its result is in another form", ErrProtocol)
	}
	return values[0], nil
}

// Error returns the error that the script's side has sent, or nil for nil.
func (s *Server) Error(f *Failure) error {
	if f == nil {
		return nil
	}
	s.mu.Lock()
	defer s.mu.Unlock()
	if own := s.failures.get(f.Number); own != nil {
		return own
	}
	return f.err(s.classes.exceptions)
}

// Threw notes an exception that a call back has ended with, as the script's side has.
func (s *Server) Threw(e *gopy.Exception) {
	s.mu.Lock()
	defer s.mu.Unlock()
	held := weak.Make(e)
	watch(&s.watched, held, -s.thrown.add(held), s.released)
}

// failure returns what to send for the error of a tool.
func (s *Server) failure(err error) *Failure {
	cause := Root.StopCause(err)
	err = cmp.Or(cause, err)
	f := failureOf(err, s.declared().exceptions)
	named, _ := errors.AsType[*gopy.Exception](err)
	s.mu.Lock()
	defer s.mu.Unlock()
	if f.Stop, f.Thrown = cause != nil, s.thrown.find(weak.Make(named)); f.Stop || f.Thrown == 0 { // The script gets its own exception back.
		f.Number = s.failures.add(err)
	}
	return f
}
