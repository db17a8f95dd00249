package streams

import (
	"strings"

	"github.com/gopy/gopy/internal/wtf8"
	"github.com/gopy/gopy/object"
)

// sysStream returns an attribute of sys, unless the script has not imported it.
func sysStream(t *object.Thread, name string) (v object.Value, imported bool) {
	return t.Runtime.(interface {
		SysAttr(name string) (v object.Value, imported bool)
	}).SysAttr(name)
}

// A target is where print writes: to file, or straight to the console if that is absent.
type target struct {
	console *console
	file    object.Value
}

func (to target) write(t *object.Thread, str object.Value) error {
	if to.file.Absent() {
		if s := str.Str(); s.ASCII() || wtf8.IndexSurrogate(s.String()) < 0 {
			return to.console.write(t, stdoutFD, s.String())
		}
		to.file = to.console.stream(t, stdoutFD).Value()
	}
	_, err := Write(t, to.file, str)
	return err
}

// separate writes the sep or the end of print, which is fallback unless it is given.
func (to target) separate(t *object.Thread, given object.Value, fallback string) error {
	switch {
	case given.Given():
		return to.write(t, given)
	case to.file.Absent():
		return to.console.write(t, stdoutFD, fallback)
	}
	return to.write(t, t.Str(fallback))
}

func (to target) print(t *object.Thread, v object.Value) error {
	if to.file.Absent() {
		if digits, ok := object.AppendNumber(to.console.scratch[:0], v); ok {
			return to.console.write(t, stdoutFD, object.StringOf(digits))
		}
	}
	if v.Type() == object.StrType {
		return to.write(t, v)
	}
	defer t.Release(t.Mark())
	str, err := t.StrValue(v)
	if err != nil {
		return err
	}
	t.Push(str)
	return to.write(t, str)
}

func (to target) flush(t *object.Thread) error {
	if to.file.Absent() {
		return to.console.flush(t)
	}
	_, err := t.CallMethod(to.file, "flush")
	return err
}

// targetOf returns where print writes for its file argument.
func targetOf(t *object.Thread, file object.Value) (target, error) {
	c := consoleOf(t)
	if !file.Given() {
		var imported bool
		if file, imported = sysStream(t, "stdout"); !imported {
			return target{console: c}, nil
		}
		if file.Absent() {
			return target{}, t.Raise(object.RuntimeError, "lost sys.stdout")
		}
	}
	if w := c.standard[stdoutFD]; w != nil && w.Value() == file && w.isTransparent() {
		return target{console: c}, nil
	}
	t.Push(file)
	return target{c, file}, nil
}

func printValues(t *object.Thread, _ object.Value, args object.Args) (object.Value, error) {
	sep, end, flush := args[0], args[1], args[3]
	to, err := targetOf(t, args[2])
	if err != nil || to.file == object.None {
		return object.None, err
	}
	for i, name := range [...]string{"sep", "end"} {
		if args[i].Given() && args[i].Str() == nil {
			return object.None, t.Raise(object.TypeError, "%s must be None or a string, not %s", name, args[i].TypeName())
		}
	}
	for i, v := range args[4:] {
		if i > 0 {
			if err := to.separate(t, sep, " "); err != nil {
				return object.None, err
			}
		}
		if err := to.print(t, v); err != nil {
			return object.None, err
		}
		if err := t.Spend(1); err != nil {
			return object.None, err
		}
	}
	if err := to.separate(t, end, "\n"); err != nil || flush == object.False {
		return object.None, err
	}
	if now, err := t.Truth(flush); err != nil || !now {
		return object.None, err
	}
	return object.None, to.flush(t)
}

// Write is file.write(str), without the call if the file is one of ours.
func Write(t *object.Thread, file, str object.Value) (object.Value, error) {
	switch s := file.Native().(type) {
	case *wrapper:
		if s.isOurs() {
			return object.Int(str.Str().Len()), s.write(t, str)
		}
	case *stringIO:
		if s.isOurs() {
			return object.Int(str.Str().Len()), s.write(t, str.Str())
		}
	}
	return t.CallMethod(file, "write", str)
}

func input(t *object.Thread, _ object.Value, args object.Args) (object.Value, error) {
	stdin, imported := sysStream(t, "stdin")
	if !imported {
		stdin = consoleOf(t).stream(t, stdinFD).Value()
	}
	if !stdin.Given() {
		return object.Value{}, t.Raise(object.RuntimeError, "input(): lost sys.stdin")
	}
	t.Push(stdin)
	if args[0].Present() {
		to, err := targetOf(t, object.None)
		if err == nil {
			err = to.print(t, args[0])
		}
		if err != nil {
			return object.Value{}, err
		}
	}
	line, err := nextLine(t, stdin)
	switch {
	case err != nil:
		return object.Value{}, err
	case line == "":
		return object.Value{}, t.Raise(object.EOFError, "EOF when reading a line")
	}
	return t.CopyStr(object.BytesOf(strings.TrimSuffix(line, "\n"))), nil
}

func nextLine(t *object.Thread, file object.Value) (string, error) {
	if w := object.As[wrapper](file); w != nil && w.isOurs() {
		return w.read(t, -1, true)
	}
	line, err := t.CallMethod(file, "readline")
	if err != nil {
		return "", err
	}
	if line.Str() == nil {
		return "", t.Raise(object.TypeError, "object.readline() returned non-string")
	}
	return line.Str().String(), nil
}
