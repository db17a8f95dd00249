package gopy

// This file turns what the host gives into the values and the errors of a journal, and those into Python's.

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

	"github.com/gopy/gopy/internal/budget"
	"github.com/gopy/gopy/internal/host/crossing"
	"github.com/gopy/gopy/internal/host/tools"
	"github.com/gopy/gopy/internal/journal"
	"github.com/gopy/gopy/object"
	"github.com/gopy/gopy/sandbox"
)

// A converter makes records of Go values. It has them cross into a scratch session, which holds only the host's classes.
type converter struct {
	config  *Config
	owner   *Session // It may be nil.
	scratch *Session // Nil until it is needed.
	room    int64
}

func newConverter(config *Config, owner *Session, room int64) *converter {
	return &converter{config: config, owner: owner, room: room}
}

func classesIn(members map[string]any) map[string]any {
	classes := maps.Clone(members)
	maps.DeleteFunc(classes, func(_ string, value any) bool { return !isClass(tools.Member{Value: specOf(value)}) })
	return classes
}

// inScratch runs work in the scratch session. No script runs there, so it has only the limit on memory.
func (c *converter) inScratch(work func(s *Session) (any, error)) (any, error) {
	if c.scratch == nil {
		config := &Config{Globals: classesIn(c.config.Globals), Modules: map[string]map[string]any{}, Seed: new(int64)}
		for name, members := range c.config.Modules {
			config.Modules[name] = classesIn(members)
		}
		config.Limits = sandbox.Limits{MaxMemory: c.config.Limits.Or(c.config.profile().Limits).MaxMemory}
		c.scratch = newSession(config)
	}
	result, err := c.scratch.perform(context.Background(), false, func() (any, error) { return work(c.scratch) })
	if crash, ok := err.(*InternalError); ok { //nolint:errorlint // It was made just now.
		return nil, &budget.Panic{Value: crash.Panic, Stack: []byte(crash.Stack)}
	}
	return result.Value, err
}

// record returns a value for encode. An error is a *ValueError, an *Exception or a *budget.Panic.
func (c *converter) record(value any, root string) (any, error) {
	return c.inScratch(func(s *Session) (any, error) {
		record, err := crossing.ToRecord(s.t, sessionHost{s}.Owns, value, root)
		return record, asValueError(err)
	})
}

// encode returns the JSON for a record, and the handles and sequences in it, in order. Its error is a *ValueError or journal.Full.
func (c *converter) encode(record any, root string) (data json.RawMessage, held []any, err error) {
	var refused error
	data, err = journal.Encode(record, c.room, func(value any) journal.Ref {
		ref := c.Ref(value)
		if f, ok := value.(*Function); ok && (f.session != c.owner || f.released.Load()) {
			refused = &ValueError{Path: root, Reason: "the function was released, or belongs to another session"}
		} else if ref.Kind == "" || c.owner == nil {
			refused = &unrecordable{ValueError{Path: root, Reason: fmt.Sprintf("a journal cannot keep a Go %T: a tool must be in Config.Globals or Config.Modules", value)}}
		} else if ref.Kind != journal.RefFunction {
			held = append(held, value)
		}
		return ref
	})
	return data, held, cmp.Or(err, refused)
}

// An unrecordable is a value that could cross, but for the journal.
type unrecordable struct{ ValueError }

func (e *unrecordable) Unwrap() error { return &e.ValueError }

// Ref implements tools.Recorder. The Kind is empty for what a journal cannot keep.
func (c *converter) Ref(value any) journal.Ref {
	if f, ok := value.(*Function); ok {
		return journal.Ref{Kind: journal.RefFunction, Name: strconv.Itoa(f.number)}
	}
	for _, s := range [...]*Session{c.scratch, c.owner} {
		if s != nil && s.kit != nil && s.kit.ClassName(value) != "" {
			return journal.Ref{Kind: journal.RefHandle, Name: s.kit.ClassName(value)}
		}
	}
	if tools.IsSequence(reflect.TypeOf(value)) {
		return journal.Ref{Kind: journal.RefIterator}
	}
	return journal.Ref{}
}

// outcome returns the entry for what the host gave for a call, and notes in r what that cannot hold.
func (c *converter) outcome(r *tools.Request, values []any, err error) (e *journal.Entry, _ error) {
	if r.Err, e = err, (&journal.Entry{Dropped: errors.Is(err, tools.ErrNoMore)}); e.Dropped {
		return e, nil
	} else if cause := (sessionHost{}).StopCause(err); cause != nil {
		e.Stop = journal.HostStop(cause)
		return e, nil
	} else if err != nil {
		e.Error = c.failure(err)
		return e, nil
	}
	records := make(journal.Tuple, len(values))
	for i, value := range values {
		if records[i], err = c.record(value, "result"); err != nil {
			return nil, err
		}
	}
	if len(records) == 1 {
		e.Value, r.Held, err = c.encode(records[0], "result of "+r.Name)
	} else if len(records) > 1 {
		e.Value, r.Held, err = c.encode(records, "result of "+r.Name)
	}
	return e, err
}

// failure returns all of an error that sessionHost.Raise looks at.
func (c *converter) failure(err error) *journal.Failure {
	f := journal.FailureOf(err)
	if named, ok := errors.AsType[*Exception](err); ok {
		f.Type, f.Message = journal.Text(cmp.Or(named.Type, "?")), journal.Text(named.Message)
	} else if _, ok := errors.AsType[*ValueError](err); ok {
		f.Type, f.Message = "TypeError", f.Text
	} else if c.owner != nil {
		f.Class = journal.Text(c.owner.tools().ErrorName(err))
	}
	return f
}

// digests returns one for each member that is neither a tool nor a class, since those may be changed while a run is paused.
func (rec *recorder) digests() ([][2]journal.Text, error) {
	digests := map[string]string{}
	for _, m := range rec.config.members() {
		if _, isTool := m.Value.(tools.Spec); isTool || isClass(m) {
			continue
		}
		record, err := rec.record(m.Value, m.Name)
		if err != nil {
			return nil, rec.stopFor(err)
		}
		data, _ := journal.Encode(record, journal.MaxSize(sandbox.Unlimited), rec.Ref) // Nothing is that large.
		digests[m.Path()] = journal.Digest(data)
	}
	return journal.Pairs(digests), nil
}

// stopFor turns an error of the converter's that must end the run into a stop, and returns any other as the host is to get it.
func (rec *recorder) stopFor(err error) error {
	if crash, ok := errors.AsType[*budget.Panic](err); ok {
		rec.s.t.ReplaceStop(nil)
		return rec.s.t.Stop(budget.StopInternal, crash)
	} else if full, ok := errors.AsType[journal.Full](err); ok {
		return rec.cursor.Fail(full)
	} else if refused, ok := errors.AsType[*ValueError](err); ok {
		return refused
	}
	return err
}

// Note implements tools.Recorder.
func (rec *recorder) Note(r *tools.Request, values []any, failure error) error {
	e, err := rec.outcome(r, values, failure)
	if refused, ok := errors.AsType[*unrecordable](err); ok {
		return rec.cursor.Failf(r.Call, "%v", refused)
	}
	switch problem := rec.stopFor(err).(type) { //nolint:errorlint // It is not wrapped.
	case nil:
	case *budget.Stop:
		return problem
	case *LimitError: // The scratch session's memory.
		e = &journal.Entry{Error: rec.failure(&Exception{Type: "MemoryError", Message: problem.Error()})}
	default:
		e = &journal.Entry{Error: rec.failure(problem)}
	}
	if named, ok := errors.AsType[*Exception](failure); ok && e.Error != nil {
		for cell, thrown := range rec.thrown {
			if thrown == named {
				e.Error.Cell = cell
			}
		}
		if e.Error.Cell == 0 && named.session == rec.s {
			r.Err = nil // It is of an earlier call, so a replay would not have the original.
		}
	}
	return rec.cursor.Return(r.Call, e)
}

// Deliver implements tools.Recorder.
func (rec *recorder) Deliver(r *tools.Request) (v object.Value, err error) {
	s, c := rec.s, rec.cursor
	e := c.Outcome(r.Call)
	if c.Forget(r.Call); len(rec.cells) <= 1 {
		defer rec.forgetThrown()
	}
	switch cause := (sessionHost{}).StopCause(r.Err); {
	case cause != nil:
		return v, s.t.Stop(budget.StopHost, cause)
	case e.Stop != nil:
		return v, c.Halt(e.Stop)
	case e.Dropped && r.IsNext():
		return v, nil
	case e.Error != nil:
		return v, sessionHost{s}.Raise(cmp.Or(r.Err, rec.errorFor(e.Error)), r.Typed)
	}
	record, err := journal.Decode(e.Value)
	if err == nil {
		v, err = rec.toPython(recordedValue{record, r.Name, &r.Held})
	}
	if err != nil && object.AsException(err) == nil && s.t.Stopped() == nil {
		return v, c.Failf(e.N, "its value cannot be made: %v", err)
	}
	return v, err
}

// errorFor undoes failure.
func (rec *recorder) errorFor(f *journal.Failure) error {
	if thrown := rec.thrown[f.Cell]; thrown != nil {
		return thrown
	} else if f.Type != "" {
		return f.Err(&Exception{Type: string(f.Type), Message: string(f.Message)})
	} else if is := rec.s.tools().ErrorNamed(string(f.Class)); is != nil {
		return f.Err(is)
	}
	return f.Err()
}

// A recordedValue is a record on its way to the script. Held has the handles and sequences in it, unless it is replayed.
type recordedValue struct {
	record any
	from   string
	held   *[]any
}

func (rec *recorder) toPython(value recordedValue) (object.Value, error) {
	s := rec.s
	return crossing.FromRecord(s.t, value.record, func(ref journal.Ref) (object.Value, error) {
		if ref.Kind == journal.RefFunction {
			if n, _ := strconv.Atoi(ref.Name); 0 < n && n <= len(rec.functions) {
				return rec.functions[n-1].handle.Value(), nil
			}
			return object.Value{}, errors.New("it holds a function that the host was never given")
		}
		var held any
		if len(*value.held) > 0 {
			held, *value.held = (*value.held)[0], (*value.held)[1:]
		}
		if ref.Kind == journal.RefIterator && held == nil {
			return s.tools().NewSequence(s.t, value.from, tools.LostSequence(func(func(any) bool) {})), nil
		} else if ref.Kind == journal.RefIterator {
			return s.tools().NewSequence(s.t, value.from, held), nil
		}
		class, typ := s.tools().ClassNamed(ref.Name)
		if class == nil {
			return object.Value{}, fmt.Errorf("the Config has no HandleClass %s", ref.Name)
		} else if held == nil {
			held, rec.anyLost = crossing.Lost{Class: ref.Name, Type: typ}, true
		}
		return tools.NewHandle(s.t, class, held), nil
	})
}

// recordArguments returns the JSON for those of a request, and keeps what they hold by reference.
func (rec *recorder) recordArguments(r *request) (args, kwargs json.RawMessage, err error) {
	positional, named := slices.Clone(r.args), journal.Dict{}
	if keywords, ok := r.args[len(r.args)-1].(Keywords); ok && r.op == opCall {
		positional = positional[:len(positional)-1]
		for _, name := range slices.Sorted(maps.Keys(keywords)) {
			record, err := rec.record(keywords[name], name)
			if named = append(named, name, record); err != nil {
				return nil, nil, err
			}
		}
	}
	root := "argument"
	if r.op == opSet {
		if root = r.name; isDeclaration(positional[0]) {
			return nil, nil, &ValueError{Path: root, Reason: "a journal cannot keep a tool or a class, which must be in Config.Globals or Config.Modules"}
		}
	}
	for i, arg := range positional {
		if positional[i], err = rec.record(arg, root); err != nil && r.op == opCall {
			return nil, nil, inArgument(err, i)
		} else if err != nil {
			return nil, nil, err
		}
	}
	var more []any
	if args, rec.held, err = rec.encode(positional, root); err == nil && len(named) > 0 {
		kwargs, more, err = rec.encode(named, root)
	}
	rec.held = append(rec.held, more...)
	return args, kwargs, err
}

func isDeclaration(value any) bool {
	_, isTool := specOf(value).(tools.Spec)
	return isTool || isClass(tools.Member{Value: specOf(value)})
}

// arguments returns those of a request, from its entry.
func (rec *recorder) arguments(e *journal.Entry) (args []any, err error) {
	held := rec.held
	rec.held = nil
	positional, err := journal.Decode(e.Args)
	named, other := journal.Decode(e.Kwargs)
	items, _ := positional.([]any)
	for _, record := range items {
		args = append(args, recordedValue{record, string(e.Name), &held})
	}
	if pairs, _ := named.(journal.Dict); len(pairs) > 0 {
		keywords := Keywords{}
		for pair := range slices.Chunk(pairs, 2) {
			keywords[fmt.Sprint(pair[0])] = recordedValue{pair[1], string(e.Name), &held}
		}
		args = append(args, keywords)
	}
	return args, cmp.Or(err, other)
}

// lostIn returns the class of a replayed handle in a value that has crossed to Go, or "".
func (rec *recorder) lostIn(value any) (class string) {
	if rec.anyLost {
		_, _ = journal.Encode(value, journal.MaxSize(sandbox.Unlimited), func(value any) journal.Ref { // It is only a walk.
			if lost, ok := value.(crossing.Lost); ok {
				class = lost.Class
			}
			return journal.Ref{}
		})
	}
	return class
}

// callRecorded calls a Func under a journal.
func (s *Session) callRecorded(name string, fn Func, args []any, kwargs map[string]any) (object.Value, error) {
	return s.tools().CallRecorded(s.t, &tools.Request{Name: name, Args: args, Kwargs: kwargs}, func(ctx context.Context) ([]any, error) {
		result, err := fn(ctx, args, kwargs)
		return []any{result}, err
	})
}
