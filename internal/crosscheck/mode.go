package crosscheck

import (
	"math"
	"math/rand/v2"
	"slices"
	"strings"
	"testing"

	"github.com/blendgen/blendgen/internal/abi"
	"github.com/blendgen/blendgen/internal/algebra"
	"github.com/blendgen/blendgen/spec"
	"github.com/blendgen/blendgen/spec/reference"
)

// Mode is the blend mode or formula that a [Kernel] should compute.
type Mode struct {
	algebra.Blend
	reference *reference.Compositor
}

// ForMode returns the kernel for the state text of a mode or a formula. Its State
// only says which channels it writes, and whether it copies them.
func ForMode(t testing.TB, text string, in abi.Prototype, blend func(Rows)) Kernel {
	t.Helper()
	b, err := algebra.ParseMode(text)
	if err != nil {
		t.Fatal(err)
	}
	state := spec.RenderTargetBlendDesc{BlendEnable: b.Composite != spec.Composite{Mode: spec.ModeCopy, Keep: b.Keep}, RenderTargetWriteMask: b.Written()}
	return Kernel{state, in.Target, in.Source, in.Variant, blend, &Mode{b, b.Reference(in.Target, in.Source)}}
}

// Composite gives a mode random alpha forms and, at times, a write mask, a lock or
// an overlap.
func Composite(rng *rand.Rand, m spec.Mode) spec.Composite {
	c := spec.Composite{Mode: m, StraightSource: rng.IntN(2) == 0, StraightTarget: rng.IntN(2) == 0}
	if rng.IntN(3) == 0 {
		c.Keep = spec.ColorWriteEnable(rng.IntN(16))
	}
	if rng.IntN(3) == 0 {
		c.Mode = Pick(rng, Layerings(m))
	}
	return c
}

// ModePrototype returns a random prototype that suits c. Half have 8-bit arithmetic.
func ModePrototype(rng *rand.Rand, c spec.Composite) abi.Prototype {
	for narrow := rng.IntN(2) == 0; ; {
		target := Pick(rng, spec.Formats())
		source := Source(rng, target)
		if c.ValidateFormats(target, source) == nil && spec.IntegerArithmetic(target, source) == narrow {
			return abi.Prototype{Target: target, Source: source, Variant: abi.Variant(rng.IntN(int(abi.Variants)))}
		}
	}
}

// Layerings returns m, then each of its locked, conjoint and disjoint forms that is valid.
func Layerings(m spec.Mode) []spec.Mode {
	return slices.DeleteFunc([]spec.Mode{m, m.Locked(), m.Conjoint(), m.Disjoint()}, func(m spec.Mode) bool { return !m.Valid() })
}

// Codes returns a random well-formed pixel whose channels run from 0 to top. It
// is often grey, at an end of the range, or at an exact half or quarter of it.
func Codes(rng *rand.Rand, top int, straight bool) (p [4]int) {
	upTo := func(n int) int {
		if rng.IntN(2) == 0 {
			return rng.IntN(n + 1)
		}
		edges := [...]int{0, 0, 1, 2, n / 4, n / 2, n / 2, n/2 + 1, n - 1, n, n}
		return min(max(edges[rng.IntN(len(edges))], 0), n)
	}
	p[3] = upTo(top)
	if !straight {
		top = p[3]
	}
	for c := range 3 {
		p[c] = upTo(top)
	}
	switch rng.IntN(8) {
	case 0:
		p[1], p[2] = p[0], p[0]
	case 1: // nearly grey
		p[1], p[2] = p[0], max(p[0]-1, 0)
	}
	return p
}

// mend makes runs of a row's pixels well-formed, and rich in greys, ends and halves.
func mend(rng *rand.Rand, row []byte, f spec.Format, straight bool) {
	for mending := rng.IntN(2) == 0; len(row) > 0; row = row[f.Size():] {
		if mending = mending != (rng.IntN(32) == 0); mending {
			var x [4]float32
			for c, code := range Codes(rng, math.MaxUint8, straight) {
				x[c] = float32(code) / math.MaxUint8
			}
			reference.Pack(f, row, reference.Encode(f, x))
		}
	}
}

// Formula returns a random formula. Unless it is wild it has no quotient or root,
// and often has a 16-bit form.
func Formula(rng *rand.Rand, depth int, wild bool) string {
	leaves := []string{"s", "d", "s", "d", "s", "d", "1", "2", "0.5", "(1 - s)", "(1 - d)", "0", "3", "0.25"}
	nodes := []string{"(_ + _)", "(_ - _)", "(_ - _)", "_*_", "min(_, _)", "max(_, _)", "abs(_)", "-_",
		"when(_ < _, _, _)", "when(_ <= _, _, _)", "when(_ > _, _, _)", "when(_ >= _, _, _)"}
	if wild {
		leaves = append(leaves, "0.3", "1000", "1e30", "1e-30")
		nodes = append(nodes, "(_/_)", "(_/_)", "_*_", "sqrt(_)", "when(_ == _, _, _)", "when(_ != _, _, _)")
	}
	if depth == 0 || rng.IntN(4) == 0 {
		return Pick(rng, leaves)
	}
	text := Pick(rng, nodes)
	for strings.Contains(text, "_") {
		text = strings.Replace(text, "_", Formula(rng, depth-1, wild), 1)
	}
	return text
}
