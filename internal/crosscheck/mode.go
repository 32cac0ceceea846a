package crosscheck

import (
	"math"
	"math/rand/v2"
	"strings"
	"testing"

	"github.com/blendgen/blendgen/internal/abi"
	"github.com/blendgen/blendgen/internal/algebra"
	"github.com/blendgen/blendgen/internal/oracle"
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
		c.Mode = Pick(rng, oracle.Layerings(m))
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

// mend makes runs of a row's pixels well-formed, and rich in greys, ends and halves.
func mend(rng *rand.Rand, row []byte, f spec.Format, straight bool) {
	for mending := rng.IntN(2) == 0; len(row) > 0; row = row[f.Size():] {
		if mending = mending != (rng.IntN(32) == 0); mending {
			var x [4]float32
			for c, code := range oracle.Codes(rng, math.MaxUint8, straight) {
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
