package tools

// This file makes the calls that a script waits for, under a journal. Recording and replaying take the same path,
// and differ only in what runs while the thread is lent, so that both spend the same steps and memory.

import (
	"cmp"
	"context"
	"errors"
	"fmt"
	"reflect"

	"github.com/gopy/gopy/internal/host/crossing"
	"github.com/gopy/gopy/internal/journal"
	"github.com/gopy/gopy/modules/streams"
	"github.com/gopy/gopy/object"
)

// A Recorder is the session, as tools need it under a journal. Its errors are stops, but for those of Deliver.
type Recorder interface {
	// Ref returns what stands for a function or a handle among the arguments.
	Ref(value any) journal.Ref
	// Note records what the host gave for a call.
	Note(r *Request, values []any, err error) error
	// Deliver returns the recorded outcome of a call as the script gets it.
	Deliver(r *Request) (object.Value, error)
	// Reenact makes the calls back that the journal holds for the call under way.
	Reenact(ctx context.Context)
}

// A Request is a call under a journal.
type Request struct {
	Name   string
	Args   []any
	Kwargs map[string]any
	// Typed says that its errors are not a gopy.Func's.
	Typed bool
	// Call is the number of its entry, once it has one.
	Call int
	// Held and Err belong to the Recorder: what the host gave by reference and its error, unless the call was replayed.
	Held []any
	Err  error

	iterator int
	lost     string // What keeps the host from being asked, or "".
}

// IsNext reports whether the call asks an iterator for an item.
func (r *Request) IsNext() bool { return r.iterator != 0 }

func (inv *invocation) request() *Request {
	named := len(inv.crossed) - len(inv.Names)
	r := &Request{Name: inv.tool.qualName, Args: inv.crossed[:named], Kwargs: map[string]any{}, Typed: inv.tool.sig.delivery != asArgsList}
	if inv.tool.module != "" {
		r.Name = inv.tool.module + "." + r.Name
	}
	for i, name := range inv.Names {
		r.Kwargs[name] = inv.crossed[named+i]
	}
	return r
}

func (inv *invocation) runRecorded(ctx context.Context) ([]any, error) {
	inv.run(ctx)
	return inv.results(), inv.err
}

func (o *outcome) results() []any {
	values := make([]any, len(o.values))
	for i, value := range o.values {
		values[i] = value.Interface()
	}
	return values
}

// announce finds the call in the journal, or records it. All that the script has written comes out first, so
// that a pause leaves nothing in a buffer.
func (k *Kit) announce(t *object.Thread, r *Request, queued bool) (err error) {
	j, e := t.Host.Journal, &journal.Entry{Name: journal.Text(r.Name), Queued: queued, Of: r.iterator}
	if err := streams.FlushAll(t); err != nil {
		return err
	} else if r.iterator != 0 {
		e.Op = journal.OpNext
	}
	ref := func(value any) journal.Ref {
		if lost, ok := value.(crossing.Lost); ok {
			r.lost = fmt.Sprintf("a handle of the class %s, whose Go value a journal cannot keep", lost.Class)
		}
		return k.host.Recorder().Ref(value)
	}
	if len(r.Args) > 0 {
		e.Args, err = journal.Encode(r.Args, j.Room(), ref)
	}
	if len(r.Kwargs) > 0 && err == nil {
		e.Kwargs, err = journal.Encode(r.Kwargs, j.Room(), ref)
	}
	if r.Args, r.Kwargs = nil, nil; err != nil {
		return j.Fail(err)
	} else if r.lost != "" && !j.Replaying() {
		return r.refuse(t)
	}
	r.Call, err = j.Announce(e)
	return err
}

func (r *Request) refuse(t *object.Thread) error {
	return t.Host.Journal.Failf(r.Call, "the run cannot go on: %s needs %s", r.Name, r.lost)
}

// launch comes before the host is asked.
func (r *Request) launch(t *object.Thread, queued bool) error {
	if r.lost != "" {
		return r.refuse(t)
	}
	return t.Host.Journal.Launch(r.Call, queued)
}

// CallRecorded returns the outcome of a call from the journal, or else from ask, which it then records.
func (k *Kit) CallRecorded(t *object.Thread, r *Request, ask func(context.Context) ([]any, error)) (object.Value, error) {
	if err := k.settle(t, r, ask); err != nil {
		return object.Value{}, err
	}
	return k.host.Recorder().Deliver(r)
}

// settle sees to it that the journal has an outcome for the call.
func (k *Kit) settle(t *object.Thread, r *Request, ask func(context.Context) ([]any, error)) (err error) {
	j, recorder := t.Host.Journal, k.host.Recorder()
	if err := k.announce(t, r, false); err != nil {
		return err
	}
	if known := j.Outcome(r.Call); known != nil {
		return cmp.Or(j.Within(r.Call, known, func() { err = k.host.Lend(recorder.Reenact) }), err)
	} else if err := r.launch(t, false); err != nil {
		return err
	}
	var values []any
	var failure error
	asked := false
	departure := j.Within(r.Call, nil, func() {
		err = k.host.Lend(func(ctx context.Context) {
			values, failure = ask(ctx)
			asked = true
		})
	})
	err = cmp.Or(err, t.Heed())
	switch cause := k.host.StopCause(failure); {
	case departure != nil:
		return departure
	case errors.Is(cause, journal.ErrPause):
		_ = j.Pause(r.Call) // The cursor keeps a failure.
		return j.Fail(cause)
	case j.Paused() && !asked:
		return cmp.Or(j.Pause(r.Call), err)
	case j.Paused() && failure == nil && !j.HasOpenCallBack():
		return cmp.Or(recorder.Note(r, values, nil), err)
	case j.Paused() && j.HasOpenCallBack():
		return cmp.Or(j.Pause(r.Call), err)
	case t.Stopped() != nil:
		j.Interrupted(r.Call)
		return t.Stopped()
	case !asked:
		return j.Fail(err)
	}
	return recorder.Note(r, values, failure)
}

// ErrNoMore is the outcome of asking an iterator that has ended.
var ErrNoMore = errors.New("the iterator has ended")

// nextRecorded is Next under a journal, where each item is the outcome of a call.
func (p *producer) nextRecorded(t *object.Thread) (v object.Value, err error) {
	k, r := p.kit, &Request{Name: p.name, Typed: true, iterator: p.number}
	if p.replayed || p.seq.Type() == reflect.TypeFor[LostSequence]() {
		r.lost = "an iterator of the host's from before the replay, which a journal cannot keep"
	}
	if p.items == nil && !p.replayed {
		err = p.start(t)
	}
	if p.busy = true; err == nil {
		err = k.settle(t, r, func(context.Context) ([]any, error) {
			k.producers[p] = struct{}{}
			return p.Next()
		})
	}
	if p.busy = false; err == nil {
		p.replayed, k.producers[p] = p.items == nil, struct{}{}
		v, err = k.host.Recorder().Deliver(r)
	}
	if err != nil || v.Absent() {
		return object.Value{}, cmp.Or(p.Finalize(t, object.Value{}), err)
	}
	return v, nil
}

// A LostSequence takes the place of one that a replayed call returned. It is never run.
type LostSequence func(func(any) bool)

// ClassNamed returns the class of handles that has that name, and its Go type, or nil.
func (k *Kit) ClassNamed(name string) (*object.Type, reflect.Type) {
	for _, h := range k.handles {
		if h.path == name {
			return h.class, h.typ
		}
	}
	return nil, nil
}

// ClassName returns the name of the class of a handle's Go value, or "".
func (k *Kit) ClassName(value any) string {
	if at := handleIndex(k.handles, func(h handleClass) reflect.Type { return h.typ }, crossing.TypeOf(value)); at >= 0 {
		return k.handles[at].path
	}
	return ""
}

// ErrorName returns the name of the class that ExceptionFor finds, or "".
func (k *Kit) ErrorName(err error) string {
	class := k.ExceptionFor(err)
	for _, e := range k.exceptions {
		if e.class == class {
			return e.path
		}
	}
	return ""
}

// ErrorNamed returns the Is of the class that has that name, or nil.
func (k *Kit) ErrorNamed(name string) error {
	for _, e := range k.exceptions {
		if e.path == name {
			return e.is
		}
	}
	return nil
}
