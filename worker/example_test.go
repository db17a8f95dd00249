package worker_test

import (
	"context"
	"encoding/json"
	"fmt"
	"log"

	"github.com/gopy/gopy"
	"github.com/gopy/gopy/worker"
)

func Example() {
	worker.Main() // First in main.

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
