package bzip2

import "slices"

// A decodingTable is a canonical Huffman code. It need not be complete.
type decodingTable struct {
	ends     [maxCodeBits + 1]uint32 // For each length, the end of its codes when padded to maxCodeBits.
	firsts   [maxCodeBits + 1]uint16 // For each length, the place of its first symbol.
	symbols  [maxSymbols]uint16
	shortest uint
}

func (t *decodingTable) build(lengths []byte) {
	t.shortest = uint(slices.Min(lengths))
	place := uint16(0)
	for width := 1; width <= maxCodeBits; width++ {
		t.ends[width], t.firsts[width] = t.ends[width-1], place
		for symbol, length := range lengths {
			if int(length) == width {
				t.symbols[place] = uint16(symbol)
				t.ends[width] += 1 << (maxCodeBits - width)
				place++
			}
		}
	}
}

// decode finds the code with which maxCodeBits bits begin. If there is none, the width is more than that.
func (t *decodingTable) decode(window uint32) (symbol int, width uint) {
	for width = t.shortest; width <= maxCodeBits; width++ {
		if window < t.ends[width] {
			return int(t.symbols[uint32(t.firsts[width])+(window-t.ends[width-1])>>(maxCodeBits-width)]), width
		}
	}
	return 0, width
}

// fitLengths gives every symbol a length, even one that does not occur. It flattens the
// frequencies until no length is too great.
func fitLengths(lengths []byte, frequencies []int) {
	const symbolBits = 9
	n := len(lengths)
	var leaves [maxSymbols]int
	for symbol := range n {
		leaves[symbol] = frequencies[symbol]<<symbolBits | symbol
	}
	slices.Sort(leaves[:n])
	for shift := symbolBits; ; shift++ {
		var weights, parents, depths [2 * maxSymbols]int
		for i, leaf := range leaves[:n] {
			weights[i] = max(leaf>>shift, 1)
		}
		// Both the leaves and the inner nodes are in order of weight, so the lightest heads one or the other.
		leaf, inner := 0, n
		for node := n; node < 2*n-1; node++ {
			for range 2 {
				lightest := &inner
				if leaf < n && (inner == node || weights[leaf] <= weights[inner]) {
					lightest = &leaf
				}
				weights[node] += weights[*lightest]
				parents[*lightest] = node
				*lightest++
			}
		}
		for node := 2*n - 3; node >= 0; node-- {
			depths[node] = depths[parents[node]] + 1
		}
		if slices.Max(depths[:n]) <= maxCodeBits {
			for i, leaf := range leaves[:n] {
				lengths[leaf%(1<<symbolBits)] = byte(depths[i])
			}
			return
		}
	}
}

func canonicalCodes(lengths []byte) (codes [maxSymbols]uint32) {
	next := uint32(0)
	for width := range byte(maxCodeBits + 1) {
		for symbol, length := range lengths {
			if length == width {
				codes[symbol] = next
				next++
			}
		}
		next <<= 1
	}
	return codes
}
