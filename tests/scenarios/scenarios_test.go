package scenarios

import (
	"bytes"
	"context"
	"os"
	"os/exec"
	"path/filepath"
	"strings"
	"testing"

	"github.com/google/go-cmp/cmp"
	"github.com/stretchr/testify/assert"
	"github.com/stretchr/testify/require"
	"go.yaml.in/yaml/v3"

	"github.com/gopy/gopy"
	"github.com/gopy/gopy/internal/cli"
	"github.com/gopy/gopy/internal/tuning"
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

func runAll(t *testing.T, run interpreter) {
	paths, err := filepath.Glob("*/*.yaml")
	require.NoError(t, err)
	require.NotEmpty(t, paths)
	for _, path := range paths {
		data, err := os.ReadFile(path)
		require.NoError(t, err)
		var scenarios []scenario
		decoder := yaml.NewDecoder(bytes.NewReader(data))
		decoder.KnownFields(true)
		require.NoError(t, decoder.Decode(&scenarios), path)
		for _, s := range scenarios {
			t.Run(strings.TrimSuffix(path, ".yaml")+"/"+s.Name, func(t *testing.T) {
				t.Parallel()
				s.check(t, run)
			})
		}
	}
}

func (s scenario) check(t *testing.T, run interpreter) {
	dir, err := filepath.EvalSymlinks(t.TempDir())
	require.NoError(t, err)
	require.NoError(t, os.WriteFile(filepath.Join(dir, "main.py"), []byte(s.Script), 0o600))
	for name, text := range s.Files {
		require.NoError(t, os.MkdirAll(filepath.Dir(filepath.Join(dir, name)), 0o700))
		require.NoError(t, os.WriteFile(filepath.Join(dir, name), []byte(text), 0o600))
	}
	var stdout, stderr bytes.Buffer
	status := run(t, s, dir, &stdout, &stderr)
	relative := func(b bytes.Buffer) string { return strings.ReplaceAll(b.String(), dir+string(filepath.Separator), "") }
	assert.Empty(t, cmp.Diff(s.Stdout, relative(stdout)), "stdout")
	if s.StderrContains != "" {
		assert.Contains(t, relative(stderr), s.StderrContains)
	} else {
		assert.Empty(t, cmp.Diff(s.Stderr, relative(stderr)), "stderr")
	}
	assert.Equal(t, s.Exit, status, "exit status")
}

func onGopy(plain any) interpreter {
	return func(t *testing.T, s scenario, dir string, stdout, stderr *bytes.Buffer) int {
		flags := s.Flags
		if flags == nil {
			flags = []string{"--allow-write", "."}
		}
		command := cli.Command{Name: "gopy", Privileged: true, Base: gopy.Config{Stdin: strings.NewReader(s.Stdin), Stdout: stdout, Stderr: stderr, Dir: dir}}
		return command.Run(context.WithValue(t.Context(), tuning.PlainNodes{}, plain), append(append(flags, "main.py"), s.Args...))
	}
}

func TestScenarios(t *testing.T) { runAll(t, onGopy(nil)) }

func TestScenariosWithoutFastPaths(t *testing.T) { runAll(t, onGopy(true)) }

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
