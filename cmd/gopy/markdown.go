package main

import (
	"bytes"
	"errors"
	"slices"
	"strings"

	"golang.org/x/text/encoding/unicode"
	"golang.org/x/text/transform"

	"github.com/gopy/gopy"
	"github.com/gopy/gopy/internal/markdown"
	"github.com/gopy/gopy/internal/ucd"
)

// maxMarkdown is far above any model's answer.
const maxMarkdown = 1 << 20

// pythonBlock returns the code block of a Markdown document that is most likely its program.
func pythonBlock(document []byte) ([]byte, error) {
	if len(document) > maxMarkdown {
		return nil, errors.New("the Markdown exceeds the limit of 1 MiB")
	}
	document, _, err := transform.Bytes(unicode.BOMOverride(transform.Nop), document)
	if err != nil {
		return nil, err
	}
	blocks, err := markdown.CodeBlocks(string(document))
	if err != nil {
		return nil, err
	}
	var best []byte
	var bestRank []int
	missing := "the Markdown has no Python code block"
	for _, block := range blocks {
		language, _, _ := strings.Cut(strings.Trim(ucd.ToLower(block.Language), "{.}"), ":")
		tagged := slices.Contains([]string{"python", "python3", "py", "py3"}, language)
		if !tagged && language != "" || len(bytes.TrimSpace(block.Code)) == 0 {
			continue
		}
		if block.Part == markdown.Reasoning {
			missing = "the Markdown has no Python code block outside its reasoning"
		} else if r := rank(block.Code, tagged, block.Part == markdown.Answer); slices.Compare(r, bestRank) > 0 {
			best, bestRank = block.Code, r
		}
	}
	if best == nil {
		return nil, errors.New(missing)
	}
	return best, nil
}

// rank orders blocks: one that is not a transcript first, then a tagged one, one that is marked as
// the answer, one that compiles, one that defines something, and the longest.
func rank(code []byte, tagged, answer bool) []int {
	_, err := gopy.Compile("", string(code))
	lines := append([]byte("\n"), code...)
	defines := slices.ContainsFunc([]string{"def", "async def", "class"}, func(word string) bool {
		return bytes.Contains(lines, []byte("\n"+word+" "))
	})
	r := make([]int, 5, 6)
	for i, good := range [...]bool{!bytes.HasPrefix(bytes.TrimSpace(code), []byte(">>>")), tagged, answer, err == nil, defines} {
		if good {
			r[i] = 1
		}
	}
	return append(r, len(code))
}
