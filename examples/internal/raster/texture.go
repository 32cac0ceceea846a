package raster

import "github.com/blendgen/blendgen/examples/internal/vec"

// Texture is an image of premultiplied colours, transparent outside [0,1]².
type Texture struct {
	width, height int
	texels        []vec.Color
}

// Bake returns a texture in which each texel is the mean of 16 calls of paint.
func Bake(width, height int, paint func(uv vec.Point) vec.Color) *Texture {
	const side = 4
	t := &Texture{width, height, make([]vec.Color, width*height)}
	for y := range side * height {
		for x := range side * width {
			c := paint(vec.Pt((float32(x)+0.5)/float32(side*width), (float32(y)+0.5)/float32(side*height)))
			texel := &t.texels[y/side*width+x/side]
			*texel = texel.Add(c.Scale(1.0 / (side * side)))
		}
	}
	return t
}

// Sample returns the colour at uv, filtered bilinearly.
func (t *Texture) Sample(uv vec.Point) vec.Color {
	u, v := vec.Mul(uv.X, float32(t.width))-0.5, vec.Mul(uv.Y, float32(t.height))-0.5
	left, top := vec.Floor(u), vec.Floor(v)
	row := func(y int) vec.Color { return t.texel(int(left), y).Lerp(t.texel(int(left)+1, y), u-left) }
	return row(int(top)).Lerp(row(int(top)+1), v-top)
}

func (t *Texture) texel(x, y int) vec.Color {
	if x < 0 || x >= t.width || y < 0 || y >= t.height {
		return vec.Color{}
	}
	return t.texels[y*t.width+x]
}
