package cli

import (
	"context"
	"fmt"
	"sync/atomic"

	"github.com/gopy/gopy"
	"github.com/gopy/gopy/internal/journal"
)

// surroundings are what the host of a batch has given to a job or a session: tools, files and a journal.
type surroundings struct {
	questions *questions
	// current is the line that is running, on whose behalf questions are asked.
	current atomic.Pointer[request]
	// Each of these may be nil.
	folder *folder
	ledger *ledger
}

// arrange puts what a line gives in its Config.
func (sur *surroundings) arrange(r *request) (err error) {
	wrong := func(field string, err error) error {
		return misuse(r.task.line, fmt.Errorf("field %q: %w", field, err))
	}
	if err := define(&r.options.Config, r.globals, r.tools, sur.call); err != nil {
		return wrong("tools", err)
	}
	if r.files != nil {
		sur.folder = newFolder(&r.options)
		if err := sur.put(r); err != nil {
			return err
		}
	}
	if r.journal != nil {
		if sur.ledger, err = newLedger(r, sur.store); err != nil {
			return err
		}
		return sur.ledger.decide(r.answers)
	}
	return nil
}

// put writes the files that a line has, if it has any.
func (sur *surroundings) put(r *request) error {
	if r.files == nil {
		return nil
	} else if sur.folder == nil {
		return misuse(r.task.line, fmt.Errorf(`field "files": the session %q was opened without it`, r.task.session))
	} else if err := sur.folder.put(r.task.ctx, r.files); err != nil {
		return misuse(r.task.line, fmt.Errorf(`field "files": %w`, err))
	}
	return nil
}

// call is the function of each tool.
func (sur *surroundings) call(ctx context.Context, tool string, args []any, kwargs journal.Dict) (any, error) {
	call, err := newToolCall(tool, args, kwargs)
	if err != nil {
		return nil, err
	}
	return sur.questions.ask(ctx, sur.current.Load().task, question{toolCall: &call})
}

// store waits for the host to keep an entry. A job that has been stopped still has its last ones to store.
func (sur *surroundings) store(entry []byte) error {
	r := sur.current.Load()
	ctx, cancel := context.WithTimeout(context.WithoutCancel(r.task.ctx), r.options.Limits().Timeout)
	defer cancel()
	if _, err := sur.questions.ask(ctx, r.task, question{Store: entry}); err != nil {
		return &Failure{Type: "JournalError", Message: "the host has not stored an entry: " + err.Error(), Status: ExitFailure}
	}
	return nil
}

// carryOut returns the answer to a line that does work.
func (sur *surroundings) carryOut(r *request, work func() (gopy.Result, error)) *answer {
	a := &answer{}
	sur.current.Store(r)
	a.Report = Capture(&r.options.Config, func() (gopy.Result, error) {
		result, err := work()
		if r.job.Check {
			a.Problems = problemsIn(err)
		}
		if sur.folder != nil {
			var unread error
			if a.Files, unread = sur.folder.changes(); err == nil {
				err = unread
			} else if unread != nil {
				_, _ = fmt.Fprintln(r.options.Config.Stderr, unread) // It is a buffer.
			}
		}
		return result, a.note(r.task.ctx, err)
	})
	if a.Isolation = r.options.Isolation; sur.ledger != nil {
		a.Journal, a.Pending = sur.ledger.takeNew(), sur.ledger.pending()
	}
	return a
}

func (sur *surroundings) release() {
	if sur.folder != nil {
		sur.folder.release()
	}
}
