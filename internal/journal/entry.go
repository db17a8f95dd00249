// Package journal records all that crosses the wall of a run, and replays it. It knows no Python value.
//
// A Log holds the entries. A Cursor belongs to one session: it answers from the entries for as long as they
// last, and from then on asks the host and appends. docs/journals.md describes the format, which is frozen.
//
// What a script means to do is in one strict order, the spine: calls into the session, calls of tools, waits, and
// changes to files. What depends on the sizes of buffers, or on how the library is written, is kept out of it, each
// kind in a lane of its own, so that another release can replay the same journal.
package journal

import (
	"bytes"
	"encoding/json"
	"errors"
	"fmt"
	"strconv"
	"strings"
	"unicode/utf8"
)

// Version is that of the format.
const Version = 1

// A Kind says what an entry records.
type Kind string

// The first entry.
const kindHeader Kind = "journal"

// The kinds of the spine.
const (
	kindCell Kind = "cell" // The host calls into the session.
	kindEnd  Kind = "end"  // That call ends.
	kindCall Kind = "call" // The script calls a tool, or makes a change that cannot be made twice.
	kindLand Kind = "land" // It learns that async calls have ended.
	kindWait Kind = "wait" // A wait ends, and a thread has its turn.
	kindDo   Kind = "do"   // A file was changed in a way that can be repeated.
)

// The kinds that say what has become of a call. They may stand anywhere after it.
const (
	kindStart  Kind = "start"  // It is in flight, after being queued or paused.
	kindPause  Kind = "pause"  // It is to be made again.
	kindReturn Kind = "return" // It has ended.
)

// The kinds that have lanes.
const (
	kindAsk     Kind = "ask" // A question about a file.
	kindRead    Kind = "read"
	kindWrite   Kind = "write"
	kindClose   Kind = "close" // Only if it failed.
	kindClock   Kind = "clock"
	kindEntropy Kind = "entropy"
)

// An Entry is one event. Its kind says which of the fields it has.
type Entry struct {
	// N is its place, from 1.
	N    int  `json:"n"`
	Kind Kind `json:"kind"`

	Version  int       `json:"version,omitempty"`
	Settings *Settings `json:"settings,omitempty"`

	Op   string `json:"op,omitempty"`
	Name Text   `json:"name,omitempty"`
	// Call, Cell and File each name an earlier entry. Of is the number of a function or of an iterator.
	Call int `json:"call,omitempty"`
	Cell int `json:"cell,omitempty"`
	File int `json:"file,omitempty"`
	Of   int `json:"of,omitempty"`

	Source Text            `json:"source,omitempty"`
	Form   string          `json:"form,omitempty"` // How the source was given.
	Entry  Text            `json:"entry,omitempty"`
	Last   bool            `json:"last,omitempty"`
	Stdin  bool            `json:"stdin,omitempty"`
	Limits map[string]Int  `json:"limits,omitempty"`
	Args   json.RawMessage `json:"args,omitempty"`
	Kwargs json.RawMessage `json:"kwargs,omitempty"`
	Queued bool            `json:"queued,omitempty"`

	Calls []int `json:"calls,omitempty"`
	Polls Int   `json:"polls,omitempty"`
	Turn

	Mode   string `json:"mode,omitempty"`
	At     Int    `json:"at,omitempty"`
	Size   int    `json:"size,omitempty"`
	Digest string `json:"digest,omitempty"`
	Data   Text   `json:"data,omitempty"`
	Nanos  []Int  `json:"nanos,omitempty"`

	Value   json.RawMessage `json:"value,omitempty"`
	Error   *Failure        `json:"error,omitempty"`
	Raised  Text            `json:"raised,omitempty"`
	Stop    *Stop           `json:"stop,omitempty"`
	Dropped bool            `json:"dropped,omitempty"`
}

// marshal is json.Marshal, but leaves the signs of HTML alone.
func marshal(v any) []byte {
	var b bytes.Buffer
	encoder := json.NewEncoder(&b)
	encoder.SetEscapeHTML(false)
	if err := encoder.Encode(v); err != nil {
		panic(fmt.Sprintf("journal: %v", err)) // Only this package's own types get here.
	}
	return bytes.TrimSuffix(b.Bytes(), []byte("\n"))
}

// unmarshal is json.Unmarshal, but refuses a key that it does not know, and takes an integer that is spelled as a float.
func unmarshal(data []byte, v any) error {
	err := unmarshalExactly(data, v)
	if _, isMistyped := errors.AsType[*json.UnmarshalTypeError](err); isMistyped || errors.Is(err, errNotInteger) {
		var floats any
		if json.Unmarshal(data, &floats) == nil {
			return unmarshalExactly(marshal(floats), v)
		}
	}
	return err
}

var errNotInteger = errors.New("a number is not an integer of 64 bits")

func unmarshalExactly(data []byte, v any) error {
	decoder := json.NewDecoder(bytes.NewReader(data))
	decoder.DisallowUnknownFields()
	return decoder.Decode(v)
}

// A Text holds any bytes. It is stored as a string if it is UTF-8 without a NUL, which databases refuse.
type Text string

type armored struct {
	Base64 []byte `json:"base64"`
}

func (t Text) isPlain() bool {
	return utf8.ValidString(string(t)) && !strings.Contains(string(t), "\x00")
}

func (t Text) stored() any {
	if t.isPlain() {
		return string(t)
	}
	return armored{[]byte(t)}
}

// MarshalJSON implements json.Marshaler.
func (t Text) MarshalJSON() ([]byte, error) { return marshal(t.stored()), nil }

// UnmarshalJSON implements json.Unmarshaler.
func (t *Text) UnmarshalJSON(data []byte) error {
	if !bytes.HasPrefix(data, []byte("{")) {
		return json.Unmarshal(data, (*string)(t))
	}
	var a armored
	err := unmarshal(data, &a)
	*t = Text(a.Base64)
	return err
}

// maxExact is the largest integer that a reader of JSON which has only floats keeps.
const maxExact = 1<<53 - 1

// An Int is stored as a number up to maxExact, and beyond that as a string.
type Int int64

// MarshalJSON implements json.Marshaler.
func (n Int) MarshalJSON() ([]byte, error) {
	if -maxExact <= n && n <= maxExact {
		return strconv.AppendInt(nil, int64(n), 10), nil
	}
	return fmt.Appendf(nil, `"%d"`, n), nil
}

// UnmarshalJSON implements json.Unmarshaler.
func (n *Int) UnmarshalJSON(data []byte) error {
	parsed, err := strconv.ParseInt(strings.Trim(string(data), `"`), 10, 64)
	if *n = Int(parsed); err != nil {
		return errNotInteger
	}
	return nil
}

// maxShown is how much of a name or of some arguments a message shows.
const maxShown = 120

func abridge(text string) string {
	if len(text) > maxShown {
		text = text[:maxShown] + "..."
	}
	return strings.ToValidUTF8(text, "\uFFFD")
}

// describe says what an entry stands for, in a message.
func (e *Entry) describe() string {
	name := abridge(string(e.Name))
	switch e.Kind {
	case kindCell:
		return strings.TrimSpace(fmt.Sprintf("%s %s", e.Op, name)) + describeSource(string(e.Source)) + describeArguments(e)
	case kindEnd:
		if e.Stop != nil {
			return "a stop (" + abridge(string(e.Stop.Message)) + ")"
		} else if e.Raised != "" {
			return "an uncaught " + abridge(string(e.Raised))
		}
		return "the end of the run"
	case kindCall:
		return "a call of " + name + describeArguments(e)
	case kindLand:
		return "the end of an async call"
	case kindWait:
		return "a wait"
	case kindAsk, kindDo:
		return strings.TrimSpace(fmt.Sprintf("%s of %s %s", e.Op, name, e.Mode)) + describeArguments(e)
	case kindRead:
		return "a read of " + name
	case kindWrite:
		return "a write to " + name
	}
	return "a reading of the " + string(e.Kind)
}

func describeSource(source string) string {
	if source == "" {
		return ""
	}
	return fmt.Sprintf(" with %d bytes of source (%s)", len(source), Digest([]byte(source))[:8])
}

func describeArguments(e *Entry) (text string) {
	for _, part := range [...]json.RawMessage{e.Args, e.Kwargs} {
		if part != nil {
			text += " " + abridge(string(part))
		}
	}
	return text
}
