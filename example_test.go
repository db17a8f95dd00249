package gopy_test

import (
	"context"
	"encoding/json"
	"errors"
	"fmt"
	"io"
	"io/fs"
	"log"
	"os"
	"strings"
	"testing/fstest"
	"time"

	"github.com/gopy/gopy"
	"github.com/gopy/gopy/optional"
	"github.com/gopy/gopy/sandbox"
)

func ExampleRun() {
	_, err := gopy.Run(context.Background(), "hello.py", `print(f"hello, {name}")`, gopy.Config{
		Stdout:  os.Stdout,
		Globals: map[string]any{"name": "world"},
	})
	if err != nil {
		log.Fatal(err)
	}
	// Output: hello, world
}

func ExampleExtension() {
	config := gopy.Config{Stdout: os.Stdout, Extensions: optional.All()}
	const script = `import sqlite3; print(sqlite3.connect(":memory:").execute("select 6 * 7").fetchone())`
	if _, err := gopy.Run(context.Background(), "query.py", script, config); err != nil {
		log.Fatal(err)
	}
	// Output: (42,)
}

func ExampleCompile() {
	type Order struct {
		Items  []float64 `json:"items"`
		Placed time.Time `json:"placed"`
	}
	program, err := gopy.Compile("total.py", `print(sum(order["items"]), order["placed"].year)`)
	if err != nil {
		log.Fatal(err)
	}
	placed := time.Date(2024, 5, 1, 0, 0, 0, 0, time.UTC)
	for _, order := range []Order{{[]float64{1.5, 2}, placed}, {nil, placed}} {
		if _, err := program.Run(context.Background(), gopy.Config{Stdout: os.Stdout, Globals: map[string]any{"order": order}}); err != nil {
			log.Fatal(err)
		}
	}
	// Output:
	// 3.5 2024
	// 0 2024
}

func ExampleSession() {
	ctx := context.Background()
	session := gopy.NewSession(gopy.Config{Limits: sandbox.Limits{MaxSteps: 100_000}})
	defer session.Close(ctx) //nolint:errcheck // It has no files.
	if _, err := session.Exec(ctx, "def scale(values, by=2): return [v * by for v in values]"); err != nil {
		log.Fatal(err)
	}
	_, err := session.Exec(ctx, "while True: pass")
	fmt.Println(err)
	result, _ := session.Call(ctx, "scale", []int{1, 2}, gopy.Keywords{"by": 10})
	fmt.Println(result.Value)
	result, _ = session.Eval(ctx, "{'big': 2 ** 70}")
	fmt.Println(result.Value)
	// Output:
	// step limit of 100000 exceeded
	// [10 20]
	// map[big:1180591620717411303424]
}

func ExampleFunc() {
	lookup := func(_ context.Context, args []any, kwargs map[string]any) (any, error) {
		if len(args) == 1 && args[0] == "ada" {
			return map[string]any{"born": 1815, "verbose": kwargs["verbose"]}, nil
		}
		return nil, &gopy.Exception{Type: "LookupError", Message: "no such user"}
	}
	twice := func(ctx context.Context, args []any, _ map[string]any) (any, error) {
		once, err := args[0].(*gopy.Function).Call(ctx, args[1])
		if err != nil {
			return nil, err
		}
		return args[0].(*gopy.Function).Call(ctx, once)
	}
	const script = `
import users
print(users.lookup("ada", verbose=True), users.twice(lambda n: n * 3, 2))
try:
    users.lookup("bob")
except LookupError as error:
    print(error)
`
	config := gopy.Config{Stdout: os.Stdout, Modules: map[string]map[string]any{"users": {"lookup": lookup, "twice": twice}}}
	if _, err := gopy.Run(context.Background(), "users.py", script, config); err != nil {
		log.Fatal(err)
	}
	// Output:
	// {'born': 1815, 'verbose': True} 18
	// no such user
}

func ExampleException() {
	for _, script := range []string{"x = (", "{}['k']", "raise SystemExit(3)", "while True: pass"} {
		_, err := gopy.Run(context.Background(), "a.py", script, gopy.Config{Limits: sandbox.Limits{MaxSteps: 1000}})
		if e, ok := errors.AsType[*gopy.SyntaxError](err); ok {
			fmt.Println("syntax:", e.Line, e.Column, e.Message)
		} else if e, ok := errors.AsType[*gopy.Exception](err); ok {
			fmt.Println("exception:", e.Type, e.Message, e.Frames)
		} else if e, ok := errors.AsType[*gopy.ExitError](err); ok {
			fmt.Println("exit:", e.Code)
		} else if e, ok := errors.AsType[*gopy.LimitError](err); ok {
			fmt.Println("limit:", e.Limit, e.Frames)
		}
	}
	// Output:
	// syntax: 1 5 '(' was never closed
	// exception: KeyError 'k' [{a.py <module> 1}]
	// exit: 3
	// limit: steps [{a.py <module> 1}]
}

// bareFile has no Seek and no Stat.
type bareFile struct {
	io.Reader
	io.WriteCloser
}

func (bareFile) Close() error { return nil }

func ExampleConfig_files() {
	fromFS := sandbox.FromFS(fstest.MapFS{"notes.txt": {Data: []byte("from an fs.FS")}})
	fromCallback := sandbox.Files{Open: func(_ context.Context, path string, flag int) (io.ReadWriteCloser, error) {
		if path != "notes.txt" || flag != os.O_RDONLY {
			return nil, fs.ErrPermission
		}
		return bareFile{Reader: strings.NewReader("from a callback")}, nil
	}}
	fromDisk := sandbox.AllowedPaths{Read: []string{"testdata"}}.Files()
	for _, files := range []sandbox.Files{fromFS, fromCallback, fromDisk} {
		if _, err := gopy.Run(context.Background(), "a.py", `print(open("notes.txt").read())`, gopy.Config{Stdout: os.Stdout, Files: files}); err != nil {
			fmt.Println(err)
		}
	}
	// Output:
	// from an fs.FS
	// from a callback
	// PermissionError: [Errno 13] Permission denied: 'notes.txt'
}

func ExampleCheck() {
	fmt.Println(gopy.Check(context.Background(), "a.py", "import math\nimport re, socket", gopy.Config{AllowImports: []string{"math"}}))
	// Output:
	// a.py:2: cannot import re: it is not available in the sandbox, because the host does not allow it
	// a.py:2: cannot import socket: it is not available in the sandbox, which has no network
}

func ExampleCallJSON() {
	result, err := gopy.CallJSON(context.Background(), "a.py", "def area(w, h): return {'area': w * h}", "area", json.RawMessage(`{"w": 2, "h": 3}`), gopy.Config{})
	fmt.Printf("%s %v\n", result.Value, err)
	// Output: {"area": 6} <nil>
}
