// Package modemath holds the float32 steps of the blend modes, written once
// over an abstract number. The reference runs them on float32 and the generator
// on values of its IR, so both get the same bits.
//
// There are two arithmetics, which the formats and the mode's layering choose between.
// The 8-bit one is [OntoPremultiplied8] and [OntoStraight8]. The wide one is
// [Premultiply], [Wide] and [Unpremultiply]. A pixel is red, green, blue, alpha.
//
// The steps never branch on a pixel. They repeat work that channels share, and
// multiply by 1, because whatever records them is expected to merge equal
// operations, and drop x·1 and unused results.
package modemath

// Arithmetic is the operations on a number. Each is one IEEE float32 operation,
// and none may be fused with another.
type Arithmetic[T comparable] interface {
	Const(x float32) T
	Add(a, b T) T
	Sub(a, b T) T
	Mul(a, b T) T
	Div(a, b T) T
	Sqrt(a T) T
	Abs(a T) T
	Min(a, b T) T              // a if a < b, else b
	Max(a, b T) T              // a if a > b, else b
	IfLess(a, b, yes, no T) T  // yes if a < b, else no
	IfEqual(a, b, yes, no T) T // yes if a == b, else no
}

// clamp limits x to 0..top. A NaN gives 0.
func clamp[T comparable](ar Arithmetic[T], x, top T) T {
	return ar.Min(ar.Max(x, ar.Const(0)), top)
}
