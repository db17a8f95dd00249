//go:build unix

package main

import (
	"os"
	"path/filepath"
	"slices"
	"strings"
	"syscall"
	"testing"

	"github.com/stretchr/testify/assert"
	"github.com/stretchr/testify/require"
	"mvdan.cc/sh/v3/shell"
)

// hinted runs the command in a folder, and returns its hint.
func hinted(t *testing.T, dir string, args ...string) (hint, stderr string, status int) {
	var errs strings.Builder
	c := command(t, args...)
	c.Dir, c.Stdin, c.Stderr = dir, strings.NewReader("some input\n"), &errs
	if err := c.Run(); c.ProcessState == nil {
		require.NoError(t, err)
	}
	_, hint, _ = strings.Cut(errs.String(), "gopy: hint: ")
	return strings.TrimSpace(hint), errs.String(), c.ProcessState.ExitCode()
}

// workFolder returns a folder with some files, and links to others outside it.
func workFolder(t *testing.T) string {
	top := t.TempDir()
	writeFiles(t, top, map[string]string{
		"work/a.txt": "", "work/near.py": "", "work/space/part.py": "", "work/out/old": "",
		"work/app/main.py": "import sibling", "work/app/sibling.py": "import pkg.part", "work/app/pkg/__init__.py": "", "work/app/pkg/part.py": "",
		"work/app/__main__.py": "import sibling", "outside/b.txt": "", "outside/far.py": "",
	})
	dir := filepath.Join(top, "work")
	require.NoError(t, os.Symlink("../outside", filepath.Join(dir, "link")))
	require.NoError(t, os.Symlink("../outside/far.py", filepath.Join(dir, "far.py")))
	require.NoError(t, syscall.Mkfifo(filepath.Join(dir, "fifo"), 0o600))
	return dir
}

// follow returns the options that a hint asks for.
func follow(t *testing.T, hint string) []string {
	if option, ok := strings.CutPrefix(hint, "to allow more, pass a higher "); ok {
		return []string{option, "none"}
	} else if strings.Contains(hint, "--profile default") {
		return []string{"--profile", "default"}
	}
	options, ok := strings.CutPrefix(hint, "to allow it, pass ")
	require.True(t, ok, hint)
	words, err := shell.Fields(options, nil)
	require.NoError(t, err)
	return words
}

func TestHintsWorkWhenFollowed(t *testing.T) {
	inAndOutOfWorkers(t, func(t *testing.T, where []string) {
		for _, test := range []struct{ options, script string }{
			{"", "app/main.py"},
			{"", "app"},
			{"--check", "app/main.py"},
			{"--profile strict", "app/main.py"},
			{"", "import near"},
			{"", "import space.part"},
			{"--allow-read .", "import far"},
			{"--allow-import math", "import re"},
			{"--profile strict", "import re"},
			{"", "open('a.txt')"},
			{"", "import os; os.listdir()"},
			{"--allow-read .", "open('link/b.txt')"},
			{"--allow-write .", "open('link/b.txt')"},
			{"--allow-write .", "open('link/new', 'w')"},
			{"--allow-read .", "open('a.txt', 'r+')"},
			{"", `open('it\'s "$a\\b"', 'w')`},
			{"", `open('\x1b\n\'"', 'w')`},
			{"", "import os; os.makedirs('x/y/z')"},
			{"", "import os; os.mkdir('x')"},
			{"--allow-write ../x/y/z", "import os; os.makedirs('../x/y/z')"},
			{"", "import os; os.rename('a.txt', 'out/new')"},
			{"--allow-write out", "import os; os.rename('a.txt', 'out/new')"},
			{"--allow-write out/", "import shutil; shutil.rmtree('out')"},
			{"--env TMPDIR=out", "import tempfile; tempfile.TemporaryFile().close()"},
			{"", "import tempfile; tempfile.mkdtemp(dir='out')"},
			{"--max-memory 1MiB", "x = [0] * 10**6"},
			{"--profile strict", "x = [0] * 10**7"},
			{"--max-stdin 2", "input()"},
			{"--max-write 2 --allow-write out", "with open('out/f', 'w') as f: f.write('abc')"},
			{"--max-output 2", "print('abc')"},
			{"--max-steps 99", "for _ in range(9999): pass"},
			{"--timeout 20ms", "import time; time.sleep(0.2)"},
		} {
			dir, options, script := workFolder(t), slices.Concat(where, strings.Fields(test.options)), []string{test.script}
			if !strings.HasPrefix(test.script, "app") {
				script = []string{"-c", test.script}
			}
			hint, stderr, _ := hinted(t, dir, slices.Concat(options, script)...)
			if assert.NotEmpty(t, hint, "%v: %s", test, stderr) {
				_, stderr, status := hinted(t, dir, slices.Concat(options, follow(t, hint), script)...)
				assert.Zero(t, status, "%v: %s\n%s", test, hint, stderr)
			}
		}
	})
}

func TestHintsThatAreNotFollowedHere(t *testing.T) {
	dir := workFolder(t)
	for script, want := range map[string]string{
		"import tempfile; tempfile.mkstemp()": "to allow it, pass --allow-write /tmp",
		"open('fifo')":                        "fifo cannot be granted: it is neither a regular file nor a folder",
		"import yaml":                         "yaml is not available in the sandbox; if it is pure Python, pass --lib with the folder that holds it",
		"import fcntl":                        "",
		"import json.nothing":                 "",
		"open('')":                            "",
		"raise OSError(22, 'Invalid argument', 'out')": "",
		"raise MemoryError":                            "",
	} {
		hint, _, status := hinted(t, dir, "-c", script)
		assert.Equal(t, []any{want, 1}, []any{hint, status}, script)
	}
}

func TestHintsDoNotTellWhatExistsElsewhere(t *testing.T) {
	dir := workFolder(t)
	for _, path := range []string{"../outside/b.txt", "../outside/none", "../none/none", dir + "/fifo", dir + "/link"} {
		hint, _, _ := hinted(t, dir, "-c", "import sys; open(sys.argv[1], 'w')", path)
		assert.Equal(t, "to allow it, pass --allow-write "+path, hint)
	}
}

var standardStreams = []invocation{
	{args: code("", "print(open('/dev/stdin').read(), open('/dev/fd/0', 'rb').name)"), stdin: "é", stdout: "é /dev/fd/0\n"},
	{args: code("", "with open('/dev/stdout', 'w') as f: f.write('a')\nprint('b')"), stdout: "ab\n"},
	{args: code("", "import pathlib; pathlib.Path('/dev/stderr').write_text('oops')"), stderr: "oops"},
	{args: []string{"/dev/stdin"}, stdin: "print(1)", stdout: "1\n"},
}

func TestStandardStreamsNeedNoGrant(t *testing.T) {
	inAndOutOfWorkers(t, func(t *testing.T, where []string) {
		for _, v := range standardStreams {
			v.check(t, "", where...)
		}
	})
}

func TestStandardStreamsOnCPython(t *testing.T) { checkOnCPython(t, standardStreams) }
