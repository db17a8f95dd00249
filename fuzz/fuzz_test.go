// Package fuzz holds the fuzz targets and the tests that search for faults by themselves.
package fuzz

import (
	"errors"
	"testing"
	"testing/fstest"
	"time"

	"github.com/stretchr/testify/require"

	"github.com/gopy/gopy"
	"github.com/gopy/gopy/ast"
	"github.com/gopy/gopy/internal/budget"
	"github.com/gopy/gopy/internal/wtf8"
	"github.com/gopy/gopy/lexer"
	"github.com/gopy/gopy/optional"
	"github.com/gopy/gopy/sandbox"
)

// tight stops a runaway quickly. Its steps run out long before its time, unless some loop spends none.
var tight = sandbox.Limits{MaxSteps: 300_000, MaxMemory: 16 << 20, Timeout: 20 * time.Second}

// requireContained fails on a panic, or on a run that only the clock could stop.
func requireContained(t *testing.T, err error, what string) {
	if internal, ok := errors.AsType[*gopy.InternalError](err); ok {
		t.Fatalf("%s: %v\n%.2500s", what, internal, internal.Stack)
	}
	if limit, ok := errors.AsType[*gopy.LimitError](err); ok && limit.Limit == gopy.LimitTime {
		t.Fatalf("%s: ran out of time before steps\n%s", what, limit.Traceback)
	}
}

func addSources(f *testing.F) {
	for _, source := range []string{
		"def f(a, /, *b, c=1, **d):\n    return [x async for x in a] if b else (yield from c)\n",
		"class A[T](B, metaclass=type):\n\tx: int = 0x_f\n\tdef __add__(s, o): return super().y\r\nA() + 1",
		"match {'a': [1, 2.5j]}:\n    case {'a': [x, *_], **r} | str(x) if x: print(f'{x!r:>{9}} {r=}')",
		"try:\n    raise ExceptionGroup('', [KeyError()])\nexcept* KeyError as e: del e\nfinally: print(b'\\x00' * 3, '\\N{DASH}')",
		"\xef\xbb\xbf# coding: utf-8\nwith open('a') as f, (g := lambda: 0): assert 1 < 2 <= ~3, 1 << 70",
		"d = {i: str(i).center(9)[::-2] for i in range(9)}\nfor k, v in d.items(): d.pop(k); print('%5s %.2f' % (v, k), sorted({*v}))",
		"def g():\n    x = [(yield), *(yield)]\n    while x: x += yield x.pop()\ni = g(); next(i); i.send(1); i.send('ab'); i.throw(ValueError)",
	} {
		f.Add([]byte(source))
	}
}

func FuzzLexer(f *testing.F) {
	addSources(f)
	f.Fuzz(func(t *testing.T, data []byte) {
		text, err := lexer.Decode(string(data), "a.py", budget.Unlimited{})
		if err != nil {
			require.ErrorAs(t, err, new(*ast.Error))
		} else {
			require.Equal(t, wtf8.Repair(text), text, "the text is ill-formed")
		}
	})
}

func FuzzParser(f *testing.F) {
	addSources(f)
	f.Fuzz(func(t *testing.T, data []byte) {
		if _, err := gopy.Compile("a.py", data); err != nil {
			require.ErrorAs(t, err, new(*gopy.SyntaxError))
		}
	})
}

func FuzzRunSource(f *testing.F) {
	addSources(f)
	f.Fuzz(func(t *testing.T, data []byte) {
		// Sleeping is the one honest way to use time without steps.
		_, err := gopy.Run(t.Context(), "a.py", data, gopy.Config{Limits: tight, AllowImports: []string{"math", "re", "json", "collections"}})
		requireContained(t, err, "run")
	})
}

func FuzzRunGenerated(f *testing.F) {
	for seed := range uint64(120) {
		f.Add(seed)
	}
	all := grammars(f)
	f.Fuzz(func(t *testing.T, seed uint64) {
		source := all[seed%uint64(len(all))].generate(seed)
		require.Equal(t, output(t, source, nil), output(t, source, true), "the fast paths differ on:\n%s", source)
	})
}

// fuzzScript runs a script on the fuzzed bytes, which it gets as data and as the file "f".
func fuzzScript(f *testing.F, script string, seeds ...string) {
	program, err := gopy.Compile("a.py", script)
	require.NoError(f, err)
	for _, seed := range seeds {
		f.Add([]byte(seed))
	}
	f.Fuzz(func(t *testing.T, data []byte) {
		_, err := program.Run(t.Context(), gopy.Config{
			Limits: tight, Extensions: optional.All(),
			Globals: map[string]any{"data": data, "text": string(data)}, Files: sandbox.FromFS(fstest.MapFS{"f": {Data: data}}),
		})
		requireContained(t, err, "run")
		if e, ok := errors.AsType[*gopy.Exception](err); ok && e.Type != "MemoryError" && e.Type != "RecursionError" {
			t.Fatal(e.Traceback)
		}
	})
}

func FuzzFileContent(f *testing.F) {
	fuzzScript(f, `
assert b''.join(open('f', 'rb')) == data
for encoding in 'utf-8', 'utf-8-sig', 'utf-16-le', 'cp1252':
    assert ''.join(open('f', encoding=encoding, errors='replace', newline='')) == data.decode(encoding, 'replace') or encoding == 'utf-8-sig'
`, "a\r\nb\rc\n", "\xef\xbb\xbfé\xff", "\xff\xfea\x00\n\x00\x00\xd8")
}

func FuzzJSON(f *testing.F) {
	fuzzScript(f, `
import json
try: value = json.loads(data)
except ValueError: pass
else: assert json.dumps(json.loads(json.dumps(value, indent=1))) == json.dumps(value)
`, `{"a": [1, 2.5e3, null, "\ud83d\ude00\n"]}`, "[[NaN, -Infinity]", "\xef\xbb\xbf1")
}

func FuzzPickle(f *testing.F) {
	fuzzScript(f, `
import io, pickle
class Plain: pass
class Reader(pickle.Unpickler):
    def find_class(self, module, name): return {'P': Plain, 'l': list, 's': set, 'd': dict}[name]
def outcome(file):
    try: return type(Reader(file, buffers=[bytearray(1)]).load())
    except (MemoryError, RecursionError): raise
    except Exception: return None
assert outcome(open('f', 'rb')) is outcome(io.BytesIO(data))
`, "(lp0\nI1\naL2L\naF0.5\naS'a\\n'\naVb\na(dp1\ng0\ng1\nsa(im\nP\na.", "\x80\x02cm\nP\nq\x00)\x81}X\x01\x00\x00\x00aK\x01sbh\x00\x86.",
		"\x80\x05\x95\x1a\x00\x00\x00\x00\x00\x00\x00(\x8c\x01m\x94\x8c\x01s\x93)R(\x8a\x01\xffC\x01a\x90\x97\x98(\x88\x91t.")
}

func FuzzTokenize(f *testing.F) {
	fuzzScript(f, `
import io, tokenize
lines = io.StringIO(text, newline='\n').readlines()
try:
    for found in tokenize.generate_tokens(iter(lines).__next__):
        (row, col), (last, _) = found.start, found.end
        assert found.start <= found.end and found.line == ''.join(lines[row-1:last])
        assert found.line.startswith(found.string, col), found
except (tokenize.TokenError, IndentationError, UnicodeEncodeError): pass
`, "if é:\r\n\tx = (1, # c\n 0x_f) \\\n + '''a\nb'''\n", "f'{{a{x!r:>{w}}\\N{DASH}' rf\"\"\"\n{f'{y}'\n}\"\"\"", " \\\n a\rb)'\\")
}

func FuzzCSV(f *testing.F) {
	fuzzScript(f, `
import csv, io
try: rows = list(csv.reader(io.StringIO(text, newline='')))
except csv.Error: rows = []
out = io.StringIO(newline='')
csv.writer(out).writerows(rows)
assert list(csv.reader(io.StringIO(out.getvalue(), newline=''))) == rows
`, "a,\"b \"\"c\"\"\",\r\n\"x\ny\",2", "\"open")
}

func FuzzRegex(f *testing.F) {
	fuzzScript(f, `
import re, warnings
warnings.simplefilter('ignore')
pattern, _, subject = text.partition('~')
assert re.fullmatch(re.escape(subject), subject)
try: compiled = re.compile(pattern)
except (re.error, OverflowError, ValueError): pass
else: assert compiled.sub(r'\g<0>', subject) == subject
`, `(?i)(?P<a>é+)(?<=é)\1|[^\W\d]{2,}?~ÉÉab`, `(?>a*)(?(1)b|c)++$~aac`)
}

func FuzzFormat(f *testing.F) {
	fuzzScript(f, `
for value in 1, -2.5, 1 << 70, 'é', 1j, b'a':
    for attempt in (lambda: format(value, text), lambda: text.format(value, a=value), lambda: text % value):
        try: assert isinstance(attempt(), str)
        except (ValueError, TypeError, LookupError, AttributeError, OverflowError): pass
`, "*^+#020,.3f", "{0!r:{a}} {a.real[0]}", "%-+5.2e %%")
}

func FuzzXML(f *testing.F) {
	fuzzScript(f, `
import pyexpat
def events(data, size, separator):
    seen, parser = [], pyexpat.ParserCreate(namespace_separator=separator)
    def record(name):
        def handler(*args):
            if name == 'CharacterDataHandler' and seen and seen[-1][0] == name: seen[-1][-1] += args[0]
            else: seen.append([name, parser.CurrentByteIndex, *args])
            if name == 'ExternalEntityRefHandler':
                child = parser.ExternalEntityParserCreate(args[0])
                child.ExternalEntityRefHandler = child.CharacterDataHandler = None
                try: child.Parse(args[2] or '', True)
                except pyexpat.error as error: seen.append([error.code])
            return 1
        return handler
    for name in HANDLERS: setattr(parser, name, record(name))
    parser.SetParamEntityParsing(len(data) % 3)
    parser.SetReparseDeferralEnabled(size > 1)
    try:
        for i in range(0, len(data), size): parser.Parse(data[i:i + size])
        parser.Parse(b'', True)
    except (pyexpat.error, LookupError, ValueError, NotImplementedError) as error:
        if seen and seen[-1][0] == 'CharacterDataHandler': seen.pop()  # Text is not reported if ]]> is seen to end it.
        seen.append(str(error))
    return seen
HANDLERS = [name for name in dir(pyexpat.XMLParserType) if name.endswith('Handler') and name != 'DefaultHandler']
for data, separator in (raw := text.encode('utf-8', 'surrogateescape'), None), (raw, ''), (text.encode('utf-16', 'surrogatepass'), ' '):
    assert events(data, len(data) + 1, separator) == events(data, 1, separator) == events(data, 7, separator)
`, "<?xml version='1.0' encoding='cp1252'?>\r\n<a xmlns='u' xmlns:p='v' p:b='&lt; é'>x\r\n&#233;<![CDATA[]]]><!--c--><?p q?></a>",
		`<!DOCTYPE a [<!ENTITY e "t<b/>"><!ENTITY % p "<!ELEMENT a (b|(c,d+)?)*>">%p;<!ENTITY x SYSTEM "<c/>">]><a>&e;&x;</a>`,
		`<!DOCTYPE a SYSTEM "<![IGNORE[x]]><![INCLUDE[<!ENTITY e 'v'>]]>" [<!ATTLIST a x (u|v) "u"><!NOTATION n PUBLIC "x">]><a y="&e;"/> `)
}
