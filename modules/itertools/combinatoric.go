package itertools

import (
	"math"
	"slices"

	"github.com/gopy/gopy/object"
	"github.com/gopy/gopy/object/collections"
)

// An arrangement yields tuples of items that it picks by index, in lexicographic order.
type arrangement struct {
	object.Native
	pools   []*object.Tuple // One for each place, or one for them all.
	indices []int
	width   int
	total   int // How many tuples there are in all, or 0 if they are very many.
	// advance moves to the next indices, and reports whether there are any.
	advance                  func(*arrangement) bool `heap:"shared"`
	isProduct, started, done bool
}

func newPool(t *object.Thread, iterable object.Value) (*object.Tuple, error) {
	pool, err := collections.ToTuple(t, object.TupleType, iterable)
	if err != nil {
		return nil, err
	}
	t.Push(pool)
	return pool.Tuple(), nil
}

// begin makes room for count indices, each step more than the one before.
func (a *arrangement) begin(t *object.Thread, count, step int) (object.Value, error) {
	if a.done {
		return a.Value(), nil
	}
	if err := t.Grow(object.Product(count, 8)); err != nil {
		return object.Value{}, err
	}
	a.indices = make([]int, count)
	for i := range a.indices {
		a.indices[i] = i * step
	}
	return a.Value(), nil
}

func (a *arrangement) Next(t *object.Thread) (object.Value, error) {
	if a.done || a.started && !a.advance(a) {
		a.done = true
		return object.Value{}, nil
	}
	a.started = true
	if a.width > 16 {
		if err := t.Charge(object.Product(a.width, object.ValueBytes)); err != nil {
			return object.Value{}, err
		}
	}
	tuple := t.BlankTuple(a.width)
	if items, indices := tuple.Items, a.indices[:a.width]; len(a.pools) == 1 {
		pool := a.pools[0].Items
		for i, index := range indices {
			items[i] = pool[index]
		}
	} else {
		for i, index := range indices {
			items[i] = a.pools[i%len(a.pools)].Items[index]
		}
	}
	return tuple.Value(), t.Spend(len(a.indices) / 8)
}

// Left implements object.Countdown.
func (a *arrangement) Left(int) int {
	if a.started || a.done {
		return 0
	}
	return a.total
}

// count sets total to the product of a factor for each place, each divided by its divisor in turn.
func (a *arrangement) count(factor func(place int) (numerator, divisor int)) {
	const maxWidth, maxTotal = 32, 1 << 30
	if a.done || a.width > maxWidth {
		return
	}
	total := int64(1)
	for place := range a.width {
		numerator, divisor := factor(place)
		if total = total * int64(min(numerator, maxTotal)) / int64(divisor); total >= maxTotal {
			return
		}
	}
	a.total = int(total)
}

func productNew(t *object.Thread, class object.Value, args object.Args) (object.Value, error) {
	times, err := t.ToInt(args[0])
	if err != nil {
		return object.Value{}, err
	}
	if times < 0 {
		return object.Value{}, t.Raise(object.ValueError, "repeat argument cannot be negative")
	}
	a := object.New[arrangement](t, class.Class())
	a.isProduct = true
	if a.width, a.advance = object.Product(len(args)-1, times), nextProduct; a.width > math.MaxInt/8 {
		return object.Value{}, t.Raise(object.OverflowError, "repeat argument too large")
	}
	for i := 1; i < len(args) && times > 0; i++ {
		pool, err := newPool(t, args[i])
		if err != nil {
			return object.Value{}, err
		}
		a.pools, a.done = append(a.pools, pool), a.done || len(pool.Items) == 0
	}
	a.count(func(place int) (int, int) { return len(a.pools[place%len(a.pools)].Items), 1 })
	return a.begin(t, a.width, 0)
}

func nextProduct(a *arrangement) bool {
	for i := a.width - 1; i >= 0; i-- {
		if a.indices[i]++; a.indices[i] < len(a.pools[i%len(a.pools)].Items) {
			return true
		}
		a.indices[i] = 0
	}
	return false
}

// newChoice returns an arrangement of width items of one iterable, or of them all if width is absent.
func newChoice(t *object.Thread, class, iterable, width object.Value) (*arrangement, error) {
	pool, err := newPool(t, iterable)
	if err != nil {
		return nil, err
	}
	a := object.New[arrangement](t, class.Class())
	a.pools = []*object.Tuple{pool}
	if a.width, err = t.ToInt(width.Or(object.Int(len(pool.Items)))); err != nil {
		return nil, err
	}
	if a.width < 0 {
		return nil, t.Raise(object.ValueError, "r must be non-negative")
	}
	a.done = a.width > len(pool.Items)
	return a, nil
}

// combinationsNew returns a constructor whose indices are at least gap apart: 0 allows replacement.
func combinationsNew(gap int) object.Func {
	advance := func(a *arrangement) bool {
		for i, highest := a.width-1, len(a.pools[0].Items)-1; i >= 0; i, highest = i-1, highest-gap {
			if a.indices[i] < highest {
				a.indices[i]++
				for j := i + 1; j < a.width; j++ {
					a.indices[j] = a.indices[j-1] + gap
				}
				return true
			}
		}
		return false
	}
	return func(t *object.Thread, class object.Value, args object.Args) (object.Value, error) {
		a, err := newChoice(t, class, args[0], args[1])
		if err != nil {
			return object.Value{}, err
		}
		a.advance, a.done = advance, a.done && (gap > 0 || len(a.pools[0].Items) == 0)
		a.count(func(place int) (int, int) { return len(a.pools[0].Items) + place*(1-2*gap), place + 1 })
		return a.begin(t, a.width, gap)
	}
}

func permutationsNew(t *object.Thread, class object.Value, args object.Args) (object.Value, error) {
	var width object.Value
	if args[1].Given() {
		if width = args[1]; !width.IsInt() {
			return object.Value{}, t.Raise(object.TypeError, "Expected int as r")
		}
	}
	a, err := newChoice(t, class, args[0], width)
	if err != nil {
		return object.Value{}, err
	}
	a.advance = nextPermutation
	a.count(func(place int) (int, int) { return len(a.pools[0].Items) - place, 1 })
	return a.begin(t, len(a.pools[0].Items), 1)
}

// nextPermutation keeps the unused indices ascending after the used ones.
func nextPermutation(a *arrangement) bool {
	p := a.indices
	if a.width == 0 {
		return false
	}
	if at, _ := slices.BinarySearch(p[a.width:], p[a.width-1]); a.width+at < len(p) {
		p[a.width-1], p[a.width+at] = p[a.width+at], p[a.width-1]
		return true
	}
	slices.Reverse(p[a.width:])
	i := a.width - 2
	for i >= 0 && p[i] > p[i+1] {
		i--
	}
	if i < 0 {
		return false
	}
	j := len(p) - 1
	for p[j] < p[i] {
		j--
	}
	p[i], p[j] = p[j], p[i]
	slices.Reverse(p[i+1:])
	return true
}
