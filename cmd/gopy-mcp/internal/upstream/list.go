package upstream

import (
	"cmp"
	"context"
	"encoding/json"
	"fmt"
	"slices"

	"github.com/modelcontextprotocol/go-sdk/mcp"

	"github.com/gopy/gopy/internal/budget"
)

// These bound one server's list, and so one whose pages never end.
const (
	maxTools     = 5000
	maxListBytes = 16 << 20
	maxName      = 256
)

// A Tool is as its server describes it.
type Tool struct {
	Name, Title, Description  string
	InputSchema, OutputSchema json.RawMessage
}

// listTools returns the tools of every page, in order of name and without repeats.
func listTools(ctx context.Context, session *mcp.ClientSession) (tools []Tool, err error) {
	ctx, cancel := context.WithTimeoutCause(ctx, answerLimit, errSilent)
	defer cancel()
	size, seen := 0, map[string]bool{}
	for cursor := ""; !seen[cursor]; {
		seen[cursor] = true
		text, err := verbatim(ctx, session.ListTools, &mcp.ListToolsParams{Cursor: cursor})
		if size += len(text); size > maxListBytes {
			return nil, fmt.Errorf("its list of tools exceeds the limit of %s", budget.FormatBytes(maxListBytes))
		}
		var page struct {
			Tools      []Tool
			NextCursor string
		}
		if err == nil {
			err = json.Unmarshal(text, &page)
		}
		if err != nil {
			return nil, cmp.Or(context.Cause(ctx), err)
		} else if tools, cursor = append(tools, page.Tools...), page.NextCursor; max(len(tools), len(seen)) > maxTools {
			return nil, fmt.Errorf("its list exceeds the limit of %d tools or pages", maxTools)
		}
	}
	if slices.ContainsFunc(tools, func(tool Tool) bool { return len(tool.Name) > maxName }) {
		return nil, fmt.Errorf("the name of a tool exceeds the limit of %d bytes", maxName)
	}
	tools = slices.DeleteFunc(tools, func(tool Tool) bool { return tool.Name == "" })
	slices.SortStableFunc(tools, func(a, b Tool) int { return cmp.Compare(a.Name, b.Name) })
	return slices.CompactFunc(tools, func(a, b Tool) bool { return a.Name == b.Name }), nil
}
