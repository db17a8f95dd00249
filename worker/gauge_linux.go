package worker

import (
	"errors"
	"fmt"
	"io"
	"os"
	"strconv"
)

// A gauge tells how much of a process is resident. It stays with that process, even once
// another has its id.
type gauge struct{ statm *os.File }

// openGauge returns a gauge that has been seen to work.
func openGauge(pid int) (gauge, error) {
	if self, err := os.Readlink("/proc/self"); err != nil || self != strconv.Itoa(os.Getpid()) {
		return gauge{}, errors.New("/proc does not show this namespace's processes")
	}
	statm, err := os.Open(fmt.Sprintf("/proc/%d/statm", pid))
	if err != nil {
		return gauge{}, err
	}
	g := gauge{statm}
	size, err := g.resident()
	if err == nil && size == 0 {
		err = errors.New("the kernel does not say how much memory a process holds")
	}
	if err != nil {
		g.close()
	}
	return g, err
}

func (g gauge) resident() (int64, error) {
	var text [256]byte
	n, err := g.statm.ReadAt(text[:], 0)
	if err != nil && !errors.Is(err, io.EOF) {
		return 0, err
	}
	var mapped, pages int64
	_, err = fmt.Sscan(string(text[:n]), &mapped, &pages)
	return pages * int64(os.Getpagesize()), err
}

func (g gauge) close() { _ = g.statm.Close() } // It was only read.
