package tools

// This file runs async tools. Only the call of the Go function leaves the thread's goroutine: its arguments
// are copied before, and its result is converted after, when an event loop asks what has landed.

import (
	"context"
	"errors"
	"reflect"
	"sync"

	"github.com/gopy/gopy/eval"
	"github.com/gopy/gopy/internal/budget"
	"github.com/gopy/gopy/internal/journal"
	"github.com/gopy/gopy/object"
)

var flightType = object.NewType("tool_call", 0, object.ObjectType)

// A flight is one call of an async tool. The coroutine in asyncio/_host.py drives it.
type flight struct {
	object.Native
	tool    *Tool
	future  object.Value // Present from its start until it has landed or is cancelled.
	value   object.Value
	failure *object.Exception
	started bool
	bytes   int    // Of its arguments.
	cargo   *cargo `heap:"cache"`
}

// A cargo is the part of a flight that belongs to its goroutine, while it has one.
type cargo struct {
	in     []reflect.Value
	cancel context.CancelFunc // Nil until it is launched.
	outcome
	request *Request // Nil without a journal.
}

// ForeignBytes implements object.Sizer.
func (f *flight) ForeignBytes() int { return f.bytes }

// flightBytes covers a cargo and a context. MaxToolsInFlight bounds the goroutines.
const flightBytes = 512

// traffic is a session's flights.
type traffic struct {
	coroutine object.Value // The function that makes one.
	// flying has those that were launched and not collected, so that it bounds their results too.
	flying map[*flight]struct{}
	queue  []*flight
	tower  *tower `heap:"cache"`
}

// A tower is what the goroutines share with the thread.
type tower struct {
	running sync.WaitGroup
	mu      sync.Mutex
	landed  []*flight
}

func (w *tower) takeLanded() (landed []*flight) {
	w.mu.Lock()
	defer w.mu.Unlock()
	landed, w.landed = w.landed, nil
	return landed
}

// await waits for the goroutines, and takes over the stop that one of them has asked for.
func (w *tower) await(t *object.Thread) {
	w.running.Wait()
	if abort := t.Aborted(); abort != nil && (t.Stopped() == nil || abort.Reason == budget.StopInternal) {
		t.ReplaceStop(abort)
	}
}

// coroutine returns what a call of an async tool gives. Its arguments take that many bytes.
func (tool *Tool) coroutine(t *object.Thread, c *cargo, bytes int) (_ object.Value, err error) {
	k := tool.kit
	if k.coroutine.Absent() {
		if k.coroutine, err = t.ImportFrom("asyncio._host", "call"); err != nil {
			return object.Value{}, err
		}
		eval.Unlist(k.coroutine)
	}
	f := object.New[flight](t, flightType)
	f.tool, f.cargo, f.bytes = tool, c, flightBytes+bytes
	t.Account(f.bytes)
	v, err := t.Call(k.coroutine, f.Value())
	for _, attr := range [...]string{"__name__", "__qualname__"} {
		if err == nil {
			err = t.SetAttr(v, attr, t.Str(tool.qualName))
		}
	}
	return v, err
}

func flightClass() *object.Class {
	return &object.Class{
		Type: flightType,
		Methods: object.Methods{
			{Name: "cancel", Func: flightCancel},
			{Name: "landed", Func: flightLanded, Doc: "Return the futures of all the session's calls that have ended."},
			{Name: "result", Func: flightResult},
			{Name: "start", Params: "future, /", Func: flightStart},
		},
	}
}

func flightStart(t *object.Thread, self object.Value, args object.Args) (object.Value, error) {
	f := object.As[flight](self)
	if f.started {
		return object.Value{}, t.Raise(object.RuntimeError, "the call has already begun")
	} else if err := t.SpendToolCall(); err != nil {
		return object.Value{}, err
	}
	k := f.tool.kit
	if f.started, f.future = true, args[0]; t.Host.Journal != nil {
		return object.None, k.startRecorded(t, f)
	}
	k.queue = append(k.queue, f)
	return object.None, k.launchQueued(t)
}

func (k *Kit) launchQueued(t *object.Thread) error {
	for len(k.queue) > 0 && int64(len(k.flying)) < t.Host.Limits.MaxToolsInFlight {
		if err := t.Poll(); err != nil {
			return err
		}
		f := k.queue[0]
		if k.queue[0], k.queue = nil, k.queue[1:]; f.future.Present() {
			k.launch(t, f)
			k.flying[f] = struct{}{}
		}
	}
	return nil
}

func (k *Kit) launch(t *object.Thread, f *flight) {
	if k.tower == nil {
		k.tower, k.flying = &tower{}, map[*flight]struct{}{}
	}
	call, cancel := f.tool.sig.start(k.host.Apart(), f.cargo.in)
	w, c, host, bell := k.tower, f.cargo, k.host, t.Bell()
	c.cancel = cancel
	w.running.Add(1)
	go func() {
		defer w.running.Done()
		budget.Contain(func() {
			c.outcome = call()
			if cause := host.StopCause(c.err); cause != nil && (c.request == nil || !errors.Is(cause, journal.ErrPause)) {
				t.Abort(budget.StopHost, cause)
			}
			w.mu.Lock()
			w.landed = append(w.landed, f)
			w.mu.Unlock()
			select {
			case bell <- struct{}{}:
			default:
			}
		}, func(p *budget.Panic) { t.Abort(budget.StopInternal, p) })
	}()
}

func flightLanded(t *object.Thread, self object.Value, _ object.Args) (object.Value, error) {
	k := object.As[flight](self).tool.kit
	if t.Host.Journal != nil {
		return k.landedRecorded(t)
	} else if len(k.flying) == 0 {
		return object.EmptyTuple, nil
	}
	landed := k.tower.takeLanded()
	if len(landed) == 0 {
		return object.EmptyTuple, nil
	}
	futures := t.NewList()
	t.HostRan()
	for i, f := range landed {
		if err := f.unload(t, futures); err != nil {
			k.tower.putBack(landed[i:])
			return object.Value{}, err
		}
	}
	return futures.Value(), k.launchQueued(t)
}

func (w *tower) putBack(landed []*flight) {
	w.mu.Lock()
	defer w.mu.Unlock()
	w.landed = append(w.landed, landed...)
}

// unload converts the outcome, and adds the future to those that are due. It can be tried again if it fails.
func (f *flight) unload(t *object.Thread, due *object.List) error {
	defer t.Release(t.Mark())
	c := f.cargo
	if f.future.Present() {
		if err := due.Append(t, f.future); err != nil {
			return err
		}
		value, err := f.tool.result(t, c.outcome)
		if f.value, f.failure = value, object.AsException(err); err != nil && f.failure == nil {
			return err
		}
	}
	if s := object.As[sequence](f.value.Or(object.None)); s != nil {
		s.producer.release = c.cancel // It may use the context for as long as it is read.
	} else if c.cancel != nil {
		c.cancel()
	}
	delete(f.tool.kit.flying, f)
	f.future, f.cargo, f.bytes = object.Value{}, &cargo{}, 0
	return nil
}

func flightCancel(t *object.Thread, self object.Value, _ object.Args) (object.Value, error) {
	f := object.As[flight](self)
	if f.future = (object.Value{}); f.cargo.cancel != nil {
		f.cargo.cancel()
	}
	if t.Host.Journal != nil {
		return object.None, f.tool.kit.cancelRecorded(t, f)
	}
	return object.None, nil
}

func flightResult(t *object.Thread, self object.Value, _ object.Args) (object.Value, error) {
	f := object.As[flight](self)
	if f.failure != nil {
		return object.Value{}, t.Throw(f.failure)
	}
	return f.value.Or(object.None), nil
}

var errGrounded = errors.New("the tool was cancelled when the snippet or call that started it ended")

// Land cancels the flights, and waits for their goroutines. It is for the end of each call into the session.
func (k *Kit) Land(t *object.Thread) {
	if t.Host.Journal != nil {
		k.landRecorded(t)
		return
	} else if len(k.flying) == 0 {
		k.queue = nil // A stop may have come between a landing and the next launch.
		return
	}
	for f := range k.flying {
		if f.cargo.cancel != nil {
			f.cargo.cancel()
		}
	}
	if k.tower.await(t); t.Stopped() != nil {
		k.tower, k.flying, k.queue = nil, nil, nil
		return
	}
	for _, f := range k.queue {
		k.flying[f], f.cargo.err = struct{}{}, errGrounded
	}
	k.tower.landed, k.queue = append(k.tower.landed, k.queue...), nil
	for _, f := range k.tower.landed {
		if errors.Is(f.cargo.err, context.Canceled) {
			f.cargo.err = errGrounded
		}
	}
}
