// This program runs kernels for a test on another machine. It imports next to nothing, so that
// it builds in a moment. The test adds the kernels, and a list of them.
//
// A request is 32-bit numbers: a kernel, a width, a height and a count of operands. Each operand
// is a stride, a length and so many bytes. The reply is the first one's bytes after the call.
package main

import (
	"syscall"
	"unsafe"
)

type operand struct {
	at     unsafe.Pointer
	stride int
}

// move repeats a read or a write until it is whole, and ends the program when the test has gone.
func move(call func(int, []byte) (int, error), file int, data []byte) []byte {
	for rest := data; len(rest) > 0; {
		n, err := call(file, rest)
		if n <= 0 && err != syscall.EINTR {
			syscall.Exit(0)
		}
		rest = rest[max(n, 0):]
	}
	return data
}

func number() int {
	b := move(syscall.Read, 0, make([]byte, 4))
	return int(b[0]) | int(b[1])<<8 | int(b[2])<<16 | int(b[3])<<24
}

func main() {
	for {
		kernel, width, height, operands := kernels[number()], number(), number(), make([]operand, number())
		planes := make([][]byte, len(operands))
		for i := range operands {
			operands[i].stride = number()
			planes[i] = move(syscall.Read, 0, make([]byte, number()))
			operands[i].at = unsafe.Pointer(&planes[i][0])
		}
		kernel(&operands[0], width, height)
		move(syscall.Write, 1, planes[0])
	}
}
