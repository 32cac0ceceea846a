package measure

import (
	"slices"

	"github.com/blendgen/blendgen/bench/internal/scene"
	"github.com/blendgen/blendgen/bench/internal/suite"
	"github.com/blendgen/blendgen/gen"
)

// Series is one party's part in a case.
type Series struct {
	Who        string
	Samples    []float64 // nanoseconds a call, one for each round
	Calls      int       // how many stand behind all the samples
	Difference scene.Difference
	Absent     string // why there are no samples
}

// Result holds a series for each entry of a case. The first is blendgen's.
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
			more := run.Results[id][j]
			result[j].Samples, result[j].Calls = slices.Concat(old.Samples, more.Samples), old.Calls+more.Calls
		}
	}
	return runs
}

// Lead returns how many times as fast as its fastest rival blendgen was, or 0 if none was timed.
// A ratio is the median of those within each round, so a slow spell of the machine cancels.
func (r Result) Lead() (lead float64) {
	for _, rival := range r[1:] {
		if len(rival.Samples) == 0 {
			continue
		}
		ratios := slices.Clone(rival.Samples)
		for i := range ratios {
			ratios[i] /= r[0].Samples[i]
		}
		if ratio := Median(ratios); lead == 0 || ratio < lead {
			lead = ratio
		}
	}
	return lead
}

// Median returns the median of at least one value.
func Median(values []float64) float64 {
	sorted := slices.Sorted(slices.Values(values))
	return (sorted[(len(sorted)-1)/2] + sorted[len(sorted)/2]) / 2
}
