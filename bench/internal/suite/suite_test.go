package suite

import (
	"regexp"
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
	unnamed := regexp.MustCompile("/(Random states|Table-driven)")
	tables := Select(Tables(), func(_ Table, c Case) bool { return unnamed.MatchString(string(c.ID)) })
	if len(tables) != 2 {
		t.Fatalf("%d tables have such cases, want 2", len(tables))
	}
	for c := range Cases(tables) {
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
