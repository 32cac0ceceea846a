package ir

import (
	"errors"
	"math"
	"math/bits"
	"slices"
)

// Pairable reports whether a program on these streams may have a paired form: the
// target's pixels have 2 or 4 bytes, and those of other rows 1, 2 or 4.
func Pairable(streams []Stream) bool {
	return len(streams) > 0 && streams[0].Size > 1 && !slices.ContainsFunc(streams, func(s Stream) bool {
		return !s.Uniform && (s.Size > 4 || s.Size == 3 || s.Shift > 0 || s.Picked())
	})
}

// Halves returns the number of 16-bit halves that a pixel fills.
func (s Stream) Halves() int { return (s.Size + 1) / 2 }

// InPairs returns the paired form, packed, and with p's shortcuts.
func (p *Program) InPairs() *Program {
	q := *p.Paired
	q.Shortcuts, q.Compact = p.Shortcuts, p.Compact
	return q.Pack()
}

// HalfShift returns the bits by which in shifts each half of a Word left, if it is a
// product that does, or right, as a negative number. Otherwise it returns 0.
func (p *Program) HalfShift(in Inst) int {
	factor := p.Insts[in.Args[1]]
	switch by := bits.TrailingZeros32(factor.Imm); {
	case factor.Op != Const || by == 0 || by >= 16 || factor.Imm != 0x10001<<by:
	case in.Op == Mul16:
		return by
	case in.Op == MulHigh16:
		return by - 16
	}
	return 0
}

func (p *Program) verifyPaired() error {
	q := p.Paired
	if q == nil {
		return nil
	}
	mixes := func(in Inst) bool {
		return in.Varying && !in.Op.Halved() && !slices.Contains([]Op{Load, Cast, And, Or, Xor, Merge, Swizzle, AddSat}, in.Op)
	}
	if !slices.Equal(p.Streams, q.Streams) || !Pairable(q.Streams) || len(q.Stores) == 0 || p.Special != nil || slices.ContainsFunc(q.Insts, mixes) {
		return errors.New("ir: the paired form needs the same pairable streams, a store, only ops that can keep halves apart, and no special program")
	}
	return q.verify(paired)
}

// InterpretPaired is [Program.Interpret] for p.Paired. It takes two pixels of each
// stream, of which a uniform one has only the first, and returns two.
func (p *Program) InterpretPaired(first, second [][]uint32) (results [2]uint32, err error) {
	pixels := slices.Clone(first)
	for i, s := range p.Streams {
		if !s.Uniform {
			a, b := first[i][0], second[i][0]
			pixels[i] = []uint32{a&math.MaxUint16 | b<<16, a>>16 | b&^math.MaxUint16}
		}
	}
	values, err := p.Paired.run(pixels, 1)
	if err != nil {
		return results, err
	}
	for i, v := range p.Paired.Stores {
		results[0] |= values[v][0] & math.MaxUint16 << (16 * i)
		results[1] |= values[v][0] >> 16 << (16 * i)
	}
	return results, nil
}
