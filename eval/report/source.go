package report

import (
	"fmt"
	"strings"

	"github.com/gopy/gopy/ast"
	"github.com/gopy/gopy/eval"
	"github.com/gopy/gopy/internal/budget"
	"github.com/gopy/gopy/internal/ucd"
	"github.com/gopy/gopy/parser"
)

const (
	// maxQuoted is the longest statement that is shown with carets; a longer one is cut short.
	maxQuoted = 4096
	// maxScanned bounds the source that is searched for the lines of one traceback.
	maxScanned = 256 << 20
)

// Stack returns the lines of a traceback below its heading. It runs no Python.
func Stack(levels []eval.Level) string {
	var b strings.Builder
	scanned := 0
	for i := 0; i < len(levels); {
		first, run := levels[i], 0
		for ; i < len(levels) && levels[i].Filename == first.Filename && levels[i].Span.Line == first.Span.Line && levels[i].Function == first.Function; i++ {
			if run++; run > maxRepeats {
				continue
			}
			fmt.Fprintf(&b, "  File \"%.*s\", line %d, in %.*s\n", maxQuoted, first.Filename, first.Span.Line, maxQuoted, first.Function)
			if scanned += len(first.Source); scanned < maxScanned {
				b.WriteString(quote(first.Source, levels[i].Span))
			}
		}
		if more := run - maxRepeats; more == 1 {
			b.WriteString("  [Previous line repeated 1 more time]\n")
		} else if more > 1 {
			fmt.Fprintf(&b, "  [Previous line repeated %d more times]\n", more)
		}
	}
	return b.String()
}

// A place is a line of a quotation and a byte offset in it.
type place struct{ line, col int }

func (p place) before(q place) bool { return p.line < q.line || p.line == q.line && p.col < q.col }

// quote returns the source lines of a span, with carets below the part that failed.
func quote(source string, span ast.Span) string {
	var lines []string
	number, size, margin := int32(0), 0, maxQuoted
	for line := range strings.Lines(source) {
		if number++; number > span.EndLine {
			break
		} else if number >= span.Line {
			line = strings.TrimRightFunc(line, ucd.IsSpace)
			if lines, size = append(lines, line), size+len(line)+1; line != "" {
				margin = min(margin, len(line)-len(strings.TrimLeft(line, " \t\f")))
			}
		}
	}
	switch {
	case len(lines) == 0 || lines[0] == "":
		return ""
	case span.Col < 0 || size > maxQuoted:
		return fmt.Sprintf("    %.*s\n", maxQuoted, strings.TrimSpace(lines[0]))
	}
	for i, line := range lines {
		lines[i] = line[min(margin, len(line)):]
	}
	last := len(lines) - 1
	start := place{0, min(max(int(span.Col)-margin, 0), len(lines[0]))}
	end := place{last, min(max(int(span.EndCol)-margin, 0), len(lines[last]))}
	if end.before(start) {
		end = start
	}
	from, to, anchored := anchors(lines, start, end)
	partial := strings.TrimSpace(lines[0][:start.col]) != "" || strings.TrimSpace(lines[last][end.col:]) != ""
	carets := (anchored || partial) && !isWholeValue(lines, start, end)
	shown := func(i int) bool {
		near := func(line int) bool { return anchored && i >= line-1 && i <= line+1 }
		return i == 0 || i == last || near(from.line) || near(to.line)
	}
	var b strings.Builder
	for i := 0; i <= last; i++ {
		if gap := i; !shown(i) && !shown(i+1) {
			for !shown(i) {
				i++
			}
			fmt.Fprintf(&b, "    ...<%d lines>...\n", i-gap)
		}
		if b.WriteString("    " + lines[i] + "\n"); !carets {
			continue
		}
		b.WriteString("    ")
		indent := len(lines[i]) - len(strings.TrimLeft(lines[i], " \t"))
		for col, r := range lines[i] {
			mark, here := "^", place{i, col}
			if !here.before(end) {
				break
			} else if col < indent || here.before(start) {
				mark = " "
			} else if anchored && (here.before(from) || !here.before(to)) {
				mark = "~"
			}
			if width := ucd.Width(r); width == "W" || width == "F" {
				mark += mark
			}
			b.WriteString(mark)
		}
		b.WriteString("\n")
	}
	return b.String()
}

func parseStatement(source string) ast.Stmt {
	tree, err := parser.Parse(source, parser.Options{}, budget.Unlimited{})
	if err != nil || len(tree.Body) == 0 {
		return nil
	}
	return tree.Body[0]
}

// isWholeValue reports whether the span is the call in "return name(...)" or "name = f(...)",
// where carets would add nothing.
func isWholeValue(lines []string, start, end place) bool {
	var call *ast.Call
	switch s := parseStatement(strings.Join(lines, "\n")).(type) {
	case *ast.Return:
		if call, _ = s.Value.(*ast.Call); call != nil {
			if _, named := call.Func.(*ast.Name); !named {
				return false
			}
		}
	case *ast.Assign:
		if _, named := s.Targets[0].(*ast.Name); named && len(s.Targets) == 1 {
			call, _ = s.Value.(*ast.Call)
		}
	}
	return call != nil && start == place{int(call.Line) - 1, int(call.Col)} && end == place{int(call.EndLine) - 1, int(call.EndCol)}
}

// anchors finds the operator, the subscript or the arguments of the expression between start and end.
func anchors(lines []string, start, end place) (from, to place, ok bool) {
	segment := append([]string(nil), lines...)
	segment[end.line] = segment[end.line][:end.col]
	segment[0] = strings.Repeat(" ", start.col) + segment[0][start.col:]
	s, _ := parseStatement("(\n" + strings.Join(segment, "\n") + "\n)").(*ast.ExprStmt)
	if s == nil {
		return from, to, false
	}
	// after returns the first thing that follows an operand and its parentheses.
	after := func(operand ast.Expr) place {
		p := place{int(operand.Pos().EndLine) - 2, int(operand.Pos().EndCol)}
		for p.line < len(segment) {
			switch line := segment[p.line]; {
			case p.col >= len(line) || line[p.col] == '#' || line[p.col] == '\\':
				p = place{p.line + 1, 0}
			case strings.IndexByte(" \t\f)", line[p.col]) < 0:
				return p
			default:
				p.col++
			}
		}
		return end
	}
	switch e := s.Value.(type) {
	case *ast.BinOp:
		from = after(e.Left)
		return from, place{from.line, from.col + len(e.Op.String())}, true
	case *ast.Subscript:
		return after(e.Value), end, true
	case *ast.Call:
		return after(e.Func), end, true
	}
	return from, to, false
}

// SyntaxPlace returns the lines that show where a SyntaxError is. Offsets count code points from 1.
func SyntaxPlace(filename, text string, line, offset, endLine, endOffset int) string {
	heading := fmt.Sprintf("  File \"%s\", line %d\n", filename, line)
	if text == "" {
		return heading
	}
	whole := strings.TrimRight(text, "\n")
	shown := strings.TrimLeft(whole, " \n\f")
	heading += "    " + shown + "\n"
	runes, indent := []rune(shown), len(whole)-len(shown)
	past := indent + len(runes) + 1
	if endLine != line && endLine != 0 {
		endOffset = past
	}
	if offset, endOffset = min(offset, past), min(endOffset, past); endOffset <= offset {
		endOffset = offset + 1
	}
	if offset-1 < indent {
		return heading
	}
	padding := strings.Map(func(r rune) rune {
		if ucd.IsSpace(r) {
			return r
		}
		return ' '
	}, string(runes[:offset-1-indent]))
	return heading + "    " + padding + strings.Repeat("^", endOffset-offset) + "\n"
}
