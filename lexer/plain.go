package lexer

// What plainTokens makes of a byte, besides the kinds of the tokens that are always that one byte.
const (
	unusual = EOF
	blank   = Indent
	letter  = Name
	digit   = Number
)

// maxPlainRun bounds the bytes that one call of plainTokens looks at.
const maxPlainRun = 512

var plainKinds = func() (kinds [256]Kind) {
	for c := range byte(128) {
		if isDigit(c) {
			kinds[c] = digit
		} else if isNameStart(c) {
			kinds[c] = letter
		}
	}
	kinds[' '], kinds[','], kinds['.'] = blank, Comma, Dot
	return kinds
}()

// plainTokens scans the ASCII words, commas and dots that come next, which are most tokens. It gives
// what step would, with its state in registers, and leaves to step whatever needs a second look.
func (l *Lexer) plainTokens() {
	if l.inText {
		return
	}
	src, pos, tokens := l.src[:min(len(l.src), l.pos+maxPlainRun)], l.pos, l.tokens
	limit := min(cap(tokens), len(tokens)+batchSize-1-l.unpaid)
scan:
	for pos < len(src) && len(tokens) < limit {
		kind, end := plainKinds[src[pos]], pos+1
		switch kind {
		case blank:
			pos++
			continue
		case letter:
			for end < len(src) && plainKinds[src[end]]-letter <= digit-letter {
				end++
			}
			if end == len(src) || src[end] == '"' || src[end] == '\'' || src[end] >= 0x80 {
				break scan
			}
			kind = keyword(src[pos:end])
		case Dot:
			if end == len(src) || plainKinds[src[end]] != letter {
				break scan
			}
		case unusual, digit:
			break scan
		}
		tokens = tokens[:len(tokens)+1]
		l.describe(&tokens[len(tokens)-1], kind, pos, end)
		pos = end
	}
	l.unpaid += len(tokens) - len(l.tokens)
	l.pos, l.tokens = pos, l.tokens[:len(tokens)]
}
