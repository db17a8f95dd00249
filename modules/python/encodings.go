package python

import (
	_ "embed"
	"slices"
	"strings"
)

//go:generate python3.13 encodings_gen.py
//go:generate python3.13 stringprep_gen.py

// codecModules lists the modules of CPython's package encodings.
//
//go:embed encodings.txt
var codecModules string

// codecSource serves for each of those that has no file: it fills itself by the name that it runs under.
const codecSource = "lib/encodings/_standard.py"

func isCodecModule(name string) bool {
	codec, ok := strings.CutPrefix(name, "encodings.")
	return ok && slices.Contains(strings.Fields(codecModules), codec)
}
