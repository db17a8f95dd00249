package cli

// This file cuts the input of a batch into lines, and those into fields.

import (
	"bufio"
	"bytes"
	"encoding/json"
	"errors"
	"fmt"
	"io"
	"unicode/utf8"

	"github.com/gopy/gopy/internal/budget"
)

// A line is one line of a batch. If it has exceeded a limit, text is only its start.
type line struct {
	number   int
	text     []byte
	exceeded int64
}

// readLines hands on each line that is not blank.
func readLines(input io.Reader, limit int64, receive func(line)) error {
	reader := bufio.NewReaderSize(input, 64<<10)
	for l := (line{number: 1}); ; {
		part, err := reader.ReadSlice('\n')
		if int64(len(l.text)+len(bytes.TrimRight(part, "\r\n"))) > limit {
			l.exceeded = limit
		} else if l.exceeded == 0 {
			l.text = append(l.text, part...)
		}
		if errors.Is(err, bufio.ErrBufferFull) {
			continue
		} else if err != nil && err != io.EOF {
			return fmt.Errorf("can't read the batch: %w", err)
		}
		if l.text = bytes.TrimSpace(bytes.TrimPrefix(l.text, []byte("\ufeff"))); len(l.text) > 0 || l.exceeded != 0 {
			receive(l)
		}
		if err != nil {
			return nil
		}
		l = line{number: l.number + 1}
	}
}

// fields are those of a line. One that is null is as good as absent.
type fields map[string]json.RawMessage

func (f fields) has(name string) bool { return f[name] != nil && string(f[name]) != "null" }

// fields returns those of the line. With an error, it returns the first if that can be read.
func (l line) fields() (f fields, err error) {
	switch {
	case l.exceeded != 0:
		err = fmt.Errorf("it exceeds the limit of %s", budget.FormatBytes(l.exceeded))
	case !utf8.Valid(l.text):
		err = errors.New("it is not UTF-8")
	case l.text[0] != '{':
		err = errors.New("want a JSON object")
	default:
		if err = json.Unmarshal(l.text, &f); err == nil {
			return f, nil
		}
		err = fmt.Errorf("it is not JSON: %w", err)
	}
	return leadingField(l.text), err
}

func leadingField(text []byte) fields {
	decoder := json.NewDecoder(bytes.NewReader(text))
	if open, _ := decoder.Token(); open != json.Delim('{') {
		return nil
	}
	var value json.RawMessage
	key, _ := decoder.Token()
	if name, ok := key.(string); ok && decoder.Decode(&value) == nil && utf8.Valid(value) {
		return fields{name: value}
	}
	return nil
}

// decode fills a struct, which must have a place for each of the fields.
func (f fields) decode(to any) error {
	text, err := json.Marshal(f)
	if err != nil {
		return err
	}
	return parseStrictly(text, to)
}

// parseStrictly is json.Unmarshal, but refuses a field that it has no place for.
func parseStrictly(value json.RawMessage, to any) error {
	decoder := json.NewDecoder(bytes.NewReader(value))
	decoder.DisallowUnknownFields()
	err := decoder.Decode(to)
	if wrong, ok := errors.AsType[*json.UnmarshalTypeError](err); ok && wrong.Field != "" {
		return fmt.Errorf("its %q cannot be a JSON %s", wrong.Field, wrong.Value)
	} else if ok {
		return fmt.Errorf("a JSON %s is out of place", wrong.Value)
	}
	return err
}

func parseString(value json.RawMessage, to *string) error {
	if json.Unmarshal(value, to) != nil {
		return errors.New("want a string")
	}
	return nil
}

func parseBool(value json.RawMessage, to *bool) error {
	if json.Unmarshal(value, to) != nil {
		return errors.New("want true or false")
	}
	return nil
}
