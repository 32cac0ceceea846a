package planner_test

import (
	"strings"
	"testing"

	"github.com/blendgen/blendgen/internal/control"
	"github.com/blendgen/blendgen/internal/copied/planner"
	"github.com/blendgen/blendgen/spec"
)

// agree fails unless the planner and package spec both take s, or both refuse it.
func agree(t *testing.T, s spec.RenderTargetBlendDesc, f spec.Format, e *planner.Encoding) {
	state, want := control.StateOf(s), ""
	if err := s.ValidateFormats(f, f); err != nil {
		want, _, _ = strings.Cut(err.Error(), " ")
	}
	got, _, _ := strings.Cut(planner.StateFault(&state, e), " ")
	if (got == "") != (want == "") {
		t.Fatalf("%#v on %v: the planner blames %q, and spec %q", s, f, got, want)
	}
	if got == "" && ((planner.FieldNaming(&state, planner.OfSecond) != "") != s.UsesSrc1() || (planner.FieldNaming(&state, planner.OfFactor) != "") != s.UsesFactor()) {
		t.Fatalf("%v: the planner and spec see other inputs", s)
	}
}

func TestEveryValidStateIsTaken(t *testing.T) {
	e, count := control.EncodingOf(spec.RGBA8), 0
	s := planner.MergerState{BlendEnable: true}
	each := func(factors []spec.Blend, src, dest, op *uint8, then func()) {
		for i := range len(factors) * len(factors) * len(spec.BlendOps()) {
			*src, *dest, *op = uint8(factors[i%len(factors)]), uint8(factors[i/len(factors)%len(factors)]), uint8(1+i/len(factors)/len(factors))
			then()
		}
	}
	alphas := spec.AlphaBlends()
	each(spec.Blends(), &s.SrcBlend, &s.DestBlend, &s.BlendOp, func() {
		each(alphas, &s.SrcBlendAlpha, &s.DestBlendAlpha, &s.BlendOpAlpha, func() {
			for s.RenderTargetWriteMask = range uint8(16) {
				if count++; planner.StateFault(&s, &e) != "" {
					t.Fatalf("%+v: %s", s, planner.StateFault(&s, &e))
				}
			}
		})
	})
	if count != 24_403_600 {
		t.Errorf("there are %d states", count)
	}
}

func TestFaultsAreThoseOfSpec(t *testing.T) {
	valid, unorm := spec.NewState(spec.DefaultRenderTargetBlendDesc().Color(), spec.DefaultRenderTargetBlendDesc().Color()), control.EncodingOf(spec.RGBA8)
	for number := range uint32(256) {
		for field := range 6 {
			s := valid
			*[]*uint32{
				(*uint32)(&s.SrcBlend), (*uint32)(&s.DestBlend), (*uint32)(&s.BlendOp),
				(*uint32)(&s.SrcBlendAlpha), (*uint32)(&s.DestBlendAlpha), (*uint32)(&s.BlendOpAlpha),
			}[field] = number
			agree(t, s, spec.RGBA8, &unorm)
			s.BlendEnable = false
			agree(t, s, spec.RGBA8, &unorm)
		}
	}
	for _, f := range spec.Formats() {
		e := control.EncodingOf(f)
		for i := range 4 * 18 * 18 {
			s := valid
			s.BlendEnable, s.LogicOpEnable, s.LogicOp, s.RenderTargetWriteMask = i&1 != 0, i&2 != 0, spec.LogicOp(i/4%18), spec.ColorWriteEnable(i/4/18)
			agree(t, s, f, &e)
		}
	}
}

func TestWeightsAreThoseOfSpec(t *testing.T) {
	for _, b := range spec.Blends() {
		for channel := range 4 {
			info := b.Info()
			want := planner.Weight{Operand: uint8(info.Operand), Channel: channel, Inverted: info.Inverted}
			if info.Alpha || b == spec.BlendSrcAlphaSat {
				want.Channel = spec.Alpha
			}
			if b == spec.BlendSrcAlphaSat && channel == spec.Alpha {
				want.Operand, want.Inverted = planner.OfZero, true
			}
			if got := planner.WeightOf(uint8(b), channel); got != want {
				t.Errorf("%v in channel %d is %+v, want %+v", b, channel, got, want)
			}
		}
	}
}
