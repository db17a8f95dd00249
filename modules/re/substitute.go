package re

import (
	"github.com/gopy/gopy/internal/regex"
	"github.com/gopy/gopy/object"
)

// replacementText returns the text of a replacement, which must be of the subject's kind.
func (s *subject) replacementText(t *object.Thread, v object.Value) (string, error) {
	switch {
	case s.isText() && v.Str() != nil:
		return v.Str().String(), nil
	case s.isText():
		return "", t.Raise(object.TypeError, "sequence item 0: expected str instance, %s found", v.TypeName())
	case !t.IsBuffer(v):
		return "", t.Raise(object.TypeError, "sequence item 0: expected a bytes-like object, %s found", v.TypeName())
	}
	data, err := t.Buffer(v)
	return object.StringOf(data), err
}

func (p *pattern) parseTemplate(t *object.Thread, template object.Value) ([]regex.Piece, error) {
	if template == p.template {
		return p.pieces, nil
	}
	s, err := newSubject(t, template)
	if err != nil {
		return nil, t.Raise(object.TypeError, "decoding to str: need a bytes-like object, %s found", template.TypeName())
	}
	pieces, err := p.program.ParseTemplate(t, s.text, s.isText())
	if err != nil {
		return nil, raise(t, err, template)
	}
	if s.isText() || template.Bytes() != nil {
		p.template, p.pieces = template, pieces
	}
	return pieces, nil
}

func (s *subject) expand(t *object.Thread, out *object.Builder, pieces []regex.Piece, spans []int) error {
	for _, piece := range pieces {
		out.Add(piece.Literal)
		if i := 2 * piece.Group; i >= 0 && spans[i] >= 0 {
			out.Add(s.text[spans[i]:spans[i+1]])
		}
	}
	return t.Spend(len(pieces))
}

func (s *subject) finish(out *object.Builder) (object.Value, error) {
	if s.isText() {
		return out.Str()
	}
	return out.Bytes()
}

// callReplacement returns what a function makes of a match.
func (s *search) callReplacement(t *object.Thread, function object.Value, spans []int) (string, error) {
	defer t.Release(t.Mark())
	v, err := t.Call(function, s.newMatch(t, spans).Value())
	if err != nil || v.IsNone() {
		return "", err
	}
	return s.replacementText(t, v)
}

func substitute(t *object.Thread, self object.Value, args object.Args) (result object.Value, count int, err error) {
	var s search
	if err := s.start(t, self, args[1:2]); err != nil {
		return object.Value{}, 0, err
	}
	limit, err := t.ToInt(args[2])
	var pieces []regex.Piece
	if err == nil && !t.Callable(args[0]) {
		pieces, err = s.pattern.parseTemplate(t, args[0])
	}
	out, done := t.NewBuilder(), 0
	for ; err == nil && out.Err() == nil && (limit == 0 || count < limit); count++ {
		var spans []int
		if spans, err = s.next(t, regex.Search); spans == nil {
			break
		}
		out.Add(s.text[done:spans[0]])
		if done = spans[1]; pieces == nil {
			var text string
			text, err = s.callReplacement(t, args[0], spans)
			out.Add(text)
		} else if _, err = s.replacementText(t, args[0]); err == nil {
			err = s.expand(t, &out, pieces, spans)
		}
	}
	switch {
	case err != nil:
	case count == 0:
		result, err = s.slice(t, 0, len(s.text), object.None)
	default:
		out.Add(s.text[done:])
		result, err = s.finish(&out)
	}
	return result, count, err
}

func patternSub(t *object.Thread, self object.Value, args object.Args) (object.Value, error) {
	result, _, err := substitute(t, self, args)
	return result, err
}

func patternSubN(t *object.Thread, self object.Value, args object.Args) (object.Value, error) {
	result, count, err := substitute(t, self, args)
	return t.Tuple(result, object.Int(count)), err
}
