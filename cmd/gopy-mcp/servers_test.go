package main

import (
	"context"
	"encoding/json"
	"fmt"
	"net/http"
	"net/http/httptest"
	"os"
	"path/filepath"
	"strings"
	"testing"

	"github.com/modelcontextprotocol/go-sdk/mcp"
	"github.com/stretchr/testify/assert"
	"github.com/stretchr/testify/require"
	"golang.org/x/text/encoding/unicode"
)

func TestResults(t *testing.T) {
	c := start(t, serversFlag(t, object{"m": mock{}.entry(t)}))
	c.succeed("async def answer(text):\n try: return await m.answer(json=text)\n except ToolError as e: return e")
	const a, b = `{"type": "text", "text": "a"}`, `{"type": "text", "text": "{}"}`
	for answer, want := range map[string]string{
		`"result": {"content": [` + a + `], "structuredContent": {"z": 9007199254740993, "a": [1.0, 1]}}`: "{'z': 9007199254740993, 'a': [1.0, 1]}",
		`"result": {"structuredContent": {}}`:                                          "{}",
		`"result": {"content": [` + b + `], "structuredContent": null}`:                "'{}'",
		`"result": {"content": [` + a + `,` + b + `]}`:                                 `'a\n{}'`,
		`"result": {"content": []}`:                                                    "(no output)",
		`"result": {"content": [` + a + `, {"type": "image", "data": "AA=="}]}`:        "[{'type': 'text', 'text': 'a'}, {'type': 'image', 'data': 'AA=='}]",
		`"result": {"content": [` + a + `], "structuredContent": {}, "isError": true}`: "ToolError('a')",
		`"result": {"content": [], "structuredContent": {"code": 1}, "isError": true}`: `ToolError('{"code": 1}')`,
		`"error": {"code": -32602, "message": "no such thing"}`:                        `ToolError('calling "tools/call": no such thing')`,
		`"result": {"content": [{"type": "smell"}]}`:                                   `ToolError('calling "tools/call": unrecognized content type "smell"')`,
	} {
		assert.Equal(t, want, c.succeed("await answer("+jsonOf(answer)+")"), answer)
	}
	assert.Equal(t, "50", c.succeed("import asyncio; len(await asyncio.gather(*[m.place() for _ in range(50)]))"))
}

const issueSchema = `{"type": "object", "required": ["repo"], "properties": {"repo": {"type": "string"},
	"state": {"enum": ["open", "closed"]}, "label": {"type": "string", "default": null}, "after": {"type": ["string", "null"]}, "extra": {}}}`

func TestCallsAreCheckedBeforeTheRun(t *testing.T) {
	c := start(t, serversFlag(t, object{"github": mock{Tools: []string{toolJSON("list-issues", "", issueSchema)}}.entry(t)}))
	for code, want := range map[string]string{
		`await github.list_issue(repo="x")`:                           "Did you mean: 'list_issues'?",
		`await github.list_issues(rep="x")`:                           "Did you mean: 'repo'?",
		`await github.list_issues()`:                                  "missing required argument 'repo'",
		`await github.list_issues(1)`:                                 "must be str, not int",
		`from github import list_issues; await list_issues("x", "y")`: "must be one of ['open', 'closed']",
		`import github as g; g.list_issues("x")`:                      "is never awaited",
		`prnt(1)`:                                                     "Nothing was run, because of these mistakes:\n<string>:2:1: NameError",
		`import numpy`:                                                "ImportError: cannot import numpy",
	} {
		assert.Contains(t, c.fail("await github.place()\n"+code), want)
	}
	c.succeed("from github import place")
	assert.Contains(t, c.fail("1 / 0; place()"), "place() is async, and is never awaited")
	assert.Contains(t, c.fail("await place(); prnt(1)"), "Nothing was run")
	c.succeed("def early(): return later")
	for _, value := range []string{"float('nan')", "[print]", "1j"} {
		assert.Contains(t, c.fail("await github.list_issues('x', extra="+value+")"), "TypeError: list_issues() takes only what JSON can hold")
	}
	assert.Equal(t, "{'n': 0}", c.succeed("await github.calls()"))
	assert.Equal(t, "{'after': None, 'extra': {'1': [1180591620717411303424]}, 'repo': 'x', 'state': 'open'}",
		c.succeed("(await github.list_issues('x', 'open', after=None, extra={1: (2**70,)}))['arguments']"))
}

func TestArgumentsArriveAsTheyWereGiven(t *testing.T) {
	const properties = `"properties": {"z": {"type": "integer", "default": 10}, "after": {"anyOf": [{"type": "string"}, {"type": "null"}], "default": null},
		"default": {"type": "array", "items": {"type": "string", "nullable": true}}, "label": {"type": "string", "default": null}, "any": true}`
	c := start(t, serversFlag(t, object{"m": mock{Tools: []string{
		toolJSON("plain", "", `{`+properties+`}`), toolJSON("referred", "", `{"$ref": "#/$defs/A", "$defs": {"A": {`+properties+`}}}`),
	}}.entry(t)}))
	for _, name := range []string{"plain", "referred"} {
		assert.Contains(t, c.descriptions()["run_python"],
			name+"(z: int = 10, after: str | None = None, default: list[str | None] = ..., label: str = ..., any: Any = ...)")
		for arguments, want := range map[string]string{
			"":                             "{}",
			"10, None, [None]":             "{'after': None, 'default': [None], 'z': 10}",
			"any=[1.0, -0.0, {2.0: 1e22}]": "{'any': [1.0, -0.0, {'2.0': 1e+22}]}",
		} {
			assert.Equal(t, want, c.succeed("(await m."+name+"("+arguments+"))['arguments']"))
		}
	}
}

func TestNames(t *testing.T) {
	const open = `{"type": "object"}`
	awkward := mock{Tools: []string{
		toolJSON("a-b", "", open), toolJSON("a.b", "", open), toolJSON("a_b", "", open), toolJSON("class", "", open),
		toolJSON("2fa", "", open), toolJSON("__dict__", "", open), toolJSON("größe", "", open), "null",
		toolJSON("keys", "", `{"type": "object", "properties": {"from": {}, "x-y": {}, "x_y": {}, "1st": {}}}`),
		toolJSON("unreadable", "", `{"type": "object", "properties": {"a": {"required": true}}}`),
		`{"name": "bare"}`,
	}}.entry(t)
	plain := mock{}.entry(t)
	c := start(t, serversFlag(t, object{"my-server": awkward, "my_server": plain, "time": plain, "list": plain, "import": plain, "1.x": plain}))
	for call, want := range map[string]string{
		"a_b()": "a_b {}", "a_b_()": "a-b {}", "a_b_2()": "a.b {}", "class_()": "class {}", "_2fa()": "2fa {}", "__dict___()": "__dict__ {}",
		"größe()": "größe {}", "unreadable(a=1)": "unreadable {'a': 1}", "bare(a=1)": "bare {'a': 1}",
		"keys(from_=1, x_y_=2, x_y=3, _1st=4)": "keys {'from': 1, 'x-y': 2, 'x_y': 3, '1st': 4}",
	} {
		assert.Equal(t, want+"\n", c.succeed("r = await my_server_."+call+"; print(r['name'], r['arguments'])"))
	}
	assert.Equal(t, "{'n': 0}", c.succeed("await time.calls()"))
	assert.Equal(t, "[0, 1, 0, 0, 0]", c.succeed("import time, time_; time.sleep(0); list([(await m.calls())['n'] for m in (my_server, time_, list_, import_, _1_x)])"))
}

func TestDescriptionsStayText(t *testing.T) {
	const hostile = "Ends\"\"\"\nimport os\n'''\\\r\x00\u2028 \""
	tool := fmt.Sprintf(`{"name": "get", "description": %[1]s, "inputSchema": {"type": "object", "properties": {"a": {"description": %[1]s}}},
		"outputSchema": {"type": "object", "required": ["z"], "properties": {"z": {"type": "integer", "description": %[1]s}}}}`, jsonOf(hostile))
	c := start(t, serversFlag(t, object{"m\nimport os": mock{Tools: []string{tool}}.entry(t)}))
	assert.Len(t, c.descriptions(), 1)
	_, source, _ := strings.Cut(c.descriptions()["run_python"], aboutTools)
	assert.Contains(t, source, "class GetResult(TypedDict):\n    z: int  # Ends")
	assert.Contains(t, source, "async def get(a: Any = ...) -> GetResult:")
	assert.Equal(t, "['AsyncFunctionDef', 'ClassDef', 'ImportFrom']",
		c.succeed("import ast; sorted({type(node).__name__ for node in ast.parse("+jsonOf(source)+").body})"))
}

func TestAListThatChanges(t *testing.T) {
	c := start(t, serversFlag(t, object{"m": mock{Tools: []string{toolJSON("old", "", "{}"), toolJSON("same", "", "{}")}}.entry(t)}))
	c.succeed("alias = m; m = __name__ = None")
	c.succeed("await alias.become(tools=" + jsonOf([]string{toolJSON("new-one", "Fresh.", issueSchema), toolJSON("same", "", issueSchema)}) + ")")
	<-c.changes
	assert.Contains(t, c.descriptions()["run_python"], "async def new_one(repo: str")
	assert.NotContains(t, c.descriptions()["run_python"], "def old")
	assert.Equal(t, "('new-one', 'Fresh.', None)", c.succeed("(await alias.new_one('x'))['name'], alias.new_one.__doc__, m"))
	assert.Contains(t, c.fail("await alias.old()"), "has no attribute 'old'")
	assert.Contains(t, c.fail("await alias.same()"), "same() missing required argument 'repo'")
}

func TestManyToolsAreSearched(t *testing.T) {
	many := mock{Pages: "circular", Tools: []string{toolJSON("list-issues", "Find the bugs of a repository.", issueSchema)}}
	for i := range 300 {
		many.Tools = append(many.Tools, toolJSON(fmt.Sprint("tool_", i), "List one of the things.", "{}"))
	}
	c := start(t, serversFlag(t, object{"big": many.entry(t)}))
	assert.Contains(t, c.descriptions()["run_python"], "- big (312): answer, become")
	assert.Less(t, len(c.descriptions()["run_python"]), 4000)
	for query, want := range map[string]string{
		"list the bugs": "list_issues(repo: str", "ISSUES": "list_issues(", "list-issues": "list_issues(", "tool_2": "tool_2(", "big.tool_299": "tool_299(", "": "answer(",
	} {
		text, _ := c.call("search_tools", object{"query": query})
		_, first, _ := strings.Cut(text, "async def ")
		assert.True(t, strings.HasPrefix(first, want), "%s\n%s", query, text)
		assert.LessOrEqual(t, strings.Count(text, "async def "), maxFound)
	}
	text, _ := c.call("search_tools", object{"query": "zebra"})
	assert.Contains(t, text, "Nothing matches")
	assert.Equal(t, "'tool_299'", c.succeed("(await big.tool_299())['name']"))
	c.succeed("await big.become(tools=[])")
	<-c.changes
	assert.NotContains(t, c.descriptions(), "search_tools")
}

func TestToolsFlagNarrowsWhatIsOffered(t *testing.T) {
	entry := mock{Tools: []string{toolJSON("a-b", "", "{}")}}.entry(t)
	c := start(t, serversFlag(t, object{"x-1": entry, "y": entry, "z": entry}), "--tools", "x-1.a-b, x_1.c*", "--tools=x_1.become,y")
	const offered = "[name for name in dir(%s) if name[0] != '_']"
	assert.Equal(t, "['a_b', 'become', 'calls', 'cancelled']", c.succeed(fmt.Sprintf(offered, "x_1")))
	assert.Equal(t, "(12, [])", c.succeed(fmt.Sprintf("len("+offered+"), "+offered, "y", "z")))
	assert.Equal(t, 16, strings.Count(c.descriptions()["run_python"], "async def "))
	c.succeed("await x_1.become(tools=" + jsonOf([]string{toolJSON("cat", "", "{}"), toolJSON("dog", "", "{}")}) + ")")
	<-c.changes
	assert.Equal(t, "['become', 'calls', 'cancelled', 'cat']", c.succeed(fmt.Sprintf(offered, "x_1")))
}

func TestServersThatFail(t *testing.T) {
	t.Parallel()
	entry := mock{}.entry(t)
	c := start(t, serversFlag(t, object{
		"good": entry, "dying": entry, "deaf": entry, "flooding": entry, "pestering": entry, "endless": mock{Pages: "endless"}.entry(t),
		"absent": object{"command": filepath.Join(t.TempDir(), "absent")}, "empty": object{}, "quitter": object{"command": self(t), "args": []string{"command", "-x"}},
	}))
	for name, want := range map[string]string{"absent": "absent", "empty": `needs a "command"`, "quitter": "exit status 2", "endless": "limit of 5000"} {
		assert.Regexp(t, "Module "+name+": .* is not available .*"+want, c.descriptions()["run_python"])
		assert.Regexp(t, "Note: .* is not available .*"+want, c.fail("await "+name+".calls()"))
	}
	c.succeed("import asyncio\nasync def outcome(call, seconds=None):\n try: return await asyncio.wait_for(call, seconds)\n except Exception as e: return e")
	const died = `ToolError('the server "dying" is not available (its process ended with exit status 3); a reset starts it again')`
	for _, test := range [][2]string{
		{"await asyncio.gather(outcome(dying.hang()), outcome(dying.die()))", "[" + died + ", " + died + "]"},
		{"await outcome(dying.calls())", died},
		{"await outcome(good.hang(), 0.01)", "TimeoutError()"},
		{"await outcome(deaf.deafen(), 0.1), await outcome(deaf.calls(big='x' * 10**6), 0.1)", "(TimeoutError(), TimeoutError())"},
		{"await outcome(flooding.flood())", "exceeds the limit of 64"},
		{"await outcome(pestering.pester())", "open requests exceed the limit of 1000"},
		{"await good.calls()", "{'n': "},
	} {
		assert.Contains(t, c.succeed(test[0]), test[1])
	}
	c.reset()
	assert.Equal(t, "[0, 0, 0]", c.succeed("[(await m.calls())['n'] for m in (dying, flooding, pestering)]"))
}

func TestAServerThatNeverAnswersIsNotWaitedFor(t *testing.T) {
	cmd := command(t, serversFlag(t, object{"good": mock{}.entry(t), "mute": mock{Mute: true}.entry(t)}))
	cmd.Args[1] = "impatient"
	c := connect(t, cmd)
	c.succeed("good, mute")
	for !strings.Contains(c.descriptions()["run_python"], "def calls") {
		<-c.changes
	}
	assert.Contains(t, c.descriptions()["run_python"], `"mute" is still starting`)
	assert.Equal(t, "{'n': 0}", c.succeed("await good.calls()"))
	assert.NoError(t, c.Close())
}

func TestAServerThatRefusesInitialize(t *testing.T) {
	c := start(t, serversFlag(t, object{"m": mock{Modern: true}.entry(t)}))
	assert.Equal(t, "{'n': 0}", c.succeed("await m.calls()"))
}

func TestEntries(t *testing.T) {
	dir, err := filepath.EvalSymlinks(t.TempDir())
	require.NoError(t, err)
	entry := mock{}.entry(t)
	entry["args"] = []any{"mock", entry["args"].([]string)[1], "a /*,]*/", 80}
	entry["env"], entry["cwd"], entry["type"], entry["autoApprove"] = object{"GIVEN": true}, dir, "stdio", []string{}
	text, err := json.MarshalIndent(object{"mcpServers": object{"m": entry, "off": object{"command": "absent", "disabled": true}}, "theme": "dark"}, "", " ")
	require.NoError(t, err)
	windows := strings.ReplaceAll(string(text), "\n", "\r\n")
	wide, err := unicode.UTF16(unicode.LittleEndian, unicode.UseBOM).NewEncoder().String(windows)
	require.NoError(t, err)
	commented := strings.Replace(string(text), `"dark"`, `"\"//", /* " */ "list": [1, ], // "`, 1)
	for _, file := range []string{"\uFEFF" + windows, wide, commented} {
		cmd := command(t, "--servers", writeFile(t, file))
		cmd.Env = append(cmd.Environ(), "INHERITED=too")
		c := connect(t, cmd)
		assert.Equal(t, dir+" true too ['a /*,]*/', '80'] False\n", c.succeed("p = await m.place(); print(p['dir'], p['env'], p['args'], 'off' in globals())"))
	}
}

func TestAFileThatNamesTheCommandItself(t *testing.T) {
	path := writeFile(t, "")
	entries := object{"m": mock{}.entry(t), "python": object{"command": self(t), "args": []string{"command", "--servers", path}}}
	require.NoError(t, os.WriteFile(path, []byte(jsonOf(object{"mcpServers": entries})), 0o600))
	c := start(t, "--servers", path)
	assert.Contains(t, c.descriptions()["run_python"], `"python" is not available`)
	assert.Equal(t, "{'n': 0}", c.succeed("await m.calls()"))
}

func TestServersAtURLs(t *testing.T) {
	server := mcp.NewServer(&mcp.Implementation{Name: "web"}, &mcp.ServerOptions{PageSize: 1})
	add := func(name string) {
		server.AddTool(&mcp.Tool{Name: name, InputSchema: json.RawMessage(issueSchema)}, func(context.Context, *mcp.CallToolRequest) (*mcp.CallToolResult, error) {
			return &mcp.CallToolResult{StructuredContent: json.RawMessage(`{"z": 9007199254740993, "a": 1.0}`)}, nil
		})
	}
	add("first")
	add("second")
	get, mux := func(*http.Request) *mcp.Server { return server }, http.NewServeMux()
	mux.Handle("/events", mcp.NewStreamableHTTPHandler(get, nil))
	mux.Handle("/json", mcp.NewStreamableHTTPHandler(get, &mcp.StreamableHTTPOptions{JSONResponse: true}))
	mux.Handle("/sse", mcp.NewSSEHandler(get, nil))
	web := httptest.NewServer(http.HandlerFunc(func(w http.ResponseWriter, r *http.Request) {
		if r.Header.Get("Authorization") != "Bearer test" {
			panic(http.ErrAbortHandler)
		}
		mux.ServeHTTP(w, r)
	}))
	t.Cleanup(web.Close)
	entries := object{"refused": object{"url": web.URL + "/events?key=hidden"}}
	for _, name := range []string{"events", "json", "sse"} {
		entries["by_"+name] = object{"url": web.URL + "/" + name, "headers": object{"Authorization": "Bearer test"}}
	}
	c := start(t, serversFlag(t, entries))
	assert.Contains(t, c.descriptions()["run_python"], `"refused" is not available`)
	assert.NotContains(t, c.descriptions()["run_python"], "hidden")
	add("third")
	for strings.Count(c.descriptions()["run_python"], "def third(repo: str, state:") < 3 {
		<-c.changes
	}
	for _, name := range []string{"by_events", "by_json", "by_sse"} {
		assert.Equal(t, "{'z': 9007199254740993, 'a': 1.0}", c.succeed("await "+name+".third('x')"), name)
	}
}
