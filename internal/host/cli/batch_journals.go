package cli

// This file is the journal of a job or a session in a batch.

import (
	"bytes"
	"encoding/json"
	"sync"

	"github.com/gopy/gopy"
)

// defaultBatchJournal leaves a journal room to come back on a line.
const defaultBatchJournal = maxLine / 2

// A ledger is a journal, and those of its entries that no answer has had yet.
type ledger struct {
	journal *gopy.Journal
	mu      sync.Mutex
	fresh   []json.RawMessage
}

// newLedger loads the journal of a line into its Config. If the line asks for that, each new entry waits for store.
func newLedger(r *request, store func(entry []byte) error) (*ledger, error) {
	l, stores := &ledger{}, r.store
	l.journal = &gopy.Journal{MaxSize: r.options.MaxJournal, Store: func(entry []byte) error {
		entry = bytes.Clone(entry)
		l.mu.Lock()
		l.fresh = append(l.fresh, entry)
		l.mu.Unlock()
		if stores {
			return store(entry)
		}
		return nil
	}}
	r.options.Config.Journal = l.journal
	return l, l.journal.Load(bytes.NewReader(r.journal))
}

// A decision is what the host says of a pending call.
type decision struct {
	Entry int
	Retry bool
	outcome
}

func (l *ledger) decide(decisions []decision) (err error) {
	for _, d := range decisions {
		if d.Retry {
			err = l.journal.Retry(d.Entry)
		} else {
			result, failure := d.returned()
			err = l.journal.Answer(d.Entry, result, failure)
		}
		if err != nil {
			return err
		}
	}
	return nil
}

func (l *ledger) takeNew() (entries []json.RawMessage) {
	l.mu.Lock()
	defer l.mu.Unlock()
	entries, l.fresh = l.fresh, nil
	return entries
}

// A pendingCall is a gopy.PendingCall as the host reads it.
type pendingCall struct {
	Entry int `json:"entry"`
	toolCall
	InFlight bool `json:"in_flight"`
}

func (l *ledger) pending() (calls []pendingCall) {
	for _, p := range l.journal.Pending() {
		call, _ := newToolCall(p.Tool, p.Args, p.Kwargs) // What JSON cannot hold is null.
		calls = append(calls, pendingCall{p.Entry, call, p.InFlight})
	}
	return calls
}
