package worker

// This file reads what a worker sends for one request. Nothing in it is trusted.

import (
	"context"
	"encoding/json"
	"fmt"
	"time"

	"github.com/gopy/gopy"
	"github.com/gopy/gopy/internal/filetime"
	"github.com/gopy/gopy/internal/host/relay"
	"github.com/gopy/gopy/internal/host/remote"
	"github.com/gopy/gopy/internal/journal"
)

// An exchange is the parent's side of one request.
type exchange struct {
	*call
	within  uint64          // The question whose tool has made it, or 0.
	watched context.Context // Nil if it ends only with the request around it.
	serving context.Context // That of the host's callbacks.
	records bool            // It adds to the host's journal.
}

// perform sends the request after those frames, and returns its outcome. If the link fails, it ruins the session.
func (x *exchange) perform(r *remote.Request, sent *request, arguments []byte, frames []frame) (result gopy.Result, err error) {
	began, w, gone := time.Now(), x.worker, make(chan struct{})
	sent.Op, sent.Name, sent.Entry, sent.HasInput = r.Op, text(r.Name), text(r.Entry), r.Input != nil
	sent.IsText, sent.IsProgram, sent.Last, sent.Resumes = r.IsText, r.IsProgram, r.Last, r.Resumes
	if x.watched != nil {
		w.serial++
		sent.Serial, sent.Cancelled = w.serial, cancellationOf(x.watched)
		defer x.watch(x.watched, sent.Serial, gone)()
	}
	if x.within == 0 {
		defer x.land()
	}
	if x.records = x.config.Journal != nil && (r.Op != "" || r.Resumes) && !sent.Shows; x.checkJournal() != nil {
		close(gone)
		return result, x.broken(nil)
	}
	source := frame{kind: frameSource, message: []byte(r.Source), data: r.Input}
	broken := w.send(append(frames, source, frame{frameRequest, x.within, jsonOf(sent), arguments})...)
	close(gone)
	for broken == nil && x.ruined.Load() == nil {
		var f frame
		x.pulse.SetAsleep(true)
		f, broken = w.receive(x.frameLimit)
		x.pulse.SetAsleep(false)
		if x.pulse.Beat(); broken != nil {
			break
		} else if f.kind != frameOutcome {
			broken = x.serve(f)
		} else if result, err, broken = x.finish(f, r, sent); broken == nil {
			return result, err
		}
	}
	return gopy.Result{Time: time.Since(began)}, x.broken(broken)
}

func (x *exchange) frameLimit(kind byte) (message, data int64) {
	switch room := x.limits.MaxMemory + relay.Slack; kind {
	case frameStdout, frameStderr:
		return 0, chunkSize
	case frameInput:
		return maxFileCall, 0
	case frameFile:
		return maxFileCall, maxTransfer
	case frameTool, frameOutcome:
		return room, room
	case frameEntry:
		if j := x.config.Journal; j != nil {
			return journal.MaxSize(j.MaxSize), 0
		}
	}
	return 0, 0
}

// serve returns an error only if the worker can no longer be used.
func (x *exchange) serve(f frame) error {
	if err := x.checkJournal(); err != nil {
		return err
	}
	switch f.kind {
	case frameStdout:
		return x.write(x.stdout, f.data)
	case frameStderr:
		return x.write(x.stderr, f.data)
	case frameInput:
		return x.read(f)
	case frameFile:
		return x.serveFile(f)
	case frameTool:
		return x.serveTool(f)
	case frameDrop:
		x.flights.drop(f.number)
		return nil
	case frameClock:
		if x.config.Now != nil {
			return x.answer(f, jsonOf(instantOf(x.config.Now())), nil)
		}
	case frameEntry:
		if x.records {
			return x.store(f)
		}
	}
	return errProtocol
}

func (x *exchange) answer(question frame, message, data []byte) error {
	return x.worker.send(frame{frameAnswer, question.number, message, data})
}

func (x *exchange) serveFile(f frame) (err error) {
	var r fileReply
	x.waitFor(func() { r, err = x.files.answer(filetime.With(x.serving, x.config.Now), f.message, f.data) })
	if err != nil {
		return err
	}
	return x.answer(f, jsonOf(r), r.data)
}

// checkJournal keeps a run from having any effect once another has added to its journal, which its worker cannot see.
func (x *exchange) checkJournal() error {
	if !x.records {
		return nil
	}
	log, sink := relay.Root.Log(x.config.Journal)
	if err := log.Admits(0, x.entries, sink); err != nil && x.unreplayed == 0 {
		return x.ruin(relay.Root.JournalError(err))
	}
	return nil
}

// store adds an entry to the host's journal. The script must not go on if that fails.
func (x *exchange) store(f frame) (err error) {
	log, sink := relay.Root.Log(x.config.Journal)
	if x.waitFor(func() { err = log.Relay(f.message, x.entries, sink) }); err != nil {
		return x.ruin(relay.Root.JournalError(err))
	} else if x.entries++; f.number == 0 {
		return nil
	}
	return x.answer(f, nil, nil)
}

//nolint:revive,staticcheck // The first error is the script's.
func (x *exchange) finish(f frame, r *remote.Request, sent *request) (result gopy.Result, err, broken error) {
	var o outcome
	var faults []fault
	if json.Unmarshal(f.message, &o) != nil {
		return result, nil, errProtocol
	} else if partsOf(o.Faults) > (x.limits.MaxMemory+relay.Slack)/partSize {
		return result, nil, fmt.Errorf("%w: its error has too many parts", errProtocol)
	} else if o.Faults != nil && json.Unmarshal(o.Faults, &faults) != nil {
		return result, nil, errProtocol
	}
	result = gopy.Result{Steps: o.Steps, PeakMemory: o.PeakMemory, DroppedOutput: o.DroppedOutput, Time: o.Time}
	if result.Value, broken = x.server.Result(f.data, sent.Form); broken != nil {
		return result, nil, broken
	}
	r.Effect = o.Effect
	r.Closed = o.Closed && !r.Nested
	x.stdin.unread(o.Unread)
	x.lent.unread(o.UnreadLent)
	return result, errorOf(faults, x.server), nil
}
