package gopy_test

import (
	"context"
	"encoding"
	"encoding/json"
	"errors"
	"fmt"
	"math"
	"math/big"
	"net/netip"
	"strings"
	"testing"
	"time"

	"github.com/stretchr/testify/assert"
	"github.com/stretchr/testify/require"

	"github.com/gopy/gopy"
	"github.com/gopy/gopy/sandbox"
)

// Types with marshalers and IsZero methods.
type (
	password    string
	pointerJSON struct{ Secret string }
	pointerText int
	level       int
	jsonInt     int
	textString  string
	textByte    uint8
	hexBytes    []byte
	countedList []string
	countedMap  map[string]int
	twoFaced    struct{ Secret int }
	hiddenKey   struct{ secret int }
	oddIsZero   int
	pointerZero struct{ N int }
	verbatim    string
	failing     struct{}
	failingText int
)

func (password) MarshalJSON() ([]byte, error)      { return []byte(`"***"`), nil }
func (*pointerJSON) MarshalJSON() ([]byte, error)  { return []byte(` {"z": 1, "a": [null]} `), nil }
func (*pointerText) MarshalText() ([]byte, error)  { return []byte("by pointer"), nil }
func (n level) MarshalText() ([]byte, error)       { return fmt.Appendf(nil, "L%d", 9-n), nil }
func (jsonInt) MarshalJSON() ([]byte, error)       { return []byte("true"), nil }
func (textString) MarshalText() ([]byte, error)    { return []byte("<text>"), nil }
func (*textByte) MarshalText() ([]byte, error)     { return []byte("byte"), nil }
func (b hexBytes) MarshalText() ([]byte, error)    { return fmt.Appendf(nil, "%x", []byte(b)), nil }
func (l countedList) MarshalJSON() ([]byte, error) { return json.Marshal(len(l)) }
func (m countedMap) MarshalJSON() ([]byte, error)  { return json.Marshal(len(m)) }
func (*twoFaced) MarshalJSON() ([]byte, error)     { return []byte(`"json"`), nil }
func (twoFaced) MarshalText() ([]byte, error)      { return []byte("text"), nil }
func (hiddenKey) MarshalText() ([]byte, error)     { return []byte("key"), nil }
func (n oddIsZero) IsZero() bool                   { return n%2 != 0 }
func (p *pointerZero) IsZero() bool                { return p.N == 1 }
func (v verbatim) MarshalJSON() ([]byte, error)    { return []byte(v), nil }
func (failing) MarshalJSON() ([]byte, error)       { return nil, errors.New("no") }
func (failingText) MarshalText() ([]byte, error)   { return nil, errors.New("no") }

// Types that embed others.
type (
	base     struct{ A, B int }
	sibling  struct{ A, C int }
	renaming struct {
		X int `json:"A"`
	}
	viaLeft  struct{ base }
	viaRight struct {
		*base
		_ int
	}
	counter int
	chain   struct {
		*chain
		N int
	}
	conflicting struct {
		base
		*sibling
		counter
	}
	tagWins struct {
		base
		renaming
	}
	shadowing struct {
		base
		Xbase int `json:"A"`
	}
	diamond struct {
		viaLeft
		viaRight
	}
	namedEmbedding struct {
		base     `json:"base"`
		*sibling `json:"sibling,omitzero"`
		renaming `json:"-"`
	}
)

func TestValuesCrossAsJSONWouldSendThem(t *testing.T) {
	moment := time.Date(2024, 2, 29, 0, 0, 0, 0, time.UTC)
	const datetime = "datetime.datetime(2024, 2, 29, 0, 0, tzinfo=datetime.timezone.utc)"
	raw := json.RawMessage("[NaN]")
	for name, test := range map[string]struct {
		in   any
		repr string
	}{
		"a redacted field":           {struct{ P password }{"secret"}, "{'P': '***'}"},
		"shadowed by a tag":          {shadowing{base{1, 2}, 3}, "{'B': 2, 'A': 3}"},
		"a tag wins at one depth":    {tagWins{base{1, 2}, renaming{3}}, "{'B': 2, 'A': 3}"},
		"a conflict cancels":         {conflicting{base{1, 2}, &sibling{3, 4}, 5}, "{'B': 2, 'C': 4}"},
		"even with a nil pointer":    {conflicting{base: base{1, 2}}, "{'B': 2}"},
		"one type embedded twice":    {diamond{}, "{}"},
		"a type that embeds itself":  {chain{&chain{N: 1}, 2}, "{'N': 2}"},
		"embedded under a name":      {namedEmbedding{base: base{1, 2}}, "{'base': {'A': 1, 'B': 2}}"},
		"pointer receiver":           {&struct{ P pointerJSON }{}, "{'P': {'z': 1, 'a': [None]}}"},
		"not addressable":            {map[string]pointerJSON{"k": {"s"}}, "{'k': {'Secret': 's'}}"},
		"slices are addressable":     {[]any{[]pointerText{1}, [1]pointerText{1}}, "[['by pointer'], [1]]"},
		"JSON before text":           {[]any{&twoFaced{}, twoFaced{}}, "['json', 'text']"},
		"the declared interface":     {[]encoding.TextMarshaler{&twoFaced{}}, "['text']"},
		"nil marshalers":             {[]json.Marshaler{nil, (*password)(nil)}, "[None, None]"},
		"named containers":           {[]any{hexBytes{255}, countedList(nil), countedMap{"a": 1}, []textByte{1}}, "['ff', 0, 1, ['byte']]"},
		"an address":                 {netip.MustParseAddr("192.0.2.1"), "'192.0.2.1'"},
		"a promoted marshaler":       {struct{ time.Time }{moment}, "'2024-02-29T00:00:00Z'"},
		"keys, in order of text":     {map[level]int{1: 1, 2: 2}, "{'L7': 2, 'L8': 1}"},
		"keys with the same text":    {map[hiddenKey]int{{1}: 1, {2}: 2, {3}: 3}, "{'key': 3}"},
		"keys that do not marshal":   {[]any{map[textString]int{"k": 1}, map[jsonInt]int{2: 1}}, "[{'k': 1}, {2: 1}]"},
		"keys in an interface":       {map[any]int{level(1): 1, password("s"): 2, nil: 3}, "{None: 3, '***': 2, 'L8': 1}"},
		"raw messages":               {[]any{json.RawMessage(nil), &raw}, "[None, [nan]]"},
		"numbers":                    {[]json.Number{"", "1.5", "12"}, "[0, 1.5, 12]"},
		"times":                      {[]any{&moment, []time.Time{moment}}, "[" + datetime + ", [" + datetime + "]]"},
		"a time as a marshaler":      {[]json.Marshaler{&moment}, "[" + datetime + "]"},
		"a time as a key":            {map[time.Time]int{moment: 1}, "{" + datetime + ": 1}"},
		"big ints":                   {[]any{map[*big.Int]int{big.NewInt(1): 2}, []big.Int{*big.NewInt(3)}}, "[{1: 2}, [3]]"},
		"what JSON would not mirror": {[]any{[]int(nil), map[int]int(nil), []byte(nil), math.NaN()}, "[[], {}, b'', nan]"},
		"names": {struct {
			A int `json:"-"`
			B int `json:"-,"`   //nolint:staticcheck // The name is "-" on purpose.
			C int `json:"it's"` //nolint:staticcheck // The name is invalid on purpose.
		}{1, 2, 3}, "{'-': 2, 'C': 3}"},
		"omitempty": {struct {
			A [1]int    `json:",omitempty"`
			B [0]int    `json:",omitempty"`
			C gopy.Func `json:",omitempty"`
			D chan int  `json:",omitempty"`
		}{}, "{'A': [0]}"},
		"omitzero": {struct {
			A, B oddIsZero   `json:",omitzero"`
			C    pointerZero `json:",omitzero"`
			D    *oddIsZero  `json:",omitzero"`
			E    time.Time   `json:",omitzero"`
		}{B: 1, C: pointerZero{1}, E: time.Time{}.In(time.FixedZone("", 60))}, "{'A': 0}"},
		"string": {struct {
			A *int          `json:",string"`
			B string        `json:",string"`
			C password      `json:",string"`
			D float64       `json:",string"`
			E time.Duration `json:",string"`
		}{new(1), "b", "c", math.Inf(1), 0}, `{'A': '1', 'B': '"b"', 'C': '***', 'D': inf, 'E': datetime.timedelta(0)}`},
	} {
		t.Run(name, func(t *testing.T) {
			assert.Equal(t, test.repr, evaluate(t, newSession(t, gopy.Config{Globals: map[string]any{"v": test.in}}), "repr(v)"))
		})
	}
}

func TestFunctionsCrossInFields(t *testing.T) {
	s := newSession(t, gopy.Config{})
	require.NoError(t, s.Set(t.Context(), "v", &struct {
		Host   gopy.Func
		Script *gopy.Function
	}{
		func(context.Context, []any, map[string]any) (any, error) { return 1, nil },
		evaluate(t, s, "lambda: 2").(*gopy.Function),
	}))
	assert.Equal(t, int64(3), evaluate(t, s, "v['Host']() + v['Script']()"))
}

func TestMethodsThatReflectCannotCallHideTheField(t *testing.T) {
	v := struct {
		twoFaced    `json:"a"`
		hiddenKey   `json:"b"` // With two of them, neither MarshalText is promoted.
		pointerZero `json:"c,omitzero"`
	}{twoFaced{1}, hiddenKey{2}, pointerZero{1}}
	assert.Equal(t, "{}", evaluate(t, newSession(t, gopy.Config{Globals: map[string]any{"v": v}}), "repr(v)"))
}

func TestRefusalsSayWhere(t *testing.T) {
	type node struct{ Next *node }
	loop, deep := &node{}, &node{}
	loop.Next = loop
	for range 1000 {
		deep = &node{deep}
	}
	s := newSession(t, gopy.Config{})
	for want, value := range map[string]any{
		"v.F[0]: MarshalJSON of a Go gopy_test.failing failed: no":       struct{ F [1]failing }{},
		"v[3]: MarshalText of a Go gopy_test.failingText failed: no":     map[int]failingText{3: 0},
		"v[0]: MarshalText of a Go gopy_test.failingText failed: no":     []any{map[failingText]int{7: 0}},
		"v[0]: MarshalJSON of a Go gopy_test.verbatim gave invalid JSON": []any{verbatim("{")},
		"v[1]: MarshalJSON of a Go gopy_test.verbatim gave invalid JSON": []any{verbatim("1"), verbatim("NaN")},
		`v["key"]: a Go chan int cannot cross to Python`:                 map[hiddenKey]chan int{{42}: nil},
		`v["***"]: a Go chan int cannot cross to Python`:                 map[any]chan int{password("secret"): nil},
		`v: json: invalid number literal "[]"`:                           json.Number("[]"),
		"v: a NaN cannot be a key":                                       map[any]int{math.NaN(): 1},
		"v.Next: the value contains itself":                              loop,
		".Next.Next: the value is nested deeper than the limit of 1000":  deep,
		"verbatim gave JSON that is nested too deeply":                   verbatim(strings.Repeat("[", 9999) + strings.Repeat("]", 9999)),
	} {
		err := s.Set(t.Context(), "v", value)
		assert.ErrorAs(t, err, new(*gopy.ValueError), want)
		assert.ErrorContains(t, err, want)
	}
}

func TestCrossingStaysInsideTheBudget(t *testing.T) {
	type sparse struct {
		A, B, C, D, E, F, G, H, I, J int `json:",omitempty"`
	}
	large := strings.Repeat("1", 5<<20)
	for name, test := range map[string]struct {
		value  any
		limits sandbox.Limits
		want   string
	}{
		"JSON": {verbatim(`"` + large + `"`), sandbox.Limits{MaxMemory: 4 << 20}, "memory limit"},
		"text": {hexBytes(large), sandbox.Limits{MaxMemory: 4 << 20}, "memory limit"},
		"quoted": {struct {
			S string `json:",string"`
		}{large}, sandbox.Limits{MaxMemory: 4 << 20}, "memory limit"},
		"omitted fields": {make([]sparse, 10_000), sandbox.Limits{MaxSteps: 50_000}, "step"},
	} {
		err := newSession(t, gopy.Config{Limits: test.limits}).Set(t.Context(), "v", test.value)
		assert.ErrorContains(t, err, test.want, name)
	}
}
