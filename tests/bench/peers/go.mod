// The interpreters that "make bench" compares with. They are kept out of the library's go.mod.
module peers

go 1.26.0

tool (
	github.com/go-python/gpython
	go.starlark.net/cmd/starlark
)

require (
	github.com/chzyer/readline v1.5.1 // indirect
	github.com/go-python/gpython v0.2.0 // indirect
	github.com/mattn/go-runewidth v0.0.13 // indirect
	github.com/peterh/liner v1.2.2 // indirect
	github.com/rivo/uniseg v0.3.4 // indirect
	go.starlark.net v0.0.0-20260908191801-89a6a09411d5 // indirect
	golang.org/x/sys v0.42.0 // indirect
	golang.org/x/term v0.41.0 // indirect
)
