// Package asm compiles IR to Go assembly: AVX2 and AVX-512 through avo, and
// NEON with an encoder of its own. It knows nothing of blending.
//
// Only package gen calls it. Its arguments are internal types, so it is no
// part of the public interface.
package asm

import (
	"fmt"

	"github.com/blendgen/blendgen/asm/internal/mach"
	"github.com/blendgen/blendgen/asm/internal/neon"
	"github.com/blendgen/blendgen/asm/internal/x86"
	"github.com/blendgen/blendgen/internal/ir"
)

// Target is a vector instruction set.
type Target uint8

// The targets.
const (
	AVX2   Target = iota // with FMA and F16C
	AVX512               // F, BW, DQ and VL, with BMI2
	NEON
)

// Files collects the functions of one assembly file for each architecture.
type Files struct {
	amd64 x86.File
	arm64 neon.File
}

// NewFiles starts empty files. tableSymbol names the Go array that holds a table.
func NewFiles(tableSymbol func(*ir.Table) string) *Files {
	f := new(Files)
	f.amd64.TableSymbol, f.arm64.TableSymbol = tableSymbol, tableSymbol
	return f
}

// Add compiles p, which must store something, as the function
//
//	func name(a pointer for each stream unsafe.Pointer, n int)
//
// It runs p on n pixels at any alignment, and touches no byte beyond them.
func (f *Files) Add(t Target, name string, doc []string, p *ir.Program) error {
	k := mach.Kernel{Name: name, Doc: doc, Program: p}
	if t == NEON {
		return f.arm64.Add(k)
	}
	return f.amd64.Add(k, t == AVX512)
}

// Text returns the functions and constants for a GOARCH. They need textflag.h.
func (f *Files) Text(goarch string) ([]byte, error) {
	switch goarch {
	case "amd64":
		return f.amd64.Bytes()
	case "arm64":
		return f.arm64.Bytes(), nil
	}
	return nil, fmt.Errorf("no assembly for %s", goarch)
}
