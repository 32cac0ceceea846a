// Package asm compiles IR to Go assembly: AVX2 and AVX-512 through avo, NEON
// with an encoder of its own, and WebAssembly. It knows nothing of blending.
//
// Only package gen calls it. Its arguments are internal types, so it is no
// part of the public interface.
package asm

import (
	"fmt"

	"github.com/blendgen/blendgen/asm/internal/mach"
	"github.com/blendgen/blendgen/asm/internal/neon"
	"github.com/blendgen/blendgen/asm/internal/wasm"
	"github.com/blendgen/blendgen/asm/internal/x86"
	"github.com/blendgen/blendgen/internal/ir"
	"github.com/blendgen/blendgen/internal/isa"
)

// Files collects the functions of one assembly file for each architecture.
type Files struct {
	amd64 x86.File
	arm64 neon.File
	wasm  wasm.File
}

// NewFiles starts empty files. tableSymbol names the Go array that holds a table.
func NewFiles(tableSymbol func(*ir.Table) string) *Files {
	f := new(Files)
	f.amd64.TableSymbol, f.arm64.TableSymbol, f.wasm.TableSymbol = tableSymbol, tableSymbol, tableSymbol
	return f
}

// Add compiles p, which must store something, for a set other than Go, as the function
//
//	func name(operands *struct{ at unsafe.Pointer; stride int }, width, height int)
//
// It runs p on a rectangle of at least one pixel, at any alignment, and touches
// no byte outside it. After an error the files are of no use.
func (f *Files) Add(set isa.Set, name string, doc []string, p *ir.Program) error {
	k := mach.Kernel{Name: name, Doc: doc, Program: p}
	err := p.Verify()
	switch {
	case err != nil:
	case set == isa.NEON:
		err = f.arm64.Add(k)
	case set == isa.Wasm:
		err = f.wasm.Add(k)
	default:
		err = f.amd64.Add(k, set == isa.AVX512)
	}
	if err != nil {
		return fmt.Errorf("%s: %w", name, err)
	}
	return nil
}

// AddF16CTest adds to amd64 the function name() bool, which reports whether the
// CPU converts 16-bit floats.
func (f *Files) AddF16CTest(name string) { f.amd64.AddF16CTest(name) }

// AddSwitch adds to amd64 a function that takes an index after a kernel's arguments, and runs
// that one of these kernels, if there is one. From Go, each call would take 40 bytes.
func (f *Files) AddSwitch(name string, kernels []string) { f.amd64.AddSwitch(name, kernels) }

// Text returns the file for a GOARCH, and uses up its functions. It returns nil if
// there are none. The file starts with these comments.
func (f *Files) Text(goarch, comments string) ([]byte, error) {
	head := comments + "\n\n#include \"textflag.h\"\n"
	switch goarch {
	case "amd64":
		return f.amd64.Join(head), nil
	case "arm64":
		return f.arm64.Join(head), nil
	case "wasm":
		return f.wasm.Join(head + "\n" + wasm.Macros), nil
	}
	return nil, fmt.Errorf("no assembly for %s", goarch)
}
