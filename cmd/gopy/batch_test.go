package main

import (
	"bufio"
	"encoding/json"
	"fmt"
	"io"
	"os"
	"os/exec"
	"path/filepath"
	"strings"
	"testing"

	"github.com/stretchr/testify/assert"
	"github.com/stretchr/testify/require"

	"github.com/gopy/gopy/internal/host/cli"
)

func parseReport(t *testing.T, line string) (r cli.Report) {
	require.NoError(t, json.Unmarshal([]byte(line), &r), line)
	return r
}

// converse starts a batch, and returns its stdin and its answers.
func converse(t *testing.T, args ...string) (*exec.Cmd, io.WriteCloser, *bufio.Scanner) {
	c := command(t, args...)
	stdin, err := c.StdinPipe()
	require.NoError(t, err)
	stdout, err := c.StdoutPipe()
	require.NoError(t, err)
	require.NoError(t, c.Start())
	return c, stdin, bufio.NewScanner(stdout)
}

// TestBatch waits for each answer before it writes the next line.
func TestBatch(t *testing.T) {
	tests := []struct{ line, id, stdout, result, failure string }{
		{line: "\ufeff" + `{"id": "a", "code": "import sys; sys.x = 1; print(input())", "stdin": "é"}` + "\r", id: `"a"`, stdout: "é\n"},
		{line: "\n" + `{"id": 12345678901234567890, "code": "import sys; print(hasattr(sys, 'x'), repr(sys.stdin.read()))"}`, id: "12345678901234567890", stdout: "False ''\n"},
		{line: `{"code": "def f(a): return [a]", "call": "f", "input": {"a": 1}, "timeout": "5s", "stdin": null}`, result: "[1]"},
		{line: `{"code": "print(open('a.txt').read())"}`, stdout: "alpha\n"},
		{line: `{"code": "print(1); 1 / 0"}`, stdout: "1\n", failure: "ZeroDivisionError: division by zero"},
		{line: `{"code": "while True: pass", "timeout": 0.01}`, failure: "LimitError: time limit of 10ms"},
		{line: `{"code": "while True: pass", "max_steps": 100}`, failure: "LimitError"},
		{line: `{"code": "bytes(5000000)", "max_memory": "1MiB"}`, failure: "MemoryError"},
		{line: `{"code": "bytes(5000000)"}`},
		{line: `{"id": 1, "code": "", "timeout": 31}`, id: "1", failure: "looser than the command's --timeout"},
		{line: `{"code": "", "max_output": "none"}`, failure: "looser than the command's --max-output"},
		{line: `{"code": "", "max_memory": 0}`, failure: "want more than 0"},
		{line: `{"code": "", "allow_read": "."}`, failure: `field "allow_read": there is no such field`},
		{line: `{"code": 1}`, failure: "want a string"},
		{line: `{"code": null}`, failure: `it has no "code"`},
		{line: `{"code": "", "input": []}`, failure: `"input" needs "call"`},
		{line: `{"id": [2], "code": "`, id: "[2]", failure: "UsageError: line 18: it is not JSON"},
		{line: `null`, failure: "want a JSON object"},
		{line: "{\"code\": \"\xff\"}", failure: "not UTF-8"},
		{line: `{"id": 3, "code": "` + strings.Repeat("#", 16<<20) + `"}`, id: "3", failure: "exceeds the limit of 16"},
		{line: `{"code": "import sqlite3; print(*sqlite3.connect('').execute('select 7'))"}`, stdout: "(7,)\n"},
		{line: `{"code": "print('still here')"}`, stdout: "still here\n"},
	}
	for _, mode := range []string{"--jobs=2", "--isolate=auto"} {
		c, stdin, answers := converse(t, "--batch", mode, "--timeout=30s", "--allow-read=a.txt")
		for _, test := range tests {
			_, err := fmt.Fprintln(stdin, test.line)
			require.NoError(t, err)
			require.True(t, answers.Scan())
			r := parseReport(t, answers.Text())
			assert.Equal(t, test.id, strings.TrimSuffix(string(r.ID), "null"), answers.Text())
			assert.Equal(t, test.result, strings.TrimSuffix(string(r.Result), "null"), answers.Text())
			assert.Equal(t, test.stdout, r.Stdout)
			if test.failure == "" {
				assert.Nil(t, r.Error)
				assert.Equal(t, mode == "--isolate=auto", r.Isolation != "")
			} else if assert.NotNil(t, r.Error, answers.Text()) {
				assert.ErrorContains(t, r.Error, test.failure)
			}
		}
		require.NoError(t, stdin.Close())
		assert.False(t, answers.Scan())
		assert.NoError(t, c.Wait())
	}
}

func TestPreload(t *testing.T) {
	write := func(source string) string {
		path := filepath.Join(t.TempDir(), "preload.py")
		require.NoError(t, os.WriteFile(path, []byte(source), 0o600))
		return "--preload=" + path
	}
	const job = `{"code": "seen.append(1); print(seen, repr(sys.stdin.read()), sys.argv)", "stdin": "typed"}` + "\n"
	for _, mode := range []string{"--jobs=2", "--isolate=auto"} {
		stdout, stderr, status := execute(t, job+job+`{"call": "size"}`, "--batch", mode,
			write("\ufeffimport atexit, sys\r\nseen = []\r\ndef size(): return len(seen)\r\nprint('ready', repr(sys.stdin.read())); atexit.register(print, 'bye')"))
		assert.Equal(t, []any{"ready ''\n", 0}, []any{stderr, status})
		answers := map[int]string{}
		for line := range strings.Lines(stdout) {
			r := parseReport(t, line)
			answers[r.Line] = r.Stdout + string(r.Result)
		}
		assert.Equal(t, map[int]string{1: "[1] 'typed' ['-c']\nbye\nnull", 2: "[1] 'typed' ['-c']\nbye\nnull", 3: "bye\n0"}, answers)

		for source, want := range map[string]string{"1 / 0": "ZeroDivisionError", "def (": "SyntaxError", "f = open('a.txt')": "the open file 'a.txt' cannot be forked"} {
			stdout, stderr, status := execute(t, job, "--batch", mode, "--allow-read=a.txt", write(source))
			assert.Equal(t, []any{"", 1}, []any{stdout, status})
			assert.Equal(t, 1, strings.Count(stderr, want), stderr)
		}
	}
}

func TestPreloadImportsFromItsFolder(t *testing.T) {
	dir := t.TempDir()
	for name, text := range map[string]string{"rules.py": "import early\ndef rule():\n    import late\n    return early.n + late.n", "early.py": "n = 1", "late.py": "n = 2"} {
		require.NoError(t, os.WriteFile(filepath.Join(dir, name), []byte(text), 0o600))
	}
	for _, mode := range []string{"--jobs=1", "--isolate=auto"} {
		stdout, stderr, status := execute(t, `{"call": "rule"}`, "--batch", mode, "--allow-read", dir, "--preload", filepath.Join(dir, "rules.py"))
		require.Zero(t, status, stderr)
		assert.Equal(t, "3", string(parseReport(t, stdout).Result), stdout)
	}
}

func TestIsolateChangesNothingElse(t *testing.T) {
	for _, args := range [][]string{
		{"-c", "print(input()); raise SystemExit(3)"},
		{"-c", "open('a.txt')"},
		{"--check", "-c", "def ("},
		{"--max-steps=1000", "-c", "while True: pass"},
		{"--lib=lib", "-m", "helper", "x"},
		{"--call=area", "--input=[3]", "tool.py"},
		{"-i", "--allow-read=a.txt", "-c", "typed = open('a.txt').read()"},
		{"-i", "--scratch", "tool.py"},
		{"-iq"},
	} {
		stdout, stderr, status := execute(t, "typed", args...)
		gotStdout, gotStderr, gotStatus := execute(t, "typed", append([]string{"--isolate=auto"}, args...)...)
		assert.Equal(t, []any{stdout, stderr, status}, []any{gotStdout, gotStderr, gotStatus}, args)
	}
}

func TestARecordingReplaysWithAndWithoutIsolation(t *testing.T) {
	modes := []string{"--timeout=30s", "--isolate=auto"}
	for _, recorder := range modes {
		path := filepath.Join(t.TempDir(), "run.jsonl")
		stdout, stderr, status := execute(t, "typed", recorder, "--record", path, "--allow-read=a.txt", "--scratch", "-c",
			"import random; open('/tmp/t', 'w'); print(random.random(), input(), open('a.txt').read()); 1 / 0")
		require.Contains(t, stdout, " typed alpha\n", stderr)
		for _, replayer := range modes {
			gotStdout, gotStderr, gotStatus := execute(t, "", replayer, "--replay", path)
			assert.Equal(t, []any{stdout, stderr, status}, []any{gotStdout, gotStderr, gotStatus}, "%s, then %s", recorder, replayer)
		}
	}
}

func TestBatchUsage(t *testing.T) {
	for _, args := range [][]string{{"--jobs=2"}, {"--sessions=2"}, {"--batch", "--queue=0"}, {"--batch", "--jobs=0"}, {"--batch", "tool.py"}, {"--isolate=yes"}, {"--preload=tool.py"}, {"--batch", "--preload=-"}, {"--batch", "--check", "--preload=tool.py"}} {
		_, _, status := execute(t, "", args...)
		assert.Equal(t, cli.ExitUsage, status, args)
	}
}

// BenchmarkBatch runs one job at a time. Pin it to one core, as with taskset, for a rate per core.
func BenchmarkBatch(b *testing.B) {
	self, err := os.Executable()
	require.NoError(b, err)
	for _, mode := range []string{"plain", "isolated"} {
		b.Run(mode, func(b *testing.B) {
			c := exec.CommandContext(b.Context(), self, "--batch", "--jobs=1")
			if mode == "isolated" {
				c.Args = append(c.Args, "--isolate")
			}
			c.Env = []string{"GOPY_TEST_AS_COMMAND=1", "GOMAXPROCS=1"}
			c.Stdin = strings.NewReader(strings.Repeat(`{"id": 1, "code": "print(sum(range(10)))"}`+"\n", b.N))
			out, err := c.Output()
			require.NoError(b, err)
			require.Equal(b, b.N, strings.Count(string(out), `"stdout":"45\n"`))
			b.ReportMetric(float64(b.N)/b.Elapsed().Seconds(), "jobs/s")
		})
	}
}
