package kernels

import (
	"bytes"
	"errors"
	"fmt"
	"image"
	"math/rand/v2"
	"slices"
	"testing"

	"github.com/blendgen/blendgen/internal/abi"
	"github.com/blendgen/blendgen/internal/crosscheck"
	"github.com/blendgen/blendgen/kernels/internal/pipeline"
	"github.com/blendgen/blendgen/spec"
)

// placed is a surface somewhere in a block of memory.
type placed struct {
	Offset, Stride, Size int
	Rect                 image.Rectangle
}

func (p placed) length() int { return (p.Rect.Dy()-1)*max(p.Stride, -p.Stride) + p.Rect.Dx()*p.Size }

func (p placed) in(memory []byte) Surface {
	return Surface{memory[p.Offset:][:p.length():p.length()], p.Stride, p.Rect}
}

// row returns the pixels of row y that lie in r.
func (p placed) row(memory []byte, r image.Rectangle, y int) []byte {
	start := (y - p.Rect.Min.Y) * p.Stride
	if p.Stride < 0 {
		start = (p.Rect.Max.Y - 1 - y) * -p.Stride
	}
	return memory[p.Offset+start+(r.Min.X-p.Rect.Min.X)*p.Size:][:r.Dx()*p.Size]
}

// rectCase is a call whose surfaces all lie in one block of memory.
type rectCase struct {
	kernel               crosscheck.Kernel
	factor               [4]float32
	opacity              byte
	memory               []byte
	r                    image.Rectangle
	dst, src, src1, mask placed
}

// randomRectCase returns a case of about this size. In most, inputs overlap dst.
func randomRectCase(rng *rand.Rand, k crosscheck.Kernel, size image.Point) rectCase {
	c := rectCase{kernel: k, factor: crosscheck.Factor(rng), opacity: crosscheck.Coverage(rng, 1)[0]}
	corner := image.Pt(rng.IntN(41)-20, rng.IntN(41)-20)
	tight, apart := rng.IntN(4) == 0, rng.IntN(4) == 0
	around := func() image.Rectangle {
		r := image.Rectangle{corner, corner.Add(size)}
		if !tight {
			r = r.Inset(-rng.IntN(2)).Add(image.Pt(rng.IntN(3)-1, rng.IntN(3)-1))
		}
		return r
	}
	const align = 4 // of the widest element
	shared := (size.X+2)*max(k.Target.Size(), k.Source.Size())*(1+rng.IntN(3))&^(align-1) + align
	sign, end := 1-2*rng.IntN(2), 0
	place := func(f spec.Format) placed {
		p := placed{Stride: shared, Size: f.Size(), Rect: around()}
		if tight {
			p.Stride = p.Rect.Dx() * p.Size
		} else if rng.IntN(4) == 0 {
			p.Stride = p.Rect.Dx()*p.Size + align*rng.IntN(5)
		}
		if p.Stride *= sign; rng.IntN(6) == 0 {
			p.Stride = -p.Stride
		}
		p.Offset = crosscheck.Pick(rng, []int{0, rng.IntN(40), rng.IntN(shared), rng.IntN(3)*shared + rng.IntN(20), rng.IntN(p.length())})
		if apart {
			p.Offset = end + align
		}
		p.Offset &^= f.Info().Element.Size() - 1
		end = max(end, p.Offset+p.length())
		return p
	}
	c.r, c.dst, c.src, c.src1, c.mask = around(), place(k.Target), place(k.Source), place(k.Source), place(spec.A8)
	c.memory = make([]byte, end+align)
	for i := range c.memory {
		c.memory[i] = byte(rng.Uint32())
	}
	return c
}

// inputs returns the inputs in memory, and the pixels that the call blends.
func (c *rectCase) inputs(memory []byte) (in RectInputs, area image.Rectangle) {
	area, in.Src1 = c.r.Intersect(c.dst.Rect), c.src1.in(memory)
	if c.kernel.State.UsesSrc1() {
		area = area.Intersect(c.src1.Rect)
	}
	if c.kernel.Variant.Source() == abi.Uniform {
		in.Solid = memory[c.src.Offset:][:c.src.Size]
	} else {
		area, in.Src = area.Intersect(c.src.Rect), c.src.in(memory)
	}
	switch c.kernel.Variant.Coverage() {
	case abi.Rows:
		area, in.Coverage = area.Intersect(c.mask.Rect), RectMask(c.mask.in(memory))
	case abi.Uniform:
		in.Coverage = RectOpacity(c.opacity)
	}
	return in, area
}

// rows returns the inputs of row y of area as they were before the call.
func (c *rectCase) rows(area image.Rectangle, y int) crosscheck.Rows {
	unused := make([]byte, area.Dx()*pipeline.WidestPixel)
	r := crosscheck.Rows{
		Dst: c.dst.row(c.memory, area, y), Src: c.memory[c.src.Offset:], Src1: unused,
		Coverage: []byte{c.opacity}, Factor: c.factor,
	}
	if c.kernel.Variant.Source() == abi.Rows {
		r.Src = c.src.row(c.memory, area, y)
	}
	if c.kernel.State.UsesSrc1() {
		r.Src1 = c.src1.row(c.memory, area, y)
	}
	if c.kernel.Variant.Coverage() == abi.Rows {
		r.Coverage = c.mask.row(c.memory, area, y)
	}
	return r
}

// check compares blend with the reference on each back end.
func (c *rectCase) check(t *testing.T, impls []crosscheck.Implementation, seed uint64, blend func(*Blender, Surface, image.Rectangle, RectInputs)) {
	t.Helper()
	_, area := c.inputs(c.memory)
	want := make([][]byte, area.Dy())
	for i := range want {
		want[i] = c.kernel.Want(c.rows(area, area.Min.Y+i))
	}
	for _, impl := range impls {
		impl.Use()
		got := slices.Clone(c.memory)
		in, _ := c.inputs(got)
		b := mustNew(t, c.kernel.State, c.kernel.Target, c.kernel.Source).WithFactor(c.factor)
		err := crosscheck.Faults(func() { blend(b, c.dst.in(got), c.r, in) })
		for i := 0; i < len(want) && err == nil; i++ {
			rows, row := c.rows(area, area.Min.Y+i), c.dst.row(got, area, area.Min.Y+i)
			if err = c.kernel.Compare(rows, row, want[i]); err != nil {
				err = fmt.Errorf("row %d: %w", i, err)
			}
			copy(row, rows.Dst)
		}
		if err == nil && !bytes.Equal(got, c.memory) {
			err = errors.New("wrote outside the rectangle")
		}
		if err != nil {
			t.Fatalf("%s, seed %d: r %v dst %+v src %+v src1 %+v mask %+v: %v\nreplay: go test ./kernels -run %s",
				impl.Name, seed, c.r, c.dst, c.src, c.src1, c.mask, err, t.Name())
		}
	}
}

func TestRectsEqualTheReference(t *testing.T) {
	impls := implementations(t)
	for seed := range uint64(rounds(6000, 100_000)) {
		rng := crosscheck.Rand(^seed)
		size := image.Pt(1+rng.IntN(20), 1+rng.IntN(8))
		if seed%20 == 0 {
			size = image.Pt(500+rng.IntN(1500), 1+rng.IntN(3)) // more than the scratch holds
		}
		c := randomRectCase(rng, randomKernel(t, seed), size)
		c.check(t, impls, seed, (*Blender).BlendRect)
	}
}

// With unequal pixel sizes or strides, a source may start behind the target and
// end ahead of it, or the reverse, so that no one direction is safe.
func TestRectSourceThatOvertakesTheTarget(t *testing.T) {
	impls := implementations(t)
	for seed, c := range []struct {
		size     image.Point
		source   spec.Format
		dst, src placed
	}{
		{image.Pt(3000, 1), spec.RGBA8, placed{Offset: 3001, Stride: 12000}, placed{Stride: 12000}},
		{image.Pt(9000, 1), spec.R8, placed{Stride: 18000}, placed{Offset: 4501, Stride: 18000}},
		{image.Pt(5, 40), spec.RG8, placed{Offset: 101, Stride: 10}, placed{Stride: 16}},
		{image.Pt(5, 40), spec.RG8, placed{Stride: 16}, placed{Offset: 101, Stride: 10}},
	} {
		r := image.Rectangle{Max: c.size}
		c.dst.Rect, c.dst.Size, c.src.Rect, c.src.Size = r, spec.RG8.Size(), r, c.source.Size()
		call := rectCase{
			kernel: crosscheck.Kernel{State: mustParse(t, "Screen"), Target: spec.RG8, Source: c.source},
			memory: crosscheck.Pixels(crosscheck.Rand(uint64(seed)), spec.RG8, 9000),
			r:      r, dst: c.dst, src: c.src, src1: c.src,
		}
		call.check(t, impls, uint64(seed), (*Blender).BlendRect)
	}
}

func TestParallelRectsEqualTheReference(t *testing.T) {
	impls := implementations(t)
	sizes := []image.Point{{420, 400}, {210_000, 1}, {100_000, 2}, {7, 30_000}, {30, 20}}
	for seed := range uint64(rounds(10, 200)) {
		rng := crosscheck.Rand(seed)
		k := crosscheck.Kernel{
			State: mustParse(t, "SRC1_COLOR,INV_SRC_COLOR"), Target: spec.RGBA8, Source: crosscheck.Pick(rng, []spec.Format{spec.RGBA8, spec.RG8}),
			Variant: abi.Variant((1 + seed) % uint64(abi.Variants)),
		}
		c := randomRectCase(rng, k, sizes[seed%uint64(len(sizes))])
		c.check(t, impls, seed, func(b *Blender, dst Surface, r image.Rectangle, in RectInputs) {
			b.BlendRectParallel(dst, r, in, []int{3, 0, 8}[seed%3])
		})
	}
}
