package main

import (
	"image"
	"image/color"
	"testing"

	"github.com/blendgen/blendgen/examples/internal/imagefile"
)

// The JPEG decoders of two releases of Go may differ by a few codes.
func TestPictureIsTheOneCheckedIn(t *testing.T) {
	t.Chdir("..")
	got, err := picture()
	if err != nil {
		t.Fatal(err)
	}
	want, err := imagefile.Read("pictures/video.png")
	if err != nil {
		t.Fatal(err)
	}
	r := want[0].Bounds()
	for i := range r.Dx() * r.Dy() {
		p := image.Pt(i%r.Dx(), i/r.Dx())
		a, b := color.RGBAModel.Convert(got.At(p.X, p.Y)).(color.RGBA), color.RGBAModel.Convert(want[0].At(p.X, p.Y)).(color.RGBA)
		if apart := func(x, y uint8) uint8 { return max(x, y) - min(x, y) }; max(apart(a.R, b.R), apart(a.G, b.G), apart(a.B, b.B)) > 4 {
			t.Fatalf("pixel %v is %v, want %v; if the overlays have changed: go run ./video pictures/video.png", p, a, b)
		}
	}
}
