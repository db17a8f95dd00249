package codec

import "unicode/utf8"

// hz is the scheme of RFC 1843. The first byte of its shift state is 1 between "~{" and "~}".
type hz struct{ *charset }

func (hz) start(bool) Shift { return Shift{} }

func (hz) unshift(out []byte, s *Shift) []byte {
	if s[0] != 0 {
		out, s[0] = append(out, "~}"...), 0
	}
	return out
}

func (s hz) read(d *decoder) {
	c, chinese := d.in[d.at], d.state.Shift[0] != 0
	if c >= utf8.RuneSelf {
		d.fault(1, illegalSequence)
		return
	}
	if c != '~' && !chinese {
		d.emit(rune(c), 1)
		return
	}
	switch code, ok := d.need(2); {
	case !ok:
	case chinese && code == "~}":
		d.state.Shift[0], d.at = 0, d.at+2
	case chinese:
		d.emitCode(s.charset, twoBytes(code), 2, 1)
	case code == "~{":
		d.state.Shift[0], d.at = 1, d.at+2
	case code == "~~":
		d.emit('~', 2)
	case code == "~\n":
		d.at += 2
	default:
		d.fault(1, illegalSequence)
	}
}

func (s hz) write(e *encoder, r rune) bool {
	if r < utf8.RuneSelf {
		if e.out = append(s.unshift(e.out, &e.state.Shift), byte(r)); r == '~' {
			e.out = append(e.out, '~')
		}
		return true
	}
	code, ok := s.codes.get(r)
	if ok {
		s.writeCode(e, code)
	}
	return ok
}

func (hz) writeCode(e *encoder, code int32) {
	if e.state.Shift[0] == 0 {
		e.out, e.state.Shift[0] = append(e.out, "~{"...), 1
	}
	e.out = append(e.out, byte(code>>8), byte(code))
}
