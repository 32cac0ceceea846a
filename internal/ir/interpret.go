package ir

import (
	"fmt"
	"math"
	"slices"
)

// Interpret runs p, which must pass [Program.Verify], on the Words of one pixel
// of each stream, and returns the new pixel of stream 0. It defines what every
// pass and back end must compute. Shortcuts and the special program are tried
// first, as back ends may.
func (p *Program) Interpret(pixels [][]uint32) ([]uint32, error) {
	for _, s := range p.Shortcuts {
		if !slices.ContainsFunc(s.Tests, func(t Test) bool { return !t.passes(pixels[t.Stream][0]) }) {
			return slices.Clone(pixels[either(s.Copy, 1, 0)]), nil
		}
	}
	if s := p.Special; s != nil && s.Test.passes(pixels[s.Test.Stream][0]) {
		p = s.Program
	}
	values, err := p.run(pixels, 1)
	if err != nil {
		return nil, err
	}
	result := slices.Clone(pixels[0])
	for i, v := range p.Stores {
		result[i] = values[v][0] & (math.MaxUint32 >> max(8*(4*i+4-p.Streams[0].Size), 0))
	}
	return result, nil
}

// InterpretInterleaved is [Program.Interpret] for p.Interleaved.
func (p *Program) InterpretInterleaved(pixels [][]uint32) ([]uint32, error) {
	values, err := p.Interleaved.run(pixels, 4)
	if err != nil {
		return nil, err
	}
	r := values[p.Interleaved.Stores[0]]
	if p.Streams[0].Element == 4 {
		return r[:], nil
	}
	half := func(c int) uint32 { return toHalf(math.Float32frombits(r[c])) }
	return []uint32{half(0) | half(1)<<16, half(2) | half(3)<<16}, nil
}

// run returns the bits of each value, in each of so many channels.
func (p *Program) run(pixels [][]uint32, channels int) ([][4]uint32, error) {
	values := make([][4]uint32, len(p.Insts))
	array := map[uint32]uint32{}
	for v := 1; v < len(p.Insts); v++ {
		in := p.Insts[v]
		for c := range channels {
			var args [4]uint32
			for i, arg := range in.Args {
				args[i] = values[arg][c]
			}
			r, ok, pixel := uint32(0), true, pixels[in.Stream]
			switch in.Op {
			case Load:
				r = pixel[in.Imm]
			case LoadUnorm:
				for i, x := range pixel[:4] {
					r |= uint32(float32(saturate(math.Float32frombits(x))*255)+0.5) << (8 * i)
				}
			case Index:
				if ok = args[0] < uint32(len(pixel)); ok {
					r = pixel[args[0]]
				}
			case Permute:
				control := pixel[in.Imm]
				r, ok = swizzle(args[0], control), validSwizzle(control) &&
					slices.Equal(pixel[in.Imm+1:][:3], []uint32{control + 4*everyByte, control + 8*everyByte, control + 12*everyByte})
			case LoadChannels:
				if p.Streams[in.Stream].Element == 4 {
					r = pixel[int(in.Imm)+c]
				} else {
					r = math.Float32bits(fromHalf(uint16(pixel[c/2] >> (c % 2 * 16))))
				}
			case LastChannel:
				r = values[in.Args[0]][3]
			case WithLast:
				r = args[c/3]
			case Put:
				array[in.Imm*SlotStride] = args[1]
			case Get:
				r, ok = array[pixel[in.Imm]]
			default:
				r, ok = evaluate(in, args)
			}
			if !ok {
				return nil, fmt.Errorf("ir: v%d: %v is not defined for %#x", v, in.Op, args[:len(in.Operands())])
			}
			values[v][c] = r
		}
	}
	return values, nil
}
