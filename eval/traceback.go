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
	frame        *frame
	next         Value
	site         site
	line, offset int32 // What a script that made the traceback gave beyond the site.
}

const tracebackBytes = 80

func (f *frame) newTraceback(next Value) Value {
	f.escape()
	tb := &traceback{frame: f, next: next, site: f.site}
	tb.Init(f.t, TracebackType, tb, tracebackBytes)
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
		levels, v = append(levels, level), tb.next
	}
	return levels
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
	f := object.As[frame](args[1])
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
	v := f.newTraceback(Value{})
	tb := object.As[traceback](v)
	tb.site, tb.offset, tb.line = site(offset>>1), int32(offset&1), int32(line)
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

func frameClass() *object.Class {
	return &object.Class{
		Type: FrameType, Hidden: true,
		Methods: object.Methods{{Name: "__repr__", Func: frameRepr}, {Name: "clear", Func: frameClear}},
		Getters: object.Getters{
			getter("f_back", func(_ *object.Thread, f *frame) Value {
				if f.back == nil {
					return object.None
				}
				return f.back.escape()
			}),
			getter("f_builtins", func(t *object.Thread, f *frame) Value { return builtinsValue(t, f.builtins) }),
			getter("f_code", func(_ *object.Thread, f *frame) Value { return f.code.Value() }),
			getter("f_globals", func(_ *object.Thread, f *frame) Value { return f.globals.Value() }),
			getter("f_lasti", func(_ *object.Thread, f *frame) Value { return object.Int(2 * int(f.site)) }),
			getter("f_lineno", func(_ *object.Thread, f *frame) Value { return object.Int(f.line()) }),
			{Name: "f_locals", Get: frameLocals},
			fixed("f_trace", object.None),
		},
	}
}

// frameLocals gives a function's variables as a read-only snapshot, so that a write, which in
// CPython would reach the frame, fails instead of being lost.
func frameLocals(t *object.Thread, self Value) (Value, error) {
	f := object.As[frame](self)
	locals, err := f.localsMapping()
	if kind := f.code.scope.Kind; err != nil || kind == ast.ModuleScope || kind == ast.ClassScope {
		return locals, err
	}
	return t.Call(object.MappingProxyType.Value(), locals)
}

func frameRepr(t *object.Thread, self Value, _ object.Args) (Value, error) {
	f := object.As[frame](self)
	return t.Sprintf("<frame at %#x, file %s, line %d, code %s>", t.Address(self), t.Quote(f.code.filename), f.line(), f.code.name), nil
}

func frameClear(t *object.Thread, self Value, _ object.Args) (Value, error) {
	f := object.As[frame](self)
	for running := f.m.current; running != nil; running = running.back {
		if running == f {
			return Value{}, t.Raise(object.RuntimeError, "cannot clear an executing frame")
		}
	}
	if g := f.generator; g != nil && g.state == stateSuspended {
		return Value{}, t.Raise(object.RuntimeError, "cannot clear a suspended frame")
	} else if g != nil {
		if err := (generatorFinalizer{}).Finalize(t, g.Value()); err != nil {
			return Value{}, err
		}
		g.finish()
	}
	clear(f.locals)
	f.forgetClaims()
	return object.None, t.Spend(t.Depth() / 16)
}

// Classes returns the built-in types that the evaluator defines.
func Classes() []*object.Class {
	function := functionClass()
	return append(generatorClasses(), function, libraryBuiltinClass(function), codeClass(), tracebackClass(), frameClass())
}
