// Command host takes gopy's command line and tunes nothing in its process, so it runs a script as fast as the
// library does in a program that leaves Go's collector alone.
package main

import (
	"context"
	"os"

	"github.com/gopy/gopy"
	"github.com/gopy/gopy/internal/host/cli"
)

func main() {
	dir, _ := os.Getwd() // Without it, relative paths fail as they are used.
	base := gopy.Config{Stdin: os.Stdin, Stdout: os.Stdout, Stderr: os.Stderr, Dir: dir}
	os.Exit((&cli.Command{Name: "host", Privileged: true, Base: base}).Run(context.Background(), os.Args[1:]))
}
