package video_test

import (
	"fmt"
	"image"
	"image/color"

	"github.com/blendgen/blendgen/kernels/video"
)

func ExampleOverlay_DrawNV12() {
	logo := image.NewNRGBA(image.Rect(0, 0, 1, 2))
	logo.Set(0, 0, color.NRGBA{R: 255, A: 255})
	logo.Set(0, 1, color.NRGBA{R: 255, A: 255})
	overlay := video.NewOverlay(logo, video.BT709)

	black := &video.NV12{
		Y: []byte{16, 16, 16, 16}, YStride: 2,
		CbCr: []byte{128, 128}, CStride: 2,
		Rect: image.Rect(0, 0, 2, 2),
	}
	overlay.DrawNV12(black, image.Pt(1, 0), 255)
	fmt.Println(black.Y, black.CbCr)
	// Output: [16 63 16 63] [115 184]
}
