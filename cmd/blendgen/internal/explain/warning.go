package explain

import (
	"slices"

	"github.com/blendgen/blendgen/spec"
)

// Warning is a way in which a state is valid but rarely meant: its cause and its fix.
type Warning string

// The warnings.
const (
	NothingWritten         Warning = "the write mask is 0, so nothing is written: name the channels to write (a zeroed struct has mask 0)"
	FactorsWithoutBlending Warning = "factors or ops are set with blending off, so they are ignored: set BlendEnable to use them"
	FactorsUnderMinMax     Warning = "MIN and MAX ignore their factors and compare source and target as they are: write ONE,ONE"
	NoChannelWritten       Warning = "the write mask names none of the format's channels, so nothing is written: change the mask or the format"
)

func (w Warning) String() string { return string(w) }

// Warnings returns the warnings that apply to the valid state s.
func Warnings(s spec.RenderTargetBlendDesc) []Warning {
	var list []Warning
	if s.RenderTargetWriteMask == 0 {
		list = append(list, NothingWritten)
	}
	if !s.BlendEnable && (isSet(s.Color()) || isSet(s.Alpha())) {
		list = append(list, FactorsWithoutBlending)
	}
	if s.BlendEnable && (ignoresFactors(s.Color()) || ignoresFactors(s.Alpha())) {
		list = append(list, FactorsUnderMinMax)
	}
	return list
}

// isSet reports whether a field of e is neither zeroed nor at its default.
func isSet(e spec.Equation) bool {
	unset := spec.DefaultRenderTargetBlendDesc().Color()
	return e.Src != 0 && e.Src != unset.Src || e.Dest != 0 && e.Dest != unset.Dest || e.Op != 0 && e.Op != unset.Op
}

func ignoresFactors(e spec.Equation) bool {
	return !e.Op.UsesFactors() && (e.Src != spec.BlendOne || e.Dest != spec.BlendOne)
}

// MissesFormat reports whether s earns [NoChannelWritten] on the target f.
func MissesFormat(s spec.RenderTargetBlendDesc, f spec.Format) bool {
	return s.RenderTargetWriteMask != 0 && !slices.ContainsFunc(channelsOf(f), s.RenderTargetWriteMask.Has)
}
