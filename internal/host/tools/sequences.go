package tools

import (
	"cmp"
	"context"
	"reflect"

	"github.com/gopy/gopy/internal/budget"
	"github.com/gopy/gopy/object"
)

var sequenceType = object.NewType("tool_iterator", 0, object.ObjectType)

// IsSequence reports whether typ is an iter.Seq or an iter.Seq2.
func IsSequence(typ reflect.Type) bool {
	return typ.Kind() == reflect.Func && (typ.CanSeq() || typ.CanSeq2())
}

// itemTypes returns what a sequence yields, without a final error.
func itemTypes(seq reflect.Type) (types []reflect.Type, fails bool) {
	for typ := range seq.In(0).Ins() {
		if fails = len(types) == 1 && typ == reflect.TypeFor[error](); !fails {
			types = append(types, typ)
		}
	}
	return types, fails
}

// A sequence is a Python iterator over a Go one.
type sequence struct {
	object.Native
	producer *producer `heap:"weak"`
}

// producerBytes is about the size of a producer that has a goroutine.
const producerBytes = 8 << 10

// ForeignBytes implements object.Sizer.
func (s *sequence) ForeignBytes() int {
	if s.producer.items == nil && !s.producer.replayed {
		return 0
	}
	return producerBytes
}

// A producer is a session's side of a Puller.
type producer struct {
	Puller
	kit     *Kit
	busy    bool
	release func() `heap:"own"` // It may be nil.
	// A journal knows it by its name and number. Replayed says that it has given items that seq has not.
	name     string
	number   int
	replayed bool
}

// NewSequence returns a rooted iterator over seq, which must satisfy IsSequence. Name says where it came from.
func (k *Kit) NewSequence(t *object.Thread, name string, seq any) object.Value {
	s := object.New[sequence](t, sequenceType)
	k.sequences++
	if s.producer = (&producer{kit: k, name: name, number: k.sequences}); !reflect.ValueOf(seq).IsNil() {
		s.producer.seq = reflect.ValueOf(seq)
	}
	t.OnCollect(s.Value(), s.producer)
	return s.Value()
}

// start makes room for one more goroutine.
func (p *producer) start(t *object.Thread) error {
	k, limit := p.kit, t.Host.Limits.MaxOpenFiles
	if int64(len(k.producers)) >= limit {
		if _, err := t.Collect(); err != nil {
			return err
		} else if int64(len(k.producers)) >= limit {
			return t.Raise(object.RuntimeError, "the limit of %d partly read iterators of the host's is exceeded", limit)
		}
	}
	if k.producers == nil {
		k.producers = map[*producer]struct{}{}
	}
	return t.Grow(producerBytes)
}

// Next implements object.Iterator.
func (s *sequence) Next(t *object.Thread) (object.Value, error) {
	p := s.producer
	if !p.seq.IsValid() {
		return object.Value{}, nil
	} else if p.busy {
		return object.Value{}, t.Raise(object.ValueError, "iterator already executing")
	}
	defer t.Release(t.Mark())
	t.Push(s.Value())
	if t.Host.Journal != nil {
		return p.nextRecorded(t)
	}
	o, ok, err := p.next(t)
	if err == nil && o.err != nil {
		err = p.kit.fail(t, o.err, true)
	}
	if err != nil || !ok {
		return object.Value{}, cmp.Or(p.Finalize(t, object.Value{}), err)
	}
	return p.kit.toPython(t, o.values)
}

func (p *producer) next(t *object.Thread) (o outcome, ok bool, err error) {
	p.busy = true
	defer func() { p.busy = false }()
	if p.items == nil {
		if err := p.start(t); err != nil {
			return o, false, err
		}
	}
	err = p.kit.host.Lend(func(context.Context) {
		p.kit.producers[p] = struct{}{}
		o, ok = p.pull()
	})
	return o, ok, err
}

// stop ends the sequence, and waits for its goroutine. Its clean-up may call back into the session.
func (p *producer) stop() {
	wait := func(context.Context) {
		p.replayed = false
		p.end()
	}
	if p.items != nil || p.replayed {
		p.busy = true
		_ = p.kit.host.Lend(wait) // The thread keeps a stop.
		p.busy = false
	}
	if p.items != nil { // The output could not be flushed.
		wait(context.Background())
	}
	if p.release != nil {
		p.release()
	}
	p.seq, p.release = reflect.Value{}, nil
}

// Finalize implements object.Finalizer.
func (p *producer) Finalize(t *object.Thread, _ object.Value) error {
	if p.busy {
		return t.Raise(object.ValueError, "iterator already executing")
	}
	delete(p.kit.producers, p)
	p.stop()
	if crash := p.crash; crash != nil {
		p.crash = nil
		t.ReplaceStop(nil)
		return t.Stop(budget.StopInternal, crash)
	}
	return nil
}

func sequenceClass() *object.Class {
	return &object.Class{
		Type: sequenceType, Iterator: true,
		Methods: object.Methods{{Name: "close", Func: func(t *object.Thread, self object.Value, _ object.Args) (object.Value, error) {
			return object.None, object.As[sequence](self).producer.Finalize(t, self)
		}}},
	}
}
