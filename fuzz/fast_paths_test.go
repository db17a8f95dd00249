package fuzz

import (
	"fmt"
	"math/rand/v2"
	"os"
	"os/exec"
	"strings"
	"testing"

	"github.com/stretchr/testify/require"
)

// operations has every form that has a shortcut or a specialised node, applied to many pairs.
const operations = `
import math
class Int(int): pass
class Str(str): pass
VALUES = """0, 1, -1, 7, 255, 2**63 - 1, -2**63, 2**63, 2**64 - 1, 2**64, True, Int(3), 0.0, -2.5, None, '', 'a', ' a b,c ', 'é,ß', '42', Str('s'),
    b'a b', (), (1, 2), ('a', 1), (int, str), [], [3, 1, 2], ['x', 'y'], {}, {1: 2, 'a': 3, (1, 7): 4}, {1, (0, 1)}, int"""
FORMS = """len(a); abs(a); int(a); float(a); str(a) if type(a) is not set else 0; ord(a); chr(a); range(a, b); min(a, b); max(a, b, 3); divmod(a, b)
isinstance(a, b); a.append(b), a; a.pop(), a; a.get(b); a.get(b, 5); a.setdefault(b), a; a.add(b), len(a); a.strip(); a.strip(b); a.lstrip(); a.rstrip(); a.split()
a.split(b); a.lower(); a.upper(); a.join(b); a.startswith(b); a.endswith(b); a[b]; a[b:]; a[:b]; a[1, b]; (a, 1) in b; a in b; a == b; a != b
list(a); sorted(map(repr, set(a))); type(a); math.sqrt(a); math.floor(a); repr(a); '{}'.format(a); [x + y for x, y in zip(a, b)]; [x for x, y in zip(a, b, strict=True)]
(a << 70) % b; (a << 70) * b; (a << 70) - b; (a << 70) >> b; [a] * 2 + b; a + b; a - b; a // 4; a % 8; (a * b + 1) & 0xFFFFFFFFFFFFFFFF if type(a) is type(b) is int else 0; (a << 9 ^ a >> 3) & b; '%s:%d' % (a, b); f'{a:>5}|{b:.1f}'; f'<{a}{b}>'; {'k': a, 'j': b}; {'k': a, 'j': 0, 'k': b}
[x for x in a]; [x for x in a if x]; sum(x for x in a); any(x for x in a); next(x for x in a); sorted(x for x in a); (lambda *r, **k: [*r])(*a)
isinstance(a, (b, str)); a in [1, 'a', None]; a.index(b); a.count(b); a < b; dict(a); dict(a, k=b); a.__delitem__(b); a.real; '%s%r' % (a, b); {}"""
make = eval("lambda: (" + VALUES + ")")
for form in FORMS.replace("\n", "; ").split("; "):
    f = eval(f"lambda a, b: ({form})")
    for i in range(len(make())):
        for j in range(len(make()) if "b" in form.replace("abs", "").replace("lambda", "") else 2):
            try:
                print(form, i, j, f(make()[i], make()[j]))
            except Exception as e:
                print(form, i, j, type(e).__name__, e)
`

var (
	simpleStatements = []string{"yield i", "yield i", "yield i", "log((yield -i))", "i += 1", "log(i)", "yield from inner(i % 3)", "check(i)"}
	loopExits        = []string{"break", "continue", "return i"}
	compounds        = [][]string{
		{"for i in range(3):"}, {"for i in [1, 2, 5]:"}, {"for i in inner(2):"}, {"for i in range(i % 3):", "else:"},
		{"for i in (x + i for x in inner(3)):"}, {"if i % 2:"}, {"if i > 1:", "else:"}, {"try:", "finally:"}, {"try:", "except KeyError:"},
		{"with Logged():"},
	}
)

func writeBlock(r *rand.Rand, b *strings.Builder, indent string, depth int, inLoop bool) {
	for range 1 + r.IntN(2) {
		switch n := r.IntN(10); {
		case n == 0 && inLoop:
			fmt.Fprintf(b, "%sif i == %d: %s\n", indent, r.IntN(3), loopExits[r.IntN(len(loopExits))])
		case n < 4 || depth == 0:
			fmt.Fprintf(b, "%s%s\n", indent, simpleStatements[r.IntN(len(simpleStatements))])
		default:
			for _, header := range compounds[r.IntN(len(compounds))] {
				fmt.Fprintf(b, "%s%s\n", indent, header)
				writeBlock(r, b, indent+" ", depth-1, inLoop || strings.HasPrefix(header, "for"))
			}
		}
	}
}

// controlFlow returns a script that drives random generators by next, send and throw.
func controlFlow(seed uint64) string {
	var b strings.Builder
	b.WriteString(`import sys
def log(v): print(v, repr(sys.exception()), end="; ")
def inner(n):
 for k in range(n): yield k
def check(i):
 if i == 2: raise KeyError(i)
class Logged:
 def __enter__(self): log("enter")
 def __exit__(self, kind, *_): log(kind)
def outer(g): return (yield from g)
def drive(g, other, every):
 try:
  for n in range(9999): log(other(g) if n % every == every - 1 else next(g))
 except (StopIteration, KeyError) as e: print(repr(e))
`)
	for r, i := rand.New(rand.NewPCG(seed, 1)), 0; i < 20; i++ {
		b.WriteString("def main(i):\n yield\n")
		writeBlock(r, &b, " ", 3, false)
		b.WriteString("drive(main(0), next, 2); drive(outer(main(1)), lambda g: g.send(7), 3); drive(main(1), lambda g: g.throw(KeyError), 4)\n")
	}
	return b.String()
}

// The general nodes are the reference, and so is CPython if GOPY_ORACLE names one.
func TestFastPathsAgreeWithGeneralOnesAndCPython(t *testing.T) {
	classes, err := os.ReadFile("testdata/changing_classes.py")
	require.NoError(t, err)
	sources := []string{operations, string(classes)}
	for seed := range uint64(40) {
		sources = append(sources, controlFlow(seed))
	}
	for i, source := range sources {
		got := strings.Split(output(t, source, nil), "\n")
		require.Equal(t, strings.Split(output(t, source, true), "\n"), got, "source %d", i)
		if python := os.Getenv("GOPY_ORACLE"); python != "" {
			want, err := exec.CommandContext(t.Context(), python, "-X", "utf8", "-W", "ignore", "-c", source).Output()
			require.NoError(t, err)
			require.Equal(t, strings.Split(string(want), "\n"), got, "source %d", i)
		}
	}
}
