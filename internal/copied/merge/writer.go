package merge

import (
	"unsafe"

	"github.com/blendgen/blendgen/internal/copied/support"
)

// Writer is a batch and its one target.
type Writer struct {
	Queue  Batch
	target Bound
}

// DrainWriter blends the fragments that are waiting in a Writer's Queue.
func DrainWriter(b *Batch) { b.drainOnto(&(*Writer)(unsafe.Pointer(b)).target) }

// Unbind drains w, and leaves it without a target.
func (w *Writer) Unbind() {
	DrainWriter(&w.Queue)
	w.Queue.ready = false
}

// Bind gives w a rectangle that has been checked, and returns its target for the caller to fill in.
func (w *Writer) Bind(left, top, width, height int) *Bound {
	b := &w.Queue
	b.left, b.top, b.width, b.height, b.ready = left, top, uint(width), uint(height), true
	return &w.target
}

// BindRows makes a writer blend with a function that takes rows, whose pixels have so many
// elements. It returns the target, which still needs CallRows and BlendScattered for its types.
func BindRows[Element any](name string, w *Writer, blend func([]Element, []float32), dst []Element, elements, stride, width, height int) *Bound {
	element := int(unsafe.Sizeof(dst[0]))
	if w.Unbind(); blend == nil {
		panic(name + ": the kernel is nil, as a lookup's is for a state that is not on its line: add that state, or use -merger, which takes any")
	}
	support.Require(name, support.Misfit(support.Slice{Name: "dst", Length: len(dst), Stride: stride, Elements: elements}, width, height, false))
	t := w.Bind(0, 0, width, height)
	t.Origin, t.Stride, t.Size = unsafe.Pointer(unsafe.SliceData(dst)), stride*element, elements*element
	t.Plan.Member, t.Plan.Control[0] = *(*unsafe.Pointer)(unsafe.Pointer(&blend)), uint32(elements)
	return t
}

// CallRows is the Kernel that runs the function of BindRows.
func CallRows[Element any](operands *support.Operand, n, _ int) {
	o := (*[support.PlanesRole]support.Operand)(unsafe.Pointer(operands))
	blend, length := *(*func([]Element, []float32))(unsafe.Pointer(&o[support.MemberRole].At)), n*int(*(*uint32)(o[support.ControlRole].At))
	blend(unsafe.Slice((*Element)(o[support.TargetRole].At), length), unsafe.Slice((*float32)(o[support.SourceRole].At), 4*n))
}
