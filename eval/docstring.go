package eval

import (
	"cmp"
	"math"
	"strings"

	"github.com/gopy/gopy/internal/substr"
	"github.com/gopy/gopy/internal/wtf8"
	"github.com/gopy/gopy/object"
)

// cleanDoc strips a docstring's indentation, as CPython's compiler does.
func cleanDoc(t *object.Thread, doc string) (Value, error) {
	defer t.Release(t.Mark())
	doc, err := expandTabs(t, doc)
	if err == nil {
		doc, err = substr.TrimLeft(t, doc, " ")
	}
	if err != nil {
		return Value{}, err
	}
	first, rest, more := strings.Cut(doc, "\n")
	margin, err := docMargin(t, rest)
	if err = cmp.Or(err, t.Charge(len(doc))); err != nil {
		return Value{}, err
	}
	out := append(make([]byte, 0, len(doc)), first...) // A Builder's cost depends on what has run before.
	if more {
		out = append(out, '\n')
	}
	for line := range strings.Lines(rest) {
		if err := t.Spend(1); err != nil {
			return Value{}, err
		}
		// A line that is not blank has the whole margin.
		out = append(out, line[min(margin, len(strings.TrimSuffix(line, "\n"))):]...)
	}
	return t.AdoptStr(out), nil
}

// docMargin returns the least indentation of the lines that are not blank, or 0 if all are.
func docMargin(t *object.Thread, lines string) (int, error) {
	margin := math.MaxInt
	for line := range strings.Lines(lines) {
		text, err := substr.TrimLeft(t, line, " ")
		if err = cmp.Or(err, t.Spend(1)); err != nil {
			return 0, err
		}
		if text != "" && text != "\n" {
			margin = min(margin, len(line)-len(text))
		}
	}
	if margin == math.MaxInt {
		return 0, nil
	}
	return margin, nil
}

func expandTabs(t *object.Thread, doc string) (string, error) {
	if !strings.Contains(doc, "\t") {
		return doc, nil
	}
	out, column := t.NewBuilder(), 0
	for _, r := range wtf8.Runes(doc) {
		if r == '\t' {
			out.Add("        "[column%8:])
		} else {
			out.AddRune(r)
		}
		if column++; r == '\t' || r == '\n' || r == '\r' {
			column = 0
		}
		if out.Err() != nil {
			break
		}
	}
	return object.StringOf(out.View()), out.Err()
}
