package video

import (
	"image"
	"image/draw"
	"testing"
)

// The overlay has the size of two lines of subtitles. Its alpha is noise, so no block is skipped.
var (
	benchFrame   = image.Rect(0, 0, 1920, 1080)
	benchOverlay = image.Rect(0, 0, 1200, 140)
	benchAt      = image.Pt(360, 900)
)

// plainLoop is the baseline for a draw: samples.blend in plain Go, at full opacity.
func plainLoop(dst, values, alpha plane, n image.Point) {
	for y := range n.Y {
		row := dst.pix[y*dst.stride:][:n.X]
		v, a := values.pix[y*values.stride:][:len(row)], alpha.pix[y*alpha.stride:][:len(row)]
		for x, old := range row {
			row[x] = v[x] + byte((uint32(old)*uint32(255-a[x])+127)/255)
		}
	}
}

func BenchmarkDraw(b *testing.B) {
	o, f := NewOverlay(noise(benchOverlay), BT709), image.NewYCbCr(benchFrame, image.YCbCrSubsampleRatio420)
	paired := &NV12{Y: f.Y, CbCr: make([]byte, 2*len(f.Cb)), YStride: f.YStride, CStride: 2 * f.CStride, Rect: f.Rect}
	chroma := o.prepared(grid{block: image.Pt(2, 2)}, 1)
	measure(b, "PlainLoop", func() {
		plainLoop(plane{f.Y, f.YStride, 1}.from(benchAt), o.luma.values[0], o.luma.alpha, o.size)
		for i, pix := range [...][]byte{f.Cb, f.Cr} {
			plainLoop(plane{pix, f.CStride, 1}.from(benchAt.Div(2)), chroma.values[i], chroma.alpha, o.size.Div(2))
		}
	})
	measure(b, "I420", func() { o.Draw(f, benchAt, 255) })
	measure(b, "I420Faded", func() { o.Draw(f, benchAt, 128) })
	measure(b, "NV12", func() { o.DrawNV12(paired, benchAt, 255) })
}

func BenchmarkPrepareAndDraw(b *testing.B) {
	straight, premultiplied := noise(benchOverlay), image.NewRGBA(benchOverlay)
	draw.Draw(premultiplied, benchOverlay, straight, image.Point{}, draw.Src)
	f, rgba := image.NewYCbCr(benchFrame, image.YCbCrSubsampleRatio420), image.NewRGBA(benchFrame)
	for i, src := range [...]image.Image{premultiplied, straight} {
		name := [...]string{"RGBA", "NRGBA"}[i]
		measure(b, name+"/ImageDrawOntoRGBA", func() { draw.Draw(rgba, benchOverlay.Add(benchAt), src, image.Point{}, draw.Over) })
		measure(b, name+"/I420", func() { NewOverlay(src, BT709).Draw(f, benchAt, 255) })
	}
}

func measure(b *testing.B, name string, call func()) {
	b.Run(name, func(b *testing.B) {
		for b.Loop() {
			call()
		}
	})
}
