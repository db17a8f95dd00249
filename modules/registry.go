// Package modules is the allow-list: it gathers the built-in types and every module that a
// script can import. It is not for importing from outside this module.
package modules

import (
	"slices"
	"sync"

	"github.com/gopy/gopy/eval"
	"github.com/gopy/gopy/modules/array"
	"github.com/gopy/gopy/modules/atexit"
	"github.com/gopy/gopy/modules/binascii"
	"github.com/gopy/gopy/modules/bisect"
	"github.com/gopy/gopy/modules/builtins"
	"github.com/gopy/gopy/modules/clock"
	"github.com/gopy/gopy/modules/cmath"
	"github.com/gopy/gopy/modules/codecs"
	"github.com/gopy/gopy/modules/containers"
	"github.com/gopy/gopy/modules/contextvars"
	"github.com/gopy/gopy/modules/csv"
	"github.com/gopy/gopy/modules/datetime"
	"github.com/gopy/gopy/modules/functools"
	"github.com/gopy/gopy/modules/gc"
	"github.com/gopy/gopy/modules/hashlib"
	"github.com/gopy/gopy/modules/heapq"
	"github.com/gopy/gopy/modules/itertools"
	"github.com/gopy/gopy/modules/json"
	"github.com/gopy/gopy/modules/math"
	"github.com/gopy/gopy/modules/operator"
	"github.com/gopy/gopy/modules/osys"
	"github.com/gopy/gopy/modules/random"
	"github.com/gopy/gopy/modules/re"
	"github.com/gopy/gopy/modules/str"
	"github.com/gopy/gopy/modules/streams"
	"github.com/gopy/gopy/modules/structs"
	"github.com/gopy/gopy/modules/sys"
	"github.com/gopy/gopy/modules/types"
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
var goModules = []*object.ModuleDef{
	array.Module,
	atexit.Module,
	binascii.Module,
	bisect.Module,
	clock.Module,
	cmath.Module,
	codecs.Module,
	containers.Module,
	contextvars.Module,
	csv.Module,
	datetime.Module,
	datetime.ZoneModule,
	functools.Module,
	gc.Module,
	hashlib.Module,
	heapq.Module,
	itertools.Module,
	json.DecoderModule,
	json.EncoderModule,
	json.Module,
	math.Module,
	operator.Module,
	osys.ErrnoModule,
	osys.Module,
	osys.PathModule,
	osys.StatModule,
	random.Module,
	re.Module,
	str.Module,
	streams.Implementation,
	streams.Module,
	structs.Module,
	sys.Module,
	types.Module,
	unicodedata.Module,
	weakref.Module,
	zlib.Module,
}

// Library returns the description of the built-in types and modules, which all runs share.
var Library = sync.OnceValue(func() *object.Library {
	core := slices.Concat(classes.Classes(), numbers.Classes(), text.Classes(), collections.Classes(), exceptions.Classes(), eval.Classes())
	functions := slices.Concat(builtins.Module.Functions, eval.Builtins, streams.Builtins, sys.Builtins)
	namespace := &object.ModuleDef{Name: "builtins", Functions: functions, Classes: builtins.Module.Classes}
	return object.NewLibrary(core, namespace, eval.DynamicCode, goModules)
})
