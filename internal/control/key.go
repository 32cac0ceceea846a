package control

import "github.com/blendgen/blendgen/spec"

// Key picks one kernel out of a family. The lowest bit says
// whether the kernel takes coverage.
type Key int

// Covered returns the key of the same kernel with a row of coverage.
func (k Key) Covered() Key { return k | 1 }

func bit(set bool) Key { return Key(maskIf(set) & 1) }

// TableKey picks a table-driven integer kernel.
func TableKey(color, alpha spec.BlendOp, saturates bool) Key {
	const ops = 6
	return ((Key(color)*ops+Key(alpha))*2 + bit(saturates)) * 2
}

// FloatKey picks a table-driven float kernel.
func FloatKey(target spec.Format, general bool) Key { return (Key(target)*2 + bit(general)) * 2 }

// PairKey picks a kernel from one format to another.
func PairKey(target, source spec.Format) Key { return (Key(source)<<8 + Key(target)) * 2 }

// LogicKey picks a bitwise kernel. Formats with equal pixel and element sizes share one.
func LogicKey(f spec.Format) Key { return Key(f.Size()+f.Info().Element.Size()/2*32) * 2 }

// FactorKeys is the range of keys that equations with one op and source factor take.
const FactorKeys = 32

// EquationKey picks a monomorphized kernel. None of them takes coverage.
func EquationKey(e spec.Equation) Key {
	return (Key(e.Op)*FactorKeys+Key(e.Src))*FactorKeys + Key(e.Dest)
}

// Variant numbers the six forms of a kernel's inputs.
type Variant uint8

// A Variant is Solid or not, plus at most one of Masked and Faded.
const (
	Masked   Variant = 1
	Faded    Variant = 2
	Solid    Variant = 3
	Variants         = 6
)

// VariantNames holds what the command calls each Variant.
var VariantNames = [Variants]string{"row", "masked", "faded", "fill", "fillmasked", "fillfaded"}
