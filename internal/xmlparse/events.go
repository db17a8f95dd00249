package xmlparse

import "errors"

// An Event is something that a document holds. Each has the arguments of Expat's handler for it.
type Event uint8

// The events.
const (
	StartElement Event = iota
	EndElement
	Instruction
	Characters
	UnparsedEntityDecl
	NotationDecl
	StartNamespace
	EndNamespace
	Comment
	StartCDATA
	EndCDATA
	Default // Text for which no other event is wanted.
	NotStandalone
	ExternalEntity
	StartDoctype
	EndDoctype
	EntityDecl
	XMLDecl
	ElementDecl
	AttlistDecl
	SkippedEntity
	EventCount
)

// A Sink receives events. It may change what it wants at any time.
type Sink interface {
	Wants(e Event) bool
	// Handle must not keep args. It returns ErrRefused to refuse NotStandalone or ExternalEntity.
	Handle(e Event, args []Arg) error
	// Encoding returns the character for each byte in an encoding that is not built in, or -1 for none.
	Encoding(name string) (*[256]rune, error)
}

var (
	// ErrRefused is a Sink's refusal of an event.
	ErrRefused = errors.New("refused")
	// ErrUnsupported ends a document that needs what the parser lacks.
	ErrUnsupported = errors.New("an external parameter entity in the value of an entity is not supported")
)

// An Arg is an argument of an Event.
type Arg struct {
	Kind   ArgKind
	Number int
	Text   string
}

// An ArgKind says what an Arg holds.
type ArgKind uint8

// The kinds of Arg.
const (
	Absent ArgKind = iota
	Text
	Name // Text that is likely to recur.
	Number
	Attributes // See Parser.Attributes. Number counts those that were written out.
	Model      // See Parser.Model.
)

func textArg(s string) Arg { return Arg{Kind: Text, Text: s} }
func nameArg(s string) Arg { return Arg{Kind: Name, Text: s} }

func optionalName(s string) Arg {
	if s == "" {
		return Arg{}
	}
	return nameArg(s)
}

func flagArg(b bool) Arg {
	if b {
		return Arg{Kind: Number, Number: 1}
	}
	return Arg{Kind: Number}
}

// An Attribute belongs to a start tag.
type Attribute struct {
	Name, Value string
	at, valueAt int // Offsets in the tag.
}

// A Particle is a part of a content model. It follows its Children.
type Particle struct {
	Type, Quantifier, Children int
	Name                       string
}

// The types of Particle.
const (
	ModelEmpty = iota + 1
	ModelAny
	ModelMixed
	ModelName
	ModelChoice
	ModelSequence
)

// A Code is Expat's number for an error.
type Code int

func (c Code) Error() string { return Errors[c].Message }

const (
	errSyntax           Code = 2
	errNoElements       Code = 3
	errInvalidToken     Code = 4
	errUnclosedToken    Code = 5
	errPartialChar      Code = 6
	errTagMismatch      Code = 7
	errDuplicate        Code = 8
	errJunk             Code = 9
	errParameterRef     Code = 10
	errUndefinedEntity  Code = 11
	errRecursiveEntity  Code = 12
	errAsyncEntity      Code = 13
	errBadCharRef       Code = 14
	errBinaryEntity     Code = 15
	errExternalInValue  Code = 16
	errMisplacedDecl    Code = 17
	errUnknownEncoding  Code = 18
	errWrongEncoding    Code = 19
	errUnclosedCDATA    Code = 20
	errExternalHandling Code = 21
	errNotStandalone    Code = 22
	errDeclaredInEntity Code = 24
	errAlreadyParsing   Code = 26
	errUnboundPrefix    Code = 27
	errUndeclaring      Code = 28
	errIncompleteEntity Code = 29
	errXMLDecl          Code = 30
	errTextDecl         Code = 31
	errPublicID         Code = 32
	errAborted          Code = 35
	errFinished         Code = 36
	errReservedXML      Code = 38
	errReservedXMLNS    Code = 39
	errReservedURI      Code = 40
	errAmplification    Code = 43
)
