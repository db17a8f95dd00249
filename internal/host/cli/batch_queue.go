package cli

import (
	"bytes"
	"cmp"
	"container/list"
	"context"
	"encoding/json"
	"fmt"
	"slices"
	"sync"

	"github.com/gopy/gopy/internal/budget"
)

const (
	// defaultQueue is how far a batch reads ahead, to find replies and cancellations.
	defaultQueue = 16 << 20
	// taskBytes is about what a task takes besides its text.
	taskBytes = 1024
)

// A task is a line that is yet to be answered.
type task struct {
	id      json.RawMessage
	line    int
	session string
	fields  fields
	bytes   int64

	// Only a task that runs has these.
	ctx    context.Context
	cancel context.CancelCauseFunc

	key          string // Its id, as cancel compares it.
	older, newer *task  // Those with the same key.
	// in is the list in which it waits, at that place. It is nil once it runs.
	in *list.List
	at *list.Element
}

// A queue holds tasks until they can run, which for those of one session is one after another.
type queue struct {
	limit int64
	// patient says that add waits for room, unless a line that is still to be read is urgent.
	patient bool

	mu         sync.Mutex
	work, room sync.Cond
	ready      list.List
	// behind has, for each session with a task that is ready or running, those that follow it.
	behind  map[string]*list.List
	byID    map[string]*task // The newest with each key.
	waiting int64            // In bytes.
	urgent  int
	closed  bool
}

// newQueue returns a patient queue if limit is 0.
func newQueue(limit int64) *queue {
	q := &queue{limit: finite(cmp.Or(limit, defaultQueue)), patient: limit == 0, behind: map[string]*list.List{}, byID: map[string]*task{}}
	q.work.L, q.room.L = &q.mu, &q.mu
	return q
}

func keyOf(id json.RawMessage) string {
	var key bytes.Buffer
	_ = json.Compact(&key, id) // Only a missing id fails, and no cancellation has the empty key.
	return key.String()
}

// add queues a task, or refuses it.
func (q *queue) add(t *task) error {
	t.key = keyOf(t.id)
	q.mu.Lock()
	defer q.mu.Unlock()
	for q.waiting >= q.limit {
		if !q.patient || q.urgent > 0 {
			return &Failure{Type: "Busy", Status: ExitFailure, Message: fmt.Sprintf("the jobs that are waiting have reached the limit of %s (--queue)", budget.FormatBytes(q.limit))}
		}
		q.room.Wait()
	}
	q.waiting += t.bytes
	if t.older = q.byID[t.key]; t.older != nil {
		t.older.newer = t
	}
	q.byID[t.key] = t
	if lane := q.behind[t.session]; lane != nil {
		t.in, t.at = lane, lane.PushBack(t)
		return nil
	} else if t.session != "" {
		q.behind[t.session] = list.New()
	}
	q.makeReady(t)
	return nil
}

func (q *queue) makeReady(t *task) {
	t.in, t.at = &q.ready, q.ready.PushBack(t)
	q.work.Signal()
}

// urge changes the number of lines that jobs are waiting for.
func (q *queue) urge(change int) {
	q.mu.Lock()
	defer q.mu.Unlock()
	q.urgent += change
	q.room.Signal()
}

// take returns the next task to run, or nil once there will be no more.
func (q *queue) take(ctx context.Context) *task {
	q.mu.Lock()
	defer q.mu.Unlock()
	for q.ready.Len() == 0 {
		if q.closed && len(q.behind) == 0 {
			q.work.Broadcast()
			return nil
		}
		q.work.Wait()
	}
	t := q.ready.Front().Value.(*task)
	q.remove(t)
	t.ctx, t.cancel = context.WithCancelCause(ctx)
	return t
}

func (q *queue) remove(t *task) {
	t.in.Remove(t.at)
	t.in, q.waiting = nil, q.waiting-t.bytes
	q.room.Signal()
}

// finish follows take, once the task is answered.
func (q *queue) finish(t *task) {
	t.cancel(nil)
	q.mu.Lock()
	defer q.mu.Unlock()
	q.forget(t)
	q.advance(t.session)
}

func (q *queue) forget(t *task) {
	if t.older != nil {
		t.older.newer = t.newer
	}
	switch {
	case t.newer != nil:
		t.newer.older = t.older
	case t.older != nil:
		q.byID[t.key] = t.older
	default:
		delete(q.byID, t.key)
	}
	t.older, t.newer = nil, nil // A session keeps its last task.
}

// advance lets the next task of a session run.
func (q *queue) advance(session string) {
	if lane := q.behind[session]; lane != nil && lane.Len() > 0 {
		q.makeReady(lane.Remove(lane.Front()).(*task))
	} else {
		delete(q.behind, session)
	}
}

// cancel stops each task with that id. It returns those that now will never run, in the order of their lines.
func (q *queue) cancel(id json.RawMessage, cause error) (dropped []*task) {
	q.mu.Lock()
	defer q.mu.Unlock()
	var same []*task
	for t := q.byID[keyOf(id)]; t != nil; t = t.older {
		same = append(same, t)
	}
	for _, t := range slices.Backward(same) {
		if t.in == nil {
			t.cancel(cause)
			continue
		} else if t.in == &q.ready {
			q.advance(t.session)
		}
		q.remove(t)
		q.forget(t)
		dropped = append(dropped, t)
	}
	return dropped
}

// close says that nothing more will be added.
func (q *queue) close() {
	q.mu.Lock()
	defer q.mu.Unlock()
	q.closed = true
	q.work.Broadcast()
}
