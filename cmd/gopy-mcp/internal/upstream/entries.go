// Package upstream is a client of the MCP servers whose tools a script may call.
package upstream

import (
	"bytes"
	"encoding/json"
	"errors"
	"fmt"
	"io"
	"maps"
	"os"
	"path/filepath"
	"regexp"
	"slices"

	"golang.org/x/text/encoding/unicode"
	"golang.org/x/text/transform"

	"github.com/gopy/gopy/internal/budget"
)

// An Entry says how to reach a server: by its Command, or at its URL.
type Entry struct {
	Name string `json:"-"`

	Command string
	Args    []word
	Env     map[string]word
	Cwd     string

	URL, Type string
	Headers   map[string]word

	Disabled bool

	lineage string // The value of lineageVariable for its process.
}

// A word is a string, for which people also write a number or a boolean.
type word string

func (w *word) UnmarshalJSON(data []byte) error {
	if bytes.ContainsAny(data[:1], `"[{n`) {
		return json.Unmarshal(data, (*string)(w))
	}
	*w = word(data)
	return nil
}

const (
	maxFile = 16 << 20
	// lineageVariable lists the files that led to a process. A client's own file names gopy-mcp too, which would
	// otherwise start itself without end.
	lineageVariable = "GOPY_MCP_LINEAGE"
)

// Load returns the entries of an mcpServers file that are not disabled, in order of name.
func Load(path string) ([]Entry, error) {
	data, err := readText(path)
	if err != nil {
		return nil, err
	}
	var file struct{ MCPServers map[string]json.RawMessage }
	data = blank(trailingCommas, blank(comments, data))
	err = json.Unmarshal(data, &file)
	if fault, ok := errors.AsType[*json.SyntaxError](err); ok {
		return nil, fmt.Errorf("%s:%d: %w", path, 1+bytes.Count(data[:fault.Offset], []byte("\n")), err)
	} else if err != nil || file.MCPServers == nil {
		return nil, fmt.Errorf(`%s: want an object such as {"mcpServers": {"NAME": {"command": "..."}}}`, path)
	}
	absolute, err := filepath.Abs(path)
	if err != nil {
		return nil, err
	}
	lineage := os.Getenv(lineageVariable)
	if slices.Contains(filepath.SplitList(lineage), absolute) {
		return nil, fmt.Errorf("%s: this process is itself one of its servers", path)
	}
	var entries []Entry
	for _, name := range slices.Sorted(maps.Keys(file.MCPServers)) {
		entry := Entry{Name: name, lineage: lineage + string(filepath.ListSeparator) + absolute}
		if err := json.Unmarshal(file.MCPServers[name], &entry); err != nil {
			return nil, fmt.Errorf("%s: the server %q: %w", path, name, err)
		} else if !entry.Disabled {
			entries = append(entries, entry)
		}
	}
	return entries, nil
}

// Editors allow these in a configuration. Each matches a string too, so as to pass over it.
var (
	comments       = regexp.MustCompile(`(?s)"(?:[^"\\]|\\.)*"|(//[^\n]*|/\*.*?\*/)`)
	trailingCommas = regexp.MustCompile(`(?s)"(?:[^"\\]|\\.)*"|(,)\s*[]}]`)
)

// blank puts spaces in place of what the pattern's group matches, and keeps the lines.
func blank(pattern *regexp.Regexp, data []byte) []byte {
	for _, match := range pattern.FindAllSubmatchIndex(data, -1) {
		for i := match[2]; i < match[3]; i++ {
			if data[i] != '\n' {
				data[i] = ' '
			}
		}
	}
	return data
}

// readText returns a file as UTF-8, by its BOM if it has one.
func readText(path string) ([]byte, error) {
	file, err := os.Open(path)
	if err != nil {
		return nil, err
	}
	defer file.Close() //nolint:errcheck // It was only read.
	data, err := io.ReadAll(io.LimitReader(transform.NewReader(file, unicode.BOMOverride(transform.Nop)), maxFile+1))
	if len(data) > maxFile {
		return nil, fmt.Errorf("%s exceeds the limit of %s", path, budget.FormatBytes(maxFile))
	}
	return data, err
}
