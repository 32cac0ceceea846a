package draw

import (
	"image"
	"image/color"
	"math"
	"unsafe"

	"github.com/blendgen/blendgen/internal/abi"
	"github.com/blendgen/blendgen/internal/copied/support"
	"github.com/blendgen/blendgen/internal/layout"
	"github.com/blendgen/blendgen/kernels/internal/dispatch"
	"github.com/blendgen/blendgen/kernels/internal/gopix"
	"github.com/blendgen/blendgen/kernels/internal/picture"
	"github.com/blendgen/blendgen/kernels/internal/pipeline"
)

// span is the pixels from X0 up to X1 in row Y, and their coverage out of 65535.
type span = struct {
	Y, X0, X1 int
	Alpha     uint32
}

// RGBAPainter paints a rasteriser's spans in one colour, with the bits of the RGBAPainter in
// github.com/golang/freetype/raster. With that package's Span for S, it is a raster.Painter.
//
// Its colour is transparent until [RGBAPainter.SetColor] is called.
type RGBAPainter[S ~struct {
	Y, X0, X1 int
	Alpha     uint32
}] struct {
	// Image is the target.
	Image *image.RGBA

	// Op is Over or Src. Src replaces a span's pixels with the colour times its coverage.
	Op Op

	color channels
}

// NewRGBAPainter returns a painter that paints over m.
func NewRGBAPainter[S ~struct {
	Y, X0, X1 int
	Alpha     uint32
}](m *image.RGBA) *RGBAPainter[S] {
	return &RGBAPainter[S]{Image: m}
}

// SetColor sets the colour of the spans that follow.
func (p *RGBAPainter[S]) SetColor(c color.Color) {
	p.color.r, p.color.g, p.color.b, p.color.a = c.RGBA()
}

// Paint paints the spans in order, clipped to the image. A rasteriser gives them from the top
// down, so the first span below the image ends the call. Paint allocates nothing and holds
// nothing back for a later call, so done has no effect.
func (p *RGBAPainter[S]) Paint(spans []S, done bool) { //nolint:revive // raster.Painter sets the name
	b := brush{color: p.color}
	if p.Op == Over {
		b.widen = 0x101
	}
	b.paint(p.Image, *(*[]span)(unsafe.Pointer(&spans)))
}

// channels is a premultiplied colour. A [color.Color] may break its contract and exceed 16 bits.
type channels struct{ r, g, b, a uint32 }

func (c channels) times(x uint32) channels { return channels{c.r * x, c.g * x, c.b * x, c.a * x} }

const (
	full = math.MaxUint16 // of a channel, and of coverage

	longSpan = 4 // the fewest pixels that repay a call of a kernel
)

// brush is one call of Paint. With arithmetic that wraps at 32 bits, each channel becomes
//
//	(target·weight + color·coverage) / 65535 >> 8
type brush struct {
	color channels
	widen uint32 // takes a byte of the target to 16 bits, or is 0 if the op ignores the target

	// Long spans nearly all have the same coverage, so they share a job until that changes.
	job      pipeline.Job   // empty until the first
	stage    pipeline.Stage // has no kernel if none gives these bits
	coverage uint32
	mask     picture.Color
}

// weight returns what a byte of the target is multiplied by.
func (b *brush) weight(coverage uint32) uint32 { return (full - b.color.a*coverage/full) * b.widen }

func (b *brush) paint(dst *image.RGBA, spans []span) {
	r := &dst.Rect
	for _, s := range spans {
		if s.Y < r.Min.Y {
			continue
		}
		if s.Y >= r.Max.Y {
			return
		}
		x0, x1 := max(s.X0, r.Min.X), min(s.X1, r.Max.X)
		if x0 >= x1 {
			continue
		}
		at := (s.Y-r.Min.Y)*dst.Stride + 4*(x0-r.Min.X)
		if x1-x0 > 1 {
			b.paintRow(dst.Pix[at:at+4*(x1-x0):len(dst.Pix)], s.Alpha)
			continue
		}
		// Most spans are one pixel of an antialiased edge, which would not repay a call and a loop.
		p, c, weight := dst.Pix[at:at+4:len(dst.Pix)], &b.color, b.weight(s.Alpha)
		p[0] = mix(p[0], weight, c.r*s.Alpha)
		p[1] = mix(p[1], weight, c.g*s.Alpha)
		p[2] = mix(p[2], weight, c.b*s.Alpha)
		p[3] = mix(p[3], weight, c.a*s.Alpha)
	}
}

// paintRow paints a span with a kernel if it is long and has one, and otherwise in Go.
func (b *brush) paintRow(row []byte, coverage uint32) {
	if len(row) >= 4*longSpan {
		if coverage != b.coverage || b.job.Height == 0 {
			b.prepare(coverage)
		}
		if b.stage.Kernel != nil {
			b.job.Width = len(row) / 4
			b.job.Set(abi.Target, row, 0, 4)
			b.job.RunApart()
			return
		}
	}
	c, weight := b.color.times(coverage), b.weight(coverage)
	if weight == 0 {
		pixel := [4]byte{mix(0, 0, c.r), mix(0, 0, c.g), mix(0, 0, c.b), mix(0, 0, c.a)}
		for i := 0; i < len(row)-3; i += 4 {
			*(*[4]byte)(row[i:]) = pixel
		}
		return
	}
	for i := 0; i < len(row)-3; i += 4 {
		row[i], row[i+1], row[i+2], row[i+3] = mix(row[i], weight, c.r), mix(row[i+1], weight, c.g), mix(row[i+2], weight, c.b), mix(row[i+3], weight, c.a)
	}
}

// mix returns (target·weight + source) / 65535 >> 8. The compiler would shift twice.
func mix(target byte, weight, source uint32) byte {
	const reciprocal = 1<<47/full + 1 // gives the exact quotient of any 32-bit number
	return byte(uint64(uint32(target)*weight+source) * reciprocal >> (47 + 8))
}

// prepare picks the kernel for a coverage, among those of image/draw, and sets its inputs.
func (b *brush) prepare(coverage uint32) {
	if b.job.Height == 0 {
		b.job.Height = 1
		b.job.Add(&b.stage)
	}
	c, kernels := b.color, &gopix.Draw[layout.RGBA]
	switch {
	case !dispatch.Vector():
		b.stage.Kernel = nil
	case b.weight(coverage) == 0: // the target has no part in the result
		c = c.times(coverage)
		c = channels{c.r / full, c.g / full, c.b / full, c.a / full}
		b.stage.Kernel = &kernels[Src][layout.Solid][layout.None]
	case c.r|c.g|c.b|c.a|coverage > full:
		b.stage.Kernel = nil
	case coverage == full && max(c.r, c.g, c.b) <= c.a: // adding after the division differs only if the sum wraps
		b.stage.Kernel = &kernels[Over][layout.Solid][layout.None]
	default:
		b.stage.Kernel = &kernels[Over][layout.Solid][layout.Solid]
	}
	b.coverage, b.mask = coverage, picture.ColorOf(0, 0, 0, coverage)
	b.job.Operands[abi.Coverage].At = unsafe.Pointer(support.Hide(&b.mask))
	*(*picture.Color)(unsafe.Pointer(&b.job.Color)) = picture.ColorOf(c.r, c.g, c.b, c.a)
}
