package kernels

import (
	"image"
	"image/color"
	"image/draw"
	"math/rand/v2"
	"slices"
	"testing"

	"github.com/google/go-cmp/cmp"

	"github.com/blendgen/blendgen/internal/crosscheck"
	"github.com/blendgen/blendgen/internal/imagetest"
	"github.com/blendgen/blendgen/spec"
	"github.com/blendgen/blendgen/spec/reference"
)

var _ draw.Drawer = (*Blender)(nil)

// mirrored is a view of an image that only its At method reveals.
type mirrored struct{ image.Image }

func (m mirrored) At(x, y int) color.Color {
	return m.Image.At(m.Bounds().Min.X+m.Bounds().Max.X-1-x, y)
}

// drawerSource returns an image of some kind, and the pixels that a state should
// see in it.
func drawerSource(rng *rand.Rand, dst *image.RGBA, r image.Rectangle) (src image.Image, seen *image.RGBA) {
	seen = &image.RGBA{Pix: crosscheck.Pixels(rng, spec.RGBA8, r.Dx()*r.Dy()), Stride: 4 * r.Dx(), Rect: r}
	var wide []byte
	for _, channel := range seen.Pix {
		wide = append(wide, channel, byte(rng.Uint32()))
	}
	premultiplied := func(src image.Image) (image.Image, *image.RGBA) {
		seen := image.NewRGBA(src.Bounds())
		draw.Draw(seen, seen.Rect, src, seen.Rect.Min, draw.Src)
		return src, seen
	}
	switch rng.IntN(10) {
	case 0:
		return seen, seen
	case 1:
		return (*image.NRGBA)(seen), seen
	case 2:
		return &image.RGBA64{Pix: wide, Stride: 8 * r.Dx(), Rect: r}, seen
	case 3:
		return &image.NRGBA64{Pix: wide, Stride: 8 * r.Dx(), Rect: r}, seen
	case 4:
		paletted := image.NewPaletted(r, nil)
		for i := range paletted.Pix {
			c := seen.Pix[4*i:]
			paletted.Pix[i], paletted.Palette = byte(i), append(paletted.Palette, color.NRGBA{c[0], c[1], c[2], c[3]})
		}
		return paletted, seen
	case 5:
		c := seen.RGBAAt(r.Min.X, r.Min.Y)
		seen = image.NewRGBA(image.Rect(-40, -40, 40, 40))
		draw.Draw(seen, seen.Rect, image.NewUniform(c), image.Point{}, draw.Src)
		return image.NewUniform(crosscheck.Pick(rng, []color.Color{c, color.NRGBA(c), color.RGBA64Model.Convert(c)})), seen
	case 6:
		// With neutral chroma, each colour channel equals the luma.
		video := image.NewNYCbCrA(r, image.YCbCrSubsampleRatio444)
		for i := range video.Y {
			c := seen.Pix[4*i:]
			c[1], c[2] = c[0], c[0]
			video.Y[i], video.Cb[i], video.Cr[i], video.A[i] = c[0], 128, 128, c[3]
		}
		return video, seen
	case 7:
		return premultiplied(&image.Gray{Pix: wide, Stride: r.Dx(), Rect: r})
	case 8:
		return premultiplied(dst.SubImage(r))
	}
	return premultiplied(mirrored{dst})
}

func TestDrawEqualsTheReference(t *testing.T) {
	onEachISA(t, func(t *testing.T) {
		for seed := range uint64(rounds(2000, 20_000)) {
			rng := crosscheck.Rand(seed)
			point := func() image.Point { return image.Pt(rng.IntN(9)-4, rng.IntN(9)-4) }
			box := func() image.Rectangle { return image.Rect(0, 0, 1+rng.IntN(15), 1+rng.IntN(15)).Add(point()) }
			format := crosscheck.Pick(rng, []spec.Format{spec.RGBA8, spec.RGBA8, spec.RGBA8SRGB, spec.RGBA8Uint})
			state := crosscheck.State(rng, format)
			for state.UsesSrc1() {
				state = crosscheck.State(rng, format)
			}
			parent := image.NewRGBA(image.Rect(-4, -4, 20, 20))
			parent.Pix = crosscheck.Pixels(rng, spec.RGBA8, len(parent.Pix)/4)
			dst, r, sp := parent.SubImage(box()).(*image.RGBA), box(), point()
			src, seen := drawerSource(rng, dst, box())

			want, ref := slices.Clone(parent.Pix), reference.Blender{State: state, Target: format, Source: format, Factor: [4]float32{1, 1, 1, 1}}
			for y := r.Min.Y; y < r.Max.Y; y++ {
				for x := r.Min.X; x < r.Max.X; x++ {
					if from := image.Pt(x, y).Sub(r.Min).Add(sp); image.Pt(x, y).In(dst.Rect) && from.In(seen.Rect) {
						ref.Pixel(want[parent.PixOffset(x, y):], seen.Pix[seen.PixOffset(from.X, from.Y):], nil, 255)
					}
				}
			}
			mustNew(t, state, format, format).Draw(dst, r, src, sp)
			if !slices.Equal(parent.Pix, want) {
				t.Fatalf("seed %d: %v on %v from %T (-want +got):\n%s", seed, state, format, src, cmp.Diff(want, parent.Pix))
			}
		}
	})
}

// seenBy returns the pixel that a state should see for a colour.
func seenBy(c color.Color) []byte {
	r, g, b, a := c.RGBA()
	switch c := c.(type) {
	case color.NRGBA:
		return []byte{c.R, c.G, c.B, c.A}
	case color.NRGBA64:
		r, g, b, a = color.RGBA64(c).RGBA()
	case color.NYCbCrA:
		r, g, b, _ = c.YCbCr.RGBA()
	}
	return []byte{byte(r >> 8), byte(g >> 8), byte(b >> 8), byte(a >> 8)}
}

func TestDrawConvertsEveryType(t *testing.T) {
	onEachISA(t, func(t *testing.T) {
		copier := mustNew(t, mustParse(t, "Copy"), spec.RGBA8, spec.RGBA8)
		for i, kind := range imagetest.Kinds() {
			for _, r := range []image.Rectangle{image.Rect(1, 1, 4, 4), image.Rect(-7, -3, 130, 70), image.Rect(3, 0, 9000, 2)} {
				src, dst := kind.New(r, imagetest.Edgy(crosscheck.Rand(uint64(i)))), image.NewRGBA(r)
				copier.Draw(dst, r, src, r.Min)
				for p := range r.Dx() * r.Dy() {
					if want := seenBy(src.At(r.Min.X+p%r.Dx(), r.Min.Y+p/r.Dx())); !slices.Equal(dst.Pix[4*p:][:4], want) {
						t.Fatalf("%s%v: pixel %d is %v, want %v", kind.Name, r, p, dst.Pix[4*p:][:4], want)
					}
				}
			}
		}
	})
}

func straightOver(t *testing.T) *Blender {
	b, err := NewComposite(spec.Composite{StraightSource: true, StraightTarget: true}, spec.RGBA8)
	if err != nil {
		t.Fatal(err)
	}
	return b
}

func TestDrawKeepsAStraightTargetStraight(t *testing.T) {
	dst, haze := image.NewNRGBA(image.Rect(0, 0, 1, 1)), color.NRGBA{255, 255, 255, 128}
	if straightOver(t).Draw(dst, dst.Rect, image.NewUniform(haze), image.Point{}); dst.NRGBAAt(0, 0) != haze {
		t.Errorf("got %v, want %v", dst.NRGBAAt(0, 0), haze)
	}
}

func TestDrawGivesAModeTheAlphaThatItExpects(t *testing.T) {
	r := image.Rect(0, 0, 1, 1)
	holding := func(c color.Color, img draw.Image) []image.Image {
		img.Set(0, 0, c)
		return []image.Image{img, image.NewUniform(c), image.NewPaletted(r, color.Palette{c}), imagetest.Foreign{Image: img}}
	}
	redAt10 := slices.Concat(
		holding(color.NRGBA{255, 0, 0, 10}, image.NewNRGBA(r)), holding(color.NRGBA64{0xffff, 0, 0, 0x0a0a}, image.NewNRGBA64(r)),
		holding(color.RGBA{10, 0, 0, 10}, image.NewRGBA(r)), holding(color.RGBA64{0x0a0a, 0, 0, 0x0a0a}, image.NewRGBA64(r)))
	faint := slices.Concat(holding(color.NRGBA{255, 127, 51, 5}, image.NewNRGBA(r)), holding(color.RGBA64{1279, 640, 256, 1280}, image.NewRGBA64(r)))
	onEachISA(t, func(t *testing.T) {
		for _, c := range []struct {
			format         spec.Format
			straightTarget bool
			sources        []image.Image
			old, want      [4]byte
		}{
			{spec.RGBA8, false, redAt10, [4]byte{3: 255}, [4]byte{10, 0, 0, 255}},
			{spec.RGBA8, true, redAt10, [4]byte{}, [4]byte{255, 0, 0, 10}},
			{spec.RGBA8, true, faint, [4]byte{}, [4]byte{255, 127, 51, 5}},
			{spec.RGBA8SRGB, false, redAt10[:8], [4]byte{3: 255}, [4]byte{56, 0, 0, 255}}, // 10/255 of the light
		} {
			for _, straightSource := range []bool{false, true} {
				b := mustComposite(t, spec.Composite{StraightSource: straightSource, StraightTarget: c.straightTarget}, c.format, c.format)
				for _, src := range c.sources {
					got := c.old
					var dst draw.Image = &image.RGBA{Pix: got[:], Stride: 4, Rect: r}
					if c.straightTarget {
						dst = &image.NRGBA{Pix: got[:], Stride: 4, Rect: r}
					}
					if b.Draw(dst, r, src, r.Min); got != c.want {
						t.Errorf("%v on %v, from a %T of %#v: got %v, want %v", b.composite, c.format, src, src.At(0, 0), got, c.want)
					}
				}
			}
		}
	})
}

func TestDrawRefusesWhatCannotWork(t *testing.T) {
	r := image.Rect(0, 0, 2, 2)
	dst, over := image.NewRGBA(r), mustParse(t, "SourceOver")
	plain := mustNew(t, over, spec.RGBA8, spec.RGBA8)
	for _, c := range []struct {
		b    *Blender
		dst  draw.Image
		src  image.Image
		want string
	}{
		{plain, (*image.NRGBA)(dst), image.White, "needs an *image.RGBA as dst, not *image.NRGBA: use Blend"},
		{straightOver(t), dst, image.White, "needs an *image.NRGBA as dst, not *image.RGBA"},
		{mustNew(t, over, spec.BGRA8, spec.RGBA8), dst, image.White, "not B8G8R8A8_UNORM from R8G8B8A8_UNORM"},
		{mustNew(t, over, spec.RGBA8, spec.RGBA32F), dst, image.White, "from R32G32B32A32_FLOAT"},
		{mustNew(t, mustParse(t, "SubpixelText"), spec.RGBA8, spec.RGBA8), dst, image.White, "second source"},
		{plain, &image.RGBA{Pix: dst.Pix[:15], Stride: 8, Rect: r}, image.White, "dst: len(Pix) is too short"},
		{plain, &image.RGBA{Pix: dst.Pix, Stride: -8, Rect: r}, image.White, "dst: an image cannot have a negative stride"},
		{plain, dst, &image.NRGBA{Pix: slices.Repeat([]byte{9}, 15), Stride: 8, Rect: r}, "src: len(Pix) is too short"},
	} {
		wantRefusal(t, dst.Pix, c.want, func() { c.b.Draw(c.dst, r, c.src, image.Point{}) })
	}
}

func TestDrawDoesNotAllocate(t *testing.T) {
	r := image.Rect(0, 0, 8, 8)
	mode := mustComposite(t, spec.Composite{Mode: spec.ModeHue}, spec.RGBA8, spec.RGBA8)
	dst := image.NewRGBA(r)
	for _, src := range []image.Image{dst, image.NewNRGBA(r), image.White, image.NewUniform(color.NRGBA{1, 2, 3, 4})} {
		for _, b := range []*Blender{mustNew(t, mustParse(t, "Screen"), spec.RGBA8, spec.RGBA8), mode} {
			if allocs := testing.AllocsPerRun(3, func() { b.Draw(dst, r, src, image.Pt(1, 0)) }); allocs != 0 {
				t.Errorf("%T: %v allocations", src, allocs)
			}
		}
	}
}
