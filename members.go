package gopy

// This file gives a session the host's globals and modules.

import (
	"maps"
	"slices"
	"strings"

	"github.com/gopy/gopy/internal/host/tools"
	"github.com/gopy/gopy/internal/wtf8"
	"github.com/gopy/gopy/modules"
	"github.com/gopy/gopy/object"
)

// tools returns the kit, which a session has only once it needs one.
func (s *Session) tools() *tools.Kit {
	if s.kit == nil {
		s.kit = tools.KitOf(s.t, sessionHost{s})
	}
	return s.kit
}

// addModules makes the host's modules, still empty, and the packages above them. A fork keeps its template's.
func (s *Session) addModules() (map[string]*object.Module, error) {
	if len(s.config.Modules) == 0 {
		return nil, nil
	}
	made := map[string]*object.Module{}
	if s.hostModules == nil {
		s.hostModules = map[string]bool{}
	}
	for _, name := range slices.Sorted(maps.Keys(s.config.Modules)) {
		if err := s.addModule(made, name); err != nil {
			return nil, err
		}
	}
	return made, nil
}

func (s *Session) addModule(made map[string]*object.Module, name string) error {
	t := s.t
	module := s.m.Modules().GetStr(t, wtf8.Repair(name)).Or(object.None).Module()
	if module == nil || !s.hostModules[name] {
		module = t.NewModule(wtf8.Repair(name))
	}
	if err := s.m.Modules().SetStr(t, wtf8.Repair(name), module.Value()); err != nil {
		return err
	}
	made[name], s.hostModules[name] = module, true
	dot := strings.LastIndexByte(name, '.')
	if dot <= 0 {
		return nil
	}
	parent := name[:dot]
	if top, _, _ := strings.Cut(name, "."); !s.hostModules[top] && s.isImportable(top) {
		return nil // A package of ours or of the script's stays in its place.
	} else if made[parent] == nil {
		if err := s.addModule(made, parent); err != nil {
			return err
		}
	}
	made[parent].Add(t, "__path__", t.NewList().Value())
	made[parent].Add(t, wtf8.Repair(name[dot+1:]), module.Value())
	return nil
}

func (s *Session) isImportable(name string) bool {
	if modules.Has(name) {
		return true
	}
	found, err := s.m.Find(name, object.Value{}, false)
	return found != nil || err != nil
}

// define sets members, the classes first, since other values may be their instances.
func (s *Session) define(main *object.Module, made map[string]*object.Module, members []tools.Member) error {
	set := func(m tools.Member, v object.Value) error {
		if tools.IsBindable(v) || isClass(m) {
			var inherited bool
			if v, inherited = s.tools().Name(s.t, m, v); inherited && s.main == nil {
				return nil // The template's script may have put something else in its variable.
			}
		}
		module := main
		if m.Module != "" {
			module = made[m.Module]
		}
		return module.Dict(s.t).SetStr(s.t, wtf8.Repair(m.Name), v)
	}
	if slices.ContainsFunc(members, isClass) {
		if m, err := s.tools().Declare(s.t, members, set); err != nil {
			return s.invalid(m, err)
		}
	}
	for _, m := range slices.DeleteFunc(members, isClass) {
		v, err := s.memberToPython(m)
		if err == nil {
			err = set(m, v)
		}
		if err != nil {
			return err
		}
	}
	return nil
}

func isClass(m tools.Member) bool {
	switch m.Value.(type) {
	case tools.HandleSpec, tools.ExceptionSpec:
		return true
	}
	return false
}

func (s *Session) memberToPython(m tools.Member) (object.Value, error) {
	spec, isTool := m.Value.(tools.Spec)
	if !isTool {
		return s.toPython(m.Value, m.Name)
	} else if fn := asFunc(spec.Func); fn != nil && spec.IsBare() && object.As[tools.Tool](s.kit.Inherited(m)) == nil {
		return s.wrap(m.Name, fn), nil
	}
	v, err := s.tools().NewTool(s.t, m.Module, m.Name, spec)
	return v, s.invalid(m, err)
}

// invalid returns the error of a tool or a class that is wrongly declared. Err may be nil, or the budget's.
func (s *Session) invalid(m tools.Member, err error) error {
	if err == nil || object.AsException(err) != nil || s.t.Stopped() != nil {
		return err
	}
	return &ValueError{Path: m.Path(), Reason: err.Error()}
}
