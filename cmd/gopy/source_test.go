package main

import (
	"encoding/json"
	"slices"
	"testing"

	"github.com/stretchr/testify/assert"
	"github.com/stretchr/testify/require"
)

// inAndOutOfWorkers runs a test with the options for running in the process, and then in a worker.
func inAndOutOfWorkers(t *testing.T, test func(t *testing.T, where []string)) {
	t.Run("in process", func(t *testing.T) { test(t, nil) })
	t.Run("isolated", func(t *testing.T) { test(t, []string{"--isolate=auto"}) })
}

func TestOnlyBytesAreDecodedByTheirCodingLine(t *testing.T) {
	const latin, unknown = "# coding: latin-1\nprint(ascii('é'))\n", "# coding: nonsense\nprint(ascii('é'))\n"
	const once, twice = "'\\xe9'\n", "'\\xc3\\xa9'\n"
	inAndOutOfWorkers(t, func(t *testing.T, where []string) {
		for _, test := range []struct {
			args                  []string
			stdin, stdout, stderr string
		}{
			{args: []string{"-c", latin}, stdout: once},
			{args: []string{"-c", unknown}, stdout: once},
			{args: []string{"--check", "-c", unknown}},
			{args: []string{"--call", "f", "-c", latin + "def f(): pass"}, stdout: once + "null\n"},
			{args: []string{"-c", "# coding: latin-1\n'\xe9'"}, stderr: "gopy: unable to decode the command from the command line: it is not UTF-8\n"},
			{args: []string{"--markdown"}, stdin: "```py\n" + unknown + "```\n```py\nprint()\n```", stdout: once},
			{args: []string{"-"}, stdin: latin, stdout: twice},
			{args: []string{"-"}, stdin: "# coding: latin-1\nprint(ascii('\xe9'))", stdout: once},
			{args: []string{"-"}, stdin: unknown, stderr: "SyntaxError: encoding problem: nonsense\n"},
		} {
			stdout, stderr, status := execute(t, test.stdin, slices.Concat(where, test.args)...)
			assert.Equal(t, []any{test.stdout, test.stderr, min(len(test.stderr), 1)}, []any{stdout, stderr, status}, test.args)
		}
		job, err := json.Marshal(map[string]string{"code": latin})
		require.NoError(t, err)
		answer, _, _ := execute(t, string(job), append(where, "--batch")...)
		var report struct{ Stdout string }
		require.NoError(t, json.Unmarshal([]byte(answer), &report))
		assert.Equal(t, once, report.Stdout)
	})
}
