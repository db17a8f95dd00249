package object

import (
	"iter"
	"reflect"
	"slices"

	"github.com/gopy/gopy/internal/budget"
)

// A Census walks from a run's roots, marks what is alive and adds up its size.
type Census struct {
	t               *Thread // Nil if it only measures one object, and so marks nothing.
	epoch, previous uint8
	lapsed          *Header // An object that it found and the previous one did not.
	bytes           int
	objects         int
	work            int // Since the last poll.
	err             error
	pending         []*Header
	spans           [][]Value // The rest of long sequences, so that pending stays short.
	structs         []reflect.Value
	seen            map[seenPointer]struct{}
	buffers         map[uintptr]int // The size that is counted for each, by where it ends.
}

// A Tracer reports what it holds to the census. A native object needs to be one only
// if reflection is too slow for it or cannot see what it holds.
type Tracer interface{ Trace(c *Census) }

// A Sizer is a native object that holds memory in structures of other packages, such
// as a compressor's window, which the census does not look into.
type Sizer interface{ ForeignBytes() int }

const (
	spanLength = 1024
	// minSharedBuffer is the size below which a buffer is cheaper to count again than to remember.
	minSharedBuffer = 512
	censusPollWork  = 1 << 15
	// maxUnfinished is how many censuses in a row a stop may cut short. Marks have 255 values, and
	// the oldest that a live object carries must not come round again.
	maxUnfinished = 250
)

// Add counts bytes as alive.
func (c *Census) Add(bytes int) { c.bytes += bytes }

// addBuffer counts an array of bytes once, however many objects hold it or a later part of it.
func (c *Census) addBuffer(start uintptr, size int) {
	if size < minSharedBuffer {
		c.bytes += size
		return
	}
	if c.buffers == nil {
		c.buffers = map[uintptr]int{}
	}
	if end := start + uintptr(size); size > c.buffers[end] {
		c.bytes += size - c.buffers[end]
		c.buffers[end] = size
	}
}

// Visit counts v, which may be absent, and all that it leads to.
func (c *Census) Visit(v Value) {
	if h := v.h; h != nil && !h.shared && h.mark != c.epoch && c.t != nil {
		if h.mark != c.previous && h.mark != 0 {
			c.lapsed = h
		}
		h.mark = c.epoch
		c.pending = append(c.pending, h)
	}
}

// VisitAll visits each of values.
func (c *Census) VisitAll(values []Value) {
	if len(values) > spanLength {
		c.spans = append(c.spans, values)
		return
	}
	c.work += len(values)
	for _, v := range values {
		c.Visit(v)
	}
}

func (c *Census) visitSlice(values []Value) {
	c.bytes += cap(values) * ValueBytes
	c.VisitAll(values)
}

// takeCensus marks what the roots lead to, then lets sort decide what becomes of the watched
// objects that are left. Lastly it marks those too, so that it counts all that Go keeps for the run.
func (t *Thread) takeCensus(sort func(*Census)) (found budget.Tally, err error) {
	c := &Census{t: t, previous: t.epoch, epoch: t.epoch%255 + 1} // Never 0, which some new objects carry.
	t.epoch = c.epoch
	t.unfinished++
	t.visitRoots(c)
	own := c.finish()
	t.visitHeld(c)
	found.Live = c.finish()
	found.Held = found.Live - own
	c.visitWatched(slices.Values(t.watches.Dying()))
	if c.finish(); c.err != nil {
		return found, c.err
	}
	sort(c)
	c.visitWatched(slices.Values(t.watches.Dying()))
	c.visitWatched(t.watches.Watched)
	found.Garbage, found.Objects = c.finish()-found.Live, c.objects
	if c.lapsed != nil {
		found.Lapsed = c.lapsed.Value().TypeName()
	}
	if c.err == nil {
		t.unfinished = 0
	}
	return found, c.err
}

func (t *Thread) visitRoots(c *Census) {
	t.trace(c)
	t.visitStrands(c)
	c.bytes += t.watches.Len() * watchBytes
	if t.builtins != nil {
		c.Visit(t.builtins.Value())
	}
	for _, state := range t.states {
		c.VisitStruct(state)
	}
	t.chars, t.builtinDicts, t.routes = nil, nil, routeTable{}
	t.Runtime.Trace(c)
}

func (c *Census) visitWatched(all iter.Seq[watch]) {
	for w := range all {
		if !c.proceed() {
			return
		}
		c.Visit(Value{h: w.target})
	}
}

// proceed counts a unit of work, and reports whether the run may go on.
func (c *Census) proceed() bool {
	if c.work++; c.work >= censusPollWork {
		c.poll()
	}
	return c.err == nil
}

func (c *Census) poll() {
	if c.work = 0; c.t != nil && c.t.unfinished < maxUnfinished {
		c.err = c.t.Poll()
	}
}

// finish follows all that has been visited, and returns the bytes so far.
func (c *Census) finish() int {
	for c.proceed() {
		switch {
		case len(c.pending) > 0:
			c.objects++
			c.scan(pop(&c.pending))
		case len(c.structs) > 0:
			c.walk(pop(&c.structs))
		case len(c.spans) > 0 && c.t != nil:
			span := pop(&c.spans)
			c.VisitAll(span[spanLength:])
			c.VisitAll(span[:spanLength])
			c.objects += spanLength / 16
		default:
			return c.bytes
		}
	}
	return c.bytes
}

func pop[T any](stack *[]T) T {
	last := len(*stack) - 1
	top := (*stack)[last]
	*stack = (*stack)[:last]
	return top
}

// SizeOf returns the size of v without what it refers to.
func (t *Thread) SizeOf(v Value) int {
	if v.h.shared && (v.h.kind < KindBigInt || v.h.kind >= KindType) {
		return ValueBytes
	}
	c := &Census{}
	c.scan(v.h)
	return c.finish()
}

// VisitException visits e, which may be nil.
func (c *Census) VisitException(e *Exception) {
	if e != nil {
		c.Visit(e.Value())
	}
}

// VisitDict visits d, which may be nil.
func (c *Census) VisitDict(d *Dict) {
	if d != nil {
		c.Visit(d.Value())
	}
}

func (c *Census) scan(h *Header) {
	v := h.Value()
	c.Visit(h.typ.Value())
	if a := h.attrs(); a != nil {
		c.bytes += attrsBytes
		c.visitSlice(a.values)
	}
	switch h.kind {
	case KindStr:
		c.bytes += v.Str().size()
	case KindBytes:
		c.bytes += strBytes + wordBytes
		c.addBuffer(addressOf(BytesOf(v.Bytes().s)), len(v.Bytes().s)+int(v.Bytes().spare))
	case KindByteArray:
		c.bytes += smallBytes
		b := v.ByteArray()
		c.addBuffer(addressOf(b.Data), cap(b.Data))
		c.addBuffer(addressOf(b.array), cap(b.array))
	case KindBigInt:
		c.bytes += bigIntBytes + cap(v.bigInt().n.Bits())*wordBytes
	case KindTuple:
		c.bytes += tupleBytes
		c.visitSlice(v.Tuple().Items)
	case KindList:
		c.bytes += v.List().size()
		c.VisitAll(v.List().Items)
	case KindDict:
		d := v.Dict()
		c.bytes += dictBytes + cap(d.entries)*dictEntryBytes + 4*len(d.index)
		for i := 0; i < len(d.entries) && c.t != nil && c.proceed(); i++ {
			c.Visit(d.entries[i].Key)
			c.Visit(d.entries[i].Value)
		}
	case KindSet:
		s := v.Set()
		c.bytes += setBytes + len(s.table)*setEntryBytes
		for i := 0; i < len(s.table) && c.t != nil && c.proceed(); i++ {
			c.Visit(s.table[i].Key)
		}
	case KindInstance:
		c.bytes += instanceBytes - attrsBytes
	case KindCell:
		c.bytes += cellBytes
		c.Visit(v.Cell().Content)
	case KindException:
		e := v.Exception()
		c.bytes += exceptionBytes - attrsBytes
		c.Visit(e.Args.Value())
		c.Visit(e.Traceback)
		c.VisitException(e.Cause)
		c.VisitException(e.Context)
	case KindType:
		v.Class().trace(c)
	case KindNative:
		c.VisitStruct(v.Native())
	default:
		c.scanSmall(v)
	}
}

func (c *Census) scanSmall(v Value) {
	c.bytes += smallBytes
	switch v.h.kind {
	case KindSlice:
		c.VisitAll([]Value{v.Slice().Start, v.Slice().Stop, v.Slice().Step})
	case KindBound:
		c.Visit(v.Bound().Func)
		c.Visit(v.Bound().Self)
	case KindModule:
		c.VisitDict(v.Module().dict)
		c.VisitException(AsException(v.Module().err))
	case KindBuiltin:
		b := v.Builtin()
		c.bytes += 2*smallBytes + len(b.Name)
		if b.Owner != nil {
			c.Visit(b.Owner.Value())
		}
	default:
	}
}
