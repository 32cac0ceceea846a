package reference_test

import (
	"flag"
	"math"
	"math/rand/v2"
	"regexp"
	"slices"
	"testing"

	"github.com/blendgen/blendgen/internal/crosscheck"
	"github.com/blendgen/blendgen/spec"
	"github.com/blendgen/blendgen/spec/reference"
)

var (
	exhaustive = flag.String("exhaustive", "", "try every valid 8-bit input of the separable modes whose state text matches this `regexp`")
	samples    = flag.Int("samples", 2500, "random pixels for each mode and alpha form")
)

// The bounds of docs/modes.md, in steps.
const (
	correctlyRounded = 0.5 + 1e-9
	nearlyRounded    = 0.51
	roundedTwice     = 1.01
)

var (
	notSeparable = []spec.Mode{spec.ModeHue, spec.ModeSaturation, spec.ModeColor, spec.ModeLuminosity, spec.ModeDarkerColor, spec.ModeLighterColor}
	withQuotient = []spec.Mode{
		spec.ModeColorDodge, spec.ModeColorBurn, spec.ModeSoftLight, spec.ModeVividLight, spec.ModeDivide,
		spec.ModeHue, spec.ModeSaturation, spec.ModeColor, spec.ModeLuminosity,
	}
)

// forms returns a row in each of its alpha forms and layerings.
func forms(row spec.Mode) (list []spec.Composite) {
	for _, mode := range crosscheck.Layerings(row) {
		for form := range 4 {
			list = append(list, spec.Composite{Mode: mode, StraightSource: form&1 != 0, StraightTarget: form&2 != 0})
		}
	}
	return list
}

// subject is a Compositor and the oracle that it must be near.
type subject struct {
	spec.Composite
	*reference.Compositor
	want     oracle
	quotient bool
}

func modeSubject(t *testing.T, c spec.Composite, f spec.Format) subject {
	row, kind := c.Mode.Split()
	quotient := slices.Contains(withQuotient, row) || kind == spec.LayeringConjoint || kind == spec.LayeringDisjoint
	return subject{c, compositor(t, c, f), oracleOf(row), quotient}
}

// count returns how many pixels to try. A row's layerings share its colour function.
func (s subject) count() int {
	if _, kind := s.Mode.Split(); kind != spec.LayeringPlain {
		return *samples / 5
	}
	return *samples
}

func (s subject) bound(coverage byte) float64 {
	premultiplied := !s.StraightSource && !s.StraightTarget
	switch {
	case coverage < 255 && !s.StraightTarget:
		return roundedTwice
	case coverage == 255 && !s.quotient && (premultiplied || s.Mode.Info().Name == "SourceOver"):
		return correctlyRounded
	}
	return nearlyRounded
}

func (s subject) checkBytes(t *testing.T, src, dst [4]int, coverage byte) {
	var from, got [4]byte
	var x, y realPixel
	for c := range src {
		from[c], got[c] = byte(src[c]), byte(dst[c])
		x[c], y[c] = float64(src[c])/255, float64(dst[c])/255
	}
	s.Pixel(got[:], from[:], coverage)
	for c, want := range s.want.Blend(s.Composite, spec.KindUnorm, x, y, float64(coverage)/255) {
		if !(math.Abs(float64(got[c])-255*want) <= s.bound(coverage)) {
			t.Fatalf("%v of %v on %v at coverage %d is %v: channel %d should be %.5f", s.Composite, src, dst, coverage, got, c, 255*want)
		}
	}
}

func (s subject) sampleBytes(t *testing.T) {
	rng := rand.New(rand.NewPCG(uint64(s.Mode), 8))
	for range s.count() {
		src, dst := crosscheck.Codes(rng, 255, s.StraightSource), crosscheck.Codes(rng, 255, s.StraightTarget)
		switch rng.IntN(16) { // where comparisons are close
		case 0:
			dst = [4]int{src[3] - min(src[0], src[3]), src[3] - min(src[1], src[3]), min(src[2], src[3]), src[3]}
		case 2: // the two pixels abut
			dst = [4]int{dst[0] % (256 - src[3]), dst[1] % (256 - src[3]), dst[2] % (256 - src[3]), 255 - src[3]}
		case 1:
			src, dst = [4]int{src[0]%190 + 59, src[1] % 190, src[2], 255}, [4]int{src[0] % 190, src[1]%190 + 30, src[2], 255}
		}
		s.checkBytes(t, src, dst, 255)
		s.checkBytes(t, src, dst, byte(crosscheck.Codes(rng, 255, true)[3]))
	}
}

func TestByteBounds(t *testing.T) {
	for _, mode := range spec.Modes() {
		for _, c := range forms(mode) {
			modeSubject(t, c, spec.RGBA8).sampleBytes(t)
		}
	}
}

func TestFormulaBounds(t *testing.T) {
	quotient := func(a, b float64) float64 {
		if a == 0 {
			return 0
		}
		return a / b
	}
	when := func(condition bool, yes, no float64) float64 {
		if condition {
			return yes
		}
		return no
	}
	for text, f := range map[string]func(s, d float64) float64{
		"min(1, s*s/(1 - d))":            func(s, d float64) float64 { return quotient(s*s, 1-d) },
		"(s + d)/2":                      func(s, d float64) float64 { return (s + d) / 2 },
		"sqrt(s*d)":                      func(s, d float64) float64 { return math.Sqrt(s * d) },
		"sqrt(s - d)":                    func(s, d float64) float64 { return math.Sqrt(max(s-d, 0)) },
		"3*s - -d*-2":                    func(s, d float64) float64 { return 3*s - 2*d },
		"0.5 + (s - 0.5)/0":              func(s, _ float64) float64 { return 0.5 + quotient(s-0.5, 0) },
		"0.5 - s/-d":                     func(s, d float64) float64 { return 0.5 - quotient(s, 0-d) },
		"1 - abs(1 - s - d)":             func(s, d float64) float64 { return 1 - math.Abs(1-s-d) },
		"when(s >= 0.2, 0.25, max(s,d))": func(s, d float64) float64 { return when(less(s, 0.2), max(s, d), 0.25) },
		"when(s == d, 1, 0)":             func(s, d float64) float64 { return when(less(0, math.Abs(s-d)), 0, 1) },
		"when(3*s != d, s, 1)":           func(s, d float64) float64 { return when(less(0, math.Abs(3*s-d)), s, 1) },
		"when(1 > 2, s, 0.7)":            func(_, _ float64) float64 { return 0.7 },
	} {
		t.Run(text, func(t *testing.T) {
			for _, c := range forms(0) {
				m, err := reference.NewFormulaCompositor(text, c, spec.RGBA8, spec.RGBA8)
				if err != nil {
					t.Fatal(err)
				}
				subject{c, m, formulaOracle(f, spec.KindUnorm), true}.sampleBytes(t)
			}
		})
	}
}

// TestEveryByte takes minutes for each premultiplied mode, and four times as
// long for straight alpha on both sides.
func TestEveryByte(t *testing.T) {
	if *exhaustive == "" {
		t.Skip("pass -exhaustive=REGEXP, such as '^mode.Overlay$', and -timeout=0")
	}
	chosen, found := regexp.MustCompile(*exhaustive), false
	for _, mode := range spec.Modes() {
		for _, c := range forms(mode) {
			if !slices.Contains(notSeparable, mode) && chosen.MatchString(c.String()) {
				found = true
				t.Run(c.String(), func(t *testing.T) {
					t.Parallel()
					modeSubject(t, c, spec.RGBA8).everyByte(t)
				})
			}
		}
	}
	if !found {
		t.Fatalf("no separable mode matches %q", *exhaustive)
	}
}

// everyByte puts three pairs of colours in each pair of pixels.
func (s subject) everyByte(t *testing.T) {
	colors := func(alpha int, straight bool) int {
		if straight {
			return 256
		}
		return alpha + 1
	}
	for alphas := range 1 << 16 {
		src, dst := [4]int{3: alphas >> 8}, [4]int{3: alphas & 255}
		n, m := colors(src[3], s.StraightSource), colors(dst[3], s.StraightTarget)
		for first := 0; first < n*m; first += 3 {
			for c := range 3 {
				src[c], dst[c] = (first+c)%n, (first+c)/n%m
			}
			s.checkBytes(t, src, dst, 255)
		}
	}
}

func TestWideBounds(t *testing.T) {
	for _, f := range []spec.Format{spec.RGBA16, spec.RGB10A2, spec.RGBA8SRGB, spec.RGBA16F, spec.RGBA32F} {
		for _, mode := range spec.Modes() {
			for _, c := range forms(mode) {
				modeSubject(t, c, f).sampleWide(t, f, 0, 1, 1)
			}
		}
	}
}

func TestFloatTargetsClampNoRow(t *testing.T) {
	for _, f := range []spec.Format{spec.RGBA16F, spec.RGBA32F} {
		for _, mode := range spec.Modes() {
			for _, c := range forms(mode) {
				s := modeSubject(t, c, f)
				s.sampleWide(t, f, 0, 4, 1)
				s.sampleWide(t, f, -1, 2, 1)
				if _, kind := c.Mode.Split(); kind == spec.LayeringDisjoint && !c.StraightSource && !c.StraightTarget {
					s.sampleWide(t, f, 0, 1, 2)
				}
			}
		}
	}
}

func TestFloatTargetsClampNoFormula(t *testing.T) {
	for text, f := range map[string]func(s, d float64) float64{
		"s*d":                   func(s, d float64) float64 { return s * d },
		"s + d":                 func(s, d float64) float64 { return s + d },
		"sqrt(s*s + d*d) - 2*d": func(s, d float64) float64 { return math.Hypot(s, d) - 2*d },
	} {
		for _, c := range forms(0) {
			m, err := reference.NewFormulaCompositor(text, c, spec.RGBA32F, spec.RGBA32F)
			if err != nil {
				t.Fatal(err)
			}
			subject{c, m, formulaOracle(f, spec.KindFloat), true}.sampleWide(t, spec.RGBA32F, -2, 4, 1)
		}
	}
}

// sampleWide tries base colours from low to high, and alphas up to a top.
func (s subject) sampleWide(t *testing.T, f spec.Format, low, high, top float32) {
	rng := rand.New(rand.NewPCG(uint64(s.Mode), uint64(f)))
	random := func(straight bool) (row []byte, p realPixel) {
		var x [4]float32
		for c, code := range crosscheck.Codes(rng, 1<<16, straight) {
			x[c] = top * float32(code) / (1 << 16)
		}
		white := x[spec.Alpha]
		if straight {
			white = 1
		}
		for c := range spec.Alpha {
			x[c] = low*white + (high-low)*x[c]
		}
		codes := reference.Encode(f, x)
		for c := range spec.Alpha {
			for high == 1 && !straight && reference.Decode(f, codes)[c] > reference.Decode(f, codes)[spec.Alpha] {
				codes[c] -= 1 + codes[c]/8
			}
		}
		row = make([]byte, f.Size())
		reference.Pack(f, row, codes)
		for c, x := range reference.Decode(f, codes) {
			p[c] = float64(x)
		}
		return row, p
	}

	count, excused := s.count()/10, 0
	for range count {
		src, x := random(s.StraightSource)
		dst, y := random(s.StraightTarget)
		coverage := byte(min(rng.IntN(512), 255))
		s.Pixel(dst, src, coverage)
		blend := func(x, y realPixel) realPixel {
			return s.want.Blend(s.Composite, f.Kind(), x, y, float64(coverage)/255)
		}
		codes, want := reference.Unpack(f, dst), blend(x, y)
		for c, got := range reference.Decode(f, codes) {
			if near(f, codes, c, want[c]) {
				continue
			}
			if excused++; math.IsNaN(float64(got)) || !jumps(blend, x, y, c) || excused > count/10 {
				t.Fatalf("%v on %v, of %v on %v at coverage %d: channel %d is %v, want %v", s.Composite, f, x, y, coverage, c, got, want[c])
			}
		}
	}
}

// near reports whether a channel is within 0.51 of a step plus 10⁻⁴ of want, or
// that share of a want beyond 1. A 16-bit float is stored by rounding toward zero,
// so it may be a whole step short.
func near(f spec.Format, codes reference.Codes, c int, want float64) bool {
	got, slack := float64(reference.Decode(f, codes)[c]), 1e-4*max(1, math.Abs(want))
	codes[c] ^= 1
	step := math.Abs(float64(reference.Decode(f, codes)[c]) - got)
	if f == spec.RGBA16F && math.Abs(want) > math.Abs(got) {
		return math.Abs(want-got) <= step+slack
	}
	return math.Abs(want-got) <= nearlyRounded*step+slack
}

// jumps reports whether changing an input by a few of float32's rounding errors
// changes a channel of the result by a good part of the bound.
func jumps(blend func(x, y realPixel) realPixel, x, y realPixel, c int) bool {
	for i := range 16 {
		moved := [2]realPixel{x, y}
		moved[i/8][i%4] *= 1 + 4e-7*float64(i/4%2*2-1)
		if math.Abs(blend(moved[0], moved[1])[c]-blend(x, y)[c]) > 5e-5 {
			return true
		}
	}
	return false
}
