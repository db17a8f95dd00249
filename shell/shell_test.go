package shell_test

import (
	"context"
	"fmt"
	"io"
	"log"
	"os"
	"path/filepath"
	"strings"
	"sync"
	"testing"
	"time"

	"github.com/stretchr/testify/assert"
	"github.com/stretchr/testify/require"
	"go.yaml.in/yaml/v3"
	"mvdan.cc/sh/v3/interp"
	"mvdan.cc/sh/v3/syntax"

	"github.com/gopy/gopy"
	"github.com/gopy/gopy/sandbox"
	"github.com/gopy/gopy/shell"
)

// A lockedBuffer can be written by both sides of a pipeline.
type lockedBuffer struct {
	sync.Mutex
	text strings.Builder
}

func (b *lockedBuffer) Write(p []byte) (int, error) {
	b.Lock()
	defer b.Unlock()
	return b.text.Write(p)
}

func run(ctx context.Context, t *testing.T, script string, stdout, stderr io.Writer) error {
	dir := t.TempDir()
	require.NoError(t, os.Mkdir(filepath.Join(dir, "data"), 0o700))
	for name, text := range map[string]string{
		"data/a.txt": "alpha\n", "secret.txt": "print(1)", "data/tool.py": "import sys\nprint(open(sys.argv[1]).read(), end='')",
	} {
		require.NoError(t, os.WriteFile(filepath.Join(dir, name), []byte(text), 0o600))
	}
	python := shell.Handler(shell.Options{Paths: sandbox.AllowedPaths{Write: []string{"data"}, Dir: dir}, Env: []string{"SHOWN"}})
	runner, err := interp.New(interp.Dir(dir), interp.StdIO(nil, stdout, stderr), interp.ExecHandlers(python))
	require.NoError(t, err)
	file, err := syntax.NewParser().Parse(strings.NewReader(script), "")
	require.NoError(t, err)
	return runner.Run(ctx, file)
}

func TestScenarios(t *testing.T) {
	data, err := os.ReadFile("testdata/scenarios.yaml")
	require.NoError(t, err)
	var scenarios []struct{ Name, Script, Stdout, Stderr string }
	require.NoError(t, yaml.Unmarshal(data, &scenarios))
	for _, s := range scenarios {
		t.Run(s.Name, func(t *testing.T) {
			var stdout, stderr lockedBuffer
			require.NoError(t, run(t.Context(), t, s.Script, &stdout, &stderr))
			assert.Equal(t, s.Stdout, stdout.text.String())
			assert.Equal(t, s.Stderr, stderr.text.String())
		})
	}
}

func TestCancellingTheShellStopsTheScript(t *testing.T) {
	for _, script := range []string{
		"python -c 'while True: pass'",
		"python -c 'while True: print(1)' | python -c 'import time; time.sleep(999)'",
		"python -c 'while True: pass' | python -c 'input()'",
	} {
		ctx, cancel := context.WithCancel(t.Context())
		time.AfterFunc(50*time.Millisecond, cancel)
		assert.ErrorIs(t, run(ctx, t, script, io.Discard, io.Discard), context.Canceled, script)
	}
}

func ExampleRestrict() {
	restricted := shell.Restrict(shell.Options{Paths: sandbox.AllowedPaths{Read: []string{"."}}})
	runner, err := interp.New(interp.StdIO(nil, os.Stdout, os.Stderr), restricted)
	if err != nil {
		log.Fatal(err)
	}
	script, _ := syntax.NewParser().Parse(strings.NewReader(`echo 6 | python -c 'print(int(input()) * 7)'`), "")
	if err := runner.Run(context.Background(), script); err != nil {
		log.Fatal(err)
	}
	// Output: 42
}

func ExampleHandler() {
	python := shell.Handler(shell.Options{Paths: sandbox.AllowedPaths{Read: []string{"."}}})
	runner, err := interp.New(interp.StdIO(nil, os.Stdout, os.Stderr), interp.ExecHandlers(python))
	if err != nil {
		log.Fatal(err)
	}
	script, _ := syntax.NewParser().Parse(strings.NewReader(`echo 6 | python -c 'print(int(input()) * 7)'`), "")
	if err := runner.Run(context.Background(), script); err != nil {
		log.Fatal(err)
	}
	// Output: 42
}

func ExampleMain() {
	status := shell.Main(context.Background(), []string{"-c", "print('hi'); exit(3)"}, gopy.Config{Stdout: os.Stdout})
	fmt.Println(status)
	// Output:
	// hi
	// 3
}
