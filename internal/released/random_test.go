package released

import (
	"math"

	"github.com/blendgen/blendgen/spec"
	"github.com/blendgen/blendgen/spec/reference"
)

// These lists are those of the release. Those of package spec may grow.
var (
	blendableFormats = []spec.Format{
		spec.RGBA32F, spec.RG32F, spec.R32F, spec.RGBA16F, spec.RG16F, spec.R16F, spec.RG11B10F,
		spec.RGBA16, spec.RG16, spec.R16, spec.RGB10A2, spec.RGBA8, spec.RG8, spec.R8, spec.A8,
		spec.BGRA8, spec.BGRX8, spec.B5G6R5, spec.BGR5A1, spec.BGRA4,
		spec.RGBA8SRGB, spec.BGRA8SRGB, spec.BGRX8SRGB,
		spec.RGBA16Snorm, spec.RG16Snorm, spec.R16Snorm, spec.RGBA8Snorm, spec.RG8Snorm, spec.R8Snorm,
		spec.RGB32F, spec.RGB9E5, spec.ABGR4, spec.RGB8, spec.BGR8,
	}
	uintFormats = []spec.Format{
		spec.RGBA32Uint, spec.RG32Uint, spec.R32Uint, spec.RGBA16Uint, spec.RG16Uint, spec.R16Uint,
		spec.RGB10A2Uint, spec.RGBA8Uint, spec.RG8Uint, spec.R8Uint, spec.RGB32Uint,
	}
	sintFormats = []spec.Format{
		spec.RGBA32Sint, spec.RGB32Sint, spec.RG32Sint, spec.R32Sint,
		spec.RGBA16Sint, spec.RG16Sint, spec.R16Sint, spec.RGBA8Sint, spec.RG8Sint, spec.R8Sint,
	}
	presetNames = []string{
		"Clear", "Copy", "Destination", "SourceOver", "DestinationOver", "SourceIn", "DestinationIn",
		"SourceOut", "DestinationOut", "SourceAtop", "DestinationAtop", "Xor", "Plus", "Screen",
		"Modulate", "Modulate2x", "StraightOver", "StraightPlus", "Lerp", "CrossFade", "Subtract",
		"ReverseSubtract", "Min", "Max", "Revealage", "SubpixelText", "SubpixelFill",
	}

	// Factors are Direct3D's numbers. The last four of each list read the second source.
	colorFactors = []spec.Blend{1, 2, 3, 4, 5, 6, 7, 8, 9, 10, 11, 14, 15, 20, 21, 16, 17, 18, 19}
	alphaFactors = []spec.Blend{1, 2, 5, 6, 7, 8, 11, 14, 15, 20, 21, 18, 19, 18, 19}
)

// random is SplitMix64, so that no other package decides what the cases are.
type random struct{ counter uint64 }

func (r *random) bits() uint32 {
	r.counter += 0x9e3779b97f4a7c15
	z := r.counter
	z = (z ^ z>>30) * 0xbf58476d1ce4e5b9
	z = (z ^ z>>27) * 0x94d049bb133111eb
	return uint32(z ^ z>>31)
}

func (r *random) below(n int) int { return int(r.bits() % uint32(n)) }

func (r *random) oneIn(n int) bool { return r.below(n) == 0 }

func pick[T any](r *random, list ...T) T { return list[r.below(len(list))] }

// length returns a number of pixels: mostly around a vector or two.
func (r *random) length() int { return r.below(pick(r, 9, 9, 40, 150)) }

// float returns a value that is mostly in 0..1, and else out of range or special.
func (r *random) float() float32 {
	switch r.below(16) {
	case 0:
		return math.Float32frombits(pick[uint32](r, 0, 1<<31, 1, 0x807fffff, 0x3f800000, 0x7f7fffff, 0x7f800000, 0xff800000, 0x7fc00000))
	case 1:
		return float32(r.below(4096)-2048) / 1024
	}
	return float32(r.bits()>>8) / (1 << 24)
}

func (r *random) factor() [4]float32 { return [4]float32{r.float(), r.float(), r.float(), r.float()} }

func (r *random) code(c spec.Channel) uint32 {
	all := uint32(uint64(1)<<c.Width - 1)
	switch {
	case c.Kind == spec.KindFloat && c.Width == 32:
		return math.Float32bits(r.float())
	case r.oneIn(6):
		return pick(r, 0, all, all>>1, all^all>>1)
	case c.Kind == spec.KindFloat && !r.oneIn(4):
		return r.bits() & all & (1<<min(c.Width-1, 14) - 1) // from 0 to 2
	}
	return r.bits() & all
}

// pixels returns a row that holds the same values in either byte order. It has
// runs of transparent and of opaque pixels, for which kernels take short cuts.
func (r *random) pixels(f spec.Format, n int) []byte {
	info := f.Info()
	row := make([]byte, n*info.Size)
	for i := range row {
		row[i] = byte(r.counter) + byte(i) // padding keeps this
	}
	var opaque uint32
	if f.Blendable() {
		opaque = reference.Encode(f, [4]float32{spec.Alpha: 1})[spec.Alpha]
	}
	for x := 0; x < n; {
		run := r.below(8)
		for end := min(n, x+1+r.below(64)); x < end; x++ {
			var codes reference.Codes
			for i, c := range info.Channels {
				codes[i] = r.code(c)
			}
			switch run {
			case 0:
				codes = reference.Codes{}
			case 1:
				codes[spec.Alpha] = opaque
			}
			reference.Pack(f, row[x*info.Size:], codes)
		}
	}
	return row
}

func (r *random) coverage(n int) []byte { return r.pixels(spec.A8, n) }

func (r *random) opacity() byte { return pick(r, 0, 255, byte(r.bits()), byte(r.bits())) }

// source returns a format that may be blended onto the target.
func (r *random) source(target spec.Format) spec.Format {
	if !target.Blendable() {
		return target
	}
	return pick(r, target, target, spec.RGBA32F, pick(r, blendableFormats...))
}

// state returns a state that is valid on the target.
func (r *random) state(target spec.Format, allowSrc1 bool) spec.RenderTargetBlendDesc {
	s := r.stateOfKind(target, allowSrc1)
	switch {
	case target == spec.RGB9E5:
		s.RenderTargetWriteMask = spec.ColorWriteEnableAll
	case target.Kind() == spec.KindSint:
		s.LogicOpEnable = false
	}
	return s
}

func (r *random) stateOfKind(target spec.Format, allowSrc1 bool) spec.RenderTargetBlendDesc {
	equation := func(factors []spec.Blend) spec.Equation {
		if !allowSrc1 {
			factors = factors[:len(factors)-4]
		}
		return spec.Equation{Src: pick(r, factors...), Dest: pick(r, factors...), Op: spec.BlendOp(1 + r.below(5))}
	}
	var s spec.RenderTargetBlendDesc
	switch {
	case r.oneIn(10):
		s = spec.DefaultRenderTargetBlendDesc()
	case target.Blendable():
		s = spec.NewState(equation(colorFactors), equation(alphaFactors))
	default:
		s = spec.NewLogicState(spec.LogicOp(r.below(16)))
	}
	if r.oneIn(3) {
		s.RenderTargetWriteMask = spec.ColorWriteEnable(r.below(16))
	}
	return s
}
