package gopy_test

import (
	"context"
	"fmt"
	"log"

	"github.com/gopy/gopy"
)

func ExampleTemplate() {
	ctx := context.Background()
	session := gopy.NewSession(gopy.Config{})
	defer session.Close(ctx) //nolint:errcheck // It has no files.
	_, err := session.Exec(ctx, `
import json
seen = []
def handle(text):
    seen.append(json.loads(text))
    notify(f"{tenant} has seen {seen}")
`)
	if err != nil {
		log.Print(err)
		return
	}
	template, err := session.Template(ctx)
	if err != nil {
		log.Print(err)
		return
	}

	serve := func(tenant, request string) error {
		notify := func(message string) { fmt.Println(message) }
		fork := template.NewSession(gopy.Config{Globals: map[string]any{"tenant": tenant, "notify": notify}})
		defer fork.Close(ctx) //nolint:errcheck // Nor has this.
		_, err := fork.Call(ctx, "handle", request)
		return err
	}
	fmt.Println(serve("ann", "1"), serve("bob", "2"))
	// Output:
	// ann has seen [1]
	// bob has seen [2]
	// <nil> <nil>
}
