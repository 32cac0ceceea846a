package report

import (
	"fmt"
	"maps"
	"slices"
	"strings"
)

// Benchstat returns every sample in the format of Go's benchmarks. An op is one call.
func (r Report) Benchstat() string {
	var w strings.Builder
	m := r.Machine
	fmt.Fprintf(&w, "goos: %s\ngoarch: %s\ncpu: %s\n", m.OS, m.Arch, m.CPU)
	bare := strings.NewReplacer(" ", "_", "/", "_")
	for _, run := range r.Runs {
		for _, id := range slices.Sorted(maps.Keys(run.Results)) {
			for _, s := range run.Results[id] {
				for _, ns := range s.Samples {
					fmt.Fprintf(&w, "BenchmarkBlend/case=%s/isa=%v/by=%s\t%d\t%.2f ns/op\n", bare.Replace(string(id)), run.ISA, bare.Replace(s.Who), s.Calls/len(s.Samples), ns)
				}
			}
		}
	}
	return w.String()
}
