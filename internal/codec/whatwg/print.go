//go:build ignore

// Print writes the characters of each encoding that its arguments name on a line, for multibyte_gen.py.
package main

import (
	"fmt"
	"os"

	"github.com/gopy/gopy/internal/codec/whatwg"
)

func main() {
	for _, name := range os.Args[1:] {
		fmt.Println(string(whatwg.Characters(name)))
	}
}
