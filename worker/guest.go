package worker

// This file is a worker's side of a session, and of each request.

import (
	"bytes"
	"context"
	"encoding/json"
	"maps"
	"slices"
	"time"

	"github.com/gopy/gopy"
	"github.com/gopy/gopy/internal/budget"
	"github.com/gopy/gopy/internal/host/crossing"
	"github.com/gopy/gopy/internal/host/preload"
	"github.com/gopy/gopy/internal/host/relay"
	"github.com/gopy/gopy/internal/host/remote"
	"github.com/gopy/gopy/internal/journal"
	"github.com/gopy/gopy/internal/scratch"
	"github.com/gopy/gopy/sandbox"
)

// A guest is the session that a worker has.
type guest struct {
	*reader
	opening
	config gopy.Config
	client *relay.Client // It has the session, from the first request on.
	stdin  farInput
	// maxMemory is the limit of the call from outside that is under way.
	maxMemory int64
}

func (r *reader) open(f frame, entries []byte) (err error) {
	g := &guest{reader: r}
	if err := json.Unmarshal(f.message, &g.opening); err != nil {
		return err
	} else if g.Zone != nil {
		if r.zone, err = time.LoadLocationFromTZData("", g.Zone); err != nil {
			return err
		}
	}
	c := &g.config
	*c = g.opening.config()
	c.Stdin, c.Stdout, c.Stderr = g.stdin.attach(g, g.Stdin, false), stream{r.link, frameStdout}, stream{r.link, frameStderr}
	if c.Files = r.files; g.OwnFiles {
		c.Files = g.servedFiles()
	} else if r.setup.Scratch != 0 {
		c.Files, c.Env = scratch.New(r.paths, r.setup.Scratch, c.Env)
	}
	if c.Location = time.UTC; g.Zoned {
		c.Location = r.zone
	}
	if g.Clock {
		c.Now = g.now
	}
	if g.JournalSize != 0 {
		c.Journal = &gopy.Journal{Store: g.store, MaxSize: sandbox.Unlimited} // The parent's may be over its limit already.
		err = c.Journal.Load(bytes.NewReader(entries))
		c.Journal.MaxSize = g.JournalSize
	}
	g.client = relay.NewClient(&r.questions, c.Location)
	g.client.Members(f.data, c)
	r.guest.Store(g)
	return err
}

func (g *guest) now() time.Time {
	var now instant
	_ = json.Unmarshal(g.questions.await(frame{kind: frameClock}).message, &now) // The parent made it.
	return now.time()
}

// store gets no answer if the parent fails to store the entry: the worker is killed.
func (g *guest) store(entry []byte) error {
	f := frame{kind: frameEntry, message: entry}
	if !g.Stores {
		return g.link.send(f)
	}
	g.questions.await(f)
	return nil
}

// A job is a request that has arrived.
type job struct {
	*guest
	sent   request
	asked  remote.Request
	ctx    context.Context
	forget func()
}

func (g *guest) newJob(f, source frame) (*job, error) {
	j := &job{guest: g, ctx: context.Background(), forget: func() {}}
	sent := &j.sent
	if err := json.Unmarshal(f.message, sent); err != nil {
		return nil, err
	}
	j.asked = remote.Request{
		Op: sent.Op, Name: string(sent.Name), Entry: string(sent.Entry), Source: string(source.message),
		IsText: sent.IsText, IsProgram: sent.IsProgram, Last: sent.Last, Resumes: sent.Resumes, Nested: f.number != 0,
	}
	if g.client.Arguments(f.data, &j.asked); sent.HasInput {
		j.asked.Input = source.data
	}
	if sent.Serial == 0 {
		return j, nil
	}
	ctx, cancel := context.WithCancelCause(j.ctx)
	g.cancels.Store(sent.Serial, cancel)
	if sent.Cancelled != nil {
		cancel(sent.Cancelled.cause())
	}
	expire := context.CancelFunc(func() {})
	if sent.Within != nil {
		ctx, expire = context.WithTimeout(ctx, *sent.Within)
	}
	j.ctx, j.forget = ctx, func() {
		g.cancels.Delete(sent.Serial)
		expire()
		cancel(nil)
	}
	return j, nil
}

// run carries out the request, and sends its outcome.
func (j *job) run() {
	var lent farInput
	result, err := j.do(&lent)
	j.forget()
	o := outcome{Steps: result.Steps, PeakMemory: result.PeakMemory, DroppedOutput: result.DroppedOutput, Time: result.Time, Effect: j.asked.Effect}
	if e, ok := err.(*gopy.Exception); ok && j.asked.Nested { //nolint:errorlint // The parent counts the same ones.
		j.client.Threw(e)
	}
	if err != nil {
		o.Faults = boundedFaults(faultsOf(err, j.client), j.maxMemory)
	}
	if o.UnreadLent = lent.readAhead(); o.Closed {
		o.Unread = j.stdin.readAhead()
		j.reader.guest.Store(nil)
	}
	_ = j.link.send(frame{kind: frameOutcome, message: jsonOf(o), data: j.client.Result(result.Value)}) // If the parent has gone, serve is returning.
}

func (j *job) do(lent *farInput) (result gopy.Result, err error) {
	if !j.asked.Nested {
		j.maxMemory = j.sent.Limits.Or(j.Limits).Finite().MaxMemory
	}
	if j.client.Session == nil {
		maps.DeleteFunc(j.templates, func(id int64, _ *gopy.Template) bool { return !slices.Contains(j.Keeps, id) })
		j.config.Template = j.templates[j.Forks]
		j.client.Session = gopy.NewSession(j.config)
	}
	ctx, session, sent := context.WithValue(j.ctx, budget.CollectKey{}, j.client.Collect), j.client.Session, &j.sent
	if len(j.config.Globals)+len(j.config.Modules) > 0 {
		ctx = context.WithValue(ctx, journal.FarKey{}, true)
	}
	if j.Makes != 0 && !j.asked.Nested {
		j.templates[j.Makes], result, err = preload.In(ctx, session, j.asked.Name, j.asked.Source, &j.config)
		result.Value, j.asked.Closed = nil, true
		return result, err
	}
	if sent.Form != crossing.AsGo {
		ctx = crossing.WithForm(ctx, sent.Form)
	}
	if sent.Shows {
		ctx = context.WithValue(ctx, journal.ShowKey{}, true)
	}
	if sent.Stdin != noInput || sent.Limits != (sandbox.Limits{}) {
		ctx = session.With(ctx, gopy.Overrides{Stdin: lent.attach(j.guest, sent.Stdin, true), Limits: sent.Limits})
	}
	return relay.Root.Do(ctx, session, &j.asked)
}
