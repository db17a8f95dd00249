package object

// This file makes an image out of what a survey has found.

import (
	"cmp"
	"fmt"
	"reflect"
	"slices"
	"unsafe"

	"github.com/gopy/gopy/internal/budget"
)

// A block is regions that overlap, and their copy.
type block struct {
	region
	frozen reflect.Value
	copy   unsafe.Pointer // Where frozen starts.
	piece  int            // Negative if forks share it.
}

func (b *block) copyOf(source unsafe.Pointer) unsafe.Pointer {
	return unsafe.Add(b.copy, uintptr(source)-uintptr(b.start))
}

// A freezing is the work of one call of Freeze.
type freezing struct {
	*survey
	blocks  []block // By address.
	blockOf []int   // For each region.
}

// Freeze returns an image of the run, which must not be running any Python. An error is an *UnforkableError or a stop.
func (t *Thread) Freeze() (*Image, error) {
	if len(t.others) > 0 {
		return nil, &UnforkableError{"a thread that has not ended"}
	}
	s, err := t.survey()
	if err != nil {
		return nil, err
	}
	f, image := &freezing{survey: s}, &Image{host: t.Host.settings()}
	for _, step := range [...]func(*Image) error{f.merge, f.linkViews, f.copyBlocks, f.findShared, f.number, f.mend, f.finish} {
		if err := step(image); err != nil {
			return nil, err
		}
	}
	return image, nil
}

// merge makes the blocks. A pointer may lead into a struct, and slices may share an array.
func (f *freezing) merge(*Image) error {
	order := make([]int, len(f.regions))
	for i := range order {
		order[i] = i
	}
	err := budget.Sort(poller{f.t}, order, func(i, j int) int {
		a, b := &f.regions[i], &f.regions[j]
		return cmp.Or(cmp.Compare(uintptr(a.start), uintptr(b.start)), cmp.Compare(b.end(), a.end()), cmp.Compare(len(b.plan.slots), len(a.plan.slots)))
	})
	f.blocks, f.blockOf = make([]block, 0, len(order)), make([]int, len(order))
	for _, i := range order {
		r := &f.regions[i]
		if len(f.blocks) == 0 || uintptr(r.start) >= f.blocks[len(f.blocks)-1].end() {
			f.blocks = append(f.blocks, block{region: *r})
		} else if b := &f.blocks[len(f.blocks)-1]; b.plan == r.plan {
			b.capacity = int((max(b.end(), r.end()) - uintptr(b.start)) / b.plan.size)
			b.shareable = b.shareable && r.shareable
		} else if r.end() > b.end() {
			panic(fmt.Sprintf("object: a %s overlaps a %s", r.plan.typ, b.plan.typ))
		}
		f.blockOf[i] = len(f.blocks) - 1
	}
	return err
}

// linkViews finds the strings that show bytes which a fork has a copy of, as the subject of a match may.
func (f *freezing) linkViews(*Image) error {
	var buffers []*block
	for i := range f.blocks {
		if b := &f.blocks[i]; b.plan.typ.Kind() == reflect.Uint8 {
			buffers = append(buffers, b)
		}
	}
	for _, text := range f.texts {
		start := unsafe.Pointer(unsafe.StringData(*text))
		i, _ := slices.BinarySearchFunc(buffers, uintptr(start), func(b *block, address uintptr) int { return cmp.Compare(b.end()-1, address) })
		if i < len(buffers) && uintptr(buffers[i].start) <= uintptr(start) && uintptr(start)+uintptr(len(*text)) <= buffers[i].end() {
			f.links = append(f.links, link{unsafe.Pointer(text), len(f.regions)})
			f.regions, f.blockOf = append(f.regions, region{regionKey: regionKey{start: start, plan: buffers[i].plan}}), append(f.blockOf, f.blockAt(start))
		}
		if err := f.proceed(); err != nil {
			return err
		}
	}
	return nil
}

// A poller is a Meter that lets the run stop, and costs it nothing.
type poller struct{ t *Thread }

func (p poller) Spend(int) error  { return p.t.Poll() }
func (p poller) Charge(int) error { return p.t.Poll() }

// copyBlocks leaves out what lies beyond the length of a slice, unless that has no pointers.
func (f *freezing) copyBlocks(*Image) error {
	for i := range f.blocks {
		b := &f.blocks[i]
		if b.capacity == 1 {
			b.frozen = reflect.New(b.plan.typ).Elem()
			b.copy = b.frozen.Addr().UnsafePointer()
		} else {
			b.frozen = reflect.MakeSlice(reflect.SliceOf(b.plan.typ), b.capacity, b.capacity)
			b.copy = b.frozen.UnsafePointer()
		}
		err := f.proceed()
		if err == nil && isFlat(b.plan.typ) {
			err = f.copyItems(b, b.plan, b.start, b.capacity)
		}
		if err != nil {
			return err
		}
	}
	for i, r := range f.regions {
		b, count := &f.blocks[f.blockOf[i]], r.length
		if isFlat(b.plan.typ) { // Any number of regions may show it.
			continue
		} else if isFlat(r.plan.typ) {
			count = r.capacity
		}
		if err := f.copyItems(b, r.plan, r.start, count); err != nil {
			return err
		}
	}
	return nil
}

// copyItems copies that many values, which lie in b.
func (f *freezing) copyItems(b *block, plan *copyPlan, start unsafe.Pointer, count int) error {
	to, from := reflect.SliceAt(plan.typ, b.copyOf(start), count), reflect.SliceAt(plan.typ, start, count)
	err := budget.Ranges(poller{f.t}, count, func(i, j int) { reflect.Copy(to.Slice(i, j), from.Slice(i, j)) })
	return cmp.Or(err, f.proceedOver(count*int(plan.size)))
}

// blockAt returns the index of the block that has an address.
func (f *freezing) blockAt(address unsafe.Pointer) int {
	i, _ := slices.BinarySearchFunc(f.blocks, uintptr(address), func(b block, address uintptr) int {
		return cmp.Compare(b.end()-1, address)
	})
	return i
}

// findShared leaves those blocks shareable that lead only to others which are.
func (f *freezing) findShared(*Image) error {
	holders := map[int][]int{}
	var changed []int
	for _, l := range f.links {
		switch from := f.blockAt(l.at); {
		case !f.blocks[from].shareable:
		case l.target >= 0 && f.blocks[f.blockOf[l.target]].shareable:
			holders[f.blockOf[l.target]] = append(holders[f.blockOf[l.target]], from)
		default:
			f.blocks[from].shareable, changed = false, append(changed, from)
		}
		if err := f.proceed(); err != nil {
			return err
		}
	}
	for len(changed) > 0 {
		for _, holder := range holders[pop(&changed)] {
			if f.blocks[holder].shareable {
				f.blocks[holder].shareable, changed = false, append(changed, holder)
			}
		}
	}
	return nil
}

// number makes pieces of the other blocks, in the order in which they were found.
func (f *freezing) number(image *Image) error {
	for i := range f.blocks {
		f.blocks[i].piece = -1
	}
	for _, i := range f.blockOf {
		if b := &f.blocks[i]; b.piece < 0 && !b.shareable {
			b.piece, image.pieces = len(image.pieces), append(image.pieces, pieceOf(b.frozen))
			image.bytes += b.capacity * int(b.plan.size)
		}
	}
	for _, m := range f.maps {
		if m.entries >= 0 {
			m.entries = f.blocks[f.blockOf[m.entries]].piece
		}
		image.maps = append(image.maps, frozenMap(m))
	}
	return f.t.Poll()
}

func (b *block) placeOf(source unsafe.Pointer) place {
	return place{b.piece, uintptr(source) - uintptr(b.start)}
}

// mend cuts the copies off from the run.
func (f *freezing) mend(image *Image) error {
	defer func() { image.patches = slices.Clone(image.patches) }() // Without the room that shared objects did not need.
	image.patches = make([]patch, 0, len(f.links))
	for _, l := range f.links {
		from := &f.blocks[f.blockAt(l.at)]
		word := (*unsafe.Pointer)(from.copyOf(l.at))
		if l.target < 0 {
			*word, image.patches = nil, append(image.patches, patch{from.placeOf(l.at), place{piece: len(image.pieces) + ^l.target}})
		} else {
			to, start := &f.blocks[f.blockOf[l.target]], f.regions[l.target].start
			if *word = to.copyOf(start); !to.shareable {
				image.patches = append(image.patches, patch{from.placeOf(l.at), to.placeOf(start)})
			}
		}
		if err := f.proceed(); err != nil {
			return err
		}
	}
	for _, b := range f.blanks {
		reflect.NewAt(b.typ, f.blocks[f.blockAt(b.at)].copyOf(b.at)).Elem().SetZero()
		if err := f.proceed(); err != nil {
			return err
		}
	}
	return nil
}

// finish marks the shared objects, and calls the hooks.
func (f *freezing) finish(image *Image) error {
	for i, r := range f.regions {
		b, hashed := &f.blocks[f.blockOf[i]], ""
		switch frozen := b.copyOf(r.start); {
		case r.hooks == nil:
		case b.shareable && r.start == unsafe.Pointer(r.owner):
			if s := headerAt(frozen).Value().Str(); s != nil {
				s.Hash(f.t)
				hashed = s.s
			} else if b := headerAt(frozen).Value().Bytes(); b != nil {
				b.Hash(f.t)
				hashed = b.s
			}
			headerAt(frozen).shared = true
		case r.hooks.isFreezer:
			reflect.NewAt(r.hooks.typ, frozen).Interface().(Freezer).Frozen()
		}
		if r.hooks != nil && r.hooks.isForker {
			image.forkers = append(image.forkers, frozenForker{b.placeOf(r.start), r.hooks.typ})
		}
		if err := f.proceedOver(len(hashed)); err != nil {
			return err
		}
	}
	return nil
}
