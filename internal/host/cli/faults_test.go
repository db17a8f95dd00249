package cli

import (
	"context"
	"encoding/json"
	"io"
	"runtime"
	"strings"
	"testing"

	"github.com/stretchr/testify/assert"
	"github.com/stretchr/testify/require"

	"github.com/gopy/gopy"
	"github.com/gopy/gopy/sandbox"
)

type panickingStream struct{}

func (panickingStream) Read([]byte) (int, error)  { panic("boom") }
func (panickingStream) Write([]byte) (int, error) { panic("boom") }

func TestABatchOutlivesAJobThatCrashes(t *testing.T) {
	const jobs = `{"id": 1, "code": "panic()"}
{"id": 2, "code": "import atexit; atexit.register(leave)"}
{"id": 3, "code": "class A: __del__ = panic\na = A()", "call": "A"}
{"id": 4, "code": "outside"}
{"id": 5, "code": "print('alive')"}`
	var out strings.Builder
	command := Command{Name: "gopy", Privileged: true, Base: gopy.Config{Stdin: strings.NewReader(jobs), Stdout: &out, Globals: map[string]any{
		"panic": gopy.Func(func(context.Context, []any, map[string]any) (any, error) { panic("boom") }),
		"leave": gopy.Func(func(context.Context, []any, map[string]any) (any, error) { runtime.Goexit(); return nil, nil }),
	}}}
	command.Execute = func(ctx context.Context, o *Options, job Job) (gopy.Result, error) {
		if string(job.Source) == "outside" {
			panic("boom")
		}
		return job.Execute(ctx, o.Config)
	}
	require.Zero(t, command.Run(t.Context(), []string{"--batch", "--jobs", "1"}))
	statuses := map[string]int{}
	for line := range strings.Lines(out.String()) {
		var r Report
		require.NoError(t, json.Unmarshal([]byte(line), &r))
		statuses[string(r.ID)] = r.ExitCode
	}
	assert.Equal(t, map[string]int{"1": ExitInternal, "2": ExitInternal, "3": ExitInternal, "4": ExitInternal, "5": 0}, statuses)
}

func TestAPanicAroundARunIsAnExitStatus(t *testing.T) {
	files := sandbox.Files{Open: func(context.Context, string, int) (io.ReadWriteCloser, error) { panic("boom") }}
	jobs := func() io.Reader { return strings.NewReader(strings.Repeat(`{"code": "1"}`+"\n", 50)) }
	for name, test := range map[string]struct {
		args []string
		base gopy.Config
		says string
	}{
		"opening the script":  {[]string{"a.py"}, gopy.Config{Files: files}, "internal error: boom"},
		"reading the script":  {[]string{"-"}, gopy.Config{Stdin: panickingStream{}}, "internal error: boom"},
		"printing help":       {[]string{"-h"}, gopy.Config{Stdout: panickingStream{}}, "internal error: boom"},
		"printing an error":   {[]string{"-c", "1 / 0"}, gopy.Config{Stderr: panickingStream{}}, ""},
		"reading Markdown":    {[]string{"--markdown", "-c", "1"}, gopy.Config{}, "internal error: boom"},
		"Markdown, with JSON": {[]string{"--markdown", "--json", "-c", "1"}, gopy.Config{}, `"type":"InternalError"`},
		"printing JSON":       {[]string{"--json", "-c", "1"}, gopy.Config{Stdout: panickingStream{}}, "internal error: boom"},
		"reading a batch":     {[]string{"--batch"}, gopy.Config{Stdin: panickingStream{}}, "internal error: boom"},
		"answering a batch":   {[]string{"--batch"}, gopy.Config{Stdin: jobs(), Stdout: panickingStream{}}, "internal error: boom"},
	} {
		var out strings.Builder
		for _, stream := range []*io.Writer{&test.base.Stdout, &test.base.Stderr} {
			if *stream == nil {
				*stream = &out
			}
		}
		command := Command{Name: "gopy", Base: test.base, Privileged: strings.HasPrefix(test.args[0], "--"), Markdown: func([]byte) ([]byte, error) { panic("boom") }}
		assert.Equal(t, ExitInternal, command.Run(t.Context(), test.args), name)
		assert.Contains(t, out.String(), test.says, name)
	}
}
