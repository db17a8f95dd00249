package fuzz

import (
	"context"
	"fmt"
	"math/rand/v2"
	"os"
	"os/exec"
	"regexp"
	"strings"
	"testing"

	"github.com/stretchr/testify/require"

	"github.com/gopy/gopy"
	"github.com/gopy/gopy/internal/tuning"
)

// The grammar of generated programs: E is an expression, V a variable, O an operator, and a line
// that is just S a block. Every program ends, and none depends on hashes or addresses.
var (
	atoms = []string{"a", "b", "c", "a", "b", "0", "1", "(-3)", "7", "2.5", "(-0.0)", "9223372036854775807", "(-9223372036854775808)", "True", "None", "'xé'", "[1, 2]", "(3,)"}
	forms = []string{
		"(E O E)", "(E O E)", "(V O V)", "(V O E)", "(E < E <= E)", "(E if E else E)", "(not E)", "(-E)", "[E, *[E]]", "(E, E)", "[E, E, E][E:E]", "[E, E][E]",
		"min(E, E)", "abs(E)", "len(str(E))", "(yield E)", "(yield E)", "(V := E)", "f'{ E!r:>4}'", "{1: E}.get(E)", "(lambda p, q=1: (p, q))(E, q=E)",
		"[i O a for i in range(3) if i != b]", "divmod(E, E)", "(E * 2)", "(E >> 3)", "isinstance(E, int)",
	}
	operators  = []string{"+", "-", "/", "//", "%", "&", "|", "^", "==", "!=", "<", ">=", "and", "or", "in"}
	statements = []string{
		"V = E", "V = E", "V += E", "V, V = E, E", "V, *V = E", "print(E)", "print(E, E)", "yield E",
		"if E:\n S\nelse:\n S", "for V in [E, E]:\n S\n if E: break\nelse:\n S", "try:\n S\nfinally:\n S",
		"match E:\n case [V, *_] if E:\n  S\n case int(a) | str(a) if E: pass\n case _:\n  S",
	}
	placeholder = regexp.MustCompile(`\b[EVO]\b`)
)

type generator struct{ *rand.Rand }

func (g generator) pick(from []string) string { return from[g.IntN(len(from))] }

func (g generator) expand(form string, depth int) string {
	return placeholder.ReplaceAllStringFunc(form, func(symbol string) string {
		switch {
		case symbol == "V":
			return g.pick(atoms[:3])
		case symbol == "O":
			return g.pick(operators)
		case depth == 0 || g.IntN(3) == 0:
			return g.pick(atoms)
		}
		return g.expand(g.pick(forms), depth-1)
	})
}

func (g generator) block(b *strings.Builder, indent string, depth, count int) {
	for range count {
		form := g.pick(statements[:len(statements)-4*max(1-depth, 0)])
		fmt.Fprintf(b, "%stry:\n", indent)
		for line := range strings.SplitSeq(form, "\n") {
			if margin, isBlock := strings.CutSuffix(line, " S"); isBlock {
				g.block(b, indent+"  "+margin, depth-1, 1+g.IntN(2))
			} else {
				fmt.Fprintf(b, "%s %s\n", indent, g.expand(line, 2))
			}
		}
		fmt.Fprintf(b, "%sexcept Exception as e: print(type(e).__name__, e)\n", indent)
	}
}

func generate(seed uint64) string {
	var b strings.Builder
	b.WriteString("def main(a, b, c):\n yield\n")
	generator{rand.New(rand.NewPCG(seed, 0))}.block(&b, " ", 2, 8)
	b.WriteString(" print(a, b, c)\ng = main(5, -2, 0.5)\nnext(g)\ntry:\n for n in range(999): print('yielded', g.send(n % 4))\nexcept StopIteration: pass\n")
	return b.String()
}

func output(t *testing.T, source string, plain any) string {
	var out strings.Builder
	_, err := gopy.Run(context.WithValue(t.Context(), tuning.PlainNodes{}, plain), "a.py", source, gopy.Config{Stdout: &out})
	require.NoError(t, err, source)
	return out.String()
}

func TestGeneratedProgramsMatchCPython(t *testing.T) {
	python := os.Getenv("GOPY_ORACLE")
	if python == "" {
		t.Skip("GOPY_ORACLE does not name a CPython 3.13")
	}
	for seed := range uint64(400) {
		source := generate(seed)
		want, err := exec.CommandContext(t.Context(), python, "-X", "utf8", "-S", "-W", "ignore", "-c", source).Output()
		require.NoError(t, err, source)
		require.Equal(t, string(want), output(t, source, nil), "seed %d", seed)
	}
}
