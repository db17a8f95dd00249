package cli

// This file asks the host of a batch for what only it can do, and waits for its reply.

import (
	"cmp"
	"context"
	"encoding/json"
	"errors"
	"fmt"
	"sync"

	"github.com/gopy/gopy"
)

// A question is a line that wants a reply: a call of a tool, or an entry of a journal to store. Clients rely on
// its first two fields.
type question struct {
	Ask  int64           `json:"ask"`
	ID   json.RawMessage `json:"id"`
	Line int             `json:"line"`
	*toolCall
	Store json.RawMessage `json:"store,omitempty"`
}

// A withdrawal says that a question needs no reply any more.
type withdrawal struct {
	Withdraw int64           `json:"withdraw"`
	ID       json.RawMessage `json:"id"`
	Line     int             `json:"line"`
}

// An outcome is what the host says became of a call.
type outcome struct {
	Result json.RawMessage
	Error  *struct{ Type, Message string }
}

// returned gives the outcome as a gopy.Func would.
func (o outcome) returned() (any, error) {
	switch {
	case o.Error != nil:
		return nil, &gopy.Exception{Type: cmp.Or(o.Error.Type, "RuntimeError"), Message: o.Error.Message}
	case o.Result == nil:
		return nil, nil
	}
	return o.Result, nil
}

type reply struct {
	value any
	err   error
}

var errNoReply = errors.New("the batch's input has ended, so its host cannot reply")

// questions are those that await a reply.
type questions struct {
	out    chan<- any
	urge   func(change int)
	closed chan struct{}

	mu   sync.Mutex
	last int64
	open map[int64]chan reply
}

func newQuestions(out chan<- any, urge func(int)) *questions {
	return &questions{out: out, urge: urge, closed: make(chan struct{}), open: map[int64]chan reply{}}
}

// ask writes a question on behalf of a task, and returns the reply as a gopy.Func would.
func (qs *questions) ask(ctx context.Context, t *task, q question) (any, error) {
	replied := make(chan reply, 1)
	qs.mu.Lock()
	qs.last++
	q.Ask, q.ID, q.Line, qs.open[qs.last] = qs.last, t.id, t.line, replied
	qs.mu.Unlock()
	qs.urge(1)
	defer qs.urge(-1)
	qs.out <- q
	var err error
	select {
	case r := <-replied:
		return r.value, r.err
	case <-ctx.Done():
		err = ctx.Err()
	case <-qs.closed:
		err = gopy.Stop(errNoReply)
	}
	if qs.claim(q.Ask) == nil { // The reply has come as well.
		r := <-replied
		return r.value, r.err
	}
	qs.out <- withdrawal{q.Ask, q.ID, q.Line}
	return nil, err
}

// claim closes a question, and returns where its reply goes, or nil if it was not open.
func (qs *questions) claim(number int64) chan reply {
	qs.mu.Lock()
	defer qs.mu.Unlock()
	defer delete(qs.open, number)
	return qs.open[number]
}

// reply hands a line to the job that waits for it, if one still does. If the line has a fault, the job gets that.
func (qs *questions) reply(f fields, fault error) error {
	var number int64
	if json.Unmarshal(f["reply"], &number) != nil {
		return errors.New(`field "reply": want the number of an "ask"`)
	}
	var given struct {
		Reply int64
		Pause bool
		outcome
	}
	var r reply
	if fault = cmp.Or(fault, f.decode(&given)); fault != nil {
		r.err = fmt.Errorf("the host's reply cannot be read: %w", fault)
	} else if given.Pause {
		r.err = gopy.ErrPause
	} else {
		r.value, r.err = given.returned()
	}
	if replied := qs.claim(number); replied != nil {
		replied <- r
	}
	return nil
}

// close says that no more replies will come.
func (qs *questions) close() { close(qs.closed) }
