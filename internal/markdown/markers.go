package markdown

import (
	"regexp"
	"slices"
	"strings"
	"sync"

	"github.com/gopy/gopy/internal/ucd"
)

// These functions take a line without the space at either end.

// cutRun splits text after the leading bytes that are in set.
func cutRun(text, set string) (run, rest string) {
	rest = strings.TrimLeft(text, set)
	return text[:len(text)-len(rest)], rest
}

func startsWithSpace(text string) bool { return text == "" || text[0] == ' ' || text[0] == '\t' }

func firstWord(text string) string {
	for word := range strings.FieldsSeq(text) {
		return word
	}
	return ""
}

func isHeading(text string) bool {
	hashes, rest := cutRun(text, "#")
	return hashes != "" && len(hashes) <= 6 && startsWithSpace(rest)
}

func isUnderline(text string) bool {
	return text != "" && (strings.Trim(text, "=") == "" || strings.Trim(text, "-") == "")
}

func isRule(text string) bool {
	return text != "" && strings.Contains("-*_", text[:1]) && strings.Trim(text, text[:1]+" \t") == "" && strings.Count(text, text[:1]) >= 3
}

// itemMarker returns the width of the list marker that starts text, or 0. To interrupt a
// paragraph, an item must have content and, if it is numbered, be the first.
func itemMarker(text string, interrupts bool) int {
	number, rest := cutRun(text, "0123456789")
	signs := "-+*"
	if number != "" {
		signs = ".)"
	}
	if len(number) > 9 || rest == "" || !strings.Contains(signs, rest[:1]) || !startsWithSpace(rest[1:]) ||
		interrupts && (len(rest) == 1 || number != "" && strings.TrimLeft(number, "0") != "1") {
		return 0
	}
	return len(number) + 1
}

// openingFence returns the fence that starts text, or "", and what follows it.
func openingFence(text string) (fence, info string) {
	if fence, info = cutRun(text, "`"); len(fence) >= 3 && !strings.Contains(info, "`") {
		return fence, info
	}
	if fence, info = cutRun(text, "~"); len(fence) >= 3 {
		return fence, info
	}
	return "", ""
}

type htmlKind struct {
	start *regexp.Regexp
	ends  []string
}

// htmlKinds lists the kinds of CommonMark's HTML blocks that have an end marker. The others,
// which any tag starts and a blank line ends, would swallow the fence after a model's tag.
var htmlKinds = sync.OnceValue(func() []htmlKind {
	return []htmlKind{
		{regexp.MustCompile(`(?i)^<(pre|script|style|textarea)(\s|>|$)`), []string{"</pre>", "</script>", "</style>", "</textarea>"}},
		{regexp.MustCompile(`^<!--`), []string{"-->"}},
		{regexp.MustCompile(`^<\?`), []string{"?>"}},
		{regexp.MustCompile(`^<![A-Za-z]`), []string{">"}},
		{regexp.MustCompile(`^<!\[CDATA\[`), []string{"]]>"}},
	}
})

// startsHTML reports whether text starts an HTML block, and what ends it.
func startsHTML(text string) (ends []string, ok bool) {
	if text[0] != '<' {
		return nil, false
	}
	for _, kind := range htmlKinds() {
		if kind.start.MatchString(text) {
			return kind.ends, true
		}
	}
	return nil, false
}

func endsHTML(text string, ends []string) bool {
	text = ucd.ToLower(text)
	return slices.ContainsFunc(ends, func(end string) bool { return strings.Contains(text, end) })
}
