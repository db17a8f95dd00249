package xmlparse

import (
	"errors"
	"fmt"
	"math/rand/v2"
	"strings"
	"testing"
	"unicode/utf16"

	"github.com/stretchr/testify/require"

	"github.com/gopy/gopy/internal/longtest"
)

var errSpent = errors.New("spent")

// A recorder logs events, takes the identifier of an external entity for its text, and is a meter
// that fails at one call.
type recorder struct {
	p            *Parser
	log          []string
	text         string
	calls, limit int
	steps, bytes int
}

func (r *recorder) Spend(steps int) error {
	r.steps += steps
	if r.calls++; r.calls == r.limit {
		return errSpent
	}
	return nil
}

func (r *recorder) Charge(bytes int) error {
	r.bytes += bytes
	return r.Spend(0)
}

func (*recorder) Wants(e Event) bool                  { return e != Default }
func (*recorder) Encoding(string) (*[256]rune, error) { return new([256]rune), nil }

func (r *recorder) Handle(e Event, args []Arg) error {
	if e == Characters {
		r.text += args[0].Text
		return nil
	}
	r.log, r.text = append(r.log, fmt.Sprint(r.text, e, args, r.p.Attributes, r.p.Position)), ""
	if e != ExternalEntity {
		return nil
	}
	outer := r.p
	child, err := outer.Child(r, args[0].Kind != Absent)
	if err == nil {
		r.p = child
		err = child.Feed(r, r, args[2].Text, true)
		r.p = outer
	}
	return err
}

func (r *recorder) parse(options Options, data string, size int) (err error) {
	for r.p = New(options); data != "" && err == nil; data = data[min(size, len(data)):] {
		err = r.p.Feed(r, r, data[:min(size, len(data))], false)
	}
	if err == nil {
		err = r.p.Feed(r, r, "", true)
	}
	r.log = append(r.log, fmt.Sprint(err, r.p.Position))
	return err
}

func mutant(rng *rand.Rand) string {
	samples := []string{
		"<?xml version='1.0' encoding='ISO-8859-1'?>\r\n<a xmlns='u' xmlns:p='v' p:b='&lt; é'>x]\r\n&#233;<![CDATA[]]]><!--c\r--><?p q?></a>\r\n",
		`<!DOCTYPE a [<!ENTITY e "t<b/>"><!ENTITY % p "<!ELEMENT a (b|(c,d+)?)*>">%p;<!ENTITY x SYSTEM "<c/>">]><a>&e;&x;😀</a>`,
		`<!DOCTYPE a SYSTEM "<![IGNORE[x]]><!ENTITY % q 'v'><![INCLUDE[<!ENTITY e '%q;'>]]>" [<!ATTLIST a x (u|v) "u"><!NOTATION n PUBLIC "x">]><a y="&e;"/>`,
	}
	const bytes = "<>&;%\"' :]\r\n[-?!#(|*x1=/\x00\xc3\xa9\xef\xf0\xff"
	s := samples[rng.IntN(len(samples))]
	for range rng.IntN(4) {
		i, c, j := rng.IntN(len(s)+1), rng.IntN(len(bytes)), rng.IntN(len(s)+1)
		s = [...]string{s[:i] + bytes[c:c+1] + s[i:], s[:i] + s[min(i+1, len(s)):], s[:i] + s[j:], s[:i], "\ufeff" + s}[rng.IntN(5)]
	}
	if rng.IntN(4) > 0 {
		return s
	}
	var wide []byte
	for _, u := range utf16.Encode([]rune(s)) {
		wide = append(wide, byte(u), byte(u>>8))
	}
	return string(wide[:max(len(wide)-rng.IntN(4), 0)])
}

func TestCutsAndStopsChangeNothing(t *testing.T) {
	for seed := range longtest.Seeds(t, 3) {
		rng := rand.New(rand.NewPCG(uint64(seed), 0))
		for range 1000 {
			data, options := mutant(rng), Options{Namespaces: rng.IntN(2) == 0, Defer: rng.IntN(2) == 0, ParameterEntities: rng.IntN(3)}
			var whole, cut recorder
			require.Equal(t, whole.parse(options, data, len(data)), cut.parse(options, data, 1+rng.IntN(3)), "%q", data)
			require.Equal(t, whole.log, cut.log, "%q", data)
			stopped := recorder{limit: 1 + rng.IntN(whole.calls+1)}
			if err := stopped.parse(options, data, len(data)); stopped.limit <= whole.calls {
				require.Error(t, err, "%q", data)
			}
		}
	}
}

func TestALargeTokenInSmallPiecesIsLinear(t *testing.T) {
	steps := func(n int) int {
		var r recorder
		require.NoError(t, r.parse(Options{Defer: true}, "<a b='"+strings.Repeat("x", n)+"'/>", 16))
		return r.steps
	}
	require.Less(t, steps(1<<20), 20*steps(1<<16))
}

// deaf is a sink that wants no event.
type deaf struct{ Sink }

func (deaf) Wants(Event) bool { return false }

func TestTextThatIsWrittenOnceIsPaidForAtEachUse(t *testing.T) {
	const uses = 100
	long := strings.Repeat("u", 1<<16)
	cost := func(data string) (r recorder) {
		require.NoError(t, New(Options{Namespaces: true}).Feed(&r, deaf{}, data, false))
		return r
	}
	for _, c := range []struct{ start, use string }{
		{"<a xmlns='" + long + "'>", "<b/>"},
		{"<a xmlns:p='" + long + "'>", "<b p:c=''/>"},
		{"<!DOCTYPE a [<!ATTLIST a xmlns:p CDATA '" + long + "'>]>", "<a>"},
	} {
		require.Greater(t, cost(c.start+strings.Repeat(c.use, uses)).bytes, uses*len(long), c.use)
	}
	attributes := func(n int) int {
		return cost("<!DOCTYPE a [<!ATTLIST " + long + strings.Repeat(" b ID #IMPLIED", n) + ">").steps
	}
	require.Greater(t, attributes(uses), 10*attributes(1))
}
