package main

import (
	"bytes"
	"image"
	"image/color"
	"testing"

	"github.com/blendgen/blendgen/examples/internal/imagefile"
	"github.com/blendgen/blendgen/spec"
)

func TestPictureIsTheOneCheckedIn(t *testing.T) {
	t.Chdir("..")
	got, err := picture()
	if err != nil {
		t.Fatal(err)
	}
	want, err := imagefile.Read("pictures/layers.png")
	if err != nil {
		t.Fatal(err)
	}
	if !bytes.Equal(got.Pix, want[0].(*image.NRGBA).Pix) {
		t.Error("the pixels differ; if the layers have changed: go run ./layers pictures/layers.png")
	}
}

func solid(r image.Rectangle, c color.NRGBA) *image.NRGBA { return copyOf(image.NewUniform(c), r) }

func TestRecipes(t *testing.T) {
	both, left := image.Rect(0, 0, 2, 1), image.Rect(0, 0, 1, 1)
	base := func() *image.NRGBA { return solid(both, color.NRGBA{200, 100, 50, 100}) }
	grey := solid(left, color.NRGBA{51, 51, 51, 255})
	clipped := func(mode spec.Mode) *image.NRGBA { return clip(base(), layer{image: grey, mode: mode, opacity: 255}) }
	for name, c := range map[string]struct {
		got  *image.NRGBA
		want []byte
	}{
		"clipped multiply": {clipped(spec.ModeMultiply), []byte{40, 20, 10, 100, 200, 100, 50, 100}},
		"clipped plus":     {clipped(spec.ModePlusClamped), []byte{251, 151, 101, 100, 200, 100, 50, 100}},
		"clipped dst-out":  {clipped(spec.ModeDestinationOut), []byte{0, 0, 0, 0, 200, 100, 50, 100}},
		"destination-in": {
			flatten(base(), layer{image: copyOf(grey, both), mode: spec.ModeDestinationIn, opacity: 255}),
			[]byte{200, 100, 50, 100, 0, 0, 0, 0},
		},
		"white outside": {
			flatten(image.NewNRGBA(both), layer{image: image.White, mask: whiteOutside(&image.Gray{Pix: []byte{60}, Stride: 1, Rect: left}, both), opacity: 255}),
			[]byte{255, 255, 255, 60, 255, 255, 255, 255},
		},
		"pass-through": {
			flatten(solid(both, color.NRGBA{200, 100, 50, 255}), layer{group: []layer{{image: grey, mode: spec.ModeMultiply, opacity: 255}}, opacity: 51}),
			[]byte{168, 84, 42, 255, 200, 100, 50, 255},
		},
	} {
		if !bytes.Equal(c.got.Pix, c.want) {
			t.Errorf("%s: got %v, want %v", name, c.got.Pix, c.want)
		}
	}
	for _, mode := range spec.Modes() {
		if got := clipped(mode).NRGBAAt(0, 0); got.A > 100 {
			t.Errorf("%v shows beyond its base: %v", mode, got)
		}
	}
}
