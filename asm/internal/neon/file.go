// Package neon compiles IR to arm64 assembly for NEON.
//
// A program on whole bytes keeps each channel in a register of its own, 16
// pixels at a time, through LD4 and ST4. Any other gives each of 4 pixels a
// 32-bit lane.
package neon

import (
	"slices"

	"github.com/blendgen/blendgen/asm/internal/mach"
)

// File is the body of an arm64 assembly file.
type File struct{ mach.Listing }

// Add compiles k.
func (f *File) Add(k mach.Kernel) error {
	text, err := compile(f, k)
	f.Append(k.Doc, text)
	return err
}

// constant returns the symbol of c, repeated to fill a register.
func (f *File) constant(c mach.Constant) string {
	c.Words = slices.Repeat(c.Words, 4/len(c.Words))
	f.Use(c)
	return c.Name + "<>(SB)"
}
