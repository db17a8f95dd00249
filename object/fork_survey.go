package object

// This file finds all the memory of a run, and every pointer in it. See fork_image.go.

import (
	"fmt"
	"reflect"
	"slices"
	"unsafe"

	"github.com/gopy/gopy/internal/budget"
)

// A region is the memory that one pointer or slice shows. Regions may overlap.
type region struct {
	regionKey
	// hooks is the plan of a lone struct, without any Attrs after it.
	hooks     *copyPlan
	owner     *Header // The object that led to it, or nil.
	shareable bool
}

type regionKey struct {
	start            unsafe.Pointer
	plan             *copyPlan
	length, capacity int
}

func (r *region) end() uintptr { return uintptr(r.start) + uintptr(r.capacity)*r.plan.size }

// A link is a word that points into a region or, if that is negative, to the map ^target.
type link struct {
	at     unsafe.Pointer
	target int
}

// A blank is a part of a region that a copy has as zero.
type blank struct {
	at  unsafe.Pointer
	typ reflect.Type
}

// A surveyedMap has its entries in a region, unless that is negative.
type surveyedMap struct {
	typ     reflect.Type
	entries int
}

type survey struct {
	t       *Thread
	regions []region
	known   map[regionKey]int
	links   []link
	blanks  []blank
	texts   []*string
	maps    []surveyedMap
	mapAt   map[unsafe.Pointer]int
	owner   *Header // Of the region that is being read.
	work    int
}

// An UnforkableError names something of a run's that a fork cannot have.
type UnforkableError struct{ What string }

func (e *UnforkableError) Error() string { return e.What + " cannot be forked" }

func (t *Thread) survey() (*survey, error) {
	s := &survey{t: t, known: map[regionKey]int{}, mapAt: map[unsafe.Pointer]int{}}
	s.addLone(unsafe.Pointer(t), copyPlanFor(reflect.TypeFor[Thread]()), false)
	for i := 0; i < len(s.regions); i++ { //nolint:intrange // It grows.
		if err := s.read(s.regions[i]); err != nil {
			return nil, err
		}
	}
	s.known, s.mapAt = nil, nil
	return s, nil
}

// Freezing needs about this much memory for each region and each link, beside the copy.
const (
	regionBytes = 400
	linkBytes   = 96
	// minFreezingRoom is what it may use however low the run's limit is.
	minFreezingRoom = 32 << 20
)

// proceed counts a unit of work, and fails if the run must stop, or if freezing would need more than twice its limit on memory.
func (s *survey) proceed() error { return s.proceedOver(0) }

// proceedOver is proceed for work that has read that many bytes.
func (s *survey) proceedOver(bytes int) error {
	if s.work += 1 + bytes/256; s.work < 4096 {
		return nil
	}
	s.work = 0
	if needed := int64(len(s.regions))*regionBytes + int64(len(s.links)+len(s.blanks))*linkBytes; needed > max(2*int64(s.t.MemoryLimit()), minFreezingRoom) {
		return &UnforkableError{"a heap of so many objects, under a memory limit of " + budget.FormatBytes(int64(s.t.MemoryLimit())) + ","}
	}
	return s.t.Poll()
}

func (s *survey) add(r region) int {
	i, known := s.known[r.regionKey]
	if known {
		s.regions[i].shareable = s.regions[i].shareable && r.shareable
		return i
	}
	s.known[r.regionKey], s.regions = len(s.regions), append(s.regions, r)
	return len(s.regions) - 1
}

func (s *survey) addLone(start unsafe.Pointer, plan *copyPlan, shareable bool) int {
	return s.add(region{regionKey{start, plan, 1, 1}, plan, s.owner, shareable})
}

func (s *survey) addObject(h *Header) int {
	own := planOf(h)
	whole := own
	if uintptr(h.attrsAt)*uintptr(wordBytes) >= own.size {
		whole = own.withAttrs()
	}
	return s.add(region{regionKey{unsafe.Pointer(h), whole, 1, 1}, own, h, isShareable(h)})
}

func (s *survey) read(r region) error {
	if s.owner = r.owner; r.hooks != nil && r.hooks.isBinding {
		if what := reflect.NewAt(r.hooks.typ, r.start).Interface().(Binding).BoundTo(); what != "" {
			return &UnforkableError{what}
		}
	}
	for i := 0; i < r.length && len(r.plan.slots) > 0; i++ {
		if err := s.readValue(unsafe.Add(r.start, uintptr(i)*r.plan.size), r.plan); err != nil {
			return err
		}
	}
	return s.proceed()
}

func (s *survey) readValue(start unsafe.Pointer, plan *copyPlan) (err error) {
	for i := 0; i < len(plan.slots) && err == nil; i++ {
		slot := &plan.slots[i]
		switch at := unsafe.Add(start, slot.offset); slot.action {
		case followPointer:
			s.followPointer(at, slot)
		case followSlice:
			s.followSlice(at, slot)
		case followMap:
			err = s.followMap(at, slot)
		case followString:
			if text := (*string)(at); *text != "" {
				s.texts = append(s.texts, text)
			}
		case followInterface:
			err = s.followInterface(at, slot)
		case zero:
			s.blanks = append(s.blanks, blank{at, slot.typ})
		case refuse:
			if !reflect.NewAt(slot.typ, at).Elem().IsZero() {
				return s.refusal(slot.typ)
			}
		}
	}
	if err != nil {
		return err
	}
	return s.proceed()
}

func (s *survey) refusal(held reflect.Type) error {
	if s.owner == nil {
		return &UnforkableError{fmt.Sprintf("a module's Go %s", held)}
	}
	return &UnforkableError{fmt.Sprintf("a '%s' object that is in use", s.owner.typ.QualifiedName(s.t))}
}

func (s *survey) followPointer(at unsafe.Pointer, slot *copySlot) {
	to := *(*unsafe.Pointer)(at)
	if to == nil {
		return
	}
	switch plan := slot.target(); {
	case plan.hasHeader && headerAt(to).shared, plan.size == 0:
	case plan.hasHeader && headerAt(to).kind != 0:
		s.links = append(s.links, link{at, s.addObject(headerAt(to))})
	default:
		s.links = append(s.links, link{at, s.addLone(to, plan, slot.fixed)})
	}
}

func (s *survey) followSlice(at unsafe.Pointer, slot *copySlot) {
	items, plan := *(*[]struct{})(at), slot.target()
	if plan.typ == reflect.TypeFor[DictEntry]() {
		items = slices.Clip(items) // See Dict.Frozen.
	}
	if cap(items) > 0 && plan.size > 0 {
		key := regionKey{*(*unsafe.Pointer)(at), plan, len(items), cap(items)}
		fixed := slot.fixed || plan.typ == reflect.TypeFor[SetEntry]() && s.owner != nil && s.owner.typ == FrozenSetType
		s.links = append(s.links, link{at, s.add(region{regionKey: key, owner: s.owner, shareable: fixed})})
	}
}

func (s *survey) followMap(at unsafe.Pointer, slot *copySlot) error {
	m := reflect.NewAt(slot.typ, at).Elem()
	if m.IsNil() {
		return nil
	}
	number, known := s.mapAt[m.UnsafePointer()]
	if !known {
		number, s.mapAt[m.UnsafePointer()] = len(s.maps), len(s.maps)
		s.maps = append(s.maps, surveyedMap{slot.typ, -1})
	}
	if s.links = append(s.links, link{at, ^number}); known || m.Len() == 0 {
		return nil
	}
	plan := slot.target()
	entries := reflect.MakeSlice(reflect.SliceOf(plan.typ), m.Len(), m.Len())
	for i, entry := 0, m.MapRange(); entry.Next(); i++ {
		entries.Index(i).Field(0).SetIterKey(entry)
		entries.Index(i).Field(1).SetIterValue(entry)
		if err := s.proceed(); err != nil {
			return err
		}
	}
	s.maps[number].entries = s.add(region{regionKey: regionKey{entries.UnsafePointer(), plan, m.Len(), m.Len()}, owner: s.owner})
	return nil
}

// followInterface relies on the second word of an interface, which is the value itself if that is one pointer,
// and otherwise points to it.
func (s *survey) followInterface(at unsafe.Pointer, slot *copySlot) error {
	held := reflect.NewAt(slot.typ, at).Elem().Elem()
	if !held.IsValid() || isForeignError(held.Type()) {
		return nil
	}
	word, plan := unsafe.Add(at, wordBytes), copyPlanFor(held.Type())
	if plan.size == uintptr(wordBytes) && !isFlat(plan.typ) {
		return s.readValue(word, plan)
	}
	if len(plan.slots) > 0 {
		s.links = append(s.links, link{word, s.add(region{regionKey: regionKey{*(*unsafe.Pointer)(word), plan, 1, 1}, owner: s.owner, shareable: true})})
	}
	return nil
}

// isForeignError reports whether typ is an error that is not ours. Such values do not change, and are compared by identity.
func isForeignError(typ reflect.Type) bool {
	named := typ
	if typ.Kind() == reflect.Pointer {
		named = typ.Elem()
	}
	return typ.Implements(reflect.TypeFor[error]()) && !isTransparent(named)
}
