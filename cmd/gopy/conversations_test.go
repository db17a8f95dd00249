package main

import (
	"encoding/json"
	"fmt"
	"io"
	"os"
	"regexp"
	"strings"
	"testing"

	"github.com/google/go-cmp/cmp"
	"github.com/stretchr/testify/assert"
	"github.com/stretchr/testify/require"
)

// hold has a conversation with a batch. Of the lines of the dialogue, ">" is written, and "." ends the input. "<" has
// fields that the next line must have too, with null for one that it lacks. A "message" need only be contained, and
// "$journal" stands for the entries that have come.
func hold(t *testing.T, dialogue string, args ...string) {
	c, stdin, output := converse(t, append([]string{"--batch", "--timeout=30s"}, args...)...)
	entries := []any{}
	for step := range strings.Lines(strings.TrimSpace(dialogue)) {
		switch kind, text, _ := strings.Cut(strings.TrimSpace(step), " "); kind {
		case ">":
			journal, err := json.Marshal(entries)
			require.NoError(t, err)
			_, err = io.WriteString(stdin, strings.ReplaceAll(text, "$journal", string(journal))+"\n")
			require.NoError(t, err)
		case ".":
			require.NoError(t, stdin.Close())
		default:
			var want, got map[string]any
			require.NoError(t, json.Unmarshal([]byte(text), &want), step)
			require.True(t, output.Scan(), step)
			require.NoError(t, json.Unmarshal(output.Bytes(), &got))
			added, _ := got["journal"].([]any)
			entries = append(entries, added...)
			if _, fails := want["error"]; !fails {
				want["error"] = nil
			}
			require.Empty(t, cmp.Diff(want, narrowed(got, want)), "%s%s", step, output.Text())
		}
	}
	_ = stdin.Close() // The dialogue may have.
	assert.False(t, output.Scan(), output.Text())
	assert.NoError(t, c.Wait())
}

// narrowed returns what got has for the fields of want.
func narrowed(got, want map[string]any) map[string]any {
	part := map[string]any{}
	for name, wanted := range want {
		part[name] = got[name]
		if inner, ok := got[name].(map[string]any); ok && name == "error" && wanted != nil {
			part[name] = narrowed(inner, wanted.(map[string]any))
		} else if text, _ := got[name].(string); name == "message" && strings.Contains(text, wanted.(string)) {
			part[name] = wanted
		}
	}
	return part
}

var conversations = []struct{ name, args, dialogue string }{
	{"tools", "", `
		> {"id": 1, "code": "f(1.0, 2, z={1: (None, '<')})", "snippet": true, "tools": [{"name": "f", "params": "a, *rest, b=5, **more"}]}
		< {"ask": 1, "id": 1, "line": 1, "tool": "f", "args": [2], "kwargs": {"a": 1.0, "b": 5, "z": {"1": [null, "<"]}}}
		> {"reply": 1, "result": {"ok": true}}
		< {"id": 1, "result": {"ok": true}}
		> {"reply": 1, "result": "too late"}
		> {"code": "import db\ntry: db.get()\nexcept LookupError as e: print(repr(e))", "tools": [{"name": "db.get"}, {"name": "db.Gone", "base": "LookupError"}]}
		< {"ask": 2, "tool": "db.get", "args": [], "kwargs": {}}
		> {"reply": 2, "error": {"type": "db.Gone", "message": "row"}}
		< {"stdout": "Gone('row')\n"}
		> {"code": "f()", "tools": [{"name": "f"}]}
		< {"ask": 3}
		> {"reply": 3, "result": [
		< {"error": {"type": "RuntimeError", "message": "the host's reply cannot be read: it is not JSON"}}
		> {"code": "f()", "tools": [{"name": "f"}], "timeout": 0.2}
		< {"ask": 4}
		< {"withdraw": 4}
		< {"limit": "time", "error": {}}
		> {"code": "try: f()\nfinally: print('no')", "tools": [{"name": "f"}]}
		< {"ask": 5}
		.
		< {"withdraw": 5}
		< {"stdout": "", "error": {"message": "its host cannot reply"}}`},
	{"arguments that are refused", "", `
		> {"code": "f(1)", "tools": [{"name": "f", "params": ""}]}
		< {"error": {"type": "TypeError", "message": "at most 0"}}
		> {"code": "f('1')", "tools": [{"name": "f", "schema": {"properties": {"n": {"type": "integer"}}}}]}
		< {"error": {"type": "TypeError", "message": "must be int"}}
		> {"code": "f([float('nan')])", "tools": [{"name": "f"}]}
		< {"error": {"type": "TypeError", "message": "not finite"}}
		> {"code": "f({1: 1, '1': 2})", "tools": [{"name": "f"}]}
		< {"error": {"type": "TypeError", "message": "the same text"}}
		> {"code": "f(len)", "tools": [{"name": "f"}]}
		< {"error": {"type": "TypeError"}}
		> {"code": "f(1 << 20000)", "tools": [{"name": "f"}]}
		< {"error": {"message": "limit of 4300 digits"}}
		> {"code": "f(chr(0) * 2 ** 22)", "tools": [{"name": "f"}]}
		< {"error": {"type": "ValueError", "message": "limit of 16 MiB"}}`},
	{"wrong lines", "", `
		> {"op": "open"}
		< {"error": {"type": "UsageError", "message": "without a \"session\", want one of check, pending"}}
		> {"op": "stubs", "code": ""}
		< {"error": {"message": "does not take it"}}
		> {"code": "", "tools": [{"name": "f", "parms": ""}]}
		< {"error": {"message": "unknown field \"parms\""}}
		> {"code": "", "tools": [{"name": "f"}], "globals": {"f": 1}}
		< {"error": {"message": "defined twice"}}
		> {"code": "", "store": true}
		< {"error": {"message": "it has no \"journal\""}}
		> {"code": "", "journal": [1]}
		< {"error": {"type": "JournalError"}}
		> {"code": "", "files": {"../a": ""}}
		< {"error": {"type": "UsageError", "message": "not a relative path"}}
		> {"code": "", "session": 1}
		< {"error": {"message": "want a string"}}
		> {"cancel": 1, "code": ""}
		< {"error": {"message": "unknown field \"code\""}}
		> {"reply": "x"}
		< {"error": {"message": "want the number"}}`},
	{"checks and stubs", "", `
		> {"op": "check", "code": "import ctypes\nsendd(n)", "snippet": true, "tools": [{"name": "send"}], "globals": {"n": 1}}
		< {"error": {"type": "ImportError"}}
		> {"op": "check", "code": "sendd(n)", "snippet": true, "tools": [{"name": "send"}], "globals": {"n": 1}}
		< {"error": {}, "problems": [{"type": "NameError", "message": "name 'sendd' is not defined", "line": 1, "column": 1, "suggestion": "send"}]}
		> {"op": "stubs", "tools": [{"name": "f", "params": "a: int", "async": true}]}
		< {"result": "from __future__ import annotations\nfrom typing import Any\n\nasync def f(a: int) -> Any: ...\n"}`},
	{"cancelling", "", `
		> {"id": {"a": 1}, "code": "f()\nwhile True: pass", "tools": [{"name": "f"}]}
		< {"ask": 1}
		> {"id": 2, "code": "print(2)"}
		> {"id": 3, "code": "print(3)"}
		> {"cancel": 2}
		< {"id": 2, "stopped": "cancelled", "error": {"type": "Cancelled"}, "exit_code": 130}
		> {"reply": 1}
		> {"cancel": "nothing"}
		> {"cancel": {"a":1}}
		< {"id": {"a": 1}, "stopped": "cancelled", "error": {"type": "Cancelled"}}
		< {"id": 3, "stdout": "3\n"}`},
	{"a full queue", "--queue=1", `
		> {"id": 1, "code": "f()\nwhile True: pass", "tools": [{"name": "f"}]}
		< {"ask": 1}
		> {"reply": 1}
		> {"id": 2, "code": ""}
		> {"id": 3, "code": ""}
		< {"id": 3, "error": {"type": "Busy", "message": "(--queue)"}}
		> {"cancel": 1}
		< {"id": 1, "error": {"type": "Cancelled"}}
		< {"id": 2}`},
	{"files", "--lib=lib --scratch --max-folder=64KiB", `
		> {"code": "import helper, mine, os; open('/tmp/t', 'w'); os.makedirs('e/f'); os.rename('a', 'b'); open(os.path.abspath('same'), 'w').write('s')", "files": {"mine.py": "", "a": {"base64": "/w=="}, "same": "s", "d/": ""}}
		< {"files": {"a": null, "b": {"base64": "/w=="}, "e/f/": ""}}
		> {"code": "open('a', 'w').write('\\1'); open('b', 'w').write('\\t\\n')", "files": {}}
		< {"files": {"a": {"base64": "AQ=="}, "b": "\t\n"}}
		> {"code": "", "files": {"d/": "lost"}}
		< {"error": {"type": "UsageError", "message": "is a folder"}}
		> {"code": "open('a.txt')", "files": {}}
		< {"error": {"type": "FileNotFoundError"}}
		> {"code": "open('../a.txt')", "files": {}}
		< {"error": {"type": "PermissionError"}}
		> {"code": "open('kept', 'w').write('k'); open('big', 'wb').write(bytes(99999))", "files": {}}
		< {"error": {"type": "OSError", "message": "64 KiB"}, "files": {"kept": "k", "big": ""}}
		> {"code": "import os; os.makedirs('/'.join(['d' * 200] * 19)); os.chdir('/'.join(['d' * 200] * 19))\nfor n in range(20): open(str(n), 'w')", "files": {}}
		< {"error": {"message": "their paths exceed the limit of 64 KiB"}}
		> {"code": "open(b'\\xff', 'w'); exit(1)", "files": {}}
		< {"error": {"type": "SystemExit"}, "stderr": "can't return the job's files: a name is not UTF-8\n"}
		> {"code": "", "files": {}, "max_folder": "1MiB"}
		< {"error": {"message": "looser than the command's --max-folder"}}`},
	{"sessions", "--sessions=1 --jobs=2", `
		> {"op": "open", "session": "s", "tools": [{"name": "f", "params": "a b"}]}
		< {"error": {"type": "ValueError", "message": "cannot read Params"}}
		> {"op": "open", "session": "s", "snippet": true, "tools": [{"name": "f"}], "max_steps": 100000}
		> {"id": 1, "session": "s", "code": "n = f()"}
		> {"id": 2, "session": "s", "code": "n = 'cancelled'"}
		> {"id": 3, "session": "s", "op": "eval", "code": "n"}
		< {"line": 2}
		< {"ask": 1, "id": 1}
		> {"op": "open", "session": "t"}
		< {"error": {"type": "Busy", "message": "limit of 1 (--sessions)"}}
		> {"cancel": 2}
		< {"id": 2, "error": {"type": "Cancelled"}}
		> {"reply": 1, "result": 7}
		< {"id": 1}
		< {"id": 3, "result": 7}
		> {"session": "s", "op": "set", "globals": {"m": [1]}}
		< {}
		> {"session": "s", "code": "def g(a): return [a, n, m, input()]"}
		< {"result": null}
		> {"session": "s", "call": "g", "input": [null], "stdin": "typed"}
		< {"result": [null, 7, [1], "typed"]}
		> {"session": "s", "code": "while True: pass"}
		< {"limit": "steps", "error": {}}
		> {"session": "s", "code": "", "max_steps": 100001}
		< {"error": {"message": "looser than the session's"}}
		> {"session": "s", "code": "", "files": {}}
		< {"error": {"message": "opened without it"}}
		> {"session": "s", "op": "open"}
		< {"error": {"message": "open already"}}
		> {"session": "s", "op": "close"}
		< {}
		> {"session": "s", "code": ""}
		< {"error": {"message": "no session \"s\" is open"}}
		> {"session": "t", "op": "open"}
		< {}`},
	{"journals", "", `
		> {"code": "print('once'); print(f())", "tools": [{"name": "f"}], "journal": []}
		< {"ask": 1}
		> {"reply": 1, "pause": true}
		< {"stdout": "once\n", "stopped": "paused", "error": {"type": "Paused"}, "pending": [{"entry": 4, "tool": "f", "args": [], "kwargs": {}, "in_flight": false}]}
		> {"code": "print('once'); print(f())", "tools": [{"name": "f"}], "journal": $journal, "answers": [{"entry": 4, "result": 5}]}
		< {"stdout": "5\n", "pending": null}
		> {"op": "replay", "tools": [{"name": "f"}], "journal": $journal}
		< {"stdout": "once\n5\n", "journal": null}
		> {"code": "print('another')", "journal": $journal}
		< {"error": {"type": "JournalError"}}
		> {"code": "", "journal": [], "store": true}
		< {"ask": 2}
		> {"reply": 2, "error": {"message": "the disk is full"}}
		< {"error": {"type": "JournalError", "message": "the disk is full"}}
		> {"code": "import os\nwhile True: os.urandom(1000)", "journal": [], "max_journal": "8KiB"}
		< {"limit": "journal", "error": {}}`},
	{"a preloaded session", "--preload=tool.py", `
		> {"op": "open", "session": "s", "globals": {"n": 3}}
		< {}
		> {"op": "eval", "session": "s", "code": "area(n)"}
		< {"result": {"area": 6}}
		> {"code": "area(f())", "snippet": true, "tools": [{"name": "f"}], "files": {}}
		< {"ask": 1}
		> {"reply": 1, "result": 1}
		< {"result": {"area": 2}}`},
}

func TestConversations(t *testing.T) {
	for _, test := range conversations {
		for _, mode := range []string{"--jobs=1", "--jobs=1 --isolate=auto"} {
			t.Run(test.name+" "+mode, func(t *testing.T) { hold(t, test.dialogue, strings.Fields(mode+" "+test.args)...) })
		}
	}
}

func TestTheConversationsInTheDocs(t *testing.T) {
	page, err := os.ReadFile("../../docs/batches.md")
	require.NoError(t, err)
	dialogues := regexp.MustCompile("(?s)```\n(> .*?)```").FindAllStringSubmatch(string(page), -1)
	require.NotEmpty(t, dialogues)
	for _, dialogue := range dialogues {
		hold(t, dialogue[1])
	}
}

func TestAReplyPassesTheDefaultQueue(t *testing.T) {
	large := fmt.Sprintf(`{"code": "", "stdin": %q}`, strings.Repeat("x", 8<<20))
	hold(t, `
		> {"id": 1, "code": "f()", "tools": [{"name": "f"}]}
		< {"ask": 1}
		> `+large+`
		> `+large+`
		> {"id": 4, "code": ""}
		< {"id": 4, "error": {"type": "Busy", "message": "16 MiB"}}
		> {"reply": 1}
		< {"id": 1}
		< {"line": 2}
		< {"line": 3}`, "--jobs=1")
}
