package picture

import (
	"image"
	"math"
	"unsafe"

	"github.com/blendgen/blendgen/internal/abi"
	"github.com/blendgen/blendgen/internal/copied/support"
	"github.com/blendgen/blendgen/internal/layout"
)

// The roles of the planes beside luma.
const cb, cr, alphaPlane = abi.Planes, abi.Planes + 1, abi.Planes + 2

// subsampling says that 2^x by 2^y pixels share their chroma.
type subsampling struct{ x, y uint8 }

var subsamplings = [...]subsampling{
	image.YCbCrSubsampleRatio444: {0, 0},
	image.YCbCrSubsampleRatio422: {1, 0},
	image.YCbCrSubsampleRatio420: {1, 1},
	image.YCbCrSubsampleRatio440: {0, 1},
	image.YCbCrSubsampleRatio411: {2, 0},
	image.YCbCrSubsampleRatio410: {2, 1},
}

// towardZero moves a negative coordinate so that shifting it rounds toward zero, as
// the division in package image does.
func towardZero(x int, shift uint8) int {
	if x < 0 {
		return x + 1<<(shift&3) - 1
	}
	return x
}

// sample returns the coordinates of a pixel's chroma.
func (s subsampling) sample(x, y int) image.Point {
	return image.Point{X: towardZero(x, s.x) >> (s.x & 3), Y: towardZero(y, s.y) >> (s.y & 3)}
}

// openYCbCr is [Job.Open] for the planes of img, and those of withAlpha unless that is nil.
func (j *Job) openYCbCr(in *Input, img *image.YCbCr, withAlpha *image.NYCbCrA) bool {
	if uint(img.SubsampleRatio) >= uint(len(subsamplings)) {
		return false
	}
	s, last := subsamplings[img.SubsampleRatio], in.At.Add(j.Rect.Size()).Sub(image.Pt(1, 1))
	corner := s.sample(img.Rect.Min.X, img.Rect.Min.Y)
	from, to := in.At.Sub(img.Rect.Min), last.Sub(img.Rect.Min)
	pixels, samples := spanOf(from, to, img.YStride), spanOf(s.sample(in.At.X, in.At.Y).Sub(corner), s.sample(last.X, last.Y).Sub(corner), img.CStride)
	var alpha support.Operand
	if withAlpha != nil {
		alphas := spanOf(from, to, withAlpha.AStride)
		if !j.reads(withAlpha.A, alphas) {
			return false
		}
		alpha = alphas.in(withAlpha.A)
	}
	switch {
	case !j.reads(img.Y, pixels) || !j.reads(img.Cb, samples) || !j.reads(img.Cr, samples):
		return false
	case in != &j.Mask:
		j.chroma, in.Layout = s, layout.YCbCr1+layout.Image(s.x)
		j.Operands[in.role], j.Operands[cb], j.Operands[cr] = pixels.in(img.Y), samples.in(img.Cb), samples.in(img.Cr)
		j.Bits[in.role], j.Bits[cb], j.Bits[cr] = 8, 8>>s.x, 8>>s.x
		if withAlpha != nil {
			in.Layout, j.Operands[alphaPlane], j.Bits[alphaPlane] = layout.NYCbCrA1+layout.Image(s.x), alpha, 8
		}
	case withAlpha != nil:
		in.Layout, j.Operands[in.role], j.Bits[in.role] = layout.Alpha, alpha, 8
	default:
		j.solid(in, white)
	}
	return true
}

// span is where a rectangle lies in a plane of bytes.
type span struct{ first, last, stride int }

// spanOf returns the span between two corners, which no plane holds if they are negative or huge.
func spanOf(first, last image.Point, stride int) span {
	if !support.Modest(first.X | first.Y | last.X | last.Y | stride) {
		return span{last: math.MaxInt}
	}
	return span{first.Y*stride + first.X, last.Y*stride + last.X, stride}
}

func (s span) in(plane []byte) support.Operand {
	return support.Operand{At: unsafe.Pointer(&plane[s.first]), Stride: s.stride}
}

// reads reports whether a plane holds a span, and shares no memory with the target.
func (j *Job) reads(plane []byte, s span) bool { return s.last < len(plane) && !j.Dst.Meets(plane) }

// evenRun returns how many of the n pixels from x on lie on one side of 0, where
// the rhythm of the samples changes.
func evenRun(x, n int) int {
	if x < 0 && x+n > 0 {
		return -x
	}
	return n
}

// runSubsampled splits j into jobs that suit a kernel, for which a row starts with the first
// pixel of a sample and has a row of chroma to itself. A left edge inside a sample is a narrow
// job of its own, and rows that share chroma go to alternate jobs.
func (j *Job) runSubsampled() {
	s, origin, size, o := j.chroma, j.Source.At, j.Rect.Size(), &j.Operands
	whole, across, down, first := *o, 1<<(s.x&3), 1<<(s.y&3), s.sample(origin.X, origin.Y)
	start := func(role abi.Role, x, y int) {
		o[role] = support.Operand{At: unsafe.Add(whole[role].At, y*whole[role].Stride+x), Stride: down * whole[role].Stride}
	}
	for x := 0; x < size.X; x += j.Width {
		j.Width = evenRun(origin.X+x, size.X-x)
		if phase := towardZero(origin.X+x, s.x) & (across - 1); phase != 0 {
			j.Width = min(j.Width, across-phase)
		}
		for top, bottom := 0, 0; top < size.Y; top = bottom {
			bottom = top + evenRun(origin.Y+top, size.Y-top)
			for y := top; y < min(top+down, bottom); y++ {
				j.Height = (bottom - y + down - 1) >> (s.y & 3)
				sample := s.sample(origin.X+x, origin.Y+y).Sub(first)
				chroma := sample.Y*whole[cb].Stride + sample.X
				o[cb].At, o[cr].At = unsafe.Add(whole[cb].At, chroma), unsafe.Add(whole[cr].At, chroma)
				start(abi.Target, x*int(j.Bits[abi.Target]/8), y)
				start(abi.Source, x, y)
				if o[abi.Coverage] = whole[abi.Coverage]; j.Bits[abi.Coverage]|j.Bits[alphaPlane] != 0 {
					start(abi.Coverage, x*int(j.Bits[abi.Coverage]/8), y)
					start(alphaPlane, x*int(j.Bits[alphaPlane]/8), y)
				}
				j.RunApart()
			}
		}
	}
}
