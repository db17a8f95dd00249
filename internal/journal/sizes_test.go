package journal

import (
	"runtime"
	"strings"
	"testing"

	"github.com/stretchr/testify/assert"
)

func TestATextThatCannotFitIsNotSpelledOut(t *testing.T) {
	const limit = 1 << 20
	long := strings.Repeat("\x01", limit-100)
	appending := func(e Entry) func() error {
		return func() error { return new(Log).append(&e, -1, Sink{Limit: limit}) }
	}
	for name, attempt := range map[string]func() error{
		"a value":         func() error { _, err := Encode([]any{long}, limit, nil); return err },
		"a class's name":  appending(Entry{Raised: Text(long)}),
		"a script's name": appending(Entry{Stop: &Stop{Where: Text(long)}}),
		"a tool's error":  appending(Entry{Error: &Failure{Message: Text(long)}}),
	} {
		var before, after runtime.MemStats
		runtime.ReadMemStats(&before)
		err := attempt()
		runtime.ReadMemStats(&after)
		assert.Equal(t, Full(limit), err, name)
		assert.Less(t, after.TotalAlloc-before.TotalAlloc, uint64(limit), name)
	}
}

func TestLeastSizeIsNeverTooMuch(t *testing.T) {
	for _, text := range []Text{"", "plain", "é\u2028", "\b\f\n\r\t", "\x01\x1f\x7f", "\x01\x01\x01\x01\x01\x01\x00", "\x01\x01\x01\x01\x01\x01\xff"} {
		assert.LessOrEqual(t, text.leastSize(), int64(len(marshal(text))), "%q", text)
	}
}
