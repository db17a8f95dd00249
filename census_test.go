package gopy_test

import (
	"go/ast"
	"go/importer"
	"go/parser"
	"go/token"
	"go/types"
	"io"
	"maps"
	"os"
	"path/filepath"
	"reflect"
	"slices"
	"strings"
	"testing"

	"github.com/stretchr/testify/assert"
	"github.com/stretchr/testify/require"
	"go.yaml.in/yaml/v3"
)

// TestCensusSeesEveryField finds each field of a struct that a run or its host can keep, which leads to other
// memory and which the census does not follow. testdata/uncounted.yaml must say why that is safe.
func TestCensusSeesEveryField(t *testing.T) {
	data, err := os.ReadFile("testdata/uncounted.yaml")
	require.NoError(t, err)
	var reasons map[string][]string
	require.NoError(t, yaml.Unmarshal(data, &reasons))
	excused := slices.Concat(slices.Collect(maps.Values(reasons))...)

	unseen := loadLibrary(t).unseenFields()
	for _, field := range unseen {
		assert.True(t, slices.Contains(excused, field), "the census does not see %s", field)
	}
	for _, field := range excused {
		assert.True(t, slices.Contains(unseen, field), "%s needs no excuse", field)
	}
}

// A library is the root package and all of ours that it imports, with their types.
type library struct {
	packages map[string]*types.Package
	outside  types.Importer
	info     types.Info
	structs  []*types.Named
	// traced has the fields that some function of the census mentions, and is true for those that it hands to reflection.
	traced map[*types.Var]bool

	kept, entered map[*types.Named]bool
	unseen        []string
	behind        []types.Type // The types of the unseen fields.
}

func (l *library) Import(path string) (*types.Package, error) {
	if p := l.packages[path]; p != nil {
		return p, nil
	}
	return l.outside.Import(path)
}

func loadLibrary(t *testing.T) *library {
	files, exports := token.NewFileSet(), map[string]string{}
	l := &library{packages: map[string]*types.Package{}, traced: map[*types.Var]bool{}, kept: map[*types.Named]bool{}, entered: map[*types.Named]bool{}}
	l.info = types.Info{Defs: map[*ast.Ident]types.Object{}, Uses: map[*ast.Ident]types.Object{}, Instances: map[*ast.Ident]types.Instance{}}
	l.outside = importer.ForCompiler(files, "gc", func(path string) (io.ReadCloser, error) { return os.Open(exports[path]) })
	for _, line := range goList(t, "-deps", "-export", "-f", `{{.ImportPath}}|{{.Export}}|{{.Dir}}|{{join .GoFiles "|"}}`, "./optional") {
		parts := strings.Split(line, "|")
		if exports[parts[0]] = parts[1]; !strings.HasPrefix(parts[0], module) {
			continue
		}
		var trees []*ast.File
		for _, name := range parts[3:] {
			tree, err := parser.ParseFile(files, filepath.Join(parts[2], name), nil, 0)
			require.NoError(t, err)
			trees = append(trees, tree)
		}
		p, err := (&types.Config{Importer: l}).Check(parts[0], files, trees, &l.info)
		require.NoError(t, err)
		l.packages[parts[0]] = p
		for _, tree := range trees {
			ast.Inspect(tree, l.note)
		}
	}
	return l
}

func (l *library) note(n ast.Node) bool {
	switch n := n.(type) {
	case *ast.TypeSpec:
		if named, ok := l.info.Defs[n.Name].Type().(*types.Named); ok && fieldsOf(named) != nil {
			l.structs = append(l.structs, named)
		}
	case *ast.FuncDecl:
		l.noteFunction(l.info.Defs[n.Name].(*types.Func), n)
	}
	return true
}

func (l *library) noteFunction(function *types.Func, tree *ast.FuncDecl) {
	ofCensus, reflectedUntil := strings.Contains(function.String(), "object.Census"), token.NoPos
	for n := range ast.Preorder(tree) {
		switch n := n.(type) {
		case *ast.CallExpr:
			if method, ok := n.Fun.(*ast.SelectorExpr); ok && method.Sel.Name == "VisitStruct" {
				reflectedUntil = n.End()
			} else if ok && method.Sel.Name == "NewFunction" { // It takes a closure, whose variables are like fields.
				l.unseen = append(l.unseen, shortName(function)+"()")
			}
		case *ast.Ident:
			if field, ok := l.info.Uses[n].(*types.Var); ok && ofCensus {
				l.traced[field.Origin()] = l.traced[field.Origin()] || n.Pos() < reflectedUntil
			}
		}
	}
}

func shortName(declared types.Object) string {
	return strings.TrimPrefix(strings.Replace(declared.Pkg().Path(), module, "gopy", 1), "gopy/") + "." + declared.Name()
}

func fieldsOf(typ types.Type) *types.Struct {
	fields, _ := typ.Underlying().(*types.Struct)
	return fields
}

func nameOf(typ types.Type) string {
	named, ok := types.Unalias(typ).(*types.Named)
	if !ok || named.Obj().Pkg() == nil {
		return ""
	}
	return shortName(named.Obj())
}

func hasMethod(typ *types.Named, names ...string) bool {
	return slices.ContainsFunc(slices.Collect(typ.Methods()), func(m *types.Func) bool { return slices.Contains(names, m.Name()) })
}

// startsWith reports whether typ is the named struct, or has it first.
func startsWith(typ types.Type, name string) bool {
	fields := fieldsOf(typ)
	return nameOf(typ) == name || fields != nil && fields.NumFields() > 0 && startsWith(fields.Field(0).Type(), name)
}

func isRoot(typ *types.Named) bool {
	return startsWith(typ, "object.Header") || hasMethod(typ, "Trace") || nameOf(typ) == "object.Thread"
}

// states returns the types that modules keep for a run or a strand.
func (l *library) states() (all []types.Type) {
	for name, instance := range l.info.Instances {
		if used := l.info.Uses[name]; used != nil && (used.Name() == "State" || used.Name() == "StrandState") {
			all = append(all, instance.TypeArgs.At(0))
		}
	}
	return all
}

// unseenFields starts from the objects, the modules' states, the thread and what the host is given.
func (l *library) unseenFields() []string {
	for _, typ := range l.structs {
		if isRoot(typ) {
			l.keep(typ, true)
		} else if typ.Obj().Pkg().Path() == module && (typ.Obj().Exported() || hasMethod(typ, "Error")) {
			l.keepForHost(typ)
		}
	}
	for _, state := range l.states() {
		l.follow(state, false)
	}
	for _, typ := range l.behind {
		l.holdsObject(typ)
	}
	slices.Sort(l.unseen)
	return slices.Compact(l.unseen)
}

// keep checks the fields of a struct that the census meets, within one that it traces by hand or not.
func (l *library) keep(typ *types.Named, byHand bool) {
	if l.kept[typ] {
		return
	}
	l.kept[typ] = true
	if startsWith(typ, "object.Header") {
		byHand = !startsWith(typ, "object.Native") // The kernel's own kinds are not left to reflection.
	}
	byHand = byHand || hasMethod(typ, "Trace")
	fields := fieldsOf(typ)
	for i := range fields.NumFields() {
		field := fields.Field(i)
		reflected, mentioned := l.traced[field.Origin()]
		var seen bool
		switch {
		case !leadsOn(field.Type()):
			seen = true
		case !byHand && !slices.Contains([]string{"", "fixed", "own"}, reflect.StructTag(fields.Tag(i)).Get("heap")):
		case !byHand:
			seen = l.follow(field.Type(), false) || hasMethod(typ, "ForeignBytes")
		case mentioned || field.Embedded() && fieldsOf(field.Type()) != nil:
			l.follow(field.Type(), !reflected)
			seen = true
		}
		if !seen {
			l.unseen = append(l.unseen, nameOf(typ)+"."+field.Name())
			l.behind = append(l.behind, field.Type())
		}
	}
}

// holdsObject reports whether a field that the census does not see may be an object, or a container of
// them. It goes on into our plain structs, such as nodes, and notes each of their fields that may.
func (l *library) holdsObject(typ types.Type) bool {
	switch inner := typ.Underlying().(type) {
	case *types.Struct:
		named, isNamed := types.Unalias(typ).(*types.Named)
		switch name := nameOf(typ); {
		case name == "object.Value" || startsWith(typ, "object.Header"):
			return true
		case !isNamed:
			return slices.ContainsFunc(slices.Collect(inner.Fields()), func(f *types.Var) bool { return l.holdsObject(f.Type()) })
		case l.kept[named] || l.entered[named] || l.packages[named.Obj().Pkg().Path()] == nil || hasMethod(named, "Forget"):
		case name != "object.Library" && name != "object.Class" && name != "object.Thread": // No run changes the first two.
			l.entered[named] = true
			for field := range inner.Fields() {
				if l.holdsObject(field.Type()) {
					l.unseen = append(l.unseen, name+"."+field.Name())
				}
			}
		}
	case *types.Interface:
		if !strings.HasPrefix(types.TypeString(typ, nil), module) {
			return inner.Empty() || types.Identical(typ, types.Universe.Lookup("error").Type())
		}
		for _, candidate := range l.implementers(inner) {
			l.holdsObject(candidate)
		}
	case interface{ Elem() types.Type }:
		return l.holdsObject(inner.Elem())
	}
	return false
}

func (l *library) implementers(methods *types.Interface) []*types.Named {
	return slices.DeleteFunc(slices.Clone(l.structs), func(candidate *types.Named) bool {
		return methods.Empty() || candidate.TypeParams() != nil || !types.Implements(types.NewPointer(candidate), methods)
	})
}

// follow keeps the structs that typ may lead to, and reports whether reflection gets to all of them.
func (l *library) follow(typ types.Type, byHand bool) bool {
	switch inner := typ.Underlying().(type) {
	case *types.Struct:
		named, ok := types.Unalias(typ).(*types.Named)
		if !ok {
			return !slices.ContainsFunc(slices.Collect(inner.Fields()), func(f *types.Var) bool { return !l.follow(f.Type(), false) })
		}
		switch top, _, _ := strings.Cut(strings.Replace(nameOf(typ), ".", "/", 1), "/"); top {
		case "object", "eval", "modules", "internal":
			if name := nameOf(typ); name != "object.Value" && name != "object.Thread" {
				l.keep(named, byHand)
			}
			return true
		}
		return !leadsOn(typ) || slices.Contains([]string{"math/big", "bytes", "strings", "container/list"}, named.Obj().Pkg().Path())
	case *types.Interface:
		for _, candidate := range l.implementers(inner) {
			if !byHand {
				l.follow(candidate, false)
			}
		}
		return strings.Contains(types.TypeString(typ, nil), module)
	case *types.Map:
		return l.follow(inner.Key(), byHand) && l.follow(inner.Elem(), byHand)
	case *types.Chan, *types.Signature:
		return false
	case interface{ Elem() types.Type }:
		return l.follow(inner.Elem(), byHand)
	}
	return typ.Underlying() != types.Typ[types.UnsafePointer]
}

// leadsOn reports whether a value of that type can hold a pointer.
func leadsOn(typ types.Type) bool {
	switch inner := typ.Underlying().(type) {
	case *types.Basic:
		return inner.Kind() == types.String || inner.Kind() == types.UnsafePointer
	case *types.Array:
		return leadsOn(inner.Elem())
	case *types.Struct:
		return slices.ContainsFunc(slices.Collect(inner.Fields()), func(f *types.Var) bool { return leadsOn(f.Type()) })
	}
	return true
}

// keepForHost checks a struct of the root package, which the census never enters. It may hold
// an object only through a Handle.
func (l *library) keepForHost(typ *types.Named) {
	if l.kept[typ] {
		return
	}
	l.kept[typ] = true
	for field := range fieldsOf(typ).Fields() {
		held := field.Type()
		for container, ok := held.(interface{ Elem() types.Type }); ok; container, ok = held.(interface{ Elem() types.Type }) {
			held = container.Elem()
		}
		_, isFunc := held.Underlying().(*types.Signature)
		switch name := nameOf(held); {
		case name == "object.Handle":
		case strings.HasPrefix(name, "gopy.") && fieldsOf(held) != nil:
			l.keepForHost(types.Unalias(held).(*types.Named))
		case isFunc && !field.Exported(), strings.Contains(held.String(), module) && !strings.HasPrefix(name, "sandbox.") && leadsOn(held) && !strings.HasPrefix(name, "gopy."):
			l.unseen = append(l.unseen, nameOf(typ)+"."+field.Name())
		}
	}
}
