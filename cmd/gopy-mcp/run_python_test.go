package main

import (
	"context"
	"fmt"
	"os"
	"path/filepath"
	"slices"
	"strings"
	"sync"
	"testing"
	"time"
	"unicode/utf8"

	"github.com/modelcontextprotocol/go-sdk/mcp"
	"github.com/stretchr/testify/assert"
	"github.com/stretchr/testify/require"
)

func TestSnippetsShareASession(t *testing.T) {
	c := start(t, "--max-steps", "5e6", "--max-memory", "32MiB")
	for _, test := range []struct {
		code, want string
		fails      bool
	}{
		{code: "x = 6", want: "(no output)"},
		{code: "", want: "(no output)"},
		{code: "x * 7", want: "42"},
		{code: "import sys\nprint('a')\nprint('b', file=sys.stderr)\nprint('c', end='')\n{'z': 1, 'a': (x,)}", want: "a\nb\nc\n{'z': 1, 'a': (6,)}"},
		{code: "import asyncio\nawait asyncio.sleep(0, 'é')", want: "'é'"},
		{code: "open('a.txt', 'w').write('kept')", want: "4"},
		{code: "sys.stdout.buffer.write(b'a\\xffb'); None", want: "a\uFFFDb"},
		{code: "print('bye'); sys.exit()", want: "bye\n"},
		{code: "sys.exit(3)", want: "SystemExit: 3\n", fails: true},
		{code: "print('before'); x += 1; 1 / 0", want: "before\nTraceback (most recent call last):\n", fails: true},
		{code: "def f(:", want: "SyntaxError: invalid syntax\n", fails: true},
		{code: "print('before'); prnt(x)", want: "before\nTraceback", fails: true},
		{code: "def early(): return later", want: "(no output)"},
		{code: "with open('mine.py', 'w') as f: f.write('later = 5')\nfrom mine import later\nearly()", want: "5"},
		{code: "import numpy", want: "ModuleNotFoundError", fails: true},
		{code: "while True: pass", want: "pass a higher --max-steps", fails: true},
		{code: "full = []\nwhile True: full.append(bytes(10000))", want: "MemoryError", fails: true},
		{code: "del full", want: "(no output)"},
		{code: "x, open('/tmp/a.txt').read()", want: "(7, 'kept')"},
	} {
		if test.fails {
			assert.Contains(t, c.fail(test.code), test.want)
		} else {
			assert.Equal(t, test.want, c.succeed(test.code), test.code)
		}
	}
	text, isError := c.call("run_python", object{"code": "import os; 'x' in globals(), os.listdir()", "reset": true})
	assert.False(t, isError)
	assert.Equal(t, "(False, [])", text)
}

func TestWrongArgumentsAreAToolError(t *testing.T) {
	c := start(t)
	for _, arguments := range []any{nil, object{"code": 1}, object{"source": "1"}, object{"code": "1", "reset": "yes"}} {
		text, isError := c.call("run_python", arguments)
		assert.True(t, isError, arguments)
		assert.Contains(t, text, `takes "code"`)
	}
}

func TestGrants(t *testing.T) {
	granted, secret := writeFile(t, "granted"), writeFile(t, "secret")
	c := start(t, "--allow-read", granted, "--env", "A=b", "--scratch=1KiB")
	assert.Equal(t, "('granted', 'b', None)", c.succeed(fmt.Sprintf("import os; open(%q).read(), os.getenv('A'), os.getenv('PATH')", granted)))
	assert.NotContains(t, c.fail(fmt.Sprintf("print(open(%q).read())", secret)), "secret")
	assert.Contains(t, c.fail(fmt.Sprintf("open(%q, 'w')", granted)), "--allow-write")
	assert.Contains(t, c.fail("with open('big', 'w') as f: f.write('x' * 5000)"), "--scratch=SIZE")
	assert.Contains(t, c.descriptions()["run_python"], fmt.Sprintf("It can read [%q]", granted))

	c = start(t, "--allow-write", ".")
	c.succeed("out = open('out.txt', 'w'); out.write('flushed at the end')")
	require.NoError(t, c.Close())
	written, err := os.ReadFile(filepath.Join(c.cmd.Dir, "out.txt"))
	require.NoError(t, err)
	assert.Equal(t, "flushed at the end", string(written))
}

func TestLongResultsAreCut(t *testing.T) {
	c := start(t, "--max-result", "3000")
	text := c.succeed("print('first', '€' * 10**6, 'last'); '<' + 'é' * 10**6 + '>'")
	assert.Regexp(t, `^first €+\n\[\.\.\. truncated: \d+ bytes cut \.\.\.\]\n€+ last\n'<é+\n\[.*\]\né+>'$`, text)
	assert.InDelta(t, 3000, len(text), 100)
	text = c.fail("print('x' * 10**6); raise KeyError('short')")
	assert.Regexp(t, `(?s)x\nTraceback .*KeyError: 'short'\n$`, text)
	assert.InDelta(t, 3000, len(text), 100)
}

func TestAnExcerptCutsBetweenCharactersAndCountsTheRest(t *testing.T) {
	text := strings.Repeat("aé€😀", 30)
	for limit := 8; limit < len(text); limit++ {
		written := &excerpt{limit: limit}
		for piece := range slices.Chunk([]byte(text), 1+limit%7) {
			_, _ = written.Write(piece)
		}
		got := written.within(limit)
		assert.Equal(t, shorten(text, limit), got)
		assert.LessOrEqual(t, len(written.head)+len(written.tail), 3*limit)
		parts := strings.Split(got, "\n")
		require.Len(t, parts, 3)
		assert.True(t, utf8.ValidString(got) && strings.HasPrefix(text, parts[0]) && strings.HasSuffix(text, parts[2]), got)
		assert.Equal(t, fmt.Sprintf("[... truncated: %d bytes cut ...]", len(text)-len(parts[0])-len(parts[2])), parts[1])
	}
	assert.Equal(t, text, shorten(text, len(text)))
}

// cancelOnceBegun runs code that calls begin(), and cancels it then. The command must be able to write to folder.
func (c *client) cancelOnceBegun(folder, code string) {
	mark := filepath.Join(folder, "begun")
	c.succeed(fmt.Sprintf("def begin(): open(%q, 'w').close()", mark))
	ctx, cancel := context.WithCancel(c.t.Context())
	go func() {
		defer cancel()
		assert.Eventually(c.t, func() bool { return os.Remove(mark) == nil }, time.Minute, time.Millisecond)
	}()
	_, err := c.CallTool(ctx, &mcp.CallToolParams{Name: "run_python", Arguments: object{"code": code}})
	require.ErrorIs(c.t, err, context.Canceled)
}

func TestCancellingStopsTheScript(t *testing.T) {
	folder := t.TempDir()
	c := start(t, "--allow-write", folder, "--timeout", "none", serversFlag(t, object{"m": mock{}.entry(t)}))
	c.succeed("import asyncio, time; kept = 1")
	for _, code := range []string{
		"begin()\nwhile True:\n try:\n  while True: pass\n except BaseException: pass",
		"begin(); time.sleep(3600)",
		"async def late():\n await m.calls(); begin()\nawait asyncio.gather(m.hang(), late())",
	} {
		c.cancelOnceBegun(folder, code)
		assert.Equal(t, "1", c.succeed("await asyncio.sleep(0, kept)"), code)
	}
	c.succeed("while not (await m.cancelled())['n']: pass")

	c.cancelOnceBegun(folder, "turns = 0\nasync def spin():\n global turns\n begin()\n while True: turns += 1; await asyncio.sleep(0.001)\n"+
		"await asyncio.gather(spin(), spin())")
	assert.Equal(t, "0", c.succeed("before = turns; await asyncio.sleep(0.02); turns - before"))
}

func TestConcurrentRequestsTakeTurns(t *testing.T) {
	c := start(t)
	c.succeed("import asyncio; n = 0")
	var all sync.WaitGroup
	for i := range 20 {
		all.Go(func() {
			assert.Equal(t, fmt.Sprintln(i), c.succeed(fmt.Sprintf("was = n; await asyncio.sleep(0.001); n = was + 1; print(%d)", i)))
		})
	}
	all.Wait()
	assert.Equal(t, "20", c.succeed("n"))
}

func TestWithoutAWorker(t *testing.T) {
	o, err := parseOptions(t.Context(), nil)
	require.NoError(t, err)
	python := &interpreter{options: o}
	defer python.close()
	for range 2 {
		var output strings.Builder
		value, err := python.run(t.Context(), "import os; print(os.listdir()); open('1', 'x').close(); os.listdir('/tmp')", nil, &output)
		require.NoError(t, err)
		assert.Equal(t, []string{"[]\n", "['1']"}, []string{output.String(), value})
		python.reset()
	}
}
