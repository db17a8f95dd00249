package main

import (
	"bufio"
	"encoding/json"
	"fmt"
	"os"
	"os/exec"
	"os/signal"
	"strconv"
	"strings"
	"syscall"
	"testing"
	"time"
)

// A mock is a server that is written without the SDK, so that it can do what the SDK would not.
type mock struct {
	// Tools are JSON, and follow those of mockTools. A call of one gives its name and arguments.
	Tools    []string
	Greeting string
	// Pages is "", "endless" or "circular". Each page has three tools.
	Pages string
	// Stubborn outlives its stdin and SIGTERM, and Mute answers nothing.
	Stubborn, Mute bool
	// Modern knows only the protocol that has no initialize. Any other exits unless that comes first.
	Modern bool
}

var mockTools = strings.Fields("answer become calls cancelled deafen die flood hang pester place spawn")

func (m mock) entry(t *testing.T) object {
	return object{"command": self(t), "args": []string{"mock", writeFile(t, jsonOf(m))}}
}

func toolJSON(name, description, schema string) string {
	return fmt.Sprintf(`{"name": %s, "description": %s, "inputSchema": %s}`, jsonOf(name), jsonOf(description), schema)
}

type mockRequest struct {
	ID     json.RawMessage
	Method string
	Params struct {
		Cursor, Name string
		Arguments    json.RawMessage
	}
}

type mockServer struct {
	mock
	path             string
	calls, cancelled int
}

func serveMock(path string) {
	s := &mockServer{path: path}
	text, _ := os.ReadFile(path)
	if err := json.Unmarshal(text, &s.mock); err != nil {
		panic(err)
	}
	if s.Stubborn {
		signal.Ignore(syscall.SIGTERM)
		defer time.Sleep(time.Minute)
	}
	fmt.Println(s.Greeting)
	for decoder, greeted := json.NewDecoder(bufio.NewReader(os.Stdin)), false; ; greeted = true {
		var r mockRequest
		if decoder.Decode(&r) != nil || !greeted && !s.Modern && r.Method != "initialize" {
			return
		} else if outcome := s.handle(&r); outcome != "" && !s.Mute {
			fmt.Printf(`{"jsonrpc": "2.0", "id": %s, %s}`+"\n", r.ID, strings.ReplaceAll(outcome, "\n", " "))
		}
	}
}

func (s *mockServer) handle(r *mockRequest) string {
	switch r.Method {
	case "server/discover":
		return `"result": {"supportedVersions": ["2026-07-28"], "capabilities": {"tools": {}}}`
	case "initialize":
		if s.Modern {
			return `"error": {"code": -32601, "message": "no such method"}`
		}
		return `"result": {"protocolVersion": "2025-06-18", "capabilities": {"tools": {"listChanged": true}}, "serverInfo": {"name": "mock"}}`
	case "notifications/cancelled":
		s.cancelled++
	case "tools/list":
		return s.page(r.Params.Cursor)
	case "tools/call":
		s.calls++
		return s.call(r.Params.Name, r.Params.Arguments)
	}
	return ""
}

func (s *mockServer) page(cursor string) string {
	var all []string
	for _, name := range mockTools {
		all = append(all, toolJSON(name, "", `{"type": "object"}`))
	}
	all = append(all, s.Tools...)
	from, _ := strconv.Atoi(cursor)
	next := strconv.Itoa(from + 3)
	if from+3 >= len(all) {
		next = map[string]string{"endless": next, "circular": "3"}[s.Pages]
	}
	return fmt.Sprintf(`"result": {"tools": [%s], "nextCursor": %q}`, strings.Join(all[min(from, len(all)):min(from+3, len(all))], ","), next)
}

func (s *mockServer) call(name string, arguments json.RawMessage) string {
	var given struct {
		JSON  string
		Tools []string
	}
	_ = json.Unmarshal(arguments, &given)
	structured := func(value any) string { return `"result": {"content": [], "structuredContent": ` + jsonOf(value) + `}` }
	switch name {
	case "answer":
		return given.JSON
	case "become":
		s.Tools = given.Tools
		fmt.Println(`{"jsonrpc": "2.0", "method": "notifications/tools/list_changed"}`)
	case "calls":
		return structured(object{"n": s.calls - 1})
	case "cancelled":
		return structured(object{"n": s.cancelled})
	case "deafen":
		time.Sleep(time.Minute)
	case "die":
		os.Exit(3)
	case "flood":
		return strings.Repeat(" ", 65<<20)
	case "hang":
		return ""
	case "pester":
		for id := range 100_000 {
			fmt.Printf(`{"jsonrpc": "2.0", "id": %d, "method": "ping"}`+"\n", id)
		}
	case "place":
		dir, _ := os.Getwd()
		return structured(object{"dir": dir, "env": os.Getenv("GIVEN") + " " + os.Getenv("INHERITED"), "args": os.Args[3:], "pid": os.Getpid()})
	case "spawn":
		child := exec.Command(os.Args[0], "mock", s.path)
		if err := child.Start(); err != nil {
			panic(err)
		}
		return structured(object{"pid": child.Process.Pid})
	}
	return structured(object{"name": name, "arguments": arguments})
}
