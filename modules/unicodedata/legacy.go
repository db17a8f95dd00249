package unicodedata

import (
	"golang.org/x/text/unicode/norm"

	"github.com/gopy/gopy/internal/ucd"
	"github.com/gopy/gopy/internal/wtf8"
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
			decimal: ucd.LegacyDecimal, numeric: ucd.LegacyNumeric, has: isOld, normalize: addLegacyNormal,
		}.functions(),
		Getters: object.Getters{{Name: "unidata_version", Get: func(t *object.Thread, _ object.Value) (object.Value, error) {
			return t.Str(ucd.LegacyVersion), nil
		}}},
	}
}

func isOld(r rune) bool { return ucd.LegacyCategory(r) != "Cn" }

// addLegacyNormal normalises between the characters that today's version would decompose otherwise.
func addLegacyNormal(t *object.Thread, out *object.Builder, form norm.Form, s string) error {
	start := 0
	for at := 0; at < len(s); {
		r, size := wtf8.Decode(s[at:])
		own, special := ucd.LegacyNormal(r)
		if !isOld(r) && ucd.Decomposition(r) != "" {
			own, special = s[at:at+size], true
		}
		if special {
			if err := addNormal(t, out, form, s[start:at]); err != nil {
				return err
			}
			out.Add(own)
			start = at + size
		}
		at += size
		if err := t.Spend(1); err != nil {
			return err
		}
	}
	return addNormal(t, out, form, s[start:])
}
