package contender

import (
	"encoding/binary"

	"github.com/blendgen/blendgen/bench/internal/scene"
	"github.com/blendgen/blendgen/spec"
)

// Switch is the blender that a software rasteriser starts with: it switches on
// the state for every pixel. It takes rows of four bytes with alpha last, and
// writes all channels.
func Switch(s *scene.Scene) (scene.Runner, error) {
	color, alpha := s.State.Canonical().Color(), s.State.Canonical().Alpha()
	second := s.Src1
	if second == nil {
		second = s.Src
	}
	le := binary.LittleEndian
	return spans(func(s *scene.Scene, from, to int) {
		for i := 4 * from; i < 4*to; i += 4 {
			src, src1, dst := le.Uint32(s.Src[i:]), le.Uint32(second[i:]), le.Uint32(s.Dst[i:])
			fs, fd := factor(color.Src, src, src1, dst), factor(color.Dest, src, src1, dst)
			out := combine(color.Op, src, fs, dst, fd) |
				combine(color.Op, src>>8, fs>>8, dst>>8, fd>>8)<<8 |
				combine(color.Op, src>>16, fs>>16, dst>>16, fd>>16)<<16
			fs, fd = factor(alpha.Src, src, src1, dst), factor(alpha.Dest, src, src1, dst)
			le.PutUint32(s.Dst[i:], out|combine(alpha.Op, src>>24, fs>>24, dst>>24, fd>>24)<<24)
		}
	})(s)
}

// combine blends the channel that is in the low byte of each word.
func combine(op spec.BlendOp, src, fs, dst, fd uint32) uint32 {
	s, d := src&255*(fs&255), dst&255*(fd&255)
	switch op {
	case spec.BlendOpSubtract:
		s -= min(s, d)
	case spec.BlendOpRevSubtract:
		s = d - min(s, d)
	case spec.BlendOpMin: // the factors of a canonical MIN or MAX are ONE
		s = min(s, d)
	case spec.BlendOpMax:
		s = max(s, d)
	default:
		s += d
	}
	return min((s+127)/255, 255)
}

// factor returns a byte for each channel, the first lowest.
func factor(f spec.Blend, src, src1, dst uint32) uint32 {
	switch f {
	case spec.BlendOne:
		return splat(255)
	case spec.BlendSrcColor:
		return src
	case spec.BlendInvSrcColor:
		return ^src
	case spec.BlendSrcAlpha:
		return splat(src >> 24)
	case spec.BlendInvSrcAlpha:
		return ^splat(src >> 24)
	case spec.BlendDestColor:
		return dst
	case spec.BlendInvDestColor:
		return ^dst
	case spec.BlendDestAlpha:
		return splat(dst >> 24)
	case spec.BlendInvDestAlpha:
		return ^splat(dst >> 24)
	case spec.BlendSrc1Color:
		return src1
	case spec.BlendInvSrc1Color:
		return ^src1
	case spec.BlendSrc1Alpha:
		return splat(src1 >> 24)
	case spec.BlendInvSrc1Alpha:
		return ^splat(src1 >> 24)
	case spec.BlendBlendFactor, spec.BlendAlphaFactor:
		return splat(scene.Fade)
	case spec.BlendInvBlendFactor, spec.BlendInvAlphaFactor:
		return ^splat(scene.Fade)
	case spec.BlendSrcAlphaSat:
		return splat(min(src>>24, ^dst>>24)) | 0xff000000
	}
	return 0
}

func splat(x uint32) uint32 { return x * 0x01010101 }
