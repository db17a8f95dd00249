package main

import (
	"cmp"
	"context"
	"encoding/json"
	"errors"
	"fmt"
	"strings"

	"github.com/modelcontextprotocol/go-sdk/mcp"

	"github.com/gopy/gopy"
	"github.com/gopy/gopy/internal/host/cli"
)

var runSchema = json.RawMessage(`{
	"type": "object",
	"properties": {
		"code": {"type": "string", "description": "Python source. It may be empty with reset."},
		"reset": {"type": "boolean", "description": "First discard all variables and scratch files."}
	},
	"required": ["code"]
}`)

const lostNote = "[The session was lost, and its variables and scratch files are gone. A new one has begun.]"

func (s *service) runPython(ctx context.Context, request *mcp.CallToolRequest) (*mcp.CallToolResult, error) {
	var arguments struct {
		Code  *string
		Reset bool
	}
	if err := json.Unmarshal(request.Params.Arguments, &arguments); err != nil || arguments.Code == nil && !arguments.Reset {
		return textResult(`run_python takes "code", a string, and optionally "reset", a boolean.`, true), nil
	}
	ctx, cancel := context.WithCancel(ctx)
	defer cancel()
	defer context.AfterFunc(s.life, cancel)() // The SDK waits for a request, and does not cancel it.
	if err := s.desk.awaitTurn(ctx, request); err != nil {
		return nil, err
	}
	if arguments.Reset {
		s.python.reset()
		s.startServers()
	}
	code, limit := *cmp.Or(arguments.Code, new("")), s.options.maxResult
	offered, output := s.settled(ctx), &excerpt{limit: limit}
	value, err := s.python.run(ctx, code, offered, output)
	if ctx.Err() != nil {
		return nil, ctx.Err() // Nobody reads this, so a loss is told next time.
	}
	var failure, note string
	if exit, ok := errors.AsType[*gopy.ExitError](err); err != nil && (!ok || exit.Code != 0) {
		failure = s.explain(err) + faultsBehind(code, offered, err)
	}
	if s.python.lost {
		note, s.python.lost = lostNote, false
	}
	text := join(limit, output, excerptOf(value, limit), excerptOf(failure, limit), excerptOf(note, limit))
	if text == "" && arguments.Reset {
		text = "(the session was reset; no output)"
	}
	return textResult(cmp.Or(text, "(no output)"), failure != ""), nil
}

// explain returns the lines that a model reads of an error.
func (s *service) explain(err error) (text string) {
	f := cli.Classify(err)
	if _, ok := errors.AsType[mistakes](err); ok {
		text = "Nothing was run, because of these mistakes:\n" + strings.ReplaceAll(err.Error(), ": cannot import ", ": ImportError: cannot import ") + "\n"
	} else if exit, ok := errors.AsType[*gopy.ExitError](err); ok {
		text = fmt.Sprintf("SystemExit: %s\n", cmp.Or(exit.Message, fmt.Sprint(exit.Code)))
	} else if text = f.Traceback; !f.Shown || text == "" {
		text += f.Error() + "\n"
	}
	if hint := s.options.command.Hint(s.options.Options, err); hint != "" {
		text += "Hint for whoever starts " + commandName + ": " + hint + "\n"
	}
	return text
}

// faultsBehind tells of the servers that the code names and that are down, since their modules may lack its tools.
func faultsBehind(code string, offered catalog, err error) (text string) {
	for _, m := range offered {
		if m.fault != nil && hasWord(code, m.name) && !strings.Contains(err.Error(), m.fault.Error()) {
			text += "Note: " + m.fault.Error() + ".\n"
		}
	}
	return text
}
