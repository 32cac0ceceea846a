package mach

import "github.com/blendgen/blendgen/internal/ir"

// Form is how pixels lie in vectors. With no flag set, each has four bytes of a register.
type Form struct {
	Planar      bool // a pixel has a byte of each register
	Paired      bool // a pixel has two bytes of each register
	Interleaved bool // a pixel has 16 bytes of each register
	Lanes       int  // the pixels in one pass of the body
}

// FormOf returns the best form of p for vectors of so many bytes, and the program for
// it. The caller says whether it can run p in planes, and whether it takes an interleaved form.
func FormOf(p *ir.Program, vectorSize int, planar, interleaves bool) (Form, *ir.Program) {
	switch {
	case p.Paired != nil:
		return Form{Paired: true, Lanes: vectorSize / 2}, p.InPairs()
	case interleaves && p.Interleaved != nil:
		return Form{Interleaved: true, Lanes: vectorSize / 16}, p.Interleaved
	case planar:
		return Form{Planar: true, Lanes: vectorSize}, p
	}
	return Form{Lanes: vectorSize / 4}, p.Pack()
}
