// Package draft holds what the readers share: a blend desc in the making that
// remembers the line of each field, its validation, and errors with a line.
package draft

import (
	"fmt"
	"slices"
	"strings"

	"github.com/blendgen/blendgen/spec"
)

// Target is the state of one render-target slot.
type Target struct {
	Slot  int
	State spec.RenderTargetBlendDesc // fields as written
}

// State is one blend state of a file.
type State struct {
	Name                         string // from the variable or key, or "" if the file gives none
	Line, Offset                 int    // the latter puts the states of C++ in order
	Independent, AlphaToCoverage bool
	Targets                      []Target // slot 0 alone unless Independent; then each slot that the file sets
	Fault                        *Fault   // why it is left out, or nil
	Untouched                    []Target // the other slots, which are zeroed or have the defaults
	Unsure                       *Fault   // why the whole desc is not known, although its targets are
	Misspelt                     *State   // what it was, and why, if a key above it is misspelt and so changed its name
}

// Whole returns s as one desc.
func (s *State) Whole() spec.BlendDesc {
	d := spec.BlendDesc{AlphaToCoverageEnable: s.AlphaToCoverage, IndependentBlendEnable: s.Independent}
	for _, t := range slices.Concat(s.Untouched, s.Targets) {
		d.RenderTarget[t.Slot] = t.State
	}
	return d
}

// Equal reports whether s, which may be nil, blends as t does.
func (s *State) Equal(t State) bool {
	return s != nil && s.Independent == t.Independent && s.AlphaToCoverage == t.AlphaToCoverage && slices.Equal(s.Targets, t.Targets)
}

type cell struct {
	value uint32
	line  int32 // 0 if the file does not write the field
}

// Desc is a blend desc being read. The zero value is a zeroed struct.
type Desc struct {
	D3D11  bool   // validate by Direct3D 11's rules
	Unsure *Fault // see [State]

	cells   [spec.MaxRenderTargets][fieldCount]cell // slot 0 holds the fields of the whole desc
	touched [spec.MaxRenderTargets]bool
}

// Default returns Direct3D's default for f.
func (f Field) Default() uint32 {
	return [fieldCount]uint32{
		SrcBlend: uint32(spec.BlendOne), DestBlend: uint32(spec.BlendZero), BlendOp: uint32(spec.BlendOpAdd),
		SrcBlendAlpha: uint32(spec.BlendOne), DestBlendAlpha: uint32(spec.BlendZero), BlendOpAlpha: uint32(spec.BlendOpAdd),
		LogicOp: uint32(spec.LogicOpNoop), RenderTargetWriteMask: uint32(spec.ColorWriteEnableAll),
	}[f]
}

// Defaults returns a desc with Direct3D's defaults.
func Defaults() *Desc {
	d := new(Desc)
	for f := range fieldCount {
		for slot := range d.cells {
			d.cells[slot][f].value = f.Default()
		}
	}
	return d
}

// Set stores a field. The slot of a field of the whole desc is 0.
func (d *Desc) Set(slot int, f Field, value uint32, line int) {
	d.cells[slot][f] = cell{value, int32(line)}
}

// Has reports whether Set was called for the field.
func (d *Desc) Has(slot int, f Field) bool { return d.cells[slot][f].line != 0 }

// Touch records that the file sets this slot.
func (d *Desc) Touch(slot int) { d.touched[slot] = true }

// State validates d. A fault is placed at the field that causes it, or else at
// line, where the state starts.
func (d *Desc) State(name string, line int) State {
	s := State{
		Name: name, Line: line, Unsure: d.Unsure,
		Independent:     d.cells[0][IndependentBlendEnable].value != 0,
		AlphaToCoverage: d.cells[0][AlphaToCoverageEnable].value != 0,
	}
	for slot, touched := range d.touched {
		if s.Independent && touched {
			s.Targets = append(s.Targets, d.target(slot))
		} else if s.Independent {
			s.Untouched = append(s.Untouched, d.target(slot))
		}
	}
	if s.Targets == nil {
		s.Targets = []Target{d.target(0)}
	}
	validate := spec.BlendDesc.Validate
	if d.D3D11 {
		validate = spec.BlendDesc.ValidateD3D11
	}
	for _, t := range s.Targets {
		alone := spec.BlendDesc{IndependentBlendEnable: s.Independent}
		alone.RenderTarget[t.Slot] = t.State
		if err := validate(alone); err != nil {
			// The message names the target, then the field.
			word, _, _ := strings.Cut(strings.TrimPrefix(err.Error(), fmt.Sprintf("target %d: ", t.Slot)), " ")
			if f, ok := FieldNamed(word); ok && d.Has(t.Slot, f) {
				line = int(d.cells[t.Slot][f].line)
			}
			Fail(line, "%v", err)
		}
	}
	return s
}

func (d *Desc) target(slot int) Target {
	c := &d.cells[slot]
	return Target{slot, spec.RenderTargetBlendDesc{
		BlendEnable:           c[BlendEnable].value != 0,
		LogicOpEnable:         c[LogicOpEnable].value != 0,
		SrcBlend:              spec.Blend(c[SrcBlend].value),
		DestBlend:             spec.Blend(c[DestBlend].value),
		BlendOp:               spec.BlendOp(c[BlendOp].value),
		SrcBlendAlpha:         spec.Blend(c[SrcBlendAlpha].value),
		DestBlendAlpha:        spec.Blend(c[DestBlendAlpha].value),
		BlendOpAlpha:          spec.BlendOp(c[BlendOpAlpha].value),
		LogicOp:               spec.LogicOp(c[LogicOp].value),
		RenderTargetWriteMask: spec.ColorWriteEnable(c[RenderTargetWriteMask].value),
	}}
}

// Slot returns n as the index of a render target, and fails if there is no such slot.
func Slot(line int, n int64) int {
	if n < 0 || n >= spec.MaxRenderTargets {
		Fail(line, "there is no render target %d: slots are 0 to %d", n, spec.MaxRenderTargets-1)
	}
	return int(n)
}
