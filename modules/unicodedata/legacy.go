package unicodedata

import (
	"github.com/gopy/gopy/internal/ucd"
	"github.com/gopy/gopy/object"
)

var legacyType = object.NewType("unicodedata.UCD", 0, object.ObjectType)

// legacyDatabase is ucd_3_2_0, the only instance of UCD.
type legacyDatabase struct{ object.Native }

func legacyClass() *object.Class {
	return &object.Class{
		Type: legacyType,
		Methods: database{
			category: ucd.LegacyCategory, width: ucd.LegacyWidth, direction: ucd.LegacyDirection, mirrored: ucd.LegacyIsMirrored,
			decimal: ucd.LegacyDecimal, numeric: ucd.LegacyNumeric, has: isOld, legacy: true,
		}.functions(),
		Getters: object.Getters{{Name: "unidata_version", Get: func(t *object.Thread, _ object.Value) (object.Value, error) {
			return t.Str(ucd.LegacyVersion), nil
		}}},
	}
}

func isOld(r rune) bool { return ucd.LegacyCategory(r) != "Cn" }
