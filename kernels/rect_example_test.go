package kernels_test

import (
	"fmt"
	"image"
	"image/color"
	"image/draw"
	"log"

	"github.com/blendgen/blendgen/kernels"
	"github.com/blendgen/blendgen/spec"
)

func newBlender(text string, format spec.Format) *kernels.Blender {
	state, err := spec.ParseState(text)
	if err != nil {
		log.Fatal(err)
	}
	b, err := kernels.New(state, format)
	if err != nil {
		log.Fatal(err)
	}
	return b
}

// A sprite that is stored bottom row first hangs over the right edge.
func ExampleBlender_BlendRect() {
	screen := kernels.Surface{Pix: []byte{10, 10, 10, 20, 20, 20}, Stride: 3, Rect: image.Rect(0, 0, 3, 2)}
	sprite := kernels.Surface{Pix: []byte{3, 4, 1, 2}, Stride: -2, Rect: image.Rect(0, 0, 2, 2)}

	add := newBlender("ONE,ONE", spec.R8)
	add.BlendRect(screen, screen.Rect, kernels.RectInputs{Src: sprite.MoveTo(image.Pt(2, 0))})
	fmt.Println(screen.Pix[:3], screen.Pix[3:])
	// Output: [10 10 11] [20 20 23]
}

// Each pixel gains the old value of the one to its left.
func ExampleBlender_BlendRect_overlap() {
	s := kernels.Surface{Pix: []byte{1, 2, 3, 4}, Stride: 4, Rect: image.Rect(0, 0, 4, 1)}
	newBlender("ONE,ONE", spec.R8).BlendRect(s, s.Rect, kernels.RectInputs{Src: s.MoveTo(image.Pt(1, 0))})
	fmt.Println(s.Pix)
	// Output: [1 3 5 7]
}

func ExampleBlender_BlendRectParallel() {
	frame := image.NewRGBA(image.Rect(0, 0, 1280, 720))
	tint := kernels.RectInputs{Solid: []byte{0, 0, 200, 255}, Coverage: kernels.RectOpacity(51)}
	newBlender("SourceOver", spec.RGBA8).BlendRectParallel(kernels.Surface(*frame), frame.Rect, tint, 4)
	fmt.Println(frame.At(1279, 719))
	// Output: {0 0 40 51}
}

// A glyph is a solid colour through a mask.
func ExampleRectMask() {
	page := image.NewRGBA(image.Rect(0, 0, 3, 1))
	glyph := &image.Alpha{Pix: []byte{255, 128}, Stride: 2, Rect: image.Rect(0, 0, 2, 1)}

	newBlender("SourceOver", spec.RGBA8).BlendRect(kernels.Surface(*page), page.Rect, kernels.RectInputs{
		Solid:    []byte{255, 0, 0, 255},
		Coverage: kernels.RectMask(kernels.Surface(*glyph).MoveTo(image.Pt(1, 0))),
	})
	fmt.Println(page.Pix)
	// Output: [0 0 0 0 255 0 0 255 128 0 0 128]
}

func ExampleBlender_Draw() {
	dst := image.NewRGBA(image.Rect(0, 0, 2, 2))
	draw.Src.Draw(dst, dst.Rect, image.NewUniform(color.RGBA{200, 100, 50, 255}), image.Point{})

	var multiply draw.Drawer = newBlender("Modulate", spec.RGBA8)
	multiply.Draw(dst, image.Rect(1, 0, 2, 2), image.NewUniform(color.Gray{128}), image.Point{})
	fmt.Println(dst.At(0, 0), dst.At(1, 0))
	// Output: {200 100 50 255} {100 50 25 255}
}
