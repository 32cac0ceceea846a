package preview

import (
	"image"
	"image/color"
	"testing"

	"github.com/blendgen/blendgen/internal/formula"
	"github.com/blendgen/blendgen/spec"
)

func TestIntegerFormulasWorkOnTheirFormatsCodes(t *testing.T) {
	dot := func(c color.NRGBA) image.Image {
		img := image.NewNRGBA(image.Rect(0, 0, 1, 1))
		img.SetNRGBA(0, 0, c)
		return img
	}
	scene := Scene{Src: dot(color.NRGBA{255, 0, 255, 128}), Dst: dot(color.NRGBA{0, 255, 0, 255})}
	for _, c := range []struct {
		body   string
		format spec.Format
		want   color.RGBA
	}{
		{"rgb = when(sa == 1, (s + d) >> 1, d)", spec.BGR5A1, color.RGBA{123, 123, 123, 255}},
		{"rgb = (s*sa + d*(255 - sa))/255", spec.RGBA8, color.RGBA{128, 127, 128, 255}}, // gets a straight source
		{"rgb = s + d*(255 - sa)/255", spec.RGBA8, color.RGBA{128, 127, 128, 255}},      // and a premultiplied one
		{"k0", spec.R16, color.RGBA{1, 0, 0, 255}},
	} {
		parsed, err := formula.ParseInt(c.body, 0)
		if err != nil {
			t.Fatal(err)
		}
		f, err := NewInt(parsed, c.format, [4]uint8{255})
		if err != nil {
			t.Fatal(err)
		}
		if got := scene.Picture(Entry{Int: f}).RGBAAt(0, 0); got != c.want {
			t.Errorf("%s on %v: got %v, want %v", c.body, c.format, got, c.want)
		}
	}
}
