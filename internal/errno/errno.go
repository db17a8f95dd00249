// Package errno gives Go's errors the numbers and texts that Linux has for them.
package errno

import (
	"errors"
	"io/fs"
	"slices"
	"strconv"
	"syscall"
)

// causes is in order: the specific errors come before the kinds that they belong to.
var causes = [...]struct {
	err  error
	name string
}{
	{syscall.EPERM, "EPERM"}, {syscall.EBADF, "EBADF"}, {syscall.EAGAIN, "EAGAIN"}, {syscall.EBUSY, "EBUSY"},
	{syscall.EXDEV, "EXDEV"}, {syscall.ENOTEMPTY, "ENOTEMPTY"}, {syscall.EISDIR, "EISDIR"}, {syscall.EINVAL, "EINVAL"},
	{syscall.EMFILE, "EMFILE"}, {syscall.EFBIG, "EFBIG"}, {syscall.ENOSPC, "ENOSPC"}, {syscall.ESPIPE, "ESPIPE"},
	{syscall.EROFS, "EROFS"}, {syscall.EPIPE, "EPIPE"}, {syscall.ENAMETOOLONG, "ENAMETOOLONG"}, {syscall.ELOOP, "ELOOP"},
	{syscall.ENOTTY, "ENOTTY"}, {syscall.EDQUOT, "EDQUOT"}, {fs.ErrPermission, "EACCES"}, {fs.ErrNotExist, "ENOENT"},
	{syscall.ENOTDIR, "ENOTDIR"}, {fs.ErrExist, "EEXIST"}, {fs.ErrInvalid, "EINVAL"}, {fs.ErrClosed, "EBADF"},
	{errors.ErrUnsupported, "ENOTSUP"},
}

// A Detailed is an error that has a number, and more to tell a script than that number's text.
type Detailed struct {
	Err    syscall.Errno
	Detail string
}

func (d *Detailed) Error() string { return d.Err.Error() + " (" + d.Detail + ")" }

func (d *Detailed) Unwrap() error { return d.Err }

// Of returns the number for err, or that of EIO and false if it has none.
func Of(err error) (number int, known bool) {
	for _, cause := range causes {
		if errors.Is(err, cause.err) {
			return Number(cause.name), true
		}
	}
	return Number("EIO"), false
}

// Cause returns an error for which Of gives the number that has that name, or nil.
func Cause(name string) error {
	for _, cause := range causes {
		if cause.name == name {
			return cause.err
		}
	}
	return nil
}

// Number returns the number that has that name, or -1.
func Number(name string) int {
	return slices.IndexFunc(Table[:], func(e struct{ Name, Text string }) bool { return e.Name == name })
}

// Text is C's strerror.
func Text(number int) string {
	switch {
	case number == 0:
		return "Success"
	case number > 0 && number < len(Table) && Table[number].Text != "":
		return Table[number].Text
	}
	return "Unknown error " + strconv.Itoa(number)
}
