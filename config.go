// Package gopy runs Python 3.13 scripts that nobody trusts, inside a Go process.
//
// A script reaches only what its [Config] hands it, and runs within limits on time, steps,
// memory and output. The zero Config gives it no files, no environment and no streams.
//
//	_, err := gopy.Run(ctx, "hello.py", `print("hello")`, gopy.Config{Stdout: os.Stdout})
//
// [Compile] parses a script once for any number of runs, and a [Session] keeps state
// between calls. Package sandbox has the limits, the profiles and the grants of files.
//
// For code that a model writes, offer it each [Tool] with [Stubs], set Config.Snippet, find its
// mistakes with [Check], and read its value with [Result.Decode].
package gopy

import (
	"cmp"
	"fmt"
	"io"
	"math/rand/v2"
	"time"

	"github.com/gopy/gopy/internal/journal"
	"github.com/gopy/gopy/internal/pyflags"
	"github.com/gopy/gopy/modules"
	"github.com/gopy/gopy/object"
	"github.com/gopy/gopy/sandbox"
)

// Config is everything that a host hands to a script.
type Config struct {
	// Args is sys.argv. If it is empty, it is the script's name.
	Args []string
	// Stdin may be nil, for no input. A run reads ahead, and a cancelled one may leave a
	// goroutine blocked in Read; pass a *sandbox.Input to go on reading where it left off.
	Stdin io.Reader
	// Stdout and Stderr may be nil, to discard. They are never written after the run has
	// returned. A writer that can block must return once the run is cancelled: it is given
	// the run's context if it has a method WriteContext(context.Context, []byte) (int, error).
	Stdout, Stderr io.Writer
	// Env is os.environ.
	Env map[string]string
	// Files is the whole of the file system that the script sees.
	Files sandbox.Files
	// Dir is what os.getcwd reports, or "/". Relative paths reach Files as written.
	Dir string
	// Path is sys.path: the folders of Files from which modules are imported.
	Path []string

	// Profile is nil for sandbox.Default.
	Profile *sandbox.Profile
	// Limits overrides the profile's limits where it is not zero.
	Limits sandbox.Limits
	// AllowImports, unless it is nil, narrows the standard modules that a script may import.
	AllowImports []string
	// Extensions adds the standard modules that need another dependency. Package optional has them.
	Extensions []Extension

	// Globals are the script's first global variables. See [Func] for the values that can cross, and
	// [Tool] for functions.
	Globals map[string]any
	// Modules are modules of the host's, by name, each with its attributes. A name may be dotted.
	Modules map[string]map[string]any
	// Template, unless it is nil, makes the run or session a fork of it. See [Template.NewSession].
	Template *Template
	// Snippet lets a script await at its top level, and makes the value of its last statement, if that is an
	// expression, Result.Value. One that cannot cross gives its repr. [Check] then finds more mistakes.
	Snippet bool

	// Seed, unless it is nil, fixes string hashes and every source of randomness.
	Seed *int64
	// Now is the script's clock, or nil for the real one. Timeouts and sleeps use the real
	// one, and a sleep advances time.monotonic by its length even if Now stands still.
	Now func() time.Time
	// Location is the script's time zone, or nil for UTC.
	Location *time.Location

	// Journal, unless it is nil, records the run. If it has entries, the run first replays them, and takes from it
	// Args, Env, Dir, Path, Seed, Snippet, and PrintErrors and the fields after that. See docs/journals.md.
	Journal *Journal

	// PrintErrors also prints an uncaught exception to Stderr, as the python command does.
	PrintErrors bool
	// Optimize is Python's -O: assert statements do nothing.
	Optimize bool
	// Unbuffered is Python's -u: each write reaches Stdout at once.
	Unbuffered bool
	// Flags are more of Python's options, a word each, such as "-OO", "-bb", "-Werror" or
	// "-Xint_max_str_digits=0". One that gopy cannot honour is an error, and nothing runs.
	Flags []string
	// OrigArgs is sys.orig_argv. If it is empty, it is Args.
	OrigArgs []string
}

// An Extension names a standard module that a host opts into, such as sqlite3. Its package
// under optional declares it, and must be linked into the program.
type Extension string

// A Result says what a run, or one call into a session, gave and cost.
type Result struct {
	// Value is what Eval, Get or Call returned, or the value of a snippet, and otherwise nil.
	Value any
	// Steps is the work done, in the unit of Limits.MaxSteps.
	Steps int64
	// PeakMemory is the most bytes in the memory account during this run or call. That includes garbage
	// until the next count, so it is an upper bound on what the script kept alive.
	PeakMemory int64
	// Time is the wall-clock time.
	Time time.Duration
	// DroppedOutput is the bytes that Limits.KeptOutput cut off.
	DroppedOutput int64
}

func (c *Config) profile() *sandbox.Profile {
	if c.Profile == nil {
		return sandbox.Default()
	}
	return c.Profile
}

func (c *Config) limits() sandbox.Limits {
	return c.Limits.Or(c.profile().Limits).Or(sandbox.Default().Limits).Finite()
}

// host returns what the kernel needs of c, which is usable even if a flag is wrong.
func (c *Config) host() (*object.Host, error) {
	var recorded *journal.Settings
	if c.Journal != nil {
		if recorded = c.Journal.log.Settings(); recorded != nil {
			c.adopt(recorded)
		}
	}
	profile := c.profile()
	h := &object.Host{
		Profile: profile, Limits: c.limits(),
		Files: c.Files, Args: c.Args, Path: c.Path, Env: c.Env, Dir: c.Dir, Stdout: c.Stdout, Stderr: c.Stderr,
		Seed: rand.Uint64(), Now: c.Now, Location: cmp.Or(c.Location, time.UTC), OrigArgs: c.OrigArgs, Unbuffered: c.Unbuffered,
	}
	var err error
	if h.Flags, err = pyflags.Parse(c.Flags); err != nil {
		err = fmt.Errorf("gopy: Config.Flags: %w", err)
	}
	for _, name := range c.Extensions {
		if !modules.IsLinked(string(name)) {
			err = fmt.Errorf("gopy: Config.Extensions: no package under optional has linked %q", name)
		}
	}
	if c.Optimize {
		h.Flags.Optimize = max(h.Flags.Optimize, 1)
	}
	if recorded != nil {
		h.Seed, h.Seeded = recorded.Seed, recorded.Seeded
	} else if c.Seed != nil {
		h.Seed, h.Seeded = uint64(*c.Seed), true
	}
	if c.Stdin != nil {
		h.Stdin = inputOf(c.Stdin)
	}
	return h, err
}

func (c *Config) loader(profile *sandbox.Profile) modules.Loader {
	loader := modules.Loader{Allowed: [...][]string{profile.Modules, c.AllowImports}}
	for _, name := range c.Extensions {
		loader.Extensions = append(loader.Extensions, string(name))
	}
	return loader
}
