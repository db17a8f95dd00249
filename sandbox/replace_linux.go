package sandbox

import (
	"os"
	"path/filepath"
	"strings"
	"syscall"
)

// replaceFolder has the kernel rename between two folders that were opened through root. It follows
// no link in either last part, and refuses "." and "..".
func replaceFolder(root *os.Root, oldName, newName string) error {
	var folders [2]int
	var entries [2]string
	for i, name := range [...]string{oldName, newName} {
		above, _ := filepath.Split(strings.TrimRight(name, "/"))
		folder, err := root.OpenFile(above+".", os.O_RDONLY|syscall.O_DIRECTORY, 0)
		if err != nil {
			return err
		}
		defer folder.Close() //nolint:errcheck // Nothing is written through it.
		folders[i], entries[i] = int(folder.Fd()), name[len(above):]
	}
	return syscall.Renameat(folders[0], entries[0], folders[1], entries[1])
}
