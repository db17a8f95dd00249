package ucd

import "strconv"

// LegacyVersion is the version of Unicode that IDNA 2003 is fixed to.
const LegacyVersion = "3.2.0"

// unchanged marks, in the tables of the old version, a run of characters that still have their value.
const unchanged = "="

func legacy(starts []rune, values []string, r rune) (value string, changed bool) {
	value = values[floor(starts, r)]
	return value, value != unchanged
}

// LegacyCategory is Category in the old version. The other Legacy functions but
// LegacyWidth are only for characters whose category there is not "Cn".
func LegacyCategory(r rune) string {
	if value, changed := legacy(legacyCategoryStarts[:], legacyCategoryValues[:], r); changed {
		return value
	}
	return Category(r)
}

// LegacyDirection is Direction in the old version.
func LegacyDirection(r rune) string {
	if value, changed := legacy(legacyDirectionStarts[:], legacyDirectionValues[:], r); changed {
		return value
	}
	return Direction(r)
}

// LegacyWidth is Width in the old version.
func LegacyWidth(r rune) string {
	if value, changed := legacy(legacyWidthStarts[:], legacyWidthValues[:], r); changed {
		return value
	}
	return Width(r)
}

// LegacyIsMirrored is IsMirrored in the old version.
func LegacyIsMirrored(r rune) bool {
	if value, changed := legacy(legacyMirroredStarts[:], legacyMirroredValues[:], r); changed {
		return value == "1"
	}
	return IsMirrored(r)
}

// LegacyDecimal is Decimal in the old version.
func LegacyDecimal(r rune) int {
	if value, changed := legacy(legacyDecimalStarts[:], legacyDecimalValues[:], r); changed {
		n, _ := strconv.Atoi(value) // The generator wrote it.
		return n
	}
	return Decimal(r)
}

// LegacyNumeric is Numeric in the old version.
func LegacyNumeric(r rune) (float64, bool) {
	if value, changed := legacy(legacyNumericStarts[:], legacyNumericValues[:], r); changed {
		f, err := strconv.ParseFloat(value, 64)
		return f, err == nil
	}
	return Numeric(r)
}

// legacyDecomposed returns what the old version decomposes r to, if r came later or was corrected.
func legacyDecomposed(r rune) (string, bool) {
	if LegacyCategory(r) == "Cn" {
		return string(r), true
	}
	return lookup(legacyNormalKeys[:], legacyNormalValues[:], r)
}
