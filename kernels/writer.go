package kernels

import (
	"fmt"
	"unsafe"

	"github.com/blendgen/blendgen/internal/abi"
	"github.com/blendgen/blendgen/internal/copied/merge"
	"github.com/blendgen/blendgen/internal/copied/support"
	"github.com/blendgen/blendgen/kernels/internal/pipeline"
	"github.com/blendgen/blendgen/spec"
)

// Writer blends single fragments onto a surface. It collects them in batches, so
// that vector kernels do the work, and gives the result of blending them one by
// one, also where a pixel comes many times.
//
// A Writer is for one goroutine. Several may share a surface if they put to
// different pixels. A fragment that is put to the zero Writer panics, at the
// latest in Flush.
type Writer struct{ writer merge.Writer }

// NewWriter returns a Writer that blends onto dst, as after [Writer.Reset].
func (b *Blender) NewWriter(dst Surface) *Writer {
	w := new(Writer)
	w.Reset(b, dst)
	return w
}

// Reset flushes w, and then makes it blend onto dst with b. It allocates nothing, so
// an engine can keep one Writer for all its draws.
//
// It panics if b is nil or zero, if its source is not [spec.RGBA32F], if the state
// names a second source, or if dst is not sound, as [Blender.BlendRect] would.
func (w *Writer) Reset(b *Blender, dst Surface) {
	w.writer.Unbind()
	switch {
	case b == nil || b.isZero():
		panic(blenderName + ": a Writer needs a Blender from New or NewComposite, not a nil or zero one")
	case !b.target.Blendable():
		panic(fmt.Sprintf(blenderName+": a Writer needs a blendable target, not %v", b.target))
	case b.source != spec.RGBA32F:
		panic(fmt.Sprintf(blenderName+": a Writer needs the source %v, not %v: make the Blender with From(spec.RGBA32F)", spec.RGBA32F, b.source))
	case b.needsSrc1:
		panic(blenderName + ": the state reads a second source, and a Writer has none: use BlendInputs")
	}
	size, r := b.plan.TargetSize, dst.Rect
	if dst.clip(r, "dst", size).Empty() {
		w.writer.Bind(0, 0, 0, 0).Scattered = scatteredBySize[size]
		return
	}
	t := w.writer.Bind(r.Min.X, r.Min.Y, r.Dx(), r.Dy())
	t.Origin, t.Stride, t.Size, t.Scattered = address(dst.Pix[max(-dst.Stride, 0)*(r.Dy()-1):]), dst.Stride, size, scatteredBySize[size]
	if direct := &b.plan.Direct[abi.Row]; direct.Kernel != nil {
		direct.Export(&t.Plan)
	} else {
		t.Plan.Kernel, t.Plan.Member = runPlan, unsafe.Pointer(&b.plan.Plan)
	}
}

var scatteredBySize = [...]merge.Scatterer{
	1: merge.BlendScattered[[1]byte], 2: merge.BlendScattered[[2]byte], 3: merge.BlendScattered[[3]byte], 4: merge.BlendScattered[[4]byte],
	8: merge.BlendScattered[[8]byte], 12: merge.BlendScattered[[12]byte], 16: merge.BlendScattered[[16]byte],
}

// runPlan is the kernel for a plan of several stages, which is its Member.
func runPlan(operands *support.Operand, n, _ int) {
	o := (*[abi.Planes]support.Operand)(unsafe.Pointer(operands))
	(*pipeline.Plan)(o[abi.Member].At).Run(abi.Row, n, pipeline.Row{Target: o[abi.Target].At, Source: o[abi.Source].At})
}

// Put blends a colour onto the pixel at x, y, after all that were put before. A
// fragment outside the surface is dropped. The pixel may change at any time until
// [Writer.Flush] returns.
func (w *Writer) Put(x, y int, r, g, b, a float32) {
	merge.Enqueue(&w.writer.Queue, x, y, merge.Color{R: r, G: g, B: b, A: a}, merge.DrainWriter)
}

// Flush blends the fragments that are still waiting. Call it before anything else
// reads or writes their pixels. The Writer stays ready for more.
func (w *Writer) Flush() { merge.DrainWriter(&w.writer.Queue) }
