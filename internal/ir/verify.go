package ir

import (
	"errors"
	"fmt"
	"slices"
)

// Verify returns an error unless p is well formed and well typed. Passes and
// back ends may assume that it is.
func (p *Program) Verify() error {
	if err := errors.Join(p.verify(plain), p.verifyShortcuts(), p.verifySpecial(), p.verifyPaired()); err != nil || p.Interleaved == nil {
		return err
	}
	if !slices.Equal(p.Streams, p.Interleaved.Streams) || !p.Streams[0].fourFloats() || len(p.Shortcuts) > 0 {
		return errors.New("ir: the interleaved form needs the same streams, a target of four floats, and no shortcuts")
	}
	return p.Interleaved.verify(interleaved)
}

// form says which of a program's equal forms another is.
type form uint8

const (
	plain form = iota
	interleaved
	paired
)

func (p *Program) verify(f form) error {
	if len(p.Streams) == 0 || p.Streams[0].Uniform || p.Streams[0].Picked() || p.Streams[0].Shift != 0 {
		return errors.New("ir: stream 0 must be rows of its own")
	}
	for _, s := range p.Streams {
		if !p.validStream(s) {
			return fmt.Errorf("ir: stream %+v is not valid", s)
		}
	}
	for v := 1; v < len(p.Insts); v++ {
		if err := p.verifyInst(Value(v), f); err != nil {
			return fmt.Errorf("ir: v%d: %w", v, err)
		}
	}
	stored, count := Word, p.Streams[0].Words()
	switch f {
	case interleaved:
		stored, count = Float, 1
	case paired:
		count = p.Streams[0].Halves()
	}
	if len(p.Stores) != 0 && len(p.Stores) != count ||
		slices.ContainsFunc(p.Stores, func(v Value) bool { return v <= None || int(v) >= len(p.Insts) || p.Insts[v].Type != stored }) {
		return fmt.Errorf("ir: the program must store nothing, or %d values of type %v", count, stored)
	}
	return p.verifyArray()
}

func (p *Program) validStream(s Stream) bool {
	sized := slices.Contains([]int{1, 2, 3, 4, 6, 8, 12, 16}, s.Size) || s.Uniform && s.Size > 0 && s.Size%4 == 0
	sized = sized && (s.Shift == 0 || (s.Shift == 1 || s.Shift == 2) && s.Size == 1 && !s.Uniform)
	return sized && slices.Contains([]int{1, 2, 4, 8}, s.Element) && s.Size%s.Element == 0 && (!s.Aligned || s.Element == 4) &&
		s.Operand >= 0 && (!s.Picked() || !s.Uniform && p.hasControl(s.PickedBy.Stream, uint32(s.PickedBy.Word), 1))
}

// hasControl reports whether a stream is uniform, and has count Words from first.
func (p *Program) hasControl(stream int, first, count uint32) bool {
	if stream < 0 || stream >= len(p.Streams) {
		return false
	}
	s := p.Streams[stream]
	return s.Uniform && s.Aligned && uint64(first)+uint64(count) <= uint64(s.Words())
}

func (p *Program) verifyInst(v Value, f form) error {
	in := p.Insts[v]
	if in.Op == 0 || in.Op >= Ops {
		return fmt.Errorf("%d is no op", in.Op)
	}
	if !slices.Contains(in.Op.Results(), in.Type) {
		return fmt.Errorf("%v cannot give a %v", in.Op, in.Type)
	}
	types := in.ArgTypes()
	for i, arg := range in.Args {
		switch {
		case i >= len(types) && arg != None:
			return fmt.Errorf("%v takes %d arguments", in.Op, len(types))
		case i >= len(types), arg == None && (in.Op == Join || types[i] == Array):
		case arg <= None || arg >= v:
			return fmt.Errorf("argument %d of %v does not come before it", i, in.Op)
		case in.Op == Cast && in.Type == Word && p.Insts[arg].Type == Quad:
		case p.Insts[arg].Type != types[i]:
			return fmt.Errorf("argument %d of %v is a %v, not a %v", i, in.Op, p.Insts[arg].Type, types[i])
		}
	}
	switch channelwise := in.Op == LoadChannels || in.Op == LastChannel || in.Op == WithLast; {
	case in.Stream < 0 || in.Stream >= len(p.Streams) || !p.validImm(in, f):
		return fmt.Errorf("%v has a bad stream, table or immediate", in.Op)
	case in.Varying != varies(in, p.Insts, p.Streams):
		return fmt.Errorf("%v is wrongly marked as varying or not", in.Op)
	case channelwise && f != interleaved, f == interleaved && !channelwise && (ops[in.Op].stream || in.Type == Byte):
		return fmt.Errorf("%v does not suit this form of program", in.Op)
	}
	return nil
}

// longestTable lets a back end keep an index in 16 bits.
const longestTable = 1 << 16

func (p *Program) validImm(in Inst, f form) bool {
	switch in.Op {
	case Const:
		return in.Imm <= allBits(in.Type)
	case Load:
		if f == paired && in.Varying {
			return in.Imm < uint32(p.Streams[in.Stream].Halves())
		}
		return in.Imm < uint32(p.Streams[in.Stream].Words())
	case LoadUnorm:
		return in.Imm == 0 && p.hasControl(in.Stream, 0, 4)
	case Index:
		return in.Imm == 0 && p.hasControl(in.Stream, 0, 1) && p.Streams[in.Stream].Words() <= longestTable
	case LoadChannels:
		return in.Imm == 0 && p.Streams[in.Stream].fourFloats() || p.hasControl(in.Stream, in.Imm, 4)
	case Permute:
		return in.Imm%4 == 0 && p.hasControl(in.Stream, in.Imm, 4)
	case Get:
		return p.hasControl(in.Stream, in.Imm, 1)
	case Shl, Shr, Sar:
		return in.Imm >= 1 && in.Imm < 32
	case Lookup:
		return in.Table != nil && len(in.Table.Words) > 0 && len(in.Table.Words) <= longestTable
	case Extract:
		return in.Imm < 4
	case Swizzle:
		return validSwizzle(in.Imm)
	case FromHalf:
		return in.Imm == 0 || in.Imm == 16
	case Put:
		return in.Imm < Slots
	}
	return in.Imm == 0
}

func validSwizzle(control uint32) bool { return control&^((ZeroByte|3)*everyByte) == 0 }

// fourFloats reports whether a pixel could be four 16-bit or 32-bit floats.
func (s Stream) fourFloats() bool { return s.Size == 4*s.Element && s.Element > 1 }

// verifyArray checks that one place in memory can hold every state of the Array.
func (p *Program) verifyArray() error {
	latest, read := None, false
	for v, in := range p.Insts {
		if (in.Op == Put || in.Op == Get) && in.Args[0] != latest || in.Op == Put && read || in.Op == Get && latest == None {
			return fmt.Errorf("ir: v%d: the Puts must form one chain, and each Get must read its end", v)
		}
		if read = read || in.Op == Get; in.Op == Put {
			latest = Value(v)
		}
	}
	return nil
}

func (p *Program) verifyShortcuts() error {
	for i, s := range p.Shortcuts {
		if len(s.Tests) == 0 || slices.ContainsFunc(s.Tests, func(t Test) bool { return !p.validTest(t) }) || p.Streams[s.Tests[0].Stream].Uniform {
			return fmt.Errorf("ir: shortcut %d has a bad test", i)
		}
		if i > 0 && (!s.Copy || p.Shortcuts[i-1].Copy) {
			return errors.New("ir: a program has at most one shortcut that skips, then one that copies")
		}
		if s.Copy && (!p.Reads(1) || p.Streams[0].Size != 4 || p.Streams[1].Size != 4 || p.Streams[0].Element != p.Streams[1].Element) {
			return errors.New("ir: a shortcut copies only between like pixels of 4 bytes")
		}
	}
	return nil
}

func (p *Program) verifySpecial() error {
	switch {
	case p.Special == nil:
		return nil
	case !p.validSpecial(p.Special):
		return errors.New("ir: a special program needs a test of a row, a target of 4 bytes, a store, and no stream that the general one lacks")
	}
	return p.Special.Program.verify(plain)
}

func (p *Program) validSpecial(s *Special) bool {
	if !slices.Equal(p.Streams, s.Program.Streams) || p.Streams[0].Size != 4 || len(s.Program.Stores) == 0 {
		return false
	}
	for i := 1; i < len(p.Streams); i++ {
		if s.Program.Reads(i) && !p.Reads(i) {
			return false
		}
	}
	return p.validTest(s.Test) && !p.Streams[s.Test.Stream].Uniform
}

func (p *Program) validTest(t Test) bool {
	if t.Stream < 0 || t.Stream >= len(p.Streams) || t.Stream > 0 && !p.Reads(t.Stream) {
		return false
	}
	s := p.Streams[t.Stream]
	return s.Size == 4 && t.Mask != 0 || s.Size == 1 && s.Shift == 0 && !s.Uniform && p.Whole(t)
}
