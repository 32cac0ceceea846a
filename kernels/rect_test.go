package kernels

import (
	"bytes"
	"fmt"
	"image"
	"math"
	"strings"
	"testing"

	"github.com/blendgen/blendgen/internal/crosscheck"
	"github.com/blendgen/blendgen/spec"
)

// wantRefusal checks that call panics with a message and leaves pix as it was.
func wantRefusal(t *testing.T, pix []byte, message string, call func()) {
	t.Helper()
	before := bytes.Clone(pix)
	if err := crosscheck.Faults(call); err == nil || !strings.Contains(err.Error(), message) {
		t.Errorf("panicked with %v, want %q", err, message)
	}
	if !bytes.Equal(pix, before) {
		t.Errorf("wrote before it panicked with %q", message)
	}
}

func TestBadRectsPanicBeforeAnyWrite(t *testing.T) {
	b := mustNew(t, mustParse(t, "SRC1_COLOR,ONE"), spec.RGBA8, spec.RGBA8)
	r := image.Rect(0, 0, 2, 3)
	pix, gray := make([]byte, 24), bytes.Repeat([]byte{128}, 24)
	dst, src := Surface{pix, 8, r}, Surface{gray, 8, r}
	good := RectInputs{Src: src, Src1: src}
	for _, c := range []struct {
		dst  Surface
		in   RectInputs
		want string
	}{
		{Surface{pix[:23], 8, r}, good, "dst: len(Pix) is too short: it is 23, and (0,0)-(2,3) with stride 8 needs 24"},
		{Surface{pix[:23], -8, r}, good, "dst: len(Pix) is too short"},
		{Surface{nil, 8, r}, good, "dst: len(Pix) is too short"},
		{Surface{pix, 7, r}, good, "dst: stride 7 is smaller than a row of 8 bytes"},
		{Surface{pix, -7, r}, good, "dst: stride -7 is smaller"},
		{Surface{pix, 0, r}, good, "dst: stride 0 is smaller"},
		{Surface{pix, math.MinInt, r}, good, "overflows"},
		{Surface{pix, math.MaxInt, r}, good, "overflows"},
		{Surface{pix, math.MaxInt / 2, r}, good, "overflows"},
		{Surface{pix, 8, image.Rect(0, 0, math.MaxInt/2+2, 1)}, good, "overflows"},
		{Surface{pix, 8, image.Rect(math.MinInt, 0, math.MaxInt, 1)}, good, "overflows"},
		{Surface{pix, 8, image.Rect(0, math.MinInt, 2, math.MaxInt)}, good, "overflows"},
		{dst, RectInputs{Src: Surface{gray[:23], 8, r}, Src1: src}, "src: len(Pix) is too short"},
		{dst, RectInputs{Src: src, Src1: Surface{gray, 4, r}}, "src1: stride 4 is smaller"},
		{dst, RectInputs{Src: src}, "pass it as RectInputs.Src1"},
		{dst, RectInputs{Src: src, Src1: src, Coverage: RectMask(Surface{gray[:5], 2, r})}, "coverage: len(Pix) is too short"},
		{dst, RectInputs{Solid: gray[:3], Src1: src}, "Solid is too short"},
		{dst, RectInputs{Solid: gray, Src: src, Src1: src}, "both Src and Solid"},
	} {
		wantRefusal(t, pix, c.want, func() { b.BlendRect(c.dst, r, c.in) })
		wantRefusal(t, pix, c.want, func() { b.BlendRectParallel(c.dst, r, c.in, 2) })
	}
	wantRefusal(t, pix, "overflows", func() { src.MoveTo(image.Pt(0, math.MaxInt-2)) })
}

func TestRectsAtTheEdges(t *testing.T) {
	b := mustNew(t, mustParse(t, "Plus"), spec.R8, spec.R8)
	r, all := image.Rect(0, 0, 2, 1), image.Rect(math.MinInt, math.MinInt, math.MaxInt, math.MaxInt)
	src := Surface{[]byte{1, 2}, 2, r}
	first, last := image.Pt(math.MinInt, math.MinInt), image.Pt(math.MaxInt-2, math.MaxInt-1)
	for name, c := range map[string]struct {
		at   image.Point
		r    image.Rectangle
		in   RectInputs
		want []byte
	}{
		"least corner":    {first, all, RectInputs{Src: src.MoveTo(first)}, []byte{1, 2}},
		"greatest corner": {last, all, RectInputs{Src: src.MoveTo(last.Sub(image.Pt(1, 0)))}, []byte{2, 0}},
		"far apart":       {first, all, RectInputs{Src: src.MoveTo(last)}, []byte{0, 0}},
		"inverted r":      {r.Min, image.Rectangle{r.Max, r.Min}, RectInputs{Src: src}, []byte{0, 0}},
		"empty source":    {r.Min, r, RectInputs{Src: Surface{}.MoveTo(image.Pt(1, 0))}, []byte{0, 0}},
		"empty mask":      {r.Min, r, RectInputs{Src: src, Coverage: RectMask(Surface{})}, []byte{0, 0}},
		"least stride":    {r.Min, r, RectInputs{Src: Surface{src.Pix, math.MinInt, r}}, []byte{1, 2}},
	} {
		dst := Surface{make([]byte, 2), -2, r}.MoveTo(c.at)
		if b.BlendRect(dst, c.r, c.in); !bytes.Equal(dst.Pix, c.want) {
			t.Errorf("%s: got %v, want %v", name, dst.Pix, c.want)
		}
	}
}

func TestRectsStayOnTheStack(t *testing.T) {
	onEachISA(t, func(t *testing.T) {
		for _, state := range []string{"SourceOver", "DEST_COLOR,SRC_ALPHA,SUBTRACT", "SubpixelText"} {
			b := mustNew(t, mustParse(t, state), spec.RGBA8, spec.RGBA8)
			allocs := testing.AllocsPerRun(3, func() {
				const stride = 4 * 600
				var pix, srcPix, maskPix [4 * stride]byte
				r, color := image.Rect(0, 0, 600, 4), [4]byte{1, 2, 3, 4}
				dst, src, mask := Surface{pix[:], stride, r}, Surface{srcPix[:], -stride, r}, Surface{maskPix[:], stride, r}
				b.BlendRect(dst, r, RectInputs{Src: src, Src1: src, Coverage: RectMask(mask)})
				b.BlendRect(dst, r, RectInputs{Solid: color[:], Src1: dst, Coverage: RectOpacity(9)})
				for _, p := range [...]image.Point{{1, 0}, {-1, 0}, {3, 1}, {3, -1}} {
					b.BlendRect(dst, r, RectInputs{Src: dst.MoveTo(p), Src1: dst.MoveTo(p.Mul(2))})
					b.BlendRect(dst, r, RectInputs{Src: src, Src1: src, Coverage: RectMask(dst.MoveTo(p))})
				}
			})
			if allocs != 0 {
				t.Errorf("%s: %v allocations", state, allocs)
			}
		}
	})
}

func TestSmallParallelRectsDoNotAllocate(t *testing.T) {
	b := mustNew(t, mustParse(t, "SourceOver"), spec.RGBA8, spec.RGBA8)
	dst := Surface(*image.NewRGBA(image.Rect(0, 0, 256, 256)))
	in := RectInputs{Src: dst.MoveTo(image.Pt(1, 1))}
	if allocs := testing.AllocsPerRun(3, func() { b.BlendRectParallel(dst, dst.Rect, in, 8) }); allocs != 0 {
		t.Errorf("%v allocations", allocs)
	}
}

func BenchmarkBlendRect(b *testing.B) {
	blender := mustNew(b, mustParse(b, "SourceOver"), spec.RGBA8, spec.RGBA8)
	const side = 2048
	whole := image.Rect(0, 0, side, side)
	dst := Surface{make([]byte, 4*side*side), 4 * side, whole}
	src := Surface{bytes.Repeat([]byte{40, 80, 120, 160}, side*side), 4 * side, whole}
	for _, n := range []int{1, 16, 256, side} {
		r := image.Rect(0, 0, n, n)
		run := func(name string, blend func()) {
			b.Run(fmt.Sprintf("%dx%d/%s", n, n, name), func(b *testing.B) {
				copy(dst.Pix, src.Pix)
				b.SetBytes(int64(4 * n * n))
				for b.Loop() {
					blend()
				}
			})
		}
		run("apart", func() { blender.BlendRect(dst, r, RectInputs{Src: src}) })
		run("overlapping", func() { blender.BlendRect(dst, r, RectInputs{Src: dst.MoveTo(image.Pt(-1, 0))}) })
		run("parallel", func() { blender.BlendRectParallel(dst, r, RectInputs{Src: src}, 0) })
	}
}
