// Command video fades a logo and a subtitle onto the Y′CbCr planes of a JPEG, as a player would
// onto each frame. It runs in the folder of the examples, whose pictures it uses.
//
//	go run ./video pictures/video.png
package main

import (
	"image"
	"image/draw"

	"golang.org/x/image/font/inconsolata"
	"golang.org/x/image/math/fixed"

	"github.com/blendgen/blendgen/examples/internal/imagefile"
	"github.com/blendgen/blendgen/kernels/compat/font"
	"github.com/blendgen/blendgen/kernels/video"
)

func picture() (*image.RGBA, error) {
	images, err := imagefile.Read("watermark/photo.jpg", "watermark/mark.png")
	if err != nil {
		return nil, err
	}
	frame, text := images[0].(*image.YCbCr), image.NewRGBA(image.Rect(0, 0, 208, 16))
	d := font.Drawer{Dst: text, Src: image.White, Face: inconsolata.Bold8x16, Dot: fixed.P(0, 13)}
	d.DrawString("Who left the fire burning?")

	logo := video.NewOverlay(images[1], video.JPEG) // once
	logo.Draw(frame, image.Pt(15, 201), 160)        // for each frame
	video.NewOverlay(text, video.JPEG).Draw(frame, image.Pt(216, 337), 255)
	shown := image.NewRGBA(frame.Rect) // only for the PNG
	draw.Draw(shown, shown.Rect, frame, frame.Rect.Min, draw.Src)
	return shown, nil
}

func main() { imagefile.Main("video", picture) }
