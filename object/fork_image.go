package object

// A fork is a copy of all the Go memory of a run. Freeze copies it once, into pieces that no run uses, and notes
// where each pointer is. Thaw then needs no search: it copies the pieces and mends those pointers. Strs, numbers
// and tuples of them stay in the image, where all its forks share them.

import (
	"maps"
	"reflect"
	"slices"
	"time"
	"unsafe"
)

// An Image is a frozen run. It never changes, and any number of goroutines may thaw it at once.
type Image struct {
	pieces  []piece // The first is the Thread.
	maps    []frozenMap
	patches []patch
	forkers []frozenForker
	bytes   int
	host    Host
}

// A piece is memory that each fork has a copy of.
type piece struct {
	frozen reflect.Value // An addressable value or a slice.
	clone  func(frozen reflect.Value) unsafe.Pointer
}

func pieceOf(frozen reflect.Value) piece {
	if frozen.CanAddr() {
		return piece{frozen, cloneLone}
	}
	switch frozen.Type() { // Reflection would allocate twice for each of these, which are the commonest.
	case reflect.TypeFor[[]Value]():
		return piece{frozen, cloneSliceOf[Value]}
	case reflect.TypeFor[[]DictEntry]():
		return piece{frozen, cloneSliceOf[DictEntry]}
	case reflect.TypeFor[[]uint32]():
		return piece{frozen, cloneSliceOf[uint32]}
	}
	return piece{frozen, cloneSlice}
}

func cloneLone(frozen reflect.Value) unsafe.Pointer {
	clone := reflect.New(frozen.Type())
	clone.Elem().Set(frozen)
	return clone.UnsafePointer()
}

func cloneSlice(frozen reflect.Value) unsafe.Pointer {
	clone := reflect.MakeSlice(frozen.Type(), frozen.Len(), frozen.Len())
	reflect.Copy(clone, frozen)
	return clone.UnsafePointer()
}

func cloneSliceOf[T any](frozen reflect.Value) unsafe.Pointer {
	return unsafe.Pointer(unsafe.SliceData(slices.Clone(unsafe.Slice((*T)(frozen.UnsafePointer()), frozen.Len()))))
}

// A place is an offset in a piece or, from len(pieces) on, a map.
type place struct {
	piece  int
	offset uintptr
}

// A patch makes the word at one place point to another.
type patch struct{ at, to place }

type frozenMap struct {
	typ     reflect.Type
	entries int // A piece, or negative.
}

type frozenForker struct {
	place
	typ reflect.Type
}

// settings returns a copy of what a run may have taken from h into its own objects.
func (h *Host) settings() Host {
	settings := Host{
		Profile: new(*h.Profile), Args: slices.Clone(h.Args), OrigArgs: slices.Clone(h.OrigArgs), Path: slices.Clone(h.Path), Env: maps.Clone(h.Env),
		Limits: h.Limits, Location: h.Location, Flags: h.Flags, Unbuffered: h.Unbuffered,
	}
	if h.Now != nil {
		settings.Now = func() time.Time { return time.Time{} } // It only says that the clock was not the real one.
	}
	return settings
}

// Host returns what each fork has as ForkedFrom.
func (image *Image) Host() *Host { return &image.host }

// Bytes returns the memory that each fork starts with.
func (image *Image) Bytes() int { return image.bytes }

// Thaw returns a copy of the frozen run, with another host. It keeps the hashes of strs. FinishFork must come
// before any Python runs on it.
func (image *Image) Thaw(host *Host) *Thread {
	var room [2048]unsafe.Pointer
	count := len(image.pieces) + len(image.maps)
	starts := slices.Grow(room[:0], count)[:count]
	for i, p := range image.pieces {
		starts[i] = p.clone(p.frozen)
	}
	made := make([]reflect.Value, len(image.maps))
	for i, m := range image.maps {
		made[i] = reflect.MakeMap(m.typ)
		starts[len(image.pieces)+i] = made[i].UnsafePointer()
	}
	for _, p := range image.patches {
		*(*unsafe.Pointer)(unsafe.Add(starts[p.at.piece], p.at.offset)) = unsafe.Add(starts[p.to.piece], p.to.offset)
	}
	for i, m := range image.maps {
		if m.entries >= 0 {
			fillMap(made[i], image.pieces[m.entries].frozen, starts[m.entries])
		}
	}
	t := (*Thread)(starts[0])
	if int64(t.maxDepth) >= image.host.Limits.MaxDepth { // It was the template's host that chose it.
		t.maxDepth = max(t.maxDepth, defaultRecursionLimit)
	}
	t.start(host)
	t.ForkedFrom = &image.host
	t.Account(image.bytes)
	if t.main != nil {
		t.main.turn = make(chan struct{}, 1)
	}
	t.unfinishedFork = make([]Forker, len(image.forkers))
	for i, f := range image.forkers {
		t.unfinishedFork[i] = reflect.NewAt(f.typ, unsafe.Add(starts[f.piece], f.offset)).Interface().(Forker)
	}
	return t
}

// fillMap adds the entries that start there, which are a copy of frozen.
func fillMap(m, frozen reflect.Value, start unsafe.Pointer) {
	typ, count := frozen.Type(), 1
	if !frozen.CanAddr() {
		typ, count = typ.Elem(), frozen.Len()
	}
	entries := reflect.SliceAt(typ, start, count)
	for i := range count {
		m.SetMapIndex(entries.Index(i).Field(0), entries.Index(i).Field(1))
	}
}

// FinishFork calls the Forkers that have not yet succeeded.
func (t *Thread) FinishFork() error {
	if t.Host.Profile.DynamicCode && !t.ForkedFrom.Profile.DynamicCode && !t.builtins.unfilled {
		for _, name := range t.Library.dynamic().names {
			t.builtins.Add(t, name, t.FrozenBuiltin(name))
		}
	}
	for len(t.unfinishedFork) > 0 {
		if err := t.Poll(); err != nil {
			return err
		}
		mark := t.Mark()
		err := t.unfinishedFork[0].Forked(t)
		if t.Release(mark); err != nil {
			return err
		}
		t.unfinishedFork = t.unfinishedFork[1:]
	}
	t.unfinishedFork = nil
	return nil
}
