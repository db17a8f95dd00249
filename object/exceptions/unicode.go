package exceptions

import (
	"fmt"

	"github.com/gopy/gopy/internal/wtf8"
	"github.com/gopy/gopy/object"
)

// The fields of the Unicode errors.
const (
	unicodeEncoding = iota
	unicodeObject
	unicodeStart
	unicodeEnd
	unicodeReason
	unicodeFields
)

func unicodeClasses() []*object.Class {
	return []*object.Class{
		unicodeClass(object.UnicodeDecodeError, "decode", unicodeEncoding),
		unicodeClass(object.UnicodeEncodeError, "encode", unicodeEncoding),
		unicodeClass(object.UnicodeTranslateError, "translate", unicodeObject),
	}
}

// unicodeClass describes an error whose arguments are the fields from first on.
func unicodeClass(typ *object.Type, verb string, first int) *object.Class {
	fill := func(t *object.Thread, e *object.Exception, args []object.Value) error {
		if len(args) != unicodeFields-first {
			return t.Raise(object.TypeError, "function takes exactly %d arguments (%d given)", unicodeFields-first, len(args))
		}
		for i, v := range args {
			var err error
			switch field := first + i; {
			case field == unicodeStart || field == unicodeEnd:
				v, err = t.Index(v)
			case field != unicodeObject || typ != object.UnicodeDecodeError:
				_, err = t.ToText(v, fmt.Sprintf("argument %d", i+1))
			case v.Bytes() == nil:
				var data []byte
				if data, err = t.Buffer(v); err == nil {
					v, err = t.CopyBytes(data)
				}
			}
			if err != nil {
				return err
			}
			*e.Field(first + i) = v
		}
		return nil
	}
	return withMethods(typ, initializer(fill), object.Method{Name: "__str__", Func: func(t *object.Thread, self object.Value, _ object.Args) (object.Value, error) {
		return unicodeErrorStr(t, self, verb)
	}})
}

func unicodeErrorStr(t *object.Thread, self object.Value, verb string) (object.Value, error) {
	subject := *self.Field(unicodeObject)
	if subject.Absent() {
		return object.EmptyStr, nil
	}
	reason, err := t.String(self.Field(unicodeReason).Or(object.None))
	if err != nil {
		return object.Value{}, err
	}
	b := t.NewBuilder()
	if verb != "translate" {
		encoding, err := t.String(self.Field(unicodeEncoding).Or(object.None))
		if err != nil {
			return object.Value{}, err
		}
		b.Add("'" + encoding + "' codec ")
	}
	b.Add("can't " + verb)
	start, _ := self.Field(unicodeStart).AsInt64()
	end, _ := self.Field(unicodeEnd).AsInt64()
	switch single := start >= 0 && end == start+1; {
	case single && subject.Bytes() != nil && start < int64(len(subject.Bytes().String())):
		b.Add(fmt.Sprintf(" byte 0x%02x in position %d", subject.Bytes().String()[start], start))
	case single && subject.Str() != nil && start < int64(subject.Str().Len()):
		r, _ := wtf8.Decode(subject.Str().At(t, int(start)).Str().String())
		b.Add(" character '")
		b.AddEscape(r)
		b.Add(fmt.Sprintf("' in position %d", start))
	case verb == "decode":
		b.Add(fmt.Sprintf(" bytes in position %d-%d", start, end-1))
	default:
		b.Add(fmt.Sprintf(" characters in position %d-%d", start, end-1))
	}
	b.Add(": " + reason)
	return b.Str()
}
