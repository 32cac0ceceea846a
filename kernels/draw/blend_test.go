package draw

import (
	"bytes"
	"encoding/binary"
	"fmt"
	"image"
	"image/color"
	"math"
	"reflect"
	"regexp"
	"strings"
	"testing"

	"github.com/blendgen/blendgen/internal/crosscheck"
	"github.com/blendgen/blendgen/internal/imagetest"
	"github.com/blendgen/blendgen/internal/layout"
	"github.com/blendgen/blendgen/kernels/internal/dispatch"
	"github.com/blendgen/blendgen/kernels/internal/gopix"
	"github.com/blendgen/blendgen/kernels/internal/picture"
	"github.com/blendgen/blendgen/spec"
	"github.com/blendgen/blendgen/spec/reference"
)

// layer is the arguments of one call of BlendMask. Its mask is still to be faded.
type layer struct {
	scene
	mode    spec.Mode
	opacity uint8
}

// randomLayer gives inputs that share memory with dst a copy of it if detached is set.
func randomLayer(seed uint64, detached bool) layer {
	rng := crosscheck.Rand(seed)
	memory, whole := imagetest.Edgy(rng), image.Rect(-3, -2, 1+rng.IntN(40), 1+rng.IntN(6))
	if rng.IntN(150) == 0 {
		whole.Max = image.Pt(130, 90) // several bands
	}
	point := func() image.Point { return image.Pt(rng.IntN(7)-5, rng.IntN(5)-3) }
	l := layer{mode: crosscheck.Composite(rng, crosscheck.Pick(rng, spec.Modes())).Mode, opacity: crosscheck.Pick(rng, []uint8{255, 255, 0, uint8(rng.Uint32())})}
	l.canvas, l.r, l.sp, l.mp = randomRGBA(rng, whole), whole.Add(point()), point(), point()
	shared := *l.canvas
	if detached {
		shared.Pix = bytes.Clone(shared.Pix)
	}
	if l.dst = l.canvas; rng.IntN(2) == 0 {
		l.dst = (*image.NRGBA)(l.canvas)
	}
	input := func() image.Image {
		img := crosscheck.Pick(rng, imagetest.Kinds()).New(whole, memory)
		if p, ok := img.(*image.Paletted); ok { // as a PNG has them
			for i := range p.Palette {
				p.Palette[i] = color.NRGBAModel.Convert(p.Palette[i])
			}
		}
		return crosscheck.Pick(rng, []image.Image{img, img, img, img, &shared, (*image.Gray)(&shared), (*image.Alpha)(&shared),
			imagetest.Foreign{Image: &shared}, imagetest.Foreign{Image: (*image.NRGBA)(&shared)}})
	}
	if l.src = input(); rng.IntN(3) > 0 {
		l.mask = input()
	}
	return l
}

// channels returns those of c as its type stores them.
func channels(c color.Color) (wide color.RGBA64, straight bool) {
	switch c := c.(type) {
	case color.NRGBA:
		wide, _ = channels(color.RGBA(c))
		return wide, true
	case color.NRGBA64:
		return color.RGBA64(c), true
	case color.NYCbCrA:
		wide, _ = channels(c.YCbCr)
		wide.A = uint16(c.A) * widen
		return wide, true
	}
	return color.RGBA64Model.Convert(c).(color.RGBA64), false
}

// coverage returns what a mask's alpha comes to in 8 bits.
func (l layer) coverage(alpha uint32) byte {
	return byte(math.Round(math.Round(float64(alpha)/widen) * float64(l.opacity) / 255))
}

// eachPixel visits what clipping leaves of l.
func (l layer) eachPixel(visit func(p image.Point, src color.Color, mask uint32)) {
	for y := l.r.Min.Y; y < l.r.Max.Y; y++ {
		for x := l.r.Min.X; x < l.r.Max.X; x++ {
			p, alpha := image.Pt(x, y), uint32(math.MaxUint16)
			sp, mp := p.Sub(l.r.Min).Add(l.sp), p.Sub(l.r.Min).Add(l.mp)
			if !p.In(l.dst.Bounds()) || !sp.In(l.src.Bounds()) || l.mask != nil && !mp.In(l.mask.Bounds()) {
				continue
			}
			if l.mask != nil {
				switch c := l.mask.At(mp.X, mp.Y); c.(type) {
				case color.Gray, color.Gray16:
					alpha, _, _, _ = c.RGBA()
				default:
					_, _, _, alpha = c.RGBA()
				}
			}
			visit(p, l.src.At(sp.X, sp.Y), alpha)
		}
	}
}

func (l layer) blend() {
	switch {
	case l.opacity != 255:
		BlendMask(l.dst, l.r, l.src, l.sp, Faded(l.mask, l.opacity), l.mp, l.mode)
	case l.mask != nil:
		BlendMask(l.dst, l.r, l.src, l.sp, l.mask, l.mp, l.mode)
	default:
		Blend(l.dst, l.r, l.src, l.sp, l.mode)
	}
}

// compositors returns a function that makes each reference once.
func compositors(t *testing.T, f spec.Format) func(spec.Composite) *reference.Compositor {
	made := map[spec.Composite]*reference.Compositor{}
	return func(c spec.Composite) *reference.Compositor {
		if made[c] == nil {
			var err error
			if made[c], err = reference.NewCompositor(c, f, f); err != nil {
				t.Fatal(err)
			}
		}
		return made[c]
	}
}

func TestBlendEqualsTheReference(t *testing.T) {
	compositor := compositors(t, spec.RGBA8)
	for seed := range scenes() / 2 {
		got, want := randomLayer(seed, false), randomLayer(seed, true)
		got.blend()
		_, straightTarget := want.dst.(*image.NRGBA)
		want.eachPixel(func(p image.Point, src color.Color, mask uint32) {
			c, straight := channels(src)
			if !straight && picture.NarrowFormOf(want.src, straightTarget) == picture.Straight {
				c.R, c.G, c.B, straight = min(c.R, c.A), min(c.G, c.A), min(c.B, c.A), true
				c, _ = channels(color.NRGBA64Model.Convert(c))
			}
			compositor(spec.Composite{Mode: want.mode, StraightSource: straight, StraightTarget: straightTarget}).Pixel(
				want.canvas.Pix[want.canvas.PixOffset(p.X, p.Y):], []byte{byte(c.R >> 8), byte(c.G >> 8), byte(c.B >> 8), byte(c.A >> 8)}, want.coverage(mask))
		})
		if !bytes.Equal(got.canvas.Pix, want.canvas.Pix) {
			t.Fatalf("seed %d: %v at opacity %d: %v: differs from the reference", seed, got.mode, got.opacity, got.scene)
		}
	}
}

func TestBlendKeeps16BitsOnOtherTargets(t *testing.T) {
	compositor := compositors(t, spec.RGBA16)
	pixel := func(c color.RGBA64) []byte {
		b, _ := binary.Append(nil, binary.NativeEndian, c)
		return b
	}
	for seed := range scenes() / 10 {
		l, kind := randomLayer(seed, true), imagetest.Named([]string{"RGBA64", "NRGBA64"}[seed%2])
		before := kind.New(l.canvas.Rect, imagetest.Noise(crosscheck.Rand(seed)))
		l.dst = kind.New(l.canvas.Rect, imagetest.Noise(crosscheck.Rand(seed))).(Image)
		l.blend()
		l.eachPixel(func(p image.Point, src color.Color, mask uint32) {
			coverage := l.coverage(mask)
			if deep := mask * uint32(l.opacity) / 255; picture.Deep(l.mask) {
				if coverage = byte(deep); deep%widen != 0 { // the reference takes only bytes
					return
				}
			}
			s, straightSource := channels(src)
			d, straightTarget := channels(before.At(p.X, p.Y))
			want := pixel(d)
			compositor(spec.Composite{Mode: l.mode, StraightSource: straightSource, StraightTarget: straightTarget}).Pixel(want, pixel(s), coverage)
			if got, _ := channels(l.dst.At(p.X, p.Y)); !bytes.Equal(pixel(got), want) {
				t.Fatalf("seed %d: %v: %v: pixel %v is %v, want %v", seed, l.mode, l.scene, p, pixel(got), want)
			}
		})
	}
}

// holding returns images of one pixel that give c in each way: img, a Uniform, a palette and a foreign type.
func holding(c color.Color, img Image) []image.Image {
	img.Set(0, 0, c)
	return []image.Image{img, image.NewUniform(c), image.NewPaletted(img.Bounds(), color.Palette{c}), imagetest.Foreign{Image: img}}
}

func TestAFaintColorIsDividedBeforeItIsNarrowed(t *testing.T) {
	r := image.Rect(0, 0, 1, 1)
	for _, src := range holding(color.RGBA64{1279, 640, 256, 1280}, image.NewRGBA64(r)) {
		for _, mode := range []spec.Mode{spec.ModeSourceOver, spec.ModeMultiply, spec.ModePlus} {
			dst := image.NewNRGBA(r)
			if Blend(dst, r, src, r.Min, mode); !bytes.Equal(dst.Pix, []byte{255, 127, 51, 5}) {
				t.Errorf("%v from a %T gives %v", mode, src, dst.Pix)
			}
		}
	}
}

func TestAGreyMaskCoversByItsGrey(t *testing.T) {
	r := image.Rect(0, 0, 1, 1)
	for _, mask := range append(holding(color.Gray{Y: 100}, image.NewGray(r)), holding(color.Gray16{Y: 100 * widen}, image.NewGray16(r))...) {
		for name, c := range map[string]struct {
			draw func(dst Image)
			want uint32
		}{
			"BlendMask":           {func(dst Image) { BlendMask(dst, r, image.White, r.Min, mask, r.Min, spec.ModeSourceOver) }, 100},
			"BlendMask and Faded": {func(dst Image) { BlendMask(dst, r, image.White, r.Min, Faded(mask, 51), r.Min, spec.ModeSourceOver) }, 20},
			"DrawMask and Faded":  {func(dst Image) { DrawMask(dst, r, image.White, r.Min, Faded(mask, 51), r.Min, Over) }, 20},
			"DrawMask":            {func(dst Image) { DrawMask(dst, r, image.White, r.Min, mask, r.Min, Over) }, 255},
		} {
			for _, dst := range []Image{image.NewRGBA(r), image.NewNRGBA(r), image.NewRGBA64(r)} {
				c.draw(dst)
				if _, _, _, got := dst.At(0, 0).RGBA(); got != c.want*widen {
					t.Errorf("%s through a %T onto a %T gives an alpha of %#x, want %#x", name, mask, dst, got, c.want*widen)
				}
			}
		}
	}
}

func TestA16BitMaskKeepsEveryLevel(t *testing.T) {
	r := image.Rect(0, 0, 256, 256)
	ramp, colors := image.NewAlpha16(r), image.NewNRGBA64(r)
	for level := range 1 << 16 {
		binary.BigEndian.PutUint16(ramp.Pix[2*level:], uint16(level))
		binary.BigEndian.PutUint16(colors.Pix[8*level+6:], uint16(level))
	}
	check := func(name string, dst Image, level func(i int) int) {
		for i := range 1 << 16 {
			got, straight := channels(dst.At(i%256, i/256))
			if straight {
				got.R = got.A
			}
			if int(got.R) != level(i) {
				t.Fatalf("%s onto a %T: pixel %d is %d, want %d", name, dst, i, got.R, level(i))
			}
		}
	}
	for _, mask := range []image.Image{ramp, (*image.Gray16)(ramp), colors} {
		for _, dst := range []Image{image.NewRGBA64(r), image.NewNRGBA64(r), image.NewGray16(r), image.NewAlpha16(r), methodsOnly{image.NewRGBA64(r)}} {
			BlendMask(dst, r, image.White, r.Min, mask, r.Min, spec.ModeSourceOver)
			check(fmt.Sprintf("a %T", mask), dst, func(i int) int { return i })
		}
		blended, drawn := image.NewRGBA64(r), image.NewRGBA64(r)
		BlendMask(blended, r, image.White, r.Min, Faded(mask, 85), r.Min, spec.ModeScreen)
		check("BlendMask and Faded", blended, func(i int) int { return i / 3 })
		DrawMask(drawn, r, image.White, r.Min, Faded(mask, 85), r.Min, Over)
		check("DrawMask and Faded", drawn, func(i int) int { return i / 3 })
	}
	dst := image.NewRGBA64(r)
	BlendMask(dst, r, image.White, r.Min, image.NewUniform(color.Alpha16{A: 1000}), r.Min, spec.ModeSourceOver)
	check("a Uniform", dst, func(int) int { return 1000 })
}

func TestANilPointerForAMaskIsNamed(t *testing.T) {
	var mask *image.Alpha
	dst := image.NewRGBA(image.Rect(0, 0, 1, 1))
	for _, call := range []func(){
		func() { Faded(mask, 9) },
		func() { Faded((*image.Paletted)(nil), 9) },
		func() { BlendMask(dst, dst.Rect, dst, image.Point{}, mask, image.Point{}, spec.ModeHue) },
	} {
		if fault := crosscheck.Faults(call); !regexp.MustCompile(`the mask is a nil \*image.(Alpha|Paletted):`).MatchString(fmt.Sprint(fault)) {
			t.Errorf("the panic is %v", fault)
		}
	}
}

func TestBlendTakesAMixedPalette(t *testing.T) {
	r := image.Rect(0, 0, 3, 1)
	src := &image.Paletted{Pix: []byte{0, 1, 2}, Stride: 3, Rect: r, Palette: color.Palette{color.RGBA{1, 2, 3, 255}, color.NRGBA{200, 100, 0, 51}, color.RGBA{51, 17, 0, 51}}}
	dst := image.NewNRGBA(r)
	Blend(dst, r, src, r.Min, spec.ModeSourceOver)
	if want := []byte{1, 2, 3, 255, 200, 100, 0, 51, 255, 85, 0, 51}; !bytes.Equal(dst.Pix, want) {
		t.Errorf("got %v, want %v", dst.Pix, want)
	}
}

func TestAColorAboveItsAlphaStraightensToWhite(t *testing.T) {
	r := image.Rect(0, 0, 1, 1)
	src := &image.Paletted{Pix: []byte{0}, Stride: 1, Rect: r, Palette: color.Palette{color.RGBA{60, 70, 80, 51}, color.NRGBA{}}}
	dst := image.NewNRGBA(r)
	Blend(dst, r, src, r.Min, spec.ModeSourceOver)
	if want := []byte{255, 255, 255, 51}; !bytes.Equal(dst.Pix, want) {
		t.Errorf("got %v, want %v", dst.Pix, want)
	}
}

func TestBlendRefusesAnUnknownMode(t *testing.T) {
	dst := image.NewRGBA(image.Rect(0, 0, 1, 1))
	if fault := crosscheck.Faults(func() { Blend(dst, dst.Rect, image.White, image.Point{}, 255) }); !strings.Contains(fmt.Sprint(fault), "255") || dst.Pix[0] != 0 {
		t.Errorf("the panic is %v, and dst is %v", fault, dst.Pix)
	}
}

func TestFadedIsTheAlphaImageOfItsPixels(t *testing.T) {
	for seed := range scenes() / 5 {
		got, want := randomLayer(seed, false), randomLayer(seed, true)
		if got.mask == nil {
			continue
		}
		faded, plain := Faded(want.mask, want.opacity), image.NewAlpha(want.mask.Bounds().Intersect(image.Rect(-9, -9, 150, 100)))
		for i := range plain.Pix {
			x, y := plain.Rect.Min.X+i%plain.Stride, plain.Rect.Min.Y+i/plain.Stride
			plain.Pix[i] = want.coverage(picture.Covering.Of(want.mask.At(x, y)).Alpha())
			if _, _, _, alpha := faded.At(x, y).RGBA(); math.Abs(float64(alpha)/widen-float64(plain.Pix[i])) > 1 || !picture.Deep(want.mask) && alpha != widen*uint32(plain.Pix[i]) {
				t.Fatalf("seed %d: At gives an alpha of %#x where the coverage is %#x", seed, alpha, plain.Pix[i])
			}
		}
		src, op := randomNRGBA(crosscheck.Rand(seed), got.canvas.Rect), Op(seed%2)
		DrawMask(got.dst, got.r, src, got.sp, Faded(Faded(got.mask, 255), got.opacity), got.mp, op)
		DrawMask(want.dst, want.r, src, want.sp, plain, want.mp, op)
		if !bytes.Equal(got.canvas.Pix, want.canvas.Pix) {
			t.Fatalf("seed %d: %v", seed, got.scene)
		}
	}
}

// methodsOnly hides the type of a target.
type methodsOnly struct{ Image }

func TestBlendHasKernelsForEveryPlainTarget(t *testing.T) {
	r := image.Rect(0, 0, 70, 9)
	for name, target := range map[string]layout.Image{
		"RGBA64": layout.RGBA64, "NRGBA64": layout.NRGBA64, "Gray": layout.Gray, "Gray16": layout.Gray16, "Alpha": layout.Alpha, "Alpha16": layout.Alpha16,
	} {
		t.Run(name, func(t *testing.T) {
			for seed := range uint64(100) {
				l := randomLayer(seed, true)
				got, want := imagetest.Named(name).New(r, imagetest.Edgy(crosscheck.Rand(seed))).(Image), imagetest.Named(name).New(r, imagetest.Edgy(crosscheck.Rand(seed))).(Image)
				for _, l.dst = range []Image{got, methodsOnly{want}} {
					l.blend()
				}
				if !reflect.DeepEqual(got, want) {
					t.Fatalf("seed %d: %v: kernels and methods give different pixels", seed, l.scene)
				}
			}
			if dispatch.Vector() {
				dst, src := imagetest.Named(name).New(r, imagetest.Noise(crosscheck.Rand(1))).(Image), image.NewNRGBA(r)
				blend := func() { Blend(dst, r, src, r.Min, spec.ModeMultiply) }
				allocs, stores := testing.AllocsPerRun(3, blend), crosscheck.Watch(t, &gopix.FromRGBA16[target])
				if blend(); allocs != 0 || len(*stores) == 0 {
					t.Errorf("%v allocations and %d calls of the store", allocs, len(*stores))
				}
			}
		})
	}
}

func TestOpacitiesRoundToNearest(t *testing.T) {
	r := image.Rect(0, 0, 1, 1)
	covered := func(mask image.Image) (over, blended uint8) {
		a, b := image.NewRGBA(r), image.NewRGBA(r)
		DrawMask(a, r, image.White, r.Min, mask, r.Min, Over)
		BlendMask(b, r, image.White, r.Min, mask, r.Min, spec.ModeSourceOver)
		return a.Pix[3], b.Pix[3]
	}
	for x := range 1 << 16 {
		alpha16, alpha := image.NewUniform(color.Alpha16{A: uint16(x)}), image.NewUniform(color.Alpha{A: uint8(x)})
		product := math.Round(float64(x&255*(x>>8)) / 255)
		for mask, want := range map[image.Image]float64{alpha16: math.Round(float64(x) / widen), Faded(alpha, uint8(x>>8)): product, Faded(Faded(image.Opaque, uint8(x)), uint8(x>>8)): product} {
			if over, blended := covered(mask); over != uint8(want) || blended != uint8(want) {
				t.Fatalf("%+v covers %d in DrawMask and %d in BlendMask, want %v", mask, over, blended, want)
			}
		}
	}
}
