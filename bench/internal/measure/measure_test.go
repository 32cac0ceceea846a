package measure

import (
	"bytes"
	"slices"
	"strings"
	"testing"
	"time"

	"github.com/google/go-cmp/cmp"

	"github.com/blendgen/blendgen/bench/internal/native"
	"github.com/blendgen/blendgen/bench/internal/scene"
	"github.com/blendgen/blendgen/bench/internal/suite"
	"github.com/blendgen/blendgen/gen"
	"github.com/blendgen/blendgen/spec"
)

func TestMedian(t *testing.T) {
	for want, values := range map[float64][]float64{7: {7}, 2: {9, 1, 2}, 3: {4, 100, 1, 2}} {
		if got := Median(values); got != want {
			t.Errorf("Median(%v) = %v, want %v", values, got, want)
		}
	}
}

func TestLeadPairsRoundsWithTheFastestRival(t *testing.T) {
	r := Result{{Samples: []float64{1, 10, 5}}, {Absent: "missing"}, {Samples: []float64{3, 30, 40}}, {Samples: []float64{4, 40, 20}}}
	if got := r.Lead(); got != 3 {
		t.Errorf("the lead is %v, want 3, where the ratios of the medians are 6 and 4", got)
	}
	if got := r[:2].Lead(); got != 0 {
		t.Errorf("the lead over a rival that was not timed is %v", got)
	}
}

func TestPoolJoinsTheRoundsOfOneISA(t *testing.T) {
	run := func(isa gen.ISA, samples ...float64) Run {
		return Run{isa, map[suite.ID]Result{"case": {{Samples: samples, Calls: len(samples)}}}}
	}
	got := Pool(Pool(Pool(nil, run(gen.AVX2, 1, 2)), run(gen.Go, 9)), run(gen.AVX2, 3))
	if diff := cmp.Diff([]Run{run(gen.AVX2, 1, 2, 3), run(gen.Go, 9)}, got); diff != "" {
		t.Errorf("(-want +got):\n%s", diff)
	}
}

// copier copies with these bits flipped, claims 6 ns a call, and shows each pass to watch first.
func copier(who string, flip byte, watch func(string, *scene.Scene)) suite.Entry {
	job := scene.Job{Size: scene.Size{Width: 1, Height: 1, Calls: 8}, State: spec.DefaultRenderTargetBlendDesc(), Target: spec.RGBA8, Source: spec.RGBA8}
	return suite.Entry{Who: who, Job: job, Exact: who == "blendgen", Bind: func(s *scene.Scene) (scene.Runner, error) {
		return scene.Runner{Pass: func() time.Duration {
			if watch != nil {
				watch(who, s)
			}
			copy(s.Dst, s.Src)
			s.Dst[0] ^= flip
			return 6 * time.Duration(s.Calls)
		}}, nil
	}}
}

func timeEntries(rounds int, entries ...suite.Entry) (Result, error) {
	return Case(suite.Case{Entries: entries}, scene.NewStore(), Budget{Rounds: rounds, Case: time.Hour})
}

func TestWhoIsTimed(t *testing.T) {
	r, err := timeEntries(3, copier("blendgen", 0, nil), copier("close", 1, nil), copier("far", 8, nil))
	if err != nil {
		t.Fatal(err)
	}
	if s := r[1]; !slices.Equal(s.Samples, []float64{6, 6, 6}) || s.Difference.Wrong != 1 {
		t.Errorf("a peer that is off by 1 gave %+v", s)
	}
	if s := r[2]; s.Samples != nil || !strings.Contains(s.Absent, "by up to 8") {
		t.Errorf("a peer that is off by 8 gave %+v", s)
	}
	if _, err := timeEntries(1, copier("blendgen", 1, nil)); err == nil {
		t.Error("blendgen may be inexact")
	}
}

func TestTurnsAreShuffledAndStartFresh(t *testing.T) {
	var order []string
	watch := func(who string, s *scene.Scene) {
		order = append(order, who)
		if bytes.Equal(s.Dst, s.Src) {
			t.Error("a pass met the result of the last")
		}
	}
	if _, err := timeEntries(60, copier("blendgen", 0, watch), copier("peer", 0, watch)); err != nil {
		t.Fatal(err)
	}
	orders := map[[2]string]int{}
	for round := range slices.Chunk(order[2:], 2) { // after the two checks
		orders[[2]string(round)]++
	}
	first, second := orders[[2]string{"blendgen", "peer"}], orders[[2]string{"peer", "blendgen"}]
	if first == 0 || second == 0 || first+second != 60 {
		t.Errorf("the orders of 60 rounds were %v", orders)
	}
}

// Every party that is installed must do its case's job. The command's test has the generated code.
func TestSuiteDoesTheSameJobs(t *testing.T) {
	native.Load()
	store := scene.NewStore()
	for c := range suite.Cases(suite.Tables()) {
		c.Entries = slices.DeleteFunc(c.Entries, func(e suite.Entry) bool { return e.Bind == nil })
		for i := range c.Entries {
			for job := &c.Entries[i].Job; job != nil && job.Calls == 1 && job.Run == 0; job = job.Second {
				job.Width, job.Height = 68, 4
			}
		}
		r, err := Case(c, store, Budget{})
		if err != nil {
			t.Fatal(err)
		}
		for i, s := range r {
			twin := c.Entries[i].Job.Unchecked == spec.ColorWriteEnableAll // its binder compares it with the original
			if s.Absent != "missing" && (s.Absent != "" || s.Difference.Channels == 0 && !twin) {
				t.Errorf("%s: %+v", c.ID, s)
			}
		}
	}
}
