package reference_test

import (
	"bytes"
	"fmt"
	"math"
	"os"
	"strings"
	"testing"

	"github.com/blendgen/blendgen/internal/algebra"
	"github.com/blendgen/blendgen/internal/crosscheck"
	"github.com/blendgen/blendgen/spec"
	"github.com/blendgen/blendgen/spec/reference"
)

func compositor(t testing.TB, c spec.Composite, f spec.Format) *reference.Compositor {
	t.Helper()
	m, err := reference.NewCompositor(c, f, f)
	if err != nil {
		t.Fatal(err)
	}
	return m
}

func TestModesOnKnownPixels(t *testing.T) {
	type rgba = [4]byte
	for _, c := range []struct {
		text           string
		src, dst, want rgba
	}{
		// Other blenders have got these wrong.
		{"mode.Multiply", rgba{100, 50, 20, 128}, rgba{20, 60, 40, 64}, rgba{93, 79, 38, 160}},
		{"mode.Darken", rgba{}, rgba{209, 209, 209, 255}, rgba{209, 209, 209, 255}},
		{"mode.Overlay", rgba{200, 60, 128, 255}, rgba{64, 192, 100, 255}, rgba{100, 159, 100, 255}},
		{"mode.SoftLight", rgba{200, 60, 128, 255}, rgba{64, 192, 100, 255}, rgba{100, 167, 100, 255}},
		{"mode.SourceOver+straight", rgba{255, 255, 255, 128}, rgba{}, rgba{255, 255, 255, 128}},
		{"mode.SourceOver+straight", rgba{1, 1, 1, 127}, rgba{}, rgba{1, 1, 1, 127}},
		{"mode.SourceOver+straight", rgba{255, 0, 0, 128}, rgba{0, 0, 255, 128}, rgba{170, 0, 85, 192}},

		// A straight result with no alpha.
		{"mode.Hue+straight", rgba{9, 8, 7, 0}, rgba{1, 2, 3, 0}, rgba{1, 2, 3, 0}},
		{"mode.Clear+straight", rgba{9, 8, 7, 6}, rgba{1, 2, 3, 0}, rgba{}},
		{"mode.Copy+straight", rgba{9, 8, 7, 0}, rgba{1, 2, 3, 0}, rgba{}},
		{"mode.DestinationOut+straight", rgba{9, 8, 7, 6}, rgba{1, 2, 3, 0}, rgba{1, 2, 3, 0}},
		{"mode.Plus+straight", rgba{9, 8, 7, 0}, rgba{1, 2, 3, 0}, rgba{1, 2, 3, 0}},
		{"mode.Xor+straight", rgba{9, 8, 7, 255}, rgba{1, 2, 3, 255}, rgba{}},
		{"mode.Minus+straight", rgba{0, 0, 0, 90}, rgba{200, 2, 3, 90}, rgba{}},

		// Layers.
		{"mode.EditorHardMix", rgba{255, 200, 55, 255}, rgba{0, 55, 200, 255}, rgba{0, 0, 255, 255}},
		{"mode.Multiply+locked+straight", rgba{51, 255, 153, 255}, rgba{200, 100, 50, 64}, rgba{40, 100, 30, 64}},
		{"mode.SourceOver+disjoint", rgba{100, 0, 0, 100}, rgba{0, 0, 155, 155}, rgba{100, 0, 155, 255}},
		{"mode.SourceOver+conjoint", rgba{100, 0, 0, 100}, rgba{0, 0, 100, 100}, rgba{100, 0, 0, 100}},
		{"PIXMAN_OP_SATURATE", rgba{200, 0, 0, 200}, rgba{0, 0, 155, 155}, rgba{100, 0, 155, 255}},
		{"mode.Screen+locked+straight", rgba{9, 8, 7, 255}, rgba{1, 2, 3, 0}, rgba{1, 2, 3, 0}},

		// Colours above their alpha.
		{"mode.Overlay", rgba{}, rgba{255, 90, 3, 40}, rgba{255, 90, 3, 40}},
		{"mode.ColorBurn", rgba{200, 100, 0, 0}, rgba{100, 100, 100, 255}, rgba{255, 200, 100, 255}},
		{"mode.Invert", rgba{200, 100, 0, 0}, rgba{100, 100, 100, 255}, rgba{100, 100, 100, 255}},
		{"mode.SourceOver+straightdst", rgba{200, 51, 0, 51}, rgba{}, rgba{255, 255, 0, 51}},

		{"mode.Multiply:ga", rgba{100, 50, 20, 128}, rgba{20, 60, 40, 64}, rgba{20, 79, 40, 160}},
	} {
		composite, err := spec.ParseComposite(c.text)
		if err != nil {
			t.Fatal(err)
		}
		got := c.dst
		if compositor(t, composite, spec.RGBA8).Pixel(got[:], c.src[:], 255); got != c.want {
			t.Errorf("%s of %v on %v is %v, want %v", c.text, c.src, c.dst, got, c.want)
		}
	}
}

func TestModesAgreeWithMesa(t *testing.T)      { checkCases(t, "modes.txt", 1500) }
func TestOverlapsAgreeWithPixman(t *testing.T) { checkCases(t, "overlap.txt", 300) }

// checkCases reads a file of premultiplied pixels that another blender has blended.
func checkCases(t *testing.T, file string, cases int) {
	data, err := os.ReadFile("../../testdata/" + file)
	if err != nil {
		t.Fatal(err)
	}
	compositors, count := map[spec.Mode]*reference.Compositor{}, 0
	for line := range strings.Lines(string(data)) {
		if line[0] == '#' {
			continue
		}
		var name string
		var src, dst []byte
		var want [4]float64
		if _, err := fmt.Sscanf(line, "%s %x %x %g %g %g %g", &name, &src, &dst, &want[0], &want[1], &want[2], &want[3]); err != nil {
			t.Fatal(err)
		}
		mode, err := spec.ParseMode(name)
		if err != nil {
			t.Fatal(err)
		}
		if compositors[mode] == nil {
			compositors[mode] = compositor(t, spec.Composite{Mode: mode}, spec.RGBA8)
		}
		compositors[mode].Pixel(dst, src, 255)
		for c, x := range want {
			if math.Abs(float64(dst[c])-x) > 0.51 {
				t.Errorf("got %v for %s", dst, line)
			}
		}
		count++
	}
	if count != cases {
		t.Errorf("read %d cases, want %d", count, cases)
	}
}

func TestLockedAlphaKeepsItsBits(t *testing.T) {
	rng := crosscheck.Rand(5)
	for _, f := range []spec.Format{spec.RGBA8, spec.BGR5A1, spec.RGBA16, spec.RGBA16F, spec.RGBA32F} {
		for _, straight := range []bool{false, true} {
			m := compositor(t, spec.Composite{Mode: spec.ModeOverlay.Locked(), StraightTarget: straight}, f)
			for coverage := range 256 {
				dst := crosscheck.Pixels(rng, f, 1)
				want := reference.Unpack(f, dst)[spec.Alpha]
				m.Pixel(dst, crosscheck.Pixels(rng, f, 1), byte(coverage))
				if got := reference.Unpack(f, dst)[spec.Alpha]; got != want {
					t.Fatalf("on %v at coverage %d, the alpha %#x becomes %#x", f, coverage, want, got)
				}
			}
		}
	}
}

func TestTransparentSourceKeepsBrightFloats(t *testing.T) {
	want := make([]byte, spec.RGBA16F.Size())
	reference.Pack(spec.RGBA16F, want, reference.Encode(spec.RGBA16F, [4]float32{7, 0.25, 300, 0.5}))
	for _, mode := range spec.Modes() {
		if !mode.Info().Z {
			continue
		}
		for _, c := range forms(mode) {
			got := bytes.Clone(want)
			if compositor(t, c, spec.RGBA16F).Pixel(got, make([]byte, len(got)), 255); !bytes.Equal(got, want) {
				t.Errorf("%v changes %x to %x", c, want, got)
			}
		}
	}
}

func TestModesOnKnownFloats(t *testing.T) {
	type rgba = [4]float32
	inf := float32(math.Inf(1))
	for _, c := range []struct {
		mode           string
		src, dst, want rgba
	}{
		{"mode.Multiply", rgba{1, 1, 1, 1}, rgba{4, 2, 0.5, 1}, rgba{4, 2, 0.5, 1}},
		{"mode.Multiply", rgba{1, -1, 0, 0.5}, rgba{4, 2, 0.5, 1}, rgba{6, -1, 0.25, 1}},
		{"mode.Invert", rgba{0, 0, 0, 1}, rgba{4, 2, 0.5, 1}, rgba{-3, -1, 0.5, 1}},
		{"mode.LinearDodge", rgba{1, 1, -1, 1}, rgba{4, 2, 0.5, 1}, rgba{1, 1, -0.5, 1}},
		{"mode.Color", rgba{0.5, 0.5, 0.5, 1}, rgba{4, 4, 4, 1}, rgba{4, 4, 4, 1}},
		{"mode.Overlay", rgba{}, rgba{inf, 2, 0.5, 1}, rgba{inf, 2, 0.5, 1}},
		{"mode.Overlay", rgba{3, 2, 1, 0}, rgba{1, 1, 1, 0}, rgba{4, 3, 2, 0}},
		{"mode.PinLight", rgba{0.25, 0.75, 0.25, 1}, rgba{-1, -1, -0.25, 1}, rgba{0, 0.5, -0.25, 1}},
		{"mode.Copy+disjoint", rgba{2, 2, 2, 2}, rgba{}, rgba{2, 2, 2, 2}},
		{"mode.Destination+disjoint", rgba{}, rgba{2, 4, 6, 2}, rgba{2, 4, 6, 2}},
		{"mode(s*d)", rgba{1, 1, 1, 1}, rgba{4, 2, 0.5, 1}, rgba{4, 2, 0.5, 1}},
		{"mode(s + d)", rgba{3, -1, 1, 1}, rgba{4, 0.5, 0.5, 1}, rgba{7, -0.5, 1.5, 1}},
		{"mode(1/s)", rgba{0, 2, -4, 1}, rgba{0, 0, 0, 1}, rgba{inf, 0.5, -0.25, 1}},
		{"mode(1/s)", rgba{}, rgba{4, 2, 0.5, 1}, rgba{4, 2, 0.5, 1}},
	} {
		const f = spec.RGBA32F
		src, dst := make([]byte, f.Size()), make([]byte, f.Size())
		reference.Pack(f, src, reference.Encode(f, c.src))
		reference.Pack(f, dst, reference.Encode(f, c.dst))
		blend, err := algebra.ParseMode(c.mode)
		if err != nil {
			t.Fatal(err)
		}
		blend.Reference(f, f).Pixel(dst, src, 255)
		if got := reference.Decode(f, reference.Unpack(f, dst)); got != c.want {
			t.Errorf("%v of %v on %v is %v, want %v", c.mode, c.src, c.dst, got, c.want)
		}
	}
}

func ExampleCompositor() {
	multiply, err := reference.NewCompositor(spec.Composite{Mode: spec.ModeMultiply}, spec.RGBA8, spec.RGBA8)
	if err != nil {
		panic(err)
	}
	dst := []byte{20, 60, 40, 64}
	multiply.Row(dst, []byte{100, 50, 20, 128}, nil)
	fmt.Println(dst)
	// Output: [93 79 38 160]
}
