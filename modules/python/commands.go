package python

import (
	_ "embed"
	"slices"
	"strings"
)

//go:generate python3.13 commands_gen.py

// commandsOfCPython lists the modules that do something under "python -m".
//
//go:embed commands.txt
var commandsOfCPython string

// Command returns the module that "python -m" runs for one of ours. A command line is a module of its
// own, in package _commands, so that an import never pays for it. If CPython has one and gopy has
// none, ok is false: running the module itself would succeed and do nothing.
func Command(name string) (module string, ok bool) {
	if command := "_commands." + strings.ReplaceAll(name, ".", "_"); Has(command) {
		return command, true
	}
	source, _ := files.ReadFile(locate(name)) // A module in Go has none.
	return name, strings.Contains(string(source), "\nif __name__ == \"__main__\":") ||
		Has(name+".__main__") || !slices.Contains(strings.Fields(commandsOfCPython), name)
}
