package plan

import (
	"github.com/blendgen/blendgen/internal/abi"
	"github.com/blendgen/blendgen/internal/control"
	"github.com/blendgen/blendgen/internal/layout"
	"github.com/blendgen/blendgen/kernels/internal/dispatch"
	"github.com/blendgen/blendgen/kernels/internal/mono"
	"github.com/blendgen/blendgen/kernels/internal/pipeline"
	"github.com/blendgen/blendgen/kernels/internal/stage"
	"github.com/blendgen/blendgen/spec"
)

const colorChannels = spec.ColorWriteEnableAll &^ spec.ColorWriteEnableAlpha

// integer plans integer arithmetic, and returns the format that sources must be
// in. The kernels treat the three colours alike, so a BGRA target only needs its
// mask and blend factor reordered.
func (p *Plan) integer(s spec.RenderTargetBlendDesc, target spec.Format, mask control.Mask, k [4]float32) (work spec.Format) {
	pixel := layout.Of(target)
	work = pixel.Working()
	if m := s.RenderTargetWriteMask; work == spec.BGRA8 {
		k[0], k[2] = k[2], k[0]
		s.RenderTargetWriteMask = m&0b1010 | m&1<<2 | m>>2&1
	}
	if !pixel.HasAlpha() {
		s.RenderTargetWriteMask &= colorChannels
		s.SrcBlend, s.DestBlend = control.OnOpaque(s.SrcBlend), control.OnOpaque(s.DestBlend)
	}

	if dispatch.Vector() {
		p.table(s, k)
		if pixel.AlphaLast() {
			return work
		}
	} else {
		p.monomorphs(s, k)
	}
	p.Blend = twice(p.Blend[0])
	p.inScratch(decode(abi.Target, work, target), stage.Store(target, work).With(block(mask)))
	if colors := s.RenderTargetWriteMask & colorChannels; !pixel.AlphaLast() {
		p.Path = Staged
	} else if colors == 0 || colors == colorChannels { // the Go loops write all three or none
		p.Store[0] = pipeline.Stage{}
	}
	return work
}

// table plans the kernel for vector units. With blending off the canonical
// equations are ONE,ZERO, which copy.
func (p *Plan) table(s spec.RenderTargetBlendDesc, k [4]float32) {
	// A kernel with one op is the faster, so an unwritten half borrows the other's.
	if !s.RenderTargetWriteMask.Has(spec.Alpha) {
		s.BlendOpAlpha = s.BlendOp
	} else if s.RenderTargetWriteMask&colorChannels == 0 {
		s.BlendOp = s.BlendOpAlpha
	}
	saturates := s.BlendOp.UsesFactors() && (s.SrcBlend == spec.BlendSrcAlphaSat || s.DestBlend == spec.BlendSrcAlphaSat)
	p.Blend = stage.Table(s.BlendOp, s.BlendOpAlpha, saturates).With(block(control.NewTable(s, control.FactorBytes(k))))
}

// addsBytes reports whether the one channel of R8 or A8 is a sum. Its kernels take 32 or more pixels at once.
func addsBytes(s spec.RenderTargetBlendDesc, f spec.Format) bool {
	return f == spec.R8 && s.BlendOp == spec.BlendOpAdd || f == spec.A8 && s.BlendOpAlpha == spec.BlendOpAdd
}

// byteSum returns those kernels.
func byteSum(s spec.RenderTargetBlendDesc, f spec.Format, k [4]float32) pipeline.Pair {
	channel := 0
	if f == spec.A8 {
		channel = spec.Alpha
	}
	return stage.ByteSum().With(block(control.NewByteTable(control.Equation(s, channel), channel, control.FactorBytes(k))))
}

// monomorphs plans the Go loops, which take no coverage.
func (p *Plan) monomorphs(s spec.RenderTargetBlendDesc, k [4]float32) {
	c := mono.Control{Factor: control.FactorBytes(k)}
	if s.RenderTargetWriteMask&colorChannels != 0 {
		c.Color = s.Color()
	}
	if s.RenderTargetWriteMask.Has(spec.Alpha) {
		c.Alpha = s.Alpha()
	}
	p.Blend[0], p.Path = pipeline.Stage{Kernel: &mono.Blend, Control: block(c)}, Monomorphized
}
