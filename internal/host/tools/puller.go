package tools

import (
	"reflect"

	"github.com/gopy/gopy/internal/budget"
)

// A Puller runs a Go sequence on a goroutine of its own, while its caller waits. iter.Pull would
// kill the process if the goroutines that take turns on it differed in runtime.LockOSThread.
type Puller struct {
	seq   reflect.Value `heap:"own"`
	more  chan struct{} `heap:"own"` // It is closed to end the sequence.
	items chan outcome  `heap:"own"` // It is nil unless there is a goroutine, which closes it.
	crash *budget.Panic `heap:"own"`
}

// NewPuller returns a Puller for seq, which must satisfy IsSequence and not be nil.
func NewPuller(seq any) *Puller { return &Puller{seq: reflect.ValueOf(seq)} }

// YieldsPairs reports whether each item is two values.
func (p *Puller) YieldsPairs() bool {
	types, _ := itemTypes(p.seq.Type())
	return len(types) == 2
}

// Next returns the values of an item, or its error, or ErrNoMore. It panics if the sequence has.
func (p *Puller) Next() ([]any, error) {
	o, ok := p.pull()
	if !ok && p.crash != nil {
		panic(p.crash.Value)
	} else if !ok {
		return nil, ErrNoMore
	}
	return o.results(), o.err
}

// Stop ends the sequence, and panics if that does. Next would then begin it again.
func (p *Puller) Stop() {
	p.end()
	if crash := p.crash; crash != nil {
		p.crash = nil
		panic(crash.Value)
	}
}

// pull runs the sequence up to its next item.
func (p *Puller) pull() (o outcome, ok bool) {
	if p.items == nil {
		p.more, p.items = make(chan struct{}), make(chan outcome)
		go p.produce(p.seq)
	} else {
		p.more <- struct{}{}
	}
	o, ok = <-p.items
	return o, ok
}

// end waits for the goroutine, if there is one.
func (p *Puller) end() {
	if p.items != nil {
		close(p.more)
		<-p.items
		p.items = nil
	}
}

func (p *Puller) produce(seq reflect.Value) {
	defer close(p.items)
	types, fails := itemTypes(seq.Type())
	wanted := true
	yield := reflect.MakeFunc(seq.Type().In(0), func(values []reflect.Value) []reflect.Value {
		if !wanted {
			panic("an iterator went on after yield returned false")
		}
		o := outcome{values: values[:len(types)]}
		if fails {
			o.err, _ = reflect.TypeAssert[error](values[1])
		}
		p.items <- o
		_, wanted = <-p.more
		return []reflect.Value{reflect.ValueOf(wanted)}
	})
	budget.Contain(func() { seq.Call([]reflect.Value{yield}) }, func(crash *budget.Panic) { p.crash = crash })
}
