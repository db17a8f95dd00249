package classes

import (
	_ "embed"
	"strings"
	"sync"

	"github.com/gopy/gopy/object"
)

//go:generate python3.13 signatures_gen.py

// signatureLines has the signatures that CPython shows. They often differ from the Params that bind
// the arguments: in the names of positional parameters, in defaults, or by being absent.
//
//go:embed signatures.txt
var signatureLines string

var signatures = sync.OnceValue(func() map[string]string {
	byName := map[string]string{}
	for line := range strings.Lines(signatureLines) {
		name, text, _ := strings.Cut(strings.TrimSuffix(line, "\n"), " ")
		byName[name] = text
	}
	return byName
})

// textSignature returns the __text_signature__ of b, or "". It follows from Params if CPython has no such built-in.
func textSignature(b *object.Builtin) string {
	names := []string{b.Module + "." + b.Name}
	if b.Owner != nil {
		names[0] = b.Owner.Name + "." + b.Name
		if _, inC := signatures()[b.Owner.Name]; inC {
			names = append(names, "*."+b.Name)
		}
	}
	derived := b.TextSignature()
	for _, name := range names {
		if text, ok := signatures()[name]; ok && derived != "" {
			return text
		}
	}
	return derived
}
