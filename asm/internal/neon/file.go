// Package neon compiles IR to arm64 assembly for NEON.
//
// A program on whole bytes keeps each channel in a register of its own, 16
// pixels at a time, through LD4 and ST4. Any other gives each of 4 pixels a
// 32-bit lane.
package neon

import (
	"bytes"
	"fmt"
	"maps"
	"slices"

	"github.com/blendgen/blendgen/asm/internal/mach"
	"github.com/blendgen/blendgen/internal/ir"
)

// File is the body of an arm64 assembly file.
type File struct {
	// TableSymbol names the Go array that holds a table.
	TableSymbol func(*ir.Table) string

	text      bytes.Buffer
	constants map[string][]uint32
}

// Add compiles k.
func (f *File) Add(k mach.Kernel) error {
	f.text.WriteByte('\n')
	for _, line := range k.Doc {
		fmt.Fprintf(&f.text, "// %s\n", line)
	}
	fmt.Fprintf(&f.text, "//\n// %s\n", k.Signature())
	if err := compile(f, k); err != nil {
		return fmt.Errorf("%s: %w", k.Name, err)
	}
	return nil
}

// Bytes returns the functions, then the constants that they use.
func (f *File) Bytes() []byte {
	text := slices.Clone(f.text.Bytes())
	for _, name := range slices.Sorted(maps.Keys(f.constants)) {
		text = append(text, '\n')
		for i, w := range f.constants[name] {
			text = fmt.Appendf(text, "DATA %s<>+%d(SB)/4, $0x%08x\n", name, 4*i, w)
		}
		text = fmt.Appendf(text, "GLOBL %s<>(SB), RODATA|NOPTR, $%d\n", name, 4*len(f.constants[name]))
	}
	return text
}

// constant returns the symbol of c, repeated to fill a register.
func (f *File) constant(c mach.Constant) string {
	if f.constants == nil {
		f.constants = map[string][]uint32{}
	}
	f.constants[c.Name] = slices.Repeat(c.Words, 4/len(c.Words))
	return c.Name + "<>(SB)"
}
