// Package irtest makes IR programs that no lowering would, and checks compiled
// ones against the interpreter. Only tests import it.
package irtest

import (
	"fmt"
	"math"
	"math/rand/v2"
	"slices"

	"github.com/blendgen/blendgen/internal/crosscheck"
	"github.com/blendgen/blendgen/internal/ir"
)

// Words of the control stream, which is the last. The first four control a Permute.
const (
	slotWord     = 4
	pickWord     = 5
	controlWords = 256
)

// maker appends instructions as they come, so that nothing has been folded.
type maker struct {
	*ir.Program
	rng    *rand.Rand
	byType map[ir.Type][]ir.Value
}

// Random returns a well-typed program whose result is defined for any pixels. By
// its seed it is general, on Bytes only, alike in all channels, or interleaved.
func Random(seed uint64) *ir.Program {
	rng := crosscheck.Rand(seed)
	m := newMaker(rng, randomStreams(rng, seed%4))
	switch length := 1 << (2 + rng.IntN(5)); seed % 4 {
	case 0, 1:
		m.general(length)
	case 2:
		m.onBytes(length/2, rng.IntN(2) == 0)
	default:
		if seed%8 == 3 {
			return interleaved(rng, length/4)
		}
		m.onBytes(length, false)
		m.addSpecial(m.addShortcuts)
	}
	m.Compact = rng.IntN(2) == 0
	return m.Program
}

func newMaker(rng *rand.Rand, streams []ir.Stream) *maker {
	return &maker{&ir.Program{Streams: streams, Insts: []ir.Inst{{}}}, rng, map[ir.Type][]ir.Value{}}
}

func randomStreams(rng *rand.Rand, style uint64) (list []ir.Stream) {
	sizes := [][]int{{1, 2, 3, 4, 6, 8, 12, 16}, {4, 16}, crosscheck.Pick(rng, [][]int{{1}, {4}, {1, 2, 3, 4}}), {4, 4, 1}}[style]
	for i := range 2 + rng.IntN(3+int(min(style, 1))) { // unlike sizes take more of x86's registers
		s := ir.Stream{Name: fmt.Sprint("in", i), Operand: i, Size: crosscheck.Pick(rng, sizes), Element: 1 << rng.IntN(4), Uniform: i > 0 && rng.IntN(5) == 0}
		if s.Size%s.Element != 0 {
			s.Element = 1
		}
		switch {
		case i < 2 || s.Uniform:
		case style == 0 && i == 2 && rng.IntN(2) == 0:
			s.Size, s.Element, s.Shift = 1, 1, 1+rng.IntN(2)
		case i == 3 && !list[1].Uniform && rng.IntN(2) == 0:
			s.Size, s.Element, s.PickedBy.Word = list[1].Size, list[1].Element, pickWord
		}
		list = append(list, s)
	}
	if len(list) > 3 && list[3].PickedBy.Word != 0 {
		list[3].PickedBy.Stream = len(list)
	}
	return append(list, ir.Stream{Name: "control", Operand: len(list), Size: 4 * controlWords, Element: 4, Aligned: true, Uniform: true})
}

// add appends an instruction that later ones do not take as an argument by chance.
func (m *maker) add(in ir.Inst, args ...ir.Value) ir.Value {
	copy(in.Args[:], args)
	in.Varying = in.Op == ir.Put || (in.Op == ir.Load || in.Op == ir.LoadChannels) && !m.Streams[in.Stream].Uniform ||
		slices.ContainsFunc(args, func(v ir.Value) bool { return m.Insts[v].Varying })
	m.Insts = append(m.Insts, in)
	return ir.Value(len(m.Insts) - 1)
}

func (m *maker) do(op ir.Op, t ir.Type, args ...ir.Value) ir.Value {
	return m.add(ir.Inst{Op: op, Type: t}, args...)
}

func (m *maker) withImm(op ir.Op, t ir.Type, imm uint32, args ...ir.Value) ir.Value {
	return m.add(ir.Inst{Op: op, Type: t, Imm: imm}, args...)
}

func (m *maker) keep(v ir.Value) { m.byType[m.Insts[v].Type] = append(m.byType[m.Insts[v].Type], v) }

func (m *maker) constant(t ir.Type) ir.Value {
	bits := randomWord(m.rng)
	if t == ir.Byte {
		bits &= math.MaxUint8
	}
	return m.withImm(ir.Const, t, bits)
}

// some returns an earlier value, or now and then a constant.
func (m *maker) some(t ir.Type) ir.Value {
	if list := m.byType[t]; len(list) > 0 && m.rng.IntN(6) != 0 {
		return crosscheck.Pick(m.rng, list)
	}
	return m.constant(t)
}

func (m *maker) masked(word ir.Value, mask uint32) ir.Value {
	return m.do(ir.And, ir.Word, word, m.withImm(ir.Const, ir.Word, mask))
}

// bits returns the Word of a value, with one pattern for every NaN.
func (m *maker) bits(v ir.Value) ir.Value {
	switch m.Insts[v].Type {
	case ir.Byte:
		return m.do(ir.Join, ir.Word, v, m.some(ir.Byte), m.some(ir.Byte), m.some(ir.Byte))
	case ir.Quad:
		return m.do(ir.Cast, ir.Word, v)
	case ir.Float:
		return m.do(ir.IfSame, ir.Word, v, v, m.do(ir.Cast, ir.Word, v), m.constant(ir.Word))
	}
	return v
}

func (m *maker) load(stream, word int) ir.Value {
	return m.add(ir.Inst{Op: ir.Load, Type: ir.Word, Stream: stream, Imm: uint32(word)})
}

func (m *maker) general(length int) {
	for i, s := range m.Streams {
		for word := range min(s.Words(), 4) {
			x := m.load(i, word)
			for _, v := range [...]ir.Value{x, m.do(ir.Cast, ir.Quad, x), m.do(ir.Cast, ir.Float, x), m.withImm(ir.Extract, ir.Byte, m.rng.Uint32N(4), x)} {
				m.keep(v)
			}
		}
	}
	if m.rng.IntN(4) == 0 {
		array := m.withImm(ir.Put, ir.Array, 0, ir.None, m.some(ir.Float))
		array = m.withImm(ir.Put, ir.Array, ir.Slots-1, array, m.some(ir.Float))
		m.keep(m.add(ir.Inst{Op: ir.Get, Type: ir.Float, Stream: len(m.Streams) - 1, Imm: slotWord}, array))
	}
	var results []ir.Value
	for range length {
		op := ir.Op(1 + m.rng.IntN(int(ir.LoadChannels)-1))
		v := m.instruction(op, crosscheck.Pick(m.rng, op.Results()))
		m.keep(v)
		results = append(results, m.bits(v))
	}

	// Each result is used early and late, so all are live at once.
	sum := results[0]
	for _, v := range results {
		sum = m.do(ir.Add, ir.Word, sum, v)
	}
	for range m.Streams[0].Words() {
		for _, v := range results {
			sum = m.do(ir.Xor, ir.Word, m.do(ir.Add, ir.Word, sum, m.withImm(ir.Shr, ir.Word, 11, sum)), v)
		}
		m.Stores = append(m.Stores, sum)
	}
}

// onBytes computes each byte of the pixel. With alike set they run the same ops.
func (m *maker) onBytes(length int, alike bool) {
	var pixels [][4]ir.Value
	for i, s := range m.Streams[:len(m.Streams)-1] {
		x, p := m.load(i, 0), [4]ir.Value{}
		for c := range p {
			p[c] = m.withImm(ir.Extract, ir.Byte, uint32(c%s.Size), x)
		}
		pixels = append(pixels, p, [4]ir.Value{p[3], p[3], p[3], p[3]})
	}
	var ops []ir.Op
	for op := range ir.Ops {
		if slices.Contains(op.Results(), ir.Byte) && op != ir.Extract {
			ops = append(ops, op)
		}
	}
	for step := range length {
		var p [4]ir.Value
		in, from := ir.Inst{Op: crosscheck.Pick(m.rng, ops), Type: ir.Byte}, m.rng.Perm(len(pixels))
		for c := range p {
			if !alike && m.rng.IntN(3) == 0 {
				in.Op = crosscheck.Pick(m.rng, ops)
			}
			if in.Op == ir.Const {
				p[c] = m.constant(ir.Byte)
				continue
			}
			var args []ir.Value
			for i := range in.Operands() {
				args = append(args, pixels[from[i]][c])
			}
			if p[c] = m.add(in, args...); step%2 == 1 || step == length-1 { // it keeps what came before alive
				p[c] = m.do(ir.Xor, ir.Byte, p[c], pixels[len(pixels)-1][c])
			}
		}
		pixels = append(pixels, p)
	}
	m.Stores = []ir.Value{m.do(ir.Join, ir.Word, pixels[len(pixels)-1][:]...)}
}

// addShortcuts adds some, and makes the program agree with them.
func (m *maker) addShortcuts() {
	for _, copies := range [...]bool{true, false} {
		if s := m.Streams; copies && (s[0].Size != 4 || s[1].Size != 4 || s[0].Element != s[1].Element) {
			continue
		}
		shortcut, result := ir.Shortcut{Copy: copies}, m.load(map[bool]int{true: 1}[copies], 0)
		for _, i := range m.rng.Perm(len(m.Streams) - 1)[:1+m.rng.IntN(2)] {
			t := ir.Test{Stream: i, Mask: crosscheck.Pick(m.rng, []uint32{math.MaxUint32, 0xff000000, 0xc0000300}), Set: m.rng.IntN(2) == 0}
			s := m.Streams[i]
			if s.Uniform && (s.Size == 1 || shortcut.Tests == nil) {
				continue
			}
			if s.Size == 1 {
				t.Mask = math.MaxUint8
			}
			want := m.withImm(ir.Const, ir.Word, map[bool]uint32{true: t.Mask}[t.Set])
			result, shortcut.Tests = m.do(ir.IfEqual, ir.Word, m.masked(m.load(i, 0), t.Mask), want, result, m.Stores[0]), append(shortcut.Tests, t)
		}
		// A back end may take either where a pixel passes both.
		if shortcut.Tests != nil && (copies || m.Shortcuts == nil || excludes(shortcut, m.Shortcuts[0])) {
			m.Stores[0], m.Shortcuts = result, slices.Insert(m.Shortcuts, 0, shortcut)
		}
	}
}

// addSpecial makes the result another one unless a test of the target passes. Once the
// program is finished, a copy that knows that the test passes becomes its special one.
func (m *maker) addSpecial(finish func()) {
	if m.Streams[0].Size != 4 || m.rng.IntN(4) == 0 {
		finish()
		return
	}
	t := ir.Test{Mask: 0x80000000, Set: m.rng.IntN(2) == 0}
	want, other := m.withImm(ir.Const, ir.Word, map[bool]uint32{true: t.Mask}[t.Set]), m.do(ir.Add, ir.Word, m.Stores[0], m.constant(ir.Word))
	choice := m.do(ir.IfEqual, ir.Word, m.masked(m.load(0, 0), t.Mask), want, m.Stores[0], other)
	m.Stores[0] = choice
	finish()
	known := &ir.Program{Streams: m.Streams, Insts: slices.Clone(m.Insts), Stores: m.Stores}
	known.Insts[choice].Args[3] = known.Insts[choice].Args[2]
	m.Special = &ir.Special{Test: t, Program: known}
}

// excludes reports whether no pixel can pass both shortcuts' first tests.
func excludes(a, b ir.Shortcut) bool {
	s, t := a.Tests[0], b.Tests[0]
	return s.Stream == t.Stream && s.Set != t.Set && s.Mask&t.Mask != 0
}
