// Package video draws logos and subtitles onto frames of Y′CbCr, such as an [image.YCbCr] or
// NV12, without converting a frame to RGB and back.
//
// Every CPU gives the same bits. A sample is within 1.5 codes of the result in real numbers, or
// within 2 below full opacity, and keeps its bits where the overlay is transparent.
package video

import (
	"fmt"
	"image"
)

// Matrix says how a frame encodes colours.
type Matrix uint8

// The matrices.
const (
	JPEG  Matrix = iota // BT.601, full range: what image.YCbCr and image/jpeg mean
	BT601               // limited range
	BT709               // limited range
)

// matrices has the shares of red and blue in luma, the code of black, and how many codes
// luma and chroma span.
var matrices = [...]struct{ kr, kb, black, luma, chroma float64 }{
	JPEG:  {0.299, 0.114, 0, 255, 255},
	BT601: {0.299, 0.114, 16, 219, 224},
	BT709: {0.2126, 0.0722, 16, 219, 224},
}

// weights returns what each 16-bit channel of a premultiplied pixel adds to Y, to Cb and to Cr.
func (m Matrix) weights() (w [3][4]float32) {
	k := matrices[m]
	kg, cb, cr := 1-k.kr-k.kb, k.chroma/(2-2*k.kb), k.chroma/(2-2*k.kr)
	for i, row := range [...][4]float64{
		{k.luma * k.kr, k.luma * kg, k.luma * k.kb, k.black},
		{-cb * k.kr, -cb * kg, k.chroma / 2, 128},
		{k.chroma / 2, -cr * kg, -cr * k.kb, 128},
	} {
		for c, x := range row {
			w[i][c] = float32(x / 0xffff)
		}
	}
	return w
}

// NV12 is a 4:2:0 frame whose chroma is one plane of pairs, Cb first. As in an [image.YCbCr],
// each plane starts with the sample for Rect.Min, and strides are in bytes.
type NV12 struct {
	Y, CbCr          []byte
	YStride, CStride int
	Rect             image.Rectangle
}

// Draw blends o onto dst, with its top left corner at a point, and clipped to dst.Rect. An
// opacity of 255 is full. Draw panics before any write if a plane is too short for dst.Rect.
func (o *Overlay) Draw(dst *image.YCbCr, at image.Point, opacity uint8) {
	probe := image.YCbCr{SubsampleRatio: dst.SubsampleRatio, CStride: 1}
	block := image.Pt(4/probe.COffset(4, 0), 2/probe.COffset(0, 2))
	o.draw(&frame{dst.Rect, block, plane{dst.Y, dst.YStride, 1}, [2]plane{{dst.Cb, dst.CStride, 1}, {dst.Cr, dst.CStride, 1}}}, at, opacity)
}

// DrawNV12 is [Overlay.Draw] for an NV12 frame.
func (o *Overlay) DrawNV12(dst *NV12, at image.Point, opacity uint8) {
	o.draw(&frame{dst.Rect, image.Pt(2, 2), plane{dst.Y, dst.YStride, 1}, [2]plane{{dst.CbCr, dst.CStride, 2}}}, at, opacity)
}

// frame is either kind.
type frame struct {
	rect   image.Rectangle
	block  image.Point // the pixels that share their chroma
	luma   plane
	chroma [2]plane // Cb and Cr, or one plane of pairs
}

// check panics unless each plane holds all its samples.
func (f *frame) check() {
	need := func(name string, p plane, n image.Point) {
		if problem := p.lacks(n); problem != "" {
			panic(fmt.Sprintf("video: the %s plane of the frame %v %s", name, f.rect, problem))
		}
	}
	need("Y", f.luma, f.rect.Size())
	n := over(f.rect.Max.Sub(image.Pt(1, 1)), f.block).Sub(over(f.rect.Min, f.block)).Add(image.Pt(1, 1))
	if f.chroma[0].size == 2 {
		need("CbCr", f.chroma[0], n)
	} else {
		need("Cb", f.chroma[0], n)
		need("Cr", f.chroma[1], n)
	}
}

func (o *Overlay) draw(f *frame, at image.Point, opacity uint8) {
	if f.rect.Empty() || o.size == (image.Point{}) {
		return
	}
	f.check()
	r := f.rect.Intersect(image.Rectangle{Min: at, Max: at.Add(o.size)})
	if r.Empty() || opacity == 0 {
		return
	}
	o.luma.from(r.Min.Sub(at)).blend([2]plane{f.luma.from(r.Min.Sub(f.rect.Min))}, r.Size(), opacity)
	for y := r.Min.Y; y < r.Max.Y; {
		rows := runOf(y, r.Max.Y, f.rect.Min.Y, f.rect.Max.Y, f.block.Y)
		for x := r.Min.X; x < r.Max.X; {
			columns := runOf(x, r.Max.X, f.rect.Min.X, f.rect.Max.X, f.block.X)
			first := over(image.Pt(x, y), f.block).Sub(over(f.rect.Min, f.block))
			dst, n := [2]plane{f.chroma[0].from(first), f.chroma[1].from(first)}, image.Pt(columns.count, rows.count)
			if g := (grid{image.Pt(columns.first, rows.first).Sub(at), image.Pt(columns.size, rows.size)}); g.block == f.block {
				o.prepared(g, dst[0].size).blend(dst, n, opacity)
			} else {
				o.blendUneven(dst, g, n, opacity)
			}
			x = columns.first + columns.count*columns.size
		}
		y = rows.first + rows.count*rows.size
	}
}

// run is chroma samples in a row or a column that each serve equally many pixels.
type run struct{ first, size, count int }

// runOf returns the run from the sample of pixel x, at most to that of pixel end − 1, in a
// frame from low to high. A sample serves n pixels, but for those that an edge of the frame cuts
// off. And since package image divides toward zero, sample 0 serves n − 1 on each side of 0.
func runOf(x, end, low, high, n int) run {
	first, past := x/n*n, x/n*n+1
	if x < n {
		first -= n - 1
	}
	if x > -n {
		past += n - 1
	} else {
		high = min(high, 1-n)
	}
	first, past = max(first, low), min(past, high)
	if past-first != n {
		return run{first, past - first, 1}
	}
	return run{first, n, min(high-first, end-first+n-1) / n}
}

func over(p, block image.Point) image.Point  { return image.Pt(p.X/block.X, p.Y/block.Y) }
func times(p, block image.Point) image.Point { return image.Pt(p.X*block.X, p.Y*block.Y) }
