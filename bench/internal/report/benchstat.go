package report

import (
	"fmt"
	"strings"
)

// Benchstat returns every sample in the format of Go's benchmarks. An op is one call.
func (r Report) Benchstat() string {
	var w strings.Builder
	m := r.Machine
	fmt.Fprintf(&w, "goos: %s\ngoarch: %s\ncpu: %s\n", m.OS, m.Arch, m.CPU)
	bare := strings.NewReplacer(" ", "", "/", "")
	for _, run := range r.Runs {
		for _, c := range r.Cases {
			result := run.Results[c.ID()]
			if result != nil && c.Group.Drawn() && c.Job().State.BlendEnable {
				fmt.Fprintf(&w, "# %s is %v\n", c.Name, c.Job().State)
			}
			for _, s := range result {
				name := fmt.Sprintf("Benchmark%s%s/size=%v/content=%v/isa=%v/by=%s",
					strings.ToUpper(c.Name[:1]), c.Name[1:], c.Size, c.Content, run.ISA, bare.Replace(s.Who.String()))
				for _, ns := range s.Samples {
					fmt.Fprintf(&w, "%s\t%d\t%.2f ns/op", name, s.Calls/len(s.Samples), ns)
					if c.Size.Height > 1 {
						fmt.Fprintf(&w, "\t%.4g Gpixel/s", gigapixels(c, ns))
					}
					w.WriteByte('\n')
				}
			}
		}
	}
	return w.String()
}
