package sandbox_test

import (
	"context"
	"fmt"
	"io/fs"
	"log"
	"os"
	"testing/fstest"

	"github.com/gopy/gopy"
	"github.com/gopy/gopy/sandbox"
)

func run(files sandbox.Files, source string) {
	if _, err := gopy.Run(context.Background(), "job.py", source, gopy.Config{Files: files, Stdout: os.Stdout}); err != nil {
		fmt.Println(err)
	}
}

func ExampleMemory() {
	memory := sandbox.NewMemory(64 << 20)
	if err := memory.WriteFile("in/words.txt", []byte("b a c")); err != nil {
		log.Fatal(err)
	}
	run(memory.Files(), `
with open("sorted.txt", "w") as out:
    print(*sorted(open("in/words.txt").read().split()), file=out)
`)
	sorted, err := fs.ReadFile(memory, "sorted.txt")
	fmt.Printf("%q %v\n", sorted, err)
	// Output: "a b c\n" <nil>
}

func ExampleNewMemory() {
	run(sandbox.NewMemory(1<<20).Files(), `
try:
    open("big", "wb").write(bytes(2 << 20))
except OSError as e:
    print(e)
`)
	// Output: [Errno 28] No space left on device (the quota is 1 MiB)
}

func ExampleMemory_Over() {
	project := fstest.MapFS{"log.txt": {Data: []byte("one")}, "old.txt": {}}
	changes := sandbox.NewMemory(1 << 20)
	run(changes.Over(sandbox.FromFS(project)), `
import os
with open("log.txt", "a") as log:
    log.write(" two")
os.remove("old.txt")
print(os.listdir())
`)
	changed, err := fs.ReadFile(changes, "log.txt")
	fmt.Printf("%q %q %v\n", project["log.txt"].Data, changed, err)
	// Output:
	// ['log.txt']
	// "one" "one two" <nil>
}

func ExampleMounts() {
	run(sandbox.Mounts{
		"/data": sandbox.FromFS(fstest.MapFS{"a.txt": {Data: []byte("alpha")}}),
		"/tmp":  sandbox.NewMemory(1 << 20).Files(),
	}.Files(), `
import os, shutil
shutil.copy("/data/a.txt", "/tmp")
print(os.listdir("/"), open("/tmp/a.txt").read())
`)
	// Output: ['data', 'tmp'] alpha
}

func ExampleFiles_ReadOnly() {
	run(sandbox.NewMemory(1<<20).Files().ReadOnly(), `
try:
    open("new.txt", "w")
except PermissionError as e:
    print(e)
`)
	// Output: [Errno 13] Permission denied: 'new.txt'
}
