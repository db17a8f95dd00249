package scenarios

import (
	"bytes"
	"context"
	"io"
	"math/rand/v2"
	"path/filepath"
	"slices"
	"strings"
	"testing"

	"github.com/stretchr/testify/assert"
	"github.com/stretchr/testify/require"

	"github.com/gopy/gopy"
	"github.com/gopy/gopy/ast"
	"github.com/gopy/gopy/internal/budget"
	"github.com/gopy/gopy/internal/host/cli"
	"github.com/gopy/gopy/internal/longtest"
	"github.com/gopy/gopy/parser"
	grants "github.com/gopy/gopy/sandbox"
)

// warmUp imports the modules that the script begins by importing, and leaves no variable behind.
func (s scenario) warmUp() string {
	source := "def _warm_up():\n    pass\n"
	for line := range strings.Lines(s.Script) {
		if strings.HasPrefix(line, "import ") || strings.HasPrefix(line, "from ") && !strings.Contains(line, "__future__") {
			source += "    " + strings.Replace(line, "import *", "import __name__", 1)
		} else if strings.TrimSpace(line) != "" {
			break
		}
	}
	return source + "\ntry: _warm_up()\nfinally: del _warm_up\n"
}

// TestScenariosInForks makes each template with another Config: no files, streams, arguments or environment.
func TestScenariosInForks(t *testing.T) {
	runAll(t, func(t *testing.T, s scenario, dir string, stdout, stderr *bytes.Buffer) int {
		command, args := s.command(dir, stdout, stderr)
		command.Prepare = func(ctx context.Context, o *cli.Options) (int, bool) {
			c := &o.Config
			origin := gopy.NewSession(gopy.Config{
				Profile: c.Profile, AllowImports: c.AllowImports, Extensions: c.Extensions, Flags: c.Flags, Optimize: c.Optimize, Seed: c.Seed,
			})
			defer func() { assert.NoError(t, origin.Close(ctx)) }()
			if len(s.Files) == 0 { // One of them may have the name of a standard module.
				_, _ = origin.Exec(ctx, s.warmUp()) // The script meets any failure again.
			}
			var err error
			c.Template, err = origin.Template(ctx)
			require.NoError(t, err)
			return 0, false
		}
		return command.Run(t.Context(), args)
	})
}

// TestForkingMidway runs each scenario in parts, once in one session and once in a new fork for each part.
// The quick mode takes a sixth of them, and the long one makes a part of every statement.
func TestForkingMidway(t *testing.T) {
	forSeeds(t, func(t *testing.T, s scenario, random *rand.Rand) {
		if s.Exit == cli.ExitLimit {
			t.Skip("it runs until it is stopped")
		} else if random.IntN(6) > 0 && !longtest.On() {
			t.Skip("it is left to the long mode")
		}
		parts, seed := s.parts(t, random), random.Int64()
		assert.Equal(t, s.runParts(t, parts, seed, false), s.runParts(t, parts, seed, true))
	})
}

// parts cuts the script before some of its statements. Each part keeps its line numbers.
func (s scenario) parts(t *testing.T, random *rand.Rand) (parts []string) {
	tree, err := parser.Parse(s.Script, parser.Options{}, budget.Unlimited{})
	if err != nil || tree.Future != 0 {
		t.Skip("it cannot be cut")
	}
	var cuts []int
	for i := 1; i < len(tree.Body); i++ {
		if line := tree.Body[i-1].Pos().EndLine; tree.Body[i].Pos().Line > line && !isDocstring(tree.Body[i]) {
			cuts = append(cuts, int(line))
		}
	}
	if random.Shuffle(len(cuts), func(i, j int) { cuts[i], cuts[j] = cuts[j], cuts[i] }); !longtest.On() {
		cuts = cuts[:min(len(cuts), 3)]
	}
	lines, start := slices.Collect(strings.Lines(s.Script)), 0
	for _, end := range append(slices.Sorted(slices.Values(cuts)), len(lines)) {
		parts, start = append(parts, strings.Repeat("\n", start)+strings.Join(lines[start:end], "")), end
	}
	return parts
}

func isDocstring(s ast.Stmt) bool {
	_, is := ast.Docstring([]ast.Stmt{s})
	return is
}

// runParts returns all that the parts print. It makes a template after each, so that both ways collect garbage alike.
func (s scenario) runParts(t *testing.T, parts []string, seed int64, forks bool) string {
	var output bytes.Buffer
	var config gopy.Config
	dir := s.folder(t)
	command, args := s.command(dir, &output, &output)
	command.Prepare = func(_ context.Context, o *cli.Options) (int, bool) {
		config = o.Config
		return 0, true
	}
	require.Zero(t, command.Run(t.Context(), args), &output)
	config.Seed, config.Stdin, config.PrintErrors = &seed, grants.NewInput(strings.NewReader(s.Stdin)), false
	session := gopy.NewSession(config)
	for _, part := range parts {
		program, err := gopy.Compile(filepath.Join(dir, "main.py"), part)
		if err != nil {
			t.Skip("a part does not compile")
		}
		if _, err = session.Run(t.Context(), program); err != nil {
			require.NotErrorAs(t, err, new(*gopy.InternalError))
			output.WriteString(err.Error())
		}
		template, err := session.Template(t.Context())
		if err != nil {
			require.ErrorContains(t, err, "cannot be forked")
		} else if forks {
			ended, cancel := context.WithCancel(t.Context())
			cancel()
			_ = session.Close(session.With(ended, gopy.Overrides{Stdout: io.Discard, Stderr: io.Discard})) // None of its script runs.
			session = template.NewSession(config)
		}
	}
	require.NotErrorAs(t, session.Close(t.Context()), new(*gopy.InternalError))
	return strings.ReplaceAll(output.String(), dir, "")
}
