package video

import (
	"fmt"
	"image"
	"image/color"
	"image/draw"
	"iter"
	"math"
	"sync"

	"github.com/blendgen/blendgen/internal/copied/support"
	"github.com/blendgen/blendgen/kernels/internal/dispatch"
	"github.com/blendgen/blendgen/kernels/internal/gopix"
	"github.com/blendgen/blendgen/kernels/internal/picture"
	"github.com/blendgen/blendgen/kernels/internal/pipeline"
	"github.com/blendgen/blendgen/kernels/internal/yuv"
)

// Overlay is a picture that is ready to draw onto frames. It is safe to share between
// goroutines. Its first draw at each subsampling and alignment prepares its chroma, and later
// ones allocate nothing. The zero Overlay is empty.
type Overlay struct {
	size    image.Point
	pixels  *image.RGBA64 // from 0,0, inside a transparent border of one pixel
	weights [3][4]float32
	luma    samples

	mu     sync.Mutex
	chroma map[alignment]samples
}

// grid is blocks of an overlay's pixels, each of which becomes one chroma sample.
type grid struct{ corner, block image.Point }

// from returns g without the blocks above and to the left of the one at p.
func (g grid) from(p image.Point) grid { return grid{g.corner.Add(times(p, g.block)), g.block} }

// alignment is a grid whose first block has the overlay's first pixel, and the bytes in a sample.
type alignment struct {
	grid
	size int
}

const pixelSize = 8 // of an image.RGBA64

// NewOverlay converts src for frames of a matrix, and keeps no hold on it. It panics if m is
// not valid, or if src has no practical bounds, as an [image.Uniform] has none.
func NewOverlay(src image.Image, m Matrix) *Overlay {
	bounds := src.Bounds()
	switch {
	case int(m) >= len(matrices):
		panic(fmt.Sprintf("video: the Matrix is %d: use JPEG, BT601 or BT709", m))
	case bounds.Empty():
		return new(Overlay)
	case uint(bounds.Dx()) > math.MaxInt32/uint(bounds.Dy()):
		panic(fmt.Sprintf("video: a %T of %v is too large for an overlay: draw the part that you need into an image", src, bounds))
	}
	r := bounds.Sub(bounds.Min)
	o := &Overlay{size: r.Max, pixels: image.NewRGBA64(r.Inset(-1)), weights: m.weights(), chroma: map[alignment]samples{}}
	var j picture.Job
	j.Clip(r, r, src, bounds.Min, nil, image.Point{})
	quick := dispatch.Vector() && j.Target((*pipeline.Surface)(o.pixels), pixelSize) && j.Open(&j.Source)
	if j.Add(&pipeline.Stage{Kernel: &gopix.ToRGBA64[j.Source.Layout]}); !quick || !j.Run() {
		draw.Draw(o.pixels, r, src, bounds.Min, draw.Src)
	}
	o.luma = newSamples(make([]byte, 2*r.Dx()*r.Dy()), o.size, 1, 1)
	o.luma.set(o.from(image.Point{}), o.size, o.weights[:1])
	return o
}

func (o *Overlay) from(p image.Point) plane {
	return plane{o.pixels.Pix[o.pixels.PixOffset(p.X, p.Y):], o.pixels.Stride, pixelSize}
}

// prepared returns the chroma of a grid of whole blocks, in samples of this size.
func (o *Overlay) prepared(g grid, size int) samples {
	roundUp := g.block.Sub(image.Pt(1, 1))
	skipped := over(g.corner.Add(roundUp), g.block)
	key := alignment{g.from(skipped.Mul(-1)), size}
	o.mu.Lock()
	defer o.mu.Unlock()
	s, ok := o.chroma[key]
	if !ok {
		n := over(o.size.Sub(key.corner).Add(roundUp), g.block)
		s = newSamples(make([]byte, (2+size)*n.X*n.Y), n, size, 2/size)
		for t := range tiles(n) {
			o.average(s.from(t.Min), key.from(t.Min), t.Size())
		}
		o.chroma[key] = s
	}
	return s.from(skipped)
}

// blendUneven blends the chroma of blocks that are not whole. Those are single rows and columns,
// which change with the overlay's position, so it keeps none.
func (o *Overlay) blendUneven(dst [2]plane, g grid, n image.Point, opacity uint8) {
	memory := support.Hide(new([4 * tileSize]byte))
	for t := range tiles(n) {
		s := newSamples(memory[:], t.Size(), dst[0].size, 2/dst[0].size)
		o.average(s, g.from(t.Min), t.Size())
		s.blend([2]plane{dst[0].from(t.Min), dst[1].from(t.Min)}, t.Size(), opacity)
	}
}

const tileSize = 1024

// tiles cuts n samples into rectangles of at most tileSize.
func tiles(n image.Point) iter.Seq[image.Rectangle] {
	return func(yield func(image.Rectangle) bool) {
		columns := min(n.X, tileSize)
		for y, rows := 0, tileSize/columns; y < n.Y; y += rows {
			for x := 0; x < n.X; x += columns {
				if !yield(image.Rect(x, y, min(x+columns, n.X), min(y+rows, n.Y))) {
					return
				}
			}
		}
	}
}

// average sets s to the chroma of a tile of n blocks. It takes their means in 16 bits, so that
// a sample is rounded to a byte only once.
func (o *Overlay) average(s samples, g grid, n image.Point) {
	memory := support.Hide(new([pixelSize * tileSize]byte))
	means := plane{memory[:], pixelSize * n.X, pixelSize}
	switch {
	case g.block == image.Pt(1, 1):
		means = o.from(g.corner)
	case g.block.X == 2 && g.block.Y <= 2:
		pairs := func(row int) plane {
			return plane{o.from(g.corner.Add(image.Pt(0, row))).pix, g.block.Y * o.pixels.Stride, 2 * pixelSize}
		}
		call(pipeline.Stage{Kernel: &yuv.Mean}, n, 0, means, pairs(0), pairs(g.block.Y-1))
	default:
		img := image.RGBA64{Pix: means.pix, Stride: means.stride, Rect: image.Rectangle{Max: n}}
		for y := range n.Y {
			for x := range n.X {
				img.SetRGBA64(x, y, o.mean(g.from(image.Pt(x, y))))
			}
		}
	}
	s.set(means, n, o.weights[1:])
}

// mean returns that of the first block of g, whatever its size.
func (o *Overlay) mean(g grid) color.RGBA64 {
	var red, green, blue, alpha uint32
	for y := range g.block.Y {
		for x := range g.block.X {
			r, g, b, a := o.pixels.RGBA64At(g.corner.X+x, g.corner.Y+y).RGBA()
			red, green, blue, alpha = red+r, green+g, blue+b, alpha+a
		}
	}
	area := uint32(g.block.X * g.block.Y)
	share := func(sum uint32) uint16 { return uint16((sum + area/2) / area) }
	return color.RGBA64{R: share(red), G: share(green), B: share(blue), A: share(alpha)}
}
