package relay

// This file asks the host to run its tools and sequences.

import (
	"context"
	"encoding/json"
	"runtime"
	"time"

	"github.com/gopy/gopy/internal/host/tools"
)

// A Line carries a Client's questions.
type Line interface {
	// Ask sends one, and returns what serves the tool's calls back until its answer comes. The goroutine that receives gives
	// that to heard. The host is told when the context of an async tool ends: until the answer or, if heard says so, even after it.
	// Drop, which is nil unless the tool is async, tells it at once.
	Ask(ctx context.Context, async bool, message, data []byte, heard func(message, data []byte) (lasts bool)) (wait, drop func())
}

// ask returns the answer to a question that the script waits for.
func (h *held) ask(ctx context.Context, op string, a *tools.Arguments) ([]any, error) {
	wait, _ := h.start(ctx, op, a, false)
	return wait()
}

// start is tools.Far.Start for any question.
func (h *held) start(ctx context.Context, op string, a *tools.Arguments, async bool) (_ func() ([]any, error), drop func()) {
	c, names := h.client, make([]any, len(a.Names))
	for i, name := range a.Names {
		names[i] = name
	}
	c.collect()
	message, _ := json.Marshal(question{op, h.number, *a}) // It has only strings, integers and bools.
	var heard answer
	var values []any
	var err error
	wait, drop := c.line.Ask(ctx, async, message, c.encode(op == opFit, a.Receiver, names, a.Values), func(message, data []byte) bool {
		if err = json.Unmarshal(message, &heard); err == nil {
			values, err = c.decode(data), c.errorOf(&heard)
		}
		return heard.Lasts
	})
	runtime.KeepAlive(h)
	return func() ([]any, error) {
		if !async {
			c.depth++
			defer c.leave()
		}
		if wait(); heard.Stopped {
			<-ctx.Done() // The stop is on its way, and the script must not go on before it.
		}
		return values, err
	}, drop
}

// Collect releases the functions and the exceptions that the host has dropped. It is for budget.CollectKey.
func (c *Client) Collect() {
	c.mu.Lock()
	isAnyHeld := len(c.functions)+len(c.thrown.kept) > 0
	if c.mu.Unlock(); isAnyHeld {
		_, _ = (&held{client: c}).ask(context.Background(), opCollect, &tools.Arguments{}) // It has no error of its own.
	}
}

// leave lets go of the exceptions of calls back, once no tool is left to pass one on.
func (c *Client) leave() {
	if c.depth--; c.depth == 0 {
		c.mu.Lock()
		defer c.mu.Unlock()
		c.thrown.kept = nil
	}
}

// A collector paces the collections by which the host learns what the script has dropped. Go's own pace
// would allow for thousands of handles, since it cannot see what they hold.
type collector struct {
	made int // The refs since the last.
	due  time.Time
}

func (c *Client) collect() {
	const refs, share = 64, 5
	c.mu.Lock()
	isDue := c.made >= refs && time.Now().After(c.due)
	c.mu.Unlock()
	if isDue {
		began := time.Now()
		runtime.GC()
		c.mu.Lock()
		c.made, c.due = 0, began.Add(share*time.Since(began))
		c.mu.Unlock()
	}
}

// A farTool implements tools.Far.
type farTool struct {
	*held
	description tools.Description
	fitting     string // The last shape of arguments that the host has said always fits, which spares a question.
}

func (f *farTool) Description() *tools.Description { return &f.description }

func (f *farTool) Fit(ctx context.Context, a *tools.Arguments) error {
	shape := a.Shape()
	if shape != "" && shape == f.fitting {
		return nil
	}
	byShape, err := f.ask(ctx, opFit, a)
	if len(byShape) > 0 {
		f.fitting = shape
	}
	return err
}

func (f *farTool) Start(ctx context.Context, a *tools.Arguments) (wait func() ([]any, error), drop func()) {
	return f.start(ctx, opCall, a, f.description.Async)
}

// callBare is a gopy.Func.
func (f *farTool) callBare(ctx context.Context, args []any, kwargs map[string]any) (any, error) {
	a := &tools.Arguments{Positional: len(args), Values: args[:len(args):len(args)]}
	for name, value := range kwargs {
		a.Names, a.Values = append(a.Names, name), append(a.Values, value)
	}
	values, err := f.ask(ctx, opCall, a)
	if err != nil {
		return nil, err
	}
	return values[0], nil
}

// sequence returns a Go sequence that yields what the host's does.
func (h *held) sequence(pairs bool) any {
	each := func(yield func(values []any, err error) bool) {
		step := func(op string) ([]any, error) {
			return h.ask(Root.Context(h.client.Session), op, &tools.Arguments{})
		}
		for {
			values, err := step(opNext)
			if err == tools.ErrNoMore { //nolint:errorlint // It is not wrapped.
				return
			} else if !yield(append(values, nil, nil), err) {
				_, _ = step(opClose) // It has no error of its own.
				return
			}
		}
	}
	if !pairs {
		return func(yield func(any, error) bool) { each(func(v []any, err error) bool { return yield(v[0], err) }) }
	}
	return func(yield func(any, any) bool) {
		each(func(v []any, err error) bool { return err == nil && yield(v[0], v[1]) }) // Only a run that is stopping has one.
	}
}
