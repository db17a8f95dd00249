package eval

import (
	"github.com/gopy/gopy/ast"
	"github.com/gopy/gopy/object"
)

// The types of tracebacks and frames.
var (
	TracebackType = object.NewType("traceback", 0, object.ObjectType)
	FrameType     = object.NewType("frame", 0, object.ObjectType)
)

// A traceback is one level of a traceback; next is the level that it called.
type traceback struct {
	object.Native
	frame        *frameObject
	next         Value
	site         site
	line, offset int32 // What a script that made the traceback gave beyond the site.
}

const tracebackBytes = 80

func newTraceback(t *object.Thread, frame *frameObject, at site, next Value) Value {
	tb := &traceback{frame: frame, next: next, site: at}
	tb.Init(t, TracebackType, tb, tracebackBytes)
	return tb.Value()
}

// Trace implements object.Tracer.
func (tb *traceback) Trace(c *object.Census) {
	c.Visit(tb.frame.Value())
	c.Visit(tb.next)
}

func (tb *traceback) span() ast.Span {
	span := tb.frame.code.spanAt(tb.site)
	if tb.line != 0 && tb.line != span.Line {
		return ast.Span{Line: tb.line, EndLine: tb.line, Col: -1, EndCol: -1}
	}
	return span
}

// A Level is one level of a traceback, as Go code reads it.
type Level struct {
	Filename, Function string
	Span               ast.Span // Its columns are -1 if they are unknown.
	Source             string   // The whole file, or "" if tracebacks do not show it.
	Frame              Value
}

// maxLevels is how many of a traceback's innermost levels Levels returns.
const maxLevels = 1000

// Levels returns the innermost levels of a traceback, which may be absent, outermost first.
func Levels(v Value) (levels []Level) {
	for ahead, count := v, 0; ahead.Given(); ahead, count = object.As[traceback](ahead).next, count+1 {
		if count >= maxLevels {
			v = object.As[traceback](v).next
		}
	}
	for v.Given() {
		tb := object.As[traceback](v)
		c := tb.frame.code
		level := Level{Filename: c.filename, Function: c.name, Span: tb.span(), Frame: tb.frame.Value()}
		if !c.unit.NoSource {
			level.Source = c.unit.Tree.Source
		}
		if v = tb.next; !c.unlisted {
			levels = append(levels, level)
		}
	}
	return levels
}

// Unlist has Levels leave out a function of the library's that stands in for a built-in.
func Unlist(function Value) {
	if fn := object.As[Function](function); fn != nil && fn.code.unit.Library {
		fn.code.unlisted = true
	}
}

// BelowLibrary returns a traceback, which may be absent, from its first level that is not the library's.
func BelowLibrary(v Value) Value {
	for v.Given() && object.As[traceback](v).frame.code.unit.Library {
		v = object.As[traceback](v).next
	}
	return v
}

func tracebackClass() *object.Class {
	return &object.Class{
		Type: TracebackType, Hidden: true,
		New: object.Method{Params: "tb_next, tb_frame, tb_lasti, tb_lineno", Func: tracebackNew},
		Methods: object.Methods{{Name: "__dir__", Func: func(t *object.Thread, _ Value, _ object.Args) (Value, error) {
			return t.List(t.Strs("tb_frame", "tb_next", "tb_lasti", "tb_lineno").Tuple().Items...)
		}}},
		Getters: object.Getters{
			getter("tb_frame", func(_ *object.Thread, tb *traceback) Value { return tb.frame.Value() }),
			getter("tb_lasti", func(_ *object.Thread, tb *traceback) Value { return object.Int(2*int32(tb.site) + tb.offset) }),
			getter("tb_lineno", func(_ *object.Thread, tb *traceback) Value { return object.Int(tb.span().Line) }),
			{Name: "tb_next", Get: getter("", func(_ *object.Thread, tb *traceback) Value { return tb.next }).Get, Set: setTracebackNext},
		},
	}
}

func tracebackNew(t *object.Thread, _ Value, args object.Args) (Value, error) {
	f := object.As[frameObject](args[1])
	if f == nil {
		return Value{}, t.WrongType("traceback() argument 'tb_frame'", "frame", args[1])
	}
	offset, err := t.ToInt(args[2])
	if err != nil {
		return Value{}, err
	}
	line, err := t.ToInt(args[3])
	if err != nil {
		return Value{}, err
	}
	v := newTraceback(t, f, site(offset>>1), Value{})
	tb := object.As[traceback](v)
	tb.offset, tb.line = int32(offset&1), int32(line)
	return v, setTracebackNext(t, v, args[0])
}

func setTracebackNext(t *object.Thread, self, next Value) error {
	if !next.IsNone() && next.Type() != TracebackType {
		return t.Raise(object.TypeError, "expected traceback object, got '%s'", next.TypeName())
	}
	for link := next; link.Given(); link = object.As[traceback](link).next {
		if link == self {
			return t.Raise(object.ValueError, "traceback loop detected")
		}
		if err := t.Spend(1); err != nil {
			return err
		}
	}
	object.As[traceback](self).next = next
	return nil
}

// Classes returns the built-in types that the evaluator defines.
func Classes() []*object.Class {
	function := functionClass()
	return append(generatorClasses(), function, libraryBuiltinClass(function), codeClass(), tracebackClass(), frameClass())
}
