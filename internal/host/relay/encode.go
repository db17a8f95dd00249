package relay

import (
	"encoding/binary"
	"encoding/json"
	"math"
	"math/big"
	"time"

	"github.com/gopy/gopy/internal/host/crossing"
	"github.com/gopy/gopy/internal/journal"
)

// Each value begins with one of these.
const (
	tagNone     = 'N'
	tagTrue     = 'T'
	tagFalse    = 'F'
	tagInt      = 'i'
	tagBig      = 'I'
	tagFloat    = 'f'
	tagComplex  = 'c'
	tagStr      = 's'
	tagBytes    = 'b'
	tagDecimal  = 'n'
	tagJSON     = 'j'
	tagDatetime = 't'
	tagDuration = 'd'
	tagList     = 'l'
	tagNamed    = 'L'
	tagDict     = 'm'
	tagRef      = 'r'
)

// A ref stands for what is not copied. Its number is the sender's or the receiver's, by its kind.
type ref struct {
	kind   byte
	number int64
	text   string
}

// The kinds of ref.
const (
	refFunction  = 'f'
	refHandle    = 'h'
	refTool      = 't'
	refItems     = 's'
	refPairs     = 'p'
	refClass     = 'c'
	refException = 'e'
	refRefusal   = '!'
	refUnknown   = '?'
	refLost      = 'x'
)

// ownZone is the offset of a datetime in the session's Location.
const ownZone = math.MaxInt32

// An encoder takes the values that cross to Go, and those of crossing.ToRecord.
type encoder struct {
	out   []byte
	zone  *time.Location
	refTo func(any) ref
	named map[*any]int // The place of each list of field names that has been written.
}

// payload returns values, and then the numbers of the refs that the sender has let go of.
func (e *encoder) payload(values []any, released *releases) []byte {
	e.items(values)
	for _, number := range released.take() {
		e.int(number)
	}
	return e.out
}

func (e *encoder) tag(tag byte) *encoder { e.out = append(e.out, tag); return e }
func (e *encoder) int(n int64) *encoder  { e.out = binary.AppendVarint(e.out, n); return e }
func (e *encoder) text(s string)         { e.out = append(binary.AppendVarint(e.out, int64(len(s))), s...) }
func (e *encoder) bytes(b []byte)        { e.out = append(binary.AppendVarint(e.out, int64(len(b))), b...) }

func (e *encoder) float(f float64) *encoder {
	e.out = binary.BigEndian.AppendUint64(e.out, math.Float64bits(f))
	return e
}

func (e *encoder) items(values []any) {
	e.int(int64(len(values)))
	for _, v := range values {
		e.value(v)
	}
}

func (e *encoder) value(value any) {
	switch v := value.(type) {
	case nil:
		e.tag(tagNone)
	case bool:
		if v {
			e.tag(tagTrue)
		} else {
			e.tag(tagFalse)
		}
	case int64:
		e.tag(tagInt).int(v)
	case *big.Int:
		e.tag(tagBig).int(int64(v.Sign())).bytes(v.Bytes())
	case float64:
		e.tag(tagFloat).float(v)
	case complex128:
		e.tag(tagComplex).float(real(v)).float(imag(v))
	case string:
		e.tag(tagStr).text(v)
	case []byte:
		e.tag(tagBytes).bytes(v)
	case json.Number:
		e.tag(tagDecimal).text(string(v))
	case json.RawMessage:
		e.tag(tagJSON).bytes(v)
	case time.Time:
		_, offset := v.Zone()
		if v.Location() == e.zone {
			offset = ownZone
		}
		e.tag(tagDatetime).int(v.Unix()).int(int64(v.Nanosecond())).int(int64(offset))
	case time.Duration:
		e.tag(tagDuration).int(int64(v))
	case []any:
		e.list(v)
	case journal.Dict:
		e.tag(tagDict).items(v)
	case map[string]any:
		encodeMap(e, v)
	case map[any]any:
		encodeMap(e, v)
	case ref:
		e.tag(tagRef).tag(v.kind).int(v.number).text(v.text)
	default:
		e.value(e.refTo(value))
	}
}

// list writes the field names of a type of named tuple once.
func (e *encoder) list(items []any) {
	names := crossing.FieldNames(items)
	if len(names) == 0 {
		e.tag(tagList).items(items)
		return
	}
	if at, written := e.named[&names[0]]; written {
		e.tag(tagNamed).int(int64(at))
	} else {
		if e.named == nil {
			e.named = map[*any]int{}
		}
		at = len(e.named)
		e.named[&names[0]] = at
		e.tag(tagNamed).int(int64(at)).items(names)
	}
	e.items(items)
}

func encodeMap[K comparable](e *encoder, m map[K]any) {
	e.tag(tagDict).int(2 * int64(len(m)))
	for key, item := range m {
		e.value(key)
		e.value(item)
	}
}
