package object

import "math/bits"

// A StrPool makes the many parts of one long text, and gives equal short ones the same str, as
// far as a small table remembers them. Words and fields repeat so much that this saves most of
// their memory and time. The pool roots nothing: the caller keeps every str that it gets.
type StrPool struct {
	table []*Str
	// credit rises with each hit and falls with each miss. The pool gives up when it runs out.
	credit int
}

const (
	maxPooledText = 24
	maxPoolSize   = 1 << 16
	// hitCredit is how many misses one hit pays for.
	hitCredit = 4
)

// NewStrPool returns a pool for the parts of a text of that many bytes.
func (t *Thread) NewStrPool(textBytes int) StrPool {
	if t.Plain {
		return StrPool{}
	}
	size := min(1<<bits.Len(uint(textBytes/32)), maxPoolSize)
	t.account(size * wordBytes)
	return StrPool{table: make([]*Str, size), credit: size / 4}
}

// Substr is Thread.Substr. The zero StrPool shares nothing.
func (p *StrPool) Substr(t *Thread, parent *Str, part string) Value {
	if p.credit <= 0 || len(part) < 2 || len(part) > maxPooledText || len(part) == len(parent.s) {
		return t.Substr(parent, part)
	}
	hash := t.hashText(part)
	place := &p.table[hash&uint32(len(p.table)-1)]
	if s := *place; s != nil && s.hash == hash && s.s == part {
		p.credit += hitCredit
		return s.Value()
	}
	p.credit--
	*place = t.Substr(parent, part).Str()
	(*place).hash = hash
	return (*place).Value()
}
