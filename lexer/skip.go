package lexer

// A Block is an indented block that has been skipped.
type Block struct {
	Start           Position
	End             int   // the offset of the first line after it
	EndLine, EndCol int32 // where its last token ends
}

// SkipBlock passes over the lines that are indented more deeply than the line
// just returned by Next, looking only at strings, brackets, comments and
// continuations. It reports false, having consumed nothing, if there is no such
// line or the block is plainly malformed.
func (l *Lexer) SkipBlock() (Block, bool) {
	scout := Lexer{src: l.src, pos: l.pos, line: l.line, lineStart: l.lineStart, paidPos: l.pos, pacedPos: l.pos, meter: l.meter}
	scout.tokens = l.tokens[len(l.tokens):]
	block := Block{Start: Position{l.pos, l.line}}
	outer := l.currentIndent().wide
	for scout.pos < len(l.src) {
		start := Position{scout.pos, scout.line}
		width, ok := scout.measureIndent()
		if c := scout.at(scout.pos); ok && width.wide <= outer && c != '#' && c != '\n' && c != 0 {
			scout.pos, scout.line, scout.lineStart = start.Offset, start.Line, start.Offset
			break
		}
		if !ok || !scout.skipLine(&block) {
			return Block{}, false
		}
	}
	if block.EndLine == 0 {
		return Block{}, false
	}
	block.End = scout.pos
	l.pos, l.line, l.lineStart = scout.pos, scout.line, scout.lineStart
	return block, true
}

// skipStops marks the bytes that skipLine has to look at.
var skipStops = [256]bool{
	'\n': true, '#': true, '\\': true, '"': true, '\'': true,
	'(': true, '[': true, '{': true, ')': true, ']': true, '}': true,
}

// skipLine passes over one logical line, extending block to its last token.
func (l *Lexer) skipLine(block *Block) bool {
	src, depth := l.src, 0
	for l.pos < len(src) {
		i := l.pos
	plain:
		for ; i < len(src); i++ {
			if !skipStops[src[i]] {
				continue
			}
			switch src[i] {
			case '(', '[', '{':
				depth++
			case ')', ']', '}':
				depth--
			default:
				break plain
			}
		}
		end := i
		for end > l.pos && (src[end-1] == ' ' || src[end-1] == '\t' || src[end-1] == '\f') {
			end--
		}
		if end > l.pos {
			block.EndLine, block.EndCol = l.line, int32(end-l.lineStart)
		}
		switch l.pos = i; l.at(i) {
		case '\n':
			l.pos++
			if l.newLine(l.pos); depth <= 0 {
				return true
			}
		case '#':
			l.pos = l.endOfLine(i)
		case '\\':
			if !l.continueLine() {
				return false
			}
		case '"', '\'':
			if !l.skipString() {
				return false
			}
			block.EndLine, block.EndCol = l.line, int32(l.pos-l.lineStart)
		}
	}
	return depth == 0
}

// skipString passes over the string whose quote is next. Only its tokens can
// tell where an f-string ends, so it goes back to the prefix and scans those.
func (l *Lexer) skipString() bool {
	start := l.pos
	for start > l.lineStart && isNameByte(l.src[start-1]) {
		start--
	}
	if isStringPrefix(l.src[start:l.pos]) {
		l.pos = start
	}
	l.tokens = l.tokens[:0]
	for {
		if ok := l.step(); !ok || len(l.fstrings) == 0 {
			return ok
		}
	}
}
