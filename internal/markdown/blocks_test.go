package markdown

import (
	"math/rand/v2"
	"regexp"
	"strings"
	"testing"

	"github.com/stretchr/testify/assert"
	"github.com/stretchr/testify/require"
	"github.com/yuin/goldmark/v2/ast"
	"github.com/yuin/goldmark/v2/parser"
)

// found returns each code block as its language, a bar and its code.
func found(t *testing.T, document string) (shown []string) {
	blocks, err := CodeBlocks(document)
	require.NoError(t, err)
	for _, block := range blocks {
		shown = append(shown, block.Language+"|"+string(block.Code))
	}
	return shown
}

func foundByGoldmark(t *testing.T, document string) (shown []string) {
	source := []byte(document)
	require.NoError(t, ast.Walk(parser.New().Parse(source), func(n ast.Node, entering bool) (ast.WalkStatus, error) {
		if block, ok := n.(*ast.CodeBlock); ok && entering {
			language, _ := block.Language(source)
			shown = append(shown, language+"|"+string(block.Value.Bytes(source)))
		}
		return ast.WalkContinue, nil
	}))
	return shown
}

func TestCodeBlocks(t *testing.T) {
	for document, want := range map[string][]string{
		"```py title\r\na\r\n\r\n```\r\n":         {"py|a\r\n\r\n"},
		"````\n```\n````\n~~~ x\nunclosed":        {"|```\n", "x|unclosed\n"},
		"1. a\n   ```py\n   if b:\n   \tc\n":      {"py|if b:\n\tc\n"},
		"-\t```\n\tif b:\n\t\tc\n\n\td\n":         {"|if b:\n\tc\n\nd\n"},
		">\t\ta\n":                                {"|  a\n"},
		"text\n    more text\n\n    a\n\n\tb\n\n": {"|a\n\nb\n"},
		"<!--\n\n```\na\n```\n-->\n":              nil,
	} {
		assert.Equal(t, want, found(t, document), "%q", document)
	}
}

func TestNestingIsLimited(t *testing.T) {
	assert.Equal(t, []string{"|a\n"}, found(t, strings.Repeat("> ", maxDepth)+"    a"))
	_, err := CodeBlocks(strings.Repeat("- ", 1<<19) + "a")
	assert.EqualError(t, err, "the Markdown exceeds the limit of 100 nested lists and quotes")
}

// After an empty item and a blank line, goldmark closes the item around it too, which CommonMark does not.
var emptyInnerItem = regexp.MustCompile(`[-*.)] +([-*]|\d+[.)])\n\n`)

func TestAgreesWithGoldmark(t *testing.T) {
	prefixes := []string{"", "", " ", "  ", "   ", "    ", "> ", ">", "- ", "* ", "1. ", "2) ", "10.  "}
	texts := []string{
		"", "", "a", "b = 1", "```", "```", "```python", "```` py x", "~~~", "``` `", "# h", "#h", "---", "===", "***",
		"a <b> c", "<!--", "-->", "<pre>", "a </pre> b",
	}
	random := rand.New(rand.NewPCG(1, 2))
	for range 30_000 {
		var b strings.Builder
		for range 1 + random.IntN(8) {
			var line string
			for range random.IntN(3) {
				line += prefixes[random.IntN(len(prefixes))]
			}
			b.WriteString(strings.TrimRight(line+texts[random.IntN(len(texts))], " ") + "\n")
		}
		if !emptyInnerItem.MatchString(b.String()) {
			require.Equal(t, foundByGoldmark(t, b.String()), found(t, b.String()), "%q", b.String())
		}
	}
}
