// Package report writes the results as Markdown, as benchstat's input and as a chart.
package report

import (
	"bytes"
	"fmt"
	"math"
	"os"
	"regexp"
	"runtime"
	"strconv"

	"github.com/blendgen/blendgen/bench/internal/measure"
	"github.com/blendgen/blendgen/bench/internal/native"
	"github.com/blendgen/blendgen/bench/internal/suite"
	"github.com/blendgen/blendgen/gen"
)

// Report is all that one run of the benchmark found.
type Report struct {
	Machine Machine
	Peers   []*native.Library
	Tables  []suite.Table // with the cases that were timed
	Runs    []measure.Run
	Lacking []gen.ISA // asked for, but not available
}

// Machine is what the benchmark ran on.
type Machine struct{ CPU, OS, Arch, Go string }

// ThisMachine describes the machine. Only Linux names its CPU.
func ThisMachine() Machine {
	info, _ := os.ReadFile("/proc/cpuinfo")
	return Machine{cpuName(info), runtime.GOOS, runtime.GOARCH, runtime.Version()}
}

// cpuName adds the family and model, since a virtual machine's name is often vague.
func cpuName(cpuinfo []byte) string {
	field := func(key string) []byte {
		if m := regexp.MustCompile(`(?m)^` + key + `\s*: (.*)$`).FindSubmatch(cpuinfo); m != nil {
			return bytes.TrimSpace(m[1])
		}
		return nil
	}
	name, family := field("model name"), field("cpu family")
	switch {
	case name == nil:
		return "unknown CPU"
	case family == nil:
		return string(name)
	}
	return fmt.Sprintf("%s (family %s, model %s)", name, family, field("model"))
}

func (r Report) versions() (list []string) {
	for _, l := range r.Peers {
		if l.Err != nil {
			list = append(list, fmt.Sprintf("%s is missing (%v)", l.Name, l.Err))
		} else {
			list = append(list, l.Name+" "+l.Version)
		}
	}
	return list
}

func isaName(isa gen.ISA) string {
	return [...]string{gen.Go: "portable Go", gen.AVX2: "AVX2", gen.AVX512: "AVX-512", gen.NEON: "NEON", gen.Wasm: "wasm"}[isa]
}

// number writes three significant digits, or all of the whole part.
func number(x float64) string {
	decimals := 0
	if x != 0 {
		decimals = max(0, 2-int(math.Floor(math.Log10(math.Abs(x)/0.9995)))) // 0.9995 rounds up to 1.00
	}
	return strconv.FormatFloat(x, 'f', decimals, 64)
}

// speed returns a party's median in a unit.
func speed(u suite.Unit, e suite.Entry, s measure.Series) float64 {
	ns, pixels := measure.Median(s.Samples), float64(e.Job.PerCall())
	return map[suite.Unit]float64{suite.Gigapixels: pixels / ns, suite.NsPerPixel: ns / pixels, suite.NsPerCall: ns, suite.Milliseconds: ns / 1e6}[u]
}
