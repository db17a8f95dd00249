package cli

import (
	"bufio"
	"bytes"
	"cmp"
	"context"
	"encoding/json"
	"errors"
	"fmt"
	"io"
	"maps"
	"runtime"
	"slices"
	"strings"
	"sync"
	"syscall"
	"time"
	"unicode/utf8"

	"github.com/gopy/gopy"
	"github.com/gopy/gopy/internal/budget"
	"github.com/gopy/gopy/sandbox"
)

const (
	// maxLine bounds the memory of a batch, which holds one line for each running job.
	maxLine = 16 << 20
	// maxJobs is far above any useful --jobs, and below what would exhaust the host's threads.
	maxJobs = 1024
)

// Parallelism returns how many scripts may run at once.
func (o *Options) Parallelism() int {
	if !o.Batch {
		return 1
	}
	return cmp.Or(o.Jobs, runtime.GOMAXPROCS(0))
}

// A line is one line of a batch. If it is oversized, text is only its start.
type line struct {
	number    int
	text      []byte
	oversized bool
}

// batch answers each line of stdin. Its status is about the batch, and not about the jobs.
func (c *Command) batch(caller context.Context, o *Options) int {
	ctx, cancel := context.WithCancel(caller)
	defer cancel()
	if o.Config.Limits.MaxOutput == 0 {
		o.Config.Limits.MaxOutput = capturedOutput
	}
	if o.Preload != "" {
		if err := c.preload(ctx, o); err != nil {
			return c.explain(o, err)
		}
	}
	lines, reports := make(chan line), make(chan *Report, 16)
	var readErr error
	var running sync.WaitGroup
	running.Go(func() {
		defer close(lines)
		input := contextReader{ctx, sandbox.NewInput(cmp.Or[io.Reader](o.Config.Stdin, strings.NewReader("")))}
		readErr = contain(func() error { return readLines(input, lines) })
	})
	var serve func()
	serve = func() {
		var l line
		budget.Contain(func() {
			for l = range lines {
				if ctx.Err() == nil {
					reports <- c.answer(ctx, *o, l)
				}
			}
		}, func(p *budget.Panic) { // After runtime.Goexit, only another goroutine can go on.
			reports <- NewReport(gopy.Result{}, internalError(p)).about(leadingID(l.text), l)
			running.Go(serve)
		})
	}
	for range o.Parallelism() {
		running.Go(serve)
	}
	go func() {
		running.Wait()
		close(reports)
	}()
	err := contain(func() error {
		return writeReports(contextWriter{ctx, o.Config.Stdout}, reports, &progress{terminal: o.Progress, began: time.Now()})
	})
	cancel()
	for range reports { // Jobs that a failed write has cut short.
	}
	return c.explain(o, cmp.Or(caller.Err(), err, readErr))
}

// readLines sends each line that is not blank.
func readLines(input io.Reader, lines chan<- line) error {
	reader := bufio.NewReaderSize(input, 64<<10)
	for l := (line{number: 1}); ; {
		part, err := reader.ReadSlice('\n')
		if l.oversized = l.oversized || len(l.text)+len(bytes.TrimRight(part, "\r\n")) > maxLine; !l.oversized {
			l.text = append(l.text, part...)
		}
		if errors.Is(err, bufio.ErrBufferFull) {
			continue
		} else if err != nil && err != io.EOF {
			return fmt.Errorf("can't read the batch: %w", err)
		}
		if l.text = bytes.TrimSpace(bytes.TrimPrefix(l.text, []byte("\ufeff"))); len(l.text) > 0 || l.oversized {
			lines <- l
		}
		if err != nil {
			return nil
		}
		l = line{number: l.number + 1}
	}
}

// answer runs a line under its own copy of the options.
func (c *Command) answer(ctx context.Context, o Options, l line) (r *Report) {
	id, job, err := o.parseJob(l)
	if err != nil {
		r = NewReport(gopy.Result{}, usageError{fmt.Errorf("line %d: %w", l.number, err)})
	} else {
		r = Capture(&o.Config, func() (gopy.Result, error) { return c.execute(ctx, &o, job) })
		r.Isolation = o.Isolation
	}
	return r.about(id, l)
}

// about marks the report as the answer to a line.
func (r *Report) about(id json.RawMessage, l line) *Report {
	if r.ID, r.Line = id, l.number; id == nil {
		r.ID = json.RawMessage("null")
	}
	return r
}

// parseJob returns the job on a line, and puts its stdin and limits in o.
func (o *Options) parseJob(l line) (id json.RawMessage, job Job, err error) {
	var fields map[string]json.RawMessage
	switch {
	case l.oversized:
		return leadingID(l.text), job, fmt.Errorf("it exceeds the limit of %s", budget.FormatBytes(maxLine))
	case !utf8.Valid(l.text):
		return leadingID(l.text), job, errors.New("it is not UTF-8")
	case l.text[0] != '{':
		return nil, job, errors.New("want a JSON object")
	}
	if err := json.Unmarshal(l.text, &fields); err != nil {
		return leadingID(l.text), job, fmt.Errorf("it is not JSON: %w", err)
	}
	id, job.Name, o.Input = fields["id"], "<string>", nil
	var code, stdin string
	for _, name := range slices.Sorted(maps.Keys(fields)) {
		switch value := fields[name]; {
		case name == "id" || string(value) == "null":
			delete(fields, name)
		case name == "code":
			err = parseString(value, &code)
		case name == "call":
			err = parseString(value, &job.Call)
		case name == "snippet":
			if json.Unmarshal(value, &o.Config.Snippet) != nil {
				err = errors.New("want true or false")
			}
		case name == "stdin":
			err = parseString(value, &stdin)
		case name == "input":
			err = setInput(o, string(value))
		default:
			err = o.tighten(name, value)
		}
		if err != nil {
			return id, job, fmt.Errorf("field %q: %w", name, err)
		}
	}
	switch {
	case fields["code"] == nil && (o.Preload == "" || job.Call == ""):
		return id, job, errors.New(`it has no "code"`)
	case o.Input != nil && job.Call == "":
		return id, job, errors.New(`"input" needs "call"`)
	case o.Check && job.Call != "":
		return id, job, errors.New(`--check runs nothing, so it takes no "call"`)
	}
	job.Source, job.IsText, job.Input, job.Check = []byte(code), true, o.Input, o.Check
	o.Config.Args, o.Config.Stdin = []string{"-c"}, strings.NewReader(stdin)
	return id, job, nil
}

func parseString(value json.RawMessage, to *string) error {
	if json.Unmarshal(value, to) != nil {
		return errors.New("want a string")
	}
	return nil
}

// leadingID returns the id of a line that cannot be parsed, if that is its first field.
func leadingID(text []byte) (id json.RawMessage) {
	decoder := json.NewDecoder(bytes.NewReader(text))
	if open, _ := decoder.Token(); open != json.Delim('{') {
		return nil
	}
	if key, _ := decoder.Token(); key != "id" || decoder.Decode(&id) != nil || !utf8.Valid(id) {
		return nil
	}
	return id
}

// tighten sets a limit, which a job spells as its flag does, but with "_" for "-".
func (o *Options) tighten(name string, value json.RawMessage) error {
	at := slices.IndexFunc(flags, func(f flag) bool {
		return (f.name == "timeout" || strings.HasPrefix(f.name, "max-")) && strings.ReplaceAll(f.name, "-", "_") == name
	})
	if at < 0 {
		return errors.New("there is no such field")
	}
	before := o.Limits()
	if err := flags[at].set(o, strings.Trim(string(value), `"`)); err != nil {
		return err
	}
	if l := o.Limits(); l.Timeout > before.Timeout || l.MaxMemory > before.MaxMemory || l.MaxSteps > before.MaxSteps || l.MaxDepth > before.MaxDepth ||
		l.MaxOutput > before.MaxOutput || l.MaxStdin > before.MaxStdin || l.MaxFileWrite > before.MaxFileWrite {
		return fmt.Errorf("it is looser than the command's --%s", flags[at].name)
	}
	return nil
}

// writeReports holds a report back only while another is ready to follow it.
func writeReports(w io.Writer, reports <-chan *Report, p *progress) error {
	out := bufio.NewWriterSize(w, 64<<10)
	defer p.finish()
	for r := range reports {
		p.count(r)
		err := r.Write(out)
		if err == nil && len(reports) == 0 {
			err = out.Flush()
		}
		if errors.Is(err, syscall.EPIPE) {
			return io.ErrClosedPipe
		} else if err != nil {
			return fmt.Errorf("can't write the answers: %w", err)
		}
	}
	return nil
}

// A contextWriter waits for a slow reader for as long as the batch lasts.
type contextWriter struct {
	ctx context.Context
	w   io.Writer
}

func (c contextWriter) Write(p []byte) (int, error) {
	if w, ok := c.w.(interface {
		WriteContext(context.Context, []byte) (int, error)
	}); ok {
		return w.WriteContext(c.ctx, p)
	}
	return c.w.Write(p)
}

// A progress keeps one line of a terminal up to date, unless the terminal is nil.
type progress struct {
	terminal     io.Writer
	began, shown time.Time
	done, failed int
}

func (p *progress) count(r *Report) {
	if p.done++; r.Error != nil {
		p.failed++
	}
	if p.terminal != nil && time.Since(p.shown) > 100*time.Millisecond {
		p.show("")
	}
}

func (p *progress) finish() {
	if p.terminal != nil {
		p.show("\n")
	}
}

func (p *progress) show(end string) {
	p.shown = time.Now()
	rate := float64(p.done) / max(p.shown.Sub(p.began), 1).Seconds()
	_, _ = fmt.Fprintf(p.terminal, "\r%d done, %d failed, %.0f a second\x1b[K%s", p.done, p.failed, rate, end) // It is only a courtesy.
}
