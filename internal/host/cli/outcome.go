package cli

import (
	"bytes"
	"context"
	"encoding/json"
	"errors"
	"io"
	"strings"

	"github.com/gopy/gopy"
)

type usageError struct{ error }

// A Failure is an error as the command reports it.
type Failure struct {
	Type      string `json:"type"`
	Message   string `json:"message"`
	Traceback string `json:"traceback"`

	Status int `json:"-"`
	// Shown says that the run has printed it, or that it is not to be printed.
	Shown bool `json:"-"`
	// Limit is the one that stopped the run, or "".
	Limit gopy.Limit `json:"-"`
}

func (f *Failure) Error() string { return f.Type + ": " + f.Message }

// Classify returns the Failure for an error that is not nil.
func Classify(err error) *Failure {
	f := &Failure{Type: "Error", Message: err.Error(), Status: ExitFailure}
	if known, ok := errors.AsType[*Failure](err); ok {
		return known
	} else if e, ok := errors.AsType[*gopy.Exception](err); ok {
		f = &Failure{Type: e.Type, Message: e.Message, Traceback: e.Traceback, Status: ExitFailure, Shown: true, Limit: e.Limit}
		if e.Type == "KeyboardInterrupt" {
			f.Status = ExitInterrupt
		}
	} else if e, ok := errors.AsType[*gopy.SyntaxError](err); ok {
		f = &Failure{Type: e.Type, Message: e.Message, Traceback: e.Traceback, Status: ExitFailure, Shown: true}
	} else if e, ok := errors.AsType[*gopy.ExitError](err); ok {
		f.Type, f.Status, f.Shown = "SystemExit", e.Code&0xFF, true
	} else if e, ok := errors.AsType[*gopy.LimitError](err); ok {
		if f.Type, f.Traceback, f.Limit = "LimitError", e.Traceback, e.Limit; e.Limit != gopy.LimitSource {
			f.Status = ExitLimit
		}
	} else if e, ok := errors.AsType[*gopy.InternalError](err); ok {
		f.Type, f.Traceback, f.Status = "InternalError", e.Stack, ExitInternal
	} else if e, ok := errors.AsType[*gopy.JournalError](err); ok {
		f.Type, f.Traceback = "JournalError", e.Traceback
	} else if _, ok := errors.AsType[*gopy.ImportError](err); ok {
		f.Type = "ImportError"
	} else if e, ok := errors.AsType[*gopy.CheckError](err); ok {
		f.Type = e.Type
	} else if _, ok := errors.AsType[*gopy.ValueError](err); ok {
		f.Type = "ValueError"
	} else if _, ok := errors.AsType[usageError](err); ok {
		f.Type, f.Status = "UsageError", ExitUsage
	} else if errors.Is(err, context.DeadlineExceeded) {
		f.Type, f.Status, f.Limit = "LimitError", ExitLimit, gopy.LimitTime
	} else if errors.Is(err, context.Canceled) {
		f.Type, f.Message, f.Status = "KeyboardInterrupt", "interrupted", ExitInterrupt
	} else if errors.Is(err, io.ErrClosedPipe) {
		f.Type, f.Status, f.Shown = "BrokenPipeError", ExitClosedPipe, true
	}
	return f
}

// Fail reports an error that came before any script ran, and returns the exit status.
func (c *Command) Fail(o *Options, err error) int {
	if o.JSON && !o.Batch {
		return c.printReport(o, NewReport(gopy.Result{}, err))
	}
	return c.explain(o, err)
}

// explain prints what the run has not, and returns the exit status.
func (c *Command) explain(o *Options, err error) int {
	if err == nil {
		return 0
	}
	f, stderr := Classify(err), o.Config.Stderr
	if !f.Shown {
		c.say(stderr, "%s%s: %s\n", f.Traceback, c.Name, strings.ReplaceAll(f.Message, "\n", "\n"+c.Name+": "))
	}
	if f.Status == ExitUsage && !f.Shown {
		c.say(stderr, "Try '%s -h' for more information.\n", c.Name)
	}
	if advice := c.hint(o, err); advice != "" {
		c.say(stderr, "%s: hint: %s\n", c.Name, advice)
	}
	return f.Status
}

// A Report is the object that --json prints.
type Report struct {
	ID         json.RawMessage `json:"id,omitempty"`
	Line       int             `json:"line,omitempty"`
	Stdout     string          `json:"stdout"`
	Stderr     string          `json:"stderr"`
	Result     json.RawMessage `json:"result"`
	Error      *Failure        `json:"error"`
	Limit      gopy.Limit      `json:"limit,omitempty"` // Released clients refuse a new field in Error.
	ExitCode   int             `json:"exit_code"`
	Steps      int64           `json:"steps"`
	PeakMemory int64           `json:"peak_memory"`
	Seconds    float64         `json:"seconds"`
	Isolation  string          `json:"isolation,omitempty"`
}

// NewReport returns the report of a run that wrote nothing.
func NewReport(result gopy.Result, err error) *Report {
	r := &Report{Steps: result.Steps, PeakMemory: result.PeakMemory, Seconds: result.Time.Seconds()}
	if r.Result, _ = result.Value.(json.RawMessage); err != nil {
		r.Error = Classify(err)
		r.ExitCode, r.Limit, r.Result = r.Error.Status, r.Error.Limit, nil
	}
	return r
}

// capturedOutput is the default output limit where the output is held in memory.
const capturedOutput = 16 << 20

// Capture calls run with config's output going into the report, and a panic too.
func Capture(config *gopy.Config, run func() (gopy.Result, error)) *Report {
	var stdout, stderr bytes.Buffer
	saved := *config
	config.Stdout, config.Stderr = &stdout, &stderr
	if config.Limits.MaxOutput == 0 {
		config.Limits.MaxOutput = capturedOutput
	}
	var r *Report
	if crash := contain(func() error { r = NewReport(run()); return nil }); crash != nil {
		r = NewReport(gopy.Result{}, crash)
	}
	r.Stdout, r.Stderr, *config = stdout.String(), stderr.String(), saved
	return r
}

// Write prints the report on one line.
func (r *Report) Write(w io.Writer) error { return writeJSON(w, r) }

func writeJSON(w io.Writer, value any) error {
	encoder := json.NewEncoder(w)
	encoder.SetEscapeHTML(false)
	return encoder.Encode(value)
}
