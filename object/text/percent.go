package text

import (
	"math"
	"strconv"
	"strings"
	"unicode"

	"github.com/gopy/gopy/internal/budget"
	"github.com/gopy/gopy/internal/numfmt"
	"github.com/gopy/gopy/internal/wtf8"
	"github.com/gopy/gopy/object"
	"github.com/gopy/gopy/object/numbers"
)

// An interpolation is one use of the % operator.
type interpolation struct {
	text
	rest    string         // of the template
	values  []object.Value // not yet used
	mapping object.Value   // the operand, if it can be subscripted by names
	named   object.Value   // what the field's name found, until it is used
	out     []byte
	pace    budget.Pace
}

func percent(t *object.Thread, self object.Value, args object.Args) (object.Value, error) {
	p := interpolation{text: textOf(self), values: args[:1], pace: budget.Pace{Meter: t}}
	switch operand := args[0]; {
	case operand.Tuple() != nil:
		p.values = operand.Tuple().Items
	case operand.Str() != nil || !p.isStr() && (operand.Bytes() != nil || operand.ByteArray() != nil):
	case t.Special(operand.Type(), object.SlotGetItem).Present():
		p.mapping = operand
	}
	var err error
	p.out, err = p.buffer(t, len(p.s)+16)
	for p.rest = p.s; p.rest != "" && err == nil; {
		literal, found := "", p.accept('%')
		if !found {
			literal, p.rest, found = strings.Cut(p.rest, "%")
			p.out, err = write(t, p.out, literal)
		}
		if found && err == nil {
			err = p.field(t)
		}
	}
	switch {
	case err != nil:
		return object.Value{}, numbers.Raise(t, err)
	case len(p.values) == 0 || p.mapping.Present():
		return p.like(t, p.out), nil
	case p.isStr():
		return object.Value{}, t.Raise(object.TypeError, "not all arguments converted during string formatting")
	}
	return object.Value{}, t.Raise(object.TypeError, "not all arguments converted during bytes formatting")
}

func reflectedPercent(t *object.Thread, self object.Value, args object.Args) (object.Value, error) {
	if args[0].Kind() != self.Kind() {
		return object.NotImplemented, nil
	}
	return percent(t, args[0], object.Args{self})
}

func (p *interpolation) accept(c byte) bool {
	if p.rest == "" || p.rest[0] != c {
		return false
	}
	p.rest = p.rest[1:]
	return true
}

func (p *interpolation) next(t *object.Thread) (v object.Value, err error) {
	if p.named.Present() {
		v, p.named = p.named, object.Value{}
		return v, nil
	}
	if len(p.values) == 0 {
		return object.Value{}, t.Raise(object.TypeError, "not enough arguments for format string")
	}
	v, p.values = p.values[0], p.values[1:]
	return v, nil
}

// field formats what follows a percent sign.
func (p *interpolation) field(t *object.Thread) (err error) {
	if err := t.Spend(1); err != nil {
		return err
	}
	if p.accept('%') {
		p.out, err = write(t, p.out, "%")
		return err
	}
	height := t.Height()
	if p.accept('(') {
		if err := p.lookUp(t); err != nil {
			return err
		}
	}
	spec := numfmt.Spec{Fill: ' ', Precision: -1}
	if p.rest == "" || p.rest[0] != 's' && p.rest[0] != 'd' {
		if err := p.options(t, &spec); err != nil {
			return err
		}
	}
	if p.rest == "" {
		return numfmt.Error("incomplete format")
	}
	v, err := p.next(t)
	if err == nil {
		p.out, err = growForField(t, p.out)
	}
	if err == nil {
		err = p.convert(t, &spec, v)
	}
	t.Drop(height)
	return err
}

func (p *interpolation) lookUp(t *object.Thread) error {
	if p.mapping.Absent() {
		return t.Raise(object.TypeError, "format requires a mapping")
	}
	end := 0
	for depth := 1; depth > 0; end++ {
		switch {
		case !p.pace.Advance(1):
			return p.pace.Err
		case end == len(p.rest):
			return numfmt.Error("incomplete format key")
		case p.rest[end] == '(':
			depth++
		case p.rest[end] == ')':
			depth--
		}
	}
	var v object.Value
	var err error
	if p.isStr() {
		v, err = itemNamed(t, p.mapping, p.rest[:end-1])
	} else {
		v, err = t.GetItem(p.mapping, t.Bytes(p.rest[:end-1]))
	}
	t.Push(v)
	p.rest, p.values, p.named = p.rest[end:], nil, v
	return err
}

func (p *interpolation) options(t *object.Thread, spec *numfmt.Spec) (err error) {
flags:
	for ; p.rest != "" && p.pace.Advance(1); p.rest = p.rest[1:] {
		switch c := p.rest[0]; c {
		case '-':
			spec.Align = '<'
		case '+', ' ':
			spec.Sign = max(spec.Sign, c)
		case '#':
			spec.Alternate = true
		case '0':
			spec.ZeroPad = true
		default:
			break flags
		}
	}
	if spec.Width, err = p.number(t, "width", math.MaxInt); err != nil {
		return err
	}
	if spec.Width < 0 {
		spec.Width, spec.Align = -spec.Width, '<'
	}
	if p.accept('.') {
		spec.Precision, err = p.number(t, "precision", math.MaxInt32)
		spec.Precision = max(spec.Precision, 0)
	}
	_ = p.accept('l') || p.accept('h') || p.accept('L')
	return err
}

func (p *interpolation) number(t *object.Thread, what string, most int) (n int, err error) {
	if p.accept('*') {
		v, err := p.next(t)
		if err == nil && !v.IsInt() {
			err = t.Raise(object.TypeError, "* wants int")
		}
		if err == nil {
			n, err = t.ToInt(v)
		}
		if err == nil && (n > most || n < -most) {
			err = t.Raise(object.OverflowError, "Python int too large to convert to C int")
		}
		return n, err
	}
	i := 0
	for ; i < len(p.rest) && p.rest[i]-'0' < 10 && p.pace.Advance(1); i++ {
		digit := int(p.rest[i] - '0')
		if n > (most-digit)/10 {
			return 0, numfmt.Error(what + " too big")
		}
		n = n*10 + digit
	}
	p.rest = p.rest[i:]
	return n, p.pace.Err
}

func (p *interpolation) convert(t *object.Thread, spec *numfmt.Spec, v object.Value) (err error) {
	code, width := p.first(p.rest)
	p.rest = p.rest[width:]
	var s string
	switch {
	case code == 'd' && v.IsSmall() && *spec == numfmt.Spec{Fill: ' ', Precision: -1}:
		p.out = strconv.AppendInt(p.out, v.Small(), 10)
		return nil
	case code == 's' && p.isStr() && v.Type() == object.StrType:
		s = v.Str().String()
	case code == 's' && p.isStr():
		s, err = t.String(v)
	case code == 'r' && p.isStr():
		s, err = t.Repr(v)
	case code == 'a' || code == 'r':
		if v, err = t.ASCII(v); err == nil {
			s = v.Str().String()
		}
	case code == 's' || code == 'b' && !p.isStr():
		s, err = bytesField(t, v)
	case code == 'c':
		spec.Precision = -1
		s, err = p.character(t, v)
	case code == 'd' || code == 'f' || strings.ContainsRune("iuoxXeEFgG", code):
		return p.appendNumber(t, spec, code, v)
	default:
		shown := code
		if code < ' '-1 || code > '~' {
			shown = '?'
		}
		return t.Raise(object.ValueError, "unsupported format character '%c' (0x%x) at index %d", shown, code, p.count(p.s[:len(p.s)-len(p.rest)])-1)
	}
	if err != nil {
		return err
	}
	return p.appendText(t, spec, s)
}

func (p *interpolation) appendText(t *object.Thread, spec *numfmt.Spec, s string) (err error) {
	length := len(s)
	switch {
	case spec.Width == 0 && spec.Precision < 0:
		p.out, err = write(t, p.out, s)
		return err
	case p.isStr():
		length = wtf8.Count(s)
	case spec.Precision >= 0 && spec.Precision < length:
		s, length = s[:spec.Precision], spec.Precision
	}
	plain := numfmt.Spec{Fill: ' ', Width: spec.Width, Precision: spec.Precision, Align: '>'}
	if spec.Align != 0 {
		plain.Align = spec.Align
	}
	p.out, err = plain.AppendString(t, p.out, s, length, "str")
	return err
}

func bytesField(t *object.Thread, v object.Value) (string, error) {
	if v.Bytes() != nil || v.ByteArray() != nil {
		return bufferString(t, v)
	}
	converted, err := callBytes(t, v)
	switch {
	case err != nil:
		return "", err
	case converted.Present():
		return converted.Bytes().String(), nil
	case t.IsBuffer(v):
		return bufferString(t, v)
	}
	return "", t.Raise(object.TypeError, "%%b requires a bytes-like object, or an object that implements __bytes__, not '%s'", v.TypeName())
}

func (p *interpolation) character(t *object.Thread, v object.Value) (string, error) {
	isText := v.Str() != nil
	if !p.isStr() {
		isText = v.Bytes() != nil || v.ByteArray() != nil
	}
	if isText && textOf(v).length == 1 {
		return textOf(v).s, nil
	}
	if isText || !t.IsIndex(v) {
		if p.isStr() {
			return "", t.Raise(object.TypeError, "%%c requires int or char")
		}
		return "", t.Raise(object.TypeError, "%%c requires an integer in range(256) or a single byte")
	}
	switch n, err := t.ToClamped(v); {
	case err != nil:
		return "", err
	case !p.isStr() && n != n&0xFF:
		return "", t.Raise(object.OverflowError, "%%c arg not in range(256)")
	case !p.isStr():
		return string([]byte{byte(n)}), nil
	case n < 0 || n > unicode.MaxRune:
		return "", t.Raise(object.OverflowError, "%%c arg not in range(0x110000)")
	default:
		return char(rune(n)), nil
	}
}

func (p *interpolation) appendNumber(t *object.Thread, spec *numfmt.Spec, code rune, v object.Value) error {
	if spec.Type = code; spec.ZeroPad && spec.Align == 0 {
		spec.Fill = '0'
	}
	if spec.IsFloatType() {
		f, err := t.ToFloat(v)
		if !p.isStr() && object.IsRaised(err, object.TypeError) {
			return t.Raise(object.TypeError, "float argument required, not %s", v.TypeName())
		}
		if err == nil {
			p.out, err = spec.AppendFloat(t, p.out, f, "float")
		}
		return err
	}
	convert, wanted := t.Index, "an integer"
	if code == 'd' || code == 'i' || code == 'u' {
		spec.Type, wanted = 'd', "a real number"
		if t.Special(v.Type(), object.SlotInt).Present() && !v.IsInt() {
			convert = func(v object.Value) (object.Value, error) { return numbers.ToInt(t, v) }
		}
	}
	n, err := convert(v)
	if object.IsRaised(err, object.TypeError) {
		if code == 'i' && !p.isStr() {
			code = 'd'
		}
		return t.Raise(object.TypeError, "%%%c format: %s is required, not %s", code, wanted, v.TypeName())
	}
	if err == nil {
		p.out, err = numbers.AppendInt(t, p.out, n, spec)
	}
	return err
}
