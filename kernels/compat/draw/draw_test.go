package draw

import (
	"bytes"
	"fmt"
	"image"
	"image/color"
	"image/draw"
	"math"
	"testing"

	"github.com/blendgen/blendgen/internal/crosscheck"
	"github.com/blendgen/blendgen/internal/imagetest"
	"github.com/blendgen/blendgen/internal/layout"
	"github.com/blendgen/blendgen/kernels/internal/compose"
	"github.com/blendgen/blendgen/kernels/internal/dispatch"
	"github.com/blendgen/blendgen/kernels/internal/gopix"
	"github.com/blendgen/blendgen/kernels/internal/picture"
)

// scene is the arguments of DrawMask.
type scene struct {
	pix       []byte // holds dst
	dst       Image
	r         image.Rectangle
	src, mask image.Image
	sp, mp    image.Point
	op        Op
	served    bool // a kernel must draw it, unless it is small
}

func (s scene) String() string {
	return fmt.Sprintf("op %d, dst %T%v, r %v, src %T at %v, mask %T at %v", s.op, s.dst, s.dst.Bounds(), s.r, s.src, s.sp, s.mask, s.mp)
}

// compare makes a scene twice, and draws it here and in image/draw. Both must leave the
// same bytes, and both or neither must panic. It reports whether the call was handed over.
func compare(t *testing.T, name any, makeScene func() scene) (handedOver bool) {
	t.Helper()
	got, want := makeScene(), makeScene()
	defer func() { compose.Standard = draw.DrawMask }()
	compose.Standard = func(dst Image, r image.Rectangle, src image.Image, sp image.Point, mask image.Image, mp image.Point, op Op) {
		handedOver = true
		draw.DrawMask(dst, r, src, sp, mask, mp, op)
	}
	gotPanic := crosscheck.Faults(func() {
		if got.mask == nil {
			Draw(got.dst, got.r, got.src, got.sp, got.op)
		} else {
			DrawMask(got.dst, got.r, got.src, got.sp, got.mask, got.mp, got.op)
		}
	})
	if small := got.r.Dx()*got.r.Dy() <= 60 || got.r.Dx() == 1; got.served && !small && dispatch.Vector() && handedOver {
		t.Fatalf("%v: %v: goes to image/draw", name, got)
	}
	wantPanic := crosscheck.Faults(func() { draw.DrawMask(want.dst, want.r, want.src, want.sp, want.mask, want.mp, want.op) })
	if fmt.Sprint(gotPanic) != fmt.Sprint(wantPanic) {
		t.Fatalf("%v: %v: the panic is %v, want %v", name, got, gotPanic, wantPanic)
	}
	if i := 0; !bytes.Equal(got.pix, want.pix) {
		for got.pix[i] == want.pix[i] {
			i++
		}
		t.Fatalf("%v: %v: byte %d is %d, want %d", name, got, i, got.pix[i], want.pix[i])
	}
	return handedOver
}

func onEachISA(t *testing.T, test func(t *testing.T)) {
	defer func(best int) { dispatch.ISA = best }(dispatch.ISA)
	for isa, name := range dispatch.Names {
		if dispatch.Runs(isa) {
			dispatch.ISA = isa
			t.Run(name, test)
		}
	}
}

var kinds = imagetest.Kinds()

// targets is how many of the kinds, from the first, have kernels that draw onto them.
const targets = 8

func target(kind int, r image.Rectangle, memory imagetest.Memory) scene {
	c := scene{r: r, sp: r.Min, mp: r.Min, served: true}
	c.dst = kinds[kind].New(r, func(n int) []byte { c.pix = memory(n); return c.pix }).(Image)
	return c
}

func randomScene(seed uint64) scene {
	rng := crosscheck.Rand(seed)
	memory := imagetest.Edgy(rng)
	size := image.Pt(1+rng.IntN(70), 1+rng.IntN(9))
	switch rng.IntN(200) {
	case 0:
		size = image.Pt(17000, 2) // more than one call of a kernel may take
	case 1, 2:
		size = image.Pt(150+rng.IntN(9), 120)
	case 3, 4, 5, 6:
		size.X += 1100
	}
	whole := image.Rectangle{Max: size}.Add(image.Pt(rng.IntN(17)-8, rng.IntN(9)-4))
	near := func(p image.Point) image.Point { return p.Add(image.Pt(rng.IntN(7)-3, rng.IntN(5)-2)) }
	part := func() image.Rectangle {
		if rng.IntN(2) == 0 {
			return whole
		}
		return image.Rectangle{near(whole.Min), near(whole.Max)}
	}

	c := target(rng.IntN([]int{2, targets}[rng.IntN(2)]), whole, memory)
	canvas := c.dst
	c.dst, c.r, c.sp, c.mp, c.op = imagetest.Part(canvas, part()).(Image), part(), near(whole.Min), near(whole.Min), Op(rng.IntN(2))
	input := func() image.Image {
		switch rng.IntN(24) {
		case 0, 1:
			c.served = false
			return c.dst
		case 2:
			c.served = false
			return imagetest.Part(canvas, part())
		case 3: // the target's memory as any type, at other coordinates
			c.served = false
			return crosscheck.Pick(rng, kinds).New(whole.Add(near(image.Point{})), func(n int) []byte {
				if n > len(c.pix) {
					return memory(n)
				}
				return c.pix[:n]
			})
		case 4:
			c.served = false
			return imagetest.Foreign{Image: crosscheck.Pick(rng, kinds).New(whole, memory)}
		case 5, 6, 7, 8, 9, 10:
			return imagetest.Named(crosscheck.Pick(rng, []string{"RGBA", "NRGBA", "Alpha", "Uniform"})).New(whole, memory)
		}
		return imagetest.Part(crosscheck.Pick(rng, kinds).New(whole, memory), part())
	}
	if c.src = input(); rng.IntN(3) > 0 {
		if c.mask = input(); rng.IntN(4) == 0 {
			opacity := memory(1)[0]
			c.mask, c.served = picture.NewFaded(c.mask, opacity), c.served && (opacity < 255 || c.op == Over)
		}
	}
	return c
}

func TestRandomCallsEqualImageDraw(t *testing.T) {
	seeds := uint64(2500)
	switch {
	case testing.Short():
		seeds = 500
	case crosscheck.Exhaustive():
		seeds = 100_000
	}
	onEachISA(t, func(t *testing.T) {
		for seed := range seeds {
			compare(t, seed, func() scene { return randomScene(seed) })
		}
	})
}

// Each plane ends at a page that faults.
func TestEveryCombinationStaysInBounds(t *testing.T) {
	var arenas [12][]byte
	for i := range arenas {
		arenas[i] = crosscheck.Guarded()
	}
	onEachISA(t, func(t *testing.T) {
		seed := uint64(0)
		for _, src := range kinds {
			for _, mask := range append([]imagetest.Kind{{}}, kinds...) {
				for range 3 {
					seed++
					variant := int(seed * 7 % (2 * targets)) // the inputs are fetched alike for every target
					compare(t, seed, func() scene {
						rng, free := crosscheck.Rand(seed), arenas[:]
						guarded := func(n int) []byte {
							pix := free[0][len(free[0])-n:]
							free = free[1:]
							copy(pix, imagetest.Edgy(rng)(n))
							return pix
						}
						r := image.Rect(rng.IntN(4), rng.IntN(2), 25+rng.IntN(40), 4)
						c := target(variant/2, r, imagetest.Edgy(rng))
						if c.op, c.src = Op(variant%2), src.New(r, guarded); mask.New != nil {
							c.mask = mask.New(r, guarded)
						}
						return c
					})
				}
			}
		}
	})
}

// table returns pixels in which every colour meets every alpha.
func table(n int) []byte {
	pix := make([]byte, n)
	for i := range n / 4 {
		pix[4*i], pix[4*i+1], pix[4*i+2], pix[4*i+3] = byte(i), byte(i*7+i>>8), ^byte(i), byte(i>>8)
	}
	return pix
}

func TestEveryColorWithEveryAlpha(t *testing.T) {
	r := image.Rect(0, 0, 256, 256)
	onEachISA(t, func(t *testing.T) {
		for name, variants := range map[string]int{"RGBA": 2 * targets, "NRGBA": 4, "CMYK": 4} {
			for variant := range variants {
				compare(t, name, func() scene {
					c := target(variant/2, r, imagetest.Noise(crosscheck.Rand(1)))
					c.op, c.src = Op(variant%2), imagetest.Named(name).New(r, table)
					return c
				})
			}
		}
	})
}

func TestEveryInkThroughEveryCoverage(t *testing.T) {
	onEachISA(t, func(t *testing.T) {
		for ink := 0; ink < 256; ink += 3 {
			compare(t, ink, func() scene {
				c := target(0, image.Rect(0, 0, 256, 256), table)
				mask := image.NewAlpha(c.r)
				for i := range mask.Pix {
					mask.Pix[i] = byte(i >> 8)
				}
				c.src, c.mask = image.NewUniform(color.RGBA{byte(ink), byte(ink + 1), byte(ink + 2), 255}), mask
				return c
			})
		}
	})
}

func TestScrollingIsServed(t *testing.T) {
	onEachISA(t, func(t *testing.T) {
		for i, size := range []image.Point{{9, 8}, {300, 9}, {2100, 3}} {
			for step := range 9 * targets {
				compare(t, size, func() scene {
					c := target(step/9, image.Rectangle{Max: size}, imagetest.Edgy(crosscheck.Rand(uint64(i))))
					c.src, c.sp = c.dst, image.Pt(step%3-1, step/3%3-1)
					return c
				})
			}
		}
	})
}

// image/draw reads such a mask as it goes, so what it has drawn decides what it draws next.
func TestMasksInTheTargetEqualImageDraw(t *testing.T) {
	onEachISA(t, func(t *testing.T) {
		for i, size := range []image.Point{{9, 5}, {300, 70}} {
			for step := range 9 * 2 * 3 {
				compare(t, step, func() scene {
					memory, r := imagetest.Noise(crosscheck.Rand(uint64(i))), image.Rectangle{Max: size}
					c := target(0, r, memory)
					c.src = []image.Image{image.White, imagetest.Named("RGBA").New(r, memory), imagetest.Named("YCbCr420").New(r, memory)}[step/18]
					c.mask = []image.Image{c.dst, (*image.Alpha)(c.dst.(*image.RGBA))}[step/9%2]
					c.mp, c.served = image.Pt(step%3-1, step/3%3-1), false
					return c
				})
			}
		}
	})
}

// loud is a colour whose channels exceed 16 bits.
type loud struct{}

func (loud) RGBA() (r, g, b, a uint32) { return 0x12345, 0xffffffff, 7, 0x18000 }

func TestOddArgumentsEqualImageDraw(t *testing.T) {
	r := image.Rect(0, 0, 40, 8)
	paletted := func(edit func(p *image.Paletted)) func(imagetest.Memory) image.Image {
		return func(memory imagetest.Memory) image.Image {
			p := imagetest.Named("Paletted5").New(r, memory).(*image.Paletted)
			edit(p)
			return p
		}
	}
	video := func(edit func(p *image.NYCbCrA)) func(imagetest.Memory) image.Image {
		return func(memory imagetest.Memory) image.Image {
			p := imagetest.Named("NYCbCrA420").New(r, memory).(*image.NYCbCrA)
			edit(p)
			return p
		}
	}
	strided := func(stride, bytes int) func(imagetest.Memory) image.Image {
		return func(memory imagetest.Memory) image.Image {
			return &image.RGBA{Pix: memory(bytes), Stride: stride, Rect: r}
		}
	}
	odd := map[string]func(imagetest.Memory) image.Image{
		"an index beyond the palette": paletted(func(p *image.Paletted) { p.Pix[99] = 5 }),
		"the same in the last pixel":  paletted(func(p *image.Paletted) { p.Rect.Max.X--; p.Pix[len(p.Pix)-2] = 255 }),
		"no palette":                  paletted(func(p *image.Paletted) { p.Palette = nil }),
		"an unused nil colour":        paletted(func(p *image.Paletted) { p.Palette = append(p.Palette, nil) }),
		"a nil colour":                paletted(func(p *image.Paletted) { p.Palette[3] = nil }),
		"a long palette":              paletted(func(p *image.Paletted) { p.Palette = append(p.Palette, make(color.Palette, 400)...) }),
		"a loud palette":              paletted(func(p *image.Paletted) { p.Palette[1] = loud{} }),
		"a loud colour":               func(imagetest.Memory) image.Image { return image.NewUniform(loud{}) },
		"short chroma":                video(func(p *image.NYCbCrA) { p.Cr = p.Cr[:len(p.Cr)-1] }),
		"short alpha":                 video(func(p *image.NYCbCrA) { p.A = p.A[:len(p.A)-1] }),
		"an unknown ratio":            video(func(p *image.NYCbCrA) { p.SubsampleRatio = 9 }),
		"a stride of 0":               strided(0, 160),
		"rows that overlap":           strided(12, 400),
		"a negative stride":           strided(-160, 1280),
		"a stride that overflows":     strided(math.MaxInt/2+1, 1280),
		"short pixels":                strided(160, 1279),
	}
	onEachISA(t, func(t *testing.T) {
		for name, makeImage := range odd {
			for variant := range 20 {
				compare(t, name, func() scene {
					memory := imagetest.Noise(crosscheck.Rand(1))
					c, img := target(variant%2, r, memory), makeImage(memory)
					c.op, c.src, c.served = Op(variant/2%2), kinds[0].New(r, memory), false
					switch rgba, ok := img.(*image.RGBA); {
					case variant < 4:
						c.src = img
					case variant < 8:
						c.mask = img
					case variant >= 16:
						c.mask = picture.NewFaded(img, 99)
					case variant >= 12:
						c.src, c.mask = img, picture.NewFaded(c.src, 99)
					case ok:
						c.dst, c.pix = rgba, rgba.Pix
					default:
						c.op = 2
					}
					return c
				})
			}
		}
	})
}

func FuzzDrawMask(f *testing.F) {
	f.Add(uint64(1), 0, 0, 9, 9, 1, 0, 0, 1, []byte{10, 20, 30, 40})
	f.Add(uint64(3), math.MinInt, 0, math.MaxInt, 5, math.MinInt+2, 0, math.MinInt, 0, []byte{})
	f.Fuzz(func(t *testing.T, seed uint64, x0, y0, x1, y1, sx, sy, mx, my int, pix []byte) {
		compare(t, seed, func() scene {
			c := randomScene(seed)
			copy(c.pix, pix)
			c.r, c.sp, c.mp, c.served = image.Rectangle{image.Pt(x0, y0), image.Pt(x1, y1)}, image.Pt(sx, sy), image.Pt(mx, my), false
			return c
		})
	})
}

func TestNothingAllocates(t *testing.T) {
	if !dispatch.Vector() {
		t.Skip("image/draw does the work")
	}
	memory := imagetest.Noise(crosscheck.Rand(1))
	for _, r := range []image.Rectangle{image.Rect(1, 1, 5, 5), image.Rect(0, 0, 300, 20)} {
		for i, kind := range kinds {
			dst, img := target(i%targets, r, memory).dst, kind.New(r, memory)
			faded := picture.NewFaded(img, 99)
			if allocs := testing.AllocsPerRun(2, func() {
				Draw(dst, r, img, r.Min, Over)
				DrawMask(dst, r, img, r.Min, img, r.Min, Src)
				DrawMask(dst, r, dst, image.Point{}, img, r.Min, Over)
				DrawMask(dst, r, img, r.Min, faded, r.Min, Over)
			}); allocs != 0 {
				t.Errorf("%s%v onto %T: %v allocations", kind.Name, r, dst, allocs)
			}
		}
	}
}

// The weighted sum of an ill-formed colour can be 2³² − 1, whose quotient is 65537.
func TestTheLargestSum(t *testing.T) {
	r := image.Rect(0, 0, 70, 1)
	onEachISA(t, func(t *testing.T) {
		for kind := range targets {
			compare(t, kind, func() scene {
				// A white target has the weight 65535 − 253, and 65535·(65282 + 255) is 2³² − 1.
				c := target(kind, r, func(n int) []byte { return bytes.Repeat([]byte{255}, n) })
				c.src, c.mask = image.NewUniform(color.RGBA64{255, 255, 255, 253}), image.Opaque
				return c
			})
		}
	})
}

func TestSmallCallsGoWhereTheyAreQuicker(t *testing.T) {
	if !dispatch.Vector() {
		t.Skip("image/draw does the work")
	}
	for _, c := range []struct {
		target        int
		src           string
		op            Op
		width, height int
		handedOver    bool
	}{
		{0, "RGBA", Over, 1, 1, true}, {0, "RGBA", Over, 2, 2, false}, {1, "RGBA", Over, 1, 1, false},
		{0, "RGBA", Src, 1, 1, true}, {6, "RGBA", Src, 99, 1, false},
		{0, "Gray", Over, 2, 2, true}, {0, "Gray", Over, 4, 4, false}, {6, "RGBA", Over, 2, 2, true}, {6, "RGBA", Over, 3, 3, false},
		{0, "YCbCr420", Over, 4, 4, true}, {0, "YCbCr420", Over, 1, 50, true}, {0, "YCbCr420", Over, 6, 6, false}, {1, "YCbCr420", Over, 4, 4, false},
		{0, "Paletted", Over, 4, 4, true}, {0, "Paletted", Over, 1, 99, true}, {0, "Paletted", Over, 6, 6, false},
	} {
		if handedOver := compare(t, c, func() scene {
			memory := imagetest.Noise(crosscheck.Rand(1))
			s := target(c.target, image.Rect(0, 0, c.width, c.height), memory)
			s.src, s.op = imagetest.Named(c.src).New(s.r, memory), c.op
			return s
		}); handedOver != c.handedOver {
			t.Errorf("%+v: handed over: %v", c, handedOver)
		}
	}
}

func TestBlankRowsOfNarrowGlyphsAreSkipped(t *testing.T) {
	if !dispatch.Vector() {
		t.Skip("image/draw does the work")
	}
	calls := crosscheck.Watch(t, &gopix.Draw[layout.RGBA][Over][layout.Solid][layout.Alpha])
	for width := 1; width <= 8; width++ {
		for _, op := range []Op{Over, Src} {
			compare(t, width, func() scene {
				c, mask := target(0, image.Rect(0, 0, width, 13), imagetest.Noise(crosscheck.Rand(1))), image.NewAlpha(image.Rect(0, 0, 9, 13))
				mask.Pix[mask.PixOffset(0, 4)], mask.Pix[mask.PixOffset(width-1, 9)], mask.Pix[mask.PixOffset(width, 1)] = 255, 1, 255
				c.src, c.mask, c.op = image.NewUniform(color.NRGBA{9, 80, 200, 128}), mask, op
				return c
			})
		}
	}
	if got, want := fmt.Sprint(*calls), "[(1,6) (2,6) (3,6) (4,6) (5,6) (6,6) (7,6) (8,13)]"; got != want {
		t.Errorf("the kernel drew %s, want %s", got, want)
	}
}

// Such a palette has its own conversion, of every colour or of those in use.
func TestPalettesOfGIFs(t *testing.T) {
	onEachISA(t, func(t *testing.T) {
		for _, side := range []int{9, 20} {
			for kind := range targets {
				compare(t, kind, func() scene {
					memory := imagetest.Noise(crosscheck.Rand(1))
					c := target(kind, image.Rect(0, 0, side, side), memory)
					gif := imagetest.Named("Paletted").New(c.r, memory).(*image.Paletted)
					for i, entry := range gif.Palette {
						gif.Palette[i] = color.RGBAModel.Convert(entry)
					}
					c.src, c.op = gif, Op(side%2)
					return c
				})
			}
		}
	})
}

func TestGreyOntoGreyHasItsOwnKernel(t *testing.T) {
	onEachISA(t, func(t *testing.T) {
		for _, op := range []Op{Over, Src} {
			for _, width := range []int{13, 32, 67, 255} {
				for _, onItself := range []bool{false, true} {
					r := image.Rect(0, 0, width+2, 9)
					makeScene := func() scene {
						memory := imagetest.Edgy(crosscheck.Rand(uint64(width)))
						dst := imagetest.Named("Gray").New(r, memory).(*image.Gray)
						c := scene{pix: dst.Pix, dst: dst, r: r.Inset(1), src: dst, mask: imagetest.Named("Alpha").New(r, memory), op: op, served: true}
						if !onItself {
							c.src = imagetest.Named("Gray").New(r, memory)
						}
						return c
					}
					compare(t, width, makeScene)
				}
			}
			if dispatch.Vector() {
				r := image.Rect(0, 0, 64, 2)
				calls := crosscheck.Watch(t, &gopix.Draw[layout.Gray][op][layout.Gray][layout.Alpha])
				if DrawMask(image.NewGray(r), r, image.NewGray(r), r.Min, image.NewAlpha(r), r.Min, op); len(*calls) != 1 {
					t.Errorf("op %d calls its kernel %d times", op, len(*calls))
				}
			}
		}
	})
}
