package pipeline

import (
	"image"
	"sync"

	"github.com/blendgen/blendgen/internal/abi"
	"github.com/blendgen/blendgen/internal/copied/support"
)

// mayOverlap lists the inputs that [Job.Run] lets overlap the target.
var mayOverlap = [...]abi.Role{abi.Source, abi.Coverage, abi.Second}

// Overlaps reports whether writing one target pixel may change what another reads from
// an input. Neighbours in an atlas do not overlap, and nor does the target itself.
func (j *Job) Overlaps(role abi.Role) bool { return j.near != 0 && j.overlaps(role) }

func (j *Job) overlaps(role abi.Role) bool {
	return j.near>>role&1 != 0 && j.Bits[role] != 0 && j.overlapsIn(role, j.bounds())
}

func (j *Job) overlapsIn(role abi.Role, r image.Rectangle) bool {
	return support.Clashes(j.at(abi.Target, r.Min), j.bytes(abi.Target, r.Dx()), j.at(role, r.Min), j.bytes(role, r.Dx()), r.Dy())
}

// Lead returns how many bytes an input's pixel at p lies after the target's.
func (j *Job) Lead(role abi.Role, p image.Point) int {
	in, dst := j.at(role, p), j.at(abi.Target, p)
	return int(uintptr(in.At) - uintptr(dst.At)) // both at once, since a stack may move at any call
}

// runOverlapping gives each input that overlaps the target a stage that copies its tile.
// An input that no order of tiles serves is copied whole: one that runs the other way up,
// or that pulls against an earlier one.
func (j *Job) runOverlapping() {
	var copying [len(mayOverlap)]Stage
	var copies [len(mayOverlap)]*Buffer
	defer release(&copies)
	var leads, trails bool // whether any input that is served does so anywhere
	for i, role := range mayOverlap {
		if !j.Overlaps(role) {
			continue
		}
		lead, across := j.Lead(role, image.Point{}), j.bytes(role, j.Width-1)-j.bytes(abi.Target, j.Width-1)
		down := (j.Height - 1) * (j.Operands[role].Stride - j.Operands[abi.Target].Stride)
		ahead, behind := leads || lead+max(across, 0)+max(down, 0) > 0, trails || lead+min(across, 0)+min(down, 0) < 0
		if j.Operands[role].Stride < 0 && j.Height > 1 || ahead && behind && j.copies > 0 {
			copies[i] = j.detach(role)
			continue
		}
		leads, trails, copying[i] = ahead, behind, Stage{}.Fetching(role, j.bytes(role, 1))
		j.Add(&copying[i])
		copy(j.stages[1:], j.stages[:j.count-1])
		j.stages[0], j.copies = support.Hide(&copying[i]), j.copies+1
	}
	j.RunApart()
}

// inOrder finds a safe sequence of tiles by halving, as memmove picks a direction. While
// addresses rise with x and y in both operands, an input that leads at the cut has its whole
// second half beyond the first half of the target, so that half can be written first. One
// that trails allows the second half first. This holds for any strides and pixel sizes.
func (t *tiler) inOrder(r image.Rectangle) {
	overlaps := false
	for _, s := range t.stages[:t.copies] {
		overlaps = overlaps || t.overlapsIn(s.Role, r)
	}
	first, second := r, r
	switch {
	case !overlaps || r.Dx()*r.Dy() <= t.pixels:
		t.tiles(r, overlaps)
		return
	case r.Dy() > 1:
		first.Max.Y -= r.Dy() / 2
		second.Min.Y = first.Max.Y
	default:
		first.Max.X = r.Min.X + r.Dx()/2
		second.Min.X = first.Max.X
	}
	forward := true
	for _, s := range t.stages[:t.copies] {
		forward = forward && t.Lead(s.Role, second.Min) >= 0
	}
	if !forward {
		first, second = second, first
	}
	t.inOrder(first)
	t.inOrder(second)
}

// detach replaces an input with a copy, which lives in the result.
func (j *Job) detach(role abi.Role) *Buffer {
	in, stride := j.Operands[role], j.bytes(role, j.Width)
	b := Borrow(stride * j.Height)
	j.Operands[role] = support.Operand{At: support.Address(b.Pix), Stride: stride}
	copyRows(j.Operands[role], in, j.Height)
	return b
}

func release(copies *[len(mayOverlap)]*Buffer) {
	for _, b := range copies {
		b.Release()
	}
}

// Buffer is memory for a whole copy of an operand. Buffers are reused, so a blend that
// needs one in every frame does not allocate in every frame.
type Buffer struct{ Pix []byte }

var buffers sync.Pool

// Borrow returns a buffer of n bytes that may hold anything.
func Borrow(n int) *Buffer {
	b, ok := buffers.Get().(*Buffer)
	if !ok || cap(b.Pix) < n {
		return &Buffer{make([]byte, n)}
	}
	b.Pix = b.Pix[:n]
	return b
}

// Release gives b back, unless it is nil.
func (b *Buffer) Release() {
	if b != nil {
		buffers.Put(b)
	}
}
