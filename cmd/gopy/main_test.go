package main

import (
	"encoding/json"
	"os"
	"os/exec"
	"path/filepath"
	"strings"
	"testing"

	"github.com/stretchr/testify/assert"
	"github.com/stretchr/testify/require"

	"github.com/gopy/gopy/worker"
)

// TestMain lets the tests run their own binary as the command.
func TestMain(m *testing.M) {
	worker.Main()
	if os.Getenv("GOPY_TEST_AS_COMMAND") != "" {
		main()
	}
	os.Exit(m.Run())
}

func command(t *testing.T, args ...string) *exec.Cmd {
	self, err := os.Executable()
	require.NoError(t, err)
	c := exec.CommandContext(t.Context(), self, args...)
	c.Dir, c.Env = t.TempDir(), []string{"GOPY_TEST_AS_COMMAND=1", "TERM=xterm", "PASSED=yes"}
	for name, text := range map[string]string{
		"a.txt":         "alpha",
		"lib/helper.py": "import sys\nNAME = 'helper'\nif __name__ == '__main__': print(sys.argv[1:])",
		"tool.py":       "def area(w, h=2): return {'area': w * h}\nasync def later(): return 'é'\ndef odd(): return {1}\nif __name__ == '__main__': print('main')",
	} {
		require.NoError(t, os.MkdirAll(filepath.Dir(filepath.Join(c.Dir, name)), 0o700))
		require.NoError(t, os.WriteFile(filepath.Join(c.Dir, name), []byte(text), 0o600))
	}
	return c
}

func execute(t *testing.T, stdin string, args ...string) (stdout, stderr string, status int) {
	var out, errs strings.Builder
	c := command(t, args...)
	c.Stdin, c.Stdout, c.Stderr = strings.NewReader(stdin), &out, &errs
	if err := c.Run(); c.ProcessState == nil {
		require.NoError(t, err)
	}
	return out.String(), errs.String(), c.ProcessState.ExitCode()
}

func TestCommandLine(t *testing.T) {
	const answer = "Try:\r\n```\r\nprint('untagged')\r\n```\r\n```python\r\n>>> f()\r\n```\r\n1. Then\r\n   ```Python\r\n   def f(): return 1\r\n   print(f())\r\n   ```\r\n```py\r\nprint('just a much longer usage snippet')\r\n```"
	for _, test := range []struct {
		args                  []string
		stdin, stdout, stderr string
		status                int
	}{
		{args: []string{"-c", "import sys; print(sys.argv)", "-h", "--x"}, stdout: "['-c', '-h', '--x']\n"},
		{args: []string{"-uBIOc", "assert False; print(__debug__)"}, stdout: "False\n"},
		{args: []string{"-"}, stdin: "print(__name__)", stdout: "__main__\n"},
		{args: []string{"tool.py"}, stdout: "main\n"},
		{args: []string{"--version"}, stdout: "Python 3.13.0 (gopy)\n"},
		{args: []string{"--lib", "lib", "-c", "import helper; print(helper.NAME)"}, stdout: "helper\n"},
		{args: []string{"--lib=lib", "-m", "helper", "x"}, stdout: "['x']\n"},
		{args: []string{"-m", "json.tool", "--compact"}, stdin: `{"a": 1}`, stdout: "{\"a\":1}\n"},
		{args: []string{"--env", "A=1", "--allow-env", "PASSED", "-c", "import os; print(sorted(os.environ))"}, stdout: "['A', 'PASSED']\n"},
		{args: []string{"--allow-read", "a.txt", "-c", "print(open('a.txt').read())"}, stdout: "alpha\n"},
		{args: []string{"-c", "open('a.txt')"}, stderr: "hint: to allow it, pass --allow-read a.txt", status: 1},
		{args: []string{"-c", "open('my $file', 'w')"}, stderr: "pass --allow-write 'my $file'", status: 1},
		{args: []string{"-c", "import helper"}, stderr: "pass --lib", status: 1},
		{args: []string{"--allow-import", "math", "-c", "import math, re"}, stderr: "pass --allow-import re", status: 1},
		{args: []string{"missing.py"}, stderr: "gopy: can't open file 'missing.py'", status: 1},
		{args: []string{"-c", "exit(-1)"}, status: 255},
		{args: []string{"--timeout", "soon"}, stderr: `invalid value "soon" for --timeout`, status: 2},
		{args: []string{"--timeout", "1h", "--timeout", "20ms", "-c", "while 1: pass"}, stderr: "gopy: time limit of 20ms exceeded", status: 124},
		{args: []string{"--max-output", "3", "-c", "print('abcdef')"}, stdout: "abc", stderr: "output limit of 3 bytes", status: 124},
		{args: []string{"--max-stdin", "2", "-c", "input()"}, stdin: "abcdef\n", stderr: "limit", status: 1},
		{args: []string{"--max-depth", "50", "-c", "import sys; sys.setrecursionlimit(999); print(sys.getrecursionlimit())"}, stdout: "50\n"},
		{args: []string{"--check", "-c", "print(1)\nimport socket"}, stderr: "<string>:2: cannot import socket", status: 1},
		{args: []string{"--check", "-c", "from http import HTTPStatus, client"}, stderr: "<string>:1: cannot import http.client", status: 1},
		{args: []string{"--check", "-c", "import multiprocessing.pool"}, stderr: "which has no processes", status: 1},
		{args: []string{"--check", "-c", "import http.cookies, urllib.error"}},
		{args: []string{"--profile", "strict", "-c", "import socket"}, stderr: "No module named 'socket'", status: 1},
		{args: []string{"--check", "-c", "x = ("}, stderr: "SyntaxError: '(' was never closed", status: 1},
		{args: []string{"--check", "tool.py"}},
		{args: []string{"--markdown"}, stdin: "\ufeff" + answer, stdout: "1\n"},
		{args: []string{"--markdown"}, stdin: "```sh\nls\n```", stderr: "no Python code block", status: 1},
		{args: []string{"--markdown"}, stdin: "<think>\n\n```py\ndef draft(): pass\n```\n</think>\n```py\nprint(1)\n```", stdout: "1\n"},
		{args: []string{"--markdown"}, stdin: "```py\ndef example(): pass\n```\n<answer>\n```py\nprint(1)\n```\n</answer>", stdout: "1\n"},
		{args: []string{"--markdown"}, stdin: "<think>\n\n```py\nprint(1)\n```", stderr: "no Python code block outside its reasoning", status: 1},
		{args: []string{"--call", "area", "--input", `{"w": 3}`, "tool.py"}, stdout: "{\"area\": 6}\n"},
		{args: []string{"--call", "area", "--input", `[3, 4]`, "tool.py"}, stdout: "{\"area\": 12}\n"},
		{args: []string{"--call", "later", "tool.py"}, stdout: "\"\\u00e9\"\n"},
		{args: []string{"--call", "odd", "tool.py"}, stderr: "result: JSON cannot hold it", status: 1},
	} {
		t.Run(strings.Join(test.args, " "), func(t *testing.T) {
			stdout, stderr, status := execute(t, test.stdin, test.args...)
			assert.Equal(t, test.stdout, stdout)
			assert.Contains(t, stderr, test.stderr)
			assert.Equal(t, test.stderr == "", stderr == "", stderr)
			assert.Equal(t, test.status, status)
		})
	}
}

func TestACallThatExitsHasNoResult(t *testing.T) {
	inAndOutOfWorkers(t, func(t *testing.T, where []string) {
		for code, exits := range map[string]bool{
			"def f(): pass":         false,
			"def f(): exit(0)":      true,
			"def f(): exit(256)":    true,
			"async def f(): exit()": true,
			"exit()\ndef f(): pass": true,
			"import sys\nsys.excepthook = lambda *_: exit()\ndef f(): 1/0": true,
		} {
			want, reported := []any{"null\n", "", 0}, `"result":null,"error":null,"exit_code":0`
			if exits {
				want, reported = []any{"", "gopy: the script exited before f returned\n", 0}, `"result":null,"error":{"type":"SystemExit"`
			}
			stdout, stderr, status := execute(t, "", append(where, "--call", "f", "-c", code)...)
			assert.Equal(t, want, []any{stdout, stderr, status}, code)
			stdout, _, status = execute(t, "", append(where, "--json", "--call", "f", "-c", code)...)
			assert.Contains(t, stdout, reported, code)
			assert.Zero(t, status, code)
		}
	})
}

func TestSnippets(t *testing.T) {
	inAndOutOfWorkers(t, func(t *testing.T, where []string) {
		for code, want := range map[string]string{
			"import asyncio\nprint(1)\nawait asyncio.sleep(0, {'a': range(2)})": "1\n{\"a\": [0, 1]}\n",
			"x = 1": "", "{1}": "\"{1}\"\n", "exit()": "",
		} {
			stdout, stderr, status := execute(t, "", append(where, "--snippet", "-c", code)...)
			assert.Equal(t, []any{want, "", 0}, []any{stdout, stderr, status}, code)
		}
		_, stderr, status := execute(t, "", append(where, "--snippet", "--check", "-c", "prnt(1)")...)
		assert.Equal(t, []any{"gopy: <string>:1:1: NameError: name 'prnt' is not defined. Did you mean: 'print'?\n", 1}, []any{stderr, status})
		jobs := `{"code": "6 * 7", "snippet": true}` + "\n" + `{"code": "6 * 7"}` + "\n" + `{"code": "1", "snippet": 1}`
		stdout, _, _ := execute(t, jobs, append(where, "--batch", "--jobs=1")...)
		assert.Regexp(t, `"result":42,"error":null.*\n.*"result":null,"error":null.*\n.*want true or false`, stdout)
	})
}

func TestJSONIsOneObjectWhateverHappens(t *testing.T) {
	for _, test := range []struct {
		args              []string
		stdout, errorType string
		status            int
	}{
		{args: []string{"-c", `print('"}\n{"exit_code": 9}')`}, stdout: "\"}\n{\"exit_code\": 9}\n"},
		{args: []string{"-c", "1/0"}, errorType: "ZeroDivisionError", status: 1},
		{args: []string{"--max-steps", "999", "-c", "print(1)\nwhile 1: pass"}, stdout: "1\n", errorType: "LimitError", status: 124},
		{args: []string{"missing.py"}, errorType: "Error", status: 1},
		{args: []string{"--nonsense"}, errorType: "UsageError", status: 2},
	} {
		stdout, stderr, status := execute(t, "", append([]string{"--json"}, test.args...)...)
		var report struct {
			Stdout   string
			Error    struct{ Type string }
			ExitCode int `json:"exit_code"`
		}
		require.NoError(t, json.Unmarshal([]byte(stdout), &report))
		assert.Equal(t, []any{test.stdout, test.errorType, test.status, test.status, ""}, []any{report.Stdout, report.Error.Type, report.ExitCode, status, stderr})
	}
}
