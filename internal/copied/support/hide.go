package support

import "unsafe"

// Hide returns p, and keeps escape analysis from seeing that. What goes through a
// function variable, or is stored through a pointer, would otherwise move to the
// heap, and with it the pixels of our callers. The result must not outlive the
// call that got p, or reach another goroutine.
func Hide[T any](p *T) *T { return (*T)(roundTrip[uintptr](unsafe.Pointer(p))) }

// Address returns the hidden address of the first byte of row. If it were generic, or lacked
// the directive, row would move to the heap under the race detector.
//
//go:nocheckptr
func Address(row []byte) unsafe.Pointer { return unsafe.Pointer(Hide(unsafe.SliceData(row))) }

// roundTrip is the runtime's own noescape: the compiler cancels the two
// conversions, so no stack can move between them. It is generic because vet has no
// other way to be told that the second one is meant.
//
//go:nosplit
//go:nocheckptr
func roundTrip[Integer uintptr](p unsafe.Pointer) unsafe.Pointer {
	address := Integer(p)
	return unsafe.Pointer(address)
}
