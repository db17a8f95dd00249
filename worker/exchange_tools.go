package worker

// This file runs the tools that a worker asks for, once package relay has checked the question.

import (
	"context"
	"fmt"
	"sync"

	"github.com/gopy/gopy/internal/budget"
	"github.com/gopy/gopy/internal/host/relay"
)

// flights are the async tools of one call.
type flights struct {
	running sync.WaitGroup
	mu      sync.Mutex
	cancels map[uint64]context.CancelFunc // By question, for as long as a tool or its result may use its context.
}

// flightBytes is less than the interpreter counts for a flight, or for the sequence that one returns.
const flightBytes = 128

// add reports false if the number is in use, or there are that many.
func (f *flights) add(question uint64, cancel context.CancelFunc, most int64) bool {
	f.mu.Lock()
	defer f.mu.Unlock()
	if f.cancels == nil {
		f.cancels = map[uint64]context.CancelFunc{}
	} else if f.cancels[question] != nil || int64(len(f.cancels)) >= most {
		return false
	}
	f.cancels[question] = cancel
	return true
}

func (f *flights) drop(question uint64) {
	f.mu.Lock()
	cancel := f.cancels[question]
	delete(f.cancels, question)
	if f.mu.Unlock(); cancel != nil {
		cancel()
	}
}

func (x *exchange) serveTool(f frame) error {
	task, err := x.server.Hear(x.serving, f.message, f.data)
	if err != nil {
		return err
	} else if !task.Async {
		x.waiting = append(x.waiting, waiter{f.number, x.serving})
		defer func() { x.waiting = x.waiting[:len(x.waiting)-1] }()
		_, err := x.run(x.serving, task, f.number)
		return err
	}
	c, question := x.call, f.number
	ctx, cancel := context.WithCancel(x.serving)
	if !c.flights.add(question, cancel, (c.limits.MaxMemory+relay.Slack)/flightBytes) {
		cancel()
		return fmt.Errorf("%w: it has lost count of its async tools", errProtocol)
	}
	c.flights.running.Go(func() {
		budget.Contain(func() {
			if lasts, _ := c.run(ctx, task, question); !lasts { // A broken link is seen by the exchange.
				c.flights.drop(question)
			}
		}, func(crash *budget.Panic) { _ = c.crashed(crash) })
	})
	return nil
}

// run answers a question, and reports whether the answer may still need ctx.
func (c *call) run(ctx context.Context, task *relay.Task, question uint64) (lasts bool, _ error) {
	answer, err := c.runTask(ctx, task)
	if err != nil {
		return false, c.ruin(err)
	}
	err = c.worker.send(frame{frameAnswer, question, answer.Message, answer.Data})
	if answer.Sent(); answer.Aborts {
		c.release()
	}
	return answer.Lasts, err
}

// runTask keeps the time that a tool takes from counting against the worker.
func (c *call) runTask(ctx context.Context, task *relay.Task) (*relay.Answer, error) {
	if task.Hosted {
		c.hosted.Add(1)
		defer c.hosted.Add(-1)
	}
	return task.Run(ctx)
}

// land cancels the async tools, and waits for them.
func (c *call) land() {
	c.release()
	c.flights.running.Wait()
}
