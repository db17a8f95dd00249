package object

import (
	"fmt"
	"slices"
	"strconv"
	"strings"
)

// A signature is a parsed Method.Params.
type signature struct {
	names      []string
	defaults   []Value // For each name, and then for **kwargs.
	optional   []bool
	posOnly    int
	positional int
	required   int // Positional parameters without a default.
	counts     int // How many numbers of positional arguments, from required on, need only the defaults after them.
	varArgs    bool
	varKw      bool
	ignores    bool // It is AnyArgs.
	needsKw    bool // Some keyword-only parameter has no default.
}

func parseSignature(params string) signature {
	s := signature{positional: -1}
	if params == AnyArgs {
		return signature{ignores: true, varArgs: true, varKw: true}
	}
	for param := range strings.SplitSeq(params, ",") {
		switch param = strings.TrimSpace(param); {
		case param == "":
		case param == "/":
			s.posOnly = len(s.names)
		case strings.HasPrefix(param, "**"):
			s.varKw = true
		case param[0] == '*':
			s.varArgs, s.positional = param != "*", len(s.names)
		default:
			name, text, optional := strings.Cut(param, "=")
			s.names, s.optional = append(s.names, name), append(s.optional, optional)
			s.defaults = append(s.defaults, parseDefault(text))
			if !optional && s.positional < 0 {
				s.required++
			}
			s.needsKw = s.needsKw || !optional && s.positional >= 0
		}
	}
	if s.positional < 0 {
		s.positional = len(s.names)
	}
	if s.varKw {
		s.defaults = append(s.defaults, Value{})
	}
	if !s.needsKw {
		s.counts = s.positional + 1 - s.required
	}
	return s
}

func parseDefault(text string) Value {
	switch text {
	case "", "?":
		return Value{}
	case "None":
		return None
	case "True":
		return True
	case "False":
		return False
	case "()":
		return EmptyTuple
	}
	if quoted, isBytes := strings.CutPrefix(text, "b"); quoted[0] == '\'' || quoted[0] == '"' {
		s, err := strconv.Unquote(`"` + quoted[1:len(quoted)-1] + `"`)
		if err != nil {
			s = quoted[1 : len(quoted)-1]
		}
		if isBytes {
			return (&Bytes{Header: Header{typ: BytesType, kind: KindBytes, shared: true}, s: s}).Value()
		}
		return SharedStr(s)
	}
	if n, err := strconv.ParseInt(text, 0, 64); err == nil {
		return Int(n)
	}
	f, err := strconv.ParseFloat(text, 64)
	if err != nil {
		panic(fmt.Sprintf("object: bad default %q in Params", text))
	}
	return Float(f)
}

// bind pushes the arguments of a call in the order of Args.
func (b *Builtin) bind(t *Thread, self Value, args, names []Value) error {
	s := &b.sig
	given := len(args) - len(names)
	if len(names) > 0 && !s.varKw && s.posOnly == len(s.names) {
		if b.role != roleNew || t.Special(self.Class(), SlotInit) == t.Special(b.Owner, SlotInit) {
			return t.Raise(TypeError, "%s() takes no keyword arguments", b.callName())
		}
		args, names = args[:given], nil // They are for the subclass's __init__.
	}
	if given > s.positional && !s.varArgs {
		return b.wrongCount(t, given, len(args))
	}
	base, named := len(t.roots), min(given, s.positional)
	t.pushFew(args[:named])
	t.pushFew(s.defaults[named:])
	if given-named <= maxUnchargedArgs {
		t.pushFew(args[named:given])
	} else if err := t.PushAll(args[named:given]); err != nil {
		return err
	}
	unknown := -1
	if len(names) > 0 {
		var err error
		if unknown, err = b.bindKeywords(t, base, named, args[given:], names); err != nil {
			return err
		}
	}
	if given < s.required || s.needsKw {
		for i := named; i < len(s.names); i++ {
			if t.roots[base+i].Absent() && !s.optional[i] {
				return b.missing(t, i, given)
			}
		}
	}
	if unknown >= 0 {
		return t.UnexpectedKeyword(b.shortName(), names[unknown].Str().s, s.names[s.posOnly:])
	}
	return nil
}

// bindKeywords returns the index of the first name that b does not take, or -1.
func (b *Builtin) bindKeywords(t *Thread, base, named int, values, names []Value) (unknown int, err error) {
	s, unknown := &b.sig, -1
	if total := named + len(names); total > len(s.names) && !s.varArgs && !s.varKw {
		return 0, b.wrongCount(t, named, total)
	}
	var rest *Dict
	for i, key := range names {
		name := key.Str().s
		switch at := slices.Index(s.names[s.posOnly:], name) + s.posOnly; {
		case at >= s.posOnly && at < named:
			return 0, t.Raise(TypeError, "argument for %s() given by name ('%s') and position (%d)", b.shortName(), name, at+1)
		case at >= s.posOnly:
			t.roots[base+at] = values[i]
		case !s.varKw:
			if unknown < 0 {
				unknown = i
			}
		default:
			if rest == nil {
				rest = t.SmallDict(len(names) - i)
				t.roots[base+len(s.names)] = rest.Value()
			}
			if err := rest.Set(t, t.NewStr(StrType, key.Str()), values[i]); err != nil {
				return 0, err
			}
		}
	}
	return unknown, nil
}

// UnexpectedKeyword returns the error for a keyword that function does not take.
func (t *Thread) UnexpectedKeyword(function, name string, known []string) error {
	if near := ClosestName(name, known); near != "" {
		return t.Raise(TypeError, "%s() got an unexpected keyword argument '%s'. Did you mean '%s'?", function, name, near)
	}
	return t.Raise(TypeError, "%s() got an unexpected keyword argument '%s'", function, name)
}

// Plural returns "s" unless n is 1.
func Plural(n int) string {
	if n == 1 {
		return ""
	}
	return "s"
}

func (b *Builtin) missing(t *Thread, index, given int) error {
	s := &b.sig
	switch {
	case s.posOnly == len(s.names):
		return b.wrongCount(t, given, given)
	case index < s.posOnly && s.varArgs:
		return t.Raise(TypeError, "%s expected at least %d argument%s, got %d", b.shortName(), s.required, Plural(s.required), given)
	case index < s.posOnly:
		least, bound := min(s.required, s.posOnly), "at least"
		if least == s.positional {
			bound = "exactly"
		}
		return t.Raise(TypeError, "%s() takes %s %d positional argument%s (%d given)", b.shortName(), bound, least, Plural(least), given)
	}
	return t.Raise(TypeError, "%s() missing required argument '%s' (pos %d)", b.shortName(), s.names[index], index+1)
}

// wrongCount words the error as CPython does for a function with the same parameters.
func (b *Builtin) wrongCount(t *Thread, given, total int) error {
	s := &b.sig
	name, constructor := b.shortName(), b.role == roleNew || b.Name == "__init__"
	switch {
	case s.posOnly == s.positional && s.posOnly > 0 && s.posOnly < len(s.names) && b.Owner == nil && s.required == s.positional && b.Module == "builtins":
		return t.Raise(TypeError, "%s expected %d argument%s, got %d", name, s.positional, Plural(s.positional), given)
	case given == total && b.role == roleNew && (b.Owner == IntType || b.Owner == StrType):
		return t.Raise(TypeError, "%s expected at most %d arguments, got %d", name, s.positional, given)
	case s.posOnly < len(s.names) && total > len(s.names):
		return t.Raise(TypeError, "%s() takes at most %d argument%s (%d given)", name, len(s.names), Plural(len(s.names)), total)
	case s.posOnly < len(s.names) && s.positional == 0:
		return t.Raise(TypeError, "%s() takes no positional arguments", name)
	case s.posOnly < len(s.names):
		bound := "at most"
		if s.required == s.positional {
			bound = "exactly"
		}
		return t.Raise(TypeError, "%s() takes %s %d positional argument%s (%d given)", name, bound, s.positional, Plural(s.positional), given)
	case b.typ == WrapperDescriptorType && !constructor:
		name = ""
	case constructor && len(s.names) == 0:
		return t.Raise(TypeError, "%s() takes no arguments", name)
	case len(s.names) == 0:
		return t.Raise(TypeError, "%s() takes no arguments (%d given)", b.callName(), given)
	case len(s.names) == 1 && s.required == 1 && !s.varArgs && !constructor:
		return t.Raise(TypeError, "%s() takes exactly one argument (%d given)", b.callName(), given)
	}
	bound, count := "at most ", s.positional
	if given < s.required {
		bound, count = "at least ", s.required
	}
	if s.required == s.positional && !s.varArgs {
		bound = ""
	}
	return t.Raise(TypeError, "%s", strings.TrimSpace(fmt.Sprintf("%s expected %s%d argument%s, got %d", name, bound, count, Plural(count), given)))
}
