//go:build unix

package crosscheck

import (
	"errors"

	"golang.org/x/sys/unix"
)

// guarded returns size bytes with as many on either side that fault.
func guarded(size int) []byte {
	all, err := unix.Mmap(-1, 0, 3*size, unix.PROT_READ|unix.PROT_WRITE, unix.MAP_ANON|unix.MAP_PRIVATE)
	if err == nil {
		err = errors.Join(unix.Mprotect(all[:size], unix.PROT_NONE), unix.Mprotect(all[2*size:], unix.PROT_NONE))
	}
	if err != nil {
		panic(err)
	}
	return all[size : 2*size : 2*size]
}
