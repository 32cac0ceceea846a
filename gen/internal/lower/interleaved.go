package lower

import (
	"github.com/blendgen/blendgen/internal/ir"
	"github.com/blendgen/blendgen/spec"
)

// interleaved returns k as a program on all four channels at once, or nil. That
// suits formats of four equal floats, if all of every pixel is computed.
func (k Kernel) interleaved() *ir.Program {
	suits := func(f spec.Format) bool { return f == spec.RGBA16F || f == spec.RGBA32F }
	if !suits(k.Target) || !suits(k.Source) || k.Coverage != Full || k.State.RenderTargetWriteMask != spec.ColorWriteEnableAll ||
		!k.State.BlendEnable && k.Source == k.Target {
		return nil
	}
	l := newLowering(k, k.Streams())
	m := floats{l}

	// A colour reads its own channel and the pixel's alpha. Alpha reads only itself.
	var color, alpha inputs
	read := func(name string, forColor, forAlpha *pixel) {
		if i := l.stream(name); i >= 0 {
			x := m.flush(l.LoadChannels(i))
			*forColor, *forAlpha = pixel{x, x, x, l.Do(ir.LastChannel, x)}, pixel{x, x, x, x}
		}
	}
	read(Src, &color.s, &alpha.s)
	read(Dst, &color.d, &alpha.d)
	read(Src1, &color.s1, &alpha.s1)
	read(Factor, &color.k, &alpha.k)

	// The colour equation serves alpha too, unless it gives another result there.
	r, s := l.blend(color)[0], k.State.Canonical()
	saturates := s.SrcBlend == spec.BlendSrcAlphaSat || s.DestBlend == spec.BlendSrcAlphaSat
	if s.BlendEnable && (saturates || s != spec.NewState(s.Color(), s.Color()).Canonical()) {
		r = l.Do(ir.WithLast, r, l.blend(alpha)[spec.Alpha])
	}
	return l.Finish(m.flush(r))
}
