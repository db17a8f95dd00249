package relay

// This file checks each call that the script's side asks for against the session's tools and limits, and makes it.

import (
	"context"
	"encoding/json"
	"errors"
	"fmt"
	"runtime"
	"sync/atomic"

	"github.com/gopy/gopy"
	"github.com/gopy/gopy/internal/budget"
	"github.com/gopy/gopy/internal/host/tools"
	"github.com/gopy/gopy/sandbox"
)

// Slack is what the script's side may send beyond a limit, for what it does not count, such as the messages of its errors.
const Slack = 16 << 20

// traffic is what the call into the session that is under way has used.
type traffic struct {
	limits  sandbox.Limits
	calls   int64
	flights atomic.Int64
	held    atomic.Int64 // The bytes of the arguments of the tools that are running.
	stop    atomic.Pointer[stopping]
	// hostRan says that the host may have dropped something since the last collection.
	hostRan atomic.Bool
	// started has the sequences that have a goroutine, in any call.
	started map[*sequence]struct{}
}

// A stopping is a tool's request to end the run.
type stopping struct{ cause error }

type sequence struct {
	*tools.Puller
	busy bool
}

// Begin starts a call into the session, whose limits are finite. No tool may be running.
func (s *Server) Begin(limits sandbox.Limits) {
	s.limits, s.calls = limits, 0
	s.stop.Store(nil)
}

// StoppedBy returns what a tool has given to gopy.Stop in this call, or nil. No other tool has begun since.
func (s *Server) StoppedBy() error {
	if stop := s.stop.Load(); stop != nil {
		return stop.cause
	}
	return nil
}

func (s *Server) room() int64 { return s.limits.MaxMemory + Slack }

var errNoRoom = errors.New("the arguments are larger than the script's memory")

// A meter counts the values of one message, with those of the other tools that are running.
type meter struct {
	server       *Server
	ctx          context.Context
	bytes, steps int64
}

func (s *Server) newMeter(ctx context.Context) *meter { return &meter{server: s, ctx: ctx} }

func (m *meter) release() { m.server.held.Add(-m.bytes) }

func (m *meter) Charge(bytes int) error {
	if int64(bytes) > m.server.room()-m.server.held.Load() {
		return errNoRoom
	}
	m.bytes += int64(bytes)
	m.server.held.Add(int64(bytes))
	return nil
}

func (m *meter) Spend(steps int) error {
	if m.steps += int64(steps); m.steps < budget.PollSteps {
		return nil
	}
	m.steps = 0
	return m.ctx.Err()
}

// A Task answers one question.
type Task struct {
	// Async says that it is to run beside the others, and Hosted that it runs a tool or a sequence at all.
	Async, Hosted bool

	server *Server
	meter  *meter
	values []any // The results of one that is not Hosted.
	// While work runs, the host's other goroutines may call back, and so use the Server. Settle, unless it is nil, comes once none can.
	work   func(context.Context) ([]any, error)
	settle func()
}

// Hear returns the task for a question, which must then be run. Its error is in ErrProtocol.
func (s *Server) Hear(ctx context.Context, message, data []byte) (*Task, error) {
	var q question
	if json.Unmarshal(message, &q) != nil {
		return nil, ErrProtocol
	}
	task, target := &Task{server: s, meter: s.newMeter(ctx)}, s.kept(q.Of)
	d := s.decoder(data, task.meter, q.Op == opFit)
	tool, isTool := target.(*tools.Served)
	d.ordered = isTool && tool.Ordered
	values, err := d.payload(s.release)
	if err == nil && isTool && tool.Invalid == "" && (q.Op == opFit || q.Op == opCall) {
		err = task.prepareCall(ctx, tool, &q, values)
	} else if seq, ok := target.(*sequence); err == nil && ok && (q.Op == opNext || q.Op == opClose) {
		err = task.prepareStep(ctx, seq, q.Op)
	} else if err == nil && q.Op == opCollect {
		s.collect()
	} else if err == nil {
		err = fmt.Errorf("%w: it asked for a tool that its session was not given", ErrProtocol)
	}
	if errors.Is(err, ErrProtocol) {
		task.meter.release()
		return nil, err
	} else if errors.Is(err, errNoRoom) {
		err = &gopy.Exception{Type: "MemoryError", Message: err.Error()}
	}
	if !task.Hosted {
		task.work = func(context.Context) ([]any, error) { return task.values, err }
	}
	return task, nil
}

// collect stops the host's whole process for a while, so it does so no more often than a script in that process can.
func (s *Server) collect() {
	if len(s.watched.held) > 0 && s.hostRan.Swap(false) {
		runtime.GC()
		s.watched.sweep(s.released)
	}
}

// refusal returns why no more of the host's code may begin, or nil.
func (s *Server) refusal(ctx context.Context) error {
	if cause := s.StoppedBy(); cause != nil {
		return gopy.Stop(cause)
	} else if s.sealed {
		return gopy.Stop(errors.New("worker: a tool was called as a template was being made again"))
	}
	return ctx.Err()
}

// fill takes the values of a question, and reports whether they are those of a call.
func (q *question) fill(values []any) bool {
	if len(values) != 3 {
		return false
	}
	names, isList := values[1].([]any)
	for _, name := range names {
		text, isText := name.(string)
		q.Names, isList = append(q.Names, text), isList && isText
	}
	q.Receiver = values[0]
	q.Values, _ = values[2].([]any)
	given := len(q.Values) - len(q.Names)
	return isList && q.Positional >= 0 && (q.Positional == given || q.Refused != nil && q.Positional > given && q.Positional < 1<<30)
}

func (task *Task) prepareCall(ctx context.Context, tool *tools.Served, q *question, values []any) error {
	s := task.server
	if !q.fill(values) || q.Op == opCall && (q.Partial || tool.IsMethod() && q.Receiver == nil) {
		return fmt.Errorf("%w: its arguments are malformed", ErrProtocol)
	}
	if q.Op == opCall {
		s.hostRan.Store(true) // One that does not fit has dropped its functions.
	}
	call, err := tool.Bind(task.meter, s.declared().declares, &q.Arguments)
	if err != nil || q.Op == opFit {
		if err == nil && tool.FitsByShape(&q.Arguments) {
			task.values = []any{true}
		}
		return err
	} else if err := s.refusal(ctx); err != nil {
		return err
	} else if s.calls++; s.calls > s.limits.MaxToolCalls && s.limits.MaxToolCalls > 0 {
		return fmt.Errorf("%w: it passed the limit on tool calls", ErrProtocol)
	} else if tool.Async && s.flights.Add(1) > s.limits.MaxToolsInFlight {
		return fmt.Errorf("%w: it passed the limit on tools in flight", ErrProtocol)
	}
	task.Async, task.Hosted, task.work = tool.Async, true, call
	return nil
}

func (task *Task) prepareStep(ctx context.Context, seq *sequence, op string) error {
	s := task.server
	_, started := s.started[seq]
	switch {
	case seq.busy:
		return fmt.Errorf("%w: it used an iterator that is running", ErrProtocol)
	case op == opClose && !started:
		return nil
	case op == opNext && s.refusal(ctx) != nil:
		return s.refusal(ctx)
	case op == opNext && !started && int64(len(s.started)) >= s.limits.MaxOpenFiles:
		return fmt.Errorf("%w: it passed the limit on iterators", ErrProtocol)
	case s.started == nil:
		s.started = map[*sequence]struct{}{}
	}
	if s.started[seq] = struct{}{}; op == opClose {
		delete(s.started, seq) // The script's side has made room already, which the clean-up may take.
	}
	seq.busy, task.Hosted = true, true
	ended := false
	task.settle = func() {
		if seq.busy = false; ended {
			delete(s.started, seq)
		}
	}
	task.work = func(context.Context) (values []any, err error) {
		if op == opNext {
			if values, err = seq.Next(); err != tools.ErrNoMore { //nolint:errorlint // It is not wrapped.
				return values, err
			}
		}
		ended = true
		seq.Stop()
		return nil, err
	}
	return nil
}

// An Answer is what to send for a task.
type Answer struct {
	Message, Data []byte
	// Aborts says that the other tools are to be cancelled, and Lasts that the task's context is needed until it is dropped.
	Aborts, Lasts bool
	values        []any
	failure       error
}

// Sent comes once it has been. Until then Go must not collect a function or an exception that it names, since news of that could overtake it.
func (a *Answer) Sent() { runtime.KeepAlive(a) }

// Run runs the task. Its error ends the session.
func (task *Task) Run(ctx context.Context) (_ *Answer, err error) {
	s, reply, a := task.server, &Answer{}, answer{}
	var failure error
	if task.settle != nil {
		defer task.settle()
	}
	if !task.Hosted {
		reply.values, failure = task.work(ctx)
	} else if task.Async {
		reply.values, failure = task.work(Root.Apart(ctx, s.session))
		s.flights.Add(-1)
	} else {
		Root.Lend(ctx, s.session, func(ctx context.Context) { reply.values, failure = task.work(ctx) })
	}
	if task.meter.release(); task.Hosted {
		s.hostRan.Store(true)
	}
	var records []any
	if a.Misfit, _ = failure.(*tools.Misfit); failure == nil { //nolint:errorlint // It is not wrapped.
		records = make([]any, len(reply.values))
		for i := 0; i < len(records) && err == nil; i++ { // A journal keeps what a tool gave, even as its run was being paused.
			records[i], err = s.record(context.WithoutCancel(ctx), reply.values[i])
		}
		if _, isLimit := err.(*gopy.LimitError); isLimit { //nolint:errorlint // It is not wrapped.
			records, failure, err = nil, gopy.Stop(err), nil
		}
	}
	if a.Ended = failure == tools.ErrNoMore; failure != nil && a.Misfit == nil && !a.Ended { //nolint:errorlint // It is not wrapped.
		a.Failure, reply.failure = s.failure(failure), failure
	}
	if cause := Root.StopCause(failure); cause != nil && (s.config.Journal == nil || !errors.Is(cause, gopy.ErrPause)) {
		s.stop.CompareAndSwap(nil, &stopping{cause})
		reply.Aborts = task.Async
	}
	a.Stopped = ctx.Err() != nil && (task.Hosted || failure != nil) && (a.Failure == nil || !a.Failure.Stop || !task.Async)
	e := &encoder{refTo: func(value any) ref { reply.Lasts = true; return s.refTo(value) }}
	reply.Data = e.payload(records, s.released)
	a.Lasts = reply.Lasts
	reply.Message, _ = json.Marshal(a) // It has only strings, integers and bools.
	return reply, err
}

// Close ends the sequences that the script has left partly read, even if one of them panics.
func (s *Server) Close() {
	for seq := range s.started {
		if delete(s.started, seq); !seq.busy {
			defer seq.Stop()
		}
	}
}
