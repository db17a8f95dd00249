package object

import (
	"github.com/gopy/gopy/internal/budget"
	"github.com/gopy/gopy/internal/wtf8"
)

// A Builder builds a str or a bytes inside the budget. Writes cannot fail: after the first
// error they do nothing, and Err, Str and Bytes return it. They spend steps, so a long loop
// that writes as it reads need only check Err. Its memory stays charged as by Charge.
type Builder struct {
	t   *Thread
	buf []byte
	end int // The length up to which writes need neither room nor steps.
	err error
}

// ScratchBytes is the capacity of what TakeScratch returns.
const ScratchBytes = 160

// TakeScratch returns an empty buffer, which is not zeroed. The caller owns it.
func (t *Thread) TakeScratch() []byte {
	scratch := t.scratch
	if scratch == nil {
		t.Account(ScratchBytes)
		return make([]byte, 0, ScratchBytes)
	}
	t.scratch = nil
	return scratch[:0]
}

// KeepScratch takes over a buffer that nothing refers to any more, for TakeScratch to return.
func (t *Thread) KeepScratch(b []byte) {
	if cap(b) == ScratchBytes {
		t.scratch = (*[ScratchBytes]byte)(b[:ScratchBytes])
	}
}

// NewBuilder returns an empty Builder.
func (t *Thread) NewBuilder() Builder { return Builder{t: t} }

// Len returns the number of bytes written.
func (b *Builder) Len() int { return len(b.buf) }

// Err returns the first error.
func (b *Builder) Err() error { return b.err }

// View returns what was written, valid until the next write.
func (b *Builder) View() []byte { return b.buf }

// Truncate keeps the first n bytes.
func (b *Builder) Truncate(n int) { b.buf = b.buf[:n] }

// Reserve makes room for n more bytes, and reports whether there is.
func (b *Builder) Reserve(n int) bool { return n <= b.end-len(b.buf) || b.extend(n) }

func (b *Builder) extend(n int) bool {
	if b.err == nil && n > cap(b.buf)-len(b.buf) {
		b.grow(n)
	} else if b.err == nil {
		b.err = b.t.SpendBytes(max(n, 4*budget.PieceBytes))
	}
	if b.end = 0; b.err == nil {
		b.end = min(cap(b.buf), len(b.buf)+budget.PieceBytes)
	}
	return b.err == nil
}

func (b *Builder) grow(n int) {
	t, old := b.t, cap(b.buf)
	size := len(b.buf) + min(n, MaxTextBytes+1)
	size = max(size, min(old+max(min(old, t.MemoryLimit()/16), 48), MaxTextBytes))
	if old == 0 && size <= ScratchBytes {
		b.buf = t.TakeScratch()
		return
	}
	if size <= 1024 {
		t.Account(size - old)
	} else {
		// The old buffer is garbage from here on.
		if b.err = t.growText(size - old); b.err == nil && size > MaxTextBytes {
			b.err = t.growText(size)
		}
		if b.err != nil {
			return
		}
	}
	b.buf, b.err = budget.Append(t, make([]byte, 0, size), b.buf)
}

// Add appends s.
func (b *Builder) Add(s string) {
	if len(s) <= b.end-len(b.buf) {
		b.buf = append(b.buf, s...)
	} else if b.extend(len(s)) {
		b.buf, b.err = budget.Append(b.t, b.buf, BytesOf(s))
	}
}

// AddBytes appends p.
func (b *Builder) AddBytes(p []byte) { b.Add(StringOf(p)) }

// AddByte appends c.
func (b *Builder) AddByte(c byte) {
	if len(b.buf) < b.end || b.extend(1) {
		b.buf = append(b.buf, c)
	}
}

// AddRune appends the encoding of r.
func (b *Builder) AddRune(r rune) {
	if b.Reserve(4) {
		b.buf = wtf8.Append(b.buf, r)
	}
}

// Repeat appends count copies of s.
func (b *Builder) Repeat(s string, count int) {
	if count > 0 && s != "" && b.Reserve(Product(len(s), count)) {
		b.buf, b.err = budget.Repeat(b.t, b.buf, s, count)
	}
}

// AddRepr appends repr(v), and returns the Builder's error.
func (b *Builder) AddRepr(v Value) error {
	if b.err == nil {
		var s string
		s, b.err = b.t.Repr(v)
		b.Add(s)
	}
	return b.err
}

// take hands over the buffer.
func (b *Builder) take() []byte {
	t, buf := b.t, b.buf
	b.buf, b.end = nil, 0
	if t.HandOver(cap(buf)); cap(buf) <= 1024 {
		t.Refund(cap(buf))
	}
	return buf
}

// Str returns what was written, which is well-formed text, and empties the Builder.
func (b *Builder) Str() (Value, error) {
	if b.err != nil {
		return Value{}, b.err
	}
	if cap(b.buf) <= ScratchBytes {
		v := b.t.CopyStr(b.buf)
		b.t.KeepScratch(b.buf)
		b.buf, b.end = nil, 0
		return v, nil
	}
	return b.t.AdoptStr(b.take()), nil
}

// Bytes returns what was written as a bytes, and empties the Builder.
func (b *Builder) Bytes() (Value, error) {
	if b.err != nil {
		return Value{}, b.err
	}
	return b.t.AdoptBytes(b.take()), nil
}
