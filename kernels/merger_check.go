package kernels

import (
	"fmt"

	"github.com/blendgen/blendgen/spec"
)

const mergerName = "kernels.Merger"

// check panics unless the arguments of Merge suit m. n is not 0.
func (m *Merger) check(n int, r *mergeRows) {
	// The inputs, then the targets, each from its first plane to its last. No call
	// that could move the stack comes between taking and comparing the addresses.
	var spans [2*spec.MaxRenderTargets + 1]extent
	count, near := 0, false
	hull := extent{first: ^uintptr(0)} // of the inputs, which tend to lie together
	if n < 0 {
		panic(fmt.Sprintf(mergerName+": the pixel count is %d", n))
	}
	if r.coverage != nil {
		if len(r.coverage) < n {
			panic(fmt.Sprintf(mergerName+": coverage is too short: it has %d of %d pixels", len(r.coverage), n))
		}
		spans[0] = extentOf(Bytes(r.coverage), 2*n)
		hull, count = spans[0], 1
	}
	for i := range m.reads {
		read := &m.reads[i]
		if read.index >= len(r.outputs) || len(r.outputs[read.index])>>(read.shift&7) < n {
			panic(read.refusal(r.outputs, n))
		}
		span := extentOf(r.outputs[read.index], n<<(read.shift&7))
		hull = extent{min(hull.first, span.first), max(hull.last, span.last)}
		spans[count] = span
		count++
	}
	inputs := count
	for _, t := range m.targets {
		shift := t.blender.dstShift & 7
		if t.slot >= len(r.targets) || !r.targets[t.slot].hold(n, shift, m.samples) {
			panic(t.refusal(r.targets, n, m.samples))
		}
		p := &r.targets[t.slot]
		span := extentOf(p.Pix, (m.samples-1)*p.Stride+n<<shift)
		others := spans[inputs:count]
		if span.meets(hull) {
			others = spans[:count]
		}
		for _, other := range others {
			if span.meets(other) {
				near = true
			}
		}
		spans[count] = span
		count++
	}
	if near {
		m.checkOverlap(n, r)
	}
}

// checkOverlap panics if a plane overlaps an input or another target's plane.
// What lies between two planes is free, so targets may be interleaved.
func (m *Merger) checkOverlap(n int, r *mergeRows) {
	for i, t := range m.targets {
		for sample := range m.samples {
			plane := t.plane(r, sample, n)
			if r.coverage != nil && shareMemory(plane, Bytes(r.coverage[:n])) {
				panic(fmt.Sprintf(mergerName+": target %d overlaps coverage: pass a separate row", t.slot))
			}
			for _, read := range m.reads {
				if shareMemory(plane, r.outputs[read.index][:n<<read.shift]) {
					panic(fmt.Sprintf(mergerName+": target %d overlaps output %d: pass a separate row", t.slot, read.index))
				}
			}
			for _, other := range m.targets[:i] {
				for otherSample := range m.samples {
					if shareMemory(plane, other.plane(r, otherSample, n)) {
						panic(fmt.Sprintf(mergerName+": target %d overlaps target %d: give each its own memory", t.slot, other.slot))
					}
				}
			}
		}
	}
}

func (t boundTarget) plane(r *mergeRows, sample, n int) []byte {
	p := &r.targets[t.slot]
	return p.Pix[sample*p.Stride:][:n<<t.blender.dstShift]
}

// extent is the addresses of the first and the last byte of some memory.
type extent struct{ first, last uintptr }

func extentOf(row []byte, size int) extent {
	first := uintptr(address(row))
	return extent{first, first + uintptr(size-1)}
}

// meets has one comparison, so that the order of the two in memory is nothing
// for the CPU to predict.
func (e extent) meets(f extent) bool { return f.last-e.first <= e.last-e.first+f.last-f.first }

func shareMemory(a, b []byte) bool { return extentOf(a, len(a)).meets(extentOf(b, len(b))) }

// hold reports whether p has room for separate planes of n pixels, each pixel of
// 1<<shift bytes. The order of the tests keeps the products from overflowing.
func (p *Planes) hold(n int, shift uint8, samples int) bool {
	return len(p.Pix)>>shift >= n && (samples == 1 ||
		p.Stride >= n<<shift && p.Stride <= len(p.Pix) && int64(p.Stride)*int64(samples-1) <= int64(len(p.Pix)-n<<shift))
}

// refusal says why the target does not hold n pixels.
func (t boundTarget) refusal(targets []Planes, n, samples int) string {
	if t.slot >= len(targets) || len(targets[t.slot].Pix) == 0 {
		return fmt.Sprintf(mergerName+": target %d is bound and has no planes: pass them as targets[%[1]d]", t.slot)
	}
	p, shift := targets[t.slot], t.blender.dstShift
	switch {
	case len(p.Pix)>>shift < n:
		return fmt.Sprintf(mergerName+": target %d is too short: it has %d of %d pixels", t.slot, len(p.Pix)>>shift, n)
	case p.Stride < n<<shift:
		return fmt.Sprintf(mergerName+": target %d has planes that overlap: Stride is %d and a plane has %d bytes", t.slot, p.Stride, n<<shift)
	}
	return fmt.Sprintf(mergerName+": target %d is too short: its %d bytes do not hold %d planes of %d bytes with a Stride of %d", t.slot, len(p.Pix), samples, n<<shift, p.Stride)
}

// refusal says why the output does not hold n pixels.
func (r *outputRead) refusal(outputs [][]byte, n int) string {
	if r.index >= len(outputs) || len(outputs[r.index]) == 0 {
		return fmt.Sprintf(mergerName+": output %d is missing: %s needs it", r.index, r.reader)
	}
	return fmt.Sprintf(mergerName+": output %d is too short for %s: it has %d of %d pixels of %d bytes", r.index, r.reader, len(outputs[r.index])>>r.shift, n, 1<<r.shift)
}
