// Package x86 compiles IR to AVX2 and AVX-512, through avo.
//
// avo checks and prints the instructions. It gets physical registers from
// package mach, because its own allocator never spills and may hand AVX2 code
// registers that only AVX-512 has.
package x86

import (
	"bytes"
	"fmt"
	"slices"

	"github.com/mmcloughlin/avo/attr"
	avo "github.com/mmcloughlin/avo/ir"
	"github.com/mmcloughlin/avo/operand"
	"github.com/mmcloughlin/avo/pass"
	"github.com/mmcloughlin/avo/printer"

	"github.com/blendgen/blendgen/asm/internal/mach"
)

// File is the body of an amd64 assembly file.
type File struct{ mach.Listing }

// Add compiles k for AVX-512 if wide is set, and else for AVX2.
func (f *File) Add(k mach.Kernel, wide bool) error {
	fn, err := compile(f, k, wide)
	if err != nil {
		return fmt.Errorf("%s: %w", k.Name, err)
	}
	f.Introduce(k)
	text, err := render(fn)
	f.Text.Write(text)
	return err
}

// Bytes returns the functions, then the constants that they use.
func (f *File) Bytes() ([]byte, error) {
	var globals []avo.Section
	for _, c := range f.Constants() {
		g := avo.NewStaticGlobal(c.Name)
		g.Attributes = attr.RODATA | attr.NOPTR
		for _, word := range c.Words {
			g.Append(operand.U32(word))
		}
		globals = append(globals, g)
	}
	data, err := render(globals...)
	return slices.Concat(f.Text.Bytes(), []byte("\n"), data), err
}

func (f *File) constant(c mach.Constant) operand.Mem {
	f.Use(c)
	return operand.NewDataAddr(operand.NewStaticSymbol(c.Name), 0)
}

// render prints sections without avo's file header. Printing each function as
// it is compiled keeps a run of thousands of kernels small.
func render(sections ...avo.Section) ([]byte, error) {
	file := &avo.File{Sections: sections}
	err := pass.Concat(
		pass.Verify,
		pass.FunctionPass(pass.PruneDanglingLabels),
		pass.FunctionPass(pass.RequiredISAExtensions),
	).Execute(file)
	if err != nil {
		return nil, err
	}
	text, err := printer.NewGoAsm(printer.Config{Name: "blendgen"}).Print(file)
	_, text, _ = bytes.Cut(text, []byte("\n\n"))
	return text, err
}
