package relay

import (
	"cmp"
	"encoding/binary"
	"encoding/json"
	"fmt"
	"math"
	"math/big"
	"slices"
	"strings"
	"time"
	"unicode/utf8"

	"github.com/gopy/gopy/internal/budget"
	"github.com/gopy/gopy/internal/host/crossing"
	"github.com/gopy/gopy/internal/journal"
)

// What an item of a list, and an entry of a dict, are charged. The interpreter has been charged as much for them.
const (
	itemBytes  = 32
	entryBytes = 3 * itemBytes
)

// A decoder takes any bytes. It gives only values that a script could have sent, and charges for each before it is made.
type decoder struct {
	in    []byte
	zone  *time.Location
	meter budget.Meter
	deref func(ref) (any, error)
	// forPython gives a journal.Dict and a crossing.Str, and takes JSON. Otherwise values are those of crossing.ToGo.
	forPython bool
	// ordered gives them as crossing.ToOrdered does.
	ordered bool
	// whole takes JSON at the top.
	whole bool

	named [][]any
	depth int
	err   error // Once it is set, each read gives a zero.
}

// payload undoes that of an encoder.
func (d *decoder) payload(release func(int64)) (values []any, err error) {
	if len(d.in) > 0 {
		values = d.items(0)
	}
	for len(d.in) > 0 {
		release(d.int())
	}
	return values, d.err
}

func (d *decoder) fail(err error) {
	if err != nil {
		d.in, d.err = nil, cmp.Or(d.err, err)
	}
}

func (d *decoder) expect(ok bool, otherwise string) bool {
	if !ok && d.err == nil {
		d.fail(fmt.Errorf("%w: a value %s", ErrProtocol, otherwise))
	}
	return d.err == nil
}

func (d *decoder) take(n int) (data []byte) {
	if !d.expect(n <= len(d.in), "is cut short") {
		return make([]byte, min(n, 8))
	}
	data, d.in = d.in[:n], d.in[n:]
	return data
}

func (d *decoder) int() int64 {
	n, size := binary.Varint(d.in)
	if d.expect(size > 0, "has a malformed number") {
		d.in = d.in[size:]
	}
	return n
}

func (d *decoder) float() float64 { return math.Float64frombits(binary.BigEndian.Uint64(d.take(8))) }

// count returns the number of things that follow, once each has been charged that many bytes.
func (d *decoder) count(each int) int {
	n := d.int()
	if d.expect(0 <= n && n <= int64(len(d.in)), "is cut short") {
		d.fail(d.meter.Charge(int(min(n*int64(each), math.MaxInt))))
	}
	if d.err != nil {
		return 0
	}
	return int(n)
}

func (d *decoder) bytes() []byte { return d.take(d.count(1)) }

// items leaves that much room after them.
func (d *decoder) items(room int) []any {
	n := d.count(itemBytes)
	items := make([]any, n, n+room)
	for i := 0; i < n && d.err == nil; i++ {
		items[i] = d.value()
	}
	return items
}

func (d *decoder) value() any {
	d.depth++
	defer func() { d.depth-- }()
	if d.fail(d.meter.Spend(1)); !d.expect(d.depth <= journal.MaxDepth+2, "is nested too deeply") {
		return nil
	}
	switch tag := d.take(1)[0]; tag {
	case tagNone:
		return nil
	case tagTrue, tagFalse:
		return tag == tagTrue
	case tagInt:
		return d.int()
	case tagBig:
		return d.bigInt()
	case tagFloat:
		return d.float()
	case tagComplex:
		return complex(d.float(), d.float())
	case tagStr:
		return d.str()
	case tagBytes:
		return append([]byte{}, d.bytes()...)
	case tagDecimal:
		text := d.bytes()
		d.expect(crossing.IsNumber(text), "is no number")
		return json.Number(text)
	case tagJSON:
		text := d.bytes()
		d.expect(d.forPython || d.whole && d.depth == 1 && json.Valid(text), "is not the JSON that was asked for")
		return json.RawMessage(slices.Clip(text))
	case tagDatetime:
		return d.datetime()
	case tagDuration:
		return time.Duration(d.int())
	case tagList:
		return d.items(0)
	case tagNamed:
		return d.namedTuple()
	case tagDict:
		return d.dict()
	case tagRef:
		return d.ref()
	}
	d.expect(false, "has an unknown tag")
	return nil
}

func (d *decoder) bigInt() any {
	sign, n := d.int(), new(big.Int)
	if n.SetBytes(d.bytes()); sign < 0 {
		n.Neg(n)
	}
	if n.IsInt64() {
		return n.Int64()
	}
	return n
}

func (d *decoder) str() any {
	switch text := d.bytes(); {
	case utf8.Valid(text):
		return string(text)
	case d.forPython:
		return crossing.Str(text)
	default: // A literal that is only checked may have a surrogate.
		return strings.ToValidUTF8(string(text), "?")
	}
}

func (d *decoder) datetime() time.Time {
	const day, age = 24 * 60 * 60, 10_000 * 366 * 24 * 60 * 60
	seconds, nanos, offset := d.int(), d.int(), d.int()
	d.expect(-age < seconds && seconds < age && 0 <= nanos && nanos < 1e9 && (offset == ownZone || -day < offset && offset < day), "is no datetime")
	switch at := time.Unix(seconds, nanos); offset {
	case ownZone:
		return at.In(d.zone)
	case 0:
		return at.UTC()
	default:
		return at.In(time.FixedZone("", int(offset)))
	}
}

func (d *decoder) namedTuple() []any {
	at := d.int()
	if at == int64(len(d.named)) {
		names := d.items(0)
		d.expect(!slices.ContainsFunc(names, func(name any) bool { _, ok := name.(string); return !ok }), "has a field whose name is no str")
		d.named = append(d.named, names)
	}
	if d.fail(d.meter.Charge(itemBytes)); !d.expect(0 <= at && at < int64(len(d.named)), "has unknown fields") {
		return nil
	}
	return crossing.WithFieldNames(d.items(1), d.named[at])
}

func (d *decoder) dict() any {
	if d.forPython {
		return journal.Dict(d.items(0))
	}
	n := d.count(entryBytes / 2)
	d.expect(n%2 == 0, "has a key alone")
	pairs, named, other := journal.Dict{}, map[string]any{}, map[any]any{}
	for ; n > 0 && d.err == nil; n -= 2 {
		key := d.value()
		switch name, isText := key.(string); {
		case !d.expect(crossing.IsKey(key), "has a key that cannot cross"):
		case d.ordered:
			pairs = append(pairs, key, d.value())
		case isText:
			named[name] = d.value()
		default:
			other[key] = d.value()
		}
	}
	if d.ordered {
		return pairs
	} else if len(other) == 0 {
		return named
	}
	for key, item := range named {
		other[key] = item
	}
	return other
}

func (d *decoder) ref() any {
	r := ref{kind: d.take(1)[0], number: d.int(), text: string(d.bytes())}
	if d.err != nil {
		return nil
	}
	value, err := d.deref(r)
	d.fail(err)
	return value
}
