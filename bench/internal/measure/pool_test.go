package measure

import (
	"testing"

	"github.com/google/go-cmp/cmp"

	"github.com/blendgen/blendgen/bench/internal/suite"
	"github.com/blendgen/blendgen/gen"
)

func TestPoolJoinsTheRoundsOfOneISA(t *testing.T) {
	run := func(isa gen.ISA, samples ...float64) Run {
		return Run{isa, map[suite.ID]Result{"case": {{Who: suite.Blendgen, Samples: samples, Calls: len(samples)}}}}
	}
	got := Pool(Pool(Pool(nil, run(gen.AVX2, 1, 2)), run(gen.Go, 9)), run(gen.AVX2, 3))
	if diff := cmp.Diff([]Run{run(gen.AVX2, 1, 2, 3), run(gen.Go, 9)}, got); diff != "" {
		t.Errorf("(-want +got):\n%s", diff)
	}
}
