package cli

import (
	"bytes"
	"fmt"
	"os"
	"path/filepath"
	"runtime"
	"strings"
	"testing"

	"github.com/stretchr/testify/assert"
	"github.com/stretchr/testify/require"

	"github.com/gopy/gopy"
)

type shown struct {
	stdout, stderr string
	status         int
}

func runIn(t *testing.T, dir, stdin string, args ...string) shown {
	var stdout, stderr strings.Builder
	base := gopy.Config{Stdin: strings.NewReader(stdin), Stdout: &stdout, Stderr: &stderr, Dir: dir}
	status := (&Command{Name: "gopy", Privileged: true, From: dir, Base: base}).Run(t.Context(), args)
	return shown{stdout.String(), stderr.String(), status}
}

func writeFiles(t *testing.T, files map[string]string) (dir string) {
	dir = t.TempDir()
	for name, text := range files {
		require.NoError(t, os.MkdirAll(filepath.Dir(filepath.Join(dir, name)), 0o700))
		require.NoError(t, os.WriteFile(filepath.Join(dir, name), []byte(text), 0o600))
	}
	return dir
}

func TestAReplayShowsTheRunWithNoGrants(t *testing.T) {
	const script = "import helper, os, sys\nprint(sys.argv, os.environ['K'], input(), open('data').read(), os.urandom(4))\nopen('out', 'w').write('x')\nhelper.fail()\n"
	for want, args := range map[int][]string{
		ExitFailure: {"--allow-write", ".", "--lib", "lib", "--env", "K=v", "main.py", "a"},
		0:           {"--call", "f", "--input", "[2]", "-c", "import random\ndef f(n): return n * random.random()"},
		3:           {"--profile", "strict", "-c", "try: import re\nexcept ImportError: raise SystemExit(3)"},
		ExitLimit:   {"--timeout", "20ms", "-c", "n = 0\nwhile True:\n    n += 1\n    if n % 1000 == 0: print(n)"},
		4:           {"--lib", "lib", "-O", "-m", "tool"},
	} {
		dir := writeFiles(t, map[string]string{"main.py": script, "data": "secret", "lib/helper.py": "def fail(): 1 / 0", "lib/tool.py": "assert 0\nraise SystemExit(4)"})
		laptop := t.TempDir()
		path := filepath.Join(laptop, "j")
		recorded := runIn(t, dir, "line\n", append([]string{"--record", path}, args...)...)
		require.Equal(t, want, recorded.status, recorded.stderr)
		require.NoError(t, os.RemoveAll(dir))
		assert.Equal(t, recorded, runIn(t, laptop, "", "--replay", "j"))

		entries, err := os.ReadDir(laptop)
		require.NoError(t, err)
		require.Len(t, entries, 1)
		if info, _ := entries[0].Info(); runtime.GOOS != "windows" {
			assert.Equal(t, os.FileMode(0o600), info.Mode())
		}
	}
}

func TestAReplayEndsAtTheFirstWriteThatWasNotRecorded(t *testing.T) {
	for file, want := range map[string]string{"sys.stdout": "0\n1\n", "open('out', 'w')": ""} {
		dir := t.TempDir()
		script := "import sys\nf = " + file + "\nfor n in range(100): print(n, file=f, flush=True)"
		require.Zero(t, runIn(t, dir, "", "--record", "j", "--allow-write", ".", "-c", script).status)
		whole, err := os.ReadFile(filepath.Join(dir, "j"))
		require.NoError(t, err)
		write := bytes.Index(whole, []byte(`"kind":"write"`))
		require.NoError(t, os.WriteFile(filepath.Join(dir, "killed"), whole[:write+bytes.IndexByte(whole[write:], '\n')], 0o600))

		got := runIn(t, dir, "", "--replay", "killed")
		assert.Equal(t, want, got.stdout)
		assert.Contains(t, got.stderr, "line 3")
		assert.Contains(t, got.stderr, "the recording ends here, before a write to")
	}
}

func TestTheTimeoutCoversAllTheCallsOfAReplay(t *testing.T) {
	dir := t.TempDir()
	require.Zero(t, runIn(t, dir, "", "--record", "j", "-c", "1").status)
	whole, err := os.ReadFile(filepath.Join(dir, "j"))
	require.NoError(t, err)
	many, _, _ := bytes.Cut(whole, []byte("\n"))
	for n := 2; n < 8000; n += 2 {
		many = fmt.Appendf(many, `{"n":%d,"kind":"cell","op":"run","source":"for i in range(50000): pass"}{"n":%d,"kind":"end","cell":%[1]d}`, n, n+1)
	}
	require.NoError(t, os.WriteFile(filepath.Join(dir, "many"), many, 0o600))
	got := runIn(t, dir, "", "--replay", "many", "--timeout", "20ms")
	assert.Equal(t, ExitLimit, got.status, got.stderr)
}

func TestJournalsThatCannotBeUsed(t *testing.T) {
	const script = "import os\nprint('a', flush=True)\nprint(input())\n"
	dir := writeFiles(t, map[string]string{"main.py": script, "windows.py": "\ufeff" + strings.ReplaceAll(strings.TrimSpace(script), "\n", "\r\n"), "empty": ""})
	require.Zero(t, runIn(t, dir, "b\n", "--record", "j", "-c", "'a longer script than the next, so that what is left of it would show'"+strings.Repeat(" ", 999)).status)
	require.Zero(t, runIn(t, dir, "b\n", "--record", "j", "main.py").status)
	require.Zero(t, runIn(t, dir, "", "--record", "big", "--max-memory", "1GiB", "-c", "print(len(bytes(2 << 20)))").status)
	whole, err := os.ReadFile(filepath.Join(dir, "j"))
	require.NoError(t, err)
	killed, _, _ := strings.Cut(string(whole), `{"n":4`)
	require.NoError(t, os.WriteFile(filepath.Join(dir, "killed"), []byte(killed), 0o600))
	require.NoError(t, os.WriteFile(filepath.Join(dir, "torn"), whole[:len(whole)-9], 0o600))

	for line, want := range map[string]shown{
		"--replay j windows.py":             {"a\nb\n", "", 0},
		"--replay j -c pass":                {"", "it holds another script", 1},
		"--replay killed":                   {"a\n", "print(input())\n          ~~~~~^^\ngopy: journal entry 3: the recording ends here, before a read of <stdin>", 1},
		"--replay torn":                     {"", "can't replay 'torn': journal entry 6: it is torn", 1},
		"--replay main.py":                  {"", "journal entry 1: it is not JSON", 1},
		"--replay empty":                    {"", "it holds no run", 1},
		"--replay none":                     {"", "can't replay 'none'", 1},
		"--replay j --max-journal 100":      {"", "pass a higher --max-journal", ExitLimit},
		"--replay big --max-memory 1MiB":    {"", "the recording had a higher --max-memory", 1},
		"--record k --max-journal 100 -c 1": {"", "journal limit of 100 bytes exceeded", ExitLimit},
		"--record main.py -c 1":             {"", "it exists, and is not a journal", 1},
		"--record none/j -c 1":              {"", "can't record to 'none/j'", 1},
		"--record j --replay j":             {"", "cannot be used together", ExitUsage},
		"--record j --batch":                {"", "take no --batch", ExitUsage},
		"--max-journal 1MiB -c 1":           {"", "needs --record or --replay", ExitUsage},
	} {
		got := runIn(t, dir, "", strings.Fields(line)...)
		assert.Contains(t, got.stderr, want.stderr, line)
		got.stderr = want.stderr
		assert.Equal(t, want, got, line)
	}
	kept, err := os.ReadFile(filepath.Join(dir, "main.py"))
	require.NoError(t, err)
	assert.Equal(t, script, string(kept))
}
