package merge

import (
	"unsafe"

	"github.com/blendgen/blendgen/internal/copied/support"
)

// tooShort ends the fault of a row that has too few pixels.
func tooShort(has, needs int) string {
	return " is too short: it has " + support.Decimal(has) + " of " + support.Decimal(needs) + " pixels"
}

// TakeInputs gives r the pixels of a span of n from skip on. It returns a fault instead
// unless the coverage and each output that s reads have n pixels.
func TakeInputs[E byte | float32](s *Stage, r *Span, skip, n int, coverage []uint16, outputs [][]E) string {
	switch {
	case n < 0:
		return "the pixel count is " + support.Decimal(n)
	case coverage == nil:
	case len(coverage) < n:
		return "coverage" + tooShort(len(coverage), n)
	default:
		r.Coverage = unsafe.Slice(support.Hide(unsafe.SliceData(coverage[skip:])), n-skip)
	}
	for i, size := range s.Sizes[:s.Outputs] {
		if size == 0 {
			continue
		}
		if i >= len(outputs) || len(outputs[i]) == 0 {
			return s.missing(i)
		}
		bytes := len(outputs[i]) * int(unsafe.Sizeof(E(0)))
		if need, _, fits := support.Extent(uint(n), 1, uint(size), 0); !fits || need > bytes {
			return "output " + support.Decimal(i) + tooShort(bytes/int(size), n) + " of " + support.Decimal(int(size)) + " bytes"
		}
		r.Outputs[i] = unsafe.Add(unsafe.Pointer(support.Hide(&outputs[i][0])), skip*int(size))
	}
	return ""
}

// missing says who needs an output.
func (s *Stage) missing(output int) string {
	reader := "alpha-to-coverage"
	if output > 0 {
		reader = "the second source of target 0"
	}
	for i := range s.Targets[:s.Count] {
		if s.Targets[i].Slot == output {
			reader = "target " + support.Decimal(output)
		}
	}
	return "output " + support.Decimal(output) + " is missing: " + reader + " needs it"
}

// rowsOf returns the bytes in each row of a target's part of r, and how many rows there are.
func (s *Stage) rowsOf(t *Bound, r *Span) (bytes, rows int) {
	if t.Packed != nil {
		return r.Length * t.Size * s.Samples, 1
	}
	return r.Length * t.Size, s.Samples
}

// InputFault says which input of r shares memory with a target, or returns "". What lies
// between two planes is free.
func (s *Stage) InputFault(r *Span) string {
	for i := range s.Targets[:s.Count] {
		t, dst, input := &s.Targets[i], r.Targets[i], ""
		bytes, rows := s.rowsOf(t, r)
		meets := func(in unsafe.Pointer, size int) bool {
			return support.Meets(dst.At, (rows-1)*dst.Stride+bytes, in, size) && support.Shares(dst, bytes, support.Operand{At: in}, size, rows)
		}
		if r.Coverage != nil && meets(unsafe.Pointer(&r.Coverage[0]), 2*r.Length) {
			input = "coverage"
		}
		for output, size := range s.Sizes[:s.Outputs] {
			if input == "" && size != 0 && meets(r.Outputs[output], r.Length*int(size)) {
				input = "output " + support.Decimal(output)
			}
		}
		if input != "" {
			return "target " + support.Decimal(t.Slot) + " overlaps " + input + ": pass a separate row"
		}
	}
	return ""
}

// Overlap says that two targets share memory.
func Overlap(slot, other int) string {
	return "target " + support.Decimal(slot) + " overlaps target " + support.Decimal(other) + ": give each its own memory"
}
