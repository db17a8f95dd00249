package gopy_test

import (
	"bytes"
	"context"
	"encoding/json"
	"errors"
	"fmt"
	"os"

	"github.com/gopy/gopy"
)

func ExampleJournal() {
	ctx, approved := context.Background(), false
	approve := func(what string) (bool, error) {
		if !approved {
			return false, gopy.ErrPause
		}
		return true, nil
	}
	source := "print('drafting')\nif approve('send 40 mails'): print('sent')"
	config := gopy.Config{Stdout: os.Stdout, Globals: map[string]any{"approve": approve}}

	journal := gopy.NewJournal()
	config.Journal = journal
	_, err := gopy.Run(ctx, "plan.py", source, config)
	if errors.Is(err, gopy.ErrPause) {
		for _, call := range journal.Pending() {
			fmt.Println(call.Tool, call.Args) // Show it to a person.
		}
	}
	saved, _ := json.Marshal(journal)

	approved = true
	config.Journal = new(gopy.Journal)
	if err := json.Unmarshal(saved, config.Journal); err != nil {
		panic(err)
	}
	_, err = gopy.Run(ctx, "plan.py", source, config) // It asks approve again, and goes on.
	fmt.Println(err)
	// Output:
	// drafting
	// approve [send 40 mails]
	// sent
	// <nil>
}

func ExampleSession_Resume() {
	ctx := context.Background()
	var file bytes.Buffer
	journal := &gopy.Journal{Store: func(entry []byte) error {
		_, err := file.Write(append(entry, '\n'))
		return err
	}}
	first := gopy.NewSession(gopy.Config{Journal: journal})
	_, _ = first.Exec(ctx, "import random; secret = random.random()")
	before, _ := first.Get(ctx, "secret")
	_ = first.Close(ctx)

	if err := journal.Load(bytes.NewReader(file.Bytes())); err != nil {
		panic(err)
	}
	for _, call := range journal.Pending() {
		if call.InFlight {
			_ = journal.Retry(call.Entry) // Or Answer, if it turns out to have worked.
		}
	}

	session := gopy.NewSession(gopy.Config{Journal: journal})
	defer session.Close(ctx) //nolint:errcheck // It has no files.
	_, err := session.Resume(ctx)

	after, _ := session.Get(ctx, "secret")
	fmt.Println(err, before.Value == after.Value)
	// Output: <nil> true
}
