package pipeline

import (
	"image"
	"unsafe"

	"github.com/blendgen/blendgen/internal/abi"
	"github.com/blendgen/blendgen/internal/copied/support"
)

// Surface has the fields of [image.RGBA], for pixels of any size. With a negative Stride,
// Pix starts at the bottom row.
type Surface struct {
	Pix    []byte
	Stride int
	Rect   image.Rectangle
}

// Clip is [image.Rectangle.Intersect] without branches. An empty result may have any corners.
func Clip(r, s image.Rectangle) image.Rectangle {
	return image.Rectangle{Min: image.Point{X: max(r.Min.X, s.Min.X), Y: max(r.Min.Y, s.Min.Y)}, Max: image.Point{X: min(r.Max.X, s.Max.X), Y: min(r.Max.Y, s.Max.Y)}}
}

// Measure returns the bytes in a row of s, which is not empty, the distance between two
// rows, the bytes that Pix must have, and whether all three fit an int.
func (s *Surface) Measure(size int) (row, pitch, extent int, fits bool) {
	pitch = max(s.Stride, -s.Stride)
	row, extent, fits = support.Extent(uint(s.Rect.Dx()), uint(s.Rect.Dy()), uint(size), uint(pitch))
	return row, pitch, extent, fits
}

// Place gives a role to the pixels of s from p rightwards and down, which s.Rect must hold.
// It returns false instead unless Pix holds every pixel of s, in rows that are apart.
// The target comes first.
func (j *Job) Place(role abi.Role, s *Surface, p image.Point, size int) bool {
	first := s.offset(p, size)
	if !s.Plain(size) {
		row, pitch, extent, fits := s.Measure(size)
		if !fits || uint(pitch) < uint(row) || len(s.Pix) < extent {
			return false
		}
		if s.Stride < 0 {
			first += extent - row
		}
	}
	j.Operands[role], j.Bits[role] = support.Operand{At: unsafe.Add(support.Address(s.Pix), first), Stride: s.Stride}, uint8(8*size)
	if role == abi.Target {
		j.Dst = support.Hide(s)
	} else if s.Meets(j.Dst.Pix) {
		j.near |= 1 << (role & 7)
	}
	return true
}

func (s *Surface) offset(p image.Point, size int) int {
	return (p.Y-s.Rect.Min.Y)*s.Stride + (p.X-s.Rect.Min.X)*size
}

// Call is the surfaces of a blend, before they are clipped or checked.
type Call struct {
	Dst, Src, Mask         *Surface    // nil if uniform or absent
	ToSrc, ToMask          image.Point // from the target's coordinates to theirs
	TargetSize, SourceSize int
	Color                  [WidestPixel]byte // as in a Job
	Opacity                byte
}

// Start sets j to the part of r that lies in every surface, and returns that. It fails if
// there is none, or if [Job.Place] refuses a surface.
func (c *Call) Start(j *Job, r image.Rectangle) (clipped image.Rectangle, ok bool) {
	if r = Clip(r, c.Dst.Rect); c.Src != nil {
		r = Clip(r, c.Src.Rect.Sub(c.ToSrc))
	}
	if c.Mask != nil {
		r = Clip(r, c.Mask.Rect.Sub(c.ToMask))
	}
	j.Width, j.Height, j.Color, j.Opacity = r.Dx(), r.Dy(), c.Color, c.Opacity
	return r, !r.Empty() && j.Place(abi.Target, c.Dst, r.Min, c.TargetSize) &&
		(c.Src == nil || j.Place(abi.Source, c.Src, r.Min.Add(c.ToSrc), c.SourceSize)) &&
		(c.Mask == nil || j.Place(abi.Coverage, c.Mask, r.Min.Add(c.ToMask), 1))
}

// WorthJoining is the most pixels for which it does not pay to make one row of contiguous ones.
const WorthJoining = 2048

// Direct runs one stage on the part of r that lies in every surface, and reports whether it
// could. Glyphs and tiles take less time than a Job does to set up, so it recognises the
// usual call in a few instructions: the surfaces are plain, no row reads from itself or from
// one that is written earlier, and the rectangle is one chunk, whose rows are not worth joining.
func (c *Call) Direct(s *Stage, r image.Rectangle) bool {
	if c.Src != nil {
		r = Clip(r, c.Src.Rect.Sub(c.ToSrc))
	}
	if c.Mask != nil {
		r = Clip(r, c.Mask.Rect.Sub(c.ToMask))
	}
	dst := c.Dst
	if r = Clip(r, dst.Rect); r.Empty() || s.Kernel == nil || !dst.Plain(c.TargetSize) {
		return false
	}
	var o [abi.Planes]support.Operand
	o[abi.Target] = dst.Operand(r.Min, c.TargetSize)
	o[abi.Source].At, o[abi.Coverage].At = unsafe.Pointer(&c.Color), unsafe.Pointer(&c.Opacity)
	width, height := r.Dx(), r.Dy()
	if width*height > WorthJoining && (width*height > support.Chunk || dst.Stride == width*c.TargetSize) {
		return false
	}
	support.Hide(s).bind(o[:])
	if mask := c.Mask; mask != nil {
		if !mask.Plain(1) || mask.Meets(dst.Pix) {
			return false
		}
		o[abi.Coverage] = mask.Operand(r.Min.Add(c.ToMask), 1)
	}
	if src := c.Src; src != nil {
		if !src.Plain(c.SourceSize) {
			return false
		}
		if o[abi.Source] = src.Operand(r.Min.Add(c.ToSrc), c.SourceSize); src.Meets(dst.Pix) {
			lead := int(uintptr(o[abi.Source].At) - uintptr(o[abi.Target].At))
			if src.Stride != dst.Stride || c.SourceSize != c.TargetSize || lead != 0 && max(lead, -lead) < width*c.TargetSize {
				return false
			}
			for i := 0; lead < 0 && i <= int(abi.Coverage); i++ { // from the bottom row up
				o[i] = support.Operand{At: unsafe.Add(o[i].At, (height-1)*o[i].Stride), Stride: -o[i].Stride}
			}
		}
	}
	(*s.Kernel)(support.Hide(&o[0]), width, height)
	return true
}

// Plain reports whether s, which is not empty, holds all its pixels, starts at its top row,
// and is too small for any product of its sizes to overflow.
func (s *Surface) Plain(size int) bool {
	width, height := s.Rect.Max.X-s.Rect.Min.X, s.Rect.Max.Y-s.Rect.Min.Y
	return support.Modest(width|height|s.Stride) && support.Holds(len(s.Pix), s.Stride, width*size, height)
}

// Operand returns the rows of s, which is Plain, from p on.
func (s *Surface) Operand(p image.Point, size int) support.Operand {
	return support.Operand{At: unsafe.Add(unsafe.Pointer(unsafe.SliceData(s.Pix)), s.offset(p, size)), Stride: s.Stride}
}

// Meets reports whether s.Pix and pix share memory.
func (s *Surface) Meets(pix []byte) bool {
	return support.Meets(unsafe.Pointer(unsafe.SliceData(s.Pix)), len(s.Pix), unsafe.Pointer(unsafe.SliceData(pix)), len(pix))
}
