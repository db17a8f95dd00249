package tools

// This file is for tools that pass their arguments on to another program, as JSON.

import (
	"cmp"
	"context"
	"encoding/json"
	"errors"
	"maps"
	"math"
	"math/big"
	"slices"
	"strings"
	"time"

	"github.com/gopy/gopy/ast"
	"github.com/gopy/gopy/internal/budget"
	"github.com/gopy/gopy/internal/host/crossing"
	"github.com/gopy/gopy/internal/journal"
)

// An Ordered is a gopy.Func that gets its keywords, and each dict of the script's, as a journal.Dict.
type Ordered func(ctx context.Context, args []any, kwargs journal.Dict) (any, error)

// inOrder returns the keywords: first those that the call has named, as it did, and then the rest.
func (s *signature) inOrder(keys map[string]any, named []string) journal.Dict {
	ordered := journal.Dict{}
	for i, name := range slices.Concat(named, slices.Sorted(maps.Keys(keys))) {
		if at := s.named(name); i < len(named) && at >= 0 && !s.params[at].isRest() {
			name = s.params[at].key
		}
		if value, ok := keys[name]; ok {
			ordered = append(ordered, name, value)
			delete(keys, name)
		}
	}
	return ordered
}

// maxIntBits gives about the 4,300 digits at which json.dumps refuses an int. Writing more takes long, and cannot be stopped.
const maxIntBits = 14284

// ErrTooLong is the error of a JSONWriter whose room has run out.
var ErrTooLong = errors.New("too long")

// A JSONWriter writes values that have crossed from Python, as json.dumps would.
type JSONWriter struct {
	Room   int  // For all that it writes, in bytes.
	Base64 bool // It takes bytes.

	out []byte
}

// Marshal returns the JSON, or ErrTooLong, or an error that names what JSON cannot hold.
func (w *JSONWriter) Marshal(value any) (json.RawMessage, error) {
	w.out = nil
	err := w.value(value)
	return w.out, err
}

func (w *JSONWriter) write(text string) error {
	if w.Room -= len(text); w.Room < 0 {
		return ErrTooLong
	}
	w.out = append(w.out, text...)
	return nil
}

func (w *JSONWriter) value(value any) error {
	switch v := value.(type) {
	case []any:
		return w.each("[", len(v), func(i int) error { return w.value(v[i]) }, "]")
	case journal.Dict:
		return w.object(v)
	case map[string]any, map[any]any:
		var pairs journal.Dict
		_, _ = crossing.EachEntry(budget.Unlimited{}, v, func(key, item any) error { pairs = append(pairs, key, item); return nil }) // Nothing fails.
		return w.object(pairs)
	}
	text, err := w.scalar(value)
	return cmp.Or(err, w.write(text))
}

func (w *JSONWriter) each(open string, n int, item func(int) error, end string) error {
	err := w.write(open)
	for i := 0; i < n && err == nil; i++ {
		if i > 0 {
			_ = w.write(",") // The item would not fit either.
		}
		err = item(i)
	}
	return cmp.Or(err, w.write(end))
}

func (w *JSONWriter) object(pairs journal.Dict) error {
	taken := map[string]bool{}
	return w.each("{", len(pairs)/2, func(i int) error {
		name, err := w.scalar(pairs[2*i])
		if !strings.HasPrefix(name, `"`) {
			name = `"` + name + `"`
		}
		if err != nil {
			return err
		} else if taken[name] {
			return errors.New("a dict in which two keys have the same text")
		}
		taken[name] = true
		return cmp.Or(w.write(name+":"), w.value(pairs[2*i+1]))
	}, "}")
}

func (w *JSONWriter) scalar(value any) (string, error) {
	switch v := value.(type) {
	case nil, bool, int64, json.Number, time.Time:
	case string:
		if len(v) > w.Room {
			return "", ErrTooLong
		}
	case []byte:
		if !w.Base64 {
			return "", errors.New("bytes")
		} else if len(v) > w.Room {
			return "", ErrTooLong
		}
	case *big.Int:
		if v.BitLen() > maxIntBits {
			return "", errors.New("an int beyond the limit of 4300 digits")
		}
	case time.Duration:
		return w.scalar(v.Seconds())
	case float64:
		if math.IsNaN(v) || math.IsInf(v, 0) {
			return "", errors.New("a float that is not finite")
		}
		return ast.Repr(v), nil // Go would write 1.0 as 1.
	case complex128:
		return "", errors.New("a complex number")
	default:
		return "", errors.New("a function")
	}
	var text strings.Builder
	encoder := json.NewEncoder(&text)
	encoder.SetEscapeHTML(false)
	err := encoder.Encode(value)
	return strings.TrimSuffix(text.String(), "\n"), err
}
