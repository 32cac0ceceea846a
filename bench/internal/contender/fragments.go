package contender

import (
	"math/bits"
	"math/rand/v2"

	"github.com/blendgen/blendgen/bench/internal/scene"
)

// Fragment is a shaded pixel.
type Fragment struct {
	X, Y     int16
	Coverage uint16 // 0 where a pixel has one sample
	Color    [4]float32
}

// runs returns the first pixel of each run, in the order of their drawing, and their length.
// A scene without runs has its rows, from the top.
func runs(s *scene.Scene) (starts []int, n int) {
	if s.Run == 0 {
		for y := range s.Height {
			starts = append(starts, y*s.Width)
		}
		return starts, s.Width
	}
	for _, i := range rand.New(rand.NewPCG(1, 0)).Perm(s.Pixels() / s.Run) {
		starts = append(starts, i*s.Run)
	}
	return starts, s.Run
}

// Fragments returns the scene's source, run by run.
func Fragments(s *scene.Scene) (list []Fragment) {
	colors := View[float32](s.Src)
	starts, n := runs(s)
	for _, start := range starts {
		for i := start; i < start+n; i++ {
			f := Fragment{X: int16(i % s.Width), Y: int16(i / s.Width), Color: [4]float32(colors[4*i:])}
			if s.SampleBits != nil {
				f.Coverage = s.SampleBits[i]
			}
			list = append(list, f)
		}
	}
	return list
}

// PlainFragments blends the fragments with a loop written for StraightOver on RGBA8, and
// for one sample or four. It clips and clamps as a merger does, and gives the same bits.
func PlainFragments(s *scene.Scene) (scene.Runner, error) {
	list := Fragments(s)
	if s.Samples == 1 {
		return Whole(func() { overOneSample(s.Dst, s.Width, s.Height, list) })
	}
	pixelStep, sampleStep := s.Steps()
	return Whole(func() { overFourSamples(s.Dst, s.Width, s.Height, pixelStep, sampleStep, list) })
}

func overOneSample(pix []byte, width, height int, list []Fragment) {
	for i := range list {
		f := &list[i]
		if uint(f.X) >= uint(width) || uint(f.Y) >= uint(height) {
			continue
		}
		d, a := (*[4]byte)(pix[4*(int(f.Y)*width+int(f.X)):]), saturate(f.Color[3])
		r, g, b, rest := weigh(f.Color[0], a), weigh(f.Color[1], a), weigh(f.Color[2], a), 1-a
		d[0], d[1], d[2], d[3] = mix(r, d[0], rest), mix(g, d[1], rest), mix(b, d[2], rest), mix(a, d[3], rest)
	}
}

func overFourSamples(pix []byte, width, height, pixelStep, sampleStep int, list []Fragment) {
	for i := range list {
		f := &list[i]
		if uint(f.X) >= uint(width) || uint(f.Y) >= uint(height) {
			continue
		}
		at, a := (int(f.Y)*width+int(f.X))*pixelStep, saturate(f.Color[3])
		r, g, b, rest := weigh(f.Color[0], a), weigh(f.Color[1], a), weigh(f.Color[2], a), 1-a
		for left := f.Coverage; left != 0; left &= left - 1 {
			d := (*[4]byte)(pix[at+bits.TrailingZeros16(left)*sampleStep:])
			d[0], d[1], d[2], d[3] = mix(r, d[0], rest), mix(g, d[1], rest), mix(b, d[2], rest), mix(a, d[3], rest)
		}
	}
}

// decoded saves the loops a division for each channel.
var decoded = func() (table [256]float32) {
	for code := range table {
		table[code] = float32(code) / 255
	}
	return table
}()

func weigh(c, alpha float32) float32 { return float32(saturate(c) * alpha) }

// mix needs no clamp: the sum exceeds 1 by a rounding at most, which still encodes as 255.
func mix(weighted float32, d byte, rest float32) byte {
	return byte(float32((weighted+float32(decoded[d]*rest))*255) + 0.5)
}

// saturate branches, which is quicker than Go's min and max on floats.
func saturate(x float32) float32 {
	switch {
	case x > 1:
		return 1
	case x > 0:
		return x
	}
	return 0
}
