package fuzz

import (
	"bytes"
	"context"
	"encoding/json"
	"fmt"
	"math/rand/v2"
	"os"
	"os/exec"
	"path/filepath"
	"regexp"
	"strconv"
	"strings"
	"testing"

	"github.com/stretchr/testify/require"
	"go.yaml.in/yaml/v3"

	"github.com/gopy/gopy"
	"github.com/gopy/gopy/internal/longtest"
	"github.com/gopy/gopy/internal/tuning"
)

// A grammar, from testdata/grammars, generates programs that end and whose output depends on no
// address or str's hash. A capital letter that stands alone is a symbol. N is a number not used before, and a
// line that is just S is a block of statements, each of which prints the exception that ends it.
type grammar struct {
	name    string
	Prelude string
	Frames  []frame
	// What each symbol may become: a leaf at any depth, and a form only above the last.
	Leaves, Forms map[string][]string
}

// A frame is the text around a program's statements, with what some symbols mean inside it.
type frame struct {
	Text    string
	Symbols map[string]string
}

func grammars(t testing.TB) (all []grammar) {
	paths, err := filepath.Glob("testdata/grammars/*")
	require.NoError(t, err)
	require.NotEmpty(t, paths)
	for _, path := range paths {
		data, err := os.ReadFile(path)
		require.NoError(t, err)
		g, decoder := grammar{name: strings.TrimSuffix(filepath.Base(path), ".yaml")}, yaml.NewDecoder(bytes.NewReader(data))
		decoder.KnownFields(true)
		require.NoError(t, decoder.Decode(&g), path)
		all = append(all, g)
	}
	return all
}

var placeholder = regexp.MustCompile(`\b[A-Z]\b`)

type generator struct {
	grammar
	frame
	*rand.Rand
	source  strings.Builder
	numbers int
}

func (g grammar) generate(seed uint64) string {
	random := rand.New(rand.NewPCG(seed, 0))
	gen := generator{grammar: g, frame: g.Frames[random.IntN(len(g.Frames))], Rand: random}
	gen.lines(gen.Text, "", 3, 8)
	return g.Prelude + gen.source.String()
}

func (g *generator) pick(symbol string, depth int) string {
	from := g.Forms[symbol]
	if from == nil || depth <= 0 || g.IntN(3) == 0 {
		from = g.Leaves[symbol]
	}
	return from[g.IntN(len(from))]
}

func (g *generator) expand(form string, depth int) string {
	return placeholder.ReplaceAllStringFunc(form, func(symbol string) string {
		if symbol == "N" {
			g.numbers++
			return strconv.Itoa(g.numbers)
		}
		if meaning, ok := g.Symbols[symbol]; ok {
			return meaning
		}
		return g.expand(g.pick(symbol, depth), depth-1)
	})
}

// lines writes a form of several lines, whose blocks have that many statements.
func (g *generator) lines(form, indent string, depth, statements int) {
	for line := range strings.Lines(form) {
		margin, isBlock := strings.CutSuffix(strings.TrimRight(line, "\n"), "S")
		if !isBlock || strings.TrimSpace(margin) != "" {
			fmt.Fprintln(&g.source, indent+g.expand(strings.TrimRight(line, "\n"), 2))
			continue
		}
		for range statements {
			fmt.Fprintf(&g.source, "%stry:\n", indent+margin)
			g.lines(g.pick("S", depth-1-g.IntN(2)), indent+margin+" ", depth-1, 1+g.IntN(2))
			fmt.Fprintf(&g.source, "%sexcept Exception as e: print(type(e).__name__, e)\n", indent+margin)
		}
	}
}

func output(t *testing.T, source string, noShortcuts any) string {
	var out strings.Builder
	_, err := gopy.Run(context.WithValue(t.Context(), tuning.NoShortcuts{}, noShortcuts), "a.py", source, gopy.Config{Stdout: &out})
	require.NoError(t, err, source)
	return out.String()
}

// The oracle reads programs and writes their outputs, each as a line of JSON.
const oracle = `
import contextlib, io, json, sys
for line in sys.stdin:
    with contextlib.redirect_stdout(io.StringIO()) as out:
        exec(json.loads(line), {"__name__": "__main__"})
    print(json.dumps(out.getvalue()), flush=True)
`

func TestGeneratedProgramsMatchCPython(t *testing.T) {
	python := os.Getenv("GOPY_ORACLE")
	if python == "" {
		t.Skip("GOPY_ORACLE does not name a CPython 3.13")
	}
	for _, g := range grammars(t) {
		t.Run(g.name, func(t *testing.T) {
			command := exec.CommandContext(t.Context(), python, "-X", "utf8", "-S", "-W", "ignore", "-c", oracle)
			command.Stderr = os.Stderr
			in, err := command.StdinPipe()
			require.NoError(t, err)
			out, err := command.StdoutPipe()
			require.NoError(t, err)
			require.NoError(t, command.Start())
			programs, outputs := json.NewEncoder(in), json.NewDecoder(out)
			for seed := range longtest.Seeds(t, 1000) {
				source, want := g.generate(uint64(seed)), ""
				require.NoError(t, programs.Encode(source))
				got := output(t, source, nil)
				require.NoError(t, outputs.Decode(&want), source)
				if want != got {
					t.Fatalf("%s\n%s", strings.TrimPrefix(source, g.Prelude), firstDifference(want, got))
				}
			}
			require.NoError(t, in.Close())
			require.NoError(t, command.Wait())
		})
	}
}

// firstDifference shows where two outputs part, since all that follows differs too.
func firstDifference(want, got string) string {
	a, b, at := strings.Split(want, "\n"), strings.Split(got, "\n"), 0
	for at < min(len(a), len(b)) && a[at] == b[at] {
		at++
	}
	from := func(lines []string) string { return strings.Join(lines[at:min(at+5, len(lines))], "\n") }
	return fmt.Sprintf("After:\n%s\nCPython:\n%s\ngopy:\n%s", strings.Join(a[max(at-5, 0):at], "\n"), from(a), from(b))
}
