package gopy

import (
	"context"
	"errors"
	"fmt"
	"maps"
	"reflect"
	"strconv"

	"github.com/gopy/gopy/internal/budget"
	"github.com/gopy/gopy/internal/journal"
	"github.com/gopy/gopy/modules"
	"github.com/gopy/gopy/modules/streams"
	"github.com/gopy/gopy/object"
	"github.com/gopy/gopy/sandbox"
)

// A Template is what a session held at one moment. It never changes, and any number of goroutines may
// make sessions from it at once.
type Template struct {
	image       *object.Image
	loader      modules.Loader
	hostModules map[string]bool
	hasTools    bool
	seed        uint64 // That of its strs' hashes.
	place       place  // Unless it is nil, it has all that in other processes.
}

var errJournaled = errors.New("gopy: no template: a fork cannot have the session's journal")

// Template freezes what the session holds, once it has finalised its garbage. The session goes on as it was. It
// fails if the session holds what a fork cannot have, such as an open file, a live thread or a journal, and names that.
func (s *Session) Template(ctx context.Context) (*Template, error) {
	if s.remote != nil {
		return nil, errRemote
	} else if s.recorder != nil && ctx.Value(journal.EndKey{}) == nil {
		return nil, errJournaled
	}
	var template *Template
	_, err := s.perform(ctx, false, func() (any, error) {
		if s.t.Pinned() {
			return nil, errors.New("gopy: a host function cannot make a template of the session that has called it")
		}
		image, err := s.m.Freeze(func() error { return streams.Settle(s.t) })
		if _, refused := errors.AsType[*object.UnforkableError](err); refused {
			return nil, fmt.Errorf("gopy: no template: %w", err)
		}
		template = &Template{image: image, loader: s.loader.Clone(), hostModules: maps.Clone(s.hostModules), hasTools: s.kit != nil, seed: s.t.Host.Seed}
		if parent := s.config.Template; parent != nil {
			template.seed = parent.seed
		}
		return nil, err
	})
	if err != nil {
		return nil, err
	}
	return template, nil
}

// NewSession returns a fork: a session that starts as the template's was, and has config for all else. Nothing
// that it does shows in the template or in another fork. Close it, as any session.
//
// The template's tools and handles are bound to those of the same names in config, and otherwise raise
// RuntimeError. Other Globals and attributes of Modules are set anew. Generators that the script did not seed
// itself take a new seed, but strs keep their hashes.
//
// If config allows less than the template's did, or has other Flags, each call into the fork fails and says so.
func (template *Template) NewSession(config Config) *Session {
	config.Template = template
	return NewSession(config)
}

func (template *Template) fork(config *Config, host *object.Host) *Session {
	s := startSession(config, template.image.Thaw(host), nil)
	if s.hostModules = maps.Clone(template.hostModules); template.hasTools {
		s.tools()
	}
	return s
}

// origin is what a fork's journal knows of its template, which may be nil.
func (template *Template) origin() string {
	if template == nil {
		return ""
	}
	return strconv.FormatUint(template.seed, 16)
}

// admit refuses a Config that would take away what the template's script may still hold.
func (template *Template) admit(config *Config, host *object.Host) error {
	origin, loader := template.image.Host(), config.loader(host.Profile)
	if lost := lostGrant(origin.Profile, host.Profile); lost != "" {
		return fmt.Errorf("gopy: the fork's profile is stricter than its template's: it lacks %s", lost)
	} else if lost := loader.Withholds(&template.loader); lost != "" {
		return fmt.Errorf("gopy: the fork's profile is stricter than its template's: it does not allow %s", lost)
	} else if !reflect.DeepEqual(origin.Flags, host.Flags) {
		return errors.New("gopy: the fork's Flags and Optimize must be those of its template")
	} else if limit := host.Limits.MaxMemory; int64(template.image.Bytes()) > limit {
		return &LimitError{Limit: LimitMemory, Err: fmt.Errorf("the template exceeds the memory limit of %s", budget.FormatBytes(limit))}
	}
	return nil
}

// lostGrant returns the name of a switch that is on in from and off in to, or "".
func lostGrant(from, to *sandbox.Profile) string {
	had, has := reflect.ValueOf(from).Elem(), reflect.ValueOf(to).Elem()
	for i := range had.NumField() {
		if had.Field(i).Kind() == reflect.Bool && had.Field(i).Bool() && !has.Field(i).Bool() {
			return had.Type().Field(i).Name
		}
	}
	return ""
}
