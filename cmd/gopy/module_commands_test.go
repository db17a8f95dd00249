package main

import (
	"bytes"
	"compress/gzip"
	"io"
	"os"
	"strings"
	"testing"

	"github.com/stretchr/testify/assert"
	"github.com/stretchr/testify/require"

	"github.com/gopy/gopy/modules"
)

func module(words string) []string { return strings.Fields("-m " + words) }

const packedTwo = "\x1f\x8b\x08\x00\x00\x00\x00\x00\x02\xff\x2b\x29\xcf\xe7\x02\x00\x74\x08\x17\x96\x04\x00\x00\x00"

var moduleCommands = []invocation{
	{args: module("base64"), stdin: strings.Repeat("aaa", 20), stdout: strings.Repeat("YWFh", 19) + "\nYWFh\n"},
	{args: module("base64 -d"), stdin: "YWxw\r\naGE=\n", stdout: "alpha"},
	{args: module("base64 -u -e a.txt"), stdout: "YWxwaGE=\n"},
	{args: module("base64 -d -"), stdin: "two", stderr: "Incorrect padding", status: 1},
	{args: module("base64 -t"), stderr: "usage: ", status: 2},
	{args: module("base64"), files: map[string]string{"base64.py": "print('mine')"}, stdout: "mine\n"},

	{args: module("gzip -d"), stdin: packedTwo + packedTwo, stdout: "two\ntwo\n"},
	{args: module("gzip a.txt tool.py"), made: []string{"a.txt", "a.txt.gz", "tool.py.gz"}},
	{args: module("gzip --decompress b.gz"), files: map[string]string{"b.gz": packedTwo}, made: []string{"b", "b.gz"}},
	{args: module("gzip -d a.txt"), stderr: "filename doesn't end in .gz: 'a.txt'\n", status: 1},
	{args: module("gzip -d"), stdin: "plain", stderr: "BadGzipFile", status: 1},
	{args: module("gzip --fast --best"), stderr: "gzip.py: error: argument --best: not allowed with argument --fast", status: 2},

	{args: module("calendar 2026 2 -w 3 -f 6"), stdout: `       February 2026
Sun Mon Tue Wed Thu Fri Sat
  1   2   3   4   5   6   7
  8   9  10  11  12  13  14
 15  16  17  18  19  20  21
 22  23  24  25  26  27  28
`},
	{args: module("calendar 2026 13"), stderr: "bad month number 13", status: 1},
	{args: module("calendar -t html 2026 1"), stderr: "incorrect number of arguments", status: 2},
	{args: module("calendar -L C"), stderr: "--encoding is required", status: 2},

	{args: module("random 1"), stdout: "1\n"},
	{args: module("random 0"), stdout: "0.0\n"},
	{args: module("random 7 7"), stdout: "7\n"},
	{args: []string{"-m", "random", "a a"}, stdout: "a\n"},
	{args: []string{"-m", "random", "--choice", "a a"}, stdout: "a a\n"},
	{args: module("random -f 0"), stdout: "0.0\n"},
	{args: module("random -i 0"), stderr: "ValueError", status: 1},

	{args: module("timeit 1/0"), stderr: "ZeroDivisionError", status: 1},
	{args: module("timeit -u hour"), stderr: "nsec", status: 2},

	{args: module("pickle p -"), files: map[string]string{"p": "(I1\nI2\nt."}, stdin: "N.", stdout: "(1, 2)\nNone\n"},
	{args: module("inspect tool:odd"), stdout: "def odd(): return {1}\n\n"},
	{args: module("inspect nothing"), stderr: "Failed to import nothing (ModuleNotFoundError: No module named 'nothing')", status: 2},
	{args: module("uuid -u uuid5 -n @dns -N a"), stdout: "4f3f2898-69e3-5a0d-820a-c4e87987dbce\n"},
	{args: module("keyword")},
}

func TestModuleCommands(t *testing.T) {
	for _, v := range moduleCommands {
		v.check(t, "", "--allow-write", ".")
	}
	invocation{args: module("base64"), stderr: "pass --allow-import base64", status: 1}.check(t, "", "--allow-import", "math")
}

func TestModuleCommandsOnCPython(t *testing.T) { checkOnCPython(t, moduleCommands) }

func TestModuleCommandsWhoseOutputVaries(t *testing.T) {
	for words, want := range map[string]string{
		"timeit -n 2 -r 1 -u usec -s x=7 print(x)": `^7\n7\n2 loops, best of 1: \S+ usec per loop\n$`,
		"timeit -n1 -r2 -v -- -1":                  `^raw times: \S+ \w?sec, \S+ \w?sec\n\n1 loop, best of 2: `,
		"timeit -v -r1 time.sleep(0.2)":            `^1 loop -> \S+ sec\n\nraw times: `,
		"calendar":                                 `^ +\d{4}\n\n +January +February +March\n`,
		"calendar -m 2 -L C -e utf-8 2026":         `^ +2026\n\n +January +February\n`,
		"calendar -t html -c a.css 2026":           `(?s)^<\?xml.*href="a.css".*Calendar for 2026.*</html>\n$`,
		"platform --terse":                         `^\w+\n$`,
		"random 6":                                 `^[1-6]\n$`,
		"random":                                   `^usage: random.py`,
	} {
		stdout, stderr, status := execute(t, "", module(words)...)
		assert.Regexp(t, want, stdout, words)
		assert.Zero(t, status, stderr)
	}
	packed, _, _ := execute(t, "some text", module("gzip --best")...)
	reader, err := gzip.NewReader(strings.NewReader(packed))
	require.NoError(t, err)
	plain, err := io.ReadAll(reader)
	require.NoError(t, err)
	assert.Equal(t, "some text", string(plain))
}

func TestNoModuleCommandIsSilentlyMissing(t *testing.T) {
	names, err := os.ReadFile("../../modules/python/commands.txt")
	require.NoError(t, err)
	require.Contains(t, string(names), "base64\n")
	for name := range bytes.FieldsSeq(names) {
		if modules.Has(string(name)) {
			stdout, stderr, status := execute(t, "", "-m", string(name), "--help")
			assert.True(t, status == 0 && stdout != "" || status == 1 && strings.Contains(stderr, "not available"), "%s: %s", name, stderr)
		}
	}
}
