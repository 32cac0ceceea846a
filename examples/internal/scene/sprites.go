package scene

import (
	"image"

	"github.com/blendgen/blendgen/examples/internal/blend"
	"github.com/blendgen/blendgen/examples/internal/raster"
	"github.com/blendgen/blendgen/examples/internal/vec"
)

// sprites draws a camp at night with two states: sprites cover what is behind
// them, and particles add their light to it.
func sprites() *image.RGBA {
	t, d := raster.NewFrame(width, height, 1), newDice(3)
	textured := func(w, h int, paint func(vec.Point) vec.Color) *raster.Pipeline {
		texture := raster.Bake(w, h, paint)
		return &raster.Pipeline{Frame: t, Blend: blend.PremultipliedDesc(), Shader: func(in raster.Vertex) (out0, out1 vec.Color) {
			return texture.Sample(in.UV).Mul(in.Color), out1
		}}
	}
	pines, lanterns, discs := textured(48, 96, paintPine), textured(32, 44, paintLantern), textured(48, 48, paintDisc)
	lights := &raster.Pipeline{Frame: t, Blend: blend.GlowDesc(), Shader: func(in raster.Vertex) (out0, out1 vec.Color) {
		falloff := vec.Saturate(1 - centered(in.UV).Length())
		return in.Color.WithAlpha(in.Color.A * falloff * falloff), out1
	}}
	light := func(at vec.Point, size float32, c vec.Color) { lights.Quad(sprite(at, vec.Pt(size, size), 0, c)) }

	const horizon = 290
	gradient(t, image.Rect(0, 0, width, horizon), vec.RGB(0x070b24), vec.RGB(0x45407e))
	for range 130 {
		light(vec.Pt(d.between(0, width), d.between(0, 220)), d.between(3, 6), white.WithAlpha(d.between(0.4, 1.5)))
	}
	moon := vec.Pt(105, 72)
	light(moon, 190, vec.RGB(0x8fa8ff).WithAlpha(0.55))
	discs.Quad(sprite(moon, vec.Pt(48, 48), 0, vec.RGB(0xf2f4ff)))

	for row, tint := range []uint32{0x292c5e, 0x191f46, 0x0d142e} {
		for x := float32(0); x < width; x += d.between(14, 34) {
			tall := vec.Mul(d.between(0.7, 1.1), float32(130-20*row)) + vec.Abs(x-width/2)/7
			pines.Quad(sprite(vec.Pt(x, horizon+26-vec.Mul(tall, 0.5)), vec.Pt(tall*0.5, tall), 0, vec.RGB(tint)))
		}
	}
	gradient(t, image.Rect(0, horizon, width, height), vec.RGB(0x0d142e), vec.RGB(0x060914))

	for i := range 9 {
		rise := float32(i) / 8
		at := vec.Pt(vec.Lerp(410, 590, rise)+vec.Mul(62, vec.Sin(vec.Mul(float32(i), 0.38))), vec.Lerp(222, 30, rise))
		size := vec.Pt(32, 44).Scale(vec.Lerp(1.15, 0.45, rise))
		lanterns.Quad(sprite(at, size, d.between(-0.03, 0.03), white.Scale(0.9)))
		light(at, 2.4*size.Y, vec.RGB(0xff8a30).WithAlpha(0.5))
	}

	fire := vec.Pt(270, 318)
	lights.Quad(sprite(fire.Add(vec.Pt(0, 6)), vec.Pt(400, 76), 0, vec.RGB(0xff6a20).WithAlpha(0.7)))
	for _, turns := range []float32{0.04, -0.045, 0.005} {
		discs.Quad(sprite(fire.Add(vec.Pt(0, 6)), vec.Pt(104, 13), turns, vec.RGB(0x2a140c)))
	}
	light(fire.Sub(vec.Pt(0, 36)), 230, vec.RGB(0xff5a18).WithAlpha(0.3))
	// No flame is yellow or white: those colours are sums of orange ones.
	for range 420 {
		age := d.between(0, 1)
		sway := vec.Mul(d.between(-30, 30), 1-age) + vec.Mul(9*age, vec.Sin(vec.Mul(age, 1.4)))
		c := vec.RGB(0xff7a26).Lerp(vec.RGB(0xff3a0c), age).WithAlpha(0.3)
		light(fire.Add(vec.Pt(sway, vec.Mul(age, -112))), vec.Lerp(38, 13, age), c)
	}
	for range 110 {
		age := d.between(0.2, 1)
		at := fire.Add(vec.Pt(d.between(-60, 95), -270).Scale(age))
		lights.Quad(sprite(at, vec.Pt(4, d.between(5, 14)), d.between(-0.04, 0.08), vec.RGB(0xffa040).WithAlpha(vec.Lerp(2.4, 0.6, age))))
	}
	return t.Image()
}

func paintDisc(uv vec.Point) vec.Color {
	if centered(uv).Length() > 0.95 {
		return vec.Color{}
	}
	return white
}

func paintPine(uv vec.Point) vec.Color {
	tier := vec.Mul(uv.Y, 6.6)
	reach := vec.Mul(uv.Y, vec.Lerp(0.55, 1.05, tier-vec.Floor(tier)))
	if tier > 6 {
		reach = 0.1 // the trunk
	}
	if vec.Abs(centered(uv).X) > reach {
		return vec.Color{}
	}
	return white
}

func paintLantern(uv vec.Point) vec.Color {
	p := centered(uv)
	across := p.X / vec.Lerp(1, 0.6, uv.Y)
	if vec.Pt(across, min(p.Y+0.35, 0)/0.6).Length() > 0.95 || p.Y > 0.9 {
		return vec.Color{}
	}
	paper := vec.RGB(0xc8321a).Lerp(vec.RGB(0xffe9a0), vec.Saturate(1-vec.Pt(p.X, p.Y-0.65).Length()/1.4))
	if rib := vec.Abs(vec.Abs(across) - 0.4); rib < 0.04 || p.Y > 0.8 {
		return paper.Lerp(vec.RGB(0x501408), 0.45)
	}
	return paper
}
