// Package modules is the allow-list: it gathers the built-in types and every module that a
// script can import. It is not for importing from outside this module.
package modules

import (
	"slices"
	"sync"

	"github.com/gopy/gopy/eval"
	"github.com/gopy/gopy/modules/abc"
	"github.com/gopy/gopy/modules/array"
	"github.com/gopy/gopy/modules/atexit"
	"github.com/gopy/gopy/modules/binascii"
	"github.com/gopy/gopy/modules/bisect"
	"github.com/gopy/gopy/modules/builtins"
	"github.com/gopy/gopy/modules/clock"
	"github.com/gopy/gopy/modules/cmath"
	"github.com/gopy/gopy/modules/codecs"
	"github.com/gopy/gopy/modules/compression"
	"github.com/gopy/gopy/modules/containers"
	"github.com/gopy/gopy/modules/contextvars"
	"github.com/gopy/gopy/modules/csv"
	"github.com/gopy/gopy/modules/datetime"
	"github.com/gopy/gopy/modules/decimal"
	"github.com/gopy/gopy/modules/etree"
	"github.com/gopy/gopy/modules/functools"
	"github.com/gopy/gopy/modules/gc"
	"github.com/gopy/gopy/modules/hashlib"
	"github.com/gopy/gopy/modules/heapq"
	"github.com/gopy/gopy/modules/itertools"
	"github.com/gopy/gopy/modules/json"
	"github.com/gopy/gopy/modules/math"
	"github.com/gopy/gopy/modules/operator"
	"github.com/gopy/gopy/modules/osys"
	"github.com/gopy/gopy/modules/pickle"
	"github.com/gopy/gopy/modules/pyexpat"
	"github.com/gopy/gopy/modules/random"
	"github.com/gopy/gopy/modules/re"
	"github.com/gopy/gopy/modules/str"
	"github.com/gopy/gopy/modules/streams"
	"github.com/gopy/gopy/modules/structs"
	"github.com/gopy/gopy/modules/sys"
	"github.com/gopy/gopy/modules/threads"
	"github.com/gopy/gopy/modules/tokens"
	"github.com/gopy/gopy/modules/types"
	"github.com/gopy/gopy/modules/undo"
	"github.com/gopy/gopy/modules/unicodedata"
	"github.com/gopy/gopy/modules/weakref"
	"github.com/gopy/gopy/modules/zlib"
	"github.com/gopy/gopy/object"
	"github.com/gopy/gopy/object/classes"
	"github.com/gopy/gopy/object/collections"
	"github.com/gopy/gopy/object/exceptions"
	"github.com/gopy/gopy/object/numbers"
	"github.com/gopy/gopy/object/text"
)

// goModules lists the modules that are written in Go. Package python holds the others.
var goModules = []object.Listing{
	{Name: "_abc", Describe: abc.Module},
	{Name: "array", Describe: array.Module},
	{Name: "atexit", Describe: atexit.Module},
	{Name: "binascii", Describe: binascii.Module},
	{Name: "bisect", Describe: bisect.Module},
	{Name: "time", Describe: clock.Module},
	{Name: "cmath", Describe: cmath.Module},
	{Name: "_codecs", Describe: codecs.Module},
	{Name: "_bz2", Describe: compression.BZ2Module},
	{Name: "_lzma", Describe: compression.LZMAModule},
	{Name: "_collections", Describe: containers.Module},
	{Name: "contextvars", Describe: contextvars.Module},
	{Name: "_csv", Describe: csv.Module},
	{Name: "datetime", Describe: datetime.Module},
	{Name: "zoneinfo", Describe: datetime.ZoneModule},
	{Name: "decimal", Describe: decimal.Module},
	{Name: "_etree", Describe: etree.Module},
	{Name: "_functools", Describe: functools.Module},
	{Name: "gc", Describe: gc.Module},
	{Name: "hashlib", Describe: hashlib.Module},
	{Name: "_hmac", Describe: hashlib.CompareModule},
	{Name: "heapq", Describe: heapq.Module},
	{Name: "itertools", Describe: itertools.Module},
	{Name: "json.decoder", Describe: json.DecoderModule},
	{Name: "json.encoder", Describe: json.EncoderModule},
	{Name: "json", Describe: json.Module},
	{Name: "math", Describe: math.Module},
	{Name: "operator", Describe: operator.Module},
	{Name: "errno", Describe: osys.ErrnoModule},
	{Name: "os", Describe: osys.Module},
	{Name: "posixpath", Describe: osys.PathModule},
	{Name: "stat", Describe: osys.StatModule},
	{Name: "pickle", Describe: pickle.Module},
	{Name: "pyexpat", Describe: pyexpat.Module},
	{Name: "_random", Describe: random.Module},
	{Name: "re", Describe: re.Module},
	{Name: "string", Describe: str.Module},
	{Name: "_io", Describe: streams.Implementation},
	{Name: "io", Describe: streams.Module},
	{Name: "struct", Describe: structs.Module},
	{Name: "sys", Describe: sys.Module},
	{Name: "_thread", Describe: threads.Module},
	{Name: "_tokenize", Describe: tokens.Module},
	{Name: "_types", Describe: types.Module},
	{Name: "_undo", Describe: undo.Module},
	{Name: "unicodedata", Describe: unicodedata.Module},
	{Name: "_weakref", Describe: weakref.Module},
	{Name: "zlib", Describe: zlib.Module},
}

// Library returns the description of the built-in types and modules, which all runs share.
var Library = sync.OnceValue(func() *object.Library {
	return object.NewLibrary(coreClasses, builtinNamespace, eval.DynamicCode, goModules)
})

func coreClasses() []*object.Class {
	return slices.Concat(classes.Classes(), numbers.Classes(), text.Classes(), collections.Classes(), exceptions.Classes(), eval.Classes())
}

func builtinNamespace() *object.ModuleDef {
	def := builtins.Module()
	def.Functions = slices.Concat(def.Functions, eval.Builtins, streams.Builtins, sys.Builtins())
	return def
}
