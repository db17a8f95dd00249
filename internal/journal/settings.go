package journal

import (
	"fmt"
	"maps"
	"slices"
	"time"
)

// Settings are what a session was made with.
type Settings struct {
	// A replay takes these from the journal.
	Seed        uint64    `json:"seed,string"`
	Seeded      bool      `json:"seeded,omitempty"`
	Args        []Text    `json:"args,omitempty"`
	OrigArgs    []Text    `json:"orig_args,omitempty"`
	Env         [][2]Text `json:"env,omitempty"`
	Dir         Text      `json:"dir,omitempty"`
	Path        []Text    `json:"path,omitempty"`
	Flags       []Text    `json:"flags,omitempty"`
	Files       bool      `json:"files,omitempty"`
	Snippet     bool      `json:"snippet,omitempty"`
	PrintErrors bool      `json:"print_errors,omitempty"`
	Optimize    bool      `json:"optimize,omitempty"`
	Unbuffered  bool      `json:"unbuffered,omitempty"`

	// The host must give these again. Members has a digest of each global and each attribute of a module.
	Zone    Text      `json:"zone"`
	Origin  string    `json:"origin,omitempty"`
	Members [][2]Text `json:"members,omitempty"`

	// These are powers, which only the command takes from a journal, since its replay has no effect.
	Modules      *[]Text `json:"modules,omitempty"`
	AllowImports *[]Text `json:"allow_imports,omitempty"`
	DynamicCode  bool    `json:"dynamic_code,omitempty"`
	ChangeFiles  bool    `json:"change_files,omitempty"`
	WalkFiles    bool    `json:"walk_files,omitempty"`
	ShowDir      bool    `json:"show_dir,omitempty"`
}

// Convert turns strings into Texts, or back. It keeps a nil.
func Convert[To, From ~string](from []From) []To {
	if from == nil {
		return nil
	}
	to := make([]To, len(from))
	for i, s := range from {
		to[i] = To(s)
	}
	return to
}

// Pairs returns the items of m, in order.
func Pairs(m map[string]string) (pairs [][2]Text) {
	for _, key := range slices.Sorted(maps.Keys(m)) {
		pairs = append(pairs, [2]Text{Text(key), Text(m[key])})
	}
	return pairs
}

// Map undoes Pairs.
func Map(pairs [][2]Text) map[string]string {
	m := map[string]string{}
	for _, pair := range pairs {
		m[string(pair[0])] = string(pair[1])
	}
	return m
}

// ZoneOf describes a time zone well enough to tell it from others. Its name would not: it may be "Local".
func ZoneOf(location *time.Location) Text {
	winter, summer := time.Date(2020, time.January, 15, 0, 0, 0, 0, time.UTC), time.Date(2020, time.July, 15, 0, 0, 0, 0, time.UTC)
	return Text(fmt.Sprintf("%s/%s", winter.In(location).Format("-0700"), summer.In(location).Format("-0700")))
}

// differsFrom says how s differs from the settings in a journal, in what the host must give again, or returns "".
func (s *Settings) differsFrom(recorded *Settings) string {
	if s.Zone != recorded.Zone {
		return fmt.Sprintf("its time zone is %s, and Config.Location is %s", abridge(string(recorded.Zone)), s.Zone)
	} else if s.Origin != recorded.Origin || s.Seed != recorded.Seed {
		return "its session did not begin from the same template; one that is made again needs the same Config.Seed"
	}
	given := Map(s.Members)
	for _, member := range recorded.Members {
		if digest, ok := given[string(member[0])]; !ok {
			return fmt.Sprintf("its run was given %s, which the Config lacks", abridge(string(member[0])))
		} else if digest != string(member[1]) {
			return fmt.Sprintf("its run was given another value for %s", abridge(string(member[0])))
		}
	}
	return ""
}
