package lexer

// operator scans the punctuation that starts with c.
func (l *Lexer) operator(c byte) bool {
	start := l.pos
	next := l.at(start + 1)
	kind, size := Stray, 1
	switch c {
	case '(':
		return l.open(LParen, false)
	case '[':
		return l.open(LBracket, false)
	case '{':
		return l.open(LBrace, false)
	case ')':
		return l.close(RParen, '(')
	case ']':
		return l.close(RBracket, '[')
	case '}':
		return l.close(RBrace, '{')
	case ',':
		kind = Comma
	case ';':
		kind = Semicolon
	case '~':
		kind = Tilde
	case '.':
		kind = Dot
		if next == '.' && l.at(start+2) == '.' {
			kind, size = Ellipsis, 3
		}
	case ':':
		if n := len(l.brackets); n > 0 && l.brackets[n-1].field {
			kind, l.inText = Colon, true
		} else {
			kind, size = either(next == '=', Walrus, Colon)
		}
	case '=':
		kind, size = either(next == '=', Eq, Assign)
	case '!':
		kind, size = either(next == '=', NotEq, Bang)
	case '<':
		if kind, size = either(next == '=', LtE, Lt); next == '<' {
			kind, size = LShift, 2
		} else if next == '>' {
			kind, size = NotEq, 2
		}
	case '>':
		if kind, size = either(next == '=', GtE, Gt); next == '>' {
			kind, size = RShift, 2
		}
	case '-':
		kind, size = either(next == '>', Arrow, Minus)
	case '*':
		kind, size = either(next == '*', DoubleStar, Star)
	case '/':
		kind, size = either(next == '/', DoubleSlash, Slash)
	case '+':
		kind = Plus
	case '@':
		kind = At
	case '%':
		kind = Percent
	case '|':
		kind = Pipe
	case '^':
		kind = Caret
	case '&':
		kind = Amp
	default:
		if c < ' ' || c == 0x7F {
			return l.failCharacter(start+1, rune(c))
		}
	}
	if Plus <= kind && kind <= DoubleSlash && l.at(start+size) == '=' {
		kind += AugAssign - Plus
		size++
	}
	l.pos += size
	l.emit(kind, start)
	return true
}

// either chooses between an operator of two characters and one of one.
func either(isLong bool, long, short Kind) (Kind, int) {
	if isLong {
		return long, 2
	}
	return short, 1
}

func (l *Lexer) open(kind Kind, field bool) bool {
	if len(l.brackets) >= maxBrackets {
		return l.fail(l.pos+1, "too many nested parentheses")
	}
	l.brackets = append(l.brackets, bracket{l.src[l.pos], field, l.line, int32(l.pos - l.lineStart)})
	l.pos++
	l.emit(kind, l.pos-1)
	return true
}

func (l *Lexer) close(kind Kind, opener byte) bool {
	c := l.src[l.pos]
	l.pos++
	if len(l.brackets) == 0 {
		return l.fail(l.pos, "unmatched '%c'", c)
	}
	top := l.brackets[len(l.brackets)-1]
	l.brackets = l.brackets[:len(l.brackets)-1]
	if top.char != opener {
		const mismatch = "closing parenthesis '%c' does not match opening parenthesis '%c'"
		switch {
		case top.field:
			return l.fail(l.pos, "f-string: unmatched '%c'", c)
		case top.line != l.line:
			return l.fail(l.pos, mismatch+" on line %d", c, top.char, top.line)
		}
		return l.fail(l.pos, mismatch, c, top.char)
	}
	l.inText = top.field
	l.emit(kind, l.pos-1)
	return true
}
