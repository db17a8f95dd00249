package cli

// This file reads what a line of a batch asks for.

import (
	"encoding/json"
	"errors"
	"fmt"
	"maps"
	"slices"
	"strings"

	"github.com/gopy/gopy/internal/journal"
	"github.com/gopy/gopy/sandbox"
)

// The values of the field "op".
const (
	opCheck   = "check"
	opClose   = "close"
	opEval    = "eval"
	opOpen    = "open"
	opPending = "pending"
	opReplay  = "replay"
	opResume  = "resume"
	opRun     = "run"
	opSet     = "set"
	opStubs   = "stubs"
)

// The fields that each op takes, besides the limits and those of every line.
var (
	everyLine = []string{"id", "op", "session"}
	opsAlone  = map[string][]string{
		opCheck:   {"code", "snippet", "tools", "globals", "files"},
		opPending: {"journal", "answers"},
		opReplay:  {"journal", "tools", "globals"},
		opRun:     {"code", "call", "input", "stdin", "snippet", "tools", "globals", "files", "journal", "answers", "store"},
		opStubs:   {"tools", "globals"},
	}
	opsInSession = map[string][]string{
		opCheck:  {"code"},
		opClose:  {},
		opEval:   {"code"},
		opOpen:   {"snippet", "tools", "globals", "files", "journal", "answers", "store"},
		opResume: {"stdin"},
		opRun:    {"code", "call", "input", "stdin", "files"},
		opSet:    {"globals", "files"},
		opStubs:  {},
	}
)

// A request is a task that has been read. Its options have its stdin and its limits.
type request struct {
	task    *task
	options Options
	op      string
	job     Job

	stdin   string
	tools   []toolSpec
	globals map[string]json.RawMessage
	files   map[string]*journal.Text
	journal json.RawMessage
	answers []decision
	store   bool
}

var requestFields = map[string]func(r *request, value json.RawMessage) error{
	"answers": func(r *request, value json.RawMessage) error { return parseStrictly(value, &r.answers) },
	"call":    func(r *request, value json.RawMessage) error { return parseString(value, &r.job.Call) },
	"code":    parseCode,
	"files":   func(r *request, value json.RawMessage) error { return parseStrictly(value, &r.files) },
	"globals": func(r *request, value json.RawMessage) error { return parseStrictly(value, &r.globals) },
	"input":   func(r *request, value json.RawMessage) error { return setInput(&r.options, string(value)) },
	"journal": parseJournal,
	"snippet": func(r *request, value json.RawMessage) error { return parseBool(value, &r.options.Config.Snippet) },
	"stdin":   func(r *request, value json.RawMessage) error { return parseString(value, &r.stdin) },
	"store":   func(r *request, value json.RawMessage) error { return parseBool(value, &r.store) },
	"tools":   func(r *request, value json.RawMessage) error { return parseStrictly(value, &r.tools) },
}

func parseCode(r *request, value json.RawMessage) error {
	var code string
	err := parseString(value, &code)
	r.job.Source = []byte(code)
	return err
}

func parseJournal(r *request, value json.RawMessage) error {
	if r.journal = value; value[0] != '[' {
		return errors.New("want an array of entries, which is empty to begin one")
	}
	return nil
}

// parseRequest reads a task, starting from a copy of the command's or the session's options.
func parseRequest(base *Options, t *task) (*request, error) {
	r := &request{task: t, options: *base, op: opRun, job: Job{Name: "<string>", IsText: true}}
	o, ops, where := &r.options, opsAlone, "without"
	if o.Input = nil; t.session != "" {
		ops, where = opsInSession, "with"
	}
	if t.fields.has("op") && parseString(t.fields["op"], &r.op) != nil || ops[r.op] == nil {
		return nil, fmt.Errorf(`field "op": %s a "session", want one of %s`, where, strings.Join(slices.Sorted(maps.Keys(ops)), ", "))
	}
	for _, name := range slices.Sorted(maps.Keys(t.fields)) {
		var err error
		switch parse := requestFields[name]; {
		case !t.fields.has(name) || slices.Contains(everyLine, name):
		case parse == nil:
			err = r.tighten(name, t.fields[name])
		case !slices.Contains(ops[r.op], name):
			err = fmt.Errorf(`%q %s a "session" does not take it`, r.op, where)
		default:
			err = parse(r, t.fields[name])
		}
		if err != nil {
			return nil, fmt.Errorf("field %q: %w", name, err)
		}
	}
	r.job.Input, r.job.Check = o.Input, r.op == opCheck || r.op == opRun && o.Check
	o.Config.Args, o.Config.Stdin = []string{"-c"}, strings.NewReader(r.stdin)
	return r, r.validate()
}

// validate returns what is wrong with the fields together.
func (r *request) validate() error {
	o, hasCode, calls, inSession := &r.options, r.task.fields.has("code"), r.job.Call != "", r.task.session != ""
	switch {
	case !hasCode && (r.op == opRun || r.op == opCheck || r.op == opEval) && (!calls || o.Preload == "" && !inSession):
		return errors.New(`it has no "code"`)
	case hasCode && calls && inSession:
		return errors.New(`in a session, "code" and "call" take a line each`)
	case o.Input != nil && !calls:
		return errors.New(`"input" needs "call"`)
	case o.Check && calls:
		return errors.New(`--check runs nothing, so it takes no "call"`)
	case o.Check && (inSession || r.journal != nil):
		return errors.New(`--check runs nothing, so it takes no "session" or "journal"`)
	case r.journal == nil && (r.answers != nil || r.store || r.op == opPending || r.op == opReplay):
		return errors.New(`it has no "journal"`)
	}
	return nil
}

// lineLimits are those that only a line sets.
var lineLimits = []flag{
	{name: "kept-output", set: limiting(parseSize, func(l *sandbox.Limits) *int64 { return &l.KeptOutput })},
	{name: "max-run-time", set: limiting(parseDuration, func(l *sandbox.Limits) *int64 { return (*int64)(&l.MaxRunTime) })},
	{name: "max-tool-calls", set: limiting(parseCount, func(l *sandbox.Limits) *int64 { return &l.MaxToolCalls })},
}

// limitNamed returns the limit that a line spells as its flag does, but with "_" for "-".
func limitNamed(name string) *flag {
	for _, table := range [...][]flag{flags, lineLimits} {
		for i, f := range table {
			if (f.name == "timeout" || f.name == "kept-output" || strings.HasPrefix(f.name, "max-")) && strings.ReplaceAll(f.name, "-", "_") == name {
				return &table[i]
			}
		}
	}
	return nil
}

// ceilings returns the limits that a line can set.
func (o *Options) ceilings() [12]int64 {
	l := o.Limits()
	return [...]int64{
		int64(l.Timeout), l.MaxMemory, l.MaxSteps, l.MaxDepth, l.MaxOutput, l.MaxStdin, l.MaxFileWrite,
		l.KeptOutput, int64(l.MaxRunTime), l.MaxToolCalls, finite(o.MaxJournal), finite(o.MaxFolder),
	}
}

// tighten sets a limit.
func (r *request) tighten(name string, value json.RawMessage) error {
	o, limit := &r.options, limitNamed(name)
	if limit == nil {
		return errors.New("there is no such field")
	}
	before := o.ceilings()
	if err := limit.set(o, strings.Trim(string(value), `"`)); err != nil {
		return err
	}
	for i, now := range o.ceilings() {
		if now > before[i] && r.task.session != "" && r.op != opOpen {
			return errors.New("it is looser than the session's")
		} else if now > before[i] {
			return fmt.Errorf("it is looser than the command's --%s", limit.name)
		}
	}
	return nil
}
