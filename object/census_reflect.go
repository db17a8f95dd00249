package object

import (
	"reflect"
	"sync"
)

// The census follows fields, slices, maps, interfaces and pointers to our own structs. It does not look into
// closures, into other packages' structs (which may be the host's), or into fields whose rule is not counted.

type seenPointer struct {
	address uintptr
	typ     reflect.Type
}

// A structPlan says how to walk one struct type.
type structPlan struct {
	opaque    bool
	hasHeader bool
	fields    []int // Those that can lead somewhere.
}

var structPlans sync.Map // A cache of planFor, by reflect.Type.

func planFor(typ reflect.Type) *structPlan {
	if plan, ok := structPlans.Load(typ); ok {
		return plan.(*structPlan)
	}
	plan := &structPlan{opaque: !isTraceable(typ), hasHeader: startsWithHeader(typ)}
	for i := range typ.NumField() {
		field := typ.Field(i)
		isHeader := field.Type == reflect.TypeFor[Native]() || field.Type == reflect.TypeFor[Header]()
		if !plan.opaque && !isHeader && ruleOf(field).isCounted() && !isFlat(field.Type) {
			plan.fields = append(plan.fields, i)
		}
	}
	structPlans.Store(typ, plan)
	return plan
}

func isTraceable(typ reflect.Type) bool {
	switch typ {
	case reflect.TypeFor[Thread](), reflect.TypeFor[Host](), reflect.TypeFor[Library]():
		return false
	}
	return isTransparent(typ)
}

// VisitStruct counts the struct that pointer points to, and all that it leads to.
func (c *Census) VisitStruct(pointer any) {
	if sizer, ok := pointer.(Sizer); ok {
		c.bytes += sizer.ForeignBytes()
	}
	target := reflect.ValueOf(pointer).Elem()
	c.bytes += int(target.Type().Size())
	if tracer, ok := pointer.(Tracer); ok {
		tracer.Trace(c)
		return
	}
	c.walk(target)
}

// walk counts what v leads to, but not v's own bytes. It recurses only as deep as
// types nest; pointers, slices and maps go through c.structs.
func (c *Census) walk(v reflect.Value) {
	switch v.Kind() {
	case reflect.Struct:
		if v.Type() == valueType {
			c.Visit(Value{h: headerAt(v.Field(0).UnsafePointer())})
			return
		}
		for _, i := range planFor(v.Type()).fields {
			c.walk(v.Field(i))
		}
	case reflect.Array:
		if !isFlat(v.Type().Elem()) {
			for i := range v.Len() {
				c.walk(v.Index(i))
			}
		}
	case reflect.String:
		c.bytes += v.Len()
	case reflect.Interface:
		if !v.IsNil() {
			c.walk(v.Elem())
		}
	case reflect.Pointer:
		c.walkPointer(v)
	case reflect.Slice:
		if v.Type().Elem().Kind() == reflect.Uint8 {
			c.addBuffer(v.Pointer(), v.Cap())
			return
		}
		if v.Cap() == 0 || !c.firstSight(v) {
			return
		}
		c.bytes += v.Cap() * int(v.Type().Elem().Size())
		if !isFlat(v.Type().Elem()) {
			v = v.Slice(0, v.Cap()) // Go keeps what lies beyond the length too.
			for i := 0; i < v.Len() && c.proceed(); i++ {
				c.later(v.Index(i))
			}
		}
	case reflect.Map:
		if v.Len() == 0 || !c.firstSight(v) {
			return
		}
		c.bytes += smallBytes + 2*v.Len()*int(v.Type().Key().Size()+v.Type().Elem().Size())
		for entry := v.MapRange(); entry.Next() && c.proceed(); {
			c.later(entry.Key())
			c.later(entry.Value())
		}
	default:
	}
}

func (c *Census) later(v reflect.Value) {
	if v.Type() == valueType || v.Kind() == reflect.Pointer || v.Kind() == reflect.String {
		c.walk(v)
	} else {
		c.structs = append(c.structs, v)
	}
}

func (c *Census) walkPointer(v reflect.Value) {
	if v.IsNil() {
		return
	}
	target := v.Type().Elem()
	if target.Kind() == reflect.Struct {
		switch plan := planFor(target); {
		case plan.hasHeader && headerAt(v.UnsafePointer()).kind != 0:
			c.Visit(Value{h: headerAt(v.UnsafePointer())})
			return
		case plan.opaque:
			return
		}
	}
	if c.firstSight(v) {
		c.bytes += int(target.Size())
		c.structs = append(c.structs, v.Elem())
	}
}

// firstSight reports whether the census meets a pointer, a slice or a map for the first time.
func (c *Census) firstSight(v reflect.Value) bool {
	if v.Kind() == reflect.Slice && (v.Type().Elem() == valueType || v.Cap() < spanLength) {
		return true // Cheaper to count again than to remember.
	}
	key := seenPointer{v.Pointer(), v.Type()}
	if _, seen := c.seen[key]; seen {
		return false
	}
	if c.seen == nil {
		c.seen = map[seenPointer]struct{}{}
	}
	c.seen[key] = struct{}{}
	return true
}
