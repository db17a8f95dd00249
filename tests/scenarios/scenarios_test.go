package scenarios

import (
	"bytes"
	"context"
	"io"
	"io/fs"
	"os"
	"os/exec"
	"path/filepath"
	"slices"
	"strings"
	"testing"

	"github.com/google/go-cmp/cmp"
	"github.com/stretchr/testify/assert"
	"github.com/stretchr/testify/require"
	"go.yaml.in/yaml/v3"

	"github.com/gopy/gopy"
	"github.com/gopy/gopy/internal/host/cli"
	"github.com/gopy/gopy/internal/tuning"
	"github.com/gopy/gopy/optional"
)

type scenario struct {
	Name, Script, Stdin, Stdout, Stderr, Differs string

	Args, Flags    []string
	Files          map[string]string
	StderrContains string `yaml:"stderr_contains"`
	Exit           int
}

// An interpreter runs a scenario's main.py in dir.
type interpreter func(t *testing.T, s scenario, dir string, stdout, stderr *bytes.Buffer) int

// load returns the scenarios of every YAML file in this folder or below, with the file in their
// names. It fails on any other file.
func load(t *testing.T) (all []scenario) {
	require.NoError(t, filepath.WalkDir(".", func(path string, entry fs.DirEntry, err error) error {
		if err != nil || entry.IsDir() || path == "README.md" || path == "record.py" || strings.HasSuffix(path, "_test.go") {
			return err
		}
		require.Equal(t, ".yaml", filepath.Ext(path), "%s would be skipped", path)
		data, err := os.ReadFile(path)
		require.NoError(t, err)
		var scenarios []scenario
		decoder := yaml.NewDecoder(bytes.NewReader(data))
		decoder.KnownFields(true)
		require.NoError(t, decoder.Decode(&scenarios), path)
		for _, s := range scenarios {
			s.Name = strings.TrimSuffix(path, ".yaml") + "/" + s.Name
			all = append(all, s)
		}
		return nil
	}))
	require.NotEmpty(t, all)
	return all
}

func forEach(t *testing.T, test func(*testing.T, scenario)) {
	for _, s := range load(t) {
		t.Run(s.Name, func(t *testing.T) {
			t.Parallel()
			test(t, s)
		})
	}
}

func runAll(t *testing.T, run interpreter) {
	forEach(t, func(t *testing.T, s scenario) { s.check(t, run) })
}

// folder returns a fresh folder with the scenario's files.
func (s scenario) folder(t *testing.T) string {
	dir, err := filepath.EvalSymlinks(t.TempDir())
	require.NoError(t, err)
	require.NoError(t, os.WriteFile(filepath.Join(dir, "main.py"), []byte(s.Script), 0o600))
	for name, text := range s.Files {
		require.NoError(t, os.MkdirAll(filepath.Dir(filepath.Join(dir, name)), 0o700))
		require.NoError(t, os.WriteFile(filepath.Join(dir, name), []byte(text), 0o600))
	}
	return dir
}

func (s scenario) check(t *testing.T, run interpreter) {
	var stdout, stderr bytes.Buffer
	dir := s.folder(t)
	status := run(t, s, dir, &stdout, &stderr)
	if status == cli.ExitInternal && s.Exit != status {
		t.Fatal(&stderr) // A diff would cut the stack short.
	}
	relative := func(b bytes.Buffer) string { return strings.ReplaceAll(b.String(), dir+string(filepath.Separator), "") }
	assert.Empty(t, cmp.Diff(s.Stdout, relative(stdout)), "stdout")
	if s.StderrContains != "" {
		assert.Contains(t, relative(stderr), s.StderrContains)
	} else {
		assert.Empty(t, cmp.Diff(s.Stderr, relative(stderr)), "stderr")
	}
	assert.Equal(t, s.Exit, status, "exit status")
}

// command returns gopy's command and its arguments.
func (s scenario) command(dir string, stdout, stderr io.Writer) (*cli.Command, []string) {
	flags := s.Flags
	if flags == nil {
		flags = []string{"--allow-write", "."}
	}
	base := gopy.Config{Stdin: strings.NewReader(s.Stdin), Stdout: stdout, Stderr: stderr, Dir: dir, Extensions: optional.All()}
	return &cli.Command{Name: "gopy", Privileged: true, From: dir, Base: base}, slices.Concat(flags, []string{"main.py"}, s.Args)
}

// onGopy runs a scenario with a switch of package tuning.
func onGopy(key, value any) interpreter {
	return func(t *testing.T, s scenario, dir string, stdout, stderr *bytes.Buffer) int {
		command, args := s.command(dir, stdout, stderr)
		return command.Run(context.WithValue(t.Context(), key, value), args)
	}
}

func TestScenarios(t *testing.T) { runAll(t, onGopy(tuning.NoShortcuts{}, nil)) }

func TestScenariosWithoutFastPaths(t *testing.T) { runAll(t, onGopy(tuning.NoShortcuts{}, true)) }

func TestOracle(t *testing.T) {
	python := os.Getenv("GOPY_ORACLE")
	if python == "" {
		t.Skip("GOPY_ORACLE does not name a CPython 3.13")
	}
	runAll(t, func(t *testing.T, s scenario, dir string, stdout, stderr *bytes.Buffer) int {
		if s.Differs != "" {
			t.Skip(s.Differs)
		}
		command := exec.CommandContext(t.Context(), python, append([]string{"-X", "utf8", "-B", "main.py"}, s.Args...)...)
		command.Dir, command.Env, command.Stdin, command.Stdout, command.Stderr = dir, []string{"TZ=UTC"}, strings.NewReader(s.Stdin), stdout, stderr
		if err := command.Run(); command.ProcessState == nil {
			require.NoError(t, err)
		}
		return command.ProcessState.ExitCode()
	})
}
