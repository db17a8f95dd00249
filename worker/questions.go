package worker

// This file is a worker's side of the questions that it asks its parent.

import (
	"context"
	"sync"
)

// questions are those that have no answer yet.
type questions struct {
	link *link
	mu   sync.Mutex
	last uint64
	open map[uint64]*question
}

type question struct {
	heard func(answer frame) // The reader calls it, so that answers take effect in the order of their frames.
	// jobs gets each call back that its tool makes, and is closed after the answer.
	jobs chan *job
}

func (qs *questions) send(f frame, heard func(frame)) (*question, uint64) {
	q := &question{heard, make(chan *job, 1)}
	qs.mu.Lock()
	if qs.last++; qs.open == nil {
		qs.open = map[uint64]*question{}
	}
	f.number, qs.open[qs.last] = qs.last, q
	qs.mu.Unlock()
	_ = qs.link.send(f) // If the parent has gone, serve is returning.
	return q, f.number
}

func (q *question) wait() {
	for j := range q.jobs {
		j.run()
	}
}

// await asks a question, and returns its answer.
func (qs *questions) await(f frame) (answer frame) {
	q, _ := qs.send(f, func(heard frame) { answer = heard })
	q.wait()
	return answer
}

// Ask implements relay.Line.
func (qs *questions) Ask(ctx context.Context, async bool, message, data []byte, heard func(message, data []byte) bool) (wait, drop func()) {
	lasts := false
	q, number := qs.send(frame{kind: frameTool, message: message, data: data}, func(f frame) { lasts = heard(f.message, f.data) })
	if !async {
		return q.wait, nil
	}
	tell := func() { _ = qs.link.send(frame{kind: frameDrop, number: number}) }
	forget := context.AfterFunc(ctx, tell)
	wait = func() {
		if q.wait(); !lasts {
			forget()
		}
	}
	return wait, func() {
		if forget() {
			tell()
		}
	}
}

// interrupt has the goroutine that waits for an answer make a call back.
func (qs *questions) interrupt(number uint64, j *job) {
	qs.mu.Lock()
	q := qs.open[number]
	qs.mu.Unlock()
	q.jobs <- j
}

func (qs *questions) settle(answer frame) {
	qs.mu.Lock()
	q := qs.open[answer.number]
	delete(qs.open, answer.number)
	qs.mu.Unlock()
	q.heard(answer)
	close(q.jobs)
}
