// This file joins the package that TestEngine generates. The generated tests hold each
// kernel against the reference, so rows are the yardstick here.

package p

import (
	"math/rand/v2"
	"reflect"
	"runtime"
	"slices"
	"strings"
	test "testing"
)

const maxInt = int(^uint(0) >> 1)

// The signatures that the manual promises.
var (
	_ func([]byte, int, []byte, int, int, int)                                 = OverRGBA8Rect
	_ func([]byte, int, []byte, int, byte, int, int)                           = SquareRGBA8FadedRect
	_ func([]byte, int, [4]byte, []byte, int, int, int)                        = OverRGBA8FillMaskedRect
	_ func([]byte, int, [4][]float32, int, int, int)                           = OverRGBA8FromPlanarRect
	_ func(FindState) func([]byte, []byte)                                     = FindRGBA8
	_ func(FindState) func([]byte, int, [4]byte, int, int)                     = FindRGBA8FillRect
	_ func(pickState) func([]uint16, []float32, []float32, [4]float32, []byte) = pickB5G6R5FromRGBA32FMasked
	_ func(*FragmentsR16F, func([]uint16, []float32), []uint16, int, int, int) = (*FragmentsR16F).Reset
	_ func(*FragmentsR16F, int, int, float32, float32, float32, float32)       = (*FragmentsR16F).Put
)

func random[E byte | uint16 | float32](rng *rand.Rand, n int, scale float32) []E {
	row := make([]E, n)
	for i := range row {
		row[i] = E(rng.Float32() * scale)
	}
	return row
}

func refusal(f func()) (message string) {
	defer func() { message, _ = recover().(string) }()
	f()
	return ""
}

// Every operand has a stride of its own, and ends at its last pixel.
func TestRectanglesAreRows(t *test.T) {
	rng, k := rand.New(rand.NewPCG(1, 1)), [4]float32{0.1, 0.5, 0.9, 0.3}
	sizes := [][2]int{{1, 1}, {8, 12}, {37, 5}, {1, 17000}, {17000, 2}, {130, 130}}
	for round := range 8 * len(sizes) {
		width, height := sizes[round/8][0], sizes[round/8][1]
		stride := func(elements int, input bool) int {
			switch {
			case round%8 == 0:
				return elements * width
			case input && rng.IntN(4) == 0:
				return 0
			}
			return elements*width + rng.IntN(7)
		}
		extent := func(stride, elements int) int { return (height-1)*stride + elements*width }
		d, s, s1, c := stride(1, false), stride(4, true), stride(4, true), stride(1, true)
		dst, coverage := random[uint16](rng, extent(d, 1), 65535), random[byte](rng, extent(c, 1), 255)
		src, src1 := random[float32](rng, extent(s, 4), 1), random[float32](rng, extent(s1, 4), 1)
		want := slices.Clone(dst)
		for y := range height {
			TextB5G6R5FromRGBA32FMasked(want[y*d:][:width], src[y*s:], src1[y*s1:], k, coverage[y*c:])
		}
		if TextB5G6R5FromRGBA32FMaskedRect(dst, d, src, s, src1, s1, k, coverage, c, width, height); !slices.Equal(dst, want) {
			t.Errorf("%dx%d with the strides %d, %d, %d and %d differs from its rows", width, height, d, s, s1, c)
		}
	}
}

func TestRectanglesInOneAtlas(t *test.T) {
	const stride = 40
	rng := rand.New(rand.NewPCG(1, 1))
	for _, c := range []struct {
		dst, src, srcStride int
		shares              bool
	}{
		{0, 0, stride, false}, {0, 12, stride, false}, {12, 0, stride, false}, {0, 28, stride, false}, {0, 12, 2 * stride, false}, {0, 12, 0, false},
		{0, 11, stride, true}, {11, 0, stride, true}, {0, 29, stride, true}, {0, stride, stride, true}, {0, 0, 0, true}, {0, 0, 2 * stride, true}, {0, 12, stride - 1, true},
	} {
		atlas := random[byte](rng, 8*stride, 255)
		old, want := slices.Clone(atlas), slices.Clone(atlas)
		for y := 0; y < 3 && !c.shares; y++ {
			OverRGBA8(want[c.dst+y*stride:][:12], old[c.src+y*c.srcStride:])
		}
		message := refusal(func() { OverRGBA8Rect(atlas[c.dst:], stride, atlas[c.src:], c.srcStride, 3, 3) })
		if strings.Contains(message, "src partly overlaps dst") != c.shares || !slices.Equal(atlas, want) {
			t.Errorf("%+v: the panic is %q, and the pixels are right: %v", c, message, slices.Equal(atlas, want))
		}
	}
}

// TestEngine makes the function that has the full checks count its calls.
func TestSmallRectanglesSkipTheFullChecks(t *test.T) {
	dst, src, before := make([]byte, 4*128*129), make([]byte, 4*128*129), fullChecks
	OverRGBA8FillRect(dst[:4], 4, [4]byte{}, 1, 1)
	OverRGBA8FillMaskedRect(dst, 64, [4]byte{}, src, 8, 8, 12)
	OverRGBA8Rect(dst, 512, src, 512, 128, 128)
	if fullChecks != before {
		t.Errorf("%d of the calls took the full checks", fullChecks-before)
	}
	if OverRGBA8Rect(dst, 512, src, 512, 128, 129); fullChecks == before {
		t.Error("more than a chunk went to the kernel in one call")
	}
}

// TestEngine also makes one kernel's body note the size of its largest call.
func TestNoCallExceedsAChunk(t *test.T) {
	const chunk = 16384
	dst, src := make([]byte, 4*(4*chunk+1)), make([]byte, 4*(4*chunk+1))
	for name, call := range map[string]func(){
		"a row":       func() { OverRGBA8(dst, src) },
		"a wide row":  func() { OverRGBA8Rect(dst, 0, src, 0, 4*chunk+1, 1) },
		"narrow rows": func() { OverRGBA8Rect(dst, 8, src, 8, 1, 2*chunk) },
	} {
		mostPixels = 0
		if call(); mostPixels > chunk || mostPixels < chunk/2 {
			t.Errorf("%s: the largest call has %d pixels", name, mostPixels)
		}
	}
}

func TestBadRectangles(t *test.T) {
	dst, src := make([]byte, 20), []byte(strings.Repeat("\xff", 20))
	for _, c := range []struct {
		dst, dstStride, src, srcStride, width, height int
		want                                          string
	}{
		{0, 0, 0, 0, 0, 5, ""},
		{0, 9, 0, 9, maxInt, 0, ""},
		{20, 12, 20, 12, -1, 2, "dst (-1x2 pixels, stride 12) has a negative size"},
		{20, 12, 20, 12, 0, -1, "negative size"},
		{20, -12, 20, 12, 2, 1, "dst (2x1 pixels, stride -12) has a negative stride"},
		{20, 12, 20, -12, 0, 0, "src (0x0 pixels, stride -12) has a negative stride"},
		{19, 12, 20, 12, 2, 2, "dst (2x2 pixels, stride 12) is too short: it has 19 elements and needs 20"},
		{20, 12, 19, 12, 2, 2, "src (2x2 pixels, stride 12) is too short"},
		{20, 12, 7, 0, 2, 2, "src (2x2 pixels, stride 0) is too short"},
		{20, 0, 20, 12, 2, 2, "dst (2x2 pixels, stride 0) has a stride that is smaller than a row of 8 elements"},
		{20, 12, 20, 2, 2, 2, "src (2x2 pixels, stride 2) has a stride that is smaller"},
		{20, 12, 20, 12, maxInt/2 + 2, 1, "overflows"},
		{20, maxInt/2 + 1, 20, 0, 1, 5, "overflows"},
		{20, 4, 20, 0, 1, maxInt/2 + 2, "overflows"},
	} {
		for name, kernel := range map[string]func([]byte, int, []byte, int, int, int){"OverRGBA8Rect": OverRGBA8Rect, "IdleRGBA8Rect": IdleRGBA8Rect} {
			got := refusal(func() { kernel(dst[:c.dst], c.dstStride, src[:c.src], c.srcStride, c.width, c.height) })
			if (got == "") != (c.want == "") || got != "" && !strings.HasPrefix(got, name+": ") || !strings.Contains(got, c.want) || slices.Max(dst) != 0 {
				t.Errorf("%s, %+v: the panic is %q, and dst is %v", name, c, got, dst)
			}
		}
	}
}

func nameOf(function any) string {
	return strings.TrimPrefix(runtime.FuncForPC(reflect.ValueOf(function).Pointer()).Name(), "example.com/engine.")
}

func TestLookup(t *test.T) {
	over := FindState{
		BlendEnable: true, SrcBlend: FindBlendOne, DestBlend: FindBlendInvSrcAlpha, BlendOp: FindBlendOpAdd,
		SrcBlendAlpha: FindBlendOne, DestBlendAlpha: FindBlendInvSrcAlpha, BlendOpAlpha: FindBlendOpAdd,
		LogicOp: 200, RenderTargetWriteMask: FindColorWriteEnableAll,
	}
	masked := over
	masked.RenderTargetWriteMask = FindColorWriteEnableRed
	for i, c := range []struct {
		got  any
		want string
	}{
		{FindRGBA8(over), "OverRGBA8"},
		{FindRGBA8FillFadedRect(over), "OverRGBA8FillFadedRect"},
		{PlanesRGBA8FromPlanarRect(PlanesState(over)), "OverRGBA8FromPlanarRect"},
		{FindRGBA8(FindState{}), "IdleRGBA8"},
		{FindRGBA8(masked), ""},
		{FindRGBA8(FindState{RenderTargetWriteMask: 16}), ""},
		{LogicR32Uint(LogicState{LogicOpEnable: true, LogicOp: LogicLogicOpXor, SrcBlend: 99, RenderTargetWriteMask: 15}), "FlipR32Uint"},
		{LogicR32Uint(LogicState{LogicOp: LogicLogicOpXor, SrcBlend: 99, RenderTargetWriteMask: 15}), "KeepR32Uint"},
		{LogicR32Uint(LogicState{LogicOpEnable: true, LogicOp: LogicLogicOpClear, RenderTargetWriteMask: 15}), ""},
		{LogicR32Uint(LogicState{BlendEnable: true, RenderTargetWriteMask: 15}), ""},
	} {
		if got := nameOf(c.got); got != c.want {
			t.Errorf("case %d finds %q, want %q", i, got, c.want)
		}
	}

	// A state that reads no second source needs none, although its neighbour does.
	dst, least := []uint16{0xffff}, pickState{BlendEnable: true, SrcBlend: 99, BlendOp: pickBlendOpMin, RenderTargetWriteMask: 7}
	if pickB5G6R5FromRGBA32FMasked(least)(dst, []float32{1, 0, 0, 1}, nil, [4]float32{}, []byte{255}); dst[0] != 0xf800 {
		t.Errorf("the least of white and red is %#x", dst[0])
	}
}

type writer[E any] interface {
	Reset(blend func([]E, []float32), dst []E, stride, width, height int)
	Put(x, y int, r, g, b, a float32)
	Flush()
}

// oneByOne puts runs, piles and single fragments through w, whose state depends on their order.
func oneByOne[E byte | uint16 | float32](t *test.T, w writer[E], elements int, kernel func([]E, []float32, [4]float32)) {
	rng := rand.New(rand.NewPCG(1, 1))
	blend := func(dst []E, src []float32) { kernel(dst, src, [4]float32{1, 0.9, 0.8, 0.7}) }
	for round := range 200 {
		width, height, longest := 1+rng.IntN(60), 1+rng.IntN(9), 1+rng.IntN(2)*rng.IntN(70)
		stride := elements*width + rng.IntN(3)
		dst := random[E](rng, (height-1)*stride+elements*width, 255)
		want := slices.Clone(dst)
		w.Reset(blend, dst, stride, width, height)
		for range rng.IntN(400) {
			x, y, step := rng.IntN(width+6)-3, rng.IntN(height+2)-1, [...]int{1, 1, 1, 1, 0, maxInt}[rng.IntN(6)]
			for range 1 + rng.IntN(longest) {
				c := random[float32](rng, 4, 1)
				if w.Put(x, y, c[0], c[1], c[2], c[3]); x >= 0 && x < width && y >= 0 && y < height {
					blend(want[y*stride+elements*x:][:elements], c)
				}
				x += step
			}
		}
		if round%2 == 0 {
			w.Flush()
		} else {
			w.Reset(blend, nil, 0, 0, 0)
		}
		if !slices.Equal(dst, want) {
			t.Fatalf("%T, round %d: got %v, want %v", w, round, dst, want)
		}
	}
}

func TestWritersBlendOneByOne(t *test.T) {
	oneByOne[byte](t, new(FragmentsR8), 1, ShadeR8FromRGBA32F)
	oneByOne[byte](t, new(FragmentsRGB8), 3, ShadeRGB8FromRGBA32F)
	oneByOne[uint16](t, new(FragmentsR16F), 1, ShadeR16FFromRGBA32F)
	oneByOne[float32](t, new(FragmentsRGBA32F), 4, ShadeRGBA32F)
}

func TestWritersCallOnceForARunOrABatch(t *test.T) {
	var w FragmentsR8
	var calls []int
	dst := make([]byte, 1000)
	w.Reset(func(row []byte, _ []float32) { calls = append(calls, len(row)) }, dst, 100, 100, 10)
	for i := range 60 {
		w.Put(i%30, i/30, 0, 0, 0, 0)
	}
	w.Flush()
	for i := range 256 {
		w.Put(i/10, i%10, 0, 0, 0, 0)
	}
	if want := []int{30, 30, 1, 1, 254}; !slices.Equal(calls, want) {
		t.Errorf("the calls have %v pixels, want %v", calls, want)
	}
}

func TestWritersLoseNoFragmentInSilence(t *test.T) {
	var zero, lacking, refused FragmentsR8
	dst := []byte{0}
	lacking.Reset(ShineR8FromRGBA32F, dst, 1, 1, 1)
	for want, call := range map[string]func(){
		"FragmentsR8.Reset: the kernel is nil":                       func() { lacking.Reset(nil, dst, 1, 1, 1) },
		"FragmentsR8.Reset: dst (1x2 pixels, stride 1) is too short": func() { refused.Reset(ShineR8FromRGBA32F, dst, 1, 1, 2) },
	} {
		if got := refusal(call); !strings.HasPrefix(got, want) {
			t.Errorf("the panic is %q, want %q", got, want)
		}
	}
	for _, w := range []*FragmentsR8{&zero, &lacking, &refused} {
		w.Put(0, 0, 1, 1, 1, 1)
		if got := refusal(w.Flush); !strings.Contains(got, "before the first Reset") {
			t.Errorf("the panic is %q", got)
		}
	}
	if dst[0] != 0 {
		t.Errorf("the pixel is %d", dst[0])
	}
}

func TestNothingAllocates(t *test.T) {
	w, pix := new(FragmentsR8), make([]byte, 64)
	for name, f := range map[string]func(){
		"a rectangle": func() {
			var atlas, coverage [64]byte // these stay on the stack
			OverRGBA8FillMaskedRect(atlas[:], 16, [4]byte{1, 2, 3, 4}, coverage[:], 4, 2, 2)
			OverRGBA8FadedRect(atlas[:], 16, atlas[8:], 16, 9, 2, 2)
		},
		"a lookup": func() { FindRGBA8(FindState{})(pix, pix) },
		"a writer": func() {
			w.Reset(ShineR8FromRGBA32F, pix, 8, 8, 8)
			for i := range 300 {
				w.Put(i%9, i%7, 0, 0, 0, 0)
			}
		},
	} {
		if n := test.AllocsPerRun(3, f); n != 0 {
			t.Errorf("%s allocates %v times", name, n)
		}
	}
}
