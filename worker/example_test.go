package worker_test

import (
	"context"
	"encoding/json"
	"fmt"
	"log"
	"strings"

	"github.com/gopy/gopy"
	"github.com/gopy/gopy/worker"
)

func Example() {
	worker.Main() // First in main. It returns at once, unless this process is a worker.

	ctx := context.Background()
	pool, err := worker.New(ctx, worker.Options{Auto: true})
	if err != nil {
		log.Fatal(err)
	}
	defer pool.Close()

	result, err := pool.CallJSON(ctx, "job.py", "def f(n): return n * n", "f", json.RawMessage(`[7]`), gopy.Config{})
	fmt.Printf("%s %v\n", result.Value, err)
	// Output: 49 <nil>
}

func ExamplePool_NewSession() {
	ctx := context.Background()
	pool, err := worker.New(ctx, worker.Options{Auto: true})
	if err != nil {
		log.Fatal(err)
	}
	defer pool.Close()

	session := pool.NewSession(gopy.Config{Snippet: true, Globals: map[string]any{"shout": strings.ToUpper}})
	defer session.Close(ctx) //nolint:errcheck // It has no files.
	_, _ = session.Exec(ctx, "word = shout('hello')")
	result, err := session.Exec(ctx, "word + '!'")
	fmt.Println(result.Value, err)
	// Output: HELLO! <nil>
}
