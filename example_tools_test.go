package gopy_test

import (
	"context"
	"errors"
	"fmt"
	"io/fs"
	"iter"
	"os"
	"reflect"
	"slices"
	"time"

	"github.com/gopy/gopy"
	"github.com/gopy/gopy/sandbox"
)

type Row struct {
	Title string  `json:"title"`
	Score float64 `json:"score"`
}

func Example_codeMode() {
	ctx := context.Background()
	search := gopy.Tool{
		Doc:    "Search the index.",
		Params: "query, limit=10",
		Async:  true,
		Func: func(ctx context.Context, query string, limit int) ([]Row, error) {
			return []Row{{"all about " + query, 0.9}, {"little about " + query, 0.1}}, nil
		},
	}
	config := gopy.Config{Snippet: true, Globals: map[string]any{"search": search}, Files: sandbox.NewMemory(64 << 20).Files()}
	prompt := gopy.Stubs(config) // Python signatures, docstrings and TypedDicts, for the model
	fmt.Println(prompt)

	source := `
import asyncio
pages = await asyncio.gather(*[search(q) for q in ("a", "b", "c")])
[row for page in pages for row in page if row["score"] > 0.5]`
	if err := gopy.Check(ctx, "cell.py", source, config); err != nil {
		panic(err) // Show it to the model.
	}
	result, err := gopy.Run(ctx, "cell.py", source, config)
	if err != nil {
		panic(err)
	}
	var best []Row
	err = result.Decode(&best)
	fmt.Println(best, err)
	// Output:
	// from __future__ import annotations
	// from typing import TypedDict
	//
	// class Row(TypedDict):
	//     title: str
	//     score: float
	//
	// async def search(query: str, limit: int = 10) -> list[Row]:
	//     """Search the index."""
	//
	// [{all about a 0.9} {all about b 0.9} {all about c 0.9}] <nil>
}

func ExampleCheck_snippet() {
	send := gopy.Tool{Params: "to, subject", Async: true, Func: func(to, subject string) {}}
	config := gopy.Config{Snippet: true, Globals: map[string]any{"send_mail": send}}
	fmt.Println(gopy.Check(context.Background(), "cell.py", `import math
await send_mail("ada", subjet="hello")
await sendmail("bob", math.sqr(2))
send_mail(7, "hello")`, config))
	// Output:
	// cell.py:2:24: TypeError: send_mail() got an unexpected keyword argument 'subjet'. Did you mean: 'subject'?
	// cell.py:3:7: NameError: name 'sendmail' is not defined. Did you mean: 'send_mail'?
	// cell.py:3:23: AttributeError: module 'math' has no attribute 'sqr'. Did you mean: 'sqrt'?
	// cell.py:4:1: RuntimeWarning: send_mail() is async, and is never awaited
	// cell.py:4:11: TypeError: send_mail() argument 'to' must be str, not int
}

type Shelf struct{ books []string }

func (s *Shelf) Add(title string)         { s.books = append(s.books, title) }
func (s *Shelf) Titles() iter.Seq[string] { return slices.Values(s.books) }

func ExampleHandleClass() {
	errFull := errors.New("the library is full")
	library := map[string]any{
		"Shelf": gopy.HandleClass{Type: reflect.TypeFor[*Shelf](), Methods: map[string]gopy.Tool{
			"add":    {Params: "title", Func: (*Shelf).Add},
			"titles": {Func: (*Shelf).Titles},
		}},
		"Full": gopy.ExceptionClass{Base: "RuntimeError", Is: errFull},
		"shelf": func(name string) (*Shelf, error) {
			switch name {
			case "new":
				return nil, errFull
			case "poems":
				return &Shelf{}, nil
			}
			return nil, fs.ErrNotExist
		},
	}
	config := gopy.Config{Stdout: os.Stdout, Modules: map[string]map[string]any{"town.library": library}}
	_, err := gopy.Run(context.Background(), "cell.py", `
from town import library
poems = library.shelf("poems")
poems.add("Odes")
print(list(poems.titles()))
for name in "new", "maps":
    try:
        library.shelf(name)
    except (library.Full, FileNotFoundError) as error:
        print(type(error).__name__)
`, config)
	fmt.Println(err)
	// Output:
	// ['Odes']
	// Full
	// FileNotFoundError
	// <nil>
}

func ExampleStop() {
	errDenied := errors.New("the user said no")
	deploy := func() error { return gopy.Stop(errDenied) }
	_, err := gopy.Run(context.Background(), "cell.py", "try: deploy()\nexcept BaseException: pass", gopy.Config{
		Globals: map[string]any{"deploy": deploy},
	})
	fmt.Println(errors.Is(err, errDenied))
	// Output: true
}

func ExampleSession_With() {
	ctx := context.Background()
	session := gopy.NewSession(gopy.Config{Snippet: true})
	defer session.Close(ctx) //nolint:errcheck // The script has nothing to finish.

	call := session.With(ctx, gopy.Overrides{
		Stdout: os.Stdout,
		Limits: sandbox.Limits{KeptOutput: 6, MaxRunTime: time.Second, MaxToolCalls: 50},
	})
	result, _ := session.Exec(call, "n = 6\nprint('hello\\nworld')\nn * 7")
	n, _ := session.Get(ctx, "n")
	fmt.Println(result.Value, result.DroppedOutput, n.Value)
	// Output:
	// hello
	// 42 6 6
}
