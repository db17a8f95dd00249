package main

import (
	"bytes"
	"context"
	"encoding/json"
	"os"
	"os/exec"
	"path/filepath"
	"testing"
	"time"

	"github.com/modelcontextprotocol/go-sdk/mcp"
	"github.com/stretchr/testify/assert"
	"github.com/stretchr/testify/require"

	"github.com/gopy/gopy/cmd/gopy-mcp/internal/upstream"
	"github.com/gopy/gopy/worker"
)

// TestMain lets the test's executable stand in for the command, and for a server.
func TestMain(m *testing.M) {
	worker.Main()
	if len(os.Args) > 1 {
		switch os.Args[1] {
		case "impatient":
			upstream.Patience = time.Millisecond
			fallthrough
		case "command":
			os.Args = os.Args[1:]
			main()
		case "mock":
			serveMock(os.Args[2])
			return
		}
	}
	os.Exit(m.Run())
}

func self(t *testing.T) string {
	path, err := os.Executable()
	require.NoError(t, err)
	return path
}

func command(t *testing.T, args ...string) *exec.Cmd {
	cmd := exec.Command(self(t), append([]string{"command"}, args...)...)
	cmd.Dir = t.TempDir()
	return cmd
}

func writeFile(t *testing.T, text string) string {
	path := filepath.Join(t.TempDir(), "file.json")
	require.NoError(t, os.WriteFile(path, []byte(text), 0o600))
	return path
}

func jsonOf(value any) string {
	text, err := json.Marshal(value)
	if err != nil {
		panic(err)
	}
	return string(text)
}

type object = map[string]any

func serversFlag(t *testing.T, entries object) string {
	return "--servers=" + writeFile(t, jsonOf(object{"mcpServers": entries}))
}

// A client drives the command with the SDK.
type client struct {
	*mcp.ClientSession
	t       *testing.T
	cmd     *exec.Cmd
	changes chan struct{}
}

func start(t *testing.T, args ...string) *client { return connect(t, command(t, args...)) }

func connect(t *testing.T, cmd *exec.Cmd) *client {
	c := &client{t: t, cmd: cmd, changes: make(chan struct{}, 100)}
	cmd.Stderr = t.Output()
	options := &mcp.ClientOptions{ToolListChangedHandler: func(context.Context, *mcp.ToolListChangedRequest) { c.changes <- struct{}{} }}
	var err error
	c.ClientSession, err = mcp.NewClient(&mcp.Implementation{Name: "test"}, options).Connect(t.Context(), &mcp.CommandTransport{Command: cmd}, nil)
	require.NoError(t, err)
	t.Cleanup(func() { _ = c.Close() })
	return c
}

func (c *client) call(tool string, arguments any) (text string, isError bool) {
	c.t.Helper()
	result, err := c.CallTool(c.t.Context(), &mcp.CallToolParams{Name: tool, Arguments: arguments})
	require.NoError(c.t, err)
	require.Len(c.t, result.Content, 1)
	return result.Content[0].(*mcp.TextContent).Text, result.IsError
}

func (c *client) succeed(code string) string {
	c.t.Helper()
	text, isError := c.call("run_python", object{"code": code})
	assert.False(c.t, isError, "%s\n%s", code, text)
	return text
}

func (c *client) fail(code string) string {
	c.t.Helper()
	text, isError := c.call("run_python", object{"code": code})
	assert.True(c.t, isError, "%s\n%s", code, text)
	return text
}

func (c *client) reset() {
	c.t.Helper()
	text, isError := c.call("run_python", object{"reset": true})
	assert.False(c.t, isError, text)
}

// descriptions returns those of the tools, by name.
func (c *client) descriptions() map[string]string {
	all := map[string]string{}
	for tool, err := range c.Tools(c.t.Context(), nil) {
		require.NoError(c.t, err)
		all[tool.Name] = tool.Description
	}
	return all
}

func TestCommandLine(t *testing.T) {
	for _, test := range []struct {
		args   []string
		status int
		want   string
	}{
		{[]string{"-h"}, 0, "--allow-read PATH"},
		{[]string{"--version"}, 0, "gopy-mcp "},
		{[]string{"--isolate=auto", "--scratch", "--max-stdin", "1MB", "--profile", "strict"}, 0, ""},
		{[]string{"script.py"}, 2, `unexpected argument "script.py"`},
		{[]string{"--batch"}, 2, "unknown option --batch"},
		{[]string{"--servers"}, 2, "--servers needs a value"},
		{[]string{"--timeout", "soon"}, 2, "want a time"},
		{[]string{"--max-result", "3"}, 2, "want a size from 1KB"},
		{[]string{"--tools", "a.["}, 2, "want names such as"},
		{[]string{"--servers", "absent.json"}, 2, "open absent.json"},
		{[]string{"--servers", writeFile(t, "{/*\n*/\"mcpServers\": {;}}")}, 2, "file.json:2: invalid character ';'"},
		{[]string{"--servers", writeFile(t, "")}, 2, "unexpected end"},
		{[]string{"--servers", writeFile(t, `{"a": {}}`)}, 2, `want an object such as {"mcpServers"`},
		{[]string{"--servers", writeFile(t, `{"mcpServers": {"a": {"args": "b"}}}`)}, 2, `the server "a"`},
	} {
		cmd := command(t, test.args...)
		var stdout, stderr bytes.Buffer
		cmd.Stdout, cmd.Stderr = &stdout, &stderr
		_ = cmd.Run()
		assert.Equal(t, test.status, cmd.ProcessState.ExitCode(), test.args)
		if test.status == 0 {
			assert.Contains(t, stdout.String(), test.want)
		} else {
			assert.Contains(t, stderr.String(), test.want)
			assert.Empty(t, stdout.String())
		}
	}
}
