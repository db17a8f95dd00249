package object

const (
	maxSuggestions   = 750
	maxSuggestedName = 40
	editCost         = 2 // A change of case alone costs 1.
)

// ClosestName returns the candidate that name is most likely a misspelling of, or "".
// About a third of the characters may differ, as in CPython's "Did you mean".
func ClosestName(name string, candidates []string) string {
	if len(candidates) >= maxSuggestions || len(name) > maxSuggestedName {
		return ""
	}
	best, bestDistance := "", maxInt
	for _, candidate := range candidates {
		if candidate == name || len(candidate) > maxSuggestedName {
			continue
		}
		allowed := min((len(name)+len(candidate)+3)*editCost/6, bestDistance-1)
		if distance := editDistance(name, candidate); distance <= allowed {
			best, bestDistance = candidate, distance
		}
	}
	return best
}

func editDistance(a, b string) int {
	var row [maxSuggestedName + 1]int
	for j := range len(b) + 1 {
		row[j] = j * editCost
	}
	for i := range len(a) {
		diagonal := row[0]
		row[0] += editCost
		for j := range len(b) {
			change := editCost
			if x, y := a[i], b[j]; x == y {
				change = 0
			} else if x|0x20 == y|0x20 && x|0x20 >= 'a' && x|0x20 <= 'z' {
				change = 1
			}
			diagonal, row[j+1] = row[j+1], min(diagonal+change, row[j]+editCost, row[j+1]+editCost)
		}
	}
	return row[len(b)]
}
