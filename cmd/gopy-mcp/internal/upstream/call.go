package upstream

import (
	"cmp"
	"context"
	"encoding/json"
	"errors"
	"fmt"
	"strings"

	"github.com/modelcontextprotocol/go-sdk/mcp"

	"github.com/gopy/gopy/cmd/gopy-mcp/internal/lines"
)

// Call returns a tool's structured result as a json.RawMessage. Without one, it returns its text as a string, or its
// blocks as a json.RawMessage if they are not all text, or nil if there are none. A result that is an error is an error.
func (s *Server) Call(ctx context.Context, tool string, arguments json.RawMessage) (any, error) {
	s.mu.Lock()
	l, ended, fault := s.link, s.ended, s.fault
	s.mu.Unlock()
	if l == nil {
		return nil, s.Unavailable(fault)
	}
	text, err := verbatim(ctx, l.session.CallTool, &mcp.CallToolParams{Name: tool, Arguments: arguments})
	if err == nil {
		return valueOf(text)
	} else if l.process == nil || !isHangUp(err) && !errors.Is(err, lines.ErrTooLong) && !errors.Is(err, errOwed) {
		return nil, s.withoutURL(err)
	}
	select {
	case <-ended.Done():
	case <-ctx.Done():
	}
	_, fault = s.Tools()
	return nil, s.Unavailable(cmp.Or(fault, err))
}

// Unavailable words a fault from Tools as a sentence about the server.
func (s *Server) Unavailable(fault error) error {
	if errors.Is(fault, errStarting) {
		return fmt.Errorf("the server %q is still starting", s.Name())
	}
	return fmt.Errorf("the server %q is not available (%.500s); a reset starts it again", s.Name(), fault.Error())
}

func valueOf(text json.RawMessage) (any, error) {
	var result struct {
		Content, StructuredContent json.RawMessage
		IsError                    bool
	}
	var blocks []struct{ Type, Text string }
	if err := json.Unmarshal(text, &result); err != nil {
		return nil, err
	} else if result.Content != nil {
		if err := json.Unmarshal(result.Content, &blocks); err != nil {
			return nil, err
		}
	}
	var texts []string
	for _, block := range blocks {
		if block.Type == "text" {
			texts = append(texts, block.Text)
		}
	}
	if string(result.StructuredContent) == "null" {
		result.StructuredContent = nil
	}
	switch joined := strings.Join(texts, "\n"); {
	case result.IsError:
		return nil, errors.New(cmp.Or(joined, string(result.StructuredContent), "the tool failed, and did not say why"))
	case result.StructuredContent != nil:
		return result.StructuredContent, nil
	case len(blocks) == 0:
		return nil, nil
	case len(texts) == len(blocks):
		return joined, nil
	}
	return result.Content, nil
}
