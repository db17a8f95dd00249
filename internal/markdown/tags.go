package markdown

import (
	"regexp"
	"strings"
	"sync"

	"github.com/gopy/gopy/internal/ucd"
)

// A Part is what a model's tags say of the text between them.
type Part uint8

// The parts.
const (
	Unmarked Part = iota
	Reasoning
	Answer
)

type tag struct {
	part    Part
	closing bool
}

func (t tag) endsReasoning() bool { return t.part == Reasoning && t.closing }

// tagPattern matches <name attribute="value">, </name>, a special token such as <|end|>, and the
// other brackets in which some models put their reasoning.
var tagPattern = sync.OnceValue(func() *regexp.Regexp {
	return regexp.MustCompile(`<\|channel\|>(?:analysis|final)<\|message\|>|<(?:/?[A-Za-z][\w:-]*(?:\s[^<>]*)?|[|｜][\w▁]+[|｜])>|\[/?THINK\]|◁/?think▷`)
})

func parseTag(text string) tag {
	if channel, ok := strings.CutPrefix(text, "<|channel|>"); ok && channel != "" {
		return tag{Reasoning, strings.HasPrefix(channel, "final")}
	}
	name := firstWord(ucd.ToLower(strings.Trim(text, "<|｜>[]◁▷")))
	closing := strings.HasPrefix(name, "/") || strings.HasPrefix(name, "end_of_")
	for _, prefix := range [...]string{"/", ":", "begin_of_", "end_of_"} { // A colon ends a namespace.
		if _, rest, found := strings.Cut(name, prefix); found {
			name = rest
		}
	}
	switch name {
	case "think", "thinking", "thought", "thoughts", "reasoning", "scratchpad":
		return tag{Reasoning, closing}
	case "answer", "final_answer", "solution":
		return tag{Answer, closing}
	}
	return tag{Unmarked, closing}
}

const space = " \t\r\n"

func isBlank(text string) bool { return strings.TrimLeft(text, space) == "" }

// addTagged takes a line, which its tags divide into lines of their own.
func (s *scanner) addTagged(text string) {
	for text != "" && len(s.containers) <= maxDepth {
		before, t, after, found := s.cutTag(text)
		if !found {
			s.addLine(text)
			return
		}
		if !isBlank(before) {
			s.addLine(before + "\n")
		}
		s.addTag(t)
		text = after
	}
}

// cutTag splits a line at its first tag that is markup, and is not code or a mention in prose.
func (s *scanner) cutTag(text string) (before string, t tag, after string, found bool) {
	content := strings.TrimLeft(text, space)
	margin := len(text) - len(content)
	indent, _ := (&line{text: text[:margin] + "\n"}).peek()
	verbatim := s.leaf == fenced || s.leaf == html || indent >= codeIndent && s.leaf != paragraph
	for from := 0; strings.ContainsAny(text[from:], "<[◁"); {
		span := tagPattern().FindStringIndex(text[from:])
		if span == nil {
			break
		}
		start, end := from+span[0], from+span[1]
		before, t, after = text[:start], parseTag(text[start:end]), strings.TrimLeft(text[end:], space)
		leads := start == margin
		trails := after == "" || after[0] == '<' || strings.HasPrefix(after, "```") || strings.HasPrefix(after, "~~~")
		_, isHTML := startsHTML(text[start:end])
		switch {
		case t.endsReasoning() && s.part == Reasoning: // Even where a draft has left its fence open.
			found = leads || trails || !verbatim && !strings.HasSuffix(before, "`")
		case s.leaf == fenced:
			found = from == 0 && s.closesFence(strings.Trim(before, space))
		case verbatim || isHTML:
		case leads:
			found = trails || t.part != Unmarked
		default:
			found = trails && (t.part != Reasoning || t.closing) && !strings.HasPrefix(content, "<!")
		}
		if found {
			return before, t, after, true
		}
		from = end
	}
	return "", tag{}, "", false
}

func (s *scanner) addTag(t tag) {
	switch {
	case t.endsReasoning() && !s.reasoned: // The opening tag was in the prompt.
		for i := range s.blocks {
			s.blocks[i].Part = Reasoning
		}
		s.part = Unmarked
	case t.part == Unmarked, t.part == Answer && s.part == Reasoning:
	case !t.closing:
		s.part = t.part
	case t.part == s.part:
		s.part = Unmarked
	}
	if t.part != Unmarked {
		s.open(paragraph, 0)
	} else if s.leaf == noLeaf || s.leaf == indented {
		s.leaf = paragraph
	}
	s.reasoned, s.afterTag = s.reasoned || t.part == Reasoning, true
}
