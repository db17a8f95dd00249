package gopy_test

import (
	"math/rand/v2"
	"reflect"
	"regexp"
	"strings"
	"testing"
	"testing/fstest"
	"time"

	"github.com/stretchr/testify/assert"
	"github.com/stretchr/testify/require"

	"github.com/gopy/gopy"
	"github.com/gopy/gopy/sandbox"
)

func checkedConfig(t *testing.T) gopy.Config {
	search := gopy.Tool{Params: "query, limit=10", Async: true, Func: func(string, int) []Row { t.Error("a tool ran"); return nil }}
	globals := sampleTools()
	globals["search"], globals["shelf"] = search, &Shelf{}
	globals["Shelf"] = gopy.HandleClass{Type: reflect.TypeFor[*Shelf](), Methods: map[string]gopy.Tool{"add": {Params: "title", Func: (*Shelf).Add}}}
	return gopy.Config{
		Snippet: true, Globals: globals, Modules: map[string]map[string]any{"web.index": {"search": search}}, Stdout: new(strings.Builder),
		Path: []string{""}, Files: sandbox.FromFS(fstest.MapFS{"csv.py": {Data: []byte("print('ran')")}}),
	}
}

func TestCheckFindsMistakes(t *testing.T) {
	for source, want := range map[string]string{
		"def f(total):\n return 'é', totl, totl":         "2:14: NameError: name 'totl' is not defined. Did you mean: 'total'?",
		"def f(): x = 1\ndef g(): return x":              "2:17: NameError: name 'x' is not defined",
		"class C:\n size = 1\n def f(self): return size": "3:22: NameError: name 'size' is not defined. Did you mean: 'slice'?",
		"exec('x = 1', {})\nx":                           "2:1: NameError: name 'x' is not defined",
		"json.dumps(1)":                                  "1:1: NameError: name 'json' is not defined. Did you forget to import 'json'?",
		"from math import *\nsqr(1)":                     "2:1: NameError: name 'sqr' is not defined. Did you mean: 'sqrt'?",
		"try: await serch('a')\nexcept Exception: pass":  "1:12: NameError: name 'serch' is not defined. Did you mean: 'search'?",
		"import os\nos.path.joim":                        "2:1: AttributeError: module 'posixpath' has no attribute 'joim'. Did you mean: 'join'?",
		"def f():\n import re as r\n r.serch":            "3:2: AttributeError: module 're' has no attribute 'serch'. Did you mean: 'search'?",
		"from collections import Conter":                 "1:25: ImportError: cannot import name 'Conter' from 'collections'. Did you mean: 'Counter'?",
		"import web.index\nweb.index.serch":              "2:1: AttributeError: module 'web.index' has no attribute 'serch'. Did you mean: 'search'?",
		"import web.indx":                                "1:1: ModuleNotFoundError: No module named 'web.indx'. Did you mean: 'index'?",
		"shelf.ad('a')":                                  "1:1: AttributeError: 'Shelf' object has no attribute 'ad'. Did you mean: 'add'?",
		"shelf.add(1)":                                   "1:11: TypeError: Shelf.add() argument 'title' must be str, not int",
		"from web.index import search as s\nawait s()":   "2:7: TypeError: search() missing required argument 'query'",
		"await search(*[], limt=1)":                      "1:19: TypeError: search() got an unexpected keyword argument 'limt'. Did you mean: 'limit'?",
		"await search('a', 1, 2)":                        "1:22: TypeError: search() takes at most 2 positional arguments but 3 were given",
		"await search('a', limit=-1.5)":                  "1:19: TypeError: search() argument 'limit' must be int, not float",
		"best([len, {'title': len, 'score': 'a'}])":      `1:6: TypeError: best() argument 'rows'[1]["score"] must be float, not str`,
		"issues('a', 'shut')":                            "1:13: TypeError: issues() argument 'state' must be one of ['open', 'closed']",
		"await add(1, 2)":                                "1:1: TypeError: add() is not async, so its result cannot be awaited",
		"for row in search('a'): pass":                   "1:12: RuntimeWarning: search() is async, and is never awaited",
		"rows = search('a')\nprint(len(rows), rows[0])":  "1:8: RuntimeWarning: search() is async, and is never awaited",
		"[search(q) for q in 'ab']":                      "1:2: RuntimeWarning: search() is async, and is never awaited",
		"total = 0\ntotl += 1":                           "2:1: NameError: name 'totl' is not defined. Did you mean: 'total'?",
		"rows = []\nrows += search('a')":                 "2:9: RuntimeWarning: search() is async, and is never awaited",
		"'a' in search('a')":                             "1:8: RuntimeWarning: search() is async, and is never awaited",
		"while search('a'): pass":                        "1:7: RuntimeWarning: search() is async, and is never awaited",
		"import socket":                                  "1: cannot import socket: it is not available in the sandbox, which has no network",
		"try: import socket\nexcept ValueError: pass":    "1: cannot import socket: it is not available in the sandbox, which has no network",
	} {
		assert.EqualError(t, gopy.Check(t.Context(), "a.py", source, placed(checkedConfig(t))), "a.py:"+want, source)
	}
}

func TestCheckPassesWhatMayWork(t *testing.T) {
	for _, source := range []string{
		"def f(): return later\nlater = __file__", "def f():\n global g\n g = 1\ng", "[y := x for x in 'a']\ny",
		"match 1:\n case [a, *b] | {1: a, **b}: a, b", "def f[T](x: T) -> T: y: Undefined = x", "type A = Undefined",
		"from __future__ import annotations\ndef f(x: Undefined): pass", "class C:\n a = 1\n b = a, __qualname__",
		"from csv import M\nclass C(metaclass=M): b = given", "import shutil\nshutil._private",
		"globals()['x'] = 1\nx", "exec('x = 1')\nx", "import builtins\nbuiltins.x = 1\nx", "from csv import *\nx", "import csv\ncsv.own",
		"try: unicode\nexcept NameError: pass", "try: unicode\nexcept: pass", "import contextlib\nwith contextlib.suppress(NameError): unicode",
		"import sys\nOLD = sys.version_info < (3,)\nif OLD: unicode", "import os\nif hasattr(os, 'nope'): os.nope()",
		"import os\ndef f():\n if os.name != 'nt': return\n os.startfile", "import math\nmath.own = 1\nmath.own", "import xml\nxml.etree",
		"import math\nmath = 'a'\nmath.upper", "try: import socket, numpy\nexcept ImportError: import ssl",
		"from typing import TYPE_CHECKING\nif TYPE_CHECKING: import numpy",
		"def f(search): search(1, 2, 3)", "def search(): pass\nsearch()", "await search(*'a', **{})", "await search(str(1), None)",
		"try: await search(1)\nexcept TypeError: pass", "page = search('a')\nawait page", "import asyncio\nasyncio.run(search('a'))",
		"def f(): return search('a')", "pages = [search(q) for q in 'ab']", "search('a').close()", "Shelf.add(shelf, 'a')",
		"def f():\n global n\n n += 1\nn = 0", "n = 0\nclass C: n += 1", "search('a') in []",
		"import contextvars\nv = contextvars.ContextVar('v')\nv.set(search('a'))\nawait v.get()",
		"async def f():\n page = search('a')\n await all(page, search('b'))\nasync def all(*calls): return [await c for c in calls]",
	} {
		config := checkedConfig(t)
		assert.NoError(t, gopy.Check(t.Context(), "a.py", source, placed(config)), source)
		assert.Empty(t, config.Stdout.(*strings.Builder).String(), source)
	}
	assert.NoError(t, gopy.Check(t.Context(), "a.py", "import math\nmath.nope, nope", placed(gopy.Config{})), "only a snippet gets these checks")
}

func TestSessionCheckKnowsItsVariables(t *testing.T) {
	s := gopy.NewSession(placed(checkedConfig(t)))
	_, err := s.Exec(t.Context(), "import math as m\ntotal = 1\nlookup = search\ndef start():\n global started\n started = True")
	require.NoError(t, err)
	require.NoError(t, s.Check(t.Context(), "start(); started, total, m.pi\npending = lookup('a')"))
	assert.EqualError(t, s.Check(t.Context(), "totl, m.py, pending\nawait lookup(1)"), `<string>:1:1: NameError: name 'totl' is not defined. Did you mean: 'total'?
<string>:1:7: AttributeError: module 'math' has no attribute 'py'. Did you mean: 'pi'?
<string>:1:13: NameError: name 'pending' is not defined
<string>:2:14: TypeError: search() argument 'query' must be str, not int`)
}

func TestCheckFindsSeededMisspellings(t *testing.T) {
	const source = `import asyncio, json
from web import index
async def collect(topics, limit):
    pages = await asyncio.gather(*[search(query=topic, limit=limit) for topic in topics])
    return sorted((row for page in pages for row in page), key=lambda row: row["score"])
for state in "open", "closed":
    found = issues(repo="a/b", state=state, per_page=len(await index.search(query=state)))
print(json.dumps(best(rows=await collect(found, 3))))`
	config, random := checkedConfig(t), rand.New(rand.NewPCG(1, 2))
	require.NoError(t, gopy.Check(t.Context(), "a.py", source, placed(config)))
	uses := regexp.MustCompile(`\b(asyncio\.|gather|search|query|sorted|issues|repo|per_page|index\.|print|dumps|best|rows|pages\b f|topics\]|found,)`)
	places := uses.FindAllStringIndex(source, -1)
	for range 200 {
		at := places[random.IntN(len(places))][0] + 1 + random.IntN(3)
		wrong := source[:at] + []string{"", "x", source[at:at+1] + "z"}[random.IntN(3)] + source[at+1:]
		assert.ErrorAs(t, gopy.Check(t.Context(), "a.py", wrong, placed(config)), new(*gopy.CheckError), wrong)
	}
}

func TestCheckDoesNotRereadALongImport(t *testing.T) {
	long, many := strings.Repeat("a", 500_000), strings.Repeat("b,", 100_000)
	config := checkedConfig(t)
	config.Limits.Timeout = time.Minute
	for _, config.Snippet = range []bool{false, true} {
		assert.ErrorAs(t, gopy.Check(t.Context(), "a.py", "from "+long+" import "+many+"c", placed(config)), new(*gopy.ImportError))
	}
	assert.ErrorAs(t, gopy.Check(t.Context(), "a.py", "from os import "+long+" as b\n"+strings.Repeat("b.c,", 100_000), placed(config)), new(*gopy.CheckError))
}
