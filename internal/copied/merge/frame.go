package merge

import (
	"math"
	"unsafe"

	"github.com/blendgen/blendgen/internal/copied/planner"
	"github.com/blendgen/blendgen/internal/copied/support"
)

// MergerFormat is the format of a target. 0 leaves a slot empty.
type MergerFormat uint16

// MergerTarget is the pixels that one slot writes.
type MergerTarget struct {
	Format      MergerFormat
	Pix         []byte // from the top left pixel on; see MergerBytes
	Stride      int    // bytes from row to row
	PlaneStride int    // 0 if a pixel's samples lie side by side, and else bytes from plane to plane
}

// MergerFrame is the targets of a draw, by slot.
type MergerFrame struct {
	Width, Height, Samples int // 1, 2, 4, 8 or 16 samples; 0 means 1
	Targets                []MergerTarget
}

// MergerBytes returns the memory of s as bytes, without copying.
func MergerBytes[T ~uint16 | ~uint32 | ~uint64 | ~float32](s []T) []byte {
	return support.BytesAt(unsafe.Pointer(unsafe.SliceData(s)), len(s)*int(unsafe.Sizeof(T(0))))
}

// MergerUints returns integers as the output for a UINT or SINT target. Each is clamped to the
// range of its channel. For a negative one, pass the bits of its int32.
func MergerUints(r, g, b, a uint32) [4]float32 {
	return [4]float32{math.Float32frombits(r), math.Float32frombits(g), math.Float32frombits(b), math.Float32frombits(a)}
}

// Codec is all the code for one format.
type Codec struct {
	Encoding planner.Encoding
	Ways     [planner.Ways]support.Kernel
	Fused    []support.Kernel // by the number of a state; nil where there is none
	Select   support.Kernel

	// These move samples, so they depend on the size alone.
	Scattered Scatterer
	Sampled   func(m *Merger, t *Bound, first, end int)
	Packed    func(t *Bound, c *Tile, room *Room)
	Pick      func(to, from unsafe.Pointer, n, step int)
}

// The generator declares each of these for itself, as a function or a constant.
var (
	OwnName string
	CodecOf func(MergerFormat) *Codec // nil for a format that the line lacks
	MeansOf func(MergerFormat) *Means
	Find    func(*planner.MergerState) uint16 // the number of a listed state, or 0
	ByAlpha support.Kernel
)

// samples returns how many a pixel has.
func (f *MergerFrame) samples() int {
	if f.Samples == 0 {
		return 1
	}
	return f.Samples
}

// fault says what is wrong with the frame, apart from its targets, or returns "".
func (f *MergerFrame) fault() string {
	switch {
	case f.Width < 0 || f.Height < 0:
		return "Width and Height are " + support.Decimal(f.Width) + " and " + support.Decimal(f.Height) + ": neither may be negative"
	case len(f.Targets) > MostTargets:
		return "Targets has " + support.Decimal(len(f.Targets)) + " entries: there are only 8 slots"
	case SamplesFault(f.samples()) != "":
		return "Samples" + SamplesFault(f.Samples)
	}
	return ""
}

// place tells t where the samples of a slot are. It returns their codec, or else a fault that
// starts with the field.
func (f *MergerFrame) place(t *Bound, slot int) (*Codec, string) {
	target, samples := &f.Targets[slot], f.samples()
	codec := CodecOf(target.Format)
	if codec == nil {
		return nil, "Format is " + support.Decimal(int(target.Format)) + ", which the go:generate line lacks: add it to -format"
	}
	t.Slot, t.Size, t.Select, t.Scattered, t.Packed = slot, codec.Encoding.Size, codec.Select, codec.Scattered, nil
	t.Origin, t.Stride, t.Step, t.Apart = unsafe.Pointer(unsafe.SliceData(target.Pix)), target.Stride, t.Size, target.PlaneStride
	if samples == 1 {
		t.Apart = 0
	} else if t.Apart == 0 {
		t.Step, t.Apart, t.Packed = samples*t.Size, t.Size, codec.Packed
	}
	fault := support.Misfit(support.Slice{Name: "Pix with its Stride", Length: len(target.Pix), Stride: t.Stride, Elements: t.Step}, f.Width, f.Height, false)
	if fault != "" || samples == 1 || t.Packed != nil || f.Width == 0 || f.Height == 0 {
		return codec, fault
	}
	if _, need, fits := support.Extent(1, uint(samples), uint((f.Height-1)*t.Stride+f.Width*t.Size), uint(t.Apart)); t.Apart < 0 {
		return nil, "PlaneStride is negative"
	} else if !fits || need > len(target.Pix) {
		return nil, "Pix is too short: its " + support.Decimal(len(target.Pix)) + " bytes do not hold " + support.Decimal(samples) + " planes with a PlaneStride of " + support.Decimal(t.Apart)
	}
	for sample := 1; sample < samples; sample++ {
		if support.Shares(t.plane(0), f.Width*t.Size, t.plane(sample), f.Width*t.Size, f.Height) {
			return nil, "PlaneStride is " + support.Decimal(t.Apart) + ", so planes overlap: give each its own memory"
		}
	}
	return codec, ""
}

// plane returns the rows that start with a sample of the first pixel.
func (t *Bound) plane(sample int) support.Operand {
	return support.Operand{At: unsafe.Add(t.Origin, sample*t.Apart), Stride: t.Stride}
}

// planes returns how many rectangles the samples of t form.
func (f *MergerFrame) planes(t *Bound) int {
	if t.Packed != nil {
		return 1
	}
	return f.samples()
}

// meets reports whether a target shares memory with rows of so many bytes.
func (f *MergerFrame) meets(t *Bound, rows support.Operand, bytes int) bool {
	for i := 0; i < f.planes(t) && bytes > 0 && f.Height > 0; i++ {
		if support.Shares(t.plane(i), f.Width*t.Step, rows, bytes, f.Height) {
			return true
		}
	}
	return false
}

// require is place for a method that panics. It reports whether there are any pixels.
func (f *MergerFrame) require(method string, t *Bound, slot int) (*Codec, bool) {
	fault := f.fault()
	if fault == "" && (slot < 0 || slot >= len(f.Targets) || f.Targets[slot].Format == 0) {
		fault = "slot " + support.Decimal(slot) + " has no target"
	}
	if fault != "" {
		panic(OwnName + "Frame." + method + ": " + fault)
	}
	codec, fault := f.place(t, slot)
	if fault != "" {
		panic(OwnName + "Frame." + method + ": target " + support.Decimal(slot) + ": " + fault)
	}
	return codec, f.Width > 0 && f.Height > 0
}

// Clear sets every sample in a slot as blending off would: an sRGB format takes linear light, an
// integer one takes MergerUints, and padding is kept. Flush first. It panics before any write if
// the target is one that Merger.Reset would refuse.
func (f *MergerFrame) Clear(slot int, color [4]float32) {
	var t Bound
	codec, filled := f.require("Clear", &t, slot)
	if !filled {
		return
	}
	t.Plan.Kernel = codec.Ways[planner.Choose(&t.Plan.Control, &planner.MergerState{RenderTargetWriteMask: planner.WritesAll}, &codec.Encoding, &color)]
	colors, row := [shortTile][4]float32{color}, support.BytesAt(t.Origin, f.Width*t.Step)
	padded := codec.Encoding.Keep(planner.WritesAll) != [4]uint32{}
	if padded {
		support.Repeat(support.BytesAt(unsafe.Pointer(&colors), shortTile*colorSize), MergerBytes(color[:]))
	} else {
		t.Plan.Run(t.plane(0), unsafe.Pointer(&colors), nil, 1, 1)
		support.Repeat(row, row[:t.Size])
	}
	for i := 0; i < f.planes(&t); i++ {
		for y := 0; y < f.Height; y++ {
			to := unsafe.Add(t.plane(i).At, y*t.Stride)
			if !padded {
				copy(support.BytesAt(to, len(row)), row)
				continue
			}
			support.Tiles(len(row)/t.Size, 1, shortTile, func(x, _, n, _ int) {
				t.Plan.Run(support.Operand{At: unsafe.Add(to, x*t.Size)}, unsafe.Pointer(&colors), nil, n, 1)
			})
		}
	}
}

// Resolve sets each pixel of dst, which has the slot's format and keeps its padding, to the mean of
// its samples. Flush first. It panics before any write if the format is UINT or SINT, if dst is too
// short or overlaps the target, or if that is one that Merger.Reset would refuse.
func (f *MergerFrame) Resolve(dst []byte, dstStride, slot int) {
	var t Bound
	codec, filled := f.require("Resolve", &t, slot)
	to, means, samples := support.Operand{At: support.Address(dst), Stride: dstStride}, MeansOf(f.Targets[slot].Format), f.samples()
	fault := support.Misfit(support.Slice{Name: "dst", Length: len(dst), Stride: dstStride, Elements: t.Size}, f.Width, f.Height, false)
	switch {
	case means == nil:
		fault = "the integer target " + codec.Encoding.Name + " has no mean"
	case fault == "" && f.meets(&t, to, f.Width*t.Size):
		fault = "dst overlaps target " + support.Decimal(slot) + ": give it its own memory"
	}
	if support.Require(OwnName+"Frame.Resolve", fault); !filled {
		return
	}
	var parted [4096]byte // samples that lie side by side, as planes
	most := len(parted) / t.Step
	for y := 0; y < f.Height; y++ {
		dst, src := unsafe.Add(to.At, y*dstStride), unsafe.Add(t.Origin, y*t.Stride)
		if t.Packed == nil {
			means.Average(dst, support.Operand{At: src, Stride: t.Apart}, f.Width*t.Size, samples)
			continue
		}
		support.Tiles(f.Width, 1, most, func(x, _, n, _ int) {
			for i := 0; i < samples; i++ {
				codec.Pick(support.Address(parted[i*most*t.Size:]), unsafe.Add(src, x*t.Step+i*t.Size), n, t.Step)
			}
			means.Average(unsafe.Add(dst, x*t.Size), support.Operand{At: unsafe.Pointer(&parted), Stride: most * t.Size}, n*t.Size, samples)
		})
	}
}
