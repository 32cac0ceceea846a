package suite

import (
	"testing"

	"github.com/blendgen/blendgen/kernels"
)

func TestCasesAreDistinctAndHaveRivals(t *testing.T) {
	seen := map[ID]bool{}
	for c := range Cases(Tables()) {
		if seen[c.ID] || len(c.Entries) < 2 {
			t.Errorf("%s: seen before: %t; entries: %d", c.ID, seen[c.ID], len(c.Entries))
		}
		seen[c.ID] = true
	}
}

func TestCasesOfUnnamedStatesAreNotFused(t *testing.T) {
	unnamed := append(anyState().Rows[5].Cases, corners().Rows[0].Cases...)
	for _, c := range unnamed {
		job := c.Entries[0].Job
		b, err := kernels.New(job.State, job.Target, kernels.From(job.Source))
		if err != nil {
			t.Fatal(err)
		}
		if b.Path() == kernels.Fused {
			t.Errorf("%v has a fused kernel on %v", job.State, job.Target)
		}
	}
}
