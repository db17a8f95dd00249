// Package pyflags reads the options of the python command that change how the interpreter behaves.
package pyflags

import (
	"errors"
	"fmt"
	"slices"
	"strconv"
	"strings"
)

// Flags is what the options ask for. Each count is how often its letter was given.
type Flags struct {
	BytesWarning, Debug, Inspect, Optimize, Quiet int
	Isolated, SafePath                            bool

	// X has the arguments of -X, and the fields after it what they mean.
	X             []string
	DevMode       bool
	CPUCount      int  // 0 if it is not given.
	MaxStrDigits  *int // Nil if it is not given.
	PycachePrefix string

	warnings []string
}

// MinStrDigits is the least limit on the digits of an int, besides 0 for none.
const MinStrDigits = 640

// Parse reads options that are a word each, such as "-OO" or "-Werror".
func Parse(words []string) (f Flags, err error) {
	for _, word := range words {
		letters, ok := strings.CutPrefix(word, "-")
		if !ok || letters == "" {
			return f, fmt.Errorf("%q is not an option", word)
		}
		for i, letter := range letters {
			if letter == 'W' {
				f.warnings = append(f.warnings, letters[i+1:])
				break
			} else if letter == 'X' {
				err = f.addExtension(letters[i+1:])
				break
			} else if err = f.addLetter(letter); err != nil {
				break
			}
		}
		if err != nil {
			return f, err
		}
	}
	return f, nil
}

func (f *Flags) addLetter(letter rune) error {
	switch letter {
	case 'b':
		f.BytesWarning++
	case 'd':
		f.Debug = 1
	case 'i':
		f.Inspect++
	case 'I':
		f.Isolated, f.SafePath = true, true
	case 'O':
		f.Optimize++
	case 'P':
		f.SafePath = true
	case 'q':
		f.Quiet++
	case 'B', 'E', 's', 'S': // Always in effect.
	default:
		return fmt.Errorf("unknown option -%c", letter)
	}
	return nil
}

// addExtension takes the argument of -X. As on CPython, an unknown name is only recorded, and the
// first value for a name is the one that takes effect.
func (f *Flags) addExtension(option string) error {
	name, value, hasValue := strings.Cut(option, "=")
	repeated := slices.ContainsFunc(f.X, func(earlier string) bool { return earlier == name || strings.HasPrefix(earlier, name+"=") })
	if f.X = append(f.X, option); repeated {
		return nil
	}
	n, err := strconv.ParseInt(value, 10, 32)
	switch name {
	case "cpu_count":
		if f.CPUCount = int(n); value != "default" && (err != nil || n < 1) {
			return errors.New("-X cpu_count must be more than 0, or default")
		}
	case "dev":
		f.DevMode = true
	case "frozen_modules":
		if value != "" && value != "on" && value != "off" {
			return errors.New("-X frozen_modules must be on or off")
		}
	case "int_max_str_digits":
		if f.MaxStrDigits = new(int(n)); err != nil || n != 0 && n < MinStrDigits {
			return fmt.Errorf("-X int_max_str_digits must be at least %d, or 0 for no limit", MinStrDigits)
		}
	case "pycache_prefix":
		f.PycachePrefix = value
	case "gil", "utf8":
		if hasValue && value != "1" {
			return fmt.Errorf("-X %s is not supported: it is always 1", option)
		}
	case "importtime", "no_debug_ranges", "perf", "perf_jit", "tracemalloc", "warn_default_encoding":
		return fmt.Errorf("-X %s is not supported", name)
	}
	return nil
}

// WarnOptions returns sys.warnoptions: the filters that the options ask for, with the strongest last.
func (f *Flags) WarnOptions() (options []string) {
	add := func(option string) {
		if !slices.Contains(options, option) {
			options = append(options, option)
		}
	}
	if f.DevMode {
		add("default")
	}
	for _, option := range f.warnings {
		add(option)
	}
	if f.BytesWarning == 1 {
		add("default::BytesWarning")
	} else if f.BytesWarning > 1 {
		add("error::BytesWarning")
	}
	return options
}
