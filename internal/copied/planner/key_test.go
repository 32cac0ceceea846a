package planner_test

import (
	"math/rand/v2"
	"testing"

	"github.com/blendgen/blendgen/internal/control"
	"github.com/blendgen/blendgen/spec"
)

// States share a key exactly if they share a canonical state. One that is invalid in a
// field that matters shares it with no valid one, which a neighbour in one field would show.
func TestStateKeyFollowsCanonical(t *testing.T) {
	rng := rand.New(rand.NewPCG(1, 1))
	number := func(limit uint32) uint32 {
		if rng.IntN(20) == 0 {
			limit = 256
		}
		return rng.Uint32N(limit)
	}
	changes := []func(*spec.RenderTargetBlendDesc){
		func(s *spec.RenderTargetBlendDesc) { s.BlendEnable = rng.IntN(4) > 0 },
		func(s *spec.RenderTargetBlendDesc) { s.LogicOpEnable = rng.IntN(4) == 0 },
		func(s *spec.RenderTargetBlendDesc) { s.SrcBlend = spec.Blend(number(23)) },
		func(s *spec.RenderTargetBlendDesc) { s.DestBlend = spec.Blend(number(23)) },
		func(s *spec.RenderTargetBlendDesc) { s.BlendOp = spec.BlendOp(number(7)) },
		func(s *spec.RenderTargetBlendDesc) { s.SrcBlendAlpha = spec.Blend(number(23)) },
		func(s *spec.RenderTargetBlendDesc) { s.DestBlendAlpha = spec.Blend(number(23)) },
		func(s *spec.RenderTargetBlendDesc) { s.BlendOpAlpha = spec.BlendOp(number(7)) },
		func(s *spec.RenderTargetBlendDesc) { s.LogicOp = spec.LogicOp(number(17)) },
		func(s *spec.RenderTargetBlendDesc) { s.RenderTargetWriteMask = spec.ColorWriteEnable(number(17)) },
	}
	s, owners := spec.DefaultRenderTargetBlendDesc(), map[uint64]spec.RenderTargetBlendDesc{}
	for range 200000 {
		next := s
		changes[rng.IntN(len(changes))](&next)
		strict := next // Canonical would mend a _COLOR factor in an alpha slot
		for _, slot := range []*spec.Blend{&strict.SrcBlendAlpha, &strict.DestBlendAlpha} {
			if slot.AlphaTwin() != *slot {
				*slot = 0
			}
		}
		same := strict.Canonical() == s.Canonical() && (!next.BlendEnable || !next.LogicOpEnable)
		if (control.KeyOf(next) == control.KeyOf(s)) != same {
			t.Fatalf("%#v has the key %#x, and\n%#v has %#x", s, control.KeyOf(s), next, control.KeyOf(next))
		}
		if next.Validate() != nil {
			continue
		}
		if owner, taken := owners[control.KeyOf(next)]; taken && owner != next.Canonical() || control.KeyOf(next) == 0 {
			t.Fatalf("%v and %v have the key %#x", owner, next, control.KeyOf(next))
		}
		s, owners[control.KeyOf(next)] = next, next.Canonical()
	}
}
