// Package planner is the part of the run time that knows Direct3D's states. It checks a
// state, finds it among listed ones, picks the kind of table-driven kernel that can apply
// it, and fills in that kernel's control block. It allocates nothing.
package planner

import "github.com/blendgen/blendgen/internal/copied/support"

//go:generate go run ../tables

// MergerState is the blend state of one target, with Direct3D's fields and numbers. Fields
// that are not in use are ignored. The zero value is valid, and writes nothing.
type MergerState struct {
	BlendEnable, LogicOpEnable                                                bool
	SrcBlend, DestBlend, BlendOp, SrcBlendAlpha, DestBlendAlpha, BlendOpAlpha uint8
	LogicOp, RenderTargetWriteMask                                            uint8
}

// The channel that is alpha, and the write masks.
const (
	alphaChannel = 3
	writesColor  = 7
	writesAlpha  = 8
	WritesAll    = writesColor | writesAlpha
)

// factorRow describes a factor: an operand, a choice of channel and an optional complement.
type factorRow struct {
	valid           bool
	operand         uint8
	alpha, inverted bool
	inAlpha         uint8 // one number for those that are equal in the alpha equation, or 0 if that takes none such
}

// opRow describes an op.
type opRow struct {
	valid, extreme, greatest bool    // it is MIN or MAX, and which
	negated                  [2]bool // the term of the source, and that of the target
}

// factorOf returns the row for any number.
func factorOf(number uint8) *factorRow {
	if int(number) >= len(factorTable) {
		number = 0
	}
	return &factorTable[number]
}

// opOf returns the row for any number.
func opOf(number uint8) *opRow {
	if int(number) >= len(opTable) {
		number = 0
	}
	return &opTable[number]
}

// Weight is a channel of an operand, or one minus that. For OfSaturate the operand is
// min(S.a, 1 − D.a, 1).
type Weight struct {
	Operand  uint8
	Channel  int
	Inverted bool
}

// WeightOf returns what a factor is for one channel.
func WeightOf(factor uint8, channel int) Weight {
	row := factorOf(factor)
	if channel == alphaChannel && row.inAlpha != 0 {
		row = factorOf(row.inAlpha)
	}
	if row.alpha || row.operand == OfSaturate {
		channel = alphaChannel
	}
	return Weight{row.operand, channel, row.inverted}
}

// factorFields has the names of the fields that factorsOf returns.
var factorFields = [4]string{"SrcBlend", "DestBlend", "SrcBlendAlpha", "DestBlendAlpha"}

// factorsOf returns the factors of the color equation, then those of the alpha equation.
func factorsOf(s *MergerState) [4]uint8 {
	return [4]uint8{s.SrcBlend, s.DestBlend, s.SrcBlendAlpha, s.DestBlendAlpha}
}

// FieldNaming returns the first factor that is in use and reads an operand, or "". It counts
// even those that MIN, MAX or the write mask ignores.
func FieldNaming(s *MergerState, operand uint8) string {
	for i, factor := range factorsOf(s) {
		if s.BlendEnable && factorOf(factor).operand == operand {
			return factorFields[i]
		}
	}
	return ""
}

// StateFault says why Direct3D would refuse a state on a target, starting with the field.
// It returns "" for a valid one.
func StateFault(s *MergerState, e *Encoding) string {
	switch colors := s.RenderTargetWriteMask & writesColor; {
	case s.BlendEnable && s.LogicOpEnable:
		return "BlendEnable and LogicOpEnable are both true: turn one off"
	case s.RenderTargetWriteMask > WritesAll:
		return fieldIs("RenderTargetWriteMask", s.RenderTargetWriteMask, ": the highest mask is 15")
	case e.SharesExponent && colors != 0 && colors != writesColor:
		return fieldIs("RenderTargetWriteMask", s.RenderTargetWriteMask, ", and the colours of "+e.Name+" share an exponent: write all three or none of them")
	case s.LogicOpEnable && int(s.LogicOp) >= len(truthTable):
		return fieldIs("LogicOp", s.LogicOp, ": logic ops are 0 to 15")
	case s.LogicOpEnable && e.Numbers != Unsigned:
		return "LogicOpEnable is true, and a logic op needs a UINT target, not " + e.Name
	case !s.BlendEnable:
		return ""
	case e.Numbers >= Unsigned:
		return "BlendEnable is true, and the integer target " + e.Name + " cannot blend"
	case !opOf(s.BlendOp).valid:
		return fieldIs("BlendOp", s.BlendOp, ": ops are 1 to 5")
	case !opOf(s.BlendOpAlpha).valid:
		return fieldIs("BlendOpAlpha", s.BlendOpAlpha, ": ops are 1 to 5")
	}
	for i, factor := range factorsOf(s) {
		if row := factorOf(factor); !row.valid {
			return fieldIs(factorFields[i], factor, ": factors are 1 to 11 and 14 to 21")
		} else if i >= 2 && row.inAlpha == 0 {
			return fieldIs(factorFields[i], factor, ", and an alpha slot takes no _COLOR factor: use its _ALPHA twin")
		}
	}
	return ""
}

// fieldIs words a fault. Inlined, each use would add to the size of a program.
//
//go:noinline
func fieldIs(field string, number uint8, rest string) string {
	return field + " is " + support.Decimal(int(number)) + rest
}
