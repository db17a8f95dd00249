package cli

// This file writes the arguments of a tool as JSON.

import (
	"cmp"
	"encoding/json"
	"errors"
	"fmt"
	"math"
	"math/big"
	"strconv"
	"strings"
	"time"

	"github.com/gopy/gopy"
	"github.com/gopy/gopy/internal/budget"
)

// A toolCall is a call as the host reads it.
type toolCall struct {
	Tool   string `json:"tool"`
	Args   any    `json:"args"`
	Kwargs any    `json:"kwargs"`
}

// newToolCall returns an exception for the script, and null arguments, if a line cannot hold them.
func newToolCall(tool string, args []any, kwargs map[string]any) (toolCall, error) {
	c := &converter{room: maxLine}
	both, err := c.convert([]any{args, kwargs})
	if errors.Is(err, errNoRoom) {
		message := fmt.Sprintf("the arguments of %s() exceed the limit of %s", tool, budget.FormatBytes(maxLine))
		return toolCall{Tool: tool}, &gopy.Exception{Type: "ValueError", Message: message}
	} else if err != nil {
		return toolCall{Tool: tool}, &gopy.Exception{Type: "TypeError", Message: fmt.Sprintf("%s() takes only what JSON can hold, and not %v", tool, err)}
	}
	return toolCall{tool, both.([]any)[0], both.([]any)[1]}, nil
}

// maxIntBits gives about the 4,300 digits at which json.dumps refuses an int. Writing more takes long, and cannot be stopped.
const maxIntBits = 14284

var errNoRoom = errors.New("no room")

// A converter turns values that have crossed from Python into those that package json writes as json.dumps would.
type converter struct {
	room int // For their JSON, in bytes.
}

// convert returns errNoRoom, or an error that names what JSON cannot hold.
func (c *converter) convert(value any) (plain any, err error) {
	switch v := value.(type) {
	case []any:
		items := make([]any, len(v))
		for i := 0; i < len(v) && err == nil; i++ {
			items[i], err = c.convert(v[i])
		}
		return items, cmp.Or(err, c.spend(len("[],")))
	case map[string]any:
		return convertDict(c, v)
	case map[any]any:
		return convertDict(c, v)
	case string:
		return v, c.spend(quotedSize(v) + len(","))
	}
	text, err := scalarText(value)
	return json.RawMessage(text), cmp.Or(err, c.spend(len(text)+len(",")))
}

func (c *converter) spend(bytes int) error {
	if c.room -= bytes; c.room < 0 {
		return errNoRoom
	}
	return nil
}

// quotedSize is about the length of the JSON for text. It stops counting at maxLine.
func quotedSize(text string) int {
	size := len(`""`) + len(text)
	for i := 0; i < len(text) && size <= maxLine; i++ {
		if b := text[i]; b == '"' || b == '\\' || b == '\n' || b == '\r' || b == '\t' {
			size++
		} else if b < ' ' {
			size += len("u0000")
		}
	}
	return size
}

func scalarText(value any) (string, error) {
	switch v := value.(type) {
	case *big.Int:
		if v.BitLen() > maxIntBits {
			return "", errors.New("an int beyond the limit of 4300 digits")
		}
	case time.Duration:
		return scalarText(v.Seconds())
	case float64:
		text := strconv.FormatFloat(v, 'g', -1, 64)
		if math.IsNaN(v) || math.IsInf(v, 0) {
			return "", errors.New("a float that is not finite")
		} else if !strings.ContainsAny(text, ".e") {
			text += ".0"
		}
		return text, nil
	case []byte:
		return "", errors.New("bytes")
	case complex128:
		return "", errors.New("a complex number")
	case *gopy.Function:
		return "", errors.New("a function")
	}
	text, err := json.Marshal(value)
	return string(text), err
}

func convertDict[K comparable](c *converter, entries map[K]any) (_ any, err error) {
	object := make(map[string]any, len(entries))
	for key, item := range entries {
		name, isText := any(key).(string)
		if !isText {
			if name, err = scalarText(key); err != nil {
				return nil, err
			}
			name = strings.Trim(name, `"`)
		}
		if _, taken := object[name]; taken {
			return nil, errors.New("a dict in which two keys have the same text")
		} else if object[name], err = c.convert(item); err != nil {
			return nil, err
		} else if err := c.spend(quotedSize(name) + len(":")); err != nil {
			return nil, err
		}
	}
	return object, c.spend(len("{},"))
}
