package main

import (
	"cmp"
	"context"
	"fmt"
	"math"
	"slices"
	"strings"

	"github.com/modelcontextprotocol/go-sdk/mcp"

	"github.com/gopy/gopy/internal/ucd"
)

const (
	searchName = "search_tools"
	maxFound   = 10
	maxQuery   = 1000
)

type searchArguments struct {
	Query string `json:"query" jsonschema:"Words to look for in names and descriptions, or a name such as module.tool."`
}

func searchTool() *mcp.Tool {
	return &mcp.Tool{
		Name:        searchName,
		Description: "Search the functions that code in run_python can call. Returns the Python stubs of the best matches.",
		Annotations: &mcp.ToolAnnotations{ReadOnlyHint: true},
	}
}

func (s *service) searchTools(ctx context.Context, _ *mcp.CallToolRequest, arguments searchArguments) (*mcp.CallToolResult, any, error) {
	if len(arguments.Query) > maxQuery {
		return nil, nil, fmt.Errorf("the query exceeds the limit of %d bytes", maxQuery)
	}
	offered, limit := s.settled(ctx), s.options.maxResult
	found := search(offered.functions(), arguments.Query)
	if len(found) == 0 {
		return textResult(shorten("Nothing matches. The modules are:\n"+listModules(offered), limit), false), nil, nil
	}
	count := min(len(found), maxFound)
	for count > 1 && len(stubsByModule(found[:count])) > limit {
		count--
	}
	text := shorten(stubsByModule(found[:count]), limit)
	var others []string
	for _, f := range found[count:] {
		others = append(others, f.path())
	}
	if others != nil {
		text += "\n# These match too: " + listNames(others, limit/10) + "\n"
	}
	return textResult(text, false), nil, nil
}

// stubsByModule keeps the order of functions as far as it can.
func stubsByModule(functions []*function) string {
	place := func(f *function) int {
		return slices.IndexFunc(functions, func(other *function) bool { return other.module == f.module })
	}
	return stubs(slices.SortedStableFunc(slices.Values(functions), func(a, b *function) int { return place(a) - place(b) }))
}

// search returns the functions that have any word of the query, the best first. A word counts for more in a name, and
// for less the more functions have it. A query without words finds them all.
func search(functions []*function, query string) []*function {
	query = ucd.ToUpper(strings.TrimSpace(query))
	words := strings.FieldsFunc(query, func(r rune) bool { return r == '_' || !ucd.IsIdentifierPart(r) })
	if len(words) == 0 {
		return functions
	}
	scores := map[*function]float64{}
	names, docs := make([]string, len(functions)), make([]string, len(functions))
	for i, f := range functions {
		names[i], docs[i] = ucd.ToUpper(f.path()+" "+f.listed.Name), ucd.ToUpper(f.listed.Title+" "+f.tool.Doc)
		if slices.ContainsFunc([]string{f.path(), f.name, f.listed.Name}, func(name string) bool { return ucd.EqualFold(name, query) }) {
			scores[f] = math.Inf(1)
		}
	}
	for _, word := range words {
		if len(word) > 3 {
			word = strings.TrimSuffix(word, "S") // So that a plural finds its singular.
		}
		weights := map[*function]float64{}
		for i, f := range functions {
			if strings.Contains(names[i], word) {
				weights[f] = 3
			} else if strings.Contains(docs[i], word) {
				weights[f] = 1
			}
		}
		for f, weight := range weights {
			scores[f] += weight * math.Log1p(float64(len(functions))/float64(len(weights)))
		}
	}
	found := slices.DeleteFunc(slices.Clone(functions), func(f *function) bool { return scores[f] == 0 })
	slices.SortStableFunc(found, func(a, b *function) int { return cmp.Compare(scores[b], scores[a]) })
	return found
}
