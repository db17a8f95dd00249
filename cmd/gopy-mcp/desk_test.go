package main

import (
	"bytes"
	"encoding/json"
	"fmt"
	"strings"
	"testing"

	"github.com/stretchr/testify/assert"
	"github.com/stretchr/testify/require"
)

const handshake = `{"jsonrpc":"2.0","id":"hello","method":"initialize","params":{"protocolVersion":"2024-11-05","capabilities":{},"clientInfo":{"name":"raw"}}}
{"jsonrpc":"2.0","method":"notifications/initialized"}
`

func callLine(id int, code string) string {
	return fmt.Sprintf(`{"jsonrpc":"2.0","id":%d,"method":"tools/call","params":{"name":"run_python","arguments":{"code":%s}}}`+"\n", id, jsonOf(code))
}

// pipe gives the command all of its stdin at once, and returns the texts of its answers by ID.
func pipe(t *testing.T, lines string, args ...string) map[string]string {
	cmd := command(t, args...)
	cmd.Stdin, cmd.Stderr = strings.NewReader(handshake+lines), t.Output()
	output, err := cmd.Output()
	require.NoError(t, err)
	texts := map[string]string{}
	for line := range bytes.Lines(output) {
		var answer struct {
			ID     json.RawMessage
			Result struct{ Content []struct{ Text string } }
		}
		require.NoError(t, json.Unmarshal(line, &answer))
		for _, block := range answer.Result.Content {
			texts[string(answer.ID)] += block.Text
		}
	}
	return texts
}

func TestPipedRequestsAreAnsweredInOrder(t *testing.T) {
	lines, want := callLine(0, "n = 0"), map[string]string{"0": "(no output)"}
	for id := 1; id <= 100; id++ {
		lines += callLine(id, "n += 1; n")
		want[fmt.Sprint(id)] = fmt.Sprint(id)
	}
	assert.Equal(t, want, pipe(t, strings.TrimSpace(lines)))
}

func TestRequestsThatNeverRunHoldUpNoOther(t *testing.T) {
	const cancel = `{"jsonrpc":"2.0","method":"notifications/cancelled","params":{"requestId":%d}}` + "\n"
	lines := callLine(1, "while True: pass") + callLine(1, "twice = 1") + callLine(2, "while True: pass") +
		`{"jsonrpc":"2.0","id":3,"method":"tools/call","params":{"name":"absent"}}` + "\n" +
		callLine(4, "'twice' in globals()") + fmt.Sprintf(cancel, 2) + fmt.Sprintf(cancel, 1)
	assert.Equal(t, map[string]string{"4": "False"}, pipe(t, lines, "--timeout=none"))
}

func TestAnEndlessScriptEndsWithStdin(t *testing.T) {
	t.Parallel()
	assert.Empty(t, pipe(t, callLine(1, "import time; time.sleep(3600)"), "--timeout=none"))
}

func TestOnlyTheProtocolReachesStdout(t *testing.T) {
	noisy := serversFlag(t, object{"noisy": mock{Greeting: "hello\n[1]\n{}"}.entry(t)})
	lines := strings.ReplaceAll("not JSON\n"+callLine(1, "import sys; print(repr(sys.stdin.read()))"), "\n", " \r\n")
	assert.Equal(t, map[string]string{"1": "''\n"}, pipe(t, lines, noisy))
}

func TestAFloodOfOtherLinesIsNotAllLogged(t *testing.T) {
	output, err := command(t, serversFlag(t, object{"noisy": mock{Greeting: strings.Repeat("hello\n", 500)}.entry(t)})).CombinedOutput()
	require.NoError(t, err)
	assert.Equal(t, 100, bytes.Count(output, []byte("hello")))
}
