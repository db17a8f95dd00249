// Package cli is the command line that gopy and the shell builtin share: it parses the
// arguments, runs the script and chooses the exit status.
package cli

import (
	"cmp"
	"encoding/json"
	"errors"
	"fmt"
	"io"
	"math"
	"slices"
	"strconv"
	"strings"
	"time"

	"github.com/gopy/gopy"
	"github.com/gopy/gopy/internal/pyflags"
	"github.com/gopy/gopy/internal/ucd"
	"github.com/gopy/gopy/sandbox"
)

// Options is a parsed command line.
type Options struct {
	Config gopy.Config
	Grants sandbox.AllowedPaths
	// Scratch is the quota of each job's temporary folder, or 0 for no folder.
	Scratch int64
	// AllowEnv names the variables to take from the caller's environment.
	AllowEnv []string

	// Code is the argument of -c, Module that of -m, and Script a path or "-".
	Code           *string
	Module, Script string

	Help, Version, Check, Markdown, JSON bool
	Call                                 string
	Input                                json.RawMessage
	// Flags is what Config.Flags means.
	Flags pyflags.Flags
	// SkipLine is -x, and IsFolder says that Script is a folder, whose __main__.py is to run.
	SkipLine, IsFolder bool
	// Terminal, unless nil, opens the console for a prompt.
	Terminal func(*gopy.Session) Console

	// Record and Replay name a journal, and MaxJournal is its Journal.MaxSize.
	Record, Replay string
	MaxJournal     int64

	Batch   bool
	Jobs    int
	Preload string
	// Sessions, Queue and MaxFolder are a batch's limits, or 0 for their defaults.
	Sessions, Queue, MaxFolder int64
	// Holding, unless nil, is told of the bytes that a batch's sessions and folders may keep alive, as they come and go.
	Holding func(change int64)

	Isolate string // "", "require" or "auto".
	// Isolation names the walls that Command.Execute runs jobs behind, for their reports.
	Isolation string
	// Progress, unless nil, is a terminal on which a batch shows how far it is.
	Progress io.Writer
}

// HasScript reports whether the command line names something to run, other than stdin.
func (o *Options) HasScript() bool { return o.Code != nil || o.Module != "" || o.namesFile() }

func (o *Options) namesFile() bool { return o.Script != "" && o.Script != "-" }

// A flag is a long option. It takes a value if it has a placeholder for one.
type flag struct {
	name, placeholder, help string
	set                     func(o *Options, value string) error
}

func appending(list func(*Options) *[]string) func(*Options, string) error {
	return func(o *Options, value string) error {
		if value == "" {
			return errors.New("it is empty")
		}
		*list(o) = append(*list(o), value)
		return nil
	}
}

func enabling(field func(*Options) *bool) func(*Options, string) error {
	return func(o *Options, _ string) error {
		*field(o) = true
		return nil
	}
}

func bounding(parse func(string) (int64, error), field func(*Options) *int64) func(*Options, string) error {
	return func(o *Options, value string) (err error) {
		*field(o), err = parseLimit(parse, value)
		return err
	}
}

func limiting(parse func(string) (int64, error), field func(*sandbox.Limits) *int64) func(*Options, string) error {
	return bounding(parse, func(o *Options) *int64 { return field(&o.Config.Limits) })
}

var flags = []flag{
	{"allow-read", "PATH", "let the script read a file or folder", appending(func(o *Options) *[]string { return &o.Grants.Read })},
	{"allow-write", "PATH", "let it read and write one", appending(func(o *Options) *[]string { return &o.Grants.Write })},
	{"lib", "DIR", "let it read a folder, zip or wheel, and import from it", appending(func(o *Options) *[]string { return &o.Config.Path })},
	{"scratch", "[=SIZE]", "give it a private /tmp in memory (default 64MiB)", setScratch},
	{"env", "K=V", "set an environment variable", setEnv},
	{"allow-env", "NAME", "pass on one of the command's own", appending(func(o *Options) *[]string { return &o.AllowEnv })},
	{"allow-import", "A,B", "let it import only these standard modules", setImports},
	{"profile", "NAME", "default, or strict: small limits, few modules, no writing", setProfile},
	{"timeout", "TIME", "stop after this long (default 60s)", limiting(parseDuration, func(l *sandbox.Limits) *int64 { return (*int64)(&l.Timeout) })},
	{"max-memory", "SIZE", "what the script may keep alive (default 512MiB)", limiting(parseSize, func(l *sandbox.Limits) *int64 { return &l.MaxMemory })},
	{"max-steps", "N", "stop after this much work", limiting(parseCount, func(l *sandbox.Limits) *int64 { return &l.MaxSteps })},
	{"max-depth", "N", "the ceiling for sys.setrecursionlimit", limiting(parseCount, func(l *sandbox.Limits) *int64 { return &l.MaxDepth })},
	{"max-output", "SIZE", "stop after this much stdout and stderr (default 1GiB)", limiting(parseSize, func(l *sandbox.Limits) *int64 { return &l.MaxOutput })},
	{"max-stdin", "SIZE", "what it may read from stdin (default 16GiB)", limiting(parseSize, func(l *sandbox.Limits) *int64 { return &l.MaxStdin })},
	{"max-write", "SIZE", "what it may write to files (default 1GiB)", limiting(parseSize, func(l *sandbox.Limits) *int64 { return &l.MaxFileWrite })},
	{"seed", "N", "fix hashes and randomness", setSeed},
	{"check", "", "run nothing; report syntax errors and refused imports", enabling(func(o *Options) *bool { return &o.Check })},
	{"snippet", "", "allow await at the top level, and print the last expression as JSON", enabling(func(o *Options) *bool { return &o.Config.Snippet })},
	{"markdown", "", "take the script from a Markdown answer's code block", enabling(func(o *Options) *bool { return &o.Markdown })},
	{"call", "NAME", "call a function of the script, and print its result as JSON", func(o *Options, name string) error { o.Call = name; return nil }},
	{"input", "JSON", "its arguments: an object by name, an array by position", setInput},
	{"json", "", "print the output, result, error and cost as one JSON object", enabling(func(o *Options) *bool { return &o.JSON })},
	{"record", "FILE", "keep a journal of all that the script reads and does; it holds secrets", naming(func(o *Options) *string { return &o.Record })},
	{"replay", "FILE", "show that run again, with no script, no grants and no effects", naming(func(o *Options) *string { return &o.Replay })},
	{"max-journal", "SIZE", "how large a journal may be (default 256MiB, and 8MiB in a batch)", setMaxJournal},
	{"isolate", "[=auto]", "run in a process that the kernel confines; auto does without missing walls", setIsolate},
	{"batch", "", "run a job for each line of JSON on stdin, and print a --json object for each", enabling(func(o *Options) *bool { return &o.Batch })},
	{"jobs", "N", "how many of them to run at once (default: one for each CPU)", setJobs},
	{"preload", "FILE", "run this script once, and start each job from a fork of it", setPreload},
	{"sessions", "N", "how many sessions a batch may have open (default 64)", bounding(parseCount, func(o *Options) *int64 { return &o.Sessions })},
	{"queue", "SIZE", "refuse a job once this much is waiting, and never stop reading", bounding(parseSize, func(o *Options) *int64 { return &o.Queue })},
	{"max-folder", "SIZE", "the room for the files that come with a job (default 64MiB)", bounding(parseSize, func(o *Options) *int64 { return &o.MaxFolder })},
}

func setIsolate(o *Options, value string) error {
	if value != "" && value != "auto" {
		return errors.New("want auto, or no value")
	}
	o.Isolate = cmp.Or(value, "require")
	return nil
}

// defaultScratch is the quota of a bare --scratch.
const defaultScratch = "64MiB"

func setScratch(o *Options, value string) (err error) {
	o.Scratch, err = parseLimit(parseSize, cmp.Or(value, defaultScratch))
	return err
}

func setJobs(o *Options, value string) (err error) {
	if o.Jobs, err = strconv.Atoi(value); err != nil || o.Jobs < 1 || o.Jobs > maxJobs {
		return fmt.Errorf("want a number from 1 to %d", maxJobs)
	}
	return nil
}

func setPreload(o *Options, path string) error {
	if o.Preload = path; path == "" || path == "-" {
		return errors.New("want the path of a script")
	}
	return nil
}

func setEnv(o *Options, value string) error {
	name, text, ok := strings.Cut(value, "=")
	if !ok || name == "" {
		return errors.New("want NAME=VALUE")
	}
	if o.Config.Env == nil {
		o.Config.Env = map[string]string{}
	}
	o.Config.Env[name] = text
	return nil
}

func setImports(o *Options, value string) error {
	names := strings.FieldsFunc(value, func(r rune) bool { return r == ',' || r == ' ' })
	o.Config.AllowImports = append(append([]string{}, o.Config.AllowImports...), names...)
	return nil
}

func setProfile(o *Options, value string) error {
	switch value {
	case "default":
		o.Config.Profile = sandbox.Default()
	case "strict":
		o.Config.Profile = sandbox.Strict()
	default:
		return errors.New("want default or strict")
	}
	return nil
}

func setSeed(o *Options, value string) error {
	seed, err := strconv.ParseInt(value, 10, 64)
	if err != nil {
		return errors.New("want an integer")
	}
	o.Config.Seed = &seed
	return nil
}

func setInput(o *Options, value string) error {
	o.Input = json.RawMessage(strings.TrimSpace(value))
	if !json.Valid(o.Input) || o.Input[0] != '{' && o.Input[0] != '[' {
		return errors.New("want a JSON object or array")
	}
	return nil
}

func parseLimit(parse func(string) (int64, error), value string) (int64, error) {
	if value == "none" {
		return sandbox.Unlimited, nil
	}
	n, err := parse(value)
	if err == nil && n <= 0 {
		err = errors.New("want more than 0, or none")
	}
	return n, err
}

func parseCount(value string) (int64, error) { return scaled(value, 1, "want a whole number") }

func scaled(number string, unit float64, complaint string) (int64, error) {
	n, err := strconv.ParseFloat(strings.TrimSpace(number), 64)
	if n *= unit; err != nil || !(math.Abs(n) < 1<<62) {
		return 0, errors.New(complaint)
	}
	return int64(n), nil
}

func parseDuration(value string) (int64, error) {
	if d, err := time.ParseDuration(value); err == nil {
		return int64(d), nil
	}
	return scaled(value, float64(time.Second), "want a time such as 500ms, 10s or 2m")
}

func parseSize(value string) (int64, error) {
	const complaint = "want a size such as 4096, 64KiB, 10MB or 2GiB"
	number := strings.TrimRight(value, "KMGTkmgtIiBb")
	unit := ucd.ToUpper(value[len(number):])
	for i, prefix := range [...]string{"K", "M", "G", "T"} {
		switch unit {
		case prefix, prefix + "IB":
			return scaled(number, math.Pow(1024, float64(i+1)), complaint)
		case prefix + "B":
			return scaled(number, math.Pow(1000, float64(i+1)), complaint)
		}
	}
	return scaled(strings.TrimSuffix(value, "B"), 1, complaint)
}

// Parse reads the arguments after the command's name into o. Unless privileged, it takes
// only Python's own options, none of which grants anything. Only those are added to Config.OrigArgs,
// since the others may hold what the script is not to see.
func (o *Options) Parse(args []string, privileged bool) (err error) {
	o.Config.Flags = slices.Clone(o.Config.Flags)
	for len(args) > 0 && o.Code == nil && o.Module == "" && o.Script == "" {
		arg, before := args[0], args
		switch args = args[1:]; {
		case arg == "--" && len(args) > 0:
			o.Script, args = args[0], args[1:]
		case arg == "--":
		case arg == "--help":
			o.Help = true
		case arg == "--version":
			o.Version = true
		case strings.HasPrefix(arg, "--"):
			args, err = o.parseLong(arg, args, privileged)
		case arg == "":
			err = errors.New("the script's name is empty")
		case arg == "-" || arg[0] != '-':
			o.Script = arg
		default:
			args, err = o.parseShort(arg[1:], args)
		}
		if err != nil {
			return err
		}
		if arg == "--" || !strings.HasPrefix(arg, "--") {
			o.Config.OrigArgs = append(o.Config.OrigArgs, before[:len(before)-len(args)]...)
		}
	}
	if o.Flags, err = pyflags.Parse(o.Config.Flags); err != nil {
		return err
	}
	first := o.Script
	if o.Code != nil {
		first = "-c"
	} else if o.Module != "" {
		first = "-m"
	}
	o.Config.Args, o.Config.OrigArgs = append([]string{first}, args...), append(o.Config.OrigArgs, args...)
	switch {
	case o.Jobs != 0 && !o.Batch:
		return errors.New("--jobs needs --batch")
	case o.Preload != "" && !o.Batch:
		return errors.New("--preload needs --batch")
	case (o.Sessions != 0 || o.Queue != 0 || o.MaxFolder != 0) && !o.Batch:
		return errors.New("--sessions, --queue and --max-folder need --batch")
	case o.Preload != "" && o.Check:
		return errors.New("--check runs nothing, so it takes no --preload")
	case o.Batch && (first != "" || o.Call != "" || o.Markdown):
		return errors.New("--batch reads its jobs from stdin, and takes no script, --call or --markdown")
	case o.Scratch != 0 && o.isStrict():
		return errors.New("--scratch is for writing, which --profile strict forbids")
	case o.Input != nil && o.Call == "":
		return errors.New("--input needs --call")
	case o.Module != "" && (o.Check || o.Markdown || o.Call != ""):
		return errors.New("--check, --markdown and --call need a script, not -m")
	case o.Config.Snippet && (o.Module != "" || o.Flags.Inspect > 0):
		return errors.New("--snippet needs a script, and takes no -m or -i")
	case o.Flags.Inspect > 0 && (o.Batch || o.JSON || o.Check || o.Markdown || o.Call != ""):
		return errors.New("-i opens a prompt, and takes no --batch, --call, --check, --json or --markdown")
	}
	return o.checkJournalOptions()
}

func (o *Options) parseLong(arg string, rest []string, privileged bool) ([]string, error) {
	name, value, attached := strings.Cut(arg[2:], "=")
	at := slices.IndexFunc(flags, func(f flag) bool { return f.name == name })
	switch {
	case at < 0 || !privileged:
		return nil, fmt.Errorf("unknown option --%s", name)
	case flags[at].placeholder == "" && attached:
		return nil, fmt.Errorf("--%s takes no value", name)
	case flags[at].placeholder == "" || attached || flags[at].placeholder[0] == '[':
	case len(rest) == 0:
		return nil, fmt.Errorf("--%s needs a value", name)
	default:
		value, rest = rest[0], rest[1:]
	}
	if err := flags[at].set(o, value); err != nil {
		return nil, fmt.Errorf("invalid value %q for --%s: %w", value, name, err)
	}
	return rest, nil
}

func (o *Options) parseShort(letters string, rest []string) ([]string, error) {
	for i, letter := range letters {
		switch letter {
		case 'c', 'm', 'W', 'X':
			value := letters[i+1:]
			if value == "" && len(rest) == 0 {
				return nil, fmt.Errorf("argument expected for the -%c option", letter)
			} else if value == "" {
				value, rest = rest[0], rest[1:]
			}
			if letter == 'W' || letter == 'X' {
				o.Config.Flags = append(o.Config.Flags, "-"+string(letter)+value)
			} else if letter == 'c' {
				o.Code = &value
			} else if o.Module = value; value == "" {
				return nil, errors.New("the module's name is empty")
			}
			return rest, nil
		case 'h', '?':
			o.Help = true
		case 'V':
			o.Version = true
		case 'u':
			o.Config.Unbuffered = true
		case 'x':
			o.SkipLine = true
		default:
			word := "-" + string(letter)
			if _, err := pyflags.Parse([]string{word}); err != nil {
				return nil, err
			}
			o.Config.Flags = append(o.Config.Flags, word)
		}
	}
	return rest, nil
}

// Usage returns the text of -h.
func Usage(name string, privileged bool) string {
	var b strings.Builder
	fmt.Fprintf(&b, "usage: %s [options] [-c CODE | -m MODULE | SCRIPT | -] [ARG...]\n\nRuns Python 3.13 in a sandbox.\n\n", name)
	line := func(option, help string) { fmt.Fprintf(&b, "  %-20s %s\n", option, help) }
	line("-c CODE", "run CODE")
	line("-m MODULE", "run a module")
	line("-", "read the script from stdin")
	line("-i", "open the prompt after the script; -q leaves out its banner")
	line("-x", "skip the script's first line")
	line("-u", "do not buffer the output")
	line("-O, -OO", "skip assert statements; and drop docstrings")
	line("-b, -bb", "warn of str(bytes) and of comparing bytes with str; or raise")
	line("-W FILTER", "filter warnings: action:message:category:module:line")
	line("-X OPTION", "set dev, cpu_count=N, int_max_str_digits=N or an option of the script's own")
	line("-I, -P", "keep the script's folder out of sys.path")
	line("-B, -E, -s, -S", "accepted, and always in effect")
	line("-h, --help", "show this text")
	line("-V, --version", "show the version")
	if privileged {
		b.WriteString("\nA script gets no files and no environment unless they are granted. A limit may be \"none\".\n\n")
		for _, f := range flags {
			line(strings.Replace("--"+f.name+" "+f.placeholder, " [", "[", 1), f.help)
		}
	}
	return b.String()
}
