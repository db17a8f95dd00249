package gopy

// This file keeps what a session was made with, and the limits of its calls, in its journal.

import (
	"reflect"
	"time"

	"github.com/gopy/gopy/internal/journal"
	"github.com/gopy/gopy/sandbox"
)

// adopt takes from a journal the parts of c that grant nothing, since a script must see the same in a replay.
func (c *Config) adopt(recorded *journal.Settings) {
	c.Args, c.OrigArgs = journal.Convert[string](recorded.Args), journal.Convert[string](recorded.OrigArgs)
	c.Path, c.Flags = journal.Convert[string](recorded.Path), journal.Convert[string](recorded.Flags)
	c.Env, c.Dir = journal.Map(recorded.Env), string(recorded.Dir)
	c.Snippet, c.PrintErrors, c.Optimize, c.Unbuffered = recorded.Snippet, recorded.PrintErrors, recorded.Optimize, recorded.Unbuffered
}

// settings returns those for a journal, but for the members.
func (s *Session) settings() *journal.Settings {
	c, host, texts := s.config, &s.t.Host, journal.Convert[journal.Text, string]
	optional := func(names []string) *[]journal.Text {
		if names == nil {
			return nil
		}
		return new(texts(names))
	}
	return &journal.Settings{
		Seed: host.Seed, Seeded: host.Seeded, Args: texts(c.Args), OrigArgs: texts(c.OrigArgs), Env: journal.Pairs(c.Env),
		Dir: journal.Text(c.Dir), Path: texts(c.Path), Flags: texts(c.Flags), Files: journal.HasFiles(c.Files),
		Snippet: c.Snippet, PrintErrors: c.PrintErrors, Optimize: c.Optimize, Unbuffered: c.Unbuffered,
		Zone: journal.ZoneOf(host.Location), Origin: c.Template.origin(),
		Modules: optional(host.Profile.Modules), AllowImports: optional(c.AllowImports), DynamicCode: host.Profile.DynamicCode,
		ChangeFiles: host.Profile.ChangeFiles, WalkFiles: host.Profile.WalkFiles, ShowDir: host.Profile.ShowDir,
	}
}

// limitsForReplay returns the overrides under which to replay a call that had the recorded limits, and whose end may be
// nil. A journal can lower the present limits, and never raise one.
func limitsForReplay(present sandbox.Limits, recorded map[string]journal.Int, end *journal.Entry) (lower sandbox.Limits) {
	for field, value := range reflect.ValueOf(&lower).Elem().Fields() {
		limit := reflect.ValueOf(present).FieldByIndex(field.Index).Int()
		switch was := int64(recorded[field.Name]); {
		case field.Type == reflect.TypeFor[time.Duration]():
			if end != nil {
				value.SetInt(min(limit, int64(forever)) * journal.ReplayPatience)
			}
		case field.Name == "MaxSteps" && end != nil && (end.Stop == nil || end.Stop.Release == ""):
			// Another release may count more of them.
		case 0 < was && was < limit:
			value.SetInt(was)
		}
	}
	return lower
}

// limitsForRecord returns the limits that can be reached, by name.
func limitsForRecord(limits sandbox.Limits) map[string]journal.Int {
	named, lifted := map[string]journal.Int{}, sandbox.Limits{MaxSteps: sandbox.Unlimited}.Finite().MaxSteps
	for field, value := range reflect.ValueOf(limits).Fields() {
		if value.Int() < lifted {
			named[field.Name] = journal.Int(value.Int())
		}
	}
	return named
}
