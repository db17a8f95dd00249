package sys

import (
	"slices"

	"github.com/gopy/gopy/eval"
	"github.com/gopy/gopy/internal/wtf8"
	"github.com/gopy/gopy/object"
)

func argvOf(host *object.Host) []string {
	if len(host.Args) == 0 {
		return []string{""}
	}
	return host.Args
}

func origArgvOf(host *object.Host) []string {
	if len(host.OrigArgs) == 0 {
		return argvOf(host)
	}
	return host.OrigArgs
}

func listOf(t *object.Thread, texts []string) object.Value {
	items := make([]object.Value, len(texts))
	for i, text := range texts {
		items[i] = t.Str(wtf8.Repair(text))
	}
	return t.AdoptList(items).Value()
}

// Forked implements object.Forker. The folders that a script has added to sys.path stay.
func (*State) Forked(t *object.Thread) error {
	was, is := t.ForkedFrom, &t.Host
	for _, attr := range [...]struct {
		name    string
		was, is []string
	}{{"argv", argvOf(was), argvOf(is)}, {"orig_argv", origArgvOf(was), origArgvOf(is)}, {"path", was.Path, is.Path}} {
		if slices.Equal(attr.was, attr.is) {
			continue
		}
		v, _ := eval.Of(t).SysAttr(attr.name)
		list := v.Or(object.None).List()
		if list == nil {
			continue
		}
		if err := t.Charge(len(list.Items) * object.ValueBytes); err != nil {
			return err
		}
		items := listOf(t, attr.is).List().Items
		if attr.name == "path" {
			items = replaceFolders(list.Items, slices.Concat(attr.was, attr.is), items) // A stopped attempt may have added them.
		}
		if err := list.Replace(t, 0, len(list.Items), items); err != nil {
			return err
		}
	}
	return nil
}

// replaceFolders returns path with others where the first of those folders was, or else at the front.
func replaceFolders(path []object.Value, folders []string, others []object.Value) []object.Value {
	isOld := func(v object.Value) bool { return v.Str() != nil && slices.Contains(folders, v.Str().String()) }
	at := max(slices.IndexFunc(path, isOld), 0)
	return slices.Insert(slices.DeleteFunc(slices.Clone(path), isOld), at, others...)
}
