package codec

import (
	"crypto/md5"
	"encoding/hex"
	"fmt"
	"io"
	"math/rand/v2"
	"os"
	"strconv"
	"strings"
	"testing"
	"unicode"

	"github.com/stretchr/testify/assert"
	"github.com/stretchr/testify/require"

	"github.com/gopy/gopy/internal/budget"
	"github.com/gopy/gopy/internal/wtf8"
)

// A recording is a line of testdata/digests.txt, which digests_gen.py writes.
type recording struct {
	name, decoded, encoded string
	prefixes, pieces       []string
}

func recordings(t *testing.T) (all []recording, letters []rune) {
	unhex := func(list string) (items []string) {
		for item := range strings.SplitSeq(list, ",") {
			b, err := hex.DecodeString(item)
			require.NoError(t, err)
			items = append(items, string(b))
		}
		return items
	}
	file, err := os.ReadFile("testdata/digests.txt")
	require.NoError(t, err)
	lines := strings.Split(strings.TrimSpace(string(file)), "\n")
	for _, line := range lines[1:] {
		f := strings.Split(line, " ")
		all = append(all, recording{f[0], f[1], f[2], unhex(f[3]), unhex(f[4])})
	}
	require.Len(t, all, strings.Count(charsetList, "names "))
	return all, []rune(unhex(lines[0])[0])
}

func mark(f *Fault) (Repair, error) {
	return Repair{Text: "<" + f.Reason[1:2] + strconv.Itoa(f.Start) + "-" + strconv.Itoa(f.End) + ">", Resume: f.End}, nil
}

// product calls do with each way to add one string of each list to a prefix.
func product(do func(string), prefix string, lists ...[]string) {
	if len(lists) == 0 {
		do(prefix)
		return
	}
	for _, s := range lists[0] {
		product(do, prefix+s, lists[1:]...)
	}
}

func byteRange(first, last int) (all []string) {
	for b := first; b <= last; b++ {
		all = append(all, string([]byte{byte(b)}))
	}
	return all
}

func TestMultibyteDecodersMatchCPython(t *testing.T) {
	all, _ := recordings(t)
	for _, want := range all {
		t.Run(want.name, func(t *testing.T) {
			t.Parallel()
			c, digest := Lookup(want.name), md5.New()
			require.NotNil(t, c)
			decode := func(data string) {
				text, _, err := c.Decode(budget.Unlimited{}, data, true, nil, mark)
				if err != nil {
					require.ErrorIs(t, err, ErrInternal)
					text = "!"
				}
				_, _ = io.WriteString(digest, text+"|")
			}
			product(decode, "", want.prefixes, byteRange(0, 255), append([]string{""}, byteRange(0, 255)...))
			product(decode, "", want.pieces, want.pieces, want.pieces, want.pieces)
			if digits, others := byteRange('0', '9'), byteRange(0x81, 0xFE); want.name == "gb18030" {
				product(decode, "", others, digits, others, digits)
			}
			assert.Equal(t, want.decoded, hex.EncodeToString(digest.Sum(nil)))
		})
	}
}

func TestMultibyteEncodersMatchCPython(t *testing.T) {
	var every, spaced []byte
	for r := range unicode.MaxRune + 1 {
		if every = wtf8.Append(every, r); r < plane {
			spaced = append(wtf8.Append(spaced, r), ' ')
		}
	}
	all, letters := recordings(t)
	for _, want := range all {
		t.Run(want.name, func(t *testing.T) {
			t.Parallel()
			c, digest := Lookup(want.name), md5.New()
			require.NotNil(t, c)
			encode := func(text string, state *State, h Handler) string {
				if state != nil && state.Held != 0 {
					text = string(state.Held) + text
				}
				data, err := c.Encode(budget.Unlimited{}, text, state, h)
				require.NoError(t, err)
				return data
			}
			_, _ = io.WriteString(digest, encode(string(every), nil, ignore))
			_, _ = io.WriteString(digest, encode(string(spaced), nil, EncodeHandler(budget.Unlimited{}, "replace")))
			for _, first := range letters {
				for _, second := range letters {
					var state State
					a, b := encode(string(first), &state, mark), encode(string(second), &state, mark)
					state.Final = true
					_, _ = fmt.Fprintf(digest, "%s|%s|%s", a, b, encode("", &state, mark))
				}
			}
			assert.Equal(t, want.encoded, hex.EncodeToString(digest.Sum(nil)))
		})
	}
}

func TestMultibyteDecodingDoesNotDependOnThePieces(t *testing.T) {
	all, letters := recordings(t)
	random := rand.New(rand.NewPCG(1, 2))
	for _, each := range all {
		c := Lookup(each.name)
		for range 50 {
			text := make([]rune, 12)
			for i := range text {
				text[i] = letters[random.IntN(len(letters))]
			}
			data, err := c.Encode(budget.Unlimited{}, string(text), nil, ignore)
			require.NoError(t, err)
			want, _, err := c.Decode(budget.Unlimited{}, data, true, nil, nil)
			require.NoError(t, err)
			var state State
			got, used := "", 0
			for end := 0; used < len(data); end = min(end+random.IntN(3), len(data)) {
				piece, n, err := c.Decode(budget.Unlimited{}, data[used:end], end == len(data), &state, nil)
				require.NoError(t, err)
				got, used = got+piece, used+n
			}
			require.Equal(t, want, got, each.name)
		}
	}
}

func TestOtherTablesOfXTextAreRefused(t *testing.T) {
	assert.Nil(t, parseCharset("from 1 GBK\ncopy 8140,0,3f\n", nil))
}
