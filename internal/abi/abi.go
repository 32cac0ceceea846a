// Package abi describes what a kernel takes. The generator derives parameters,
// checks, tests and pointer stepping from it, and the library lays out its calls
// by it.
package abi

import (
	"github.com/blendgen/blendgen/internal/copied/support"
	"github.com/blendgen/blendgen/spec"
)

// Role is what an operand is for, and its index among the operands of a call.
type Role uint8

// The roles.
const (
	Target   Role = support.TargetRole
	Source   Role = support.SourceRole
	Coverage Role = support.CoverageRole
	Second   Role = support.SecondRole  // the second source
	Factor   Role = support.ControlRole // the blend factor
	Roles         = Factor + 1          // how many there are

	// Control is the block that holds a table-driven kernel's state, blend
	// factor included.
	Control = Factor

	// Planes is where a source has up to three planes after the first: the channels of
	// planar floats, chroma and alpha, the tables of a palette, or further samples.
	Planes Role = support.PlanesRole
)

// The roles that only the library's kernels have.
const (
	Member   Role = support.MemberRole // which of a family of kernels is to run
	Opacity       = Planes + 3         // the byte that scales a mask
	Operands Role = support.MostOperands
)

// Plane returns the role of one of a source's four planes.
func Plane(i int) Role { return [...]Role{Source, Planes, Planes + 1, Planes + 2}[i] }

// RoleOf returns the role of what a factor reads. Any that is not a second
// source, the target or the blend factor counts as the source.
func RoleOf(operand uint8) Role {
	switch spec.Operand(operand) {
	case spec.OperandDest:
		return Target
	case spec.OperandSrc1:
		return Second
	case spec.OperandFactor:
		return Factor
	default:
		return Source
	}
}

// Step says how an operand changes from pixel to pixel.
type Step uint8

// The steps.
const (
	Absent  Step = iota
	Rows         // it has a pixel for each of the target's
	Uniform      // one pixel stands for all
)

// Operand is one argument of a kernel.
type Operand struct {
	Role   Role
	Format spec.Format
	Step   Step
	Planar bool // it is RGBA32F with a row for each channel
}

// Bytes returns the operand k0 to k3 of an integer formula, which stands where the blend factor does.
func Bytes() Operand { return Operand{Role: Factor, Format: spec.RGBA8Uint, Step: Uniform} }

// Name returns what a kernel's parameter for o is called.
func (o Operand) Name() string {
	if o.Role == Source && o.Step == Uniform {
		return "color"
	}
	if o == Bytes() {
		return "k"
	}
	return [Roles]string{Target: "dst", Source: "src", Coverage: "coverage", Second: "src1", Factor: "factor"}[o.Role]
}

// Signature is a kernel's operands in the order of its parameters.
type Signature []Operand

// Prototype is the formats of a kernel and the form of its inputs.
type Prototype struct {
	Target, Source spec.Format
	Variant        Variant
	Planar         bool // the source is; see [Operand]
}

// Signature returns the operands for a blend that may need a second source and
// the blend factor.
func (s Prototype) Signature(second, factor bool) Signature {
	list := Signature{{Target, s.Target, Rows, false}, {Source, s.Source, s.Variant.Source(), s.Planar}}
	if second {
		list = append(list, Operand{Second, s.Source, Rows, false})
	}
	if factor {
		list = append(list, Operand{Factor, spec.RGBA32F, Uniform, false})
	}
	if step := s.Variant.Coverage(); step != Absent {
		list = append(list, Operand{Coverage, spec.A8, step, false})
	}
	return list
}

// Suffix returns what the name of a kernel of this prototype ends in.
func (s Prototype) Suffix() string {
	name := s.Target.Info().Short
	if s.Planar {
		name += "FromPlanar"
	} else if s.Source != s.Target {
		name += "From" + s.Source.Info().Short
	}
	return name + s.Variant.Suffix()
}
