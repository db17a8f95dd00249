package bzip2

import (
	"slices"

	"github.com/gopy/gopy/internal/budget"
)

// transform returns the last byte of each rotation of data in their sorted order, and the place of data among them.
// It rotates data to its least rotation, whose suffixes sort as its rotations do.
func transform(m budget.Meter, data []byte) (last []byte, origin int, err error) {
	n, start := len(data), leastRotation(data)
	slices.Reverse(data[:start])
	slices.Reverse(data[start:])
	slices.Reverse(data)
	order, err := sortSuffixes(m, data, 256)
	if err != nil {
		return nil, 0, err
	}
	last, first := make([]byte, n), int32((n-start)%n)
	err = budget.Ranges(m, n, func(from, to int) {
		for i := from; i < to; i++ {
			at := order[i]
			if at == first {
				origin = i
			}
			if at == 0 {
				at = int32(n)
			}
			last[i] = data[at-1]
		}
	})
	return last, origin, err
}

func leastRotation(data []byte) int {
	n := len(data)
	at := func(i int) byte {
		if i >= n {
			i -= n
		}
		return data[i]
	}
	best, rival := 0, 1
	for equal := 0; rival < n && equal < n; {
		switch a, b := at(best+equal), at(rival+equal); {
		case a == b:
			equal++
		case a < b:
			rival, equal = rival+equal+1, 0
		default:
			best = max(best+equal+1, rival)
			rival, equal = best+1, 0
		}
	}
	return best
}

// sortSuffixes is the induced sorting of Nong, Zhang and Chan, which takes linear time. A valley is a suffix
// that is less than both its neighbours. Each recursion is on at most half as much text.
func sortSuffixes[T byte | int32](m budget.Meter, text []T, alphabet int) ([]int32, error) {
	n := len(text)
	rising, starts := make([]bool, n), make([]int32, alphabet+1)
	valleys := make([]int32, 0, n/2)
	for i := n - 2; i >= 0; i-- {
		if rising[i] = text[i] < text[i+1] || text[i] == text[i+1] && rising[i+1]; rising[i+1] && !rising[i] {
			valleys = append(valleys, int32(i+1))
		}
	}
	slices.Reverse(valleys)
	if err := m.Spend(n); err != nil {
		return nil, err
	}
	for _, c := range text {
		starts[int(c)+1]++
	}
	for c := range alphabet {
		starts[c+1] += starts[c]
	}
	order := make([]int32, n)
	if err := induce(m, text, rising, starts, valleys, order); err != nil || len(valleys) < 2 {
		return order, err
	}

	// The valleys are now in the order of the text from each to the next. Number those texts.
	isValley := func(at int32) bool { return at > 0 && rising[at] && !rising[at-1] }
	numbers, count, previous := make([]int32, n/2+1), int32(0), []T(nil)
	err := budget.Ranges(m, n, func(from, to int) {
		for _, at := range order[from:to] {
			if !isValley(at) {
				continue
			}
			end := at + 1
			for int(end) < n && !isValley(end) {
				end++
			}
			var part []T // The last is unlike any other, as it takes in the end of the text.
			if int(end) < n {
				part = text[at : end+1]
			}
			if part == nil || !slices.Equal(part, previous) {
				count++
			}
			numbers[at/2], previous = count-1, part
		}
	})
	if err != nil {
		return nil, err
	}
	for i, at := range valleys {
		numbers[i] = numbers[at/2]
	}
	var sorted []int32
	if numbers = numbers[:len(valleys)]; int(count) == len(valleys) {
		sorted = make([]int32, count)
		for i, number := range numbers {
			sorted[number] = int32(i)
		}
	} else if sorted, err = sortSuffixes(m, numbers, int(count)); err != nil {
		return nil, err
	}
	for i, valley := range sorted {
		sorted[i] = valleys[valley]
	}
	return order, induce(m, text, rising, starts, sorted, order)
}

// induce fills order from the order of the valleys. An empty place holds 0, which has no suffix before it either.
func induce[T byte | int32](m budget.Meter, text []T, rising []bool, starts, valleys, order []int32) error {
	n, next := len(text), slices.Clone(starts[1:])
	clear(order)
	for _, at := range slices.Backward(valleys) {
		next[text[at]]--
		order[next[text[at]]] = at
	}
	copy(next, starts)
	order[next[text[n-1]]] = int32(n - 1)
	next[text[n-1]]++
	err := budget.Ranges(m, n, func(from, to int) {
		for i := from; i < to; i++ {
			if at := order[i] - 1; at >= 0 && !rising[at] {
				order[next[text[at]]] = at
				next[text[at]]++
			}
		}
	})
	if err != nil {
		return err
	}
	copy(next, starts[1:])
	return budget.Ranges(m, n, func(from, to int) {
		for i := from; i < to; i++ {
			if at := order[n-1-i] - 1; at >= 0 && rising[at] {
				next[text[at]]--
				order[next[text[at]]] = at
			}
		}
	})
}
