package main

import (
	"archive/zip"
	"os"
	"path/filepath"
	"slices"
	"strings"
	"testing"

	"github.com/stretchr/testify/assert"
	"github.com/stretchr/testify/require"
)

// An invocation is a command line that gopy and CPython treat alike.
type invocation struct {
	args          []string
	files         map[string]string
	stdin, stdout string
	stderr        string // A part of it, or "" for none at all.
	status        int
	made          []string
}

func writeFiles(t *testing.T, dir string, files map[string]string) {
	for name, text := range files {
		require.NoError(t, os.MkdirAll(filepath.Dir(filepath.Join(dir, name)), 0o700))
		require.NoError(t, os.WriteFile(filepath.Join(dir, name), []byte(text), 0o600))
	}
}

// check runs the invocation on gopy with those options first or, if there is an oracle, on that.
func (v invocation) check(t *testing.T, oracle string, options ...string) {
	c := command(t, slices.Concat(options, v.args)...)
	if oracle != "" {
		c.Path, c.Args[0] = oracle, oracle
	}
	writeFiles(t, c.Dir, v.files)
	var stdout, stderr strings.Builder
	c.Stdin, c.Stdout, c.Stderr = strings.NewReader(v.stdin), &stdout, &stderr
	if err := c.Run(); c.ProcessState == nil {
		require.NoError(t, err)
	}
	assert.Equal(t, v.stdout, stdout.String(), v.args)
	assert.Contains(t, stderr.String(), v.stderr, v.args)
	assert.Equal(t, v.stderr == "", stderr.Len() == 0, "%q: %s", v.args, &stderr)
	assert.Equal(t, v.status, c.ProcessState.ExitCode(), v.args)
	for _, name := range v.made {
		assert.FileExists(t, filepath.Join(c.Dir, name))
	}
}

func checkOnCPython(t *testing.T, invocations []invocation) {
	oracle := os.Getenv("GOPY_ORACLE")
	if oracle == "" {
		t.Skip("GOPY_ORACLE does not name a CPython")
	}
	for _, v := range invocations {
		v.check(t, oracle)
	}
}

// code returns the arguments for running source with some options.
func code(options, source string) []string { return append(strings.Fields(options), "-c", source) }

const (
	showFlags = "import sys; f = sys.flags\nprint(f.debug, f.optimize, f.bytes_warning, f.quiet, f.isolated, f.dev_mode, f.safe_path, f.int_max_str_digits)"
	showDocs  = "'m'\ndef f(): 'f'\nclass C: 'c'\nprint(__doc__, f.__doc__, C.__doc__)"
	warn      = "import warnings\nfor _ in 1, 2: warnings.warn('Old (very)', DeprecationWarning)"
	mixBytes  = `import warnings
for text in "b'' == ''", "'' != b''", "1 in [b'']", "bytearray() == ''", "bytearray() == 1", "b'' == b''", "str(b'')", "f'{bytearray()}'", "'%s' % b''", "'{}'.format(b'')", "repr(b'')":
    with warnings.catch_warnings(record=True) as seen:
        eval(text)
    print(*[w.message for w in seen])`
)

var folder = map[string]string{
	"app/__main__.py": "import sys, part\nprint(sys.argv, __file__.endswith('/app/__main__.py'), repr(__package__))",
	"app/part.py":     "",
}

var archive = func() map[string]string {
	var data strings.Builder
	w := zip.NewWriter(&data)
	for name, text := range folder {
		file, _ := w.Create(filepath.Base(name)) // A Builder cannot fail.
		_, _ = file.Write([]byte(strings.Replace(text, "/app/", "app.pyz/", 1)))
	}
	_ = w.Close()
	return map[string]string{"app.pyz": "#!/usr/bin/env python3\n" + data.String()}
}()

var emptyArchive = map[string]string{"empty.zip": "PK\x05\x06" + strings.Repeat("\x00", 18)}

var pythonOptions = []invocation{
	{args: code("", showFlags), stdout: "0 0 0 0 0 False False 4300\n"},
	{args: code("-bbdqIOO -Xdev -X int_max_str_digits=0", showFlags), stdout: "1 2 2 1 1 True True 0\n"},
	{args: code("-P -O -O -O", showFlags), stdout: "0 3 0 0 0 False True 4300\n"},
	{args: []string{"-uW", "ignore", "-cimport sys; print(sys.orig_argv[1:])", "-x"}, stdout: "['-uW', 'ignore', '-cimport sys; print(sys.orig_argv[1:])', '-x']\n"},
	{
		args:   code("-b -Wi -W error -Wi -X dev -Xa=b=c -X utf8 -X faulthandler -X pycache_prefix=p", "import sys; print(sys.warnoptions, sys._xoptions, sys.pycache_prefix)"),
		stdout: "['default', 'i', 'error', 'default::BytesWarning'] {'dev': True, 'a': 'b=c', 'utf8': True, 'faulthandler': True, 'pycache_prefix': 'p'} p\n",
	},
	{args: code("-X cpu_count=3 -X cpu_count=4", "import os; print(os.cpu_count(), os.process_cpu_count())"), stdout: "3 3\n"},
	{args: code("-X int_max_str_digits=640", "str(10**640)"), stderr: "Exceeds the limit (640 digits)", status: 1},
	{args: code("-X int_max_str_digits=0", "print(len(str(1"+strings.Repeat("0", 5000)+")))"), stdout: "5001\n"},

	{args: code("-O", showDocs), stdout: "m f c\n"},
	{args: code("-OO", showDocs), stdout: "None None None\n"},
	{args: code("-OO", "exec(compile('assert 0', 'f', 'exec')); exec(compile('print(__debug__)', 'f', 'exec', optimize=0))"), stdout: "True\n"},

	{args: code("-W ignore", warn)},
	{args: code("-W ignore -W error", warn), stderr: "\nDeprecationWarning: Old (very)", status: 1},
	{args: []string{"-We", "-W", "i: old (v :DeprecationWarning:__main__:2", "-c", warn}},
	{args: code("-Wi -We:very -We::UserWarning -We:::__main -We::::1", warn)},
	{args: code("-Werror", `'\d'`), stderr: "SyntaxError: ", status: 1},
	{args: code("-W error::builtins.Warning", warn), stderr: "Traceback", status: 1},
	{args: code("-Wx -We::No -We::int -We::no.W -We::::x -We::::-1 -W:::::", "print(1)"), stdout: "1\n", stderr: `Invalid -W option ignored: invalid action: 'x'
Invalid -W option ignored: unknown warning category: 'No'
Invalid -W option ignored: invalid warning category: 'int'
Invalid -W option ignored: invalid module name: 'no'
Invalid -W option ignored: invalid lineno 'x'
Invalid -W option ignored: invalid lineno -1
Invalid -W option ignored: too many fields (max 5): ':::::'
`},

	{args: code("", mixBytes), stdout: strings.Repeat("\n", 11)},
	{args: code("-b", mixBytes), stdout: `Comparison between bytes and string
Comparison between bytes and string
Comparison between bytes and int
Comparison between bytearray and string


str() on a bytes instance
str() on a bytearray instance
str() on a bytes instance
str() on a bytes instance

`},
	{args: code("-bb", "print(b'')"), stderr: "\nBytesWarning: str() on a bytes instance", status: 1},

	{args: []string{"-x", "a.bat"}, files: map[string]string{"a.bat": "@rem (\r\n# coding: latin-1\r\nprint(ascii('\xe9'))\r\n1/0"}, stdout: "'\\xe9'\n", stderr: "line 4", status: 1},
	{args: []string{"-x", "a.bat"}, files: map[string]string{"a.bat": "("}},
	{args: []string{"-x", "-"}, stdin: "print(1)", stdout: "1\n"},

	{args: []string{"app", "x"}, files: folder, stdout: "['app', 'x'] True ''\n"},
	{args: []string{"-I", "app/"}, files: folder, stdout: "['app/'] True ''\n"},
	{args: []string{"app/__main__.py"}, files: folder, stdout: "['app/__main__.py'] True None\n"},
	{args: []string{"app.pyz", "x"}, files: archive, stdout: "['app.pyz', 'x'] True ''\n"},
	{args: []string{"empty.zip"}, files: emptyArchive, stderr: "can't find '__main__' module", status: 1},
	{args: []string{"lib"}, stderr: "can't find '__main__' module in '", status: 1},
}

var prompts = []invocation{
	{args: code("-i", "x = 6"), stdin: "x * 7\r\nif x:\n  print(1)\n\n(1,\n2)\n", stdout: "42\n1\n(1, 2)\n", stderr: ">>> >>> ... ... >>> ... >>> \n"},
	{args: code("-i", "import sys; sys.exit(3)"), stdin: "sys.flags.inspect\n", stdout: "1\n", stderr: "SystemExit: 3\n>>> "},
	{args: code("-i", "1/0"), stdin: "exit(4)\nprint(1)\n", stderr: "ZeroDivisionError", status: 4},
	{args: code("-i", "("), stdin: "1\n", stdout: "1\n", stderr: "SyntaxError"},
	{args: []string{"-i", "tool.py"}, stdin: "area(2)\n", stdout: "main\n{'area': 4}\n", stderr: ">>> "},
	{args: []string{"-im", "tool"}, stdin: "area(2)\n", stdout: "main\n{'area': 4}\n", stderr: ">>> "},
	{args: []string{"-i", "missing.py"}, stdin: "1\n", stdout: "1\n", stderr: "can't open file"},
	{args: []string{"-i"}, stdin: "if 1:\n  print(5)", stdout: "5\n", stderr: "Python 3.13"},
	{args: []string{"-iq"}, stdin: "\n# note\nif 1:\n  print(5)\nprint(6)\n7\n", stdout: "7\n", stderr: "SyntaxError"},
	{args: []string{"-iq"}, stdin: "def f():\n  x = 1\n  \n  return x\n\nf()\n", stdout: "1\n", stderr: ">>> ... ... ... ... >>> >>> \n"},
	{args: []string{"-iq"}, stdin: "(1,\n", stderr: "SyntaxError"},
	{args: code("-i", "import atexit; atexit.register(print, 'end')"), stdin: "1\n", stdout: "1\nend\n", stderr: ">>> "},
}

func TestPythonsOptions(t *testing.T) {
	inAndOutOfWorkers(t, func(t *testing.T, where []string) {
		for _, v := range pythonOptions {
			v.check(t, "", append(where, "--allow-read", ".")...)
		}
	})
}

func TestPromptOnAPipe(t *testing.T) {
	for _, v := range prompts {
		v.check(t, "", "--allow-read", ".")
	}
	for _, v := range []invocation{
		{args: code("-i", "a = input()"), stdin: "one\ninput()\ntwo\na", stdout: "'two'\n'one'\n", stderr: ">>> "},
		{args: []string{"-iq"}, stdin: strings.Repeat("#", 1<<20+1), stderr: "the prompt's limit of 1 MiB", status: 1},
		{args: []string{"-i", "big.py"}, files: map[string]string{"big.py": strings.Repeat("#", 1<<20+1)}, stderr: "the prompt's limit of 1 MiB"},
		{args: []string{"--max-steps", "9999", "-iq"}, stdin: "while 1: pass\n\nprint(1)\n", stderr: "step limit", status: 124},
		{args: []string{"--timeout", "200ms", "-iq"}, stdin: "import time\n" + strings.Repeat("time.sleep(0.05)\n", 40), stderr: "time limit of 200ms exceeded", status: 124},
	} {
		v.check(t, "")
	}
}

func TestPythonsOptionsOnCPython(t *testing.T) {
	checkOnCPython(t, slices.Concat(pythonOptions, prompts))
}

func TestOptionsThatCannotBeHonoured(t *testing.T) {
	for options, complaint := range map[string]string{
		"-v":                      "unknown option -v",
		"-X importtime":           "-X importtime is not supported",
		"-X tracemalloc=5":        "-X tracemalloc is not supported",
		"-X utf8=0":               "-X utf8=0 is not supported",
		"-X int_max_str_digits=9": "must be at least 640",
		"-X cpu_count":            "must be more than 0",
		"-i --markdown":           "-i opens a prompt",
	} {
		invocation{args: code(options, "print(1)"), stderr: complaint, status: 2}.check(t, "")
	}
}

func TestOrigArgvHidesGrants(t *testing.T) {
	const source = "import sys; print(*sys.orig_argv[:3])"
	invocation{args: code("--allow-read /private -B --env=A=1", source), stdout: "gopy -B -c\n"}.check(t, "")
}
