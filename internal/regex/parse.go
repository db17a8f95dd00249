package regex

import (
	"cmp"
	"fmt"
	"math"
	"strconv"
	"strings"

	"github.com/gopy/gopy/internal/budget"
)

type parser struct {
	scanner
	meter budget.Meter
	re    *Regexp
	flags Flags // in force here
	depth int
	// widths holds the width of each group, or nil while it is open.
	widths []*width
	// lookbehindFrom is the first group of the outermost open lookbehind, or -1.
	lookbehindFrom int
	// conditions holds the group and position of each numbered condition, which
	// may refer forwards.
	conditions [][2]int
	// sets holds the sets made so far, by flags and source.
	sets map[setKey]*charSet
}

type setKey struct {
	flags  Flags
	source string
}

func (p *parser) parse() (*node, error) {
	p.flags = p.re.Flags
	tree, err := p.choice()
	if p.atDanglingBackslash() {
		return nil, syntaxError(len(p.src)-1, "bad escape (end of pattern)")
	}
	if err != nil {
		return nil, err
	}
	if err := p.re.settleFlags(); err != nil {
		return nil, err
	}
	if p.peek() != end {
		return nil, syntaxError(p.at, "unbalanced parenthesis")
	}
	for _, c := range p.conditions {
		if c[0] > p.re.Groups() {
			return nil, syntaxError(c[1], "invalid group reference %d", c[0])
		}
	}
	return tree, nil
}

// atDanglingBackslash reports whether parsing reached a final backslash that
// escapes nothing, which CPython reports before any other fault there.
func (p *parser) atDanglingBackslash() bool {
	start := len(p.src)
	for start > 0 && p.src[start-1] == '\\' {
		start--
	}
	return (len(p.src)-start)%2 == 1 && p.at >= len(p.src)-1
}

func (p *parser) isUnicode() bool { return p.text && p.flags&ASCII == 0 }

func (p *parser) choice() (*node, error) {
	var options []*node
	for more := true; more; more = p.accept('|') {
		option, err := p.sequence(p.depth == 0 && len(options) == 0)
		if err != nil {
			return nil, err
		}
		options = append(options, option)
	}
	if len(options) == 1 {
		return options[0], nil
	}
	return oneOf(kindChoice, options...), nil
}

// sequence parses one alternative. Global flags may open the first.
func (p *parser) sequence(first bool) (*node, error) {
	var items []*node
	for c := p.peek(); c != end && c != '|' && c != ')'; c = p.peek() {
		if err := p.meter.Spend(1); err != nil {
			return nil, err
		}
		if p.flags&Verbose != 0 && p.skipLayout() {
			continue
		}
		start := p.at
		low, high, ok, err := p.quantifier()
		if ok {
			err = p.repeatLast(items, low, high, start)
		} else if err == nil {
			var item *node
			if item, err = p.atom(first && len(items) == 0); item != nil {
				items = append(items, item)
			}
		}
		if err != nil {
			return nil, err
		}
	}
	return sequence(items), nil
}

// skipLayout skips a space or a comment of a verbose pattern.
func (p *parser) skipLayout() bool {
	if !p.accept('#') {
		return isSpace(p.peek(), false) && p.next() != end
	}
	p.skipPast('\n')
	return true
}

// skipPast skips a comment, and reports whether it found the terminator.
func (p *parser) skipPast(terminator rune) bool {
	for c := p.next(); c != end; c = p.next() {
		if c == terminator {
			return true
		}
		if c == '\\' {
			p.next()
		}
	}
	return false
}

func (p *parser) quantifier() (low, high int, ok bool, err error) {
	start := p.at
	switch p.next() {
	case '*':
		return 0, unbounded, true, nil
	case '+':
		return 1, unbounded, true, nil
	case '?':
		return 0, 1, true, nil
	case '{':
		from := p.take(decimalDigits, unbounded)
		to := from
		if p.accept(',') {
			to = p.take(decimalDigits, unbounded)
		}
		if p.at > start+1 && p.accept('}') {
			low, high, err = repeatRange(from, to, start+1)
			return low, high, err == nil, err
		}
	}
	p.at = start
	return 0, 0, false, nil
}

func repeatRange(from, to string, pos int) (low, high int, err error) {
	bounds := [2]int{0, unbounded}
	for i, digits := range [2]string{from, to} {
		if digits == "" {
			continue
		}
		if bounds[i], err = strconv.Atoi(digits); err != nil || int64(bounds[i]) >= math.MaxUint32 {
			return 0, 0, &Error{TooLarge, "the repetition number is too large", -1}
		}
	}
	if bounds[1] < bounds[0] {
		return 0, 0, syntaxError(pos, "min repeat greater than max repeat")
	}
	return bounds[0], bounds[1], nil
}

func (p *parser) repeatLast(items []*node, low, high, pos int) error {
	if len(items) == 0 || items[len(items)-1].kind == kindAssert {
		return syntaxError(pos, "nothing to repeat")
	}
	body := items[len(items)-1]
	if body.kind == kindRepeat {
		return syntaxError(pos, "multiple repeat")
	}
	n := &node{kind: kindRepeat, min: low, max: high, children: []*node{body}}
	n.width = width{saturatingProduct(body.width.min, low), saturatingProduct(body.width.max, high)}
	if p.accept('?') {
		n.greed = lazy
	} else if p.accept('+') {
		n.greed = possessive
	}
	items[len(items)-1] = n
	return nil
}

// atom returns nil for a comment or global flags.
func (p *parser) atom(first bool) (*node, error) {
	start := p.at
	switch c := p.next(); c {
	case '(':
		return p.group(start, first)
	case '[':
		return p.bracket(start)
	case '\\':
		return p.escape(start)
	case '.':
		if p.flags&DotAll != 0 {
			return p.setNode(start, charSet{negated: true})
		}
		return p.setNode(start, charSet{negated: true, spans: []span{{'\n', '\n'}}})
	case '^':
		return p.anchor(atStart, atLineStart), nil
	case '$':
		return p.anchor(atEnd, atLineEnd), nil
	default:
		return p.literal(c, start)
	}
}

func (p *parser) anchor(plain, multiline assertion) *node {
	if p.flags&Multiline != 0 {
		plain = multiline
	}
	return &node{kind: kindAssert, assertion: plain}
}

func (p *parser) literal(c rune, start int) (*node, error) {
	if p.flags&IgnoreCase != 0 && nextCase(c, p.isUnicode()) != c {
		return p.setNode(start, charSet{spans: []span{{c, c}}})
	}
	return &node{kind: kindChar, char: c, width: width{1, 1}}, nil
}

// setNode finishes the set whose source began at start.
func (p *parser) setNode(start int, members charSet) (*node, error) {
	key := setKey{p.flags, p.since(start)}
	set := p.sets[key]
	if set == nil {
		if err := p.re.grow(p.meter, setBytes); err != nil {
			return nil, err
		}
		if err := budget.Sort(p.meter, members.spans, func(a, b span) int { return cmp.Compare(a.low, b.low) }); err != nil {
			return nil, err
		}
		set = &charSet{spans: members.spans, classes: members.classes, negated: members.negated}
		set.fold, set.unicode = p.flags&IgnoreCase != 0, p.isUnicode()
		set.finish(p.text)
		if p.sets == nil {
			p.sets = map[setKey]*charSet{}
		}
		p.sets[key] = set
	}
	return &node{kind: kindSet, set: set, width: width{1, 1}}, nil
}

func (p *parser) escape(start int) (*node, error) {
	c := p.next()
	if i := strings.IndexRune(classLetters, c); i >= 0 {
		return p.setNode(start, charSet{classes: 1 << i})
	}
	if i := strings.IndexRune("AZbB", c); i >= 0 {
		which := [...]assertion{atStart, atVeryEnd, atBoundary, atNoBoundary}[i]
		return &node{kind: kindAssert, assertion: which, unicode: p.isUnicode()}, nil
	}
	if c >= '0' && c <= '9' {
		if group, ok := p.reference(start); ok {
			if group > p.re.Groups() {
				return nil, syntaxError(start+1, "invalid group reference %d", group)
			}
			return p.backreference(group, start)
		}
	}
	c, err := p.charEscape(c, start)
	if err != nil {
		return nil, err
	}
	return p.literal(c, start)
}

func (p *parser) bracket(start int) (*node, error) {
	if p.peek() == '[' {
		p.warn("nested set")
	}
	set := charSet{negated: p.accept('^')}
	for first := true; first || !p.accept(']'); first = false {
		if err := p.meter.Spend(1); err != nil {
			return nil, err
		}
		from := p.at
		if i := strings.IndexRune("-&~|", p.peek()); i >= 0 && !first && from+1 < len(p.src) && p.src[from+1] == p.peek() {
			p.warn("set " + [...]string{"difference", "intersection", "symmetric difference", "union"}[i])
		}
		low, class, err := p.member(start)
		if err != nil {
			return nil, err
		}
		high := low
		if p.peek() == '-' && (p.at+1 == len(p.src) || p.src[p.at+1] != ']') {
			if p.at+1 < len(p.src) && p.src[p.at+1] == '-' {
				p.warn("set difference")
			}
			p.at++
			var other classes
			if high, other, err = p.member(start); err != nil {
				return nil, err
			}
			if class|other != 0 || high < low {
				return nil, syntaxError(from, "bad character range %s", p.since(from))
			}
		}
		if set.classes |= class; class == 0 {
			set.spans = append(set.spans, span{low, high})
		}
	}
	return p.setNode(start, set)
}

// member reads a character or a class in the brackets that opened at start.
func (p *parser) member(start int) (rune, classes, error) {
	c := p.next()
	if c == end {
		return 0, 0, syntaxError(start, "unterminated character set")
	}
	if c != '\\' {
		return c, 0, nil
	}
	backslash := p.at - 1
	c = p.next()
	if i := strings.IndexRune(classLetters, c); i >= 0 {
		return 0, 1 << i, nil
	}
	c, err := p.charEscape(c, backslash)
	return c, 0, err
}

func (p *parser) warn(what string) {
	p.re.Warnings = append(p.re.Warnings, fmt.Sprintf("Possible %s at position %d", what, p.at))
}
