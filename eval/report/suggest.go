package report

import (
	"slices"
	"strings"

	"github.com/gopy/gopy/eval"
	"github.com/gopy/gopy/object"
)

// suggestion returns the "Did you mean" that follows an exception's message, or "".
func suggestion(t *object.Thread, e *object.Exception) string {
	text := func(field int) string {
		if v := e.Field(field); v.Present() && v.Str() != nil {
			return v.Str().String()
		}
		return ""
	}
	var locals, frame object.Value
	if levels := eval.Levels(e.Traceback); len(levels) > 0 {
		frame = levels[len(levels)-1].Frame
		locals, _ = t.GetAttr(frame, "f_locals")
	}
	var self object.Value
	if locals.Present() {
		self, _ = t.OptionalItem(locals, t.Str("self"))
	}
	switch v := e.Value(); {
	case v.IsA(object.AttributeError) && text(0) != "" && e.Field(1).Present():
		owner := *e.Field(1)
		return didYouMean(closestAttribute(t, owner, text(0), owner == self))
	case v.IsA(object.ImportError) && text(3) != "":
		return didYouMean(closestAttribute(t, eval.Of(t).Modules().GetStr(t, text(1)).Or(object.None), text(3), false))
	case v.IsA(object.NameError) && text(0) != "" && frame.Present():
		return suggestName(t, text(0), frame, self)
	}
	return ""
}

func didYouMean(name string) string {
	if name == "" {
		return ""
	}
	return ". Did you mean: '" + name + "'?"
}

// strs returns the strs that v yields. A suggestion is a courtesy, so errors only shorten the list.
func strs(t *object.Thread, v object.Value, err error) (names []string) {
	if err != nil {
		return nil
	}
	items, _ := t.Items(v)
	for _, item := range items {
		if item.Str() != nil {
			names = append(names, item.Str().String())
		}
	}
	return names
}

func closestAttribute(t *object.Thread, owner object.Value, name string, private bool) string {
	listed, err := t.Call(t.FrozenBuiltin("dir"), owner)
	return object.ClosestName(name, slices.DeleteFunc(strs(t, listed, err), func(candidate string) bool {
		return !private && name[0] != '_' && strings.HasPrefix(candidate, "_")
	}))
}

func suggestName(t *object.Thread, name string, frame, self object.Value) string {
	var visible []string
	for _, namespace := range [...]string{"f_locals", "f_globals", "f_builtins"} {
		names, err := t.GetAttr(frame, namespace)
		visible = append(visible, strs(t, names, err)...)
	}
	closest := object.ClosestName(name, visible)
	if self.Present() {
		if attr, _ := t.OptionalAttr(self, name); attr.Present() {
			closest = "self." + name
		}
	}
	switch {
	case !eval.Of(t).HasModule(name):
		return didYouMean(closest)
	case closest != "":
		return didYouMean(closest) + " Or did you forget to import '" + name + "'?"
	}
	return ". Did you forget to import '" + name + "'?"
}
