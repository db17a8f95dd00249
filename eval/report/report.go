// Package report prints exceptions as CPython does: with their tracebacks, source lines,
// carets, chains, groups, notes and suggestions.
package report

import (
	"fmt"
	"math"
	"strings"

	"github.com/gopy/gopy/eval"
	"github.com/gopy/gopy/internal/wtf8"
	"github.com/gopy/gopy/object"
)

const (
	maxGroupWidth = 15
	maxGroupDepth = 10
	// maxRepeats is how often one line is shown in a row.
	maxRepeats = 3
)

type printer struct {
	t     *object.Thread
	out   object.Builder
	seen  map[*object.Exception]bool
	depth int // Of groups.
	// open says that the innermost group's closing rule is still to be printed.
	open bool
}

// Exception returns what CPython prints for an uncaught exception. It runs Python, such as
// __str__; an error is one that stops the run, or a MemoryError.
func Exception(t *object.Thread, e *object.Exception) (string, error) {
	return render(t, func(p *printer) { p.chain(e) })
}

// Single is Exception without the exceptions that led to e.
func Single(t *object.Thread, e *object.Exception) (string, error) {
	return render(t, func(p *printer) { p.exception(e) })
}

func render(t *object.Thread, write func(*printer)) (string, error) {
	defer t.Release(t.Mark())
	p := &printer{t: t, out: t.NewBuilder(), seen: map[*object.Exception]bool{}}
	if write(p); t.Stopped() != nil {
		return "", t.Stopped()
	}
	return Printable(string(p.out.View())), p.out.Err()
}

// Printable returns text with its lone surrogates escaped, so that it is valid UTF-8.
func Printable(text string) string {
	var b strings.Builder
	for at := wtf8.IndexSurrogate(text); at >= 0; at = wtf8.IndexSurrogate(text) {
		r, width := wtf8.Decode(text[at:])
		fmt.Fprintf(&b, `%s\u%04x`, text[:at], r)
		text = text[at+width:]
	}
	return b.String() + text
}

// emit writes lines behind the margin of the current group.
func (p *printer) emit(margin, text string) {
	for line := range strings.Lines(text) {
		if p.depth > 0 {
			p.out.Add(strings.Repeat("  ", p.depth) + margin + " ")
		}
		p.out.Add(line)
	}
}

func (p *printer) chain(e *object.Exception) {
	type link struct {
		e       *object.Exception
		message string // Printed before e.
	}
	var links []link
	for e != nil && p.t.Spend(1) == nil {
		p.seen[e] = true
		p.t.Push(e.Value())
		l := link{e: e}
		switch e = nil; {
		case l.e.Cause != nil && !p.seen[l.e.Cause]:
			e, l.message = l.e.Cause, "\nThe above exception was the direct cause of the following exception:\n\n"
		case l.e.Cause == nil && l.e.Context != nil && !l.e.SuppressContext && !p.seen[l.e.Context]:
			e, l.message = l.e.Context, "\nDuring handling of the above exception, another exception occurred:\n\n"
		}
		links = append(links, l)
	}
	for i := len(links) - 1; i >= 0 && p.out.Err() == nil && p.t.Spend(100) == nil; i-- {
		p.emit("|", links[i].message)
		p.exception(links[i].e)
	}
}

func (p *printer) exception(e *object.Exception) {
	if e.Value().IsA(object.BaseExceptionGroup) && e.Field(1).Present() {
		p.group(e)
		return
	}
	if stack := p.stack(e); stack != "" {
		p.emit("|", "Traceback (most recent call last):\n"+stack)
	}
	p.emit("|", p.summary(e))
}

// stack is Stack, which parses the lines that it quotes.
func (p *printer) stack(e *object.Exception) (text string) {
	levels := p.limited(e)
	_ = p.t.OnSpareStack(func() error { // Render looks for a stop.
		text = Stack(levels)
		return nil
	})
	return text
}

// limited returns the levels of e's traceback that sys.tracebacklimit allows.
func (p *printer) limited(e *object.Exception) []eval.Level {
	levels := eval.Levels(e.Traceback)
	_ = p.t.Spend(len(levels)) // The caller's loop stops on the same error.
	if limit, _ := eval.Of(p.t).SysAttr("tracebacklimit"); limit.Present() && limit.IsSmall() {
		return levels[len(levels)-int(min(max(limit.Small(), 0), int64(len(levels)))):]
	}
	return levels
}

func (p *printer) group(e *object.Exception) {
	if p.depth > maxGroupDepth {
		p.emit("|", fmt.Sprintf("... (max_group_depth is %d)\n", maxGroupDepth))
		return
	}
	margin, outermost := "|", p.depth == 0
	if outermost {
		margin, p.depth = "+", 1
	}
	if stack := p.stack(e); stack != "" {
		p.emit(margin, "Exception Group Traceback (most recent call last):\n")
		p.emit("|", stack)
	}
	p.emit("|", p.summary(e))
	members := e.Field(1).Tuple().Items
	shown := min(len(members), maxGroupWidth+1)
	for i := 0; i < shown && p.out.Err() == nil; i++ {
		corner, title := "  ", fmt.Sprint(i+1)
		switch i {
		case 0:
			corner = "+-"
		case maxGroupWidth:
			title = "..."
		}
		p.open = i == shown-1
		p.out.Add(fmt.Sprintf("%s%s+---------------- %s ----------------\n", strings.Repeat("  ", p.depth), corner, title))
		if p.depth++; i == maxGroupWidth {
			p.emit("|", fmt.Sprintf("and %d more exception%s\n", len(members)-i, object.Plural(len(members)-i)))
		} else {
			p.chain(members[i].Exception())
		}
		if i == shown-1 && p.open {
			p.out.Add(strings.Repeat("  ", p.depth) + "+------------------------------------\n")
			p.open = false
		}
		p.depth--
	}
	if outermost {
		p.depth = 0
	}
}

// TypeName returns the name of an exception's type as a traceback shows it.
func TypeName(t *object.Thread, e *object.Exception) string {
	return strings.TrimPrefix(e.Type().QualifiedName(t), "__main__.")
}

// Message returns str(v), or a placeholder if that fails.
func Message(t *object.Thread, v object.Value) string {
	text, err := t.String(v)
	if err != nil {
		return "<exception str() failed>"
	}
	return text
}

// summary returns what follows the traceback: the type, the message and the notes.
func (p *printer) summary(e *object.Exception) string {
	t, text := p.t, TypeName(p.t, e)
	if e.Value().IsA(object.SyntaxError) {
		text = p.syntaxError(e)
	} else if message := Message(t, e.Value()) + suggestion(t, e); message != "" {
		text += ": " + message
	}
	notes, _ := t.OptionalAttr(e.Value(), "__notes__")
	if !notes.Given() {
		return text + "\n"
	}
	items, ok := object.ExactItems(notes)
	if !ok {
		shown, _ := t.Repr(notes)
		return text + "\n" + shown + "\n"
	}
	b := t.NewBuilder()
	for i := 0; i < len(items) && b.Err() == nil; i++ {
		b.Add(Message(t, items[i].Or(object.None)) + "\n")
	}
	return text + "\n" + string(b.View())
}

func (p *printer) syntaxError(e *object.Exception) string {
	field := func(i int) object.Value { return e.Field(i).Or(object.None) }
	text := func(i int, fallback string) string {
		if field(i).IsNone() {
			return fallback
		}
		return Message(p.t, field(i))
	}
	number := func(i int) int {
		if !field(i).IsSmall() {
			return 0
		}
		return int(max(math.MinInt, min(field(i).Small(), math.MaxInt)))
	}
	summary := TypeName(p.t, e) + ": " + text(0, "<no detail available>")
	switch {
	case field(2).Given():
		return SyntaxPlace(text(1, "<string>"), text(4, ""), number(2), number(3), number(5), number(6)) + summary
	case field(1).Given():
		return summary + " (" + text(1, "") + ")"
	}
	return summary
}
