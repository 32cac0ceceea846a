package pipeline

import (
	"image"
	"unsafe"

	"github.com/blendgen/blendgen/internal/abi"
	"github.com/blendgen/blendgen/internal/copied/support"
)

// Scratch memory is on the stack, and stays in the L1 cache. Go clears it on every call,
// so a small job gets a small one.
const (
	tinyScratch  = 384
	shortScratch = 1 << 10
	longScratch  = 12 << 10

	cacheLine = 64 // vectors that straddle two cost double

	// A row is cut at multiples of tileStep pixels, which is a whole word of a mask of bits.
	tileStep = 64
)

// tiler is a job that is running.
type tiler struct {
	*Job
	scratch  unsafe.Pointer
	pixels   int  // the most in a tile
	repeated bool // the rows of uniform operands have been made
}

// runInTiles picks the size of the tiles. Assembly cannot be preempted, so even without
// scratch a tile is a Chunk at most. Each kernel is entered through a Go function, whose
// prologue can be.
func (j *Job) runInTiles(pixels int) {
	pixels = (min(pixels, support.Chunk) + 7) &^ 7 // bits are fetched a byte at a time
	switch need := pixels * j.size; {
	case need == 0:
		(&tiler{Job: support.Hide(j), pixels: pixels}).run()
	case need <= tinyScratch:
		runWith[[tinyScratch + cacheLine]byte](j, pixels)
	case need <= shortScratch:
		runWith[[shortScratch + cacheLine]byte](j, pixels)
	case need <= 2*shortScratch:
		runWith[[2*shortScratch + cacheLine]byte](j, pixels)
	case need <= 4*shortScratch:
		runWith[[4*shortScratch + cacheLine]byte](j, pixels)
	default:
		runWith[[longScratch + cacheLine]byte](j, pixels)
	}
}

//go:noinline
func runWith[Scratch any](j *Job, pixels int) {
	var scratch Scratch
	if room := uint32(unsafe.Sizeof(scratch) - cacheLine); pixels*j.size > int(room) {
		pixels = int(room / uint32(j.size) &^ (tileStep - 1))
	}
	first := unsafe.Pointer(support.Hide(&scratch))
	(&tiler{Job: support.Hide(j), scratch: unsafe.Add(first, -uintptr(first)%cacheLine), pixels: pixels}).run()
}

func (t *tiler) run() {
	switch {
	case t.Width*t.Height <= t.pixels:
		t.tile(&t.Operands, t.Width, t.Height, true)
	case t.copies > 0:
		t.inOrder(t.bounds())
	default:
		t.tiles(t.bounds(), false)
	}
}

// tiles runs each tile of r.
func (t *tiler) tiles(r image.Rectangle, copying bool) {
	support.Tiles(r.Dx(), r.Dy(), t.pixels, func(x, y, width, height int) {
		o := t.Operands
		t.move(&o, r.Min.Add(image.Point{X: x, Y: y}))
		t.tile(&o, width, height, copying)
	})
}

// tile runs the stages, but for those that copy overlapping inputs if it is not copying.
func (t *tiler) tile(o *Operands, width, height int, copying bool) {
	var fetchedFrom [2]support.Operand // a target may be fetched twice: from an image, and into floats
	depth, used := 0, 0
	for i, s := range t.Stages() {
		target, source := o[abi.Target], o[abi.Source]
		switch {
		case s.Kind == Blend:
			s.Call(o, width, height)
		case s.Kind == Store:
			depth--
			o[abi.Target], o[abi.Source] = fetchedFrom[depth], target
			s.Call(o, width, height)
		case copying || i >= t.copies:
			if s.Role == abi.Target {
				fetchedFrom[depth] = target
				depth++
			}
			o[abi.Target], o[abi.Source] = support.Operand{At: unsafe.Add(t.scratch, used)}, o[s.Role]
			t.fetch(s, o, width, height)
			fetched := o[abi.Target]
			o[abi.Target], o[abi.Source] = target, source
			o[s.Role] = fetched
		}
		used += t.pixels * int(s.Size)
	}
	t.repeated = true
}

// fetch fills the scratch in o's target from its source, and sets the stride.
func (t *tiler) fetch(s *Stage, o *Operands, width, height int) {
	to, size := &o[abi.Target], int(s.Size)
	switch {
	case t.Bits[s.Role] != 0 && s.Kernel != nil:
		to.Stride = width * size
		s.Call(o, width, height)
	case t.Bits[s.Role] != 0:
		to.Stride = width * size
		copyRows(*to, o[abi.Source], height)
	case !t.repeated: // one row serves every tile
		pixel := o[abi.Source].At
		if s.Kernel != nil {
			s.Call(o, 1, 1)
			pixel = to.At
		}
		support.Repeat(unsafe.Slice((*byte)(to.At), min(t.Width, t.pixels)*size), unsafe.Slice((*byte)(pixel), size))
	}
}

// copyRows fills rows that have no gaps between them.
func copyRows(to, from support.Operand, height int) {
	for y := range height {
		copy(unsafe.Slice((*byte)(unsafe.Add(to.At, y*to.Stride)), to.Stride), unsafe.Slice((*byte)(unsafe.Add(from.At, y*from.Stride)), to.Stride))
	}
}
