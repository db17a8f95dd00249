package regex

import (
	"fmt"
	"strings"

	"github.com/gopy/gopy/internal/ucd"
)

// group parses what follows the parenthesis at start.
func (p *parser) group(start int, first bool) (*node, error) {
	if p.depth++; p.depth > MaxNesting {
		return nil, &Error{TooDeep, fmt.Sprintf("maximum recursion depth exceeded: groups nest more than %d deep", MaxNesting), -1}
	}
	defer func() { p.depth-- }()
	if !p.accept('?') {
		return p.capture(start, "")
	}
	switch c := p.next(); {
	case c == ':':
		return p.enclosed(start, kindGroup)
	case c == '>':
		return p.enclosed(start, kindAtomic)
	case c == '#':
		if !p.skipPast(')') {
			return nil, syntaxError(start, "missing ), unterminated comment")
		}
		return nil, nil
	case c == '(':
		return p.condition(start)
	case c == '=' || c == '!':
		return p.look(start, false, c == '!')
	case c == '<' && (p.peek() == '=' || p.peek() == '!'):
		return p.look(start, true, p.next() == '!')
	case c == 'P' && p.accept('<'):
		return p.namedCapture(start)
	case c == 'P' && p.accept('='):
		return p.namedReference()
	case c == '-' || flagFor(c) != 0:
		p.at--
		return p.flagGroup(start, first)
	case c == end || (c == 'P' || c == '<') && p.next() == end:
		return nil, syntaxError(p.at, "unexpected end of pattern")
	}
	if p.src[p.at-1] == '\\' {
		p.next()
	}
	return nil, syntaxError(start+1, "unknown extension %s", p.since(start+1))
}

func (p *parser) closeGroup(start int) error {
	if !p.accept(')') {
		return syntaxError(start, "missing ), unterminated subpattern")
	}
	return nil
}

func (p *parser) enclosed(start int, k kind) (*node, error) {
	body, err := p.choice()
	if err != nil {
		return nil, err
	}
	return oneOf(k, body), p.closeGroup(start)
}

func (p *parser) capture(start int, name string) (*node, error) {
	number := len(p.widths)
	p.widths, p.re.Names = append(p.widths, nil), append(p.re.Names, name)
	n, err := p.enclosed(start, kindGroup)
	if err != nil {
		return nil, err
	}
	n.number, p.widths[number] = number, &n.width
	return n, nil
}

func (p *parser) namedCapture(start int) (*node, error) {
	pos := p.at
	name, err := p.name('>', "group name")
	if err == nil {
		err = p.checkGroupName(name, pos)
	}
	if err != nil {
		return nil, err
	}
	if earlier, ok := p.re.numbers[name]; ok {
		return nil, syntaxError(pos, "redefinition of group name %s as group %d; was group %d", p.quote(name), len(p.widths), earlier)
	}
	if p.re.numbers == nil {
		p.re.numbers = map[string]int{}
	}
	p.re.numbers[name] = len(p.widths)
	return p.capture(start, name)
}

func (p *parser) knownGroup(name string, pos int) (int, error) {
	if err := p.checkGroupName(name, pos); err != nil {
		return 0, err
	}
	if number, ok := p.re.numbers[name]; ok {
		return number, nil
	}
	return 0, syntaxError(pos, "unknown group name %s", p.quote(name))
}

func (p *parser) namedReference() (*node, error) {
	pos := p.at
	name, err := p.name(')', "group name")
	if err != nil {
		return nil, err
	}
	number, err := p.knownGroup(name, pos)
	if err != nil {
		return nil, err
	}
	return p.backreference(number, pos)
}

func (p *parser) backreference(number, pos int) (*node, error) {
	if p.widths[number] == nil {
		return nil, syntaxError(pos, "cannot refer to an open group")
	}
	n := &node{kind: kindReference, number: number, width: *p.widths[number], fold: p.flags&IgnoreCase != 0, unicode: p.isUnicode()}
	return n, p.checkLookbehind(number)
}

// checkLookbehind refuses a reference whose width a lookbehind cannot know.
func (p *parser) checkLookbehind(number int) error {
	switch {
	case p.lookbehindFrom < 0:
		return nil
	case number >= len(p.widths) || p.widths[number] == nil:
		return syntaxError(p.at, "cannot refer to an open group")
	case number >= p.lookbehindFrom:
		return syntaxError(p.at, "cannot refer to group defined in the same lookbehind subpattern")
	}
	return nil
}

func (p *parser) look(start int, behind, negated bool) (*node, error) {
	if behind && p.lookbehindFrom < 0 {
		p.lookbehindFrom = len(p.widths)
		defer func() { p.lookbehindFrom = -1 }()
	}
	n, err := p.enclosed(start, kindLook)
	if err != nil {
		return nil, err
	}
	n.behind, n.negated, n.width = behind, negated, width{}
	return n, nil
}

func (p *parser) conditionGroup() (int, error) {
	pos := p.at
	name, err := p.name(')', "group name")
	if err != nil {
		return 0, err
	}
	number, ok := groupNumber(name)
	switch {
	case !ok:
		return p.knownGroup(name, pos)
	case number == 0:
		return 0, syntaxError(pos, "bad group number")
	case number == maxGroups:
		return 0, syntaxError(pos, "invalid group reference %s", name)
	}
	p.conditions = append(p.conditions, [2]int{number, pos})
	return number, nil
}

func (p *parser) condition(start int) (*node, error) {
	number, err := p.conditionGroup()
	if err == nil {
		err = p.checkLookbehind(number)
	}
	if err != nil {
		return nil, err
	}
	yes, err := p.sequence(false)
	no := sequence(nil)
	if err == nil && p.accept('|') {
		no, err = p.sequence(false)
	}
	if err != nil {
		return nil, err
	}
	if p.peek() == '|' {
		return nil, syntaxError(p.at, "conditional backref with more than two branches")
	}
	n := oneOf(kindCondition, yes, no)
	n.number = number
	return n, p.closeGroup(start)
}

func flagFor(c rune) Flags {
	if i := strings.IndexRune("iLmsuxa", c); i >= 0 {
		return [...]Flags{IgnoreCase, Locale, Multiline, DotAll, Unicode, Verbose, ASCII}[i]
	}
	return 0
}

func (p *parser) flagGroup(start int, first bool) (*node, error) {
	on, err := p.flagsOn()
	if err != nil {
		return nil, err
	}
	if p.accept(')') {
		if !first {
			return nil, syntaxError(start, "global flags not at the start of the expression")
		}
		p.flags, p.re.Flags = p.flags|on, p.re.Flags|on
		return nil, nil
	}
	var off Flags
	if p.accept('-') {
		if off, err = p.flagsOff(); err != nil {
			return nil, err
		}
	}
	if on&off != 0 {
		return nil, syntaxError(p.at, "bad inline flags: flag turned on and off")
	}
	p.at++ // the colon
	outer := p.flags
	defer func() { p.flags = outer }()
	if on&typeFlags != 0 {
		p.flags &^= typeFlags
	}
	p.flags = p.flags&^off | on
	return p.enclosed(start, kindGroup)
}

func (p *parser) flagsOn() (on Flags, err error) {
	for !strings.ContainsRune("-:)", p.peek()) {
		flag, problem := flagFor(p.peek()), ""
		switch {
		case flag == 0:
			return 0, p.notAFlag("missing -, : or )")
		case flag == Locale && p.text:
			problem = "cannot use 'L' flag with a str pattern"
		case flag == Unicode && !p.text:
			problem = "cannot use 'u' flag with a bytes pattern"
		case flag&typeFlags != 0 && on&typeFlags&^flag != 0:
			problem = "flags 'a', 'u' and 'L' are incompatible"
		}
		if p.at++; problem != "" {
			return 0, syntaxError(p.at, "bad inline flags: %s", problem)
		}
		on |= flag
	}
	return on, nil
}

func (p *parser) flagsOff() (off Flags, err error) {
	for missing := "missing flag"; off == 0 || p.peek() != ':'; missing = "missing :" {
		flag := flagFor(p.peek())
		if flag == 0 {
			return 0, p.notAFlag(missing)
		}
		if p.at++; flag&typeFlags != 0 {
			return 0, syntaxError(p.at, "bad inline flags: cannot turn off flags 'a', 'u' and 'L'")
		}
		off |= flag
	}
	return off, nil
}

func (p *parser) notAFlag(message string) error {
	if c := p.peek(); c != end && ucd.IsAlpha(c) {
		message = "unknown flag"
	}
	return syntaxError(p.at, "%s", message)
}
