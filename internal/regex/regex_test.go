package regex

import (
	"errors"
	"math/rand"
	"regexp"
	"strings"
	"testing"

	"github.com/stretchr/testify/assert"
	"github.com/stretchr/testify/require"

	"github.com/gopy/gopy/internal/budget"
)

func find(t *testing.T, m budget.Meter, pattern, subject string) ([]int, error) {
	t.Helper()
	re, err := Compile(m, pattern, true, 0)
	require.NoError(t, err, pattern)
	matcher := re.NewMatcher(m)
	if found, err := matcher.Find(subject, 0, Search, false); !found {
		return nil, err
	}
	return matcher.Spans(), nil
}

func TestWhatGoLacks(t *testing.T) {
	for _, c := range []struct {
		pattern, subject string
		want             []int
	}{
		{`(a+)b\1`, "aaba", []int{1, 4, 1, 2}},
		{`(?<=é)a(?!b)`, "éabéa", []int{6, 7}},
		{`(?>a+)a`, "aaa", nil},
		{`(?:ab)*+b`, "ababb", []int{0, 5}},
		{`(<)?a(?(1)>|!)`, "<a!", []int{1, 3, -1, -1}},
		{`(a*)*b`, "aab", []int{0, 3, 2, 2}},
		{`(?i)ſ+`, "xsS", []int{1, 3}},
		{`a$`, "a\n", []int{0, 1}},
	} {
		got, err := find(t, budget.Unlimited{}, c.pattern, c.subject)
		require.NoError(t, err)
		assert.Equal(t, c.want, got, c.pattern)
	}
}

// Where no repeated part can be empty, Go's regexp finds the same match.
func TestAgreesWithGo(t *testing.T) {
	rng := rand.New(rand.NewSource(1))
	pick := func(options ...string) string { return options[rng.Intn(len(options))] }
	for range 3000 {
		var pattern, subject strings.Builder
		for range 3 {
			pattern.WriteString(pick("a", "é", ".", "[^a]", "(a|ab)", "(b+é?)", "(?:(a)|b)") + pick("", "*", "+", "?", "*?", "+?", "{2}", "{1,2}?"))
			subject.WriteString(pick("a", "ab", "é", "bb") + pick("", "a", "b"))
		}
		got, err := find(t, budget.Unlimited{}, pattern.String(), subject.String())
		require.NoError(t, err)
		require.Equal(t, regexp.MustCompile(pattern.String()).FindStringSubmatchIndex(subject.String()), got, "%s in %s", &pattern, &subject)
	}
}

func TestErrors(t *testing.T) {
	for pattern, want := range map[string]Error{
		`é(a`:      {BadSyntax, "missing ), unterminated subpattern", 1},
		`a**`:      {BadSyntax, "multiple repeat", 2},
		`[z-a]`:    {BadSyntax, "bad character range z-a", 1},
		`(?<=a+)`:  {BadSyntax, "look-behind requires fixed-width pattern", -1},
		`a(?i)`:    {BadSyntax, "global flags not at the start of the expression", 1},
		`(?a)(?u)`: {BadFlags, "ASCII and UNICODE flags are incompatible", -1},

		strings.Repeat("(", MaxNesting+1): {TooDeep, "maximum recursion depth exceeded: groups nest more than 500 deep", -1},
	} {
		_, err := Compile(budget.Unlimited{}, pattern, true, 0)
		assert.Equal(t, &want, err)
	}
}

var errSpent = errors.New("spent")

type smallMeter struct{ steps, bytes int }

func (m *smallMeter) Spend(n int) error  { return take(&m.steps, n) }
func (m *smallMeter) Charge(n int) error { return take(&m.bytes, n) }

func take(left *int, n int) error {
	if *left -= n; *left < 0 {
		return errSpent
	}
	return nil
}

func TestTheMeterStopsMatching(t *testing.T) {
	_, err := find(t, &smallMeter{steps: 1 << 16, bytes: 1 << 30}, `(a*)*\1b`, strings.Repeat("a", 22))
	require.ErrorIs(t, err, errSpent)
	_, err = find(t, &smallMeter{steps: 1 << 30, bytes: 1 << 16}, `(a|ab)*c`, strings.Repeat("a", 5000))
	require.ErrorIs(t, err, errSpent)
}

func BenchmarkLogLine(b *testing.B) {
	re, err := Compile(budget.Unlimited{}, `(\d+(?:\.\d+){3}) \S+ \[([^\]]+)\] "(GET|POST) (\S+)"`, true, 0)
	require.NoError(b, err)
	m := re.NewMatcher(budget.Unlimited{})
	for b.Loop() {
		if found, _ := m.Find(`192.0.2.1 - [10/Oct/2024:13:00:07] "POST /api/v1/items"`, 0, Match, false); !found {
			b.Fatal("no match")
		}
	}
}
