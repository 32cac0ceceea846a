package measure

import (
	"slices"

	"github.com/blendgen/blendgen/bench/internal/scene"
	"github.com/blendgen/blendgen/bench/internal/suite"
	"github.com/blendgen/blendgen/gen"
)

// Series is one party's part in a case.
type Series struct {
	Who        suite.Who
	Samples    []float64 // nanoseconds a call, one for each round
	Calls      int       // how many stand behind all the samples
	Difference scene.Difference
	Absent     string // why there are no samples
}

// Result holds a series for each party to a case.
type Result []Series

// Run holds the cases that were timed with blendgen on one instruction set.
type Run struct {
	ISA     gen.ISA
	Results map[suite.ID]Result
}

// Pool adds run to runs. If they have one for its instruction set, with the same
// cases, that one gains its rounds.
func Pool(runs []Run, run Run) []Run {
	i := slices.IndexFunc(runs, func(r Run) bool { return r.ISA == run.ISA })
	if i < 0 {
		return append(runs, run)
	}
	for id, result := range runs[i].Results {
		for j, old := range result {
			more, _ := run.Results[id].Find(old.Who)
			result[j].Samples, result[j].Calls = slices.Concat(old.Samples, more.Samples), old.Calls+more.Calls
		}
	}
	return runs
}

// Find returns a party's series, and whether it was timed.
func (r Result) Find(who suite.Who) (Series, bool) {
	for _, s := range r {
		if s.Who == who {
			return s, len(s.Samples) > 0
		}
	}
	return Series{}, false
}

// Time returns a party's median nanoseconds a call.
func (r Result) Time(who suite.Who) (float64, bool) {
	s, ok := r.Find(who)
	if !ok {
		return 0, false
	}
	return Median(s.Samples), true
}

// Speedup returns how many times as fast as a party blendgen was. It is the
// median of the ratios within each round, so a slow spell of the machine cancels.
func (r Result) Speedup(over suite.Who) (float64, bool) {
	ours, ok := r.Find(suite.Blendgen)
	theirs, timed := r.Find(over)
	if !ok || !timed {
		return 0, false
	}
	ratios := make([]float64, len(ours.Samples))
	for i := range ratios {
		ratios[i] = theirs.Samples[i] / ours.Samples[i]
	}
	return Median(ratios), true
}

// Median returns the median of at least one value.
func Median(values []float64) float64 {
	sorted := slices.Sorted(slices.Values(values))
	return (sorted[(len(sorted)-1)/2] + sorted[len(sorted)/2]) / 2
}
