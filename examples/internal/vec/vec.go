// Package vec is float32 arithmetic that gives the same bits on every
// architecture. Go may fuse x*y + z into one instruction, which rounds once in
// place of twice, so each product that meets a sum goes through [Mul].
package vec

import "math"

// Mul returns a·b, rounded so that it cannot be fused.
func Mul(a, b float32) float32 { return float32(a * b) }

// Lerp returns a at t = 0 and b at t = 1.
func Lerp(a, b, t float32) float32 { return a + Mul(b-a, t) }

// Saturate clamps x to [0,1].
func Saturate(x float32) float32 { return min(max(x, 0), 1) }

// Abs returns the magnitude of x.
func Abs(x float32) float32 { return max(x, -x) }

// Floor returns the greatest whole number that is at most x.
func Floor(x float32) float32 { return float32(math.Floor(float64(x))) }

// Sin returns the sine of an angle in turns, to four places. The last bits of
// [math.Sin] depend on the architecture.
func Sin(turns float32) float32 {
	x := Mul(2*math.Pi, Abs(turns-0.25-Floor(turns-0.25)-0.5)-0.25) // in [−π/2,π/2]
	sum := float32(1)
	for _, divisor := range [...]float32{8 * 9, 6 * 7, 4 * 5, 2 * 3} {
		sum = 1 - Mul(x*x/divisor, sum)
	}
	return Mul(x, sum)
}

// Point is a position or a direction. In a picture, y grows downwards.
type Point struct{ X, Y float32 }

// Pt returns the point x, y.
func Pt(x, y float32) Point { return Point{x, y} }

// Polar returns the point at an angle in turns, clockwise from the x axis.
func Polar(radius, turns float32) Point { return Point{Sin(turns + 0.25), Sin(turns)}.Scale(radius) }

// Add returns p + q.
func (p Point) Add(q Point) Point { return Point{p.X + q.X, p.Y + q.Y} }

// Sub returns p − q.
func (p Point) Sub(q Point) Point { return Point{p.X - q.X, p.Y - q.Y} }

// Scale returns p·k.
func (p Point) Scale(k float32) Point { return Point{Mul(p.X, k), Mul(p.Y, k)} }

// Lerp returns p at t = 0 and q at t = 1.
func (p Point) Lerp(q Point, t float32) Point { return p.Add(q.Sub(p).Scale(t)) }

// Normal returns p after a quarter turn clockwise.
func (p Point) Normal() Point { return Point{-p.Y, p.X} }

// Rotate returns p after a clockwise rotation in turns.
func (p Point) Rotate(turns float32) Point {
	axis := Polar(1, turns)
	return axis.Scale(p.X).Add(axis.Normal().Scale(p.Y))
}

// Length returns the distance of p from the origin.
func (p Point) Length() float32 { return float32(math.Sqrt(float64(Mul(p.X, p.X) + Mul(p.Y, p.Y)))) }

// Color is red, green, blue and alpha.
type Color struct{ R, G, B, A float32 }

// RGB returns the opaque colour 0xRRGGBB.
func RGB(hex uint32) Color {
	return Color{float32(hex>>16) / 255, float32(hex>>8&255) / 255, float32(hex&255) / 255, 1}
}

// Add returns c + d.
func (c Color) Add(d Color) Color { return Color{c.R + d.R, c.G + d.G, c.B + d.B, c.A + d.A} }

// Mul returns the product of each channel.
func (c Color) Mul(d Color) Color {
	return Color{Mul(c.R, d.R), Mul(c.G, d.G), Mul(c.B, d.B), Mul(c.A, d.A)}
}

// Scale returns all four channels times k.
func (c Color) Scale(k float32) Color { return c.Mul(Color{k, k, k, k}) }

// Lerp returns c at t = 0 and d at t = 1.
func (c Color) Lerp(d Color, t float32) Color { return c.Scale(1 - t).Add(d.Scale(t)) }

// WithAlpha returns c with another alpha.
func (c Color) WithAlpha(a float32) Color { return Color{c.R, c.G, c.B, a} }

// Array returns c as a merger takes it.
func (c Color) Array() [4]float32 { return [4]float32{c.R, c.G, c.B, c.A} }
