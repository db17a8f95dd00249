package cli

import (
	"bytes"
	"cmp"
	"context"
	"encoding/json"
	"errors"
	"fmt"
	"io"
	"io/fs"
	"maps"
	"os"
	"path/filepath"
	"slices"
	"strings"
	"unicode/utf8"

	"github.com/gopy/gopy"
	"github.com/gopy/gopy/internal/budget"
	"github.com/gopy/gopy/internal/grant"
	"github.com/gopy/gopy/internal/scratch"
	"github.com/gopy/gopy/sandbox"
)

// The exit statuses, besides 0 and those of sys.exit.
const (
	ExitFailure    = 1
	ExitUsage      = 2
	ExitInternal   = 70
	ExitLimit      = 124
	ExitInterrupt  = 130
	ExitClosedPipe = 141
)

// A Command is a program that takes this command line.
type Command struct {
	// Name is what its messages call it.
	Name string
	// Base has its streams and directory, and what its host grants.
	Base gopy.Config
	// Privileged says that the person who writes the command line may grant things with it,
	// and that the script's path, the environment and the directory are the process's. Base.Dir
	// must then have no link in it.
	Privileged bool
	// From is where a privileged command line's relative paths start. It is empty for the process's directory.
	From string
	// Markdown returns the script in a Markdown document.
	Markdown func(document []byte) ([]byte, error)
	// Prepare, unless nil, is called once the options are complete. If it reports true, it
	// has done the work, with that exit status.
	Prepare func(ctx context.Context, o *Options) (status int, done bool)
	// Execute, unless nil, runs a job in place of Job.Execute.
	Execute func(ctx context.Context, o *Options, job Job) (gopy.Result, error)
	// NewSession, unless nil, starts a session in place of gopy.NewSession.
	NewSession func(config gopy.Config) *gopy.Session
	// Describe, unless nil, turns the errors that only such a session has into Failures, and returns others as they are.
	Describe func(error) error
	// Preload, unless nil, has Execute start each later job from a fork of that one.
	Preload func(ctx context.Context, o *Options, job Job) error
}

// Run runs the command with the arguments after its name, and returns the exit status. It does not
// panic, even if its streams do.
func (c *Command) Run(ctx context.Context, args []string) (status int) {
	if crash := contain(func() error { status = c.dispatch(ctx, args); return nil }); crash != nil {
		status = ExitInternal
		o := &Options{Config: gopy.Config{Stderr: cmp.Or(c.Base.Stderr, io.Discard)}}
		_ = contain(func() error { c.explain(o, crash); return nil }) // Stderr may be what panics.
	}
	return status
}

// contain is a session's boundary for the work around it, such as reading a script.
func contain(work func() error) (err error) {
	budget.Contain(func() { err = work() }, func(p *budget.Panic) { err = internalError(p) })
	return err
}

func internalError(p *budget.Panic) error {
	return &gopy.InternalError{Panic: p.Value, Stack: string(p.Stack)}
}

func (c *Command) dispatch(ctx context.Context, args []string) int {
	o := &Options{Config: c.Base}
	o.Config.Stdout, o.Config.Stderr = cmp.Or(c.Base.Stdout, io.Discard), cmp.Or(c.Base.Stderr, io.Discard)
	o.Config.PrintErrors, o.Config.OrigArgs = true, []string{c.Name}
	switch err := o.Parse(args, c.Privileged); {
	case err != nil && (o.JSON || c.Privileged && slices.Contains(args, "--json")):
		return c.printReport(o, NewReport(gopy.Result{}, usageError{err}))
	case err != nil:
		return c.explain(o, usageError{err})
	case o.Help:
		c.say(o.Config.Stdout, "%s", Usage(c.Name, c.Privileged))
		return 0
	case o.Version:
		c.say(o.Config.Stdout, "Python 3.13.0 (gopy)\n")
		return 0
	}
	c.complete(ctx, o)
	if c.Prepare != nil {
		if status, done := c.Prepare(ctx, o); done {
			return status
		}
	}
	if o.Batch {
		return c.batch(ctx, o)
	}
	if o.Terminal != nil || o.Flags.Inspect > 0 {
		return c.interact(ctx, o)
	}
	if o.JSON {
		return c.printReport(o, Capture(&o.Config, func() (gopy.Result, error) { return c.run(ctx, o) }))
	}
	result, err := c.run(ctx, o)
	if value, ok := result.Value.(json.RawMessage); ok && err == nil && (o.Call != "" || string(value) != "null") {
		c.say(o.Config.Stdout, "%s\n", value)
	} else if exit, ok := errors.AsType[*gopy.ExitError](err); ok && exit.Code&0xFF == 0 && o.Call != "" {
		c.say(o.Config.Stderr, "%s: the script exited before %s returned\n", c.Name, o.Call)
	}
	return c.explain(o, err)
}

// say writes a message. If that fails there is nowhere left to report it.
func (c *Command) say(w io.Writer, format string, args ...any) {
	_, _ = fmt.Fprintf(w, format, args...)
}

func (c *Command) printReport(o *Options, r *Report) int {
	r.Isolation = o.Isolation
	if err := r.Write(o.Config.Stdout); err != nil {
		return ExitFailure
	}
	return r.ExitCode
}

// complete turns the options' grants into the Config's files, path and environment.
func (c *Command) complete(ctx context.Context, o *Options) {
	config := &o.Config
	absolute := func(path string) string {
		if filepath.IsAbs(path) || !c.Privileged {
			return path
		}
		return grant.Below(config.Dir, path)
	}
	config.Path = slices.Clone(config.Path)
	isArchive := o.namesArchive() && !c.isFolder(ctx, o)
	if isArchive {
		config.Path, o.Module, o.Script = slices.Insert(config.Path, 0, o.Script), "__main__", ""
	}
	for i, folder := range config.Path {
		config.Path[i] = absolute(folder)
	}
	if c.Privileged {
		o.Grants.Read = append(o.Grants.Read, config.Path...)
		if o.Grants.Dir = c.From; len(o.Grants.Read)+len(o.Grants.Write) > 0 {
			config.Files = o.Grants.Files()
		}
		passed := map[string]string{}
		for _, name := range o.AllowEnv {
			if value, ok := os.LookupEnv(name); ok {
				passed[name] = value
			}
		}
		maps.Copy(passed, config.Env)
		config.Env = passed
	}
	if o.IsFolder = o.namesFile() && c.isFolder(ctx, o); o.IsFolder || !o.Flags.SafePath && !isArchive {
		folder := ""
		if o.namesFile() {
			folder = c.folderOf(o)
		} else if o.Module != "" {
			folder = absolute("")
		}
		config.Path = append([]string{folder}, config.Path...)
	}
	if o.Preload != "" && !o.Flags.SafePath { // The jobs have it too, since its functions may import.
		script := *o
		script.Script = o.Preload
		config.Path = append([]string{c.folderOf(&script)}, config.Path...)
	}
}

// namesArchive reports whether the script is a ZIP file to run, which goes on sys.path as one of --lib does.
func (o *Options) namesArchive() bool {
	extension := filepath.Ext(o.Script)
	return (extension == ".zip" || extension == ".pyz") && !o.Check && !o.Markdown && !o.Batch && o.Call == ""
}

func (c *Command) isFolder(ctx context.Context, o *Options) bool {
	var info fs.FileInfo
	err := fs.ErrPermission
	if c.Privileged {
		info, err = os.Stat(grant.Join(c.From, o.Script))
	} else if stat := o.Config.Files.Stat; stat != nil {
		info, err = stat(ctx, o.Script)
	}
	return err == nil && info.IsDir()
}

// scriptFile returns the path of the file that holds the script.
func (o *Options) scriptFile() string {
	if o.IsFolder {
		return grant.Join(o.Script, "__main__.py")
	}
	return o.Script
}

// folderOf returns the script's folder, for sys.path.
func (c *Command) folderOf(o *Options) string {
	folder, _ := filepath.Split(o.scriptFile())
	if !c.Privileged || o.Config.Profile != nil && !o.Config.Profile.ShowDir {
		return grant.Below("", folder)
	}
	folder = grant.Below(o.Config.Dir, folder)
	if real, err := filepath.EvalSymlinks(folder); err == nil {
		return real
	}
	return folder
}

// A Job is a script and what to do with it.
type Job struct {
	Name, Module, Call string
	Source             []byte
	Input              json.RawMessage
	Check              bool
	// IsText says that Source has been decoded, so that its coding line no longer applies.
	IsText bool
}

// Execute runs the job in this process.
func (j Job) Execute(ctx context.Context, config gopy.Config) (gopy.Result, error) {
	if j.IsText {
		return executeSource(ctx, j, string(j.Source), config)
	}
	return executeSource(ctx, j, j.Source, config)
}

func executeSource[S gopy.Source](ctx context.Context, j Job, source S, config gopy.Config) (gopy.Result, error) {
	switch {
	case j.Module != "":
		return gopy.RunModule(ctx, j.Module, config)
	case j.Check:
		err := gopy.Check(ctx, j.Name, source, config)
		if fault := (*gopy.SyntaxError)(nil); errors.As(err, &fault) {
			_, _ = io.WriteString(config.Stderr, fault.Traceback) // The error itself is returned.
		}
		return gopy.Result{}, err
	case j.Call != "" || config.Snippet:
		return gopy.CallJSON(ctx, j.Name, source, j.Call, j.Input, config)
	}
	return gopy.Run(ctx, j.Name, source, config)
}

func (c *Command) run(ctx context.Context, o *Options) (gopy.Result, error) {
	if o.Replay != "" {
		return c.replay(ctx, o)
	}
	job, err := c.job(ctx, o)
	if err != nil {
		return gopy.Result{}, err
	} else if o.Record != "" {
		return c.record(ctx, o, job)
	}
	return c.execute(ctx, o, job)
}

// job returns what the command line asks for.
func (c *Command) job(ctx context.Context, o *Options) (job Job, err error) {
	job = Job{Module: o.Module, Call: o.Call, Input: o.Input, Check: o.Check, IsText: o.Code != nil || o.Markdown}
	if job.Module == "" {
		if job.Name, job.Source, err = c.source(ctx, o); err == nil && o.Markdown {
			job.Source, err = c.Markdown(job.Source)
		}
	}
	return job, err
}

func (c *Command) execute(ctx context.Context, o *Options, job Job) (gopy.Result, error) {
	if c.Execute != nil {
		return c.Execute(ctx, o, job)
	}
	return job.Execute(ctx, o.freshConfig())
}

func (c *Command) newSession(o *Options) *gopy.Session {
	if c.NewSession != nil {
		return c.NewSession(o.Config)
	}
	return gopy.NewSession(o.freshConfig())
}

// described returns the outcome of a call into a session from newSession.
func (c *Command) described(result gopy.Result, err error) (gopy.Result, error) {
	if c.Describe != nil {
		err = c.Describe(err)
	}
	return result, err
}

// freshConfig returns the Config for one job or prompt in this process, with its own scratch folder.
func (o *Options) freshConfig() gopy.Config {
	config := o.Config
	if o.Scratch != 0 {
		config.Files, config.Env = scratch.New(o.Grants, o.Scratch, config.Env)
	}
	return config
}

// Footprint returns what one job may keep alive, in its values and its scratch folder.
func (o *Options) Footprint() int64 { return scratch.Footprint(o.Limits().MaxMemory, o.Scratch) }

// Limits returns the limits that the script will run under.
func (o *Options) Limits() sandbox.Limits {
	return o.Config.Limits.Or(cmp.Or(o.Config.Profile, sandbox.Default()).Limits).Or(sandbox.Default().Limits).Finite()
}

func (c *Command) source(ctx context.Context, o *Options) (name string, source []byte, err error) {
	if o.Code != nil {
		if !utf8.ValidString(*o.Code) {
			return "", nil, errors.New("unable to decode the command from the command line: it is not UTF-8")
		}
		return "<string>", []byte(*o.Code), nil
	}
	limits := o.Limits()
	reader, name := cmp.Or[io.Reader](o.Config.Stdin, strings.NewReader("")), "<stdin>"
	if o.namesFile() {
		file, err := c.open(ctx, o)
		if o.IsFolder && errors.Is(err, fs.ErrNotExist) {
			return "", nil, fmt.Errorf("can't find '__main__' module in '%s'", o.Script)
		} else if err != nil {
			return "", nil, fmt.Errorf("can't open file '%s': %w", o.Script, withoutPath(err))
		}
		defer file.Close() //nolint:errcheck // It was only read.
		if reader, name = file, o.scriptFile(); c.Privileged && !filepath.IsAbs(name) && (o.Config.Profile == nil || o.Config.Profile.ShowDir) {
			name = grant.Join(o.Config.Dir, name)
		}
	}
	ctx, cancel := context.WithTimeout(ctx, limits.Timeout)
	defer cancel()
	source, err = io.ReadAll(io.LimitReader(contextReader{ctx, sandbox.NewInput(reader)}, limits.MaxSource+1))
	if err == nil && int64(len(source)) > limits.MaxSource {
		err = fmt.Errorf("the source exceeds the limit of %s", budget.FormatBytes(limits.MaxSource))
	}
	if err != nil {
		return "", nil, fmt.Errorf("can't read '%s': %w", cmp.Or(o.Script, "-"), withoutPath(err))
	}
	if o.SkipLine && o.namesFile() && !o.IsFolder {
		if end := bytes.IndexAny(source, "\r\n"); end >= 0 {
			return name, source[end:], nil // The lines keep their numbers.
		}
		source = nil
	}
	return name, source, nil
}

func (c *Command) open(ctx context.Context, o *Options) (io.ReadCloser, error) {
	switch {
	case c.Privileged:
		return os.Open(grant.Join(c.From, o.scriptFile()))
	case o.Config.Files.Open == nil:
		return nil, fs.ErrPermission
	}
	return o.Config.Files.Open(ctx, o.scriptFile(), os.O_RDONLY)
}

func withoutPath(err error) error {
	if path := (*fs.PathError)(nil); errors.As(err, &path) {
		return path.Err
	}
	return err
}

type contextReader struct {
	ctx   context.Context
	input *sandbox.Input
}

func (r contextReader) Read(p []byte) (int, error) { return r.input.ReadContext(r.ctx, p) }
