package deflate

import (
	"bytes"
	"cmp"
	"math/bits"
	"slices"

	"github.com/gopy/gopy/internal/inflate"
)

const (
	endOfBlock = 256
	// The two alphabets lie end to end, as their lengths do in a header.
	firstDistance = 286
	allSymbols    = firstDistance + 30
)

type bitWriter struct {
	to    *bytes.Buffer
	held  uint64
	count int
}

func (w *bitWriter) put(value, width int) {
	w.held |= uint64(value) << w.count
	for w.count += width; w.count >= 8; w.count -= 8 {
		w.to.WriteByte(byte(w.held))
		w.held >>= 8
	}
}

func (w *bitWriter) align() { w.put(0, -w.count&7) }

func (w *bitWriter) begin(kind int, last bool) {
	if kind <<= 1; last {
		kind++
	}
	w.put(kind, 3)
}

func (w *bitWriter) stored(text []byte, last bool) {
	w.begin(0, last)
	w.align()
	w.put(len(text), 16)
	w.put(len(text)^0xffff, 16)
	w.to.Write(text)
}

// An item is a symbol and the extra bits that follow it.
type item struct{ symbol, extra, width uint16 }

// ranged returns the item for n, where each run of 1<<group symbols after the first two has one more extra bit.
func ranged(first, n uint16, group int) item {
	width := uint16(max(bits.Len16(n)-1-group, 0))
	return item{first + width<<group + n>>width, n & (1<<width - 1), width}
}

func itemsOf(tokens []token) []item {
	items := make([]item, 0, len(tokens)+1)
	for _, t := range tokens {
		switch {
		case t.distance == 0:
			items = append(items, item{symbol: t.length})
		case t.length == maxMatch:
			items = append(items, item{symbol: firstDistance - 1}, ranged(firstDistance, t.distance-1, 1))
		default:
			items = append(items, ranged(endOfBlock+1, t.length-minMatch, 2), ranged(firstDistance, t.distance-1, 1))
		}
	}
	return append(items, item{symbol: endOfBlock})
}

func (w *bitWriter) items(items []item, codes []code) {
	for _, i := range items {
		w.put(int(codes[i.symbol].bits), int(codes[i.symbol].length))
		w.put(int(i.extra), int(i.width))
	}
}

func cost(items []item, codes []code) (n int) {
	for _, i := range items {
		n += int(codes[i.symbol].length) + int(i.width)
	}
	return n
}

func tally(items []item, symbols int) []int {
	counts := make([]int, symbols)
	for _, i := range items {
		counts[i.symbol]++
	}
	return counts
}

// block writes the tokens of text in the shortest of the three kinds of block.
func (w *bitWriter) block(tokens []token, text []byte, last bool) {
	run := func(length uint8, count int) []uint8 { return slices.Repeat([]uint8{length}, count) }
	fixed := append(canonical(slices.Concat(run(8, 144), run(9, 112), run(7, 24), run(8, 8)))[:firstDistance], canonical(run(5, 30))...)

	items := itemsOf(tokens)
	counts := tally(items, allSymbols)
	symbols, distances := lengthsFor(counts[:firstDistance], 15), lengthsFor(counts[firstDistance:], 15)
	own, header := append(canonical(symbols), canonical(distances)...), packLengths(append(symbols, distances...))
	headerCodes := canonical(lengthsFor(tally(header, len(inflate.HeaderOrder)), 7))

	ownCost := 14 + 3*len(inflate.HeaderOrder) + cost(header, headerCodes) + cost(items, own)
	switch fixedCost := cost(items, fixed); min(fixedCost, ownCost, 8*(len(text)+5)) {
	case fixedCost:
		w.begin(1, last)
		w.items(items, fixed)
	case ownCost:
		w.begin(2, last)
		w.put(len(symbols)-257, 5)
		w.put(len(distances)-1, 5)
		w.put(len(inflate.HeaderOrder)-4, 4)
		for _, symbol := range inflate.HeaderOrder {
			w.put(int(headerCodes[symbol].length), 3)
		}
		w.items(header, headerCodes)
		w.items(items, own)
	default:
		w.stored(text, last)
	}
}

// packLengths shortens the runs of zeros.
func packLengths(lengths []uint8) (items []item) {
	for len(lengths) > 0 {
		zeros := uint16(min(len(lengths)-len(bytes.TrimLeft(lengths, "\x00")), 138))
		switch {
		case zeros >= 11:
			items, lengths = append(items, item{18, zeros - 11, 7}), lengths[zeros:]
		case zeros >= 3:
			items, lengths = append(items, item{17, zeros - 3, 3}), lengths[zeros:]
		default:
			items, lengths = append(items, item{symbol: uint16(lengths[0])}), lengths[1:]
		}
	}
	return items
}

// A code has its bits in the order in which they are written.
type code struct {
	bits   uint16
	length uint8
}

func canonical(lengths []uint8) []code {
	codes, next := make([]code, len(lengths)), uint16(0)
	for length := range slices.Max(lengths) {
		next *= 2
		for symbol, n := range lengths {
			if n == length+1 {
				codes[symbol] = code{bits.Reverse16(next) >> (16 - n), n}
				next++
			}
		}
	}
	return codes
}

// lengthsFor returns the lengths of a complete Huffman code. It evens out the counts until none exceeds limit.
func lengthsFor(counts []int, limit uint8) []uint8 {
	var used []int
	for symbol, count := range counts {
		if count > 0 || len(used)+len(counts)-symbol <= 2 { // A complete code has at least two symbols.
			used = append(used, symbol)
		}
	}
	slices.SortStableFunc(used, func(a, b int) int { return cmp.Compare(counts[a], counts[b]) })
	for shift := 0; ; shift++ {
		// The leaves come first and then the joins, each in order of weight.
		weights, parents := make([]int, len(used)), make([]int, 2*len(used)-1)
		for i, symbol := range used {
			weights[i] = max(counts[symbol]>>shift, 1)
		}
		for leaf, join := 0, len(used); len(weights) < len(parents); {
			sum := 0
			for range 2 {
				lightest := &join
				if leaf < len(used) && (join == len(weights) || weights[leaf] <= weights[join]) {
					lightest = &leaf
				}
				sum, parents[*lightest] = sum+weights[*lightest], len(weights)
				*lightest++
			}
			weights = append(weights, sum)
		}
		depths, lengths := make([]uint8, len(parents)), make([]uint8, len(counts))
		for i := len(parents) - 2; i >= 0; i-- {
			if depths[i] = depths[parents[i]] + 1; i < len(used) {
				lengths[used[i]] = depths[i]
			}
		}
		if slices.Max(lengths) <= limit {
			return lengths
		}
	}
}
