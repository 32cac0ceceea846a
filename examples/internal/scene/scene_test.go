package scene

import (
	"bytes"
	"image"
	"slices"
	"testing"

	"github.com/blendgen/blendgen/examples/internal/raster"
)

// bothWays reports whether draw makes the same picture of quads in reverse order.
func bothWays(t *testing.T, quads [][4]raster.Vertex, draw func([][4]raster.Vertex) *raster.Frame) bool {
	if testing.Short() {
		t.Skip("draws the scene twice, which is slow on emulators")
	}
	first := draw(quads)
	slices.Reverse(quads)
	return bytes.Equal(first.Image().Pix, draw(quads).Image().Pix)
}

// At most two rings cross at a sample, so even the rounding is the same.
func TestOnlyOverDependsOnTheOrder(t *testing.T) {
	if !bothWays(t, rings(), orderIndependent) {
		t.Error("weighted transparency depends on the order")
	}
	if bothWays(t, rings(), inOrder) {
		t.Error("over does not depend on the order, so the scene shows nothing")
	}
}

func TestFoliageNeedsNoSorting(t *testing.T) {
	if !bothWays(t, fronds(), func(quads [][4]raster.Vertex) *raster.Frame { return ferns(quads, true) }) {
		t.Error("the ferns depend on the order")
	}
}

func TestOnlySubpixelTextHasFringes(t *testing.T) {
	for _, subpixel := range []bool{false, true} {
		target := raster.NewFrame(60, 20, 1)
		target.Fill(target.Bounds(), white)
		write(target, image.Pt(4, 14), style{size: 12, subpixel: subpixel}, "William")
		inked, fringed := false, false
		for pixel := range slices.Chunk(target.Image().Pix, 4) {
			inked, fringed = inked || pixel[1] < 128, fringed || pixel[0] != pixel[2]
		}
		if !inked || fringed != subpixel {
			t.Errorf("subpixel %t: inked is %t and fringed is %t", subpixel, inked, fringed)
		}
	}
}
