package osys

import (
	"github.com/gopy/gopy/object"
)

const (
	permissionBits = 0o7777
	usualMask      = 0o022
)

// addOwnership adds what packages ask before they set owners and permissions. A run has no user, which is -1.
func addOwnership(t *object.Thread, m *object.Module) {
	nobody := func(*object.Thread, object.Value, object.Args) (object.Value, error) { return object.Int(-1), nil }
	for _, name := range [...]string{"getegid", "geteuid", "getgid", "getuid"} {
		f := t.NewFunction(object.Method{Name: name, Func: nobody})
		f.Module = "os"
		m.Add(t, name, f.Value())
	}
	for _, name := range [...]string{"supports_dir_fd", "supports_effective_ids", "supports_fd", "supports_follow_symlinks"} {
		m.Add(t, name, t.NewSet(object.SetType).Value())
	}
}

// changeMode succeeds only if there is nothing to change: the host chooses permissions.
func changeMode(t *object.Thread, _ object.Value, args object.Args) (object.Value, error) {
	mode, err := t.ToInt(args[1])
	if err != nil {
		return object.Value{}, err
	}
	follow, err := t.Truth(args[2])
	if err != nil {
		return object.Value{}, err
	}
	info, err := describeArgument(t, args[0], follow)
	if err != nil || (modeBits(info.Mode())^mode)&permissionBits == 0 {
		return object.None, err
	}
	const eperm = 1
	return object.Value{}, t.RaiseWith(object.OSError, object.Int(eperm), t.Str("Operation not permitted: the sandbox sets no permissions"), args[0])
}

// creationMask is only remembered, as its difference from the usual one. Like the mode of os.open, it has no effect.
type creationMask struct{ change int }

func setMask(t *object.Thread, _ object.Value, args object.Args) (object.Value, error) {
	mask, err := t.ToInt(args[0])
	if err != nil {
		return object.Value{}, err
	}
	state := object.State[creationMask](t)
	old := state.change ^ usualMask
	state.change = mask&0o777 ^ usualMask
	return object.Int(old), nil
}
